/* The subgroup operations. An instruction may take a whole matrix, since postprocess splits it. */
#include "builder/values/values.h"

#include <spvb/groups.h>
#include <spvb/stages.h>
#include <spvb/values.h>

#define GROUP(name) SpvOpGroupNonUniform##name

static const uint16_t operations[] = {
    [SPVB_SUBGROUP_ELECT] = GROUP(Elect),
    [SPVB_SUBGROUP_ALL] = GROUP(All),
    [SPVB_SUBGROUP_ANY] = GROUP(Any),
    [SPVB_SUBGROUP_BALLOT] = GROUP(Ballot),
    [SPVB_SUBGROUP_ALL_EQUAL] = GROUP(AllEqual),
    [SPVB_SUBGROUP_FIRST] = GROUP(BroadcastFirst),
    [SPVB_SUBGROUP_BROADCAST] = GROUP(Broadcast),
    [SPVB_SUBGROUP_SHUFFLE] = GROUP(Shuffle),
    [SPVB_SUBGROUP_SHUFFLE_XOR] = GROUP(ShuffleXor),
    [SPVB_SUBGROUP_SHUFFLE_UP] = GROUP(ShuffleUp),
    [SPVB_SUBGROUP_SHUFFLE_DOWN] = GROUP(ShuffleDown),
    [SPVB_QUAD_BROADCAST] = GROUP(QuadBroadcast),
    [SPVB_QUAD_SWAP_X] = GROUP(QuadSwap),
    [SPVB_QUAD_SWAP_Y] = GROUP(QuadSwap),
    [SPVB_QUAD_SWAP_DIAGONAL] = GROUP(QuadSwap),
};

static const spvb_opcodes combinations[] = {
    [SPVB_COMBINE_ADD] = {GROUP(IAdd), GROUP(IAdd), GROUP(FAdd), 0},
    [SPVB_COMBINE_MULTIPLY] = {GROUP(IMul), GROUP(IMul), GROUP(FMul), 0},
    [SPVB_COMBINE_MINIMUM] = {GROUP(SMin), GROUP(UMin), GROUP(FMin), 0},
    [SPVB_COMBINE_MAXIMUM] = {GROUP(SMax), GROUP(UMax), GROUP(FMax), 0},
    [SPVB_COMBINE_AND] = {GROUP(BitwiseAnd), GROUP(BitwiseAnd), 0, GROUP(LogicalAnd)},
    [SPVB_COMBINE_OR] = {GROUP(BitwiseOr), GROUP(BitwiseOr), 0, GROUP(LogicalOr)},
    [SPVB_COMBINE_XOR] = {GROUP(BitwiseXor), GROUP(BitwiseXor), 0, GROUP(LogicalXor)},
};

static spvb_id ballot_type(spvb_module *module)
{
    return spvb_shape_type(module, (spvb_shape){.scalar = spvb_word_type(module), .lanes = 4});
}

/* The operands are the scope, and then as many of `rest` as `count` says. */
static spvb_id emit(spvb_module *module, SpvOp opcode, spvb_id type, const uint32_t rest[3],
                    size_t count)
{
    const uint32_t operands[] = {spvb_word_constant(module, SpvScopeSubgroup), rest[0], rest[1],
                                 rest[2]};

    return spvb_try_code(module, opcode, type, (spvb_words){operands, 1 + count});
}

static bool check_absent(spvb_module *module, const char *parameter, spvb_id id)
{
    return !id || spvb_fail(module, SPVB_ERROR_USAGE, "the operation takes no `%s`", parameter);
}

static spvb_id as_word(spvb_module *module, const char *parameter, spvb_id number)
{
    spvb_id type = spvb_check_value(module, parameter, &number);

    return spvb_opcode_of(module, type) == SpvOpTypeInt
               ? spvb_converted(module, spvb_word_type(module), number)
               : spvb_fail_type(module, parameter, type, "an integer");
}

/* Before SPIR-V 1.5 a broadcast takes only a constant. Any other becomes a shuffle, which for a
 * quad is from the invocation `(own & ~3) | index`. */
static spvb_id read_other(spvb_module *module, SpvOp opcode, spvb_id value, spvb_id index)
{
    bool needs_constant = (opcode == GROUP(Broadcast) || opcode == GROUP(QuadBroadcast)) &&
                          module->version < SPVB_SPIRV(1, 5);

    index = as_word(module, "index", index);
    if (needs_constant && index && spvb_when_known(module, index) == SPVB_KNOWN_WHEN_RUN) {
        if (opcode == GROUP(QuadBroadcast)) {
            spvb_id own =
                spvb_load(module, spvb_builtin(module, SpvBuiltInSubgroupLocalInvocationId));
            index = spvb_or(module, spvb_and(module, own, spvb_word_constant(module, ~3U)), index);
        }
        opcode = GROUP(Shuffle);
    }
    return emit(module, opcode, spvb_value_type(module, value), (uint32_t[3]){value, index}, 2);
}

