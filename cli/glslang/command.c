/* spvb glslang: runs glslang's own program, and postprocesses what it writes.
 *
 * glslang writes to pipes, with -Od, so no file ever holds a module that is not postprocessed. What
 * it would have asked of SPIRV-Tools is done here after postprocess, by spvb's optimizer. */
#include "cli/glslang/formats.h"
#include "cli/glslang/program.h"
#include "cli/translation.h"
#include "frontend-glue/glslang/narrow_constructors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct generation {
    spvb_arena *arena;
    const glslang_request *request;
    /* One for each output. */
    glslang_module *modules;
    int status;
    /* A refusal is held back, while a run with debug info may yet give it a line. */
    bool holds_refusals;
    spvb_text held;
} generation;

static void send_string(spvb_worker *worker, const char *string)
{
    spvb_worker_send(worker, string, strlen(string) + 1);
}

/* Sends the messages and then, if all is well, the disassembly and the words. */
static int finish_module(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const generation *work = context;
    const glslang_request *request = work->request;
    const spvb_text *binary = &work->modules[index].binary;
    translation job =
        prepare_translation(call, worker, request->outputs.items[index].source, SPVB_INPUT_BINARY);

    job.shader.text = spvb_text_string(binary);
    job.shader.text_size = binary->count;
    job.request.output = request->disassembles ? SPVB_OUTPUT_LISTING : SPVB_OUTPUT_WORDS;
    spvb_status status = translate(&job);
    spvb_words words = job.result->words;

    send_string(worker, spvb_text_string(&job.messages));
    if (status == SPVB_OK) {
        send_string(worker, request->disassembles
                                ? with_full_header(call->arena, job.result->text, words)
                                : "");
        spvb_worker_send(worker, (const char *)words.data, words.count * sizeof *words.data);
    }
    spvb_compile_result_destroy(job.result);
    return status == SPVB_OK ? EXIT_SUCCESS : EXIT_REFUSED;
}

static void receive_module(void *context, size_t index, const spvb_outcome *outcome)
{
    generation *work = context;

    if (work->holds_refusals && !outcome->crash && outcome->result == EXIT_REFUSED) {
        spvb_text_print(work->arena, &work->held, "%s", spvb_text_string(&outcome->text));
        work->status = GLSLANG_EXIT_ERROR;
        return;
    }
    int status = report_outcome(work->arena, work->request->outputs.items[index].source, outcome);

    if (status != EXIT_SUCCESS) {
        work->status = status == EXIT_REFUSED ? GLSLANG_EXIT_ERROR : status;
        return;
    }
    const char *sent = outcome->text.items;
    const char *assembly = sent + strlen(sent) + 1;
    const char *words = assembly + strlen(assembly) + 1;
    spvb_text *binary = &work->modules[index].binary;

    fputs(assembly, stdout);
    fflush(stdout);
    binary->count = 0;
    spvb_text_append(work->arena, binary, words, outcome->text.count - (size_t)(words - sent));
}

static int finish_modules(const invocation *call, generation *work)
{
    const glslang_request *request = work->request;
    job_list jobs = {request->outputs.count, true, finish_module, receive_module, work};
    spvb_flag_values options = *call->options;
    invocation finishing = *call;

    options.jobs = 1;
    options.request.optimization =
        request->optimizer_goals | (request->disables_optimizer ? 0 : SPVB_OPTIMIZE_LEGALIZE);
    options.module.target_env = request->target_env;
    options.request.skips_validation &= !request->validates;
    finishing.options = &options;
    return run_jobs(&finishing, &jobs) == EXIT_SUCCESS ? work->status : GLSLANG_EXIT_ERROR;
}

/* To glslang, "-" is a file like any other. */
static const char *as_file(const char *path)
{
    return strcmp(path, "-") == 0 ? "./-" : path;
}

static int write_modules(const generation *work)
{
    const glslang_request *request = work->request;
    spvb_file_contents *files = SPVB_NEW(work->arena, spvb_file_contents, request->outputs.count);
    const char *failed = NULL;

    for (uint32_t i = 0; i < request->outputs.count; i++) {
        const glslang_module *module = &work->modules[i];
        spvb_text text =
            request->wants_text ? write_hexadecimal(work->arena, module) : module->binary;

        files[i] =
            (spvb_file_contents){as_file(request->outputs.items[i].path), text.items, text.count};
    }
    int error = spvb_file_write_all(work->arena, files, request->outputs.count, &failed);
    if (error) {
        printf("ERROR: Failed to open file: %s\n", failed);
        return complain(GLSLANG_EXIT_USAGE, "cannot write '%s': %s", failed, strerror(error));
    }
    return EXIT_SUCCESS;
}

/* glslang succeeds without its depfile, so that is only worth a warning. */
static void write_depfile(spvb_arena *arena, const glslang_request *request, const char *rules)
{
    spvb_text text = retarget_depfile(arena, rules, request);
    int error = spvb_file_write(arena, as_file(request->depfile), text.items, text.count);

    if (error) {
        fprintf(stderr, "spvb: warning: cannot write '%s': %s\n", request->depfile,
                strerror(error));
    }
}

