/* Declares variables: finds the storage of each, and checks its qualifiers, attributes and
 * initializer. */
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

/* The qualifiers that each kind of variable cannot have. */
static const struct storage_rule {
    const char *noun;
    uint32_t forbidden;
} storage_rules[] = {
    [HLSL_STORAGE_LOCAL] = {"a local",
                            HLSL_EXTERN | HLSL_UNIFORM | HLSL_GROUPSHARED | HLSL_DIRECTION},
    [HLSL_STORAGE_PARAMETER] = {"a parameter", HLSL_STATIC | HLSL_EXTERN},
    [HLSL_STORAGE_RESULT] = {"a function", HLSL_GROUPSHARED | HLSL_UNIFORM | HLSL_DIRECTION},
    [HLSL_STORAGE_FIELD] = {"a field", HLSL_EXTERN | HLSL_GROUPSHARED | HLSL_DIRECTION},
    [HLSL_STORAGE_STATIC] = {"a static variable", HLSL_EXTERN | HLSL_UNIFORM | HLSL_DIRECTION},
    [HLSL_STORAGE_GROUPSHARED] = {"a groupshared variable", HLSL_UNIFORM | HLSL_DIRECTION},
    [HLSL_STORAGE_UNIFORM] = {"a global", HLSL_DIRECTION},
};

static const struct qualifier_word {
    uint32_t qualifier;
    const char *word;
} qualifier_words[] = {
    {HLSL_STATIC, "static"},           {HLSL_EXTERN, "extern"}, {HLSL_UNIFORM, "uniform"},
    {HLSL_GROUPSHARED, "groupshared"}, {HLSL_OUT, "out"},       {HLSL_IN, "in"},
};

hlsl_variable *spvb_hlsl_new_variable(hlsl_checker *checker, hlsl_name *name, hlsl_span span,
                                      hlsl_qualified type, hlsl_storage storage)
{
    hlsl_variable *variable = HLSL_NEW(checker->unit, hlsl_variable);

    variable->name = name;
    variable->span = span;
    variable->type = type.type;
    variable->qualifiers = type.qualifiers;
    variable->storage = storage;
    variable->number = checker->program->variable_count++;
    return variable;
}

hlsl_expression *spvb_hlsl_add_uniform(hlsl_checker *checker, const hlsl_variable *named_after,
                                       hlsl_qualified type)
{
    hlsl_span span = named_after->span;
    hlsl_expression *value = spvb_hlsl_expression(checker, HLSL_VARIABLE, type.type, span, 0);

    value->variable =
        spvb_hlsl_new_variable(checker, named_after->name, span, type, HLSL_STORAGE_UNIFORM);
    value->is_lvalue = true;
    SPVB_PUSH(&checker->unit->arena, &checker->program->globals, value->variable);
    return value;
}

/* The layout of a matrix, or of those in an array or a buffer: as the declaration or the buffer's
 * template argument says, or else as -Zpr does. 0 if it holds no matrix. */
static uint32_t majorness_of(const hlsl_variable *variable, bool packs_rows)
{
    const hlsl_type *type = spvb_hlsl_innermost(variable->type);
    uint32_t given = variable->qualifiers & HLSL_MAJORNESS;

    if (type->kind == HLSL_TYPE_OBJECT && type->element) {
        given |=
            type->arguments.count ? type->arguments.items[0].of.qualifiers & HLSL_MAJORNESS : 0;
        type = spvb_hlsl_innermost(type->element);
    }
    if (given || type->kind != HLSL_TYPE_MATRIX) {
        return given;
    }
    return packs_rows ? HLSL_ROW_MAJOR : HLSL_COLUMN_MAJOR;
}

/* A string is only a name for a literal, so nothing holds or passes one. */
static bool can_be_stored(const hlsl_type *type, hlsl_storage storage)
{
    bool is_result = storage == HLSL_STORAGE_RESULT;

    if (spvb_hlsl_innermost(type)->kind == HLSL_TYPE_STRING) {
        return type->kind == HLSL_TYPE_STRING &&
               (storage == HLSL_STORAGE_LOCAL || storage == HLSL_STORAGE_STATIC);
    }
    return is_result ? !spvb_hlsl_is_unbounded(type) || type->has_objects
                     : type->kind != HLSL_TYPE_VOID;
}

