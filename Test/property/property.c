#include "property/property.h"

#include "harness/gpu.h"
#include "harness/spirv.h"
#include "property/generate.h"
#include "property/layout.h"

#include <spvb/optimize.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* What a buffer holds where it has no scalar. No store may change that. */
    PADDING = 0xa5,
    TAIL_BYTES = 32,
};

typedef struct optimization_level {
    const char *name;
    unsigned goals;
} optimization_level;

static const optimization_level levels[] = {{"unoptimized", SPVB_OPTIMIZE_NOTHING},
                                            {"optimized for speed", SPVB_OPTIMIZE_SPEED},
                                            {"optimized for size", SPVB_OPTIMIZE_SIZE}};

typedef struct test_run {
    const test_profile *profile;
    uint64_t seed;
    uint64_t end_seed;
    const char *target;
    const optimization_level *level;
} test_run;

/* The IEEE bits of a whole number that the type holds exactly. */
static uint64_t float_bits(const value_type *scalar, cell value)
{
    int fraction_bits = (const int[]){10, 23, 52}[scalar->bits / 32];
    int bias = (1 << ((int)scalar->bits - fraction_bits - 2)) - 1;
    int exponent = 0;
    double fraction = 2 * frexp(fabs((double)value), &exponent) - 1;

    if (value == 0) {
        return 0;
    }
    return (uint64_t)(value < 0) << (scalar->bits - 1) |
           (uint64_t)(exponent - 1 + bias) << fraction_bits |
           (uint64_t)ldexp(fraction, fraction_bits);
}

static size_t byte_count(buffer_map map)
{
    return (size_t)(map.size + TAIL_BYTES) / 4 * 4;
}

/* A buffer's bytes, from the variables' values or, if `values` is NULL, from their first ones. */
static uint8_t *buffer_bytes(const buffer_node *buffer, buffer_map map, cell *const *values)
{
    uint8_t *bytes = SPVB_NEW(test_arena(), uint8_t, byte_count(map));

    memset(bytes, PADDING, byte_count(map));
    for (uint32_t i = 0; i < buffer->members.count; i++) {
        const variable_node *member = buffer->members.items[i];
        const cell *cells = values ? values[member->number] : member->initial;
        for (uint32_t j = 0; j < member->type->cell_count; j++) {
            const value_type *scalar = cell_type(member->type, j);
            uint64_t bits =
                scalar->kind == FLOATING ? float_bits(scalar, cells[j]) : (uint64_t)cells[j];
            memcpy(bytes + map.cell_offsets[i][j], &bits, scalar->bits / 8);
        }
    }
    return bytes;
}

/* Vulkan lets a zero have either sign, so `actual` is first given the one that is expected. */
static void compare_member(const variable_node *member, const uint32_t *offsets, uint8_t *actual,
                           const uint8_t *expected)
{
    for (uint32_t i = 0; i < member->type->cell_count; i++) {
        const value_type *scalar = cell_type(member->type, i);
        uint64_t bits = 0;
        uint64_t expected_bits = 0;
        memcpy(&bits, actual + offsets[i], scalar->bits / 8);
        memcpy(&expected_bits, expected + offsets[i], scalar->bits / 8);
        if (scalar->kind == FLOATING && bits == UINT64_C(1) << (scalar->bits - 1)) {
            bits = 0;
            memcpy(actual + offsets[i], &bits, scalar->bits / 8);
        }
        if (bits != expected_bits) {
            fail_test("scalar %u of v%u, at offset %u, is 0x%" PRIx64 " and should be 0x%" PRIx64,
                      i, member->number, offsets[i], bits, expected_bits);
        }
    }
}

static void compare_buffer(const buffer_node *buffer, uint8_t *actual, cell *const *values)
{
    buffer_map map = map_buffer(buffer);
    const uint8_t *expected = buffer_bytes(buffer, map, values);

    for (uint32_t i = 0; i < buffer->members.count; i++) {
        compare_member(buffer->members.items[i], map.cell_offsets[i], actual, expected);
    }
    for (size_t i = 0; i < byte_count(map); i++) {
        if (actual[i] != expected[i]) {
            fail_test("the padding at offset %zu was overwritten", i);
        }
    }
}

