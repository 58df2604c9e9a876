"""Every limit is in the manual, takes an input at it, and refuses one past it by name and place."""

from __future__ import annotations

import re
import unittest
from collections.abc import Callable

from cases import COSTLY, QUICK, SHARED, Case
from expanding import EXPANDING
from inputs import Input, copies_by_macro, each, hlsl, padded, shader

from support import IS_SANITIZED, ROOT, CappedTest, Outcome

IN_SOURCE = r"^[\w.]+:\d+:\d+: error: "
IN_BINARY = r"^main\.spv: error: .*(word \d+|%\d+)"

# Limits with no row in cases.py: those with a test below, of the cap, or in Test/cli/.
WITHOUT_A_ROW = r"HLSL_(ERRORS|WARNINGS|SMALL_KIB)|SPLIT_GROWTH|(CAP|INLINED|RESPONSE|GOLDEN)_\w+"

# What one unit of a limit is, where the manual gives it in MiB.
BYTES = {"MODULE_WORDS": 4, "SPLIT_WORDS": 4, "FILE_SIZE": 1, "RESPONSE_BYTES": 1}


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
        return self.run_capped(label, [*command, "--no-validate", "--no-cap", "-o", "out"], files)

    def assert_past(self, label: str, given: Input, words: str = "limit") -> None:
        outcome = self.translate(label, given)
        is_binary = isinstance(given, dict) and "main.spv" in given
        for pattern in (IN_BINARY if is_binary else IN_SOURCE, r"limit of \d", words):
            self.assert_refused(outcome, pattern)

    def check_case(self, case: Case, limit: int, make: Callable[[int], Input]) -> None:
        most = limit - case.taken
        with self.subTest(f"at {case.limit}"):
            outcome = self.translate(f"at {case.limit}", make(most))
            self.assertEqual(outcome.status, 0, outcome.messages[:1000])
        with self.subTest(f"past {case.limit}"):
            self.assert_past(f"past {case.limit}", make(most + case.step), case.words)

    def check_share(self, case: Case) -> None:
        large = LIMITS["HLSL_SMALL_KIB"] << 10

        def of_size(size: int) -> Callable[[int], Input]:
            return lambda count: padded(size, {"main.hlsl": str(case.make(count)).encode()})

        # Built-in macros count as a little more source.
        self.check_case(case, LIMITS[case.limit] // 4, of_size(large - 4096))
        self.check_case(case, LIMITS[case.limit], of_size(large))

    def check_cases(self, cases: list[Case]) -> None:
        for case in cases:
            if case.limit in SHARED:
                self.check_share(case)
            else:
                self.check_case(case, LIMITS[case.limit], case.make)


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
            self.assertLess(len(source), LIMITS["HLSL_SMALL_KIB"] << 10)
            outcome = self.translate("a library", source)
            self.assertEqual(outcome.status, 0, outcome.messages[:1000])

    def test_messages_that_are_shown(self) -> None:
        for kind, line in ("error", "unknown<i>;"), ("warning", "x = int2(x, <i>);"):
            most = LIMITS[f"HLSL_{kind.upper()}S"]
            for count in most, most + 1:
                messages = self.translate(f"{count} {kind}s", shader(each(count, line))).messages
                self.assertEqual(messages.count(f": {kind}: "), most)
                self.assertEqual(f"more {kind}s" in messages, count > most)

    def test_directives_of_a_golden(self) -> None:
        makers: dict[str, Callable[[int], str]] = {
            "GOLDEN_SETS": lambda n: each(n, "// args(s<i>): -T cs_6_0 --no-validate\n"),
            "GOLDEN_PATTERN": lambda n: f"// args: -T cs_6_0\n// forbid: {'a' * n}\n",
            "GOLDEN_ANCHORS": lambda n: "// args: -T cs_6_0\n// forbid: " + r"\b" * n + "a=\n",
        }
        for name, make in makers.items():
            for excess in 0, 1:
                text = "// golden: none\n" + make(LIMITS[name] + excess) + shader("")
                outcome = self.run_capped(name, ["golden", "."], {"main.hlsl": text.encode()})
                self.assertEqual(outcome.status, excess, outcome.messages[:1000])
                self.assertEqual(f"limit of {LIMITS[name]}" in outcome.messages, excess > 0)


class Costly(Limits):
    def test_at_and_past_each_limit(self) -> None:
        self.check_cases(COSTLY)

    def test_small_input_that_expands_is_refused(self) -> None:
        for name, given in EXPANDING.items():
            with self.subTest(name):
                self.assert_past(name, given)

    def test_arguments_that_would_multiply_functions(self) -> None:
        """Each function passes its eight arguments on in two other orders."""
        signature = ", ".join(f"inout int {name}" for name in "abcdefgh")
        calls = "f<i>(b, c, d, e, f, g, h, a); f<i>(b, a, c, d, e, f, g, h);"
        functions = f"void f0({signature}) {{ a += b; }}"
        functions += each(22, f"void f<j>({signature}) {{ {calls} }}")
        for storage, falls_back in ("static", False), ("groupshared", True):
            variables = f"{storage} int a, b, c, d, e, f, g, h;"
            source = shader("f22(a, b, c, d, e, f, g, h);", variables + functions)
            outcome = self.translate(f"{storage} arguments", source)
            self.assertEqual(outcome.status, 0, outcome.messages[:1000])
            self.assertEqual(outcome.messages.count("arguments are copied"), falls_back)

    def test_a_small_source_gets_a_quarter_of_the_ids(self) -> None:
        def packings(count: int) -> Input:
            """Each takes 14 ids, in 7 tokens and no repeated work."""
            return shader("uint4 v = x;" + copies_by_macro(count, "v = f32tof16(v);") + " x = v.x;")

        self.assertEqual(self.translate("at the share", packings(74_800)).status, 0)
        self.assert_past("past the share", packings(75_000), "1048576 ids")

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
