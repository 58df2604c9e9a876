/* A tiled matrix product:  matrix_product OUTPUT.spv
 *
 * The buffers at bindings 0 and 1 hold square matrices of halves, row by row, and binding 2 gets
 * their product in floats. Their size is a push constant, and a multiple of the tile's. A workgroup
 * is one subgroup. It stages a tile of each factor in workgroup memory, and multiplies those as
 * cooperative matrices.
 *
 * The host specializes the subgroup size (0) and the tile's (1) to what the device has. */
#include "save.h"

#include <spvb/spvb.h>

static spvb_module *m;
static spvb_id u32;
static spvb_id tile;
static spvb_id size;

static spvb_id number(uint32_t value)
{
    return spvb_constant_uint(m, u32, value);
}

static spvb_place elements_at(uint32_t binding, spvb_id scalar)
{
    spvb_member elements = {.name = "elements", .type = spvb_type_runtime_array(m, scalar)};
    spvb_id block = spvb_type_block(m, "Matrix", SPVB_LAYOUT_STD430, &elements, 1);

    return spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, binding), 0);
}

static spvb_id builtin_lane(SpvBuiltIn builtin, const char *lane)
{
    return spvb_load(m, spvb_swizzle(m, spvb_builtin(m, builtin), lane));
}

static spvb_id index_of(spvb_id row, spvb_id column)
{
    return spvb_add(m, spvb_multiply(m, row, size), column);
}

/* for (i = first; i < end; ...) {  Returns i. */
static spvb_place begin_for(spvb_id first, spvb_id end)
{
    spvb_place counter = spvb_local(m, "i", u32);

    spvb_store(m, counter, first);
    spvb_loop(m);
    spvb_while(m, spvb_less(m, spvb_load(m, counter), end));
    return counter;
}

static void end_for(spvb_place counter, spvb_id step)
{
    spvb_store(m, counter, spvb_add(m, spvb_load(m, counter), step));
    spvb_end_loop(m);
}

/* The tile of `source` that starts at element `corner`. All invocations share the copying. */
static spvb_id stage(spvb_place source, spvb_id corner, SpvCooperativeMatrixUse use)
{
    spvb_id half = spvb_type_float(m, 16);
    spvb_id area = spvb_multiply(m, tile, tile);
    spvb_place staged = spvb_variable(m, "staged", SpvStorageClassWorkgroup,
                                      spvb_type_spec_array(m, half, area), SPVB_NO_ID);
    spvb_place counter = begin_for(builtin_lane(SpvBuiltInLocalInvocationId, "x"), area);
    spvb_id i = spvb_load(m, counter);
    spvb_id row = spvb_divide(m, i, tile);
    spvb_id at = spvb_add(m, corner, index_of(row, spvb_remainder(m, i, tile)));
    spvb_id element = spvb_load(m, spvb_index(m, source, at));

    spvb_store(m, spvb_index(m, staged, i), element);
    end_for(counter, builtin_lane(SpvBuiltInWorkgroupSize, "x"));
    spvb_barrier(m, SpvScopeWorkgroup, SpvScopeWorkgroup, SPVB_WORKGROUP_MEMORY);
    return spvb_cooperative_load(m, spvb_type_cooperative_matrix(m, half, tile, tile, use),
                                 spvb_field(m, staged, 0), tile,
                                 SpvCooperativeMatrixLayoutRowMajorKHR);
}

static void multiply(spvb_place left, spvb_place right, spvb_place product)
{
    spvb_id row = spvb_multiply(m, builtin_lane(SpvBuiltInWorkgroupId, "y"), tile);
    spvb_id column = spvb_multiply(m, builtin_lane(SpvBuiltInWorkgroupId, "x"), tile);
    spvb_id sum_type = spvb_type_cooperative_matrix(m, spvb_type_float(m, 32), tile, tile,
                                                    SpvCooperativeMatrixUseMatrixAccumulatorKHR);
    spvb_place sum = spvb_local(m, "sum", sum_type);

    spvb_store(m, sum, spvb_constant_float(m, sum_type, 0));
    spvb_place counter = begin_for(number(0), size);
    spvb_id inner = spvb_load(m, counter);
    spvb_id a = stage(left, index_of(row, inner), SpvCooperativeMatrixUseMatrixAKHR);
    spvb_id b = stage(right, index_of(inner, column), SpvCooperativeMatrixUseMatrixBKHR);
    spvb_store(m, sum, spvb_cooperative_product(m, a, b, spvb_load(m, sum)));
    spvb_barrier(m, SpvScopeWorkgroup, SpvScopeWorkgroup, SPVB_WORKGROUP_MEMORY);
    end_for(counter, tile);

    spvb_place corner = spvb_index(m, product, index_of(row, column));
    spvb_cooperative_store(m, spvb_load(m, sum), corner, size,
                           SpvCooperativeMatrixLayoutRowMajorKHR);
}

int main(int count, char **arguments)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    if (count != 2) {
        fputs("usage: matrix_product OUTPUT.spv\n", stderr);
        return 2;
    }
    options.target_env = "vulkan1.3";
    m = spvb_module_create(&options);
    u32 = spvb_type_uint(m, 32);
    spvb_id one = number(1);
    spvb_id subgroup_size = spvb_spec_constant(m, 0, number(32));
    tile = spvb_spec_constant(m, 1, number(16));
    spvb_member member = {.name = "size", .type = u32};
    spvb_id sizes = spvb_type_block(m, "Sizes", SPVB_LAYOUT_STD430, &member, 1);
    spvb_place pushed = spvb_variable(m, "sizes", SpvStorageClassPushConstant, sizes, SPVB_NO_ID);
    spvb_place left = elements_at(0, spvb_type_float(m, 16));
    spvb_place right = elements_at(1, spvb_type_float(m, 16));
    spvb_place product = elements_at(2, spvb_type_float(m, 32));

    spvb_spec_local_size(m, spvb_entry_begin(m, SpvExecutionModelGLCompute, "main"), subgroup_size,
                         one, one);
    size = spvb_load(m, spvb_field(m, pushed, 0));
    multiply(left, right, product);
    spvb_function_end(m);
    return save(m, arguments[1]);
}
