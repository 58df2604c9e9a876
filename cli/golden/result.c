/* Compiles one test's input with the options of its `args:`, and makes the text of its golden. */
#include "cli/golden/result.h"

#include "cli/golden/checks.h"
#include "cli/golden/inputs.h"
#include "cli/supervise.h"
#include "cli/translation.h"
#include "platform/line_ends.h"
#include "platform/path.h"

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
    if (!problem && options->jobs) {
        return "-j is an option of the whole run";
    }
    /* A refusal may be tested with --no-validate, but no module is stored unchecked. */
    options->request.skips_validation = false;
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

static const char *describe(translation *job, const golden_test *test, spvb_text *result)
{
    spvb_arena *arena = job->call.arena;
    bool expects_error = has_directive(test->given, KEY_REJECT, test->set);
    const char *surprise = find_unexpected(translate(job), expects_error);
    const char *messages = spvb_text_string(&job->messages);
    const char *assembly = job->result->text;

    if (surprise) {
        return explain_failure(arena, surprise, messages);
    }
    spvb_text_print(arena, result, GOLDEN_FORMAT_KEY "%d\n; result: %s\n", GOLDEN_FORMAT,
                    expects_error ? "refused" : "valid");
    append_lines(arena, result, "; ", messages);
    spvb_text_append(arena, result, assembly, strlen(assembly));
    spvb_unify_line_ends(result);

    /* The C library can take hours over a pattern like `(|^$){99,}`. */
    supervise(&job->call, job->worker, job->shader.name, false, "a pattern");
    const char *failure = expects_error ? check_messages(arena, test, messages)
                                        : check_assembly(arena, test, assembly);
    supervise(&job->call, job->worker, job->shader.name, false, NULL);
    return failure;
}

const char *make_result(const invocation *call, spvb_worker *worker, const golden_test *test,
                        spvb_text *result)
{
    spvb_flag_values options = {0};
    const char *problem = read_options(call->arena, test, &options);
    invocation own = *call;

    if (problem) {
        return format_text(call->arena, "in 'args:', %s", problem);
    }
    own.options = &options;
    translation job =
        prepare_translation(&own, worker, spvb_path_name(test->path),
                            is_assembly(test->path) ? SPVB_INPUT_ASSEMBLY : SPVB_INPUT_SOURCE);
    /* It runs as if in the input's folder, so that no golden depends on where that is. */
    job.request.folder = spvb_path_folder(call->arena, test->path);
    job.request.output = SPVB_OUTPUT_LISTING;
    const char *failure = describe(&job, test, result);
    spvb_compile_result_destroy(job.result);
    return failure;
}
