/* Declares the fields of a struct, and checks the widths of bit-fields. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

static bool has_name(const hlsl_variable *field)
{
    return *field->name->text;
}

static bool can_be_bit_field(const hlsl_type *type)
{
    return (type->kind == HLSL_TYPE_SCALAR || type->kind == HLSL_TYPE_ENUM) &&
           spvb_hlsl_family(type) != HLSL_FLOATING;
}

/* The parser takes `: NAME` for a width if NAME is a constant. It is a semantic after all where no
 * bit-field is possible, as in `float4 color : COLOR`. */
static bool is_semantic(const hlsl_checker *checker, const hlsl_variable *field,
                        const syntax_expression *width)
{
    return width->kind == SYNTAX_NAME && !width->path->qualifier && has_name(field) &&
           (checker->unit->options.version < 2021 || !can_be_bit_field(field->type));
}

/* As in C++, a plain enum without negative values is unsigned here: two bits hold 0 to 3. */
static bool extends_sign(const hlsl_type *type)
{
    bool is_signed = spvb_hlsl_family(type) == HLSL_SIGNED_INTEGER;

    if (!is_signed || type->kind != HLSL_TYPE_ENUM || type->is_scoped ||
        type->has_underlying_type || !type->members) {
        return is_signed;
    }
    const hlsl_symbol *each = type->members->latest;
    while (each && each->constant->numbers->integer >= 0) {
        each = each->previous_in_scope;
    }
    return each != NULL;
}

static void check_bit_width(hlsl_checker *checker, hlsl_variable *field,
                            const syntax_expression *syntax)
{
    const hlsl_type *type = field->type;
    uint32_t most = spvb_hlsl_scalar_facts(type->scalar)->bits;
    int64_t width = 0;

    if (type->kind == HLSL_TYPE_ERROR ||
        !spvb_hlsl_check_integer(checker, syntax, "the width of a bit-field", &width)) {
        return;
    }
    if (checker->unit->options.version < 2021) {
        spvb_hlsl_error(checker->unit, syntax->span, "bit-fields need HLSL 2021");
    } else if (!can_be_bit_field(type)) {
        spvb_hlsl_error(checker->unit, field->span, "a bit-field must be an integer, not '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
    } else if (width < has_name(field) || width > most) {
        spvb_hlsl_error(checker->unit, syntax->span, "a bit-field of '%s' has from 1 to %u bits",
                        spvb_hlsl_type_name(checker->unit, type), most);
    } else {
        field->is_bit_field = true;
        field->bit_width = (uint32_t)width;
        field->extends_sign = extends_sign(type);
        /* Bit-fields of bool are stored in a uint. One without bits has no value, so it can simply
         * be a uint. */
        if (!width && type->scalar == HLSL_BOOL) {
            field->type = spvb_hlsl_scalar_type(checker->types, HLSL_UINT);
        }
    }
}

void spvb_hlsl_declare_field(hlsl_checker *checker, hlsl_scope *scope, hlsl_variable *field,
                             const syntax_declaration *syntax)
{
    hlsl_type *owner = scope->type;

    field->attributes = spvb_hlsl_check_attributes(checker, syntax->attributes, ON_FIELD, NULL);
    spvb_hlsl_check_vulkan_variable(checker, field);
    if (syntax->bit_width && is_semantic(checker, field, syntax->bit_width)) {
        field->annotations.semantic = syntax->bit_width->path->name;
        field->annotations.semantic_span = syntax->bit_width->span;
    } else if (syntax->bit_width) {
        check_bit_width(checker, field, syntax->bit_width);
        field->type_name = syntax->type->path ? syntax->type->path->name : NULL;
    }
    if (syntax->value) {
        spvb_hlsl_error(checker->unit, syntax->value->span, "a field cannot have an initializer");
    }
    if (spvb_hlsl_is_unbounded(field->type) && !field->type->has_objects) {
        spvb_hlsl_error(checker->unit, field->span, "the array '%s' needs a length",
                        field->name->text);
        field->type = spvb_hlsl_error_type(checker->types);
    }
    if (has_name(field) || !syntax->bit_width) {
        spvb_hlsl_declare(checker, scope,
                          (hlsl_symbol){HLSL_SYMBOL_FIELD, field->name, field->span,
                                        .field = owner->fields.count});
    }
    SPVB_PUSH(&checker->unit->arena, &owner->fields, field);
}
