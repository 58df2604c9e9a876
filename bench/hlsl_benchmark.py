"""Compile one HLSL shader in a whole process, with spvb and with glslang."""

import os
import time
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, cache_entry, validate
from report import Result, print_table

SOURCES = ROOT / "bench/hlsl"
RUNS_PER_ROUND = 5
LAYER_COUNT = 112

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


def write_layered_shader() -> Path:
    """The lighting shader under a long material, as a node editor would write one."""
    layers = [LAYER.format(n=n, scale=1 + n / 8, octaves=2 + n % 3) for n in range(LAYER_COUNT)]
    calls = [f"    top = layer{n}(input.uv, input.normal, top);\n" for n in range(LAYER_COUNT)]
    head, main, body = (SOURCES / "lighting.hlsl").read_text().partition("float4 main(")
    blend = f"    Layer top = {{color.rgb, 0}};\n{''.join(calls)}    color.rgb = top.color;\n"
    head += f"struct Layer {{ float3 color; float height; }};{''.join(layers)}\n\n"
    path = BUILD / "bench/layered.hlsl"
    path.write_text(head + main + body.replace("    clip(", f"{blend}    clip("))
    return path


def commands_for(shader: Path, output: Path) -> dict[str, list[str]]:
    files = [str(shader), "-o", str(output)]
    ours = [str(BUILD / "spvb"), "compile", "-T", "ps_6_0", *files]
    peer = [cache_entry("SPVB_GLSLANG"), "--quiet", "-V", "-D", "-S", "frag", "-e", "main", *files]
    return {
        "glslang": peer,
        "spvb": ours,
        "glslang -Od": [*peer, "-Od"],
        "spvb --no-validate": [*ours, "--no-validate"],
    }


def time_process(command: list[str]) -> float:
    """In milliseconds. subprocess would add more than spvb takes."""
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, {}), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise BenchmarkError(f"{' '.join(command)} failed")
    return elapsed * 1000


def best_times(shader: Path, rounds: int) -> dict[str, float]:
    """The commands take turns, so that all meet the same noise."""
    output = BUILD / "bench/hlsl.spv"
    commands = commands_for(shader, output)
    best = dict.fromkeys(commands, float("inf"))
    for done in range(rounds):
        for name, command in commands.items():
            for _ in range(RUNS_PER_ROUND):
                output.unlink(missing_ok=True)
                best[name] = min(best[name], time_process(command))
            if done == 0:
                validate(output, "vulkan1.0")
    return best


def run(rounds: int) -> list[Result]:
    build("spvb_cli")
    shaders = [SOURCES / "tonemap.hlsl", SOURCES / "lighting.hlsl", write_layered_shader()]
    columns = [best_times(shader, rounds) for shader in shaders]

    sizes = [f"{len(shader.read_text().splitlines()):,} lines" for shader in shaders]
    rows = [[f"`{name}`", *(f"{column[name]:.1f}" for column in columns)] for name in columns[0]]
    validated = [column["glslang"] / column["spvb"] for column in columns]
    alone = [column["glslang -Od"] / column["spvb --no-validate"] for column in columns]
    rows.insert(2, ["speed of spvb", *(f"{ratio:.1f}x" for ratio in validated)])
    rows.append(["speed of spvb", *(f"{ratio:.1f}x" for ratio in alone)])
    print_table(["ms per process", *sizes], rows)
    checked, unchecked = "one HLSL shader, whole process, validated", "the same, `--no-validate`"
    return [
        Result(f"{checked}, {sizes[0]}", "`glslang -V -D`", validated[0], 10),
        Result(f"{checked}, {sizes[1]}", "`glslang -V -D`", validated[1], 8),
        Result(f"{unchecked}, {sizes[0]}", "`glslang -V -D -Od`", alone[0], 20),
        Result(f"{unchecked}, {sizes[1]}", "`glslang -V -D -Od`", alone[1], 20),
    ]
