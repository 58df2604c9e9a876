/* The pass `aggregate-select`.
 *
 * Rule (OpSelect): before SPIR-V 1.4 the result is a scalar, a pointer or a vector, and a vector
 * needs a condition of its own width. This pass splats a scalar condition. It selects a small
 * struct, array or matrix leaf by leaf, where a leaf is a scalar, a pointer or a vector. For a
 * large one it stores both arms in a local array of two, and loads the chosen one.
 * Needs: variables at the top of their function.
 * Keeps: blocks and their order.
 * Leaves to later passes: selects of sampled images. */
#include "postprocess/pass.h"

#include <string.h>

enum {
    MOST_LEAVES = 16,
    MANY_LEAVES = MOST_LEAVES + 1,
};

typedef struct lowering {
    spvb_pass *pass;
    spvb_module *module;
    spvb_map leaf_counts;          /* Of each type, plus one. */
    spvb_map pair_types;           /* A type -> a pointer to an array of two of it. */
    spvb_map pairs;                /* A function's first label and a type -> a variable of that. */
    spvb_instruction *first_label; /* NULL among the globals, where no variable can help. */

    /* The select at hand. It may be a specialization constant, whose pieces must be such too. */
    spvb_instruction *select;
    bool is_constant;
    uint64_t pieces;
    spvb_id condition;
    spvb_id splat_conditions[5]; /* By lanes. */
} lowering;

static bool is_aggregate(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeStruct || opcode == SpvOpTypeArray || opcode == SpvOpTypeMatrix;
}

/* Whether it has parts whose number is not known yet, as when that is a specialization constant. */
static bool has_unknown_size(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeVectorIdEXT ||
           (opcode != SpvOpTypeStruct && spvb_part_type(module, type, 0) &&
            !spvb_part_count(module, type));
}

/* Counts no further than MANY_LEAVES. */
static uint32_t count_leaves(lowering *lower, spvb_id type)
{
    const spvb_module *module = lower->module;
    uint32_t known = spvb_map_get(&lower->leaf_counts, type);
    uint32_t parts = spvb_part_count(module, type);
    uint64_t leaves = 0;

    if (known) {
        return known - 1;
    }
    if (has_unknown_size(module, type)) {
        leaves = MANY_LEAVES;
    } else if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < parts; i++) {
            leaves += count_leaves(lower, spvb_part_type(module, type, i));
        }
    } else if (is_aggregate(module, type)) {
        leaves = (uint64_t)parts * count_leaves(lower, spvb_part_type(module, type, 0));
    } else {
        leaves = 1;
    }
    leaves = leaves < MANY_LEAVES ? leaves : MANY_LEAVES;
    spvb_map_set(&lower->pass->scratch, &lower->leaf_counts, type, (uint32_t)leaves + 1);
    return (uint32_t)leaves;
}

/* Emits code, or for a select of specialization constants the matching constant. */
static spvb_id emit(lowering *lower, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_module *module = lower->module;

    if (!lower->is_constant) {
        return spvb_code(module, opcode, type, operands);
    }
    if (opcode == SpvOpCompositeConstruct) {
        return spvb_code(module, SpvOpSpecConstantComposite, type, operands);
    }
    const spvb_part parts[] = {{&(uint32_t){opcode}, 1, NULL},
                               {operands.data, operands.count, NULL}};
    return spvb_code(module, SpvOpSpecConstantOp, type, spvb_pack(module, parts, 2));
}

static spvb_id splat_condition(lowering *lower, uint32_t lanes)
{
    spvb_module *module = lower->module;
    spvb_id bool_type = spvb_value_type(module, lower->condition);
    spvb_id type = spvb_shape_type(module, (spvb_shape){.scalar = bool_type, .lanes = lanes});

    if (lanes >= SPVB_LIMIT_INSTRUCTION_WORDS) {
        spvb_refuse(lower->pass, lower->select, "chooses a vector of more lanes than OpSelect can");
    }
    spvb_id *copies = SPVB_NEW(&lower->pass->scratch, spvb_id, lanes);
    for (uint32_t i = 0; i < lanes; i++) {
        copies[i] = lower->condition;
    }
    return emit(lower, SpvOpCompositeConstruct, type, (spvb_words){copies, lanes});
}

