/* Reads a shader's fields and flags into a unit's options, and checks them against each other. */
#include "frontend-hlsl/flags.h"

#include "frontend-hlsl/diagnostics/warnings.h"
#include "support/ascii.h"
#include "support/extension_names.inc"

#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_SHADER_MODEL = 60,
    /* For a stage that is given without one. */
    DEFAULT_SHADER_MODEL = 68,
    NEWEST_SHADER_MODEL = 70,
    /* DXC's number for lib_6_x. */
    UNVERSIONED_SHADER_MODEL = 75,
    MOST_VALUES = 4,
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

static uint32_t read_up_to(hlsl_unit *unit, const hlsl_flag *flag, const char *text, uint32_t most)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);

    if (end == text || *end || number < 0 || number > most) {
        REFUSE(unit, "%s takes %s, and '%s' is not a number from 0 to %u", flag->about.name,
               flag->about.values, text, most);
    }
    return (uint32_t)number;
}

static uint32_t read_number(hlsl_unit *unit, const hlsl_flag *flag, const char *text)
{
    return read_up_to(unit, flag, text, INT32_MAX);
}

/* The highest number is DXC's way to say that none is given. */
static uint32_t read_space(hlsl_unit *unit, const hlsl_flag *flag, const char *text)
{
    uint32_t space = read_up_to(unit, flag, text, UINT32_MAX);

    return space == UINT32_MAX ? 0 : space;
}

static hlsl_binding read_binding(hlsl_unit *unit, const hlsl_flag *flag, const char *const *values)
{
    hlsl_binding binding = {true, read_number(unit, flag, values[0]), 0};

    binding.set = read_number(unit, flag, values[1]);
    return binding;
}

/* Of these flags DXC takes the first, where of most others it takes the last. */
static void set_binding(hlsl_binding *field, hlsl_binding binding)
{
    if (!field->is_given) {
        *field = binding;
    }
}

static void add_shift(hlsl_unit *unit, const hlsl_flag *flag, const char *const *values)
{
    hlsl_register_shift shift = {(char)flag->constant, (int32_t)read_number(unit, flag, values[0]),
                                 HLSL_ALL_SPACES};

    if (strcmp(values[1], "all") != 0) {
        shift.space = read_number(unit, flag, values[1]);
    }
    SPVB_PUSH(&unit->arena, &unit->options.shifts, shift);
}

static void add_register(hlsl_unit *unit, const hlsl_flag *flag, const char *const *values)
{
    hlsl_register_binding binding = {.letter = spvb_to_lower(values[0][0])};

    if (!binding.letter || !strchr("bstu", binding.letter)) {
        REFUSE(unit, "%s takes a register such as b0, s1, t2 or u3, not '%s'", flag->about.name,
               values[0]);
    }
    binding.number = read_number(unit, flag, values[0] + 1);
    binding.space = read_number(unit, flag, values[1]);
    binding.to = read_binding(unit, flag, values + 2);
    SPVB_PUSH(&unit->arena, &unit->options.register_bindings, binding);
}

static uint32_t choose(hlsl_unit *unit, const hlsl_flag *flag, const char *value)
{
    spvb_text names = {0};

    for (const hlsl_flag_choice *each = flag->choices; each->name; each++) {
        if (spvb_equals_ignoring_case(each->name, value, strlen(value))) {
            return each->number;
        }
    }
    for (const hlsl_flag_choice *each = flag->choices; each->name; each++) {
        const char *joint = each[1].name ? ", " : " or ";
        spvb_text_print(&unit->arena, &names, "%s%s", names.count ? joint : "", each->name);
    }
    REFUSE(unit, "'%s' is not a value of %s, which takes %s", value, flag->about.name, names.items);
}

/* As in DXC, the scalar layout gives way to either of the others. */
static void set_layout(hlsl_unit *unit, hlsl_layout_rules rules)
{
    hlsl_layout_rules earlier = unit->options.layout_rules;

    if (earlier == HLSL_LAYOUT_DEFAULT || earlier == HLSL_LAYOUT_SCALAR) {
        unit->options.layout_rules = rules;
    } else if (rules != earlier && rules != HLSL_LAYOUT_SCALAR) {
        REFUSE(unit, "give only one of -fvk-use-dx-layout and -fvk-use-gl-layout");
    }
}

