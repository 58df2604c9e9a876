"""Runs a program under caps. With $FIGURES set, prints what each run took."""

from __future__ import annotations

import os
import re
import resource
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ["PROGRAM"])
IS_SANITIZED = bool(os.environ.get("SANITIZERS"))

# Of the processor, so that a busy machine changes nothing. A debug build has to fit too.
SECONDS = 300 if IS_SANITIZED else 40
GIB = 1 << 30


class Outcome(NamedTuple):
    status: int
    messages: str


def set_caps(space: int = GIB) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    # A sanitizer reserves terabytes of addresses.
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (space, space))


class CappedTest(unittest.TestCase):
    program = PROGRAM
    address_space = GIB
    # Variables that the program gets besides ours.
    environment: Mapping[str, str] = {}

    def run_capped(self, label: str, arguments: list[str], files: dict[str, bytes]) -> Outcome:
        """Runs in a folder that holds the files, with the first one as standard input too."""
        with tempfile.TemporaryDirectory() as folder:
            for name, contents in files.items():
                Path(folder, name).write_bytes(contents)
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            with Path(folder, next(iter(files))).open("rb") as first:
                result = subprocess.run(
                    [self.program, *arguments],
                    env={**os.environ, **self.environment},
                    cwd=folder,
                    stdin=first,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    preexec_fn=lambda: set_caps(self.address_space),
                    check=False,
                )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        messages = result.stdout.decode(errors="replace")
        if "FIGURES" in os.environ:
            seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            errors = re.findall(".*error: .*", messages)
            print(f"{seconds:5.2f} s  {label}: {errors[0][:150] if errors else result.returncode}")
        return Outcome(result.returncode, messages)

    def assert_refused(self, outcome: Outcome, pattern: str) -> None:
        """The first error matches, and does not name a call of the builder."""
        self.assertEqual(outcome.status, 1, outcome.messages[:1000])
        error = re.findall(".*error: .*", outcome.messages)[0]
        self.assertRegex(error, pattern)
        self.assertNotRegex(error, r"spvb_|`")
