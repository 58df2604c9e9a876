/* Makes a descriptor for each uniform global, in the order in which DXC binds them, and finishes
 * them once all code is emitted. */
#include "frontend-hlsl/emit/resources/resources.h"

static hlsl_descriptor *describe(hlsl_emitter *emitter, hlsl_descriptor_kind kind,
                                 const hlsl_variable *variable)
{
    return spvb_hlsl_new_descriptor(
        emitter, (hlsl_descriptor){.kind = kind,
                                   .name = variable->name ? variable->name->text : NULL,
                                   .span = variable->span,
                                   .type = spvb_hlsl_innermost(variable->type),
                                   .declaration = variable,
                                   .attributes = variable->attributes,
                                   .qualifiers = variable->qualifiers,
                                   .length = spvb_hlsl_flat_length(variable->type)});
}

/* `copies` is the total length of the arrays of structs around it, or 0 if there are none. */
static void describe_resource(hlsl_emitter *emitter, hlsl_descriptor *resource, uint32_t copies)
{
    bool is_bounded = resource->length && resource->length != HLSL_UNBOUNDED;

    resource->piece_count = resource->parent ? spvb_hlsl_bindings_for(copies) : 0;
    if (is_bounded && emitter->unit->options.flattens_resource_arrays) {
        resource->piece_count = spvb_hlsl_bindings_for(copies) * resource->length;
    }
    spvb_hlsl_choose_storage(emitter, resource, spvb_hlsl_register_letter(resource->type));
    if (resource->type->element) {
        spvb_hlsl_check_struct_offsets(emitter, resource->type->element, resource->layout);
    }
    if (resource->type->object->flags & (HLSL_OBJECT_APPENDS | HLSL_OBJECT_CONSUMES)) {
        spvb_hlsl_reserve_counter(emitter, resource);
    }
}

static void describe_parts(hlsl_emitter *emitter, hlsl_descriptor *whole, uint32_t copies)
{
    hlsl_variables fields = whole->type->fields;
    uint32_t offset = 0;

    if (whole->length == HLSL_UNBOUNDED && (copies || whole->type->kind == HLSL_TYPE_STRUCT)) {
        spvb_hlsl_error(emitter->unit, whole->span,
                        "'%s' needs a length, since each struct in an array has its own bindings",
                        whole->name);
        return;
    }
    if (whole->type->kind != HLSL_TYPE_STRUCT) {
        describe_resource(emitter, whole, copies);
        return;
    }
    emitter->resources->arrays_take_ranges = true;
    copies = whole->length ? spvb_hlsl_bindings_for(copies) * whole->length : copies;
    whole->kind = HLSL_DESCRIBES_STRUCT;
    whole->fields = SPVB_NEW(&emitter->unit->arena, hlsl_descriptor *, fields.count);
    for (uint32_t i = 0; i < fields.count; i++) {
        uint32_t bindings = spvb_hlsl_contents_of(emitter, fields.items[i]->type, 0).bindings;
        if (!bindings || !spvb_hlsl_check_global(emitter, fields.items[i])) {
            continue;
        }
        hlsl_descriptor *field = describe(emitter, HLSL_DESCRIBES_RESOURCE, fields.items[i]);
        field->qualifiers |= whole->qualifiers & HLSL_COHERENT;
        field->parent = whole;
        field->range = whole->range;
        field->offset = offset;
        offset += bindings;
        whole->fields[i] = field;
        describe_parts(emitter, field, copies);
    }
}

/* Push constants and shader records are blocks without a binding. */
static bool is_bound(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    hlsl_resource_state *state = emitter->resources;

    if (!spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_PUSH_CONSTANT)) {
        return !spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_SHADER_RECORD);
    }
    if (state->push_constants) {
        spvb_hlsl_error(emitter->unit, descriptor->span,
                        "a shader can have only one block of push constants");
        spvb_hlsl_note(emitter->unit, state->push_constants->span, "the first is '%s'",
                       state->push_constants->name);
    } else {
        state->push_constants = descriptor;
    }
    return false;
}

static void bind(hlsl_emitter *emitter, hlsl_descriptor *descriptor, const hlsl_register *registers,
                 hlsl_binding_range range)
{
    spvb_hlsl_check_bound(emitter, descriptor, registers, range.letter);
    if (is_bound(emitter, descriptor)) {
        descriptor->range = spvb_hlsl_add_binding_range(emitter, descriptor, registers, range);
    }
}

static hlsl_descriptor *add_resources(hlsl_emitter *emitter, const hlsl_variable *variable,
                                      uint32_t bindings)
{
    hlsl_descriptor *root = describe(emitter, HLSL_DESCRIBES_RESOURCE, variable);
    hlsl_binding_range range = {.count = bindings};

    if (root->type->kind == HLSL_TYPE_OBJECT) {
        range.letter = spvb_hlsl_register_letter(root->type);
    }
    if (root->type->kind != HLSL_TYPE_OBJECT || root->type->object->kind != HLSL_OBJECT_RAY_QUERY) {
        bind(emitter, root, variable->annotations.registers, range);
    }
    describe_parts(emitter, root, 0);
    return root;
}

static hlsl_descriptor *globals_block(hlsl_emitter *emitter, hlsl_span first_member)
{
    hlsl_resource_state *state = emitter->resources;
    hlsl_binding_range range = {.at = emitter->unit->options.globals, .count = 1, .letter = 'b'};

    if (!state->globals) {
        state->globals =
            spvb_hlsl_new_descriptor(emitter, (hlsl_descriptor){.kind = HLSL_DESCRIBES_MEMBERS,
                                                                .name = "$Globals",
                                                                .is_globals = true,
                                                                .span = first_member});
        spvb_hlsl_choose_storage(emitter, state->globals, range.letter);
        bind(emitter, state->globals, NULL, range);
    }
    return state->globals;
}

