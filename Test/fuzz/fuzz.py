#!/usr/bin/env python3
"""Seeds a fuzz target from the tests, and replays the seeds or fuzzes from them."""

from __future__ import annotations

import argparse
import ast
import hashlib
import importlib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTS = ROOT / "Test"
RANDOM_PROGRAMS = 40
C_STRING = r'"(?:[^"\\\n]|\\.)*"'


def arguments_of(text: str) -> list[str]:
    return shlex.split(" ".join(re.findall(r"^(?://|;) *args:(.*)", text, re.MULTILINE)))


def c_strings(*patterns: str) -> Iterator[bytes]:
    """The string literals of C files, with adjacent ones joined."""
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        for run in re.findall(rf"(?:{C_STRING}\s*)+", path.read_text("utf-8")):
            joined = "".join(piece[1:-1] for piece in re.findall(C_STRING, run))
            yield joined.encode().decode("unicode_escape").encode("latin-1")


def python_strings(pattern: str) -> Iterator[bytes]:
    for path in sorted(TESTS.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value.encode(errors="replace")


def hlsl_seeds(_spvb: Path) -> Iterator[bytes]:
    for path in sorted(TESTS.rglob("*.hlsl")):
        text = path.read_text("utf-8")
        flags = " ".join(arguments_of(text)).replace("--target-env ", "-fspv-target-env=")
        flags = re.sub(r" -O\w*| --\S+", "", flags)
        code = re.sub(r"^\s+|\s*//.*", "", text, flags=re.MULTILINE)
        yield f"{flags}\n{code}\n".encode()
    for text_of_test in c_strings("Test/*/hlsl*_test.c"):
        if b" main(" in text_of_test:
            profile = b"cs_6_6" if b"numthreads" in text_of_test else b"ps_6_6"
            yield b"-T %s -fspv-target-env=vulkan1.2\n%s\n" % (profile, text_of_test)


def preprocessor_seeds(_spvb: Path) -> Iterator[bytes]:
    yield b'-D A=1 -I x\n#include "a.h"\n#include <b.h>\n\f#pragma once\n#define B A\n\n'
    for text in c_strings("Test/unit/preprocess_test.c"):
        if b"#" in text:
            yield b"\n%s\n" % text


def module_of(spvb: Path, *command: str | Path) -> Iterator[bytes]:
    """The module that a command makes, if it makes one."""
    result = subprocess.run(
        [spvb, *command, "--no-validate", "-o", "-"], capture_output=True, check=False
    )
    if result.returncode == 0:
        yield result.stdout


def random_programs(spvb: Path) -> Iterator[bytes]:
    """Small ones, plain and optimized, since only the optimizer's output has phis."""
    sys.path.append(str(TESTS / "generator"))
    flow_program = importlib.import_module("flow_program")
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(RANDOM_PROGRAMS):
            program = flow_program.FlowProgram(seed, 4)
            path = Path(scratch, program.name)
            path.write_text(str(program.source))
            for level in ("-Od", "-O"):
                yield from module_of(spvb, "compile", *program.options, level, path)


def binary_seeds(spvb: Path) -> Iterator[bytes]:
    for path in sorted([*TESTS.rglob("*.spvasm"), *TESTS.glob("hlsl/code/*.hlsl")]):
        command = ["postprocess", "--passes="] if path.suffix == ".spvasm" else ["compile"]
        command += [*arguments_of(path.read_text("utf-8")), str(path)]
        yield from module_of(spvb, *command)
        if path.suffix == ".hlsl":
            yield from module_of(spvb, *command, "-fspv-debug=vulkan")
    for path in sorted(TESTS.glob("optimizer/*")):
        arguments = [word for word in arguments_of(path.read_text("utf-8")) if word[:2] != "-O"]
        if path.suffix != ".spvasm":
            yield from module_of(spvb, "compile", *arguments, "-Od", path)
    yield from random_programs(spvb)


def response_file_seeds(_spvb: Path) -> Iterator[bytes]:
    for text in python_strings("cli/*.py"):
        if re.search(rb"(^|\s)[-@]\w.*\s", text):
            yield text


def golden_directive_seeds(_spvb: Path) -> Iterator[bytes]:
    for path in sorted([*TESTS.rglob("*.hlsl"), *TESTS.rglob("*.spvasm")]):
        yield b"\n".join(re.findall(rb"^(?://|;) *[\w(), -]+:.*", path.read_bytes(), re.MULTILINE))
    for text in python_strings("cli/golden*.py"):
        if re.search(rb"(//|;) *\S+:", text):
            yield text


# For each target: its seeds, the sources whose strings are its dictionary, and its longest input.
TARGETS: dict[str, tuple[Callable[[Path], Iterator[bytes]], list[str], int]] = {
    "preprocessor": (preprocessor_seeds, ["frontend-hlsl/preprocess/*", "*-hlsl/flags.c"], 400),
    "hlsl": (hlsl_seeds, ["frontend-hlsl/**/*.[ch]"], 3000),
    "binary": (binary_seeds, [], 8192),
    "response_files": (response_file_seeds, ["cli/options/response_text.c"], 200),
    "golden_directives": (golden_directive_seeds, ["cli/golden/[dp]*.c"], 400),
}


def write_dictionary(path: Path, sources: list[str]) -> None:
    words = {word for word in c_strings(*sources) if re.fullmatch(rb"[!#-[\]-~]{1,40}", word)}
    path.write_bytes(b"".join(b'"%s"\n' % word for word in sorted({b"\\x00", *words})))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--spvb", type=Path, help="the spvb that makes seeds, if not the build's")
    parser.add_argument("--seconds", type=int, help="fuzz for this long; needs -DSPVB_FUZZ=ON")
    parser.add_argument("--folder", type=Path, help="where to keep the corpus and the findings")
    options, for_libfuzzer = parser.parse_known_args()
    make_seeds, sources, longest = TARGETS[options.target]
    program = options.build / "Test" / "fuzz" / f"fuzz_{options.target}"
    seeds = list(make_seeds(options.spvb or options.build / "spvb"))
    if not seeds:
        sys.exit("the tests gave no seed")
    seeds += [path.read_bytes() for path in TESTS.glob(f"fuzz/findings/{options.target}/*")]

    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, hashlib.sha256(seed).hexdigest()) for seed in seeds]
        for file, seed in zip(files, seeds):
            file.write_bytes(seed)
        if options.seconds is None:
            return subprocess.run([program, *files], check=False).returncode

        folder = (options.folder or options.build / "fuzzing") / options.target
        (folder / "corpus").mkdir(parents=True, exist_ok=True)
        write_dictionary(folder / "dictionary", sources)
        flags = {
            "dict": folder / "dictionary",
            "artifact_prefix": f"{folder}/",
            "max_total_time": options.seconds,
            "max_len": longest,
            "mutate_depth": 3,
            "entropic_scale_per_exec_time": 1,
            "print_final_stats": 1,
        }
        command = [f"-{name}={value}" for name, value in flags.items()] + for_libfuzzer
        return subprocess.run(
            [program, *command, folder / "corpus", scratch], check=False
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
