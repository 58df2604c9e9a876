"""spvb compile --list: many command lines in one run."""

from support import BROKEN_SHADER, HLSL_SHADER, SHADER, CommandTest, constants_of

LINES = [
    "a.comp -D VALUE=7001 -o one.spv --depfile one.d",
    "a.comp '-DVALUE=7000 + 2' -O -o two.spv",
    "b.hlsl -T cs_6_0 -E other -Fh b.h -o b.spv",
]


class ListTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("h.glsl", "// nothing\n")
        self.write("a.comp", SHADER.replace("12345", "VALUE") + '#include "h.glsl"\n')
        self.write("b.hlsl", HLSL_SHADER.replace("main", "other"))

    def test_each_line_gives_what_it_gives_alone(self) -> None:
        self.write("list", "\ufeff# é\r\n\r\n" + "\r\n".join(LINES).replace(" -O", " \\\r\n -O"))
        outputs = ["one.spv", "one.d", "two.spv", "b.spv", "b.h"]
        for line in LINES:
            self.write("line", line)
            self.spvb("compile", "@line")
        alone = [self.read(name) for name in outputs]
        self.assertIn(7002, constants_of(alone[2]))
        for jobs in "1", "3":
            for name in outputs:
                (self.folder / name).unlink()
            self.spvb("compile", "--list", "list", "-j", jobs)
            self.assertEqual([self.read(name) for name in outputs], alone)
        self.assertIn(b"h.glsl", self.read("one.d"))

    def test_the_folders_of_the_outputs_are_made(self) -> None:
        self.write("b.comp", SHADER)
        self.spvb("compile", "--list", "-", given=b"b.comp -o out/deep/b.spv --depfile deps/b.d")
        self.assertLessEqual({"out/deep/b.spv", "deps/b.d"}, set(self.files()))

    def test_a_new_folder_hides_no_collision_and_a_remark_is_no_input(self) -> None:
        self.write("b.comp", SHADER)
        for lines, message in {
            f"b.comp -o new/x.spv\nb.comp -O -o {self.folder}/new/x.spv": b"would both be written",
            "b.comp -o x.spv # a remark": b"a comment needs a line of its own",
        }.items():
            done = self.spvb("compile", "--list", "-", status=2, given=lines.encode())
            self.assertIn(message, done.stderr)

    def test_a_line_that_fails_is_named_and_stops_no_other(self) -> None:
        self.write("bad.comp", BROKEN_SHADER)
        lines = "\n".join([LINES[0], "bad.comp -o bad.spv", LINES[1]])
        done = self.spvb("compile", "--list", "-", status=1, given=lines.encode())
        self.assertRegex(done.stderr.decode(), r"(?s)^bad.comp:4:\d+: error.*\n-:2: note: in this")
        self.assertLessEqual({"one.spv", "two.spv"}, set(self.files()))
        self.assertNotIn("bad.spv", self.files())

    def test_bad_usage_names_its_line_and_nothing_is_written(self) -> None:
        for line, message in {
            "a.comp -o one.spv": "two outputs would both be written to 'one.spv'",
            "b.hlsl -Tcs_6_0 -o a.comp": "would replace the input 'a.comp'",
            "b.hlsl -Tcs_6_0 -o list": "would replace the input 'list'",
            "a.comp": "no output is given",
            "a.comp -o x --nope": "unknown option '--nope'",
            "a.comp -o x -j2": "options of the whole run",
            "- -S comp -o x": "standard input",
            "a.comp -o 'x": "quote",
        }.items():
            with self.subTest(line):
                self.write("list", f"{LINES[0]}\n{line}\n")
                text = self.refusal("compile", "--list", "list", status=2)
                self.assertRegex(text, f"^list:2: error: .*{message}")

    def test_other_options_stand_on_the_lines(self) -> None:
        self.write("list", LINES[0])
        for word in "-O", "a.comp":
            text = self.refusal("compile", "--list", "list", word, status=2)
            self.assertIn(f"'{word}' cannot stand beside --list", text)
        self.assertIn("cannot read the list", self.refusal("compile", "--list", "no", status=2))

    def test_postprocess_takes_a_list(self) -> None:
        self.spvb("compile", "a.comp", "-DVALUE=1", "-o", "a.spv")
        self.write("list", "a.spv -o b.spv\na.spv -O -o c.spvasm\n")
        self.spvb("postprocess", "--list", "list")
        self.assertEqual(self.read("b.spv"), self.read("a.spv"))
        self.assertIn(b"OpEntryPoint GLCompute", self.read("c.spvasm"))
