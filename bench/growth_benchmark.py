"""Compile HLSL that has ten times as much of one thing, without and with the optimizer."""

from dataclasses import dataclass
from functools import partial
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
    """In what repeats, {i} counts from 1 and {h} is one less. `around` holds the repeated {code}
    and may name its {size}."""

    code: str
    declarations: str = ""
    once: str = ""
    header: str = ""
    around: str = "{code}"

    def write(self, name: str, size: int) -> Path:
        def repeated(lines: str) -> list[str]:
            return [lines.format(i=i, h=i - 1) for i in range(1, size + 1)]

        declarations = "\n".join([self.once, *repeated(self.declarations)])
        path = FOLDER / f"{name.replace(' ', '-')}-{size}.hlsl"
        code = self.around.format(code="\n".join(repeated(self.code)), size=size)
        path.write_text(SHADER.format(declarations=declarations, code=code))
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

UNROLLED = "[unroll] for (int i = 0; i < {size}; i++)"
OPTIMIZER_WORKLOADS = {
    "calls": Workload(
        "x = f(x + {i});", once="float4 f(float4 a) { if (a.x > 9) return a; return sin(a) * a; }"
    ),
    "unrolled iterations": Workload("", around=UNROLLED + " x = x * i + x.yzwx;"),
    "unrolled breaks": Workload("", around=UNROLLED + " {{ if (x.x > i) break; x *= x.yzwx; }}"),
    "unrolled inner loops": Workload(
        "", around=UNROLLED + " {{ if (x.x > i) break; while (x.y < i) x *= x.yzwx; }}"
    ),
    "assigned locals": Workload("float4 v{i} = v{h}; if (x.x > {i}) v{i} *= x; x += v{i};"),
    "branches": WORKLOADS["branches"],
    "cases with a local": Workload(
        "case {i}: {{ float4 t = x; t.x += {i}; x *= t; break; }}",
        around="switch (int(x.x)) {{ {code} }}",
    ),
    "loops": Workload("while (x.x < {i}) x *= x.yzwx;"),
}


def measure(flags: list[str], shader: Path) -> tuple[int, int]:
    program = BUILD / "bench/bench_library"
    time, peak = call("env", FRESH_MEMORY, program, shader, REPEATS, OUTPUT, *flags).split()
    return int(time), int(peak)


def run_workloads(
    subject: str, workloads: dict[str, Workload], flags: list[str], rounds: int
) -> Result:
    growths = {}
    for name, workload in workloads.items():
        small, large = (workload.write(name, size) for size in SIZES)
        growths[name] = measure_growth(partial(measure, flags), small, large, rounds)
        # The validator's own time grows faster than its input, so it gets the small one.
        measure(flags, small)
        validate(OUTPUT, "vulkan1.0")
    return report_growth("what grows", SIZES[1], growths, subject)


def run(rounds: int) -> list[Result]:
    build("bench_library")
    FOLDER.mkdir(exist_ok=True)
    return [
        run_workloads("the HLSL compiler", WORKLOADS, [], rounds),
        run_workloads("an optimized compile", OPTIMIZER_WORKLOADS, ["-O3"], rounds),
    ]
