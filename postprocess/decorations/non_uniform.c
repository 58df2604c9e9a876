/* Carries NonUniform from a marked index to the operand that Vulkan wants it on: the pointer of an
 * access, or the image or sampled image (VUID-RuntimeSpirv-NonUniform-06274).
 *
 *     %i = OpLoad %uint %material              NonUniform, by the frontend
 *     %j = OpFunctionCall %uint %wrap %i       varies
 *     %p = OpAccessChain %ptr %textures %j     varies and picks a descriptor: marked
 *     %t = OpLoad %image %p                    marked
 *     %s = OpSampledImage %both %t %sampler    marked
 *
 * The first step is a taint analysis, which finds the values that vary. A Function or Private
 * variable is one node, which varies if anything that is stored in it does. Calls are told apart by
 * summaries: the facts of a value say which parameters of its function it varies with, and each
 * call translates those of the result to its own arguments. So `wrap(marked)` does not taint
 * `wrap(0)`.
 *
 * The second step marks only the handles of descriptors, since a driver runs a loop over the
 * invocations for each. It marks nothing if every access has its mark already. */
#include "postprocess/decorations/decorations.h"

#include "analysis/data_flow.h"
#include "builder/core/descriptor_indexing.h"
#include "builder/types/types.h"
#include "postprocess/extensions.h"

/* The facts of a value are this bit and one for each parameter. */
enum {
    ALWAYS_VARIES = 1,
    PARAMETER_BITS = 31, /* Parameters that are this far apart share a bit. */
};

typedef enum edge_kind {
    OPERAND,     /* The facts cross as they are. */
    INTO_GLOBAL, /* Parameters mean nothing there. */
    TO_CALL, /* From an argument, or from what the callee hands back: evaluate the call again. */
} edge_kind;

typedef struct spread {
    spvb_pass *pass;
    spvb_module *module;
    spvb_data_flow flow; /* A function's id stands for its result. */
    spvb_id *roots;      /* By id: the variable or parameter that a pointer is derived from. */
    bool *diverges;      /* By id: it is a handle, whose descriptor differs between invocations. */
    spvb_word_array handles; /* Those ids. */
    bool lacks_mark;         /* Some access has an unmarked one for an operand. */
} spread;

static bool is_marked(const spread *job, spvb_id id)
{
    return spvb_has_decoration(job->module, id, SPVB_NO_MEMBER, SpvDecorationNonUniform);
}

static bool is_access_chain(const spvb_instruction *each)
{
    return each->opcode == SpvOpAccessChain || each->opcode == SpvOpInBoundsAccessChain;
}

/* The variable or parameter behind a pointer into Function or Private memory, or SPVB_NO_ID. */
static spvb_id local_root(const spread *job, spvb_id pointer)
{
    SpvStorageClass storage =
        spvb_storage_class(job->module, spvb_value_type(job->module, pointer));

    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate) {
        return SPVB_NO_ID;
    }
    return job->roots[pointer] ? job->roots[pointer] : pointer;
}

static bool is_global(const spread *job, spvb_id root)
{
    return spvb_storage_class(job->module, spvb_value_type(job->module, root)) ==
           SpvStorageClassPrivate;
}

/* Whether all invocations of a subgroup get the same result, whatever the operands. */
static bool is_uniform_in_subgroup(const spvb_instruction *each)
{
    if (each->opcode >= SpvOpGroupNonUniformIAdd &&
        each->opcode <= SpvOpGroupNonUniformLogicalXor) {
        return each->operands[1] == SpvGroupOperationReduce;
    }
    return (each->opcode >= SpvOpGroupNonUniformAll &&
            each->opcode <= SpvOpGroupNonUniformBallot) ||
           each->opcode == SpvOpSubgroupFirstInvocationKHR ||
           each->opcode == SpvOpSubgroupReadInvocationKHR;
}

/* A store taints its variable by the value, and by the place that the value goes to. */
static void connect_store(spread *job, const spvb_instruction *store)
{
    spvb_id root = local_root(job, store->operands[0]);
    edge_kind kind = is_global(job, root) ? INTO_GLOBAL : OPERAND;

    spvb_add_flow_edge(&job->flow, store->operands[0], root, kind);
    spvb_add_flow_edge(&job->flow, store->operands[1], root, kind);
}

