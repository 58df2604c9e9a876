/* Calls of functions, methods and overloaded operators. */
#include "frontend-hlsl/check/express/express.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

enum {
    USUAL_ARGUMENTS = 4,
};

/* False if any argument is at fault. */
static bool check_site(hlsl_checker *checker, const syntax_expression *syntax,
                       const syntax_path *path, hlsl_call_site *call)
{
    bool is_sound = true;

    *call = (hlsl_call_site){path ? path->name : NULL, syntax->span, {0}, {0}};
    call->values.items =
        spvb_arena_object(&checker->unit->arena, USUAL_ARGUMENTS * sizeof(hlsl_expression *));
    call->values.capacity = USUAL_ARGUMENTS;
    for (const syntax_expression *each = syntax->right; each; each = each->next) {
        hlsl_expression *value = spvb_hlsl_check_expression(checker, each);
        SPVB_PUSH(&checker->unit->arena, &call->values, value);
        is_sound &= !is_error(value);
    }
    return is_sound;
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

/* DXC lets a method change a `const` object. Here it can if that is the function's own, and its
 * value is not known. Of any other, it gets a copy. */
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
    if (!object || spvb_express_base_distance(object->type, method->owner) < 0) {
        return REFUSE(checker, span, "the method '%s' needs an object of '%s'", method->name->text,
                      type_name(checker, method->owner));
    }
    object = spvb_express_to_base(checker, object, method->owner);
    if (!(method->parameters.items[0]->qualifiers & HLSL_CONST) &&
        (object->is_writable || may_change_constant(checker, object))) {
        object->is_writable = true;
        spvb_hlsl_require_writable(checker, object);
    }
    return object;
}

static hlsl_expression *pass_argument(hlsl_checker *checker, const hlsl_variable *parameter,
                                      hlsl_expression *value)
{
    if (spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE)) {
        return spvb_hlsl_pass_reference(checker, value, parameter->type);
    }
    return spvb_hlsl_pass(checker, value, parameter->type, parameter->qualifiers & HLSL_DIRECTION);
}

/* A default is checked once, but each call repeats its code. */
static hlsl_expression *pass_default(hlsl_checker *checker, const hlsl_variable *parameter,
                                     hlsl_span span)
{
    hlsl_expression *value = parameter->initializer;

    checker->unit->steps += parameter->steps_in_default;
    spvb_hlsl_repeat(checker->unit, parameter->steps_in_default, span, "default arguments");
    if (value->is_writable && (parameter->qualifiers & HLSL_OUT)) {
        return spvb_hlsl_pass(checker, value, parameter->type,
                              parameter->qualifiers & HLSL_DIRECTION);
    }
    return value;
}

static hlsl_expression *make_call(hlsl_checker *checker, hlsl_function *function,
                                  hlsl_expression *object, hlsl_expressions values, hlsl_span span)
{
    hlsl_expression *call = spvb_hlsl_expression(checker, HLSL_CALL, function->result->type, span,
                                                 function->parameters.count);
    bool is_sound = true;

    call->function = function;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        uint32_t index = i - function->has_this;
        if (i < function->has_this) {
            call->operands[i] = pass_object(checker, function, object, span);
        } else if (index < values.count) {
            call->operands[i] = pass_argument(checker, parameter, values.items[index]);
        } else {
            call->operands[i] = pass_default(checker, parameter, span);
        }
        is_sound &= !is_error(call->operands[i]);
    }
    spvb_hlsl_note_call(checker, call);
    if (!is_sound) {
        return spvb_hlsl_error_expression(checker, span);
    }
    /* The object of a static method is still evaluated. */
    bool has_idle_object = object && !function->has_this && object->kind != HLSL_VARIABLE;
    return has_idle_object
               ? spvb_express_pair(checker, HLSL_SEQUENCE, call->type, span, object, call)
               : call;
}

/* A user's function is taken over the intrinsic of its name if only literals are converted, and
 * none is splatted. */
static bool fits_closely(const hlsl_function *function, hlsl_expressions values)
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

static bool means_intrinsic(hlsl_checker *checker, const overload_search *search)
{
    if (!search->intrinsic || (search->best && fits_closely(search->best, search->call->values))) {
        return false;
    }
    return (search->offered->kind == HLSL_SYMBOL_INTRINSIC && !search->best) ||
           spvb_hlsl_intrinsic_fits(checker, search->intrinsic, search->call);
}

/* As in C++, a function is also looked for in the namespaces of its arguments' types. */
static void weigh_neighbours(hlsl_checker *checker, overload_search *search)
{
    hlsl_expressions values = search->call->values;

    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_symbol *found = spvb_hlsl_find_beside(checker, values.items[i]->type,
                                                         search->call->name, search->call->span);
        if (found && found != search->offered) {
            spvb_express_weigh(checker, search, found, NULL, values);
        }
    }
}

