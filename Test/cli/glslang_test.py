"""spvb glslang: glslang's arguments and statuses, with spvb's output."""

from support import (
    BROKEN_SHADER,
    CRASHING_HLSL,
    FOLDABLE_SHADER,
    INVALID_SHADER,
    OP_NAME,
    OP_VARIABLE,
    SHADER,
    TEXTURE_IN_STRUCT_HLSL,
    CommandTest,
    constants_of,
    operands_of,
    version_of,
)

HLSL = ("glslang", "-V", "-D", "-e", "main", "--amb", "--aml", "a.hlsl", "-o", "x", "-S")


class GlslangTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp", SHADER)

    def generate(self, *arguments: str) -> bytes:
        return self.module("glslang", "--quiet", "a.comp", *arguments)

    def test_gives_what_compile_gives(self) -> None:
        self.assertEqual(self.generate("-V"), self.module("compile", "a.comp"))

    def test_default_output_name(self) -> None:
        self.spvb("glslang", "-V", "a.comp")
        self.assertEqual(self.files(), ["a.comp", "comp.spv"])

    def test_targets_keep_their_versions(self) -> None:
        versions = {
            "-G": "1.0",
            "--target-env vulkan1.3": "1.6",
            "-V --target-env spirv1.3": "1.3",
            "--target-env vulkan1.1 --target-env spirv1.4": "1.4",
            "--target-env vulkan1.2 --target-env spirv1.3": "1.3",
        }
        for line, version in versions.items():
            self.assertEqual(version_of(self.generate(*line.split())), version, line)

    def test_flags_for_spirv_tools_are_honoured(self) -> None:
        self.write("a.comp", FOLDABLE_SHADER)
        self.assertIn(15, constants_of(self.generate("-V", "-Os")))
        self.assertNotIn(15, constants_of(self.generate("-V", "-Os", "-Od")))
        self.assertEqual(operands_of(self.generate("-V", "-g0"), OP_NAME), [])
        listing = self.spvb("glslang", "-V", "-O", "--spirv-dis", "a.comp", "-o", "x").stdout
        self.assertIn(b"OpConstant %int 15", listing)

    def test_debug_info_is_the_same_in_every_run(self) -> None:
        self.assertEqual(self.generate("-V", "-gVS"), self.generate("-V", "-gVS"))

    def test_hlsl_is_legalized_unless_that_is_turned_off(self) -> None:
        self.write("a.hlsl", TEXTURE_IN_STRUCT_HLSL)
        self.assertIn("not valid", self.refusal(*HLSL, "frag", "-Od", status=2))
        self.spvb(*HLSL, "frag", "-g0")
        self.assertEqual(len(operands_of(self.read("x"), OP_VARIABLE)), 2)

    def test_runs_that_write_no_module_are_left_to_glslang(self) -> None:
        self.assertIn(b"Glslang Version", self.spvb("glslang", "--version").stdout)
        self.assertIn(b"result = 12345", self.spvb("glslang", "-E", "a.comp").stdout)
        self.assertIn("unrecognized", self.refusal("glslang", "-V", "--x", "a.comp", status=1))

    def test_error_keeps_its_form_and_the_older_file(self) -> None:
        self.write("a.comp", BROKEN_SHADER)
        self.write("x", "an older file")
        done = self.spvb("glslang", "-V", "a.comp", "-o", "x", status=2)
        self.assertIn(b"ERROR: a.comp:4: 'subtotal'", done.stdout + done.stderr)
        self.assertEqual(self.read("x"), b"an older file")

    def test_invalid_module_is_written_only_on_request(self) -> None:
        self.write("a.frag", INVALID_SHADER)
        arguments = ("glslang", "-V", "--aml", "a.frag", "-o", "x")
        self.assertIn("a.frag: error: the module is not valid", self.refusal(*arguments, status=2))
        self.assertIn(b"forward-refs", self.spvb(*arguments, "--no-validate", "--report").stderr)
        self.assertIn("x", self.files())

    def test_crash(self) -> None:
        self.write("a.hlsl", CRASHING_HLSL)
        self.assertIn("a.hlsl: error: glslang crashed", self.refusal(*HLSL, "comp", status=2))

    def test_output_that_would_escape_postprocess_is_refused(self) -> None:
        self.write("a.vert", SHADER)
        for line, named in {"-x": "-x", "--vn a": "--vn", "a.vert": "without -o"}.items():
            self.assertIn(named, self.refusal("glslang", "-V", "a.comp", *line.split(), status=1))
