"""No child of spvb outlives it, even if it is killed by SIGKILL."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from inputs import Files, copies_by_macro, glsl

from support import PROGRAM

ENDLESS = glsl(copies_by_macro(1 << 40, "") + "\n")


def processes_in(group: int) -> list[str]:
    """The names of a process group's members that have not ended."""
    names = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            start, _, rest = path.read_text(errors="replace").rpartition(") ")
            fields = rest.split()
            if fields and fields[0] != "Z" and int(fields[2]) == group:
                names.append(start.partition("(")[2])
    return sorted(names)


def resist_signals() -> None:
    """As a build tool may leave them."""
    os.setpgid(0, 0)
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1:
        signal.signal(number, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())


class Orphans(unittest.TestCase):
    def wait_for(self, condition: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.02)

    def assert_all_end(self, arguments: list[str], files: Files, running: list[str]) -> None:
        """Kills spvb once the processes are running. Files named diff are found on PATH."""
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        for name, contents in files.items():
            path = Path(scratch.name, name)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(contents)
            path.chmod(0o755)
        environment = {**os.environ, "PATH": f"{scratch.name}:{os.environ['PATH']}"}
        spvb = subprocess.Popen(
            [PROGRAM, *arguments], cwd=scratch.name, env=environment, preexec_fn=resist_signals
        )
        try:
            self.wait_for(lambda: processes_in(spvb.pid) == running, f"{running} to start")
            spvb.kill()
            self.wait_for(lambda: not processes_in(spvb.pid), "the children to end")
        finally:
            os.killpg(spvb.pid, signal.SIGKILL)
            spvb.wait()

    def test_glslang(self) -> None:
        self.assert_all_end(["glslang", "-V", "main.comp"], ENDLESS, ["glslang", "spvb"])

    def test_workers(self) -> None:
        files = ENDLESS | {"other.comp": ENDLESS["main.comp"]}
        self.assert_all_end(["compile", *files, "-j2", "-o", "out"], files, ["spvb"] * 3)