static spvb_id vote(spvb_module *module, SpvOp opcode, spvb_id value)
{
    spvb_id boolean = spvb_bool_type(module);

    if (!spvb_check_value_of(module, "value", &value, boolean)) {
        return SPVB_NO_ID;
    }
    return emit(module, opcode, opcode == GROUP(Ballot) ? ballot_type(module) : boolean,
                (uint32_t[3]){value}, 1);
}

static spvb_id on_value(spvb_module *module, spvb_subgroup_operation operation, spvb_id value,
                        spvb_id index)
{
    SpvOp opcode = operations[operation];
    spvb_id type = spvb_check_value(module, "value", &value);

    if (!spvb_shape_of(module, type).kind) {
        return spvb_fail_type(module, "value", type, "a scalar, a vector or a matrix");
    }
    if (operation >= SPVB_SUBGROUP_BROADCAST && operation <= SPVB_QUAD_BROADCAST) {
        return read_other(module, opcode, value, index);
    }
    if (!check_absent(module, "index", index)) {
        return SPVB_NO_ID;
    }
    if (opcode == GROUP(QuadSwap)) {
        spvb_id direction = spvb_word_constant(module, operation - SPVB_QUAD_SWAP_X);
        return emit(module, opcode, type, (uint32_t[3]){value, direction}, 2);
    }
    return emit(module, opcode, opcode == GROUP(AllEqual) ? spvb_bool_type(module) : type,
                (uint32_t[3]){value}, 1);
}

spvb_id spvb_subgroup(spvb_module *module, spvb_subgroup_operation operation, spvb_id value,
                      spvb_id index)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    if ((size_t)operation >= SPVB_COUNT_OF(operations)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`operation`, %d, is unknown", (int)operation);
    }
    if (operation > SPVB_SUBGROUP_BALLOT) {
        return on_value(module, operation, value, index);
    }
    if (!check_absent(module, "index", index)) {
        return SPVB_NO_ID;
    }
    if (operation != SPVB_SUBGROUP_ELECT) {
        return vote(module, operations[operation], value);
    }
    return check_absent(module, "value", value)
               ? emit(module, GROUP(Elect), spvb_bool_type(module), (uint32_t[3]){0}, 0)
               : SPVB_NO_ID;
}

static spvb_id count_votes(spvb_module *module, SpvGroupOperation operation, spvb_id value,
                           spvb_id among)
{
    if (operation > SpvGroupOperationExclusiveScan) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "a count is a plain reduction or scan");
    }
    spvb_id votes = vote(module, GROUP(Ballot), value);
    if (among && spvb_check_value_of(module, "among", &among, ballot_type(module))) {
        votes =
            spvb_try_code(module, SpvOpBitwiseAnd, ballot_type(module), SPVB_WORDS(votes, among));
    }
    return emit(module, GROUP(BallotBitCount), spvb_word_type(module),
                (uint32_t[3]){operation, votes}, 2);
}

static bool check_among(spvb_module *module, SpvGroupOperation operation, spvb_id *among)
{
    if (operation <= SpvGroupOperationExclusiveScan) {
        return check_absent(module, "among", *among);
    }
    if (operation != SpvGroupOperationClusteredReduce) {
        return spvb_check_value_of(module, "among", among, ballot_type(module));
    }
    *among = as_word(module, "among", *among);
    return *among && (spvb_when_known(module, *among) != SPVB_KNOWN_WHEN_RUN ||
                      spvb_fail(module, SPVB_ERROR_USAGE, "`among` is not a constant"));
}

spvb_id spvb_subgroup_combine(spvb_module *module, spvb_combination combination,
                              SpvGroupOperation operation, spvb_id value, spvb_id among)
{
    if (!spvb_enter(module, __func__) ||
        !spvb_check_enumerant(module, "operation", SPVB_KIND_GROUP_OPERATION, operation)) {
        return SPVB_NO_ID;
    }
    if (combination == SPVB_COMBINE_COUNT) {
        return count_votes(module, operation, value, among);
    }
    if ((size_t)combination >= SPVB_COUNT_OF(combinations)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`combination`, %d, is unknown",
                         (int)combination);
    }
    spvb_id type = spvb_check_value(module, "value", &value);
    SpvOp opcode = spvb_choose_opcode(&combinations[combination], spvb_shape_of(module, type).kind);

    if (!opcode) {
        return spvb_fail_kind(module, "value", type, &combinations[combination]);
    }
    return check_among(module, operation, &among)
               ? emit(module, opcode, type, (uint32_t[3]){operation, value, among}, among ? 3 : 2)
               : SPVB_NO_ID;
}