static int protect_inputs(const glslang_request *request, spvb_string_array inputs)
{
    for (uint32_t i = 0; request->generates && i < inputs.count; i++) {
        const char *input = inputs.items[i];
        bool is_replaced = request->depfile && spvb_file_is_same(input, request->depfile);

        for (uint32_t j = 0; j < request->outputs.count; j++) {
            is_replaced |= spvb_file_is_same(input, request->outputs.items[j].path);
        }
        if (is_replaced) {
            return complain(GLSLANG_EXIT_USAGE, "an output would replace the input '%s'", input);
        }
    }
    return EXIT_SUCCESS;
}

/* Runs glslang, with more arguments unless `added` is empty, and reads the modules. */
static int make_modules(const invocation *call, generation *work, spvb_string_array added,
                        glslang_results *results)
{
    glslang_request request = *work->request;

    if (added.count) {
        request.is_repeat = true;
        request.diverted = (spvb_string_array){0};
        for (uint32_t i = 0; i < work->request->diverted.count; i++) {
            spvb_append_string(call->arena, &request.diverted, work->request->diverted.items[i]);
        }
        for (uint32_t i = 0; i < added.count; i++) {
            spvb_append_string(call->arena, &request.diverted, added.items[i]);
        }
    }
    int status = run_glslang(call, &request, results);
    if (status != EXIT_SUCCESS || !request.generates) {
        return status;
    }
    glslang_module_array modules = read_hexadecimal(call->arena, results->modules);
    if (modules.count != request.outputs.count) {
        return complain(GLSLANG_EXIT_ERROR, "glslang wrote %u modules, where spvb expected %u",
                        modules.count, request.outputs.count);
    }
    for (uint32_t i = 0; i < modules.count; i++) {
        replace_command_line(call->arena, &modules.items[i], results->arguments, request.given);
    }
    work->modules = modules.items;
    return EXIT_SUCCESS;
}

static int cure_constants(const invocation *call, generation *work, glslang_results *results)
{
    spvb_text macros = {0};
    spvb_string_array added = {0};

    for (uint32_t i = 0; work->modules && i < work->request->outputs.count; i++) {
        const spvb_text *binary = &work->modules[i].binary;
        spvb_words words = {(const void *)binary->items, binary->count / sizeof(uint32_t)};
        spvb_glslang_constructor_macros(call->arena, words, &macros);
    }
    /* Each -P takes one line. */
    for (const char *line = spvb_text_string(&macros); *line; line = strchr(line, '\n') + 1) {
        spvb_append_string(call->arena, &added,
                           format_text(call->arena, "-P%.*s", (int)strcspn(line, "\n"), line));
    }
    if (added.count && work->request->reads_standard_input) {
        return complain(GLSLANG_EXIT_ERROR,
                        "glslang may get this shader's 8- and 16-bit constants wrong, and the cure "
                        "reads it twice; give it as a file");
    }
    return added.count ? make_modules(call, work, added, results) : EXIT_SUCCESS;
}

/* Prints the refusals that were held back, with lines if a run with -g meets one too. */
static void report_with_lines(const invocation *call, const generation *failed)
{
    glslang_request request = *failed->request;
    generation again = {call->arena, &request, .holds_refusals = true};
    glslang_results results = {0};
    spvb_string_array added = {0};

    request.disassembles = false;
    spvb_append_string(call->arena, &added, "-g");
    if (make_modules(call, &again, added, &results) == EXIT_SUCCESS) {
        finish_modules(call, &again);
    }
    fputs(spvb_text_string(again.held.count ? &again.held : &failed->held), stderr);
}

/* Nothing is written until every module is finished. */
static int generate(const invocation *call, generation *work, glslang_results *results)
{
    const glslang_request *request = work->request;
    int status = cure_constants(call, work, results);

    if (status == EXIT_SUCCESS) {
        status = finish_modules(call, work);
    }
    if (work->held.count) {
        report_with_lines(call, work);
    }
    if (status == EXIT_SUCCESS) {
        status = write_modules(work);
    }
    if (status == EXIT_SUCCESS && request->depfile) {
        write_depfile(call->arena, request, results->depfile);
    }
    return status;
}

static int run(const invocation *call)
{
    spvb_string_array arguments = call->options->operands;
    glslang_results results = {0};

    if (call->options->help) {
        spvb_append_string(call->arena, &arguments, "--help");
    }
    glslang_request request = read_glslang_arguments(call->arena, arguments);
    generation work = {call->arena, &request, .holds_refusals = !request.reads_standard_input};
    int status = protect_inputs(&request, request.inputs);
    if (status == EXIT_SUCCESS) {
        status = make_modules(call, &work, (spvb_string_array){0}, &results);
    }
    if (status == EXIT_SUCCESS) {
        status = protect_inputs(&request, read_prerequisites(call->arena, results.depfile));
    }
    return status == EXIT_SUCCESS && request.generates && request.outputs.count
               ? generate(call, &work, &results)
               : status;
}

const command glslang_command = {
    .id = SPVB_FOR_GLSLANG,
    .name = "glslang",
    .operands = "ARGS...",
    .summary = "run glslang, and postprocess the SPIR-V that it writes",
    .details =
        "Runs glslang with its own arguments, which 'spvb glslang -h' lists. Each module is\n"
        "postprocessed before it is optimized, and validated before it is written. The exit\n"
        "statuses are glslang's: 1 for usage, 2 for an error, 3 for a failed link. These\n"
        "options are spvb's:\n",
    .run = run,
};
