/* Repairs code that has a bool where SPIR-V wants an integer, or the reverse. To LLVM a bool is an
 * integer of one bit, and to glslang an integer from a buffer may be a bool.
 *
 *     %c = OpBitwiseXor %bool %a %b    =>   %c = OpLogicalNotEqual %bool %a %b
 *     %c = OpSLessThan %bool %a %b     =>   the same, of %a and %b as -1 or 0
 *     OpBranchConditional %n ...       =>   the same, on %n != 0
 *
 * An instruction that computes has its kinds of operands in a table. One that only passes values on
 * needs the type of where they go. */
#include "postprocess/scalars/coercion.h"

#include <spirv/unified1/GLSL.std.450.h>

typedef enum kind {
    OTHER,
    BOOLS,
    INTEGERS,
} kind;

/* Sets of arguments. */
enum {
    NONE = 0,
    FIRST = 1 << 0,
    SECOND = 1 << 1,
    THIRD = 1 << 2,
    BOTH = FIRST | SECOND,
    ALL = BOTH | THIRD,
};

/* A run of instructions. */
typedef struct signature {
    uint16_t first;
    uint16_t last;
    uint8_t result; /* A kind, as is the next. */
    uint8_t takes;
    uint8_t arguments; /* Those that are of the kind that it takes. */
    uint8_t signed_arguments;
} signature;

#define CORE(first, last) SpvOp##first, SpvOp##last
#define GLSL(first, last) GLSLstd450##first, GLSLstd450##last

/* A later row overrides an earlier one. */
static const signature core_signatures[] = {
    {CORE(ConvertFToU, ConvertFToS), INTEGERS, OTHER, NONE, NONE},
    {CORE(SNegate, SNegate), INTEGERS, INTEGERS, FIRST, FIRST},
    {CORE(IAdd, IAdd), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(ISub, ISub), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(IMul, IMul), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(UDiv, UDiv), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(SDiv, SDiv), INTEGERS, INTEGERS, BOTH, BOTH},
    {CORE(UMod, UMod), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(SRem, SMod), INTEGERS, INTEGERS, BOTH, BOTH},
    {CORE(ShiftRightLogical, BitwiseAnd), INTEGERS, INTEGERS, BOTH, NONE},
    {CORE(ShiftRightArithmetic, ShiftRightArithmetic), INTEGERS, INTEGERS, BOTH, FIRST},
    {CORE(Not, Not), INTEGERS, INTEGERS, FIRST, NONE},
    {CORE(VectorExtractDynamic, VectorExtractDynamic), OTHER, INTEGERS, SECOND, NONE},
    {CORE(VectorInsertDynamic, VectorInsertDynamic), OTHER, INTEGERS, THIRD, NONE},

    {CORE(IEqual, SLessThanEqual), BOOLS, INTEGERS, BOTH, NONE},
    {CORE(SGreaterThan, SGreaterThan), BOOLS, INTEGERS, BOTH, BOTH},
    {CORE(SGreaterThanEqual, SGreaterThanEqual), BOOLS, INTEGERS, BOTH, BOTH},
    {CORE(SLessThan, SLessThan), BOOLS, INTEGERS, BOTH, BOTH},
    {CORE(SLessThanEqual, SLessThanEqual), BOOLS, INTEGERS, BOTH, BOTH},
    {CORE(IsNan, Unordered), BOOLS, OTHER, NONE, NONE},
    {CORE(FOrdEqual, FUnordGreaterThanEqual), BOOLS, OTHER, NONE, NONE},

    {CORE(Any, All), BOOLS, BOOLS, FIRST, NONE},
    {CORE(LogicalEqual, LogicalAnd), BOOLS, BOOLS, BOTH, NONE},
    {CORE(LogicalNot, LogicalNot), BOOLS, BOOLS, FIRST, NONE},
    {CORE(Select, Select), OTHER, BOOLS, FIRST, NONE},
    {CORE(BranchConditional, BranchConditional), OTHER, BOOLS, FIRST, NONE},

    {CORE(GroupAll, GroupAny), BOOLS, BOOLS, SECOND, NONE},
    {CORE(GroupNonUniformElect, GroupNonUniformAllEqual), BOOLS, OTHER, NONE, NONE},
    {CORE(GroupNonUniformAll, GroupNonUniformAny), BOOLS, BOOLS, SECOND, NONE},
    {CORE(GroupNonUniformBallot, GroupNonUniformBallot), OTHER, BOOLS, SECOND, NONE},
    {CORE(GroupNonUniformInverseBallot, GroupNonUniformBallotBitExtract), BOOLS, OTHER, NONE, NONE},
    {CORE(GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseXor), INTEGERS, INTEGERS, THIRD, NONE},
    {CORE(GroupNonUniformLogicalAnd, GroupNonUniformLogicalXor), BOOLS, BOOLS, THIRD, NONE},
    {CORE(PtrEqual, PtrNotEqual), BOOLS, OTHER, NONE, NONE},
};

