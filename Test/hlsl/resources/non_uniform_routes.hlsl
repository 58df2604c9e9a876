// NonUniformResourceIndex survives a parameter, a result and a static, on an index and on the
// texture that it picks. An index without it stays unmarked, though it takes the same way.
// args(index-parameter): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=read(MARKED)"
// args(index-result): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=Pages[slot_of(id)][at]"
// args(index-static): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=(slot = MARKED, read_slot())"
// args(parameter): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=fetch(Pages[MARKED])"
// args(result): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=page_of(id)[at]"
// args(static): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=(page = Pages[MARKED], read_page())"
// args(field): -T ps_6_0 --target-env vulkan1.2 -D "ROUTE=material_of(id).colour()"
// golden: none
// require: OpCapability SampledImageArrayNonUniformIndexing
// forbid: OpCapability StorageImageArrayNonUniformIndexing
// at-most: 3 OpDecorate \S+ NonUniform
#define MARKED NonUniformResourceIndex(id)
Texture2D Pages[] : register(t0, space1);
RWTexture2D<float4> Targets[] : register(u0, space2);

static const uint2 at = 0;
static uint slot;
static Texture2D page;

struct Material {
    Texture2D albedo;
    float4 colour() { return albedo[at]; }
};

float4 read(uint index) { return Pages[index][at]; }
float4 read_slot() { return Pages[slot][at]; }
float4 read_page() { return page[at]; }
float4 fetch(Texture2D texture) { return texture[at]; }
uint slot_of(uint id) { return MARKED; }
Texture2D page_of(uint id) { return Pages[MARKED]; }
void write(RWTexture2D<float4> target, float4 colour) { target[at] = colour; }

Material material_of(uint id) {
    Material material = {Pages[MARKED]};
    return material;
}

void main(nointerpolation uint id : ID, nointerpolation uint target : TARGET) {
    write(Targets[target], ROUTE);
}
