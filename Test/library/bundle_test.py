"""The bundled glslang and SPIRV-Tools keep apart from other copies in the process."""

import os
import re
import subprocess
from pathlib import Path

from support import ASSEMBLY, HLSL_SHADER, SHADER, CommandTest

ORIGINALS = Path(os.environ["ORIGINALS"])
NAMES = ["SPIRV-Tools", "SPIRV-Tools-opt", "glslang", "glslang-default-resource-limits"]

JOBS = [
    ["compile", "a.comp"],
    ["compile", "a.hlsl", "-Tcs_6_0", "-Oconfig=--merge-blocks"],
    ["postprocess", "a.spvasm"],
]


class OtherCopies(CommandTest):
    def make_other_version(self, name: str, has_functions: bool) -> str:
        """It has the library's name, and either none of its functions or ones that crash."""
        original = ORIGINALS / f"lib{name}.so"
        listing = subprocess.check_output(
            ["readelf", "-W", "-d", "--dyn-syms", original], text=True
        )
        (soname,) = re.findall(r"soname: \[(.*)\]", listing)
        functions = re.findall(r" FUNC +GLOBAL +DEFAULT +\d+ ((?:_Z|[A-Za-z])\w+)$", listing, re.M)
        self.assertTrue(functions)
        crashes = (f"void {each}(void) {{ __builtin_trap(); }}\n" for each in functions)
        self.write("other.c", "".join(crashes) if has_functions else "")
        compile_it = [os.environ["CC"], "-shared", "-nostdlib", "-w", f"-Wl,-soname,{soname}"]
        subprocess.run([*compile_it, "other.c", "-o", soname], cwd=self.folder, check=True)
        return str(self.folder / soname)

    def test_other_versions_are_loaded_first(self) -> None:
        self.write("a.comp", SHADER)
        self.write("a.hlsl", HLSL_SHADER)
        self.write("a.spvasm", ASSEMBLY)
        for has_functions in (False, True):
            loaded = ":".join(self.make_other_version(name, has_functions) for name in NAMES)
            for job in JOBS:
                with self.subTest(job, has_functions=has_functions):
                    done = self.spvb(*job, "-o", "-", environment={"LD_PRELOAD": loaded})
                    self.assertEqual((done.stdout, done.stderr), (self.module(*job), b""))
