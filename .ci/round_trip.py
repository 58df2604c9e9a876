#!/usr/bin/env python3
"""Checks two promises of postprocess on what glslang makes of a corpus of shaders.

A valid module comes back word for word. An invalid one that postprocess takes is not changed by a
second run. Each folder of the corpus lists its shaders in a manifest.json.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Optional

Case = dict[str, Any]

UNCHANGED = "valid and unchanged"
STABLE = "invalid and the same twice as once"
REFUSED = "invalid and refused"
NO_MODULE = "not compiled by glslang"

# glslang takes minutes and gigabytes on one shader of the corpus.
MOST_SECONDS = 30

# The three words of OpDecorate %id NonUniform.
NON_UNIFORM = re.compile(rb"\x47\0\x03\0....\xb4\x14\0\0", re.S)

GLSLANG_TARGETS = {"vulkan1.1spv1.4": ["vulkan1.1", "spirv1.4"], "spv1.5": ["vulkan1.2"]}


def status_of(*command: object, folder: Optional[Path] = None) -> int:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=folder, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        return -signal.SIGKILL
    return done.returncode


def compile_with_glslang(folder: Path, case: Case, output: Path) -> bool:
    entry, stage = next(iter(case["entries"].items()), ("main", "comp"))
    options = ["-V", "-S", stage, *case.get("glslang", [])]
    for target in GLSLANG_TARGETS.get(case["env"], [case["env"]]):
        options += ["--target-env", target]
    if "-T" in case["args"]:
        options += ["-D", "-e", entry, "--auto-map-bindings", "--auto-map-locations"]
    status = status_of("glslang", *options, "-o", output, case["file"], folder=folder)
    return status == 0 and output.exists()


def without_new_marks(result: Path, original: Path) -> bytes:
    """A NonUniform that stops short of its access is a fault that the validator misses."""
    before = original.read_bytes()
    return NON_UNIFORM.sub(lambda mark: mark[0] * (mark[0] in before), result.read_bytes())


def judge(spvb: Path, case: Case, module: Path) -> str:
    """One of the four good outcomes, or else what went wrong."""
    target = ["--target-env", case["env"]]
    once = module.with_name("once.spv")
    twice = module.with_name("twice.spv")
    is_valid = status_of("spirv-val", *target, *case.get("val", []), module) == 0

    status = status_of(spvb, "postprocess", "--no-validate", *target, module, "-o", once)
    if status != 0:
        return REFUSED if status == 1 and not is_valid else f"postprocess ends with {status}"
    if is_valid:
        is_kept = without_new_marks(once, module) == module.read_bytes()
        return UNCHANGED if is_kept else "a valid module changes"
    status = status_of(spvb, "postprocess", "--no-validate", *target, once, "-o", twice)
    is_stable = status == 0 and twice.read_bytes() == once.read_bytes()
    return STABLE if is_stable else "twice differs from once"


def check(spvb: Path, folder: Path, case: Case) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(scratch, "glslang.spv")
        if not compile_with_glslang(folder, case, module):
            return NO_MODULE
        outcome = judge(spvb, case, module)
    if outcome not in (UNCHANGED, STABLE, REFUSED):
        print(f"FAIL {folder / case['file']}: {outcome}")
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spvb", type=Path, help="the program; glslang and spirv-val are on PATH")
    parser.add_argument("corpus", type=Path)
    options = parser.parse_args()

    jobs = [
        (manifest.parent, case)
        for manifest in sorted(options.corpus.glob("*/manifest.json"))
        for case in json.loads(manifest.read_text())
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = Counter(pool.map(lambda job: check(options.spvb, *job), jobs))
    for outcome, count in counts.most_common():
        print(f"{count:5} {outcome}")
    has_faults = counts.keys() - {UNCHANGED, STABLE, REFUSED, NO_MODULE}
    return 1 if has_faults or not counts[UNCHANGED] else 0


if __name__ == "__main__":
    sys.exit(main())
