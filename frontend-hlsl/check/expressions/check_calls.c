/* Checks calls of functions, methods, constructors and overloaded operators: finds the candidates,
 * has overloads/ choose one, and converts the arguments. */
#include "frontend-hlsl/check/expressions/expressions.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

enum {
    /* The first capacity of a call's list of arguments. Reserving it saves 0.3% of the instructions
     * for the benchmark's 2,000-line shader. */
    USUAL_ARGUMENTS = 4,
};

/* Whether it is a cast or a constructor of a type that depends on no template's parameter. */
static bool has_non_dependent_type(hlsl_checker *checker, const syntax_expression *syntax)
{
    const syntax_path *path = syntax->kind == SYNTAX_CAST ? syntax->type->path : NULL;

    if (syntax->kind == SYNTAX_CALL && syntax->left->kind == SYNTAX_NAME) {
        path = syntax->left->path;
    }
    const hlsl_symbol *symbol =
        path && !path->qualifier && !path->has_arguments ? spvb_hlsl_find(checker, path) : NULL;

    return symbol && symbol->kind == HLSL_SYMBOL_TYPE && !symbol->is_dependent;
}

/* Checks the arguments, and fills in `call`. False if any of them has an error. */
static bool check_site(hlsl_checker *checker, const syntax_expression *syntax,
                       const syntax_path *path, hlsl_call_site *call)
{
    bool is_valid = true;

    *call = (hlsl_call_site){path ? path->name : NULL, syntax->span, {0}, {0}};
    call->values.items =
        spvb_arena_object(&checker->unit->arena, USUAL_ARGUMENTS * sizeof(hlsl_expression *));
    call->values.capacity = USUAL_ARGUMENTS;
    for (const syntax_expression *each = syntax->right; each; each = each->next) {
        bool was_dependent = checker->is_dependent;
        hlsl_expression *value = spvb_hlsl_check_expression(checker, each);

        if (checker->is_dependent && has_non_dependent_type(checker, each)) {
            checker->is_dependent = was_dependent;
        }
        SPVB_PUSH(&checker->unit->arena, &call->values, value);
        is_valid &= !is_error(value);
    }
    return is_valid;
}

static bool check_template_arguments(hlsl_checker *checker, const syntax_path *path,
                                     hlsl_call_site *call)
{
    call->template_arguments = spvb_hlsl_check_arguments(checker, path->arguments);
    for (uint32_t i = 0; i < call->template_arguments.count; i++) {
        if (call->template_arguments.items[i].of.type->kind == HLSL_TYPE_ERROR) {
            return false;
        }
    }
    return true;
}

/* DXC lets a method that is not `const` change a `const` object. spvb does so for a plain local or
 * parameter whose value was not folded. For any other object, the method gets a copy. */
static bool may_change_constant(const hlsl_checker *checker, const hlsl_expression *object)
{
    const hlsl_expression *root = spvb_hlsl_root(object);
    const hlsl_variable *variable = root->kind == HLSL_VARIABLE ? root->variable : NULL;
    const hlsl_function *function = checker->function;

    if (!variable || !function || variable->storage > HLSL_STORAGE_PARAMETER) {
        return false;
    }
    bool is_this = function->has_this && variable == function->parameters.items[0];
    bool is_plain = !(variable->qualifiers & ~(uint32_t)(HLSL_CONST | HLSL_IN | HLSL_PRECISE));
    return !is_this && is_plain && !variable->attributes && !spvb_hlsl_known_value(root);
}

static hlsl_expression *pass_object(hlsl_checker *checker, const hlsl_function *method,
                                    hlsl_expression *object, hlsl_span span)
{
    if (!object || spvb_expr_base_distance(object->type, method->owner) < 0) {
        return REFUSE(checker, span, "the method '%s' needs an object of '%s'", method->name->text,
                      type_name(checker, method->owner));
    }
    object = spvb_expr_to_base(checker, object, method->owner);
    if (!(method->parameters.items[0]->qualifiers & HLSL_CONST) &&
        (object->is_writable || may_change_constant(checker, object))) {
        object->is_writable = true;
        spvb_hlsl_require_writable(checker, object);
    }
    return object;
}

