/* The parser's own symbol table, which tells it whether a name is a value, a type or a template. As
 * in C++, the grammar depends on that: `(a) - b` is a cast or a subtraction, and `a < b > (c)` is a
 * call or two comparisons.
 *
 * Locals use shallow binding: a name points straight at its innermost local, and a stack keeps the
 * locals that it shadows, to restore when the scope closes. Members of namespaces, structs and
 * enums are in one map, keyed by scope and name.
 *
 * The parser instantiates no template, so it cannot know what `T::name` is. C++ takes that for a
 * value unless `typename` or `template` says otherwise. Here both keywords may be left out: such a
 * name gets every meaning that any scope gives it, and lookahead.c decides among them by the tokens
 * around it. */
#include "frontend-hlsl/syntax/parser.h"

enum {
    /* A lookup that visits more scopes than this charges the rest to SPVB_LIMIT_HLSL_REPEATS. */
    MANY_SCOPES = 256,
    SCOPES_PER_STEP = 16,
};

struct syntax_scope {
    syntax_scope *parent;
    uint32_t number;
    uint32_t search; /* The number of the last search that visited it, to stop at cycles. */
    bool is_struct;
    /* Its bases, or the namespaces of its `using namespace`. */
    SPVB_ARRAY(syntax_scope *) used;
    /* In a struct template or a specialization: a scope with the members of the primary template
     * and of every specialization together. `S<T>::name` is looked up there, since the parser
     * cannot tell which one applies. */
    syntax_scope *all_instances;
};

typedef struct member_search {
    hlsl_parser *parser;
    const hlsl_name *name;
    uint32_t number;
    uint32_t visits;
} member_search;

static syntax_scope *new_scope(hlsl_parser *parser, syntax_scope *parent, bool is_struct)
{
    syntax_scope *scope = HLSL_NEW(parser->unit, syntax_scope);

    *scope = (syntax_scope){parent, ++parser->count, .is_struct = is_struct};
    return scope;
}

syntax_scope *spvb_parse_global_scope(hlsl_parser *parser)
{
    syntax_scope *scope = parser->scope ? parser->scope : new_scope(parser, NULL, false);

    while (scope->parent) {
        scope = scope->parent;
    }
    return scope;
}

static syntax_binding *binding_of(hlsl_parser *parser, hlsl_name *name)
{
    if (!name->binding) {
        name->binding = HLSL_NEW(parser->unit, syntax_binding);
    }
    return name->binding;
}

static uint64_t member_key(const syntax_scope *scope, const hlsl_name *name)
{
    return spvb_hash_add(spvb_hash_add(0, scope->number), (uintptr_t)name);
}

static syntax_entity *own_member(const hlsl_parser *parser, const syntax_scope *scope,
                                 const hlsl_name *name)
{
    return spvb_map_get_pointer(&parser->entities, member_key(scope, name));
}

static const syntax_entity *search_scope(member_search *search, syntax_scope *scope)
{
    hlsl_parser *parser = search->parser;
    const syntax_entity *found = own_member(parser, scope, search->name);

    if (found || !scope->used.count || scope->search == search->number) {
        return found;
    }
    scope->search = search->number;
    spvb_hlsl_descend(parser->unit, parser->token->span);
    for (uint32_t i = 0; i < scope->used.count && !found; i++) {
        if (++search->visits > MANY_SCOPES && search->visits % SCOPES_PER_STEP == 0) {
            spvb_hlsl_repeat(parser->unit, 1, parser->token->span,
                             "searches among many namespaces or bases");
        }
        found = search_scope(search, scope->used.items[i]);
    }
    spvb_hlsl_ascend(parser->unit);
    return found;
}

static const syntax_entity *find_member(hlsl_parser *parser, syntax_scope *scope,
                                        const hlsl_name *name)
{
    return scope ? search_scope(&(member_search){parser, name, ++parser->count, 0}, scope) : NULL;
}

/* Unqualified lookup, from the current scope outwards. A member beats the name's local only if its
 * scope is nested inside the local's. As in C++, a name before `::` skips values. */
static const syntax_entity *find_outwards(hlsl_parser *parser, const hlsl_name *name,
                                          bool is_qualifier)
{
    const syntax_binding *binding = name->binding;

    if (!binding) {
        return NULL;
    }
    const syntax_scope *within = is_qualifier && binding->local.entity.meanings == MAY_BE_VALUE
                                     ? NULL
                                     : binding->local.within;

    for (syntax_scope *scope = parser->scope; binding->is_member && scope && scope != within;
         scope = scope->parent) {
        const syntax_entity *found = find_member(parser, scope, name);

        if (found && !(is_qualifier && found->meanings == MAY_BE_VALUE)) {
            return found;
        }
    }
    return within ? &binding->local.entity : NULL;
}

