/* Fails each allocation of a build in turn. The result is always an error, and nothing leaks. */
#include "harness/spirv.h"

#include <spvb/spvb.h>
#include <stdlib.h>

typedef struct rationing {
    size_t failing; /* The number of the request that fails, from 1. */
    size_t requests;
    size_t held;
} rationing;

static void *allocate(void *user, size_t size)
{
    rationing *ration = user;

    if (++ration->requests == ration->failing) {
        return NULL;
    }
    ration->held++;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    ((rationing *)user)->held--;
    free(memory);
}

/* A function that gives work to every part of the builder, and to most passes. */
static spvb_id build_function(spvb_module *m, spvb_id source, uint32_t number)
{
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id i32 = spvb_type_int(m, 32);
    spvb_id wide = spvb_type_vector(m, f32, 5 + number % 9);
    spvb_id grid = spvb_type_matrix(m, spvb_type_vector(m, i32, 3), 2 + number % 3);
    spvb_member members[] = {{.name = "wide", .type = wide},
                             {.name = "grid", .type = grid, .flags = SPVB_MEMBER_ROW_MAJOR},
                             {.name = "flags", .type = spvb_type_array(m, spvb_type_bool(m), 40)}};
    spvb_id record = spvb_type_struct(m, "Record", members, 3);
    spvb_id block =
        spvb_type_block(m, "Data", SPVB_LAYOUT_STD430, &(spvb_member){.type = record}, 1);
    spvb_place data =
        spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, number), 0);
    spvb_id texture = spvb_type_image(m, f32, SpvDim2D, 0, SpvImageFormatUnknown);
    spvb_place image = spvb_resource(m, SpvStorageClassUniformConstant,
                                     spvb_type_sampled_image(m, texture), 1, number);
    spvb_id function = spvb_function(m, "work", spvb_type_void(m), NULL, 0);

    spvb_debug_location(m, source, number + 1, 1);
    spvb_debug_method(m, record, function);
    spvb_function_begin(m, function);
    spvb_place copy = spvb_local(m, "copy", record);
    spvb_store(m, copy, spvb_load(m, data));
    spvb_loop(m);
    spvb_id cells = spvb_load(m, spvb_field(m, copy, 1));
    spvb_while(m, spvb_any(m, spvb_less(m, cells, spvb_constant_int(m, i32, number))));
    spvb_id corner = spvb_extract(m, spvb_extract(m, cells, 0), 0);
    spvb_switch(m, spvb_op_freeze_khr(m, i32, corner));
    spvb_case(m, 1);
    spvb_continue(m);
    spvb_default(m);
    spvb_id texel = spvb_image(m, SPVB_IMAGE_SAMPLE, spvb_load(m, image),
                               spvb_constant_float(m, spvb_type_vector(m, f32, 2), 0.5), NULL);
    spvb_store(m, spvb_swizzle(m, spvb_field(m, copy, 0), "wzyx"), texel);
    spvb_end_switch(m);
    spvb_store(m, spvb_field(m, copy, 1), spvb_add(m, cells, cells));
    spvb_end_loop(m);
    spvb_id flag = spvb_load(m, spvb_field(m, spvb_field(m, copy, 2), 7));
    spvb_store(m, data, spvb_select(m, flag, spvb_load(m, copy), spvb_constant_null(m, record)));
    spvb_function_end(m);
    return function;
}

static spvb_module *build(const spvb_options *options, uint32_t function_count)
{
    spvb_module *m = spvb_module_create(options);

    spvb_debug_info(m, SPVB_DEBUG_FULL, SpvSourceLanguageUnknown, 1);
    spvb_id source = spvb_debug_source(m, "sample.txt", "the text");
    spvb_entry_begin(m, SpvExecutionModelFragment, "main");
    for (uint32_t i = 0; i < function_count; i++) {
        spvb_call(m, build_function(m, source, i), NULL, 0);
    }
    spvb_function_end(m);
    return m;
}

/* Builds, or else loads `binary`, and finishes. Returns how many requests that made. */
static size_t attempt(size_t failing, uint32_t function_count, const spvb_words *binary)
{
    rationing ration = {.failing = failing};
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words words;

    options.allocator = &(spvb_allocator){allocate, release, &ration};
    spvb_module *m = binary ? spvb_module_load(binary->data, binary->count * 4, &options)
                            : build(&options, function_count);
    assert_int_equal(spvb_finish(m, &words), failing ? SPVB_ERROR_MEMORY : SPVB_OK);
    assert_int_equal(words.count == 0, failing != 0);
    spvb_module_destroy(m);
    assert_int_equal(ration.held, 0);
    return ration.requests;
}

/* An arena asks for few, large blocks. Which call meets a request depends on all before it, so many
 * sizes are tried. */
static void every_allocation_of_a_build_may_fail(void **state)
{
    (void)state;
    for (uint32_t function_count = 1; function_count <= 24; function_count++) {
        size_t requests = attempt(0, function_count, NULL);
        for (size_t failing = 1; failing <= requests; failing++) {
            attempt(failing, function_count, NULL);
        }
    }
}

static void every_allocation_of_a_load_may_fail(void **state)
{
    (void)state;
    spvb_module *m = build(NULL, 24);
    spvb_words relaxed;

    assert_int_equal(spvb_serialize(m, &relaxed), SPVB_OK);
    for (size_t failing = attempt(0, 0, &relaxed); failing > 0; failing--) {
        attempt(failing, 0, &relaxed);
    }
    finish_module(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_of_a_build_may_fail),
        cmocka_unit_test(every_allocation_of_a_load_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
