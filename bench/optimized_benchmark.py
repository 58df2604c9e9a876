"""Count the instructions that are left after -O, with spvb and with glslang."""

from __future__ import annotations

import itertools
import os
import re
import statistics
import subprocess
from array import array
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, cache_entry
from report import Result, print_table
from shaders import SMALLEST, shader_of

STAGES = {"vs": "vert", "hs": "tesc", "ds": "tese", "gs": "geom", "ps": "frag", "cs": "comp"}
HEADER_WORDS = 5
# glslang inlines every call, and does not finish a test of calls that fan out.
MOST_SECONDS = 20
# OpSourceContinued to OpLine, OpNoLine and OpModuleProcessed: no driver runs them.
DEBUG_OPCODES = {*range(2, 9), 317, 330}
# Options that glslang has no twin of would make the two compile different programs.
PLAIN_OPTIONS = re.compile(
    r"^// args: -T (?P<profile>[vhdgpc]s_6_\d)(?: --target-env (?P<target>vulkan1\.\d))?$", re.M
)


@dataclass(frozen=True)
class Shader:
    path: Path
    profile: str
    target: str = "vulkan1.1"


def test_shaders() -> Iterator[Shader]:
    for path in sorted((ROOT / "Test/hlsl").rglob("*.hlsl")):
        text = path.read_text()
        options = PLAIN_OPTIONS.search(text)
        if options and text.count("// args:") == 1 and path.parent.name != "errors":
            yield Shader(path, options["profile"], options["target"] or "vulkan1.0")


def count_instructions(module: Path) -> int:
    words = array("I", module.read_bytes())
    count = 0
    at = HEADER_WORDS
    while at < len(words):
        count += words[at] & 0xFFFF not in DEBUG_OPCODES
        at += words[at] >> 16
    return count


def succeeds(*command: object) -> bool:
    words = [str(word) for word in command]
    try:
        return subprocess.run(words, capture_output=True, timeout=MOST_SECONDS).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def compare(number: int, shader: Shader) -> tuple[int, int] | None:
    """The counts of spvb and of glslang, unless one of them makes no valid module."""
    ours = BUILD / f"bench/optimized/{number}.spv"
    theirs = ours.with_suffix(".peer.spv")
    target = ["--target-env", shader.target]
    common = ["-O", *target, shader.path]
    spvb = [BUILD / "spvb", "compile", "-T", shader.profile]
    stage = STAGES[shader.profile[:2]]
    glslang = [cache_entry("SPVB_GLSLANG"), "-V", "-D", "-S", stage, "-e", "main"]
    if (
        succeeds(*glslang, "--auto-map-bindings", *common, "-o", theirs)
        and succeeds(cache_entry("SPVB_VALIDATOR"), "--scalar-block-layout", *target, theirs)
        and succeeds(*spvb, *common, "-o", ours)
    ):
        return count_instructions(ours), count_instructions(theirs)
    return None


def measure(name: str, shaders: list[Shader]) -> tuple[list[str], Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pairs = [pair for pair in pool.map(compare, itertools.count(), shaders) if pair]
    if not pairs:
        raise BenchmarkError(f"none of the {name} is compiled by both")
    ours, theirs = map(sum, zip(*pairs))
    ratios = [mine / peer for mine, peer in pairs]
    figures = (ours / theirs, statistics.median(ratios), max(ratios))
    row = [name, f"{len(pairs)} of {len(shaders)}", f"{ours:,}", f"{theirs:,}"]
    result = Result(
        f"instructions after `-O`, {name}", "`glslang -O`", figures[0], 1.05, "{:.2f}x", True
    )
    return [*row, *(f"{figure:.2f}x" for figure in figures)], result


def run(rounds: int) -> list[Result]:
    """Counts do not vary, so one round is enough."""
    del rounds
    build("spvb_cli")
    (BUILD / "bench/optimized").mkdir(parents=True, exist_ok=True)
    pixel_shaders = [SMALLEST, shader_of(250), shader_of(2000)]
    measured = [
        measure("pixel shaders", [Shader(path, "ps_6_0") for path in pixel_shaders]),
        measure("test shaders", list(test_shaders())),
    ]
    header = ["", "both compile", "spvb", "glslang", "in all", "median", "worst"]
    print_table(header, [row for row, _ in measured])
    return [result for _, result in measured]
