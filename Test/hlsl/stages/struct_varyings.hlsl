// Arrays of structs between two stages that declare them apart. Only the pixel shader has `centroid`,
// or `nointerpolation` on a whole array. It evaluates elements through copies and parameters.
// args: -T lib_6_5 --target-env vulkan1.1
// require: %in_var_LAYERS = OpVariable %_ptr_Input__arr_SampledLayer_uint_2
// require: %in_var_CODES = OpVariable %_ptr_Input__arr_Code_uint_2
#include "screen.hlsli"

struct Layer { float2 uv; float depth; };
struct SampledLayer { float2 uv; centroid float depth; };
struct Code { uint low : 4; uint high : 4; int2x2 cells; };
struct Tag { float weight; int number; };
struct Switch { bool is_on; uint level; };
struct Step { float smooth; nointerpolation float first; };

[shader("vertex")]
void vertex(uint id : SV_VertexID, out float4 position : SV_Position, out Layer layers[2] : LAYERS,
            out Layer still[2] : STILL, out Code codes[2] : CODES, out Tag tags[2] : TAGS,
            out Tag still_tags[2] : STILL_TAGS, out Switch switches[2] : SWITCHES,
            out Step steps[2] : STEPS) {
    float2 uv = cornerUv(id);
    position = positionOf(uv);
    for (int i = 0; i < 2; i++) {
        Layer layer = {uv * (i + 1), i + id};
        Code code = {1 + i, 3 + i + id, 0, 0, 10 * i, 0};
        Tag tag = {uv.y, 100 * (i + 1) + id};
        Switch state = {i, 1000};
        Step step = {uv.x, id + 5 * i};
        layers[i] = still[i] = layer;
        codes[i] = code;
        tags[i] = still_tags[i] = tag;
        switches[i] = state;
        steps[i] = step;
    }
}

float quarterRight(SampledLayer layer) { return EvaluateAttributeSnapped(layer.uv, int2(4, 0)).x; }

[shader("pixel")]
float4 pixel(float4 position : SV_Position, SampledLayer layers[2] : LAYERS,
             nointerpolation Layer still[2] : STILL, Code codes[2] : CODES, Tag tags[2] : TAGS,
             nointerpolation Tag still_tags[2] : STILL_TAGS, Switch switches[2] : SWITCHES,
             Step steps[2] : STEPS) : SV_Target {
    uint column = position.x;
    SampledLayer second = layers[1];
    float down = second.uv.y;
    Tag tag = tags[1];
    return float4(quarterRight(layers[0]) + 10 * quarterRight(second),
                  EvaluateAttributeSnapped(down, int2(0, 4)) + 10 * EvaluateAttributeCentroid(tag.weight),
                  codes[column].high + codes[column].cells._21 + tags[column].number +
                      still_tags[column].weight + switches[column].is_on * switches[column].level,
                  steps[column].smooth + steps[column].first + 10 * still[column].depth);
}
