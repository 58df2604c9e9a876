/* Declares and defines structs and enums. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

static void add_base(hlsl_checker *checker, hlsl_type *type, const syntax_type *syntax)
{
    checker->is_dependent = false;
    hlsl_qualified base = spvb_hlsl_check_type(checker, syntax);

    if (base.type->kind == HLSL_TYPE_STRUCT) {
        hlsl_variable *field =
            spvb_hlsl_new_variable(checker, NULL, syntax->span, base, HLSL_STORAGE_FIELD);
        SPVB_PUSH(&checker->unit->arena, &type->fields, field);
        SPVB_PUSH(&checker->unit->arena, &type->members->used,
                  (hlsl_use){base.type->members, checker->is_dependent ? HLSL_SEES_ALL : 0});
        type->base_count++;
        type->ancestor_count += 1 + base.type->ancestor_count;
        if (type->ancestor_count > SPVB_LIMIT_HLSL_BASES) {
            spvb_hlsl_fatal(checker->unit, syntax->span,
                            "this struct is past the limit of %u bases, with theirs",
                            SPVB_LIMIT_HLSL_BASES);
        }
    } else if (base.type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, syntax->span, "a base must be a struct, not '%s'",
                        spvb_hlsl_type_name(checker->unit, base.type));
    }
}

/* Bodies wait until the outermost struct ends, since a method sees every member of the structs
 * around it. */
static void check_waiting_methods(hlsl_checker *checker, uint32_t first)
{
    hlsl_functions *waiting = &checker->shared->waiting_methods;

    for (uint32_t i = first; i < waiting->count; i++) {
        spvb_hlsl_finish_function(checker, waiting->items[i]);
    }
    waiting->count = first;
}

void spvb_hlsl_define_struct(hlsl_checker *checker, hlsl_type *type,
                             const syntax_declaration *syntax)
{
    hlsl_shared_state *shared = checker->shared;
    hlsl_scope *outside = checker->scope;
    uint32_t first_method = shared->waiting_methods.count;

    type->span = syntax->span;
    type->members = spvb_hlsl_new_scope(checker, SCOPE_STRUCT, outside);
    type->members->type = type;
    for (const syntax_argument *base = syntax->bases; base; base = base->next) {
        add_base(checker, type, base->type);
    }
    checker->is_dependent = shared->instance != NULL;
    spvb_hlsl_add_type_attributes(checker, type, syntax->attributes);
    /* The injected class name: inside a struct, its name is a member that means the struct. */
    spvb_hlsl_enter(checker, type->members,
                    (hlsl_symbol){HLSL_SYMBOL_TYPE, type->name, type->span, .type = {type, 0}});
    checker->scope = type->members;
    shared->open_structs++;
    for (const syntax_declaration *member = syntax->members; member; member = member->next) {
        spvb_hlsl_check_declaration(checker, member);
    }
    checker->scope = outside;
    spvb_hlsl_finish_struct(checker->types, type);
    if (--shared->open_structs == 0) {
        check_waiting_methods(checker, first_method);
    }
}

/* `template <>` may still define a nested struct whose general definition has not been used. */
static bool is_defined(const hlsl_type *type, const syntax_declaration *syntax)
{
    return type->members || (type->deferred && !spvb_hlsl_is_specialization(syntax));
}

/* The type that an earlier `struct S;` or `enum E : int;` declared, or else a new one. */
static hlsl_type *find_or_declare(hlsl_checker *checker, hlsl_scope *scope, hlsl_type_kind kind,
                                  const syntax_declaration *syntax)
{
    hlsl_name *name = syntax->path->name;
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, scope, name);

    if (earlier && earlier->kind == HLSL_SYMBOL_TYPE && earlier->type.type->kind == kind &&
        earlier->type.type->name == name &&
        !(is_defined(earlier->type.type, syntax) && syntax->is_definition)) {
        return (hlsl_type *)earlier->type.type;
    }
    hlsl_type *type = spvb_hlsl_named_type(checker->types, kind, name, syntax->span);
    spvb_hlsl_declare(checker, scope,
                      (hlsl_symbol){HLSL_SYMBOL_TYPE, name, syntax->span, .type = {type, 0},
                                    .is_dependent = checker->shared->instance != NULL});
    return type;
}