static void connect_call(spread *job, const spvb_instruction *call)
{
    const spvb_instruction *parameter = spvb_lookup(job->module, call->operands[0]);

    spvb_add_flow_edge(&job->flow, call->operands[0], call->result, TO_CALL);
    for (uint32_t i = 1;
         i < call->count && (parameter = spvb_next_parameter(job->module, parameter)); i++) {
        spvb_add_flow_edge(&job->flow, call->operands[i], call->result, TO_CALL);
        if (local_root(job, call->operands[i])) {
            spvb_add_flow_edge(&job->flow, parameter->result, call->result, TO_CALL);
        }
    }
}

static void connect(spread *job, spvb_id function, spvb_instruction *each)
{
    if (is_access_chain(each) || each->opcode == SpvOpCopyObject) {
        job->roots[each->result] = local_root(job, each->operands[0]);
    }
    if (each->opcode == SpvOpStore || each->opcode == SpvOpCopyMemory) {
        connect_store(job, each);
    } else if (each->opcode == SpvOpReturnValue) {
        spvb_add_flow_edge(&job->flow, each->operands[0], function, OPERAND);
    } else if (each->opcode == SpvOpFunctionCall) {
        connect_call(job, each);
    } else if (each->type && !is_uniform_in_subgroup(each)) {
        SPVB_EACH_ID (job->module, each, operand) {
            spvb_add_flow_edge(&job->flow, *operand.word, each->result, OPERAND);
        }
    }
}

static uint32_t bit_of_argument(uint32_t operand)
{
    return 2U << (operand - 1) % PARAMETER_BITS;
}

/* The facts of one of the callee's values, in the caller's terms. */
static uint32_t translate(const spread *job, const spvb_instruction *call, spvb_id of_callee)
{
    uint32_t summary = spvb_facts_of(&job->flow, of_callee);
    uint32_t facts = summary & ALWAYS_VARIES;

    for (uint32_t i = 1; summary > ALWAYS_VARIES && i < call->count; i++) {
        facts |= summary & bit_of_argument(i) ? spvb_facts_of(&job->flow, call->operands[i]) : 0;
    }
    return facts;
}

static void evaluate_call(spread *job, const spvb_instruction *call)
{
    const spvb_instruction *parameter = spvb_lookup(job->module, call->operands[0]);

    spvb_add_facts(&job->flow, call->result, translate(job, call, call->operands[0]));
    for (uint32_t i = 1;
         i < call->count && (parameter = spvb_next_parameter(job->module, parameter)); i++) {
        spvb_id written = local_root(job, call->operands[i]);
        uint32_t facts = written ? translate(job, call, parameter->result) : 0;

        spvb_add_facts(&job->flow, written,
                       facts && is_global(job, written) ? ALWAYS_VARIES : facts);
        if (spvb_facts_of(&job->flow, call->operands[i])) {
            spvb_add_facts(&job->flow, parameter->result, bit_of_argument(i));
        }
    }
}

static void find_varying_values(spread *job, spvb_words marked)
{
    SPVB_EACH_FUNCTION (job->module, function) {
        SPVB_EACH_IN_FUNCTION (job->module, function, each) {
            connect(job, function->result, each);
        }
    }
    for (size_t i = 0; i < marked.count; i++) {
        if (!spvb_opcode_has(spvb_opcode_of(job->module, marked.data[i]), SPVB_IS_CONSTANT)) {
            spvb_add_facts(&job->flow, marked.data[i], ALWAYS_VARIES);
        }
    }
    for (spvb_id from; (from = spvb_next_changed(&job->flow));) {
        SPVB_EACH_EDGE(&job->flow, from, edge)
        {
            if (edge->label == TO_CALL) {
                evaluate_call(job, spvb_lookup(job->module, edge->to));
            } else {
                spvb_add_facts(&job->flow, edge->to,
                               edge->label == OPERAND ? job->flow.nodes[from].facts
                                                      : ALWAYS_VARIES);
            }
        }
    }
}

static bool is_buffer_pointer(const spvb_module *module, spvb_id type)
{
    SpvStorageClass storage = spvb_storage_class(module, type);

    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer;
}

