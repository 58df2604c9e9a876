/* Lists the instructions that tracing has to follow, and finds what is demanded of each.
 *
 * Demand flows backwards, from a user to its operands, and from a callee's parameter to the
 * arguments. It decides two things. A parameter that does not escape can stay a parameter, since
 * its own function can use it as a variable. And an access chain that nothing demands, and that
 * starts at a variable, is left out of the analysis. Most are. */
#include "analysis/call_graph.h"
#include "postprocess/accesses.h"
#include "postprocess/tracing/tracing.h"

#include <string.h>

typedef struct finder {
    spvb_tracer *tracer;
    spvb_module *module;
    spvb_call_graph calls;
    spvb_cfg cfg;
    SPVB_ARRAY(spvb_node *) worklist;

    /* An era and a variable -> the node last stored in it. An era ends with its block, and at
     * anything else that may store a reference. */
    spvb_map stored;
    uint32_t era;
} finder;

static spvb_routine *callee_of(const spvb_tracer *tracer, const spvb_instruction *call)
{
    return spvb_map_get_pointer(&tracer->routine_of, call->operands[0]);
}

static bool has_references(const spvb_tracer *tracer, spvb_id value)
{
    return spvb_has_references(tracer, spvb_declared_type(tracer, value));
}

static spvb_role role_of_load(const spvb_tracer *tracer, const spvb_instruction *load)
{
    spvb_id pointer = spvb_declared_type(tracer, load->operands[0]);

    if (!spvb_is_reference(tracer, pointer)) {
        return SPVB_IS_FOREIGN;
    }
    return spvb_has_descriptors(spvb_storage_class(tracer->module, pointer)) &&
                   spvb_is_reference(tracer, load->type)
               ? SPVB_DERIVES
               : SPVB_LOADS;
}

/* For an instruction whose result has references. */
static spvb_role role_of_result(const spvb_tracer *tracer, const spvb_instruction *instruction)
{
    bool is_reference = spvb_is_reference(tracer, instruction->type);

    switch (instruction->opcode) {
    case SpvOpFunction:
    case SpvOpFunctionParameter:
        return SPVB_NO_ROLE;
    case SpvOpVariable:
        return SPVB_VARIABLE;
    case SpvOpUndef:
    case SpvOpPoisonKHR:
    case SpvOpConstantNull:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return SPVB_CONSTANT;
    case SpvOpPhi:
    case SpvOpSelect:
        return SPVB_CHOOSES;
    case SpvOpLoad:
        return role_of_load(tracer, instruction);
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
        return SPVB_COMPOSES;
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
    case SpvOpFreezeKHR:
        return is_reference ? SPVB_DERIVES : SPVB_COMPOSES;
    case SpvOpConvertUToAccelerationStructureKHR:
        return is_reference ? SPVB_DERIVES : SPVB_IS_FOREIGN;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpSampledImage:
    case SpvOpImage:
    case SpvOpBitcast:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        return is_reference && has_references(tracer, instruction->operands[0]) ? SPVB_DERIVES
                                                                                : SPVB_IS_FOREIGN;
    default:
        return SPVB_IS_FOREIGN;
    }
}

spvb_role spvb_role_of(const spvb_tracer *tracer, const spvb_instruction *instruction)
{
    if (instruction->opcode == SpvOpFunctionCall) {
        const spvb_routine *callee = callee_of(tracer, instruction);
        if (callee && callee->has_body && callee->passes_references) {
            return SPVB_CALLS;
        }
    }
    if (spvb_has_references(tracer, instruction->type)) {
        return role_of_result(tracer, instruction);
    }
    switch (instruction->opcode) {
    case SpvOpStore:
        return has_references(tracer, instruction->operands[1]) ? SPVB_STORES : SPVB_NO_ROLE;
    case SpvOpReturnValue:
        return has_references(tracer, instruction->operands[0]) ? SPVB_RETURNS : SPVB_NO_ROLE;
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
        return has_references(tracer, instruction->operands[0]) ? SPVB_COMPARES : SPVB_NO_ROLE;
    default:
        return SPVB_NO_ROLE;
    }
}

bool spvb_is_legal_derivation(const spvb_tracer *tracer, const spvb_instruction *derivation)
{
    switch (derivation->opcode) {
    case SpvOpCopyObject:
        return spvb_declared_type(tracer, derivation->operands[0]) == derivation->type;
    case SpvOpImageTexelPointer:
        return spvb_is_pointer(tracer->module, spvb_declared_type(tracer, derivation->operands[0]));
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpLoad:
    case SpvOpSampledImage:
    case SpvOpImage:
    case SpvOpConvertUToAccelerationStructureKHR:
        return true;
    default:
        return false;
    }
}

