/* spvb_maths: makes a constant, an instruction or a formula of a call. */
#include "builder/maths/maths.h"

#include "builder/flow/functions.h"

#include <spvb/values.h>
#include <string.h>

enum {
    CODE_MASK = SPVB_BY_FORMULA - 1,
};

static uint32_t code_for(const uint16_t *codes, spvb_scalar_kind kind)
{
    if (kind == SPVB_FLOAT) {
        return codes[SPVB_FOR_FLOAT];
    }
    return codes[kind == SPVB_SIGNED ? SPVB_FOR_SIGNED : SPVB_FOR_UNSIGNED];
}

spvb_id spvb_maths_instruction(spvb_module *module, uint32_t code, spvb_id type,
                               spvb_words operands)
{
    uint32_t words[2 + SPVB_MOST_ELEMENTWISE_OPERANDS] = {0, code & CODE_MASK};

    if (code & SPVB_CORE_OPCODE) {
        return spvb_try_code(module, code & CODE_MASK, type, operands);
    }
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    words[0] = spvb_import(module, spvb_is_kernel(module) ? SPVB_SET_OPENCL : SPVB_SET_GLSL);
    memcpy(words + 2, operands.data, operands.count * sizeof *words);
    return spvb_try_code(module, SpvOpExtInst, type, (spvb_words){words, 2 + operands.count});
}

/* The evaluator knows a shader's instructions, which serve a kernel's constants too. */
static spvb_id fold(spvb_module *module, const spvb_maths_call *call, spvb_words operands)
{
    uint32_t code = code_for(call->row->in_shader, call->shape.kind);
    spvb_maths_form form = call->row->form;

    if (code == SPVB_BY_FORMULA || form == SPVB_SPLITTING || form == SPVB_OF_SQUARE ||
        form == SPVB_DERIVATIVE) {
        return SPVB_NO_ID;
    }
    return code & SPVB_CORE_OPCODE
               ? spvb_fold(module, code & CODE_MASK, call->result_type, operands)
               : spvb_fold_glsl(module, code & CODE_MASK, call->result_type, operands);
}

static spvb_id derivative(spvb_module *module, const spvb_maths_call *call, uint32_t code)
{
    spvb_id scalar = spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(32));
    spvb_id type = spvb_shape_with(module, call->shape, scalar);
    spvb_id value = spvb_converted(module, type, call->operands[0]);

    return spvb_converted(module, call->type,
                          spvb_maths_instruction(module, code, type, SPVB_WORDS(value)));
}

/* OpSpecConstantOp takes no extended instruction, but it has what these are made of. And drivers
 * find the lowest bit only of 32. */
static bool prefers_formula(const spvb_module *module, const spvb_maths_call *call,
                            spvb_words operands)
{
    if (call->function <= SPVB_CLAMP_NUMBER) {
        return call->shape.kind != SPVB_FLOAT &&
               spvb_when_all_known(module, operands) == SPVB_KNOWN_WHEN_SPECIALIZED;
    }
    return call->function == SPVB_LOWEST_BIT && call->shape.bits != 32;
}

static spvb_id emit(spvb_module *module, const spvb_maths_call *call)
{
    const spvb_maths_row *row = call->row;
    spvb_words operands = {call->operands, row->operand_count};
    uint32_t code =
        code_for(spvb_is_kernel(module) ? row->in_kernel : row->in_shader, call->shape.kind);

    if (!code) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`function`, %d, is only for shaders",
                         (int)call->function);
    }
    spvb_id folded = fold(module, call, operands);
    if (folded || spvb_failed(module)) {
        return folded;
    }
    if (code == SPVB_BY_FORMULA || prefers_formula(module, call, operands)) {
        return spvb_maths_formula(module, call);
    }
    return row->form == SPVB_DERIVATIVE
               ? derivative(module, call, code)
               : spvb_maths_instruction(module, code, call->result_type, operands);
}

spvb_id spvb_apply_maths(spvb_module *module, spvb_maths_function function, spvb_words operands)
{
    spvb_maths_call call = {function, .row = spvb_maths_row_of(function)};

    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    memcpy(call.operands, operands.data, operands.count * sizeof *operands.data);
    return spvb_check_maths(module, &call) ? emit(module, &call) : SPVB_NO_ID;
}

spvb_id spvb_maths(spvb_module *module, spvb_maths_function function, const spvb_id *operands,
                   size_t count)
{
    const spvb_maths_row *row = spvb_maths_row_of(function);
    spvb_id checked[SPVB_MOST_ELEMENTWISE_OPERANDS];

    if (!spvb_enter(module, __func__) || !spvb_check_list(module, "operands", operands, count)) {
        return SPVB_NO_ID;
    }
    if (!row) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`function`, %d, is unknown", (int)function);
    }
    if (count != row->operand_count) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`count` is %zu, but the function takes %u",
                         count, row->operand_count);
    }
    for (size_t i = 0; i < count; i++) {
        checked[i] = operands[i];
        spvb_check_value(module, "operands", &checked[i]);
    }
    return spvb_apply_maths(module, function, (spvb_words){checked, count});
}
