/* Rewrites the debug info of vectors and matrices that have become arrays. */
#include "postprocess/split/debug_types.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

/* The operands of the three types. OpenCL.DebugInfo.100 has the same numbers, but no matrix. */
enum {
    SET,
    NUMBER,
    PART,
    COUNT,
    VECTOR = NonSemanticShaderDebugInfo100DebugTypeVector,
    MATRIX = NonSemanticShaderDebugInfo100DebugTypeMatrix,
    ARRAY = NonSemanticShaderDebugInfo100DebugTypeArray,
};

static bool describes(const spvb_module *module, const spvb_instruction *type, uint32_t number)
{
    spvb_kind set = spvb_set_of(module, type);

    return (set == SPVB_SET_SHADER_DEBUG || set == SPVB_SET_OPENCL_DEBUG) && type->count > COUNT &&
           type->operands[NUMBER] == number;
}

static bool has_literal_count(const spvb_module *module, const spvb_instruction *type)
{
    return spvb_set_of(module, type) == SPVB_SET_OPENCL_DEBUG;
}

static uint32_t count_of(const spvb_module *module, const spvb_instruction *type)
{
    uint64_t count = 0;

    if (has_literal_count(module, type)) {
        return type->operands[COUNT];
    }
    spvb_constant_bits(module, type->operands[COUNT], &count);
    return (uint32_t)count;
}

static bool is_past_bounds(const spvb_split *split, const spvb_instruction *type)
{
    const spvb_module *module = split->module;

    if (describes(module, type, MATRIX)) {
        return count_of(module, type) > 4 ||
               describes(module, spvb_lookup(module, type->operands[PART]), ARRAY);
    }
    return split->rules->keeps_width && describes(module, type, VECTOR) &&
           count_of(module, type) > SPVB_PIECE_LANES &&
           !split->rules->keeps_width(split->pass, count_of(module, type));
}

/* Declares the count right before its user. An interned constant might stand later, and
 * spvb_apply_edits does not reorder for debug info, which may refer forward. */
static spvb_id constant_before(spvb_module *module, const spvb_instruction *type)
{
    spvb_id word = spvb_word_type(module);
    spvb_id constant = spvb_new_id(module);

    spvb_insert_instruction(module, spvb_before(module, type), SpvOpConstant, word, constant,
                            SPVB_WORDS(type->operands[COUNT]));
    return constant;
}

void spvb_replace_debug_types(spvb_split *split)
{
    spvb_module *module = split->module;

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, type) {
        if (!is_past_bounds(split, type)) {
            continue;
        }
        spvb_id length =
            has_literal_count(module, type) ? constant_before(module, type) : type->operands[COUNT];
        spvb_rewrite(module, type, type->opcode, type->type,
                     SPVB_WORDS(type->operands[SET], ARRAY, type->operands[PART], length));
    }
}
