"""spvb golden: what passes, what fails, and what --update stores."""

import shutil

from golden_support import PIXEL_SHADER, PROFILE, GoldenTest

from support import ASSEMBLY, BROKEN_SHADER, CRASHING_HLSL, INVALID_ASSEMBLY, SHADER

RESULT = "t/baseResults/deep/a.comp.out"


class StoreTest(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        comments = "// args: -g -I ../lib\n// note: ignored\n// args: -D 'VALUE=1 + BASE'\n"
        shader = SHADER.replace("void", "#include <base.glsl>\nvoid").replace("12345", "VALUE")
        self.write("t/deep/a.comp", comments + shader)
        self.write("t/lib/base.glsl", "#define BASE 40\n")
        self.write("t/broken.hlsl", PROFILE + "// reject:\n" + PIXEL_SHADER.replace("* ", "* x + "))
        self.write("t/c.spvasm", "; args: --target-env vulkan1.1\n" + ASSEMBLY)
        self.write("t/notes.py", "# args: none\n")
        self.assertEqual(
            self.golden("--update"),
            "added broken.hlsl\nadded c.spvasm\nadded deep/a.comp\n0 passed, 0 failed, 3 updated\n",
        )

    def test_stored_text(self) -> None:
        self.assertEqual(self.golden(), "3 passed, 0 failed\n")
        self.assertIn(b"OpConstant %int 41\n", self.read(RESULT))
        self.assertRegex(
            self.read("t/baseResults/c.spvasm.out"),
            b"^; spvb golden format 1\n; result: valid\n; Version: 1.3\n +OpCapability Shader\n",
        )
        self.assertRegex(
            self.read("t/baseResults/broken.hlsl.out"),
            b"^; spvb golden format 1\n; result: refused\n; broken.hlsl:8:20: error: .*'x'",
        )

    def test_changed_result_fails_until_updated(self) -> None:
        self.write("t/lib/base.glsl", "#define BASE 50\n")
        self.assertIn("FAIL deep/a.comp: the result has changed", self.golden(status=1))
        self.assertEqual(
            self.golden("--update"), "updated deep/a.comp\n2 passed, 0 failed, 1 updated\n"
        )
        self.golden()

    def test_changed_error_fails(self) -> None:
        self.edit("t/broken.hlsl", "* x", "* y")
        self.assertRegex(self.golden(status=1), r"(?s)FAIL broken.hlsl.*\n-; [^\n]*'x'.*\n\+; ")

    def test_missing_and_leftover_goldens_each_fail_until_updated(self) -> None:
        (self.folder / "t/c.spvasm").rename(self.folder / "c.spvasm")
        self.assertIn("FAIL c.spvasm: its golden has no input", self.golden(status=1))
        self.assertIn("removed c.spvasm\n", self.golden("--update"))
        self.assertEqual(self.goldens(), ["broken.hlsl.out", "deep/a.comp.out"])
        (self.folder / "c.spvasm").rename(self.folder / "t/C.spvasm")
        self.assertIn("FAIL C.spvasm: it has no golden", self.golden(status=1))
        self.assertIn("added C.spvasm\n", self.golden("--update"))
        self.assertEqual(self.golden(), "3 passed, 0 failed\n")

    def test_update_renames_a_new_file_over_the_old(self) -> None:
        old = self.read(RESULT)
        (self.folder / "link").hardlink_to(self.folder / RESULT)
        self.write("t/lib/base.glsl", "#define BASE 50\n")
        self.golden("--update")
        self.assertEqual(self.read("link"), old)
        self.assertNotEqual(self.read(RESULT), old)

    def test_goldens_hold_as_checkouts_and_editors_leave_them(self) -> None:
        clean = {name: self.read(name) for name in self.files()}
        for name, text in clean.items():
            self.write(name, b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
        self.assertEqual(self.golden("--update"), "3 passed, 0 failed, 0 updated\n")
        self.write(RESULT, clean[RESULT].rstrip())
        self.write("t/baseResults/c.spvasm.out", clean["t/baseResults/c.spvasm.out"] + b" \n\n")
        self.golden()

    def test_damaged_golden_fails_until_updated(self) -> None:
        text = self.read(RESULT)
        for damaged in (b"", text[:-40], text + b"OpNop\n", text[:30] + b'\n%\n% = "\\'):
            with self.subTest(damaged[-20:]):
                self.write(RESULT, damaged)
                self.golden(status=1)
                self.golden("--update")
                self.golden()
        self.write(RESULT, text.decode().encode("utf-16"))
        self.assertIn("UTF-16", self.golden(status=1))

    def test_update_stores_no_crash_invalid_module_error_or_bad_usage(self) -> None:
        expecting = "// reject:\n"
        crashing = "// args: --frontend glslang -T cs_6_0\n" + CRASHING_HLSL
        self.write("t/a.hlsl", expecting + crashing)
        self.write("t/b.spvasm", "; args: --no-validate\n" + INVALID_ASSEMBLY)
        self.write("t/d.spvasm", "; reject:\n" + INVALID_ASSEMBLY)
        self.write("t/e.comp", expecting + "// args: -Zq\n" + SHADER)
        self.write("t/f.comp", "// args: -o x\n" + SHADER)
        self.write("t/g.comp", BROKEN_SHADER)
        self.write("t/h.comp", expecting + SHADER)
        self.write("t/i.comp", "// args: -Vn words\n" + SHADER)
        self.write("t/j.comp", "// args: -j 2\n" + SHADER)
        text = self.failed_update()
        for message in (
            "a.hlsl: glslang crashed",
            "b.spvasm: the module is not valid",
            "d.spvasm: the module is not valid",
            "e.comp: in 'args:', unknown option '-Zq'",
            "f.comp: in 'args:'",
            "g.comp: it does not compile, and has no 'reject:' to expect that\n g.comp:4:14: error",
            "h.comp: it compiles, but 'reject:' expects an error",
            "i.comp: in 'args:', no option may say what to write",
            "j.comp: in 'args:', -j and --list are options of the whole run",
            "3 passed, 9 failed",
        ):
            self.assertIn(message, text)

    def test_later_format_is_left_alone(self) -> None:
        self.write(RESULT, "; spvb golden format 2\n")
        self.write("t/baseResults/gone.comp.out", "; spvb golden format 10\n")
        self.assertEqual(self.failed_update().count("format of a later spvb"), 2)

    def test_update_removes_only_goldens(self) -> None:
        self.write("t/baseResults/README.md", "; spvb golden format 1\n")
        self.write("t/baseResults/notes.out", "mine\n")
        files = self.files()
        self.assertIn("baseResults/notes.out' is not a golden", self.golden("--update"))
        self.assertEqual(self.files(), files)

    def test_report_replaces_no_file_of_the_tests(self) -> None:
        self.write("t/shared.h", "#define ONE 1\n")
        for path in ("t/c.spvasm", RESULT, "t/shared.h"):
            self.assertIn("would replace", self.refusal("golden", "t", "--junit", path, status=2))
        for _ in range(2):
            self.golden("--junit", "t/report.xml")

    def test_names_that_differ_only_in_case_fail(self) -> None:
        self.write("t/C.spvasm", ASSEMBLY)
        self.write("t/s.hlsl", PROFILE + "// args(a):\n// args(A): -O\n" + PIXEL_SHADER)
        self.assertEqual(self.failed_update().count("would share a file"), 4)

    def test_folder_without_inputs_fails(self) -> None:
        self.assertIn("no shader", self.refusal("golden", "t/lib"))
        self.assertIn("no shader", self.refusal("golden", "t/lib", "--update"))
        self.assertIn("cannot list", self.refusal("golden", "nowhere"))


class PurityTest(GoldenTest):
    def test_goldens_hold_no_path_or_version(self) -> None:
        sets = "// args(lines): -Zi\n// args(full): -fspv-debug=vulkan-with-source\n"
        sets += "// args(glslang): --frontend glslang -g\n"
        include = '// args: -I ../lib\n#include "gain.hlsl"\n'
        self.write("t/lib/gain.hlsl", "float gain() { return 3; }\n#define GAIN gain()\n")
        self.write("t/s/a.hlsl", PROFILE + sets + include + PIXEL_SHADER)
        self.write("t/s/b.hlsl", PROFILE + "// reject:\n" + include + "float gain() {}\n")
        self.write("t/s/c.comp", "// args: -g --target-env vulkan1.2\n" + SHADER)
        other = self.folder / "another place"
        shutil.copytree(self.folder / "t", other)
        self.golden("--update")
        self.spvb("golden", str(other), "--update", "-j", "3")

        versions = self.spvb("--version").stdout.decode().splitlines()
        tools = [line.split()[1] for line in versions if line.startswith(("spvb ", "glslang "))]
        self.assertEqual((len(tools), len(self.goldens())), (2, 5))
        for name in self.goldens():
            text = self.read(f"t/baseResults/{name}")
            self.assertEqual(text, (other / "baseResults" / name).read_bytes())
            for unwanted in (self.folder.name, "Generator", *tools):
                self.assertNotIn(unwanted.encode(), text)


class InputsTest(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("t/sky.frag.hlsl", PIXEL_SHADER)
        self.assertIn("added sky.frag.hlsl", self.golden("--update"))

    def test_shader_without_a_stage_fails(self) -> None:
        self.write("t/sea.hlsl", PIXEL_SHADER)
        self.assertIn("FAIL sea.hlsl: it looks like a shader", self.failed_update())
        self.write("t/sea.hlsl", "// require: OpFMul\n" + PIXEL_SHADER)
        self.assertIn("-T PROFILE", self.failed_update())

    def test_included_and_skipped_files_are_no_inputs(self) -> None:
        self.write("t/lib/Uber.hlsl", "// count: of taps\n" + PIXEL_SHADER)
        self.write("t/lib/all.hlsli", '  #  include "..\\lib\\uber.hlsl"\n')
        self.write("t/part.frag", "// golden: skip\nnot a whole shader")
        self.assertEqual(self.golden(), "1 passed, 0 failed\n")

    def test_namesake_of_a_header_is_no_header(self) -> None:
        self.write("t/lib/blur.hlsl", "float weight() { return 1; }\n")
        for spelling in ('"lib/blur.hlsl"', "<blur.hlsl>", '"engine/blur.hlsl"'):
            self.write("t/blur.hlsl", f"#include {spelling}\n{PIXEL_SHADER}")
            self.assertIn("FAIL blur.hlsl: it looks like a shader", self.failed_update())
        self.write("t/lib/all.hlsli", '#include "blur.hlsl"\n')
        self.assertRegex(self.failed_update(), "^FAIL blur.hlsl: .*\n1 passed, 1 failed, 0 updated")

    def test_other_suffixes_of_shaders(self) -> None:
        self.write("t/a.fs", SHADER)
        self.assertIn("FAIL a.fs: it looks like a shader", self.failed_update())
        self.write("t/a.fs", "// args: -S comp\n" + SHADER)
        self.write("t/b.psh", PROFILE + PIXEL_SHADER)
        self.assertIn("added a.fs\nadded b.psh\n", self.golden("--update"))

    def test_what_is_passed_over_is_named(self) -> None:
        self.write("t/unused.hlsl", "float half_of(float x) { return x / 2; }\n")
        self.write("elsewhere/a.comp", SHADER)
        (self.folder / "t/link").symlink_to("../elsewhere")
        self.assertRegex(
            self.golden(), "^skipped link: .*\nskipped unused.hlsl: .*\n1 passed, 0 failed, 2 skip"
        )

    def test_utf16_source_is_named(self) -> None:
        self.write("t/sea.hlsl", (PROFILE + PIXEL_SHADER).encode("utf-16"))
        self.assertIn("UTF-16", self.failed_update())
