#include "cli/dxc.h"

#include "cli/help/help.h"
#include "cli/options/options.h"
#include "cli/options/response.h"
#include "platform/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Marks that no flag has chosen an optimization level. */
    NO_LEVEL = INT_MAX
};

static bool has_argument(const char *const *arguments, const char *wanted)
{
    while (*arguments && strcmp(*arguments, wanted) != 0) {
        arguments++;
    }
    return *arguments != NULL;
}

static bool asks_for_help(const char *const *arguments)
{
    static const char *const spellings[] = {"--help", "-help", "/help",        "-h",
                                            "-?",     "/?",    "--help-hidden"};

    for (size_t i = 0; i < SPVB_COUNT_OF(spellings); i++) {
        if (has_argument(arguments, spellings[i])) {
            return true;
        }
    }
    return false;
}

static int print_help(spvb_arena *arena)
{
    puts(
        "usage: dxc -spirv -T PROFILE [OPTIONS] IN\n\n"
        "This is spvb, acting as DXC. It compiles HLSL to SPIR-V as 'spvb compile' does, except\n"
        "that -O3 is the default, and that with no output the assembly goes to standard output.\n");
    print_options(arena, SPVB_FOR_COMPILE);
    return EXIT_SUCCESS;
}

/* Returns NULL, or which of the arguments that DXC requires is missing. */
static const char *check_demands(const spvb_flag_values *options)
{
    if (!options->asks_for_spirv) {
        return "-spirv is missing: this dxc is spvb, which writes SPIR-V and no DXIL";
    }
    if (options->list) {
        return "--list is for 'spvb compile'";
    }
    if (!options->operands.count) {
        return "no input is given";
    }
    if (!options->hlsl.profile && !options->only_preprocesses) {
        return "the target profile is missing: give one with -T, as in -T ps_6_0";
    }
    return NULL;
}

/* In DXC -Oconfig takes the place of the level, and -fcgl stops before the optimizer. */
static unsigned default_level(const spvb_flag_values *options)
{
    bool skips_optimizer = options->hlsl.optimizer_passes || options->stops_before_optimizer ||
                           options->only_preprocesses || options->only_lists_sources;

    return skips_optimizer ? SPVB_OPTIMIZE_NOTHING : SPVB_OPTIMIZE_SPEED;
}

/* DXC compiles the last input, and says nothing of the others. */
static void keep_last_input(spvb_string_array *inputs)
{
    const char *last = SPVB_LAST(inputs);

    for (; inputs->count > 1; inputs->count--, inputs->items++) {
        if (strcmp(inputs->items[0], last) != 0) {
            fprintf(stderr, "spvb: warning: '%s' is ignored, since dxc takes only its last input\n",
                    inputs->items[0]);
        }
    }
}

/* With -P, DXC writes nothing but the text. */
static void drop_other_outputs(spvb_flag_values *options)
{
    options->output = options->text_output;
    options->listing = options->header = options->depfile = NULL;
    options->writes_depfile = false;
}

static void choose_default_output(spvb_arena *arena, spvb_flag_values *options)
{
    const char *input = options->operands.items[0];

    if (options->output || options->listing || options->header || options->only_lists_sources) {
        return;
    }
    if (options->only_preprocesses) {
        int length = (int)(strlen(input) - strlen(spvb_path_suffix(input)));
        options->output = format_text(arena, "%.*s.i", length, input);
    } else {
        options->listing = "-";
    }
}

static const char *read_options(spvb_arena *arena, const char *const *arguments,
                                spvb_flag_values *options)
{
    const char *problem = parse_options(arena, SPVB_FOR_COMPILE, arguments, options);

    if (problem || (problem = check_demands(options)) != NULL) {
        return problem;
    }
    keep_last_input(&options->operands);
    if (options->only_preprocesses) {
        drop_other_outputs(options);
    }
    return check_options(arena, options);
}

int run_as_dxc(invocation call, const char *const *arguments)
{
    spvb_flag_values options = {.request.optimization = NO_LEVEL,
                                .shader.language = SPVB_LANGUAGE_HLSL};
    const char *problem = expand_response_files(call.arena, &arguments, &options.response_files);

    if (problem) {
        return complain(EXIT_REFUSED, "%s", problem);
    }
    if (asks_for_help(arguments)) {
        return print_help(call.arena);
    }
    if (has_argument(arguments, "--version")) {
        return print_versions(call.glue);
    }
    problem = read_options(call.arena, arguments, &options);
    if (problem) {
        return complain(EXIT_REFUSED, "%s; see 'dxc -help'", problem);
    }
    if (options.request.optimization == NO_LEVEL) {
        options.request.optimization = default_level(&options);
    }
    choose_default_output(call.arena, &options);
    call.options = &options;
    /* DXC has no status of its own for bad usage. */
    int status = compile_command.run(&call);
    return status == EXIT_USAGE ? EXIT_REFUSED : status;
}
