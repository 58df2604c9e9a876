"""spvb glslang: glslang's arguments and statuses, with spvb's output.

What must be just as in glslang is in glslang_differential_test.py.
"""

import os
import re
import struct
import subprocess

from support import (
    BROKEN_SHADER,
    CRASHING_HLSL,
    FOLDABLE_SHADER,
    INVALID_SHADER,
    OP_CAPABILITY,
    OP_NAME,
    SHADER,
    SPVB,
    TEXTURE_IN_STRUCT_HLSL,
    CommandTest,
    constants_of,
    operands_of,
    version_of,
)

GLSLANG = os.environ["GLSLANG"]
HLSL = ("glslang", "-V", "-D", "-e", "main", "--amb", "--aml", "a.hlsl", "-o", "x", "-S")

# glslang leaves out the capability that this instruction needs, and postprocess adds it.
REPAIRED_SHADER = """#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 333) bool elect(int scope);
void main() { elect(3); }
"""
GROUP_NON_UNIFORM = (61,)


def binary_of(text: bytes) -> bytes:
    words = [int(word, 16) for word in re.findall(rb"0x[0-9a-f]{8}", text)]
    return struct.pack(f"={len(words)}I", *words)


class GlslangTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp", SHADER)

    def generate(self, *arguments: str) -> bytes:
        return self.spvb("glslang", "--quiet", "a.comp", *arguments, "-o", "/dev/stdout").stdout

    def test_no_output_replaces_a_source(self) -> None:
        for flag in ("-o", "--depfile"):
            message = self.refusal("glslang", "-V", "a.comp", flag, "./a.comp")
            self.assertIn("would replace the input 'a.comp'", message)
        self.assertEqual(self.read("a.comp").decode(), SHADER)

    def test_no_output_replaces_an_include(self) -> None:
        name = "a $1 #2: b.h"
        self.write(name, "// Empty.\n")
        directives = f'#extension GL_GOOGLE_include_directive : require\n#include "{name}"\n'
        self.write("b.comp", f"#version 450\n{directives}void main() {{}}\n")
        for flag in ("-o", "--depfile"):
            message = self.refusal("glslang", "--quiet", "-V", "b.comp", flag, name)
            self.assertIn(f"{name}'", message)
        self.assertEqual(self.read(name), b"// Empty.\n")

    def test_gives_what_compile_gives(self) -> None:
        self.assertEqual(self.generate("-V"), self.module("compile", "a.comp"))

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

    def test_debug_info_of_glslang_is_swept_and_stripped(self) -> None:
        self.write("a.comp", SHADER.replace("void main", "void unused() {}\nvoid main"))
        command = ("glslang", "-V", "-gVS", "--keep-uncalled", "--spirv-dis", "a.comp", "-o", "x")
        self.assertEqual(self.spvb(*command).stdout.count(b"OpFunctionEnd"), 2)
        self.assertEqual(self.spvb(*command, "-O").stdout.count(b"OpFunctionEnd"), 1)
        self.assertIn(b"NonSemantic.Shader.DebugInfo", self.read("x"))
        self.assertNotIn(b"NonSemantic", self.generate("-V", "-gVS", "-g0"))

    def test_a_texture_in_a_struct_needs_no_optimizer(self) -> None:
        self.write("a.hlsl", TEXTURE_IN_STRUCT_HLSL)
        for flag in "-Od", "-g0":
            self.spvb(*HLSL, "frag", flag)
            self.spvb("postprocess", "x", "--passes=", "--target-env", "vulkan1.0", "-o", "y")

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

    def test_every_form_of_output_is_postprocessed(self) -> None:
        for stage in ("comp", "frag", "vert"):
            self.write(f"a.{stage}", REPAIRED_SHADER)
        forms = {
            "a.comp": ["comp.spv"],
            "a.comp -x -o a.inc": ["a.inc"],
            "a.comp --vn code -o a.inc": ["a.inc"],
            "--stdin -S comp": ["comp.spv"],
            "-l a.frag a.vert": ["frag.spv", "vert.spv"],
        }
        for line, names in forms.items():
            arguments = ["--target-env", "vulkan1.1", *line.split()]
            for program, is_repaired in (([GLSLANG], False), ([SPVB, "glslang"], True)):
                subprocess.run(
                    program + arguments,
                    cwd=self.folder,
                    input=REPAIRED_SHADER.encode(),
                    capture_output=True,
                    check=True,
                )
                for name in names:
                    data = binary_of(self.read(name)) if name == "a.inc" else self.read(name)
                    capabilities = operands_of(data, OP_CAPABILITY)
                    self.assertEqual(GROUP_NON_UNIFORM in capabilities, is_repaired, line)

    def test_one_invalid_stage_leaves_every_file_as_it_was(self) -> None:
        self.write("a.vert", SHADER)
        self.write("a.frag", INVALID_SHADER)
        self.write("vert.spv", "an older file")
        arguments = ("glslang", "-V", "--aml", "a.vert", "a.frag", "--depfile", "d")
        self.assertIn("a.frag: error: the module is not valid", self.refusal(*arguments, status=2))
        self.assertEqual(self.read("vert.spv"), b"an older file")

    def test_one_stage_that_cannot_be_written_holds_back_the_others(self) -> None:
        self.write("a.vert", SHADER)
        (self.folder / "comp.spv").mkdir()
        self.assertIn("'comp.spv'", self.refusal("glslang", "-V", "a.vert", "a.comp"))

    def test_output_appears_by_rename(self) -> None:
        self.write("x", "an older file")
        with (self.folder / "x").open("rb") as older:
            self.spvb("glslang", "-V", "-x", "a.comp", "-o", "x")
            self.assertEqual(older.read(), b"an older file")
        self.assertEqual(binary_of(self.read("x")), self.generate("-V"))

    def test_module_and_listing_larger_than_a_pipe(self) -> None:
        self.write("a.comp", SHADER.replace("result = 12345;", "result += 3;" * 3000))
        done = self.spvb("glslang", "-H", "a.comp")
        self.assertEqual(done.stdout.count(b"IAdd"), 3000)
        self.assertEqual(self.read("comp.spv"), self.module("compile", "a.comp"))
