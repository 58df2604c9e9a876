/* Resolves the syntax of a type: its name, its qualifiers and its array dimensions. */
#include "frontend-hlsl/check/templates/templates.h"

#include <inttypes.h>

enum {
    /* The qualifiers that an alias or a template's argument carries along with its type. */
    TYPE_QUALIFIERS = HLSL_CONST | HLSL_MAJORNESS | HLSL_SNORM | HLSL_UNORM | HLSL_COHERENT,
};

static const hlsl_type *fail(hlsl_checker *checker)
{
    return spvb_hlsl_error_type(checker->types);
}

/* `struct S` declares S in the nearest namespace or block, if nothing has the name. */
static void declare_elaborated(hlsl_checker *checker, const syntax_path *path)
{
    syntax_path later = spvb_hlsl_seeing_all(path);
    hlsl_scope *scope = checker->scope;

    if (path->qualifier || path->is_rooted || path->has_arguments ||
        spvb_hlsl_find_type(checker, &later)) {
        return;
    }
    while (scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_BLOCK) {
        scope = scope->parent;
    }
    hlsl_type *type =
        spvb_hlsl_named_type(checker->types, HLSL_TYPE_STRUCT, path->name, path->span);

    spvb_hlsl_declare(checker, scope,
                      (hlsl_symbol){HLSL_SYMBOL_TYPE, path->name, path->span, .type = {type, 0}})
        ->order = path->order;
}

static hlsl_qualified named_type(hlsl_checker *checker, const syntax_type *syntax)
{
    if (!syntax->path) {
        return spvb_hlsl_check_decltype(checker, syntax->decltype_operand);
    }
    if (syntax->is_elaborated) {
        declare_elaborated(checker, syntax->path);
    }
    const hlsl_symbol *symbol = spvb_hlsl_resolve_as(checker, syntax->path, WANTS_TYPE);

    if (symbol->kind == HLSL_SYMBOL_TYPE) {
        return symbol->type;
    }
    if (symbol->kind != HLSL_SYMBOL_ERROR) {
        spvb_hlsl_error(checker->unit, syntax->path->span, "'%s' is not a type",
                        syntax->path->name->text);
    }
    return (hlsl_qualified){fail(checker), 0};
}

static const hlsl_type *unsigned_type(hlsl_checker *checker, const hlsl_type *type, hlsl_span span)
{
    if (type->kind == HLSL_TYPE_ERROR || spvb_hlsl_is_dependent(type) ||
        spvb_hlsl_family(type) == HLSL_UNSIGNED_INTEGER) {
        return type;
    }
    if (spvb_hlsl_is_numeric(type) && spvb_hlsl_family(type) == HLSL_SIGNED_INTEGER) {
        return spvb_hlsl_with_scalar(checker->types, type, spvb_hlsl_unsigned_scalar(type->scalar));
    }
    spvb_hlsl_error(checker->unit, span, "'%s' cannot be unsigned",
                    spvb_hlsl_type_name(checker->unit, type));
    return fail(checker);
}

/* The length as a template argument, since it may be dependent. Its value is 0 for `[]`. */
static hlsl_argument check_length(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *dependent = syntax ? spvb_hlsl_dependent_expression(checker, syntax) : NULL;
    int64_t length = 0;

    if (dependent) {
        return (hlsl_argument){.of.type = dependent};
    }
    if (syntax && !spvb_hlsl_check_integer(checker, syntax, "the length of an array", &length)) {
        return (hlsl_argument){.of.type = fail(checker)};
    }
    if (syntax && (length < 1 || length > UINT32_MAX)) {
        spvb_hlsl_error(checker->unit, syntax->span, "an array cannot have %" PRId64 " elements",
                        length);
        return (hlsl_argument){.of.type = fail(checker)};
    }
    return (hlsl_argument){
        {spvb_hlsl_scalar_type(checker->types, HLSL_UINT), 0}, true, (uint64_t)length};
}

