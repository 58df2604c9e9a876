/* Dispatches on the kind of a declaration, and checks the simple kinds: aliases, cbuffers,
 * namespaces, `using` and static assertions. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

void spvb_hlsl_check_declarations(hlsl_checker *checker, const syntax_declaration *syntax)
{
    for (; syntax; syntax = syntax->next) {
        spvb_hlsl_check_declaration(checker, syntax);
    }
}

static void declare_alias(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *scope = spvb_hlsl_declaring_scope(checker);
    hlsl_qualified type = spvb_hlsl_resolve_type(checker, syntax->type);
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, scope, syntax->path->name);

    spvb_hlsl_add_type_attributes(checker, type.type, syntax->attributes);
    /* An alias may repeat what the name means already, as in `typedef struct S {...} S;`. */
    if (!earlier || earlier->kind != HLSL_SYMBOL_TYPE || earlier->type.type != type.type) {
        spvb_hlsl_declare(
            checker, scope,
            (hlsl_symbol){HLSL_SYMBOL_TYPE, syntax->path->name, syntax->span, .type = type});
    }
}

static void declare_buffer(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_buffer *outer = checker->shared->buffer;
    hlsl_buffer *buffer = HLSL_NEW(checker->unit, hlsl_buffer);

    buffer->name = syntax->path->name;
    buffer->span = syntax->span;
    buffer->is_texture = syntax->is_texture;
    buffer->annotations = syntax->annotations;
    buffer->attributes = spvb_hlsl_check_attributes(checker, syntax->attributes, ON_BUFFER, NULL);
    buffer->first_global = checker->program->globals.count;
    SPVB_PUSH(&checker->unit->arena, &checker->program->buffers, buffer);
    checker->shared->buffer = buffer;
    spvb_hlsl_check_declarations(checker, syntax->members);
    checker->shared->buffer = outer;
}

static void declare_namespace(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *outside = checker->scope;
    hlsl_name *name = syntax->path->name;
    const hlsl_symbol *symbol = spvb_hlsl_find_here(checker, outside, name);

    /* A source may reopen the built-in namespaces `vk` and `std`. */
    if (!symbol && outside == checker->shared->global) {
        symbol = spvb_hlsl_find_here(checker, checker->shared->builtin, name);
    }
    if (!symbol || symbol->kind != HLSL_SYMBOL_NAMESPACE) {
        hlsl_scope *scope = spvb_hlsl_new_scope(checker, SCOPE_NAMESPACE, outside);
        symbol = spvb_hlsl_declare(
            checker, outside,
            (hlsl_symbol){HLSL_SYMBOL_NAMESPACE, name, syntax->span, .scope = scope});
    }
    checker->scope = symbol->scope;
    spvb_hlsl_check_declarations(checker, syntax->members);
    checker->scope = outside;
}

static void alias_namespace(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *meant = spvb_hlsl_resolve_scope(checker, syntax->type->path);
    hlsl_symbol alias = {HLSL_SYMBOL_ERROR, syntax->path->name, syntax->span, .scope = meant};
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, checker->scope, alias.name);

    if (meant && meant->kind == SCOPE_NAMESPACE) {
        alias.kind = HLSL_SYMBOL_NAMESPACE;
    } else if (meant) {
        spvb_hlsl_error(checker->unit, syntax->type->path->span, "'%s' is not a namespace",
                        syntax->type->path->name->text);
    }
    if (!earlier || earlier->kind != HLSL_SYMBOL_NAMESPACE || earlier->scope != meant) {
        spvb_hlsl_declare(checker, checker->scope, alias);
    }
}

/* A repeated `using namespace`, as from many headers, is recorded once. */
static void add_use(hlsl_checker *checker, hlsl_scope *used)
{
    uint64_t key = spvb_key_pair(checker->scope->number, used->number);

    if (!spvb_map_get(&checker->shared->uses, key)) {
        spvb_map_set(&checker->unit->arena, &checker->shared->uses, key, true);
        SPVB_PUSH(&checker->unit->arena, &checker->scope->used, (hlsl_use){used, checker->order});
    }
}

