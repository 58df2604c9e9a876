/* Ray queries and the stages of a ray tracing pipeline, in the scene of harness/gpu_rays.h. */
#include "execution/intrinsics/probes.h"
#include "harness/gpu_rays.h"

#include <string.h>

#define RAYS                                                                                       \
    "[[vk::binding(1)]] RaytracingAccelerationStructure Scene;\n"                                  \
    "static const RayDesc ToGrids = {float3(0.25, 100.75, 0), 0.5, float3(0, 0, 1), 100};\n"       \
    "static const RayDesc ToNearGrid = {float3(0.25, 100.75, 0), 0.5, float3(0, 0, 1), 4};\n"      \
    "static const RayDesc ToBox = {float3(2, 0, 0), 0, float3(0, 0, 1), 100};\n"

/* A grid that the ray hits. Its transform scales and moves. */
typedef struct grid {
    const float (*to_world)[4];
    double index;
    double id;
    double hit_group;
    bool shows_front;
} grid;

static const grid near_grid = {gpu_near_grid, 2, 11, 0, false};
static const grid far_grid = {gpu_far_grid, 3, 13, 5, true};

static double object_origin(const grid *hit, int axis)
{
    static const double origin[] = {0.25, 100.75, 0};

    return (origin[axis] - hit->to_world[axis][3]) / hit->to_world[axis][axis];
}

/* Those that a query and a hit shader both have. Each name follows `prefix`. */
static probe_list hit_values(const char *prefix, const grid *hit)
{
    const float(*m)[4] = hit->to_world;
    probe_list list = PROBES(
        {"GeometryIndex()", {(int)object_origin(hit, 1)}},
        {"InstanceID()", {hit->id}},
        {"InstanceIndex()", {hit->index}},
        {"ObjectRayDirection()", {0, 0, 1 / m[2][2]}},
        {"ObjectRayOrigin()",
         {object_origin(hit, 0), object_origin(hit, 1), object_origin(hit, 2)}},
        {"ObjectToWorld3x4()[1]", {0, m[1][1], 0, m[1][3]}},
        {"ObjectToWorld4x3()[3]", {m[0][3], m[1][3], m[2][3]}},
        {"PrimitiveIndex()", {(int)object_origin(hit, 0)}},
        {"WorldToObject3x4()[1]", {0, 1 / m[1][1], 0, -m[1][3] / m[1][1]}},
        {"WorldToObject4x3()[3]", {-m[0][3] / m[0][0], -m[1][3] / m[1][1], -m[2][3] / m[2][2]}});

    for (uint32_t i = 0; i < list.count; i++) {
        list.items[i].code = format_text("%s%s", prefix, list.items[i].code);
    }
    return list;
}

static probe_list query_values(const char *prefix, const grid *hit)
{
    double x = object_origin(hit, 0);
    double y = object_origin(hit, 1);
    probe_list list = hit_values(prefix, hit);

    append_probes(
        &list,
        PROBES({format_text("%sInstanceContributionToHitGroupIndex()", prefix), {hit->hit_group}},
               {format_text("%sTriangleBarycentrics()", prefix), {x - (int)x, y - (int)y}},
               {format_text("%sTriangleFrontFace()", prefix), {hit->shows_front}}));
    return list;
}

static void check_in_scene(const char *source, probe_list probes,
                           void (*run)(spvb_words, gpu_inputs))
{
    gpu_resource scene = gpu_scene(0, 1);

    check_batch(&(batch){source,
                         .probes[0] = probes,
                         .tolerance = 1e-4,
                         .inputs = {&scene, .resource_count = 1},
                         .run = run});
}

static const char query_source[] =
    RAYS "typedef RayQuery<RAY_FLAG_SKIP_CLOSEST_HIT_SHADER> Query;\n"
         "bool reach_near_grid(inout Query q) {\n"
         "    while (q.Proceed()) {\n"
         "        if (q.CandidateInstanceID() == 11) return true;\n"
         "        q.CommitNonOpaqueTriangleHit();\n"
         "    }\n"
         "    return false;\n"
         "}\n"
         "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
         "    Query q;\n"
         "    PROBES }\n";

