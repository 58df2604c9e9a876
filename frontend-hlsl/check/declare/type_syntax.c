/* From the syntax of a type, or of a template's arguments, to what it stands for. */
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

/* As in C++: a name or a field gives the type that it is declared with, and any other l-value a
 * reference. */
static uint32_t qualifiers_of(const hlsl_expression *example, const syntax_expression *syntax)
{
    bool is_name =
        !syntax->is_parenthesized && (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER);
    bool is_part = syntax->kind == SYNTAX_INDEX || syntax->kind == SYNTAX_MEMBER ||
                   syntax->kind == SYNTAX_NAME;

    if (spvb_hlsl_is_literal(example->type)) {
        return HLSL_UNSUFFIXED;
    }
    if (example->kind == HLSL_CONSTANT && syntax->kind == SYNTAX_INDEX) {
        return HLSL_CONST | HLSL_REFERENCE;
    }
    if (example->kind == HLSL_CALL) {
        return example->function->result->qualifiers & HLSL_REFERENCE;
    }
    /* DXC's scalar comparisons give a `const bool`. */
    if (syntax->kind == SYNTAX_BINARY && spvb_hlsl_precedences[syntax->operation] &&
        example->type->kind == HLSL_TYPE_SCALAR && example->type->scalar == HLSL_BOOL) {
        return HLSL_CONST;
    }
    if (example->kind == HLSL_UPDATE) {
        return example->gives_old_value ? 0 : HLSL_REFERENCE;
    }
    if (!is_part || !example->is_lvalue || (is_name && example->kind == HLSL_FIELD)) {
        return 0;
    }
    return (example->is_writable ? 0 : HLSL_CONST) |
           (is_name && example->kind == HLSL_VARIABLE ? 0 : HLSL_REFERENCE);
}

