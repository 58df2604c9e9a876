#include "cli/dxc.h"

#include "cli/help/help.h"
#include "cli/options/options.h"
#include "cli/options/response.h"
#include "flags/request.h"
#include "platform/path.h"
#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL_DXC_VARIABLE "SPVB_DXC"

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
    puts("usage: dxc -spirv -T PROFILE [OPTIONS] IN\n\n"
         "This is spvb, acting as DXC. It compiles HLSL to SPIR-V as 'spvb compile' does, except\n"
         "that -O3 is the default, and that with no output the assembly goes to standard output.\n"
         "Without -spirv it runs the real dxc, if " REAL_DXC_VARIABLE " has its path.\n");
    print_options(arena, SPVB_FOR_COMPILE);
    return EXIT_SUCCESS;
}

/* Returns NULL, or which of the arguments that DXC requires is missing. */
static const char *check_demands(const spvb_flag_values *options)
{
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

/* The variable is hidden from that program, in case it is spvb again. */
static int hand_over(spvb_arena *arena, const char *const *arguments)
{
    const char *program = spvb_environment_value(arena, REAL_DXC_VARIABLE);

    if (!program) {
        return complain(EXIT_REFUSED,
                        "-spirv is missing: this dxc is spvb, which writes SPIR-V and no DXIL. "
                        "For DXIL, set " REAL_DXC_VARIABLE " to the path of the real dxc");
    }
    int error = spvb_process_become(arena, program, arguments, REAL_DXC_VARIABLE);
    return complain(EXIT_REFUSED, "cannot run '%s', which " REAL_DXC_VARIABLE " names: %s", program,
                    strerror(error));
}

int run_as_dxc(invocation call, const char *const *given)
{
    const char *const *arguments = given;
    spvb_flag_values options = spvb_dxc_flag_values();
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
    if (!spvb_asks_for_spirv(arguments)) {
        return hand_over(call.arena, given);
    }
    problem = read_options(call.arena, arguments, &options);
    if (problem) {
        return complain(EXIT_REFUSED, "%s; see 'dxc -help'", problem);
    }
    spvb_choose_dxc_level(&options);
    choose_default_output(call.arena, &options);
    call.options = &options;
    /* DXC has no status of its own for bad usage. */
    int status = compile_command.run(&call);
    return status == EXIT_USAGE ? EXIT_REFUSED : status;
}
