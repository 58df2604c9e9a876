/* The HLSL library as a C program uses it. */
#include "harness/test.h"
#include "support/limits.h"
#include "unit/hlsl_shader.h"

#include <pthread.h>
#include <spvb/glue.h>
#include <stdlib.h>
#include <string.h>

#define MAIN "[numthreads(1, 1, 1)] void main() "

static const char program[] = "#include \"lib/scale.h\"\n"
                              "RWStructuredBuffer<float4> Out;\n"
                              "[numthreads(8, 1, 1)]\n"
                              "void main(uint id : SV_DispatchThreadID) {\n"
                              "    for (int i = 0; i < 4; i++) {\n"
                              "        Out[id][i] = SCALED(Out[id].xy);\n"
                              "    }\n"
                              "}\n";

static const char header[] = "#pragma once\n"
                             "template <typename T> T twice(T x) { return x + x; }\n"
                             "#define SCALED(x) twice(x)\n";

static const char *messages_of(spvb_shader shader, spvb_status expected)
{
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    const char *messages = format_text("%s", spvb_hlsl_messages(result));

    if (spvb_hlsl_status(result) != expected) {
        fail_test("the status is %d, not %d:\n%s", spvb_hlsl_status(result), expected, messages);
    }
    assert_int_equal(spvb_hlsl_words(result).count > 0, expected == SPVB_OK);
    spvb_hlsl_destroy(result);
    return messages;
}

static const char *errors_of(const char *text)
{
    return messages_of(hlsl_shader(text, NULL), SPVB_ERROR_SOURCE);
}

static const char *with_flag(const char *flag, const char *text, spvb_status expected)
{
    spvb_shader shader = hlsl_shader(text, NULL);

    shader.hlsl_flags = (const char *const[]){flag, NULL};
    return messages_of(shader, expected);
}

static void words_come_from_text_in_memory(void **state)
{
    memory_file files[] = {{"lib/scale.h", header, 0}, {NULL, NULL, 0}};
    spvb_shader shader = hlsl_shader(program, files);
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_glue *glue = spvb_glue_create();

    (void)state;
    options.target_env = "vulkan1.2";
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, &options);
    assert_int_equal(spvb_hlsl_status(result), SPVB_OK);
    assert_int_equal(spvb_hlsl_words(result).data[1], 0x10500);
    assert_int_equal(spvb_glue_validate(glue, "vulkan1.2", spvb_hlsl_words(result)), SPVB_OK);
    spvb_hlsl_destroy(result);
    spvb_glue_destroy(glue);
}

static void expect_diagnostic(const spvb_diagnostic *found, spvb_diagnostic expected)
{
    assert_non_null(found);
    assert_int_equal(found->severity, expected.severity);
    assert_string_equal(found->path, expected.path);
    assert_int_equal(found->line, expected.line);
    assert_int_equal(found->column, expected.column);
    assert_has_line(found->message, expected.message);
}

