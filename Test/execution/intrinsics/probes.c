#include "execution/intrinsics/probes.h"

#include <math.h>
#include <spvb/hlsl.h>
#include <string.h>

const scalar_type real_types[] = {
    {"half", HLSL_FLOATING, 16}, {"float", HLSL_FLOATING, 32}, {"double", HLSL_FLOATING, 64}};

const scalar_type integer_types[] = {{"int16_t", HLSL_SIGNED_INTEGER, 16},
                                     {"uint16_t", HLSL_UNSIGNED_INTEGER, 16},
                                     {"int", HLSL_SIGNED_INTEGER, 32},
                                     {"uint", HLSL_UNSIGNED_INTEGER, 32},
                                     {"int64_t", HLSL_SIGNED_INTEGER, 64},
                                     {"uint64_t", HLSL_UNSIGNED_INTEGER, 64}};

/* No probe expects it, so one that is not evaluated fails. */
static const double unwritten = -12345.678;

static const char prelude[] = "[[vk::binding(0)]] RWStructuredBuffer<double4> Out;\n"
                              "double4 padded(double x) { return double4(x, 0, 0, 0); }\n"
                              "double4 padded(double2 x) { return double4(x, 0, 0); }\n"
                              "double4 padded(double3 x) { return double4(x, 0); }\n"
                              "double4 padded(double4 x) { return x; }\n";

probe_list copy_probes(const probe *probes, size_t count)
{
    return (probe_list){spvb_arena_copy(test_arena(), probes, count, sizeof *probes),
                        (uint32_t)count,
                        (uint32_t)count};
}

void append_probes(probe_list *list, probe_list more)
{
    for (uint32_t i = 0; i < more.count; i++) {
        SPVB_PUSH(test_arena(), list, more.items[i]);
    }
}

int64_t wrapped(const scalar_type *type, uint64_t bits)
{
    uint64_t above = type->bits < 64 ? UINT64_MAX << type->bits : 0;
    bool is_negative = type->family == HLSL_SIGNED_INTEGER && (bits >> (type->bits - 1) & 1);

    if (type->family == HLSL_FLOATING) {
        return (int64_t)bits;
    }
    return (int64_t)(is_negative ? bits | above : bits & ~above);
}

int64_t lesser(const scalar_type *type, int64_t a, int64_t b)
{
    return (type->family == HLSL_UNSIGNED_INTEGER ? (uint64_t)a < (uint64_t)b : a < b) ? a : b;
}

int64_t greater(const scalar_type *type, int64_t a, int64_t b)
{
    return lesser(type, a, b) == a ? b : a;
}

gpu_inputs input_buffer(const void *data, size_t size)
{
    gpu_resource *buffer = SPVB_NEW(test_arena(), gpu_resource, 1);

    *buffer = gpu_uniform_buffer(0, 1, data, size);
    buffer->type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return (gpu_inputs){.resources = buffer, .resource_count = 1};
}

spvb_words compile_library(const char *source, const scalar_type *type)
{
    note_calls(source, type);
    return compile_text(
        "probes.hlsl", source, "-T lib_6_8 --target-env vulkan1.3 -enable-16bit-types");
}

const char *messages_of(const char *source)
{
    static const char *const flags[] = {"-T", "lib_6_8", "-fspv-target-env=vulkan1.3", NULL};
    spvb_shader shader = SPVB_SHADER_INIT;

    shader.name = "probes.hlsl";
    shader.text = source;
    shader.text_size = strlen(source);
    shader.hlsl_flags = flags;
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    const char *messages = format_text("%s", spvb_hlsl_messages(result));
    spvb_hlsl_destroy(result);
    return messages;
}

void draw_one_pixel(spvb_words library, gpu_inputs inputs)
{
    gpu_draw(&(gpu_drawing){.vertex = {library, "corner"},
                            .fragment = {library, "pixel"},
                            .inputs = inputs,
                            .vertex_count = 3,
                            .pixels = (float[1][4]){{0}},
                            .width = 1,
                            .height = 1});
}

static const char *source_of(const batch *job)
{
    probe_list probes = job->probes[0];
    spvb_text text = {0};

    spvb_text_print(test_arena(), &text, "%s", prelude);
    if (job->type) {
        spvb_text_print(test_arena(), &text, "#define S %s\n", job->type->name);
    }
    const char *marker = strstr(job->source, "PROBES");
    assert_non_null(marker);
    spvb_text_append(test_arena(), &text, job->source, (size_t)(marker - job->source));
    for (uint32_t i = 0; i < probes.count; i++) {
        spvb_text_print(test_arena(),
                        &text,
                        "\n    Out[%u * id + %u] = padded(%s((%s)));",
                        probes.count,
                        i,
                        job->macro ? job->macro : "",
                        probes.items[i].code);
    }
    return format_text("%s\n%s", spvb_text_string(&text), marker + strlen("PROBES"));
}

static void run_batch(const batch *job, void *results, size_t size)
{
    gpu_inputs inputs = job->inputs;
    gpu_resource *resources = SPVB_NEW(test_arena(), gpu_resource, inputs.resource_count + 1);
    spvb_words library = compile_library(source_of(job), job->type);

    resources[0] = gpu_storage_buffer(0, 0, results, size);
    for (size_t i = 0; i < inputs.resource_count; i++) {
        resources[i + 1] = inputs.resources[i];
    }
    inputs.resources = resources;
    inputs.resource_count++;
    if (job->run) {
        job->run(library, inputs);
    } else {
        gpu_dispatch(&(gpu_compute){.shader.words = library, .inputs = inputs});
    }
}

static bool are_close(const double *actual, const double *expected, double tolerance)
{
    for (int lane = 0; lane < 4; lane++) {
        double allowed = tolerance * fmax(1, fabs(expected[lane]));
        if (actual[lane] != expected[lane] && !(fabs(actual[lane] - expected[lane]) < allowed)) {
            return false;
        }
    }
    return true;
}

static const char *spell(const double *lanes)
{
    return format_text("(%.12g, %.12g, %.12g, %.12g)", lanes[0], lanes[1], lanes[2], lanes[3]);
}

void check_batch(const batch *job)
{
    size_t number_count = (size_t)4 * GPU_SUBGROUP_SIZE * job->probes[0].count;
    double *actual = SPVB_NEW(test_arena(), double, number_count);
    size_t wrong = 0;

    for (size_t i = 0; i < number_count; i++) {
        actual[i] = unwritten;
    }
    run_batch(job, actual, number_count * sizeof *actual);
    for (uint32_t id = 0; id < GPU_SUBGROUP_SIZE; id++) {
        for (uint32_t i = 0; i < job->probes[id].count; i++, actual += 4) {
            const probe *each = &job->probes[id].items[i];
            if (!are_close(actual, each->expected, job->tolerance)) {
                print_error("in invocation %u, %s is %s, not %s\n",
                            id,
                            each->code,
                            spell(actual),
                            spell(each->expected));
                wrong++;
            }
        }
    }
    if (wrong) {
        fail_test("%zu values are wrong%s%s",
                  wrong,
                  job->type ? " for " : "",
                  job->type ? job->type->name : "");
    }
}
