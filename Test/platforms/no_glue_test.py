"""The build for this system with -DSPVB_GLUE=OFF."""

import unittest

import other_build
from other_build import BUILD


def setUpModule() -> None:
    other_build.build("-DSPVB_GLUE=OFF", "-DCMAKE_BUILD_TYPE=Debug")


class NoGlueTest(other_build.OtherBuildTest):
    def setUp(self) -> None:
        super().setUp()
        self.command = [str(BUILD / "spvb")]
        self.environment = {}


if __name__ == "__main__":
    unittest.main()
