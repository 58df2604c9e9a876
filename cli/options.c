#include "cli/options.h"

#include "platform/files.h"

#include <spvb/hlsl.h>
#include <stdio.h>
#include <string.h>

typedef enum option_kind {
    /* Takes no value, and sets an int to a constant. */
    SWITCH,
    /* Takes no value, and asks for what spvb does anyway. */
    IMPLIED,
    /* Sets a string. The last one counts. */
    TEXT,
    LIST,
    /* Sets an int to the number of a named choice. */
    CHOICE
} option_kind;

typedef struct choice {
    const char *name;
    int number;
} choice;

/* A value is the next argument, or is joined on: directly after one dash (-Ilib), and by "=" after
 * two. A name that ends in "=" has only the joined form. */
typedef struct option {
    const char *name;
    const char *value_name;
    unsigned commands;
    const char *help;
    option_kind kind;
    int constant;
    size_t field;
    const choice *choices;
} option;

static const choice frontends[] = {
    {"glslang", SPVB_FRONTEND_GLSLANG}, {"native", SPVB_FRONTEND_NATIVE}, {NULL, 0}};
static const choice hlsl_versions[] = {{"2016", 2016}, {"2017", 2017}, {"2018", 2018},
                                       {"2021", 2021}, {"202x", 2029}, {NULL, 0}};

#define SETS(member, number) SWITCH, (number), offsetof(command_options, member), NULL
#define NAMES(member) TEXT, 0, offsetof(command_options, member), NULL
#define ADDS_TO(member) LIST, 0, offsetof(command_options, member), NULL
#define PICKS(member, choices) CHOICE, 0, offsetof(command_options, member), (choices)
#define CHANGES_NOTHING IMPLIED, 0, 0, NULL

enum {
    COMPILE = COMMAND_COMPILE,
    TRANSLATE = COMMAND_COMPILE | COMMAND_POSTPROCESS,
    WRITE = TRANSLATE | COMMAND_GLSLANG,
    EVERY = WRITE | COMMAND_GOLDEN
};

/* In the order of --help. */
/* clang-format off */
static const option table[] = {
    {"-o", "OUT", TRANSLATE,
     "the output file or folder; - is standard output", NAMES(output)},
    {"-S", "STAGE", COMPILE,
     "vert, frag, comp, ...; by default the file's suffix", NAMES(stage)},
    {"-T", "PROFILE", COMPILE,
     "the source is HLSL, for vs_6_0, ps_6_0, cs_6_0, lib_6_3, ...", NAMES(profile)},
    {"-E", "NAME", COMPILE,
     "the entry point; by default main", NAMES(entry_point)},
    {"-I", "DIR", COMPILE,
     "look for includes in this folder too", ADDS_TO(include_folders)},
    {"-D", "NAME[=VALUE]", COMPILE,
     "define a macro; by default as 1", ADDS_TO(defines)},
    {"-g", NULL, COMPILE,
     "keep the source text and line numbers", SETS(debug_info, true)},
    {"-O", NULL, COMPILE,
     "optimize for speed", SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-Os", NULL, COMPILE,
     "optimize for size", SETS(optimizer_goals, SPVB_OPTIMIZE_SIZE)},
    {"--frontend", "NAME", COMPILE,
     "native, as by default for HLSL, or glslang", PICKS(frontend, frontends)},
    {"-HV", "YEAR", COMPILE,
     "the version of HLSL: 2016 to 2018, 2021 or 202x", PICKS(hlsl_version, hlsl_versions)},
    {"--target-env", "ENV", TRANSLATE,
     "vulkan1.3, vulkan1.1spv1.4, spv1.5, opengl4.5, ...", NAMES(target_env)},
    {"--allow-extension", "NAME", TRANSLATE,
     "keep an opt-in extension where the code uses it", ADDS_TO(allowed_extensions)},
    {"--deny-extension", "NAME", TRANSLATE,
     "do without an extension, or refuse the input", ADDS_TO(denied_extensions)},
    {"--passes", "LIST", COMMAND_POSTPROCESS,
     "run only these passes, with commas between them", NAMES(passes)},
    {"--report", NULL, WRITE,
     "say on standard error what each pass changed", SETS(report, true)},
    {"--no-validate", NULL, WRITE,
     "write the module without validating it", SETS(skips_validation, true)},
    {"-Fo", "OUT", COMPILE,
     "DXC's spelling of -o", NAMES(output)},
    {"-Fc", "FILE", COMPILE,
     "write the module as assembly, beside OUT or in its place", NAMES(listing)},
    {"-P", NULL, COMPILE,
     "only preprocess HLSL; by default to standard output", SETS(only_preprocesses, true)},
    {"-Fi", "OUT", COMPILE,
     "DXC's spelling of -o with -P", NAMES(output)},
    {"-Od", NULL, COMPILE,
     "do not optimize, as by default; also -O0", SETS(optimizer_goals, SPVB_OPTIMIZE_NOTHING)},
    {"-O0", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_NOTHING)},
    {"-O1", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-O2", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-O3", NULL, COMPILE,
     "DXC's spelling of -O; also -O1 and -O2", SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-Vd", NULL, COMPILE,
     "DXC's spelling of --no-validate", SETS(skips_validation, true)},
    {"-fspv-target-env=", "ENV", COMPILE,
     "DXC's spelling of --target-env", NAMES(target_env)},
    {"-spirv", NULL, COMPILE,
     "DXC's flag for SPIR-V, which is all that spvb writes", CHANGES_NOTHING},
    {"--update", NULL, COMMAND_GOLDEN,
     "store the new results, and remove those without an input", SETS(update, true)},
    {"--help", NULL, EVERY,
     "print this text", SETS(help, true)},
};
/* clang-format on */

