"""The build for this system with -DSPVB_GLUE=OFF."""

import os
import unittest
from pathlib import Path

import other_build
import with_tools
from other_build import BUILD


def setUpModule() -> None:
    other_build.build("-DSPVB_GLUE=OFF", "-DCMAKE_BUILD_TYPE=Debug")


class NoGlueTest(with_tools.WithTools):
    tools = Path(os.environ["SPVB_TOOLS_LIBRARY"])
    name_in_sdk = "lib/libSPIRV-Tools-shared.so"

    def setUp(self) -> None:
        super().setUp()
        self.command = [str(BUILD / "spvb")]
        self.environment = {"LD_LIBRARY_PATH": str(self.tools.parent)}


if __name__ == "__main__":
    unittest.main()
