/* Checks the out-of-line definitions of static members, such as `const int S::x = 1;`. That of a
 * template is checked only if the member is used. */
#include "frontend-hlsl/check/declarations/declarations.h"

static void initialize_member(hlsl_checker *checker, hlsl_variable *variable,
                              const hlsl_deferred *definition)
{
    hlsl_saved_context saved =
        spvb_hlsl_switch_context(checker, definition->scope, definition->instance, NULL);

    if (spvb_hlsl_require_complete(checker, variable->type, variable->span)) {
        spvb_hlsl_initialize(
            checker, variable,
            spvb_hlsl_check_initializer(checker, definition->syntax->value, variable->type));
    }
    spvb_hlsl_restore_context(checker, &saved);
    variable->is_instantiated = definition->instance != NULL;
    variable->definition_order = ++checker->shared->definition_order;
}

void spvb_hlsl_note_use(hlsl_checker *checker, hlsl_variable *variable)
{
    bool may_wait = !variable->is_referenced && variable->is_instantiated && !variable->initializer;
    const hlsl_deferred *definition =
        may_wait ? spvb_map_get_pointer(&checker->shared->deferred_statics, variable->number)
                 : NULL;

    variable->is_referenced = true;
    if (variable->storage >= HLSL_STORAGE_STATIC &&
        !spvb_hlsl_require_complete(checker, variable->type, variable->span)) {
        variable->type = spvb_hlsl_error_type(checker->types);
    }
    if (definition) {
        initialize_member(checker, variable, definition);
    }
}

/* An explicit specialization replaces the template's initializer, unless the member has been used
 * already. */
static void add_definition(hlsl_checker *checker, const hlsl_symbol *symbol,
                           const syntax_declaration *syntax)
{
    hlsl_shared_state *shared = checker->shared;
    hlsl_variable *variable = symbol->variable;
    hlsl_deferred definition = {syntax,
                                spvb_hlsl_scope_of_member(checker, checker->scope, symbol->home),
                                shared->instance, NULL};
    bool replaces = spvb_hlsl_is_specialization(syntax) && variable->is_instantiated &&
                    !variable->is_referenced;

    if (variable->initializer && definition.instance && !variable->is_instantiated) {
        return;
    }
    if (variable->initializer && !replaces) {
        spvb_hlsl_report_redefinition(checker, variable->name, syntax->span, variable->span);
    } else if (definition.instance && !variable->is_referenced) {
        spvb_map_set_pointer(
            &checker->unit->arena, &shared->deferred_statics, variable->number,
            spvb_arena_copy(&checker->unit->arena, &definition, 1, sizeof definition));
    } else {
        initialize_member(checker, variable, &definition);
    }
}

void spvb_hlsl_define_member(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const hlsl_symbol *symbol = spvb_hlsl_resolve_name(checker, syntax->path, WANTS_NAME);
    hlsl_variable *variable = symbol->kind == HLSL_SYMBOL_VARIABLE ? symbol->variable : NULL;

    if (symbol->kind == HLSL_SYMBOL_ERROR) {
        return;
    }
    if (!variable || !symbol->owner || checker->function) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' is not a static member to define here",
                        symbol->name->text);
        return;
    }
    if ((syntax->type->qualifiers & HLSL_GROUPSHARED) &&
        variable->storage != HLSL_STORAGE_GROUPSHARED) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' was not declared 'groupshared'",
                        symbol->name->text);
        spvb_hlsl_note(checker->unit, variable->span, "it is declared here");
    } else if (syntax->value) {
        add_definition(checker, symbol, syntax);
    }
}
