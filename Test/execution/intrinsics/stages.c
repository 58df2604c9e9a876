/* Intrinsics and methods that belong to a stage of drawing. */
#include "execution/intrinsics/probes.h"

enum {
    WIDTH = 4,
};

#define VERTEX                                                                                     \
    "struct Vertex { float4 position : SV_Position; float2 uv : UV; };\n"                          \
    "Vertex at(float x, float y) { Vertex v = {x, y, 0, 1, x, y}; return v; }\n"

#define PLAIN_PIXEL "[shader(\"pixel\")] float4 pixel(Vertex v) : SV_Target { return 1; }\n"

/* `uv` goes from -1 to 1 across the pixel, and the three others of its quad are helpers. */
static void a_pixel_sees_its_inputs_and_helpers(void **state)
{
    (void)state;
    static const char source[] = VERTEX "[shader(\"vertex\")] Vertex corner(uint i : SV_VertexID)\n"
                                        "{ return at(i == 1 ? 3 : -1, i == 2 ? 3 : -1); }\n"
                                        "[shader(\"pixel\")] float4 pixel(Vertex v) : SV_Target { "
                                        "uint id = 0; PROBES return 1; }\n";

    check_batch(
        &(batch){source,
                 .probes[0] = PROBES({"EvaluateAttributeSnapped(v.uv, int2(4, -2))", {0.5, -0.25}},
                                     {"IsHelperLane()", {false}},
                                     {"ddx_fine((float)IsHelperLane())", {1}}),
                 .tolerance = 1e-3,
                 .run = draw_one_pixel});
}

/* `drawn` has an x for each pixel of the row that is. */
static void assert_row(gpu_drawing drawing, const char *drawn)
{
    float pixels[WIDTH][4] = {0};
    char actual[WIDTH + 1] = "";

    drawing.pixels = pixels;
    drawing.width = WIDTH;
    drawing.height = 1;
    gpu_draw(&drawing);
    for (int x = 0; x < WIDTH; x++) {
        actual[x] = pixels[x][0] == 1 ? 'x' : '.';
    }
    assert_string_equal(actual, drawn);
}

static void clip_discards_if_any_lane_is_negative(void **state)
{
    (void)state;
    spvb_words library = compile_library(
        VERTEX "[shader(\"vertex\")] Vertex corner(uint i : SV_VertexID)\n"
               "{ return at(i == 1 ? 3 : -1, i == 2 ? 3 : -1); }\n"
               "[shader(\"pixel\")] float4 pixel(Vertex v) : SV_Target\n"
               "{ clip(float2(v.position.x - 1.5, 3 - v.position.x)); return 1; }\n",
        &(scalar_type){"float", HLSL_FLOATING, 32});

    assert_row((gpu_drawing){.vertex = {library, "corner"},
                             .fragment = {library, "pixel"},
                             .vertex_count = 3},
               ".xx.");
}

/* A triangle over the first pixel and one over the last, which one strip would join. */
static void a_stream_restarts_its_strip(void **state)
{
    (void)state;
    spvb_words library = compile_library(
        VERTEX PLAIN_PIXEL
        "[shader(\"vertex\")] Vertex corner() { return at(0, 0); }\n"
        "[shader(\"geometry\")] [maxvertexcount(6)]\n"
        "void geometry(triangle Vertex given[3], inout TriangleStream<Vertex> Stream) {\n"
        "    Stream.Append(at(-1, 0)); Stream.Append(at(-0.5, -1)); Stream.Append(at(-0.5, 1));\n"
        "    Stream.RestartStrip();\n"
        "    Stream.Append(at(0.5, -1)); Stream.Append(at(0.5, 1)); Stream.Append(at(1, 0));\n"
        "}\n",
        NULL);

    assert_row((gpu_drawing){.vertex = {library, "corner"},
                             .geometry = {library, "geometry"},
                             .fragment = {library, "pixel"},
                             .vertex_count = 3},
               "x..x");
}

/* Workgroup i covers the pixel first + 2 * i with one triangle. */
static void meshes_are_dispatched_and_counted(void **state)
{
    (void)state;
    spvb_words library = compile_library(
        VERTEX PLAIN_PIXEL
        "struct Payload { uint first; };\n"
        "groupshared Payload Shared;\n"
        "[shader(\"amplification\")] [numthreads(1, 1, 1)]\n"
        "void task() { Shared.first = 1; DispatchMesh(1, 2, 1, Shared); }\n"
        "[shader(\"mesh\")] [numthreads(1, 1, 1)] [outputtopology(\"triangle\")]\n"
        "void mesh(uint2 group : SV_GroupID, in payload Payload given, out vertices Vertex v[3],\n"
        "          out indices uint3 triangles[1]) {\n"
        "    float left = (given.first + 2 * group.y) / 2.0 - 1;\n"
        "    SetMeshOutputCounts(3, 1);\n"
        "    v[0] = at(left, -1); v[1] = at(left, 1); v[2] = at(left + 0.5, 0);\n"
        "    triangles[0] = uint3(0, 1, 2);\n"
        "}\n",
        NULL);

    assert_row((gpu_drawing){.task = {library, "task"},
                             .mesh = {library, "mesh"},
                             .fragment = {library, "pixel"}},
               ".x.x");
}

int test_stages(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_sees_its_inputs_and_helpers),
        cmocka_unit_test(clip_discards_if_any_lane_is_negative),
        cmocka_unit_test(a_stream_restarts_its_strip),
        cmocka_unit_test(meshes_are_dispatched_and_counted),
    };

    return cmocka_run_group_tests_name("stages", tests, NULL, NULL);
}