static bool is_passable(const spvb_tracer *tracer, const spvb_node *node)
{
    const spvb_instruction *instruction = node->instruction;
    SpvStorageClass storage = spvb_storage_class(tracer->module, node->type);
    bool is_resource = storage == SpvStorageClassMax;

    if (node->role == SPVB_VARIABLE || node->role == SPVB_PARAMETER) {
        return is_resource ? spvb_is_reference(tracer, node->type)
                           : spvb_is_passable_class(storage);
    }
    if (!is_resource && storage != SpvStorageClassUniformConstant) {
        return false;
    }
    if (node->role != SPVB_DERIVES) {
        return node->role == SPVB_IS_FOREIGN;
    }
    const spvb_node *source = spvb_node_of(tracer, instruction->operands[0]);
    /* A copy of a pointer is how a frontend asks for a specialization. */
    return spvb_is_legal_derivation(tracer, instruction) &&
           instruction->opcode != SpvOpSampledImage && instruction->opcode != SpvOpCopyObject &&
           (!source || source->is_passable);
}

void spvb_cover_ids(spvb_tracer *tracer)
{
    uint32_t count = tracer->module->definitions.count;

    spvb_may_be_ignored(SPVB_RESERVE(tracer->arena, &tracer->node_of, count));
    memset(tracer->node_of.items + tracer->node_of.count, 0,
           (count - tracer->node_of.count) * sizeof *tracer->node_of.items);
    tracer->node_of.count = count;
}

static spvb_node *add_node(spvb_tracer *tracer, spvb_routine *routine,
                           spvb_instruction *instruction, spvb_role role)
{
    spvb_node *node = spvb_arena_object(tracer->arena, sizeof *node);

    *node = (spvb_node){instruction, routine, .type = instruction->type, .role = role};
    node->is_passable = is_passable(tracer, node);
    if (instruction->result) {
        tracer->node_of.items[instruction->result] = node;
    }
    SPVB_PUSH(tracer->arena, &routine->nodes, node);
    return node;
}

/* Store-to-load forwarding, which is all the flow sensitivity that the analysis has. */
static void forward(finder *find, spvb_node *access)
{
    const spvb_tracer *tracer = find->tracer;
    const uint32_t *operands = access->instruction->operands;
    uint64_t key = spvb_key_pair(find->era, operands[0]);

    if (access->role == SPVB_LOADS) {
        spvb_node *stored = spvb_map_get_pointer(&find->stored, key);
        if (stored && spvb_is_reference(tracer, stored->type) &&
            spvb_is_reference(tracer, access->type)) {
            access->role = SPVB_FORWARDS;
            access->forwarded = stored;
        }
    } else if (spvb_opcode_of(find->module, operands[0]) == SpvOpVariable &&
               spvb_storage_class(find->module, spvb_value_type(find->module, operands[0])) !=
                   SpvStorageClassWorkgroup) {
        spvb_map_set_pointer(tracer->arena, &find->stored, key, spvb_node_of(tracer, operands[1]));
    } else {
        find->era++;
    }
}

/* Whether it makes a logical pointer from a number, or a number from one. */
static bool hides_variable(const spvb_tracer *tracer, const spvb_instruction *cast)
{
    bool has_result = spvb_has_references(tracer, cast->type);

    if (cast->opcode == SpvOpSpecConstantOp) {
        return has_result;
    }
    return (cast->opcode == SpvOpBitcast || cast->opcode == SpvOpConvertUToPtr ||
            cast->opcode == SpvOpConvertPtrToU) &&
           has_result != has_references(tracer, cast->operands[0]);
}

static void read_instruction(finder *find, spvb_routine *routine, spvb_instruction *instruction)
{
    spvb_role role = spvb_role_of(find->tracer, instruction);

    if (hides_variable(find->tracer, instruction)) {
        spvb_refuse_untraceable(find->tracer, instruction);
    }
    if (!role) {
        return;
    }
    spvb_node *node = add_node(find->tracer, routine, instruction, role);
    if (role == SPVB_LOADS || role == SPVB_STORES) {
        forward(find, node);
    }
}

static void read_copy(finder *find, spvb_instruction *copy)
{
    spvb_id source = spvb_value_type(find->module, copy->operands[1]);

    if (spvb_has_references(find->tracer, spvb_pointee(find->module, source))) {
        spvb_split_copy(find->tracer->pass, copy);
        spvb_cover_ids(find->tracer);
    }
}

/* If the image is kept in a local, the texel is derived from the image that is loaded from there.
 */
