"""The build for arm64 Linux, run under qemu. There a plain char is unsigned, and a product and a
sum may be fused."""

import shutil
import sys
import unittest

import other_build
from other_build import BUILD

TOOLS = ["aarch64-linux-gnu-gcc", "qemu-aarch64"]
SKIPPED = 77


def setUpModule() -> None:
    other_build.build(
        "-DCMAKE_SYSTEM_NAME=Linux",
        "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
        f"-DCMAKE_C_COMPILER={TOOLS[0]}",
        "-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG",
        "-DSPVB_GLUE=OFF",
        "-DSPVB_INSTALL=OFF",
        targets=["spvb_cli", "spvb_dxcompiler"],
    )


class Arm64Test(other_build.OtherBuildTest):
    def setUp(self) -> None:
        super().setUp()
        qemu = str(shutil.which(TOOLS[1]))
        self.command = [qemu, "-L", "/usr/aarch64-linux-gnu", str(BUILD / "spvb")]
        self.environment = {}


if __name__ == "__main__":
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        print(f"Skipped for want of {', '.join(missing)}")
        sys.exit(SKIPPED)
    unittest.main()