static const syntax_entity *find_path(hlsl_parser *parser, const syntax_path *path,
                                      bool is_qualifier)
{
    if (path->qualifier) {
        return find_member(parser, spvb_parse_scope_named(parser, path->qualifier), path->name);
    }
    return path->is_rooted ? find_member(parser, spvb_parse_global_scope(parser), path->name)
                           : find_outwards(parser, path->name, is_qualifier);
}

syntax_scope *spvb_parse_scope_named(hlsl_parser *parser, const syntax_path *path)
{
    const syntax_entity *found = path ? find_path(parser, path, true) : NULL;

    return found ? found->members : NULL;
}

syntax_scope *spvb_parse_scope_of_value(hlsl_parser *parser, const syntax_expression *value)
{
    while (value->kind == SYNTAX_INDEX || value->kind == SYNTAX_CALL) {
        value = value->left;
    }
    if (value->kind != SYNTAX_MEMBER) {
        const syntax_entity *named =
            value->kind == SYNTAX_NAME ? find_path(parser, value->path, false) : NULL;

        return named ? named->members : NULL;
    }
    spvb_hlsl_descend(parser->unit, value->span);
    const syntax_entity *member =
        find_member(parser, spvb_parse_scope_of_value(parser, value->left), value->path->name);

    spvb_hlsl_ascend(parser->unit);
    return member ? member->members : NULL;
}

/* 0 unless HLSL has a built-in type or template of this name. */
static uint8_t builtin_meanings(const hlsl_parser *parser, const char *scope, const hlsl_name *name)
{
    return (uint8_t)(1 << parser->builtin_meaning(scope, name) & ~MAY_BE_VALUE);
}

syntax_entity spvb_parse_find(hlsl_parser *parser, const hlsl_token *token)
{
    syntax_binding *binding = binding_of(parser, token->name);
    const syntax_entity *found =
        find_outwards(parser, token->name, token[1].kind == TOKEN_COLON_COLON);

    if (found) {
        return *found;
    }
    if (!binding->builtin) {
        binding->builtin = (uint8_t)(1 << parser->builtin_meaning("", token->name));
    }
    if (binding->builtin != MAY_BE_VALUE) {
        return (syntax_entity){.meanings = binding->builtin};
    }
    /* `using namespace vk` may have brought it in. */
    if (!binding->member_meanings && token[1].kind == TOKEN_LESS) {
        return (syntax_entity){.meanings = builtin_meanings(parser, "vk", token->name)};
    }
    return (syntax_entity){.meanings = binding->member_meanings};
}

syntax_entity spvb_parse_find_in(hlsl_parser *parser, syntax_scope *scope, const hlsl_token *token)
{
    const syntax_binding *binding = binding_of(parser, token->name);
    const syntax_entity *found = find_member(parser, scope, token->name);

    if (token[-1].kind == TOKEN_DOT) {
        uint8_t guess =
            builtin_meanings(parser, ".", token->name) | binding->struct_member_meanings;

        /* After an index or a call, `scope` is that of the operand, and may not be the result's. */
        return found && token[-2].kind == TOKEN_NAME ? *found : (syntax_entity){.meanings = guess};
    }
    if (found) {
        return *found;
    }
    bool has_qualifier = order_of(parser, token) > 1 && token[-2].kind == TOKEN_NAME;
    uint8_t builtin =
        builtin_meanings(parser, has_qualifier ? token[-2].name->text : "", token->name);

    return (syntax_entity){.meanings = builtin ? builtin : binding->member_meanings};
}

void spvb_parse_set_local(hlsl_parser *parser, syntax_binding *binding, syntax_local local)
{
    SPVB_PUSH(&parser->unit->arena, &parser->shadowed, (saved_local){binding, binding->local});
    binding->local = local;
}

void spvb_parse_close_scope(hlsl_parser *parser, scope_mark mark)
{
    parser->scope = mark.scope;
    parser->declares_locals = mark.declares_locals;
    while (parser->shadowed.count > mark.shadowed) {
        saved_local shadowed = SPVB_POP(&parser->shadowed);

        shadowed.binding->local = shadowed.local;
    }
}

static void set_member(hlsl_parser *parser, const syntax_scope *scope, const hlsl_name *name,
                       syntax_entity entity)
{
    syntax_entity *kept = HLSL_NEW(parser->unit, syntax_entity);

    *kept = entity;
    spvb_map_set_pointer(&parser->unit->arena, &parser->entities, member_key(scope, name), kept);
}

