/* What the constructs of body.h share: opening one, its merge block, and its control hints. */
#include "builder/flow/body.h"

static const char *kind_name(unsigned kind)
{
    switch (kind) {
    case SPVB_IF:
        return "an if";
    case SPVB_SHORT_CIRCUIT:
        return "a short circuit";
    case SPVB_LOOP:
        return "a loop";
    case SPVB_SWITCH:
        return "a switch";
    default:
        return "a construct";
    }
}

const char *spvb_construct_name(const spvb_open_construct *construct)
{
    return kind_name(construct->kind);
}

bool spvb_check_condition(spvb_module *module, const char *parameter, spvb_id *condition)
{
    spvb_id type = spvb_check_value(module, parameter, condition);

    return type && (spvb_opcode_of(module, type) == SpvOpTypeBool ||
                    spvb_fail_type(module, parameter, type, "bool"));
}

/* Constructs of equal depth reuse one struct, so that its arrays are allocated only once. */
static spvb_open_construct *reuse_construct(spvb_module *module, spvb_body *body)
{
    spvb_open_construct **spare =
        body->construct ? &body->construct->spare : &body->spare_construct;

    if (!*spare) {
        *spare = SPVB_NEW(&module->arena, spvb_open_construct, 1);
    }
    spvb_open_construct *construct = *spare;
    if (construct) {
        construct->merge_instruction = NULL;
        construct->merge.edges.count = 0;
        construct->continuing.edges.count = 0;
        construct->arm = SPVB_NO_ID;
        construct->has_last_arm = false;
        construct->farthest_target = 0;
    }
    return construct;
}

spvb_body *spvb_begin_construct(spvb_module *module, spvb_construct_kind kind)
{
    static const spvb_open_construct outside = {0};
    spvb_body *body = spvb_current_body(module);

    /* In finished code, such as a loaded function, the block is cut in two at the cursor. */
    body = body ? body : spvb_split_block(module);
    spvb_open_construct *construct = body ? reuse_construct(module, body) : NULL;
    if (!construct) {
        return NULL;
    }
    const spvb_open_construct *outer = body->construct ? body->construct : &outside;
    if (body->terminator && body->pending_label_count &&
        (outer == &outside || outer->merge_instruction)) {
        spvb_revive_dead_code(module, body);
    }
    if (outer->depth == SPVB_LIMIT_CONTROL_FLOW_DEPTH) {
        spvb_fail(module, SPVB_ERROR_LIMIT, "control flow nests past the limit of %u",
                  SPVB_LIMIT_CONTROL_FLOW_DEPTH);
        return NULL;
    }
    construct->kind = kind;
    construct->depth = outer->depth + 1;
    construct->outer = body->construct;
    construct->loop = kind == SPVB_LOOP ? construct : outer->loop;
    construct->breakable = kind & (SPVB_LOOP | SPVB_SWITCH) ? construct : outer->breakable;
    construct->continuing_depth = outer->continuing_depth;
    construct->header = spvb_edge_here(body, SPVB_NO_ID);
    bool is_dead = body->terminator != NULL;
    construct->merge.label = is_dead ? SPVB_NO_ID : spvb_new_id(module);
    construct->arm_start = module->definitions.count;
    body->construct = construct;
    return spvb_failed(module) ? NULL : body;
}

spvb_body *spvb_enter_construct(spvb_module *module, const char *call, unsigned kinds)
{
    if (!spvb_enter(module, call)) {
        return NULL;
    }
    spvb_body *body = spvb_current_body(module);
    if (!body || !body->construct) {
        spvb_fail(module, SPVB_ERROR_USAGE, "it belongs in %s, and none is open at the cursor",
                  kind_name(kinds));
        return NULL;
    }
    if (!(body->construct->kind & kinds)) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "it belongs in %s, but the innermost open construct is %s", kind_name(kinds),
                  spvb_construct_name(body->construct));
        return NULL;
    }
    return body;
}

