"""Time the optimizer beside spirv-opt -O, and the whole optimized compile beside DXC."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, cache_entry, call, validate
from report import Result, print_table
from shaders import SMALLEST, shader_of, size_of

RENDERER = ROOT / "examples/renderer"
TARGET = "vulkan1.2"
INPUT = BUILD / "bench/unoptimized.spv"
OUTPUT = BUILD / "bench/optimized.spv"


@dataclass(frozen=True)
class Group:
    """Shaders whose times are added up. Each is given by its arguments for DXC."""

    name: str
    shaders: list[list[str]]


def groups() -> list[Group]:
    pixel_shaders = [SMALLEST, shader_of(250), shader_of(2000)]
    renderer = [
        [str(RENDERER / shader["file"]), "-T", shader["profile"], "-E", shader["entry"]]
        + [f"-D{name}={values[-1]}" for name, values in shader["macros"].items()]
        for shader in json.loads((RENDERER / "shaders.json").read_text())
    ]
    return [
        *(Group(size_of(path), [[str(path), "-T", "ps_6_0"]]) for path in pixel_shaders),
        Group(f"the renderer's {len(renderer)}", renderer),
    ]


def processor_time(command: list[str]) -> float:
    """In milliseconds, of the process and its children."""
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    if status != 0:
        raise BenchmarkError(f"{' '.join(command)} failed")
    return (usage.ru_utime + usage.ru_stime) * 1000


def best_times(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    """The commands take turns, so that all meet the same noise."""
    best = dict.fromkeys(commands, float("inf"))
    for done in range(rounds):
        for name, command in commands.items():
            OUTPUT.unlink(missing_ok=True)
            best[name] = min(best[name], processor_time(command))
            if done == 0:
                validate(OUTPUT, TARGET)
    return best


def commands_for(shader: list[str], dxc: str | None) -> dict[str, list[str]]:
    """Neither optimizer validates, and both compilers do."""
    spvb = str(BUILD / "spvb")
    source = [*shader, f"-fspv-target-env={TARGET}"]
    files = [f"--target-env={TARGET}", str(INPUT), "-o", str(OUTPUT)]
    call(spvb, "compile", *source, "-o", INPUT)
    commands = {
        "spirv-opt -O": [cache_entry("SPVB_SPIRV_OPT"), "-O", "--skip-validation", *files],
        "spvb postprocess -O": [spvb, "postprocess", "-O", "--no-validate", *files],
        "spvb compile -O3": [spvb, "compile", "-O3", *source, "-Fo", str(OUTPUT)],
    }
    if dxc:
        commands["dxc -O3"] = [dxc, "-spirv", "-O3", *source, "-Fo", str(OUTPUT)]
    return commands


def time_group(group: Group, dxc: str | None, rounds: int) -> dict[str, float]:
    times = [best_times(commands_for(shader, dxc), rounds) for shader in group.shaders]
    return {name: sum(each[name] for each in times) for name in times[0]}


def find_dxc() -> str | None:
    """A `dxc` on the PATH may be spvb itself, so the user has to name it."""
    given = os.environ.get("DXC")
    if not given:
        print("DXC is not measured: set the variable DXC to its path.\n")
        return None
    found = shutil.which(given)
    if not found:
        raise BenchmarkError(f"the variable DXC names no program: {given}")
    return str(Path(found).resolve())


def run(rounds: int) -> list[Result]:
    build("spvb_cli")
    dxc = find_dxc()
    measured = groups()
    columns = [time_group(group, dxc, rounds) for group in measured]
    rows = [[f"`{name}`", *(f"{column[name]:.1f}" for column in columns)] for name in columns[0]]
    results = []
    for measure, ours, peer, goal in (
        ("the optimizer, whole process", "spvb postprocess -O", "spirv-opt -O", 30),
        ("an optimized compile, whole process, validated", "spvb compile -O3", "dxc -O3", 20),
    ):
        if peer in columns[0]:
            ratios = [f"{column[peer] / column[ours]:.1f}x" for column in columns]
            rows.append([f"speed against `{peer}`", *ratios])
            theirs, mine = (sum(column[name] for column in columns) for name in (peer, ours))
            results.append(Result(measure, f"`{peer}`", theirs / mine, goal))
    print_table(["ms of processor time", *(group.name for group in measured)], rows)
    return results
