/* Declares and emits functions, and inlines bodies. A function is declared at its first call, and
 * its body waits in a worklist until the caller's is finished. */
#include "frontend-hlsl/emit/calls/access_paths.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

static bool is_exported(const hlsl_function *function)
{
    return function->result->qualifiers & HLSL_EXPORT;
}

/* An export takes every parameter by pointer, as in DXC, since modules from the two may be linked
 * together. */
bool spvb_hlsl_takes_pointer(const hlsl_function *function, uint32_t parameter)
{
    const hlsl_variable *variable = function->parameters.items[parameter];

    /* Mesa's drivers fail on an empty struct that is passed as a value. */
    if (variable->type->kind == HLSL_TYPE_STRUCT && !variable->type->leaf_count) {
        return true;
    }
    if (function->has_this && parameter == 0) {
        return variable->is_written || is_exported(function);
    }
    return (variable->qualifiers & HLSL_OUT) || is_exported(function);
}

static const char *name_of(hlsl_unit *unit, const hlsl_function *function)
{
    return function->owner && function->owner->name
               ? spvb_hlsl_format(unit, "%s.%s", function->owner->name->text, function->name->text)
               : function->name->text;
}

static hlsl_ids parameter_types(hlsl_emitter *emitter, const hlsl_function *function,
                                const hlsl_access_path *const *paths)
{
    spvb_module *module = emitter->module;
    hlsl_ids types = {0};

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (paths && paths[i]) {
            uint32_t next = types.count;
            spvb_hlsl_list_path_values(emitter, paths[i], &types);
            for (; next < types.count; next++) {
                types.items[next] = spvb_type_of(module, types.items[next]);
            }
            continue;
        }
        spvb_id type = spvb_hlsl_emit_type(emitter, function->parameters.items[i]->type);
        if (spvb_hlsl_takes_pointer(function, i)) {
            type = spvb_type_pointer(module, SpvStorageClassFunction, type);
        }
        SPVB_PUSH(&emitter->unit->arena, &types, type);
    }
    return types;
}

static spvb_id declare(hlsl_emitter *emitter, const hlsl_function *function,
                       const hlsl_access_path *const *paths)
{
    spvb_module *module = emitter->module;
    hlsl_ids types = parameter_types(emitter, function, paths);

    if (types.count > SPVB_LIMIT_PARAMETERS) {
        spvb_hlsl_fatal(emitter->unit, function->span,
                        "this function is past the limit of %u parameters", SPVB_LIMIT_PARAMETERS);
    }
    spvb_id id = spvb_function(module, name_of(emitter->unit, function),
                               spvb_hlsl_emit_type(emitter, function->result->type), types.items,
                               types.count);
    if (spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_NO_INLINE)) {
        spvb_set_operand(module, spvb_definition(module, id), 0, SpvFunctionControlDontInlineMask);
    }
    spvb_hlsl_apply_attributes(emitter, function->attributes, id);
    if (function->owner) {
        spvb_hlsl_describe_method(emitter, function->owner, id);
    }
    return id;
}

spvb_id spvb_hlsl_require_function(hlsl_emitter *emitter, hlsl_call_context *context,
                                   const hlsl_access_path *const *paths)
{
    hlsl_body_state *bodies = emitter->bodies;
    hlsl_specialization *callee = spvb_hlsl_specialization(emitter, context, paths);

    if (!callee->id && spvb_error(emitter->module) == SPVB_OK) {
        callee->id = declare(emitter, context->function, paths);
        SPVB_PUSH(&emitter->unit->arena, &bodies->pending, callee);
    }
    if (bodies->open_function && emitter->unit->options.stage == HLSL_STAGE_LIBRARY) {
        SPVB_PUSH(&emitter->unit->arena, &callee->callers, bodies->open_function);
    }
    return callee->id;
}

