/* Constant folding: gives an operation on plain constants to the evaluator, and declares its
 * result. The evaluator has scalars and short vectors, so a matrix or a longer vector goes part by
 * part. */
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

/* An opcode, or with OpExtInst an instruction of GLSL.std.450. */
typedef struct operation {
    SpvOp opcode;
    uint32_t number;
} operation;

static spvb_id evaluate(spvb_module *module, operation wanted, spvb_id type, spvb_words operands)
{
    spvb_type_state *types = spvb_types(module);
    uint32_t words[2 + SPVB_MOST_ELEMENTWISE_OPERANDS] = {SPVB_GLSL_WITHOUT_IMPORT, wanted.number};
    spvb_constant value;

    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    if (wanted.opcode == SpvOpExtInst) {
        memcpy(words + 2, operands.data, operands.count * sizeof *words);
        operands = (spvb_words){words, 2 + operands.count};
    }
    types->folder.module = module;
    types->folder.arena = &module->arena;
    return spvb_evaluate(&types->folder, wanted.opcode, type, operands, &value)
               ? spvb_declare_constant(module, type, &value)
               : SPVB_NO_ID;
}

static bool goes_by_parts(const spvb_module *module, operation wanted, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);
    bool is_geometric = wanted.number >= GLSLstd450Length && wanted.number <= GLSLstd450Refract;

    return (shape.columns || shape.lanes > SPVB_CONSTANT_LANES) && !is_geometric;
}

static spvb_id fold(spvb_module *module, operation wanted, spvb_id type, spvb_words operands)
{
    if (!goes_by_parts(module, wanted, type)) {
        return evaluate(module, wanted, type, operands);
    }
    uint32_t count = spvb_part_count(module, type);
    uint32_t words[SPVB_MOST_ELEMENTWISE_OPERANDS];
    spvb_short_list list;
    spvb_id *parts = spvb_scratch_ids(module, &list, count);

    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] = fold(module, wanted, spvb_part_type(module, type, i),
                        spvb_parts_at(module, operands, i, words));
        if (!parts[i]) {
            return SPVB_NO_ID;
        }
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

spvb_id spvb_try_fold(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    return spvb_are_plain_constants(module, operands)
               ? fold(module, (operation){opcode, 0}, type, operands)
               : SPVB_NO_ID;
}

static spvb_id fold_or_explain(spvb_module *module, operation wanted, spvb_id type,
                               spvb_words operands)
{
    if (!spvb_are_plain_constants(module, operands)) {
        return SPVB_NO_ID;
    }
    spvb_id folded = fold(module, wanted, type, operands);
    if (!folded && !module->cursor) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "no function is open, and the result for these constants is undefined or "
                  "depends on the device");
    }
    return folded;
}

spvb_id spvb_fold(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    return fold_or_explain(module, (operation){opcode, 0}, type, operands);
}

spvb_id spvb_fold_glsl(spvb_module *module, uint32_t number, spvb_id type, spvb_words operands)
{
    return fold_or_explain(module, (operation){SpvOpExtInst, number}, type, operands);
}
