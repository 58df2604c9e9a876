"""spvb_add_shaders() and spvb_add_golden_tests(), under Make and under Ninja."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from support import CMAKE, CTEST, ROOT, compiled, edit, files_in, run, write

SPVB = os.path.abspath(os.environ["SPVB"])
FUNCTIONS = f'include("{ROOT}/cmake/spvbShaders.cmake")\n'
OPENING = f"cmake_minimum_required(VERSION 3.10)\nproject(user LANGUAGES NONE)\n{FUNCTIONS}"
SHADER = """#version 450
layout(binding = 0) buffer Results { int result; };
void main() { result = VALUE; }
"""


class Make(unittest.TestCase):
    generator = "Unix Makefiles"

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="with blank ")
        self.addCleanup(scratch.cleanup)
        self.project = Path(scratch.name, "project")
        self.build = Path(scratch.name, "build")

    def configure(self, code: str = "", fails: bool = False) -> str:
        if code:
            write(self.project / "CMakeLists.txt", OPENING + code)
        options = ["-G", self.generator, f"-DSPVB_PROGRAM={SPVB}"]
        output = run(CMAKE, "-S", self.project, "-B", self.build, *options, fails=fails)
        return " ".join(output.split())

    def assert_stores(self, module: str, value: int) -> None:
        self.assertIn(value.to_bytes(4, "little"), (self.build / module).read_bytes())

    def test_the_example_project(self) -> None:
        shutil.copytree(ROOT / "examples/project", self.project)
        edit(self.project / "CMakeLists.txt", "find_package(spvb 0.2 REQUIRED)\n", FUNCTIONS)
        self.configure()
        self.assertEqual(
            compiled(self.build, "--target", "viewer"), ["shaders/post/histogram.comp"]
        )
        self.assertEqual(len(compiled(self.build)), 8)
        self.assertEqual(compiled(self.build), [])
        run(CTEST, "--no-tests=error", "-L", "golden", cwd=self.build)

        edit(self.project / "shaders/include/lighting.hlsli", "0.125", "0.25")
        rebuilt = compiled(self.build)
        self.assertEqual([name.split(".")[0] for name in rebuilt], ["shaders/scene/mesh"] * 5)
        self.assertIn("0.25", run(CTEST, "--output-on-failure", cwd=self.build, fails=True))
        run(CMAKE, "--build", self.build, "--target", "goldens_update")
        run(CTEST, cwd=self.build)

        edit(self.project / "CMakeLists.txt", "-E transform", "-E transform -Zpr")
        self.assertEqual(len(compiled(self.build)), 1)
        report = run(CTEST, "--output-on-failure", cwd=self.build, fails=True)
        self.assertRegex(
            report, r"FAIL shaders/scene/mesh.hlsl.vert.spv.*\n.*RowMajor.* -> .*ColMajor"
        )
        self.assertIn("7 passed, 1 failed", report)

        before = run(self.build / "viewer")
        edit(self.project / "shaders/include/luminance.glsl", "return", "return 2.0 *")
        self.assertEqual(len(compiled(self.build)), 2)
        self.assertNotEqual(run(self.build / "viewer"), before)

    def test_each_permutation_has_its_macros(self) -> None:
        write(self.project / "a.comp", SHADER)
        self.configure(
            "spvb_add_shaders(s SOURCES a.comp PERMUTATIONS A=7000,8000 B=1,2 DEFINITIONS"
            ' "VALUE=max(A >> 0, 0) + B"'
            " OUTPUT_DIRECTORY out)\n"
            "get_target_property(modules s SPVB_MODULES)\n"
            "install(FILES ${modules} DESTINATION .)"
        )
        compiled(self.build)
        for a, b in ((7000, 1), (7000, 2), (8000, 1), (8000, 2)):
            self.assert_stores(f"out/a.comp.A_{a}.B_{b}.spv", a + b)
        run(CMAKE, "--install", self.build, "--prefix", self.build / "shipped")
        self.assertEqual(files_in(self.build / "shipped"), files_in(self.build / "out"))

    def test_sources_of_one_name_stay_apart(self) -> None:
        write(self.project / "near by/a.comp", SHADER.replace("VALUE", "7001"))
        write(self.project / "far/a.comp", SHADER.replace("VALUE", "7002"))
        write(self.project / "../a.comp", SHADER.replace("VALUE", "7003"))
        self.configure(
            "add_custom_command(OUTPUT made/a.comp COMMAND ${CMAKE_COMMAND} -E copy\n"
            '    "${CMAKE_SOURCE_DIR}/far/a.comp" made/a.comp VERBATIM)\n'
            'spvb_add_shaders(s EMBED SOURCES "near by/a.comp" far/a.comp ../a.comp\n'
            '    "${CMAKE_BINARY_DIR}/made/a.comp")'
        )
        compiled(self.build)
        for folder, value in {"near by": 7001, "far": 7002, "__": 7003, "made": 7002}.items():
            self.assert_stores(f"s.out/{folder}/a.comp.spv", value)
        self.assertIn(" near_by_a_comp[]", (self.build / "s.out/near by/a.comp.h").read_text())

    def test_new_includes_and_options_are_followed(self) -> None:
        write(self.project / "a.comp", SHADER)
        write(self.project / "the headers/b c.h", "#undef VALUE\n#define VALUE 7003\n")
        self.configure(
            "spvb_add_shaders(s SOURCES a.comp DEFINITIONS $<0:VALUE=1> $<1:VALUE=7001>\n"
            '    INCLUDE_DIRECTORIES "$<1:${CMAKE_SOURCE_DIR}/the headers;/none>"'
            ' OPTIONS "$<0:-x;-y>")'
        )
        header = self.project / "the headers/b c.h"
        for file, old, new, value in (
            (self.project / "a.comp", "main", "main", 7001),
            (self.project / "CMakeLists.txt", "7001", "7002", 7002),
            (self.project / "a.comp", "layout", '#include "b c.h"\nlayout', 7003),
            (header, "7003", "7004", 7004),
        ):
            edit(file, old, new)
            self.assertEqual(compiled(self.build), ["a.comp"])
            self.assert_stores("s.out/a.comp.spv", value)
            self.assertEqual(compiled(self.build), [])

        header.unlink()
        self.assertIn("a.comp:2", run(CMAKE, "--build", self.build, fails=True))
        edit(self.project / "a.comp", '#include "b c.h"\n', "")
        self.assertEqual(compiled(self.build), ["a.comp"])

    def test_debug_info_does_not_name_the_checkout(self) -> None:
        write(self.project / "shaders/a.comp", SHADER)
        self.configure("spvb_add_shaders(s SOURCES shaders/a.comp DEFINITIONS VALUE OPTIONS -g)")
        compiled(self.build)
        module = (self.build / "s.out/shaders/a.comp.spv").read_bytes()
        self.assertIn(b"shaders/a.comp", module)
        self.assertNotIn(b"with blank", module)

    def test_a_folder_of_sources_is_guarded(self) -> None:
        write(self.project / "shaders/a.comp", SHADER.replace("VALUE", "1"))
        self.configure("enable_testing()\nspvb_add_golden_tests(g DIRECTORY shaders RESULTS kept)")
        run(CTEST, cwd=self.build, fails=True)
        run(CMAKE, "--build", self.build, "--target", "g_update")
        run(CTEST, "--no-tests=error", cwd=self.build)
        self.assertEqual(files_in(self.project / "kept"), ["a.comp.out"])

    def test_a_module_that_is_no_longer_built_loses_its_golden(self) -> None:
        write(self.project / "it's a.comp", SHADER)
        self.configure(
            'enable_testing()\nspvb_add_shaders(s SOURCES "it\'s a.comp" PERMUTATIONS VALUE=1,2)\n'
            "spvb_add_golden_tests(g TARGET s RESULTS kept)"
        )
        run(CMAKE, "--build", self.build, "--target", "g_update")
        self.assertEqual(len(files_in(self.project / "kept")), 2)
        edit(self.project / "CMakeLists.txt", "1,2", "1")
        run(CMAKE, "--build", self.build, "--target", "g_update")
        self.assertEqual(files_in(self.project / "kept"), ["it's a.comp.VALUE_1.spv.out"])

    def test_mistakes_are_named(self) -> None:
        for call, message in {
            "spvb_add_shaders(s SOURCE a.comp)": "unknown arguments: SOURCE a.comp",
            "spvb_add_shaders(s SOURCES a.comp EMBEDDED)": "unknown arguments: EMBEDDED",
            "spvb_add_shaders(s EMBED)": "has no SOURCES",
            "spvb_add_shaders(s SOURCES a.comp SUFFIX)": "SUFFIX needs a value",
            "spvb_add_shaders(s SOURCES a.comp PERMUTATIONS A)": "NAME=VALUE,VALUE",
            "spvb_add_shaders(s SOURCES a.comp a.comp)": "a.comp.spv would be made twice",
            "spvb_add_shaders(s SOURCES a/b.comp a_b.comp EMBED)": "a_b_comp in s would be made",
            "add_custom_target(s)\nspvb_add_shaders(s SOURCES a.comp)": "a target s already",
            "spvb_add_golden_tests(g FOLDER x)": "unknown arguments: FOLDER x",
            "spvb_add_golden_tests(g)": "needs a TARGET or else a DIRECTORY",
            "spvb_add_golden_tests(g TARGET s RESULTS r)": "has made no target s",
            "spvb_add_shaders(s SOURCES a.comp)\nspvb_add_golden_tests(g TARGET s)": "RESULTS",
        }.items():
            with self.subTest(call):
                self.assertIn(message, self.configure(call, fails=True))


@unittest.skipUnless(shutil.which("ninja") or "CI" in os.environ, "there is no ninja")
class Ninja(Make):
    generator = "Ninja"
