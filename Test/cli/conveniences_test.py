"""Standard input, assembly as output, help, suggestions, and the flags that GLSL shares."""

from support import ASSEMBLY, BROKEN_SHADER, SHADER, CommandTest, constants_of

WARNED_SHADER = SHADER.replace("layout", "#extension GL_EXT_none : warn\nlayout")
INCLUDER = SHADER.replace("layout", '#include "h.glsl"\nlayout').replace("12345", "twice(BASE)")


class Conveniences(CommandTest):
    def test_a_name_in_spvasm_gets_assembly(self) -> None:
        self.write("a.spvasm", ASSEMBLY)
        self.spvb("postprocess", "a.spvasm", "-o", "b.spvasm")
        self.assertIn(b"OpConstant %int 12345", self.read("b.spvasm"))
        self.assertEqual(constants_of(self.module("postprocess", "b.spvasm")), [12345])

    def test_standard_input(self) -> None:
        binary = self.spvb("compile", "-", "-Scomp", "-o", "-", given=SHADER.encode()).stdout
        for module in binary, ASSEMBLY.encode():
            done = self.spvb("postprocess", "-", "-o", "-", given=module)
            self.assertIn(12345, constants_of(done.stdout))
        done = self.spvb("compile", "-", "-Scomp", "-ox", given=BROKEN_SHADER.encode(), status=1)
        self.assertRegex(done.stderr, rb"^<stdin>:4:")

    def test_help_has_its_usual_spellings(self) -> None:
        self.assertEqual(self.spvb("help").stdout, self.spvb("--help").stdout)
        for command in "compile", "postprocess", "golden":
            text = self.spvb(command, "--help").stdout
            self.assertEqual(self.spvb(command, "-h").stdout, text)
            self.assertEqual(self.spvb("help", command).stdout, text)

    def test_a_misspelt_word_gets_a_suggestion(self) -> None:
        for arguments, meant in {
            "golden . --updaet": "--update",
            "compile --taget-env=vulkan1.1": "--target-env",
            "compile -fvk-use-dx-layuot": "-fvk-use-dx-layout",
            "postproces": "postprocess",
        }.items():
            self.assertIn(f"did you mean '{meant}'", self.refusal(*arguments.split(), status=2))
        self.assertNotIn("did you mean", self.refusal("compile", "--elephant", status=2))


class Glsl(CommandTest):
    def test_warnings_may_be_hidden_or_fatal(self) -> None:
        self.write("a.comp", WARNED_SHADER)
        self.assertIn(b"a.comp:2:", self.spvb("compile", "a.comp", "-o", "-").stderr)
        self.assertEqual(self.spvb("compile", "a.comp", "-w", "-o", "-").stderr, b"")
        self.assertRegex(self.refusal("compile", "a.comp", "-Werror", "-ox"), "^a.comp:2:.* error:")
        self.assertIn("native", self.refusal("compile", "a.comp", "-Zpr", "-ox", status=2))

    def test_every_error_is_shown_up_to_a_limit(self) -> None:
        for count, flags, shown in (3, [], 3), (30, [], 20), (3, ["-ferror-limit=1"], 1):
            code = "".join(f"unknown{number};\n" for number in range(count))
            self.write("a.comp", SHADER.replace("result = 12345;", code))
            text = self.refusal("compile", "a.comp", "-ox", *flags)
            self.assertEqual((text.count(" error: "), text.count("undeclared")), (shown, shown))

    def test_preprocessed_text_compiles_to_the_same_code(self) -> None:
        self.write("h.glsl", "int twice(int n) { return 2 * n; }\n")
        self.write("a.comp", INCLUDER)
        self.spvb("compile", "a.comp", "-DBASE=77", "-P", "-o", "b.comp")
        self.assertNotIn(b"BASE", self.read("b.comp"))
        whole = self.module("compile", "a.comp", "-DBASE=77", "-O")
        self.assertEqual(self.module("compile", "b.comp", "-O"), whole)

    def test_non_semantic_debug_info(self) -> None:
        self.write("h.glsl", "int twice(int n) { return 2 * n; } // doubles\n")
        self.write("a.comp", INCLUDER)
        for flag, texts in ("-gV", 0), ("-gVS", 1), ("-fspv-debug=vulkan-with-source", 1):
            module = self.module("compile", "a.comp", "-DBASE=1", flag)
            self.assertIn(b"NonSemantic.Shader.DebugInfo", module)
            self.assertEqual((module.count(b"// doubles"), module.count(b"twice(B")), (texts,) * 2)
