/* The types pass. Its golden is in module/. */
#include "relaxed_text.h"

static void merging_cascades_and_keeps_the_first(void **state)
{
    (void)state;
    /* %early becomes equal to %late only once %word is merged, and still is the one to stay. */
    const relaxed text = {
        .has_buffers = true,
        .annotations = "OpName %word \"word\" OpName %early \"early\" OpName %late \"late\"",
        .globals = "%word = OpTypeInt 32 0 %early = OpTypeVector %word 3\n"
                   "%use = OpConstantNull %early %late = OpTypeVector %uint 3\n"
                   "%f1 = OpTypeFunction %early %f2 = OpTypeFunction %late",
        .body = "%all = OpCompositeConstruct %late %a %b %a %sum = OpIAdd %early %all %all\n"
                "%lane = OpCompositeExtract %word %sum 1 OpStore %result %lane"};
    const char *out = repaired_text(&text);

    assert_line_count(out, "OpTypeInt 32 0", 1);
    assert_line_count(out, "^%early = OpTypeVector %uint 3", 1);
    assert_line_count(out, "\"late\"|\"word\"", 0);
    assert_line_count(out, "OpTypeFunction %early", 1);
    assert_int_equal(result_of(repair(&text), 3, 5), 10);
}

static void images_and_samplers_merge(void **state)
{
    (void)state;
    const char *out = repaired_text(&(relaxed){
        .globals = numbered("%f_# = OpTypeFloat 32 %i# = OpTypeImage %f_# 2D 0 0 0 1 Unknown\n"
                            "%c# = OpTypeSampledImage %i# %s# = OpTypeSampler",
                            3)});

    assert_line_count(out, "OpType(Float|Image|SampledImage|Sampler)", 4);
}

static void aggregates_pointers_and_constants_stay_apart(void **state)
{
    (void)state;
    assert_unchanged(&(relaxed){
        .globals = numbered("%s# = OpTypeStruct %uint %a# = OpTypeArray %uint %u2\n"
                            "%r# = OpTypeRuntimeArray %uint %p# = OpTypePointer Private %uint\n"
                            "%f# = OpTypeFunction %void %p# %c# = OpConstant %uint 7",
                            2)});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_cascades_and_keeps_the_first),
        cmocka_unit_test(images_and_samplers_merge),
        cmocka_unit_test(aggregates_pointers_and_constants_stay_apart),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
