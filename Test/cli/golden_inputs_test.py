"""spvb golden: lists, binaries, and the choice of tests and of the goldens' folder."""

import struct
from xml.etree import ElementTree

from golden_support import PIXEL_SHADER, PROFILE, GoldenTest

from support import ASSEMBLY, INVALID_ASSEMBLY, SHADER

LIST = ("golden", "--list", "list", "--results", "kept")


class Lists(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.hlsl", "// forbid: OpReturn\n" + PIXEL_SHADER)
        self.write("b.comp", SHADER)
        self.write(
            "list",
            "a.hlsl -T ps_6_0 -o out/two.spv --depfile two.d\n"
            f"a.hlsl -T ps_6_0 -DGAIN=3 -o {self.folder.resolve()}/out/three.spv\n"
            "b.comp -Fh ../b.h\n",
        )

    def test_each_line_is_a_test_and_writes_nothing(self) -> None:
        self.spvb(*LIST, "--update")
        goldens = ["kept/__/b.h.out", "kept/out/three.spv.out", "kept/out/two.spv.out"]
        self.assertEqual(self.files(), ["a.hlsl", "b.comp", *goldens, "list"])
        self.assertEqual(self.spvb(*LIST).stdout, b"3 passed, 0 failed\n")

        self.edit("list", "GAIN=3", "GAIN=4")
        self.edit("list", "b.comp", "# b.comp")
        report = self.spvb(*LIST, status=1).stdout.decode()
        self.assertRegex(report, r"(?s)FAIL __/b.h: its golden has no input.*three.*%float 4")
        self.assertIn("1 passed, 2 failed", report)

    def test_the_outputs_may_be_guarded_as_they_are(self) -> None:
        self.write("list", "a.hlsl -T ps_6_0 -o a.spv")
        self.assertIn(b"cannot be read", self.spvb(*LIST, "--binaries", status=1).stdout)
        self.spvb("compile", "--list", "list")
        self.spvb(*LIST, "--update")
        self.spvb(*LIST, "--binaries")
        self.spvb("compile", "a.hlsl", "-Tps_6_0", "-DGAIN=5", "-o", "a.spv")
        self.spvb(*LIST)
        self.assertIn(b"%float 5", self.spvb(*LIST, "--binaries", status=1).stdout)

    def test_a_prefix_map_keeps_full_paths_out_of_warnings(self) -> None:
        self.write("a.hlsl", "#warning mind\n" + PIXEL_SHADER)
        self.write("list", f"{self.folder}/a.hlsl -Tps_6_0 -ffile-prefix-map={self.folder}/= -o a")
        self.spvb(*LIST, "--update")
        self.assertIn(b"\n; a.hlsl:1:", self.read("kept/a.out"))

    def test_bad_usage(self) -> None:
        self.assertIn("--results", self.refusal(*LIST[:3], status=2))
        self.assertIn("not both", self.refusal(*LIST, ".", status=2))
        self.assertIn("would replace", self.refusal(*LIST, "--junit", "list", status=2))
        self.write("list", "a.hlsl -P -o a.i")
        self.assertRegex(self.refusal(*LIST, status=2), "^list:1: error: .*no module")
        self.write("list", "# none\n")
        self.assertIn("is empty", self.refusal(*LIST))


class Binaries(GoldenTest):
    def assemble(self, text: str) -> bytes:
        self.write("a.spvasm", text)
        return self.module("postprocess", "a.spvasm", "--passes=", "--no-validate")

    def test_binaries_are_compared_in_either_byte_order(self) -> None:
        module = self.assemble(ASSEMBLY)
        self.write("t/sub/a.spv", module)
        self.write("t/b.comp", SHADER)
        self.golden("--binaries", "--update")
        self.assertEqual(self.goldens(), ["sub/a.spv.out"])
        words = struct.unpack(f"<{len(module) // 4}I", module)
        self.write("t/sub/a.spv", struct.pack(f">{len(words)}I", *words))
        self.assertEqual(self.golden("--binaries"), "1 passed, 0 failed\n")
        self.write("t/sub/a.spv", self.assemble(ASSEMBLY.replace("12345", "6")))
        self.assertIn("OpConstant %int 6", self.golden("--binaries", status=1))

    def test_nothing_is_repaired(self) -> None:
        for module, message in (
            (self.assemble(ASSEMBLY.replace("OpCapability Shader", "")), "not valid"),
            (self.assemble(INVALID_ASSEMBLY), "not valid"),
            (self.assemble(ASSEMBLY)[:-2], "not a SPIR-V binary"),
            (b"text " * 20, "not a SPIR-V binary"),
        ):
            self.write("t/a.spv", module)
            self.assertIn(message, self.failed_update("--binaries"))

    def test_a_target_may_be_given(self) -> None:
        self.write("t/a.spv", self.assemble(ASSEMBLY))
        self.assertIn("not valid", self.failed_update("--binaries", "--target-env=vulkan1.0"))
        self.golden("--binaries", "--target-env=vulkan1.3", "--update")


class Choice(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        self.names = [f"{folder}/{number}.hlsl" for folder in "ab" for number in range(6)]
        for name in self.names:
            self.write(f"t/{name}", PROFILE + PIXEL_SHADER)

    def printed(self, *arguments: str) -> list[str]:
        return self.golden("--print-tests", *arguments).split()

    def test_the_goldens_may_be_anywhere(self) -> None:
        self.golden("--update", "--results", "kept")
        self.assertEqual(self.goldens(), [])
        self.assertEqual(self.golden("--results", "kept"), "12 passed, 0 failed\n")

    def test_exclusion_keeps_the_goldens_of_what_it_leaves_out(self) -> None:
        self.golden("--update")
        self.assertEqual(self.printed(), self.names)
        self.assertEqual(self.printed("--exclude=a/", "--exclude", "nothing"), self.names[6:])
        self.assertEqual(self.printed("--filter=a/", "--exclude=?/0.*"), self.names[1:6])
        self.write("t/a/0.hlsl", PROFILE + "broken")
        self.assertEqual(self.golden("--update", "--exclude=a/"), "6 passed, 0 failed, 0 updated\n")
        self.assertEqual(len(self.goldens()), 12)
        self.assertIn("leaves no test", self.refusal("golden", "t", "--exclude=hlsl"))

    def test_shards_divide_the_tests(self) -> None:
        shards = [self.printed(f"--shard={number}/3") for number in (1, 2, 3)]
        self.assertEqual(sorted(sum(shards, [])), self.names)
        self.assertLess(max(map(len, shards)), 10)
        self.golden("--update", "--shard=2/3")
        self.assertEqual(self.goldens(), [f"{name}.out" for name in shards[1]])
        for shard in "0/3", "4/3", "1", "1/2x":
            self.assertIn("I/N", self.refusal("golden", "t", "--shard", shard, status=2))

    def test_junit_has_times(self) -> None:
        self.golden("--update", "--junit=report.xml")
        suite = ElementTree.fromstring(self.read("report.xml"))[0]
        times = [float(case.attrib["time"]) for case in suite]
        self.assertEqual(len(times), 12)
        self.assertTrue(0 < max(times) <= float(suite.attrib["time"]))
