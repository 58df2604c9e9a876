/* An OpenCL kernel:  kernel OUTPUT.spv
 *
 *     kernel void turn(global float2 *points, global int *cells, float angle, int shift) {
 *         size_t i = get_global_id(0);
 *         points[i] = float2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * points[i];
 *         cells[i] = clamp((int)points[i].x / 2 + shift, -3, 3);
 *     }
 *
 * The calls are those of a shader. A kernel's SPIR-V has no matrices and no signed types, and takes
 * its maths from OpenCL.std, which the builder and postprocess see to. */
#include "save.h"

#include <spvb/spvb.h>

static spvb_id rotation(spvb_module *m, spvb_id pair, spvb_id angle)
{
    spvb_id cosine = spvb_maths(m, SPVB_COS, &angle, 1);
    spvb_id sine = spvb_maths(m, SPVB_SIN, &angle, 1);
    spvb_id scalars[] = {cosine, sine, spvb_negate(m, sine), cosine};

    return spvb_construct(m, spvb_type_matrix(m, pair, 2), scalars, 4);
}

static spvb_id cell_of(spvb_module *m, spvb_id point, spvb_id shift)
{
    spvb_id i32 = spvb_type_int(m, 32);
    spvb_id x = spvb_convert(m, i32, spvb_extract(m, point, 0));
    spvb_id cell = spvb_add(m, spvb_divide(m, x, spvb_constant_int(m, i32, 2)), shift);
    spvb_id high = spvb_constant_int(m, i32, 3);

    return spvb_maths(m, SPVB_CLAMP, (spvb_id[]){cell, spvb_negate(m, high), high}, 3);
}

static spvb_place element(spvb_module *m, size_t parameter, spvb_id index)
{
    return spvb_dereference(m, spvb_offset_pointer(m, spvb_parameter(m, parameter), index));
}

int main(int count, char **arguments)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    if (count != 2) {
        fputs("usage: kernel OUTPUT.spv\n", stderr);
        return 2;
    }
    options.target_env = "opencl3.0";
    spvb_module *m = spvb_module_create(&options);
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id i32 = spvb_type_int(m, 32);
    spvb_id pair = spvb_type_vector(m, f32, 2);
    spvb_id points = spvb_type_pointer(m, SpvStorageClassCrossWorkgroup, pair);
    spvb_id cells = spvb_type_pointer(m, SpvStorageClassCrossWorkgroup, i32);

    spvb_kernel_begin(m, "turn", (spvb_id[]){points, cells, f32, i32}, 4);
    spvb_id i = spvb_load(m, spvb_swizzle(m, spvb_builtin(m, SpvBuiltInGlobalInvocationId), "x"));
    spvb_place point = element(m, 0, i);
    spvb_id matrix = rotation(m, pair, spvb_parameter(m, 2));
    spvb_id turned = spvb_product(m, matrix, spvb_load(m, point));
    spvb_id cell = cell_of(m, turned, spvb_parameter(m, 3));
    spvb_store(m, point, turned);
    spvb_store(m, element(m, 1, i), cell);
    spvb_function_end(m);
    return save(m, arguments[1]);
}
