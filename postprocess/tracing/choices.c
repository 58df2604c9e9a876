/* Choices: how one is derived from another, and how it becomes integers and comes back. */
#include "postprocess/tracing/lowering.h"

spvb_choice spvb_new_choice(spvb_tracing *job, uint32_t room)
{
    return (spvb_choice){.alternatives = SPVB_NEW(job->arena, spvb_reference, room + 1)};
}

spvb_choice spvb_choice_of(const spvb_tracing *job, spvb_id reference)
{
    const spvb_fact *fact = spvb_current_fact(job, reference);

    /* Only a block that cannot be reached may use an id before its definition. */
    return fact && fact->choice ? *fact->choice : (spvb_choice){0};
}

void spvb_set_choice(spvb_tracing *job, spvb_fact *fact, spvb_choice choice)
{
    choice.diverges &= choice.count > 1;
    fact->choice = spvb_arena_copy(job->arena, &choice, 1, sizeof choice);
}

spvb_id spvb_is_alternative(spvb_tracing *job, spvb_choice choice, uint32_t which)
{
    if (choice.count < 2) {
        return SPVB_NO_ID;
    }
    spvb_id label = spvb_word_constant(job->module, choice.alternatives[which].label);
    return spvb_code(job->module, SpvOpIEqual, spvb_bool_type(job->module),
                     SPVB_WORDS(choice.selector, label));
}

spvb_id spvb_pick(spvb_tracing *job, spvb_choice choice, const spvb_id *values)
{
    spvb_id otherwise = SPVB_NO_ID;
    spvb_id picked = SPVB_NO_ID;

    for (uint32_t i = 0; i < choice.count; i++) {
        if (!otherwise) {
            picked = otherwise = values[i];
        } else if (values[i] && values[i] != otherwise) {
            spvb_id is_chosen = spvb_is_alternative(job, choice, i);
            picked = spvb_code(job->module, SpvOpSelect, spvb_value_type(job->module, picked),
                               SPVB_WORDS(is_chosen, values[i], picked));
        }
    }
    return picked;
}

static bool has_fixed_index(const spvb_module *module, spvb_candidate candidate)
{
    return candidate.path->has_descriptor_index &&
           spvb_is_fixed_index(module, candidate.index_source);
}

spvb_encoding spvb_encoding_for(spvb_tracing *job, spvb_candidates set, spvb_id placeholder)
{
    uint32_t words = 0;

    for (uint32_t i = 0; i < set.count; i++) {
        words = set.items[i].path->word_count > words ? set.items[i].path->word_count : words;
    }
    spvb_encoding encoding = {SPVB_NEW(job->arena, spvb_id, 1 + words), 1 + words};
    encoding.values[0] = set.count > 1 ? placeholder : SPVB_NO_ID;
    for (uint32_t i = 0; i < set.count; i++) {
        for (uint32_t word = has_fixed_index(job->module, set.items[i]);
             word < set.items[i].path->word_count; word++) {
            encoding.values[1 + word] = placeholder;
        }
    }
    return encoding;
}

static bool is_selected_by_tag(spvb_choice choice)
{
    for (uint32_t i = 0; i < choice.count; i++) {
        if (choice.alternatives[i].label != choice.alternatives[i].path->tag) {
            return false;
        }
    }
    return choice.count > 1;
}

/* Value `index` of an alternative's encoding, or SPVB_NO_ID if it is shorter. */
static spvb_id encoded_value(spvb_module *module, spvb_reference alternative, uint32_t index)
{
    if (index == 0) {
        return spvb_word_constant(module, alternative.path->tag);
    }
    return index <= alternative.path->word_count
               ? spvb_as_word(module, alternative.words[index - 1])
               : SPVB_NO_ID;
}

void spvb_encode(spvb_tracing *job, spvb_choice choice, spvb_encoding encoding)
{
    spvb_id *values = SPVB_NEW(job->arena, spvb_id, choice.count + 1);

    for (uint32_t index = 0; index < encoding.count; index++) {
        if (!encoding.values[index]) {
            continue;
        }
        if (index == 0 && is_selected_by_tag(choice)) {
            encoding.values[0] = choice.selector;
            continue;
        }
        for (uint32_t i = 0; i < choice.count; i++) {
            values[i] = encoded_value(job->module, choice.alternatives[i], index);
        }
        spvb_id picked = spvb_pick(job, choice, values);
        encoding.values[index] = picked ? picked : spvb_word_constant(job->module, 0);
    }
}

spvb_choice spvb_decode(spvb_tracing *job, spvb_candidates set, spvb_encoding encoding)
{
    spvb_choice choice = spvb_new_choice(job, set.count);

    choice.selector = encoding.values[0];
    choice.diverges = true;
    for (; choice.count < set.count; choice.count++) {
        spvb_candidate candidate = set.items[choice.count];
        spvb_id *words = encoding.values + 1;

        if (has_fixed_index(job->module, candidate)) {
            words = spvb_arena_copy(job->arena, words, candidate.path->word_count, sizeof *words);
            words[0] = candidate.index_source;
        }
        choice.alternatives[choice.count] = spvb_reference_of(candidate);
        choice.alternatives[choice.count].words = words;
    }
    return choice;
}

/* `step` times the position of the alternative that is chosen. */
static spvb_id scaled_position(spvb_tracing *job, spvb_choice choice, uint32_t step)
{
    spvb_id *values = SPVB_NEW(job->arena, spvb_id, choice.count);

    for (uint32_t i = 0; i < choice.count; i++) {
        values[i] = spvb_word_constant(job->module, i * step);
    }
    return spvb_pick(job, choice, values);
}

/* A selector for all pairs of alternatives, in the order of spvb_derive_choice. */
static void select_pairs(spvb_tracing *job, spvb_choice *pairs, spvb_choice first,
                         spvb_choice second)
{
    spvb_id high = scaled_position(job, first, second.count);
    spvb_id low = scaled_position(job, second, 1);

    pairs->selector =
        spvb_code(job->module, SpvOpIAdd, spvb_word_type(job->module), SPVB_WORDS(high, low));
    for (uint32_t i = 0; i < pairs->count; i++) {
        pairs->alternatives[i].label = i;
    }
}

spvb_choice spvb_derive_choice(spvb_tracing *job, const spvb_instruction *derivation)
{
    spvb_reference nothing = {.path = spvb_null_path(job->tracer)};
    spvb_choice sources[2] = {{&nothing, .count = 1}, {&nothing, .count = 1}};

    for (uint32_t i = 0; i < spvb_source_count(derivation); i++) {
        sources[i] = spvb_choice_of(job, derivation->operands[i]);
    }
    spvb_choice derived = spvb_new_choice(job, sources[0].count * sources[1].count);
    bool second_decides = sources[1].count > 1;

    for (uint32_t i = 0; i < sources[0].count; i++) {
        for (uint32_t j = 0; j < sources[1].count; j++) {
            spvb_reference pair[2] = {sources[0].alternatives[i], sources[1].alternatives[j]};
            spvb_reference *made = &derived.alternatives[derived.count++];

            *made = spvb_derive_reference(job->tracer, derivation, pair[0], pair[1]);
            made->label = pair[second_decides].label;
        }
    }
    derived.selector = sources[second_decides].selector;
    derived.diverges = sources[0].diverges || sources[1].diverges;
    if (second_decides && sources[0].count > 1) {
        select_pairs(job, &derived, sources[0], sources[1]);
    }
    return derived;
}
