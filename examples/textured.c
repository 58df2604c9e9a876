/* Builds a vertex and a fragment shader in one module. In GLSL they would be
 *
 *     layout(push_constant) uniform Draw { mat2 transform; vec4 tint; };
 *
 *     layout(location = 0) in vec2 corner;
 *     layout(location = 1) in vec2 corner_uv;
 *     layout(location = 0) out vec2 coordinate;
 *     void place() {
 *         gl_Position.xy = transform * corner;
 *         gl_Position.zw = vec2(0, 1);
 *         coordinate = corner_uv;
 *     }
 *
 *     layout(binding = 0) uniform texture2D picture;
 *     layout(binding = 1) uniform sampler filtering;
 *     layout(location = 0) in vec2 coordinate;
 *     layout(location = 0) out vec4 color;
 *     void paint() { color = tint * texture(sampler2D(picture, filtering), coordinate); }
 */
#include "save.h"

#include <spvb/spvb.h>

static spvb_id floats(spvb_module *m, uint32_t lanes)
{
    return spvb_type_vector(m, spvb_type_float(m, 32), lanes);
}

static void build_vertex_shader(spvb_module *m, spvb_place transform)
{
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id zero = spvb_constant_float(m, f32, 0);
    spvb_id one = spvb_constant_float(m, f32, 1);

    spvb_entry_begin(m, SpvExecutionModelVertex, "place");
    spvb_place position = spvb_builtin(m, SpvBuiltInPosition);
    spvb_id corner = spvb_load(m, spvb_input(m, floats(m, 2), 0));
    spvb_id corner_uv = spvb_load(m, spvb_input(m, floats(m, 2), 1));

    spvb_id xy = spvb_product(m, spvb_load(m, transform), corner);
    spvb_store(m, spvb_swizzle(m, position, "xy"), xy);
    spvb_id zw = spvb_construct(m, floats(m, 2), (spvb_id[]){zero, one}, 2);
    spvb_store(m, spvb_swizzle(m, position, "zw"), zw);
    spvb_store(m, spvb_output(m, floats(m, 2), 0), corner_uv);
    spvb_function_end(m);
}

static void build_fragment_shader(spvb_module *m, spvb_place tint)
{
    spvb_id texture =
        spvb_type_image(m, spvb_type_float(m, 32), SpvDim2D, 0, SpvImageFormatUnknown);
    spvb_place picture = spvb_resource(m, SpvStorageClassUniformConstant, texture, 0, 0);
    spvb_place filtering =
        spvb_resource(m, SpvStorageClassUniformConstant, spvb_type_sampler(m), 0, 1);
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;

    spvb_entry_begin(m, SpvExecutionModelFragment, "paint");
    spvb_id coordinate = spvb_load(m, spvb_input(m, floats(m, 2), 0));
    options.sampler = spvb_load(m, filtering);
    spvb_id texel = spvb_image(m, SPVB_IMAGE_SAMPLE, spvb_load(m, picture), coordinate, &options);
    spvb_id color = spvb_multiply(m, spvb_load(m, tint), texel);

    spvb_store(m, spvb_output(m, floats(m, 4), 0), color);
    spvb_function_end(m);
}

static void build(spvb_module *m)
{
    spvb_id mat2 = spvb_type_matrix(m, floats(m, 2), 2);
    spvb_id vec4 = floats(m, 4);
    spvb_member members[] = {{.name = "transform", .type = mat2}, {.name = "tint", .type = vec4}};
    spvb_id block = spvb_type_block(m, "Draw", SPVB_LAYOUT_STD430, members, 2);
    spvb_place draw = spvb_variable(m, "draw", SpvStorageClassPushConstant, block, SPVB_NO_ID);

    build_vertex_shader(m, spvb_field(m, draw, 0));
    build_fragment_shader(m, spvb_field(m, draw, 1));
}

int main(int count, char **arguments)
{
    spvb_module *m = spvb_module_create(NULL);

    build(m);
    return save(m, count > 1 ? arguments[1] : "textured.spv");
}