static void read_texel_pointer(finder *find, spvb_routine *routine, spvb_instruction *texel)
{
    spvb_module *module = find->module;
    spvb_id pointer = spvb_declared_type(find->tracer, texel->operands[0]);

    if (spvb_points_at_references(find->tracer, pointer)) {
        spvb_work_on(module, texel);
        texel->operands[0] = spvb_code(module, SpvOpLoad, spvb_pointee(module, pointer),
                                       SPVB_WORDS(texel->operands[0]));
        spvb_cover_ids(find->tracer);
        read_instruction(find, routine, spvb_lookup(module, texel->operands[0]));
    }
    read_instruction(find, routine, texel);
}

static void read_parameter(finder *find, spvb_routine *routine, spvb_instruction *parameter,
                           uint32_t position)
{
    if (routine->nodes.count != routine->parameter_count) {
        spvb_refuse(find->tracer->pass, parameter, "stands behind the code of its function");
    }
    if (spvb_has_references(find->tracer, parameter->type)) {
        add_node(find->tracer, routine, parameter, SPVB_PARAMETER)->position = position;
        routine->parameter_count++;
    }
}

static void read_function(finder *find, spvb_routine *routine)
{
    uint32_t position = 0;
    spvb_call_node *caller = spvb_call_node_of(&find->calls, routine->function->result);

    SPVB_EACH_IN_FUNCTION (find->module, routine->function, each) {
        routine->words += SPVB_FIELD_WORDS + each->count;
        find->era += each->opcode == SpvOpLabel || each->opcode == SpvOpFunctionCall;
        if (each->opcode == SpvOpFunctionCall && callee_of(find->tracer, each)) {
            spvb_add_call(&find->calls, caller, spvb_call_node_of(&find->calls, each->operands[0]));
        }
        if (each->opcode == SpvOpFunctionParameter) {
            read_parameter(find, routine, each, position++);
        } else if (each->opcode == SpvOpCopyMemory) {
            read_copy(find, each);
        } else if (each->opcode == SpvOpImageTexelPointer) {
            read_texel_pointer(find, routine, each);
        } else {
            read_instruction(find, routine, each);
        }
    }
}

static void add_routine(spvb_tracer *tracer, spvb_instruction *function)
{
    spvb_routine *routine = SPVB_NEW(tracer->arena, spvb_routine, 1);

    routine->function = function;
    routine->number = tracer->routines.count + 1;
    routine->passes_references = spvb_has_references(tracer, function->type);
    SPVB_EACH_IN_FUNCTION (tracer->module, function, each) {
        if (each->opcode == SpvOpLabel) {
            routine->has_body = true;
            break;
        }
        routine->passes_references |= spvb_has_references(tracer, each->type);
    }
    SPVB_PUSH(tracer->arena, &tracer->routines, routine);
    spvb_map_set_pointer(tracer->arena, &tracer->routine_of, function->result, routine);
}

static void demand(finder *find, spvb_node *node, spvb_demand level)
{
    if (node && node->demand < level) {
        node->demand = level;
        SPVB_PUSH(find->tracer->arena, &find->worklist, node);
    }
}

static void demand_operands(finder *find, const spvb_node *user, spvb_demand level)
{
    SPVB_EACH_ID (find->module, user->instruction, operand) {
        demand(find, spvb_node_of(find->tracer, *operand.word), level);
    }
}

static void demand_arguments(finder *find, const spvb_instruction *call)
{
    const spvb_tracer *tracer = find->tracer;
    const spvb_routine *callee = callee_of(tracer, call);

    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        const spvb_node *parameter = callee->nodes.items[i];
        uint32_t index = 1 + parameter->position;
        spvb_node *argument =
            index < call->count ? spvb_node_of(tracer, call->operands[index]) : NULL;

        if (!argument ||
            (argument->type != parameter->type && !(spvb_is_reference(tracer, argument->type) &&
                                                    spvb_is_reference(tracer, parameter->type)))) {
            spvb_refuse(tracer->pass, call, "passes no pointer or resource that fits %s",
                        spvb_describe(find->module, parameter->instruction).text);
        }
        demand(find, argument,
               spvb_may_stay_argument(argument, parameter) ? SPVB_NEEDED : SPVB_ESCAPES);
    }
}

