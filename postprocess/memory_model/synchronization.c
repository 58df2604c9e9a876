/* The scopes and semantics of barriers and atomics, under either of Vulkan's memory models.
 *
 * A frontend may write them as C++ and LLVM mean them. Vulkan wants less: no sequential
 * consistency, no scope beyond the device, and an order exactly where a storage class is named
 * (VUID-StandaloneSpirv-MemorySemantics-10865 and those after it). What is legal stays as it is.
 *
 * An upgrade also states what the older model implied. Its Device is the new QueueFamily, and its
 * control barrier orders the outputs of a tessellation control shader. */
#include "postprocess/memory_model/memory_model.h"

#include "analysis/call_graph.h"
#include "postprocess/extensions.h"

enum {
    ACQUIRE = SpvMemorySemanticsAcquireMask,
    RELEASE = SpvMemorySemanticsReleaseMask,
    BOTH_WAYS = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask,
    ORDERS = ACQUIRE | RELEASE | BOTH_WAYS,
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    STORAGE =
        DEVICE_MEMORY | SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsOutputMemoryMask,
    AVAILABLE = SpvMemorySemanticsMakeAvailableMask,
    VISIBLE = SpvMemorySemanticsMakeVisibleMask,
};

typedef struct synchronization {
    spvb_pass *pass;
    const spvb_qualifiers *qualifiers;
    bool is_upgrade;
    bool is_in_tessellation_control;
} synchronization;

/* The constant operands of one instruction. */
typedef struct ordering {
    uint32_t scope;
    uint32_t semantics;
    uint32_t if_unequal; /* Of a compare-and-exchange. */
} ordering;

static bool is_barrier(SpvOp opcode)
{
    return opcode == SpvOpControlBarrier || opcode == SpvOpMemoryBarrier;
}

static bool synchronizes(SpvOp opcode)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

    return is_barrier(opcode) || (entry && entry->group == SPVB_GROUP_ATOMIC);
}

static bool compares(SpvOp opcode)
{
    return opcode == SpvOpAtomicCompareExchange || opcode == SpvOpAtomicCompareExchangeWeak;
}

/* `allowed` has ACQUIRE and RELEASE as far as the instruction reads and writes. */
static uint32_t legal_semantics(uint32_t semantics, uint32_t allowed)
{
    uint32_t ways = (semantics & (ACQUIRE | BOTH_WAYS | VISIBLE) ? ACQUIRE : 0) |
                    (semantics & (RELEASE | BOTH_WAYS | AVAILABLE) ? RELEASE : 0);

    ways &= allowed;
    semantics &= ~(ORDERS | (ways & ACQUIRE ? 0U : VISIBLE) | (ways & RELEASE ? 0U : AVAILABLE));
    if (!ways) {
        return semantics & ~(uint32_t)STORAGE;
    }
    if (!(semantics & STORAGE)) {
        bool names_device = semantics & SpvMemorySemanticsCrossWorkgroupMemoryMask;
        semantics |= DEVICE_MEMORY | (names_device ? 0 : SpvMemorySemanticsWorkgroupMemoryMask);
    }
    return semantics | (ways == (ACQUIRE | RELEASE) ? SpvMemorySemanticsAcquireReleaseMask : ways);
}

static ordering make_legal(ordering order, SpvOp opcode)
{
    uint32_t allowed = opcode == SpvOpAtomicLoad    ? ACQUIRE
                       : opcode == SpvOpAtomicStore ? RELEASE
                                                    : ACQUIRE | RELEASE;

    /* One invocation needs no order with itself. */
    allowed = order.scope == SpvScopeInvocation ? 0 : allowed;
    /* A barrier that names memory means to order it. An atomic that does is just relaxed. */
    if (is_barrier(opcode) && (order.semantics & STORAGE) && !(order.semantics & ORDERS)) {
        order.semantics |= SpvMemorySemanticsAcquireReleaseMask;
    }
    order.if_unequal = legal_semantics(order.if_unequal, allowed & ACQUIRE);
    /* A failure may ask for no more than a success does. */
    order.semantics |= order.if_unequal & (STORAGE | VISIBLE);
    order.semantics |= order.semantics & ORDERS ? 0 : order.if_unequal & ACQUIRE;
    order.semantics = legal_semantics(order.semantics, allowed);
    return order;
}

