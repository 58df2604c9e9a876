"""The build for Windows, made by mingw-w64 and run under Wine.

The tests with SPIRV-Tools run only if the variable SPIRV_TOOLS_DLL has the path of its DLL.
"""

import contextlib
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import client_runs
import other_build
import with_tools
from other_build import BUILD, CHECKOUT, HLSL

TOOLS = ["x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-objdump", "wine", "wineserver"]
SKIPPED = 77
PROGRAM = BUILD / "spvb.exe"
LIBRARY = BUILD / "dxcompiler/dxcompiler.dll"

# No display, and neither of the two add-ons that Wine would offer to download.
WINE = {
    "PATH": os.environ["PATH"],
    "LC_ALL": "C.UTF-8",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
}

# No ANSI code page has all of these, and the last takes two units of UTF-16.
FOLDER = "größe 着色器 \N{ARTIST PALETTE}"
COMPILE = ["compile", "-Tcs_6_0"]


def run_quietly(*command: str, check: bool = True) -> None:
    """Wine's services would inherit a pipe, and keep it open."""
    nothing = subprocess.DEVNULL
    subprocess.run(command, env=WINE, stdin=nothing, stdout=nothing, stderr=nothing, check=check)


def stop_wine() -> None:
    run_quietly("wineserver", "--kill", check=False)
    run_quietly("wineserver", "--wait")
    shutil.rmtree(WINE["WINEPREFIX"])


def setUpModule() -> None:
    toolchain = str(CHECKOUT / "cmake" / "mingw-w64.cmake")
    other_build.build("--toolchain", toolchain, targets=["all", "dxcompiler_client"])
    WINE["WINEPREFIX"] = WINE["HOME"] = tempfile.mkdtemp()
    unittest.addModuleCleanup(stop_wine)
    # The server waits between two runs, but not for ever if this test is killed.
    run_quietly("wineserver", "--persistent=60")
    run_quietly("wine", "wineboot", "--init")


def names_in(binary: Path, pattern: str) -> list[str]:
    return re.findall(pattern, subprocess.check_output([TOOLS[1], "-p", binary], text=True))


class LibraryTest(client_runs.ClientRuns):
    def setUp(self) -> None:
        super().setUp()
        self.client_command = ["wine", str(BUILD / "Test/dxcompiler/dxcompiler_client.exe")]
        self.client_environment = WINE
        self.library = LIBRARY
        self.other_dxc = BUILD / "Test/dxcompiler/libdxcompiler_other.dll"

    def test_it_exports_only_the_functions_of_dxc(self) -> None:
        exports = names_in(LIBRARY, r"\n\t\[ +\d+\] (\w+)(?=\n)")
        self.assertEqual(exports, ["DxcCreateInstance", "DxcCreateInstance2"])