hlsl_variable *spvb_hlsl_variable_from(hlsl_checker *checker, const syntax_declaration *syntax,
                                       hlsl_qualified type, hlsl_storage storage)
{
    hlsl_variable *variable = spvb_hlsl_new_variable(
        checker, syntax->path ? syntax->path->name : NULL, syntax->span, type, storage);
    uint32_t forbidden = syntax->type->qualifiers & storage_rules[storage].forbidden;

    for (size_t i = 0; forbidden && i < SPVB_COUNT_OF(qualifier_words); i++) {
        if (forbidden & qualifier_words[i].qualifier) {
            spvb_hlsl_error(checker->unit, syntax->span, "%s cannot be '%s'",
                            storage_rules[storage].noun, qualifier_words[i].word);
            break;
        }
    }
    if (!can_be_stored(type.type, storage)) {
        spvb_hlsl_error(checker->unit, syntax->span, "%s cannot be '%s'",
                        storage_rules[storage].noun, spvb_hlsl_type_name(checker->unit, type.type));
        variable->type = spvb_hlsl_error_type(checker->types);
    }
    variable->qualifiers |= syntax->type->qualifiers & ~(uint32_t)HLSL_UNSIGNED;
    variable->qualifiers &=
        storage == HLSL_STORAGE_RESULT ? UINT32_MAX : ~(uint32_t)(HLSL_REFERENCE | HLSL_UNSUFFIXED);
    /* Drop a `const` that only decltype gave, or a variable without an initializer could never be
     * set. */
    if (!syntax->type->path && !syntax->value && !(syntax->type->qualifiers & HLSL_CONST)) {
        variable->qualifiers &= ~(uint32_t)HLSL_CONST;
    }
    variable->qualifiers |= majorness_of(variable, checker->unit->options.is_row_major);
    variable->annotations = syntax->annotations;
    if (variable->qualifiers & HLSL_COHERENT) {
        spvb_map_set(&checker->unit->arena, &checker->program->coherent_types,
                     spvb_hlsl_innermost(variable->type)->number, 1);
    }
    return variable;
}

static hlsl_storage storage_of(const hlsl_scope *scope, const syntax_declaration *syntax,
                               const hlsl_type *type)
{
    uint32_t qualifiers = syntax->type->qualifiers;

    if (scope->kind != SCOPE_BLOCK && (qualifiers & HLSL_GROUPSHARED) &&
        (scope->kind != SCOPE_STRUCT || (qualifiers & HLSL_STATIC))) {
        return HLSL_STORAGE_GROUPSHARED;
    }
    if (qualifiers & HLSL_STATIC) {
        return HLSL_STORAGE_STATIC;
    }
    if (scope->kind == SCOPE_NAMESPACE) {
        return type->kind == HLSL_TYPE_STRING ? HLSL_STORAGE_STATIC : HLSL_STORAGE_UNIFORM;
    }
    return scope->kind == SCOPE_STRUCT ? HLSL_STORAGE_FIELD : HLSL_STORAGE_LOCAL;
}

/* The literal that a string is initialized with, directly or through another string. */
static hlsl_expression *literal_named(hlsl_checker *checker, hlsl_expression *string)
{
    hlsl_expression *literal =
        string->kind == HLSL_VARIABLE ? string->variable->initializer : string;

    if (literal && (literal->kind == HLSL_STRING || literal->kind == HLSL_ERROR)) {
        return literal;
    }
    spvb_hlsl_error(checker->unit, string->span,
                    "a string must be given a literal, or a string that has one");
    return spvb_hlsl_error_expression(checker, string->span);
}

void spvb_hlsl_initialize(hlsl_checker *checker, hlsl_variable *variable, hlsl_expression *value)
{
    bool is_spec_constant =
        spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_CONSTANT_ID);

    if (spvb_hlsl_is_unbounded(variable->type)) {
        variable->type = value->type;
    }
    if (variable->storage == HLSL_STORAGE_UNIFORM && !is_spec_constant) {
        spvb_hlsl_group_warning(checker->unit, "vk-ignored-features", value->span,
                                "this initializer is ignored, since the host sets '%s'; "
                                "for a constant, write 'static const'",
                                variable->name->text);
    } else if (variable->storage == HLSL_STORAGE_GROUPSHARED) {
        spvb_hlsl_group_warning(checker->unit, "vk-ignored-features", value->span,
                                "the initializer of a groupshared variable is ignored");
    } else {
        variable->initializer =
            value->type->kind == HLSL_TYPE_STRING ? literal_named(checker, value) : value;
    }
}

static void check_without_initializer(hlsl_checker *checker, hlsl_variable *variable,
                                      bool is_member)
{
    const char *name = variable->name->text;

    if (spvb_hlsl_is_unbounded(variable->type) && !variable->type->has_objects && !is_member &&
        variable->storage != HLSL_STORAGE_UNIFORM) {
        spvb_hlsl_error(checker->unit, variable->span,
                        "the array '%s' needs a length or an initializer", name);
        variable->type = spvb_hlsl_error_type(checker->types);
    } else if (variable->type->kind == HLSL_TYPE_STRING) {
        spvb_hlsl_error(checker->unit, variable->span, "the string '%s' needs an initializer",
                        name);
    }
}

