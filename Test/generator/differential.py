#!/usr/bin/env python3
"""Compiles random HLSL and GLSL programs plainly, with -O and with -Os, runs them on lavapipe, and
compares the buffers that they leave. Lavapipe has faults of its own, so where it crashes or the
buffers differ, an interpreter decides. A program that fails is left as SEED.hlsl or SEED.comp, and
with as little as still fails as SEED-reduced.hlsl or SEED-reduced.comp.
"""

from __future__ import annotations

import argparse
import re
import struct
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Union

from device import Device, Failure
from flow_language import INVOCATIONS
from flow_program import FlowProgram
from flow_tree import indented, reduce
from spirv_interpreter import Uninterpretable, interpret

BATCH = 200
PLAIN = "-Od"
LEVELS = ("-O", "-Os")
BUFFER_NAMES = ("Out", "Data", "Constants")

Runner = Callable[[FlowProgram, str], Union[list[bytes], Failure]]


class Finding(NamedTuple):
    level: str
    failure: Failure


def words_of(memory: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("I", memory)]


def differences(expected: list[bytes], actual: list[bytes]) -> Iterator[str]:
    for name, before, after in zip(BUFFER_NAMES, expected, actual):
        for number, (right, wrong) in enumerate(zip(words_of(before), words_of(after))):
            if right != wrong:
                yield f"word {number} of {name} is {wrong}, and {right} unoptimized"


def compare(run: Runner, program: FlowProgram, levels: tuple[str, ...]) -> Finding | None:
    expected = run(program, PLAIN)
    if isinstance(expected, Failure):
        return Finding(PLAIN, expected)
    for level in levels:
        actual = run(program, level)
        if isinstance(actual, Failure):
            return Finding(level, actual)
        if actual != expected:
            return Finding(level, Failure("wrong", next(differences(expected, actual))))
    return None


def refusal(message: str) -> Failure:
    return Failure(re.sub(r"%\w+|\d+|'.*?'", "", message.partition("\n")[0]), message)


class Tester:
    def __init__(self, compiler: Path, device: Device, scratch: Path) -> None:
        self.compiler = compiler
        self.device = device
        self.scratch = scratch
        # What each module of the present program left. -O and -Os often give the same module.
        self.results: dict[bytes, list[bytes] | None] = {}
        # The programs that only the interpreter ran alike.
        self.driver_faults: list[str] = []

    def run_compiler(self, programs: list[FlowProgram], level: str, *output: str) -> str:
        """The programs have the same options. Returns the messages."""
        command = [str(self.compiler), "compile", "-j", "1", *output, *programs[0].options]
        command += [program.name for program in programs] + ([] if level == PLAIN else [level])
        try:
            done = subprocess.run(
                command, cwd=self.scratch, capture_output=True, timeout=10 + len(programs)
            )
        except subprocess.TimeoutExpired:
            return "the compiler does not end"
        return done.stderr.decode() or f"the compiler ends with status {done.returncode}"

    def write(self, program: FlowProgram) -> None:
        (self.scratch / program.name).write_text(str(program.source))

    def folder(self, level: str) -> Path:
        return self.scratch / f"modules{level}"

    def compile_batch(self, programs: list[FlowProgram]) -> None:
        for path in self.scratch.rglob("*.*"):
            path.unlink()
        groups = defaultdict(list)
        for program in programs:
            self.write(program)
            groups[program.options].append(program)
        for level in (PLAIN, *LEVELS):
            self.folder(level).mkdir(exist_ok=True)
            for group in groups.values():
                if len(group) > 1:
                    self.run_compiler(group, level, "-o", str(self.folder(level)))

    def on_lavapipe(self, program: FlowProgram, level: str) -> list[bytes] | Failure:
        """Takes the module of the batch. If there is none, compiles the program alone."""
        path = self.folder(level) / f"{program.name}.spv"
        if not path.exists():
            message = self.run_compiler([program], level, "-o", str(path))
            if not path.exists():
                return refusal(message)
        module = path.read_bytes()
        if module not in self.results:
            self.results[module] = self.device.dispatch(module, program.buffers)
        return self.results[module] or Failure("crash", "lavapipe crashes or cannot run the module")

    def in_interpreter(self, program: FlowProgram, level: str) -> list[bytes] | Failure:
        path = self.scratch / "module.spvasm"
        path.unlink(missing_ok=True)
        message = self.run_compiler([program], level, "-Fc", str(path))
        if not path.exists():
            return refusal(message)
        try:
            return interpret(
                path.read_text(), [memory for _, memory in program.buffers], INVOCATIONS
            )
        except Uninterpretable as error:
            return refusal(f"in the interpreter, {error}")

    def test(self, program: FlowProgram) -> Finding | None:
        self.results.clear()
        if not compare(self.on_lavapipe, program, LEVELS):
            return None
        finding = compare(self.in_interpreter, program, LEVELS)
        if not finding:
            self.driver_faults.append(program.name)
        return finding

    def reduce(self, program: FlowProgram, finding: Finding) -> Finding:
        """Returns how the reduced program fails."""
        levels = () if finding.level == PLAIN else (finding.level,)

        def still_fails() -> bool:
            nonlocal finding
            self.write(program)
            found = compare(self.in_interpreter, program, levels)
            if found and (found.level, found.failure.kind) == (finding.level, finding.failure.kind):
                finding = found
                return True
            return False

        for _ in range(2):
            reduce(program.source, still_fails)
        return finding