void spvb_hlsl_emit_export(hlsl_emitter *emitter, const hlsl_function *function)
{
    bool passes_objects = function->result->type->has_objects;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        passes_objects |= function->parameters.items[i]->type->has_objects;
    }
    if (passes_objects) {
        spvb_hlsl_not_implemented(emitter->unit, function->span,
                                  "an exported function that takes or returns a resource");
        return;
    }
    const uint32_t start[] = {
        spvb_hlsl_require_function(emitter, spvb_hlsl_call_context(emitter, function, NULL), NULL),
        SpvDecorationLinkageAttributes};
    const uint32_t linkage = SpvLinkageTypeExport;
    const spvb_part parts[] = {
        {start, 2, NULL}, {NULL, 0, name_of(emitter->unit, function)}, {&linkage, 1, NULL}};
    spvb_emit_parts(emitter->module, SpvOpDecorate, SPVB_NO_ID, SPVB_NO_ID, parts, 3);
}

/* `index` counts the HLSL function's parameters, and `number` those of the SPIR-V function. */
static void bind_parameter(hlsl_emitter *emitter, const hlsl_function *function, uint32_t index,
                           uint32_t number)
{
    spvb_module *module = emitter->module;
    const hlsl_variable *parameter = function->parameters.items[index];
    spvb_id value = spvb_parameter(module, number);
    hlsl_reference *reference = NULL;

    spvb_hlsl_set_debug_span(emitter, parameter->span);
    if (parameter->name) {
        spvb_name_parameter(module, number, parameter->name->text);
    }
    spvb_hlsl_apply_attributes(emitter, parameter->attributes, value);
    if (spvb_hlsl_takes_pointer(function, index)) {
        reference =
            spvb_hlsl_reference_to(emitter, parameter->type, spvb_dereference(module, value));
    } else if (parameter->is_written || parameter->is_indexed_at_run_time ||
               parameter->is_addressed || (parameter->qualifiers & HLSL_PRECISE)) {
        spvb_hlsl_define_local(emitter, parameter, value);
        return;
    } else {
        reference = spvb_hlsl_temporary(emitter, parameter->type, value);
    }
    reference->is_local = true;
    spvb_hlsl_bind_variable(emitter, parameter, reference);
}

static void bind_parameters(hlsl_emitter *emitter, const hlsl_specialization *callee)
{
    const hlsl_function *function = callee->context->function;
    uint32_t number = 0;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (callee->paths && callee->paths[i]) {
            const hlsl_access_path *path =
                spvb_hlsl_receive_path(emitter, callee->paths[i], &number);
            spvb_hlsl_bind_variable(emitter, function->parameters.items[i],
                                    spvb_hlsl_follow_path(emitter, path));
        } else {
            bind_parameter(emitter, function, i, number++);
        }
    }
}

static void emit_body(hlsl_emitter *emitter, hlsl_specialization *callee)
{
    hlsl_body_state *bodies = emitter->bodies;
    const hlsl_function *function = callee->context->function;
    hlsl_frame *outer = bodies->frame;
    hlsl_frame frame = {.context = callee->context};

    spvb_hlsl_set_span(emitter->module, function->span);
    spvb_hlsl_set_debug_span(emitter, function->span);
    spvb_function_begin(emitter->module, callee->id);
    bodies->open_function = callee;
    if (is_exported(function) && !emitter->entry_point) {
        spvb_hlsl_initialize_for_export(emitter, function);
    }
    bodies->frame = &frame;
    bind_parameters(emitter, callee);
    spvb_hlsl_emit_statements(emitter, function->body->body);
    spvb_function_end(emitter->module);
    bodies->frame = outer;
    bodies->open_function = NULL;
}

static void depend_on_entry(hlsl_emitter *emitter, hlsl_specialization *function)
{
    if (function && !function->depends_on_entry) {
        function->depends_on_entry = true;
        SPVB_PUSH(&emitter->unit->arena, &emitter->bodies->entry_dependents, function);
    }
}

