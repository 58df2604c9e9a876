/* Builds, passes and follows access paths: see access_paths.h. */
#include "frontend-hlsl/emit/calls/access_paths.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

typedef SPVB_ARRAY(spvb_id *) value_pointers;

/* Whether it selects a part of its first operand, as opposed to being a root. */
static bool is_step(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    if (lvalue->kind == HLSL_ELEMENT) {
        const hlsl_type *whole = lvalue->operands[0]->type;
        return spvb_hlsl_unwrap_patch(emitter, whole) != whole;
    }
    return lvalue->kind == HLSL_FIELD || lvalue->kind == HLSL_INDEX || lvalue->kind == HLSL_SWIZZLE;
}

static bool is_global(const hlsl_variable *variable)
{
    return variable->storage >= HLSL_STORAGE_STATIC;
}

static bool starts_path(hlsl_emitter *emitter, const hlsl_expression *root)
{
    if (root->kind == HLSL_ELEMENT || root->kind == HLSL_CONTENTS) {
        const hlsl_type *holder = root->operands[0]->type;
        return spvb_hlsl_is_pointer(holder) ||
               (spvb_hlsl_is_resource(holder) && holder->object->kind != HLSL_OBJECT_TEXTURE);
    }
    if (root->kind != HLSL_VARIABLE || root->variable->storage == HLSL_STORAGE_UNIFORM) {
        return root->kind == HLSL_VARIABLE;
    }
    const hlsl_reference *reference = spvb_hlsl_variable_reference(emitter, root->variable);
    return is_global(root->variable) ? !reference->is_local : reference->path != NULL;
}

bool spvb_hlsl_is_addressable(const hlsl_expression *lvalue)
{
    bool is_copied =
        lvalue->kind == HLSL_SWIZZLE &&
        (lvalue->type->leaf_count > 1 || lvalue->operands[0]->type->kind == HLSL_TYPE_MATRIX);

    return lvalue->is_lvalue && !spvb_hlsl_is_bit_field(lvalue) && !is_copied;
}

bool spvb_hlsl_has_path(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    while (lvalue->kind == HLSL_SEQUENCE && lvalue->is_lvalue) {
        lvalue = lvalue->operands[1];
    }
    if (!spvb_hlsl_is_addressable(lvalue)) {
        return false;
    }
    while (is_step(emitter, lvalue)) {
        lvalue = lvalue->operands[0];
    }
    return starts_path(emitter, lvalue);
}

bool spvb_hlsl_is_in_static(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    const hlsl_expression *root = spvb_hlsl_root(lvalue);
    const hlsl_variable *start = root->kind == HLSL_VARIABLE ? root->variable : NULL;

    if (start && !is_global(start)) {
        start = spvb_hlsl_variable_reference(emitter, start)->path->global;
    }
    return start && start->storage == HLSL_STORAGE_STATIC;
}

static hlsl_access_path *copy_of(hlsl_emitter *emitter, const hlsl_access_path *path)
{
    spvb_arena *arena = &emitter->unit->arena;
    hlsl_access_path *copy = spvb_arena_copy(arena, path, 1, sizeof *path);

    copy->buffer = (hlsl_choice){.selector = path->buffer.selector};
    for (uint32_t i = 0; i < path->buffer.candidates.count; i++) {
        SPVB_PUSH(arena, &copy->buffer.candidates, path->buffer.candidates.items[i]);
    }
    copy->steps.items = NULL;
    copy->steps.count = copy->steps.capacity = 0;
    for (uint32_t i = 0; i < path->steps.count; i++) {
        SPVB_PUSH(arena, &copy->steps, path->steps.items[i]);
    }
    return copy;
}

/* Always a uint, so that int and uint indices share a specialization. */
static spvb_id emit_index(hlsl_emitter *emitter, const hlsl_expression *index)
{
    spvb_id value = spvb_hlsl_emit_value(emitter, index);
    uint64_t known = 0;

    return spvb_hlsl_known_bits(emitter, value, &known)
               ? spvb_hlsl_word(emitter, (uint32_t)known)
               : spvb_convert(emitter->module, spvb_type_uint(emitter->module, 32), value);
}

static hlsl_buffer_index classify_index(hlsl_emitter *emitter, hlsl_choice buffer)
{
    bool may_pass_constants = true;

    for (uint32_t i = 0; i < buffer.candidates.count; i++) {
        hlsl_resource resource = buffer.candidates.items[i].resource;
        if (resource.index && !spvb_is_constant(emitter->module, resource.index)) {
            return HLSL_INDEX_MAY_DIVERGE;
        }
        may_pass_constants &= spvb_hlsl_implies_dynamic_indexing(resource.descriptor);
    }
    return may_pass_constants ? HLSL_INDEX_IS_UNIFORM : HLSL_INDEX_IS_FIXED;
}