void append_string(spvb_arena *arena, spvb_string_array *list, const char *string)
{
    SPVB_PUSH(arena, list, string);
    SPVB_PUSH(arena, list, NULL);
    list->count--;
}

static bool is_only_joined(const option *row)
{
    return row->name[strlen(row->name) - 1] == '=';
}

/* Whether the argument is this option. Sets `joined` if it has a value on it. */
static bool matches(const option *row, const char *argument, const char **joined)
{
    size_t length = strlen(row->name);
    bool is_long = row->name[1] == '-';

    if (strncmp(argument, row->name, length) != 0) {
        return false;
    }
    if (!argument[length] && !is_only_joined(row)) {
        *joined = NULL;
        return true;
    }
    if (!row->value_name || (is_long && argument[length] != '=')) {
        return false;
    }
    *joined = argument + length + is_long;
    return true;
}

/* The longest name wins, so that a new option is never read as an older one with a value. */
static const option *find_option(command_id id, const char *argument, const char **joined)
{
    const option *best = NULL;

    for (const option *row = table; row < table + SPVB_COUNT_OF(table); row++) {
        bool is_longer = !best || strlen(row->name) > strlen(best->name);
        if ((row->commands & id) && is_longer && matches(row, argument, joined)) {
            best = row;
        }
    }
    return best;
}

static const char *pick(spvb_arena *arena, const option *row, const char *value, int *field)
{
    spvb_text problem = {0};

    spvb_text_print(arena, &problem, "'%s' is not a value of %s, which takes", value, row->name);
    for (const choice *each = row->choices; each->name; each++) {
        if (strcmp(value, each->name) == 0) {
            *field = each->number;
            return NULL;
        }
        const char *joint = each[1].name ? "," : " or";
        spvb_text_print(arena, &problem, "%s %s", each == row->choices ? "" : joint, each->name);
    }
    return problem.items;
}

