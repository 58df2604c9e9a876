"""spvb postprocess: versions, ids, validation, and which libraries a run loads."""

import re
import struct

from support import (
    ASSEMBLY,
    FOLDABLE_SHADER,
    INVALID_ASSEMBLY,
    OP_CAPABILITY,
    OP_CONSTANT,
    SHADER,
    CommandTest,
    constants_of,
    operands_of,
    version_of,
)

INVALID_WITH_DEBUG_LINE = """
%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%name = OpString "a.comp"
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%one = OpConstant %uint 1
%source = OpExtInst %void %debug DebugSource %name
%main = OpFunction %void None %signature
%start = OpLabel
%line = OpExtInst %void %debug DebugLine %source %one %one %one %one
%sum = OpIAdd %float %one %one
OpReturn
OpFunctionEnd
"""


class PostprocessTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.spvasm", ASSEMBLY)
        self.binary = self.module("postprocess", "a.spvasm", "--target-env", "vulkan1.1")
        self.write("a.spv", self.binary)

    def test_version_of_assembly(self) -> None:
        self.assertEqual(version_of(self.binary), "1.3")
        self.assertEqual(version_of(self.module("postprocess", "a.spvasm")), "1.6")
        self.write("a.spvasm", f"\ufeff; SPIR-V\n; Version: 1.2\n{ASSEMBLY}".replace("\n", "\r\n"))
        self.assertEqual(version_of(self.module("postprocess", "a.spvasm")), "1.2")
        raised = self.module("postprocess", "a.spvasm", "--target-env", "spv1.4")
        self.assertEqual(version_of(raised), "1.4")

    def test_numeric_ids_are_kept(self) -> None:
        self.assertEqual(operands_of(self.binary, OP_CONSTANT)[0][1], 77)

    def test_legal_binary_comes_back_and_may_be_its_own_output(self) -> None:
        self.spvb("postprocess", "a.spv", "-o", "a.spv")
        self.assertEqual(self.read("a.spv"), self.binary)

    def test_the_optimizer_runs_only_when_asked_for(self) -> None:
        self.write("a.comp", FOLDABLE_SHADER)
        self.write("b.spv", self.module("compile", "a.comp"))
        self.assertNotIn(15, constants_of(self.module("postprocess", "b.spv")))
        for flag in ("-O", "-Os"):
            self.assertIn(15, constants_of(self.module("postprocess", "b.spv", flag)))

    def test_invalid_input_is_refused_though_the_optimizer_would_remove_the_fault(self) -> None:
        self.write("a.spvasm", ASSEMBLY.replace("%77 =", "%odd = OpTypeRuntimeArray %void\n%77 ="))
        self.assertIn("not valid", self.refusal("postprocess", "a.spvasm", "-O", "-o", "x"))

    def test_truncated_binary(self) -> None:
        self.write("a.spv", self.binary[:48])
        self.assertRegex(self.refusal("postprocess", "a.spv", "-o", "x"), r"^a.spv: error: word \d")

    def test_syntax_error_has_a_place(self) -> None:
        self.write("a.spvasm", ASSEMBLY.replace("OpTypeVoid", "OpTypeNothing"))
        message = self.refusal("postprocess", "a.spvasm", "-o", "x")
        self.assertRegex(message, "^a.spvasm:5:9: error: .*OpTypeNothing")

    def test_refusal_uses_the_names_in_the_text(self) -> None:
        code = '; %decoy "\n  %sum = OpIAdd %int %77 %missing\nOpReturn'
        self.write("a.spvasm", ASSEMBLY.replace("OpReturn", code))
        message = self.refusal("postprocess", "a.spvasm", "-o", "x", "--no-validate")
        self.assertRegex(message, "^a.spvasm:12:26: error: %missing is not defined.* %sum ")

    def test_invalid_module_is_written_only_on_request(self) -> None:
        self.write("a.spvasm", INVALID_ASSEMBLY)
        message = self.refusal("postprocess", "a.spvasm", "-o", "x")
        self.assertIn("a.spvasm: error: the module is not valid: ", message)
        self.assertNotIn("--no-validate", message)
        self.assertEqual(version_of(self.module("postprocess", "a.spvasm", "--no-validate")), "1.6")

    def test_invalid_module_with_debug_info_that_has_no_text(self) -> None:
        self.write("a.spvasm", INVALID_WITH_DEBUG_LINE)
        message = self.refusal("postprocess", "a.spvasm", "-o", "x")
        self.assertRegex(message, "the module is not valid: .*IAdd")

    def test_validator_that_is_too_old_says_so(self) -> None:
        future_capability = struct.pack("=2I", 2 << 16 | OP_CAPABILITY, 60000)
        binary = self.binary[:20] + future_capability + self.binary[20:]
        self.write("a.spv", binary)
        message = self.refusal("postprocess", "a.spv", "-o", "x")
        self.assertIn("too old", message)
        self.assertIn("--no-validate", message)
        self.assertEqual(self.module("postprocess", "a.spv", "--no-validate"), binary)

    def test_report_lists_the_passes_that_ran(self) -> None:
        self.assertEqual(self.spvb("postprocess", "a.spv", "-o", "x").stderr, b"")
        done = self.spvb("postprocess", "a.spv", "-o", "x", "--report", "--passes", "forward-refs")
        self.assertRegex(done.stderr, rb"forward-refs +no change")
        self.assertNotRegex(done.stderr, rb"sampled-image +no change")

    def test_report_follows_the_warnings(self) -> None:
        self.write("a.hlsl", "#warning mind\n[numthreads(1, 1, 1)] void main() {}\n")
        done = self.spvb("compile", "a.hlsl", "-Tcs_6_0", "-o", "x", "--report")
        self.assertRegex(done.stderr, rb"(?s)warning: .*mind.*what postprocess changed")

    def test_input_with_an_empty_name_is_an_error(self) -> None:
        self.assertIn("error: cannot read it", self.refusal("postprocess", "", "-o", "x"))

    def test_run_loads_only_the_libraries_that_it_uses(self) -> None:
        def libraries(*arguments: str) -> set[bytes]:
            log = self.spvb(*arguments, "-o", "x", environment={"LD_DEBUG": "files"}).stderr
            return set(re.findall(rb"file=(?:.*?/)?lib(glslang|SPIRV-Tools(?:-opt)?)", log))

        self.write("a.comp", SHADER)
        if not libraries("compile", "a.comp"):
            self.skipTest("this system's loader has no LD_DEBUG")
        self.assertEqual(libraries("postprocess", "a.spv"), {b"SPIRV-Tools"})
        self.assertEqual(libraries("postprocess", "a.spv", "--no-validate"), set())
