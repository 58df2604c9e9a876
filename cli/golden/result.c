/* Compiles one test's input with the options of its `args:` or of its list, or reads its binary,
 * and makes the text of its golden. */
#include "cli/golden/result.h"

#include "cli/golden/behaviour.h"
#include "cli/golden/checks.h"
#include "cli/golden/inputs.h"
#include "cli/supervise.h"
#include "cli/translation.h"
#include "platform/line_ends.h"
#include "platform/path.h"
#include "support/binary.h"

static void gather_words(spvb_arena *arena, const golden_test *test, bool are_shared,
                         spvb_string_array *words)
{
    for (uint32_t i = 0; i < test->given->all.count; i++) {
        const directive *given = &test->given->all.items[i];
        bool is_wanted = are_shared == !given->sets.count && applies_to(given, test->set);

        for (uint32_t j = 0; is_wanted && j < given->words.count; j++) {
            spvb_append_string(arena, words, given->words.items[j]);
        }
    }
}

/* Returns NULL, or what is wrong. A set's own options come last, so that they win. */
static const char *read_options(spvb_arena *arena, const golden_test *test,
                                spvb_flag_values *options)
{
    spvb_flag_user id = is_assembly(test->path) ? SPVB_FOR_POSTPROCESS : SPVB_FOR_COMPILE;
    spvb_string_array words = {0};

    gather_words(arena, test, true, &words);
    gather_words(arena, test, false, &words);
    const char *problem = words.count ? parse_options(arena, id, words.items, options) : NULL;
    problem = problem ? problem : check_options(arena, options);
    if (!problem && options->operands.count) {
        return format_text(arena, "'%s' is not an option", options->operands.items[0]);
    }
    if (!problem && (chooses_outputs(options) || options->help)) {
        return "no option may say what to write";
    }
    if (!problem && (options->jobs || options->list)) {
        return "-j and --list are options of the whole run";
    }
    return problem;
}

/* Whether a status says that the input is at fault, which is what `reject:` expects. */
static bool is_refusal(spvb_status status)
{
    switch (status) {
    case SPVB_ERROR_TYPE:
    case SPVB_ERROR_UNDEFINED:
    case SPVB_ERROR_LIMIT:
    case SPVB_ERROR_BINARY:
    case SPVB_ERROR_REFUSED:
    case SPVB_ERROR_SOURCE:
        return true;
    default:
        return false;
    }
}

static const char *find_unexpected(spvb_status status, bool expects_error)
{
    if (status == SPVB_OK) {
        return expects_error ? "it compiles, but 'reject:' expects an error" : NULL;
    }
    if (is_refusal(status)) {
        return expects_error ? NULL : "it does not compile, and has no 'reject:' to expect that";
    }
    return status == SPVB_ERROR_INVALID ? "the module is not valid" : "it cannot be compiled";
}

static const char *explain_failure(spvb_arena *arena, const char *reason, const char *messages)
{
    spvb_text explanation = {0};

    spvb_text_print(arena, &explanation, "%s\n", reason);
    append_lines(arena, &explanation, " ", messages);
    return explanation.items;
}

static void write_result(spvb_arena *arena, spvb_text *result, const char *messages,
                         const char *assembly)
{
    spvb_text_print(arena, result, GOLDEN_FORMAT_KEY "%d\n; result: %s\n", GOLDEN_FORMAT,
                    *assembly ? "valid" : "refused");
    append_lines(arena, result, "; ", messages);
    spvb_text_append(arena, result, assembly, strlen(assembly));
    spvb_unify_line_ends(result);
}

/* A build gives full paths. What keeps them out of debug info keeps them out of a golden too. */
static const char *map_prefixes(spvb_arena *arena, const char *messages,
                                const spvb_string_array *maps)
{
    spvb_text mapped = {0};

    for (; *messages; messages = next_line(messages)) {
        for (uint32_t i = maps->count; i-- > 0;) {
            size_t length = strcspn(maps->items[i], "=");
            if (strncmp(messages, maps->items[i], length) == 0) {
                spvb_text_print(arena, &mapped, "%s", maps->items[i] + length + 1);
                messages += length;
                break;
            }
        }
        spvb_text_append(arena, &mapped, messages, (size_t)(next_line(messages) - messages));
    }
    return spvb_text_string(&mapped);
}

