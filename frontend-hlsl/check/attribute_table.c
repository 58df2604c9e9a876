/* The table of attributes, with where each may stand and what it takes, and the check of a written
 * attribute against it. */
#include "frontend-hlsl/check/declarations/declarations.h"

#include "support/ascii.h"

#include <string.h>

enum {
    NOWHERE = 0, /* An attribute that is allowed nowhere always gets a warning. */
    ON_BRANCH = ON_IF | ON_SWITCH,
    ON_STAGE_VARIABLE = ON_FUNCTION | ON_PARAMETER | ON_FIELD,
    ON_RESOURCE = ON_GLOBAL | ON_BUFFER,
    ON_VARIABLE = ON_GLOBAL | ON_LOCAL | ON_PARAMETER | ON_FIELD,
    ON_DECLARATION = ON_VARIABLE | ON_FUNCTION | ON_BUFFER | ON_TYPE,
    ANYWHERE = ON_DECLARATION | ON_STATEMENT | ON_BRANCH | ON_LOOP,
};

/* `arguments` has a letter for each: `u` an unsigned constant, `n` that or a specialization
 * constant, `f` a float, `s` a string, and `x` anything. A capital makes the argument optional, and
 * `*` repeats the letter before it. */
typedef struct attribute_row {
    const char *name;
    hlsl_attribute_kind kind;
    unsigned targets;
    const char *arguments;
} attribute_row;

/* In lower case, since their case does not matter. */
static const attribute_row plain_attributes[] = {
    {"allow_uav_condition", HLSL_ATTRIBUTE_IGNORED, NOWHERE, ""},
    {"branch", HLSL_ATTRIBUTE_BRANCH, ON_BRANCH, ""},
    {"call", HLSL_ATTRIBUTE_IGNORED, ON_SWITCH, ""},
    {"clipplanes", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION, "X*"},
    {"domain", HLSL_ATTRIBUTE_DOMAIN, ON_FUNCTION, "s"},
    {"earlydepthstencil", HLSL_ATTRIBUTE_EARLY_DEPTH_STENCIL, ON_FUNCTION, ""},
    {"experimental", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION, "ss"},
    {"fastopt", HLSL_ATTRIBUTE_LOOP, ON_LOOP, ""},
    {"flatten", HLSL_ATTRIBUTE_FLATTEN, ON_BRANCH, ""},
    {"forcecase", HLSL_ATTRIBUTE_IGNORED, ON_SWITCH, ""},
    {"groupsharedlimit", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION, "u"},
    {"instance", HLSL_ATTRIBUTE_INSTANCE, ON_FUNCTION, "u"},
    {"loop", HLSL_ATTRIBUTE_LOOP, ON_LOOP, "X*"},
    {"maxtessfactor", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION, "f"},
    {"maxvertexcount", HLSL_ATTRIBUTE_MAX_VERTEX_COUNT, ON_FUNCTION, "u"},
    {"maybe_unused", HLSL_ATTRIBUTE_IGNORED, ON_PARAMETER, ""},
    {"nodedispatchgrid", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "uuu"},
    {"nodeid", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "sU"},
    {"nodeisprogramentry", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, ""},
    {"nodelaunch", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "s"},
    {"nodelocalrootargumentstableindex", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "u"},
    {"nodemaxdispatchgrid", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "uuu"},
    {"nodemaxrecursiondepth", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "u"},
    {"nodeshareinputof", HLSL_ATTRIBUTE_OF_NODE, ON_FUNCTION, "sU"},
    {"nodiscard", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION | ON_TYPE, ""},
    {"noinline", HLSL_ATTRIBUTE_NO_INLINE, ON_FUNCTION, ""},
    {"numthreads", HLSL_ATTRIBUTE_NUM_THREADS, ON_FUNCTION, "nnn"},
    {"outputcontrolpoints", HLSL_ATTRIBUTE_OUTPUT_CONTROL_POINTS, ON_FUNCTION, "u"},
    {"outputtopology", HLSL_ATTRIBUTE_OUTPUT_TOPOLOGY, ON_FUNCTION, "s"},
    {"partitioning", HLSL_ATTRIBUTE_PARTITIONING, ON_FUNCTION, "s"},
    {"patchconstantfunc", HLSL_ATTRIBUTE_PATCH_CONSTANT_FUNCTION, ON_FUNCTION, "s"},
    {"raypayload", HLSL_ATTRIBUTE_IGNORED, ON_TYPE, ""},
    {"rootsignature", HLSL_ATTRIBUTE_IGNORED, ON_FUNCTION, "s"},
    {"shader", HLSL_ATTRIBUTE_SHADER, ON_FUNCTION, "s"},
    {"unroll", HLSL_ATTRIBUTE_UNROLL, ON_LOOP, "X*"},
    {"waveopsincludehelperlanes", HLSL_ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES, ON_FUNCTION, ""},
    {"wavesize", HLSL_ATTRIBUTE_WAVE_SIZE, ON_FUNCTION, "uUU"},
    {NULL, 0, 0, NULL},
};

