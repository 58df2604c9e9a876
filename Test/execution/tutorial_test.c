/* Runs the code of docs/builder.md, which the build copies out of that page. */
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include "tutorial.inc"

static void the_shader_counts_collatz_steps(void **state)
{
    (void)state;
    const char *path = scratch_path("tutorial.spv");
    FILE *file = fopen(path, "wb");
    uint32_t data[] = {0, 1, 2, 3, 6, 7, 9, 27, 16};
    const uint32_t expected[] = {111, 0, 1, 7, 8, 16, 19, 111, 4};

    assert_true(write_shader(file));
    assert_int_equal(fclose(file), 0);
    spvb_words words = read_words(path);
    assert_valid(words, "vulkan1.1");
    assert_line_count(disassemble(words), "OpUDiv", 0);
    assert_has_line(disassemble(words), "OpCapability GroupNonUniformArithmetic");
    gpu_run(words, data, sizeof data, NULL, 0);
    assert_memory_equal(data, expected, sizeof data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_shader_counts_collatz_steps)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
