"""Every public header compiles alone, and twice over, as C99 and as C++17."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

FOLDERS = [Path(folder) for folder in os.environ["SPVB_INCLUDE_PATH"].split(":") if folder]
HEADERS = sorted({header.name for folder in FOLDERS for header in folder.glob("spvb/*.h")})
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]


class Headers(unittest.TestCase):
    def compile_each(self, compiler: str, language: str, standard: str) -> None:
        self.assertIn("module.h", HEADERS)
        search = [f"-I{folder}" for folder in FOLDERS]
        for header in HEADERS:
            with self.subTest(header):
                done = subprocess.run(
                    [compiler, "-x", language, f"-std={standard}", *STRICT, *search, "-"],
                    input=f"#include <spvb/{header}>\n" * 2 + "int main(void) { return 0; }\n",
                    capture_output=True,
                    text=True,
                )
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_c99(self) -> None:
        self.compile_each(os.environ["CC"], "c", "c99")

    @unittest.skipUnless(shutil.which("c++") or "CI" in os.environ, "there is no C++ compiler")
    def test_cpp17(self) -> None:
        self.compile_each("c++", "c++", "c++17")
