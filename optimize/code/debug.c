/* Reads, carries and writes the instructions of debug info. debug.h says what becomes of them. */
#include "optimize/code/debug.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

/* The three sets of debug info have the same numbers for what they share. */
#define DEBUG(name) NonSemanticShaderDebugInfo100Debug##name

enum {
    /* The operands of DebugDeclare and DebugValue, after the set and the number. */
    DESCRIBED_VALUE = 3,
    FIRST_INDEX = 5,
};

bool spvb_opt_is_debug_info(const spvb_module *module, const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpLine || instruction->opcode == SpvOpNoLine ||
           (spvb_is_extended(instruction) && spvb_is_debug_info(module, instruction));
}

static uint32_t add_scope(optimizer *opt, opt_scope scope)
{
    if (!opt->scopes.count || memcmp(&SPVB_LAST(&opt->scopes), &scope, sizeof scope) != 0) {
        SPVB_PUSH(opt->arena, &opt->scopes, scope);
    }
    return opt->scopes.count;
}

static opt_node *read_description(optimizer *opt, const spvb_instruction *instruction)
{
    opt_node *node = spvb_opt_new_node(opt, OPT_DEBUG, instruction->type, instruction->count);

    node->value_mask = ~UINT32_C(3);
    for (uint32_t i = 0; i < instruction->count; i++) {
        spvb_id id = instruction->operands[i];
        node->operands[i] = i < 2 ? id : opt->values[id < opt->id_bound ? id : 0];
        if (!node->operands[i]) {
            return NULL;
        }
    }
    return node;
}

opt_node *spvb_opt_read_debug_info(optimizer *opt, const spvb_instruction *instruction,
                                   opt_debug_position *position)
{
    const uint32_t *operands = instruction->operands;
    uint32_t number = instruction->opcode == SpvOpLine ? DEBUG(Line) : DEBUG(NoLine);

    number = spvb_is_extended(instruction) ? operands[1] : number;
    /* The loader does not count the operands of a NonSemantic instruction. */
    if (spvb_is_extended(instruction) && instruction->count < (number == DEBUG(Line) ? 4 : 3) &&
        (number == DEBUG(Line) || number == DEBUG(Scope))) {
        return NULL;
    }
    switch (number) {
    case DEBUG(Line):
        SPVB_PUSH(opt->arena, &opt->lines, instruction);
        position->line = opt->lines.count;
        return NULL;
    case DEBUG(NoLine):
        position->line = 0;
        return NULL;
    case DEBUG(Scope):
        position->scope = add_scope(
            opt, (opt_scope){operands[0], operands[2], instruction->count > 3 ? operands[3] : 0});
        return NULL;
    case DEBUG(NoScope):
        position->scope = 0;
        return NULL;
    case DEBUG(Declare):
    case DEBUG(Value):
        return instruction->count >= FIRST_INDEX ? read_description(opt, instruction) : NULL;
    default:
        return number == DEBUG(FunctionDefinition) ? read_description(opt, instruction) : NULL;
    }
}

void spvb_opt_analyze_debug_info(const optimizer *opt, opt_node *node)
{
    for (uint32_t i = 2; i < node->count; i++) {
        const opt_node *value = opt_node_of(opt, node->operands[i]);
        if (value && !(value->region && value->region->is_open)) {
            node->opcode = SpvOpNop;
        }
    }
}

static spvb_id void_type(optimizer *opt)
{
    return spvb_declare(opt->module, SpvOpTypeVoid, SPVB_NO_ID, SPVB_NO_WORDS);
}

/* A NonSemantic set has ids of constants where the others have literals. */
static uint32_t number_for(optimizer *opt, spvb_id set, uint32_t number)
{
    spvb_kind kind = spvb_map_get(&opt->module->sets, set);

    return spvb_set_is_non_semantic(kind) ? spvb_word_constant(opt->module, number) : number;
}

