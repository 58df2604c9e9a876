"""What the optimizer promises that a golden cannot show."""

import re
from pathlib import Path

from support import CommandTest

CASES = Path(__file__).resolve().parent.parent / "optimizer"
INLINED_CALLS = str(CASES / "fall_through.comp")


class OptimizerTest(CommandTest):
    def opcodes(self, *flags: str) -> list[bytes]:
        """Those of the functions, without debug info."""
        listing = self.spvb("glslang", "-V", "--spirv-dis", INLINED_CALLS, "-o", "x", *flags).stdout
        code = listing[listing.index(b"OpFunction ") :].splitlines()
        kept = [line for line in code if not re.search(rb"Op(No)?Line| Debug[A-Z]", line)]
        return re.findall(rb"\bOp\w+", b"\n".join(kept))

    def test_debug_info_of_glslang_does_not_change_the_code(self) -> None:
        plain = self.opcodes("-O")
        self.assertNotIn(b"OpFunctionCall", plain)
        self.assertEqual(self.opcodes("-O", "-g"), plain)
        self.assertEqual(self.opcodes("-O", "-gVS"), plain)

    def test_debug_info_of_glslang_gets_inlined_scopes_and_values(self) -> None:
        command = ("glslang", "-V", "-O", "-gVS", "--spirv-val", "--spirv-dis", INLINED_CALLS)
        listing = self.spvb(*command, "-o", "x").stdout
        self.assertRegex(listing, rb"= OpExtInst %void %\w+ DebugInlinedAt")
        self.assertRegex(listing, rb"= OpExtInst %void %\w+ DebugValue")

    def test_report_counts_a_function_that_is_left_as_it_is(self) -> None:
        kernel = str(CASES / "unstructured_kernel.spvasm")
        done = self.spvb("postprocess", kernel, "--target-env=spv1.0", "-O", "--report", "-o", "x")
        self.assertIn(b"functions left as they are, for their control flow: 1", done.stderr)
        self.assertIn(b"functions optimized: 1", done.stderr)
