"""Weigh a stripped program that holds the builder, postprocess and the HLSL frontend."""

from programs import BUILD, build, cache_entry, call
from report import Result, print_table

PROGRAMS = {
    "a program that calls `spvb_hlsl_compile`": BUILD / "bench/bench_library",
    "`spvb`, which adds the glue and the command line": BUILD / "spvb",
}


def run(rounds: int) -> list[Result]:
    """Sizes do not vary, so one round is enough."""
    del rounds
    build("bench_library", "spvb_cli")
    stripped = BUILD / "bench/stripped"
    sizes = []
    for program in PROGRAMS.values():
        call(cache_entry("CMAKE_STRIP"), "-o", stripped, program)
        sizes.append(stripped.stat().st_size)
    print_table(["program", "bytes"], [[name, f"{size:,}"] for name, size in zip(PROGRAMS, sizes)])
    measure = "stripped program with builder, postprocess and HLSL"
    return [Result(measure, "", sizes[0] / 1e6, 1, "{:.2f} MB", is_upper_bound=True)]
