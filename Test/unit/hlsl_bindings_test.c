/* The interface of HLSL's resources: sets, bindings, offsets and formats. The expected values
 * follow from the rules in DXC's docs/SPIR-V.rst. */
#include "harness/spirv.h"
#include "unit/hlsl_shader.h"

#include <spvb/edit.h>
#include <string.h>

#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define KEEP "-fspv-preserve-bindings"

static const char *messages;

/* `body` is that of the entry point. */
static spvb_words compile(const char *globals, const char *body, const char *const *flags)
{
    const char *text = format_text(
        "%s\n[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {%s}", globals, body);
    spvb_shader shader = hlsl_shader(text, NULL);

    shader.stage = "cs_6_6";
    shader.hlsl_flags = flags;
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    spvb_words words = spvb_hlsl_words(result);
    messages = format_text("%s", spvb_hlsl_messages(result));
    words.data = spvb_arena_copy(test_arena(), words.data, words.count, sizeof *words.data);
    spvb_hlsl_destroy(result);
    if (!words.count) {
        fail_test("%s", messages);
    }
    assert_valid(words, "vulkan1.0");
    return words;
}

static const char *listing(const char *globals, const char *body, const char *const *flags)
{
    return disassemble(compile(globals, body, flags));
}

/* `expected` has "name=set.binding" for every bound variable, in any order. */
static void assert_bound(spvb_words words, const char *expected)
{
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
    const char *padded = format_text(" %s ", expected);
    size_t missing = 0;

    for (const char *rest = expected; (rest = strchr(rest, '=')); rest++) {
        missing++;
    }
    for (spvb_instruction *i = spvb_first(module); i; i = spvb_next(module, i)) {
        spvb_words operands = spvb_operands(module, i);
        spvb_words set;
        spvb_words binding;
        if (spvb_opcode(i) != SpvOpName ||
            !spvb_find_decoration(module, operands.data[0], SPVB_NO_MEMBER,
                                  SpvDecorationDescriptorSet, &set) ||
            !spvb_find_decoration(module, operands.data[0], SPVB_NO_MEMBER, SpvDecorationBinding,
                                  &binding)) {
            continue;
        }
        const char *found = format_text(" %s=%u.%u ", (const char *)(operands.data + 1),
                                        set.data[0], binding.data[0]);
        if (!strstr(padded, found)) {
            fail_test("found%sbut expected %s", found, expected);
        }
        missing--;
    }
    spvb_module_destroy(module);
    assert_int_equal(missing, 0);
}

static void attributes_then_registers_then_the_rest(void **state)
{
    const char *globals = "Texture2D a; float loose; SamplerState b : register(s0);"
                          "[[vk::binding(2)]] Texture2D c : register(t9, space4);"
                          "cbuffer D { Texture2D inner; float x; }; cbuffer Empty {};"
                          "Texture2D e[8] : register(space1); Texture2D f : register(space1);";

    (void)state;
    assert_bound(compile(globals, "", FLAGS(KEEP)),
                 "a=0.1 $Globals=0.3 b=0.0 c=0.2 inner=0.4 D=0.5 e=1.0 f=1.1");
    assert_bound(compile(globals, "",
                         FLAGS(KEEP, "-auto-binding-space", "7", "-fvk-bind-globals", "5", "6")),
                 "a=7.1 $Globals=6.5 b=7.0 c=7.2 inner=7.3 D=7.4 e=1.0 f=1.1");
}

static void unused_resources_keep_their_numbers(void **state)
{
    (void)state;
    assert_bound(
        compile("Texture2D a; cbuffer B { float b; }; RWBuffer<int> c;", "c[0] = 1;", NULL),
        "c=0.2");
}

static void flags_move_registers(void **state)
{
    const char *globals = "Texture2D a : register(t1); Texture2D b : register(t1, space2);"
                          "RWBuffer<int> c : register(u1);";

    (void)state;
    assert_bound(
        compile(globals, "", FLAGS(KEEP, "-fvk-t-shift", "20", "2", "-fvk-t-shift", "10", "all")),
        "a=0.11 b=2.21 c=0.1");
    assert_bound(compile(globals, "",
                         FLAGS(KEEP, "-vkbr", "t1", "0", "3", "4", "-vkbr", "t1", "2", "5", "6",
                               "-vkbr", "u1", "0", "7", "8")),
                 "a=4.3 b=6.5 c=8.7");
    assert_bound(compile("Texture2D a, b; SamplerState s; Texture2D c : register(t1);", "",
                         FLAGS(KEEP, "-fvk-auto-shift-bindings", "-fvk-t-shift", "10", "0")),
                 "a=0.10 b=0.12 c=0.11 s=0.0");
}

static void counters_are_bound_if_needed(void **state)
{
    const char *globals = "RWStructuredBuffer<int> a; AppendStructuredBuffer<int> b;"
                          "[[vk::counter_binding(1)]] RWStructuredBuffer<int> c;";

    (void)state;
    assert_bound(compile(globals, "a.IncrementCounter();", FLAGS(KEEP)),
                 "a=0.0 b=0.1 counter.var.b=0.2 c=0.3 counter.var.a=0.4");
    assert_bound(compile(globals, "c.IncrementCounter();", FLAGS(KEEP)),
                 "a=0.0 counter.var.c=0.1 b=0.2 counter.var.b=0.3 c=0.4");
}

