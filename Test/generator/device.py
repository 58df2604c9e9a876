"""Runs modules on lavapipe, for run.py and differential.py."""

from __future__ import annotations

import struct
import subprocess
from pathlib import Path
from typing import NamedTuple


class Failure(NamedTuple):
    # The same for failures that seem to have one cause.
    kind: str
    detail: str


class Device:
    """The program of dispatch.c, which is started again if lavapipe crashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.process: subprocess.Popen[bytes] | None = None

    def dispatch(self, module: bytes, buffers: list[tuple[bool, bytes]]) -> list[bytes] | None:
        """Each buffer has whether it is uniform. Returns what they hold afterwards."""
        if not self.process:
            self.process = subprocess.Popen(
                self.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(struct.pack("2I", len(buffers), len(module)) + module)
        for is_uniform, memory in buffers:
            self.process.stdin.write(struct.pack("2I", is_uniform, len(memory)) + memory)
        self.process.stdin.flush()
        results = [self.process.stdout.read(len(memory)) for _, memory in buffers]
        if results[-1]:
            return results
        self.close()
        return None

    def close(self) -> bool:
        """Returns whether it ended well."""
        process, self.process = self.process, None
        if process:
            process.communicate()
        return not process or process.returncode == 0
