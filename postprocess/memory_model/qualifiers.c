/* Finds which pointers and images lead to Coherent or Volatile memory. The decorations are on
 * variables, parameters and members, and flow from there to whatever is derived: access chains,
 * loaded images, choices, arguments and results. A parameter gets those of all its arguments, which
 * can only make an access stronger than it need be. */
#include "postprocess/memory_model/memory_model.h"

static unsigned decorated(const spvb_module *module, spvb_id id, uint32_t member)
{
    return (spvb_has_decoration(module, id, member, SpvDecorationCoherent) ? SPVB_COHERENT : 0) |
           (spvb_has_decoration(module, id, member, SpvDecorationVolatile) ? SPVB_VOLATILE : 0);
}

static bool states_qualifier(const spvb_instruction *each)
{
    uint32_t decoration = each->opcode == SpvOpDecorate         ? each->operands[1]
                          : each->opcode == SpvOpMemberDecorate ? each->operands[2]
                                                                : SpvDecorationMax;

    return decoration == SpvDecorationCoherent || decoration == SpvDecorationVolatile;
}

static unsigned held_by(const spvb_qualifiers *qualifiers, spvb_id type)
{
    return type < qualifiers->flow.bound ? qualifiers->held[type] : 0;
}

static void read_global(spvb_qualifiers *qualifiers, const spvb_instruction *global)
{
    const spvb_module *module = qualifiers->pass->module;

    if (global->opcode == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < global->count; i++) {
            qualifiers->held[global->result] |=
                decorated(module, global->result, i) | held_by(qualifiers, global->operands[i]);
        }
    } else if (spvb_is_array(module, global->result)) {
        qualifiers->held[global->result] = (uint8_t)held_by(qualifiers, global->operands[0]);
    } else if (spvb_opcode_is_variable(global->opcode)) {
        spvb_add_facts(&qualifiers->flow, global->result,
                       decorated(module, global->result, SPVB_NO_MEMBER));
    }
}

/* The qualifiers of the members that the indices from `first` on pass, starting in `type`. */
static unsigned along_path(const spvb_module *module, const spvb_instruction *chain, spvb_id type,
                           uint32_t first)
{
    unsigned found = 0;

    for (uint32_t i = first; i < chain->count; i++) {
        uint64_t member = 0;
        if (spvb_opcode_of(module, type) == SpvOpTypeStruct &&
            spvb_constant_bits(module, chain->operands[i], &member)) {
            found |= decorated(module, type, (uint32_t)member);
        }
        type = spvb_part_type(module, type, (uint32_t)member);
    }
    return found;
}

static unsigned passed_by(const spvb_module *module, const spvb_instruction *each)
{
    switch (each->opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        return along_path(module, each,
                          spvb_pointee(module, spvb_value_type(module, each->operands[0])),
                          each->opcode <= SpvOpInBoundsAccessChain ? 1 : 2);
    case SpvOpUntypedAccessChainKHR:
    case SpvOpUntypedInBoundsAccessChainKHR:
        return along_path(module, each, each->operands[0], 2);
    case SpvOpUntypedPtrAccessChainKHR:
    case SpvOpUntypedInBoundsPtrAccessChainKHR:
        return along_path(module, each, each->operands[0], 3);
    default:
        return 0;
    }
}

static bool leads_to_memory(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return spvb_is_pointer(module, type) || opcode == SpvOpTypeImage ||
           opcode == SpvOpTypeSampledImage;
}

/* Whether a pointer is to a variable that stands for what it holds. A buffer does not: an address
 * that is read from a coherent one need not lead to coherent memory. */
static bool holds_for_invocation(const spvb_module *module, spvb_id pointer)
{
    SpvStorageClass storage = spvb_storage_class(module, spvb_value_type(module, pointer));

    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassUniformConstant;
}

static void connect_arguments(spvb_qualifiers *qualifiers, const spvb_instruction *call)
{
    const spvb_module *module = qualifiers->pass->module;
    const spvb_instruction *parameter = spvb_lookup(module, call->operands[0]);

    spvb_add_flow_edge(&qualifiers->flow, call->operands[0], call->result, 0);
    for (uint32_t i = 1; i < call->count && (parameter = spvb_next_parameter(module, parameter));
         i++) {
        spvb_add_flow_edge(&qualifiers->flow, call->operands[i], parameter->result, 0);
    }
}

/* A function's id stands for its result. */
static void connect(spvb_qualifiers *qualifiers, spvb_id function, spvb_instruction *each)
{
    const spvb_module *module = qualifiers->pass->module;
    spvb_data_flow *flow = &qualifiers->flow;

    if (each->opcode == SpvOpFunctionCall) {
        connect_arguments(qualifiers, each);
    } else if (each->opcode == SpvOpReturnValue) {
        spvb_add_flow_edge(flow, each->operands[0], function, 0);
    } else if (each->opcode == SpvOpStore && holds_for_invocation(module, each->operands[0])) {
        spvb_add_flow_edge(flow, each->operands[1], each->operands[0], 0);
    } else if (leads_to_memory(module, each->type) &&
               (each->opcode != SpvOpLoad || holds_for_invocation(module, each->operands[0]))) {
        spvb_add_facts(flow, each->result,
                       decorated(module, each->result, SPVB_NO_MEMBER) | passed_by(module, each));
        SPVB_EACH_ID (module, each, operand) {
            spvb_add_flow_edge(flow, *operand.word, each->result, 0);
        }
    }
}

static void solve(spvb_qualifiers *qualifiers)
{
    spvb_pass *pass = qualifiers->pass;
    spvb_data_flow *flow = &qualifiers->flow;

    *flow = spvb_start_data_flow(&pass->scratch, pass->module);
    qualifiers->held = SPVB_ID_TABLE(pass, uint8_t);
    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, global) {
        read_global(qualifiers, global);
    }
    SPVB_EACH_FUNCTION (pass->module, function) {
        SPVB_EACH_IN_FUNCTION (pass->module, function, each) {
            connect(qualifiers, function->result, each);
        }
    }
    for (spvb_id from; (from = spvb_next_changed(flow));) {
        SPVB_EACH_EDGE(flow, from, edge)
        {
            spvb_add_facts(flow, edge->to, flow->nodes[from].facts);
        }
    }
}

spvb_qualifiers spvb_take_qualifiers(spvb_pass *pass)
{
    spvb_qualifiers qualifiers = {.pass = pass};

    SPVB_EACH (pass->module, SPVB_SECTION_DECORATIONS, each) {
        if (!states_qualifier(each)) {
            continue;
        }
        if (!qualifiers.held) {
            solve(&qualifiers);
        }
        spvb_unlink(pass->module, each);
        spvb_note_change(pass, "decorations removed");
    }
    return qualifiers;
}

unsigned spvb_qualifiers_of(const spvb_qualifiers *qualifiers, spvb_id pointer_or_image)
{
    const spvb_module *module = qualifiers->pass->module;

    /* An access to a whole struct is as strong as that to any of its members. */
    return spvb_facts_of(&qualifiers->flow, pointer_or_image) |
           held_by(qualifiers, spvb_pointee(module, spvb_value_type(module, pointer_or_image)));
}
