// An array of structs with a semantic is one variable. Only between stages, and only if some fields
// are flat and others not, it has a variable for each field, from the array's location on.
// args(vertex): -T vs_6_0 -E vertex
// args(pixel): -T ps_6_0 -E pixel
// args(located): -T ps_6_0 -E located
// require(vertex): %out_var_LAYERS = OpVariable %_ptr_Output__arr_Layer_uint_2
// require(vertex): OpDecorate %out_var_FOG Location 6
// require(vertex): %in_var_GIVEN = OpVariable %_ptr_Input__arr_Layer_uint_2
// require(pixel): %in_var_LAYERS = OpVariable %_ptr_Input__arr_Layer_uint_2
// require(pixel): InterpolateAtCentroid
// forbid(pixel): Flat
// require(located): OpDecorate %in_var_TAGS2 Location 5
// require(located): OpDecorate %in_var_TAGS2 Flat
// forbid(located): OpDecorate %in_var_TAGS3 Flat
struct Layer {
    float4 colour;
    float2 at[2];
};
struct Varyings {
    float4 position : SV_Position;
    Layer layers[2] : LAYERS;
    float fog : FOG;
};

Varyings vertex(Layer given[2] : GIVEN) {
    Varyings result = {given[0].colour, given, 1};
    return result;
}

float4 pixel(Varyings given) : SV_Target {
    return given.layers[given.fog > 0].at[1].x + EvaluateAttributeCentroid(given.layers[1].colour);
}

struct Tag {
    int number;
    float weight;
};

float4 located([[vk::location(3)]] Tag tags[2] : TAGS) : SV_Target {
    return tags[1].number * tags[1].weight;
}