static const attribute_row vulkan_attributes[] = {
    {"aliased_pointer", HLSL_ATTRIBUTE_ALIASED_POINTER, ON_VARIABLE, ""},
    {"binding", HLSL_ATTRIBUTE_BINDING, ON_RESOURCE, "uU"},
    {"builtin", HLSL_ATTRIBUTE_BUILTIN, ON_STAGE_VARIABLE, "s"},
    {"combinedimagesampler", HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER, ON_GLOBAL, ""},
    {"constant_id", HLSL_ATTRIBUTE_CONSTANT_ID, ON_GLOBAL, "u"},
    {"counter_binding", HLSL_ATTRIBUTE_COUNTER_BINDING, ON_GLOBAL, "u"},
    {"depth_unchanged", HLSL_ATTRIBUTE_DEPTH_UNCHANGED, ON_FUNCTION, ""},
    {"early_and_late_tests", HLSL_ATTRIBUTE_EARLY_AND_LATE_TESTS, ON_FUNCTION, ""},
    {"ext_builtin_input", HLSL_ATTRIBUTE_BUILTIN_INPUT, ON_GLOBAL | ON_LOCAL, "u"},
    {"ext_builtin_output", HLSL_ATTRIBUTE_BUILTIN_OUTPUT, ON_GLOBAL | ON_LOCAL, "u"},
    {"ext_capability", HLSL_ATTRIBUTE_CAPABILITY, ANYWHERE, "u"},
    {"ext_decorate", HLSL_ATTRIBUTE_DECORATE, ON_DECLARATION, "uU*"},
    {"ext_decorate_id", HLSL_ATTRIBUTE_DECORATE_ID, ON_DECLARATION & ~ON_FIELD, "uN*"},
    {"ext_decorate_string", HLSL_ATTRIBUTE_DECORATE_STRING, ON_DECLARATION, "us*"},
    {"ext_extension", HLSL_ATTRIBUTE_EXTENSION, ANYWHERE, "s"},
    {"ext_instruction", HLSL_ATTRIBUTE_INSTRUCTION, ON_FUNCTION, "uS"},
    {"ext_literal", HLSL_ATTRIBUTE_LITERAL, ON_PARAMETER, ""},
    {"ext_reference", HLSL_ATTRIBUTE_REFERENCE, ON_PARAMETER, ""},
    {"ext_storage_class", HLSL_ATTRIBUTE_STORAGE_CLASS, ON_VARIABLE, "u"},
    {"ext_type_def", HLSL_ATTRIBUTE_TYPE_DEFINITION, ON_FUNCTION, "uu"},
    {"image_format", HLSL_ATTRIBUTE_IMAGE_FORMAT, ON_GLOBAL | ON_FIELD, "s"},
    {"index", HLSL_ATTRIBUTE_INDEX, ON_STAGE_VARIABLE, "u"},
    {"input_attachment_index", HLSL_ATTRIBUTE_INPUT_ATTACHMENT_INDEX, ON_GLOBAL, "u"},
    {"location", HLSL_ATTRIBUTE_LOCATION, ON_STAGE_VARIABLE, "u"},
    {"offset", HLSL_ATTRIBUTE_OFFSET, ON_FIELD | ON_GLOBAL, "u"},
    {"post_depth_coverage", HLSL_ATTRIBUTE_POST_DEPTH_COVERAGE, ON_FUNCTION, ""},
    {"push_constant", HLSL_ATTRIBUTE_PUSH_CONSTANT, ON_GLOBAL, ""},
    {"shader_record_ext", HLSL_ATTRIBUTE_SHADER_RECORD, ON_RESOURCE, ""},
    {"shader_record_nv", HLSL_ATTRIBUTE_SHADER_RECORD, ON_RESOURCE, ""},
    {"spvexecutionmode", HLSL_ATTRIBUTE_EXECUTION_MODE, ON_FUNCTION, "u"},
    {"stencil_ref_greater_equal_back", HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_BACK, ON_FUNCTION, ""},
    {"stencil_ref_greater_equal_front", HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_FRONT, ON_FUNCTION,
     ""},
    {"stencil_ref_less_equal_back", HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_BACK, ON_FUNCTION, ""},
    {"stencil_ref_less_equal_front", HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_FRONT, ON_FUNCTION, ""},
    {"stencil_ref_unchanged_back", HLSL_ATTRIBUTE_STENCIL_UNCHANGED_BACK, ON_FUNCTION, ""},
    {"stencil_ref_unchanged_front", HLSL_ATTRIBUTE_STENCIL_UNCHANGED_FRONT, ON_FUNCTION, ""},
    {NULL, 0, 0, NULL},
};