spvb_id spvb_opt_describe_call(optimizer *opt, uint32_t line, uint32_t scope)
{
    if (!scope) {
        return SPVB_NO_ID;
    }
    opt_scope caller = opt->scopes.items[scope - 1];
    const spvb_instruction *at = line ? opt->lines.items[line - 1] : NULL;
    uint64_t number = at && at->opcode == SpvOpLine ? at->operands[1] : 0;

    if (at && at->opcode != SpvOpLine) {
        spvb_constant_bits(opt->module, at->operands[3], &number);
    }
    uint32_t operands[] = {caller.set, DEBUG(InlinedAt),
                           number_for(opt, caller.set, (uint32_t)number), caller.scope,
                           caller.inlined_at};
    return spvb_declare(opt->module, SpvOpExtInst, void_type(opt),
                        (spvb_words){operands, SPVB_COUNT_OF(operands) - !caller.inlined_at});
}

/* Code that was inlined before keeps its own scope, and loses the calls between. */
uint32_t spvb_opt_inline_scope(optimizer *opt, uint32_t scope, spvb_id inlined_at)
{
    opt_scope inlined = opt->scopes.items[scope - 1];

    inlined.inlined_at = inlined_at;
    return add_scope(opt, inlined);
}

/* A struct that is only ever taken apart has no value of its own, so its parts are described. */
static void describe_value(rebuilder *state, spvb_id type, uint32_t *operands, uint32_t count)
{
    const opt_node *whole =
        opt_match(state->opt, operands[DESCRIBED_VALUE], SpvOpCompositeConstruct);

    if (!whole || !opt_global_of(state->opt, whole->type)->is_split || count == OPT_FEW_OPERANDS) {
        opt_expression value = {OPT_DEBUG, type, {operands, count}, .value_mask = ~UINT32_C(3)};
        spvb_opt_append(state, spvb_opt_make(state, &value));
        return;
    }
    for (uint32_t i = 0; i < whole->count; i++) {
        operands[DESCRIBED_VALUE] = opt_resolve(state->opt, whole->operands[i]);
        operands[count] = spvb_word_constant(state->module, i);
        describe_value(state, type, operands, count + 1);
    }
}

void spvb_opt_describe_slot(rebuilder *state, uint32_t slot)
{
    const optimizer *opt = state->opt;
    const opt_slot *known = &state->slots[slot];
    uint32_t operands[OPT_FEW_OPERANDS];
    uint32_t count = FIRST_INDEX;
    uint32_t leaf = known->from_declare;

    memcpy(operands, known->declare->operands, FIRST_INDEX * sizeof *operands);
    operands[1] = DEBUG(Value);
    operands[DESCRIBED_VALUE] = spvb_opt_get(state, slot);
    for (spvb_id type = known->declared_type; opt_global_of(opt, type)->is_split;) {
        uint32_t index = 0;
        for (; leaf >= opt_global_of(opt, spvb_part_type(state->module, type, index))->leaves;
             index++) {
            leaf -= opt_global_of(opt, spvb_part_type(state->module, type, index))->leaves;
        }
        if (count == OPT_FEW_OPERANDS) {
            return;
        }
        operands[count++] = spvb_word_constant(state->module, index);
        type = spvb_part_type(state->module, type, index);
    }
    if (operands[DESCRIBED_VALUE]) {
        describe_value(state, known->declare->type, operands, count);
    }
}

void spvb_opt_describe_merge(rebuilder *state)
{
    for (uint32_t i = 0; i < state->differing.count; i++) {
        if (state->slots[state->differing.items[i]].declare) {
            spvb_opt_describe_slot(state, state->differing.items[i]);
        }
    }
    state->differing.count = 0;
}

static void declare_slots(rebuilder *state, const opt_node *declare, const opt_node *pointer)
{
    for (uint32_t i = 0; i < opt_global_of(state->opt, pointer->type)->leaves; i++) {
        opt_slot *slot = &state->slots[pointer->operands[0] + i];
        /* A parameter is another name for the caller's variable, which keeps its own. */
        if (!slot->is_pinned && pointer->operands[0] >= state->frame.base) {
            slot->declare = declare;
            slot->from_declare = i;
            slot->declared_type = pointer->type;
            spvb_opt_describe_slot(state, pointer->operands[0] + i);
        }
    }
}

