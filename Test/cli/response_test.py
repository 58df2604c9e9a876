"""@FILE stands for the arguments in FILE."""

import shlex
import subprocess

from support import SHADER, SPVB, CommandTest, constants_of

SUM = SHADER.replace("12345", "VALUE")


class ResponseTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp", SUM)

    def word_of(self, spelling: str) -> str:
        """What one argument is read as, which the complaint about a target repeats."""
        self.write("args", f"--target-env {spelling}\n")
        message = self.refusal("compile", "@args", status=2)
        return message.partition("unknown target '")[2].rpartition("'; see")[0]

    def test_arguments_stand_in_its_place(self) -> None:
        self.write("args", "-o first.spv\na.comp -D 'VALUE=3 + 4'\t-o second.spv\n")
        self.spvb("compile", "@args", "-o", "third.spv")
        self.assertEqual(self.files(), ["a.comp", "args", "third.spv"])
        self.assertEqual(constants_of(self.read("third.spv")), [0, 7])

    def test_as_editors_save_it(self) -> None:
        text = "# Für die Tests, it's fine\n\n  a.comp \\\n-DVALUE=7\n"
        for saved in (text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.rstrip()):
            for mark in ("", "\ufeff"):
                with self.subTest(saved=mark + saved):
                    self.write("args", mark + saved)
                    self.assertEqual(constants_of(self.module("compile", "@args")), [0, 7])

    def test_no_output_replaces_it(self) -> None:
        self.write("outer", "@args")
        self.write("args", "a.comp -DVALUE=7 -o a.spv")
        for flag in ("-o", "-Fe", "--depfile"):
            message = self.refusal("compile", "@outer", flag, "./args", status=2)
            self.assertIn("would replace the input 'args'", message)
        self.assertEqual(self.read("args"), b"a.comp -DVALUE=7 -o a.spv")

    def test_empty_file(self) -> None:
        self.write("args", "")
        self.assertIn("no input is given", self.refusal("compile", "@args", status=2))

    def test_quoting(self) -> None:
        cases = {
            '"my shaders/a.hlsl"': "my shaders/a.hlsl",
            r"my\ shaders/a.hlsl": "my shaders/a.hlsl",
            r"'it'\''s $here'": "it's $here",
            '"O\'Brien"': "O'Brien",
            r"NAME=\"text\"": 'NAME="text"',
            r'"a \"b\" \$c \\d"': r'a "b" $c \d',
            'half" and "half': "half and half",
            "#one": "#one",
            r"C:\shaders\new\t.hlsl": r"C:\shaders\new\t.hlsl",
            r'"C:\Program Files (x86)\sdk"': r"C:\Program Files (x86)\sdk",
            "include\\": "include\\",
        }
        for spelling, word in cases.items():
            with self.subTest(spelling):
                self.assertEqual(self.word_of(spelling), word)

    def test_whatever_a_shell_quotes_comes_back(self) -> None:
        word = "".join(map(chr, range(32, 127))) + "é\t"
        self.assertEqual(self.word_of(shlex.quote(word)), word)

    def test_as_ninja_writes_it(self) -> None:
        self.write("it's #1 $ here/a.comp", SUM)
        self.write(
            "build.ninja",
            f"rule spvb\n  command = {shlex.quote(SPVB).replace('$', '$$')} compile @args\n"
            "  rspfile = args\n  rspfile_content = $in -DVALUE=7 -o $out\n"
            "build a$ b.spv: spvb it's$ #1$ $$$ here/a.comp\n",
        )
        subprocess.run(["ninja"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.assertEqual(constants_of(self.read("a b.spv")), [0, 7])

    def test_faults_are_named(self) -> None:
        cases = {
            b"a.comp\r\n-D 'VALUE=1\n-o 'x'": "args:2: a quote is not closed",
            "a.comp".encode("utf-16"): "args:1: the file has NUL bytes, so it is binary or UTF-16",
            b"@gone": "cannot read the response file 'gone'",
        }
        for contents, message in cases.items():
            with self.subTest(message):
                self.write("args", contents)
                self.assertIn(message, self.refusal("compile", "@args", status=2))

    def test_limit_on_files(self) -> None:
        for depth in range(256):
            self.write(f"chain/{depth}", f"@chain/{depth + 1}")
        self.write("chain/256", "a.comp -DVALUE=7")
        self.assertEqual(constants_of(self.module("compile", "@chain/1")), [0, 7])
        self.assertIn("limit of 256", self.refusal("compile", "@chain/0", status=2))
        self.write("args", "@args @args")
        self.assertIn("does one name itself", self.refusal("compile", "@args", status=2))

    def test_limit_on_size(self) -> None:
        self.write("args", "a.comp -DVALUE=7".ljust(16 << 20))
        self.assertEqual(constants_of(self.module("compile", "@args")), [0, 7])
        self.write("more", " ")
        self.assertIn("limit of 16 MiB", self.refusal("compile", "@args", "@more", status=2))
