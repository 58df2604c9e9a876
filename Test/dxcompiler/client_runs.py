"""Runs of the client that hold on every system."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path

from support import HLSL_SHADER, CommandTest

RENDERER = Path(__file__).resolve().parents[2] / "examples/renderer"


class ClientRuns(CommandTest):
    """A subclass says how the client is started, and where the two libraries are."""

    client_command: list[str]
    client_environment: dict[str, str]
    library: Path
    other_dxc: Path

    def client(self, *arguments: str, status: int = 0, **environment: str) -> str:
        done = subprocess.run(
            [*self.client_command, str(self.library), *arguments],
            cwd=self.folder,
            env={**self.client_environment, **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
        )
        printed = (done.stdout + done.stderr).decode().replace("\r\n", "\n")
        self.assertEqual(done.returncode, status, printed)
        return printed

    def test_the_interfaces(self) -> None:
        for part in ("check", "check-own", "threads"):
            self.client(part)

    def test_the_library_gives_the_bytes_of_the_command(self) -> None:
        shutil.copytree(RENDERER, self.folder / "renderer")
        levels = [([], ["-O3"]), (["-Od"], []), (["-fspv-debug=vulkan-with-source"], ["-O3"])]
        for shader in json.loads((RENDERER / "shaders.json").read_text()):
            line = [f"renderer/{shader['file']}", "-T", shader["profile"], "-E", shader["entry"]]
            line += ["-spirv", "-fspv-target-env=vulkan1.2", "-fvk-t-shift", "8", "0"]
            line += [f"-D{name}={values[-1]}" for name, values in shader["macros"].items()]
            for flags, default in levels:
                self.client("compile", "a.spv", *line, *flags)
                self.assertEqual(
                    self.read("a.spv"), self.module("compile", *line, *flags, *default)
                )

    def test_a_source_as_an_editor_saves_it(self) -> None:
        line = ["a.hlsl", "-spirv", "-Tcs_6_0", "-Od"]
        self.write("a.hlsl", HLSL_SHADER)
        expected = self.module("compile", *line)
        text = "\ufeff// größe\r\n" + HLSL_SHADER.replace("\n", "\r\n").rstrip()
        for encoding in ("utf-8", "utf-16-le"):
            self.write("a.hlsl", text.encode(encoding))
            self.client("compile", f"{encoding}.spv", *line)
            self.assertEqual(self.read(f"{encoding}.spv"), expected)

    def test_messages_are_those_of_the_command(self) -> None:
        line = ["a.hlsl", "-spirv", "-Tcs_6_0"]
        self.write("a.hlsl", HLSL_SHADER.replace("12345", "subtotal"))
        message = self.client("compile", "a.spv", *line, status=1)
        self.assertEqual(message, self.refusal("compile", *line, "-o", "a.spv"))

    def test_dxil_is_refused(self) -> None:
        printed = self.client("dxil")
        self.assertIn("compile 0\nerror: -spirv is missing", printed)
        self.assertIn("disassemble 80004001\nreflect 80004001\nvalidator 80004002\n", printed)

    def test_dxil_is_handed_over(self) -> None:
        printed = self.client("dxil", SPVB_DXCOMPILER=str(self.other_dxc))
        self.assertEqual(printed, "compile c1\ndisassemble d0\nreflect e0\nvalidator 0\n")

    def test_a_library_that_cannot_take_dxil_is_named(self) -> None:
        self.write("text", "")
        for reason, path in {
            "it is spvb's own": self.library,
            "there is no such file": self.folder / "absent",
            "text": self.folder / "text",
        }.items():
            printed = self.client("dxil", SPVB_DXCOMPILER=str(path))
            self.assertRegex(printed, f"It is set, but .*{reason}")
        copy = shutil.copy(self.library, self.folder)
        self.assertIn("it is spvb's own", self.client("dxil", SPVB_DXCOMPILER=str(copy)))