static spvb_id condition_for(lowering *lower, spvb_id type)
{
    uint32_t lanes = spvb_opcode_of(lower->module, type) == SpvOpTypeVector
                         ? spvb_part_count(lower->module, type)
                         : 0;

    if (lanes >= SPVB_COUNT_OF(lower->splat_conditions)) {
        return splat_condition(lower, lanes);
    }
    if (lanes && !lower->splat_conditions[lanes]) {
        lower->splat_conditions[lanes] = splat_condition(lower, lanes);
    }
    return lanes ? lower->splat_conditions[lanes] : lower->condition;
}

/* Bounds the size of what is emitted. Code with many leaves goes through a local array instead, but
 * a specialization constant cannot. */
static void count_pieces(lowering *lower, spvb_id type)
{
    lower->pieces += is_aggregate(lower->module, type) ? spvb_part_count(lower->module, type) : 0;
    if (lower->is_constant &&
        (has_unknown_size(lower->module, type) || lower->pieces > SPVB_LIMIT_INSTRUCTION_WORDS)) {
        spvb_refuse(lower->pass, lower->select,
                    "needs SPIR-V 1.4 for an OpSelect between constants of this size");
    }
}

static spvb_id select_leaves(lowering *lower, spvb_id type, spvb_id if_true, spvb_id if_false)
{
    spvb_module *module = lower->module;

    count_pieces(lower, type);
    if (!is_aggregate(module, type)) {
        spvb_id leaf = emit(lower, SpvOpSelect, type,
                            SPVB_WORDS(condition_for(lower, type), if_true, if_false));
        spvb_copy_decorations(module, lower->select->result, leaf);
        return leaf;
    }
    uint32_t count = spvb_part_count(module, type);
    spvb_id *parts = SPVB_NEW(&lower->pass->scratch, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        spvb_id part_type = spvb_part_type(module, type, i);
        parts[i] = emit(lower, SpvOpCompositeExtract, part_type, SPVB_WORDS(if_true, i));
        if (count_leaves(lower, part_type)) {
            spvb_id other = emit(lower, SpvOpCompositeExtract, part_type, SPVB_WORDS(if_false, i));
            parts[i] = select_leaves(lower, part_type, parts[i], other);
        }
    }
    return emit(lower, SpvOpCompositeConstruct, type, (spvb_words){parts, count});
}

/* The local array of two. The selects of one type in one function share it, since none keeps a
 * value there. */
static spvb_id pair_variable(lowering *lower, spvb_id type)
{
    spvb_module *module = lower->module;
    uint64_t key = spvb_key_pair(lower->first_label->result, type);
    spvb_id pair_type = spvb_map_get(&lower->pair_types, type);
    spvb_id pair = spvb_map_get(&lower->pairs, key);

    if (!pair_type) {
        spvb_id array = spvb_declare(module, SpvOpTypeArray, SPVB_NO_ID,
                                     SPVB_WORDS(type, spvb_word_constant(module, 2)));
        pair_type = spvb_pointer_type(module, SpvStorageClassFunction, array);
        spvb_map_set(&lower->pass->scratch, &lower->pair_types, type, pair_type);
    }
    if (!pair) {
        pair = spvb_new_id(module);
        spvb_insert_instruction(module, lower->first_label, SpvOpVariable, pair_type, pair,
                                SPVB_WORDS(SpvStorageClassFunction));
        spvb_map_set(&lower->pass->scratch, &lower->pairs, key, pair);
    }
    return pair;
}

