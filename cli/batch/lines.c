#include "cli/batch/lines.h"

#include "cli/options/options.h"
#include "cli/options/response.h"

#include <stdio.h>
#include <stdlib.h>

int refuse_line(const command_line *line, const char *problem)
{
    fprintf(stderr, "%s: error: %s\n", line->origin ? line->origin : "spvb", problem);
    return EXIT_USAGE;
}

static const char *parse_line(spvb_arena *arena, spvb_flag_user user, const char *const *words,
                              spvb_flag_values *options)
{
    const char *problem = expand_response_files(arena, &words, &options->response_files);

    problem = problem ? problem : parse_options(arena, user, words, options);
    if (!problem && (options->list || options->jobs || options->help)) {
        return "--list, -j and --help are options of the whole run";
    }
    if (!problem && has_string(&options->operands, "-")) {
        return "a line of a list cannot read standard input";
    }
    if (!problem && has_string(&options->operands, "#")) {
        return "a comment needs a line of its own";
    }
    return problem ? problem : check_options(arena, options);
}

static int read_list(const invocation *call, spvb_flag_user user, line_array *lines)
{
    spvb_arena *arena = call->arena;
    const char *path = call->options->list;
    response_lines split = {0};
    spvb_text text = {0};
    int error = read_file_or_input(arena, path, &text);

    if (error) {
        return complain(EXIT_USAGE, "cannot read the list '%s': %s", path, strerror(error));
    }
    response_error fault =
        split_response_lines(arena, text.items, text.count, SYSTEM_QUOTING, &split);
    if (fault.message) {
        return refuse_line(&(command_line){.origin = format_text(arena, "%s:%u", path, fault.line)},
                           fault.message);
    }
    for (uint32_t i = 0; i < split.count; i++) {
        command_line line = {.origin = format_text(arena, "%s:%u", path, split.items[i].number)};
        const char *problem = parse_line(arena, user, split.items[i].words.items, &line.options);

        if (problem) {
            return refuse_line(&line, problem);
        }
        line.options.has_no_cap |= call->options->has_no_cap;
        spvb_append_string(arena, &line.options.response_files, path);
        SPVB_PUSH(arena, lines, line);
    }
    return EXIT_SUCCESS;
}

int read_command_lines(const invocation *call, spvb_flag_user user, line_array *lines)
{
    if (call->options->list) {
        return read_list(call, user, lines);
    }
    SPVB_PUSH(call->arena, lines, (command_line){.options = *call->options});
    return EXIT_SUCCESS;
}
