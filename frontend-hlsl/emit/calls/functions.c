/* Declares and emits functions, and inlines bodies. A function is declared at its first call, and
 * its body waits in a worklist until the caller's is finished. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include <string.h>

static bool is_exported(const hlsl_function *function)
{
    return function->result->qualifiers & HLSL_EXPORT;
}

/* Whether SPIR-V can pass its descriptor as it is, so that a function that is linked later may take
 * it. */
static bool is_texture_or_sampler(const hlsl_variable *parameter)
{
    return !(parameter->qualifiers & HLSL_OUT) &&
           (spvb_hlsl_is_object(parameter->type, HLSL_OBJECT_TEXTURE) ||
            spvb_hlsl_is_object(parameter->type, HLSL_OBJECT_SAMPLER));
}

/* An export takes its data by pointer, as in DXC, since modules from the two may be linked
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
    return (variable->qualifiers & HLSL_OUT) ||
           (is_exported(function) && !is_texture_or_sampler(variable));
}

static const char *name_of(hlsl_unit *unit, const hlsl_function *function)
{
    return function->owner && function->owner->name
               ? spvb_hlsl_format(unit, "%s.%s", function->owner->name->text, function->name->text)
               : function->name->text;
}

static spvb_id parameter_type(hlsl_emitter *emitter, const hlsl_instance *instance, uint32_t index)
{
    spvb_id type = spvb_hlsl_emit_type(emitter, instance->function->parameters.items[index]->type);

    if (instance->shared[index] != HLSL_NOT_SHARED) {
        return spvb_type_pointer(emitter->module, instance->shared[index], type);
    }
    return spvb_hlsl_takes_pointer(instance->function, index)
               ? spvb_type_pointer(emitter->module, SpvStorageClassFunction, type)
               : type;
}

static spvb_id declare(hlsl_emitter *emitter, const hlsl_instance *instance)
{
    spvb_module *module = emitter->module;
    const hlsl_function *function = instance->function;
    uint32_t count = function->parameters.count;
    spvb_id *types = SPVB_NEW(&emitter->unit->arena, spvb_id, count + 1);

    if (count > SPVB_LIMIT_PARAMETERS) {
        spvb_hlsl_fatal(emitter->unit, function->span,
                        "this function is past the limit of %u parameters", SPVB_LIMIT_PARAMETERS);
    }
    for (uint32_t i = 0; i < count; i++) {
        types[i] = parameter_type(emitter, instance, i);
    }
    spvb_id id = spvb_function(module, name_of(emitter->unit, function),
                               spvb_hlsl_emit_type(emitter, function->result->type), types, count);
    if (spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_NO_INLINE)) {
        spvb_set_operand(module, spvb_definition(module, id), 0, SpvFunctionControlDontInlineMask);
    }
    spvb_hlsl_apply_attributes(emitter, function->attributes, id);
    if (function->owner) {
        spvb_hlsl_describe_method(emitter, function->owner, id);
    }
    return id;
}

/* Finds or makes one. Each after a function's first is charged to the limits, as is the search. */
static hlsl_instance *instance_of(hlsl_emitter *emitter, const hlsl_function *function,
                                  const SpvStorageClass *shared)
{
    static const char work[] = "copies of functions for the memory that they are passed";
    hlsl_instance **first = &emitter->bodies->instances[function->number];
    hlsl_instance *found = *first;

    while (found &&
           memcmp(found->shared, shared, function->parameters.count * sizeof *shared) != 0) {
        spvb_hlsl_repeat(emitter->unit, 1, function->span, work);
        found = found->next;
    }
    if (!found) {
        spvb_hlsl_repeat(emitter->unit, *first ? function->steps : 0, function->span, work);
        found = HLSL_NEW(emitter->unit, hlsl_instance);
        *found = (hlsl_instance){.function = function, .shared = shared, .next = *first};
        *first = found;
    }
    return found;
}

