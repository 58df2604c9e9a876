"""Compile HLSL in a warm process, with spvb and with glslang as libraries."""

from pathlib import Path

from plot import write_plot
from programs import BUILD, build, call, validate
from report import Result, print_table
from shaders import SMALLEST, shader_of, size_of

PROGRAMS = {"glslang": "bench_library_peer", "spvb": "bench_library"}
SIZES = (250, 2000, 20000)
# A process repeats a small shader until it has compiled this many lines.
LINES_PER_PROCESS = 20000


def best_times(shader: Path, lines: int, rounds: int) -> dict[str, float]:
    """In milliseconds. The compilers take turns, so that both meet the same noise."""
    output = BUILD / "bench/library.spv"
    repeats = max(LINES_PER_PROCESS // lines, 3)
    best = dict.fromkeys(PROGRAMS, float("inf"))
    for done in range(rounds):
        for name, program in PROGRAMS.items():
            time, _ = call(BUILD / "bench" / program, shader, repeats, output).split()
            best[name] = min(best[name], int(time) / 1e6)
            if done == 0:
                validate(output, "vulkan1.0")
    return best


def run(rounds: int) -> list[Result]:
    build(*PROGRAMS.values())
    shaders = {len(SMALLEST.read_text().splitlines()): SMALLEST}
    shaders |= {lines: shader_of(lines) for lines in SIZES}
    columns = {lines: best_times(shader, lines, rounds) for lines, shader in shaders.items()}
    times = {name: {lines: best[name] for lines, best in columns.items()} for name in PROGRAMS}
    ratios = [best["glslang"] / best["spvb"] for best in columns.values()]

    sizes = [size_of(shader) for shader in shaders.values()]
    rows = [[name, *(f"{time:.3g}" for time in row.values())] for name, row in times.items()]
    rows.append(["speed of spvb", *(f"{ratio:.1f}x" for ratio in ratios)])
    print_table(["ms per compile", *sizes], rows)
    write_plot(BUILD / "performance.svg", "HLSL in a warm process", "lines", "ms", times)
    return [
        Result(f"HLSL in a warm process, {size}", "glslang as a library", ratio, 8)
        for size, ratio in zip(sizes, ratios)
    ]
