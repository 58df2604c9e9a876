/* Works out what follows from a request and its flags, and checks them against each other. */
#include "frontend-hlsl/options.h"

#include "flags/flags.h"
#include "support/ascii.h"
#include "support/extension_names.inc"

#include <string.h>

enum {
    OLDEST_SHADER_MODEL = 60,
    /* For a stage that is given without one. */
    DEFAULT_SHADER_MODEL = 68,
    NEWEST_SHADER_MODEL = 70,
    /* DXC's number for lib_6_x. */
    UNVERSIONED_SHADER_MODEL = 75,
};

static const struct stage_spelling {
    const char *name;
    const char *profile;
    uint32_t first_model;
} stages[] = {
    [HLSL_STAGE_VERTEX] = {"vert", "vs_", 40},
    [HLSL_STAGE_HULL] = {"tesc", "hs_", 50},
    [HLSL_STAGE_DOMAIN] = {"tese", "ds_", 50},
    [HLSL_STAGE_GEOMETRY] = {"geom", "gs_", 40},
    [HLSL_STAGE_PIXEL] = {"frag", "ps_", 40},
    [HLSL_STAGE_COMPUTE] = {"comp", "cs_", 40},
    [HLSL_STAGE_AMPLIFICATION] = {"task", "as_", 65},
    [HLSL_STAGE_MESH] = {"mesh", "ms_", 65},
    [HLSL_STAGE_RAY_GENERATION] = {.name = "rgen"},
    [HLSL_STAGE_INTERSECTION] = {.name = "rint"},
    [HLSL_STAGE_ANY_HIT] = {.name = "rahit"},
    [HLSL_STAGE_CLOSEST_HIT] = {.name = "rchit"},
    [HLSL_STAGE_MISS] = {.name = "rmiss"},
    [HLSL_STAGE_CALLABLE] = {.name = "rcall"},
    [HLSL_STAGE_LIBRARY] = {"lib", "lib_", 61},
};

#define REFUSE(unit, ...) spvb_hlsl_fatal((unit), (hlsl_span){0}, __VA_ARGS__)

/* Whether a file's name ends as "sky.frag" or "sky.frag.hlsl" does, in any case. */
static bool names_stage(const char *name, const char *stage)
{
    const char *const parts[] = {"hlsl", stage};
    size_t end = strlen(name);
    bool matches = false;

    for (size_t part = 0; part < SPVB_COUNT_OF(parts); part++) {
        size_t length = strlen(parts[part]);
        matches = end > length && name[end - length - 1] == '.';
        for (size_t i = 0; matches && i < length; i++) {
            matches = spvb_to_lower(name[end - length + i]) == parts[part][i];
        }
        end -= matches ? length + 1 : 0;
    }
    return matches;
}

/* The shader model of a profile of this stage, or 0. */
static uint32_t model_of(const struct stage_spelling *stage, const char *profile)
{
    if (!stage->profile || strncmp(profile, stage->profile, strlen(stage->profile)) != 0) {
        return 0;
    }
    const char *model = profile + strlen(stage->profile);
    if (stage == &stages[HLSL_STAGE_LIBRARY] && strcmp(model, "6_x") == 0) {
        return UNVERSIONED_SHADER_MODEL;
    }
    if (strcmp(model, "6_10") == 0) {
        return NEWEST_SHADER_MODEL;
    }
    if (model[0] < '1' || model[0] > '6' || model[1] != '_' || !spvb_is_digit(model[2]) ||
        model[3]) {
        return 0;
    }
    return (uint32_t)((model[0] - '0') * 10 + model[2] - '0');
}

static void choose_stage(hlsl_unit *unit, bool needs_stage)
{
    hlsl_options *options = &unit->options;
    const char *wanted = options->profile ? options->profile : unit->source->stage;

    options->shader_model = DEFAULT_SHADER_MODEL;
    for (options->stage = 0; options->stage <= HLSL_STAGE_LIBRARY; options->stage++) {
        const struct stage_spelling *stage = &stages[options->stage];
        uint32_t model = wanted ? model_of(stage, wanted) : 0;
        if (model && model < stage->first_model) {
            REFUSE(unit, "there is no profile '%s': they go from %s%u_%u to %s6_10", wanted,
                   stage->profile, stage->first_model / 10, stage->first_model % 10,
                   stage->profile);
        }
        if (model) {
            /* As in DXC, an older model means 6.0. */
            options->shader_model = model < OLDEST_SHADER_MODEL ? OLDEST_SHADER_MODEL : model;
            return;
        }
        if (wanted ? strcmp(wanted, stage->name) == 0
                   : names_stage(unit->source->name, stage->name)) {
            return;
        }
    }
    if (wanted) {
        REFUSE(unit, "'%s' is neither a profile such as 'ps_6_0' nor a stage such as 'frag'",
               wanted);
    }
    if (needs_stage) {
        REFUSE(unit, "no stage is given, and the file's name does not tell it");
    }
    options->stage = HLSL_STAGE_LIBRARY;
    options->lacks_stage = true;
}

