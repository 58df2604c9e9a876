/* Checks every use of an object but a call of a method: subscripts, properties and conversions. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/objects/method_table.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

static const hlsl_object heaps[] = {
    {"ResourceDescriptorHeap", HLSL_OBJECT_RESOURCE_HEAP, 0, 0},
    {"SamplerDescriptorHeap", HLSL_OBJECT_SAMPLER_HEAP, 0, 0},
};
static const hlsl_object heap_entry = {"descriptor heap entry", HLSL_OBJECT_HEAP_ENTRY, 0, 0};
static const hlsl_object slices = {"texture slice", HLSL_OBJECT_SLICES, 0, 0};

static const hlsl_type *plain_type(hlsl_checker *checker, const hlsl_object *object)
{
    return spvb_hlsl_object_type(checker->types, object, NULL, (hlsl_arguments){0});
}

static bool has_contents(const hlsl_type *type)
{
    return spvb_hlsl_is_object(type, HLSL_OBJECT_CONSTANT_BUFFER) ||
           spvb_hlsl_is_object(type, HLSL_OBJECT_TEXTURE_BUFFER);
}

hlsl_variable *spvb_hlsl_builtin_variable(hlsl_checker *checker, hlsl_name *name)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(heaps) && checker->unit->options.shader_model >= 66; i++) {
        if (strcmp(name->text, heaps[i].name) == 0) {
            hlsl_qualified type = {plain_type(checker, &heaps[i]), HLSL_CONST};
            return spvb_hlsl_new_variable(checker, name, (hlsl_span){0}, type,
                                          HLSL_STORAGE_UNIFORM);
        }
    }
    return NULL;
}

hlsl_expression *spvb_hlsl_object_contents(hlsl_checker *checker, hlsl_expression *value)
{
    if (!has_contents(value->type)) {
        return value;
    }
    hlsl_expression *contents =
        spvb_hlsl_expression(checker, HLSL_CONTENTS, value->type->element, value->span, 1);
    contents->operands[0] = value;
    contents->is_lvalue = true;
    return contents;
}

/* Resources that differ only in `row_major` convert to each other, since the descriptor decides the
 * layout, and not the variable that holds it. */
static bool differ_in_matrix_order(const hlsl_type *from, const hlsl_type *to)
{
    return spvb_hlsl_is_resource(from) && from->object == to->object &&
           from->element == to->element && from->element &&
           spvb_hlsl_innermost(from->element)->kind == HLSL_TYPE_MATRIX;
}

bool spvb_hlsl_object_converts(const hlsl_type *from, const hlsl_type *to)
{
    if (spvb_hlsl_is_pointer(from) && to->kind == HLSL_TYPE_SCALAR) {
        return to->scalar == HLSL_BOOL || to->scalar == HLSL_UINT64;
    }
    return from == to || differ_in_matrix_order(from, to) ||
           (spvb_hlsl_is_object(from, HLSL_OBJECT_HEAP_ENTRY) && spvb_hlsl_is_resource(to)) ||
           (has_contents(from) && from->element == to);
}

/* Retypes `heap[i]`, or a conditional between such entries, as the resource that is wanted. */
static hlsl_expression *as_resource(hlsl_checker *checker, const hlsl_expression *entry,
                                    const hlsl_type *type)
{
    if (entry->kind != HLSL_ELEMENT && entry->kind != HLSL_CONDITIONAL &&
        entry->kind != HLSL_SELECT && entry->kind != HLSL_SEQUENCE) {
        spvb_hlsl_error(checker->unit, entry->span,
                        "an entry of a descriptor heap must be converted where it is indexed");
        return spvb_hlsl_error_expression(checker, entry->span);
    }
    hlsl_expression *resource =
        spvb_hlsl_expression(checker, entry->kind, type, entry->span, entry->operand_count);

    spvb_hlsl_descend(checker->unit, entry->span);
    for (uint32_t i = 0; i < entry->operand_count; i++) {
        hlsl_expression *operand = entry->operands[i];
        resource->operands[i] =
            operand->type == entry->type ? as_resource(checker, operand, type) : operand;
    }
    spvb_hlsl_ascend(checker->unit);
    return resource;
}

hlsl_expression *spvb_hlsl_convert_object(hlsl_checker *checker, hlsl_expression *value,
                                          const hlsl_type *to)
{
    if (value->type == to || differ_in_matrix_order(value->type, to)) {
        return value;
    }
    if (spvb_hlsl_is_pointer(value->type)) {
        return spvb_hlsl_cast_pointer(checker, value, to, value->span);
    }
    return has_contents(value->type) ? spvb_hlsl_contents(checker, value)
                                     : as_resource(checker, value, to);
}

