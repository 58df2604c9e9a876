"""spvb compile: sources as people save them, includes, macros, messages and crashes."""

import resource

from support import (
    BROKEN_SHADER,
    CRASHING_HLSL,
    FOLDABLE_SHADER,
    OP_ENTRY_POINT,
    OP_LINE,
    SHADER,
    TEXTURE_IN_STRUCT_HLSL,
    CommandTest,
    constants_of,
    operands_of,
    version_of,
)

GLSLANG_HLSL = ("--frontend", "glslang", "-T")


def with_include(directive: str) -> str:
    return SHADER.replace("void main", f"{directive}\nvoid main").replace("12345", "VALUE")


class SourceTest(CommandTest):
    def test_targets_give_their_versions(self) -> None:
        self.write("a.comp", SHADER)
        self.assertEqual(version_of(self.module("compile", "a.comp")), "1.0")
        versions = {"vulkan1.1": "1.3", "vulkan1.4": "1.6", "spv1.2": "1.2", "universal1.5": "1.5"}
        for target, version in versions.items():
            binary = self.module("compile", "a.comp", "--target-env", target)
            self.assertEqual(version_of(binary), version)

    def test_how_a_file_is_saved_does_not_matter(self) -> None:
        main, header = with_include('#include "größe.h"'), "// é\n#define VALUE \\\n  7\n"
        results = []
        for mark, line_end in (("", "\n"), ("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r")):
            self.write("日本 語/a.comp", mark + main.replace("\n", line_end))
            self.write("日本 語/größe.h", mark + header.replace("\n", line_end))
            results.append(self.module("compile", "-g", "日本 語/a.comp"))
        self.assertIn(7, constants_of(results[0]))
        self.assertEqual(set(results), {results[0]})

    def test_utf16_is_named(self) -> None:
        self.write("a.comp", SHADER.encode("utf-16"))
        self.assertRegex(self.refusal("compile", "a.comp", "-o", "x"), "^a.comp:1: error: .*UTF-16")

    def test_missing_input(self) -> None:
        self.assertIn("a.comp: error: cannot read", self.refusal("compile", "a.comp", "-o", "x"))

    def test_error_has_place_line_and_caret(self) -> None:
        self.write("a:1.comp", BROKEN_SHADER)
        self.assertEqual(
            self.refusal("compile", "a:1.comp", "-o", "x").splitlines(),
            [
                "a:1.comp:4:14: error: 'subtotal': undeclared identifier",
                "    result = subtotal;",
                "             ^",
            ],
        )

    def test_line_directive_moves_the_error_and_quotes_no_wrong_line(self) -> None:
        self.write("a.comp", BROKEN_SHADER.replace("    result =", "#line 2\n    result ="))
        message = self.refusal("compile", "a.comp", "-o", "x")
        self.assertEqual(message, "a.comp:2:14: error: 'subtotal': undeclared identifier\n")

    def test_defines(self) -> None:
        self.write("a.comp", SHADER.replace("12345", "TWICE(BASE) + FLAG"))
        binary = self.module("compile", "a.comp", "-DFLAG", "-D", "BASE=20", "-DTWICE(x)=(2*x)")
        self.assertIn(41, constants_of(binary))
        self.refusal("compile", "a.comp", "-o", "x", "-DBASE=1\n#define FLAG", status=2)

    def test_entry_point_name(self) -> None:
        self.write("a.comp", SHADER)
        entry = operands_of(self.module("compile", "a.comp", "-E", "run"), OP_ENTRY_POINT)[0]
        self.assertEqual(entry[2].to_bytes(4, "little"), b"run\0")

    def test_debug_info_and_optimizer_run_only_when_asked_for(self) -> None:
        self.write("a.comp", FOLDABLE_SHADER)
        plain = self.module("compile", "a.comp")
        self.assertNotIn(15, constants_of(plain))
        self.assertEqual(operands_of(plain, OP_LINE), [])
        self.assertNotEqual(operands_of(self.module("compile", "a.comp", "-g"), OP_LINE), [])
        for flag in ("-O", "-Os"):
            self.assertIn(15, constants_of(self.module("compile", "a.comp", flag)))

    def test_hlsl_is_legalized_for_any_target_and_without_validation(self) -> None:
        self.write("a.hlsl", TEXTURE_IN_STRUCT_HLSL)
        for extra in ((), ("--no-validate",), ("--target-env", "spv1.3")):
            binary = self.module("compile", "a.hlsl", *GLSLANG_HLSL, "ps_6_0", *extra)
            self.write("a.spv", binary)
            self.assertEqual(self.module("postprocess", "a.spv", "--passes="), binary)


