"""The man page and shell completion, as man and the shells themselves read them."""

import os
import pty
import re
import select
import shutil
import subprocess
import unittest
from collections.abc import Callable
from typing import TypeVar

from support import CommandTest

COMMANDS = ["compile", "postprocess", "glslang", "golden"]

# What is typed before a tab, and the line that results.
COMPLETIONS = {
    "spvb postp": "spvb postprocess",
    "spvb --vers": "spvb --version",
    "spvb --completion z": "spvb --completion zsh",
    "spvb golden --upd": "spvb golden --update",
    "spvb compile --upd": "spvb compile --upd",
    "spvb compile -fvk-use-sc": "spvb compile -fvk-use-scalar-layout",
    "spvb compile -fspv-target": "spvb compile -fspv-target-env=",
    "spvb compile --frontend na": "spvb compile --frontend native",
    "spvb compile --frontend=gl": "spvb compile --frontend=glslang",
    "spvb compile -I sh": "spvb compile -I shared/",
    "spvb compile -E sha": "spvb compile -E sha",
    "spvb compile -O shad": "spvb compile -O shadow.hlsl",
    "spvb compile -o shad": "spvb compile -o shadow.hlsl",
}

Test = TypeVar("Test", bound=Callable[..., None])


def needs(program: str) -> Callable[[Test], Test]:
    return unittest.skipUnless(shutil.which(program) or "CI" in os.environ, f"no {program}")


class Manual(CommandTest):
    def options_of(self, command: str) -> list[str]:
        text = self.spvb(command, "--help").stdout.decode()
        options = re.findall(r"^  (-\S+)", text, re.M)
        self.assertIn("--help", options)
        return options

    @needs("man")
    def test_man_shows_every_option_without_a_warning(self) -> None:
        self.write("spvb.1", self.spvb("--manual").stdout)
        done = subprocess.run(
            ["man", "--warnings=w", "--local-file", self.folder / "spvb.1"],
            env={"PATH": os.environ["PATH"], "MANWIDTH": "100"},
            capture_output=True,
            text=True,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        for command in COMMANDS:
            section = re.split(r"\n {0,3}\S", done.stdout.split(f"\n   spvb {command}\n")[1])[0]
            for option in self.options_of(command):
                self.assertRegex(section, f"\n +{re.escape(option)}\\s")

    def test_an_unknown_shell_is_refused(self) -> None:
        self.assertIn("bash zsh fish", self.refusal("--completion", "csh", status=2))
        self.assertIn("bash zsh fish", self.refusal("--completion", status=2))

    def prepare(self, shell: str) -> None:
        self.write("_spvb", self.spvb("--completion", shell).stdout)
        self.write("shared/common.hlsli", "")
        self.write("shadow.hlsl", "")

    def type_into(self, shell: list[str], setup: str) -> None:
        """Types each line and a tab on a terminal, and has the shell echo what it made of them."""
        terminal, other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = subprocess.Popen(
            shell,
            cwd=self.folder,
            env={"PATH": os.environ["PATH"], "TERM": "dumb", "HOME": str(self.folder)},
            stdin=other_end,
            stdout=other_end,
            stderr=other_end,
            start_new_session=True,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(other_end)

        def answer_to(keys: str) -> str:
            os.write(terminal, keys.encode())
            seen = b""
            while not (found := re.search(rb"<<(.*)>>.*ready%", seen, re.S)):
                self.assertTrue(select.select([terminal], [], [], 120)[0], seen)
                seen += os.read(terminal, 4096)
            return found[1].decode().strip()

        answer_to(f'{setup}; PS1=ready$\'\\x25%\'; show() {{ echo "<""<$*>"">"; }}; show\n')
        for typed, expected in COMPLETIONS.items():
            with self.subTest(typed):
                line = answer_to(f"{typed}\t\x01show \n")
                # zsh takes such an ending back when nothing is typed after it.
                self.assertIn(line, (expected, expected.rstrip("/=")))

    def test_bash(self) -> None:
        self.prepare("bash")
        self.type_into(["bash", "--norc", "-i"], ". ./_spvb")

    @needs("zsh")
    def test_zsh(self) -> None:
        self.prepare("zsh")
        setup = "bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u -D"
        self.type_into(["zsh", "--no-rcs", "-i"], setup)

    @needs("fish")
    def test_fish(self) -> None:
        self.prepare("fish")
        for typed, expected in COMPLETIONS.items():
            with self.subTest(typed):
                output = subprocess.check_output(
                    ["fish", "-c", f"source _spvb; complete --do-complete '{typed}'"],
                    cwd=self.folder,
                    env={"PATH": os.environ["PATH"], "HOME": str(self.folder)},
                    text=True,
                )
                offers = [line.split("\t")[0] for line in output.splitlines()]
                self.assertEqual(offers[:1], [] if typed == expected else expected.split()[-1:])