static const char *check_result(const test_run *run, translation *job, spvb_text *result)
{
    spvb_arena *arena = job->call.arena;
    const golden_test *test = run->test;
    bool expects_error = has_directive(test->given, KEY_REJECT, test->set);
    const char *surprise = find_unexpected(translate(job), expects_error);
    const char *messages = spvb_text_string(&job->messages);
    const char *assembly = job->result->text;

    if (surprise) {
        return explain_failure(
            arena,
            test->options && is_refusal(job->result->status) ? "it does not compile" : surprise,
            messages);
    }
    write_result(arena, result,
                 test->options ? map_prefixes(arena, messages, &test->options->prefix_maps)
                               : messages,
                 assembly);

    /* The C library can take hours over a pattern like `(|^$){99,}`. */
    supervise(&job->call, job->worker, job->shader.name, false, "a pattern");
    const char *failure = expects_error ? check_messages(arena, test, messages)
                                        : check_assembly(arena, test, assembly);
    supervise(&job->call, job->worker, job->shader.name, false, NULL);
    if (!failure && !expects_error && has_directive(test->given, KEY_EXPECT, test->set)) {
        return check_behaviour(run, job->result->words, assembly);
    }
    return failure;
}

/* A golden holds only glslang's first error, since its later ones mostly follow from that. */
static void stop_at_first_error(spvb_arena *arena, spvb_flag_values *options)
{
    spvb_string_array flags = {0};

    spvb_append_string(arena, &flags, "-ferror-limit=1");
    for (uint32_t i = 0; i < options->hlsl_flags.count; i++) {
        spvb_append_string(arena, &flags, options->hlsl_flags.items[i]);
    }
    options->hlsl_flags = flags;
}

static const char *compile_input(const test_run *run, spvb_text *result)
{
    const golden_test *test = run->test;
    spvb_arena *arena = run->call->arena;
    spvb_flag_values options = test->options ? *test->options : (spvb_flag_values){0};
    const char *problem = test->options ? NULL : read_options(arena, test, &options);
    invocation own = *run->call;

    if (problem) {
        return format_text(arena, "in 'args:', %s", problem);
    }
    if (has_directive(test->given, KEY_REJECT, test->set)) {
        stop_at_first_error(arena, &options);
    }
    /* A refusal may be tested with --no-validate, but no module is stored unchecked. */
    options.request.skips_validation = false;
    own.options = &options;
    translation job = prepare_translation(
        &own, run->worker, test->options ? test->path : spvb_path_name(test->path),
        is_assembly(test->path) && !test->options ? SPVB_INPUT_ASSEMBLY : SPVB_INPUT_SOURCE);
    /* An input of a folder runs as if in its own, so that no golden depends on where that is. */
    job.request.folder = test->options ? NULL : spvb_path_folder(arena, test->path);
    job.request.output = SPVB_OUTPUT_LISTING;
    const char *failure = check_result(run, &job, result);
    spvb_compile_result_destroy(job.result);
    return failure;
}

/* The words in the host's byte order. None if the bytes are no module. */
static spvb_words words_of(spvb_arena *arena, const spvb_text *bytes)
{
    size_t count = bytes->count / sizeof(uint32_t);

    if (count < SPVB_HEADER_WORDS || bytes->count % sizeof(uint32_t)) {
        return (spvb_words){0};
    }
    uint32_t *words = spvb_arena_copy(arena, bytes->items, count, sizeof *words);
    for (size_t i = *words == SpvMagicNumber ? 0 : count; i-- > 0;) {
        words[i] =
            words[i] << 24 | (words[i] << 8 & 0xff0000) | (words[i] >> 8 & 0xff00) | words[i] >> 24;
    }
    return (spvb_words){words, *words == SpvMagicNumber ? count : 0};
}

static const char *target_of_binary(const test_run *run, spvb_words words)
{
    const spvb_flag_values *line = run->test->options;
    const char *given = run->call->options->module.target_env;
    uint32_t version = words.data[SPVB_VERSION_WORD];

    given = !given && line ? line->module.target_env : given;
    return given ? given
                 : format_text(run->call->arena, "spv%u.%u", version >> 16 & 0xff,
                               version >> 8 & 0xff);
}

static const char *read_binary(const test_run *run, spvb_text *result)
{
    spvb_arena *arena = run->call->arena;
    spvb_glue *glue = run->call->glue;
    spvb_text bytes = {0};
    int error = spvb_file_read(arena, run->test->path, &bytes);
    spvb_words words = error ? (spvb_words){0} : words_of(arena, &bytes);
    const char *assembly = NULL;

    if (!words.count) {
        return error ? format_text(arena, "it cannot be read: %s", strerror(error))
                     : "it is not a SPIR-V binary";
    }
    supervise(run->call, run->worker, run->test->name, false, "SPIRV-Tools");
    bool is_valid = spvb_glue_validate(glue, target_of_binary(run, words), words) == SPVB_OK &&
                    spvb_glue_disassemble(glue, words, &assembly) == SPVB_OK;
    supervise(run->call, run->worker, run->test->name, false, NULL);
    if (!is_valid) {
        return explain_failure(arena, "the module is not valid", spvb_glue_messages(glue));
    }
    write_result(arena, result, "", assembly);
    return NULL;
}

const char *make_result(const test_run *run, spvb_text *result)
{
    return run->test->is_binary ? read_binary(run, result) : compile_input(run, result);
}
