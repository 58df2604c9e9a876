"""What a build without the glue can do once it finds SPIRV-Tools."""

from __future__ import annotations

import shutil
from pathlib import Path

import other_build
from other_build import CHECKOUT, HLSL

from support import ASSEMBLY, INVALID_ASSEMBLY

RESULTS_OF_HLSL = "// args: -T cs_6_0\n// count: 1 OpConstant %\\w+ (1\\.5|2)$\n"


class WithTools(other_build.OtherBuildTest):
    """A subclass says where the library is, and where the Vulkan SDK has it."""

    tools: Path
    name_in_sdk: str

    def copy_tools(self, path: str) -> None:
        if not self.tools.is_file():
            self.skipTest("no library of SPIRV-Tools for this system is given")
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.tools, self.folder / path)
        self.write("a.spvasm", ASSEMBLY)
        self.write("a.hlsl", HLSL)

    def install_sdk(self) -> None:
        self.copy_tools(f"the sdk/{self.name_in_sdk}")
        self.environment = {**self.environment, "VULKAN_SDK": str(self.folder / "the sdk")}

    def test_tools_beside_the_program_win_over_the_sdk(self) -> None:
        self.install_sdk()
        self.assertRegex(self.other("--version").stdout, rb"SPIRV-Tools .*, from .*the sdk")
        self.copy_tools(f"beside/{Path(self.name_in_sdk).name}")
        self.command[-1] = shutil.copy(self.command[-1], f"{self.folder}/beside")
        self.assertRegex(self.other("--version").stdout, rb"SPIRV-Tools .*, from .*beside")

    def test_tools_assemble_validate_and_disassemble(self) -> None:
        self.install_sdk()
        for line in (["postprocess", "a.spvasm", "-o"], ["compile", "a.hlsl", "-Tcs_6_0", "-Fc"]):
            self.assertEqual(self.other(*line, "-").stdout, self.spvb(*line, "-").stdout)
        self.write("a.spvasm", INVALID_ASSEMBLY)
        self.assertIn("not valid", self.other_refusal("postprocess", "a.spvasm", "-o", "a.spv"))

    def test_tools_run_the_goldens_of_the_full_build(self) -> None:
        self.install_sdk()
        for name in ("hlsl/errors", "baseResults/hlsl/errors"):
            shutil.copytree(CHECKOUT / "Test" / name, self.folder / "t" / name)
        self.write("t/größe/a.hlsl", RESULTS_OF_HLSL + HLSL)
        self.write("t/gone.spvasm", ASSEMBLY)
        self.spvb("golden", "t", "--update")
        self.other("golden", "t", "--no-run")

        (self.folder / "t/gone.spvasm").unlink()
        self.write("t/größe/a.hlsl", RESULTS_OF_HLSL + HLSL.replace("1.5", "2"))
        full = self.spvb("golden", "t", status=1).stdout
        self.assertEqual(self.other("golden", "t", status=1).stdout, full)
        self.other("golden", "t", "--update")
        self.spvb("golden", "t")

    def test_tools_that_cannot_be_loaded_stop_no_compile(self) -> None:
        self.write(f"sdk/{self.name_in_sdk}", "not a library")
        self.write("a.hlsl", HLSL)
        self.environment = {**self.environment, "VULKAN_SDK": str(self.folder / "sdk")}
        self.assertIn(b"it cannot be loaded", self.other("--version").stdout)
        self.other("compile", "a.hlsl", "-Tcs_6_0", "-o", "a.spv")