static hlsl_expression *pass_argument(hlsl_checker *checker, const hlsl_function *function,
                                      const hlsl_variable *parameter, hlsl_expression *value)
{
    if (spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE)) {
        return spvb_hlsl_pass_reference(checker, value, parameter->type);
    }
    return spvb_hlsl_pass_argument(checker, value, parameter->type,
                                   (parameter->qualifiers & HLSL_DIRECTION) |
                                       (function->owner ? HLSL_ALLOWS_CONST_OUTPUT : 0));
}

/* A default is checked once, but each call repeats its code. */
static hlsl_expression *pass_default(hlsl_checker *checker, const hlsl_variable *parameter,
                                     hlsl_span span)
{
    hlsl_expression *value = parameter->initializer;

    checker->unit->steps += parameter->steps_in_default;
    spvb_hlsl_repeat(checker->unit, parameter->steps_in_default, span, "default arguments");
    if (value->is_writable && (parameter->qualifiers & HLSL_OUT)) {
        return spvb_hlsl_pass_argument(checker, value, parameter->type,
                                       parameter->qualifiers & HLSL_DIRECTION);
    }
    return value;
}

static hlsl_expression *make_call(hlsl_checker *checker, hlsl_function *function,
                                  hlsl_expression *object, hlsl_expressions values, hlsl_span span)
{
    hlsl_expression *call = spvb_hlsl_expression(checker, HLSL_CALL, function->result->type, span,
                                                 function->parameters.count);
    bool is_valid = true;

    call->function = function;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        uint32_t index = i - function->has_this;
        if (i < function->has_this) {
            call->operands[i] = pass_object(checker, function, object, span);
        } else if (index < values.count) {
            call->operands[i] = pass_argument(checker, function, parameter, values.items[index]);
        } else {
            call->operands[i] = pass_default(checker, parameter, span);
        }
        is_valid &= !is_error(call->operands[i]);
    }
    spvb_hlsl_note_call(checker, call);
    if (!is_valid) {
        return spvb_hlsl_error_expression(checker, span);
    }
    /* The object of a static method is still evaluated. */
    bool has_unused_object = object && !function->has_this && object->kind != HLSL_VARIABLE;
    return has_unused_object
               ? spvb_expr_binary_node(checker, HLSL_SEQUENCE, call->type, span, object, call)
               : call;
}

/* Whether each argument has its parameter's type, or is a literal with as many components. */
static bool converts_only_literals(const hlsl_function *function, hlsl_expressions values)
{
    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_type *given = values.items[i]->type;
        const hlsl_type *wanted = function->parameters.items[i]->type;
        if (given != wanted &&
            !(spvb_hlsl_is_literal(given) && given->leaf_count == wanted->leaf_count)) {
            return false;
        }
    }
    return true;
}

/* Whether the function has one of the intrinsic's signatures. It finds out by checking a trial call
 * of the intrinsic with the function's parameter types, which must need no conversion. */
static bool has_signature_of(hlsl_checker *checker, const hlsl_function *function,
                             const overload_search *search)
{
    hlsl_call_site trial = {search->call->name, search->call->span, {0}, {0}};
    bool *outer_failure = checker->unit->quiet_failure;
    bool has_failed = false;

    for (uint32_t i = 0; i < search->call->values.count; i++) {
        hlsl_expression *value = spvb_hlsl_expression(
            checker, HLSL_CONTENTS, function->parameters.items[i]->type, trial.span, 0);

        value->is_lvalue = true;
        value->is_writable = true;
        SPVB_PUSH(&checker->unit->arena, &trial.values, value);
    }
    checker->unit->quiet_failure = &has_failed;
    const hlsl_expression *call = spvb_hlsl_check_intrinsic(checker, search->intrinsic, &trial);

    checker->unit->quiet_failure = outer_failure;
    for (uint32_t i = 0; i < call->operand_count && i < trial.values.count; i++) {
        has_failed |= call->operands[i]->type != trial.values.items[i]->type;
    }
    return !has_failed;
}

/* Decides between an intrinsic and a user's function of its name. DXC calls the intrinsic whenever
 * it takes the arguments and the name is unqualified. spvb has one exception: a plain function with
 * the intrinsic's own signature replaces it, except in that function's own body. */
