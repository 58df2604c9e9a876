"""Past one of its limits the optimizer refuses nothing, but leaves the code as it is."""

from __future__ import annotations

from inputs import copies_by_macro, each, shader
from limits_test import LIMITS

from support import CappedTest


def unrolled(count: int, body: str) -> str:
    return f"[unroll] for (int i = 0; i < {count}; i++) {{ {body} }}"


class Optimizer(CappedTest):
    def optimize(self, label: str, source: str) -> str:
        """The report, and then the listing."""
        command = ["compile", "main.hlsl", "-T", "cs_6_6", "-O", "--no-validate", "--report"]
        outcome = self.run_capped(label, [*command, "-Fc", "-"], {"main.hlsl": source.encode()})
        self.assertEqual(outcome.status, 0, outcome.messages[:1000])
        return outcome.messages

    def test_iterations(self) -> None:
        """The test that ends a loop is an iteration too."""
        most = LIMITS["UNROLLED_ITERATIONS"] - 1
        for count in most, most + 1:
            text = self.optimize(f"{count} iterations", shader(unrolled(count, "x += i;")))
            self.assertEqual("OpLoopMerge" in text, count > most)

    def test_unrolling_in_all(self) -> None:
        """An iteration has 1,000 additions, and under 24 instructions more."""
        body = copies_by_macro(1000, "x += 3;")
        for size, stays in (1024, False), (1000, True):
            source = shader(unrolled(LIMITS["UNROLLING"] // size, body))
            self.assertEqual(
                "OpLoopMerge" in self.optimize(f"1/{size} of the limit", source), stays
            )

    def test_a_loop_without_end_stays(self) -> None:
        source = shader("[unroll] for (int i = 0; i != 5; i += 2) " + unrolled(100, "x *= x;"))
        self.assertEqual(self.optimize("no end", source).count("OpLoopMerge"), 1)

    def test_inlining(self) -> None:
        """The function has 1,023 additions and a return. Its first copy adds nothing."""
        function = f"int f(int x) {{ {'x += 3;' * 1023} return x; }}"
        most = LIMITS["INLINING"] // 1024 + 1
        for count in most, most + 1:
            text = self.optimize(f"{count} calls", shader("x = f(x);" * count, function))
            self.assertEqual("OpFunctionCall" in text, count > most)

    def test_calls_that_double_end_in_a_report(self) -> None:
        levels = each(200, "int f<j>(int x) { return f<i>(f<i>(x)); }")
        source = shader("x = f200(x);", "int f0(int x) { return x + 1; }" + levels)
        self.assertIn("since they would grow too large", self.optimize("doubling", source))