static const hlsl_type *with_dimensions(hlsl_checker *checker, const hlsl_type *element,
                                        const syntax_dimension *dimension)
{
    if (!dimension) {
        return element;
    }
    element = with_dimensions(checker, element, dimension->next);
    hlsl_argument length = check_length(checker, dimension->length);

    if (length.of.type->kind == HLSL_TYPE_ERROR) {
        return length.of.type;
    }
    if (spvb_hlsl_is_dependent(element) || !length.is_value) {
        hlsl_arguments arguments = {
            spvb_arena_copy(&checker->unit->arena, &length, 1, sizeof length), 1, 1};

        return spvb_hlsl_dependent_type(
            checker->types,
            &(hlsl_type){.form = HLSL_FORM_ARRAY, .element = element, .arguments = arguments});
    }
    if (element->kind == HLSL_TYPE_VOID || spvb_hlsl_is_unbounded(element)) {
        spvb_hlsl_error(checker->unit, dimension->span, "an array cannot hold '%s'",
                        spvb_hlsl_type_name(checker->unit, element));
        return fail(checker);
    }
    return spvb_hlsl_require_complete(checker, element, dimension->span)
               ? spvb_hlsl_array_type(checker->types, element, (uint32_t)length.value,
                                      dimension->span)
               : fail(checker);
}

static void check_qualifiers(hlsl_checker *checker, const syntax_type *syntax,
                             const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    if (type->kind == HLSL_TYPE_ERROR || spvb_hlsl_is_dependent(type)) {
        return;
    }
    if ((syntax->qualifiers & HLSL_MAJORNESS) == HLSL_MAJORNESS) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "a matrix cannot be both 'row_major' and 'column_major'");
    } else if ((syntax->qualifiers & HLSL_MAJORNESS) && type->kind != HLSL_TYPE_MATRIX) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "'row_major' and 'column_major' are for matrices, not for '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
    }
    if ((syntax->qualifiers & (HLSL_SNORM | HLSL_UNORM)) &&
        spvb_hlsl_family(type) != HLSL_FLOATING) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "'snorm' and 'unorm' are for floats, not for '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
    }
}

/* As in DXC, #pragma pack_matrix acts as a `row_major` or `column_major` written before a matrix
 * type that has neither, so an alias keeps it. It does not apply to a dependent type. */
uint32_t spvb_hlsl_packing_of(const hlsl_checker *checker, const syntax_type *syntax,
                              hlsl_qualified named)
{
    bool has_order = (named.qualifiers | syntax->qualifiers) & HLSL_MAJORNESS;

    return named.type->kind == HLSL_TYPE_MATRIX && !has_order && !checker->is_dependent
               ? syntax->packing
               : 0;
}

hlsl_qualified spvb_hlsl_resolve_type(hlsl_checker *checker, const syntax_type *syntax)
{
    spvb_hlsl_descend(checker->unit, syntax->span);
    bool was_dependent = checker->is_dependent;

    checker->is_dependent = false;
    hlsl_qualified named = named_type(checker, syntax);

    named.qualifiers |= spvb_hlsl_packing_of(checker, syntax, named);
    checker->is_dependent |= was_dependent;

    if (syntax->qualifiers & HLSL_UNSIGNED) {
        named.type = unsigned_type(checker, named.type, syntax->span);
    }
    check_qualifiers(checker, syntax, named.type);
    if (syntax->dimensions && (named.qualifiers & HLSL_REFERENCE)) {
        spvb_hlsl_fail_substitution(checker);
    }
    named.type = with_dimensions(checker, named.type, syntax->dimensions);
    named.qualifiers &=
        syntax->qualifiers & HLSL_MAJORNESS ? ~(uint32_t)HLSL_MAJORNESS : UINT32_MAX;
    named.qualifiers |= syntax->qualifiers & TYPE_QUALIFIERS &
                        (named.qualifiers & HLSL_REFERENCE ? ~(uint32_t)HLSL_CONST : UINT32_MAX);
    spvb_hlsl_ascend(checker->unit);
    return named;
}

hlsl_qualified spvb_hlsl_check_type(hlsl_checker *checker, const syntax_type *syntax)
{
    hlsl_qualified named = spvb_hlsl_resolve_type(checker, syntax);

    if (!spvb_hlsl_require_complete(checker, named.type, syntax->span)) {
        named.type = fail(checker);
    }
    return named;
}

bool spvb_hlsl_require_complete(hlsl_checker *checker, const hlsl_type *type, hlsl_span span)
{
    spvb_hlsl_try_to_complete(checker, type);
    if (!type->is_complete) {
        spvb_hlsl_error(checker->unit, span,
                        type->members ? "'%s' cannot be used like this inside its own definition"
                                      : "'%s' is declared, but not defined",
                        spvb_hlsl_type_name(checker->unit, type));
    }
    return type->is_complete && type->kind != HLSL_TYPE_ERROR;
}
