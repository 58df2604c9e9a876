/* What holds for every input under Test/ that compiles: its module is valid, loads and serializes
 * word for word, is the same on every run, and is not changed by a second postprocess. */
#include "harness/inputs.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include <string.h>

static const char root[] = SPVB_SOURCE_DIR "/Test";

/* The target that the options name, or else the default for source. */
static const char *target_of(const char *options)
{
    const char *flag = strstr(options, "target-env");

    if (!flag) {
        return "vulkan1.0";
    }
    const char *name = flag + strlen("target-env") + 1;
    return spvb_target_name(spvb_arena_copy_string(test_arena(), name, strcspn(name, " ")));
}

static void assert_comes_back(spvb_words words, const char *target_env, const char *passes)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = target_env;
    options.passes = passes;
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    spvb_words again;

    spvb_finish(module, &again);
    assert_string_equal(spvb_error_message(module), "");
    assert_same_words(again, words);
    assert_line_count(spvb_report(module), ": [0-9]", 0);
    spvb_module_destroy(module);
}

static void check_invariants(void **state)
{
    const char *path = *state;
    const char *options = directive(path, "args:");
    const char *target_env = target_of(options);
    spvb_words words = compile_file(path, options);

    assert_valid(words, target_env);
    assert_same_words(compile_file(path, options), words);
    assert_comes_back(words, target_env, "");
    assert_comes_back(words, target_env, NULL);
    if (count_lines(path, "\\.spvasm$")) {
        assert_comes_back(assemble(read_file(path, NULL), target_env), target_env, "");
    }
}

/* The golden of an input that is refused holds its messages, not a module. An input without a
 * golden is left out too. */
static bool compiles(const char *path)
{
    const char *golden = format_text("%s/baseResults%s.out", root, path + strlen(root));
    const char *source = read_file(path, NULL);

    return !count_lines(source, "^(//|;) (reject:|golden: none)") &&
           count_lines(read_file(golden, NULL), "^ *OpMemoryModel") > 0;
}

int main(void)
{
    return run_on_inputs(root, compiles, check_invariants);
}
