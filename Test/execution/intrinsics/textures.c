/* The methods of textures and typed buffers read the right texels. */
#include "execution/intrinsics/probes.h"

enum {
    PLANE_TEXELS = 16 + 4 + 1,
};

static const char prelude[] =
    "[[vk::binding(1)]] Texture2D<float2> Plane;\n"
    "[[vk::binding(2)]] Texture1D<float> Line;\n"
    "[[vk::binding(3)]] Texture2DArray<float> Layers;\n"
    "[[vk::binding(4)]] Texture3D<float> Volume;\n"
    "[[vk::binding(5)]] TextureCube<float> Cube;\n"
    "[[vk::binding(6)]] Texture2D<float> Depth;\n"
    "[[vk::binding(7)]] Buffer<float> Typed;\n"
    "[[vk::binding(8)]] vk::SampledTexture2D<float2> Combined;\n"
    "[[vk::binding(9)]] SamplerState Point;\n"
    "[[vk::binding(10)]] SamplerComparisonState Less;\n"
    "[[vk::binding(11), vk::combinedImageSampler]] Texture2D<float2> Paired;\n"
    "[[vk::binding(11), vk::combinedImageSampler]] SamplerState PairedSampler;\n"
    "[[vk::binding(12)]] Texture2D Colour;\n"
    "static int one; static float4 size; static float2 uv;\n"
    "float2 at(int x, int y) { return (float2(x, y) + 0.5) / 4; }\n";

/* Red is 100 * level + 10 * y + x, and green is its negative. */
static void fill_plane(float (*texel)[2])
{
    for (int level = 0; level < 3; level++) {
        int side = 4 >> level;
        for (int i = 0; i < side * side; i++, texel++) {
            int y = i / side;
            (*texel)[0] = (float)(100 * level + 10 * y + i % side);
            (*texel)[1] = -(*texel)[0];
        }
    }
}

/* Its texels count from 1. */
static gpu_resource counting_image(uint32_t binding, VkImageViewType view, VkExtent3D extent,
                                   uint32_t layers)
{
    static const float counting[] = {1, 2, 3, 4, 5, 6, 7, 8};
    size_t size = sizeof(float) * extent.width * extent.height * extent.depth * layers;
    gpu_resource image = gpu_sampled_image(0, binding, VK_FORMAT_R32_SFLOAT, 1, 1, counting, size);

    image.view = view;
    image.extent = extent;
    image.layers = layers;
    return image;
}

static gpu_resource plane_image(uint32_t binding)
{
    static float texels[PLANE_TEXELS][2];
    gpu_resource image =
        gpu_sampled_image(0, binding, VK_FORMAT_R32G32_SFLOAT, 4, 4, texels, sizeof texels);

    fill_plane(texels);
    image.levels = 3;
    return image;
}

static gpu_resource comparing_sampler(uint32_t binding)
{
    gpu_resource sampler = gpu_sampler(0, binding, VK_FILTER_NEAREST);

    sampler.sampler.compareEnable = VK_TRUE;
    sampler.sampler.compareOp = VK_COMPARE_OP_LESS;
    return sampler;
}

/* One pixel, in which `uv` is at texel (1, 1) of the plane and moves by one texel per pixel. */
static const char in_pixel[] =
    "[shader(\"vertex\")] float4 corner(uint i : SV_VertexID) : SV_Position\n"
    "{ return float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); }\n"
    "[shader(\"pixel\")] float4 pixel(float4 position : SV_Position) : SV_Target\n"
    "{ uint id = 0; one = position.x * 2; uv = (position.xy + 1) / 4; PROBES return 1; }\n";

static const char in_compute[] =
    "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)\n"
    "{ one = id + 1; PROBES }\n";

/* Channel c of texel i is 10 * c + i. */
static const float colours[4][4] = {
    {0, 10, 20, 30}, {1, 11, 21, 31}, {2, 12, 22, 32}, {3, 13, 23, 33}};