static bool means_intrinsic(hlsl_checker *checker, const overload_search *search)
{
    const hlsl_function *best = search->best;
    const hlsl_call_site *call = search->call;

    if (!search->intrinsic || !best) {
        return search->intrinsic && (search->first_overloads->kind == HLSL_SYMBOL_INTRINSIC ||
                                     spvb_hlsl_intrinsic_fits(checker, search->intrinsic, call));
    }
    if (search->path->qualifier || !spvb_hlsl_intrinsic_fits(checker, search->intrinsic, call)) {
        return false;
    }
    return search->best_template || search->best_cost || best == checker->function ||
           !converts_only_literals(best, call->values) || !has_signature_of(checker, best, search);
}

/* Argument-dependent lookup: ranks the functions in the namespaces of the arguments' types. */
static void rank_associated(hlsl_checker *checker, overload_search *search, const syntax_path *path)
{
    hlsl_expressions values = search->call->values;
    const hlsl_symbol *ranked = NULL;

    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_type *type = values.items[i]->type;
        const hlsl_symbol *found = spvb_hlsl_find_associated(checker, type, path);

        if (found && found != search->first_overloads && found != ranked) {
            search->loses_ties = spvb_hlsl_is_numeric(type);
            spvb_expr_rank_overloads(checker, search, found, NULL, values);
            search->loses_ties = false;
            ranked = found;
        }
    }
}

/* Whether to make the second, lenient search, after no function fitted by the rules of C++. Never
 * under SFINAE, where the failure is the answer that the template is asking for. */
static bool may_be_lenient(hlsl_checker *checker, const overload_search *search)
{
    if (search->best || checker->unit->quiet_failure) {
        return false;
    }
    return !search->intrinsic ||
           (search->first_overloads->kind != HLSL_SYMBOL_INTRINSIC &&
            (search->path->qualifier ||
             !spvb_hlsl_intrinsic_fits(checker, search->intrinsic, search->call)));
}

static hlsl_expression *finish_call(hlsl_checker *checker, const overload_search *search,
                                    hlsl_expression *object, hlsl_expressions values)
{
    if (means_intrinsic(checker, search)) {
        hlsl_call_site call = *search->call;

        /* If a user's template fitted too, the template arguments were meant for that. */
        call.template_arguments.count = search->best ? 0 : call.template_arguments.count;
        return spvb_hlsl_check_intrinsic(checker, search->intrinsic, &call);
    }
    if (!search->best || search->tied) {
        spvb_expr_report_overloads(checker, search);
        return spvb_hlsl_error_expression(checker, search->call->span);
    }
    spvb_hlsl_check_defaults(checker, search->best, values.count);
    if (spvb_hlsl_is_instruction(search->best)) {
        return spvb_hlsl_check_instruction(checker, search->best, values, search->call->span);
    }
    return make_call(checker, search->best, object, values, search->call->span);
}

static hlsl_name *operator_name(hlsl_checker *checker, const char *spelling)
{
    char text[sizeof "operator<<="] = "operator";
    size_t prefix = strlen(text);

    memcpy(text + prefix, spelling, strlen(spelling) + 1);
    return spvb_hlsl_name(checker->unit, text);
}

static void rank_operators(hlsl_checker *checker, overload_search *search, const syntax_path *path)
{
    hlsl_expressions operands = search->call->values;
    const hlsl_expression *first = operands.items[0];
    syntax_path later = spvb_hlsl_seeing_all(path);

    if (first->type->kind == HLSL_TYPE_STRUCT) {
        spvb_expr_rank_overloads(checker, search, spvb_hlsl_find_member(checker, first->type, path),
                                 first,
                                 (hlsl_expressions){operands.items + 1, operands.count - 1, 0});
    }
    spvb_expr_rank_overloads(
        checker, search,
        spvb_hlsl_find_outside_structs(checker, search->is_lenient ? &later : path), NULL,
        operands);
    rank_associated(checker, search, &later);
}