/* The far grid is committed, and the near one is the last candidate: they differ in everything. */
static void a_query_tells_candidate_from_committed(void **state)
{
    (void)state;
    probe_list probes =
        PROBES({"q.TraceRayInline(Scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, ToGrids), q.RayFlags()",
                {0x8 | 0x2}},
               {"q.RayTMin()", {0.5}},
               {"q.WorldRayDirection()", {0, 0, 1}},
               {"q.WorldRayOrigin()", {0.25, 100.75, 0}},
               {"reach_near_grid(q)", {true}},
               {"q.CandidateTriangleRayT()", {gpu_near_grid[2][3]}},
               {"q.CandidateType()", {0}});

    append_probes(&probes, query_values("q.Candidate", &near_grid));
    append_probes(&probes,
                  PROBES({"reach_near_grid(q)", {false}},
                         {"q.CommittedRayT()", {gpu_far_grid[2][3]}},
                         {"q.CommittedStatus()", {1}}));
    append_probes(&probes, query_values("q.Committed", &far_grid));
    check_in_scene(query_source, probes, NULL);
}

static void a_query_commits_a_box_or_aborts(void **state)
{
    (void)state;
    check_in_scene(query_source,
                   PROBES({"q.TraceRayInline(Scene, 0, 0xff, ToBox), q.Proceed()", {true}},
                          {"q.CandidateType()", {1}},
                          {"q.CandidateProceduralPrimitiveNonOpaque()", {true}},
                          {"q.CommitProceduralPrimitiveHit(4.5), q.CommittedRayT()", {4.5}},
                          {"q.CommittedStatus()", {2}},
                          {"q.TraceRayInline(Scene, 0, 0xff, ToGrids), q.Proceed()", {true}},
                          {"q.Abort(), q.Proceed()", {false}},
                          {"q.CommittedStatus()", {0}}),
                   NULL);
}

/* `verdict` tells the any-hit shader what to do. The payload comes back with the distance of the
 * hit or -1, and with 1 added to `verdict` by each stage that ends by returning. */
static const char pipeline_source[] =
    RAYS "struct Payload { int verdict; float distance; };\n"
         "struct Attributes { float2 numbers; };\n"
         "enum { KEEP = 10, IGNORE = 20, END = 30 };\n"
         "float2 trace(RayDesc ray, int verdict) {\n"
         "    Payload payload = {verdict, 0};\n"
         "    TraceRay(Scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, 0, 0, 0, ray, payload);\n"
         "    return float2(payload.verdict, payload.distance);\n"
         "}\n"
         "[shader(\"miss\")] void missed(inout Payload payload) { payload.distance = -1; }\n"
         "[shader(\"anyhit\")] void judge(inout Payload payload, Attributes hit) {\n"
         "    if (payload.verdict == IGNORE) IgnoreHit();\n"
         "    if (payload.verdict == END) AcceptHitAndEndSearch();\n"
         "    payload.verdict++;\n"
         "}\n"
         "[shader(\"intersection\")] void intersect() { Attributes hit = {1, 7}; ReportHit(4.5, 3, "
         "hit); }\n"
         "[shader(\"closesthit\")] void hitBox(inout Payload payload, Attributes hit) {\n"
         "    payload.distance = RayTCurrent() + 10 * HitKind() + 100 * hit.numbers.y;\n"
         "}\n"
         "[shader(\"callable\")] void twice(inout Payload payload) { payload.distance *= 2; }\n"
         "[shader(\"closesthit\")] void hitTriangle(inout Payload payload, Attributes hit) {\n"
         "    payload.distance = RayTCurrent();\n"
         "    IN_HIT }\n"
         "[shader(\"raygeneration\")] void generate() {\n"
         "    Payload data = {0, 21};\n"
         "    IN_GENERATION }\n";

static void trace_one_ray(spvb_words library, gpu_inputs inputs)
{
    gpu_trace(&(gpu_tracing){library,
                             "generate",
                             "missed",
                             "hitTriangle",
                             "judge",
                             "hitBox",
                             "intersect",
                             "twice",
                             inputs,
                             1});
}

/* Puts statements in place of IN_HIT and IN_GENERATION. */
static const char *pipeline_with(const char *in_hit, const char *in_generation)
{
    const char *hit = strstr(pipeline_source, "IN_HIT");
    const char *between = hit + strlen("IN_HIT");
    const char *generation = strstr(between, "IN_GENERATION");

    return format_text("static const uint id = 0;\n%.*s%s%.*s%s}\n",
                       (int)(hit - pipeline_source),
                       pipeline_source,
                       in_hit,
                       (int)(generation - between),
                       between,
                       in_generation);
}

