// Only the inputs that GetAttributeAtVertex reads become arrays. The unused one keeps its location.
// args: -T ps_6_1 --target-env vulkan1.1 -fspv-reflect
float3 blend(nointerpolation float3 value, float3 weights) {
    return GetAttributeAtVertex(value, 0) * weights.x + GetAttributeAtVertex(value, 1) * weights.y +
           GetAttributeAtVertex(value, 2) * weights.z;
}

float3 main(float unused : UNUSED, nointerpolation float3 colour : COLOUR,
            nointerpolation float3 normal : NORMAL, nointerpolation float3 tint : TINT,
            noperspective float3 weights : SV_Barycentrics) : SV_Target2 {
    return blend(colour, weights) * tint + blend(normal, weights) + colour;
}