static void check(const char *entry_points, probe_list probes)
{
    static const float fractions[] = {0.2F, 0.4F, 0.6F, 0.8F};
    gpu_resource resources[] = {
        plane_image(1),
        counting_image(2, VK_IMAGE_VIEW_TYPE_1D, (VkExtent3D){4, 1, 1}, 1),
        counting_image(3, VK_IMAGE_VIEW_TYPE_2D_ARRAY, (VkExtent3D){2, 1, 1}, 3),
        counting_image(4, VK_IMAGE_VIEW_TYPE_3D, (VkExtent3D){2, 2, 2}, 1),
        counting_image(5, VK_IMAGE_VIEW_TYPE_CUBE, (VkExtent3D){1, 1, 1}, 6),
        gpu_sampled_image(0, 6, VK_FORMAT_D32_SFLOAT, 2, 2, fractions, sizeof fractions),
        gpu_uniform_texel_buffer(0, 7, VK_FORMAT_R32_SFLOAT, fractions, sizeof fractions),
        gpu_combined(plane_image(8), VK_FILTER_NEAREST),
        gpu_sampler(0, 9, VK_FILTER_NEAREST),
        comparing_sampler(10),
        gpu_combined(plane_image(11), VK_FILTER_LINEAR),
        gpu_sampled_image(0, 12, VK_FORMAT_R32G32B32A32_SFLOAT, 2, 2, colours, sizeof colours),
    };

    check_batch(&(batch){format_text("%s%s", prelude, entry_points),
                         .probes[0] = probes,
                         .tolerance = 1e-3,
                         .inputs = {GPU_RESOURCES(resources)},
                         .run = entry_points == in_pixel ? draw_one_pixel : NULL});
}

static void loads_and_subscripts(void **state)
{
    (void)state;
    check(in_compute,
          PROBES({"float4(Plane.Load(int3(2, 1, 0)), Plane.Load(int3(1, 0, 1)))",
                  {12, -12, 101, -101}},
                 {"Plane.Load(int3(2, 1, 0), int2(-1, 2)).xyxy", {31, -31, 31, -31}},
                 {"Plane.Load(int3(2, 1, 0), int2(one, -one)).xyxy", {3, -3, 3, -3}},
                 {"float4(Plane[uint2(3, 2)], Plane.mips[1][uint2(0, 1)])", {23, -23, 110, -110}},
                 {"float4(Line[2], Line.Load(int2(0, 0), 1), Typed[1], Typed.Load(3))",
                  {3, 2, 0.4, 0.8}},
                 {"float4(Layers[uint3(1, 0, 2)], Layers.Load(int4(0, 0, 1, 0), int2(one, 0)), "
                  "Volume[uint3(0, 1, 1)], Combined[uint2(1, 3)][one])",
                  {6, 4, 7, -31}}));
}

static void samples_at_a_given_level(void **state)
{
    (void)state;
    check(in_compute,
          PROBES({"float4(Plane.SampleLevel(Point, at(3, 1), 0), Plane.SampleLevel(Point, 0.9, 1))",
                  {13, -13, 111, -111}},
                 {"Plane.SampleLevel(Point, at(3, 1), 0, int2(-2, 1)).x", {21}},
                 {"Plane.SampleGrad(Point, 0.1, float2(0.5, 0), float2(0, 0.5)).x", {100}},
                 {"Plane.SampleGrad(Point, 0.1, 0, 0, int2(0, 0), 2).x", {200}},
                 {"float4(Line.SampleLevel(Point, 0.6, 0), Layers.SampleLevel(Point, float3(0, 0, "
                  "1), 0), Volume.SampleLevel(Point, 0.9, 0), Cube.SampleLevel(Point, float3(0, "
                  "-1, 0), 0))",
                  {3, 3, 8, 4}},
                 {"float4(Combined.SampleLevel(at(0, 2), 0), Combined.Load(int3(1, 0, 0)))",
                  {20, -20, 1, -1}},
                 {"float4(Paired.SampleLevel(PairedSampler, float2(0.3, 0.125), 0), "
                  "Paired.SampleLevel(Point, float2(0.3, 0.125), 0))",
                  {0.7, -0.7, 1, -1}}));
}

