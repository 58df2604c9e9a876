"""spvb golden: filters, -j, the terminal and the JUnit report."""

import contextlib
import os
import pty
import subprocess
from xml.etree import ElementTree

from golden_support import PIXEL_SHADER, PROFILE, GoldenTest

from support import CRASHING_HLSL, SPVB

NAMES = ("post/blur.hlsl", "post/glow.hlsl", "sea.hlsl", "sky.hlsl")


class ReportTest(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        for name in NAMES:
            self.write(f"t/{name}", PROFILE + PIXEL_SHADER)
        self.edit("t/sky.hlsl", "#", "// args(day):\n// args(night): -O3\n#")
        self.golden("--update")

    def change_all(self) -> None:
        for name in NAMES:
            self.edit(f"t/{name}", "GAIN 2", "GAIN 3")

    def on_terminal(self, **environment: str) -> str:
        ours, theirs = pty.openpty()
        output = b""
        with subprocess.Popen(
            [SPVB, "golden", "t"], cwd=self.folder, env=environment, stdout=theirs, stderr=theirs
        ):
            os.close(theirs)
            # Linux gives an error in place of the end of the file.
            with contextlib.suppress(OSError):
                while part := os.read(ours, 4096):
                    output += part
        os.close(ours)
        return output.decode()

    def test_filters(self) -> None:
        for filters, count in (("post/", 2), ("*.hlsl", 5), ("s??.hlsl", 3), ("@day glow", 2)):
            arguments = [f"--filter={word}" for word in filters.split()]
            self.assertEqual(self.golden(*arguments), f"{count} passed, 0 failed\n")
        self.assertIn("'moon'", self.refusal("golden", "t", "--filter=sky", "--filter=moon"))

    def test_update_keeps_to_its_filter(self) -> None:
        self.change_all()
        (self.folder / "t/sea.hlsl").unlink()
        (self.folder / "t/post/glow.hlsl").unlink()
        self.assertEqual(
            self.golden("--update", "--filter", "post/"),
            "updated post/blur.hlsl\nremoved post/glow.hlsl\n0 passed, 0 failed, 2 updated\n",
        )
        self.assertIn("1 passed, 3 failed", self.golden(status=1))

    def test_crash_fails_alone_and_output_is_the_same_at_any_width(self) -> None:
        self.write("t/q.hlsl", "// args: --frontend glslang -T cs_6_0\n" + CRASHING_HLSL)
        self.edit("t/post/glow.hlsl", "GAIN 2", "GAIN 3")
        self.edit("t/sea.hlsl", "GAIN 2", "GAIN 3")
        alone = self.golden("-j", "1", status=1)
        order = "(?s)^FAIL post/glow.*FAIL q.hlsl: glslang crashed.*FAIL sea.*3 passed, 3 failed"
        self.assertRegex(alone, order)
        self.assertEqual(self.golden("-j", "5", status=1), alone)

    def test_colour_and_progress_only_on_a_terminal(self) -> None:
        self.change_all()
        shown = self.on_terminal()
        self.assertRegex(shown, r"\x1b\[31m-.*float 2\x1b\[0m")
        self.assertRegex(shown, r"\x1b\[32m\+.*float 3\x1b\[0m")
        self.assertIn("[2/5] 2 failed\r", shown)
        self.assertNotRegex(self.on_terminal(NO_COLOR="1"), r"\x1b\[\d+m")
        piped = self.spvb("golden", "t", status=1)
        self.assertNotIn(b"\x1b", piped.stdout)
        self.assertEqual(piped.stderr, b"")

    def test_junit(self) -> None:
        self.edit("t/sea.hlsl", "GAIN 2", "GAIN 3")
        self.write("t/unused.hlsl", "")
        odd = b'<&"\n\x01\xff\xed\xa0\x80\xc3\xa9'
        self.write(os.fsdecode(b"t/z" + odd + b".frag.hlsl"), b"#error ]]> \xef\xbf\xbf \xc0\x80\n")
        self.golden("--junit", "report.xml", status=1)

        suite = ElementTree.fromstring(self.read("report.xml"))[0]
        totals = [suite.get(key) for key in ("tests", "failures", "skipped")]
        self.assertEqual(totals, ["7", "2", "1"])
        cases = {case.get("name"): list(case) for case in suite}
        self.assertEqual(cases["sky.hlsl@day"], [])
        self.assertEqual(cases["unused.hlsl"][0].tag, "skipped")
        self.assertEqual(cases["sea.hlsl"][0].get("message"), "the result has changed")
        self.assertRegex(cases["sea.hlsl"][0].text or "", r"\n\+.*OpConstant %float 3\n")
        failure = cases['z<&"\n' + "\ufffd" * 5 + "é.frag.hlsl"][0]
        self.assertIn("]]>", failure.text or "")

    def test_report_that_cannot_be_written_fails_the_run(self) -> None:
        self.assertIn("cannot write", self.refusal("golden", "t", "--junit", "t/sea.hlsl/x.xml"))
