"""spvb under the names glslang, glslangValidator and dxc."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from support import SHADER, SPVB, CommandTest, constants_of

# Only the optimizer finds the constant 15.
FOLDABLE_HLSL = """RWStructuredBuffer<int> results;
int triple(int value) { return value * 3; }
[numthreads(1, 1, 1)]
void main() { results[0] = triple(5); }
"""

DXC = ("-spirv", "-T", "cs_6_0", "a.fx")


class NamedTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp", SHADER)
        self.write("a.fx", FOLDABLE_HLSL)
        (self.folder / "bin").mkdir()

    def link(self, name: str) -> None:
        (self.folder / "bin" / name).symlink_to(SPVB)

    def start(
        self, *line: str, status: int = 0, **environment: str
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs a program from the folder bin, which is all that is on PATH."""
        done = subprocess.run(
            line,
            cwd=self.folder,
            env={"PATH": str(self.folder / "bin"), **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return done


class NamesTest(NamedTest):
    def test_links_and_copies_in_any_spelling(self) -> None:
        shutil.copy(SPVB, self.folder / "bin/glslangValidator")
        os.link(self.folder / "bin/glslangValidator", self.folder / "bin/DXC.EXE")
        self.link("glslang")
        self.link("GlslangValidator.exe")
        for name in ("glslang", "bin/glslangValidator", "GlslangValidator.exe"):
            with self.subTest(name):
                done = self.start(name, "-V", "a.comp", "--report")
                self.assertIn(b"what postprocess changed", done.stderr)
        self.assertIn(b"OpEntryPoint", self.start("DXC.EXE", *DXC).stdout)

    def test_other_names_are_spvb(self) -> None:
        for name in ("dxc-old", "my-glslang", "glslang.sh"):
            self.link(name)
            self.assertIn(b"usage: spvb COMMAND", self.start(name, "--help").stdout)


class SelfStartTest(NamedTest):
    """Runs a copy of spvb in which the path of glslang's program is changed to bin/real."""

    def setUp(self) -> None:
        super().setUp()
        bundled = Path(SPVB).parent / "bundle/bin/glslang"
        configured = os.fsencode(bundled if bundled.exists() else os.environ["GLSLANG"]) + b"\0"
        program = Path(SPVB).read_bytes()
        self.assertIn(configured, program)
        changed = program.replace(configured, b"bin/real".ljust(len(configured), b"\0"))
        self.write("bin/glslang", changed)
        self.copy = self.folder / "bin/glslang"
        self.copy.chmod(0o755)
        self.real = self.folder / "bin/real"

    def wrap(self, command: str) -> None:
        """The script gives up at its third start, so that a fault here cannot run away."""
        guard = "[ -e twice ] && exit 9; [ -e once ] && : >twice; : >once"
        self.write("bin/real", f'#!/bin/sh\n{guard}\n{command} "$@"\n')
        self.real.chmod(0o755)

    def check_refusal(self) -> None:
        done = self.start("glslang", "-V", "a.comp", status=2)
        self.assertEqual(done.stderr.count(b"leads back to spvb"), 1)
        self.assertNotIn("comp.spv", self.files())

    def test_link(self) -> None:
        self.real.symlink_to(self.copy)
        self.check_refusal()

    def test_copy(self) -> None:
        shutil.copy(self.copy, self.real)
        self.check_refusal()
        self.assertIn(b"leads back to spvb", self.start("glslang", "--version", status=2).stderr)

    def test_wrapper_that_clears_the_environment(self) -> None:
        self.wrap("/usr/bin/env -i bin/glslang")
        self.check_refusal()
        self.assertNotIn("twice", self.files())

    def test_wrapper_of_the_real_program_works(self) -> None:
        self.wrap(f"'{os.environ['GLSLANG']}'")
        self.start("glslang", "-V", "a.comp")
        self.assertIn(12345, constants_of(self.read("comp.spv")))

    def test_path_is_not_searched_for_a_missing_program(self) -> None:
        self.assertIn(b"cannot run 'bin/real'", self.start("glslang", "-v", status=2).stderr)


class DxcTest(NamedTest):
    def setUp(self) -> None:
        super().setUp()
        self.link("dxc")

    def compile(self, *flags: str) -> bytes:
        self.assertEqual(self.start("dxc", *flags, *DXC, "-Fo", "out").stdout, b"")
        return self.read("out")

    def test_optimizes_by_default(self) -> None:
        self.assertIn(15, constants_of(self.compile()))
        self.assertEqual(self.compile(), self.module("compile", *DXC, "-O3"))

    def test_flags_override_the_default(self) -> None:
        for flag in ("-Od", "/Od", "-O0", "-fcgl", "-Oconfig=--strip-debug"):
            with self.subTest(flag):
                self.assertNotIn(15, constants_of(self.compile(flag)))
        self.assertIn(15, constants_of(self.compile("-Od", "-O1")))

    def test_assembly_goes_to_standard_output_unless_an_output_is_named(self) -> None:
        listing = self.start("dxc", *DXC).stdout
        self.assertIn(b"OpConstant %int 15", listing)
        self.assertEqual(self.start("dxc", *DXC, "-Fc", "out").stdout, b"")
        self.assertEqual(self.read("out"), listing)

    def test_flags_of_a_build(self) -> None:
        self.write("flags", " ".join(DXC))
        done = self.start("dxc", "@flags", "-Fh", "a.h", "-Vn", "code", "-MD", "-MF", "a.d")
        self.assertEqual(done.stdout, b"")
        self.assertIn(b" code[]", self.read("a.h"))
        self.assertEqual(self.read("a.d").split(), [b"a.h:", b"a.fx"])
        self.assertRegex(self.start("dxc", "@flags", "-M").stdout, rb"\A\S+:\s+a.fx\s*\Z")

    def test_preprocessed_text_goes_beside_the_input(self) -> None:
        self.start("dxc", "-spirv", "-P", "-Dvalue=factor", "a.fx")
        self.assertIn(b"factor * 3", self.read("a.i"))

    def test_preprocessing_writes_only_the_text(self) -> None:
        files = self.files()
        self.start("dxc", *DXC, "-P", "-Fo", "out", "-Fh", "a.h", "-Fc", "a.txt", "-MD")
        self.assertEqual(self.files(), sorted([*files, "a.i"]))

    def test_the_last_input_is_compiled(self) -> None:
        self.assertEqual(self.start("dxc", "a.fx", *DXC).stderr, b"")
        done = self.start("dxc", "a.comp", *DXC)
        self.assertIn(b"OpConstant %int 15", done.stdout)
        self.assertIn(b"warning: 'a.comp' is ignored", done.stderr)

    def test_a_flag_and_its_value_in_one_argument(self) -> None:
        self.start("dxc", "", "-spirv", "-T cs_6_0", "-Fo joined", "-opt-disable gvn", "a.fx")
        self.assertEqual(self.read("joined"), self.compile())

    def test_any_name_is_hlsl(self) -> None:
        self.write("a.comp", FOLDABLE_HLSL)
        self.assertIn(b"OpSource HLSL", self.start("dxc", "-spirv", "/Tcs_6_0", "a.comp").stdout)

    def test_every_refusal_exits_1(self) -> None:
        faults = {
            "": "-spirv is missing",
            "-T cs_6_0 a.fx": "-spirv is missing",
            "-T cs_6_0 a.fx -D -spirv": "-spirv is missing",
            "-spirv -T cs_6_0": "no input",
            "-spirv a.comp": "target profile is missing",
            "-spirv -T cs_6_0 a.fx -Zq": "unknown option '-Zq'",
            "-spirv -T zs_6_0 a.fx": "zs_6_0",
            "-spirv -T cs_6_0 a.comp": "a.comp:1:",
        }
        for line, named in faults.items():
            with self.subTest(line):
                done = self.start("dxc", "-Fo", "out", *line.split(), status=1)
                self.assertIn(named, done.stderr.decode())
                self.assertNotIn("out", self.files())

    def test_without_spirv_the_real_dxc_is_run(self) -> None:
        self.write("real", '#!/bin/sh\nprintf "<%s>" "$@" "${SPVB_DXC-unset}"\nexit 5\n')
        (self.folder / "real").chmod(0o755)
        self.write("flags", "-Fd a.pdb")
        real = str(self.folder / "real")
        done = self.start("dxc", "@flags", "a b.fx", "-D", "-spirv", status=5, SPVB_DXC=real)
        self.assertEqual(done.stdout, b"<@flags><a b.fx><-D><-spirv><unset>")
        self.assertIn(b"OpEntryPoint", self.start("dxc", *DXC, SPVB_DXC=real).stdout)

    def test_a_real_dxc_that_is_none_is_refused(self) -> None:
        for named, message in {
            "dxc": b"-spirv is missing",
            "absent": b"cannot run 'absent'",
        }.items():
            self.assertIn(message, self.start("dxc", "a.fx", status=1, SPVB_DXC=named).stderr)

    def test_help_and_version_need_no_other_flag(self) -> None:
        for flag in ("-help", "--help", "/?", "-?", "/help", "--help-hidden"):
            self.assertIn(b"-fvk-use-dx-layout", self.start("dxc", flag).stdout)
        self.assertEqual(self.start("dxc", "--version").stdout, self.spvb("--version").stdout)
