"""spvb golden: a failure shows the change and little else, and so does the updated golden."""

import difflib
import re

from golden_support import GoldenTest

from support import ASSEMBLY

HLSL = """// args: -T cs_6_0
RWStructuredBuffer<float4> data;
static float4 kept;
float4 bend(float4 value, float by) { return value * by + sin(value); }
[numthreads(1, 1, 1)]
void main()
{
    float4 sum = data[0];
"""

GLSL = """#version 450
layout(binding = 0) buffer Data { vec4 data[]; };
vec4 kept;
vec4 bend(vec4 value, float by) { return value * by + sin(value); }
void main()
{
    vec4 sum = data[0];
"""

# Rows that differ only in their constants are the hardest to align.
BODY = [
    line.format(n=n)
    for n in range(1, 101)
    for line in (
        "sum += bend(data[{n}], {n}.5);",
        "if (sum.x > data[{n}].y) {{",
        "    kept = sum * VECTOR({n}, 1, 2, 3);",
        "}}",
        "data[{n}] = sum + kept;",
    )
]

# Each with the most lines that it may change.
STATEMENTS = {
    "sum *= sum;": 8,
    "sum.y += 0.125;": 14,
    "sum += bend(data[7], 9.5);": 20,
    "kept = VECTOR(90, 1, 2, 3);": 10,
    "int steps = int(sum.x); data[steps] = sum;": 18,
    "if (sum.z < 0.25) { data[3] = sum; }": 20,
}


def changed_lines(diff: str) -> list[str]:
    return re.findall(r"(?m)^[-+](?!--|\+\+).*", diff)


class DiffTest(GoldenTest):
    def check_insertions(self, name: str, head: str, vector: str) -> None:
        def write(*inserted: str) -> None:
            body = "\n".join([*BODY[:250], *inserted, *BODY[250:], "}\n"])
            self.write(f"t/{name}", head + body.replace("VECTOR", vector))

        golden = f"t/baseResults/{name}.out"
        write()
        self.golden("--update")
        stored = self.read(golden).decode()
        for statement, most in STATEMENTS.items():
            with self.subTest(statement):
                self.write(golden, stored)
                write(statement)
                shown = self.golden(status=1)
                self.assertTrue(0 < len(changed_lines(shown)) <= most, shown)
                self.golden("--update")
                self.golden()
                texts = stored.splitlines(), self.read(golden).decode().splitlines()
                in_git = changed_lines("\n".join(difflib.unified_diff(*texts)))
                self.assertLessEqual(len(in_git), most)

        # The golden, with the names that it inherited, still stands for the same module.
        self.write("t/back.spvasm", self.read(golden))
        self.golden("--update")
        self.write("t/baseResults/back.spvasm.out", self.read(golden))
        self.golden()

    def test_one_more_statement_in_hlsl(self) -> None:
        self.check_insertions("a.hlsl", HLSL, "float4")

    def test_one_more_statement_in_glsl(self) -> None:
        self.check_insertions("a.comp", GLSL, "vec4")

    def sums(self, last: str, first_id: int = 1) -> None:
        code = f"%1 = OpIAdd %int %77 %77\n%2 = OpIAdd %int %77 %77\n%3 = OpISub %int {last}\n"
        code = re.sub(r"%(\d)\b", lambda found: f"%{int(found[1]) + first_id - 1}", code)
        self.write("t/a.spvasm", ASSEMBLY.replace("OpReturn", code + "OpReturn"))

    def test_other_id_as_an_operand_is_a_change(self) -> None:
        self.sums("%1 %2")
        self.golden("--update")
        for operands in ("%2 %1", "%1 %1"):
            self.sums(operands)
            shown = [" ".join(line.split()) for line in changed_lines(self.golden(status=1))]
            self.assertEqual(shown, ["- %3 = OpISub %int %1 %2", f"+ %3 = OpISub %int {operands}"])

    def test_other_numbers_for_ids_are_no_change(self) -> None:
        self.sums("%1 %2")
        self.golden("--update")
        self.sums("%1 %2", first_id=40)
        self.assertEqual(self.golden("--update"), "1 passed, 0 failed, 0 updated\n")

    def test_id_in_a_string_is_text(self) -> None:
        self.write("t/a.spvasm", ASSEMBLY.replace('"main"', r'"a\" %1"'))
        self.golden("--update")
        self.edit("t/a.spvasm", ' %1"', ' %9"')
        self.assertEqual(len(changed_lines(self.golden(status=1))), 2)

    def test_output_is_bounded_when_everything_changes(self) -> None:
        code = "".join(f"%v{n} = OpIAdd %int %77 %77\n" for n in range(200))
        for opcode, arguments, status in (("OpIAdd", ["--update"], 0), ("OpIMul", [], 1)):
            for number in range(40):
                own = code.replace("OpIAdd", opcode)
                text = ASSEMBLY.replace("OpReturn", own + "OpReturn").replace("12345", str(number))
                self.write(f"t/{number:02}.spvasm", text)
            shown = self.golden(*arguments, status=status)
        self.assertEqual((shown.count("FAIL "), shown.count("more lines")), (40, 20))
        self.assertLess(shown.count("\n"), 1700)
        self.assertEqual(len(changed_lines(self.golden("--filter", "39", status=1))), 400)
