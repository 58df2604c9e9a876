"""spvb golden: option sets, patterns, and directives that are wrong."""

from golden_support import PIXEL_SHADER, PROFILE, GoldenTest

from support import ASSEMBLY, SHADER


class DirectivesTest(GoldenTest):
    def shader(self, *directives: str, name: str = "a") -> None:
        comments = "".join(f"// {directive}\n" for directive in directives)
        self.write(f"t/{name}.hlsl", PROFILE + comments + PIXEL_SHADER)

    def assert_failures(self, messages: dict[str, str]) -> None:
        """Each key holds the lines that open one shader."""
        for number, lines in enumerate(messages):
            self.write(f"t/{number:02}.hlsl", f"{PROFILE}{lines}\n{PIXEL_SHADER}")
        failures = self.failed_update().split("FAIL ")[1:]
        self.assertEqual(len(failures), len(messages))
        for failure, message in zip(failures, messages.values()):
            self.assertIn(message, failure)

    def test_each_set_has_its_golden(self) -> None:
        self.shader("args(low): -D GAIN=3", "args(high, fast): -D GAIN=7", "args(fast): -O3")
        self.golden("--update")
        self.assertEqual(self.goldens(), ["a.hlsl@fast.out", "a.hlsl@high.out", "a.hlsl@low.out"])
        self.assertIn(b"OpConstant %float 3\n", self.read("t/baseResults/a.hlsl@low.out"))
        self.assertIn(b"OpConstant %float 7\n", self.read("t/baseResults/a.hlsl@fast.out"))
        self.edit("t/a.hlsl", "args(low)", "args(dim)")
        self.assertEqual(
            self.golden("--update"),
            "added a.hlsl@dim\nremoved a.hlsl@low\n2 passed, 0 failed, 2 updated\n",
        )

    def test_options_are_quoted_as_in_a_shell(self) -> None:
        self.shader(r"args: -D GAIN=\(3\ +\ 4.\)", "require: OpConstant %float 7$")
        self.golden("--update")

    def test_options_of_a_set_win(self) -> None:
        self.shader("args(new): --target-env vulkan1.2", "args: --target-env vulkan1.1")
        self.golden("--update")
        self.assertIn(b"; Version: 1.5\n", self.read("t/baseResults/a.hlsl@new.out"))

    def test_patterns_in_place_of_a_golden(self) -> None:
        self.shader(
            "golden: none",
            "args(low): -D GAIN=3",
            "args(high): -D GAIN=70",
            "args(wrong): -D GAIN=nothing",
            r"require: ^%[\w]+ = OpConstant\s\S+ \d{1,2}$",
            "require(low): (?i)opconstant %FLOAT 3$",
            "forbid(high): OpConstant %float 3$",
            "count: 2 OpVariable .* (In|Out)put",
            "at-most: 3 OpVariable",
            "reject(wrong): error: .*'nothing'",
        )
        self.write("t/b.comp", "// golden: none\n// count: 1 OpStore\n" + SHADER)
        self.write("t/c.spvasm", "; golden: none\n; forbid: OpStore\n" + ASSEMBLY)
        self.assertEqual(self.golden("--update"), "5 passed, 0 failed, 0 updated\n")
        self.assertEqual(self.goldens(), [])

    def test_forbidden_patterns_that_are_absent_hold(self) -> None:
        patterns = ("OpImage", "OpKills?", "Op[FI]Div", "%OpTable", 'OpString "a // OpNone"')
        self.shader("golden: none", *(f"forbid: {pattern}" for pattern in patterns))
        self.golden()

    def test_groups_may_repeat(self) -> None:
        patterns = ("Op(R?e|t{1,2}|u*r)+n", r"^(\s*)?OpReturn( %\w+)*$", "(x*)+OpReturn")
        self.shader("golden: none", *(f"require: {pattern}" for pattern in patterns))
        self.golden()

    def test_patterns_that_do_not_hold_fail_and_store_nothing(self) -> None:
        self.assert_failures(
            {
                "// require: OpKill": "line 2, 'require: OpKill': 0 lines match",
                "// forbid: OpReturn$": "1 line matches\n     OpReturn\n",
                "// count: 1 OpVariable": "2 lines match",
                "// count: 3 OpVariable": "2 lines match",
                "// at-most: 1 OpVariable": "2 lines match",
                "// golden: none\n// require: OpKill": "0 lines match",
                "// args: -D GAIN=x\n// reject: overflow": "not the expected one",
                "// args: -Zi\n// require: OpKill": "0 lines match",
            }
        )

    def test_pattern_is_checked_beside_a_golden_that_matches(self) -> None:
        self.shader("require: OpReturn")
        self.golden("--update")
        self.shader("forbid: OpReturn")
        self.assertIn("a pattern does not hold", self.golden(status=1))

    def test_malformed_directives_fail(self) -> None:
        self.assert_failures(
            {
                "// args: -D 'X": "line 2: a quote is not closed",
                "// count: OpLoad": "write a number and a pattern",
                "// count: 2": "write a number and a pattern",
                "// require:": "the pattern is missing",
                "// require: (Op": "'require: (Op'",
                "// require: [Op": "'[' is not closed",
                "// require: Op.*?": "nothing to repeat",
                "// require: Op(?!Load)": "no '(?'",
                r"// require: \hOp": r"no '\h'",
                "// require(fast): Op": "no 'args(fast):'",
                "// reject:\n// forbid: OpKill": "no module to check",
                "// golden: off": "'interface' or 'skip'",
                "".join(f"// args(s{n}):\n" for n in range(1025)): "limit of 1024 option sets",
            }
        )

    def test_a_key_without_the_form_of_a_directive_fails(self) -> None:
        lines = (
            "// requires: Location 0",
            "// Forbid: OpKill",
            "// at-most 2 OpLoad",
            "// require OpLoad",
            "// require : OpLoad",
            "// reject",
            "// args -O3",
            "// args(a/b): -O3",
            "// args[fast]: -O3",
            "/// args: -O3",
            "/* forbid: OpKill */",
            "static int x; // forbid: OpKill",
        )
        self.assert_failures(dict.fromkeys(lines, "line 2: this is almost a directive"))

    def test_prose_is_left_alone(self) -> None:
        opening = "// Requires: a gain.\n// note: OpFMul\n// // forbid: OpReturn\n// input: 1\n"
        later = "// count: the number of lights\n// args: the light's index\n// reject the rest\n"
        self.write("t/a.hlsl", PROFILE + opening + PIXEL_SHADER + later)
        self.golden("--update")

    def test_wrong_directive_loses_no_golden(self) -> None:
        self.shader("args(low):", "args(high): -O3")
        self.golden("--update")
        self.edit("t/a.hlsl", "args(high)", "args[high]")
        self.assertIn("0 passed, 1 failed", self.failed_update())