/* `buffer` is the cbuffer that it is declared in, or NULL. */
static void add_uniform(hlsl_emitter *emitter, hlsl_variable *variable, hlsl_descriptor *buffer)
{
    spvb_arena *arena = &emitter->unit->arena;
    hlsl_uniform *uniform = HLSL_NEW(emitter->unit, hlsl_uniform);
    hlsl_contents contents = spvb_hlsl_contents_of(emitter, variable->type, 0);

    spvb_map_set_pointer(arena, &emitter->resources->uniforms, variable->number, uniform);
    if (spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_CONSTANT_ID)) {
        return;
    }
    if (contents.bindings) {
        uniform->resources = add_resources(emitter, variable, contents.bindings);
    } else if (spvb_hlsl_is_opaque(spvb_hlsl_innermost(variable->type)) ||
               spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_STORAGE_CLASS)) {
        uniform->block = describe(emitter, HLSL_DESCRIBES_OPAQUE, variable);
        uniform->block->storage = SpvStorageClassUniformConstant;
        bind(emitter, uniform->block, variable->annotations.registers,
             (hlsl_binding_range){.count = 1});
        return;
    } else if (spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_PUSH_CONSTANT)) {
        uniform->block = describe(emitter, HLSL_DESCRIBES_PUSHED_STRUCT, variable);
        spvb_hlsl_choose_storage(emitter, uniform->block, 'b');
        bind(emitter, uniform->block, NULL, (hlsl_binding_range){0});
        spvb_hlsl_check_struct_offsets(emitter, variable->type, uniform->block->layout);
        return;
    }
    if (contents.has_data) {
        uniform->block = buffer ? buffer : globals_block(emitter, variable->span);
        uniform->member = uniform->block->members.count;
        SPVB_PUSH(arena, &uniform->block->members, variable);
    }
}

/* The resources in a cbuffer are bound before it, and without data it takes no binding. */
static void add_buffer(hlsl_emitter *emitter, const hlsl_buffer *buffer)
{
    hlsl_binding_range range = {.count = 1, .letter = buffer->is_texture ? 't' : 'b'};
    hlsl_descriptor *block =
        spvb_hlsl_new_descriptor(emitter, (hlsl_descriptor){.kind = HLSL_DESCRIBES_MEMBERS,
                                                            .name = buffer->name->text,
                                                            .span = buffer->span,
                                                            .attributes = buffer->attributes});

    for (uint32_t i = 0; i < buffer->members.count; i++) {
        if (spvb_hlsl_check_global(emitter, buffer->members.items[i])) {
            add_uniform(emitter, buffer->members.items[i], block);
        }
    }
    if (block->members.count) {
        spvb_hlsl_choose_storage(emitter, block, range.letter);
        bind(emitter, block, buffer->annotations.registers, range);
        spvb_hlsl_check_offsets(emitter, block);
    }
}

void spvb_hlsl_describe_resources(hlsl_emitter *emitter)
{
    const hlsl_program *program = emitter->program;
    hlsl_resource_state *state = HLSL_NEW(emitter->unit, hlsl_resource_state);
    uint32_t buffer = 0;

    emitter->resources = state;
    state->arrays_take_ranges = emitter->unit->options.flattens_resource_arrays;
    for (uint32_t i = 0; i < program->globals.count; i++) {
        hlsl_variable *variable = program->globals.items[i];
        while (buffer < program->buffers.count &&
               program->buffers.items[buffer]->first_global <= i) {
            add_buffer(emitter, program->buffers.items[buffer++]);
        }
        if (!variable->buffer && spvb_hlsl_check_global(emitter, variable) &&
            variable->storage == HLSL_STORAGE_UNIFORM) {
            add_uniform(emitter, variable, NULL);
        }
    }
    if (state->globals) {
        spvb_hlsl_check_offsets(emitter, state->globals);
    }
    spvb_hlsl_check_combined_samplers(emitter);
}

static void preserve(hlsl_emitter *emitter, hlsl_descriptor *descriptor)
{
    /* A combined sampler has no variable but its texture's. */
    bool is_combined_sampler = descriptor->kind == HLSL_DESCRIBES_RESOURCE &&
                               descriptor->type->object->kind == HLSL_OBJECT_SAMPLER &&
                               spvb_hlsl_is_combined((hlsl_resource){.descriptor = descriptor});

    for (uint32_t i = 0; i < descriptor->piece_count; i++) {
        spvb_hlsl_piece(emitter, descriptor, i);
    }
    if (!descriptor->range || descriptor->piece_count || is_combined_sampler ||
        descriptor->kind == HLSL_DESCRIBES_STRUCT) {
        return;
    }
    spvb_hlsl_declare_descriptor(emitter, descriptor);
    if (descriptor->whole->counter_range) {
        spvb_hlsl_counter_of(emitter, descriptor);
    }
}

void spvb_hlsl_finish_resources(hlsl_emitter *emitter)
{
    const hlsl_resource_state *state = emitter->resources;

    if (emitter->unit->error_count) {
        return;
    }
    spvb_hlsl_reserve_bindings(emitter);
    /* Pieces and counters join the list during the loop. */
    for (uint32_t i = 0; emitter->unit->options.preserves_bindings && i < state->descriptors.count;
         i++) {
        preserve(emitter, state->descriptors.items[i]);
    }
    spvb_hlsl_assign_bindings(emitter);
}