static hlsl_qualified type_of_example(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *dependent = spvb_hlsl_dependent_expression(checker, syntax);
    bool was_unevaluated = checker->is_unevaluated;

    if (dependent) {
        hlsl_type parts = {.form = HLSL_FORM_EXPRESSION, .element = dependent};

        return (hlsl_qualified){spvb_hlsl_dependent_type(checker->types, &parts), 0};
    }
    checker->is_unevaluated = true;
    hlsl_expression *example = spvb_hlsl_check_expression(checker, syntax);

    checker->is_unevaluated = was_unevaluated;
    uint32_t qualifiers = qualifiers_of(example, syntax);

    return (hlsl_qualified){spvb_hlsl_settle_literal(checker, example)->type, qualifiers};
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
        return type_of_example(checker, syntax->example);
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

/* 0 for `[]`. */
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

/* As in DXC, #pragma pack_matrix writes its order before a matrix that has none, so an alias keeps
 * it. It passes over a type that depends on a template's parameters. */
static uint32_t packing_of(const hlsl_checker *checker, const syntax_type *syntax,
                           hlsl_qualified named)
{
    bool has_order = (named.qualifiers | syntax->qualifiers) & HLSL_MAJORNESS;

    return named.type->kind == HLSL_TYPE_MATRIX && !has_order && !checker->is_dependent
               ? syntax->packing
               : 0;
}

hlsl_qualified spvb_hlsl_name_type(hlsl_checker *checker, const syntax_type *syntax)
{
    spvb_hlsl_descend(checker->unit, syntax->span);
    bool was_dependent = checker->is_dependent;

    checker->is_dependent = false;
    hlsl_qualified named = named_type(checker, syntax);

    named.qualifiers |= packing_of(checker, syntax, named);
    checker->is_dependent |= was_dependent;

    if (syntax->qualifiers & HLSL_UNSIGNED) {
        named.type = unsigned_type(checker, named.type, syntax->span);
    }
    check_qualifiers(checker, syntax, named.type);
    if (syntax->dimensions && (named.qualifiers & HLSL_REFERENCE)) {
        spvb_hlsl_note_extension(checker);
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
    hlsl_qualified named = spvb_hlsl_name_type(checker, syntax);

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

/* `value` is NULL for a name that is neither a type nor a value. */
static hlsl_argument value_argument(hlsl_checker *checker, const hlsl_expression *value,
                                    hlsl_span span)
{
    const hlsl_number *number = value ? spvb_hlsl_known_value(value) : NULL;
    hlsl_family family = value ? spvb_hlsl_family(value->type) : 0;

    if (number && value->type->leaf_count == 1 && family && family != HLSL_FLOATING) {
        return (hlsl_argument){{value->type, 0}, true, number->bits};
    }
    if (!value || value->type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, span,
                        "the argument of a template must be a type or an integer constant");
    }
    return (hlsl_argument){.of = {fail(checker), 0}};
}

/* Whether a template's name alone is a type, as `vector` and `Texture2D` are. */
static bool has_defaults(hlsl_checker *checker, const hlsl_symbol *symbol, const syntax_path *path)
{
    bool has_failed = false;
    hlsl_context_mark mark = spvb_hlsl_step_into(checker, checker->scope, NULL, &has_failed);

    spvb_hlsl_apply_arguments(checker, symbol, path);
    spvb_hlsl_step_back(checker, &mark);
    return !has_failed;
}

/* A name may be that of a type, a value or a template, whatever the parser took it for. */
static hlsl_argument named_argument(hlsl_checker *checker, const syntax_path *path)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(checker, path, WANTS_NAME);

    if (symbol->kind == HLSL_SYMBOL_TEMPLATE && !path->has_arguments &&
        !has_defaults(checker, symbol, path)) {
        return (hlsl_argument){.of.type =
                                   spvb_hlsl_template_as_argument(checker, symbol->template)};
    }
    symbol = spvb_hlsl_apply_arguments(checker, symbol, path);
    switch (symbol->kind) {
    case HLSL_SYMBOL_ERROR:
        return (hlsl_argument){.of.type = fail(checker)};
    case HLSL_SYMBOL_TYPE:
        return (hlsl_argument){.of = symbol->type};
    case HLSL_SYMBOL_CONSTANT:
        return value_argument(checker, symbol->constant, path->span);
    case HLSL_SYMBOL_VARIABLE:
        spvb_hlsl_note_use(checker, symbol->variable);
        return value_argument(checker,
                              &(hlsl_expression){HLSL_VARIABLE, .type = symbol->variable->type,
                                                 .variable = symbol->variable},
                              path->span);
    default:
        return value_argument(checker, NULL, path->span);
    }
}

static hlsl_argument check_argument(hlsl_checker *checker, const syntax_argument *syntax)
{
    const syntax_type *type = syntax->type;

    if (type && (type->qualifiers || type->dimensions || !type->path || type->is_elaborated)) {
        return (hlsl_argument){.of = spvb_hlsl_name_type(checker, type)};
    }
    if (!type && syntax->value->kind != SYNTAX_NAME) {
        const hlsl_type *dependent = spvb_hlsl_dependent_expression(checker, syntax->value);

        return dependent
                   ? (hlsl_argument){.of.type = dependent}
                   : value_argument(checker, spvb_hlsl_check_expression(checker, syntax->value),
                                    syntax->value->span);
    }
    const syntax_path *path = type ? type->path : syntax->value->path;

    bool was_dependent = checker->is_dependent;

    checker->is_dependent = false;
    spvb_hlsl_descend(checker->unit, path->span);
    hlsl_argument argument = named_argument(checker, path);

    spvb_hlsl_ascend(checker->unit);
    argument.of.qualifiers |= type ? packing_of(checker, type, argument.of) : 0;
    checker->is_dependent |= was_dependent;
    return argument;
}

hlsl_arguments spvb_hlsl_check_arguments(hlsl_checker *checker, const syntax_argument *syntax)
{
    hlsl_arguments arguments = {0};

    for (; syntax; syntax = syntax->next) {
        hlsl_argument argument = check_argument(checker, syntax);
        SPVB_PUSH(&checker->unit->arena, &arguments, argument);
    }
    return arguments;
}

static bool check_size(hlsl_checker *checker, const hlsl_argument *size, bool is_vector,
                       hlsl_span span)
{
    if (size->is_value && size->value > HLSL_MOST_LANES && size->value <= 1024 && is_vector) {
        spvb_hlsl_not_implemented(checker->unit, span,
                                  "a vector of more than 4 components (Shader Model 6.9)");
        return false;
    }
    if (!size->is_value || size->value < 1 || size->value > HLSL_MOST_LANES) {
        spvb_hlsl_error(checker->unit, span, "the size of a %s must be from 1 to 4",
                        is_vector ? "vector" : "matrix");
        return false;
    }
    return true;
}

/* vector<float, 4> and matrix<float, 4, 4> are also the defaults. */
const hlsl_type *spvb_hlsl_instantiate_shape(hlsl_checker *checker, hlsl_template_kind kind,
                                             hlsl_arguments arguments, hlsl_span span)
{
    bool is_vector = kind == TEMPLATE_VECTOR;
    hlsl_argument scalar = {.of.type = spvb_hlsl_scalar_type(checker->types, HLSL_FLOAT)};
    uint32_t sizes[] = {HLSL_MOST_LANES, HLSL_MOST_LANES};

    scalar = arguments.count ? arguments.items[0] : scalar;
    if (arguments.count > (is_vector ? 2U : 3U) || scalar.is_value ||
        scalar.of.type->kind != HLSL_TYPE_SCALAR) {
        spvb_hlsl_error(checker->unit, span, "expected a scalar type and %s, as in '%s'",
                        is_vector ? "a size" : "two sizes",
                        is_vector ? "vector<float, 3>" : "matrix<float, 3, 4>");
        return fail(checker);
    }
    for (uint32_t i = 1; i < arguments.count; i++) {
        if (!check_size(checker, &arguments.items[i], is_vector, span)) {
            return fail(checker);
        }
        sizes[i - 1] = (uint32_t)arguments.items[i].value;
    }
    hlsl_scalar element = scalar.of.type->scalar;
    return is_vector ? spvb_hlsl_vector_type(checker->types, element, sizes[0])
                     : spvb_hlsl_matrix_type(checker->types, element, sizes[0], sizes[1]);
}