static void select_whole(lowering *lower, const spvb_id arms[2])
{
    spvb_module *module = lower->module;
    spvb_id type = lower->select->type;
    spvb_id pair = pair_variable(lower, type);
    spvb_id pointer = spvb_pointer_type(module, SpvStorageClassFunction, type);
    spvb_id indices[2];

    module->cursor = spvb_before(module, lower->select);
    for (uint32_t i = 0; i < 2; i++) {
        indices[i] = spvb_word_constant(module, i);
        spvb_id slot = spvb_code(module, SpvOpAccessChain, pointer, SPVB_WORDS(pair, indices[i]));
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(slot, arms[i]));
    }
    spvb_id index = spvb_code(module, SpvOpSelect, spvb_value_type(module, indices[0]),
                              SPVB_WORDS(lower->condition, indices[0], indices[1]));
    spvb_id chosen = spvb_code(module, SpvOpAccessChain, pointer, SPVB_WORDS(pair, index));
    spvb_rewrite(module, lower->select, SpvOpLoad, type, SPVB_WORDS(chosen));
}

/* `operands` are the condition and the two arms. */
static void lower_select(lowering *lower, uint32_t *operands)
{
    spvb_module *module = lower->module;
    spvb_id type = lower->select->type;

    if (spvb_opcode_of(module, type) == SpvOpTypeVector) {
        operands[0] = condition_for(lower, type);
        spvb_note_change(lower->pass, "conditions spread");
    } else if (!count_leaves(lower, type)) {
        spvb_replace(module, lower->select, operands[1]);
        spvb_note_change(lower->pass, "empty selects removed");
    } else if (count_leaves(lower, type) <= MOST_LEAVES || !lower->first_label) {
        spvb_replace(module, lower->select, select_leaves(lower, type, operands[1], operands[2]));
        spvb_note_change(lower->pass, "selects split");
    } else {
        select_whole(lower, operands + 1);
        spvb_note_change(lower->pass, "whole values chosen");
    }
}

static void visit_select(lowering *lower, spvb_instruction *select, uint32_t *operands)
{
    spvb_module *module = lower->module;
    spvb_id condition_type = spvb_value_type(module, operands[0]);
    bool has_parts = is_aggregate(module, select->type) || spvb_part_type(module, select->type, 0);

    if (is_aggregate(module, select->type) && spvb_part_type(module, condition_type, 0)) {
        spvb_refuse(lower->pass, select,
                    "chooses between structs, arrays or matrices, so the condition of the OpSelect "
                    "must be a scalar");
    }
    if (!has_parts || module->version >= SPVB_SPIRV(1, 4) ||
        spvb_opcode_of(module, condition_type) != SpvOpTypeBool) {
        return;
    }
    spvb_apply_replacements(module, select);
    spvb_work_on(module, select);
    lower->select = select;
    lower->is_constant = select->opcode == SpvOpSpecConstantOp;
    lower->pieces = 0;
    lower->condition = operands[0];
    memset(lower->splat_conditions, 0, sizeof lower->splat_conditions);
    /* The types that a constant's pieces need are declared behind them. */
    module->has_pending_edits |= lower->is_constant;
    lower_select(lower, operands);
}

static void visit_function(lowering *lower, const spvb_instruction *function)
{
    lower->first_label = NULL;
    SPVB_EACH_IN_FUNCTION (lower->module, function, each) {
        if (each->opcode == SpvOpLabel && !lower->first_label) {
            lower->first_label = each;
        } else if (each->opcode == SpvOpSelect && lower->first_label) {
            visit_select(lower, each, each->operands);
        }
    }
}

void spvb_pass_aggregate_select(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    lowering lower = {.pass = pass, .module = module};

    if (spvb_has_seen(module, SpvOpSpecConstantOp)) {
        SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
            if (each->opcode == SpvOpSpecConstantOp && each->operands[0] == SpvOpSelect) {
                visit_select(&lower, each, each->operands + 1);
            }
        }
    }
    if (spvb_has_seen(module, SpvOpSelect)) {
        SPVB_EACH_FUNCTION (module, function) {
            visit_function(&lower, function);
        }
    }
}