spvb_id spvb_hlsl_require_function(hlsl_emitter *emitter, const hlsl_function *function,
                                   const SpvStorageClass *shared)
{
    hlsl_body_state *bodies = emitter->bodies;
    hlsl_instance *callee = instance_of(emitter, function, shared);

    if (!callee->id && spvb_error(emitter->module) == SPVB_OK) {
        callee->id = declare(emitter, callee);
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
    SpvStorageClass *shared =
        SPVB_NEW(&emitter->unit->arena, SpvStorageClass, function->parameters.count + 1);

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        shared[i] = HLSL_NOT_SHARED;
        passes_objects |= parameter->type->has_objects && !is_texture_or_sampler(parameter);
    }
    if (passes_objects) {
        spvb_hlsl_not_implemented(emitter->unit, function->span,
                                  "an exported function that returns a resource, or takes one "
                                  "other than a texture or a sampler");
        return;
    }
    const uint32_t start[] = {spvb_hlsl_require_function(emitter, function, shared),
                              SpvDecorationLinkageAttributes};
    const uint32_t linkage = SpvLinkageTypeExport;
    const spvb_part parts[] = {
        {start, 2, NULL}, {NULL, 0, name_of(emitter->unit, function)}, {&linkage, 1, NULL}};
    spvb_emit_parts(emitter->module, SpvOpDecorate, SPVB_NO_ID, SPVB_NO_ID, parts, 3);
}

static void bind_parameter(hlsl_emitter *emitter, const hlsl_instance *instance, uint32_t index)
{
    spvb_module *module = emitter->module;
    const hlsl_variable *parameter = instance->function->parameters.items[index];
    bool is_shared = instance->shared[index] != HLSL_NOT_SHARED;
    spvb_id value = spvb_parameter(module, index);
    hlsl_reference *reference = NULL;

    spvb_hlsl_set_debug_span(emitter, parameter->span);
    if (parameter->name) {
        spvb_name_parameter(module, index, parameter->name->text);
    }
    spvb_hlsl_apply_attributes(emitter, parameter->attributes, value);
    if (is_shared) {
        /* The function may also name that memory, or be passed it twice. */
        spvb_decorate(module, value, SpvDecorationAliased, 0);
    }
    if (is_shared || spvb_hlsl_takes_pointer(instance->function, index)) {
        reference =
            spvb_hlsl_reference_to(emitter, parameter->type, spvb_dereference(module, value));
    } else if (parameter->is_written || parameter->is_indexed_at_run_time ||
               parameter->is_addressed || (parameter->qualifiers & HLSL_PRECISE)) {
        spvb_hlsl_define_local(emitter, parameter, value);
        return;
    } else {
        reference = spvb_hlsl_temporary(emitter, parameter->type, value);
    }
    reference->is_local = !is_shared;
    reference->is_outliving = is_shared;
    spvb_hlsl_bind_variable(emitter, parameter, reference);
}

static void emit_body(hlsl_emitter *emitter, hlsl_instance *callee)
{
    hlsl_body_state *bodies = emitter->bodies;
    const hlsl_function *function = callee->function;
    hlsl_frame *outer = bodies->frame;
    hlsl_frame frame = {.function = function};

    spvb_hlsl_set_span(emitter->module, function->span);
    spvb_hlsl_set_debug_span(emitter, function->span);
    spvb_function_begin(emitter->module, callee->id);
    bodies->open_function = callee;
    if (is_exported(function) && !emitter->entry_point) {
        spvb_hlsl_initialize_for_export(emitter, function);
    }
    bodies->frame = &frame;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        bind_parameter(emitter, callee, i);
    }
    spvb_hlsl_emit_statements(emitter, function->body->body);
    spvb_function_end(emitter->module);
    bodies->frame = outer;
    bodies->open_function = NULL;
}

static void depend_on_entry(hlsl_emitter *emitter, hlsl_instance *function)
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
        const hlsl_instance *function = bodies->entry_dependents.items[i];
        for (uint32_t j = 0; j < function->callers.count; j++) {
            depend_on_entry(emitter, function->callers.items[j]);
        }
    }
    while (bodies->entry_dependents.count) {
        hlsl_instance *function = SPVB_POP(&bodies->entry_dependents);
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
spvb_id spvb_hlsl_emit_inlined(hlsl_emitter *emitter, const hlsl_function *function)
{
    spvb_module *module = emitter->module;
    const hlsl_statement *first = function->body->body;
    hlsl_frame *outer = emitter->bodies->frame;
    hlsl_frame frame = {.function = function};
    hlsl_statement_list statements = {0};

    spvb_hlsl_apply_attributes(emitter, function->attributes, SPVB_NO_ID);
    spvb_hlsl_list_statements(emitter->unit, first, &statements);
    if (outer->function) {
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
