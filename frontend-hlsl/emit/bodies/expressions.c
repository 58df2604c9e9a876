/* Emits the value of an expression, with a function for each kind. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

typedef spvb_id binary_builder(spvb_module *module, spvb_id a, spvb_id b);

static binary_builder *const binary_builders[] = {
    [HLSL_ADD] = spvb_add,
    [HLSL_SUBTRACT] = spvb_subtract,
    [HLSL_MULTIPLY] = spvb_multiply,
    [HLSL_DIVIDE] = spvb_divide,
    [HLSL_REMAINDER] = spvb_remainder,
    [HLSL_BIT_AND] = spvb_and,
    [HLSL_BIT_OR] = spvb_or,
    [HLSL_BIT_XOR] = spvb_xor,
    [HLSL_SHIFT_LEFT] = spvb_shift_left,
    [HLSL_SHIFT_RIGHT] = spvb_shift_right,
    [HLSL_EQUAL] = spvb_equal,
    [HLSL_NOT_EQUAL] = spvb_not_equal,
    [HLSL_LESS] = spvb_less,
    [HLSL_LESS_EQUAL] = spvb_less_equal,
    [HLSL_GREATER] = spvb_greater,
    [HLSL_GREATER_EQUAL] = spvb_greater_equal,
};

static spvb_id operand_value(hlsl_emitter *emitter, const hlsl_expression *expression,
                             uint32_t index)
{
    return spvb_hlsl_emit_value(emitter, expression->operands[index]);
}

static spvb_id emit_unary(hlsl_emitter *emitter, const hlsl_expression *unary)
{
    spvb_id operand = operand_value(emitter, unary, 0);
    spvb_id value =
        (unary->operation == HLSL_NEGATE ? spvb_negate : spvb_not)(emitter->module, operand);

    spvb_hlsl_relax(emitter, unary->type, value);
    return value;
}

/* HLSL shifts by the count's low bits, while in SPIR-V too large a count is undefined. */
static spvb_id shift_count(hlsl_emitter *emitter, const hlsl_type *shifted, spvb_id count)
{
    spvb_module *module = emitter->module;
    spvb_id type = spvb_type_of(module, count);
    uint32_t mask = spvb_hlsl_scalar_facts(shifted->scalar)->bits - 1U;
    uint64_t known = 0;

    return spvb_hlsl_known_bits(emitter, count, &known)
               ? spvb_constant_uint(module, type, known & mask)
               : spvb_and(module, count, spvb_constant_uint(module, type, mask));
}

/* A scalar factor is not splatted, so that the builder can use OpVectorTimesScalar and the like. */
static spvb_id right_operand(hlsl_emitter *emitter, const hlsl_expression *binary)
{
    const hlsl_expression *right = binary->operands[1];

    if (right == emitter->bodies->early_operand) {
        return emitter->bodies->early_value;
    }
    if (right->kind == HLSL_SPLAT && binary->operation == HLSL_MULTIPLY &&
        right->operands[0]->type->scalar == right->type->scalar) {
        right = right->operands[0];
    }
    return spvb_hlsl_emit_value(emitter, right);
}

static spvb_id finish_binary(hlsl_emitter *emitter, const hlsl_expression *binary, spvb_id left)
{
    const hlsl_type *operands = binary->operands[0]->type;
    spvb_id right = spvb_hlsl_as_number(emitter, operands, right_operand(emitter, binary));

    left = spvb_hlsl_as_number(emitter, operands, left);
    if (binary->operation == HLSL_SHIFT_LEFT || binary->operation == HLSL_SHIFT_RIGHT) {
        right = shift_count(emitter, binary->type, right);
    }
    spvb_id value = binary_builders[binary->operation](emitter->module, left, right);
    spvb_hlsl_relax(emitter, binary->type, value);
    return binary->type->kind == HLSL_TYPE_ENUM
               ? spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, binary->type), value)
               : value;
}

