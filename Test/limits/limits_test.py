"""Every limit is in the manual, takes an input at it, and refuses one past it by name."""

from __future__ import annotations

import re
import unittest

from cases import COSTLY, QUICK, Case
from expanding import EXPANDING, LONG_SUM, doubling_resources
from inputs import Input, assembly, copies_by_macro, each, hlsl, padded, shader

from support import IS_SANITIZED, ROOT, CappedTest, Outcome

IN_SOURCE = r"^[\w.]+:\d+:\d+: error: "
IN_BINARY = r"^main\.spv: error: .*(word \d+|%\d+)"

# Limits with no row in cases.py: those with a test below, in another file here, or in Test/cli/.
WITHOUT_A_ROW = (
    r"HLSL_(ERRORS|WARNINGS)|SPLIT_GROWTH|INLINING|UNROLL\w+"
    r"|(CAP|OPTIMIZER|RESPONSE|GOLDEN|SPECIALIZED|TRACING)_\w+"
)

# What one unit of a limit is, where the manual gives it in MiB.
BYTES = {"FILE_SIZE": 1, "RESPONSE_BYTES": 1}
BYTES |= {"MODULE_WORDS": 4, "SPLIT_WORDS": 4, "SPECIALIZED_WORDS": 4}


def read_limits() -> dict[str, int]:
    limits: dict[str, int] = {}
    header = (ROOT / "support" / "limits.h").read_text("utf-8").replace("SPVB_LIMIT_", "")
    for name, value in re.findall(r"^ +(\w+) = ([^,]+),", header, re.MULTILINE):
        limits[name] = eval(value, {}, limits)
    return limits


LIMITS = read_limits()


class Limits(CappedTest):
    def translate(self, label: str, given: Input) -> Outcome:
        files = {"main.hlsl": given.encode()} if isinstance(given, str) else given
        name = next(iter(files))
        command = ["postprocess" if ".spv" in name else "compile", name]
        command += ["-T", "cs_6_6"] if name == "main.hlsl" else []
        command += ["--target-env", "vulkan1.1"] if name == "main.spvasm" else []
        return self.run_capped(label, [*command, "--no-validate", "--no-cap", "-o", "out"], files)

    def assert_past(self, label: str, given: Input, words: str = "limit") -> None:
        outcome = self.translate(label, given)
        is_binary = isinstance(given, dict) and "main.spv" in given
        for pattern in (IN_BINARY if is_binary else IN_SOURCE, r"limit of \d", words):
            self.assert_refused(outcome, pattern)

    def check_cases(self, cases: list[Case]) -> None:
        for case in cases:
            most = LIMITS[case.limit] - case.taken
            with self.subTest(f"at {case.limit}"):
                outcome = self.translate(f"at {case.limit}", case.make(most))
                self.assertEqual(outcome.status, 0, outcome.messages[:1000])
            with self.subTest(f"past {case.limit}"):
                self.assert_past(f"past {case.limit}", case.make(most + case.step), case.words)


class Quick(Limits):
    def test_the_manual_has_the_same_numbers(self) -> None:
        manual = (ROOT / "docs" / "limits.md").read_text("utf-8")
        cells = " ".join(re.findall(r"^\|[^|]*\|([^|]*)\|", manual, re.MULTILINE))
        stated = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", cells)]
        coded = [
            value * BYTES[name] >> 20 if name in BYTES else value for name, value in LIMITS.items()
        ]
        self.assertCountEqual(stated, coded)

    def test_every_limit_has_a_case(self) -> None:
        wanted = {name for name in LIMITS if not re.fullmatch(WITHOUT_A_ROW, name)}
        self.assertEqual({case.limit for case in QUICK + COSTLY}, wanted)

    def test_at_and_past_each_limit(self) -> None:
        self.check_cases(QUICK)

    def test_a_library_of_templates_is_within_the_limits(self) -> None:
        overloads = each(100, "template<class T> struct S<i> {};")
        overloads += each(100, "template<class T> void f(S<i><T> s) {}")
        calls = each(100, "f((S<i><int>)0);") * 25
        cases = each(64, "template<int M> struct T<<i>, M> {};")
        uses = "".join(each(64, f"(T<<i>, {m}>)0;") for m in range(32))
        for source in (
            shader(calls, overloads),
            shader(uses, "template<int N, int M> struct T;" + cases),
        ):
            outcome = self.translate("a library", source)
            self.assertEqual(outcome.status, 0, outcome.messages[:1000])

    def test_messages_that_are_shown(self) -> None:
        for kind, line in ("error", "unknown<i>;"), ("warning", "x = int2(x, <i>);"):
            most = LIMITS[f"HLSL_{kind.upper()}S"]
            for count in most, most + 1:
                messages = self.translate(f"{count} {kind}s", shader(each(count, line))).messages
                self.assertEqual(messages.count(f": {kind}: "), most)
                self.assertEqual(f"more {kind}s" in messages, count > most)

    def test_option_sets_of_a_golden(self) -> None:
        most = LIMITS["GOLDEN_SETS"]
        for excess in 0, 1:
            sets = each(most + excess, "// args(s<i>): -T cs_6_0 --no-validate\n")
            text = "// golden: none\n" + sets + shader("")
            outcome = self.run_capped("sets", ["golden", "."], {"main.hlsl": text.encode()})
            self.assertEqual(outcome.status, excess, outcome.messages[:1000])
            self.assertEqual(f"limit of {most}" in outcome.messages, excess > 0)