static hlsl_access_path *emit_start(hlsl_emitter *emitter, const hlsl_expression *root)
{
    if (root->kind == HLSL_VARIABLE && !is_global(root->variable)) {
        return copy_of(emitter, spvb_hlsl_variable_reference(emitter, root->variable)->path);
    }
    hlsl_access_path *path = HLSL_NEW(emitter->unit, hlsl_access_path);
    if (root->kind == HLSL_VARIABLE) {
        path->global = root->variable;
        if (spvb_hlsl_is_private(root->variable)) {
            path->address = spvb_address(
                emitter->module, spvb_hlsl_variable_reference(emitter, root->variable)->place);
        }
        return path;
    }
    path->access = root;
    if (spvb_hlsl_is_pointer(root->operands[0]->type)) {
        path->operand = spvb_hlsl_emit_value(emitter, root->operands[0]);
        return path;
    }
    path->buffer = spvb_hlsl_emit_choice(emitter, root->operands[0]);
    path->buffer_index = classify_index(emitter, path->buffer);
    if (root->kind == HLSL_ELEMENT) {
        path->operand = emit_index(emitter, root->operands[1]);
    }
    return path;
}

/* A constant index into a plain array is passed as a value, so that calls share a function. Among
 * stage variables or resources it stays in the path, since it decides which of them the shader
 * uses. */
static hlsl_path_step emit_step(hlsl_emitter *emitter, const hlsl_access_path *path,
                                const hlsl_expression *part)
{
    const hlsl_type *whole = part->operands[0]->type;
    uint64_t known = 0;

    if (part->kind == HLSL_SWIZZLE) {
        return (hlsl_path_step){.swizzle = part};
    }
    if (part->kind == HLSL_FIELD) {
        return (hlsl_path_step){.field = part->field};
    }
    spvb_id index = emit_index(emitter, part->operands[1]);
    bool is_scattered = whole->kind != HLSL_TYPE_ARRAY || whole->has_objects ||
                        (path->stage_memory && path->stage_memory->accessors);
    uint32_t count = spvb_hlsl_part_count(spvb_hlsl_unwrap_patch(emitter, whole));
    return is_scattered && spvb_hlsl_known_bits(emitter, index, &known) && known < count
               ? (hlsl_path_step){.field = (uint32_t)known}
               : (hlsl_path_step){.index = index};
}

static hlsl_access_path *emit_path(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    for (; lvalue->kind == HLSL_SEQUENCE; lvalue = lvalue->operands[1]) {
        spvb_hlsl_emit_effect(emitter, lvalue->operands[0]);
    }
    if (!is_step(emitter, lvalue)) {
        return emit_start(emitter, lvalue);
    }
    spvb_hlsl_descend(emitter->unit, lvalue->span);
    hlsl_access_path *path = emit_path(emitter, lvalue->operands[0]);
    hlsl_path_step step = emit_step(emitter, path, lvalue);
    SPVB_PUSH(&emitter->unit->arena, &path->steps, step);
    spvb_hlsl_ascend(emitter->unit);
    return path;
}

hlsl_access_path *spvb_hlsl_emit_path(hlsl_emitter *emitter, const hlsl_expression *lvalue,
                                      const hlsl_type *type)
{
    hlsl_access_path *path = emit_path(emitter, lvalue);

    if (type != lvalue->type) {
        SPVB_PUSH(&emitter->unit->arena, &path->steps, (hlsl_path_step){.shape = type});
    }
    return path;
}

static hlsl_reference *start_of(hlsl_emitter *emitter, const hlsl_access_path *path)
{
    if (path->address) {
        hlsl_reference *whole = spvb_hlsl_reference_to(
            emitter, path->global->type, spvb_dereference(emitter->module, path->address));
        whole->is_precise = path->global->qualifiers & HLSL_PRECISE;
        return whole;
    }
    if (!path->access) {
        return path->global ? spvb_hlsl_variable_reference(emitter, path->global)
                            : path->stage_memory;
    }
    return spvb_hlsl_is_pointer(path->access->operands[0]->type)
               ? spvb_hlsl_pointee(emitter, path->access, path->operand)
               : spvb_hlsl_access_chosen(emitter, path->access, path->buffer, &path->operand);
}

hlsl_reference *spvb_hlsl_follow_path(hlsl_emitter *emitter, const hlsl_access_path *path)
{
    hlsl_reference *reference = start_of(emitter, path);

    for (uint32_t i = 0; i < path->steps.count; i++) {
        hlsl_path_step step = path->steps.items[i];
        if (step.shape) {
            reference = spvb_hlsl_reshape(emitter, reference, step.shape);
        } else if (step.swizzle) {
            reference = spvb_hlsl_swizzle(emitter, reference, step.swizzle);
        } else {
            reference = spvb_hlsl_step(emitter, reference, step.field, step.index);
        }
    }
    reference = spvb_arena_copy(&emitter->unit->arena, reference, 1, sizeof *reference);
    reference->path = path;
    return reference;
}