hlsl_expression *spvb_expr_overloaded(hlsl_checker *checker, const char *spelling,
                                      hlsl_expressions operands, const syntax_expression *syntax)
{
    hlsl_expression *first = operands.items[0];
    const hlsl_type *last = SPVB_LAST(&operands)->type;

    if (!first->type->name && !last->name) {
        return NULL;
    }
    syntax_path path = {
        .name = operator_name(checker, spelling), .span = syntax->span, .order = syntax->order};
    hlsl_call_site call = {path.name, path.span, {0}, operands};
    overload_search search = {.call = &call, .path = &path, .is_operator = true};
    hlsl_expressions rest = {operands.items + 1, operands.count - 1, 0};

    rank_operators(checker, &search, &path);
    if (may_be_lenient(checker, &search)) {
        search.is_lenient = true;
        rank_operators(checker, &search, &path);
    }
    /* Enums have operators of their own, which only an exact match replaces. */
    bool has_struct = first->type->kind == HLSL_TYPE_STRUCT || last->kind == HLSL_TYPE_STRUCT;

    if (!search.first_overloads || (!search.best && *spelling == ',') ||
        (!has_struct && !(search.best && converts_only_literals(search.best, operands)))) {
        return NULL;
    }
    bool is_member = search.best && search.best->owner;

    return finish_call(checker, &search, is_member ? first : NULL, is_member ? rest : operands);
}

static hlsl_expression *construct(hlsl_checker *checker, const hlsl_type *type,
                                  const hlsl_call_site *call)
{
    uint64_t leaf_count = 0;

    for (uint32_t i = 0; i < call->values.count; i++) {
        leaf_count += call->values.items[i]->type->leaf_count;
    }
    /* DXC refuses `T()` and `float3(0)`. */
    if (!call->values.count || (spvb_hlsl_is_numeric(type) && leaf_count != type->leaf_count)) {
        spvb_hlsl_fail_substitution(checker);
    }
    return spvb_expr_construct(checker, type, call->values, call->span);
}

/* `value(...)` */
static hlsl_expression *call_value(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_call_site *call, const syntax_expression *syntax)
{
    hlsl_expressions operands = {0};

    if (is_error(value)) {
        return value;
    }
    value = spvb_hlsl_contents(checker, value);
    SPVB_PUSH(&checker->unit->arena, &operands, value);
    for (uint32_t i = 0; i < call->values.count; i++) {
        SPVB_PUSH(&checker->unit->arena, &operands, call->values.items[i]);
    }
    hlsl_expression *result = spvb_expr_overloaded(checker, "()", operands, syntax);
    return result ? result
                  : REFUSE(checker, value->span, "a value of '%s' cannot be called",
                           type_name(checker, value->type));
}

/* Ranks `symbol`, which is NULL if the name is not declared before the call, and what
 * argument-dependent lookup finds. Returns `object`, or the implicit `this` of a method. */
static hlsl_expression *rank_functions(hlsl_checker *checker, overload_search *search,
                                       const hlsl_symbol *symbol, hlsl_expression *object,
                                       const syntax_path *path)
{
    if (symbol && symbol->owner && !object) {
        object = spvb_expr_this(checker, path->span);
    }
    spvb_expr_rank_overloads(checker, search, symbol, object, search->call->values);
    if (search->uses_adl && !(symbol && symbol->owner)) {
        rank_associated(checker, search, path);
    }
    return object;
}

/* Resolves a call of a named function. `checker->is_dependent` must say whether the arguments
 * depend on a template's parameters. If so, argument-dependent lookup also sees the functions
 * declared after the call, as in the second phase of C++'s two-phase lookup. */
static hlsl_expression *call_function(hlsl_checker *checker, const hlsl_symbol *symbol,
                                      hlsl_expression *object, const syntax_expression *callee,
                                      hlsl_call_site *call)
{
    const syntax_path *path = callee->path;
    overload_search search = {.call = call,
                              .path = path,
                              .uses_adl = !path->qualifier && !path->is_rooted &&
                                          !callee->is_parenthesized};
    syntax_path later = spvb_hlsl_seeing_all(path);

    if (path->has_arguments && !check_template_arguments(checker, path, call)) {
        return spvb_hlsl_error_expression(checker, call->span);
    }
    object =
        rank_functions(checker, &search, symbol, object, checker->is_dependent ? &later : path);
    if (may_be_lenient(checker, &search)) {
        search.is_lenient = true;
        symbol = symbol ? symbol : spvb_hlsl_find(checker, &later);
        object = rank_functions(checker, &search, symbol, object, &later);
    }
    if (search.first_overloads) {
        return finish_call(checker, &search, object, call->values);
    }
    /* No function has this name. Resolving the name reports that, with a suggestion. */
    if (checker->unit->quiet_failure) {
        *checker->unit->quiet_failure = true;
    } else {
        spvb_hlsl_resolve(checker, path);
    }
    return spvb_hlsl_error_expression(checker, call->span);
}