static void diagnostics_are_structured(void **state)
{
    memory_file files[] = {{"a.h", "#define A 1\n#define A 2\n#error stop", 0}, {NULL, NULL, 0}};
    spvb_shader shader = hlsl_shader("#line 30 \"made.hlsl\"\n  #include \"a.h\"", files);
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    const spvb_diagnostic expected[] = {
        {SPVB_SEVERITY_WARNING, "a.h", 2, 9, "^the macro 'A' is redefined$"},
        {SPVB_SEVERITY_NOTE, "a.h", 1, 9, "earlier definition"},
        {SPVB_SEVERITY_NOTE, "made.hlsl", 30, 12, "included from here"},
        {SPVB_SEVERITY_ERROR, "a.h", 3, 1, "^stop$"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(expected); i++) {
        expect_diagnostic(spvb_hlsl_diagnostic(result, i), expected[i]);
    }
    assert_null(spvb_hlsl_diagnostic(result, SPVB_COUNT_OF(expected)));
    spvb_hlsl_destroy(result);
}

static void the_caret_is_under_the_fault(void **state)
{
    (void)state;
    assert_string_equal(errors_of("\t/*\xc3\xa9\xe5\x85\x89\033*/ #error x"),
                        "main.hlsl:1:13: error: x\n"
                        "\t/*\xc3\xa9\xe5\x85\x89?*/ #error x\n"
                        "\t         ^~~~~~\n");
    assert_has_line(errors_of("int a =\\\n \xe2\x88\x92 1;"), "^main.hlsl:2:2: error: .*U\\+2212");
    assert_true(
        strlen(errors_of(format_text("%s@%s", repeated("a ", 9999), repeated(" a", 9999)))) < 600);
    assert_non_null(strstr(with_flag("-fcolor-diagnostics", "@", SPVB_ERROR_SOURCE),
                           "\033[1;31merror:\033[0m"));
}

static void messages_are_few_and_do_not_repeat(void **state)
{
    const char *errors = errors_of(repeated("#error again\n", 1000));
    const char *warnings = messages_of(
        hlsl_shader(format_text("%s" MAIN "{}", repeated("#warning again\n", 1000)), NULL),
        SPVB_OK);
    const char *instances =
        errors_of("template <int N> int f() { return missing; }\n" MAIN "{ f<1>(); f<2>(); }");

    (void)state;
    assert_line_count(errors, ": error: again", SPVB_LIMIT_HLSL_ERRORS);
    assert_line_count(errors, "there are more errors", 1);
    assert_line_count(warnings, ": warning: again", SPVB_LIMIT_HLSL_WARNINGS);
    assert_line_count(instances, ": error: ", 1);
    assert_has_line(instances, "^main.hlsl:2:[0-9]+: note: .*f<1>");
}

static void flags_decide_what_a_warning_is(void **state)
{
    const char *text = "#warning look\n" MAIN "{}";

    (void)state;
    assert_has_line(with_flag("-spirv", text, SPVB_OK), "1:1: warning: look");
    assert_has_line(with_flag("-WX", text, SPVB_ERROR_SOURCE), "1:1: error: look");
    assert_string_equal(with_flag("-no-warnings", text, SPVB_OK), "");
}

static void groups_of_warnings_can_be_hidden(void **state)
{
    const char *truncation = "float a(float2 v) { return v; }\n";
    const char *text = format_text("#pragma dxc diagnostic push\n"
                                   "#pragma dxc diagnostic ignored \"-Wconversion\"\n"
                                   "%s#pragma dxc diagnostic pop\n"
                                   "float b(float2 v) { return v; }\n" MAIN "{}",
                                   truncation);
    const char *messages = with_flag("-spirv", text, SPVB_OK);

    (void)state;
    assert_line_count(messages, "warning: ", 1);
    assert_has_line(messages, "^main.hlsl:5:");
    assert_string_equal(with_flag("-Wno-conversion", text, SPVB_OK), "");
}

static void bad_flags_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"-Zq", "unknown flag '-Zq'"},
        {"-fvk-t-shift", "-fvk-t-shift lacks its SHIFT SPACE"},
        {"-HV2019", "'2019' is not a value of -HV, which takes 2016, .* or 202x"},
        {"-Tms_6_0", "no profile 'ms_6_0'"},
        {"-Tcs", "'cs' is neither"},
        {"-fspv-target-env=opencl2.0", "for Vulkan"},
        {"-fspv-extension=ray_query", "not 'ray_query'"},
        {"-fspv-extension=SPV_KHR_ray_quer", "not 'SPV_KHR_ray_quer'"},
        {"-auto-binding-space=x", "'x' is not a number"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        assert_has_line(with_flag(cases[i][0], MAIN "{}", SPVB_ERROR_OPTION), cases[i][1]);
    }
    messages_of((spvb_shader)SPVB_SHADER_INIT, SPVB_ERROR_USAGE);
}