/* `object[index]`. `slice` is the mip level or the sample, or NULL. */
static hlsl_expression *element(hlsl_checker *checker, hlsl_expression *object,
                                hlsl_expression *index, hlsl_expression *slice, hlsl_span span)
{
    const hlsl_object *class = object->type->object;
    bool is_heap = !object->type->element;
    uint32_t lanes = class->kind == HLSL_OBJECT_TEXTURE ? spvb_hlsl_coordinate_count(class) : 1;
    const hlsl_type *type = is_heap ? plain_type(checker, &heap_entry) : object->type->element;
    hlsl_expression *access =
        spvb_hlsl_expression(checker, HLSL_ELEMENT, type, span, slice ? 3 : 2);

    access->operands[0] = object;
    access->operands[1] =
        spvb_hlsl_convert(checker, index, spvb_hlsl_lanes_type(checker->types, HLSL_UINT, lanes));
    if (slice) {
        access->operands[2] = slice;
    }
    access->is_lvalue = !is_heap;
    access->is_writable = class->flags & HLSL_OBJECT_IS_WRITABLE;
    return access;
}

/* A partial access: `.mips`, or `.mips[slice]` if `slice` is not NULL. `.sample` is the same. */
static hlsl_expression *slices_of(hlsl_checker *checker, hlsl_expression *texture,
                                  hlsl_expression *slice, hlsl_span span)
{
    hlsl_expression *partial = spvb_hlsl_expression(
        checker, HLSL_ELEMENT, plain_type(checker, &slices), span, slice ? 2 : 1);

    partial->operands[0] = texture;
    if (slice) {
        partial->operands[1] =
            spvb_hlsl_convert(checker, slice, spvb_hlsl_scalar_type(checker->types, HLSL_UINT));
    }
    return partial;
}

static bool has_subscript(const hlsl_object *class)
{
    switch (class->kind) {
    case HLSL_OBJECT_TEXTURE:
        return class->dimension != SpvDimCube && class->dimension != SpvDimSubpassData;
    case HLSL_OBJECT_STRUCTURED_BUFFER:
        return !(class->flags & (HLSL_OBJECT_APPENDS | HLSL_OBJECT_CONSUMES));
    case HLSL_OBJECT_INPUT_PATCH:
    case HLSL_OBJECT_OUTPUT_PATCH:
    case HLSL_OBJECT_RESOURCE_HEAP:
    case HLSL_OBJECT_SAMPLER_HEAP:
        return true;
    default:
        return false;
    }
}

hlsl_expression *spvb_hlsl_check_subscript(hlsl_checker *checker, hlsl_expression *object,
                                           hlsl_expression *index, hlsl_span span)
{
    const hlsl_object *class = object->type->object;

    if (class == &slices && object->kind == HLSL_ELEMENT) {
        return object->operand_count == 1
                   ? slices_of(checker, object->operands[0], index, span)
                   : element(checker, object->operands[0], index, object->operands[1], span);
    }
    if (has_subscript(class)) {
        return element(checker, object, index, NULL, span);
    }
    spvb_hlsl_error(checker->unit, span, "'%s' cannot be indexed",
                    spvb_hlsl_type_name(checker->unit, object->type));
    if (class->kind == HLSL_OBJECT_BYTE_BUFFER) {
        spvb_hlsl_note(checker->unit, span, "use Load(offset) or Store(offset, value)");
    }
    return spvb_hlsl_error_expression(checker, span);
}

/* The name of the class's only property, or "". */
static const char *property_of(const hlsl_object *class)
{
    if (class->kind == HLSL_OBJECT_INPUT_PATCH || class->kind == HLSL_OBJECT_OUTPUT_PATCH) {
        return "Length";
    }
    if (class->kind != HLSL_OBJECT_TEXTURE || !has_subscript(class)) {
        return "";
    }
    if (class->flags & HLSL_OBJECT_IS_MULTISAMPLED) {
        return "sample";
    }
    return (class->flags & HLSL_OBJECT_IS_WRITABLE) || class->dimension == SpvDimBuffer ? ""
                                                                                        : "mips";
}

hlsl_expression *spvb_hlsl_check_property(hlsl_checker *checker, hlsl_expression *object,
                                          hlsl_name *name, hlsl_span span)
{
    const hlsl_type *type = object->type;

    if (strcmp(name->text, property_of(type->object)) == 0) {
        return type->object->kind == HLSL_OBJECT_TEXTURE
                   ? slices_of(checker, object, NULL, span)
                   : spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, HLSL_UINT),
                                        (hlsl_number){type->arguments.items[1].value}, span);
    }
    if (!spvb_hlsl_find_method(type->object, name->text)) {
        return spvb_hlsl_report_no_member(checker, type, name, span);
    }
    spvb_hlsl_error(checker->unit, span, "'%s' is a method, and must be called", name->text);
    return spvb_hlsl_error_expression(checker, span);
}
