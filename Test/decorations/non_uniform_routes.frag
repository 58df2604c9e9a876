// NonUniform follows an index along each route, and only the descriptors that it picks are marked.
// args(result): --target-env vulkan1.2 -DINDEX=wrap(marked)
// args(other-call): --target-env vulkan1.2 -DINDEX=wrap(plain)
// args(out-parameter): --target-env vulkan1.2 -DINDEX=written
// args(other-out-parameter): --target-env vulkan1.2 -DINDEX=not_written
// args(private): --target-env vulkan1.2 -DINDEX=recall()
// args(loop): --target-env vulkan1.2 -DINDEX=late
// args(local-array): --target-env vulkan1.2 -DINDEX=list[1]
// args(buffer): --target-env vulkan1.2 -DINDEX=table.words[marked]
// args(first-invocation): --target-env vulkan1.2 -DINDEX=subgroupBroadcastFirst(marked)
// args(optimized): --target-env vulkan1.2 -DINDEX=recall() -O
// require(result): SampledImageArrayNonUniformIndexing
// forbid(other-call): SampledImageArrayNonUniformIndexing
// require(out-parameter): SampledImageArrayNonUniformIndexing
// forbid(other-out-parameter): SampledImageArrayNonUniformIndexing
// require(private): SampledImageArrayNonUniformIndexing
// require(loop): SampledImageArrayNonUniformIndexing
// require(local-array): SampledImageArrayNonUniformIndexing
// require(buffer): SampledImageArrayNonUniformIndexing
// forbid(first-invocation): SampledImageArrayNonUniformIndexing
// require(optimized): SampledImageArrayNonUniformIndexing
// count(result): 3 OpDecorate .* NonUniform
// count(buffer): 3 OpDecorate .* NonUniform
// count(first-invocation): 1 OpDecorate .* NonUniform
// golden: none
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) uniform sampler2D pages[];
layout(binding = 1) buffer Table { int words[]; } table;
layout(location = 0) flat in int plain;
layout(location = 0) out vec4 colour;

int kept;

int mask(int any) { return any & 3; }
int wrap(int any) { return mask(any); }
void copy(int from, out int to) { to = from; }
void keep(int any) { kept = any; }
int recall() { return kept; }
vec4 read(int index) { return texture(pages[index], vec2(0.5)); }

void main()
{
    int marked = nonuniformEXT(plain);
    int written, not_written, early = 0, late = 0, list[2];

    copy(marked, written);
    copy(plain, not_written);
    keep(marked);
    for (int i = 0; i < plain; i++) {
        late = early;
        early = marked;
    }
    list[plain] = wrap(marked);
    colour = read(INDEX);
}
