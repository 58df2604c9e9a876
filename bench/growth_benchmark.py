"""Compile HLSL that has ten times as much of one thing."""

from dataclasses import dataclass
from pathlib import Path

from growth import FRESH_MEMORY, measure_growth, report_growth
from programs import BUILD, build, call, validate
from report import Result

SIZES = (1000, 10000)
REPEATS = 2
FOLDER = BUILD / "bench/growth"
OUTPUT = FOLDER / "output.spv"

SHADER = """
{declarations}
float4 main(float4 x : COLOR) : SV_Target
{{
    float4 v0 = x;
{code}
    return x;
}}
"""


@dataclass(frozen=True)
class Workload:
    """In what repeats, {i} counts from 1 and {h} is one less."""

    code: str
    declarations: str = ""
    once: str = ""
    header: str = ""

    def write(self, name: str, size: int) -> Path:
        def repeated(lines: str) -> list[str]:
            return [lines.format(i=i, h=i - 1) for i in range(1, size + 1)]

        declarations = "\n".join([self.once, *repeated(self.declarations)])
        path = FOLDER / f"{name.replace(' ', '-')}-{size}.hlsl"
        path.write_text(
            SHADER.format(declarations=declarations, code="\n".join(repeated(self.code)))
        )
        if self.header:
            for i, header in enumerate(repeated(self.header), 1):
                (FOLDER / f"header{i}.hlsli").write_text(header)
        return path


WORKLOADS = {
    "statements": Workload("x = x * {i}.5 + x.yzwx;"),
    "locals": Workload("float4 v{i} = v{h} * x; x += v{i};"),
    "branches": Workload("if (x.x > {i}) {{ x.y += x.z; }} else if (x.w < 0) {{ return x; }}"),
    "functions": Workload("x = f{i}(x);", "float4 f{i}(float4 a) {{ return a * {i} + a.wzyx; }}"),
    "macros": Workload(
        "x = M{i}(x, ADD(x.x, {i}));",
        "#define M{i}(a, b) ADD(a * {i}, b)",
        once="#define ADD(a, b) ((a) + (b))",
    ),
    "includes": Workload(
        "x *= k{i};",
        '#include "header{i}.hlsli"\n#include "header{i}.hlsli"',
        header="#pragma once\nstatic const float k{i} = {i}.25;\n",
    ),
    "overloads": Workload(
        "x = f(x, (S{i})x.y); x = f(1, (S{i})x.z);",
        "struct S{i} {{ float m; }}; float4 f(float4 a, S{i} s) {{ return a * s.m; }}",
    ),
    "template instances": Workload(
        "x = f<{i}>(x);",
        once="template <int N> struct Scale { float m; float get() { return m * N; } };"
        "template <int N, typename T> T f(T a) { Scale<N> s = {a.x}; return a * s.get(); }",
    ),
}


def measure(shader: Path) -> tuple[int, int]:
    program = BUILD / "bench/bench_library"
    time, peak = call("env", FRESH_MEMORY, program, shader, REPEATS, OUTPUT).split()
    return int(time), int(peak)


def run(rounds: int) -> list[Result]:
    build("bench_library")
    FOLDER.mkdir(exist_ok=True)
    growths = {}
    for name, workload in WORKLOADS.items():
        small, large = (workload.write(name, size) for size in SIZES)
        growths[name] = measure_growth(measure, small, large, rounds)
        # The validator's own time grows faster than its input, so it gets the small one.
        measure(small)
        validate(OUTPUT, "vulkan1.0")
    return [report_growth("what grows", SIZES[1], growths, "the HLSL compiler")]
