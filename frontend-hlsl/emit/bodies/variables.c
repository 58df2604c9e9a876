/* Binds each variable to a reference. A local that never changes is just its value. Any other is
 * one of the builder's SSA locals, or if it is indexed at run time, large or addressed, a Function
 * variable. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

enum {
    /* A driver copies a value whole to change a part of it, so a larger local is in memory. */
    MOST_LEAVES_IN_A_VALUE = 64,
};

void spvb_hlsl_bind_variable(hlsl_emitter *emitter, const hlsl_variable *variable,
                             hlsl_reference *reference)
{
    reference->is_precise |= (variable->qualifiers & HLSL_PRECISE) != 0;
    emitter->bodies->variables[variable->number] = reference;
    spvb_hlsl_apply_attributes(emitter, variable->attributes, SPVB_NO_ID);
}

hlsl_reference *spvb_hlsl_variable_reference(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    hlsl_reference **bound = &emitter->bodies->variables[variable->number];

    if (variable->storage == HLSL_STORAGE_UNIFORM) {
        return spvb_hlsl_uniform_reference(emitter, variable);
    }
    if (!*bound || spvb_hlsl_is_builtin(variable)) {
        spvb_hlsl_define_global(emitter, variable);
    }
    return *bound;
}

/* Whether a local can be just a name for its initial value. */
static bool is_fixed(hlsl_emitter *emitter, const hlsl_variable *variable, spvb_id value)
{
    return value && !variable->is_written && !variable->is_addressed &&
           !emitter->bodies->frame->is_among_cases &&
           emitter->unit->options.debug_level != SPVB_DEBUG_FULL &&
           (!variable->is_indexed_at_run_time || spvb_is_constant(emitter->module, value));
}

static spvb_place place_for(hlsl_emitter *emitter, const hlsl_variable *variable, spvb_id value)
{
    spvb_module *module = emitter->module;
    const char *name = spvb_hlsl_name_text(variable->name);
    spvb_id type = spvb_hlsl_emit_type(emitter, variable->type);
    spvb_place place = {0};

    if (spvb_hlsl_has_explicit_storage(variable)) {
        place = spvb_hlsl_declare_in_storage(emitter, variable);
    } else if (variable->is_indexed_at_run_time || variable->is_addressed ||
               variable->type->leaf_count > MOST_LEAVES_IN_A_VALUE) {
        place = spvb_variable(module, name, SpvStorageClassFunction, type, SPVB_NO_ID);
        spvb_hlsl_relax(emitter, variable->type, spvb_address(module, place));
        if (variable->storage == HLSL_STORAGE_LOCAL) {
            spvb_hlsl_apply_attributes(emitter, variable->attributes, spvb_address(module, place));
        }
    } else {
        place = spvb_local(module, name, type);
    }
    if (value) {
        spvb_store(module, place, value);
    }
    return place;
}

void spvb_hlsl_define_local(hlsl_emitter *emitter, const hlsl_variable *variable, spvb_id value)
{
    hlsl_reference *reference =
        is_fixed(emitter, variable, value)
            ? spvb_hlsl_temporary(emitter, variable->type, value)
            : spvb_hlsl_reference_to(emitter, variable->type, place_for(emitter, variable, value));

    reference->is_local = !spvb_hlsl_has_explicit_storage(variable);
    spvb_hlsl_bind_variable(emitter, variable, reference);
    if (value && reference->is_precise) {
        spvb_precise(emitter->module, value);
    }
}
