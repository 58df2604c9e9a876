/* Handles, and the types that hold them. All handles of a module have one type: an array of the tag
 * and the words, or just the tag if no path in a handle has words. Zero is the null pointer. */
#include "builder/types/types.h"
#include "builder/values/values.h"
#include "postprocess/tracing/lowering.h"

static spvb_id handle_type(spvb_tracing *job)
{
    spvb_module *module = job->module;
    uint32_t words = job->solver->handle_words;

    if (!job->handle_type) {
        job->handle_type = spvb_word_type(module);
        if (words) {
            spvb_id length = spvb_word_constant(module, 1 + words);
            job->handle_type = spvb_declare(module, SpvOpTypeArray, SPVB_NO_ID,
                                            SPVB_WORDS(job->handle_type, length));
        }
    }
    return job->handle_type;
}

static spvb_id lower_aggregate(spvb_tracing *job, const spvb_instruction *type)
{
    spvb_module *module = job->module;
    bool is_struct = type->opcode == SpvOpTypeStruct;
    uint32_t *operands = spvb_arena_copy(job->arena, type->operands, type->count, sizeof *operands);

    for (uint32_t i = 0; i < (is_struct ? type->count : 1); i++) {
        operands[i] = spvb_lowered_type(job, operands[i]);
    }
    spvb_id made =
        spvb_declare(module, type->opcode, SPVB_NO_ID, (spvb_words){operands, type->count});

    spvb_add_name(module, made, SPVB_NO_MEMBER,
                  spvb_find_name(module, type->result, SPVB_NO_MEMBER));
    for (uint32_t i = 0; is_struct && i < type->count; i++) {
        spvb_add_name(module, made, i, spvb_find_name(module, type->result, i));
    }
    return made;
}

spvb_id spvb_lowered_type(spvb_tracing *job, spvb_id type)
{
    if (!spvb_has_references(job->tracer, type)) {
        return type;
    }
    if (spvb_is_reference(job->tracer, type)) {
        return handle_type(job);
    }
    spvb_id lowered = spvb_map_get(&job->lowered_types, type);

    if (!lowered) {
        lowered = lower_aggregate(job, spvb_lookup(job->module, type));
        spvb_map_set(job->arena, &job->lowered_types, type, lowered);
    }
    return lowered;
}

spvb_id spvb_kept_type(spvb_tracing *job, spvb_id type)
{
    spvb_module *module = job->module;

    if (spvb_points_at_references(job->tracer, type)) {
        spvb_id pointee = spvb_lowered_type(job, spvb_pointee(module, type));
        return spvb_pointer_type(module, spvb_storage_class(module, type), pointee);
    }
    return spvb_is_reference(job->tracer, type) ? type : spvb_lowered_type(job, type);
}

spvb_id spvb_make_handle(spvb_tracing *job, spvb_choice choice)
{
    uint32_t count = 1 + job->solver->handle_words;
    spvb_encoding whole = {SPVB_NEW(job->arena, spvb_id, count), count};

    for (uint32_t i = 0; i < count; i++) {
        whole.values[i] = handle_type(job);
    }
    spvb_encode(job, choice, whole);
    return spvb_compose(job->module, handle_type(job), (spvb_words){whole.values, count});
}

spvb_id spvb_as_data(spvb_tracing *job, spvb_id value)
{
    return spvb_is_reference(job->tracer, spvb_declared_type(job->tracer, value))
               ? spvb_make_handle(job, spvb_choice_of(job, value))
               : value;
}

void spvb_open_handle(spvb_tracing *job, spvb_fact *fact, spvb_id handle)
{
    spvb_encoding encoding = spvb_encoding_for(job, fact->value.set, handle);

    for (uint32_t i = 0; i < encoding.count; i++) {
        if (encoding.values[i] && job->solver->handle_words) {
            encoding.values[i] = spvb_code(job->module, SpvOpCompositeExtract,
                                           spvb_word_type(job->module), SPVB_WORDS(handle, i));
        }
    }
    spvb_set_choice(job, fact, spvb_decode(job, fact->value.set, encoding));
}
