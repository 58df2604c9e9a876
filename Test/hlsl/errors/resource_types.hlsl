// What a buffer or an array of resources cannot be.
// args: -T cs_6_0 --target-env vulkan1.1
// reject: 'nested' cannot hold 'Material'
// reject: 'materials' needs a length
// reject: the array 'weights' needs a length
struct Material { Texture2D albedo; };
StructuredBuffer<Material> nested;
Material materials[];
float weights[];

[numthreads(1, 1, 1)]
void main() {}
