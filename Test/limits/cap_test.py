"""The cap stops glslang and SPIRV-Tools on input that expands, whatever else a run compiles.

To meet the real cap takes minutes or gigabytes. So the tests of `SmallCap` run a copy of the
program whose cap comes from the environment.
"""

from __future__ import annotations

import os
import re
import unittest

from inputs import Files, assembly, copies_by_macro, doubling_structs, each, glsl, shader

from support import IS_SANITIZED, CappedTest

GLSLANG = ["glslang", "-V", "main.comp"]
COMPILE = ["compile", "main.comp", "-o", "out"]
COMPILE_HLSL = ["compile", "main.hlsl", "-T", "cs_6_0", "-o", "out"]
GOLDEN = ["golden", ".", "--update"]

ENDLESS = glsl(copies_by_macro(1 << 40, "") + "\n")


def filter_of(width: int) -> bytes:
    """The memory of SPIRV-Tools' optimizer grows with the fourth power of the width."""
    loops = each(2, f"[unroll] for (int i<i> = 0; i<i> < {width}; i<i>++)")
    body = "x += t.SampleLevel(s, at + float2(i0, i1), 0) * weights[i0] * weights[i1];"
    given = "Texture2D<float> t; SamplerState s; float2 at; float weights[256];"
    return shader(loops + body, given).encode()


class Capped(CappedTest):
    def assert_passes(self, arguments: list[str], files: Files) -> None:
        outcome = self.run_capped(f"{arguments[0]} lets it pass", arguments, files)
        self.assertEqual(outcome.status, 0, outcome.messages[:1000])


class SmallCap(Capped):
    program = os.environ["SMALL_CAP_PROGRAM"]
    # What the message of a stop ends in.
    limit: str

    def limit_time(self) -> None:
        self.environment = {"CAP_SECONDS": "1", "CAP_MIB": "4096"}
        self.limit = "1 seconds of processor time"

    def limit_memory(self, mib: int) -> None:
        self.environment = {"CAP_SECONDS": "120", "CAP_MIB": str(mib)}
        self.limit = f"{mib} MiB of memory"

    def assert_stopped(self, arguments: list[str], files: Files, tool: str) -> str:
        outcome = self.run_capped(f"{arguments[0]} stops {tool}", arguments, files)
        self.assertEqual(outcome.status, 2 if arguments[0] == "glslang" else 1)
        message = rf"main\.\w+: (error: )?[\w' -]*{tool} went past the limit of {self.limit}"
        self.assertRegex(outcome.messages, message)
        return outcome.messages


class Quick(SmallCap):
    def test_glslang_is_stopped(self) -> None:
        self.limit_time()
        for arguments in COMPILE, GLSLANG:
            self.assert_stopped(arguments, ENDLESS, "glslang")

    def test_the_validator_is_stopped(self) -> None:
        """HLSL is validated in the program's own process, and a module in a child."""
        self.limit_time()
        source = shader("b[0] = b[1];", doubling_structs(22) + "RWStructuredBuffer<s22> b;")
        self.assert_stopped(COMPILE_HLSL, {"main.hlsl": source.encode()}, "validator")
        types = each(60, "%t<j> = OpTypeStruct %t<i> %t<i>\n")
        module = assembly(types + "%p = OpTypePointer Private %t60\n%v = OpVariable %p Private")
        self.assert_stopped(["postprocess", "main.spvasm", "-o", "out"], module, "validator")

    def test_a_pattern_is_stopped_and_fails_alone(self) -> None:
        self.limit_time()
        source = "// golden: none\n// args: -T cs_6_0\n" + shader("")
        pattern = "// require: (|^$){99,}\n"
        files = {"main.hlsl": (pattern + source).encode(), "other.hlsl": source.encode()}
        self.assertIn("1 passed, 1 failed", self.assert_stopped(GOLDEN, files, "a pattern"))


@unittest.skipIf(IS_SANITIZED, "a sanitizer multiplies the memory that a tool takes")
class Memory(SmallCap):
    def test_glslang_is_stopped(self) -> None:
        self.limit_memory(128)
        self.assert_stopped(COMPILE, glsl("int a[50000000], b[50000000]; a == b;"), "glslang")
        self.assert_stopped(GLSLANG, glsl("", '#include "a.h"', a='#include "a.h"\n'), "glslang")

    def test_a_flag_lifts_the_cap_and_comments_do_not(self) -> None:
        self.limit_memory(64)
        body = copies_by_macro(60_000, "x++;") + "\n"
        header = f"// {'.' * (1 << 20)}\n"
        for command in COMPILE, GLSLANG:
            arguments = [*command, "--no-validate"]
            self.assert_stopped(arguments, glsl(body), "glslang")
            self.assert_stopped(arguments, glsl(body, '#include "a.h"', a=header), "glslang")
            self.assert_passes([*arguments, "--no-cap"], glsl(body))

    def test_a_verdict_is_the_same_in_any_company(self) -> None:
        """`large` takes three quarters of the cap, and `huge` one and a half times the cap. So
        `huge` would pass if it got credit for what `large` took before it, and a second `large`
        would fail if it were charged for the first."""
        self.limit_memory(256)
        comments = b"// A comment.\n" * 5000
        files = {"large": filter_of(21), "huge": filter_of(25)}
        files |= {f"{name}-commented": comments + text for name, text in files.items()}
        for jobs, names in (
            (1, ["large"]),
            (1, ["huge"]),
            (1, ["large", "huge", "huge-commented"]),
            (1, ["large", "large-commented"]),
            (4, list(files)),
        ):
            with self.subTest(names, jobs=jobs):
                arguments = ["compile", *names, "-Tcs_6_0", "-Oconfig=-O", f"-j{jobs}", "-o", "o/"]
                messages = self.run_capped(" ".join(names), arguments, files).messages
                errors = re.findall(r"^(\S+): error: (.*);", messages, re.MULTILINE)
                stop = f"SPIRV-Tools' optimizer went past the limit of {self.limit}"
                self.assertEqual(errors, [(name, stop) for name in names if "huge" in name])
                self.assertEqual(len(messages.splitlines()), len(errors), messages)


class RealCap(Capped):
    @unittest.skipIf(IS_SANITIZED, "a sanitizer multiplies the memory that a tool takes")
    def test_the_optimizer_unrolls_a_large_filter(self) -> None:
        self.assert_passes([*COMPILE_HLSL, "-O"], {"main.hlsl": filter_of(37)})

    def test_a_long_sum_compiles(self) -> None:
        for command in COMPILE, GLSLANG:
            self.assert_passes([*command, "--no-validate"], glsl(f"x = x{' + x' * 100_000};"))
