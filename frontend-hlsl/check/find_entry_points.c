/* Finds the entry points, and a library's exports. */
#include "frontend-hlsl/check/declarations/declarations.h"

#include <string.h>

static const char *const stage_names[HLSL_STAGE_LIBRARY] = {
    [HLSL_STAGE_VERTEX] = "vertex",
    [HLSL_STAGE_HULL] = "hull",
    [HLSL_STAGE_DOMAIN] = "domain",
    [HLSL_STAGE_GEOMETRY] = "geometry",
    [HLSL_STAGE_PIXEL] = "pixel",
    [HLSL_STAGE_COMPUTE] = "compute",
    [HLSL_STAGE_AMPLIFICATION] = "amplification",
    [HLSL_STAGE_MESH] = "mesh",
    [HLSL_STAGE_RAY_GENERATION] = "raygeneration",
    [HLSL_STAGE_INTERSECTION] = "intersection",
    [HLSL_STAGE_ANY_HIT] = "anyhit",
    [HLSL_STAGE_CLOSEST_HIT] = "closesthit",
    [HLSL_STAGE_MISS] = "miss",
    [HLSL_STAGE_CALLABLE] = "callable",
};

const char *spvb_hlsl_stage_name(hlsl_stage stage)
{
    return stage < HLSL_STAGE_LIBRARY ? stage_names[stage] : "library";
}

/* Looks up a name that is given as text, by -E or in an attribute. It may be qualified: "a::b". */
static const hlsl_symbol *find_by_text(hlsl_checker *checker, const char *text)
{
    hlsl_scope *scope = checker->shared->global;
    syntax_path name = {.order = HLSL_SEES_ALL};

    for (const char *end; (end = strstr(text, "::")); text = end + strlen("::")) {
        name.name = spvb_hlsl_intern(checker->unit, text, (size_t)(end - text));
        const hlsl_symbol *space = spvb_hlsl_find_within(checker, scope, &name);

        if (!space || space->kind != HLSL_SYMBOL_NAMESPACE) {
            return NULL;
        }
        scope = space->scope;
    }
    name.name = spvb_hlsl_name(checker->unit, text);
    return spvb_hlsl_find_within(checker, scope, &name);
}

/* The last overload that has a body, or NULL. A `using` may list `except` more than once. */
static hlsl_function *defined_function(const hlsl_symbol *symbol, const hlsl_function *except)
{
    for (; symbol; symbol = symbol->overload) {
        if (symbol->kind == HLSL_SYMBOL_FUNCTION && symbol->function->body &&
            symbol->function != except) {
            return symbol->function;
        }
    }
    return NULL;
}

static void report_missing(hlsl_checker *checker, hlsl_span span, const char *role,
                           const char *name)
{
    const hlsl_functions *functions = &checker->shared->functions;
    spvb_suggestion suggestion = {.misspelt = name};

    for (uint32_t i = 0; i < functions->count; i++) {
        if (functions->items[i]->body && !functions->items[i]->owner) {
            spvb_offer(&suggestion, functions->items[i]->name->text);
        }
    }
    spvb_hlsl_error(checker->unit, span, "the %s '%s' is not defined%s", role, name,
                    spvb_hlsl_did_you_mean(checker->unit, &suggestion));
}

static hlsl_function *find_patch_constants(hlsl_checker *checker, const hlsl_function *hull)
{
    const hlsl_attribute *attribute =
        spvb_hlsl_find_attribute(hull->attributes, HLSL_ATTRIBUTE_PATCH_CONSTANT_FUNCTION);

    if (!attribute) {
        spvb_hlsl_error(checker->unit, hull->span,
                        "a hull shader needs [patchconstantfunc(\"...\")]");
        return NULL;
    }
    const char *name = spvb_hlsl_attribute_string(attribute, 0);
    hlsl_function *function = defined_function(find_by_text(checker, name), NULL);
    if (!function) {
        report_missing(checker, attribute->span, "patch constant function", name);
    }
    return function;
}

/* Turns a parameter into a local that is initialized from a new uniform global of its name. */
static void move_to_global(hlsl_checker *checker, hlsl_function *function, hlsl_variable *parameter)
{
    hlsl_qualified type = {parameter->type, parameter->qualifiers & ~(uint32_t)HLSL_IN};
    hlsl_statement *declaration = HLSL_NEW(checker->unit, hlsl_statement);

    parameter->storage = HLSL_STORAGE_LOCAL;
    parameter->initializer = spvb_hlsl_add_uniform(checker, parameter, type);
    parameter->initializer->variable->annotations = parameter->annotations;
    *declaration = (hlsl_statement){function->body->body, HLSL_DECLARE, parameter->span,
                                    .variable = parameter};
    function->body->body = declaration;
}