static const attribute_row clang_attributes[] = {
    {"fallthrough", HLSL_ATTRIBUTE_IGNORED, ON_STATEMENT, ""},
    {NULL, 0, 0, NULL},
};

const hlsl_attribute *spvb_hlsl_find_decoration(const hlsl_attribute *list, uint32_t decoration)
{
    while (list && (list->kind != HLSL_ATTRIBUTE_DECORATE ||
                    spvb_hlsl_attribute_number(list, 0, 0) != decoration)) {
        list = list->next;
    }
    return list;
}

uint32_t spvb_hlsl_attribute_number(const hlsl_attribute *attribute, uint32_t index,
                                    uint32_t otherwise)
{
    const hlsl_number *number = attribute && index < attribute->count
                                    ? spvb_hlsl_known_value(attribute->arguments[index])
                                    : NULL;

    return number ? (uint32_t)number->bits : otherwise;
}

const char *spvb_hlsl_attribute_string(const hlsl_attribute *attribute, uint32_t index)
{
    bool has_string =
        attribute && index < attribute->count && attribute->arguments[index]->kind == HLSL_STRING;

    return has_string ? attribute->arguments[index]->string : NULL;
}

static const attribute_row *find_row(hlsl_checker *checker, const syntax_attribute *syntax)
{
    bool is_vulkan = syntax->scope && strcmp(syntax->scope->text, "vk") == 0;
    bool is_clangs = syntax->scope && strcmp(syntax->scope->text, "clang") == 0;
    const attribute_row *scoped = is_vulkan ? vulkan_attributes : clang_attributes;
    const attribute_row *row = syntax->scope ? scoped : plain_attributes;
    const char *name = syntax->name->text;

    while (row->name && !spvb_equals_ignoring_case(row->name, name, syntax->name->length)) {
        row++;
    }
    if (row->name && (is_vulkan || is_clangs || !syntax->scope)) {
        return row;
    }
    /* Ignoring inline SPIR-V would change what the shader does. */
    if (is_vulkan && strncmp(name, "ext_", strlen("ext_")) == 0) {
        spvb_hlsl_not_implemented(checker->unit, syntax->span, "the attribute 'vk::%s'", name);
    } else {
        spvb_hlsl_group_warning(checker->unit, "unknown-attributes", syntax->span,
                                "the attribute '%s' is unknown, and is ignored", name);
    }
    return NULL;
}

static bool is_spec_constant(const hlsl_expression *value)
{
    return value->kind == HLSL_VARIABLE &&
           spvb_hlsl_find_attribute(value->variable->attributes, HLSL_ATTRIBUTE_CONSTANT_ID);
}

