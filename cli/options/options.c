#include "cli/options/options.h"

#include "cli/batch/c_header.h"
#include "cli/options/table.h"
#include "platform/path.h"

#include <limits.h>
#include <spvb/hlsl.h>
#include <stdlib.h>
#include <string.h>

static bool is_only_joined(const option_row *row)
{
    return row->name[strlen(row->name) - 1] == '=';
}

/* Whether the argument is this option. Sets `joined` if it has a value on it. */
static bool matches(const option_row *row, const char *argument, const char **joined)
{
    size_t length = strlen(row->name);
    bool is_long = row->name[1] == '-';

    if (strncmp(argument, row->name, length) != 0) {
        return false;
    }
    const char *rest = argument + length;
    if (is_only_joined(row)) {
        *joined = rest;
        return true;
    }
    if (row->value_name && is_long && *rest == '=') {
        *joined = rest + 1;
        return true;
    }
    if ((!row->value_name || is_long) && *rest) {
        return false;
    }
    rest += strspn(rest, " ");
    *joined = *rest ? rest : NULL;
    return true;
}

/* The longest name wins, also against the HLSL frontend's flags, so that -opt-disable is not -o
 * with a value. */
static const option_row *find_option(command_id id, const char *argument, const char **joined)
{
    const spvb_hlsl_flag *flag = id == COMMAND_COMPILE ? spvb_hlsl_flag_of(argument) : NULL;
    size_t shortest = flag ? strlen(flag->name) : 0;
    const option_row *best = NULL;

    for (const option_row *row = option_table; row->name; row++) {
        if ((row->commands & id) && strlen(row->name) >= shortest &&
            matches(row, argument, joined)) {
            best = row;
            shortest = strlen(row->name) + 1;
        }
    }
    return best;
}

static const char *pick(spvb_arena *arena, const option_row *row, const char *value, int *field)
{
    spvb_text problem = {0};

    spvb_text_print(arena, &problem, "'%s' is not a value of %s, which takes", value, row->name);
    for (const option_choice *each = row->choices; each->name; each++) {
        if (strcmp(value, each->name) == 0) {
            *field = each->number;
            return NULL;
        }
        const char *joint = each[1].name ? "," : " or";
        spvb_text_print(arena, &problem, "%s %s", each == row->choices ? "" : joint, each->name);
    }
    return problem.items;
}

static const char *read_number(spvb_arena *arena, const option_row *row, const char *value,
                               int *field)
{
    if (!*value || value[strspn(value, "0123456789")]) {
        return format_text(arena, "%s takes a number, not '%s'", row->name, value);
    }
    unsigned long number = strtoul(value, NULL, 10);
    *field = number < INT_MAX ? (int)number : INT_MAX;
    return NULL;
}

static const char *apply(spvb_arena *arena, const option_row *row, const char *value,
                         command_options *options)
{
    void *field = (char *)options + row->field;

    switch (row->kind) {
    case OPTION_SWITCH:
        *(int *)field = row->constant;
        break;
    case OPTION_TEXT:
        *(const char **)field = value;
        break;
    case OPTION_OPTIONAL_TEXT:
        *(const char **)field = *value ? value : NULL;
        break;
    case OPTION_LIST:
        append_string(arena, field, value);
        break;
    case OPTION_NUMBER:
        return read_number(arena, row, value, field);
    case OPTION_CHOICE:
        return pick(arena, row, value, field);
    }
    return NULL;
}

/* For an argument that starts with "/". One that names no file may still be meant for an input. */
static bool looks_like_path(spvb_arena *arena, const char *argument)
{
    if (spvb_file_resolve(arena, argument)) {
        return true;
    }
    return strchr(argument + 1, '/') && !strchr(argument, '=') &&
           (spvb_path_has_suffix(argument, ".hlsl") ||
            spvb_folder_exists(spvb_path_folder(arena, argument)));
}

/* DXC lets a flag start with "/", as in /Iinclude/lights. */
static const char *with_dash(spvb_arena *arena, command_id id, const char *argument)
{
    if (id != COMMAND_COMPILE || argument[0] != '/') {
        return argument;
    }
    const char *flag = format_text(arena, "-%s", argument + 1);
    const char *value = NULL;
    bool is_known = find_option(id, flag, &value) || spvb_hlsl_flag_of(flag);
    return is_known && !looks_like_path(arena, argument) ? flag : argument;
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

bool chooses_outputs(const command_options *options)
{
    return options->output || options->listing || options->header || options->message_file ||
           options->depfile || options->writes_depfile || options->only_lists_sources ||
           options->only_preprocesses || options->array_name || options->adds_empty_rules ||
           options->lists_includes;
}

static const char *check_outputs(spvb_arena *arena, const command_options *options)
{
    if ((options->listing || options->header) &&
        (options->only_preprocesses || options->operands.count > 1)) {
        return format_text(arena, "%s takes one input, and cannot be used with -P",
                           options->listing ? "-Fc" : "-Fh");
    }
    if (options->lists_includes && options->output && strcmp(options->output, "-") == 0) {
        return "-H and the output cannot share standard output";
    }
    if (options->array_name && !is_c_variable_name(options->array_name)) {
        return format_text(arena, "-Vn takes a name that C and C++ allow, not '%s'",
                           options->array_name);
    }
    return NULL;
}

const char *check_options(spvb_arena *arena, const command_options *options)
{
    if (options->stage && options->profile) {
        return "-S and -T both give the stage, so give only one";
    }
    if (options->only_preprocesses && options->frontend == SPVB_FRONTEND_GLSLANG) {
        return "-P needs the native frontend";
    }
    for (uint32_t i = 0; i < options->prefix_maps.count; i++) {
        if (!strchr(options->prefix_maps.items[i], '=')) {
            return "-ffile-prefix-map= takes OLD=NEW";
        }
    }
    if (options->target_env && !spvb_target_name(options->target_env)) {
        return format_text(arena, "unknown target '%s'", options->target_env);
    }
    return check_outputs(arena, options);
}

static void settle_text_output(command_options *options)
{
    if (options->legacy_text_output) {
        options->only_preprocesses = true;
        options->text_output = options->legacy_text_output;
    }
    if (options->only_preprocesses && options->text_output) {
        options->output = options->text_output;
    }
}

const char *parse_options(spvb_arena *arena, command_id id, const char *const *arguments,
                          command_options *options)
{
    const char *problem = NULL;

    while (*arguments && !problem) {
        const char *argument = with_dash(arena, id, *arguments++);
        const char *value = NULL;
        const option_row *row = find_option(id, argument, &value);

        if (id == COMMAND_COMPILE && !*argument) {
            continue; /* Build scripts leave one where a variable is not set. */
        }
        if (!row && id == COMMAND_COMPILE && argument[0] == '-' && spvb_hlsl_flag_of(argument)) {
            arguments = pass_on(arena, argument, arguments, options);
        } else if (!row && argument[0] == '-' && id != COMMAND_GLSLANG) {
            problem = format_text(arena, "unknown option '%s'", argument);
        } else if (!row) {
            append_string(arena, &options->operands, argument);
        } else if (row->kind == OPTION_SWITCH || value) {
            problem = apply(arena, row, value, options);
        } else if (*arguments) {
            problem = apply(arena, row, *arguments++, options);
        } else {
            problem = format_text(arena, "%s lacks its %s", row->name, row->value_name);
        }
    }
    settle_text_output(options);
    return problem;
}
