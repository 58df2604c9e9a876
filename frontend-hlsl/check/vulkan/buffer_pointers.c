/* Checks the uses of vk::BufferPointer, and vk::RawBufferLoad and vk::RawBufferStore, which are
 * lowered to it. */
#include "frontend-hlsl/check/objects/method_table.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

static hlsl_expression *converted(hlsl_checker *checker, hlsl_expression *value,
                                  const hlsl_type *type, hlsl_span span)
{
    if (value->type->kind == HLSL_TYPE_ERROR || type->kind == HLSL_TYPE_ERROR) {
        return spvb_hlsl_error_expression(checker, span);
    }
    hlsl_expression *conversion = spvb_hlsl_expression(checker, HLSL_CONVERT, type, span, 1);
    conversion->operands[0] = value;
    return conversion;
}

static const hlsl_type *address_type(hlsl_checker *checker)
{
    return spvb_hlsl_scalar_type(checker->types, HLSL_UINT64);
}

static hlsl_expression *from_address(hlsl_checker *checker, hlsl_expression *address,
                                     const hlsl_type *pointer, hlsl_span span)
{
    return converted(checker, spvb_hlsl_convert(checker, address, address_type(checker)), pointer,
                     span);
}

hlsl_expression *spvb_hlsl_cast_pointer(hlsl_checker *checker, hlsl_expression *value,
                                        const hlsl_type *type, hlsl_span span)
{
    if (spvb_hlsl_is_pointer(type) && value->type->kind == HLSL_TYPE_SCALAR) {
        return from_address(checker, value, type, span);
    }
    if (spvb_hlsl_is_pointer(value->type) && type->kind == HLSL_TYPE_SCALAR) {
        return spvb_hlsl_cast(checker, converted(checker, value, address_type(checker), span), type,
                              span);
    }
    return NULL;
}

static hlsl_expression *dereference(hlsl_checker *checker, hlsl_expression *pointer, hlsl_span span)
{
    if (pointer->type->kind == HLSL_TYPE_ERROR ||
        !spvb_hlsl_require_complete(checker, pointer->type->element, span)) {
        return spvb_hlsl_error_expression(checker, span);
    }
    hlsl_expression *contents =
        spvb_hlsl_expression(checker, HLSL_CONTENTS, pointer->type->element, span, 1);
    contents->operands[0] = pointer;
    contents->is_lvalue = true;
    contents->is_writable = true;
    return contents;
}

hlsl_expression *spvb_hlsl_check_pointer_get(hlsl_checker *checker, hlsl_expression *pointer,
                                             const hlsl_call_site *call)
{
    if (strcmp(call->name->text, "Get") != 0) {
        return spvb_hlsl_report_no_member(checker, pointer->type, call->name, call->span);
    }
    if (call->values.count || call->template_arguments.count) {
        spvb_hlsl_error(checker->unit, call->span, "'Get' takes no arguments");
        return spvb_hlsl_error_expression(checker, call->span);
    }
    return dereference(checker, pointer, call->span);
}

static const hlsl_type *pointer_to(hlsl_checker *checker, hlsl_arguments arguments, hlsl_span span)
{
    const hlsl_object *pointer =
        spvb_hlsl_find_object("vk", spvb_hlsl_name(checker->unit, "BufferPointer"));

    for (uint32_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].of.type->kind == HLSL_TYPE_ERROR) {
            return arguments.items[i].of.type;
        }
    }
    return spvb_hlsl_instantiate_vulkan_type(checker, pointer, arguments, span);
}

/* Whether `base` is the struct itself, or is reached through first bases alone, so that both have
 * one address. */
static bool starts_with(const hlsl_type *type, const hlsl_type *base)
{
    while (type != base && type->base_count) {
        type = type->fields.items[0]->type;
    }
    return type == base;
}

