"""What the tests of the command line share: a scratch folder, and a way to run spvb in it."""

from __future__ import annotations

import os
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

SPVB = os.path.abspath(os.environ["SPVB"])

# The bundle's names for the libraries, and the ones that they have elsewhere.
TOOLS_LIBRARY = rb"libspvb-tools|libSPIRV-Tools"
GLSLANG_LIBRARY = rb"libspvb-glsl|libglslang"

SHADER = """#version 450
layout(set = 0, binding = 0) buffer Results { int result; };
void main() {
    result = 12345;
}
"""

HLSL_SHADER = """RWStructuredBuffer<int> results;
[numthreads(1, 1, 1)]
void main() { results[0] = 12345; }
"""

BROKEN_SHADER = SHADER.replace("12345", "subtotal")

# Only the optimizer finds the constant 15.
FOLDABLE_SHADER = SHADER.replace("result = 12345", "int local = 5; result = local * 3")

# With --aml glslang compiles this, and gives both outputs one location.
INVALID_SHADER = """#version 450
layout(location = 0) out vec4 first;
out vec4 second;
void main() {}
"""

# glslang's builder crashes on this.
CRASHING_HLSL = """RWStructuredBuffer<float4x4> In;
RWStructuredBuffer<int> Out;
[numthreads(1, 1, 1)]
void main()
{
    bool4x4 m = In[0] == In[1];
    Out[0] = m[0][0];
}
"""

# Legal only after postprocess has traced the texture back to its binding.
TEXTURE_IN_STRUCT_HLSL = """Texture2D albedo;
struct Material { Texture2D map; };
float4 main() : SV_Target
{
    Material material;
    material.map = albedo;
    return material.map.Load(0);
}
"""

ASSEMBLY = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%int = OpTypeInt 32 1
%77 = OpConstant %int 12345
%main = OpFunction %void None %signature
%entry = OpLabel
OpReturn
OpFunctionEnd
"""

# No pass repairs a value that a void function returns.
INVALID_ASSEMBLY = ASSEMBLY.replace("OpReturn", "OpReturnValue %77")

OP_NAME, OP_LINE, OP_ENTRY_POINT, OP_CAPABILITY, OP_CONSTANT, OP_VARIABLE = 5, 8, 15, 17, 43, 59


def operands_of(binary: bytes, opcode: int) -> list[tuple[int, ...]]:
    """The words after the first of each instruction that has this opcode."""
    words = struct.unpack(f"={len(binary) // 4}I", binary)
    assert words[0] == 0x07230203, "not a SPIR-V binary"
    found, at = [], 5
    while at < len(words):
        size = words[at] >> 16
        if words[at] & 0xFFFF == opcode:
            found.append(words[at + 1 : at + size])
        at += size
    return found


def constants_of(binary: bytes) -> list[int]:
    return [operands[2] for operands in operands_of(binary, OP_CONSTANT)]


def version_of(binary: bytes) -> str:
    word = struct.unpack_from("=I", binary, 4)[0]
    return f"{word >> 16}.{word >> 8 & 0xFF}"


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return sorted(path.relative_to(self.folder).as_posix() for path in paths)

    def spvb(
        self,
        *arguments: str,
        status: int = 0,
        environment: dict[str, str] | None = None,
        before: Callable[[], None] | None = None,
        given: bytes = b"",
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs spvb with no environment variable but those given, and checks its exit status."""
        done = subprocess.run(
            [SPVB, *arguments],
            cwd=self.folder,
            env=environment or {},
            input=given,
            capture_output=True,
            preexec_fn=before,
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return done

    def module(self, *arguments: str) -> bytes:
        return self.spvb(*arguments, "-o", "-").stdout

    def refusal(self, *arguments: str, status: int = 1) -> str:
        """The messages of a run that must fail and leave no new file."""
        files = self.files()
        done = self.spvb(*arguments, status=status)
        self.assertEqual(self.files(), files)
        return done.stderr.decode()