static hlsl_expression *call_symbol(hlsl_checker *checker, const hlsl_symbol *symbol,
                                    hlsl_expression *object, const syntax_expression *syntax,
                                    hlsl_call_site *call)
{
    const syntax_expression *callee = syntax->left;

    if (!symbol || spvb_hlsl_is_function(symbol)) {
        return call_function(checker, symbol, object, callee, call);
    }
    if (symbol->kind == HLSL_SYMBOL_TYPE && !object) {
        /* `(T)(x)` is a cast that the parser could not be sure of. */
        return callee->is_parenthesized && call->values.count == 1 &&
                       spvb_hlsl_require_complete(checker, symbol->type.type, call->span)
                   ? spvb_hlsl_cast(checker, call->values.items[0], symbol->type.type, call->span)
                   : construct(checker, symbol->type.type, call);
    }
    return call_value(checker, spvb_expr_symbol(checker, symbol, object, callee->span), call,
                      syntax);
}

/* NULL if no function of this name precedes the call. That is not yet an error, since
 * argument-dependent lookup may find one. */
static const hlsl_symbol *find_callee(hlsl_checker *checker, const syntax_path *path)
{
    if (path->qualifier || path->is_rooted) {
        return spvb_hlsl_resolve(checker, path);
    }
    const hlsl_symbol *symbol = spvb_hlsl_find(checker, path);
    syntax_path later = spvb_hlsl_seeing_all(path);
    const hlsl_symbol *any = symbol ? symbol : spvb_hlsl_find(checker, &later);

    return any && !spvb_hlsl_is_function(any) ? spvb_hlsl_resolve(checker, path) : symbol;
}

static hlsl_expression *call_name(hlsl_checker *checker, const syntax_expression *syntax)
{
    const syntax_path *path = syntax->left->path;
    const hlsl_symbol *symbol = find_callee(checker, path);
    bool was_dependent = checker->is_dependent;
    hlsl_call_site call;

    checker->is_dependent = false;
    hlsl_expression *result = check_site(checker, syntax, path, &call)
                                  ? call_symbol(checker, symbol, NULL, syntax, &call)
                                  : spvb_hlsl_error_expression(checker, syntax->span);

    checker->is_dependent |= was_dependent;
    return result;
}

static hlsl_expression *call_member(hlsl_checker *checker, const syntax_expression *syntax)
{
    const syntax_expression *callee = syntax->left;
    hlsl_expression *object = spvb_expr_operand(checker, callee->left);
    hlsl_call_site call;

    if (!check_site(checker, syntax, callee->path, &call) || is_error(object)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    if (object->type->kind == HLSL_TYPE_STRUCT) {
        return call_symbol(checker, spvb_hlsl_resolve_member(checker, object->type, callee->path),
                           object, syntax, &call);
    }
    if (object->type->kind != HLSL_TYPE_OBJECT) {
        return REFUSE(checker, callee->path->span, "'%s' has no method '%s'",
                      type_name(checker, object->type), call.name->text);
    }
    return check_template_arguments(checker, callee->path, &call)
               ? spvb_hlsl_check_method(checker, object, &call)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

static hlsl_expression *call_type(hlsl_checker *checker, const syntax_expression *syntax)
{
    const hlsl_type *type = spvb_hlsl_check_type(checker, syntax->type).type;
    hlsl_call_site call;

    return check_site(checker, syntax, NULL, &call)
               ? construct(checker, type, &call)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

static hlsl_expression *call_result(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *value = spvb_hlsl_check_expression(checker, syntax->left);
    hlsl_call_site call;

    return check_site(checker, syntax, NULL, &call)
               ? call_value(checker, value, &call, syntax)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

hlsl_expression *spvb_expr_call(hlsl_checker *checker, const syntax_expression *syntax)
{
    if (syntax->kind == SYNTAX_CONSTRUCT) {
        return call_type(checker, syntax);
    }
    if (syntax->left->kind == SYNTAX_NAME) {
        return call_name(checker, syntax);
    }
    return syntax->left->kind == SYNTAX_MEMBER ? call_member(checker, syntax)
                                               : call_result(checker, syntax);
}