class Costly(Limits):
    def test_at_and_past_each_limit(self) -> None:
        self.check_cases(COSTLY)

    def test_small_input_that_expands_is_refused(self) -> None:
        for name, given in EXPANDING.items():
            with self.subTest(name):
                self.assert_past(name, given)

    def test_resources_that_would_multiply_functions(self) -> None:
        """Past the limit on copies, calls share them."""
        for body in "", LONG_SUM:
            self.assertEqual(self.translate("resources", doubling_resources(body)), (0, ""))

    def test_arguments_that_would_multiply_functions(self) -> None:
        """Each function passes its eight arguments on in two other orders."""
        signature = ", ".join(f"inout int {name}" for name in "abcdefgh")
        calls = "f<i>(b, c, d, e, f, g, h, a); f<i>(b, a, c, d, e, f, g, h);"
        functions = f"void f0({signature}) {{ a += b; }}"
        functions += each(22, f"void f<j>({signature}) {{ {calls} }}")
        for storage in "static", "groupshared":
            variables = f"{storage} int a, b, c, d, e, f, g, h;"
            source = shader("f22(a, b, c, d, e, f, g, h);", variables + functions)
            outcome = self.translate(f"{storage} arguments", source)
            self.assertEqual(outcome, (0, ""))

    def test_a_pointer_into_any_of_many_variables(self) -> None:
        def chosen(count: int) -> Input:
            """Each select may be one variable more than the last."""
            variables = each(count + 1, "%v<i> = OpVariable %pointer Private\n")
            declarations = "%pointer = OpTypePointer Private %t0\n%bool = OpTypeBool\n"
            selects = each(count, "%p<j> = OpSelect %pointer %c %p<i> %v<j>\n")
            code = f"%p0 = OpCopyObject %pointer %v0\n{selects}%x = OpLoad %t0 %p{count}"
            return assembly(f"{declarations}%c = OpUndef %bool\n{variables}", code)

        self.assertEqual(self.translate("1,000 variables", chosen(1000)), (0, ""))
        self.assert_refused(self.translate("16,000", chosen(16_000)), "tracing past its limit")

    def test_a_short_source_gets_all_the_ids(self) -> None:
        def packings(count: int) -> Input:
            """Each takes 14 ids, in 7 tokens and no repeated work."""
            return shader("uint4 v = x;" + copies_by_macro(count, "v = f32tof16(v);") + " x = v.x;")

        most = LIMITS["ID_BOUND"] // 14
        self.assertEqual(self.translate("at the bound", packings(most - 100)).status, 0)
        self.assert_past("past the bound", packings(most + 100), " id")

    @unittest.skipIf(IS_SANITIZED, "a sanitizer runs without a cap on addresses")
    def test_a_lack_of_memory_is_an_error_about_the_file(self) -> None:
        self.address_space = 64 << 20
        outcome = self.translate("little memory", shader("x += x;" * 500_000))
        self.assert_refused(outcome, "^main.hlsl: error: out of memory$")

    def test_an_error_that_repeats_ends_the_run(self) -> None:
        source = shader(
            copies_by_macro(1 << 17, "unknown_name;"), each(1500, "static int unknown_<i>;")
        )
        self.assert_refused(self.translate("one error, repeated", source), "unknown name")

    def test_the_input_file_is_too_large(self) -> None:
        files = padded(LIMITS["FILE_SIZE"] + 1, hlsl(""))
        self.assert_refused(self.translate("a large file", files), "^main.hlsl: .*limit of .* MiB")
        for command in ["compile", "-S", "comp"], ["postprocess"]:
            outcome = self.run_capped("endless", [*command, "/dev/zero", "-o", "out"], {"a": b""})
            self.assert_refused(outcome, "^/dev/zero: .*limit of .* MiB")
