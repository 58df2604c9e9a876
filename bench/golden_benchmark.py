"""Check 1,000 HLSL shaders against their goldens, with spvb and with a script."""

import os
import shutil
import time
from pathlib import Path

from programs import BUILD, BenchmarkError, build, cache_entry, call
from report import Result, print_table
from shaders import SOURCES

SHADER_COUNT = 1000
FUNCTIONS = ("sin", "cos", "exp2", "saturate", "frac", "abs", "sqrt")

# What a team writes for itself. Its arguments: glslang, spirv-dis, a shader, and "cp" or "diff".
SCRIPT = """set -e
"$1" --quiet -V -D -S frag -e main "$3" -o "$3.spv"
"$2" "$3.spv" -o "$3.new"
"$4" "$3.new" "$3.golden"
"""


def write_shaders(folder: Path) -> list[Path]:
    """The tone mapper and the lighting shader by turns, each with a grading step of its own."""
    sources = [(SOURCES / name).read_text() for name in ("tonemap.hlsl", "lighting.hlsl")]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    paths = [folder / f"shader{number:04}.hlsl" for number in range(SHADER_COUNT)]
    for number, path in enumerate(paths):
        head, last, tail = sources[number % 2].rpartition("    return float4(")
        steps = [
            f"    color = {FUNCTIONS[(number + step) % len(FUNCTIONS)]}(color * {number}.{step});\n"
            for step in range(1, 2 + number % 3)
        ]
        path.write_text(f"// args: -T ps_6_0\n{head}{''.join(steps)}{last}{tail}")
    return paths


def time_script(folder: Path, shaders: list[Path], jobs: int) -> float:
    """Stores the script's goldens, then times one run against them."""
    glslang = Path(cache_entry("SPVB_GLSLANG"))
    disassembler = Path(cache_entry("SPVB_VALIDATOR")).with_name("spirv-dis")
    (folder / "check.sh").write_text(SCRIPT)
    (folder / "names").write_text("".join(f"{shader.name}\n" for shader in shaders))
    each = ["xargs", "-a", "names", "-P", jobs, "-I{}", "sh", "check.sh", glslang, disassembler]
    call(*each, "{}", "cp", folder=folder)
    start = time.perf_counter()
    call(*each, "{}", "diff", folder=folder)
    return time.perf_counter() - start


def time_spvb(folder: Path, jobs: int) -> float:
    start = time.perf_counter()
    summary = call(BUILD / "spvb", "golden", folder, "-j", jobs)
    elapsed = time.perf_counter() - start
    if summary != f"{SHADER_COUNT} passed, 0 failed\n":
        raise BenchmarkError(f"spvb golden did not check every shader: {summary}")
    return elapsed


def run(rounds: int) -> list[Result]:
    build("spvb_cli")
    folder = BUILD / "bench/golden"
    shaders = write_shaders(folder)
    jobs = os.cpu_count() or 1
    call(BUILD / "spvb", "golden", folder, "--update")
    times = sorted(time_spvb(folder, jobs) for _ in range(rounds))
    # The script is run once, so it is held against our median and not our best.
    ours = times[rounds // 2]
    script = time_script(folder, shaders, jobs)

    peer = "glslang, `spirv-dis` and `diff`"
    rows = [[peer, f"{script:.2f}"], ["`spvb golden`", f"{ours:.2f}"]]
    print_table([f"{SHADER_COUNT:,} shaders, -j {jobs}", "seconds"], rows)
    return [Result(f"golden run over {SHADER_COUNT:,} HLSL shaders", peer, script / ours, 10)]
