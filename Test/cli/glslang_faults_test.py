"""What spvb does about glslang's own faults, in `spvb compile` and in `spvb glslang`."""

import struct
import unittest

from support import CommandTest

HALVES = """#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer B { float16_t h; f16vec2 v; };
void main() { h = float16_t(3); v = f16vec2(ivec2(11, 12)); }
"""

CONFLICTING_HINTS = """#version 450
#extension GL_EXT_control_flow_attributes : require
void main() {
    [[unroll, dont_unroll]] for (int i = 0; i < 8; ++i) { }
}
"""

WITH_INCLUDE = """#version 450
#extension GL_GOOGLE_include_directive : require
#include "s.h"
layout(binding = 0) buffer B { S s; };
void main() { S t = s; s.a = t.b; }
"""

VERDICT = r"a\.comp:4: note: .*the fault is glslang's"


class Faults(CommandTest):
    def test_half_constants_do_not_depend_on_the_heap(self) -> None:
        self.write("a.comp", HALVES)
        for command in (["compile"], ["glslang", "-V"]):
            for garbage in ("1", "85"):
                with self.subTest(command):
                    heap = {"MALLOC_PERTURB_": garbage}
                    self.spvb(*command, "a.comp", "-o", "a.spv", environment=heap)
                    for value in (3, 11, 12):
                        self.assertIn(struct.pack("<f", value), self.read("a.spv"))

    def test_a_struct_from_an_include_has_debug_info(self) -> None:
        self.write("s.h", "\n" * 20 + "struct S { float a, b; };\n")
        self.write("a.comp", WITH_INCLUDE)
        listing = self.spvb("glslang", "-V", "-gVS", "--spirv-dis", "a.comp", "-o", "a.spv").stdout
        self.assertRegex(listing, rb"DebugTypeMember .* %uint_21 ")

    def test_an_invalid_module_is_blamed_on_glslang_at_its_line(self) -> None:
        self.write("a.comp", CONFLICTING_HINTS)
        self.assertRegex(self.refusal("compile", "a.comp", "-o", "a.spv"), VERDICT)
        errors = self.refusal("glslang", "-V", "a.comp", "-o", "a.spv", status=2)
        self.assertRegex(errors, VERDICT)
        self.assertEqual(errors.count("error:"), 1)

    def test_a_denied_extension_is_not_blamed_on_glslang(self) -> None:
        self.write("a.comp", HALVES)
        errors = self.refusal("compile", "a.comp", "--deny-extension", "SPV_KHR_*", "-o", "a.spv")
        self.assertNotIn("glslang's", errors)


if __name__ == "__main__":
    unittest.main()
