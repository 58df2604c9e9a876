/* Checks names that are used as values, member accesses and indexing. */
#include "frontend-hlsl/check/expressions/expressions.h"

static hlsl_expression *name_variable(hlsl_checker *checker, hlsl_variable *variable,
                                      hlsl_span span)
{
    if (!variable->is_referenced) {
        spvb_hlsl_note_use(checker, variable);
    }
    hlsl_expression *node = new_node(checker, HLSL_VARIABLE, variable->type, span, 0);

    node->variable = variable;
    node->is_lvalue = true;
    node->is_writable =
        !(variable->qualifiers & HLSL_CONST) && variable->storage != HLSL_STORAGE_UNIFORM;
    return node;
}

/* A method of a local struct may name a constant of the enclosing function. It gets the value,
 * since it cannot reach the variable. */
static hlsl_expression *name_in_reach(hlsl_checker *checker, hlsl_variable *variable,
                                      hlsl_span span)
{
    hlsl_expression *node = name_variable(checker, variable, span);
    bool is_foreign =
        variable->storage == HLSL_STORAGE_LOCAL && variable->function != checker->function;

    return is_foreign ? spvb_hlsl_convert(checker, node, node->type) : node;
}

hlsl_expression *spvb_expr_this(hlsl_checker *checker, hlsl_span span)
{
    const hlsl_function *function = checker->function;

    checker->is_dependent = true;
    return function && function->has_this
               ? name_variable(checker, function->parameters.items[0], span)
               : NULL;
}

hlsl_expression *spvb_expr_field(hlsl_checker *checker, hlsl_expression *object, uint32_t field,
                                 hlsl_span span)
{
    const hlsl_variable *declared = object->type->fields.items[field];
    hlsl_expression *node = spvb_expr_unary_node(checker, HLSL_FIELD, declared->type, object);

    node->span = span;
    node->field = field;
    node->is_lvalue = object->is_lvalue;
    node->is_writable = object->is_writable && !(declared->qualifiers & HLSL_CONST);
    return spvb_expr_fold(checker, node);
}

static hlsl_expression *name_field(hlsl_checker *checker, const hlsl_symbol *symbol,
                                   hlsl_expression *object, hlsl_span span)
{
    object = object ? object : spvb_expr_this(checker, span);
    if (symbol->owner->anonymous_field && object && object->type != symbol->owner) {
        object = name_field(checker, symbol->owner->anonymous_field, object, span);
    }
    if (object && is_error(object)) {
        return object;
    }
    if (object && spvb_expr_base_distance(object->type, symbol->owner) >= 0) {
        return spvb_expr_field(checker, spvb_expr_to_base(checker, object, symbol->owner),
                               symbol->field, span);
    }
    if (checker->is_unevaluated) {
        spvb_hlsl_fail_substitution(checker);
        return name_variable(checker, symbol->owner->fields.items[symbol->field], span);
    }
    return REFUSE(checker, span, "the field '%s' needs an object of '%s'", symbol->name->text,
                  type_name(checker, symbol->owner));
}

hlsl_expression *spvb_expr_symbol(hlsl_checker *checker, const hlsl_symbol *symbol,
                                  hlsl_expression *object, hlsl_span span)
{
    switch (symbol->kind) {
    case HLSL_SYMBOL_ERROR:
        return spvb_hlsl_error_expression(checker, span);
    case HLSL_SYMBOL_VARIABLE:
        return name_in_reach(checker, symbol->variable, span);
    case HLSL_SYMBOL_FIELD:
        return name_field(checker, symbol, object, span);
    case HLSL_SYMBOL_CONSTANT:
        return spvb_expr_constant_node(checker, symbol->constant->type, symbol->constant->numbers,
                                       span);
    case HLSL_SYMBOL_TYPE:
    case HLSL_SYMBOL_TEMPLATE:
        return REFUSE(checker, span, "'%s' is a type, not a value", symbol->name->text);
    case HLSL_SYMBOL_NAMESPACE:
        return REFUSE(checker, span, "'%s' is a namespace, not a value", symbol->name->text);
    default:
        return REFUSE(checker, span, "'%s' is a function, so it needs arguments in parentheses",
                      symbol->name->text);
    }
}

bool spvb_hlsl_may_have_effects(hlsl_unit *unit, const hlsl_expression *value)
{
    SPVB_ARRAY(const hlsl_expression *) parts = {0};

    for (; value; value = parts.count ? SPVB_POP(&parts) : NULL) {
        hlsl_expression_kind kind = value->kind;
        if (kind == HLSL_ASSIGN || kind == HLSL_UPDATE || kind == HLSL_OUTPUT ||
            kind == HLSL_CALL || kind == HLSL_METHOD || kind == HLSL_INSTRUCTION) {
            return true;
        }
        for (uint32_t i = 0; i < value->operand_count; i++) {
            if (value->operands[i]) {
                SPVB_PUSH(&unit->arena, &parts, value->operands[i]);
            }
        }
    }
    return false;
}

static hlsl_expression *name_member(hlsl_checker *checker, hlsl_expression *object,
                                    const syntax_expression *syntax)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_member(checker, object->type, syntax->path);
    hlsl_expression *member = spvb_expr_symbol(checker, symbol, object, syntax->span);

    /* A static member needs no object, but the object's side effects must still happen. */
    if (symbol->kind != HLSL_SYMBOL_FIELD && !is_error(member) &&
        spvb_hlsl_may_have_effects(checker->unit, object)) {
        return spvb_expr_binary_node(checker, HLSL_SEQUENCE, member->type, syntax->span, object,
                                     member);
    }
    return member;
}

