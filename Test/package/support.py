"""What the tests of packaging share: running CMake, and a checkout that may be deleted."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = Path(os.environ["CMAKE"])
CTEST = CMAKE.with_name("ctest")
CPACK = CMAKE.with_name("cpack")
PACKAGES = Path(os.environ["GLSLANG"]).parents[1]
HEADERS = Path(os.environ["SPIRV_HEADERS"]).parent

# No build may find the packages of the build under test by itself.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("CMAKE_PREFIX_PATH", "CMAKE_BUILD_TYPE", "MAKEFLAGS", "LD_LIBRARY_PATH")
}
ENVIRONMENT.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))

# Stands in for conda: notes what it is asked for, and copies packages that are at hand.
CONDA = f"""#!{sys.executable}
import json, shutil, sys
from pathlib import Path

prefix = Path(sys.argv[sys.argv.index("--prefix") + 1])
wanted = [word.split("==")[0] for word in sys.argv if "==" in word]
with Path(__file__).with_name("requests").open("a") as requests:
    print(*wanted, file=requests)
is_headers = wanted == ["spirv-headers"]
packages = Path({str(HEADERS)!r} if is_headers else {str(PACKAGES)!r})
for name in wanted if is_headers else [*wanted, "libstdcxx", "libgcc"]:
    (record,) = packages.glob(f"conda-meta/{{name}}-[0-9]*.json")
    for file in [record.relative_to(packages), *json.loads(record.read_text())["files"]]:
        (prefix / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(packages / file, prefix / file, follow_symlinks=False)
"""


def run(
    *command: str | Path,
    cwd: Path | None = None,
    environment: dict[str, str] | None = None,
    fails: bool = False,
) -> str:
    """All that the command prints. It must succeed, or fail if `fails` is set."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=ENVIRONMENT if environment is None else environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode != 0) == fails, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def edit(path: Path, old: str, new: str) -> None:
    """Changes a file, late enough that a build tool sees it as newer than what was just built."""
    text = path.read_text()
    assert old in text, f"{path} has no '{old}'"
    time.sleep(0.05)
    path.write_text(text.replace(old, new))


def files_in(folder: Path) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def compiled(build: Path, *options: str) -> list[str]:
    """Builds, and names the shaders that were compiled."""
    return sorted(re.findall("Compiling shader (.*)", run(CMAKE, "--build", build, *options)))


def class_folder(case: type[unittest.TestCase]) -> Path:
    scratch = tempfile.TemporaryDirectory()
    case.addClassCleanup(scratch.cleanup)
    return Path(scratch.name).resolve()


def copy_checkout(target: Path) -> None:
    def is_left_out(path: Path) -> bool:
        is_build = (path / "CMakeCache.txt").exists()
        return is_build or path.name.startswith(".") or path.match("External/prefix*")

    shutil.copytree(
        ROOT, target, ignore=lambda at, names: [n for n in names if is_left_out(Path(at, n))]
    )


def cheap_build_options(folder: Path) -> list[str]:
    """For a build of spvb that is not optimized, and whose packages come from CONDA."""
    write(folder / "conda", CONDA)
    (folder / "conda").chmod(0o755)
    return [f"-DSPVB_CONDA={folder / 'conda'}", "-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG"]