static void use_namespace(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *used = spvb_hlsl_resolve_scope(checker, syntax->path);

    if (used && (used->kind != SCOPE_NAMESPACE || checker->scope->kind == SCOPE_STRUCT)) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "'using namespace' names a namespace, and stands outside structs");
    } else if (used) {
        add_use(checker, used);
    }
}

static void import_overload(hlsl_checker *checker, hlsl_symbol imported)
{
    imported.is_merged = false;
    spvb_hlsl_add_overload(checker, checker->scope, imported)->owner = imported.owner;
    if (imported.kind == HLSL_SYMBOL_FUNCTION) {
        spvb_hlsl_note_possible_ties(checker, checker->scope, imported.function, true);
    }
}

static void import_name(hlsl_checker *checker, hlsl_symbol imported, const syntax_path *path)
{
    const hlsl_symbol *earlier = spvb_hlsl_find_here(checker, checker->scope, path->name);

    imported.name = path->name;
    imported.span = path->span;
    if (!earlier || !spvb_hlsl_mean_the_same(earlier, &imported)) {
        spvb_hlsl_declare(checker, checker->scope, imported)->owner = imported.owner;
    }
}

/* `using a::b;` */
static void use_name(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const hlsl_symbol *used = spvb_hlsl_resolve_name(checker, syntax->path, WANTS_NAME);

    if (!spvb_hlsl_is_function(used)) {
        import_name(checker, *used, syntax->path);
        return;
    }
    for (; used; used = used->overload) {
        spvb_hlsl_repeat(checker->unit, 1, syntax->span, "'using' declarations of overloads");
        import_overload(checker, *used);
    }
}

static void check_assertion(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const syntax_expression *message = syntax->value->next;
    int64_t holds = 0;

    if (spvb_hlsl_check_integer(checker, syntax->value, "a static assertion", &holds) && !holds) {
        spvb_hlsl_error(checker->unit, syntax->value->span, "this static assertion fails%s%s",
                        message ? ": " : "", message ? message->string : "");
    }
}

static hlsl_variable *check_whole_declaration(hlsl_checker *checker,
                                              const syntax_declaration *syntax)
{
    static void (*const checks[])(hlsl_checker *, const syntax_declaration *) = {
        [SYNTAX_FUNCTION] = spvb_hlsl_declare_function,
        [SYNTAX_STRUCT] = spvb_hlsl_declare_struct,
        [SYNTAX_ENUM] = spvb_hlsl_declare_enum,
        [SYNTAX_ALIAS] = declare_alias,
        [SYNTAX_BUFFER] = declare_buffer,
        [SYNTAX_NAMESPACE] = declare_namespace,
        [SYNTAX_NAMESPACE_ALIAS] = alias_namespace,
        [SYNTAX_INSTANTIATION] = spvb_hlsl_check_instantiation,
        [SYNTAX_USING] = use_name,
        [SYNTAX_USING_NAMESPACE] = use_namespace,
        [SYNTAX_STATIC_ASSERTION] = check_assertion,
    };

    if (syntax->templates) {
        spvb_hlsl_declare_template(checker, syntax);
    } else if (syntax->kind == SYNTAX_VARIABLE) {
        return spvb_hlsl_declare_variable(checker, syntax);
    } else {
        checks[syntax->kind](checker, syntax);
    }
    return NULL;
}

hlsl_variable *spvb_hlsl_check_declaration(hlsl_checker *checker, const syntax_declaration *syntax)
{
    if (syntax->is_broken) {
        if (syntax->path) {
            spvb_hlsl_enter(checker, spvb_hlsl_declaring_scope(checker),
                            (hlsl_symbol){HLSL_SYMBOL_ERROR, .name = syntax->path->name});
        }
        return NULL;
    }
    uint32_t outer_order = checker->order;

    checker->order = syntax->order;
    checker->is_dependent = false;
    spvb_hlsl_descend(checker->unit, syntax->span);
    hlsl_variable *variable = check_whole_declaration(checker, syntax);

    spvb_hlsl_ascend(checker->unit);
    checker->order = outer_order;
    return variable;
}