void spvb_hlsl_declare_struct(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *outside = checker->scope;
    hlsl_scope *scope = syntax->path->qualifier
                            ? spvb_hlsl_resolve_scope(checker, syntax->path->qualifier)
                            : spvb_hlsl_declaring_scope(checker);

    if (!scope) {
        return;
    }
    hlsl_type *type = find_or_declare(checker, scope, HLSL_TYPE_STRUCT, syntax);
    hlsl_deferred definition = {syntax, outside, checker->shared->instance, NULL};

    if (!syntax->is_definition) {
        return;
    }
    if (syntax->path->qualifier) {
        definition.scope = spvb_hlsl_scope_of_member(checker, outside, scope);
    }
    /* A struct inside an instance is defined only when it is needed. */
    if (definition.instance && scope->kind == SCOPE_STRUCT) {
        type->deferred = spvb_arena_copy(&checker->unit->arena, &definition, 1, sizeof definition);
        return;
    }
    type->deferred = NULL;
    checker->scope = definition.scope;
    spvb_hlsl_define_struct(checker, type, syntax);
    checker->scope = outside;
}

static hlsl_scalar underlying_scalar(hlsl_checker *checker, const syntax_type *syntax)
{
    const hlsl_type *type = syntax ? spvb_hlsl_check_type(checker, syntax).type : NULL;

    if (type && type->kind == HLSL_TYPE_SCALAR && spvb_hlsl_family(type) != HLSL_FLOATING) {
        return type->scalar;
    }
    if (type && type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "an enum is made of an integer type, not of '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
    }
    return HLSL_INT;
}

/* The first of int, uint and the 64-bit types that holds all of these values. */
static hlsl_scalar scalar_for_range(int64_t least, uint64_t greatest)
{
    if (least >= INT32_MIN && greatest <= INT32_MAX) {
        return HLSL_INT;
    }
    if (least < 0) {
        return HLSL_INT64;
    }
    return greatest <= UINT32_MAX ? HLSL_UINT : HLSL_UINT64;
}

/* Between the braces, an enumerator is still a plain integer. As in C++, an enum that names no type
 * grows to hold its values, unless it is scoped. */
static void declare_enumerators(hlsl_checker *checker, hlsl_type *type,
                                const syntax_declaration *syntax)
{
    bool is_fixed = syntax->type || syntax->is_scoped;
    hlsl_number value = {0};
    int64_t least = 0;
    uint64_t greatest = 0;

    for (const syntax_declaration *each = syntax->members; each; each = each->next, value.bits++) {
        if (each->value) {
            checker->clamps_shifts = true;
            spvb_hlsl_check_integer(checker, each->value, "the value of an enumerator",
                                    &value.integer);
            checker->clamps_shifts = false;
        }
        least = value.integer < least ? value.integer : least;
        greatest = value.integer > 0 && value.bits > greatest ? value.bits : greatest;
        type->scalar = is_fixed ? type->scalar : scalar_for_range(least, greatest);
        hlsl_expression *constant =
            spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, type->scalar),
                               spvb_hlsl_round_to_scalar(type->scalar, value), each->span);

        spvb_hlsl_declare(checker, type->members,
                          (hlsl_symbol){HLSL_SYMBOL_CONSTANT, each->path->name, each->span,
                                        .constant = constant});
    }
}

void spvb_hlsl_declare_enum(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *outside = checker->scope;
    hlsl_scope *scope = spvb_hlsl_declaring_scope(checker);
    hlsl_type *type = find_or_declare(checker, scope, HLSL_TYPE_ENUM, syntax);

    type->scalar = underlying_scalar(checker, syntax->type);
    type->is_scoped = syntax->is_scoped;
    type->has_underlying_type = syntax->type != NULL;
    if (!syntax->is_definition) {
        return;
    }
    type->members = spvb_hlsl_new_scope(checker, SCOPE_ENUM, outside);
    type->members->type = type;
    checker->scope = type->members;
    declare_enumerators(checker, type, syntax);
    checker->scope = outside;
    for (hlsl_symbol *each = type->members->latest; each; each = each->previous_in_scope) {
        each->constant = spvb_hlsl_constant(checker, type, *each->constant->numbers, each->span);
        if (!type->is_scoped) {
            spvb_hlsl_declare(checker, scope, *each);
        }
    }
}
