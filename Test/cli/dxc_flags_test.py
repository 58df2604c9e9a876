"""The ways that DXC lets a flag be written, repeated or combined, and those that change nothing."""

from __future__ import annotations

import shlex

from support import CommandTest, constants_of

SOURCE = """#include "lib/outer.h"
cbuffer Constants : register(b0) { float first; float3 second; float third[2]; float last; };
float loose : register(c0);
RWBuffer<float> Out : register(u3);
[numthreads(1, 1, 1)]
void main() { Out[VALUE] = last + loose; }
"""

PLAIN = ("a.hlsl", "-T", "cs_6_0", "-D", "VALUE=5", "-I", "include/common")

# DXC accepts each of these with -spirv, and makes the same module as without it.
WITHOUT_EFFECT = """
-Gfa -Gfp -all_resources_bound -res-may-alias -res_may_alias -flegacy-resource-reservation
-no-legacy-cbuf-layout -not_use_legacy_cbuf_load -enable-payload-qualifiers
-disable-payload-qualifiers -enable-lifetime-markers -disable-lifetime-markers
-force-zero-store-lifetimes -preserve-intermediate-values -precise-output SV_Target
-fnew-inlining-behavior -fdisable-loc-tracking -opt-disable gvn -opt-enable sink -opt-select a b
-memdep-block-scan-limit 5 -ignore-opt-semdefs -ignore-semdef A -override-semdef A=1
-import-binding-table table.csv -binding-table-define TABLE -exports main -export-shaders-only
-default-linkage external -validator-version 1.8 -Zs -Zsb -Zss -Fsh hash -Frs signature
-Qstrip_debug -Qstrip_priv -Qstrip_rootsignature -Qstrip_reflect_from_dxil -Qkeep_reflect_in_dxil
-Qsource_in_debug_module -Qpdb_in_private -rootsig-define ROOT -setrootsignature root
-force-rootsig-ver rootsig_1_0 -force_rootsig_ver rootsig_1_1 -setprivate data -skip-serialization
-Cc -Lx -Ni -No -Qunused-arguments -fdiagnostics-color -fdiagnostics-show-option
-fno-diagnostics-show-option -ferror-limit=5 -v -verbose -ftime-report -ftime-trace
-ftime-trace=trace.json -ftime-trace-granularity=5 -fspv-print-all -print-before gvn
-print-before-all -print-after gvn -print-after-all -disable-exception-handling -encoding UTF8
-fspv-max-id ff -fspv-use-emulated-heap -auto-binding-space 4294967295 -fspv-entrypoint-name=
-Wshadow -Wdeprecated -W -W4 -Wno-unheard-of -Werror=shadow --all-warnings -Fi text
"""


class DxcFlagsTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.hlsl", SOURCE)
        self.write("lib/outer.h", "#include <inner.h>")
        self.write("include/common/inner.h", "")

    def with_flags(self, line: str) -> bytes:
        return self.module("compile", *PLAIN, *shlex.split(line))

    def test_spellings_agree_on_the_line_and_in_a_response_file(self) -> None:
        expected = self.with_flags("")
        for line in (
            '"" "-T cs_6_0" "-D VALUE=5" "-I include/common" "-E  main" "-HV 2021" "-Fo lib/x" ""',
            '"-T " cs_6_0 "-D " VALUE=5 -Iinclude/common "-denorm Any" "-Fo " lib/x',
            '"/T cs_6_0" /DVALUE=10/2 /Iinclude/common /Folib/x "/opt-disable gvn"',
            '-Tcs_6_0 -DVALUE=5 -Iinclude/common -Folib/x -E "" -Fc "" -Fh "" -Fe "" -MF "" -Vn ""',
        ):
            self.write("flags", line)
            for arguments in (shlex.split(line), ["@flags"]):
                with self.subTest(arguments):
                    files = self.files()
                    self.spvb("compile", "a.hlsl", *arguments)
                    self.assertEqual(self.read("lib/x"), expected)
                    (self.folder / "lib/x").unlink()
                    self.assertEqual(self.files(), files)

    def test_flags_without_effect_change_and_write_nothing(self) -> None:
        files = self.files()
        done = self.spvb("compile", "-o", "-", *PLAIN, *WITHOUT_EFFECT.split())
        self.assertEqual((done.stdout, done.stderr), (self.with_flags(""), b""))
        self.assertEqual(self.files(), files)

    def test_a_missing_input_is_no_flag(self) -> None:
        missing = str(self.folder / "none.fx")
        for path in (missing, "/Data/none.hlsl"):
            done = self.spvb("compile", *PLAIN, path, "-o", "out/", status=1)
            self.assertIn(f"{path}: error: cannot read it", done.stderr.decode())

    def test_which_of_two_flags_counts(self) -> None:
        elsewhere = "-fvk-bind-globals 9 0 -vkbr b0 0 8 0"
        for winner, loser, winner_is_first in (
            ("-fvk-bind-globals 7 1", "-fvk-bind-globals 8 2", True),
            (f"{elsewhere} -vkbr u3 0 1 0", f"{elsewhere} -vkbr u3 0 2 0", False),
            ("-fvk-u-shift 1 0", "-fvk-u-shift 2 0", False),
            ("-fvk-use-dx-layout", "-fvk-use-scalar-layout", True),
            ("-fvk-use-gl-layout", "-fvk-use-scalar-layout", False),
        ):
            with self.subTest(winner):
                both = f"{winner} {loser}" if winner_is_first else f"{loser} {winner}"
                self.assertEqual(self.with_flags(both), self.with_flags(winner))
                self.assertNotEqual(self.with_flags(both), self.with_flags(loser))
        self.assertEqual(
            self.with_flags("-fspv-use-descriptor-heap -fspv-use-emulated-heap"),
            self.with_flags(""),
        )

    def test_the_newest_profile(self) -> None:
        version = "-DVALUE=__SHADER_TARGET_MAJOR*100+__SHADER_TARGET_MINOR"
        self.assertIn(610, constants_of(self.with_flags(f"-T cs_6_10 {version}")))
        self.assertIn("cs_7_0", self.refusal("compile", *PLAIN, "-Tcs_7_0", "-ox", status=2))

    def test_a_definition_ends_at_its_first_line_end(self) -> None:
        done = self.spvb("compile", *PLAIN, "-w", "-DVALUE=70\n+7", "-o", "-")
        self.assertEqual(done.stdout, self.with_flags("-w -DVALUE=70"))
        warned = self.spvb("compile", *PLAIN, "-DA=1\n2", "-DB=3\r\n", "-o", "-").stderr
        self.assertEqual(warned, b"a.hlsl: warning: the macro 'A' ends at its first line end\n")

    def test_includes_are_listed(self) -> None:
        for flag in ("-H", "/Vi"):
            self.assertEqual(
                self.spvb("compile", *PLAIN, flag, "-Fo", "x").stdout.decode().splitlines(),
                [
                    "; Opening file [lib/outer.h], stack top [0]",
                    "; Opening file [include/common/inner.h], stack top [1]",
                ],
            )

    def test_the_older_way_to_name_preprocessed_text(self) -> None:
        self.spvb("compile", "-Po", "text", *PLAIN)
        self.assertIn(b"Out[5]", self.read("text"))

    def test_formats_of_a_messages_place(self) -> None:
        self.write("a.hlsl", "\n  #error stop")
        for name, start in {
            "clang": "a.hlsl:2:3: error: stop",
            "msvc": "a.hlsl(2,3) :  error: stop",
            "msvc-fallback": "a.hlsl(2,3) :  error: stop",
            "vi": "a.hlsl +2:3: error: stop",
            "emacs": "a.hlsl: warning: -fdiagnostics-format takes clang, msvc or vi, so 'emacs' is",
        }.items():
            message = self.refusal("compile", *PLAIN, "-ox", f"-fdiagnostics-format={name}")
            self.assertEqual(message[: len(start)], start)