/* What a node demands of its operands, whatever is demanded of it. */
static void seed_demand(finder *find, spvb_node *node)
{
    const uint32_t *operands = node->instruction->operands;

    switch (node->role) {
    case SPVB_DERIVES:
        if (!spvb_is_legal_derivation(find->tracer, node->instruction)) {
            /* An image's descriptor has to be found, which a parameter would hide. */
            demand(find, node,
                   node->instruction->opcode == SpvOpImageTexelPointer ? SPVB_ESCAPES
                                                                       : SPVB_NEEDED);
        }
        break;
    case SPVB_CHOOSES:
        demand(find, node, SPVB_CHOSEN);
        break;
    case SPVB_STORES:
        demand(find, spvb_node_of(find->tracer, operands[1]), SPVB_ESCAPES);
        demand_operands(find, node, SPVB_NEEDED);
        break;
    case SPVB_LOADS:
        demand_operands(
            find, node,
            spvb_points_at_references(find->tracer, spvb_declared_type(find->tracer, operands[0]))
                ? SPVB_NEEDED
                : SPVB_ESCAPES);
        break;
    case SPVB_CALLS:
        demand_arguments(find, node->instruction);
        break;
    case SPVB_VARIABLE:
    case SPVB_CONSTANT:
    case SPVB_COMPOSES:
    case SPVB_RETURNS:
    case SPVB_COMPARES:
        demand_operands(find, node, SPVB_ESCAPES);
        break;
    default:
        break;
    }
}

static void propagate_demand(finder *find)
{
    while (find->worklist.count) {
        const spvb_node *node = SPVB_POP(&find->worklist);
        if (node->role == SPVB_DERIVES || node->role == SPVB_CHOOSES) {
            demand_operands(find, node, node->demand);
        } else if (node->role == SPVB_IS_FOREIGN && node->demand >= SPVB_CHOSEN) {
            spvb_refuse_untraceable(find->tracer, node->instruction);
        }
    }
}

/* Whether the code that uses a node may have to change. It is so for all that is derived from a
 * parameter, a choice or a load, and from a local that may move to another storage class. */
static bool may_change(const finder *find, const spvb_node *node, const bool *changes)
{
    const spvb_instruction *instruction = node->instruction;

    switch (node->role) {
    case SPVB_VARIABLE:
        return node->demand == SPVB_ESCAPES && node->routine->function;
    case SPVB_IS_FOREIGN:
        return false;
    case SPVB_DERIVES:
        return !spvb_is_legal_derivation(find->tracer, instruction) ||
               changes[instruction->operands[0]] ||
               (instruction->opcode == SpvOpSampledImage && changes[instruction->operands[1]]);
    default:
        return true;
    }
}

static void find_demand(finder *find, const spvb_routine *routine, bool *changes)
{
    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        seed_demand(find, routine->nodes.items[i]);
    }
    propagate_demand(find);
    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        spvb_node *node = routine->nodes.items[i];
        if (may_change(find, node, changes)) {
            changes[node->instruction->result] = true;
            demand(find, node, SPVB_NEEDED);
        }
    }
    propagate_demand(find);
}

static void drop_unneeded(spvb_routine *routine)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        spvb_node *node = routine->nodes.items[i];
        bool has_initializer = node->role == SPVB_VARIABLE && node->instruction->count > 1;
        node->index = node->demand || has_initializer ? count++ : SPVB_INACTIVE;
        if (node->index != SPVB_INACTIVE) {
            routine->nodes.items[node->index] = node;
        }
    }
    routine->nodes.count = count;
}

void spvb_find_nodes(spvb_tracer *tracer)
{
    spvb_module *module = tracer->module;
    finder find = {tracer, module, .calls.arena = tracer->arena,
                   .cfg = {.module = module, .arena = tracer->arena}};

    spvb_cover_ids(tracer);
    SPVB_EACH_FUNCTION (module, function) {
        add_routine(tracer, function);
    }
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        read_instruction(&find, &tracer->globals, each);
    }
    for (uint32_t i = 0; i < tracer->routines.count; i++) {
        read_function(&find, tracer->routines.items[i]);
    }
    for (uint32_t i = 0; i < find.calls.nodes.count; i++) {
        spvb_order_callees_first(&find.calls, find.calls.nodes.items[i]);
    }
    bool *changes = SPVB_ID_TABLE(tracer->pass, bool);
    find_demand(&find, &tracer->globals, changes);
    for (uint32_t i = 0; i < find.calls.order.count; i++) {
        const spvb_call_node *called = find.calls.order.items[i];
        spvb_routine *routine = spvb_map_get_pointer(&tracer->routine_of, called->id);
        if (called->is_recursive) {
            spvb_refuse(tracer->pass, routine->function,
                        "calls itself, and a shader may have no recursion; use a loop");
        }
        find_demand(&find, routine, changes);
        drop_unneeded(routine);
        spvb_find_uniform_choices(tracer, &find.cfg, routine);
    }
    drop_unneeded(&tracer->globals);
}
