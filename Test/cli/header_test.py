"""-Fh and -Vn: a module as a C header."""

import subprocess

from support import HLSL_SHADER, SPVB, CommandTest

# As code that was written for DXC's header has it.
PROGRAM = """%s
#include "shader.h"
#include <stdint.h>
#include <stdio.h>
int main(void)
{
    const unsigned char *bytes = g_main;
    fwrite(bytes, 1, sizeof g_main, stdout);
    return __alignof__(g_main) < 4;
}
"""


class HeaderTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp.hlsl", HLSL_SHADER)

    def header(self, *arguments: str) -> str:
        return self.spvb("compile", *arguments, "-Fh", "-").stdout.decode()

    def test_compiles_alone_and_holds_the_module(self) -> None:
        self.spvb("compile", "a.comp.hlsl", "-Fh", "shader.h", "-Fo", "a.spv")
        dialects = [("cc", "c", "c99"), ("cc", "c", "c11"), ("c++", "c++", "c++17")]
        for (compiler, language, standard), before in zip(dialects, ("static", "", "")):
            with self.subTest(standard):
                self.write("program", PROGRAM % before)
                flags = [f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
                command = [compiler, *flags, "-x", language, "program", "-o", "run"]
                subprocess.run(command, cwd=self.folder, check=True)
                self.assertEqual(subprocess.check_output(self.folder / "run"), self.read("a.spv"))

    def test_names(self) -> None:
        self.write("b.comp.hlsl", HLSL_SHADER.replace("main", "blur"))
        self.assertIn(" g_blur[] = {", self.header("b.comp.hlsl", "-E", "blur"))
        self.assertIn(" kSky_2[] = {", self.header("a.comp.hlsl", "-Vn", "kSky_2"))

    def test_text_of_the_user_stays_text(self) -> None:
        self.write("a*/b.comp", "#version 450\nvoid main() {} // */ #endif\n")
        header = self.header("a*/b.comp", "-g", "-E", "x[1];y")
        self.assertIn(" g_x_1__y[] = {", header)
        self.assertEqual(header.count("*/"), 1)

    def test_bad_name_is_refused(self) -> None:
        for name in ("2d", "sky.frag", "x[1]; int y", "class", "int", "é"):
            with self.subTest(name):
                message = self.refusal("compile", "a.comp.hlsl", "-Fha.h", "-Vn", name, status=2)
                self.assertIn(f"-Vn takes a name that C and C++ allow, not '{name}'", message)

    def test_as_dxc_with_a_response_file(self) -> None:
        (self.folder / "dxc").symlink_to(SPVB)
        self.write("args", "-spirv -T cs_6_0 a.comp.hlsl -Fh a.h -MD -MF a.d")
        self.assertEqual(subprocess.check_output(["./dxc", "@args"], cwd=self.folder), b"")
        self.assertIn(b" g_main[] = {", self.read("a.h"))
        self.assertEqual(self.read("a.d"), b"a.h: a.comp.hlsl\n")

    def test_takes_one_input(self) -> None:
        message = self.refusal("compile", "a.comp.hlsl", "b.hlsl", "-Fh", "a.h", status=2)
        self.assertIn("-Fh takes one input", message)
