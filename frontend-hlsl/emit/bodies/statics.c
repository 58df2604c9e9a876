/* Static and groupshared variables. Each is declared when it is first used. initializer_order.c
 * decides which initializers run, and in which order. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

bool spvb_hlsl_is_computed(const hlsl_variable *variable)
{
    return variable->storage == HLSL_STORAGE_STATIC && variable->initializer &&
           (variable->initializer->kind != HLSL_CONSTANT ||
            spvb_hlsl_has_explicit_storage(variable)) &&
           variable->type->kind != HLSL_TYPE_STRING;
}

static spvb_place declare_global(hlsl_emitter *emitter, const hlsl_variable *variable,
                                 SpvStorageClass storage, spvb_id initializer)
{
    spvb_id type = spvb_hlsl_emit_type(emitter, variable->type);

    hlsl_span outer_span = spvb_hlsl_set_debug_span(emitter, variable->span);
    spvb_place place = spvb_variable(emitter->module, spvb_hlsl_name_text(variable->name), storage,
                                     type, initializer);
    spvb_hlsl_set_debug_span(emitter, outer_span);
    spvb_hlsl_relax(emitter, variable->type, spvb_address(emitter->module, place));
    spvb_hlsl_apply_attributes(emitter, variable->attributes, spvb_address(emitter->module, place));
    return place;
}

static spvb_place place_for(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    spvb_module *module = emitter->module;

    if (variable->storage != HLSL_STORAGE_LOCAL && spvb_hlsl_has_explicit_storage(variable)) {
        return spvb_hlsl_declare_in_storage(emitter, variable);
    }
    if (variable->storage == HLSL_STORAGE_GROUPSHARED) {
        return declare_global(emitter, variable, spvb_hlsl_groupshared_storage(emitter, variable),
                              SPVB_NO_ID);
    }
    /* A local that is used before it is bound, as in `int x = f(x);`. */
    if (variable->storage != HLSL_STORAGE_STATIC) {
        return spvb_local(module, NULL, spvb_hlsl_emit_type(emitter, variable->type));
    }
    if (variable->type->has_vulkan_types) {
        return declare_global(emitter, variable, SpvStorageClassPrivate, SPVB_NO_ID);
    }
    spvb_id first = variable->initializer && !spvb_hlsl_is_computed(variable)
                        ? spvb_hlsl_emit_constant(emitter, variable->initializer)
                        : spvb_constant_null(module, spvb_hlsl_emit_type(emitter, variable->type));
    return variable->is_written || variable->is_addressed || spvb_hlsl_is_computed(variable)
               ? declare_global(emitter, variable, SpvStorageClassPrivate, first)
               : spvb_temporary(module, first);
}

void spvb_hlsl_define_global(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    spvb_hlsl_bind_variable(
        emitter, variable,
        spvb_hlsl_reference_to(emitter, variable->type, place_for(emitter, variable)));
}

/* A global that is never written needs no variable if its value turns out to be a constant, which
 * may be made of specialization constants. */
static void initialize(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    hlsl_reference *bound = emitter->bodies->variables[variable->number];

    if (bound && bound->is_local) {
        return;
    }
    spvb_hlsl_set_span(emitter->module, variable->span);
    spvb_hlsl_set_debug_span(emitter, variable->span);
    spvb_id value = spvb_hlsl_emit_value(emitter, variable->initializer);
    if (!emitter->bodies->variables[variable->number] && !variable->is_written &&
        !variable->is_addressed && !variable->function &&
        spvb_is_constant(emitter->module, value)) {
        spvb_hlsl_bind_variable(emitter, variable,
                                spvb_hlsl_temporary(emitter, variable->type, value));
    } else {
        spvb_hlsl_store(emitter, spvb_hlsl_variable_reference(emitter, variable), value);
    }
}

/* Guards the initializer with a flag, so that it runs only the first time that it is reached. */
static void initialize_once(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    spvb_module *module = emitter->module;
    spvb_place is_due = {spvb_map_get(&emitter->bodies->static_guards, variable->number)};

    if (!is_due.handle) {
        spvb_id initial = spvb_constant_bool(module, true);
        is_due =
            spvb_variable(module, NULL, SpvStorageClassPrivate, spvb_type_bool(module), initial);
        spvb_map_set(&emitter->unit->arena, &emitter->bodies->static_guards, variable->number,
                     is_due.handle);
    }
    spvb_if(module, spvb_load(module, is_due));
    spvb_store(module, is_due, spvb_constant_bool(module, false));
    initialize(emitter, variable);
    spvb_end_if(module);
}

void spvb_hlsl_initialize_static_local(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    if (spvb_hlsl_is_computed(variable)) {
        initialize_once(emitter, variable);
    }
}

static void initialize_globals(hlsl_emitter *emitter, const hlsl_function *function,
                               const hlsl_function *patch_constants)
{
    hlsl_const_variables due = spvb_hlsl_globals_to_initialize(emitter, function, patch_constants);

    for (uint32_t i = 0; i < due.count; i++) {
        /* Any of a library's exports may be called first, so each must test the flag. */
        (emitter->program->exports.count ? initialize_once : initialize)(emitter, due.items[i]);
    }
}

void spvb_hlsl_emit_initializers(hlsl_emitter *emitter)
{
    initialize_globals(emitter, emitter->entry_point->function,
                       emitter->entry_point->patch_constants);
}

void spvb_hlsl_initialize_for_export(hlsl_emitter *emitter, const hlsl_function *function)
{
    initialize_globals(emitter, function, NULL);
}