/* Whether it is cheap and has no side effects, so that it can be evaluated without a branch. */
static bool is_harmless(const hlsl_expression *expression)
{
    return expression->kind == HLSL_CONSTANT ||
           (expression->kind == HLSL_VARIABLE && spvb_hlsl_family(expression->type) &&
            expression->variable->storage != HLSL_STORAGE_GROUPSHARED);
}

static spvb_id finish_logic(hlsl_emitter *emitter, const hlsl_expression *logic, spvb_id left)
{
    bool is_and = logic->kind == HLSL_AND_THEN;
    uint64_t known = 0;

    if (spvb_hlsl_known_bits(emitter, left, &known)) {
        return known == is_and ? operand_value(emitter, logic, 1) : left;
    }
    if (is_harmless(logic->operands[1])) {
        return (is_and ? spvb_and : spvb_or)(emitter->module, left,
                                             operand_value(emitter, logic, 1));
    }
    (is_and ? spvb_and_then : spvb_or_else)(emitter->module, left);
    return spvb_end_logic(emitter->module, operand_value(emitter, logic, 1));
}

/* Whether emit_chain handles it: an operation whose first operand is evaluated first. */
static bool is_link(const hlsl_expression *expression)
{
    return expression->kind == HLSL_BINARY || expression->kind == HLSL_AND_THEN ||
           expression->kind == HLSL_OR_ELSE || expression->kind == HLSL_SEQUENCE ||
           expression->kind == HLSL_CONVERT;
}

static spvb_id convert(hlsl_emitter *emitter, const hlsl_type *from, const hlsl_type *to,
                       spvb_id value)
{
    if (to->kind == HLSL_TYPE_VOID) {
        return SPVB_NO_ID;
    }
    value = spvb_hlsl_as_number(emitter, from, value);
    return from->has_vulkan_types || to->has_vulkan_types
               ? spvb_hlsl_convert_pointer(emitter, from, to, value)
               : spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, to), value);
}

static spvb_id finish_link(hlsl_emitter *emitter, const hlsl_expression *link, spvb_id left)
{
    switch (link->kind) {
    case HLSL_BINARY:
        return finish_binary(emitter, link, left);
    case HLSL_SEQUENCE:
        return operand_value(emitter, link, 1);
    case HLSL_CONVERT:
        return convert(emitter, link->operands[0]->type, link->type, left);
    default:
        return finish_logic(emitter, link, left);
    }
}

/* The tree of `a + b + c + ...` is as deep as the sum is long, so its left spine is walked with an
 * explicit stack. */
static spvb_id emit_chain(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    hlsl_expression_list *chain = &emitter->bodies->chain;
    uint32_t start = chain->count;

    for (; is_link(expression); expression = expression->operands[0]) {
        SPVB_PUSH(&emitter->unit->arena, chain, expression);
    }
    spvb_id value = spvb_hlsl_emit_value(emitter, expression);
    while (chain->count > start) {
        value = finish_link(emitter, SPVB_POP(chain), value);
    }
    return value;
}

static spvb_id finish_select(hlsl_emitter *emitter, const hlsl_expression *select,
                             spvb_id condition)
{
    spvb_id if_true = operand_value(emitter, select, 1);
    spvb_id if_false = operand_value(emitter, select, 2);

    return select->type->kind == HLSL_TYPE_VOID
               ? SPVB_NO_ID
               : spvb_select(emitter->module, condition, if_true, if_false);
}

static spvb_id emit_select(hlsl_emitter *emitter, const hlsl_expression *select)
{
    return finish_select(emitter, select, operand_value(emitter, select, 0));
}

static void emit_arm(hlsl_emitter *emitter, const hlsl_expression *arm, spvb_place result)
{
    spvb_id value = spvb_hlsl_emit_value(emitter, arm);

    if (result.handle) {
        spvb_store(emitter->module, result, value);
    }
}

