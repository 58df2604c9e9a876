/* Creates and interns types. Object and dependent types are found in a map by their hash, and on a
 * collision by the keys after it. */
#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/check/program.h"

const hlsl_scalar_facts spvb_hlsl_scalars[HLSL_SCALAR_COUNT] = {
    [HLSL_BOOL] = {"bool", HLSL_BOOLEAN, 32, false},
    [HLSL_LITERAL_INT] = {"int", HLSL_SIGNED_INTEGER, 32, false},
    [HLSL_MIN12INT] = {"min12int", HLSL_SIGNED_INTEGER, 32, true},
    [HLSL_MIN16INT] = {"min16int", HLSL_SIGNED_INTEGER, 32, true},
    [HLSL_MIN16UINT] = {"min16uint", HLSL_UNSIGNED_INTEGER, 32, true},
    [HLSL_PROMOTED_MIN12INT] = {"min12int", HLSL_SIGNED_INTEGER, 16, false},
    [HLSL_PROMOTED_MIN16INT] = {"min16int", HLSL_SIGNED_INTEGER, 16, false},
    [HLSL_PROMOTED_MIN16UINT] = {"min16uint", HLSL_UNSIGNED_INTEGER, 16, false},
    [HLSL_INT16] = {"int16_t", HLSL_SIGNED_INTEGER, 16, false},
    [HLSL_UINT16] = {"uint16_t", HLSL_UNSIGNED_INTEGER, 16, false},
    [HLSL_INT] = {"int", HLSL_SIGNED_INTEGER, 32, false},
    [HLSL_UINT] = {"uint", HLSL_UNSIGNED_INTEGER, 32, false},
    [HLSL_PACKED_INT8] = {"int8_t4_packed", HLSL_UNSIGNED_INTEGER, 32, false},
    [HLSL_PACKED_UINT8] = {"uint8_t4_packed", HLSL_UNSIGNED_INTEGER, 32, false},
    [HLSL_INT64] = {"int64_t", HLSL_SIGNED_INTEGER, 64, false},
    [HLSL_UINT64] = {"uint64_t", HLSL_UNSIGNED_INTEGER, 64, false},
    [HLSL_LITERAL_FLOAT] = {"float", HLSL_FLOATING, 32, false},
    [HLSL_MIN10FLOAT] = {"min10float", HLSL_FLOATING, 32, true},
    [HLSL_MIN16FLOAT] = {"min16float", HLSL_FLOATING, 32, true},
    [HLSL_PROMOTED_MIN10FLOAT] = {"min10float", HLSL_FLOATING, 16, false},
    [HLSL_PROMOTED_MIN16FLOAT] = {"min16float", HLSL_FLOATING, 16, false},
    [HLSL_FLOAT16] = {"half", HLSL_FLOATING, 16, false},
    [HLSL_HALF] = {"half", HLSL_FLOATING, 32, false},
    [HLSL_FLOAT] = {"float", HLSL_FLOATING, 32, false},
    [HLSL_DOUBLE] = {"double", HLSL_FLOATING, 64, false},
};

hlsl_scalar spvb_hlsl_unsigned_scalar(hlsl_scalar scalar)
{
    static const hlsl_scalar counterparts[HLSL_SCALAR_COUNT] = {
        [HLSL_MIN12INT] = HLSL_MIN16UINT,
        [HLSL_MIN16INT] = HLSL_MIN16UINT,
        [HLSL_PROMOTED_MIN12INT] = HLSL_PROMOTED_MIN16UINT,
        [HLSL_PROMOTED_MIN16INT] = HLSL_PROMOTED_MIN16UINT,
        [HLSL_INT16] = HLSL_UINT16,
        [HLSL_INT] = HLSL_UINT,
        [HLSL_INT64] = HLSL_UINT64,
    };

    return counterparts[scalar] ? counterparts[scalar] : scalar;
}

hlsl_types *spvb_hlsl_start_types(hlsl_unit *unit)
{
    hlsl_types *types = HLSL_NEW(unit, hlsl_types);

    types->unit = unit;
    return types;
}

