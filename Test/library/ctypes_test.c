/* The shared library serves a program in another language. */
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

#include <stdio.h>

static void python_builds_a_shader(void **state)
{
    const char *script = SPVB_SOURCE_DIR "/examples/roots.py";
    const char *path = scratch_path("roots.spv");
    const float expected[] = {0, 1.5F, 3, 16};
    float numbers[] = {0, 2.25F, 9, 256};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, numbers, sizeof numbers)};
    char said[64];

    (void)state;
    program_result result =
        run_program_well((const char *[]){PYTHON, script, SHARED_LIBRARY, path, NULL}, NULL);
    spvb_words words = read_words(path);
    snprintf(said, sizeof said, "%zu words, by spvb %d\n", words.count, PROJECT_VERSION);
    assert_string_equal(result.output, said);
    assert_valid(words, "vulkan1.0");
    gpu_dispatch(
        &(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(resources)}, .groups = {4}});
    assert_memory_equal(numbers, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(python_builds_a_shader)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
