/* The glue as a C program uses it. */
#include "harness/test.h"

#include <pthread.h>
#include <spvb/edit.h>
#include <spvb/glue.h>
#include <string.h>

static const char shader[] = "#version 450\n"
                             "layout(binding = 0) buffer Results { int result; };\n"
                             "void main() { int local = 6; result = local * 7; }\n";

static const char assembly[] = "; Version: 1.3\n"
                               "OpCapability Shader\n"
                               "OpCapability Linkage\n"
                               "OpMemoryModel Logical GLSL450\n"
                               "%9 = OpTypeInt 32 0\n";

static int create_glue(void **state)
{
    *state = spvb_glue_create();
    return *state == NULL;
}

static int destroy_glue(void **state)
{
    spvb_glue_destroy(*state);
    return 0;
}

static spvb_shader source_of(const char *name, const char *text)
{
    spvb_shader source = SPVB_SHADER_INIT;

    source.name = name;
    source.text = text;
    source.text_size = strlen(text);
    return source;
}

static spvb_module *compile(spvb_glue *glue, const spvb_shader *source, spvb_words *words)
{
    spvb_module *module = NULL;

    if (spvb_glue_compile(glue, source, SPVB_FRONTEND_GLSLANG, NULL, &module) != SPVB_OK) {
        fail_test("%s", spvb_glue_messages(glue));
    }
    assert_int_equal(spvb_finish(module, words), SPVB_OK);
    return module;
}

static void assert_compile_fails(spvb_glue *glue, const spvb_shader *source, spvb_status status,
                                 const char *pattern)
{
    spvb_module *module = NULL;

    assert_int_equal(spvb_glue_compile(glue, source, SPVB_FRONTEND_GLSLANG, NULL, &module), status);
    assert_null(module);
    assert_has_line(spvb_glue_messages(glue), pattern);
}

static const char *text_of(spvb_glue *glue, spvb_words words)
{
    const char *text = NULL;

    assert_int_equal(spvb_glue_disassemble(glue, words, &text), SPVB_OK);
    return text;
}

static void compiles_optimizes_and_validates(void **state)
{
    spvb_shader source = source_of("a.comp", shader);
    spvb_words words;
    spvb_module *module = compile(*state, &source, &words);
    const uint32_t *unoptimized = words.data;

    assert_string_equal(spvb_module_target(module), "vulkan1.0");
    assert_int_equal(spvb_glue_optimize(*state, "vulkan1.0", SPVB_OPTIMIZE_NOTHING, &words),
                     SPVB_OK);
    assert_ptr_equal(words.data, unoptimized);
    assert_int_equal(spvb_glue_optimize(*state, "vulkan1.0", SPVB_OPTIMIZE_SPEED, &words), SPVB_OK);
    spvb_module_destroy(module);

    /* The words are now the glue's, and may be fed back to it. */
    assert_has_line(text_of(*state, words), "OpName");
    assert_int_equal(spvb_glue_optimize(*state, "vulkan1.0", SPVB_OPTIMIZE_STRIP, &words), SPVB_OK);
    const char *text = text_of(*state, words);
    assert_int_equal(spvb_glue_validate(*state, "vulkan1.0", words), SPVB_OK);
    assert_string_equal(spvb_glue_messages(*state), "");
    assert_line_count(text, "OpConstant %int 42$", 1);
    assert_line_count(text, "OpName|OpIMul", 0);
}

static void errors_do_not_stick(void **state)
{
    spvb_shader broken = source_of("b.comp", "#version 450\nint a = b;\n");
    spvb_shader source = source_of("a.comp", shader);
    spvb_words words;

    assert_compile_fails(*state, &broken, SPVB_ERROR_SOURCE, "^b.comp:2:9: error: 'b'");
    spvb_module_destroy(compile(*state, &source, &words));
    assert_string_equal(spvb_glue_messages(*state), "");
}

static void reads_only_the_given_size(void **state)
{
    spvb_shader source = source_of("a.comp", format_text("%s not GLSL", shader));
    spvb_words words;

    source.text_size = strlen(shader);
    spvb_module_destroy(compile(*state, &source, &words));
}