static void structs_and_flattened_arrays_are_split(void **state)
{
    (void)state;
    assert_bound(compile("struct S { Texture2D t[2]; float x; SamplerState s; };"
                         "Texture2D before[3]; S two[2]; Texture2D after;",
                         "", FLAGS(KEEP)),
                 "before=0.0 two[0].t=0.3 two[0].s=0.5 two[1].t=0.6 two[1].s=0.8 $Globals=0.9 "
                 "after=0.10");
    assert_bound(compile("Texture2D a[2][2]; Texture2D b : register(t2); Texture2D c;", "",
                         FLAGS(KEEP, "-fspv-flatten-resource-arrays")),
                 "a[0][0]=0.3 a[0][1]=0.4 a[1][0]=0.5 a[1][1]=0.6 b=0.2 c=0.0");
}

static void heaps_come_last(void **state)
{
    const char *body = "SamplerState s = SamplerDescriptorHeap[i];"
                       "AppendStructuredBuffer<float4> list = ResourceDescriptorHeap[i];"
                       "list.Append(t.SampleLevel(s, 0, 0));";

    (void)state;
    assert_bound(compile("Texture2D t : register(t1);", body, NULL),
                 "t=0.1 ResourceDescriptorHeap=0.0 SamplerDescriptorHeap=0.2 "
                 "counter.var.ResourceDescriptorHeap=0.3");
    assert_bound(compile("Texture2D t;", body, FLAGS("-fvk-bind-sampler-heap", "0", "0")),
                 "t=0.1 ResourceDescriptorHeap=0.2 SamplerDescriptorHeap=0.0 "
                 "counter.var.ResourceDescriptorHeap=0.3");
}

static void a_combined_sampler_has_no_variable(void **state)
{
    spvb_words words = compile("[[vk::combinedImageSampler]] Texture2D t : register(t3);"
                               "[[vk::combinedImageSampler]] SamplerState s : register(s3);"
                               "RWBuffer<float4> o;",
                               "o[0] = t.SampleLevel(s, 0, 0) + t[uint2(0, 0)];", NULL);

    (void)state;
    assert_bound(words, "t=0.3 o=0.0");
    assert_line_count(disassemble(words), "OpSampledImage", 0);
    assert_string_equal(messages, "");
}

static void sharing_a_binding_warns(void **state)
{
    (void)state;
    compile("Buffer<int> a : register(t0); RWBuffer<int> b : register(u0);", "b[0] = a[0];", NULL);
    assert_has_line(messages, "warning: 'b' shares binding 0 of set 0 with 'a'");
}

static void loose_globals_follow_the_highest_register(void **state)
{
    const char *text =
        listing("float y; float x : register(c10); float z : register(c1);", "", FLAGS(KEEP));

    (void)state;
    assert_has_line(text, "type__Globals 0 Offset 164$");
    assert_has_line(text, "type__Globals 1 Offset 160$");
    assert_has_line(text, "type__Globals 2 Offset 16$");
}

static void formats_follow_the_element(void **state)
{
    const char *globals = "RWTexture2D<float2> a; RWTexture2D<float3> b; Buffer<uint4> c;"
                          "[[vk::image_format(\"rgba8\")]] RWTexture3D<float4> d;";
    const char *text = listing(globals, "", FLAGS(KEEP));

    (void)state;
    assert_has_line(text, "OpTypeImage %float 2D 2 0 0 2 Rg32f");
    assert_has_line(text, "OpTypeImage %float 2D 2 0 0 2 Unknown");
    assert_has_line(text, "OpTypeImage %uint Buffer 2 0 0 1 Rgba32ui");
    text = listing(globals, "", FLAGS(KEEP, "-fspv-use-unknown-image-format"));
    assert_line_count(text, "OpTypeImage.*Unknown", 2);
    assert_has_line(text, "OpTypeImage %float 3D 2 0 0 2 Rgba8");
}

static void reflection_names_types_and_counters(void **state)
{
    const char *text = listing("Texture2DMS<float4, 8> t; cbuffer C { float c; };"
                               "globallycoherent AppendStructuredBuffer<uint> list;",
                               "", FLAGS(KEEP, "-fspv-reflect"));

    (void)state;
    assert_has_line(text, "%t UserTypeGOOGLE \"texture2dms:<float4,8>\"");
    assert_has_line(text, "%C UserTypeGOOGLE \"cbuffer\"");
    assert_has_line(text, "%list CounterBuffer %counter_var_list");
    assert_has_line(text, "%list Coherent");
    text = listing("RWStructuredBuffer<uint> b;", "b[0] = 1; b.IncrementCounter();",
                   FLAGS("-fspv-reflect"));
    assert_has_line(text, "%b CounterBuffer %counter_var_b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_then_registers_then_the_rest),
        cmocka_unit_test(unused_resources_keep_their_numbers),
        cmocka_unit_test(flags_move_registers),
        cmocka_unit_test(counters_are_bound_if_needed),
        cmocka_unit_test(structs_and_flattened_arrays_are_split),
        cmocka_unit_test(heaps_come_last),
        cmocka_unit_test(a_combined_sampler_has_no_variable),
        cmocka_unit_test(sharing_a_binding_warns),
        cmocka_unit_test(loose_globals_follow_the_highest_register),
        cmocka_unit_test(formats_follow_the_element),
        cmocka_unit_test(reflection_names_types_and_counters),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
