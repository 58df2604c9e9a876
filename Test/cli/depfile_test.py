"""Depfiles: their text, and that Ninja and Make rebuild by them."""

import os
import shlex
import subprocess
import time

from support import HLSL_SHADER, SHADER, SPVB, CommandTest, constants_of

GLSL = SHADER.replace("layout", '#include "outer.h"\nlayout').replace("12345", "VALUE")
HLSL = '#include "outer.h"\n' + HLSL_SHADER.replace("12345", "VALUE")
OUTER = '#include <inner.h>\n#if 0\n#include "unused.h"\n#endif\n'
ODD = "my #1 $shaders"


class DepfileTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_sources(".")

    def write_sources(self, folder: str) -> None:
        self.write(f"{folder}/a.comp", GLSL)
        self.write(f"{folder}/b.comp.hlsl", HLSL)
        self.write(f"{folder}/outer.h", OUTER)
        self.write(f"{folder}/unused.h", "")
        self.write(f"{folder}/lib/inner.h", "#define VALUE 7\n")

    def rules(self, *arguments: str, depfile: str = "out.d") -> str:
        self.spvb("compile", "-Ilib", *arguments)
        return self.read(depfile).decode()

    def test_lists_what_was_read(self) -> None:
        for name in ("a.comp", "b.comp.hlsl"):
            for flags in (["--depfile", "out.d"], ["-MD", "-MF", "out.d"], ["-MFout.d"]):
                with self.subTest(name=name, flags=flags):
                    rules = self.rules(name, "-o", "out.spv", *flags)
                    self.assertEqual(rules, f"out.spv: {name} outer.h lib/inner.h\n")
                    self.assertIn(7, constants_of(self.read("out.spv")))
                    (self.folder / "out.d").unlink()
                    (self.folder / "out.spv").unlink()

    def test_targets_are_the_real_outputs(self) -> None:
        cases = {
            "-Fh a.h": "a.h",
            "-Fc a.txt -Fh a.h -Fo a.spv": "a.spv a.h a.txt",
            "-o folder/": "folder/b.comp.hlsl.spv",
            "-o - -Fh a.h": "a.h",
            "-P -Fi b.i": "b.i",
        }
        for flags, targets in cases.items():
            with self.subTest(flags):
                rules = self.rules("b.comp.hlsl", "-MF", "out.d", *flags.split())
                self.assertEqual(rules.partition(":")[0], targets)
        message = self.refusal("compile", "a.comp", "-o", "-", "-MF", "x.d", status=2)
        self.assertIn("a depfile needs an output that is a file", message)

    def test_md_alone_writes_beside_each_input(self) -> None:
        rules = self.rules("a.comp", "b.comp.hlsl", "-MD", "-o", "out", depfile="b.comp.d")
        self.assertEqual(rules, "out/b.comp.hlsl.spv: b.comp.hlsl outer.h lib/inner.h\n")
        self.assertEqual(self.read("a.d"), b"out/a.comp.spv: a.comp outer.h lib/inner.h\n")

    def test_m_only_prints(self) -> None:
        files = self.files()
        for name in ("a.comp", "b.comp.hlsl"):
            done = self.spvb("compile", "-M", "-Ilib", name, "-Fo", "out.spv")
            self.assertEqual(done.stdout.decode(), f"out.spv: {name} outer.h lib/inner.h\n")
        done = self.spvb("compile", "-M", "-Ilib", "a.comp", "b.comp.hlsl")
        self.assertEqual(done.stdout.decode().split()[::4], ["./a.comp.spv:", "./b.comp.hlsl.spv:"])
        self.assertEqual(self.files(), files)

    def test_several_inputs_share_one(self) -> None:
        arguments = ["a.comp", "b.comp.hlsl", "-j2", "-o", "out", "--depfile", "out.d"]
        rules = self.rules(*arguments)
        self.assertEqual(
            rules,
            "out/a.comp.spv: a.comp outer.h lib/inner.h\n"
            "out/b.comp.hlsl.spv: b.comp.hlsl outer.h lib/inner.h\n",
        )
        self.write("a.comp", "broken")
        self.refusal("compile", "-Ilib", *arguments)
        self.assertEqual(self.read("out.d").decode(), rules)

    def test_path_that_make_would_misread_is_refused(self) -> None:
        for name in ("a;b", "a|b", "a\nb", "a\tb", "a\\ b", "a\\", "a:", "100%"):
            with self.subTest(name):
                message = self.refusal("compile", "b.comp.hlsl", "-Ilib", "-o", name, "-MFout.d")
                self.assertIn(f"a depfile cannot hold the path '{name}'", message)

    def test_path_with_an_equals_sign_gets_a_warning(self) -> None:
        done = self.spvb("compile", "b.comp.hlsl", "-Ilib", "-o", "a=b", "-MFout.d")
        self.assertIn(b"warning: a path in the depfile has '='", done.stderr)
        self.assertRegex(self.read("out.d"), b"^a=b: b.comp.hlsl ")

    def test_include_that_cannot_be_read_is_not_passed_over(self) -> None:
        (self.folder / "loop").mkdir()
        (self.folder / "loop/inner.h").symlink_to("inner.h")
        for name in ("a.comp", "b.comp.hlsl"):
            message = self.refusal("compile", name, "-Iloop", "-Ilib", "-o", "out.spv")
            self.assertIn("cannot read 'loop/inner.h'", message)

    def touch(self, name: str, contents: str) -> None:
        """Edits a file, and waits until the file system's clock has passed it on both sides."""
        self.wait_for_the_clock()
        self.write(name, contents)
        self.wait_for_the_clock()

    def wait_for_the_clock(self) -> None:
        clock = self.folder / "clock"
        clock.touch()
        start = clock.stat().st_mtime_ns
        while clock.stat().st_mtime_ns == start:
            time.sleep(0.01)
            clock.touch()

    def check_rebuilds(self, tool: str, outputs: list[str]) -> None:
        def builds() -> bool:
            environment = {"PATH": os.environ["PATH"], "SPVB": SPVB}
            said = subprocess.check_output([tool], cwd=self.folder, env=environment, text=True)
            return " compile " in said

        self.assertTrue(builds())
        self.assertFalse(builds())
        self.touch(f"{ODD}/unused.h", "edited")
        self.assertFalse(builds())
        self.touch(f"{ODD}/lib/inner.h", "#define VALUE 8\n")
        self.assertTrue(builds())
        self.assertFalse(builds())
        for output in outputs:
            self.assertIn(8, constants_of(self.read(output)))
        (self.folder / ODD / "lib/inner.h").unlink()
        self.touch(f"{ODD}/outer.h", "#define VALUE 9\n")
        self.assertTrue(builds())
        self.assertFalse(builds())

    def check_tool(self, tool: str, inputs: list[str], settings: str = "") -> None:
        self.write_sources(ODD)
        paths = [f"{ODD}/{name}" for name in inputs]
        outputs = [f"{path}.spv" for path in paths]
        words = [*paths, f"-I{ODD}/lib", "-o", ODD, "--depfile", "out.d", "-MP"]
        command = f'"$SPVB" compile {shlex.join(words)}'.replace("$", "$$")
        if tool == "ninja":
            names = " ".join(name.replace("$", "$$").replace(" ", "$ ") for name in outputs)
            rule = f"rule spvb\n  command = {command}\n  depfile = out.d\n{settings}"
            self.write("build.ninja", f"{rule}build {names}: spvb\n")
        else:
            escapes = str.maketrans({" ": "\\ ", "#": "\\#", "$": "$$"})
            names = " ".join(name.translate(escapes) for name in outputs)
            self.write("Makefile", f"all: {names}\n{names} &:\n\t{command}\n-include out.d\n")
        self.check_rebuilds(tool, outputs)

    def test_ninja_with_hlsl(self) -> None:
        self.check_tool("ninja", ["b.comp.hlsl"], "  deps = gcc\n")

    def test_ninja_with_glsl(self) -> None:
        self.check_tool("ninja", ["a.comp"])

    def test_ninja_with_several_inputs(self) -> None:
        self.check_tool("ninja", ["a.comp", "b.comp.hlsl"], "  deps = gcc\n")

    def test_make_with_hlsl(self) -> None:
        self.check_tool("make", ["b.comp.hlsl"])

    def test_make_with_glsl(self) -> None:
        self.check_tool("make", ["a.comp"])

    def test_make_with_several_inputs(self) -> None:
        self.check_tool("make", ["a.comp", "b.comp.hlsl"])
