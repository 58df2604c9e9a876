// Mesa 22 crashes on an OpCopyLogical of a block, or between structs whose names differ. So a block
// is taken apart, and each type that stands for `Light` has its names.
// args: -T cs_6_0 --target-env vulkan1.3
// forbid: OpCopyLogical %Scene
// require: OpCompositeConstruct %Scene
// count: 3 OpName \S+ "Light"
// count: 3 OpMemberName \S+ 1 "is_on"
struct Light {
    float3 colour;
    bool is_on;
};
struct Scene {
    float2 range[2];
    uint count;
};
struct Lights {
    Light all[32];
};
ConstantBuffer<Scene> scene;
StructuredBuffer<Lights> lights;
RWStructuredBuffer<float> Out;

float reach(Scene of) { return of.range[of.count].y; }
float red(Lights of, uint i) { return of.all[i].is_on ? of.all[i].colour.r : 0; }

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[0] = reach(scene) + red(lights[0], i); }
