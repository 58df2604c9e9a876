#include "cli/golden/listed.h"

#include "cli/batch/outputs.h"
#include "platform/path.h"

#include <stdlib.h>

/* A test is named for its output, from the current folder if it is there. The name is also a path
 * below the goldens' folder, so it has no root, and "__" for each "..". */
static const char *name_test(spvb_arena *arena, const char *output, const char *current)
{
    const char *rest = spvb_path_with_slashes(arena, output, strlen(output));
    spvb_text name = {0};

    rest += starts_with(rest, current) ? strlen(current) : 0;
    for (size_t length; *rest; rest += length + (rest[length] == '/')) {
        length = strcspn(rest, "/");
        bool is_dots = strspn(rest, ".") >= length;

        if (is_dots ? length > 1 : rest[length - 1] != ':') {
            /* A folder's listing leaves out what starts with a dot. */
            spvb_text_print(arena, &name, "%s%s%.*s", name.count ? "/" : "",
                            is_dots        ? "__"
                            : *rest == '.' ? "_"
                                           : "",
                            is_dots ? 0 : (int)length, rest);
        }
    }
    return spvb_text_string(&name);
}

static const char *module_path(const command_line *line, uint32_t index, bool is_read)
{
    const output_paths *outputs = &line->outputs[index];

    if (line->options.only_preprocesses || line->options.only_lists_sources) {
        return NULL;
    }
    for (int kind = OUTPUT_MAIN; kind < (is_read ? OUTPUT_MAIN + 1 : OUTPUT_KIND_COUNT); kind++) {
        if (outputs->of[kind] && !is_stream(outputs->of[kind])) {
            return outputs->of[kind];
        }
    }
    return NULL;
}

static int add_line(const invocation *call, const command_line *line, const char *current,
                    test_array *tests)
{
    bool is_binary = call->options->guards_binaries;

    for (uint32_t i = 0; i < line->options.operands.count; i++) {
        const char *output = module_path(line, i, is_binary);

        if (!output) {
            return refuse_line(line,
                               "this line writes no module to a file, so there is none to guard");
        }
        SPVB_PUSH(call->arena, tests,
                  (golden_test){.name = name_test(call->arena, output, current),
                                .path = is_binary ? output : line->options.operands.items[i],
                                .given = &no_directives,
                                .set = "",
                                .options = &line->options,
                                .is_binary = is_binary,
                                .has_golden = true});
    }
    return EXIT_SUCCESS;
}

int find_listed_tests(const invocation *call, test_array *tests)
{
    spvb_arena *arena = call->arena;
    line_array *lines = SPVB_NEW(arena, line_array, 1);
    int status = read_command_lines(call, SPVB_FOR_COMPILE, lines);
    const char *current = spvb_file_resolve(arena, ".");

    current = format_text(arena, "%s/",
                          current ? spvb_path_with_slashes(arena, current, strlen(current)) : ".");
    status = status ? status : plan_outputs(arena, lines, classify_source);
    for (uint32_t i = 0; i < lines->count && !status; i++) {
        status = add_line(call, &lines->items[i], current, tests);
    }
    return status;
}