static void begin_merge_block(spvb_module *module, spvb_body *body,
                              const spvb_open_construct *construct)
{
    const spvb_join *merge = &construct->merge;

    if (merge->edges.count) {
        spvb_begin_block(module, body, merge->label, merge->edges.items, merge->edges.count);
    } else if (construct->outer && construct->outer->continuing_depth) {
        /* In a continue construct even an unreachable block must reach the back edge (2.11). */
        spvb_begin_block(module, body, merge->label, &construct->header, 1);
    } else {
        spvb_add_dead_block(module, body, merge->label, SpvOpUnreachable, SPVB_NO_WORDS);
    }
}

void spvb_merge_construct(spvb_module *module, spvb_body *body)
{
    spvb_open_construct *construct = body->construct;

    if (construct->merge_instruction) { /* There is none in dead code. */
        spvb_branch(module, body, &construct->merge, SPVB_NO_ID);
        spvb_end_arm(module, body);
        begin_merge_block(module, body, construct);
    }
    body->construct = construct->outer;
}

void spvb_finish_construct(spvb_module *module, spvb_body *body)
{
    if (body->split_block && !body->construct && !spvb_failed(module)) {
        spvb_end_split(module, body);
    }
}

/* How many parameters a mask takes, or SIZE_MAX if it has a bit that means nothing. */
static size_t count_parameters(spvb_kind kind, uint32_t mask)
{
    size_t count = 0;

    for (; mask; mask &= mask - 1) {
        const spvb_grammar_entry *entry = spvb_grammar_find(kind, mask & (0 - mask));
        if (!entry) {
            return SIZE_MAX;
        }
        for (const uint8_t *each = spvb_grammar_operands(entry); *each != SPVB_KIND_END; each++) {
            count++;
        }
    }
    return count;
}

static bool check_hint(spvb_module *module, bool is_loop, uint32_t control, size_t count)
{
    spvb_kind kind = is_loop ? SPVB_KIND_LOOP_CONTROL : SPVB_KIND_SELECTION_CONTROL;
    size_t wanted = count_parameters(kind, control);
    uint32_t opposites = is_loop
                             ? SpvLoopControlUnrollMask | SpvLoopControlDontUnrollMask
                             : SpvSelectionControlFlattenMask | SpvSelectionControlDontFlattenMask;

    if (wanted == SIZE_MAX || (control & opposites) == opposites) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`control`, 0x%x, is not a valid %s", control,
                         spvb_kind_name(kind));
    }
    return count == wanted ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`count` is %zu, but `control` takes %zu parameters",
                     count, wanted);
}

void spvb_control_hint(spvb_module *module, uint32_t control, const uint32_t *parameters,
                       size_t count)
{
    spvb_body *body = spvb_enter_construct(module, __func__, SPVB_ANY_CONSTRUCT);

    if (!body) {
        return;
    }
    spvb_open_construct *construct = body->construct;
    bool is_loop = construct->kind == SPVB_LOOP;
    if (!spvb_check_list(module, "parameters", parameters, count) ||
        !check_hint(module, is_loop, control, count) || !construct->merge_instruction) {
        return;
    }
    const uint32_t blocks[] = {construct->merge.label, construct->continuing.label};
    const spvb_part parts[] = {
        {blocks, is_loop ? 2 : 1, NULL}, {&control, 1, NULL}, {parameters, count, NULL}};
    spvb_rewrite_header(module, body, &construct->merge_instruction, spvb_pack(module, parts, 3));
}

void spvb_rewrite_header(spvb_module *module, spvb_body *body, spvb_instruction **instruction,
                         spvb_words operands)
{
    spvb_instruction *old = *instruction;

    if (old->opcode == SpvOpNop) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the header of %s was edited while it was open",
                  spvb_construct_name(body->construct));
        return;
    }
    *instruction = spvb_rewrite(module, old, old->opcode, SPVB_NO_ID, operands);
    if (body->terminator == old) {
        body->terminator = *instruction;
    }
}
