/* Runs glslang's program under the cap, with pipes for all that it writes. */
#include "cli/glslang/program.h"

#include "cli/cap.h"
#include "cli/jobs.h"
#include "platform/capture.h"
#include "platform/dependencies.h"

#include <stdio.h>
#include <string.h>

/* Guards against endless recursion. glslang is given this folder of includes, which cannot exist.
 * If spvb finds it among its own arguments, then glslang's program is a copy of spvb or a script
 * that runs it. An environment variable would not do, since a script may clear the environment. */
#define RECURSION_GUARD "-I/dev/null/started-by-spvb"

enum {
    MODULES,
    OUTPUT,
    ERRORS,
    DEPFILE,
    CAPTURE_COUNT
};

static int refuse_to_start(const char *program)
{
    return complain(GLSLANG_EXIT_ERROR,
                    "'%s' must be glslang's own program, but it leads back to spvb; restore it, "
                    "and give spvb that name in another folder",
                    program);
}

/* Whether the line that ends just before `end` is a warning. */
static bool follows_warning(const char *text, const char *end)
{
    const char *line = end > text ? end - 1 : end;

    while (line > text && line[-1] != '\n') {
        line--;
    }
    return line < end && starts_with(line, "WARNING: ");
}

/* Prints what glslang printed, less the warning that spvb's own -Od causes. glslang ends a shader's
 * log with an empty line unless the log is empty, so that goes too if nothing else was logged. */
static void pass_on(const glslang_request *request, const spvb_text *printed, FILE *stream)
{
    static const char warning[] =
        "WARNING: AST will form illegal SPIR-V; need to transform to legalize";
    const char *start = spvb_text_string(printed);
    const char *rest = start;

    for (const char *found; !request->disables_optimizer && (found = strstr(rest, warning));) {
        fwrite(rest, 1, (size_t)(found - rest), stream);
        rest = found + strlen(warning);
        rest += *rest == '\n' && !follows_warning(start, found);
    }
    fwrite(rest, 1, printed->count - (size_t)(rest - start), stream);
}

static int report_ending(spvb_arena *arena, const glslang_request *request, spvb_ending ending)
{
    spvb_crash crash = {.ending = ending, .tool = "glslang"};

    if (!ending.crash) {
        return ending.status;
    }
    const char *input = request->inputs.count ? request->inputs.items[0] : "spvb";
    report_outcome(arena, request->outputs.count ? request->outputs.items[0].source : input,
                   &(spvb_outcome){.crash = &crash});
    return GLSLANG_EXIT_ERROR;
}

int run_glslang(const invocation *call, const glslang_request *request, glslang_results *results)
{
    const spvb_string_array *arguments = request->generates ? &request->diverted : &request->given;
    const char *program = spvb_dependency_path(call->arena, SPVB_DEPENDENCY_GLSLANG_PROGRAM);
    spvb_capture captures[CAPTURE_COUNT] = {[OUTPUT] = {.descriptor = 1},
                                            [ERRORS] = {.descriptor = 2},
                                            [MODULES] = {.descriptor = MODULE_DESCRIPTOR},
                                            [DEPFILE] = {.descriptor = DEPFILE_DESCRIPTOR}};
    spvb_string_array line = {0};
    spvb_ending ending = {0};

    if (!program) {
        return complain(GLSLANG_EXIT_ERROR, "this needs glslang, and %s",
                        spvb_why_dependency_is_missing);
    }
    if (spvb_file_is_same(program, "/proc/self/exe") ||
        has_string(&request->given, RECURSION_GUARD)) {
        return refuse_to_start(program);
    }
    spvb_append_string(call->arena, &line, call->alias ? call->alias : "glslang");
    spvb_append_string(call->arena, &line, RECURSION_GUARD);
    for (uint32_t i = 0; i < arguments->count; i++) {
        spvb_append_string(call->arena, &line, arguments->items[i]);
    }
    spvb_cap cap = tool_cap();
    bool has_cap = !call->options->has_no_cap && !request->is_leak_test;
    /* Its standard streams are captured too, because glslang ignores errors in writing. */
    spvb_captured_run run = {program, line.items, captures, CAPTURE_COUNT, has_cap ? &cap : NULL};
    spvb_process_deepen_stack();
    int error = spvb_capture_run(call->arena, &run, &ending);
    if (error) {
        return complain(GLSLANG_EXIT_ERROR, "cannot run '%s': %s", program, strerror(error));
    }
    /* Errors go first, as they do when glslang runs alone: it buffers its standard output. */
    if (!request->is_repeat || ending.status) {
        pass_on(request, &captures[ERRORS].text, stderr);
        pass_on(request, &captures[OUTPUT].text, stdout);
    }
    fflush(stdout);
    *results = (glslang_results){
        .modules = spvb_text_string(&captures[MODULES].text),
        .depfile = spvb_text_string(&captures[DEPFILE].text),
        .arguments = {.items = line.items + 1, .count = line.count - 1},
    };
    return report_ending(call->arena, request, ending);
}