/* Whether an attribute has nothing to act on in a global, so that DXC passes over it. */
static bool is_inapplicable(const hlsl_attribute *attribute, const hlsl_variable *variable,
                            bool is_in_buffer)
{
    bool is_uniform = variable->storage == HLSL_STORAGE_UNIFORM;

    switch (attribute->kind) {
    case HLSL_ATTRIBUTE_BINDING:
        return !is_uniform ||
               (is_in_buffer && !variable->type->has_objects && !variable->type->has_vulkan_types);
    case HLSL_ATTRIBUTE_OFFSET:
        return !is_uniform || spvb_hlsl_is_resource(spvb_hlsl_innermost(variable->type));
    case HLSL_ATTRIBUTE_CONSTANT_ID:
        return is_uniform && is_in_buffer;
    default:
        return false;
    }
}

static void drop_inapplicable_attributes(hlsl_checker *checker, hlsl_variable *variable)
{
    for (const hlsl_attribute **link = &variable->attributes; *link;) {
        if (is_inapplicable(*link, variable, checker->shared->buffer != NULL)) {
            spvb_hlsl_group_warning(checker->unit, "vk-ignored-features", (*link)->span,
                                    "this attribute means nothing for '%s'", variable->name->text);
            *link = (*link)->next;
        } else {
            link = &((hlsl_attribute *)*link)->next;
        }
    }
}

/* Whether DXC may evaluate this initializer as a constant expression. Of lists, it takes only one
 * without inner braces, for a scalar or a vector. */
static bool may_be_constant_expression(const syntax_expression *syntax, const hlsl_type *type)
{
    if (syntax->kind != SYNTAX_LIST) {
        return spvb_hlsl_is_numeric(type);
    }
    for (const syntax_expression *each = syntax->right; each; each = each->next) {
        if (each->kind == SYNTAX_LIST) {
            return false;
        }
    }
    return type->kind == HLSL_TYPE_SCALAR || type->kind == HLSL_TYPE_VECTOR;
}

/* A shift count is clamped in a constant expression, and masked elsewhere: see clamp_shift in
 * expressions/check_operators.c. Whether an initializer is constant shows only once it is checked.
 * So it is checked as a constant first, and again if that guess was wrong and changed a shift. */
static hlsl_expression *check_initial_value(hlsl_checker *checker, const hlsl_variable *variable,
                                            const syntax_expression *syntax)
{
    checker->clamps_shifts =
        (variable->qualifiers & HLSL_CONST) && may_be_constant_expression(syntax, variable->type);
    checker->has_clamped = false;
    hlsl_expression *value = spvb_hlsl_check_initializer(checker, syntax, variable->type);
    bool is_plain = checker->clamps_shifts && spvb_hlsl_known_value(value);

    checker->clamps_shifts = false;
    return checker->has_clamped && !is_plain
               ? spvb_hlsl_check_initializer(checker, syntax, variable->type)
               : value;
}

static void define(hlsl_checker *checker, hlsl_variable *variable, const syntax_declaration *syntax,
                   hlsl_expression *deduced)
{
    hlsl_buffer *buffer = checker->shared->buffer;
    bool is_member = checker->scope->kind == SCOPE_STRUCT;

    variable->attributes = spvb_hlsl_check_attributes(
        checker, syntax->attributes, variable->function ? ON_LOCAL : ON_GLOBAL, NULL);
    drop_inapplicable_attributes(checker, variable);
    variable->qualifiers |= variable->type->kind == HLSL_TYPE_STRING ? HLSL_CONST : 0;
    if (!syntax->value && variable->type->has_ray_queries) {
        spvb_hlsl_initialize_ray_queries(checker, variable);
    } else if (!syntax->value) {
        check_without_initializer(checker, variable, is_member);
    } else {
        spvb_hlsl_initialize(checker, variable,
                             deduced ? deduced
                                     : check_initial_value(checker, variable, syntax->value));
    }
    spvb_hlsl_check_vulkan_variable(checker, variable);
    if (variable->storage != HLSL_STORAGE_LOCAL) {
        variable->is_instantiated = checker->shared->instance != NULL;
        variable->definition_order = ++checker->shared->definition_order;
        SPVB_PUSH(&checker->unit->arena, &checker->program->globals, variable);
    }
    if (buffer && variable->storage == HLSL_STORAGE_UNIFORM) {
        variable->buffer = buffer;
        SPVB_PUSH(&checker->unit->arena, &buffer->members, variable);
    }
}

