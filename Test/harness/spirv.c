/* Text goes through SPIRV-Tools directly. The glue would load what it assembles, and so would hide
 * the loader's faults from its tests. */
#include "harness/spirv.h"

#include <spirv-tools/libspirv.h>
#include <spvb/glue.h>
#include <string.h>

static spv_context create_context(const char *target_env)
{
    spv_target_env environment;

    if (!target_env || !spvParseTargetEnv(target_env, &environment)) {
        fail_test("'%s' is not a target", target_env ? target_env : "NULL");
    }
    return spvContextCreate(environment);
}

static spvb_words copy_words(const uint32_t *data, size_t count)
{
    return (spvb_words){spvb_arena_copy(test_arena(), data, count, sizeof *data), count};
}

spvb_words assemble(const char *text, const char *target_env)
{
    spv_context context = create_context(target_env);
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = spvTextToBinaryWithOptions(context, text, strlen(text),
                                                     SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                                     &binary, &diagnostic);

    spvContextDestroy(context);
    if (result != SPV_SUCCESS) {
        fail_test("%s\nline %zu above does not assemble: %s", text, diagnostic->position.line + 1,
                  diagnostic->error);
    }
    spvb_words words = copy_words(binary->code, binary->wordCount);
    spvBinaryDestroy(binary);
    return words;
}

const char *disassemble(spvb_words words)
{
    spv_context context = create_context("spv1.6");
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = spvBinaryToText(context, words.data, words.count,
                                          SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                                              SPV_BINARY_TO_TEXT_OPTION_NO_HEADER,
                                          &text, &diagnostic);

    spvContextDestroy(context);
    if (result != SPV_SUCCESS) {
        fail_test("the module does not disassemble: %s", diagnostic->error);
    }
    const char *copy = spvb_arena_copy_string(test_arena(), text->str, text->length);
    spvTextDestroy(text);
    return copy;
}

const char *validation_error(spvb_words words, const char *target_env)
{
    static spvb_glue *glue;

    if (!glue) {
        glue = spvb_glue_create();
    }
    spvb_status status = spvb_glue_validate(glue, target_env, words);
    if (status != SPVB_OK && status != SPVB_ERROR_INVALID) {
        fail_test("cannot validate: %s", spvb_glue_messages(glue));
    }
    return status == SPVB_OK ? NULL : format_text("%s", spvb_glue_messages(glue));
}

void assert_valid(spvb_words words, const char *target_env)
{
    const char *error = validation_error(words, target_env);

    if (error) {
        fail_test("%s\nthe module above is not valid for %s: %s", disassemble(words), target_env,
                  error);
    }
}

void assert_same_words(spvb_words actual, spvb_words expected)
{
    size_t same = 0;

    while (same < actual.count && same < expected.count &&
           actual.data[same] == expected.data[same]) {
        same++;
    }
    if (same < actual.count || same < expected.count) {
        fail_test("expected:\n%s\nactual:\n%s\nthe modules above differ at word %zu",
                  disassemble(expected), disassemble(actual), same);
    }
}

spvb_words finish_module(spvb_module *module)
{
    spvb_words words;

    if (spvb_finish(module, &words) != SPVB_OK) {
        fail_test("the module failed: %s", spvb_error_message(module));
    }
    words = copy_words(words.data, words.count);
    assert_valid(words, spvb_module_target(module));
    spvb_module_destroy(module);
    return words;
}

void assert_module_fails(spvb_module *module, spvb_status status, const char *pattern)
{
    spvb_words words;

    if (spvb_finish(module, &words) == SPVB_OK) {
        fail_test("%s\nthe module above did not fail with /%s/", disassemble(words), pattern);
    }
    if (spvb_error(module) != status) {
        fail_test("the status is %d, not %d: %s", spvb_error(module), status,
                  spvb_error_message(module));
    }
    assert_has_line(spvb_error_message(module), pattern);
    spvb_module_destroy(module);
}

spvb_module *load_text(const char *text, const spvb_options *options)
{
    spvb_words words = assemble(text, options->target_env);

    return spvb_module_load(words.data, words.count * sizeof *words.data, options);
}

spvb_words postprocess_text_with(const char *text, const spvb_options *options)
{
    return finish_module(load_text(text, options));
}

spvb_words postprocess_text(const char *text, const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_env;
    return postprocess_text_with(text, &options);
}

void assert_refused_with(const char *text, const spvb_options *options, const char *pattern)
{
    assert_module_fails(load_text(text, options), SPVB_ERROR_REFUSED, pattern);
}

void assert_refused(const char *text, const char *target_env, const char *pattern)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_env;
    assert_refused_with(text, &options, pattern);
}
