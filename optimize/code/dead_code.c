/* Aggressive dead code elimination: everything is dead until something that is live needs it.
 *
 * What has an effect is live. A live node needs its operands, and the construct that it is in. A
 * live construct needs every jump to its labels, and a local variable every store to it. For a
 * vector it is tracked which lanes are needed, so what only feeds an overwritten lane dies too. */
#include "optimize/code/debug.h"

#include <spirv/unified1/GLSL.std.450.h>

enum {
    ALL_LANES = UINT16_MAX,
    LANE_BITS = 16,
};

typedef struct marker {
    optimizer *opt;
    opt_nodes pending;
    size_t kept;
} marker;

static void mark(marker *state, opt_node *node, uint32_t lanes)
{
    if (node && (lanes & ALL_LANES & ~node->live_lanes)) {
        node->live_lanes |= (uint16_t)lanes;
        SPVB_PUSH(state->opt->arena, &state->pending, node);
    }
}

static void resolve_operands(const optimizer *opt, opt_node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        node->operands[i] =
            opt_is_value(node, i) ? opt_resolve(opt, node->operands[i]) : node->operands[i];
    }
}

static void visit_phis(opt_label *label, opt_region *region)
{
    for (opt_node *phi = label ? label->phis : NULL; phi; phi = phi->next) {
        phi->region = region;
    }
}

/* Tells each node its region, and marks the roots. `loop` is the innermost one around the region.
 */
static void find_roots(marker *state, opt_region *region, opt_node *loop)
{
    for (opt_node *node = region->first; node; node = node->next) {
        opt_construct *construct = node->opcode == OPT_CONSTRUCT ? node->construct : NULL;
        opt_node *variable =
            node->opcode == SpvOpStore && !opt_is_volatile(node)
                ? opt_match(state->opt, opt_root_of(state->opt, node->operands[0]), SpvOpVariable)
                : NULL;
        node->region = region;
        if (construct) {
            visit_phis(construct->exit, region);
            for (uint32_t i = 0; i < construct->region_count; i++) {
                construct->regions[i].owner = construct;
                visit_phis(construct->regions[i].entry, region);
                find_roots(state, &construct->regions[i],
                           construct->kind == OPT_LOOP ? node : loop);
            }
            /* What follows a loop that never ends must not be reached. */
            mark(state, node,
                 construct->kind == OPT_LOOP && !construct->exit->jumps.count ? ALL_LANES : 0);
        } else if (variable && !(variable->marks & OPT_VOLATILE)) {
            node->stores = variable->stores;
            variable->stores = node;
        } else if ((node->effects & SPVB_WRITES_MEMORY) || node->opcode == SpvOpReturn ||
                   node->opcode == SpvOpReturnValue) {
            mark(state, node, ALL_LANES);
        } else if (node->effects & OPT_MAY_WAIT) {
            mark(state, loop, ALL_LANES);
        }
    }
}

static uint32_t width_of(const optimizer *opt, spvb_id type)
{
    const spvb_instruction *definition = spvb_lookup(opt->module, type);

    return definition->opcode == SpvOpTypeVector && definition->operands[1] <= LANE_BITS
               ? definition->operands[1]
               : 0;
}

/* Whether each lane of the result needs only that lane of the vectors among the operands. Integer
 * division is not among these, since an undefined divisor may be zero. */
static bool is_lanewise(const opt_node *node)
{
    uint32_t opcode = node->opcode;

    if (opcode == SpvOpExtInst) {
        uint32_t number = node->operands[1];
        return !node->effects && (number <= GLSLstd450InverseSqrt ||
                                  (number >= GLSLstd450FMin && number <= GLSLstd450Fma) ||
                                  (number >= GLSLstd450NMin && number <= GLSLstd450NClamp));
    }
    return opcode == SpvOpPhi || opcode == SpvOpCopyObject || opcode == SpvOpBitcast ||
           (opcode >= SpvOpConvertSToF && opcode <= SpvOpQuantizeToF16) ||
           (opcode >= SpvOpSNegate && opcode <= SpvOpFMul) || opcode == SpvOpFDiv ||
           opcode == SpvOpVectorTimesScalar || (opcode >= SpvOpLogicalEqual && opcode <= SpvOpNot);
}

/* The lanes of an operand, which is `width` wide, that the live lanes of a vector need. `first`
 * counts the lanes of the operands before it. */
static uint32_t needed_lanes(const opt_node *node, uint32_t index, uint32_t width, uint32_t first)
{
    uint32_t live = node->live_lanes;
    uint32_t lanes = 0;

    switch (node->opcode) {
    case SpvOpCompositeInsert:
        return index ? live & ~(1U << node->operands[2] % LANE_BITS)
                     : -(live >> node->operands[2] % LANE_BITS & 1);
    case SpvOpCompositeConstruct:
        return width ? live >> first % LANE_BITS & ((1U << width) - 1)
                     : -(live >> first % LANE_BITS & 1);
    default:
        for (uint32_t i = 2; i < node->count; i++) {
            uint32_t lane = node->operands[i] - first;
            lanes |= lane < width && (live >> (i - 2) & 1) ? 1U << lane : 0;
        }
        return width ? lanes : ALL_LANES;
    }
}