static bool read_virtual_file(void *user, const char *path, const char **text, size_t *size)
{
    spvb_text_print(test_arena(), user, "%s;", path);
    *text = "#define VALUE (BASE + 1)";
    *size = strlen(*text);
    return strcmp(path, "lib/value.h") == 0;
}

static void includes_come_from_the_callback(void **state)
{
    const char *const folders[] = {"empty/", "lib", "later", NULL};
    const char *const defines[] = {"BASE=8", NULL};
    spvb_shader source = source_of("src/a.comp", "#version 450\n"
                                                 "#include \"value.h\"\n"
                                                 "layout(local_size_x = VALUE) in;\n"
                                                 "void main() {}\n");
    spvb_text asked = {0};
    spvb_words words;

    source.include_folders = folders;
    source.defines = defines;
    source.read_include = read_virtual_file;
    source.include_user = &asked;
    spvb_module *module = compile(*state, &source, &words);
    assert_string_equal(spvb_text_string(&asked), "src/value.h;empty/value.h;lib/value.h;");
    assert_has_line(text_of(*state, words), "LocalSize 9 1 1");
    spvb_module_destroy(module);
}

static void lines_go_on_after_an_include(void **state)
{
    static const char *const openings[] = {"// Once #version 150.\n#version 450\n",
                                           "/* Not #version 450. */\n#version 150\n"};

    for (size_t i = 0; i < SPVB_COUNT_OF(openings); i++) {
        spvb_shader source = source_of(
            "a.vert", format_text("%s#include \"lib/value.h\"\nint a = b;\n", openings[i]));
        spvb_text asked = {0};

        source.read_include = read_virtual_file;
        source.include_user = &asked;
        assert_compile_fails(*state, &source, SPVB_ERROR_SOURCE, "^a.vert:4:9: error: 'b'");
    }
}

static void preprocessed_text_can_be_compiled(void **state)
{
    spvb_shader source = source_of("a.hlsl", "#define LANES 9\n"
                                             "[numthreads(LANES, 1, 1)] void main() {}\n");
    spvb_module *module = NULL;
    spvb_words words;

    source.stage = "cs_6_0";
    for (int round = 0; round < 2; round++) {
        assert_int_equal(spvb_glue_preprocess(*state, &source, NULL, &source.text), SPVB_OK);
        source.text_size = strlen(source.text);
    }
    assert_int_equal(spvb_glue_compile(*state, &source, SPVB_FRONTEND_DEFAULT, NULL, &module),
                     SPVB_OK);
    assert_int_equal(spvb_serialize(module, &words), SPVB_OK);
    assert_has_line(text_of(*state, words), "LocalSize 9 1 1");
    spvb_module_destroy(module);
}

static void assembly_makes_the_round_trip(void **state)
{
    spvb_shader source = source_of("a.spvasm", assembly);
    spvb_module *module = NULL;
    spvb_words words;

    assert_int_equal(spvb_glue_assemble(*state, &source, NULL, &module), SPVB_OK);
    assert_string_equal(spvb_module_target(module), "spv1.3");
    assert_int_equal(spvb_serialize(module, &words), SPVB_OK);
    assert_int_equal(words.data[words.count - 3], 9);
    assert_int_equal(spvb_glue_validate(*state, "universal1.5", words), SPVB_OK);
    assert_int_equal(spvb_glue_validate(*state, "vulkan1.1", words), SPVB_ERROR_INVALID);
    assert_has_line(spvb_glue_messages(*state), "^the module is not valid: .*Linkage");
    assert_int_equal(spvb_glue_optimize(*state, "vulkan1.1", SPVB_OPTIMIZE_SIZE, &words),
                     SPVB_ERROR_INVALID);

    source = source_of("b.spvasm", text_of(*state, words));
    spvb_module_destroy(module);
    assert_int_equal(spvb_glue_assemble(*state, &source, NULL, &module), SPVB_OK);
    assert_string_equal(spvb_module_target(module), "spv1.3");
    spvb_module_destroy(module);
}