/* The host provides the `uniform` parameters of an entry point, so they become globals. That does
 * not apply to one with a semantic or an attribute, nor to a function that the shader also
 * calls. */
static void move_uniform_parameters(hlsl_checker *checker, hlsl_function *function)
{
    hlsl_variables *parameters = &function->parameters;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < parameters->count; i++) {
        hlsl_variable *parameter = parameters->items[i];
        if ((parameter->qualifiers & (HLSL_UNIFORM | HLSL_OUT)) == HLSL_UNIFORM &&
            parameter->name && !parameter->annotations.semantic && !parameter->attributes &&
            !parameter->type->has_ray_queries && !function->source->first_call.start) {
            move_to_global(checker, function, parameter);
        } else {
            parameters->items[kept++] = parameter;
        }
    }
    parameters->count = kept;
}

static void add_entry_point(hlsl_checker *checker, hlsl_function *function, hlsl_stage stage)
{
    hlsl_entry_point entry = {function, stage, NULL};

    move_uniform_parameters(checker, function);
    if (stage == HLSL_STAGE_HULL) {
        entry.patch_constants = find_patch_constants(checker, function);
    }
    SPVB_PUSH(&checker->unit->arena, &checker->program->entry_points, entry);
}

static void find_named_entry_point(hlsl_checker *checker)
{
    const hlsl_options *options = &checker->unit->options;
    const hlsl_symbol *symbol = find_by_text(checker, options->entry_point);
    hlsl_function *function = defined_function(symbol, NULL);

    if (!function) {
        /* After a syntax error, it may just have been skipped. */
        if (!checker->unit->error_count) {
            report_missing(checker, (hlsl_span){0}, "entry point", options->entry_point);
        }
        return;
    }
    const hlsl_function *other = defined_function(symbol, function);
    if (other) {
        spvb_hlsl_error(checker->unit, function->span, "the entry point '%s' cannot be overloaded",
                        options->entry_point);
        spvb_hlsl_note(checker->unit, other->span, "the other is here");
    }
    add_entry_point(checker, function, options->stage);
}

static void add_marked_entry_point(hlsl_checker *checker, hlsl_function *function,
                                   const hlsl_attribute *mark)
{
    const char *name = spvb_hlsl_attribute_string(mark, 0);

    for (hlsl_stage stage = 0; stage < HLSL_STAGE_LIBRARY; stage++) {
        if (strcmp(name, stage_names[stage]) == 0) {
            add_entry_point(checker, function, stage);
            return;
        }
    }
    if (strcmp(name, "node") == 0) {
        spvb_hlsl_not_implemented(checker->unit, mark->span, "work graphs");
    } else {
        spvb_hlsl_error(checker->unit, mark->span, "'%s' is not a kind of shader", name);
    }
}

static void check_needs_no_linker(hlsl_checker *checker)
{
    const hlsl_program *program = checker->program;

    if (program->exports.count) {
        spvb_hlsl_error(checker->unit, program->exports.items[0]->span,
                        "Vulkan does not link modules; remove 'export', or compile for a linker "
                        "with -fspv-target-env=universal1.5");
    } else if (!program->entry_points.count && !checker->unit->error_count) {
        spvb_hlsl_error(checker->unit, (hlsl_span){0},
                        "Vulkan needs an entry point; mark a function with [shader(\"...\")]");
    }
}

void spvb_hlsl_find_entry_points(hlsl_checker *checker)
{
    const hlsl_functions *functions = &checker->shared->functions;

    if (checker->unit->options.stage != HLSL_STAGE_LIBRARY) {
        find_named_entry_point(checker);
        return;
    }
    for (uint32_t i = 0; i < functions->count; i++) {
        hlsl_function *function = functions->items[i];
        const hlsl_attribute *mark =
            spvb_hlsl_find_attribute(function->attributes, HLSL_ATTRIBUTE_SHADER);
        if (function->body && mark) {
            add_marked_entry_point(checker, function, mark);
        } else if (function->body && (function->result->qualifiers & HLSL_EXPORT)) {
            SPVB_PUSH(&checker->unit->arena, &checker->program->exports, function);
        }
    }
    if (strncmp(checker->unit->options.target_env, "vulkan", strlen("vulkan")) == 0) {
        check_needs_no_linker(checker);
    }
}
