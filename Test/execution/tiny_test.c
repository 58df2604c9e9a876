/* The example compiler: its programs compute what they should, and its errors are located. */
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include <stdio.h>

static const char *write_program(const char *text)
{
    const char *path = scratch_path("program.tiny");
    FILE *file = fopen(path, "wb");

    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    return path;
}

static spvb_words compile_tiny(const char *path, bool is_debug)
{
    const char *tiny = SPVB_EXAMPLE("tiny");
    const char *output = scratch_path("program.spv");
    const char *plain[] = {tiny, path, output, NULL};
    const char *debug[] = {tiny, "-g", path, output, NULL};

    run_program_well(is_debug ? debug : plain, NULL);
    spvb_words words = read_words(output);
    assert_valid(words, "vulkan1.0");
    return words;
}

static void run(spvb_words words, int32_t *data, uint32_t count)
{
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, data, count * sizeof *data)};

    gpu_dispatch(&(gpu_compute){
        .shader.words = words, .inputs = {GPU_RESOURCES(resources)}, .groups = {count}});
}

static void primes_are_found_with_and_without_debug_info(void **state)
{
    (void)state;
    for (int is_debug = 0; is_debug < 2; is_debug++) {
        spvb_words words = compile_tiny(SPVB_SOURCE_DIR "/examples/primes.tiny", is_debug);
        int32_t data[] = {-3, 2, 8, 24, 114, 7908};
        const int32_t expected[] = {2, 2, 11, 29, 127, 7919};

        run(words, data, SPVB_COUNT_OF(data));
        assert_memory_equal(data, expected, sizeof data);
        assert_line_count(disassemble(words), "OpPhi", 2);
        assert_line_count(disassemble(words), "OpVariable .* Function", 0);
    }
}

static void every_statement_and_operator_computes(void **state)
{
    (void)state;
    const char *path = write_program(
        "\xef\xbb\xbf# \xc3\xa9\r\n"
        "fn root(x) {\r\n"
        "  let guess = x;\r\n"
        "  while 0 < 1 { let better = (guess + x / guess) / 2;\r\n"
        "                if better >= guess { break; } guess = better; }\r\n"
        "  return guess; }\r\n"
        "fn note(at, by) { data[at] = data[at] + by; return by; }\r\n"
        "fn sign(n) { if n <= -1 { return -1; } else if n > 0 { return 1; } return 0; }\r\n"
        "main {\r\n"
        "  if id != 0 { return; }\r\n"
        "  data[0] = root(2000000);\r\n"
        "  data[1] = 2 + 3 * 4 - 10 / 3 - 1;\r\n"
        "  data[2] = note(4, 2) - 1;\r\n"
        "  let n = 0; let sum = 0;\r\n"
        "  while n < 10 { n = n + 1; if n % 2 == 0 { continue; } let sum = 7; }\r\n"
        "  note(4, 1); data[5] = sum + n * 100 + sign(-5) * 10 + sign(0) + sign(n);\r\n"
        "}");
    int32_t data[6] = {0};
    const int32_t expected[] = {1414, 10, 1, 0, 3, 991};

    run(compile_tiny(path, false), data, SPVB_COUNT_OF(data));
    assert_memory_equal(data, expected, sizeof data);
}

static void errors_are_located(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"main {\n  data[0] = 1 + (2 < 3);\n}", ":2:23: error: spvb_add: `b` is bool"},
        {"main { if 1 { } }", ":1:11: error: spvb_if: `condition` is int32"},
        {"main { break; }", ":1:8: error: spvb_break: no loop"},
        {"main { { let a = 1; } a = 2; }", ":1:23: error: this name is not declared"},
        {"fn f() { f(); } main { f(); }", "error: .*\"f\" is recursive"},
        {"main {", ":1:7: error: expected a name"},
        {"", ":1:1: error: expected 'main'"},
    };
    const char *tiny = SPVB_EXAMPLE("tiny");

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        const char *arguments[] = {tiny, write_program(cases[i][0]), scratch_path("no.spv"), NULL};
        program_result result = run_program(arguments, NULL);

        assert_int_equal(result.status, 1);
        assert_has_line(result.errors, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primes_are_found_with_and_without_debug_info),
        cmocka_unit_test(every_statement_and_operator_computes),
        cmocka_unit_test(errors_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
