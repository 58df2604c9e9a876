"""spvb golden: `input:` and `expect:`. The environment leads to lavapipe."""

import os
import subprocess

from golden_support import PIXEL_SHADER, PROFILE, GoldenTest

from support import SPVB, TOOLS_LIBRARY

SHADER = """#version 450
// golden: none
layout(binding = 0) buffer Out { int sum; float half_of; } result;
layout(binding = 1) buffer In { int a; int b; float c; } given;
void main() { result.sum = given.a + given.b * GAIN; result.half_of = given.c / 2; }
// args: -DGAIN=1
// input: -3 0x10
// input: 1.5f
// expect: 13 0.75 // the sum, and half of the float
"""

NO_DEVICE = {**os.environ, "VK_DRIVER_FILES": "/nonexistent.json"}


class Behaviour(GoldenTest):
    def on_device(self, text: str, status: int = 0, name: str = "a.comp") -> str:
        self.write(f"t/{name}", text)
        return self.spvb("golden", "t", status=status, environment=dict(os.environ)).stdout.decode()

    def test_a_right_expectation_passes_and_a_wrong_one_fails(self) -> None:
        self.assertEqual(self.on_device(SHADER), "1 passed, 0 failed\n")
        report = self.on_device(SHADER.replace("13 0.75", "14 0.76f"), 1)
        self.assertIn(" word 0 is 13 (0xd), not 14 (0xe)\n word 1 is 0.75f, not 0.7", report)

    def test_each_option_set_may_expect_its_own(self) -> None:
        sets = "// args(two): -DGAIN=2\n// args(one): -DGAIN=1\n// expect(two): 29\n// expect(one):"
        text = SHADER.replace("// args: -DGAIN=1\n", "").replace("// expect:", sets)
        self.assertEqual(self.on_device(text), "2 passed, 0 failed\n")

    def test_what_cannot_be_run_fails(self) -> None:
        for old, new, message in (
            ("0.75", "7 5x", "line 9: '5x' is not a word"),
            ("0x10", "0x100000000", "line 7: '0x100000000' is not a word"),
            ("13 ", "0 " * 1025, "only 1024 words"),
            ("binding = 1", "binding = 2", "and not 'given'"),
            ("buffer In", "uniform In", "and not 'given'"),
            ("// golden: none", "// expects: 1 2", "almost a directive"),
        ):
            with self.subTest(new[:20]):
                self.assertIn(message, self.on_device(SHADER.replace(old, new), 1))
        text = PROFILE + "// expect: 1\n" + PIXEL_SHADER
        self.assertIn("needs a compute shader", self.on_device(text, 1, "b.hlsl"))

    def test_without_a_device_it_fails_unless_running_is_skipped(self) -> None:
        self.write("t/a.comp", SHADER)
        report = self.spvb("golden", "t", status=1, environment=NO_DEVICE).stdout.decode()
        self.assertRegex(report, "^FAIL a.comp: 'expect:' needs a Vulkan device.*--no-run")
        done = self.spvb("golden", "t", "--no-run", environment=NO_DEVICE)
        self.assertEqual(done.stdout, b"1 passed, 0 failed, 1 not run on a device\n")

    def test_workers_do_not_race_to_make_mesas_runtime_folder(self) -> None:
        self.write("t/a.comp", SHADER)
        environment = {name: text for name, text in os.environ.items() if name != "XDG_RUNTIME_DIR"}
        line = ["strace", "-f", "-o", "trace", "-e", "trace=%file", SPVB, "golden", "t"]
        subprocess.run(line, cwd=self.folder, env=environment, capture_output=True)
        self.assertIn(b"libvulkan_lvp", self.read("trace"))
        self.assertFalse(b"xdg-runtime-mesa" in self.read("trace"))

    def test_prose_opens_no_loader(self) -> None:
        prose = "// input: 0..1\n// expect: 3 lights at most\n// expect: a colour\n"
        self.write("t/a.comp", prose + SHADER.split("// input")[0])
        done = self.spvb("golden", "t", environment={**NO_DEVICE, "LD_DEBUG": "files"})
        self.assertRegex(done.stderr, TOOLS_LIBRARY)
        self.assertNotIn(b"libvulkan", done.stderr)
