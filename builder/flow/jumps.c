/* Break, continue, return and discard.
 *
 * In structured control flow a branch may leave only the innermost switch or loop (2.11). A
 * multi-level jump therefore breaks out of one at a time. Its edge carries a selector, a constant
 * that names its target, and every other edge carries 0. The merge block joins these in an OpPhi
 * and dispatches on it:
 *
 *     outer: loop {                    loop {
 *         loop {                           loop {
 *             if (a) break outer;              if (a) { selector = 2; break; }
 *             if (b) break;                    if (b) { selector = 0; break; }
 *         }                                }
 *                                          if (selector == 2) break;
 *     }                                }
 *
 * The selector is twice the target's depth, plus 1 for a continue. */
#include "builder/flow/body.h"

bool spvb_check_jump(spvb_module *module, const spvb_body *body, uint32_t depth)
{
    uint32_t barrier = body && body->construct ? body->construct->continuing_depth : 0;

    return !barrier || depth > barrier ||
           spvb_fail(module, SPVB_ERROR_USAGE, "nothing may jump out of a loop's continuing part");
}

static spvb_id selector_for(spvb_module *module, const spvb_open_construct *target, spvb_jump jump)
{
    return spvb_word_constant(module, 2 * target->depth + jump);
}

static void jump_directly(spvb_module *module, spvb_body *body, spvb_open_construct *target,
                          spvb_jump jump)
{
    /* The first continue may skip all that follows it, and all of the constructs that hold it. The
     * continuing part cannot use those values. */
    if (jump == SPVB_CONTINUE && !target->continuing.edges.count) {
        target->skippable_from = module->definitions.count;
        for (spvb_open_construct *each = body->construct; each != target; each = each->outer) {
            target->skippable_from = each->merge.label;
        }
    }
    spvb_branch(module, body, jump == SPVB_BREAK ? &target->merge : &target->continuing,
                SPVB_NO_ID);
}

static void break_with_selector(spvb_module *module, spvb_body *body, spvb_id selector,
                                uint32_t target_depth)
{
    spvb_open_construct *step = body->construct->breakable;

    if (!step->farthest_target || target_depth < step->farthest_target) {
        step->farthest_target = target_depth;
    }
    spvb_branch(module, body, &step->merge, selector);
}

/* Returns the selector at a merge block. Sets `may_stay` if it can be 0, that is, if some path goes
 * on with the code behind the construct. */
static spvb_id merge_selectors(spvb_module *module, spvb_join *merge, bool *may_stay)
{
    spvb_id none = spvb_word_constant(module, 0);

    for (uint32_t i = 0; i < merge->edges.count; i++) {
        spvb_edge *edge = &merge->edges.items[i];
        *may_stay |= !edge->value;
        edge->value = edge->value ? edge->value : none;
    }
    return spvb_joined_value(module, merge, spvb_value_type(module, none));
}

/* Opens an if that compares two selectors. */
static bool open_test(spvb_module *module, SpvOp comparison, spvb_id a, spvb_id b)
{
    spvb_id bool_type = spvb_bool_type(module);

    spvb_open_if(module, spvb_code(module, comparison, bool_type, SPVB_WORDS(a, b)));
    return !spvb_failed(module);
}

/* In the merge block of `closed`: takes the jumps whose target is the next loop or switch, and
 * breaks out of that one too for those that go further. The last possible case needs no test. */
static void dispatch_jumps(spvb_module *module, spvb_body *body, spvb_open_construct *closed)
{
    spvb_open_construct *next = body->construct->breakable;
    uint32_t farthest = closed->farthest_target;
    bool may_stay = false;
    spvb_id selector = merge_selectors(module, &closed->merge, &may_stay);
    bool goes_further = farthest < next->depth;

    for (spvb_jump jump = SPVB_BREAK; jump <= SPVB_CONTINUE; jump++) {
        if (!next->has_pending_jump[jump]) {
            continue;
        }
        next->has_pending_jump[jump] = false;
        if (!may_stay && !goes_further && !next->has_pending_jump[SPVB_CONTINUE]) {
            jump_directly(module, body, next, jump);
        } else if (open_test(module, SpvOpIEqual, selector, selector_for(module, next, jump))) {
            jump_directly(module, body, next, jump);
            spvb_close_if(module, body);
        }
    }
    if (goes_further && !may_stay) {
        break_with_selector(module, body, selector, farthest);
    } else if (goes_further &&
               open_test(module, SpvOpINotEqual, selector, spvb_word_constant(module, 0))) {
        break_with_selector(module, body, selector, farthest);
        spvb_close_if(module, body);
    }
}