void spvb_opt_walk_debug_info(rebuilder *state, const opt_node *node)
{
    optimizer *opt = state->opt;
    uint32_t operands[OPT_FEW_OPERANDS] = {0};
    uint32_t number = node->operands[1];

    if (node->count > OPT_FEW_OPERANDS ||
        (number == DEBUG(FunctionDefinition) && state->frame.returns)) {
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const opt_node *old = i < 2 ? NULL : opt_node_of(opt, node->operands[i]);
        operands[i] = old ? opt_resolve(opt, old->mapped) : node->operands[i];
    }
    const opt_node *described = opt_node_of(opt, operands[DESCRIBED_VALUE]);
    if (described && described->opcode == OPT_POINTER) {
        if (number == DEBUG(Declare) && node->count == FIRST_INDEX && !described->operands[1]) {
            declare_slots(state, node, described);
        }
    } else if (number != DEBUG(Declare) ||
               (described && (described->opcode == SpvOpVariable ||
                              described->opcode == SpvOpFunctionParameter))) {
        describe_value(state, node->type, operands, node->count);
    } else if (!spvb_is_pointer(state->module, opt_type_of(opt, operands[DESCRIBED_VALUE]))) {
        operands[1] = DEBUG(Value); /* An inlined parameter that was passed by value. */
        describe_value(state, node->type, operands, node->count);
    }
}

bool spvb_opt_undefine_value(optimizer *opt, opt_node *node)
{
    spvb_id type = opt_type_of(opt, node->operands[DESCRIBED_VALUE]);

    if (node->operands[1] != DEBUG(Value) || !type || opt_global_of(opt, type)->is_opaque) {
        return false;
    }
    node->operands[DESCRIBED_VALUE] = spvb_opt_undefined(opt, type);
    return true;
}

static void write_scope(optimizer *opt, uint32_t written, uint32_t wanted)
{
    opt_scope before = written ? opt->scopes.items[written - 1] : (opt_scope){0};
    opt_scope scope = wanted ? opt->scopes.items[wanted - 1] : (opt_scope){0};
    uint32_t operands[] = {scope.set, DEBUG(Scope), scope.scope, scope.inlined_at};

    if (!wanted) {
        spvb_code(opt->module, SpvOpExtInst, void_type(opt),
                  SPVB_WORDS(before.set, DEBUG(NoScope)));
    } else if (memcmp(&before, &scope, sizeof scope) != 0) {
        spvb_code(opt->module, SpvOpExtInst, void_type(opt),
                  (spvb_words){operands, SPVB_COUNT_OF(operands) - !scope.inlined_at});
    }
}

static void write_line(optimizer *opt, uint32_t written, uint32_t wanted)
{
    const spvb_instruction *before = written ? opt->lines.items[written - 1] : NULL;
    const spvb_instruction *line = wanted ? opt->lines.items[wanted - 1] : NULL;

    if (line && !(before && before->count == line->count &&
                  memcmp(before->operands, line->operands, line->count * sizeof(uint32_t)) == 0)) {
        spvb_code(opt->module, line->opcode, line->type, spvb_words_of(line));
    } else if (!line && before && before->opcode == SpvOpLine) {
        spvb_code(opt->module, SpvOpNoLine, SPVB_NO_ID, SPVB_NO_WORDS);
    } else if (!line && before) {
        spvb_code(opt->module, SpvOpExtInst, before->type,
                  SPVB_WORDS(before->operands[0], DEBUG(NoLine)));
    }
}

void spvb_opt_write_position(optimizer *opt, opt_debug_position *written, const opt_node *node)
{
    if (node->scope != written->scope) {
        write_scope(opt, written->scope, node->scope);
    }
    if (node->line != written->line) {
        write_line(opt, written->line, node->line);
    }
    *written = (opt_debug_position){node->line, node->scope};
}
