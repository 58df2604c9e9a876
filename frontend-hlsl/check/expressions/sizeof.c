/* Evaluates sizeof. It measures a type as a byte-address buffer holds it: each scalar is aligned to
 * its own size. */
#include "frontend-hlsl/check/expressions/expressions.h"
#include "frontend-hlsl/check/objects.h"

typedef struct extent {
    uint32_t size;
    uint32_t alignment; /* 0 if something in the type has no size. */
} extent;

static extent measure(const hlsl_type *type);

static uint32_t align(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/* The storage unit that the last bit-field is in. */
typedef struct open_unit {
    uint32_t bits; /* 0 after any other field. */
    uint32_t free_bits;
} open_unit;

static uint32_t unit_bits(const hlsl_type *type)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(type->scalar);

    return facts->is_relaxed ? 16 : facts->bits;
}

static void align_for(extent *whole, extent part)
{
    whole->size = align(whole->size, part.alignment);
    whole->alignment = part.alignment > whole->alignment ? part.alignment : whole->alignment;
}

/* As in Microsoft's C, neighbouring bit-fields of one size share a unit while they fit in it, and
 * one of no bits ends the unit. DXC's sizeof follows that, though its buffers do not. */
static void add_field(extent *whole, open_unit *unit, const hlsl_variable *field, extent part)
{
    uint32_t bits = field->is_bit_field ? unit_bits(field->type) : 0;
    uint32_t width = field->bit_width;

    if (field->is_bit_field && !width) {
        if (unit->bits) {
            align_for(whole, part);
        }
        *unit = (open_unit){0};
    } else if (width && bits == unit->bits && width <= unit->free_bits) {
        unit->free_bits -= width;
    } else {
        align_for(whole, part);
        whole->size += part.size;
        *unit = (open_unit){bits, width < bits ? bits - width : 0};
    }
}

static extent measure_struct(const hlsl_type *type)
{
    extent whole = {0, 1};
    open_unit unit = {0};

    if (type->alignment) {
        return (extent){type->size, type->alignment};
    }
    for (uint32_t i = 0; i < type->fields.count; i++) {
        extent part = measure(type->fields.items[i]->type);
        if (!part.alignment) {
            return part;
        }
        add_field(&whole, &unit, type->fields.items[i], part);
    }
    whole.size = align(whole.size, whole.alignment);
    /* Cached, since nested structs that each hold two of the last would take exponential time. */
    ((hlsl_type *)type)->size = whole.size;
    ((hlsl_type *)type)->alignment = whole.alignment;
    return whole;
}

static extent measure(const hlsl_type *type)
{
    if (spvb_hlsl_family(type)) {
        uint32_t bytes = spvb_hlsl_scalar_facts(type->scalar)->bits / 8U;
        return (extent){bytes * type->leaf_count, bytes};
    }
    if (spvb_hlsl_is_pointer(type)) {
        return (extent){sizeof(uint64_t), sizeof(uint64_t)};
    }
    if (spvb_hlsl_is_object(type, HLSL_OBJECT_SPIRV_TYPE)) {
        return (extent){(uint32_t)type->arguments.items[1].value,
                        (uint32_t)type->arguments.items[2].value};
    }
    if (type->kind == HLSL_TYPE_ARRAY && type->length) {
        extent element = measure(type->element);
        return (extent){element.size * type->length, element.alignment};
    }
    return type->kind == HLSL_TYPE_STRUCT ? measure_struct(type) : (extent){0, 0};
}

static const hlsl_type *measured_type(hlsl_checker *checker, const syntax_expression *syntax)
{
    bool was_unevaluated = checker->is_unevaluated;

    const syntax_path *path = syntax->type ? syntax->type->path : NULL;

    if (syntax->type && !(path && path->qualifier && !syntax->type->dimensions)) {
        return spvb_hlsl_check_type(checker, syntax->type).type;
    }
    path = !path && syntax->left->kind == SYNTAX_NAME ? syntax->left->path : path;
    /* The parser cannot know whether `T::name` is a type or a value. */
    checker->is_unevaluated = true;
    const hlsl_type *type = NULL;
    if (path) {
        const hlsl_symbol *symbol = spvb_hlsl_resolve(checker, path);
        type = symbol->kind == HLSL_SYMBOL_TYPE
                   ? symbol->type.type
                   : spvb_expr_symbol(checker, symbol, NULL, path->span)->type;
    } else {
        type = spvb_hlsl_check_expression(checker, syntax->left)->type;
    }
    checker->is_unevaluated = was_unevaluated;
    return type;
}

hlsl_expression *spvb_expr_sizeof(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *type = measured_type(checker, syntax);

    if (type->kind == HLSL_TYPE_ERROR || !spvb_hlsl_require_complete(checker, type, syntax->span)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    extent whole = measure(type);
    if (!whole.alignment) {
        return REFUSE(checker, syntax->span, "'%s' has no size", type_name(checker, type));
    }
    return spvb_hlsl_constant(checker, scalar_type(checker, HLSL_UINT), (hlsl_number){whole.size},
                              syntax->span);
}
