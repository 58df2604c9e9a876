"""The builds for macOS and FreeBSD compile and link, with zig as the C compiler. Nothing runs them.

They have the glue. It only needs the headers of glslang and the paths of libraries, so this
system's will do.
"""

import os
import shlex
import shutil
import struct
import sys
import unittest
from collections.abc import Sequence
from pathlib import Path

import other_build
from other_build import BUILD

ZIG = shutil.which(os.environ.get("ZIG", "zig"))
SKIPPED = 77
MACH_O_FOR_ARM64 = struct.pack("<II", 0xFEEDFACF, 0x0100000C)


def wrap(name: str, *words: str) -> Path:
    """CMake wants each tool as one program."""
    script = BUILD / name
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\nexec {shlex.join([str(ZIG), *words])} "$@"\n')
    script.chmod(0o755)
    return script


def cross_build(system: str, triple: str, targets: Sequence[str]) -> Path:
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = os.environ["ZIG_LOCAL_CACHE_DIR"] = str(BUILD / "cache")
    other_build.build(
        f"-DCMAKE_SYSTEM_NAME={system}",
        f"-DCMAKE_C_COMPILER={wrap(f'{triple}-cc', 'cc', '-target', triple)}",
        f"-DCMAKE_AR={wrap('ar', 'ar')}",
        f"-DCMAKE_RANLIB={wrap('ranlib', 'ranlib')}",
        "-DCMAKE_INSTALL_NAME_TOOL=false",
        "-DCMAKE_C_FLAGS_RELEASE=-O0 -g0 -DNDEBUG -fno-sanitize=undefined",
        "-DBUILD_TESTING=OFF",
        "-DSPVB_INSTALL=OFF",
        *other_build.PACKAGE_OPTIONS,
        targets=targets,
        folder=BUILD / system,
    )
    return BUILD / system


class ZigTest(unittest.TestCase):
    def test_macos(self) -> None:
        built = cross_build("Darwin", "aarch64-macos", ["spvb_cli", "spvb_dxcompiler"])
        for name in ("spvb", "dxcompiler/libdxcompiler.dylib"):
            self.assertEqual((built / name).read_bytes()[:8], MACH_O_FOR_ARM64)

    def test_freebsd(self) -> None:
        built = cross_build("FreeBSD", "x86_64-freebsd", ["spvb_cli"])
        self.assertIn(b"/libexec/ld-elf.so.1", (built / "spvb").read_bytes())


if __name__ == "__main__":
    if not ZIG:
        print("Skipped for want of zig, on PATH or in the variable ZIG")
        sys.exit(SKIPPED)
    unittest.main()
