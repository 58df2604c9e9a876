"""Every public header compiles alone, and twice over, as C99 and as C++17, and keeps its API."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

FOLDERS = [Path(folder) for folder in os.environ["SPVB_INCLUDE_PATH"].split(":") if folder]
HEADERS = sorted({header.name for folder in FOLDERS for header in folder.glob("spvb/*.h")})
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
SEARCH = [f"-I{folder}" for folder in FOLDERS]
KEPT_API = Path(__file__).with_name("kept_api.c")


def older_spirv_h(version: int) -> str:
    """A spirv.h with no extension in it: only the names that SPIR-V had at `version`."""
    (path,) = {p for f in FOLDERS for p in f.glob("spirv/unified1/spirv.core.grammar.json")}
    grammar = json.loads(path.read_text())
    kinds = {kind["kind"]: kind.get("enumerants", []) for kind in grammar["operand_kinds"]}
    lines = ["#pragma once", f"#define SPV_VERSION {version}"]
    for kind, entries in {**kinds, "Op": grammar["instructions"]}.items():
        names = [
            f"Spv{entry.get('opname') or kind + entry['enumerant']}"
            for entry in entries
            if entry.get("version", "1.0") <= f"1.{version >> 8 & 0xFF}"
        ]
        lines += [f"typedef enum {{ {', '.join(names)} }} Spv{kind};"] * bool(names)
    return "\n".join(lines) + "\n"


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

    def errors_with_spirv_h(self, version: int) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            header = Path(folder, "spirv/unified1/spirv.h")
            header.parent.mkdir(parents=True)
            header.write_text(older_spirv_h(version))
            done = subprocess.run(
                [os.environ["CC"], "-x", "c", *STRICT, f"-I{folder}", *SEARCH, "-"],
                input="".join(f"#include <spvb/{header}>\n" for header in HEADERS),
                capture_output=True,
                text=True,
            )
        return re.findall(r" error: (.*)", done.stderr)

    def test_any_spirv_h_of_1_6_will_do(self) -> None:
        self.assertEqual(self.errors_with_spirv_h(0x10600), [])

    def test_an_older_spirv_h_gets_one_error(self) -> None:
        (error,) = self.errors_with_spirv_h(0x10500)
        self.assertIn("Update SPIRV-Headers", error)

    def test_kept_api_is_unchanged(self) -> None:
        command = [os.environ["CC"], "-std=c11", *STRICT, *SEARCH, str(KEPT_API)]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_every_function_is_kept(self) -> None:
        text = "".join(path.read_text() for folder in FOLDERS for path in folder.glob("spvb/*.h"))
        declared = set(re.findall(r"^SPVB_API [^(]*?(\w+)\(", text, re.MULTILINE))
        self.assertIn("spvb_finish", declared)
        self.assertEqual(declared - set(re.findall(r"\w+", KEPT_API.read_text())), set())