class WineTest(with_tools.WithTools):
    tools = Path(os.environ.get("SPIRV_TOOLS_DLL", ""))
    name_in_sdk = "Bin/SPIRV-Tools-shared.dll"

    def setUp(self) -> None:
        super().setUp()
        self.command = ["wine", str(PROGRAM)]
        self.environment = WINE
        self.write("a.hlsl", HLSL)
        self.expected = self.module(*COMPILE, "a.hlsl")

    def mount(self, device: str) -> None:
        """Makes the scratch folder a drive or a share."""
        link = Path(WINE["WINEPREFIX"], "dosdevices", device)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(self.folder)
        self.addCleanup(link.unlink)

    def write_with_include(self, folder: str) -> None:
        declaration, rest = HLSL.split("\n", 1)
        self.write(f"{folder}/части/é.hlsli", f"#pragma once\n{declaration}\n")
        self.write(f"{folder}/ñ.hlsl", f'#include "части/é.hlsli"\n{rest}')

    def test_only_the_systems_libraries_are_needed(self) -> None:
        for binary in (PROGRAM, LIBRARY):
            libraries = [name.lower() for name in names_in(binary, r"DLL Name: (\S+)")]
            self.assertIn("kernel32.dll", libraries)
            for name in libraries:
                self.assertRegex(name, r"^(kernel32|msvcrt|api-ms-win-.*)\.dll$")

    def test_the_archive_holds_a_program_that_works(self) -> None:
        cpack = Path(os.environ["CMAKE"]).with_name("cpack")
        subprocess.run([cpack, "-B", self.folder], cwd=BUILD, check=True)
        (archive,) = self.folder.glob("*.zip")
        shutil.unpack_archive(archive, self.folder / FOLDER)
        tree = self.folder / FOLDER / archive.stem
        self.assertTrue((tree / "share/licenses/spvb/mingw-w64/copyright").is_file())
        self.assertTrue((tree / "lib/spvb/dxcompiler.dll").is_file())
        self.command = ["wine", str(tree / "bin" / "spvb.exe")]
        self.assertEqual(self.other(*COMPILE, "a.hlsl", "-o", "-").stdout, self.expected)

    def test_a_path_that_is_not_ascii_gives_the_same_bytes(self) -> None:
        self.write_with_include(FOLDER)
        for debug in ([], ["-Zi"], ["-fspv-debug=vulkan-with-source"]):
            arguments = [*COMPILE, f"{FOLDER}/ñ.hlsl", *debug]
            self.other(*arguments, "-o", f"{FOLDER}/結果.spv")
            module = self.read(f"{FOLDER}/結果.spv")
            self.assertEqual(module, self.module(*arguments))
            self.assertEqual(f"{FOLDER}/части/é.hlsli".encode() in module, bool(debug))

    def test_messages_are_utf8(self) -> None:
        self.write(f"{FOLDER}.hlsl", "/* ü */ oops")
        arguments = [*COMPILE, f"{FOLDER}.hlsl", "fehlt-ß.hlsl", "-o", "out"]
        self.assertEqual(self.other_refusal(*arguments), self.refusal(*arguments))

    def test_a_console_shows_utf8_and_colour(self) -> None:
        self.write("größe.hlsl", "oops")
        ours, theirs = pty.openpty()
        command = [*self.command, *COMPILE, "größe.hlsl", "-o", "NUL"]
        shown = b""
        with subprocess.Popen(
            command, cwd=self.folder, env=WINE, stdin=theirs, stdout=theirs, stderr=theirs
        ):
            os.close(theirs)
            with contextlib.suppress(OSError):  # How Linux ends a terminal's output.
                while more := os.read(ours, 4096):
                    shown += more
        os.close(ours)
        self.assertIn("größe.hlsl".encode(), shown)
        self.assertIn(b"[1;31merror", shown)

    def test_a_response_file_is_quoted_as_on_windows(self) -> None:
        self.write_with_include(FOLDER)
        self.write("ü.rsp", f'\ufeff"{FOLDER}\\ñ.hlsl"\r\n-Fo {FOLDER[:5]}\\\r\n')
        self.other(*COMPILE, "@ü.rsp")
        self.assertEqual(self.read(f"{FOLDER[:5]}/ñ.hlsl.spv"), self.expected)

    def test_the_depfile_and_the_header_are_the_same(self) -> None:
        self.write_with_include(FOLDER)
        names = [f"{FOLDER}/a.d", f"{FOLDER}/a.h"]
        arguments = [*COMPILE, f"{FOLDER}/ñ.hlsl", "--depfile", names[0], "-Fh", names[1], "-Vna"]
        self.other(*arguments)
        written = [self.read(name) for name in names]
        for name in names:
            (self.folder / name).unlink()
        self.spvb(*arguments)
        self.assertEqual(written, [self.read(name) for name in names])

    def test_a_depfile_keeps_drives_and_backslashes(self) -> None:
        self.write_with_include("in")
        self.mount("s:")
        self.other(*COMPILE, "S:\\in\\ñ.hlsl", "-o", "S:\\a.spv", "--depfile", "a.d")
        self.assertEqual(
            self.read("a.d").decode(), "S:\\a.spv: S:\\in\\ñ.hlsl S:/in/части/é.hlsli\n"
        )

    def test_a_prefix_map_gives_the_same_debug_info_from_a_drive(self) -> None:
        self.write_with_include("in")
        self.mount("s:")
        done = self.other(*COMPILE, "-Zi", "S:\\in\\ñ.hlsl", "-ffile-prefix-map=S:\\=", "-o", "-")
        self.assertEqual(done.stdout, self.module(*COMPILE, "-Zi", "in/ñ.hlsl"))

    def test_it_acts_as_dxc(self) -> None:
        shutil.copy(PROGRAM, self.folder / "DXC.exe")
        self.command = ["wine", str(self.folder / "DXC.exe"), "-spirv", "/T", "cs_6_0", "a.hlsl"]
        self.other("/Fo", "a.spv")
        self.assertEqual(self.read("a.spv"), self.module(*COMPILE, "-O3", "a.hlsl"))
        self.other("/Od", "/Fo", "a.spv")
        self.assertEqual(self.read("a.spv"), self.expected)

    def test_without_spirv_the_real_dxc_is_run(self) -> None:
        shutil.copy(PROGRAM, self.folder / "dxc.exe")
        self.command = ["wine", str(self.folder / "dxc.exe")]
        self.environment = {**WINE, "SPVB_DXC": str(self.folder / "dxc")}
        self.assertIn("-spirv is missing", self.other_refusal("a.hlsl"))
        self.environment["SPVB_DXC"] = "cmd"
        self.other("/c", "exit 5", status=5)

    def test_a_list_is_compiled(self) -> None:
        self.write("list", "a.hlsl -Tcs_6_0 -o one.spv\r\na.hlsl -Tcs_6_0 -O -o two.spv\r\n")
        self.other("compile", "--list", "list")
        self.assertEqual(self.read("one.spv"), self.expected)
        self.assertEqual(self.read("two.spv"), self.module(*COMPILE, "-O", "a.hlsl"))

    def test_every_form_of_path_is_read_and_written(self) -> None:
        self.write_with_include("in")
        self.mount("s:")
        self.mount("unc/server/share")
        roots = ["", ".\\", "S:", "S:\\", "s:/", "\\\\?\\S:\\", "\\\\server\\share\\"]
        for at, root in enumerate(roots):
            with self.subTest(root):
                self.other(*COMPILE, f"{root}in\\ñ.hlsl", "-o", f"{root}out\\{at}\\")
                self.assertEqual(self.read(f"out/{at}/ñ.hlsl.spv"), self.expected)

    def test_a_path_may_be_longer_than_260_characters(self) -> None:
        folder = "/".join(["a folder with a long name"] * 16)
        self.write_with_include(folder)
        self.other(*COMPILE, f"{folder}/ñ.hlsl", "-o", f"{folder}/../new/deeper/")
        self.assertEqual(self.read(f"{folder}/../new/deeper/ñ.hlsl.spv"), self.expected)

    def test_flags_may_start_with_a_slash(self) -> None:
        self.write_with_include("lib")
        self.write("b.hlsl", "#include <ñ.hlsl>\n")
        self.other("compile", "/T", "cs_6_0", "/Emain", "/I.\\lib", "/Folib\\b.spv", "b.hlsl")
        self.assertEqual(self.read("lib/b.spv"), self.expected)

    def test_pragma_once_sees_through_case_and_separators(self) -> None:
        self.write_with_include("lib")
        self.write("b.hlsl", '#include "LIB\\ЧАСТИ\\..\\ЧАСТИ\\É.HLSLI"\n#include "lib/ñ.hlsl"\n')
        self.assertEqual(self.other(*COMPILE, "b.hlsl", "-o", "-").stdout, self.expected)

    def test_a_source_is_not_replaced_under_another_spelling(self) -> None:
        message = self.other_refusal(*COMPILE, "a.hlsl", "-o", ".\\A.HLSL", status=2)
        self.assertIn("would replace", message)

    def test_outputs_that_differ_only_in_case_collide(self) -> None:
        self.write("one/é.hlsl", HLSL)
        self.write("two/É.hlsl", HLSL)
        message = self.other_refusal(*COMPILE, "one/é.hlsl", "two/É.hlsl", "-o", "out", status=2)
        self.assertIn("would both be written", message)

    def test_an_output_is_replaced_and_not_rewritten(self) -> None:
        self.write("a.spv", "old")
        os.link(self.folder / "a.spv", self.folder / "kept.spv")
        self.other(*COMPILE, "a.hlsl", "-o", "a.spv")
        self.assertEqual((self.read("a.spv"), self.read("kept.spv")), (self.expected, b"old"))
        self.assertEqual(self.files(), ["a.hlsl", "a.spv", "kept.spv"])

    def test_standard_output_is_binary(self) -> None:
        self.assertIn(b"\n", self.expected)
        self.assertEqual(self.other(*COMPILE, "a.hlsl", "-o", "-").stdout, self.expected)

    def test_nul_takes_an_output(self) -> None:
        self.other(*COMPILE, "a.hlsl", "-o", "NUL")
        self.other(*COMPILE, "a.hlsl", ".\\a.hlsl", "-o", "nul")
        self.assertEqual(self.files(), ["a.hlsl"])

    def test_errors_of_the_file_system_are_named(self) -> None:
        self.write("folder.hlsl/file", "")
        for cause, source, output in [
            ("No such file", "a.hlsl", "absent\\a.spv"),
            ("Is a directory", "folder.hlsl", "a.spv"),
            ("Not a directory", "a.hlsl", "folder.hlsl\\file\\"),
        ]:
            self.assertIn(cause, self.other_refusal(*COMPILE, source, "-o", output))

    def test_the_stack_holds_the_deepest_nesting(self) -> None:
        self.write("a.hlsl", HLSL.replace("1.5", "(" * 100_000 + "1" + ")" * 100_000))
        self.assertIn("limit", self.other_refusal(*COMPILE, "a.hlsl", "-o", "a.spv"))


if __name__ == "__main__":
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        print(f"Skipped for want of {', '.join(missing)}")
        sys.exit(SKIPPED)
    unittest.main()