hlsl_expression *spvb_expr_member(hlsl_checker *checker, hlsl_expression *object,
                                  const syntax_expression *syntax)
{
    const hlsl_type *type = object->type;

    if (is_error(object)) {
        return object;
    }
    /* In a template, DXC cannot swizzle a scalar. */
    if (checker->is_dependent && (type->kind == HLSL_TYPE_SCALAR || type->kind == HLSL_TYPE_ENUM)) {
        spvb_hlsl_fail_substitution(checker);
    }
    if (spvb_hlsl_is_numeric(type)) {
        return spvb_expr_swizzle(checker, object, syntax);
    }
    if (type->kind == HLSL_TYPE_STRUCT) {
        return name_member(checker, object, syntax);
    }
    if (type->kind == HLSL_TYPE_OBJECT) {
        return spvb_hlsl_check_property(checker, object, syntax->path->name, syntax->span);
    }
    if (type->length && checker->unit->options.version == 2016 &&
        syntax->path->name == spvb_hlsl_name(checker->unit, "Length")) {
        return spvb_hlsl_constant(checker, scalar_type(checker, HLSL_UINT),
                                  (hlsl_number){type->length}, syntax->span);
    }
    if (is_arithmetic(type)) {
        return spvb_expr_swizzle(checker, spvb_expr_with_scalar(checker, object, type->scalar),
                                 syntax);
    }
    return REFUSE(checker, syntax->path->span, "'%s' has no member '%s'", type_name(checker, type),
                  syntax->path->name->text);
}

const hlsl_expression *spvb_hlsl_root(const hlsl_expression *value)
{
    while (value->kind == HLSL_FIELD || value->kind == HLSL_INDEX || value->kind == HLSL_SWIZZLE) {
        value = value->operands[0];
    }
    return value;
}

/* As in C, an array of one element at the end of a struct may stand for the rest of a buffer. */
static bool is_flexible_array(const hlsl_expression *whole)
{
    const hlsl_expression *root = spvb_hlsl_root(whole);
    bool is_in_buffer = root->kind == HLSL_VARIABLE
                            ? root->variable->storage == HLSL_STORAGE_UNIFORM
                            : root->is_lvalue;

    return is_in_buffer && whole->type->length == 1 && whole->kind == HLSL_FIELD &&
           whole->field + 1 == whole->operands[0]->type->fields.count;
}

/* Converts an index to an integer scalar, and checks a constant one against the bounds. In code
 * that never runs, an index out of bounds becomes 0. */
static hlsl_expression *check_index(hlsl_checker *checker, hlsl_expression *index,
                                    const hlsl_expression *whole)
{
    if (!is_arithmetic(index->type) || index->type->leaf_count != 1) {
        return REFUSE(checker, index->span, "an index must be an integer, not '%s'",
                      type_name(checker, index->type));
    }
    index = spvb_hlsl_concretize_literal(checker, index);
    hlsl_scalar scalar =
        spvb_hlsl_family(index->type) & HLSL_INTEGER ? index->type->scalar : HLSL_UINT;
    index = spvb_hlsl_convert(checker, index, scalar_type(checker, scalar));

    const hlsl_number *known = spvb_hlsl_known_value(index);
    uint32_t count = spvb_hlsl_part_count(whole->type);
    if (!known || known->bits < count ||
        (known->bits < INT32_MAX && (!count || is_flexible_array(whole)))) {
        return index;
    }
    if (checker->is_unreachable || checker->is_unevaluated) {
        return spvb_hlsl_constant(checker, index->type, (hlsl_number){0}, index->span);
    }
    return REFUSE(checker, index->span, "the index %lld is out of the bounds of '%s'",
                  (long long)known->integer, type_name(checker, whole->type));
}

static hlsl_expression *index_part(hlsl_checker *checker, hlsl_expression *whole,
                                   hlsl_expression *index, hlsl_span span)
{
    const hlsl_type *type = whole->type;

    if (type->kind != HLSL_TYPE_ARRAY && type->kind != HLSL_TYPE_VECTOR &&
        type->kind != HLSL_TYPE_MATRIX) {
        return REFUSE(checker, whole->span, "'%s' cannot be indexed", type_name(checker, type));
    }
    index = check_index(checker, index, whole);
    hlsl_expression *node = spvb_expr_binary_node(
        checker, HLSL_INDEX, spvb_hlsl_part_type(checker->types, type, 0), span, whole, index);
    const hlsl_expression *root = spvb_hlsl_root(whole);

    if (index->kind != HLSL_CONSTANT && type->kind != HLSL_TYPE_VECTOR &&
        root->kind == HLSL_VARIABLE) {
        root->variable->is_indexed_at_run_time = true;
    }
    node->is_lvalue = whole->is_lvalue;
    node->is_writable = whole->is_writable;
    return spvb_expr_fold(checker, node);
}

hlsl_expression *spvb_expr_index(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *whole = spvb_expr_operand(checker, syntax->left);
    hlsl_expression *index = spvb_expr_operand(checker, syntax->right);

    if (is_error(whole) || is_error(index)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    if (whole->type->kind == HLSL_TYPE_OBJECT) {
        return spvb_hlsl_check_subscript(checker, whole, index, syntax->span);
    }
    hlsl_expression *operands[] = {whole, index};
    hlsl_expression *call =
        spvb_expr_overloaded(checker, "[]", (hlsl_expressions){operands, 2, 2}, syntax);
    return call ? call : index_part(checker, whole, index, syntax->span);
}
