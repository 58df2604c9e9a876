#!/usr/bin/env python3
"""Compiles random HLSL programs plainly, with -O and with -Os, runs them on lavapipe, and compares
what they compute with a model of the language. A program that fails is left as SEED.hlsl, and with
as few statements as still fail as SEED-reduced.hlsl.
"""

from __future__ import annotations

import argparse
import re
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from device import Device, Failure
from layout import decode
from program import Outcome, Program
from records import digest_of
from scalars import Undefined
from statements import Block

RECORD = struct.Struct("4I")


def differences(
    program: Program, expected: Outcome, memories: list[bytes], has_records: bool
) -> Iterator[str]:
    first, *records = RECORD.iter_unpack(memories[0])
    for number, (record, words) in enumerate(zip(expected.records, records)):
        if has_records and record.words != list(words):
            yield f"record {number} is {list(words)}, not {record.words}: {record.text}"
    for buffer, memory in zip(program.buffers, memories[1:]):
        for variable, offsets in buffer.regions:
            value = decode(memory, variable.type.scalars, offsets)
            if value != expected.values[variable]:
                yield f"{variable.name} holds {value}, not {expected.values[variable]}"
    if first[0] != digest_of(expected.records):
        yield f"the digest is {first[0]}, not {digest_of(expected.records)}"


class Tester:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.compiler = build / "spvb"
        self.device = Device(build / "Test" / "generator_dispatch")
        self.source = scratch / "program.hlsl"

    def test(self, program: Program, expected: Outcome, options: list[str]) -> Failure | None:
        self.source.write_text(program.spell())
        command = [self.compiler, "compile", self.source, "-no-warnings", "-o", "-"]
        compiled = subprocess.run(
            [*map(str, command), *program.options, *options], capture_output=True
        )
        if compiled.returncode != 0:
            message = compiled.stderr.decode()
            first_line = message.partition("\n")[0]
            return Failure(re.sub(r"\d+|'.*?'", "", first_line), message)
        buffers = [(False, bytes(RECORD.size * (1 + len(expected.records))))]
        buffers += [(buffer.is_uniform, bytes(buffer.memory)) for buffer in program.buffers]
        memories = self.device.dispatch(compiled.stdout, buffers)
        if not memories:
            return Failure("crash", "lavapipe crashes or cannot run the module")
        difference = next(differences(program, expected, memories, "-DRECORDS" in options), None)
        return Failure("wrong", difference) if difference else None

    def still_fails(self, program: Program, options: list[str], kind: str) -> bool:
        try:
            failure = self.test(program, program.outcome(), options)
        except Undefined:
            return False
        return failure is not None and failure.kind == kind

    def reduce_block(self, block: Block, program: Program, options: list[str], kind: str) -> None:
        for position in reversed(range(len(block))):
            statement = block.pop(position)
            if not self.still_fails(program, options, kind):
                block.insert(position, statement)
                for part in statement.parts:
                    if not isinstance(part, str):
                        self.reduce_block(part, program, options, kind)

    def reduce(self, program: Program, options: list[str], kind: str) -> None:
        self.reduce_block(program.body, program, options, kind)
        for function in program.functions[::-1]:
            if program.spell().count(f"{function.name}(") == (2 if function.owner else 1):
                program.functions.remove(function)
            else:
                self.reduce_block(function.body, program, options, kind)
        self.reduce_block(program.body, program, options, kind)
        self.reduce_block(program.globals, program, options, kind)

    def explain(self, program: Program, options: list[str], failure: Failure) -> str:
        """With every record stored, if it fails that way too."""
        expected = program.outcome()
        traced = self.test(program, expected, [*options, "-DRECORDS"])
        return (traced or self.test(program, expected, options) or failure).detail


def keep(path: Path, program: Program, options: list[str], detail: str) -> None:
    notes = [f"args: {option}" for option in options] + detail.splitlines()
    notes += [
        f"{region.variable.name} starts as {region.variable.cells}"
        for buffer in program.buffers
        for region in buffer.regions
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(program.spell() + "".join(f"// {note}\n" for note in notes))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "build", type=Path, help="the build folder; failures go to its Test/generator"
    )
    parser.add_argument("count", type=int, help="how many programs")
    parser.add_argument("first", type=int, nargs="?", default=1, help="the first seed")
    parser.add_argument("--no-reduce", action="store_true", help="leave failures whole")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    folder = arguments.build / "Test" / "generator"
    started = time.monotonic()
    failures = records = 0
    with tempfile.TemporaryDirectory() as scratch:
        tester = Tester(arguments.build, Path(scratch))
        for seed in range(arguments.first, arguments.first + arguments.count):
            program = Program(seed)
            expected = program.outcome()
            records += len(expected.records)
            for options in ([], ["-O"], ["-Os"]):
                if failure := tester.test(program, expected, options):
                    failures += 1
                    path, detail = folder / f"{seed}.hlsl", failure.detail
                    keep(path, program, options, detail)
                    if not arguments.no_reduce:
                        tester.reduce(program, options, failure.kind)
                        path = folder / f"{seed}-reduced.hlsl"
                        detail = tester.explain(program, options, failure)
                        keep(path, program, options, detail)
                    print(f"seed {seed} fails with {' '.join(options) or 'no flag'}: {path}")
                    print(detail, flush=True)
                    break
        ended_well = tester.device.close()
    seconds = time.monotonic() - started
    print(f"{arguments.count} programs, {records} records, {failures} failed, {seconds:.0f} s")
    return 0 if ended_well and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
