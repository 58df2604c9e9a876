"""Compile 500 shaders in one run: HLSL on one core and on two, and GLSL against glslang."""

import os
import shlex
import shutil
import time
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, cache_entry, validate
from report import Result, print_table
from shaders import SMALLEST, shader_of

COUNT = 500
CORES = 2
FOLDER = BUILD / "bench/batch"
OUTPUTS = FOLDER / "out"


def write_inputs(models: list[Path]) -> list[str]:
    """Copies of the models in turn."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    paths = [FOLDER / f"{number}{models[0].suffix}" for number in range(COUNT)]
    for number, path in enumerate(paths):
        shutil.copyfile(models[number % len(models)], path)
    return [str(path) for path in paths]


def wait_for_one() -> None:
    if os.wait()[1] != 0:
        raise BenchmarkError(f"a shader in {FOLDER} did not compile")


def time_commands(commands: list[list[str]]) -> float:
    """Runs them CORES at a time into an empty folder, and checks what they made. In seconds."""
    shutil.rmtree(OUTPUTS, ignore_errors=True)
    OUTPUTS.mkdir()
    start = time.perf_counter()
    for started, command in enumerate(commands):
        if started >= CORES:
            wait_for_one()
        os.posix_spawn(command[0], command, {})
    for _ in commands[:CORES]:
        wait_for_one()
    elapsed = time.perf_counter() - start
    modules = sorted(OUTPUTS.iterdir())
    if len(modules) != COUNT:
        raise BenchmarkError(f"{commands[0][0]} wrote {len(modules)} modules, not {COUNT}")
    validate(modules[-1], "vulkan1.0")
    return elapsed


def spvb(inputs: list[str], *options: str) -> list[str]:
    return [str(BUILD / "spvb"), "compile", *inputs, *options, "-o", str(OUTPUTS)]


def write_permutations(model: Path) -> list[list[str]]:
    """The arguments that compile one source with each value of a macro."""
    head, _, tail = model.read_text().rpartition("}")
    source = FOLDER / f"permuted{model.suffix}"
    source.write_text(f"{head}    if (gl_FragCoord.x > VARIANT) discard;\n}}{tail}")
    return [
        [str(source), f"-DVARIANT={number}", "-o", str(OUTPUTS / f"{number}.spv")]
        for number in range(COUNT)
    ]


def spvb_list(lines: list[list[str]]) -> list[str]:
    path = FOLDER / "permutations.list"
    path.write_text("".join(f"{shlex.join(line)}\n" for line in lines))
    return [str(BUILD / "spvb"), "compile", "--list", str(path), f"-j{CORES}"]


def run(rounds: int) -> list[Result]:
    build("spvb_cli")
    hlsl = write_inputs([SMALLEST, shader_of(250)])
    glsl = write_permutations(ROOT / "bench/glsl/lighting.frag")
    halves = hlsl[: COUNT // 2], hlsl[COUNT // 2 :]
    ways = {
        "HLSL, `-j1`": [spvb(hlsl, "-Tps_6_0", "-j1")],
        "HLSL, `-j2`": [spvb(hlsl, "-Tps_6_0", "-j2")],
        "HLSL, two processes with half each": [spvb(half, "-Tps_6_0", "-j1") for half in halves],
        "GLSL permutations, `--list` with `-j2`": [spvb_list(glsl)],
    }
    timings = [[time_commands(commands) for commands in ways.values()] for _ in range(rounds)]
    best = [min(column) for column in zip(*timings)]
    # This takes longer than all the rest, and is itself the sum of many runs.
    peer = time_commands([[cache_entry("SPVB_GLSLANG"), "--quiet", "-V", *line] for line in glsl])

    rows = [*zip(ways, best), ("GLSL, a glslang process each, two at a time", peer)]
    print_table([f"{COUNT} shaders", "seconds"], [[name, f"{took:.2f}"] for name, took in rows])
    serial, parallel, _, together = best
    return [
        Result(f"{COUNT} HLSL shaders with `-j2`", "`-j1`", serial / parallel, 1.8, "{:.2f}x"),
        Result(
            f"{COUNT} GLSL permutations in a list", "a glslang process each", peer / together, 20
        ),
    ]