/* Whether values of a type stand for a descriptor, or point into one. */
static bool is_handle(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);
    SpvStorageClass storage = spvb_storage_class(module, type);

    return opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler ||
           opcode == SpvOpTypeSampledImage || opcode == SpvOpTypeAccelerationStructureKHR ||
           opcode == SpvOpTypeTensorARM || storage == SpvStorageClassUniformConstant ||
           storage == SpvStorageClassImage || is_buffer_pointer(module, type);
}

static bool diverges(const spread *job, spvb_id id)
{
    return id < job->flow.bound && job->diverges[id];
}

/* The array of descriptors whose element an access chain picks at run time, or SPVB_NO_ID. */
static spvb_id indexed_descriptors(const spvb_module *module, const spvb_instruction *chain)
{
    spvb_id array = spvb_pointee(module, spvb_value_type(module, chain->operands[0]));
    bool holds_descriptors = !is_buffer_pointer(module, chain->type) ||
                             spvb_is_block(module, spvb_innermost_element(module, array));

    return spvb_is_array(module, array) && holds_descriptors && chain->count > 1 &&
                   !spvb_opcode_has(spvb_opcode_of(module, chain->operands[1]), SPVB_IS_CONSTANT)
               ? array
               : SPVB_NO_ID;
}

/* A pointer that varies may still stay within one descriptor, as `&buffer.words[marked]` does. */
static bool picks_varying_descriptor(const spread *job, const spvb_instruction *handle)
{
    bool is_derived = handle->opcode == SpvOpImageTexelPointer ||
                      handle->opcode == SpvOpPtrAccessChain ||
                      (handle->opcode == SpvOpCopyObject && !is_marked(job, handle->result));

    if (is_access_chain(handle) && is_buffer_pointer(job->module, handle->type)) {
        return diverges(job, handle->operands[0]) ||
               (indexed_descriptors(job->module, handle) &&
                (spvb_facts_of(&job->flow, handle->operands[1]) || is_marked(job, handle->result)));
    }
    return !is_derived || diverges(job, handle->operands[0]);
}

static void look_for_handles(spread *job, spvb_instruction *each)
{
    if (is_handle(job->module, each->type)) {
        if (spvb_facts_of(&job->flow, each->result) && picks_varying_descriptor(job, each)) {
            job->diverges[each->result] = true;
            SPVB_PUSH(&job->pass->scratch, &job->handles, each->result);
        }
        return;
    }
    if (job->lacks_mark || !job->handles.count || each->opcode == SpvOpFunctionCall ||
        each->opcode == SpvOpReturnValue || spvb_is_debug_or_non_semantic(job->module, each)) {
        return;
    }
    SPVB_EACH_ID (job->module, each, operand) {
        job->lacks_mark |= diverges(job, *operand.word) && !is_marked(job, *operand.word);
    }
}

static void mark(spread *job, const spvb_instruction *handle)
{
    spvb_module *module = job->module;
    spvb_id array = is_access_chain(handle) ? indexed_descriptors(module, handle) : SPVB_NO_ID;
    spvb_indexing indexing = spvb_indexing_of(module, spvb_storage_class(module, handle->type),
                                              spvb_innermost_element(module, array));

    spvb_work_on(module, handle);
    spvb_add_decoration(module, handle->result, SPVB_NO_MEMBER, SpvDecorationNonUniform, 0);
    spvb_note_change(job->pass, "handles made NonUniform");
    if (indexing.non_uniform) {
        spvb_require_capability(job->pass, indexing.non_uniform);
    }
}

void spvb_spread_non_uniform(spvb_pass *pass, spvb_words marked)
{
    spread job = {.pass = pass, .module = pass->module};

    job.flow = spvb_start_data_flow(&pass->scratch, job.module);
    job.roots = SPVB_ID_TABLE(pass, spvb_id);
    job.diverges = SPVB_ID_TABLE(pass, bool);
    find_varying_values(&job, marked);
    SPVB_EACH_FUNCTION (job.module, function) {
        SPVB_EACH_IN_FUNCTION (job.module, function, each) {
            look_for_handles(&job, each);
        }
    }
    for (uint32_t i = 0; job.lacks_mark && i < job.handles.count; i++) {
        if (!is_marked(&job, job.handles.items[i])) {
            mark(&job, spvb_lookup(job.module, job.handles.items[i]));
        }
    }
    spvb_work_on(job.module, NULL);
}