static bool is_automatic(hlsl_checker *checker, const syntax_declaration *syntax)
{
    const syntax_path *path = syntax->type->path;

    return path && !path->qualifier && !path->has_arguments &&
           strcmp(path->name->text, "auto") == 0 && !spvb_hlsl_find(checker, path);
}

/* The initializer of an `auto` variable, whose type the variable takes. */
static hlsl_expression *check_deduced_value(hlsl_checker *checker, const syntax_declaration *syntax)
{
    if (!syntax->value || syntax->value->kind == SYNTAX_LIST || syntax->type->dimensions) {
        spvb_hlsl_error(checker->unit, syntax->span,
                        "'auto' needs one expression to take the type from; write the type");
        return spvb_hlsl_error_expression(checker, syntax->span);
    }
    if (checker->unit->options.version < HLSL_VERSION_202X) {
        spvb_hlsl_group_warning(checker->unit, "c++11-extensions", syntax->type->span,
                                "'auto' belongs to HLSL 202x");
    }
    hlsl_expression *value =
        spvb_hlsl_concretize_literal(checker, spvb_hlsl_check_expression(checker, syntax->value));
    return value->type->kind == HLSL_TYPE_STRING ? literal_named(checker, value)
                                                 : spvb_hlsl_convert(checker, value, value->type);
}

/* For an `auto` variable, `deduced` gets the checked initializer. Otherwise it gets NULL. */
static hlsl_qualified declared_type(hlsl_checker *checker, const syntax_declaration *syntax,
                                    hlsl_expression **deduced)
{
    *deduced = is_automatic(checker, syntax) ? check_deduced_value(checker, syntax) : NULL;
    if (*deduced) {
        return (hlsl_qualified){(*deduced)->type, 0};
    }
    /* A static member may have its struct's own type, so that need be complete only at a use. */
    bool is_only_declared = checker->scope->kind == SCOPE_STRUCT && !syntax->value &&
                            (syntax->type->qualifiers & HLSL_STATIC);

    return is_only_declared ? spvb_hlsl_resolve_type(checker, syntax->type)
                            : spvb_hlsl_check_type(checker, syntax->type);
}

hlsl_variable *spvb_hlsl_define_static(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_expression *deduced = NULL;
    hlsl_variable *variable = spvb_hlsl_variable_from(
        checker, syntax, declared_type(checker, syntax, &deduced),
        syntax->type->qualifiers & HLSL_GROUPSHARED ? HLSL_STORAGE_GROUPSHARED
                                                    : HLSL_STORAGE_STATIC);

    define(checker, variable, syntax, deduced);
    return variable;
}

/* The fields of an anonymous struct count as those of the struct around it. */
static void share_fields(hlsl_checker *checker, hlsl_scope *scope, const hlsl_variable *field)
{
    if (field->type->kind == HLSL_TYPE_STRUCT) {
        ((hlsl_type *)field->type)->anonymous_field = scope->latest;
        SPVB_PUSH(&checker->unit->arena, &scope->used, (hlsl_use){field->type->members, 0});
    }
}

hlsl_variable *spvb_hlsl_declare_variable(hlsl_checker *checker, const syntax_declaration *syntax)
{
    hlsl_scope *scope = spvb_hlsl_declaring_scope(checker);

    if (syntax->path->qualifier) {
        spvb_hlsl_define_member(checker, syntax);
        return NULL;
    }
    hlsl_expression *deduced = NULL;
    hlsl_qualified type = declared_type(checker, syntax, &deduced);
    hlsl_variable *variable =
        spvb_hlsl_variable_from(checker, syntax, type, storage_of(scope, syntax, type.type));

    if (variable->storage == HLSL_STORAGE_FIELD) {
        spvb_hlsl_declare_field(checker, scope, variable, syntax);
        if (syntax->is_anonymous) {
            share_fields(checker, scope, variable);
        }
        return NULL;
    }
    variable->function = scope->kind == SCOPE_BLOCK ? checker->function : NULL;
    hlsl_symbol *symbol = spvb_hlsl_declare(
        checker, scope,
        (hlsl_symbol){HLSL_SYMBOL_VARIABLE, variable->name, variable->span, .variable = variable,
                      .may_be_redeclared = checker->shared->declares_loop_variables});

    define(checker, variable, syntax, deduced);
    symbol->is_dependent |= checker->is_dependent && (variable->qualifiers & HLSL_CONST);
    return variable;
}
