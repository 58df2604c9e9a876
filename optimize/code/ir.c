/* Makes nodes, constructs and labels. */
#include "optimize/code/ir.h"

void spvb_opt_give_up(optimizer *opt, const char *reason)
{
    opt->function->obstacle = reason;
    longjmp(opt->escape, 1);
}

opt_node *spvb_opt_new_node(optimizer *opt, uint32_t opcode, spvb_id type, size_t count)
{
    if (count > SPVB_LIMIT_ELEMENTS || opt->nodes.count >= SPVB_LIMIT_OPTIMIZER_NODES) {
        spvb_opt_give_up(opt, "functions left as they are, since they would grow too large");
    }
    opt_node *node = spvb_arena_allocate(opt->arena, 1, sizeof *node + count * sizeof(uint32_t));

    *node = (opt_node){.opcode = (uint16_t)opcode,
                       .count = (uint16_t)count,
                       .effects = opcode == SpvOpUnreachable ? SPVB_IS_IMMOVABLE : 0,
                       .type = type,
                       .self = OPT_FIRST_NODE + opt->nodes.count,
                       .value_mask = UINT32_MAX};
    SPVB_PUSH(opt->arena, &opt->nodes, node);
    return node;
}

opt_label *spvb_opt_new_label(optimizer *opt, opt_construct *owner)
{
    opt_label *label = SPVB_NEW(opt->arena, opt_label, 1);

    label->owner = owner;
    return label;
}

opt_construct *spvb_opt_new_construct(optimizer *opt, opt_kind kind, uint32_t region_count,
                                      opt_value selector)
{
    opt_construct *construct = SPVB_NEW(opt->arena, opt_construct, 1);

    construct->kind = kind;
    construct->region_count = region_count;
    construct->regions = SPVB_NEW(opt->arena, opt_region, region_count);
    construct->exit = spvb_opt_new_label(opt, construct);
    construct->node = spvb_opt_new_node(opt, OPT_CONSTRUCT, SPVB_NO_ID, selector != 0);
    construct->node->construct = construct;
    if (selector) {
        construct->node->operands[0] = selector;
    }
    for (uint32_t i = 0; i < region_count; i++) {
        construct->regions[i].owner = construct;
        if (kind == OPT_SWITCH || kind == OPT_LOOP) {
            construct->regions[i].entry = spvb_opt_new_label(opt, construct);
        }
    }
    return construct;
}

/* Its one operand is a literal: its index among the label's jumps. */
opt_node *spvb_opt_new_jump(optimizer *opt, opt_label *target)
{
    opt_node *jump = spvb_opt_new_node(opt, OPT_JUMP, SPVB_NO_ID, 1);

    jump->value_mask = 0;
    jump->target = target;
    jump->operands[0] = target->jumps.count;
    SPVB_PUSH(opt->arena, &target->jumps, jump);
    return jump;
}

spvb_id spvb_opt_undefined(optimizer *opt, spvb_id type)
{
    opt_global *global = opt_global_of(opt, type);

    if (!global->undefined || type >= opt->id_bound) {
        global->undefined = spvb_declare(opt->module, SpvOpUndef, type, SPVB_NO_WORDS);
    }
    return global->undefined;
}

/* A branch may leave the innermost switch, and may leave or continue the innermost loop (2.11). A
 * block is written as a switch. */
opt_construct *spvb_opt_detour(opt_construct *innermost, const opt_label *target)
{
    opt_construct *first_switch = NULL;

    for (opt_construct *each = innermost; each && each != target->owner; each = each->outer) {
        if (each->kind == OPT_LOOP) {
            return each;
        }
        if (each->kind != OPT_IF && !first_switch) {
            first_switch = each;
        }
    }
    return target->owner->kind == OPT_LOOP ? NULL : first_switch;
}
