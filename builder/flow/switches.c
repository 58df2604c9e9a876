/* Switches. Cases are listed in the order of their blocks, which is the order that falling through
 * requires (2.11). */
#include "builder/flow/body.h"

#include <inttypes.h>

enum {
    DEFAULT_OPERAND = 1
};

void spvb_switch(spvb_module *module, spvb_id selector)
{
    spvb_id type =
        spvb_enter(module, __func__) ? spvb_check_value(module, "selector", &selector) : SPVB_NO_ID;

    if (type && spvb_opcode_of(module, type) != SpvOpTypeInt) {
        spvb_fail_type(module, "selector", type, "an integer");
    }
    spvb_body *body = spvb_failed(module) ? NULL : spvb_begin_construct(module, SPVB_SWITCH);
    if (!body) {
        return;
    }
    spvb_open_construct *construct = body->construct;
    construct->selector_type = type;
    construct->targets.count = 0;
    SPVB_PUSH(&module->arena, &construct->targets, selector);
    SPVB_PUSH(&module->arena, &construct->targets, construct->merge.label);
    if (!body->terminator) {
        construct->merge_instruction =
            spvb_code_as(module, SpvOpSelectionMerge, SPVB_NO_ID, SPVB_NO_ID,
                         SPVB_WORDS(construct->merge.label, SpvSelectionControlMaskNone));
        spvb_end_block(module, body, SpvOpSwitch, SPVB_WORDS_OF(construct->targets));
        construct->branch = body->terminator;
    }
}

/* The block for a case. Cases with nothing between them share one. */
static spvb_id begin_case(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *construct = body->construct;

    if (!construct->merge_instruction ||
        (spvb_is_empty_block(module, body, construct->arm) && !body->ssa.has_assigned)) {
        return construct->arm;
    }
    const spvb_edge edges[] = {construct->header, spvb_edge_here(body, SPVB_NO_ID)};
    bool falls_through = !body->terminator;

    spvb_end_arm(module, body);
    construct->arm = spvb_new_id(module);
    spvb_end_block(module, body, SpvOpBranch, SPVB_WORDS(construct->arm));
    spvb_begin_block(module, body, construct->arm, edges, falls_through ? 2 : 1);
    return construct->arm;
}

/* Adds the last literal of `targets`, of one or two words from index `start`, to the set of cases.
 * False if it is there already. */
static bool is_new_case(spvb_module *module, spvb_open_construct *construct, uint32_t start)
{
    const uint32_t *words = construct->targets.items;
    uint32_t last = construct->targets.count - 1 - start;
    uint64_t key = spvb_hash_add(0, spvb_key_pair(words[start], words[start + last]));

    for (uint32_t other; (other = spvb_map_get(&construct->cases, key)); key++) {
        if (words[other] == words[start] && words[other + last] == words[start + last]) {
            return false;
        }
    }
    spvb_map_set(&module->arena, &construct->cases, key, start);
    return true;
}

void spvb_case(spvb_module *module, int64_t value)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_SWITCH);

    if (!body) {
        return;
    }
    spvb_open_construct *construct = body->construct;
    spvb_shape shape = spvb_shape_of(module, construct->selector_type);
    uint64_t literal = spvb_cut_to_width((uint64_t)value, shape);
    uint32_t start = construct->targets.count;

    if (construct->cases.count == SPVB_LIMIT_SWITCH_CASES) {
        spvb_fail(module, SPVB_ERROR_LIMIT, "the switch is past the limit of %u cases",
                  SPVB_LIMIT_SWITCH_CASES);
    }
    SPVB_PUSH(&module->arena, &construct->targets, (uint32_t)literal);
    if (shape.bits > 32) {
        SPVB_PUSH(&module->arena, &construct->targets, (uint32_t)(literal >> 32));
    }
    if (spvb_failed(module)) {
        return;
    }
    if (!is_new_case(module, construct, start)) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "`value`, %" PRId64 ", is a case of this switch already", value);
        return;
    }
    spvb_id label = begin_case(module, body);
    SPVB_PUSH(&module->arena, &construct->targets, label);
}

void spvb_default(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_SWITCH);

    if (body && body->construct->has_last_arm) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the switch has a default already");
    } else if (body) {
        body->construct->has_last_arm = true;
        body->construct->targets.items[DEFAULT_OPERAND] = begin_case(module, body);
    }
}

void spvb_end_switch(spvb_module *module)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_SWITCH);

    if (!body) {
        return;
    }
    spvb_open_construct *construct = body->construct;
    if (construct->merge_instruction) {
        spvb_rewrite_header(module, body, &construct->branch, SPVB_WORDS_OF(construct->targets));
    }
    if (construct->merge_instruction && !construct->has_last_arm) {
        SPVB_PUSH(&module->arena, &construct->merge.edges, construct->header);
    }
    spvb_map_clear(&module->arena, &construct->cases);
    spvb_close_breakable(module, body);
}
