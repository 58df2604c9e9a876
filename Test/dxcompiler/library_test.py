"""libdxcompiler on this system."""

import os
import subprocess
from pathlib import Path

import client_runs

from support import SPVB

BUILD = Path(SPVB).parent

# Only the validator looks at the types of an instruction that the source spells out.
INVALID = """[[vk::ext_instruction(/* OpBitReverse */ 204)]] float reverse(float x);
RWStructuredBuffer<float> results;
[numthreads(1, 1, 1)]
void main() { results[0] = reverse(results[1]); }
"""


class LibraryTest(client_runs.ClientRuns):
    def setUp(self) -> None:
        super().setUp()
        self.client_command = [str(BUILD / "Test/dxcompiler/dxcompiler_client")]
        self.client_environment = {
            name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")
        }
        self.library = BUILD / "dxcompiler/libdxcompiler.so"
        self.other_dxc = BUILD / "Test/dxcompiler/libdxcompiler_other.so"

    def test_it_exports_only_the_functions_of_dxc(self) -> None:
        listing = subprocess.check_output(["nm", "-D", "--defined-only", "-j", self.library])
        names = [name for name in listing.split() if not name.startswith(b"__odr_asan")]
        self.assertEqual(names, [b"DxcCreateInstance", b"DxcCreateInstance2"])

    def test_it_validates_unless_it_is_told_not_to(self) -> None:
        self.write("a.hlsl", INVALID)
        line = ["compile", "a.spv", "a.hlsl", "-spirv", "-Tcs_6_0"]
        self.assertIn("the module is not valid", self.client(*line, status=1))
        self.client(*line, "-Vd")