void spvb_close_breakable(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *closed = body->construct;

    spvb_merge_construct(module, body);
    if (closed->farthest_target && !spvb_failed(module)) {
        dispatch_jumps(module, body, closed);
    }
    spvb_finish_construct(module, body);
}

static spvb_open_construct *innermost_target(const spvb_open_construct *construct, spvb_jump jump)
{
    if (!construct) {
        return NULL;
    }
    return jump == SPVB_BREAK ? construct->breakable : construct->loop;
}

static void jump_out(spvb_module *module, const char *call, spvb_jump jump, uint32_t skipped)
{
    if (!spvb_enter(module, call)) {
        return;
    }
    spvb_body *body = spvb_current_body(module);
    spvb_open_construct *target = innermost_target(body ? body->construct : NULL, jump);
    const char *kinds = jump == SPVB_BREAK ? "loop or switch" : "loop";

    if (!body || !target) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no %s is open at the cursor", kinds);
        return;
    }
    for (uint32_t i = 0; target && i < skipped; i++) {
        target = innermost_target(target->outer, jump);
    }
    if (!target) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`skipped`, %u, passes the outermost %s", skipped,
                  kinds);
        return;
    }
    if (!spvb_check_jump(module, body, target->depth) || body->terminator) {
        return;
    }
    if (target == body->construct->breakable || target == body->construct->loop) {
        jump_directly(module, body, target, jump);
    } else {
        target->has_pending_jump[jump] = true;
        break_with_selector(module, body, selector_for(module, target, jump), target->depth);
    }
}

void spvb_break(spvb_module *module)
{
    jump_out(module, __func__, SPVB_BREAK, 0);
}

void spvb_continue(spvb_module *module)
{
    jump_out(module, __func__, SPVB_CONTINUE, 0);
}

void spvb_break_outer(spvb_module *module, uint32_t skipped)
{
    jump_out(module, __func__, SPVB_BREAK, skipped);
}

void spvb_continue_outer(spvb_module *module, uint32_t skipped)
{
    jump_out(module, __func__, SPVB_CONTINUE, skipped);
}

static void leave_function(spvb_module *module, SpvOp terminator, spvb_words operands)
{
    spvb_body *body = spvb_current_body(module);

    if (!body) {
        spvb_code(module, terminator, SPVB_NO_ID, operands);
    } else if (spvb_check_jump(module, body, 0)) {
        spvb_end_block(module, body, terminator, operands);
    }
}

void spvb_return(spvb_module *module, spvb_id value)
{
    const spvb_instruction *function =
        spvb_enter(module, __func__) ? spvb_function_at_cursor(module) : NULL;

    if (!function) {
        return;
    }
    bool is_void = spvb_opcode_of(module, function->type) == SpvOpTypeVoid;
    if (is_void != !value) {
        spvb_fail(module, SPVB_ERROR_TYPE, "`value` is %s, but %s returns %s",
                  value ? "given" : "missing", spvb_describe(module, function).text,
                  is_void ? "nothing" : spvb_type_name(module, function->type).text);
    } else if (is_void) {
        leave_function(module, SpvOpReturn, SPVB_NO_WORDS);
    } else if (spvb_check_value_of(module, "value", &value, function->type)) {
        leave_function(module, SpvOpReturnValue, SPVB_WORDS(value));
    }
}

void spvb_discard(spvb_module *module)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    spvb_body *body = spvb_current_body(module);
    if (body && body->construct && body->construct->continuing_depth) {
        if (!body->terminator) {
            spvb_discard_by_call(module, body);
        }
        return;
    }
    spvb_note_stage_need(module, SPVB_NEEDS_FRAGMENTS);
    /* SPIR-V 1.6 deprecates OpKill. */
    leave_function(module,
                   module->version >= SPVB_SPIRV(1, 6) ? SpvOpTerminateInvocation : SpvOpKill,
                   SPVB_NO_WORDS);
}