static hlsl_type *new_type(hlsl_types *types, hlsl_type_kind kind, uint32_t leaf_count)
{
    hlsl_type *type = HLSL_NEW(types->unit, hlsl_type);

    type->kind = kind;
    type->number = types->count++;
    type->leaf_count = leaf_count;
    type->is_complete = true;
    return type;
}

static const hlsl_type *plain_type(hlsl_types *types, hlsl_type_kind kind)
{
    if (!types->plain[kind]) {
        types->plain[kind] = new_type(types, kind, kind != HLSL_TYPE_VOID);
    }
    return types->plain[kind];
}

const hlsl_type *spvb_hlsl_error_type(hlsl_types *types)
{
    return plain_type(types, HLSL_TYPE_ERROR);
}

const hlsl_type *spvb_hlsl_void_type(hlsl_types *types)
{
    return plain_type(types, HLSL_TYPE_VOID);
}

const hlsl_type *spvb_hlsl_string_type(hlsl_types *types)
{
    return plain_type(types, HLSL_TYPE_STRING);
}

const hlsl_type *spvb_hlsl_new_numeric_type(hlsl_types *types, hlsl_type_kind kind,
                                            hlsl_scalar scalar, uint32_t rows, uint32_t columns)
{
    hlsl_type *type = new_type(types, kind, rows * columns);

    type->scalar = scalar;
    type->rows = (uint8_t)rows;
    type->columns = (uint8_t)columns;
    return type;
}

/* Adds `count` parts to the totals of an array or a struct, and enforces the limits on types. */
static void add_part(hlsl_types *types, hlsl_type *whole, const hlsl_type *part, uint64_t count,
                     hlsl_span span)
{
    /* An empty struct counts here, since a walk of the type would visit it. */
    uint64_t total =
        whole->part_total + count * (part->part_total ? part->part_total : part->leaf_count + 1);

    if (total > SPVB_LIMIT_HLSL_TYPE_SIZE) {
        spvb_hlsl_fatal(types->unit, span, "this type is past the limit of %u elements and scalars",
                        SPVB_LIMIT_HLSL_TYPE_SIZE);
    }
    if (part->depth >= SPVB_LIMIT_HLSL_TYPE_DEPTH) {
        spvb_hlsl_fatal(types->unit, span, "this type nests past the limit of %u levels",
                        SPVB_LIMIT_HLSL_TYPE_DEPTH);
    }
    whole->part_total = (uint32_t)total;
    whole->leaf_count += (uint32_t)count * part->leaf_count;
    whole->depth = part->depth >= whole->depth ? part->depth + 1 : whole->depth;
    whole->has_objects |= part->has_objects;
    whole->has_ray_queries |= part->has_ray_queries;
    whole->has_vulkan_types |= part->has_vulkan_types;
}

const hlsl_type *spvb_hlsl_array_type(hlsl_types *types, const hlsl_type *element, uint32_t length,
                                      hlsl_span span)
{
    uint64_t key = spvb_key_pair(element->number, length);
    hlsl_type *array = spvb_map_get_pointer(&types->arrays, key);

    if (element->kind == HLSL_TYPE_ERROR) {
        return element;
    }
    if (!array) {
        array = new_type(types, HLSL_TYPE_ARRAY, 0);
        array->element = element;
        array->length = length;
        add_part(types, array, element, length, span);
        spvb_map_set_pointer(&types->unit->arena, &types->arrays, key, array);
    }
    return array;
}

hlsl_type *spvb_hlsl_named_type(hlsl_types *types, hlsl_type_kind kind, hlsl_name *name,
                                hlsl_span span)
{
    bool is_enum = kind == HLSL_TYPE_ENUM;
    hlsl_type *type = new_type(types, kind, is_enum);

    type->name = name;
    type->span = span;
    type->rows = is_enum;
    type->columns = is_enum;
    type->is_complete = is_enum;
    return type;
}

void spvb_hlsl_finish_struct(hlsl_types *types, hlsl_type *type)
{
    for (uint32_t i = 0; i < type->fields.count; i++) {
        add_part(types, type, type->fields.items[i]->type, 1, type->span);
    }
    type->is_complete = true;
}

uint64_t spvb_hlsl_hash_arguments(uint64_t hash, hlsl_arguments arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        const hlsl_argument *argument = &arguments.items[i];
        hash =
            spvb_hash_add(hash, argument->is_value ? argument->value : argument->of.type->number);
    }
    return spvb_hash_add(hash, arguments.count);
}