/* NULL after an error. */
static hlsl_expression *check_argument(hlsl_checker *checker, const syntax_attribute *attribute,
                                       const syntax_expression *syntax, int letter)
{
    hlsl_expression *value = spvb_hlsl_check_expression(checker, syntax);
    const hlsl_number *number = value->type->leaf_count == 1 ? spvb_hlsl_known_value(value) : NULL;
    hlsl_family family = spvb_hlsl_family(value->type);
    const char *wanted = "an integer constant that is not negative";

    if (letter == 'x') {
        return value;
    }
    if (letter == 's') {
        wanted = "a string";
        if (value->kind == HLSL_STRING) {
            return value;
        }
    } else if (letter == 'f') {
        wanted = "a constant number";
        if (number) {
            return spvb_hlsl_cast(checker, value, spvb_hlsl_scalar_type(checker->types, HLSL_FLOAT),
                                  syntax->span);
        }
    } else if (number && family != HLSL_FLOATING && number->bits <= UINT32_MAX) {
        return spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, HLSL_UINT),
                                  *number, syntax->span);
    } else if (letter == 'n' && (family & HLSL_INTEGER) && is_spec_constant(value)) {
        return value;
    }
    if (value->type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, syntax->span, "this argument of '%s' must be %s",
                        attribute->name->text, wanted);
    }
    return NULL;
}

static bool check_arguments(hlsl_checker *checker, const syntax_attribute *syntax,
                            const char *letters, hlsl_attribute *attribute)
{
    size_t most = strchr(letters, '*') ? SIZE_MAX : strlen(letters);
    size_t fewest = strspn(letters, "unfs");
    size_t count = 0;

    for (const syntax_expression *each = syntax->arguments; each; each = each->next) {
        count++;
    }
    if (count < fewest || count > most) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' takes %s%zu argument%s, not %zu",
                        syntax->name->text, count > most && fewest < most ? "at most " : "",
                        count > most ? most : fewest,
                        (count > most ? most : fewest) == 1 ? "" : "s", count);
        return false;
    }
    attribute->arguments = SPVB_NEW(&checker->unit->arena, hlsl_expression *, count);
    for (const syntax_expression *each = syntax->arguments; each; each = each->next) {
        hlsl_expression *value = check_argument(checker, syntax, each, spvb_to_lower(*letters));
        letters += letters[1] != '*';
        if (!value) {
            return false;
        }
        attribute->arguments[attribute->count++] = value;
    }
    return true;
}

static bool check_target(hlsl_checker *checker, const syntax_attribute *syntax,
                         const attribute_row *row, hlsl_attribute_target target)
{
    if (row->targets & target) {
        return true;
    }
    /* A misplaced hint does no harm, but a lost vk::binding or vk::location does. vk::image_format
     * only gets a warning, since an image in a local or a parameter has its global's format. */
    if (syntax->scope && row->kind != HLSL_ATTRIBUTE_IGNORED &&
        row->kind != HLSL_ATTRIBUTE_IMAGE_FORMAT) {
        spvb_hlsl_error(checker->unit, syntax->span, "the attribute '%s' cannot stand here",
                        syntax->name->text);
    } else {
        bool is_for_statements = row->targets && !(row->targets & ~(unsigned)(ON_BRANCH | ON_LOOP));

        spvb_hlsl_group_warning(
            checker->unit, is_for_statements ? "attribute-statement" : "ignored-attributes",
            syntax->span, "the attribute '%s' means nothing here", syntax->name->text);
    }
    return false;
}

const hlsl_attribute *spvb_hlsl_check_attributes(hlsl_checker *checker,
                                                 const syntax_attribute *syntax,
                                                 hlsl_attribute_target target,
                                                 const hlsl_attribute *rest)
{
    for (; syntax; syntax = syntax->next) {
        const attribute_row *row = find_row(checker, syntax);
        if (!row || !check_target(checker, syntax, row, target)) {
            continue;
        }
        hlsl_attribute *attribute = HLSL_NEW(checker->unit, hlsl_attribute);
        *attribute = (hlsl_attribute){rest, row->kind, syntax->span, 0, NULL};
        if (check_arguments(checker, syntax, row->arguments, attribute)) {
            rest = attribute;
        }
    }
    return rest;
}
