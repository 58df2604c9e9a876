"""Compile one HLSL shader in a whole process, with spvb and with glslang."""

import os
import time
from pathlib import Path

from programs import BUILD, BenchmarkError, build, cache_entry, validate
from report import Result, print_table
from shaders import SMALLEST, shader_of, size_of

RUNS_PER_ROUND = 5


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
    shaders = [SMALLEST, shader_of(250), shader_of(2000)]
    columns = [best_times(shader, rounds) for shader in shaders]

    sizes = [size_of(shader) for shader in shaders]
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