static ordering state_what_was_implied(const synchronization *job, ordering order,
                                       const spvb_instruction *each)
{
    /* A module that declares this capability means Device as the new model does. */
    if (job->is_upgrade && order.scope == SpvScopeDevice &&
        !spvb_declares_capability(job->pass, SpvCapabilityVulkanMemoryModelDeviceScope)) {
        order.scope = SpvScopeQueueFamily;
    }
    if (job->is_in_tessellation_control && each->opcode == SpvOpControlBarrier) {
        bool is_narrow = order.scope == SpvScopeInvocation || order.scope == SpvScopeSubgroup;
        order.scope = is_narrow ? SpvScopeWorkgroup : order.scope;
        order.semantics |=
            SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsAcquireReleaseMask;
    }
    if (!is_barrier(each->opcode) &&
        (spvb_qualifiers_of(job->qualifiers, each->operands[0]) & SPVB_VOLATILE)) {
        order.semantics |= SpvMemorySemanticsVolatileMask;
        order.if_unequal |= SpvMemorySemanticsVolatileMask;
    }
    return order;
}

static bool read_word(const spvb_module *module, spvb_id id, uint32_t *word)
{
    uint64_t bits = 0;
    bool is_constant = spvb_constant_bits(module, id, &bits);

    *word = (uint32_t)bits;
    return is_constant;
}

static void write_word(const synchronization *job, spvb_instruction *each, spvb_id *operand,
                       uint32_t word)
{
    spvb_module *module = job->pass->module;
    uint32_t old = 0;

    if (!read_word(module, *operand, &old) || old != word ||
        spvb_shape_of(module, spvb_value_type(module, *operand)).bits != 32) {
        spvb_work_on(module, each);
        *operand = spvb_word_constant(module, word);
        spvb_note_change(job->pass, "scopes and semantics changed");
    }
}

static void correct(const synchronization *job, spvb_instruction *each)
{
    const spvb_module *module = job->pass->module;
    spvb_id *operands = each->operands + (each->opcode != SpvOpMemoryBarrier);
    ordering order = {0};

    if (!read_word(module, operands[0], &order.scope) ||
        !read_word(module, operands[1], &order.semantics) ||
        (compares(each->opcode) && !read_word(module, operands[2], &order.if_unequal))) {
        return;
    }
    if (order.scope == SpvScopeCrossDevice && module->target->client == SPVB_CLIENT_VULKAN) {
        order.scope = SpvScopeDevice;
    }
    order = make_legal(state_what_was_implied(job, order, each), each->opcode);
    if (each->opcode == SpvOpMemoryBarrier && !(order.semantics & ORDERS)) {
        spvb_unlink(job->pass->module, each);
        spvb_note_change(job->pass, "barriers without effect removed");
        return;
    }
    write_word(job, each, &operands[0], order.scope);
    write_word(job, each, &operands[1], order.semantics);
    if (compares(each->opcode)) {
        write_word(job, each, &operands[2], order.if_unequal);
    }
}

static bool has_synchronization(const spvb_module *module)
{
    bool has_any = spvb_has_seen(module, SpvOpAtomicFAddEXT) ||
                   spvb_has_seen(module, SpvOpAtomicFMinEXT) ||
                   spvb_has_seen(module, SpvOpAtomicFMaxEXT);

    for (uint32_t opcode = SpvOpControlBarrier; opcode <= SpvOpAtomicXor; opcode++) {
        has_any |= spvb_has_seen(module, opcode);
    }
    return has_any;
}

static bool tracks_nothing(const spvb_module *module, const spvb_instruction *global)
{
    (void)module;
    (void)global;
    return false;
}

/* The nodes that a tessellation control shader reaches have `is_entered`. */
static spvb_call_graph find_tessellation_control(spvb_pass *pass)
{
    spvb_call_graph graph = {.arena = &pass->scratch};

    SPVB_EACH (pass->module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        if (entry_point->operands[0] != SpvExecutionModelTessellationControl) {
            continue;
        }
        if (!graph.nodes.count) {
            spvb_read_call_graph(&graph, pass->module, tracks_nothing);
        }
        spvb_order_callees_first(&graph, spvb_call_node_of(&graph, entry_point->operands[1]));
    }
    return graph;
}

void spvb_correct_synchronization(spvb_pass *pass, const spvb_qualifiers *qualifiers,
                                  bool is_upgrade)
{
    if (!has_synchronization(pass->module)) {
        return;
    }
    spvb_call_graph graph = is_upgrade ? find_tessellation_control(pass) : (spvb_call_graph){0};

    SPVB_EACH_FUNCTION (pass->module, function) {
        const spvb_call_node *node = spvb_find_call_node(&graph, function->result);
        synchronization job = {pass, qualifiers, is_upgrade, node && node->is_entered};

        SPVB_EACH_IN_FUNCTION (pass->module, function, each) {
            if (synchronizes(each->opcode)) {
                correct(&job, each);
            }
        }
    }
}