class IncludeTest(CommandTest):
    def value(self, *arguments: str) -> int:
        return max(constants_of(self.module("compile", "src/a.comp", *arguments)))

    def test_search_order(self) -> None:
        for number, folder in enumerate(("src", "first", "second"), 1):
            self.write(f"{folder}/value.h", f"#define VALUE {number}00")
        self.write("src/a.comp", with_include('#include "value.h"'))
        self.assertEqual(self.value("-Ifirst", "-Isecond"), 100)
        self.write("src/a.comp", with_include("  #  include <value.h> // the first folder's"))
        self.assertEqual(self.value("-Inowhere", "-Ifirst", "-Isecond"), 200)
        self.write("src/a.comp", with_include('#include "..\\second\\value.h"'))
        self.assertEqual(self.value(), 300)

    def test_only_directives_that_take_effect_count(self) -> None:
        self.write("src/value.h", "const int VALUE = CHOICE;")
        lines = (
            '/* #include "value.h" */',
            "#ifdef LOW",
            "#define CHOICE 100",
            '#include "value.h"',
            '#include "low.h"',
            "#else",
            "#define CHOICE 200",
            '#include "value.h"',
            "#endif",
        )
        self.write("src/a.comp", with_include("\n".join(lines)))
        self.assertEqual(self.value(), 200)
        message = self.refusal("compile", "src/a.comp", "-o", "x", "-DLOW")
        self.assertIn("src/a.comp:7:10: error: cannot find the include 'low.h'", message)

    def test_escapes_in_strings_survive(self) -> None:
        self.write("say.h", 'void main() { debugPrintfEXT("one\\n\\"two\\""); }')
        extension = "#extension GL_EXT_debug_printf : require"
        self.write("a.comp", f'#version 450\n{extension}\n#include "say.h"')
        self.assertIn(b'one\n"two"', self.module("compile", "a.comp"))

    def test_lines_are_right_in_every_version(self) -> None:
        self.write("empty.h", "\n\n\n")
        for version in ("150", "310 es", "450"):
            self.write("a.vert", f'#version {version}\n#include "empty.h"\n\nint a = b;\n')
            self.assertIn("a.vert:4:9: error:", self.refusal("compile", "a.vert", "-o", "x"))

    def test_debug_info_holds_a_header_longer_than_an_instruction(self) -> None:
        self.write("value.h", "// " + "€" * 200_000 + "\n#define VALUE 1 // the end\n")
        self.write("a.comp", with_include('#include "value.h"'))
        binary = self.module("compile", "a.comp", "-g")
        self.assertEqual(binary.count("€".encode()), 200_000)
        self.assertIn(b"the end", binary)

    def test_endless_includes_are_refused(self) -> None:
        self.write("a.comp", with_include('#include "0.h"'))
        self.write("0.h", '#include "0.h"\n')
        self.assertRegex(self.refusal("compile", "a.comp", "-o", "x"), "^0.h:1:1: error: .*limit")
        for level in range(40):
            self.write(f"{level}.h", f'#include "{level + 1}.h"\n' * 2)
        self.write("40.h", "")
        self.assertIn("more includes than the limit", self.refusal("compile", "a.comp", "-o", "x"))


class CrashTest(CommandTest):
    def test_crash_gives_a_message_and_no_output(self) -> None:
        self.write("a.hlsl", CRASHING_HLSL)
        message = self.refusal("compile", "a.hlsl", *GLSLANG_HLSL, "cs_6_0", "-o", "x")
        self.assertIn("a.hlsl: error: glslang crashed on this file", message)

    def test_crash_and_stack_overflow_fail_alone(self) -> None:
        def limit_stack() -> None:
            resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, 1 << 20))

        sources = {
            "first.comp": SHADER,
            "null.comp.hlsl": CRASHING_HLSL,
            "deep.comp": SHADER.replace("12345", "+".join(["result"] * 30_000)),
            "broken.comp": BROKEN_SHADER,
            "last.comp": SHADER,
        }
        for name, text in sources.items():
            self.write(name, text)
        arguments = ("compile", *sources, "--frontend", "glslang", "-o", "out")
        messages = self.spvb(*arguments, status=1, before=limit_stack).stderr.decode()
        self.assertIn("null.comp.hlsl: error: glslang crashed", messages)
        self.assertIn("deep.comp: error: glslang crashed", messages)
        self.assertIn("broken.comp:4:14: error:", messages)
        written = [name for name in self.files() if name.startswith("out/")]
        self.assertEqual(written, ["out/first.comp.spv", "out/last.comp.spv"])
        self.assertEqual(self.read("out/last.comp.spv"), self.module("compile", "last.comp"))
