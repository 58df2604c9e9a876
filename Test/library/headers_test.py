"""Every public header compiles alone, and twice over, as C99 and as C++17, and keeps its API."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

FOLDERS = [Path(folder) for folder in os.environ["SPVB_INCLUDE_PATH"].split(":") if folder]
HEADERS = sorted({header.name for folder in FOLDERS for header in folder.glob("spvb/*.h")})
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
SEARCH = [f"-I{folder}" for folder in FOLDERS]
KEPT_API = Path(__file__).with_name("kept_api.c")


class Headers(unittest.TestCase):
    def compile_each(self, compiler: str, language: str, standard: str) -> None:
        self.assertIn("module.h", HEADERS)
        for header in HEADERS:
            with self.subTest(header):
                done = subprocess.run(
                    [compiler, "-x", language, f"-std={standard}", *STRICT, *SEARCH, "-"],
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

    def test_kept_api_is_unchanged(self) -> None:
        command = [os.environ["CC"], "-std=c11", *STRICT, *SEARCH, str(KEPT_API)]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_every_function_is_kept(self) -> None:
        text = "".join(path.read_text() for folder in FOLDERS for path in folder.glob("spvb/*.h"))
        declared = set(re.findall(r"^SPVB_API [^(]*?(\w+)\(", text, re.MULTILINE))
        self.assertIn("spvb_finish", declared)
        self.assertEqual(declared - set(re.findall(r"\w+", KEPT_API.read_text())), set())