static void samples_by_derivatives(void **state)
{
    (void)state;
    check(
        in_pixel,
        PROBES(
            {"float4(Plane.Sample(Point, uv), Plane.Sample(Point, uv * 2))", {11, -11, 111, -111}},
            {"float4(Plane.Sample(Point, uv, int2(1, 2)), Plane.Sample(Point, uv, 0, 2))",
             {32, -32, 200, -200}},
            {"float4(Plane.SampleBias(Point, uv, 1), Combined.Sample(uv))", {100, -100, 11, -11}},
            {"float4(Plane.CalculateLevelOfDetail(Point, uv * 2), "
             "Plane.CalculateLevelOfDetail(Point, uv * 16), "
             "Plane.CalculateLevelOfDetailUnclamped(Point, uv * 16), 0)",
             {1, 2, 4, 0}},
            {"float4(Depth.SampleCmp(Less, uv, 0.1), Depth.SampleCmp(Less, uv, 0.3), "
             "Depth.SampleCmp(Less, uv, 0.3, int2(1, 0)), Depth.SampleCmpBias(Less, uv, 0.1, "
             "0))",
             {1, 0, 1, 1}}));
}

static void comparisons(void **state)
{
    (void)state;
    check(
        in_compute,
        PROBES({"float4(Depth.SampleCmpLevelZero(Less, 0.9, 0.7), Depth.SampleCmpLevelZero(Less, "
                "0.9, 0.7, int2(-1, 0)), Depth.SampleCmpLevel(Less, 0.1, 0.1, 0), "
                "Depth.SampleCmpGrad(Less, 0.1, 0.3, 0, 0))",
                {1, 0, 1, 0}},
               {"Depth.GatherCmp(Less, 0.5, 0.5)", {1, 1, 0, 0}},
               {"Depth.GatherCmpRed(Less, 0.5, 0.3)", {1, 1, 1, 0}},
               {"Depth.GatherCmpRed(Less, 0.5, 0.3, int2(1, 0), 0, int2(0, 1), 1)", {1, 0, 1, 1}}));
}

static void gathers(void **state)
{
    (void)state;
    check(in_compute,
          PROBES({"Plane.Gather(Point, 0.25)", {10, 11, 1, 0}},
                 {"Plane.GatherGreen(Point, 0.25, int2(2, 1))", {-22, -23, -13, -12}},
                 {"Plane.GatherRed(Point, 0.25, int2(one, 0))", {11, 12, 2, 1}},
                 {"Plane.GatherRed(Point, 0.25, int2(one, 0), int2(0, 1), int2(2, 2), int2(1, 1))",
                  {11, 21, 23, 11}},
                 {"Layers.Gather(Point, float3(0.5, 0.5, 2))", {5, 6, 6, 5}},
                 {"Combined.GatherRed(0.75)", {32, 33, 23, 22}}));
}

/* A gather goes anticlockwise from the lower left texel. Four constant offsets each count from the
 * upper left one. */
static void gathers_of_each_channel(void **state)
{
    (void)state;
    static const char *const names[] = {"Red", "Green", "Blue", "Alpha"};
    probe_list probes = PROBES({"Colour.Gather(Point, 0.5)", {2, 3, 1, 0}});

    for (int c = 0; c < 4; c++) {
        const char *call = format_text("Colour.Gather%s(Point, 0.5", names[c]);
        append_probes(&probes,
                      PROBES({format_text("%s)", call),
                              {colours[2][c], colours[3][c], colours[1][c], colours[0][c]}},
                             {format_text("%s, int2(1, 0), 0, int2(0, 1), 1)", call),
                              {colours[1][c], colours[0][c], colours[2][c], colours[3][c]}}));
    }
    check(in_compute, probes);
}

