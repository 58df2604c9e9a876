// Picks a texture by an index that differs between pixels, and discards clear texels.
// args: --target-env vulkan1.3
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(set = 0, binding = 0) uniform sampler2D textures[];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint material;
layout(location = 0) out vec4 colour;

void main() {
    colour = texture(textures[nonuniformEXT(material)], uv);
    if (colour.a < 0.5) {
        discard;
    }
}