static const signature glsl_signatures[] = {
    {GLSL(SAbs, SAbs), INTEGERS, INTEGERS, FIRST, FIRST},
    {GLSL(SSign, SSign), INTEGERS, INTEGERS, FIRST, FIRST},
    {GLSL(UMin, UMin), INTEGERS, INTEGERS, BOTH, NONE},
    {GLSL(SMin, SMin), INTEGERS, INTEGERS, BOTH, BOTH},
    {GLSL(UMax, UMax), INTEGERS, INTEGERS, BOTH, NONE},
    {GLSL(SMax, SMax), INTEGERS, INTEGERS, BOTH, BOTH},
    {GLSL(UClamp, UClamp), INTEGERS, INTEGERS, ALL, NONE},
    {GLSL(SClamp, SClamp), INTEGERS, INTEGERS, ALL, ALL},
};

/* What an integer operation is on bools, where one logical instruction does it. */
static SpvOp logical_opcode(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpBitwiseXor:
    case SpvOpINotEqual:
        return SpvOpLogicalNotEqual;
    case SpvOpIEqual:
        return SpvOpLogicalEqual;
    case SpvOpIMul:
    case SpvOpBitwiseAnd:
        return SpvOpLogicalAnd;
    case SpvOpBitwiseOr:
        return SpvOpLogicalOr;
    case SpvOpNot:
        return SpvOpLogicalNot;
    default:
        return SpvOpNop;
    }
}

typedef struct repairer {
    spvb_pass *pass;
    spvb_module *module;
    /* By opcode and by GLSL.std.450's number: the index of its signature plus 1, or 0. */
    uint8_t core_rows[SpvOpPtrNotEqual + 1];
    uint8_t glsl_rows[GLSLstd450SClamp + 1];
    spvb_id return_type;
    spvb_map block_ends; /* A label -> its block's merge instruction, or else its terminator. */
} repairer;

static inline kind kind_of(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *scalar = spvb_lookup(module, type);

    if (scalar->opcode == SpvOpTypeVector) {
        scalar = spvb_lookup(module, scalar->operands[0]);
    }
    if (scalar->opcode == SpvOpTypeBool) {
        return BOOLS;
    }
    return scalar->opcode == SpvOpTypeInt ? INTEGERS : OTHER;
}

/* Whether `type` is of bools and integers are wanted, or the reverse. */
static inline bool is_wrong(const spvb_module *module, spvb_id type, kind wanted)
{
    return wanted != OTHER && kind_of(module, type) == (wanted == BOOLS ? INTEGERS : BOOLS);
}

static inline unsigned find_wrong_arguments(const spvb_module *module, const signature *row,
                                            const uint32_t *arguments)
{
    unsigned wrong = 0;

    for (unsigned i = 0; row->arguments >> i; i++) {
        if (row->arguments >> i & 1) {
            wrong |= (unsigned)is_wrong(module, spvb_value_type(module, arguments[i]), row->takes)
                     << i;
        }
    }
    return wrong;
}

static spvb_id to_bools(spvb_lowering *lowering, spvb_id value)
{
    spvb_module *module = lowering->module;

    return spvb_coerce(lowering, value, spvb_bools_like(module, spvb_value_shape(module, value)));
}

/* The integer that an operation works on: that of its result, or of an argument, or else a word. */
static spvb_id integer_in_use(const spvb_lowering *lowering, const signature *row)
{
    spvb_module *module = lowering->module;
    spvb_shape shape = spvb_shape_of(module, lowering->operation.type);

    if (row->result == INTEGERS && (shape.kind & SPVB_INTEGER)) {
        return shape.scalar;
    }
    for (unsigned i = 0; row->arguments & BOTH & 1U << i; i++) {
        shape = spvb_value_shape(module, lowering->arguments[i]);
        if (shape.kind & SPVB_INTEGER) {
            return shape.scalar;
        }
    }
    return spvb_word_type(module);
}

static void repair_arguments(spvb_lowering *lowering, const signature *row, unsigned wrong,
                             spvb_id integer)
{
    spvb_module *module = lowering->module;

    for (unsigned i = 0; wrong >> i; i++) {
        spvb_id *value = &lowering->arguments[i];
        if (wrong >> i & 1 && row->takes == BOOLS) {
            *value = to_bools(lowering, *value);
        } else if (wrong >> i & 1) {
            spvb_id type = spvb_shape_with(module, spvb_value_shape(module, *value), integer);
            *value = spvb_extend_bools(lowering, *value, type, row->signed_arguments >> i & 1);
        }
    }
}