static void no_flag_hides_another(void **state)
{
    const spvb_hlsl_flag *flag = NULL;

    (void)state;
    for (size_t i = 0; (flag = spvb_hlsl_flag_at(i)); i++) {
        bool is_joined = strchr(flag->name, '=') || strcmp(flag->values, "GROUP") == 0;
        size_t length = *flag->values && !is_joined ? 2 : 1;

        for (const char *next = flag->values; *next; next++) {
            length += *next == ' ';
        }
        assert_int_equal(spvb_hlsl_flag_length(flag->name), length);
    }
    assert_int_equal(spvb_hlsl_flag_length("-E main"), 1);
    assert_int_equal(spvb_hlsl_flag_length("-E "), 2);
    assert_int_equal(spvb_hlsl_flag_length("-W"), 1);
    assert_int_equal(spvb_hlsl_flag_length("-fvk-bind-register"), 5);
    assert_int_equal(spvb_hlsl_flag_length("/E"), 2);
    assert_int_equal(spvb_hlsl_flag_length("-Emain"), 1);
    assert_int_equal(spvb_hlsl_flag_length("-Zprx"), 0);
    assert_int_equal(spvb_hlsl_flag_length(""), 0);
}

static void a_flag_and_its_value_may_be_one_word(void **state)
{
    spvb_shader shader = hlsl_shader("#if A == 1 && B == 2 && __HLSL_VERSION == 2018\n"
                                     "float4 shade() : SV_Target { return 0; }\n#endif",
                                     NULL);

    (void)state;
    shader.hlsl_flags = (const char *const[]){"",    "-T ps_6_0", "/E  shade", "-HV 2018", "-D A",
                                              "-D ", "B=2",       "",          NULL};
    assert_string_equal(messages_of(shader, SPVB_OK), "");
}

static void what_postprocess_refuses_has_a_place(void **state)
{
    const char *text = "RWStructuredBuffer<uint> Out;\n" MAIN "{\n"
                       "    Out[0] = 1;\n"
                       "    Out[1] = WaveActiveSum(Out[2]);\n"
                       "    Out[3] = 1;\n"
                       "}";

    (void)state;
    assert_has_line(errors_of(text), "^main.hlsl:4:[0-9]+: error: .*vulkan1.1");
}

static void texel_offsets_are_legalized(void **state)
{
    const char *text = "Texture2D image; SamplerState nearest; RWBuffer<float4> Out;\n" MAIN "{\n"
                       "    [unroll] for (int i = 0; i < 2; i++)\n"
                       "        Out[i] = image.SampleLevel(nearest, 0, 0, int2(i, %s));\n"
                       "}";

    (void)state;
    assert_string_equal(messages_of(hlsl_shader(format_text(text, "0"), NULL), SPVB_OK), "");
    assert_has_line(errors_of(format_text(text, "Out[0].x")),
                    "^main.hlsl:4:51: error: the offset .* is not a constant");
}

static size_t size_with_flag(const char *flag, const char *text)
{
    spvb_shader shader = hlsl_shader(text, NULL);

    shader.hlsl_flags = (const char *const[]){flag, NULL};
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    size_t size = spvb_hlsl_words(result).count;
    assert_int_equal(spvb_hlsl_status(result), SPVB_OK);
    spvb_hlsl_destroy(result);
    return size;
}

static void the_flags_choose_the_optimizer(void **state)
{
    const char *text = "RWBuffer<int> Out; int five() { return 5; }\n" MAIN "{ Out[0] = five(); }";

    (void)state;
    assert_true(size_with_flag("-O3", text) < size_with_flag("-Od", text));
    assert_has_line(with_flag("-Oconfig=--ccp", text, SPVB_ERROR_UNAVAILABLE), "spvb::glue");
}

typedef struct ration {
    size_t left;
    size_t held;
} ration;

static void *allocate_from_ration(void *user, size_t size)
{
    ration *memory = user;

    if (memory->left-- == 0) {
        return NULL;
    }
    memory->held++;
    return malloc(size);
}

static void release_to_ration(void *user, void *piece)
{
    ((ration *)user)->held--;
    free(piece);
}

