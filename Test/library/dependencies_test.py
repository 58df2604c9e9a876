"""Configuration takes packages that are new enough, and installs the pins in place of others."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PIN = json.loads((ROOT / "known_good.json").read_text())["packages"]["spirv-headers"]

# The build itself is left out, so that a mock of SPIRV-Headers needs no grammar.
PROJECT = f"""
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES NONE)
include("{ROOT.as_posix()}/External/Dependencies.cmake")
get_target_property(folder SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
message(STATUS "headers in ${{folder}}")
"""
PACKAGE = """
get_filename_component(folder "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
add_library(SPIRV-Headers::SPIRV-Headers INTERFACE IMPORTED)
set_property(TARGET SPIRV-Headers::SPIRV-Headers PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folder}")
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class Dependencies(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="with blank ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        write(self.folder / "CMakeLists.txt", PROJECT)
        for prefix, opcode in (("old", "SpvOpNop"), ("new", PIN["must_define"])):
            write(self.folder / prefix / "include/spirv/unified1/spirv.h", f"{opcode} = 0,\n")
            config = "share/cmake/SPIRV-Headers/SPIRV-HeadersConfig.cmake"
            write(self.folder / prefix / config, PACKAGE)

    def configure(self, installed: str, conda: str) -> tuple[int, str]:
        """`conda` is the body of a shell script that stands in for it, or empty for none."""
        script = self.folder / "conda"
        write(script, f'#!/bin/sh\necho "conda $*"\n{conda}\n')
        script.chmod(0o755)
        options = [
            f"-DCMAKE_PREFIX_PATH={self.folder / installed}",
            f"-DSPVB_EXTERNAL_PREFIX={self.folder / 'pinned'}",
            f"-DSPVB_CONDA={script if conda else ''}",
        ]
        done = subprocess.run(
            [os.environ["CMAKE"], "-S", ".", "-B", "build", *options],
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    def test_a_new_package_is_taken(self) -> None:
        status, output = self.configure("new", "exit 1")
        self.assertEqual(status, 0, output)
        self.assertIn(f"headers in {self.folder}/new/include", output)

    def test_the_pin_replaces_an_old_package(self) -> None:
        (self.folder / "pinned").mkdir()
        status, output = self.configure("old", f'cp -R "{self.folder}/new" "$5"')
        self.assertEqual(status, 0, output)
        self.assertIn(f"--channel conda-forge spirv-headers=={PIN['version']}", output)
        self.assertIn(f"headers in {self.folder}/pinned/headers/include", output)

    def test_a_failed_installation_stops(self) -> None:
        status, output = self.configure("old", "exit 1")
        self.assertNotEqual(status, 0)
        self.assertIn("could not install spirv-headers", output)

    def test_without_conda_the_message_says_what_to_install(self) -> None:
        status, output = self.configure("old", "")
        self.assertNotEqual(status, 0)
        self.assertIn(f"older than spvb needs: spirv-headers {PIN['version']}", output)
        self.assertIn("micromamba", output)
