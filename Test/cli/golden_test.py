"""spvb golden: what passes, what fails, and what --update stores."""

from support import ASSEMBLY, BROKEN_SHADER, CRASHING_HLSL, INVALID_ASSEMBLY, SHADER, CommandTest

RESULT = "t/baseResults/deep/a.comp.out"


class GoldenTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        comments = "// args: -g -I ../lib\n// note: ignored\n// args: -D 'VALUE=1 + BASE'\n"
        shader = SHADER.replace("void", "#include <base.glsl>\nvoid").replace("12345", "VALUE")
        self.write("t/deep/a.comp", comments + shader)
        self.write("t/lib/base.glsl", "#define BASE 40\n")
        self.write("t/broken.comp", BROKEN_SHADER)
        self.write("t/c.spvasm", "; args: --target-env vulkan1.1\n" + ASSEMBLY)
        self.write("t/notes.py", "# args: none\n")
        self.assertIn("0 passed, 0 failed, 3 updated", self.golden("--update"))

    def golden(self, *arguments: str, status: int = 0) -> str:
        return self.spvb("golden", "t", *arguments, status=status).stdout.decode()

    def test_stored_text(self) -> None:
        self.assertEqual(self.golden(), "3 passed, 0 failed\n")
        self.assertIn(b"OpConstant %int 41\n", self.read(RESULT))
        self.assertRegex(
            self.read("t/baseResults/c.spvasm.out"),
            b"^; spvb golden format 1\n; result: valid\n; Version: 1.3\n +OpCapability Shader\n",
        )
        self.assertEqual(
            self.read("t/baseResults/broken.comp.out").decode().splitlines()[1:3],
            ["; result: refused", "; broken.comp:4:14: error: 'subtotal': undeclared identifier"],
        )

    def test_changed_shader_fails_and_shows_the_change(self) -> None:
        self.write("t/c.spvasm", self.read("t/c.spvasm").replace(b"LocalSize 1", b"LocalSize 8"))
        change = r"FAIL c.spvasm.*\n.*line 7.*\n  - .*Size 1 1 1\n  \+ .*Size 8 1 1\n2 passed"
        self.assertRegex(self.golden(status=1), change)
        self.write("t/lib/base.glsl", "#define BASE 50\n")
        self.assertIn("FAIL deep/a.comp: the result has changed", self.golden(status=1))
        self.assertIn("1 passed, 0 failed, 2 updated", self.golden("--update"))
        self.golden()

    def test_changed_error_fails(self) -> None:
        self.write("t/broken.comp", SHADER)
        self.assertIn("FAIL broken.comp", self.golden(status=1))

    def test_results_hold_after_a_move_and_a_crlf_checkout(self) -> None:
        for name in self.files():
            self.write(name, b"\xef\xbb\xbf" + self.read(name).replace(b"\n", b"\r\n"))
        (self.folder / "t").rename(self.folder / "other place")
        self.spvb("golden", str(self.folder / "other place"))

    def test_missing_and_leftover_results_fail_until_updated(self) -> None:
        (self.folder / "t/c.spvasm").rename(self.folder / "t/d.spvasm")
        text = self.golden(status=1)
        self.assertIn("FAIL d.spvasm: no result is stored", text)
        self.assertIn("FAIL baseResults/c.spvasm.out: its input is gone", text)
        self.golden("--update")
        self.assertEqual(self.golden(), "3 passed, 0 failed\n")

    def test_update_stores_no_crash_invalid_module_or_bad_usage(self) -> None:
        self.write("t/a.hlsl", "// args: --frontend glslang -T cs_6_0\n" + CRASHING_HLSL)
        self.write("t/b.spvasm", "; args: --no-validate\n" + INVALID_ASSEMBLY)
        self.write("t/e.comp", "// args: -Zq\n" + SHADER)
        self.write("t/f.comp", "// args: -o x\n" + SHADER)
        files = self.files()
        text = self.golden("--update", status=1)
        self.assertEqual(self.files(), files)
        for message in ("a.hlsl: glslang crashed", "not valid", "'-Zq'", "3 passed, 4 failed"):
            self.assertIn(message, text)

    def test_later_format_is_left_alone(self) -> None:
        self.write(RESULT, "; spvb golden format 2\n")
        self.assertIn("format of a later spvb", self.golden("--update", status=1))
        self.assertEqual(self.read(RESULT), b"; spvb golden format 2\n")

    def test_folder_without_inputs_fails(self) -> None:
        self.assertIn("no shader", self.refusal("golden", "t/lib"))
        self.assertIn("cannot list", self.refusal("golden", "nowhere"))
