"""Builds and runs the programs that the benchmarks need."""

import os
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-bench"


class BenchmarkError(Exception):
    """A program failed, or made something other than what was to be measured."""


def call(*command: object, folder: Path = ROOT) -> str:
    """Runs a command, and returns what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise BenchmarkError(f"{shlex.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(*targets: str) -> None:
    """Builds targets of the project as a release, in BUILD."""
    call("cmake", "-S", ROOT, "-B", BUILD, "-DCMAKE_BUILD_TYPE=Release", "-DBUILD_TESTING=OFF")
    call("cmake", "--build", BUILD, "--parallel", os.cpu_count() or 1, "--target", *targets)


def cache_entry(name: str) -> str:
    """What configuration found, such as a program's path."""
    for line in (BUILD / "CMakeCache.txt").read_text().splitlines():
        if line.startswith(f"{name}:"):
            return line.partition("=")[2]
    raise BenchmarkError(f"{BUILD} has no cache entry {name}")


def validate(module: Path, target_env: str) -> None:
    call(cache_entry("SPVB_VALIDATOR"), "--target-env", target_env, module)


def unpack_debian_package(name: str) -> Path:
    """Unpacks a package under BUILD, which needs no root and leaves the system as it is."""
    folder = BUILD / name
    if not (folder / "usr").exists():
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        private = ["-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}"]
        call("apt-get", *private, "update")
        call("apt-get", *private, "download", name, folder=folder)
        call("dpkg-deb", "--extract", next(folder.glob("*.deb")), folder)
    return folder / "usr"
