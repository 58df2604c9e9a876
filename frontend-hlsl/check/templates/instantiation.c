/* Creates and memoizes instances. A struct's is only a name until spvb_hlsl_try_to_complete checks
 * its members. templates.h explains the technique. */
#include "frontend-hlsl/check/builtins/builtins.h"
#include "frontend-hlsl/check/templates/templates.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

hlsl_instance *spvb_hlsl_find_instance(hlsl_checker *checker, hlsl_template *template,
                                       hlsl_arguments arguments, hlsl_span span)
{
    hlsl_shared_state *shared = checker->shared;
    uint64_t key = spvb_hlsl_hash_arguments(spvb_hash_add(0, template->number), arguments);
    hlsl_instance *instance = NULL;

    for (; (instance = spvb_map_get_pointer(&shared->instances, key)); key++) {
        if (instance->template == template &&
            spvb_hlsl_same_arguments(instance->arguments, arguments)) {
            return instance;
        }
    }
    instance = HLSL_NEW(checker->unit, hlsl_instance);
    *instance = (hlsl_instance){
        template, arguments,        {.name = template->name},
        span,     shared->instance, .depth = shared->instance ? shared->instance->depth + 1 : 1};
    if (instance->depth > SPVB_LIMIT_HLSL_TEMPLATE_DEPTH) {
        spvb_hlsl_fatal(checker->unit, span,
                        "templates instantiate one another past the limit of %u levels",
                        SPVB_LIMIT_HLSL_TEMPLATE_DEPTH);
    }
    if (shared->instances.count >= SPVB_LIMIT_HLSL_INSTANCES) {
        spvb_hlsl_fatal(checker->unit, span, "the templates are past the limit of %u instances",
                        SPVB_LIMIT_HLSL_INSTANCES);
    }
    spvb_map_set_pointer(&checker->unit->arena, &shared->instances, key, instance);
    return instance;
}

static void check_deferred(hlsl_checker *checker, const hlsl_deferred *member)
{
    hlsl_saved_context saved =
        spvb_hlsl_switch_context(checker, member->scope, member->instance, NULL);

    spvb_hlsl_check_declaration(checker, member->syntax);
    spvb_hlsl_restore_context(checker, &saved);
}

/* For `S<T>::Inner::f`, the deferred definition of Inner, which f must wait for. NULL if Inner is
 * checked already, or if there is no such nested struct. */
static hlsl_deferred *pending_nested_struct(hlsl_checker *checker, const hlsl_type *owner,
                                            const hlsl_pattern *member)
{
    const syntax_path *inner = member->syntax->path;

    while (inner->qualifier != member->specialized) {
        inner = inner->qualifier;
    }
    const hlsl_symbol *symbol =
        inner == member->syntax->path ? NULL : spvb_hlsl_find_member(checker, owner, inner);

    return symbol && symbol->kind == HLSL_SYMBOL_TYPE ? symbol->type.type->deferred : NULL;
}

void spvb_hlsl_apply_out_of_line_member(hlsl_checker *checker, hlsl_instance *instance,
                                        hlsl_pattern *member)
{
    hlsl_scope *scope = spvb_hlsl_same_signature(checker, member, instance->pattern)
                            ? spvb_hlsl_match_pattern(checker, member, instance->arguments)
                            : NULL;

    if (!scope) {
        return;
    }
    /* Without its first `template <...>`, it is an out-of-line member of this one instance. It may
     * still be a template itself. */
    syntax_declaration *rest =
        spvb_arena_copy(&checker->unit->arena, member->syntax, 1, sizeof *member->syntax);
    hlsl_deferred *last = pending_nested_struct(checker, instance->symbol.type.type, member);
    hlsl_deferred definition = {rest, scope, instance, NULL};

    rest->templates = rest->templates->next;
    if (!last) {
        check_deferred(checker, &definition);
        return;
    }
    while (last->next) {
        last = last->next;
    }
    last->next = spvb_arena_copy(&checker->unit->arena, &definition, 1, sizeof definition);
}

static void define_struct(hlsl_checker *checker, hlsl_type *type, const hlsl_deferred *definition)
{
    hlsl_saved_context saved =
        spvb_hlsl_switch_context(checker, definition->scope, definition->instance, NULL);

    type->deferred = NULL;
    spvb_hlsl_define_struct(checker, type, definition->syntax);
    spvb_hlsl_restore_context(checker, &saved);
    for (const hlsl_deferred *member = definition->next; member; member = member->next) {
        check_deferred(checker, member);
    }
}

void spvb_hlsl_try_to_complete(hlsl_checker *checker, const hlsl_type *type)
{
    hlsl_instance *instance = type->instance;

    if (type->deferred) {
        define_struct(checker, (hlsl_type *)type, type->deferred);
    }
    if (!instance || instance->is_started || instance->is_specialized) {
        return;
    }
    hlsl_template *template = instance->template;

    /* Guard against recursion: matching a specialization may need this very struct. */
    instance->is_started = true;
    hlsl_deferred definition = spvb_hlsl_choose_definition(checker, instance);

    instance->is_started = definition.syntax != NULL;
    if (!definition.syntax) {
        return;
    }
    define_struct(checker, (hlsl_type *)type, &definition);
    SPVB_PUSH(&checker->unit->arena, &template->completed, instance);
    for (uint32_t i = 0; i < template->out_of_line_members.count; i++) {
        spvb_hlsl_apply_out_of_line_member(checker, instance,
                                           template->out_of_line_members.items[i]);
    }
}

