/* OpPtrEqual, OpPtrNotEqual and OpPtrDiff. Two pointers are equal if they have the same path and
 * the same indices, once both are in their normal form. */
#include "postprocess/tracing/lowering.h"

static spvb_choice normalize(spvb_tracing *job, const spvb_instruction *comparison, spvb_id pointer)
{
    spvb_choice given = spvb_choice_of(job, pointer);
    spvb_choice normal = given;
    spvb_id pointee = spvb_pointee(job->module, spvb_declared_type(job->tracer, pointer));

    normal.alternatives = spvb_new_choice(job, given.count).alternatives;
    for (uint32_t i = 0; i < given.count; i++) {
        spvb_reference each = given.alternatives[i];
        if (each.path->kind != SPVB_PATH_NULL) {
            each = spvb_normal_form(job->tracer, spvb_fit(job->tracer, comparison, each, pointee));
        }
        normal.alternatives[i] = each;
    }
    return normal;
}

/* Joins two conditions by a logical opcode. Either may be absent. */
static spvb_id join(spvb_module *module, SpvOp opcode, spvb_id a, spvb_id b)
{
    if (!a || !b) {
        return a ? a : b;
    }
    return spvb_code(module, opcode, spvb_bool_type(module), SPVB_WORDS(a, b));
}

static spvb_id bool_constant(spvb_module *module, bool value)
{
    return spvb_declare(module, value ? SpvOpConstantTrue : SpvOpConstantFalse,
                        spvb_bool_type(module), SPVB_NO_WORDS);
}

/* For two alternatives of one path: whether both are chosen, and have the same indices. */
static spvb_id do_match(spvb_tracing *job, const spvb_choice sides[2], uint32_t i, uint32_t j)
{
    spvb_module *module = job->module;
    spvb_reference a = sides[0].alternatives[i];
    spvb_reference b = sides[1].alternatives[j];
    spvb_id match = spvb_is_alternative(job, sides[0], i);

    match = join(module, SpvOpLogicalAnd, match, spvb_is_alternative(job, sides[1], j));
    for (uint32_t word = 0; word < a.path->word_count; word++) {
        spvb_id left = spvb_as_word(module, a.words[word]);
        spvb_id right = spvb_as_word(module, b.words[word]);
        match = join(module, SpvOpLogicalAnd, match, join(module, SpvOpIEqual, left, right));
    }
    return match ? match : bool_constant(module, true);
}

static spvb_id are_equal(spvb_tracing *job, const spvb_choice sides[2])
{
    spvb_id equal = SPVB_NO_ID;

    for (uint32_t i = 0; i < sides[0].count; i++) {
        for (uint32_t j = 0; j < sides[1].count; j++) {
            if (sides[0].alternatives[i].path == sides[1].alternatives[j].path) {
                equal = join(job->module, SpvOpLogicalOr, equal, do_match(job, sides, i, j));
            }
        }
    }
    return equal ? equal : bool_constant(job->module, false);
}

/* The difference is defined only within one array, so the path of either side will do. */
static spvb_id difference(spvb_tracing *job, const spvb_instruction *diff,
                          const spvb_choice sides[2])
{
    spvb_module *module = job->module;
    spvb_id word = spvb_word_type(module);
    spvb_id positions[2];

    for (uint32_t side = 0; side < 2; side++) {
        spvb_id *each = SPVB_NEW(job->arena, spvb_id, sides[side].count + 1);
        for (uint32_t i = 0; i < sides[side].count; i++) {
            each[i] = spvb_position_in_steps(job->tracer, diff, sides[side].alternatives[i]);
        }
        positions[side] = spvb_pick(job, sides[side], each);
        positions[side] = positions[side] ? positions[side] : spvb_word_constant(module, 0);
    }
    if (spvb_shape_of(module, diff->type).bits == 32) {
        return spvb_code(module, SpvOpISub, diff->type, (spvb_words){positions, 2});
    }
    spvb_id steps = spvb_code(module, SpvOpISub, word, (spvb_words){positions, 2});
    return spvb_code(module, SpvOpSConvert, diff->type, SPVB_WORDS(steps));
}

void spvb_lower_comparison(spvb_tracing *job, spvb_instruction *comparison)
{
    spvb_module *module = job->module;
    spvb_choice sides[2];

    for (uint32_t side = 0; side < 2; side++) {
        sides[side] = normalize(job, comparison, comparison->operands[side]);
    }
    spvb_id result = comparison->opcode == SpvOpPtrDiff ? difference(job, comparison, sides)
                                                        : are_equal(job, sides);

    spvb_rewrite(module, comparison,
                 comparison->opcode == SpvOpPtrNotEqual ? SpvOpLogicalNot : SpvOpCopyObject,
                 comparison->type, SPVB_WORDS(result));
    spvb_note_change(job->pass, "comparisons rewritten");
}
