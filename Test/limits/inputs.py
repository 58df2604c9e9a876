"""Writes inputs of any size."""

from __future__ import annotations

import struct
from typing import Union

# By name, with the input first.
Files = dict[str, bytes]
# HLSL, or files.
Input = Union[str, Files]


def each(count: int, template: str) -> str:
    """Copies of a template, in which <i> is the copy's number and <j> is one more."""
    parts = template.replace("{", "{{").replace("}", "}}")
    parts = parts.replace("<i>", "{0}").replace("<j>", "{1}")
    return "".join(parts.format(i, i + 1) for i in range(count))


def shader(body: str, declarations: str = "") -> str:
    """A compute shader, in which `x` is an int that is known only at run time."""
    return (
        f"RWStructuredBuffer<int> Out;\n{declarations}\n"
        f"[numthreads(1, 1, 1)] void main() {{ int x = Out[0];\n{body}\nOut[0] = x; }}\n"
    )


def glsl(body: str, before: str = "", **headers: str) -> Files:
    start = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"
    text = (
        f"{start}{before}\nlayout(binding = 0) buffer B {{ int x; }};\nvoid main() {{ {body} }}\n"
    )
    return with_headers("main.comp", text, headers)


def hlsl(declarations: str, **headers: str) -> Files:
    return with_headers("main.hlsl", shader("", declarations), headers)


def with_headers(name: str, text: str, headers: dict[str, str]) -> Files:
    return {name: text.encode()} | {f"{key}.h": value.encode() for key, value in headers.items()}


def assembly(declarations: str, code: str = "") -> Files:
    text = (
        'OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"\n'
        "OpExecutionMode %main LocalSize 1 1 1\n%void = OpTypeVoid\n%call = OpTypeFunction %void\n"
        f"%t0 = OpTypeInt 32 0\n{declarations}\n%main = OpFunction %void None %call\n"
        f"%entry = OpLabel\n{code}\nOpReturn\nOpFunctionEnd\n"
    )
    return {"main.spvasm": text.encode()}


def binary(bound: int, instructions: bytes = b"") -> Files:
    """A library, which needs no entry point."""
    start = [0x07230203, 0x10000, 0, bound, 0, 2 << 16 | 17, 5, 3 << 16 | 14, 0, 1]
    return {"main.spv": struct.pack("<10I", *start) + instructions}


def nested_structs(depth: int) -> Files:
    structs = (struct.pack("<3I", 3 << 16 | 30, i + 1, i) for i in range(1, depth))
    return binary(depth + 1, struct.pack("<2I", 2 << 16 | 20, 1) + b"".join(structs))


def chain_of_headers(depth: int, copies: int = 1) -> dict[str, str]:
    return {f"h{i}": f'#include "h{i + 1}.h"\n' * copies * (i < depth) for i in range(1, depth + 1)}


def copies_by_macro(count: int, text: str) -> str:
    """Short source that expands to so many copies."""
    bits = range(count.bit_length())
    macros = f"\n#define D0 {text}\n" + each(len(bits), "#define D<j> D<i> D<i>\n")
    return macros + " ".join(f"D{bit}" for bit in bits if count >> bit & 1)


def padded(size: int, files: Files) -> Files:
    """Adds a comment to the last file, so that all of them take so many bytes."""
    room = size - sum(map(len, files.values())) - len("//\n")
    *_, last = files
    return files | {last: files[last] + b"//" + b"." * room + b"\n"}


def doubling_structs(count: int, first: str = "int a;") -> str:
    return f"struct s0 {{ {first} }};" + each(count, "struct s<j> { s<i> a, b; };")