static void multisampled_textures(void **state)
{
    (void)state;
    static const char source[] =
        "[[vk::binding(1)]] globallycoherent RWTexture2DMS<float> Written;\n"
        "[[vk::binding(2)]] Texture2DMS<float> Samples;\n"
        "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
        "    uint3 size;\n"
        "    for (uint i = 0; i < 8; i++) Written.sample[i % 4][uint2(i / 4, 0)] = i + 1;\n"
        "    DeviceMemoryBarrier();\n"
        "    PROBES }\n";
    gpu_resource resources[] = {gpu_storage_image(0, 1, VK_FORMAT_R32_SFLOAT, 2, 1, NULL, 0),
                                gpu_sampled_image(0, 2, VK_FORMAT_R32_SFLOAT, 2, 1, NULL, 0)};
    probe_list probes = PROBES({"Written.Load(int2(1, 0), 2)", {7}},
                               {"Samples.Load(int2(0, 0), 3)", {4}},
                               {"Samples.Load(int2(0, 0), 1, int2(1, 0))", {6}},
                               {"Samples.sample[2][uint2(0, 0)]", {3}},
                               {"Samples.GetDimensions(size.x, size.y, size.z), size", {2, 1, 4}},
                               {"Samples.GetSamplePosition(id + 1)", {0.375, -0.125}});

    resources[0].samples = VK_SAMPLE_COUNT_4_BIT;
    resources[1].samples = VK_SAMPLE_COUNT_4_BIT;
    check_batch(&(batch){source, .probes[0] = probes, .inputs = {GPU_RESOURCES(resources)}});
}

static void dimensions(void **state)
{
    (void)state;
    check(in_compute,
          PROBES({"Plane.GetDimensions(1, size.x, size.y, size.z), size", {2, 2, 3, 0}},
                 {"Layers.GetDimensions(0, size.x, size.y, size.z, size.w), size", {2, 1, 3, 1}},
                 {"Volume.GetDimensions(size.x, size.y, size.z), size", {2, 2, 2, 1}},
                 {"Cube.GetDimensions(size.x, size.y), Line.GetDimensions(size.z), "
                  "Typed.GetDimensions(size.w), size",
                  {1, 1, 4, 4}}));
}

static void texels_are_l_values(void **state)
{
    (void)state;
    float texels[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    uint32_t counts[2] = {10, 20};
    gpu_resource resources[] = {
        gpu_storage_image(0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 2, 1, texels, sizeof texels),
        gpu_storage_texel_buffer(0, 1, VK_FORMAT_R32_UINT, counts, sizeof counts),
    };
    spvb_words words = compile_text("a.hlsl",
                                    "RWTexture2D<float4> Colours; RWBuffer<uint> Counts;\n"
                                    "void twice(inout float x) { x *= 2; }\n"
                                    "[numthreads(1, 1, 1)] void main() {\n"
                                    "    Colours[uint2(0, 0)].wx = float2(40, 10);\n"
                                    "    Colours[uint2(1, 0)] += Colours.Load(0);\n"
                                    "    twice(Colours[uint2(0, 0)][Counts[0] / 10]);\n"
                                    "    uint before;\n"
                                    "    InterlockedAdd(Counts[0], 5, before);\n"
                                    "    Counts[1] += before;\n"
                                    "}\n",
                                    "-T cs_6_0");

    gpu_dispatch(&(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(texels, ((float[]){10, 4, 3, 40, 15, 8, 10, 48}), sizeof texels);
    assert_memory_equal(counts, ((uint32_t[]){15, 30}), sizeof counts);
}

static void ordered_views_share_one_critical_section(void **state)
{
    (void)state;
    const char *text = disassemble(compile_text("a.hlsl",
                                                "RasterizerOrderedTexture2D<float> Sum;\n"
                                                "void add(uint2 at) { Sum[at] += 1; }\n"
                                                "void main(float4 at : SV_Position) {\n"
                                                "    for (int i = 0; i < at.z; i++) add(at.xy);\n"
                                                "    add(0);\n"
                                                "}\n",
                                                "-T ps_6_0"));

    assert_line_count(text, "PixelInterlockOrderedEXT", 1);
    assert_line_count(text, "OpBeginInvocationInterlockEXT", 1);
    assert_line_count(text, "OpEndInvocationInterlockEXT", 1);
}

int test_textures(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_and_subscripts),
        cmocka_unit_test(samples_at_a_given_level),
        cmocka_unit_test(samples_by_derivatives),
        cmocka_unit_test(comparisons),
        cmocka_unit_test(gathers),
        cmocka_unit_test(dimensions),
        cmocka_unit_test(gathers_of_each_channel),
        cmocka_unit_test(multisampled_textures),
        cmocka_unit_test(texels_are_l_values),
        cmocka_unit_test(ordered_views_share_one_critical_section),
    };

    return cmocka_run_group_tests_name("textures", tests, NULL, NULL);
}