static void make_struct(hlsl_checker *checker, hlsl_instance *instance)
{
    const hlsl_template *template = instance->template;
    hlsl_type *type = spvb_hlsl_named_type(checker->types, HLSL_TYPE_STRUCT, template->name,
                                           template->declaration->syntax->span);

    type->arguments = instance->arguments;
    type->instance = instance;
    instance->symbol.kind = HLSL_SYMBOL_TYPE;
    instance->symbol.type.type = type;
}

/* A failure is not memoized. It may be a quiet one, under SFINAE, and a later use must still report
 * it. */
static void make_alias(hlsl_checker *checker, hlsl_instance *instance, hlsl_scope *scope)
{
    bool *outer_failure = checker->unit->quiet_failure;
    bool has_failed = false;
    hlsl_saved_context saved =
        spvb_hlsl_switch_context(checker, scope, instance, outer_failure ? &has_failed : NULL);

    instance->symbol.type =
        spvb_hlsl_resolve_type(checker, instance->template->declaration->syntax->type);
    if (!scope->has_placeholders) {
        spvb_hlsl_add_type_attributes(checker, instance->symbol.type.type,
                                      instance->template->declaration->syntax->attributes);
    }
    spvb_hlsl_restore_context(checker, &saved);
    if (outer_failure && has_failed) {
        *outer_failure = true;
    } else if (instance->symbol.type.type->kind != HLSL_TYPE_ERROR) {
        instance->symbol.kind = HLSL_SYMBOL_TYPE;
    }
}

static void make_variable(hlsl_checker *checker, hlsl_instance *instance)
{
    hlsl_deferred definition = spvb_hlsl_choose_definition(checker, instance);

    if (instance->is_started) {
        spvb_hlsl_error(checker->unit, instance->requested_at, "'%s' is defined in terms of itself",
                        instance->template->name->text);
    } else if (definition.syntax) {
        hlsl_saved_context saved =
            spvb_hlsl_switch_context(checker, definition.scope, instance, NULL);
        instance->is_started = true;
        instance->symbol.variable = spvb_hlsl_define_static(checker, definition.syntax);
        instance->symbol.kind = HLSL_SYMBOL_VARIABLE;
        spvb_hlsl_restore_context(checker, &saved);
    }
}

static const hlsl_symbol *instantiate_builtin(hlsl_checker *checker, const hlsl_template *template,
                                              hlsl_arguments given, hlsl_span span)
{
    hlsl_symbol *symbol = HLSL_NEW(checker->unit, hlsl_symbol);

    for (uint32_t i = 0; i < given.count; i++) {
        const hlsl_type *type = given.items[i].of.type;

        if (type->kind == HLSL_TYPE_TEMPLATE) {
            spvb_hlsl_error(checker->unit, span, "the template '%s' needs arguments",
                            type->name->text);
            return &checker->shared->error;
        }
        spvb_hlsl_try_to_complete(checker, type);
    }
    symbol->name = template->name;
    if (template->kind == TEMPLATE_OBJECT) {
        symbol->type.type = spvb_hlsl_instantiate_object(checker, template->object, given, span);
    } else if (template->kind == TEMPLATE_IS_SAME) {
        symbol->type.type = spvb_hlsl_instantiate_is_same(checker, given, span);
    } else {
        symbol->type.type =
            spvb_hlsl_instantiate_vector_or_matrix(checker, template->kind, given, span);
        symbol->type.qualifiers =
            given.count ? given.items[0].of.qualifiers & (HLSL_SNORM | HLSL_UNORM) : 0;
    }
    symbol->kind =
        symbol->type.type->kind == HLSL_TYPE_ERROR ? HLSL_SYMBOL_ERROR : HLSL_SYMBOL_TYPE;
    return symbol;
}

static const hlsl_symbol *dependent_instance(hlsl_checker *checker, hlsl_template *template,
                                             hlsl_arguments arguments)
{
    return spvb_hlsl_dependent_symbol(
        checker, &(hlsl_type){.form = HLSL_FORM_INSTANCE,
                              .element = spvb_hlsl_template_as_argument(checker, template),
                              .arguments = arguments});
}

const hlsl_symbol *spvb_hlsl_instantiate(hlsl_checker *checker, hlsl_template *template,
                                         hlsl_arguments given, hlsl_span span)
{
    for (uint32_t i = 0; i < given.count; i++) {
        if (given.items[i].of.type->kind == HLSL_TYPE_ERROR) {
            return &checker->shared->error;
        }
    }
    if (template->kind != TEMPLATE_DECLARED) {
        return spvb_hlsl_any_dependent(given) ? dependent_instance(checker, template, given)
                                              : instantiate_builtin(checker, template, given, span);
    }
    hlsl_scope *scope = spvb_hlsl_bind_arguments(checker, template->declaration, &given, span);
    if (!scope) {
        return &checker->shared->error;
    }
    syntax_declaration_kind kind = template->declaration->syntax->kind;

    /* An alias is expanded even if its arguments are dependent. */
    if (kind != SYNTAX_ALIAS && spvb_hlsl_any_dependent(given)) {
        return dependent_instance(checker, template, given);
    }
    hlsl_instance *instance = spvb_hlsl_find_instance(checker, template, given, span);

    if (instance->symbol.kind != HLSL_SYMBOL_ERROR) {
        return &instance->symbol;
    }
    instance->requested_at = span;
    if (kind == SYNTAX_STRUCT) {
        make_struct(checker, instance);
    } else if (kind == SYNTAX_ALIAS) {
        make_alias(checker, instance, scope);
    } else {
        make_variable(checker, instance);
    }
    return &instance->symbol;
}
