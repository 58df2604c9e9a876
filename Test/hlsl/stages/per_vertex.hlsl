// Once GetAttributeAtVertex reads one, every `nointerpolation` input becomes an array, as in DXC.
// An integer that is flat without saying so does not. The unused input keeps its location.
// args: -T ps_6_1 --target-env vulkan1.1 -fspv-reflect
// args(read): -D READS=true
// args(ruled-out): -D READS=false
// count(read): 3 OpDecorate %in_var_\w+ PerVertexKHR
// count(read): 4 OpDecorate %in_var_\w+ Flat
// forbid: OpDecorate %in_var_STEPS PerVertexKHR
// forbid(ruled-out): PerVertexKHR
float3 blend(nointerpolation float3 value, float3 weights) {
    return GetAttributeAtVertex(value, 0) * weights.x + GetAttributeAtVertex(value, 1) * weights.y +
           GetAttributeAtVertex(value, 2) * weights.z;
}

float3 main(float unused : UNUSED, nointerpolation float3 colour : COLOUR,
            nointerpolation float3 normal : NORMAL, nointerpolation float3 tint : TINT,
            noperspective float3 weights : SV_Barycentrics, int steps : STEPS) : SV_Target2 {
    if (READS && steps) {
        return blend(colour, weights) * tint + blend(normal, weights) + colour;
    }
    return colour * steps;
}
