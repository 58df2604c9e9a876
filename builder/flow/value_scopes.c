/* Catches a value that is used outside the function, arm, case or loop that computed it, where its
 * definition would not dominate the use.
 *
 * Ids only grow, so what an arm computed is a range of ids, and a body keeps a sorted list of the
 * ranges that are out of scope. Most operands are newer than all of those, which spvb_check_value
 * sees by one comparison with module->first_id_in_scope. */
#include "builder/flow/body.h"

void spvb_end_value_scope(spvb_module *module, spvb_body *body, spvb_id first)
{
    spvb_id_range range = {first, module->definitions.count};

    while (body->out_of_scope.count && SPVB_LAST(&body->out_of_scope).end >= range.first) {
        spvb_id earlier = SPVB_POP(&body->out_of_scope).first;
        range.first = earlier < range.first ? earlier : range.first;
    }
    SPVB_PUSH(&module->arena, &body->out_of_scope, range);
    module->first_id_in_scope = range.end;
}

void spvb_end_arm(spvb_module *module, spvb_body *body)
{
    spvb_end_value_scope(module, body, body->construct->arm_start);
    body->construct->arm_start = module->definitions.count;
}

static bool is_out_of_scope(const spvb_body *body, spvb_id id)
{
    uint32_t low = 0;
    uint32_t high = body->out_of_scope.count;

    /* Most values are recent. Starting at the last range saves 1.2% of the instructions of
     * `bench/run builder`. */
    if (high > 1 && id >= body->out_of_scope.items[high - 2].end) {
        low = high - 1;
    }
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const spvb_id_range *range = &body->out_of_scope.items[middle];

        if (id < range->first) {
            high = middle;
        } else if (id >= range->end) {
            low = middle + 1;
        } else {
            return true;
        }
    }
    return false;
}

void spvb_keep_in_scope(spvb_module *module, const spvb_body *body, spvb_id value)
{
    if (value < module->first_id_in_scope && is_out_of_scope(body, value)) {
        spvb_map_set(&module->arena, &module->flow->kept_in_scope, value, body->function->result);
    }
}

static bool is_global(const spvb_instruction *definition)
{
    if (spvb_opcode_is_variable(definition->opcode)) {
        return definition->operands[0] != SpvStorageClassFunction;
    }
    return spvb_grammar_opcode(definition->opcode) == NULL ||
           spvb_grammar_opcode(definition->opcode)->section != SPVB_SECTION_FUNCTIONS;
}

/* An id tells when a value was made, but not where: a variable or a phi goes to an earlier block,
 * and so does code at a cursor that was moved. So before a value is refused, this finds its block
 * and tests that block's label. */
static bool is_in_scope(spvb_module *module, const spvb_body *body,
                        const spvb_instruction *definition)
{
    const spvb_instruction *start = definition;

    while (start->opcode != SpvOpLabel && start->opcode != SpvOpFunction) {
        start = spvb_before(module, start);
    }
    if (start->opcode == SpvOpFunction) {
        return start == body->function;
    }
    return start->result >= body->first_id && !is_out_of_scope(body, start->result);
}

bool spvb_check_value_scope(spvb_module *module, const char *parameter, spvb_id value)
{
    const spvb_body *body = spvb_current_body(module);
    const spvb_instruction *definition = spvb_lookup(module, value);

    if (!body || body->terminator) {
        return true;
    }
    bool is_older = value < body->first_id;
    if ((is_older ? body->split_block != SPVB_NO_ID : !is_out_of_scope(body, value)) ||
        is_global(definition) ||
        spvb_map_get(&module->flow->kept_in_scope, value) == body->function->result) {
        return true;
    }
    if (is_in_scope(module, body, definition)) {
        return spvb_map_set(&module->arena, &module->flow->kept_in_scope, value,
                            body->function->result);
    }
    return spvb_fail(module, SPVB_ERROR_USAGE, "`%s`, %s, was computed in %s", parameter,
                     spvb_describe(module, definition).text,
                     is_older ? "another function"
                              : "an arm, case, loop or function that has ended");
}