static void run_and_compare(const program_node *program, spvb_words words, cell *const *values)
{
    gpu_resource resources[BUFFER_COUNT];
    gpu_compute compute = {.shader.words = words, .inputs.resources = resources};

    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        const buffer_node *each = &program->buffers[i];
        buffer_map map = map_buffer(each);
        uint8_t *bytes = buffer_bytes(each, map, NULL);
        if (each->storage == SpvStorageClassPushConstant) {
            compute.inputs.push_constants = bytes;
            compute.inputs.push_constants_size = byte_count(map);
        } else {
            resources[compute.inputs.resource_count++] =
                each->storage == SpvStorageClassUniform
                    ? gpu_uniform_buffer(0, i, bytes, byte_count(map))
                    : gpu_storage_buffer(0, i, bytes, byte_count(map));
        }
    }
    gpu_dispatch(&compute);
    for (size_t i = 0; i < compute.inputs.resource_count; i++) {
        if (resources[i].result) {
            compare_buffer(&program->buffers[resources[i].binding], resources[i].result, values);
        }
    }
}

/* All that follows the entry point, and so the capabilities and extensions. */
static spvb_words code_of(spvb_words words)
{
    size_t start = 5;

    while ((words.data[start] & SpvOpCodeMask) != SpvOpExecutionMode) {
        start += words.data[start] >> SpvWordCountShift;
    }
    return (spvb_words){words.data + start, words.count - start};
}

static bool is_same_code(spvb_words a, spvb_words b)
{
    return a.data && a.count == b.count && memcmp(a.data, b.data, a.count * sizeof *a.data) == 0;
}

static spvb_words optimize_module(spvb_module *module, unsigned goals)
{
    spvb_words words = {0};

    if (spvb_optimize(module, goals) != SPVB_OK || spvb_serialize(module, &words) != SPVB_OK) {
        fail_test("the module failed: %s", spvb_error_message(module));
    }
    uint32_t *copy = SPVB_NEW(test_arena(), uint32_t, words.count);
    words.data = memcpy(copy, words.data, words.count * sizeof *copy);
    assert_valid(words, spvb_module_target(module));
    spvb_module_destroy(module);
    return words;
}

/* Every module is validated. Most of the time goes to the driver's compiler, so a module does not
 * run if the one before had the same code. */
static void check_targets(test_run *run, const program_node *program, cell *const *values,
                          spvb_words *last_code)
{
    for (const char *const *target = run->profile->targets; *target; target++) {
        run->target = *target;
        spvb_module *module = build_program(program, *target);
        unsigned goals = run->level->goals;
        spvb_words words = goals ? optimize_module(module, goals) : finish_module(module);
        if (getenv("SPVB_SHOW")) {
            printf("; %s, %s\n%s\n", *target, run->level->name, disassemble(words));
            fflush(stdout);
        }
        if (!is_same_code(*last_code, code_of(words))) {
            run_and_compare(program, words, values);
        }
        *last_code = code_of(words);
    }
}

static void check_seed(test_run *run)
{
    dice_state dice = {run->seed};
    const program_node *program = NULL;
    cell **values = NULL;
    spvb_words last_code = {0};

    while (!values) {
        program = random_program(&dice, run->profile);
        values = evaluate_program(program);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(levels); i++) {
        run->level = &levels[i];
        check_targets(run, program, values, &last_code);
    }
}

static void programs_compute_what_c_does(void **state)
{
    test_run *run = *state;

    for (; run->seed < run->end_seed; run->seed++) {
        check_seed(run);
        release_test_memory();
    }
}

/* It runs after a crash too. */
static int name_failed_seed(void **state)
{
    const test_run *run = *state;

    if (run->seed < run->end_seed) {
        print_error("Seed %" PRIu64 " failed for %s, %s. To see its modules, run this program with "
                    "SPVB_SHOW=1 and the arguments 1 %" PRIu64 ".\n",
                    run->seed, run->target, run->level->name, run->seed);
    }
    return 0;
}

static uint64_t parse_number(const char *text)
{
    char *end = NULL;
    uint64_t number = strtoull(text, &end, 10);

    return *end ? 0 : number;
}

int check_programs(const test_profile *profile, int argument_count, char **arguments)
{
    uint64_t count = argument_count > 1 ? parse_number(arguments[1]) : profile->default_count;
    uint64_t first_seed = argument_count > 2 ? parse_number(arguments[2]) : 1;
    test_run run = {profile, first_seed, first_seed + count, profile->targets[0], levels};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate_setup_teardown(
        programs_compute_what_c_does, NULL, name_failed_seed, &run)};

    if (argument_count > 3 || !first_seed || run.end_seed <= first_seed) {
        fprintf(stderr, "usage: %s [COUNT [FIRST_SEED]], each from 1\n", arguments[0]);
        return 2;
    }
    /* Each module runs once, so the driver's code generator need not take pains. */
    setenv("GALLIVM_PERF", "nopt", false);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