static void apply(hlsl_unit *unit, const hlsl_flag *flag, const char *const *values)
{
    void *field = (char *)&unit->options + flag->field;

    switch (flag->kind) {
    case FLAG_IMPLIED:
        if (flag->choices) {
            choose(unit, flag, values[0]);
        }
        break;
    case FLAG_REFUSED:
        REFUSE(unit, "%s %s", flag->about.name, flag->refusal);
    case FLAG_SETS_BOOL:
        *(bool *)field = flag->constant;
        break;
    case FLAG_LAYOUT:
        set_layout(unit, (hlsl_layout_rules)flag->constant);
        break;
    case FLAG_SPACE:
        *(uint32_t *)field = read_space(unit, flag, values[0]);
        break;
    case FLAG_WARNING:
        unit->options.warning_rules =
            spvb_hlsl_add_warning_rule(unit, unit->options.warning_rules,
                                       flag->group ? flag->group : values[0], flag->constant);
        break;
    case FLAG_TEXT:
        *(const char **)field = values[0];
        break;
    case FLAG_LIST:
        SPVB_PUSH(&unit->arena, (hlsl_strings *)field, values[0]);
        break;
    case FLAG_BINDING:
        set_binding(field, read_binding(unit, flag, values));
        break;
    case FLAG_SHIFT:
        add_shift(unit, flag, values);
        break;
    case FLAG_REGISTER:
        add_register(unit, flag, values);
        break;
    case FLAG_CHOICE:
        *(uint32_t *)field = choose(unit, flag, values[0]);
        break;
    case FLAG_CHOICE_OF_BOOL:
        *(bool *)field = choose(unit, flag, values[0]);
        break;
    case FLAG_CHOICE_OF_BITS:
        *(uint32_t *)field |= choose(unit, flag, values[0]);
        break;
    }
}

static void read_flags(hlsl_unit *unit, const char *const *words)
{
    while (words && *words) {
        const char *values[MOST_VALUES] = {"", "", "", ""};
        const char *joined = NULL;
        const hlsl_flag *flag = spvb_hlsl_find_flag(*words, &joined);

        if (!flag && **words) {
            REFUSE(unit, "unknown flag '%s'", *words);
        }
        words++;
        if (!flag) {
            continue; /* Build scripts leave an empty word where a variable is not set. */
        }
        for (size_t i = 0; i < spvb_hlsl_value_count(flag); i++) {
            values[i] = joined ? joined : *words++;
            if (!values[i]) {
                REFUSE(unit, "%s lacks its %s", flag->about.name, flag->about.values);
            }
        }
        apply(unit, flag, values);
    }
}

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

static void settle_stage(hlsl_unit *unit, bool needs_stage)
{
    hlsl_options *options = &unit->options;
    const char *wanted = options->profile;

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
}

static void settle_target(hlsl_unit *unit)
{
    const char *name = spvb_target_name(unit->options.target_env);

    if (!name) {
        REFUSE(unit, "unknown target '%s'", unit->options.target_env);
    }
    if (strncmp(name, "open", strlen("open")) == 0) {
        REFUSE(unit, "HLSL is compiled for Vulkan, not for '%s'", name);
    }
    unit->options.target_env = name;
    unit->options.spirv_version = spvb_target_version(name);
}

/* As in DXC, -fspv-debug says more exactly what -Zi asks for. */
static void settle_debug_info(hlsl_options *options)
{
    if (options->asks_for_debug_info && !options->debug_parts) {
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
static void settle_message_format(hlsl_unit *unit)
{
    static const hlsl_flag_choice formats[] = {{"clang", HLSL_FORMAT_CLANG},
                                               {"msvc", HLSL_FORMAT_MSVC},
                                               {"msvc-fallback", HLSL_FORMAT_MSVC},
                                               {"vi", HLSL_FORMAT_VI}};
    const char *name = unit->options.message_format_name;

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

/* As in DXC, an empty name is the same as none. */
static void settle_entry_point(hlsl_options *options)
{
    if (!options->entry_point || !*options->entry_point) {
        options->entry_point = "main";
    }
    if (options->entry_point_rename && !*options->entry_point_rename) {
        options->entry_point_rename = NULL;
    }
}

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
    if (options->has_vulkan_memory_model && options->spirv_version < HLSL_SPIRV_1_3) {
        REFUSE(unit, "-fspv-use-vulkan-memory-model needs -fspv-target-env=vulkan1.1 or later");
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

static void add_all(hlsl_unit *unit, hlsl_strings *list, const char *const *strings)
{
    for (; strings && *strings; strings++) {
        SPVB_PUSH(&unit->arena, list, *strings);
    }
}

void spvb_hlsl_read_options(hlsl_unit *unit, const char *target_env, bool needs_stage)
{
    const spvb_shader *source = unit->source;
    hlsl_options *options = &unit->options;

    options->profile = source->stage;
    options->entry_point = source->entry_point;
    options->message_format_name = "clang";
    options->target_env = target_env ? target_env : "vulkan1.0";
    options->version = source->hlsl_version ? source->hlsl_version : 2021;
    options->asks_for_debug_info = source->debug_info;
    add_all(unit, &options->defines, source->defines);
    add_all(unit, &options->include_folders, source->include_folders);
    read_flags(unit, source->hlsl_flags);
    reverse_register_bindings(options);
    settle_message_format(unit);
    settle_entry_point(options);
    settle_stage(unit, needs_stage);
    settle_target(unit);
    settle_debug_info(options);
    check_together(unit);
}
