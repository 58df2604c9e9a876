/* Removes what tracing has left unused: derivations, and the types and constants that it replaced.
 * Some of those are illegal even if unused, and others need a capability.
 *
 * In a module that was built, a descriptor that was only passed around goes too, so that the host
 * need not bind it, unless the options preserve bindings. */
#include "postprocess/extensions.h"
#include "postprocess/tracing/tracing.h"

typedef struct sweeping {
    spvb_tracer *tracer;
    spvb_module *module;
    uint32_t *uses;
    spvb_word_array dead;
} sweeping;

/* A name, a decoration or debug info keeps no variable alive. A word newer than the grammar
 * might. */
static bool is_use(const spvb_module *module, const spvb_operand *operand)
{
    const spvb_instruction *user = operand->instruction;

    if (*operand->word >= module->definitions.count) {
        return false;
    }
    if (!spvb_kind_is_id(operand->kind)) {
        return operand->kind == SPVB_KIND_UNKNOWN;
    }
    if (spvb_opcode_of(module, *operand->word) == SpvOpVariable) {
        return !spvb_is_annotation(user) && !spvb_is_debug_info(module, user);
    }
    return operand->index > 0 || !spvb_is_annotation(user);
}

static bool is_passed_descriptor(const sweeping *sweep, const spvb_node *variable)
{
    SpvStorageClass storage = spvb_storage_class(sweep->module, variable->type);

    return !sweep->module->was_loaded && !sweep->module->preserves_bindings && variable->demand &&
           (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassStorageBuffer);
}

/* `was_released` says that the sweep itself took the last use away. */
static bool is_removable(const sweeping *sweep, spvb_id id, bool was_released)
{
    const spvb_tracer *tracer = sweep->tracer;
    const spvb_node *node = spvb_node_of(tracer, id);
    SpvOp opcode = spvb_opcode_of(sweep->module, id);

    if (node && opcode != SpvOpNop) {
        return node->role == SPVB_VARIABLE
                   ? is_passed_descriptor(sweep, node)
                   : node->role == SPVB_DERIVES || node->role == SPVB_CONSTANT;
    }
    if (spvb_opcode_has(opcode, SPVB_IS_TYPE)) {
        return was_released || id >= tracer->id_bound || tracer->kinds[id] ||
               opcode == SpvOpTypeFunction;
    }
    return id >= tracer->id_bound &&
           (spvb_opcode_has(opcode, SPVB_IS_CONSTANT) || opcode == SpvOpCompositeExtract);
}

static void release(sweeping *sweep, spvb_id id)
{
    if (--sweep->uses[id] == 0 && is_removable(sweep, id, true)) {
        SPVB_PUSH(sweep->tracer->arena, &sweep->dead, id);
    }
}

static void count_uses(const sweeping *sweep)
{
    SPVB_EACH_IN_MODULE (sweep->module, each) {
        sweep->uses[each->type]++;
        SPVB_EACH_OPERAND (sweep->module, each, operand) {
            if (is_use(sweep->module, &operand)) {
                sweep->uses[*operand.word]++;
            }
        }
    }
}

static void remove_dead(sweeping *sweep, spvb_instruction *dead)
{
    release(sweep, dead->type);
    SPVB_EACH_OPERAND (sweep->module, dead, operand) {
        if (is_use(sweep->module, &operand)) {
            release(sweep, *operand.word);
        }
    }
    spvb_remove(sweep->module, dead);
}

static void forget_removed_counters(spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, each) {
        if (each->opcode == SpvOpDecorateId && each->operands[1] == SpvDecorationCounterBuffer &&
            !spvb_is_defined(module, each->operands[2])) {
            spvb_remove(module, each);
        }
    }
}

/* What is left of these is the type of a descriptor or of a buffer. */
static void refuse_structs_of_resources(const spvb_tracer *tracer)
{
    SPVB_EACH (tracer->module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpTypeStruct &&
            (spvb_kinds_in(tracer, each->result) & SPVB_RESOURCES)) {
            spvb_refuse(tracer->pass, each,
                        "has an image, a sampler or an acceleration structure in it, and is the "
                        "type of a descriptor; for Vulkan give each a variable of its own");
        }
    }
}

void spvb_sweep_declarations(spvb_tracer *tracer)
{
    spvb_module *module = tracer->module;

    spvb_apply_edits(module);
    sweeping sweep = {tracer, module, .uses = SPVB_ID_TABLE(tracer->pass, uint32_t)};

    count_uses(&sweep);
    for (spvb_id id = 1; id < module->definitions.count; id++) {
        if (!sweep.uses[id] && is_removable(&sweep, id, false)) {
            SPVB_PUSH(tracer->arena, &sweep.dead, id);
        }
    }
    while (sweep.dead.count) {
        remove_dead(&sweep, spvb_lookup(module, SPVB_POP(&sweep.dead)));
    }
    forget_removed_counters(module);
    if (module->target->client == SPVB_CLIENT_VULKAN &&
        !spvb_declares_capability(tracer->pass, SpvCapabilityDescriptorHeapEXT)) {
        refuse_structs_of_resources(tracer);
    }
}