def keep(path: Path, program: FlowProgram, finding: Finding) -> None:
    level, failure = finding
    notes = ["args: " + " ".join(program.options + (() if level == PLAIN else (level,)))]
    notes += failure.detail.splitlines()
    notes += [
        f"{name} starts as {words_of(memory)}"
        for name, (_, memory) in zip(BUFFER_NAMES, program.buffers)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(indented(str(program.source)) + "".join(f"// {note}\n" for note in notes))


def report(
    tester: Tester, program: FlowProgram, finding: Finding, arguments: argparse.Namespace
) -> None:
    path = (arguments.failures or arguments.build / "Test" / "generator") / program.name
    keep(path, program, finding)
    if not arguments.no_reduce:
        finding = tester.reduce(program, finding)
        path = path.with_name(f"{path.stem}-reduced{path.suffix}")
        keep(path, program, finding)
    print(
        f"{path} fails with {finding.level}: {finding.failure.detail.splitlines()[0]}", flush=True
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("count", type=int, help="how many programs")
    parser.add_argument("first", type=int, nargs="?", default=1, help="the first seed")
    parser.add_argument("--size", type=int, default=14, help="statements in a program, roughly")
    parser.add_argument("--spvb", type=Path, help="the compiler, if not the build's")
    parser.add_argument(
        "--failures", type=Path, help="where they go; by default the build's Test/generator"
    )
    parser.add_argument("--no-reduce", action="store_true", help="leave failures whole")
    arguments = parser.parse_args()
    if arguments.count < 1 or arguments.size < 4:
        parser.error("the count must be at least 1, and the size at least 4")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    compiler = (arguments.spvb or arguments.build / "spvb").resolve()
    device = Device(arguments.build / "Test" / "generator_dispatch")
    seeds = range(arguments.first, arguments.first + arguments.count)
    started = time.monotonic()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        tester = Tester(compiler, device, Path(scratch))
        for start in range(0, len(seeds), BATCH):
            programs = [FlowProgram(seed, arguments.size) for seed in seeds[start : start + BATCH]]
            tester.compile_batch(programs)
            for program in programs:
                if finding := tester.test(program):
                    failures += 1
                    report(tester, program, finding, arguments)
            seconds = time.monotonic() - started
            print(
                f"{start + len(programs)} programs, {failures} failed, {seconds:.0f} s", flush=True
            )
    faults = tester.driver_faults
    print(f"lavapipe failed on {len(faults)} that are right in the interpreter:", *faults)
    # Lavapipe fails on about 1 in 100. Many more would mean that nothing is being run.
    is_driver_usable = len(faults) <= 3 + len(seeds) // 20
    return 0 if device.close() and is_driver_usable and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