static void later_errors_are_located_in_the_assembly(void **state)
{
    spvb_shader source = source_of("a.spvasm", format_text("%s%%used = OpTypeFloat 32\n"
                                                           "%%pair = OpTypeVector %%used 2",
                                                           assembly));
    spvb_module *module = NULL;
    spvb_words words;

    assert_int_equal(spvb_glue_assemble(*state, &source, NULL, &module), SPVB_OK);
    assert_int_equal(spvb_glue_locate_error(*state, &source, module), SPVB_OK);
    spvb_remove(module, spvb_next(module, spvb_definition(module, 9)));
    assert_int_equal(spvb_finish(module, &words), SPVB_ERROR_UNDEFINED);
    assert_int_equal(spvb_glue_locate_error(*state, &source, module), SPVB_ERROR_UNDEFINED);
    assert_has_line(spvb_glue_messages(*state), "^a.spvasm:[67]:1: error: .*%used");
    spvb_module_destroy(module);
}

static spvb_module *assemble(spvb_glue *glue, const char *text, spvb_words *words)
{
    spvb_shader source = source_of("a.spvasm", text);
    spvb_module *module = NULL;

    if (spvb_glue_assemble(glue, &source, NULL, &module) != SPVB_OK) {
        fail_test("%s", spvb_glue_messages(glue));
    }
    assert_int_equal(spvb_serialize(module, words), SPVB_OK);
    return module;
}

static void an_exported_function_outlives_the_optimizer(void **state)
{
    static const char kernel[] = "OpCapability Kernel\n"
                                 "OpCapability Addresses\n"
                                 "OpCapability Linkage\n"
                                 "OpCapability ArbitraryPrecisionIntegersINTEL\n"
                                 "OpExtension \"SPV_INTEL_arbitrary_precision_integers\"\n"
                                 "OpMemoryModel Physical32 OpenCL\n"
                                 "OpDecorate %f LinkageAttributes \"f\" Export\n"
                                 "%odd = OpTypeInt 31 0\n"
                                 "%type = OpTypeFunction %odd %odd\n"
                                 "%f = OpFunction %odd None %type\n"
                                 "%x = OpFunctionParameter %odd\n"
                                 "%entry = OpLabel\n"
                                 "%y = OpSatConvertSToU %odd %x\n"
                                 "OpReturnValue %y\n"
                                 "OpFunctionEnd\n";
    spvb_words words;
    spvb_module *module = assemble(*state, kernel, &words);

    assert_int_equal(spvb_glue_optimize(*state, "spv1.6", SPVB_OPTIMIZE_SPEED, &words), SPVB_OK);
    assert_line_count(text_of(*state, words), "OpTypeInt 31 0|OpSatConvertSToU", 2);
    spvb_module_destroy(module);
}

static void misuse_is_an_error(void **state)
{
    const uint32_t noise[] = {1, 2, 3, 4, 5, 0xffff0000};
    spvb_words words = {noise, SPVB_COUNT_OF(noise)};
    spvb_shader source = source_of("a.txt", shader);
    const char *text = NULL;

    assert_compile_fails(*state, &source, SPVB_ERROR_OPTION, "no stage");
    assert_compile_fails(*state, NULL, SPVB_ERROR_USAGE, "SPVB_SHADER_INIT");
    assert_compile_fails(NULL, &source, SPVB_ERROR_MEMORY, "out of memory");
    source.name = NULL;
    assert_compile_fails(*state, &source, SPVB_ERROR_USAGE, "needs a name");

    assert_int_equal(spvb_glue_validate(*state, "metal", words), SPVB_ERROR_OPTION);
    assert_int_equal(spvb_glue_validate(*state, "spv1.0", words), SPVB_ERROR_INVALID);
    assert_int_equal(spvb_glue_validate(*state, "spv1.0", (spvb_words){0}), SPVB_ERROR_INVALID);
    assert_int_equal(spvb_glue_optimize(*state, "metal", SPVB_OPTIMIZE_NOTHING, &words),
                     SPVB_ERROR_OPTION);
    assert_int_equal(spvb_glue_optimize(*state, "spv1.0", 64, &words), SPVB_ERROR_OPTION);
    assert_int_equal(spvb_glue_optimize(*state, "spv1.0", SPVB_OPTIMIZE_STRIP, &words),
                     SPVB_ERROR_INVALID);
    assert_int_equal(spvb_glue_disassemble(*state, words, &text), SPVB_ERROR_BINARY);
    assert_string_equal(text, "");
}