static const char *apply(spvb_arena *arena, const option *row, const char *value,
                         command_options *options)
{
    void *field = (char *)options + row->field;

    switch (row->kind) {
    case SWITCH:
        *(int *)field = row->constant;
        break;
    case IMPLIED:
        break;
    case TEXT:
        *(const char **)field = value;
        break;
    case LIST:
        append_string(arena, field, value);
        break;
    case CHOICE:
        return pick(arena, row, value, field);
    }
    return NULL;
}

/* DXC lets a flag start with "/". It is taken for one only where it cannot be a path. */
static const char *with_dash(spvb_arena *arena, command_id id, const char *argument)
{
    if (id != COMMAND_COMPILE || argument[0] != '/' || strchr(argument + 1, '/')) {
        return argument;
    }
    const char *flag = format_text(arena, "-%s", argument + 1);
    const char *value = NULL;
    bool is_known = find_option(id, flag, &value) || spvb_hlsl_flag_length(flag);
    return is_known && !spvb_file_resolve(arena, argument) ? flag : argument;
}

/* The HLSL frontend reads its flags itself. Returns the arguments that are left. */
static const char *const *pass_on(spvb_arena *arena, const char *flag, const char *const *rest,
                                  command_options *options)
{
    append_string(arena, &options->hlsl_flags, flag);
    for (size_t count = spvb_hlsl_flag_length(flag); count > 1 && *rest; count--) {
        append_string(arena, &options->hlsl_flags, *rest++);
    }
    return rest;
}

static const char *check_together(spvb_arena *arena, const command_options *options)
{
    if (options->stage && options->profile) {
        return "-S and -T both give the stage, so give only one";
    }
    if (options->only_preprocesses && options->frontend == SPVB_FRONTEND_GLSLANG) {
        return "-P needs the native frontend";
    }
    if (options->listing && (options->only_preprocesses || options->operands.count > 1)) {
        return "-Fc takes one input, and cannot be used with -P";
    }
    if (options->target_env && !spvb_target_name(options->target_env)) {
        return format_text(arena, "unknown target '%s'", options->target_env);
    }
    return NULL;
}

const char *parse_options(spvb_arena *arena, command_id id, const char *const *arguments,
                          command_options *options)
{
    const char *problem = NULL;

    while (*arguments && !problem) {
        const char *argument = with_dash(arena, id, *arguments++);
        const char *value = NULL;
        const option *row = find_option(id, argument, &value);

        if (!row && id == COMMAND_COMPILE && argument[0] == '-' &&
            spvb_hlsl_flag_length(argument)) {
            arguments = pass_on(arena, argument, arguments, options);
        } else if (!row && argument[0] == '-' && id != COMMAND_GLSLANG) {
            problem = format_text(arena, "unknown option '%s'", argument);
        } else if (!row) {
            append_string(arena, &options->operands, argument);
        } else if (!row->value_name || value) {
            problem = apply(arena, row, value, options);
        } else if (*arguments) {
            problem = apply(arena, row, *arguments++, options);
        } else {
            problem = format_text(arena, "%s lacks its %s", row->name, row->value_name);
        }
    }
    return problem ? problem : check_together(arena, options);
}

static void print_option(const char *name, const char *values, const char *help)
{
    enum {
        HELP_COLUMN = 26
    };
    bool is_joined = !*values || strchr("=-", name[strlen(name) - 1]);
    int width = printf("  %s%s%s", name, is_joined ? "" : " ", values);

    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", help);
}

void print_options(command_id id)
{
    for (const option *row = table; row < table + SPVB_COUNT_OF(table); row++) {
        if ((row->commands & id) && row->help) {
            print_option(row->name, row->value_name ? row->value_name : "", row->help);
        }
    }
    if (id != COMMAND_COMPILE) {
        return;
    }
    puts("\nDXC's flags for HLSL, which may also start with /:");
    const spvb_hlsl_flag *flag = NULL;
    for (size_t i = 0; (flag = spvb_hlsl_flag_at(i)); i++) {
        const char *value = NULL;
        if (flag->help && !find_option(id, flag->name, &value)) {
            print_option(flag->name, flag->values, flag->help);
        }
    }
}
