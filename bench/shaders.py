"""Pixel shaders of any size, in the HLSL that both spvb and glslang take."""

from pathlib import Path

from programs import BUILD, ROOT

SOURCES = ROOT / "bench/hlsl"
SMALLEST = SOURCES / "tonemap.hlsl"

LAYER = """
Layer layer{n}(float2 uv, float3 normal, Layer below)
{{
    float2 scaled = uv * {scale:.2f} + float2({n} * 0.013, baseColor.a);
    float4 texel = colorMap.Sample(repeating, scaled);
    float weight = saturate(dot(normal, normalize(float3({n}, 40, 7))) - texel.a);
    for (int octave = 1; octave <= {octaves}; octave++) {{
        weight *= 0.5 + 0.5 * sin(dot(scaled, float2(12.9, 78.2)) * octave);
    }}
    if (weight < alphaCutoff) {{
        return below;
    }}
    Layer result;
    result.color = lerp(below.color, texel.rgb, weight);
    result.height = max(below.height, weight * {scale:.2f});
    return result;
}}"""


def shader_of(lines: int) -> Path:
    """The lighting shader under as many layers of material as fit, like a node editor's."""
    head, main, body = (SOURCES / "lighting.hlsl").read_text().partition("float4 main(")
    head += "struct Layer { float3 color; float height; };"
    before, after = "    Layer top = {color.rgb, 0};\n", "    color.rgb = top.color;\n"
    room = lines - (head + body + before + after).count("\n") - 1
    count, spare = divmod(room, LAYER.count("\n") + 1)
    layers = [LAYER.format(n=n, scale=1 + n / 8, octaves=2 + n % 3) for n in range(count)]
    calls = [f"    top = layer{n}(input.uv, input.normal, top);\n" for n in range(count)]
    body = body.replace("    clip(", f"{before}{''.join(calls)}{after}    clip(")
    path = BUILD / f"bench/layered-{lines}.hlsl"
    path.write_text(head + "".join(layers) + "\n" * (1 + spare) + main + body)
    return path


def size_of(shader: Path) -> str:
    return f"{len(shader.read_text().splitlines()):,} lines"
