#include "cli/options/options.h"

#include "cli/batch/c_header.h"
#include "platform/path.h"

#include <string.h>

/* Whether an argument such as "/Iinclude/sky.hlsl" is an input, and not DXC's flag /I. If no such
 * file exists, this guesses, so that a misspelt input is reported as one. */
static bool looks_like_path(spvb_arena *arena, const char *argument)
{
    if (spvb_file_resolve(arena, argument)) {
        return true;
    }
    return strchr(argument + 1, '/') && !strchr(argument, '=') &&
           (spvb_path_has_suffix(argument, ".hlsl") ||
            spvb_folder_exists(spvb_path_folder(arena, argument)));
}

bool chooses_outputs(const spvb_flag_values *options)
{
    return options->output || options->listing || options->header || options->message_file ||
           options->depfile || options->writes_depfile || options->only_lists_sources ||
           options->only_preprocesses || options->array_name || options->adds_empty_rules ||
           options->lists_includes;
}

static const char *check_outputs(spvb_arena *arena, const spvb_flag_values *options)
{
    if ((options->listing || options->header) &&
        (options->only_preprocesses || options->operands.count > 1)) {
        return format_text(arena, "%s takes one input, and cannot be used with -P",
                           options->listing ? "-Fc" : "-Fh");
    }
    if (options->lists_includes && is_stream(options->output)) {
        return "-H and the output cannot share standard output";
    }
    if (options->array_name && !is_c_variable_name(options->array_name)) {
        return format_text(arena, "-Vn takes a name that C and C++ allow, not '%s'",
                           options->array_name);
    }
    return NULL;
}

const char *check_options(spvb_arena *arena, const spvb_flag_values *options)
{
    if (options->shader.stage && options->hlsl.profile) {
        return "-S and -T both give the stage, so give only one";
    }
    for (uint32_t i = 0; i < options->prefix_maps.count; i++) {
        if (!strchr(options->prefix_maps.items[i], '=')) {
            return "-ffile-prefix-map= takes OLD=NEW";
        }
    }
    if (options->module.target_env && !spvb_target_name(options->module.target_env)) {
        return format_text(arena, "unknown target '%s'", options->module.target_env);
    }
    return check_outputs(arena, options);
}

static void choose_text_output(spvb_flag_values *options)
{
    if (options->legacy_text_output) {
        options->only_preprocesses = true;
        options->text_output = options->legacy_text_output;
    }
    if (options->only_preprocesses && options->text_output) {
        options->output = options->text_output;
    }
}

const char *parse_options(spvb_arena *arena, spvb_flag_user user, const char *const *arguments,
                          spvb_flag_values *options)
{
    spvb_flag_parser parser = {arena, user, options, .is_path = looks_like_path};
    const char *problem = spvb_parse_flags(&parser, arguments);

    choose_text_output(options);
    return problem;
}