/* The operation with a result of the right kind, converted to the kind that it has. */
static spvb_id repair_result(spvb_lowering *lowering, const signature *row, spvb_id integer)
{
    spvb_module *module = lowering->module;
    spvb_id type = lowering->operation.type;
    spvb_shape shape = spvb_shape_of(module, type);

    if (row->result == BOOLS) {
        spvb_id bools = spvb_repeat_operation(lowering, spvb_bools_like(module, shape));
        return spvb_coerce(lowering, bools, type);
    }
    spvb_id integers = spvb_repeat_operation(lowering, spvb_shape_with(module, shape, integer));
    return spvb_lowered_code(lowering, SpvOpUConvert, type, SPVB_WORDS(integers));
}

/* A test for equality is logical even with one integer, which then is a bool from a buffer. */
static bool is_logical(const spvb_lowering *lowering, const signature *row, unsigned wrong)
{
    return logical_opcode(lowering->operation.opcode) && wrong &&
           kind_of(lowering->module, lowering->operation.type) == BOOLS &&
           (wrong == row->arguments || row->result == BOOLS);
}

static spvb_id make_logical(spvb_lowering *lowering, const signature *row)
{
    spvb_id a = to_bools(lowering, lowering->arguments[0]);
    spvb_id b = row->arguments == BOTH ? to_bools(lowering, lowering->arguments[1]) : SPVB_NO_ID;

    return spvb_lowered_code(lowering, logical_opcode(lowering->operation.opcode),
                             lowering->operation.type, b ? SPVB_WORDS(a, b) : SPVB_WORDS(a));
}

static bool has_only_bools_and_integers(const spvb_lowering *lowering, const signature *row)
{
    for (unsigned i = 0; row->arguments >> i; i++) {
        spvb_id type = spvb_value_type(lowering->module, lowering->arguments[i]);
        if (row->arguments >> i & 1 && kind_of(lowering->module, type) == OTHER) {
            return false;
        }
    }
    return true;
}

static void repair_operation(spvb_pass *pass, spvb_instruction *instruction, const signature *row,
                             unsigned wrong)
{
    static const char change[] = "bools and integers converted";
    spvb_lowering lowering = spvb_start_lowering(pass, instruction);

    if (is_logical(&lowering, row, wrong) && has_only_bools_and_integers(&lowering, row)) {
        spvb_finish_lowering(&lowering, make_logical(&lowering, row), change);
        return;
    }
    bool has_integers = row->takes == INTEGERS || row->result == INTEGERS;
    spvb_id integer = has_integers ? integer_in_use(&lowering, row) : SPVB_NO_ID;

    repair_arguments(&lowering, row, wrong, integer);
    if (is_wrong(pass->module, instruction->type, row->result)) {
        spvb_finish_lowering(&lowering, repair_result(&lowering, row, integer), change);
    } else {
        spvb_note_change(pass, change);
    }
}

static inline void check_operation(repairer *state, spvb_instruction *instruction,
                                   const signature *row, uint32_t first_argument)
{
    unsigned wrong =
        find_wrong_arguments(state->module, row, instruction->operands + first_argument);

    if (wrong || is_wrong(state->module, instruction->type, row->result)) {
        repair_operation(state->pass, instruction, row, wrong);
    }
}

/* Where code goes that has to run last in a block. */
static spvb_instruction *end_of_block(repairer *state, spvb_id label)
{
    spvb_instruction *end = spvb_map_get_pointer(&state->block_ends, label);

    if (!end && spvb_opcode_of(state->module, label) == SpvOpLabel) {
        end = spvb_lookup(state->module, label);
        while (end->opcode != SpvOpFunctionEnd && end->opcode != SpvOpSelectionMerge &&
               end->opcode != SpvOpLoopMerge && !spvb_opcode_has(end->opcode, SPVB_IS_TERMINATOR)) {
            end = spvb_after(state->module, end);
        }
        spvb_map_set_pointer(&state->pass->scratch, &state->block_ends, label, end);
    }
    return end;
}

static void coerce_operand(repairer *state, spvb_instruction *user, uint32_t index, spvb_id type)
{
    spvb_module *module = state->module;
    spvb_id *value = &user->operands[index];
    spvb_instruction *place =
        user->opcode == SpvOpPhi ? end_of_block(state, user->operands[index + 1]) : user;

    if (place &&
        spvb_compare_types(module, spvb_value_type(module, *value), type) != SPVB_UNRELATED) {
        spvb_lowering lowering = spvb_start_lowering(state->pass, place);
        *value = spvb_coerce(&lowering, *value, type);
        spvb_note_change(state->pass, "values coerced");
    }
}

static inline void expect(repairer *state, spvb_instruction *user, uint32_t index, spvb_id type)
{
    if (spvb_value_type(state->module, user->operands[index]) != type) {
        coerce_operand(state, user, index, type);
    }
}

