"""spvb golden: what a failure says first, and what counts as no change."""

import re
import shutil
import subprocess

from golden_support import GoldenTest

from support import ASSEMBLY, SPVB

HOSTED = """#version 450
layout(local_size_x = 8) in;
layout(constant_id = 3) const int count = 4;
layout(push_constant) uniform Push { float gain; } push;
struct Light { vec3 colour; float range; };
layout(binding = 0) buffer Data { float first; Light lights[]; } data;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2D unused;
void main() {
    float sum = push.gain * count;
    data.first = sum + data.lights[0].range + texelFetch(albedo, ivec2(0), 0).x;
}
"""

FUNCTIONS = {
    "bend": "float bend(float x) { float t = x * 1.5; return sin(t) + wave.x; }\n",
    "fold": "float fold(float x) { int n = int(x) % 7; return n > 2 ? ripple.y : 0.25; }\n",
    "grow": "float grow(float x) { for (int i = 0; i < 9; i++) x *= 3.5; return x; }\n",
}
GLSL = """#version 450
layout(location = 0) in vec2 wave; layout(location = 1) in vec3 ripple;
layout(location = 0) out float result;
@void main() { result = bend(1.0) + fold(2.0) + grow(4.0); }
"""
HLSL = """// args: -T ps_6_0
float2 wave; float3 ripple;
@float main() : SV_Target { return bend(1.0) + fold(2.0) + grow(4.0); }
"""


def program(frame: str, order: str = "bend fold grow") -> str:
    return frame.replace("@", "".join(FUNCTIONS[name] for name in order.split()))


class Review(GoldenTest):
    def store(self, name: str, text: str) -> None:
        self.write(f"t/{name}", text)
        self.golden("--update")

    def test_a_failure_opens_with_what_a_host_would_notice(self) -> None:
        self.store("a.comp", HOSTED)
        for old, new, line in (
            ("binding = 1", "binding = 5", "changed albedo: .*Binding 1.* -> .*Binding 5"),
            ("x = 8", "x = 64", "changed workgroup size: 8 1 1 -> 64 1 1"),
            ("gain;", "gain; mat2 turn;", "changed push: .* of 4 bytes -> .* of 24 bytes"),
            ("vec3 c", "vec4 c", "changed data.lights.range: Offset 12 -> Offset 16"),
            ("count = 4", "count = 5", "changed specialization constant 3: .*4 -> .*5"),
            ("float sum =", "double s = sin(push.gain); float sum =", "added capability Float64"),
            (
                "Fetch(albedo",
                "Fetch(unused",
                "removed albedo: .*2D image of float32 with a sampler",
            ),
        ):
            with self.subTest(new):
                self.write("t/a.comp", HOSTED.replace(old, new))
                opening = self.golden(status=1).split("\n@@")[0]
                self.assertRegex(opening, rf"\n {line}.*\n(.*\n)* instructions: \d+ -> \d+$")
                self.assertIn("the interface has changed", self.golden("--interface", status=1))

    def test_locations_are_part_of_the_interface(self) -> None:
        self.store("a.frag", program(GLSL))
        self.edit("t/a.frag", "location = 1", "location = 4")
        self.assertIn(" changed ripple: Location 1 -> Location", self.golden(status=1))

    def test_the_interface_alone_survives_new_code_and_the_optimizer(self) -> None:
        self.store("a.comp", HOSTED)
        self.write("t/a.comp", "// args: -O\n" + HOSTED.replace("sum +", "sum * 2 -"))
        self.golden(status=1)
        self.assertEqual(self.golden("--interface", "--update"), "1 passed, 0 failed, 0 updated\n")
        self.edit("t/a.comp", "-O\n", "-O\n// golden: interface\n")
        self.golden()

    def test_hunks_name_their_function(self) -> None:
        self.store("a.hlsl", program(HLSL))
        self.edit("t/a.hlsl", "sin(", "cos(")
        self.assertRegex(self.golden(status=1), r"\n@@ -\d+,5 \+\d+,5 @@ %bend\n")

    def test_one_change_in_many_shaders_is_shown_once_and_totalled(self) -> None:
        self.write("t/h.hlsli", FUNCTIONS["bend"])
        for number in range(4):
            calls = " + sqrt(wave.y)" * number
            text = program(HLSL, "fold grow").replace("grow(4.0)", "grow(4.0)" + calls)
            self.store(
                f"{number}.hlsl", text.replace("\nfloat fold", '\n#include "h.hlsli"\nfloat fold')
            )
        self.edit("t/h.hlsli", "sin(t)", "-sin(t)")
        self.edit("t/3.hlsl", "grow(4.0)", "exp(exp(grow(4.0)))")
        report = self.golden(status=1)
        self.assertEqual(len(re.findall(r"(?m)^\+.*OpFNegate", report)), 1)
        self.assertIn("FAIL 1.hlsl: the result has changed, as in 0.hlsl\nFAIL 2", report)
        self.assertRegex(report, r"Exp[^@]*\n and 1 more change as above, from 0.hlsl on\n")
        self.assertRegex(
            report,
            r"\n4 changed, 0 in the interface; instructions: \d+ -> \d+ \(\+\d.\d%\)\n"
            r" +\+3  3.hlsl \(\d+ -> \d+\)\n +\+1  0.hlsl.*\n.*\n.*\n0 passed, 4 failed\n$",
        )

    def test_moving_a_function_is_no_change(self) -> None:
        for name, frame in ("a.frag", GLSL), ("a.hlsl", HLSL):
            self.store(name, program(frame))
            for order in "grow fold bend", "fold bend grow":
                self.write(f"t/{name}", program(frame, order))
                self.golden()
            self.edit(f"t/{name}", "sin(", "cos(")
            self.assertEqual(len(re.findall(r"(?m)^[-+]", self.golden(status=1))), 2)
            self.golden("--update")
            stored = self.read(f"t/baseResults/{name}.out")
            self.spvb("postprocess", "-", "--passes=", "-o", "-", given=stored)

    def test_names_may_be_ignored(self) -> None:
        self.store("a.comp", HOSTED)
        renamed = re.sub(r"\b(sum|albedo|Light|range)\b", r"new_\1", HOSTED)
        self.write("t/a.comp", renamed)
        self.golden(status=1)
        self.golden("--interface", status=1)
        self.golden("--ignore-names")
        self.golden("--ignore-names", "--interface")
        self.write("t/a.comp", renamed.replace("sum +", "sum -"))
        self.assertEqual(len(re.findall(r"(?m)^[-+]", self.golden("--ignore-names", status=1))), 2)

    def test_bindings_that_change_places_are_seen_without_their_names(self) -> None:
        text = "#version 450\nlayout(location = 0) out vec4 color;\n"
        text += "layout(binding = %d) uniform sampler2D a;"
        text += "layout(binding = %d) uniform sampler2D b;"
        text += "\nvoid main() { color = texture(a, vec2(0)) - texture(b, vec2(0)); }\n"
        self.store("a.frag", text % (0, 1))
        self.write("t/a.frag", text % (1, 0))
        report = self.golden("--ignore-names", "--interface", status=1)
        self.assertIn(" changed a: Binding 0 -> Binding 1\n", report)


