"""Help, versions, the spellings of options, and bad usage."""

from support import ASSEMBLY, SHADER, TEXTURE_IN_STRUCT_HLSL, CommandTest, version_of


class UsageTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp", SHADER)
        self.write("a.glsl", SHADER)
        self.write("a.hlsl", TEXTURE_IN_STRUCT_HLSL)
        self.write("a.spvasm", ASSEMBLY)

    def test_each_command_has_help_with_its_own_options(self) -> None:
        overview = self.spvb("--help").stdout.decode()
        options = {
            "compile": ("-T PROFILE", "--passes"),
            "postprocess": ("--passes LIST", "-T "),
            "glslang": ("--no-validate", "--target-env"),
            "golden": ("--update", "--report"),
        }
        for command, (own, foreign) in options.items():
            with self.subTest(command):
                self.assertIn(command, overview)
                text = self.spvb(command, "--help").stdout.decode()
                self.assertIn(own, text)
                self.assertNotIn(foreign, text)

    def test_version_names_the_dependencies(self) -> None:
        text = self.spvb("--version").stdout.decode()
        self.assertRegex(text, r"^spvb \d.*\nSPIR-V 1\.\d.*\nglslang \d.*\nSPIRV-Tools v?20")

    def test_bad_usage_exits_2_and_names_the_fault(self) -> None:
        faults = {
            "": "usage",
            "link": "unknown command 'link'",
            "compile -o x": "no input",
            "compile a.comp": "no output",
            "compile a.comp -o": "-o lacks its OUT",
            "compile a.comp -o x -Zq": "unknown option '-Zq'",
            "compile a.comp -o x -O4": "unknown option '-O4'",
            "compile a.comp -o x --passes types": "unknown option '--passes'",
            "compile a.comp -o x --report=yes": "unknown option",
            "compile a.comp -o x --target-env vulkan9": "unknown target 'vulkan9'",
            "compile a.comp -o x --target-env opencl2.0": "cannot compile GLSL for target",
            "compile a.comp -o x -S pixel": "'pixel' is neither a stage",
            "compile a.comp -o x -S comp -T cs_6_0": "only one",
            "compile a.comp -o x -HV 2018": "the source is GLSL",
            "compile a.comp -o x -D =1": "the definition '=1'",
            "compile a.comp -o x -D=FAST": "the definition '=FAST'",
            "compile a.comp -o ./a.comp": "would replace its own source",
            "compile a.comp a.glsl -o -": "need a folder",
            "compile a.glsl -o x": "give -S STAGE",
            "compile a.hlsl -o x -T lib_6_3 --frontend glslang": "'lib_6_3'",
            "compile a.hlsl -o x -T ps_6_0 -HV 2021 --frontend glslang": "not HLSL 2021",
            "compile a.comp -o x --frontend native": "'native' reads only HLSL",
            "compile a.hlsl -o x -T ps_6_0 --frontend dxc": "takes glslang or native",
            "postprocess a.spvasm -o x -g": "unknown option '-g'",
            "postprocess a.spvasm -o x --passes polish": "'polish'",
            "golden": "one folder",
        }
        for line, message in faults.items():
            with self.subTest(line):
                self.assertIn(message, self.refusal(*line.split(), status=2))
        self.assertEqual(self.read("a.comp").decode(), SHADER)

    def test_spellings_and_order_do_not_matter(self) -> None:
        expected = self.module("compile", "a.glsl", "-S", "comp", "--target-env", "vulkan1.1spv1.4")
        self.assertEqual(version_of(expected), "1.4")
        for line in (
            "-Scomp --target-env=vulkan1.1spv1.4 -ox a.glsl",
            "-spirv -Fo x a.glsl -fspv-target-env=vulkan1.1spirv1.4 -S comp",
            "--target-env vulkan1.0 a.glsl -S comp --target-env vulkan1.1spv1.4 -Fox",
        ):
            with self.subTest(line):
                self.spvb("compile", *line.split())
                self.assertEqual(self.read("x"), expected)
                (self.folder / "x").unlink()
