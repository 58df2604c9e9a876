/* Runs the shaders of Test/hlsl/rays/ with four rays, in the harness's scene. */
#include "harness/gpu_rays.h"
#include "harness/inputs.h"
#include "harness/program.h"

enum {
    RAY_COUNT = 4
};

static spvb_words compile(const char *name, const char *more_options)
{
    const char *path = format_text(SPVB_SOURCE_DIR "/Test/hlsl/rays/%s", name);

    return compile_file(path, format_text("%s %s", directive(path, "args:"), more_options));
}

static void assert_results(float actual[RAY_COUNT][4], const float expected[RAY_COUNT][4])
{
    for (size_t ray = 0; ray < RAY_COUNT; ray++) {
        for (size_t lane = 0; lane < 4; lane++) {
            assert_float_equal(actual[ray][lane], expected[ray][lane], 1e-4);
        }
    }
}

static void a_query_commits_what_it_chooses(void **state)
{
    const float expected[RAY_COUNT][4] = {
        {1, 2, 7, -89.75F}, {0, 0, 0, 0.5F}, {2, 5, 9, 0.5F}, {0, 0, 0, 0.5F}};
    float results[RAY_COUNT][4] = {0};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, results, sizeof results), gpu_scene(0, 1)};

    gpu_dispatch(&(gpu_compute){.shader.words = compile("query.hlsl", *state),
                                .inputs = {GPU_RESOURCES(resources)}});
    assert_results(results, expected);
}

static void a_pipeline_runs_every_stage(void **state)
{
    const float expected[RAY_COUNT][4] = {
        {2, 17.25F, 2, 0}, {-100, 1, 1, 4}, {4.5F, 131.5F, 0, 8}, {-100, 3, 0, 12}};
    float results[RAY_COUNT][4] = {0};
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, results, sizeof results), gpu_scene(0, 1)};

    gpu_trace(&(gpu_tracing){compile("pipeline.hlsl", *state),
                             "generate",
                             "missed",
                             "closestTriangle",
                             "anyTriangle",
                             "closestBox",
                             "intersectBox",
                             "scale",
                             {GPU_RESOURCES(resources)},
                             RAY_COUNT});
    assert_results(results, expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_query_commits_what_it_chooses, ""),
        cmocka_unit_test_prestate(a_query_commits_what_it_chooses, "-O3 -Zi"),
        cmocka_unit_test_prestate(a_pipeline_runs_every_stage, ""),
        cmocka_unit_test_prestate(a_pipeline_runs_every_stage, "-O3 -Zi"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
