"""spvb as glslang, against glslang itself: the status, both streams and every file must agree.

Postprocess has nothing to repair in these shaders, so their modules must agree too.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass

from support import BROKEN_SHADER, SHADER, SPVB, TEXTURE_IN_STRUCT_HLSL, CommandTest

GLSLANG = os.environ["GLSLANG"]

EMPTY = "#version 450\nvoid main() {}\n"
ODD_NAME = "in here/été #1 $[a]:.comp"
SOURCES = {
    "a.comp": SHADER,
    "a.txt": SHADER,
    "a.comp.glsl": SHADER,
    ODD_NAME: SHADER,
    "broken.comp": BROKEN_SHADER,
    "a.vert": EMPTY,
    "a.frag": EMPTY,
    "second.frag": "#version 450\nvoid helper() {}\n",
    "third.frag": "#version 450\nvoid other() {}\n",
    "includes.vert": EMPTY.replace(
        "void", '#extension GL_GOOGLE_include_directive : require\n#include "a b.h"\nvoid'
    ),
    "lib/a b.h": "",
    "narrow.conf": "MaxComputeWorkGroupSizeX 0\n",
    "wide.conf": "MaxComputeWorkGroupSizeX 1 MaxComputeWorkGroupSizeY 1\n",
    "plain.frag.hlsl": "void main() {}\n",
    "struct.frag.hlsl": TEXTURE_IN_STRUCT_HLSL,
    "warns.frag.hlsl": TEXTURE_IN_STRUCT_HLSL.replace("return", "[odd] if (true) {} return"),
    "older": "an older file",
}


@dataclass
class Run:
    status: int
    output: bytes
    errors: bytes
    files: dict[str, bytes]


class DifferentialTest(CommandTest):
    maxDiff = None

    def run_program(self, program: str, line: str) -> Run:
        """Both programs get one name and one folder, because each shows in what they write."""
        shutil.rmtree(self.folder)
        for name, contents in SOURCES.items():
            self.write(name, contents)
        done = subprocess.run(
            ["tools/glslangValidator", *shlex.split(line)],
            executable=program,
            cwd=self.folder,
            input=SHADER.encode(),
            capture_output=True,
            timeout=120,
        )
        files = {name: self.read(name) for name in self.files()}
        given = {name: text.encode() for name, text in SOURCES.items()}
        new = {name: data for name, data in files.items() if data != given.get(name)}
        return Run(done.returncode, done.stdout, done.stderr, new)

    def run_both(self, line: str) -> tuple[Run, Run]:
        return self.run_program(SPVB, line), self.run_program(GLSLANG, line)

    def compare(self, status: int, *lines: str) -> None:
        for line in lines:
            with self.subTest(line):
                ours, theirs = self.run_both(line)
                self.assertEqual(theirs.status, status, theirs.errors)
                self.assertEqual(vars(ours), vars(theirs))

    def test_questions(self) -> None:
        self.compare(0, "--version", "-v", "-dumpversion", "-c", "-V --version", "-V -v a.comp")
        self.compare(1, "", "-h", "--help", "-V", "-V a.comp --help", "-V wide.conf")

    def test_bad_usage(self) -> None:
        self.compare(
            1,
            "-V --unknown a.comp",
            "-V a.comp -o",
            "-V a.comp -e",
            "-V a.comp --vn",
            "-V a.comp --ssb",
            "-V a.comp --rsb",
            "-V -O3 a.comp",
            "-V -E a.comp",
            "-V missing.comp",
            "-V @a.comp",
            "-V a.txt",
            "-V --stdin",
            "a.comp -o out",
            "--target-env spirv1.3 a.comp",
            "--target-env vulkan9 a.comp",
        )

    def test_runs_that_write_no_module(self) -> None:
        self.compare(0, "a.comp", "-t a.vert a.frag", "-l -q a.comp", "-E -DA a.comp", "-i a.comp")
        self.compare(2, "a.vert broken.comp")

    def test_errors(self) -> None:
        self.compare(
            2,
            "-V broken.comp -o older --depfile d",
            "-V -s broken.comp",
            "-V --error-column --absolute-path broken.comp",
            "-V a.vert broken.comp",
        )
        self.compare(3, "-V a.comp a.comp.glsl", "-V second.frag -x")

    def test_output_names(self) -> None:
        self.compare(
            0,
            "-V a.comp",
            "-V a.comp.glsl",
            "-V -S comp a.txt",
            "-V -S frag a.vert",
            "-V a.comp -o first -o older",
            "-V a.comp -o -",
            "-V a.comp -o -x",
            "-V a.comp -o out.vert",
            "-V a.comp -o /dev/stdout",
            "-V a.comp -o /dev/null",
            f"-V '{ODD_NAME}' -o 'in here/ü ß.spv'",
        )

    def test_linked_stages(self) -> None:
        self.compare(
            0,
            "-V -l a.frag a.comp second.frag a.vert",
            "-V -t a.frag a.vert -o last",
            "-V a.frag a.vert -o /dev/stdout",
            "-V a.frag a.vert --vn code",
            "-V --no-link second.frag third.frag",
        )

    def test_standard_input(self) -> None:
        self.compare(0, "-V --stdin -S comp", "-V a.vert --stdin -S comp -x -o out --depfile d")

    def test_text(self) -> None:
        self.compare(
            0,
            "-V -x a.comp",
            "-V -x a.vert -o out.inc",
            "-V --vn code a.comp",
            "-V --variable-name code -x a.comp -o out.h",
            "-V --VN code.vert a.comp",
        )

    def test_depfile(self) -> None:
        self.compare(
            0,
            "-V a.comp --depfile d",
            "-V -Ilib a.frag includes.vert --depfile d.comp",
            f"-V '{ODD_NAME}' -o 'a #$[]:\\.spv' --depfile 'in here/d'",
        )

    def test_listings(self) -> None:
        self.compare(0, "-H a.comp", "-V -q -i a.comp", "-V --quiet --spirv-dis a.frag a.vert")

    def test_debug_info(self) -> None:
        self.compare(
            0,
            "-V -g a.comp",
            "-gVS -V a.comp -o 'a b' --depfile d --spirv-val",
            "-V -g0 -gV a.frag a.vert",
            "-V -gV -g0 a.comp",
        )

    def test_targets(self) -> None:
        self.compare(
            0,
            "-G a.comp",
            "--client opengl100 a.vert",
            "--client vulkan100 a.comp",
            "--target-env vulkan1.2 -V a.comp",
            "--TARGET-ENV vulkan1.1 --target-env spirv1.4 a.comp",
        )

    def test_values_are_not_taken_for_flags_or_sources(self) -> None:
        self.compare(
            0,
            "-V --ssb 1 --stb frag 2 --sub comp 3 0 4 1 --no-link second.frag",
            "-V --rsb comp 1 --spirv-val a.comp",
            "-V --rsb 2 a.comp --P '// -x a.vert' -e a.frag --sep main",
            "-V -R --sdub all 1 2 --sacb counters 3 --glsl-version 460 --no-link second.frag",
        )
        self.compare(2, "-V narrow.conf a.comp --D result=0")

    def test_every_switch_in_the_help(self) -> None:
        text = self.run_program(GLSLANG, "--help").output.decode()
        switches = set(re.findall(r"^  (--[a-z0-9-]+)(?:$|  | \| --[a-z |-]+$)", text, re.M))
        switches -= {"--stdin", "--no-link", "--dump-builtin-symbols", "--flatten-uniform-array"}
        switches = {name for name in switches if not re.search("set|shift|--s..?b$", name)}
        self.assertGreater(len(switches), 20)
        self.compare(0, f"-V -C -d -r -w -UA -DB -ua:1 a.vert {' '.join(sorted(switches))}")

    def test_hlsl_messages(self) -> None:
        """The modules differ, since glslang optimizes all HLSL."""
        for line in (
            "plain.frag.hlsl -Od",
            "struct.frag.hlsl",
            "struct.frag.hlsl --quiet",
            "struct.frag.hlsl -i",
            "warns.frag.hlsl",
        ):
            with self.subTest(line):
                ours, theirs = self.run_both(f"-V -e main {line}")
                self.assertEqual((ours.status, theirs.status), (0, 0))
                self.assertEqual((ours.output, ours.errors), (theirs.output, theirs.errors))
                self.assertEqual(ours.files.keys(), theirs.files.keys())

    def test_files_that_cannot_be_written(self) -> None:
        """spvb adds the reason."""
        for line in ("-o no/out --depfile d", "-x -o lib", "--depfile no/d"):
            with self.subTest(line):
                ours, theirs = self.run_both(f"-V a.comp {line}")
                ours.errors, reason = ours.errors.split(b"spvb: ")
                self.assertIn(b"cannot write", reason)
                self.assertEqual(vars(ours), vars(theirs))
