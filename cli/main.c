/* The spvb program: picks a subcommand or the tool that it is named for, and runs that. */
#include "cli/dxc.h"
#include "cli/help/help.h"
#include "cli/options/options.h"
#include "cli/options/response.h"
#include "platform/path.h"
#include "platform/process.h"
#include "support/suggestion.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command *const commands[] = {
    &compile_command,
    &postprocess_command,
    &glslang_command,
    &golden_command,
};

static void print_overview(FILE *stream)
{
    fputs("usage: spvb COMMAND [OPTIONS]\n\n", stream);
    for (size_t i = 0; i < SPVB_COUNT_OF(commands); i++) {
        fprintf(stream, "  %-13s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs(
        "\n'spvb help COMMAND' lists a command's options.\n"
        "'spvb --version' prints the versions of spvb and of what it uses.\n"
        "'spvb --manual' prints the man page, and 'spvb --completion SHELL' a completion script.\n",
        stream);
}

int print_versions(spvb_glue *glue)
{
    const char *libraries = NULL;
    spvb_status status = spvb_glue_versions(glue, &libraries);

    printf("spvb %d.%d.%d\nSPIR-V %d.%d revision %d\n%s", SPVB_VERSION_MAJOR, SPVB_VERSION_MINOR,
           SPVB_VERSION_PATCH, SPV_VERSION >> 16, SPV_VERSION >> 8 & 0xff, SPV_REVISION, libraries);
    if (status != SPVB_OK) {
        fprintf(stderr, "spvb: error: %s", spvb_glue_messages(glue));
        return EXIT_REFUSED;
    }
    return EXIT_SUCCESS;
}

static int run_command(const command *chosen, invocation call, const char *const *arguments)
{
    spvb_flag_values options = {0};
    const char *problem =
        chosen->id == SPVB_FOR_GLSLANG
            ? NULL
            : expand_response_files(call.arena, &arguments, &options.response_files);

    if (problem) {
        return complain(EXIT_USAGE, "%s", problem);
    }
    problem = parse_options(call.arena, chosen->id, arguments, &options);
    if (!problem && options.list && !options.help && chosen->id != SPVB_FOR_GOLDEN) {
        problem = parse_options(call.arena, SPVB_FOR_LIST, arguments, &(spvb_flag_values){0});
    }
    if (problem || (problem = check_options(call.arena, &options)) != NULL) {
        return complain(EXIT_USAGE, "%s; see 'spvb %s --help'", problem, chosen->name);
    }
    if (options.help && !call.alias) {
        printf("usage: spvb %s %s\n\n%s\n", chosen->name, chosen->operands, chosen->details);
        print_options(call.arena, chosen->id);
        return EXIT_SUCCESS;
    }
    call.options = &options;
    return chosen->run(&call);
}

static int run_named(invocation call, const char *name, const char *const *arguments)
{
    spvb_suggestion nearest = {.misspelt = name};

    for (size_t i = 0; i < SPVB_COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return run_command(commands[i], call, arguments);
        }
        spvb_offer(&nearest, commands[i]->name);
    }
    spvb_offer(&nearest, "--help");
    spvb_offer(&nearest, "--version");
    return complain(EXIT_USAGE, "unknown command '%s'%s; see 'spvb --help'", name,
                    nearest.best ? format_text(call.arena, " (did you mean '%s'?)", nearest.best)
                                 : "");
}

static int dispatch(invocation call, const char *const *arguments)
{
    const char *first = arguments[0];
    command_list all = {commands, SPVB_COUNT_OF(commands)};

    if (!first) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(first, "help") == 0 && arguments[1]) {
        return run_named(call, arguments[1], (const char *const[]){"--help", NULL});
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(first, "--version") == 0) {
        return print_versions(call.glue);
    }
    if (strcmp(first, "--manual") == 0) {
        print_manual(call.arena, all);
        return EXIT_SUCCESS;
    }
    if (strcmp(first, "--completion") == 0) {
        return print_completion(call.arena, all, arguments[1]);
    }
    return run_named(call, first, arguments + 1);
}

/* Windows finds a program in any case, and with or without its suffix. */
static bool is_named(const char *path, const char *tool)
{
    const char *name = spvb_path_name(path);
    size_t length = strlen(name) - (spvb_path_has_suffix(name, ".exe") ? strlen(".exe") : 0);

    return spvb_equals_ignoring_case(tool, name, length);
}

/* The first argument is the path that spvb was started by. */
static int start(invocation call, const char *const *arguments)
{
    const char *path = arguments[0];

    if (!path) {
        return dispatch(call, arguments);
    }
    if (is_named(path, "dxc")) {
        call.alias = path;
        return run_as_dxc(call, arguments + 1);
    }
    if (is_named(path, "glslang") || is_named(path, "glslangValidator")) {
        call.alias = path;
        return run_command(&glslang_command, call, arguments + 1);
    }
    return dispatch(call, arguments + 1);
}

int main(int count, char **arguments)
{
    spvb_arena arena = make_arena();
    invocation call = {.arena = &arena, .glue = spvb_glue_create()};

    (void)count;
    spvb_process_prepare();
    int status = start(call, (const char *const *)arguments);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS) {
        status = complain(EXIT_REFUSED, "cannot write to standard output");
    }
    spvb_glue_destroy(call.glue);
    spvb_arena_release(&arena);
    return status;
}