const hlsl_entry_point *spvb_hlsl_current_entry(hlsl_emitter *emitter)
{
    depend_on_entry(emitter, emitter->bodies->open_function);
    return emitter->entry_point;
}

/* Forgets the functions that depend on the entry point, and transitively their callers, so that the
 * next entry point emits its own copies. */
static void forget_dependents(hlsl_emitter *emitter)
{
    hlsl_body_state *bodies = emitter->bodies;

    for (uint32_t i = 0; i < bodies->entry_dependents.count; i++) {
        const hlsl_specialization *function = bodies->entry_dependents.items[i];
        for (uint32_t j = 0; j < function->callers.count; j++) {
            depend_on_entry(emitter, function->callers.items[j]);
        }
    }
    while (bodies->entry_dependents.count) {
        hlsl_specialization *function = SPVB_POP(&bodies->entry_dependents);
        function->id = SPVB_NO_ID;
        function->depends_on_entry = false;
        function->callers.count = 0;
    }
}

void spvb_hlsl_emit_pending(hlsl_emitter *emitter)
{
    hlsl_body_state *bodies = emitter->bodies;

    for (uint32_t i = 0; i < bodies->pending.count && spvb_error(emitter->module) == SPVB_OK; i++) {
        emit_body(emitter, bodies->pending.items[i]);
    }
    bodies->pending.count = 0;
    forget_dependents(emitter);
}

/* `statements` are all those in the body that starts at `first`. */
static bool returns_early(const hlsl_statement *first, hlsl_statement_list statements)
{
    const hlsl_statement *last = first;

    while (last && last->next) {
        last = last->next;
    }
    for (uint32_t i = 0; i < statements.count; i++) {
        if (statements.items[i]->kind == HLSL_RETURN && statements.items[i] != last) {
            return true;
        }
    }
    return false;
}

/* A compute shader's wrapper has no outputs to write, so the entry function's `return` can be the
 * wrapper's own. */
static bool ends_the_shader(const hlsl_emitter *emitter, const hlsl_function *function)
{
    const hlsl_entry_point *entry_point = emitter->entry_point;

    return entry_point && entry_point->function == function &&
           entry_point->stage == HLSL_STAGE_COMPUTE &&
           function->result->type->kind == HLSL_TYPE_VOID;
}

/* An early `return` stores the result and breaks out of a switch of one case around the body. */
spvb_id spvb_hlsl_emit_inlined(hlsl_emitter *emitter, hlsl_call_context *context)
{
    spvb_module *module = emitter->module;
    const hlsl_function *function = context->function;
    const hlsl_statement *first = function->body->body;
    hlsl_frame *outer = emitter->bodies->frame;
    hlsl_frame frame = {.context = context};
    hlsl_statement_list statements = {0};

    spvb_hlsl_apply_attributes(emitter, function->attributes, SPVB_NO_ID);
    spvb_hlsl_list_statements(emitter->unit, first, &statements);
    if (outer->context->function) {
        spvb_hlsl_repeat(emitter->unit, function->steps, emitter->bodies->span,
                         "calls that have to be inlined");
    }
    if (!ends_the_shader(emitter, function)) {
        frame.exit = returns_early(first, statements) ? HLSL_RETURNS_BY_BREAK : HLSL_RETURNS_AT_END;
    }
    if (function->result->type->kind != HLSL_TYPE_VOID) {
        frame.result =
            spvb_local(module, NULL, spvb_hlsl_emit_type(emitter, function->result->type));
    }
    if (frame.exit == HLSL_RETURNS_BY_BREAK) {
        spvb_switch(module, spvb_hlsl_word(emitter, 0));
        spvb_default(module);
    }
    emitter->bodies->frame = &frame;
    spvb_hlsl_emit_statements(emitter, first);
    emitter->bodies->frame = outer;
    if (frame.exit == HLSL_RETURNS_BY_BREAK) {
        spvb_end_switch(module);
    }
    return frame.result.handle ? spvb_load(module, frame.result) : SPVB_NO_ID;
}
