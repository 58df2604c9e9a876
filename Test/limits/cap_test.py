"""Each command stops glslang and SPIRV-Tools on input that expands, and on no other."""

from __future__ import annotations

import unittest

from inputs import Files, assembly, copies_by_macro, doubling_structs, each, glsl, shader

from support import GIB, IS_SANITIZED, CappedTest

GLSLANG = ["glslang", "-V", "main.comp"]
COMPILE = ["compile", "main.comp", "-o", "out"]
COMPILE_HLSL = ["compile", "main.hlsl", "-T", "cs_6_0", "-o", "out"]
GOLDEN = ["golden", ".", "--update"]

SPINNING = glsl(copies_by_macro(1 << 40, "") + "\n")


class Capped(CappedTest):
    def assert_stopped(self, arguments: list[str], files: Files, culprit: str) -> None:
        outcome = self.run_capped(f"{arguments[0]} stops {culprit}", arguments, files)
        self.assertEqual(outcome.status, 2 if arguments[0] == "glslang" else 1)
        self.assertRegex(
            outcome.messages, rf"main\.\w+: (error: )?[\w' -]*{culprit} went past the limit"
        )

    def assert_passes(self, arguments: list[str], files: Files) -> None:
        outcome = self.run_capped(f"{arguments[0]} lets it pass", arguments, files)
        self.assertEqual(outcome.status, 0, outcome.messages[:1000])


class Quick(Capped):
    def test_glslang_is_stopped(self) -> None:
        for arguments in COMPILE, GLSLANG:
            self.assert_stopped(arguments, SPINNING, "glslang")

    def test_the_validator_is_stopped(self) -> None:
        """HLSL is validated in the program's own process, and a module in a child."""
        source = shader("b[0] = b[1];", doubling_structs(22) + "RWStructuredBuffer<s22> b;")
        self.assert_stopped(COMPILE_HLSL, {"main.hlsl": source.encode()}, "validator")
        types = each(60, "%t<j> = OpTypeStruct %t<i> %t<i>\n")
        module = assembly(types + "%p = OpTypePointer Private %t60\n%v = OpVariable %p Private")
        self.assert_stopped(["postprocess", "main.spvasm", "-o", "out"], module, "validator")

    def test_inlining_is_foreseen(self) -> None:
        """An unknown pass ends a run that gets as far as the optimizer."""
        for depth, attribute, words in (
            (18, "", "has no pass"),
            (19, "", "'main' past the limit of 1048576"),
            (400, "", "'main' past the limit"),
            (19, "[noinline]", "has no pass"),
        ):
            # Inlined, the last has two to the power of depth + 2 instructions, less two.
            calls = each(depth, f"{attribute} void f<j>() {{ f<i>(); f<i>(); }}\n")
            files = {"main.hlsl": shader(f"f{depth}();", "void f0() {}\n" + calls).encode()}
            arguments = [*COMPILE_HLSL, "-O", "-Oconfig=--unknown"]
            self.assertIn(words, self.run_capped(f"{depth} doublings", arguments, files).messages)


class Costly(Capped):
    def test_glslang_is_stopped(self) -> None:
        self.assert_stopped(GOLDEN, SPINNING, "glslang")
        self.assert_stopped(["glslang", "main.comp"], SPINNING, "glslang")
        self.assert_stopped(COMPILE, glsl("s40 s;", doubling_structs(40)), "glslang")
        self.assert_stopped(COMPILE, glsl("int a[50000000], b[50000000]; a == b;"), "glslang")
        self.assert_stopped(GLSLANG, glsl("", '#include "a.h"', a='#include "a.h"\n'), "glslang")

    @unittest.skipIf(IS_SANITIZED, "a sanitizer's cap is 8 GiB")
    def test_the_optimizer_unrolls_a_large_filter_but_not_a_huge_one(self) -> None:
        def filter_of(width: int) -> Files:
            loops = each(2, f"[unroll] for (int i<i> = 0; i<i> < {width}; i<i>++)")
            body = "x += t.SampleLevel(s, at + float2(i0, i1), 0) * weights[i0] * weights[i1];"
            given = "Texture2D<float> t; SamplerState s; float2 at; float weights[256];"
            return {"main.hlsl": shader(loops + body, given).encode()}

        self.address_space = 3 * GIB
        self.assert_passes([*COMPILE_HLSL, "-O"], filter_of(32))
        self.assert_stopped([*COMPILE_HLSL, "-O"], filter_of(64), "optimizer")

    @unittest.skipIf(IS_SANITIZED, "a sanitizer has a cap and needs of its own")
    def test_includes_raise_the_cap_and_a_flag_lifts_it(self) -> None:
        body = copies_by_macro(190_000, "x++;") + "\n"
        header = f"// {'.' * (1 << 20)}\n"
        for command in COMPILE, GLSLANG:
            arguments = [*command, "--no-validate"]
            self.assert_stopped(arguments, glsl(body), "glslang")
            self.assert_passes(arguments, glsl(body, '#include "a.h"', a=header))
            self.assert_passes([*arguments, "--no-cap"], glsl(body))

    def test_a_long_sum_compiles(self) -> None:
        for command in COMPILE, GLSLANG:
            self.assert_passes([*command, "--no-validate"], glsl(f"x = x{' + x' * 100_000};"))
