/* The pass `precise`.
 *
 * Rule (NoContraction): the decoration protects one instruction from being fused or reordered,
 * while a language's `precise` is about all that a value is computed from. So this pass takes a
 * backward slice from each value that spvb_precise has marked, and decorates the float arithmetic
 * in it. For `t = a * b; precise float r = t + c;` that is both the sum and the product.
 *
 * The slice follows operands, and "feeds" for what operands do not show: a store feeds its
 * variable, an argument its parameter, and a returned value its function. It ignores the order of
 * stores and tells no calls apart, so it may take in too much, which costs only speed.
 * Needs: nothing. It comes early, so that the pieces and copies of an instruction are decorated
 * too. Keeps: all code but the marks. */
#include "analysis/data_flow.h"
#include "postprocess/pass.h"

enum {
    IN_SLICE = 1,
};

typedef struct slicer {
    spvb_module *module;
    /* An edge leads from a variable, parameter or function to what feeds it. */
    spvb_data_flow flow;
    spvb_id *bases; /* By the id of an access chain: the pointer that its chains start at. */
} slicer;

static bool may_contract(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpFNegate:
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
    case SpvOpFRem:
    case SpvOpFMod:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpDot:
        return true;
    default:
        return false;
    }
}

static void forbid_contraction(spvb_pass *pass, const spvb_instruction *instruction)
{
    spvb_id id = instruction->result;

    if (may_contract(instruction->opcode) &&
        !spvb_has_decoration(pass->module, id, SPVB_NO_MEMBER, SpvDecorationNoContraction)) {
        spvb_add_decoration(pass->module, id, SPVB_NO_MEMBER, SpvDecorationNoContraction, 0);
        spvb_note_change(pass, "instructions decorated");
    }
}

static spvb_id base_of(const slicer *job, spvb_id pointer)
{
    return job->bases[pointer] ? job->bases[pointer] : pointer;
}

static void add_feed(slicer *job, spvb_id target, spvb_id source)
{
    spvb_add_flow_edge(&job->flow, base_of(job, target), source, 0);
}

static bool is_pointer(const slicer *job, spvb_id value)
{
    return spvb_is_pointer(job->module, spvb_value_type(job->module, value));
}

static void add_arguments(slicer *job, const spvb_instruction *call)
{
    const spvb_instruction *parameter = spvb_lookup(job->module, call->operands[0]);

    for (uint32_t i = 1;
         i < call->count && (parameter = spvb_next_parameter(job->module, parameter)); i++) {
        add_feed(job, parameter->result, call->operands[i]);
        if (is_pointer(job, call->operands[i])) {
            add_feed(job, call->operands[i], parameter->result);
        }
    }
}

/* What is stored through a pointer that was chosen, cast or taken out of a struct may end up in
 * whatever it came from. */
static void add_alias(slicer *job, spvb_instruction *pointer)
{
    SPVB_EACH_ID (job->module, pointer, operand) {
        spvb_id type = spvb_value_type(job->module, *operand.word);
        if (type && !spvb_shape_of(job->module, type).kind) {
            add_feed(job, *operand.word, pointer->result);
        }
    }
}

static void add_feeds_of(slicer *job, spvb_id function, spvb_instruction *instruction)
{
    const uint32_t *operands = instruction->operands;

    switch (instruction->opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        job->bases[instruction->result] = base_of(job, operands[0]);
        return;
    case SpvOpStore:
    case SpvOpCopyMemory:
    case SpvOpCopyMemorySized:
        add_feed(job, operands[0], operands[1]);
        return;
    case SpvOpReturnValue:
        add_feed(job, function, operands[0]);
        return;
    case SpvOpFunctionCall:
        add_arguments(job, instruction);
        break;
    default:
        break;
    }
    if (instruction->result && is_pointer(job, instruction->result)) {
        add_alias(job, instruction);
    }
}

static void decorate_slice(spvb_pass *pass, spvb_words marks)
{
    spvb_module *module = pass->module;
    slicer job = {module, spvb_start_data_flow(&pass->scratch, module),
                  SPVB_ID_TABLE(pass, spvb_id)};

    SPVB_EACH_FUNCTION (module, function) {
        SPVB_EACH_IN_FUNCTION (module, function, each) {
            add_feeds_of(&job, function->result, each);
        }
    }
    for (size_t i = 0; i < marks.count; i++) {
        spvb_add_facts(&job.flow, marks.data[i], IN_SLICE);
    }
    for (spvb_id id; (id = spvb_next_changed(&job.flow));) {
        spvb_instruction *definition = spvb_lookup(module, id);

        forbid_contraction(pass, definition);
        SPVB_EACH_ID (module, definition, operand) {
            spvb_add_facts(&job.flow, *operand.word, IN_SLICE);
        }
        SPVB_EACH_EDGE(&job.flow, id, feed)
        {
            spvb_add_facts(&job.flow, feed->to, IN_SLICE);
        }
    }
}

void spvb_pass_precise(spvb_pass *pass)
{
    spvb_module *module = pass->module;

    if (module->is_all_precise) {
        SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
            forbid_contraction(pass, each);
        }
    } else if (module->precise_marks.count) {
        decorate_slice(pass, SPVB_WORDS_OF(module->precise_marks));
    }
    while (module->precise_marks.count) {
        spvb_instruction *mark = spvb_lookup(module, SPVB_POP(&module->precise_marks));
        if (mark->opcode == SpvOpCopyObject) {
            spvb_remove(module, mark);
        }
    }
}