static hlsl_expression *finish_call(hlsl_checker *checker, const overload_search *search,
                                    hlsl_expression *object, hlsl_expressions values)
{
    if (means_intrinsic(checker, search)) {
        return spvb_hlsl_check_intrinsic(checker, search->intrinsic, search->call);
    }
    if (!search->best || search->rival) {
        spvb_express_report_overloads(checker, search);
        return spvb_hlsl_error_expression(checker, search->call->span);
    }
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

hlsl_expression *spvb_express_overloaded(hlsl_checker *checker, const char *spelling,
                                         hlsl_expressions operands, hlsl_span span)
{
    hlsl_expression *first = operands.items[0];
    const hlsl_type *last = SPVB_LAST(&operands)->type;

    if (!first->type->name && !last->name) {
        return NULL;
    }
    hlsl_call_site call = {operator_name(checker, spelling), span, {0}, operands};
    overload_search search = {.call = &call, .is_operator = true};
    hlsl_expressions rest = {operands.items + 1, operands.count - 1, 0};

    if (first->type->kind == HLSL_TYPE_STRUCT) {
        spvb_express_weigh(checker, &search,
                           spvb_hlsl_find_member(checker, first->type, call.name, span), first,
                           rest);
    }
    spvb_express_weigh(checker, &search, spvb_hlsl_find_outside_structs(checker, call.name, span),
                       NULL, operands);
    weigh_neighbours(checker, &search);

    /* Enums have operators of their own, which only an exact match replaces. */
    bool has_struct = first->type->kind == HLSL_TYPE_STRUCT || last->kind == HLSL_TYPE_STRUCT;
    if (!search.offered || (!has_struct && !(search.best && fits_closely(search.best, operands)))) {
        return NULL;
    }
    bool is_member = search.best && search.best->owner;
    return finish_call(checker, &search, is_member ? first : NULL, is_member ? rest : operands);
}

/* `value(...)` */
static hlsl_expression *call_value(hlsl_checker *checker, hlsl_expression *value,
                                   const hlsl_call_site *call)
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
    hlsl_expression *result = spvb_express_overloaded(checker, "()", operands, call->span);
    return result ? result
                  : REFUSE(checker, value->span, "a value of '%s' cannot be called",
                           type_name(checker, value->type));
}

/* `symbol` is NULL for a name that only the namespace of an argument has. */
static hlsl_expression *call_symbol(hlsl_checker *checker, const hlsl_symbol *symbol,
                                    hlsl_expression *object, const syntax_expression *callee,
                                    hlsl_call_site *call)
{
    const syntax_path *path = callee->path;
    overload_search search = {.call = call, .has_template_arguments = path->has_arguments};

    if (symbol && symbol->kind == HLSL_SYMBOL_TYPE && !object) {
        return spvb_express_construct(checker, symbol->type.type, call->values, call->span);
    }
    if (symbol && !spvb_hlsl_is_function(symbol)) {
        return call_value(checker, spvb_express_symbol(checker, symbol, object, callee->span),
                          call);
    }
    if (path->has_arguments && !check_template_arguments(checker, path, call)) {
        return spvb_hlsl_error_expression(checker, call->span);
    }
    if (symbol && symbol->owner && !object) {
        object = spvb_express_this(checker, callee->span);
    }
    spvb_express_weigh(checker, &search, symbol, object, call->values);
    if (!path->qualifier && !path->is_rooted && !(symbol && symbol->owner)) {
        weigh_neighbours(checker, &search);
    }
    if (!search.offered) {
        spvb_hlsl_resolve(checker, path);
        return spvb_hlsl_error_expression(checker, call->span);
    }
    return finish_call(checker, &search, object, call->values);
}

static hlsl_expression *call_name(hlsl_checker *checker, const syntax_expression *syntax)
{
    const syntax_path *path = syntax->left->path;
    bool is_plain = !path->qualifier && !path->is_rooted;
    const hlsl_symbol *symbol = is_plain ? spvb_hlsl_find(checker, path->name, path->span) : NULL;
    hlsl_call_site call;

    if (!is_plain || (symbol && !spvb_hlsl_is_function(symbol))) {
        symbol = spvb_hlsl_resolve(checker, path);
    }
    return check_site(checker, syntax, path, &call)
               ? call_symbol(checker, symbol, NULL, syntax->left, &call)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

static hlsl_expression *call_member(hlsl_checker *checker, const syntax_expression *syntax)
{
    const syntax_expression *callee = syntax->left;
    hlsl_expression *object = spvb_express_operand(checker, callee->left);
    hlsl_call_site call;

    if (!check_site(checker, syntax, callee->path, &call) || is_error(object)) {
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    if (object->type->kind == HLSL_TYPE_STRUCT) {
        return call_symbol(checker, spvb_hlsl_resolve_member(checker, object->type, callee->path),
                           object, callee, &call);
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
               ? spvb_express_construct(checker, type, call.values, syntax->span)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

static hlsl_expression *call_result(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *value = spvb_hlsl_check_expression(checker, syntax->left);
    hlsl_call_site call;

    return check_site(checker, syntax, NULL, &call)
               ? call_value(checker, value, &call)
               : spvb_hlsl_error_expression(checker, syntax->span);
}

hlsl_expression *spvb_express_call(hlsl_checker *checker, const syntax_expression *syntax)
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