static void mark_operands(marker *state, const opt_node *node)
{
    const optimizer *opt = state->opt;
    uint32_t own_width = width_of(opt, node->type);
    uint32_t own_lanes = node->live_lanes & ((1U << own_width) - 1);
    uint32_t opcode = node->opcode;
    bool moves_lanes =
        own_width && (opcode == SpvOpCompositeInsert || opcode == SpvOpCompositeConstruct ||
                      opcode == SpvOpVectorShuffle);
    uint32_t first = 0;

    for (uint32_t i = 0; i < node->count; i++) {
        if (!opt_is_value(node, i)) {
            continue;
        }
        uint32_t width = width_of(opt, opt_type_of(opt, node->operands[i]));
        uint32_t lanes = width ? (1U << width) - 1 : ALL_LANES;
        if (moves_lanes) {
            lanes &= needed_lanes(node, i, width, first);
        } else if (width && opcode == SpvOpCompositeExtract && node->count == 2) {
            lanes = 1U << node->operands[1] % LANE_BITS;
        } else if (width && width == own_width && is_lanewise(node)) {
            lanes = own_lanes;
        }
        first += width ? width : 1;
        mark(state, opt_node_of(opt, node->operands[i]), lanes);
    }
}

static void mark_jumps(marker *state, const opt_label *label, uint32_t first)
{
    for (uint32_t i = first; label && i < label->jumps.count; i++) {
        mark(state, label->jumps.items[i], ALL_LANES);
    }
}

static void mark_needs(marker *state, opt_node *node)
{
    resolve_operands(state->opt, node);
    mark_operands(state, node);
    if (node->region && node->region->owner) {
        mark(state, node->region->owner->node, ALL_LANES);
    }
    if (node->opcode == SpvOpPhi) {
        mark(state, node->construct->node, ALL_LANES);
    } else if (node->opcode == SpvOpVariable) {
        for (opt_node *store = node->stores; store; store = store->stores) {
            mark(state, store, ALL_LANES);
        }
    } else if (node->opcode == OPT_CONSTRUCT) {
        const opt_construct *construct = node->construct;
        mark_jumps(state, construct->exit, 0);
        for (uint32_t i = 0; i < construct->region_count; i++) {
            mark_jumps(state, construct->regions[i].entry, construct->kind == OPT_SWITCH || i == 0);
        }
    }
}

static bool is_dead(const optimizer *opt, opt_value value)
{
    const opt_node *node = opt_node_of(opt, value);

    return node && !node->live_lanes && node->opcode != SpvOpFunctionParameter;
}

/* A dead operand of a live node is one whose lanes are not needed. */
static bool keep(marker *state, opt_node *node)
{
    optimizer *opt = state->opt;
    bool is_debug = node->opcode == OPT_DEBUG;

    if (!node->live_lanes && !is_debug && node->opcode != SpvOpUnreachable) {
        return false;
    }
    if (is_debug) {
        resolve_operands(opt, node);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (opt_is_value(node, i) && is_dead(opt, node->operands[i])) {
            if (is_debug && !spvb_opt_undefine_value(opt, node)) {
                return false;
            }
            node->operands[i] = spvb_opt_undefined(opt, opt_type_of(opt, node->operands[i]));
        }
    }
    if (node->opcode == SpvOpPhi && opt_global_of(opt, node->type)->is_opaque &&
        !(opt->has_variable_pointers && spvb_is_pointer(opt->module, node->type))) {
        spvb_opt_give_up(opt,
                         "functions left as they are, since they choose a resource at run time");
    }
    state->kept += !is_debug;
    return true;
}

static void sweep(marker *state, opt_node **link)
{
    while (*link) {
        opt_node *node = *link;
        if (!keep(state, node)) {
            *link = node->next;
            continue;
        }
        link = &node->next;
        if (node->opcode != OPT_CONSTRUCT) {
            continue;
        }
        sweep(state, &node->construct->exit->phis);
        for (uint32_t i = 0; i < node->construct->region_count; i++) {
            opt_region *region = &node->construct->regions[i];
            if (region->entry) {
                sweep(state, &region->entry->phis);
            }
            sweep(state, &region->first);
        }
    }
}

size_t spvb_opt_remove_dead_code(optimizer *opt)
{
    marker state = {.opt = opt};

    find_roots(&state, &opt->function->body, NULL);
    while (state.pending.count) {
        mark_needs(&state, SPVB_POP(&state.pending));
    }
    sweep(&state, &opt->function->variables);
    sweep(&state, &opt->function->body.first);
    return state.kept;
}
