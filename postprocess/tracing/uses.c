/* A user of traced references is emitted once for each alternative, in a switch on the selector.
 *
 * A derivative is undefined in a branch that splits a quad. So unless the selector is known to be
 * uniform, a sample that takes one is not put into the switch as it is:
 * - If each alternative is one fixed descriptor, all are sampled and a select picks the texel.
 * - Otherwise an invocation has no valid index for the arrays that it did not choose. The
 *   derivatives are then taken in front of the switch, and passed as gradients. */
#include "postprocess/tracing/lowering.h"

typedef struct use {
    spvb_tracing *job;
    spvb_instruction *user;
    spvb_id type;
    /* By operand. One that is not traced has no alternatives. */
    spvb_choice *choices;
    spvb_reference *chosen;
    bool runs_all;
} use;

/* To use a null pointer is undefined, so that alternative needs no code. */
static spvb_choice without_null(spvb_tracing *job, spvb_choice choice)
{
    spvb_choice rest = choice;

    rest.alternatives = spvb_new_choice(job, choice.count).alternatives;
    rest.count = 0;
    for (uint32_t i = 0; i < choice.count; i++) {
        if (choice.alternatives[i].path->kind != SPVB_PATH_NULL) {
            rest.alternatives[rest.count++] = choice.alternatives[i];
        }
    }
    return rest;
}

