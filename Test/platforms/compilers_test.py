"""GCC's build and Clang's build give the same bytes.

C leaves open the order in which a call's arguments are evaluated, and the two compilers differ. So
a call that makes ids in two arguments numbers them differently. Goldens cannot show that, since
they are compared without regard to the numbers of ids.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import other_build
from other_build import BUILD, CHECKOUT

OWN_BUILD = Path(os.environ["SPVB"]).parent
OTHER_COMPILER = os.environ["SPVB_OTHER_COMPILER"]
TESTS = CHECKOUT / "Test"
SKIPPED = 77

STAGES = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall"
SUFFIXES = {f".{suffix}" for suffix in ("spvasm", "hlsl", "glsl", *STAGES.split())}


def setUpModule() -> None:
    other_build.build(
        f"-DCMAKE_C_COMPILER={OTHER_COMPILER}",
        "-DCMAKE_C_FLAGS_RELEASE=-O0 -DNDEBUG",
        "-DSPVB_INSTALL=OFF",
        *other_build.PACKAGE_OPTIONS,
        targets=["spvb_cli", "spvb_examples", "platforms_tutorial"],
    )


def option_sets(path: Path) -> dict[str, list[str]]:
    """The options of an input's `args:` lines, by the name of the option set."""
    text = path.read_text(errors="replace")
    lines = re.findall(r"^\s*(?://|;) *args(?:\((.*?)\))?:(.*)", text, re.MULTILINE)
    shared = [word for names, words in lines if not names for word in shlex.split(words)]
    sets: dict[str, list[str]] = {}
    for names, words in lines:
        for name in re.findall(r"[\w.-]+", names):
            sets.setdefault(f"@{name}", list(shared)).extend(shlex.split(words))
    return sets or {"": shared}


def compiles() -> Iterator[tuple[str, Path, list[str]]]:
    """The name, folder and command of each test, and of the headers among them, which just fail."""
    for path in sorted(path for path in TESTS.rglob("*") if path.suffix in SUFFIXES):
        command = "postprocess" if path.suffix == ".spvasm" else "compile"
        for name, options in option_sets(path).items():
            words = ["spvb", command, path.name, *options, "-o", "-"]
            yield f"{path.relative_to(TESTS)}{name}", path.parent, words


def run_both(folder: Path, words: list[str]) -> list[tuple[int, bytes, bytes]]:
    """The first word is a program's path in a build."""
    runs = (
        subprocess.run([build / words[0], *words[1:]], cwd=folder, capture_output=True)
        for build in (OWN_BUILD, BUILD)
    )
    return [(done.returncode, done.stdout, done.stderr) for done in runs]


class CompilersTest(unittest.TestCase):
    maxDiff = None

    def test_the_tests_give_the_same_modules_and_messages(self) -> None:
        names, folders, commands = zip(*compiles())
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = dict(zip(names, pool.map(run_both, folders, commands)))
        self.assertEqual([name for name, (own, other) in results.items() if own != other], [])

        # No module that has a golden was left out, or refused for a misread option.
        goldens = TESTS / "baseResults"
        valid = {
            str(path.relative_to(goldens).with_suffix(""))
            for path in goldens.rglob("*.out")
            if b"; result: valid" in path.read_bytes()
        }
        self.assertTrue(valid)
        self.assertEqual(valid - {name for name, (own, _) in results.items() if own[1]}, set())

    def test_the_examples_and_the_tutorial_give_the_same_modules(self) -> None:
        examples = CHECKOUT / "examples"
        commands = [
            ["Test/platforms/platforms_tutorial"],
            ["examples/tiny", "primes.tiny", "/dev/stdout"],
            ["examples/tiny", "-g", "primes.tiny", "/dev/stdout"],
            ["examples/jumps", "sums.jumps", "/dev/stdout"],
        ]
        others = (path.stem for path in examples.glob("*.c") if path.stem not in ("tiny", "jumps"))
        for words in commands + [[f"examples/{name}", "/dev/stdout"] for name in others]:
            with self.subTest(words):
                own, other = run_both(examples, words)
                self.assertEqual((own[0], own[1][:4]), (0, b"\x03\x02\x23\x07"), own[2])
                self.assertTrue(own == other, "the modules differ")


if __name__ == "__main__":
    if not shutil.which(OTHER_COMPILER):
        print(f"Skipped: there is no {OTHER_COMPILER}.")
        sys.exit(SKIPPED)
    unittest.main()