/* OpCopyLogical, and the OpCompositeConstruct of a scalar that glslang emits in its place. */
static void check_copy(repairer *state, spvb_instruction *copy)
{
    spvb_module *module = state->module;
    spvb_id value = copy->operands[0];

    if (spvb_compare_types(module, spvb_value_type(module, value), copy->type) ==
        SPVB_BOOLS_FOR_INTEGERS) {
        spvb_lowering lowering = spvb_start_lowering(state->pass, copy);
        spvb_finish_lowering(&lowering, spvb_coerce(&lowering, value, copy->type),
                             "values coerced");
    }
}

static void check_construct(repairer *state, spvb_instruction *construct)
{
    spvb_module *module = state->module;
    const spvb_instruction *type = spvb_lookup(module, construct->type);

    if (construct->count == 1 && kind_of(module, construct->type) != OTHER) {
        check_copy(state, construct);
    } else if (type->opcode != SpvOpTypeVector || kind_of(module, construct->type) != OTHER) {
        for (uint32_t i = 0; i < construct->count; i++) {
            expect(state, construct, i, spvb_part_type(module, construct->type, i));
        }
    }
}

static void check_insert(repairer *state, spvb_instruction *insert)
{
    spvb_id type = insert->type;

    for (uint32_t i = 2; i < insert->count; i++) {
        type = spvb_part_type(state->module, type, insert->operands[i]);
    }
    expect(state, insert, 0, type);
}

static void check_call(repairer *state, spvb_instruction *call)
{
    const spvb_instruction *callee = spvb_lookup(state->module, call->operands[0]);
    const spvb_instruction *type = spvb_lookup(state->module, callee->operands[1]);

    for (uint32_t i = 1; type->opcode == SpvOpTypeFunction && i < call->count && i < type->count;
         i++) {
        expect(state, call, i, type->operands[i]);
    }
}

static inline void check_destinations(repairer *state, spvb_instruction *each)
{
    spvb_module *module = state->module;

    switch (each->opcode) {
    case SpvOpFunction:
        state->return_type = each->type;
        break;
    case SpvOpReturnValue:
        expect(state, each, 0, state->return_type);
        break;
    case SpvOpStore:
        expect(state, each, 1, spvb_pointee(module, spvb_value_type(module, each->operands[0])));
        break;
    case SpvOpSelect:
        expect(state, each, 1, each->type);
        expect(state, each, 2, each->type);
        break;
    case SpvOpPhi:
        for (uint32_t i = 0; i + 1 < each->count; i += 2) {
            expect(state, each, i, each->type);
        }
        break;
    case SpvOpFunctionCall:
        check_call(state, each);
        break;
    case SpvOpCompositeConstruct:
        check_construct(state, each);
        break;
    case SpvOpCompositeInsert:
        check_insert(state, each);
        break;
    case SpvOpCopyLogical:
    case SpvOpCopyObject:
        check_copy(state, each);
        break;
    default:
        break;
    }
}

static void index_rows(uint8_t *rows, const signature *signatures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (uint32_t number = signatures[i].first; number <= signatures[i].last; number++) {
            rows[number] = (uint8_t)(i + 1);
        }
    }
}

static inline void check_core(repairer *state, spvb_instruction *instruction, uint32_t opcode,
                              uint32_t first_argument)
{
    if (opcode < sizeof state->core_rows && state->core_rows[opcode]) {
        check_operation(state, instruction, &core_signatures[state->core_rows[opcode] - 1],
                        first_argument);
    }
}

static void check_extended(repairer *state, spvb_instruction *instruction)
{
    uint32_t number = instruction->operands[1];

    if (number < sizeof state->glsl_rows && state->glsl_rows[number] &&
        spvb_set_of(state->module, instruction) == SPVB_SET_GLSL) {
        check_operation(state, instruction, &glsl_signatures[state->glsl_rows[number] - 1], 2);
    }
}

/* Each repair keeps its result id, so no replacement is ever pending. */
void spvb_repair_bools(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    repairer state = {.pass = pass, .module = module};

    if (!spvb_may_have_raw_code(pass)) {
        return;
    }
    index_rows(state.core_rows, core_signatures, SPVB_COUNT_OF(core_signatures));
    index_rows(state.glsl_rows, glsl_signatures, SPVB_COUNT_OF(glsl_signatures));
    if (spvb_has_seen(module, SpvOpSpecConstantOp)) {
        SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
            if (each->opcode == SpvOpSpecConstantOp) {
                check_core(&state, each, each->operands[0], 1);
            }
        }
    }
    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
        check_destinations(&state, each);
        if (each->opcode == SpvOpExtInst) {
            check_extended(&state, each);
        } else {
            check_core(&state, each, each->opcode, 0);
        }
    }
}