static void names_tell_stages(void **state)
{
    (void)state;
    assert_string_equal(spvb_glue_stage_of("sky.frag"), "frag");
    assert_string_equal(spvb_glue_stage_of("a.vert/b.rmiss.glsl"), "rmiss");
    assert_string_equal(spvb_glue_stage_of("SKY.FRAG.HLSL"), "frag");
    assert_null(spvb_glue_stage_of("frag"));
    assert_null(spvb_glue_stage_of(".hlsl"));
    assert_null(spvb_glue_stage_of("a.frag/defrag.glsl"));
}

/* Leaves a module that has been validated, or NULL. */
static void *compile_with_own_glue(void *result)
{
    spvb_shader source = source_of("a.comp", shader);
    spvb_glue *glue = spvb_glue_create();
    spvb_module **module = result;
    spvb_words words;

    spvb_glue_compile(glue, &source, SPVB_FRONTEND_DEFAULT, NULL, module);
    if (spvb_finish(*module, &words) || spvb_glue_validate(glue, "vulkan1.0", words)) {
        spvb_module_destroy(*module);
        *module = NULL;
    }
    spvb_glue_destroy(glue);
    return NULL;
}

static void threads_get_equal_modules(void **state)
{
    spvb_shader source = source_of("a.comp", shader);
    spvb_module *modules[4];
    pthread_t threads[SPVB_COUNT_OF(modules)];
    spvb_words expected;
    spvb_words words;

    for (size_t i = 0; i < SPVB_COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, compile_with_own_glue, &modules[i]), 0);
    }
    spvb_module *reference = compile(*state, &source, &expected);
    for (size_t i = 0; i < SPVB_COUNT_OF(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(spvb_serialize(modules[i], &words), SPVB_OK);
        assert_int_equal(words.count, expected.count);
        assert_memory_equal(words.data, expected.data, words.count * sizeof *words.data);
        spvb_module_destroy(modules[i]);
    }
    spvb_module_destroy(reference);
}

static void takes_the_shorter_structs_of_an_older_program(void **state)
{
    spvb_shader source = source_of("a.comp", shader);
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *module = NULL;

    /* What lies past their ends must not be read. */
    source.size = offsetof(spvb_shader, stage);
    source.stage = "no stage";
    options.size = offsetof(spvb_options, target_env);
    options.target_env = "no target";
    assert_int_equal(spvb_glue_compile(*state, &source, SPVB_FRONTEND_GLSLANG, &options, &module),
                     SPVB_OK);
    assert_string_equal(spvb_module_target(module), "vulkan1.0");
    spvb_module_destroy(module);

    source.text = assembly;
    source.text_size = strlen(assembly);
    assert_int_equal(spvb_glue_assemble(*state, &source, &options, &module), SPVB_OK);
    assert_int_equal(spvb_glue_locate_error(*state, &source, module), SPVB_OK);
    spvb_module_destroy(module);

    source.size = 0;
    assert_int_equal(spvb_glue_assemble(*state, &source, NULL, &module), SPVB_ERROR_USAGE);
}

#define GLUE_TEST(function) cmocka_unit_test_setup_teardown(function, create_glue, destroy_glue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLUE_TEST(compiles_optimizes_and_validates),
        GLUE_TEST(errors_do_not_stick),
        GLUE_TEST(reads_only_the_given_size),
        GLUE_TEST(includes_come_from_the_callback),
        GLUE_TEST(lines_go_on_after_an_include),
        GLUE_TEST(preprocessed_text_can_be_compiled),
        GLUE_TEST(assembly_makes_the_round_trip),
        GLUE_TEST(later_errors_are_located_in_the_assembly),
        GLUE_TEST(an_exported_function_outlives_the_optimizer),
        GLUE_TEST(misuse_is_an_error),
        GLUE_TEST(names_tell_stages),
        GLUE_TEST(threads_get_equal_modules),
        GLUE_TEST(takes_the_shorter_structs_of_an_older_program),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