static void bind(hlsl_parser *parser, hlsl_name *name, syntax_entity entity)
{
    syntax_binding *binding = binding_of(parser, name);
    const syntax_scope *scope = parser->scope;

    if (parser->declares_locals) {
        spvb_parse_set_local(parser, binding, (syntax_local){entity, scope});
        return;
    }
    binding->is_member = true;
    binding->member_meanings |= entity.meanings;
    binding->struct_member_meanings |= scope->is_struct ? entity.meanings : 0;
    set_member(parser, scope, name, entity);
    if (scope->all_instances) {
        const syntax_entity *sibling = own_member(parser, scope->all_instances, name);

        entity.meanings |= sibling ? sibling->meanings : 0;
        entity.members = sibling && sibling->members != entity.members ? NULL : entity.members;
        set_member(parser, scope->all_instances, name, entity);
    }
}

static uint8_t meanings_of(hlsl_parser *parser, const syntax_declaration *declaration)
{
    bool is_template = declaration->templates != NULL;

    switch (declaration->kind) {
    case SYNTAX_NAMESPACE:
    case SYNTAX_NAMESPACE_ALIAS:
        return 0;
    case SYNTAX_STRUCT:
    case SYNTAX_ENUM:
    case SYNTAX_ALIAS:
    case SYNTAX_TYPE_PARAMETER:
        return 1 << (is_template ? SYNTAX_MEANS_TYPE_TEMPLATE : SYNTAX_MEANS_TYPE);
    case SYNTAX_FUNCTION:
        /* One template among a function's overloads lets the name take arguments. */
        is_template |= binding_of(parser, declaration->path->name)->member_meanings >>
                           SYNTAX_MEANS_VALUE_TEMPLATE &
                       1;
        /* fallthrough */
    default:
        return 1 << (is_template ? SYNTAX_MEANS_VALUE_TEMPLATE : SYNTAX_MEANS_VALUE);
    }
}

void spvb_parse_declare(hlsl_parser *parser, const syntax_declaration *declaration)
{
    const syntax_path *path = declaration->path;
    const syntax_type *type = declaration->type;

    if (declaration->kind == SYNTAX_USING) {
        const syntax_entity *used = find_path(parser, path, false);

        if (used) {
            bind(parser, path->name, *used);
        }
    } else if (path && !path->qualifier && !path->has_arguments) {
        bool is_typed = type && declaration->kind != SYNTAX_TYPE_PARAMETER;
        syntax_entity entity = {.meanings = meanings_of(parser, declaration)};

        entity.is_constant =
            declaration->kind == SYNTAX_ENUMERATOR ||
            (is_typed && declaration->kind == SYNTAX_VARIABLE && (type->qualifiers & HLSL_CONST));
        entity.members = is_typed ? spvb_parse_scope_named(parser, type->path) : NULL;
        bind(parser, path->name, entity);
    }
}

/* The scope of an earlier declaration of the same namespace or struct, or NULL. */
static syntax_scope *earlier_scope(hlsl_parser *parser, const syntax_declaration *declaration)
{
    const syntax_path *path = declaration->path;

    if (path->qualifier || path->has_arguments) {
        return spvb_parse_scope_named(parser, path);
    }
    const syntax_entity *earlier =
        parser->declares_locals ? NULL : own_member(parser, parser->scope, path->name);

    return earlier && earlier->meanings == meanings_of(parser, declaration) ? earlier->members
                                                                            : NULL;
}

syntax_scope *spvb_parse_declare_scope(hlsl_parser *parser, const syntax_declaration *declaration)
{
    const syntax_path *path = declaration->path;
    bool is_struct = declaration->kind == SYNTAX_STRUCT;
    syntax_scope *scope = earlier_scope(parser, declaration);

    scope = scope ? scope : new_scope(parser, parser->scope, is_struct);
    if (!path->qualifier && !path->has_arguments) {
        bind(parser, path->name, (syntax_entity){meanings_of(parser, declaration), false, scope});
    }
    if (!declaration->templates) {
        return scope;
    }
    syntax_scope *definition = new_scope(parser, scope->parent, is_struct);

    definition->all_instances = scope;
    return definition;
}

void spvb_parse_use(hlsl_parser *parser, syntax_scope *scope, const syntax_path *used,
                    bool is_dependent)
{
    syntax_scope *target = spvb_parse_scope_named(parser, used);

    scope = is_dependent ? scope->all_instances : scope;

    for (; target && scope; scope = scope->all_instances) {
        uint64_t key = spvb_key_pair(scope->number, target->number);

        if (!spvb_map_get(&parser->uses, key)) {
            spvb_map_set(&parser->unit->arena, &parser->uses, key, true);
            SPVB_PUSH(&parser->unit->arena, &scope->used, target);
        }
    }
}
