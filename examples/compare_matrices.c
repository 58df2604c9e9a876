/* Builds the compute shader that HLSL would write as
 *
 *     cbuffer Operands : register(b1) { float4x4 a, b; };
 *     RWStructuredBuffer<int4x4> results : register(u0);
 *     [numthreads(1, 1, 1)] void main() { results[0] = a == b; }
 *
 * SPIR-V has no matrix of bools or integers, and cannot compare matrices. The frontend asks for all
 * three anyway, and spvb_finish makes it legal. */
#include "save.h"

#include <spvb/spvb.h>

static void build(spvb_module *m)
{
    spvb_id float4x4 = spvb_type_matrix(m, spvb_type_vector(m, spvb_type_float(m, 32), 4), 4);
    spvb_id int4x4 = spvb_type_matrix(m, spvb_type_vector(m, spvb_type_int(m, 32), 4), 4);

    spvb_member inputs[] = {{.name = "a", .type = float4x4}, {.name = "b", .type = float4x4}};
    spvb_member output = {.name = "equal", .type = int4x4};
    spvb_id input_block = spvb_type_block(m, "Operands", SPVB_LAYOUT_STD140, inputs, 2);
    spvb_id output_block = spvb_type_block(m, "Results", SPVB_LAYOUT_STD430, &output, 1);
    spvb_place operands = spvb_resource(m, SpvStorageClassUniform, input_block, 0, 1);
    spvb_place results = spvb_resource(m, SpvStorageClassStorageBuffer, output_block, 0, 0);

    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    spvb_id a = spvb_load(m, spvb_field(m, operands, 0));
    spvb_id b = spvb_load(m, spvb_field(m, operands, 1));
    spvb_id equal = spvb_convert(m, int4x4, spvb_equal(m, a, b));
    spvb_store(m, spvb_field(m, results, 0), equal);
    spvb_function_end(m);
}

int main(int count, char **arguments)
{
    spvb_module *m = spvb_module_create(NULL);

    build(m);
    return save(m, count > 1 ? arguments[1] : "compare_matrices.spv");
}