static void choose_target(hlsl_unit *unit, const char *wanted)
{
    const char *name = spvb_target_name(wanted ? wanted : "vulkan1.0");

    if (!name) {
        REFUSE(unit, "unknown target '%s'", wanted);
    }
    if (strncmp(name, "open", strlen("open")) == 0) {
        REFUSE(unit, "HLSL is compiled for Vulkan, not for '%s'", name);
    }
    unit->options.target_env = name;
    unit->options.spirv_version = spvb_target_version(name);
}

/* As in DXC, -fspv-debug says more exactly what -Zi asks for. */
static void choose_debug_level(hlsl_options *options, bool asks_for_debug_info)
{
    if (asks_for_debug_info && !options->debug_parts) {
        options->debug_parts = HLSL_DEBUG_LINES | HLSL_DEBUG_SOURCE;
    }
    options->embeds_source = options->debug_parts & HLSL_DEBUG_SOURCE;
    if (options->debug_parts & HLSL_DEBUG_FULL) {
        options->debug_level = SPVB_DEBUG_FULL;
    } else if (options->debug_parts & HLSL_DEBUG_LINES) {
        options->debug_level = SPVB_DEBUG_LINES;
    }
}

/* As in DXC, a name that is not known is no error. */
static void choose_message_format(hlsl_unit *unit)
{
    static const spvb_flag_choice formats[] = {{"clang", HLSL_FORMAT_CLANG},
                                               {"msvc", HLSL_FORMAT_MSVC},
                                               {"msvc-fallback", HLSL_FORMAT_MSVC},
                                               {"vi", HLSL_FORMAT_VI}};
    const char *name = unit->options.message_format_name;

    if (!name) {
        return;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(formats); i++) {
        if (strcmp(formats[i].name, name) == 0) {
            unit->options.message_format = (hlsl_message_format)formats[i].number;
            return;
        }
    }
    spvb_hlsl_group_warning(unit, "ignored-flags", (hlsl_span){0},
                            "-fdiagnostics-format takes clang, msvc or vi, so '%s' is ignored",
                            name);
}

/* Of two flags for one register the last counts, and the emitter takes the first that it finds. */
static void reverse_register_bindings(hlsl_options *options)
{
    hlsl_register_binding *items = options->register_bindings.items;

    for (uint32_t i = 0, count = options->register_bindings.count; i < count / 2; i++) {
        hlsl_register_binding first = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = first;
    }
}

static bool is_extension(hlsl_unit *unit, const char *name)
{
    return !strchr(name, ' ') && strstr(extension_names, spvb_hlsl_format(unit, " %s ", name));
}

static void check_together(hlsl_unit *unit)
{
    const hlsl_options *options = &unit->options;
    uint32_t year = options->version;

    if ((year < 2016 || year > 2018) && year != 2021 && year != HLSL_VERSION_202X) {
        REFUSE(unit, "there is no HLSL %u", year);
    }
    if (options->has_16bit_types && (options->shader_model < 62 || year < 2018)) {
        REFUSE(unit, "-enable-16bit-types needs shader model 6.2 and HLSL 2018, or later ones");
    }
    if (options->has_descriptor_heap) {
        REFUSE(unit, "-fspv-use-descriptor-heap is not implemented");
    }
    if (options->register_bindings.count && options->shifts.count) {
        REFUSE(unit, "-fvk-bind-register cannot be used with a shift such as -fvk-t-shift");
    }
    for (uint32_t i = 0; i < options->extensions.count; i++) {
        const char *name = options->extensions.items[i];
        if (strcmp(name, "KHR") != 0 && !is_extension(unit, name)) {
            REFUSE(unit, "-fspv-extension takes KHR or a name such as SPV_KHR_ray_query, not '%s'",
                   name);
        }
    }
}

static void add_all(hlsl_unit *unit, spvb_string_array *list, const char *const *strings)
{
    for (; strings && *strings; strings++) {
        SPVB_PUSH(&unit->arena, list, *strings);
    }
}

void spvb_hlsl_read_options(hlsl_unit *unit, spvb_flag_values *values)
{
    const spvb_shader *shader = &values->shader;
    hlsl_options *options = &unit->options;
    spvb_flag_parser parser = {.arena = &unit->arena, .user = SPVB_FOR_LIBRARY, .values = values};

    add_all(unit, &values->hlsl.defines, shader->defines);
    add_all(unit, &values->hlsl.include_folders, shader->include_folders);
    const char *problem = spvb_parse_flags(&parser, shader->hlsl_flags);
    *options = values->hlsl;
    options->has_colour = values->request.colours_messages;
    if (problem) {
        REFUSE(unit, "%s", problem);
    }
    options->version = shader->hlsl_version ? shader->hlsl_version : 2021;
    options->entry_point =
        shader->entry_point && *shader->entry_point ? shader->entry_point : "main";
    reverse_register_bindings(options);
    choose_message_format(unit);
    choose_stage(unit, values->request.output == SPVB_OUTPUT_WORDS ||
                           values->request.output == SPVB_OUTPUT_LISTING);
    choose_target(unit, values->module.target_env);
    choose_debug_level(options, shader->debug_info);
    check_together(unit);
}