static void start_block(spvb_tracing *job, spvb_id label)
{
    spvb_code_as(job->module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
    job->end->label = label;
}

/* Emits the merge instruction and the switch. Returns a label for each alternative, and then that
 * of the merge block. The first alternative is the default. */
static const spvb_id *open_switch(spvb_tracing *job, const spvb_instruction *user,
                                  spvb_choice choice)
{
    spvb_module *module = job->module;
    spvb_id *labels = SPVB_NEW(job->arena, spvb_id, choice.count + 1);
    uint32_t *operands = SPVB_NEW(job->arena, uint32_t, 2 * (size_t)choice.count);

    if (choice.count > SPVB_LIMIT_SWITCH_CASES ||
        spvb_opcode_has(user->opcode, SPVB_IS_TERMINATOR)) {
        spvb_refuse(job->pass, user,
                    "takes a pointer or resource that may be any of %u variables, which it cannot "
                    "branch over; put those in an array, and choose the index",
                    choice.count);
    }
    for (size_t i = 0; i < choice.count; i++) {
        operands[2 * i] = i ? choice.alternatives[i].label : choice.selector;
        operands[2 * i + 1] = labels[i] = spvb_new_id(module);
    }
    labels[choice.count] = spvb_new_id(module);
    spvb_code(module, SpvOpSelectionMerge, SPVB_NO_ID,
              SPVB_WORDS(labels[choice.count], SpvSelectionControlMaskNone));
    job->first_split = job->first_split ? job->first_split : module->cursor;
    job->has_splits = true;
    spvb_code(module, SpvOpSwitch, SPVB_NO_ID, (spvb_words){operands, 2 * (size_t)choice.count});
    spvb_note_change(job->pass, "branches added");
    return labels;
}

static spvb_id emit_from(const use *site, uint32_t operand);

static spvb_id branch_over(const use *site, uint32_t operand)
{
    spvb_tracing *job = site->job;
    spvb_choice choice = site->choices[operand];
    const spvb_id *labels = open_switch(job, site->user, choice);
    spvb_id *inputs = SPVB_NEW(job->arena, spvb_id, 2 * (size_t)choice.count);

    for (size_t i = 0; i < choice.count; i++) {
        start_block(job, labels[i]);
        site->chosen[operand] = choice.alternatives[i];
        inputs[2 * i] = emit_from(site, operand + 1);
        inputs[2 * i + 1] = job->end->label;
        spvb_code(job->module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(labels[choice.count]));
    }
    start_block(job, labels[choice.count]);
    if (!site->type || spvb_opcode_of(job->module, site->type) == SpvOpTypeVoid) {
        return SPVB_NO_ID;
    }
    return spvb_code(job->module, SpvOpPhi, site->type,
                     (spvb_words){inputs, 2 * (size_t)choice.count});
}

static spvb_id run_all(const use *site, uint32_t operand)
{
    spvb_choice choice = site->choices[operand];
    spvb_id *results = SPVB_NEW(site->job->arena, spvb_id, choice.count);

    for (uint32_t i = 0; i < choice.count; i++) {
        site->chosen[operand] = choice.alternatives[i];
        results[i] = emit_from(site, operand + 1);
    }
    return spvb_pick(site->job, choice, results);
}

/* Emits the user for each combination of the alternatives of the operands from this one on. */
static spvb_id emit_from(const use *site, uint32_t operand)
{
    for (; operand < site->user->count; operand++) {
        if (site->choices[operand].count > 1) {
            return site->runs_all ? run_all(site, operand) : branch_over(site, operand);
        }
        if (site->choices[operand].count) {
            site->chosen[operand] = site->choices[operand].alternatives[0];
        }
    }
    return spvb_emit_use(site->job, site->user, site->chosen);
}

static bool has_only_fixed_descriptors(const spvb_module *module, spvb_choice choice)
{
    for (uint32_t i = 0; i < choice.count; i++) {
        for (uint32_t word = 0; word < choice.alternatives[i].path->word_count; word++) {
            if (!spvb_is_fixed_index(module, choice.alternatives[i].words[word])) {
                return false;
            }
        }
    }
    return true;
}

/* False if an operand is undefined or null whatever happens. */
static bool read_choices(use *site)
{
    spvb_tracing *job = site->job;
    spvb_instruction *user = site->user;
    uint64_t combinations = 1;

    site->choices = SPVB_NEW(job->arena, spvb_choice, user->count);
    site->chosen = SPVB_NEW(job->arena, spvb_reference, user->count);
    SPVB_EACH_ID (job->module, user, operand) {
        if (user->opcode != SpvOpLoad && !spvb_is_traced(job, *operand.word)) {
            continue;
        }
        site->choices[operand.index] = without_null(job, spvb_choice_of(job, *operand.word));
        combinations *= site->choices[operand.index].count;
        if (combinations > SPVB_LIMIT_SWITCH_CASES) {
            spvb_fail_at(job->module, SPVB_ERROR_LIMIT, user,
                         "may take more than the limit of %u combinations of variables",
                         SPVB_LIMIT_SWITCH_CASES);
        }
        if (user->opcode == SpvOpLoad) {
            break;
        }
    }
    return combinations > 0;
}

/* Gives the user's id to the value that replaces it, which saves a walk over its uses. */
static void replace_user(const use *site, spvb_id value)
{
    spvb_module *module = site->job->module;
    spvb_instruction *last = module->cursor;

    if (!value) {
        spvb_remove(module, site->user);
    } else if (last->result == value) {
        module->cursor =
            spvb_rewrite(module, site->user, last->opcode, last->type, spvb_words_of(last));
        spvb_remove(module, last);
    } else {
        module->cursor =
            spvb_rewrite(module, site->user, SpvOpCopyObject, site->type, SPVB_WORDS(value));
    }
}

void spvb_lower_use(spvb_tracing *job, spvb_instruction *user)
{
    spvb_module *module = job->module;
    use site = {job, user, .type = spvb_lowered_type(job, user->type)};

    if (!read_choices(&site)) {
        bool has_value = site.type && spvb_opcode_of(module, site.type) != SpvOpTypeVoid;
        replace_user(&site, has_value ? spvb_declare(module, SpvOpUndef, site.type, SPVB_NO_WORDS)
                                      : SPVB_NO_ID);
        spvb_note_change(job->pass, "undefined uses removed");
        return;
    }
    if (spvb_takes_derivatives(user->opcode) && site.choices[0].count > 1 &&
        site.choices[0].diverges) {
        site.runs_all = has_only_fixed_descriptors(module, site.choices[0]);
        if (!site.runs_all) {
            spvb_lower_use(job, spvb_make_gradients_explicit(job, user));
            return;
        }
    }
    replace_user(&site, emit_from(&site, 0));
    spvb_note_change(job->pass, "uses traced");
}