bool spvb_hlsl_same_arguments(hlsl_arguments a, hlsl_arguments b)
{
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        const hlsl_argument *first = &a.items[i];
        const hlsl_argument *second = &b.items[i];
        bool is_same = first->is_value ? first->value == second->value
                                       : first->of.type == second->of.type &&
                                             first->of.qualifiers == second->of.qualifiers;
        if (!is_same || first->is_value != second->is_value) {
            return false;
        }
    }
    return a.count == b.count;
}

const hlsl_type *spvb_hlsl_object_type(hlsl_types *types, const hlsl_object *object,
                                       const hlsl_type *element, hlsl_arguments arguments)
{
    uint64_t key = spvb_hlsl_hash_arguments(spvb_hash_add(0, (uintptr_t)object), arguments);
    hlsl_type *type = NULL;

    for (; (type = spvb_map_get_pointer(&types->objects, key)); key++) {
        if (type->object == object && type->element == element &&
            spvb_hlsl_same_arguments(type->arguments, arguments)) {
            return type;
        }
    }
    type = new_type(types, HLSL_TYPE_OBJECT, 1);
    type->object = object;
    type->element = element;
    type->depth = element ? element->depth + 1 : 0;
    type->arguments.items = spvb_arena_copy(&types->unit->arena, arguments.items, arguments.count,
                                            sizeof *arguments.items);
    type->arguments.count = arguments.count;
    type->has_vulkan_types = spvb_hlsl_is_vulkan_type(type);
    type->has_objects = !type->has_vulkan_types;
    type->has_ray_queries = object->kind == HLSL_OBJECT_RAY_QUERY;
    spvb_map_set_pointer(&types->unit->arena, &types->objects, key, type);
    return type;
}

const hlsl_type *spvb_hlsl_dependent_type(hlsl_types *types, const hlsl_type *parts)
{
    uint64_t key = spvb_hash_add(spvb_key_pair(parts->form, parts->length), (uintptr_t)parts->name);
    hlsl_type *type = NULL;

    key = spvb_hlsl_hash_arguments(spvb_hash_add(key, (uintptr_t)parts->element), parts->arguments);
    for (; (type = spvb_map_get_pointer(&types->dependent, key)); key++) {
        if (type->form == parts->form && type->element == parts->element &&
            type->length == parts->length && type->name == parts->name &&
            spvb_hlsl_same_arguments(type->arguments, parts->arguments)) {
            return type;
        }
    }
    type = spvb_arena_copy(&types->unit->arena, parts, 1, sizeof *parts);
    type->kind = HLSL_TYPE_DEPENDENT;
    type->number = types->count++;
    type->placeholders =
        type->form == HLSL_FORM_PLACEHOLDER ? spvb_hlsl_placeholder_bit(type->length) : 0;
    type->placeholders |= type->element ? type->element->placeholders : 0;
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        type->placeholders |= type->arguments.items[i].of.type->placeholders;
    }
    spvb_map_set_pointer(&types->unit->arena, &types->dependent, key, type);
    return type;
}

uint32_t spvb_hlsl_part_count(const hlsl_type *type)
{
    switch (type->kind) {
    case HLSL_TYPE_VECTOR:
        return type->columns;
    case HLSL_TYPE_MATRIX:
        return type->rows;
    case HLSL_TYPE_ARRAY:
        return type->length;
    case HLSL_TYPE_STRUCT:
        return type->fields.count;
    default:
        return 0;
    }
}

const hlsl_type *spvb_hlsl_part_type(hlsl_types *types, const hlsl_type *type, uint32_t index)
{
    switch (type->kind) {
    case HLSL_TYPE_VECTOR:
        return spvb_hlsl_scalar_type(types, type->scalar);
    case HLSL_TYPE_MATRIX:
        return spvb_hlsl_vector_type(types, type->scalar, type->columns);
    case HLSL_TYPE_ARRAY:
        return type->element;
    case HLSL_TYPE_STRUCT:
        return type->fields.items[index]->type;
    default:
        return spvb_hlsl_error_type(types);
    }
}