static spvb_id emit_conditional(hlsl_emitter *emitter, const hlsl_expression *conditional)
{
    spvb_module *module = emitter->module;
    spvb_id condition = operand_value(emitter, conditional, 0);
    spvb_place result = {0};
    uint64_t known = 0;

    if (spvb_hlsl_known_bits(emitter, condition, &known)) {
        return operand_value(emitter, conditional, known ? 1 : 2);
    }
    if (is_harmless(conditional->operands[1]) && is_harmless(conditional->operands[2])) {
        return finish_select(emitter, conditional, condition);
    }
    if (conditional->type->kind != HLSL_TYPE_VOID) {
        result = spvb_local(module, NULL, spvb_hlsl_emit_type(emitter, conditional->type));
    }
    spvb_if(module, condition);
    emit_arm(emitter, conditional->operands[1], result);
    spvb_else(module);
    emit_arm(emitter, conditional->operands[2], result);
    spvb_end_if(module);
    return result.handle ? spvb_load(module, result) : SPVB_NO_ID;
}

spvb_id spvb_hlsl_emit_holding(hlsl_emitter *emitter, const hlsl_expression *expression,
                               spvb_id held)
{
    spvb_id outer = emitter->bodies->held;

    emitter->bodies->held = held;
    spvb_id value = spvb_hlsl_emit_value(emitter, expression);
    emitter->bodies->held = outer;
    return value;
}

static spvb_id emit_held(hlsl_emitter *emitter, const hlsl_expression *held)
{
    (void)held;
    return emitter->bodies->held;
}

/* Returns the assignment's value. A bit-field is read back, since the store may truncate. */
static spvb_id assign(hlsl_emitter *emitter, const hlsl_expression *target,
                      const hlsl_reference *reference, spvb_id value)
{
    spvb_hlsl_store(emitter, reference, value);
    return spvb_hlsl_is_bit_field(target) ? spvb_hlsl_load(emitter, reference) : value;
}

static spvb_id emit_assignment(hlsl_emitter *emitter, const hlsl_expression *assignment)
{
    const hlsl_expression *target = assignment->operands[0];
    spvb_id value = operand_value(emitter, assignment, 1);

    return assign(emitter, target, spvb_hlsl_emit_reference(emitter, target), value);
}

/* The binary operation of an `a += b`, below any conversions of its result. NULL if there is
 * none. */
static const hlsl_expression *right_side(const hlsl_expression *updated)
{
    while (updated->kind != HLSL_BINARY && updated->operand_count) {
        updated = updated->operands[0];
    }
    return updated->kind == HLSL_BINARY ? updated : NULL;
}

/* `a += b`, `a++` and the like. As in an assignment, `b` is evaluated first: it may change `a`. */
static spvb_id emit_update(hlsl_emitter *emitter, const hlsl_expression *update)
{
    hlsl_body_state *bodies = emitter->bodies;
    const hlsl_expression *operation = right_side(update->operands[1]);
    spvb_id right = operation ? right_operand(emitter, operation) : SPVB_NO_ID;
    const hlsl_reference *target = spvb_hlsl_emit_reference(emitter, update->operands[0]);
    spvb_id old = spvb_hlsl_load(emitter, target);

    bodies->early_operand = operation ? operation->operands[1] : NULL;
    bodies->early_value = right;
    spvb_id value = spvb_hlsl_emit_holding(emitter, update->operands[1], old);
    bodies->early_operand = NULL;
    value = assign(emitter, update->operands[0], target, value);
    return update->gives_old_value ? old : value;
}

void spvb_hlsl_emit_output(hlsl_emitter *emitter, const hlsl_expression *output, spvb_id value)
{
    const hlsl_reference *target = spvb_hlsl_emit_reference(emitter, output->operands[0]);

    spvb_hlsl_store(emitter, target, spvb_hlsl_emit_holding(emitter, output->operands[2], value));
}

