"""The types, resources and helpers that every program of flow_program.py has, in HLSL and GLSL.
The programs are spelled as HLSL, and GLSL gets macros for the difference.
"""

from __future__ import annotations

# Two of lavapipe's subgroups, so that a barrier matters.
INVOCATIONS = 16
OUTER_BYTES = 48
CONSTANTS_BYTES = 256

# For each aggregate, how to reach a part and the part's type. A number is an array's length.
PARTS: dict[str, list[tuple[str | int, str]]] = {
    "uint4": [(".x", "uint"), (".y", "uint"), (".z", "uint"), (".w", "uint"), (4, "uint")],
    "uint[2]": [(2, "uint")],
    "uint[3]": [(3, "uint")],
    "Inner": [(".a", "uint"), (".b", "uint[2]")],
    "Inner[2]": [(2, "Inner")],
    "Outer": [(".v", "uint4"), (".s", "Inner[2]"), (".k", "uint")],
}


def types_within(kind: str) -> set[str]:
    return {kind}.union(*(types_within(part) for _, part in PARTS.get(kind, [])))


WITHIN = {kind: types_within(kind) for kind in [*PARTS, "uint", "bool", "float"]}


def declarator(kind: str, name: str) -> str:
    element, bracket, length = kind.partition("[")
    return f"{element} {name}{bracket}{length}"


GLSL_MACROS = """\
#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#define static
#define groupshared shared
#define uint2 uvec2
#define uint4 uvec4
#define countbits(x) uint(bitCount(x))
#define firstbitlow findLSB
#define InterlockedAdd atomicAdd
#define GroupMemoryBarrierWithGroupSync barrier
#define WaveActiveSum subgroupAdd
#define WaveActiveMax subgroupMax
#define WaveActiveBitXor subgroupXor
#define WavePrefixSum subgroupExclusiveAdd
#define WaveReadLaneFirst subgroupBroadcastFirst
#define WaveActiveBallot subgroupBallot
"""

HLSL_RESOURCES = """\
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] RWStructuredBuffer<Outer> Data;
[[vk::binding(2)]] cbuffer Constants { float4 Special; uint4 In; Outer Fixed; };
"""

GLSL_RESOURCES = """\
layout(binding = 0) buffer Results { uint Out[]; };
layout(binding = 1) buffer Slots { Outer Data[]; };
layout(binding = 2) uniform Constants { vec4 Special; uint4 In; Outer Fixed; };
"""

HLSL_MAIN = f"""\
[numthreads({INVOCATIONS}, 1, 1)]
void main(uint index : SV_GroupIndex) {{
id = index;
"""

GLSL_MAIN = f"""\
layout(local_size_x = {INVOCATIONS}) in;
void main() [[maximally_reconverges]] {{
id = gl_LocalInvocationIndex;
"""

# With a literal, it makes a condition that is constant only after inlining.
IS_SET = "bool isSet(uint flag) { uint none = 0u; return flag != none; }\n"

# The sign and payload of a NaN are not defined.
BITS_OF = "uint bitsOf(float f) { return isnan(f) ? 7u : asuint(f) ^ asuint(f) >> 23; }\n"

EXCHANGE = f"""\
uint exchange(uint distance) {{
GroupMemoryBarrierWithGroupSync();
uint theirs = Shared[(id + distance) % {INVOCATIONS}u];
GroupMemoryBarrierWithGroupSync();
return theirs;
}}
"""