static bool check_cast(hlsl_checker *checker, const hlsl_type *from, const hlsl_type *to,
                       bool is_static, hlsl_span span)
{
    hlsl_unit *unit = checker->unit;
    uint32_t known = spvb_hlsl_pointer_alignment(from);

    if (is_static && !starts_with(from->element, to->element)) {
        spvb_hlsl_error(unit, span, "'%s' is not the first base of '%s'",
                        spvb_hlsl_type_name(unit, to->element),
                        spvb_hlsl_type_name(unit, from->element));
        spvb_hlsl_note(unit, span, "vk::reinterpret_pointer_cast converts to any pointer");
        return false;
    }
    if (known && spvb_hlsl_pointer_alignment(to) > known) {
        spvb_hlsl_error(unit, span, "a cast cannot raise the alignment from %u to %u", known,
                        spvb_hlsl_pointer_alignment(to));
        return false;
    }
    return true;
}

hlsl_expression *spvb_hlsl_check_pointer_cast(hlsl_checker *checker, const hlsl_intrinsic *row,
                                              const hlsl_call_site *call)
{
    hlsl_expression *value = call->values.count == 1 ? call->values.items[0] : NULL;

    if (value && value->type->kind == HLSL_TYPE_ERROR) {
        return value;
    }
    if (!value || !spvb_hlsl_is_pointer(value->type) || !call->template_arguments.count) {
        spvb_hlsl_error(checker->unit, call->span, "expected 'vk::%s<Type, alignment>(pointer)'",
                        row->name);
        return spvb_hlsl_error_expression(checker, call->span);
    }
    const hlsl_type *type = pointer_to(checker, call->template_arguments, call->span);
    if (type->kind == HLSL_TYPE_ERROR ||
        !check_cast(checker, value->type, type, row->codes[0], call->span)) {
        return spvb_hlsl_error_expression(checker, call->span);
    }
    return converted(checker, value, type, call->span);
}

static hlsl_argument alignment_argument(hlsl_checker *checker, const hlsl_expression *value)
{
    const hlsl_number *number = spvb_hlsl_known_value(value);

    if (number && value->type->leaf_count == 1 && (spvb_hlsl_family(value->type) & HLSL_INTEGER)) {
        return (hlsl_argument){{value->type, 0}, true, number->bits};
    }
    if (value->type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, value->span, "an alignment must be an integer constant");
    }
    return (hlsl_argument){.of = {spvb_hlsl_error_type(checker->types), 0}};
}

/* The type that is given, or else that of the value to store, or else `uint`. */
static hlsl_argument raw_type(hlsl_checker *checker, const hlsl_call_site *call, bool stores)
{
    if (call->template_arguments.count) {
        return call->template_arguments.items[0];
    }
    return (hlsl_argument){
        .of = {stores ? spvb_hlsl_concretize_literal(checker, call->values.items[1])->type
                      : spvb_hlsl_scalar_type(checker->types, HLSL_UINT),
               0}};
}

hlsl_expression *spvb_hlsl_check_raw_access(hlsl_checker *checker, const hlsl_intrinsic *row,
                                            const hlsl_call_site *call)
{
    bool stores = row->codes[0];
    uint32_t least = 1 + stores;
    hlsl_expression **values = call->values.items;

    if (call->values.count < least || call->values.count > least + 1 ||
        call->template_arguments.count > 1) {
        spvb_hlsl_error(checker->unit, call->span, "expected 'vk::%s<Type>(address, %salignment)'",
                        row->name, stores ? "value, " : "");
        return spvb_hlsl_error_expression(checker, call->span);
    }
    hlsl_argument given[2] = {raw_type(checker, call, stores), {.is_value = true}};
    bool is_aligned = call->values.count > least;
    if (is_aligned) {
        given[1] = alignment_argument(checker, values[least]);
    }
    const hlsl_type *pointer =
        pointer_to(checker, (hlsl_arguments){given, 1 + is_aligned, 2}, call->span);
    hlsl_expression *contents =
        dereference(checker, from_address(checker, values[0], pointer, call->span), call->span);

    if (!stores || contents->type->kind == HLSL_TYPE_ERROR) {
        contents->is_lvalue = false;
        contents->is_writable = false;
        return contents;
    }
    hlsl_expression *store =
        spvb_hlsl_expression(checker, HLSL_ASSIGN, contents->type, call->span, 2);
    store->operands[0] = contents;
    store->operands[1] = spvb_hlsl_convert(checker, values[1], contents->type);
    return converted(checker, store, spvb_hlsl_void_type(checker->types), call->span);
}