/* The value that an `inout` argument passes in. */
static spvb_id emit_input(hlsl_emitter *emitter, const hlsl_expression *output)
{
    spvb_id value = operand_value(emitter, output, 0);

    return output->operands[1] ? spvb_hlsl_emit_holding(emitter, output->operands[1], value)
                               : value;
}

static spvb_id emit_string(hlsl_emitter *emitter, const hlsl_expression *string)
{
    return spvb_op_string(emitter->module, string->string);
}

static spvb_id emit_load(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    if (expression->type->kind == HLSL_TYPE_STRING && expression->kind == HLSL_VARIABLE) {
        return spvb_hlsl_emit_value(emitter, expression->variable->initializer);
    }
    return spvb_hlsl_load(emitter, spvb_hlsl_emit_reference(emitter, expression));
}

static spvb_id emit_method(hlsl_emitter *emitter, const hlsl_expression *call)
{
    return spvb_hlsl_is_resource(call->operands[0]->type)
               ? spvb_hlsl_emit_method(emitter, call)
               : spvb_hlsl_emit_stream_method(emitter, call);
}

static spvb_id (*const emitters[])(hlsl_emitter *, const hlsl_expression *) = {
    [HLSL_CONSTANT] = spvb_hlsl_emit_constant,
    [HLSL_STRING] = emit_string,
    [HLSL_VARIABLE] = emit_load,
    [HLSL_FIELD] = emit_load,
    [HLSL_INDEX] = emit_load,
    [HLSL_SWIZZLE] = emit_load,
    [HLSL_ELEMENT] = emit_load,
    [HLSL_CONTENTS] = emit_load,
    [HLSL_UNARY] = emit_unary,
    [HLSL_BINARY] = emit_chain,
    [HLSL_AND_THEN] = emit_chain,
    [HLSL_OR_ELSE] = emit_chain,
    [HLSL_CONDITIONAL] = emit_conditional,
    [HLSL_SELECT] = emit_select,
    [HLSL_SEQUENCE] = emit_chain,
    [HLSL_ASSIGN] = emit_assignment,
    [HLSL_UPDATE] = emit_update,
    [HLSL_OUTPUT] = emit_input,
    [HLSL_HELD] = emit_held,
    [HLSL_CONVERT] = emit_chain,
    [HLSL_SPLAT] = spvb_hlsl_emit_splat,
    [HLSL_TRUNCATE] = spvb_hlsl_emit_truncation,
    [HLSL_FLATTEN] = spvb_hlsl_emit_flatten,
    [HLSL_CALL] = spvb_hlsl_emit_call,
    [HLSL_INTRINSIC] = spvb_hlsl_emit_intrinsic,
    [HLSL_METHOD] = emit_method,
    [HLSL_INSTRUCTION] = spvb_hlsl_emit_instruction,
};

spvb_id spvb_hlsl_emit_value(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    const hlsl_type *type = expression->type;

    /* Postprocess expands a matrix operation row by row, and a product of integers element by
     * element. That work counts against the limit on repeated work here, where it can be
     * located. */
    if (type->kind == HLSL_TYPE_MATRIX) {
        bool is_float = spvb_hlsl_family(type) == HLSL_FLOATING;
        spvb_hlsl_repeat(emitter->unit, is_float ? type->rows : type->leaf_count / 2,
                         expression->span, "operations on matrices");
    }
    spvb_hlsl_descend(emitter->unit, expression->span);
    spvb_id value = emitters[expression->kind](emitter, expression);
    spvb_hlsl_ascend(emitter->unit);
    return value;
}

void spvb_hlsl_emit_effect(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    if (expression->kind == HLSL_CONVERT) {
        expression = expression->operands[0];
    }
    if (expression->kind != HLSL_VARIABLE) {
        spvb_hlsl_emit_value(emitter, expression);
    }
}