class Teamwork(GoldenTest):
    def git(self, *arguments: str) -> None:
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(
            ["git", *settings, *arguments], cwd=self.folder, check=True, capture_output=True
        )

    def commit(self) -> None:
        self.golden("--update")
        self.git("add", ".")
        self.git("commit", "-m", "more")

    def test_two_branches_merge(self) -> None:
        if not shutil.which("git"):
            self.skipTest("there is no git")
        self.git("init", "-b", "main")
        for name, frame in ("a.frag", GLSL), ("a.hlsl", HLSL):
            self.write(f"t/{name}", program(frame))
        self.commit()
        for branch, old, new in (
            ("one", "sin(t)", "sin(-t * 8.5)"),
            ("two", "return x;", "return exp(-x) / 8.5;"),
        ):
            self.git("checkout", "-b", branch, "main")
            for name in "a.frag", "a.hlsl":
                self.edit(f"t/{name}", old, new)
            self.commit()
        self.git("merge", "one", "-m", "both")
        self.assertEqual(self.golden(), "2 passed, 0 failed\n")

    def test_update_leaves_a_file_that_is_no_golden(self) -> None:
        self.write("t/a.frag", program(GLSL))
        for foreign in b"a.frag\nShader version: 450\n", b"\3\2\x23\7\0\0":
            self.write("t/baseResults/a.frag.out", foreign)
            self.assertIn("FAIL a.frag", self.failed_update())

    def test_another_spelling_of_the_same_binary_is_no_change(self) -> None:
        self.write("t/a.spvasm", "OpCapability StorageBuffer16BitAccess\n" + ASSEMBLY)
        self.golden("--update")
        self.edit(
            "t/baseResults/a.spvasm.out", "StorageBuffer16BitAccess", "StorageUniformBufferBlock16"
        )
        self.golden()
        self.golden("--interface")
        self.edit("t/baseResults/a.spvasm.out", "StorageUniformBufferBlock16", "StorageUniform16")
        self.golden(status=1)

    def test_updates_may_run_at_once(self) -> None:
        self.write("t/a.spvasm", ASSEMBLY)
        self.golden("--update")
        golden = self.read("t/baseResults/a.spvasm.out")
        for attempt in range(3):
            for number in range(300):
                self.write(f"t/baseResults/{number % 9}/{number}.out", golden)
            self.write(f"t/{attempt}.spvasm", ASSEMBLY)
            command = [SPVB, "golden", "t", "--update"]
            runs = [
                subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
                for _ in range(3)
            ]
            self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        self.assertEqual(self.golden(), "4 passed, 0 failed\n")