/* Only one allocation fails, so code that goes on after it shows too. */
static void fail_each_allocation(const char *text, spvb_status expected)
{
    memory_file files[] = {{"lib/scale.h", header, 0}, {NULL, NULL, 0}};
    spvb_shader shader = hlsl_shader(text, files);
    spvb_options options = SPVB_OPTIONS_INIT;

    shader.hlsl_flags = (const char *const[]){"-fspv-debug=vulkan-with-source", NULL};
    for (size_t granted = 0;; granted++) {
        ration memory = {granted, 0};
        options.allocator = &(spvb_allocator){allocate_from_ration, release_to_ration, &memory};
        spvb_hlsl_result *result = spvb_hlsl_compile(&shader, &options);
        bool has_failed = memory.left > granted;

        assert_int_equal(spvb_hlsl_status(result), has_failed ? SPVB_ERROR_MEMORY : expected);
        if (has_failed) {
            assert_has_line(spvb_hlsl_messages(result), "out of memory");
            assert_string_equal(spvb_hlsl_diagnostic(result, 0)->message, "out of memory");
            assert_int_equal(spvb_hlsl_words(result).count, 0);
        }
        spvb_hlsl_destroy(result);
        assert_int_equal(memory.held, 0);
        if (!has_failed) {
            assert_true(granted > 2);
            return;
        }
    }
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(program, SPVB_OK);
    fail_each_allocation(format_text("%s" MAIN "{ float x = 1; %s }", repeated("#warning w\n", 99),
                                     repeated("if (x > 0) { x = sin(x) * 2; }\n", 300)),
                         SPVB_OK);
    fail_each_allocation(repeated("void f() { g(); }\n", 300), SPVB_ERROR_SOURCE);
}

static void *compile_on_thread(void *text)
{
    memory_file files[] = {{"lib/scale.h", header, 0}, {NULL, NULL, 0}};
    spvb_shader shader = hlsl_shader(text, files);

    return spvb_hlsl_compile(&shader, NULL);
}

static pthread_t start_with_small_stack(const char *text)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 512 * 1024);
    assert_int_equal(pthread_create(&thread, &attributes, compile_on_thread, (void *)text), 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

static spvb_hlsl_result *join(pthread_t thread)
{
    void *result = NULL;

    assert_int_equal(pthread_join(thread, &result), 0);
    return result;
}

static void threads_make_equal_words(void **state)
{
    spvb_hlsl_result *first = compile_on_thread((void *)program);
    spvb_words expected = spvb_hlsl_words(first);
    pthread_t threads[8];

    (void)state;
    assert_true(expected.count > 0);
    for (size_t i = 0; i < SPVB_COUNT_OF(threads); i++) {
        threads[i] = start_with_small_stack(program);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(threads); i++) {
        spvb_hlsl_result *result = join(threads[i]);
        assert_int_equal(spvb_hlsl_words(result).count, expected.count);
        assert_memory_equal(spvb_hlsl_words(result).data, expected.data, expected.count * 4);
        spvb_hlsl_destroy(result);
    }
    spvb_hlsl_destroy(first);
}

static void deep_macros_fit_a_small_stack(void **state)
{
    const char *text =
        format_text("#define f(a) a\n%s1%s", repeated("f(", 1000), repeated(")", 1000));
    spvb_hlsl_result *result = join(start_with_small_stack(text));

    (void)state;
    assert_has_line(spvb_hlsl_messages(result), "error: this nests past the limit");
    spvb_hlsl_destroy(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_come_from_text_in_memory),
        cmocka_unit_test(diagnostics_are_structured),
        cmocka_unit_test(the_caret_is_under_the_fault),
        cmocka_unit_test(messages_are_few_and_do_not_repeat),
        cmocka_unit_test(flags_decide_what_a_warning_is),
        cmocka_unit_test(groups_of_warnings_can_be_hidden),
        cmocka_unit_test(bad_flags_are_named),
        cmocka_unit_test(no_flag_hides_another),
        cmocka_unit_test(a_flag_and_its_value_may_be_one_word),
        cmocka_unit_test(what_postprocess_refuses_has_a_place),
        cmocka_unit_test(texel_offsets_are_legalized),
        cmocka_unit_test(the_flags_choose_the_optimizer),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(threads_make_equal_words),
        cmocka_unit_test(deep_macros_fit_a_small_stack),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