static void a_hit_shader_sees_its_ray(void **state)
{
    (void)state;
    const float *row = gpu_near_grid[1];
    probe_list probes = PROBES({"DispatchRaysDimensions()", {1, 1, 1}},
                               {"DispatchRaysIndex()", {0, 0, 0}},
                               {"HitKind()", {near_grid.shows_front ? 0xfe : 0xff}},
                               {"ObjectToWorld()[1]", {0, row[1], 0, row[3]}},
                               {"RayFlags()", {0x2}},
                               {"RayTCurrent()", {gpu_near_grid[2][3]}},
                               {"RayTMin()", {0.5}},
                               {"WorldRayDirection()", {0, 0, 1}},
                               {"WorldRayOrigin()", {0.25, 100.75, 0}},
                               {"WorldToObject()[1]", {0, 1 / row[1], 0, -row[3] / row[1]}});

    append_probes(&probes, hit_values("", &near_grid));
    check_in_scene(pipeline_with("PROBES", "trace(ToNearGrid, KEEP);"), probes, trace_one_ray);
}

static void calls_reach_the_other_stages(void **state)
{
    (void)state;
    check_in_scene(pipeline_with("", "PROBES"),
                   PROBES({"trace(ToNearGrid, KEEP)", {11, 2}},
                          {"trace(ToNearGrid, IGNORE)", {20, -1}},
                          {"trace(ToNearGrid, END)", {30, 2}},
                          {"trace(ToBox, KEEP)", {10, 734.5}},
                          {"CallShader(0, data), data.distance", {42}}),
                   trace_one_ray);
}

/* By the first letters of their names below, as DirectX Raytracing allows them. */
static const struct {
    const char *stages;
    const char *calls[14];
} availability[] = {
    {"a", {"AcceptHitAndEndSearch()", "IgnoreHit()"}},
    {"i", {"ReportHit(1, 0, data)"}},
    {"ah", {"HitKind()"}},
    {"ghm", {"TraceRay(Scene, 0, 0, 0, 0, 0, ToBox, data)"}},
    {"ghmc", {"CallShader(0, data)"}},
    {"iah",
     {"GeometryIndex()",
      "InstanceID()",
      "InstanceIndex()",
      "ObjectRayDirection()",
      "ObjectRayOrigin()",
      "ObjectToWorld()",
      "ObjectToWorld3x4()",
      "ObjectToWorld4x3()",
      "PrimitiveIndex()",
      "WorldToObject()",
      "WorldToObject3x4()",
      "WorldToObject4x3()"}},
    {"iahm",
     {"RayFlags()", "RayTCurrent()", "RayTMin()", "WorldRayDirection()", "WorldRayOrigin()"}},
    {"giahmc", {"DispatchRaysDimensions()", "DispatchRaysIndex()"}},
};

static void assert_available(const char *call, const char *allowed)
{
    static const struct {
        char letter;
        const char *name;
        const char *parameters;
    } stages[] = {
        {'g', "raygeneration", ""},
        {'i', "intersection", ""},
        {'a', "anyhit", "inout D d, D hit"},
        {'h', "closesthit", "inout D d, D hit"},
        {'m', "miss", "inout D d"},
        {'c', "callable", "inout D d"},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(stages); i++) {
        const char *messages = messages_of(format_text(
            RAYS "struct D { float x; };\n[shader(\"%s\")] void main(%s) { D data = {1}; %s; }\n",
            stages[i].name,
            stages[i].parameters,
            call));
        if (count_lines(messages, "error: .* shader cannot use") !=
            !strchr(allowed, stages[i].letter)) {
            fail_test("%s is for the stages \"%s\", but in %s:\n%s",
                      call,
                      allowed,
                      stages[i].name,
                      messages);
        }
    }
}

static void each_intrinsic_is_for_its_stages(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(availability); i++) {
        for (const char *const *call = availability[i].calls; *call; call++) {
            assert_available(*call, availability[i].stages);
        }
    }
}

int test_rays(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_tells_candidate_from_committed),
        cmocka_unit_test(a_query_commits_a_box_or_aborts),
        cmocka_unit_test(a_hit_shader_sees_its_ray),
        cmocka_unit_test(calls_reach_the_other_stages),
        cmocka_unit_test(each_intrinsic_is_for_its_stages),
    };

    return cmocka_run_group_tests_name("rays", tests, NULL, NULL);
}