/* Lists the fields of a path that a call passes, in the order of the parameters. The first
 * `diverging_count` are indices of buffers that may need NonUniform. */
static value_pointers passed_values_of(hlsl_emitter *emitter, hlsl_access_path *path,
                                       uint32_t *diverging_count)
{
    spvb_arena *arena = &emitter->unit->arena;
    value_pointers passed = {0};

    for (uint32_t i = 0; i < path->buffer.candidates.count; i++) {
        spvb_id *index = &path->buffer.candidates.items[i].resource.index;
        if (*index && path->buffer_index != HLSL_INDEX_IS_FIXED) {
            SPVB_PUSH(arena, &passed, index);
        }
    }
    *diverging_count = path->buffer_index == HLSL_INDEX_MAY_DIVERGE ? passed.count : 0;
    if (path->address) {
        SPVB_PUSH(arena, &passed, &path->address);
    }
    if (path->buffer.selector) {
        SPVB_PUSH(arena, &passed, &path->buffer.selector);
    }
    if (path->operand) {
        SPVB_PUSH(arena, &passed, &path->operand);
    }
    for (uint32_t i = 0; i < path->steps.count; i++) {
        if (path->steps.items[i].index) {
            SPVB_PUSH(arena, &passed, &path->steps.items[i].index);
        }
    }
    return passed;
}

void spvb_hlsl_list_path_values(hlsl_emitter *emitter, const hlsl_access_path *path,
                                hlsl_ids *values)
{
    uint32_t diverging_count = 0;
    value_pointers passed = passed_values_of(emitter, copy_of(emitter, path), &diverging_count);

    for (uint32_t i = 0; i < passed.count; i++) {
        SPVB_PUSH(&emitter->unit->arena, values, *passed.items[i]);
    }
}

hlsl_access_path *spvb_hlsl_receive_path(hlsl_emitter *emitter, const hlsl_access_path *path,
                                         uint32_t *next)
{
    hlsl_access_path *received = copy_of(emitter, path);
    uint32_t diverging_count = 0;
    value_pointers passed = passed_values_of(emitter, received, &diverging_count);

    for (uint32_t i = 0; i < passed.count; i++) {
        spvb_id value = spvb_parameter(emitter->module, (*next)++);
        *passed.items[i] = i < diverging_count ? spvb_hlsl_passed_index(emitter, value) : value;
    }
    if (received->address) {
        /* The function may also name that static, or be passed it twice. */
        spvb_decorate(emitter->module, received->address, SpvDecorationAliased, 0);
    }
    return received;
}

static void add_to_key(hlsl_emitter *emitter, spvb_word_array *key, uint64_t fact)
{
    SPVB_PUSH(&emitter->unit->arena, key, (uint32_t)fact);
    SPVB_PUSH(&emitter->unit->arena, key, (uint32_t)(fact >> 32));
}

static uint64_t lanes_of(const hlsl_expression *swizzle)
{
    uint64_t lanes = 1;

    for (uint32_t i = 0; i < swizzle->type->columns; i++) {
        lanes = lanes << 8 | swizzle->lanes[i];
    }
    return lanes;
}

void spvb_hlsl_append_path_key(hlsl_emitter *emitter, const hlsl_access_path *path,
                               spvb_word_array *key)
{
    if (path->address) {
        add_to_key(
            emitter, key,
            spvb_key_pair(path->global->type->number, path->global->qualifiers & HLSL_PRECISE));
    } else {
        add_to_key(emitter, key,
                   path->global ? (uintptr_t)path->global : (uintptr_t)path->stage_memory);
    }
    add_to_key(emitter, key, path->access ? path->access->operands[0]->type->number : 0);
    add_to_key(emitter, key, spvb_key_pair(path->address != SPVB_NO_ID, path->buffer_index));
    add_to_key(emitter, key, spvb_key_pair(path->buffer.candidates.count, path->steps.count));
    for (uint32_t i = 0; i < path->buffer.candidates.count; i++) {
        hlsl_candidate candidate = path->buffer.candidates.items[i];
        spvb_id index = candidate.resource.index;
        add_to_key(emitter, key,
                   spvb_key_pair(spvb_hlsl_descriptor_number(candidate.resource.descriptor),
                                 candidate.label));
        add_to_key(emitter, key,
                   index && path->buffer_index != HLSL_INDEX_IS_FIXED
                       ? spvb_type_of(emitter->module, index)
                       : index);
    }
    for (uint32_t i = 0; i < path->steps.count; i++) {
        hlsl_path_step step = path->steps.items[i];
        add_to_key(emitter, key, step.swizzle ? lanes_of(step.swizzle) : step.index != SPVB_NO_ID);
        add_to_key(emitter, key,
                   spvb_key_pair(step.shape ? step.shape->number + 1 : 0, step.field));
    }
}
