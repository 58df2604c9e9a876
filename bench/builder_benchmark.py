"""Build, postprocess and serialize one module with spvb and with glslang's spv::Builder."""

from array import array
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, call, unpack_debian_package, validate
from report import Result, print_table

SOURCES = ROOT / "bench/builder"
INSTRUCTIONS_PER_FUNCTION = 1000
FUNCTION_COUNTS = {"10k": 10, "100k": 100, "1M": 1000}
# A process repeats a small module until it has built this many functions.
FUNCTIONS_PER_PROCESS = 1000
HEADER_WORDS = 5
OP_NAME = 5


@dataclass(frozen=True)
class Subject:
    """A builder, and how many distinct constants it is asked for."""

    name: str
    program: Path
    constants: int

    def run(self, functions: int, repeats: int, *output: Path) -> tuple[int, int, int]:
        """The word count, the best time in nanoseconds and the peak memory in KiB."""
        words, time, peak = call(self.program, functions, self.constants, repeats, *output).split()
        return int(words), int(time), int(peak)


def build_peer() -> Path:
    """Later versions of glslang do not install spv::Builder, so this is Debian 12's."""
    package = unpack_debian_package("glslang-dev")
    archive = next(package.glob("lib/*/libSPIRV.a"))
    program = BUILD / "bench/bench_builder_peer"
    driver = [SOURCES / "driver.c", ROOT / "bench/measure.c"]
    call("cc", "-O2", "-c", *driver, folder=program.parent)
    objects = [program.with_name(f"{source.stem}.o") for source in driver]
    flags = ["-O2", "-DNDEBUG", "-std=c++17", "-isystem", package / "include"]
    call("c++", *flags, SOURCES / "with_glslang.cpp", *objects, archive, "-o", program)
    return program


def words_by_opcode(module: Path) -> Counter[int]:
    words = array("I", module.read_bytes())
    counts: Counter[int] = Counter()
    at = HEADER_WORDS
    while at < len(words):
        length, opcode = divmod(words[at], 1 << 16)
        counts[opcode] += length
        at += length
    return counts


def check_output(subject: Subject, functions: int) -> int:
    """Checks that the subject makes the workload's module, and returns its word count."""
    module = BUILD / "bench/builder.spv"
    words, _, _ = subject.run(functions, 1, module)
    validate(module, "vulkan1.1")
    counts = words_by_opcode(module)
    unnamed = HEADER_WORDS + sum(counts.values()) - counts[OP_NAME]
    expected = 3679 * functions + 4 * min(subject.constants, 100 * functions) + 44
    if unnamed != expected:
        raise BenchmarkError(f"{subject.name} made {unnamed} words besides names, not {expected}")
    return words


def best_times(subjects: list[Subject], functions: int, rounds: int) -> list[float]:
    """Nanoseconds per instruction. The subjects take turns, so that all meet the same noise."""
    checked_words = [check_output(subject, functions) for subject in subjects]
    times: list[list[int]] = [[] for _ in subjects]
    for _ in range(rounds):
        for subject, expected, seen in zip(subjects, checked_words, times):
            words, time, _ = subject.run(functions, FUNCTIONS_PER_PROCESS // functions)
            if words != expected:
                raise BenchmarkError(f"{subject.name} made {words} words, and {expected} before")
            seen.append(time)
    return [min(seen) / (functions * INSTRUCTIONS_PER_FUNCTION) for seen in times]


def run(rounds: int) -> list[Result]:
    build("bench_builder")
    program = BUILD / "bench/bench_builder"
    subjects = [
        Subject("spv::Builder, 100 constants", build_peer(), 100),
        Subject("spvb, 100 constants", program, 100),
        Subject("spvb, 20,000 constants", program, 20000),
    ]
    times = {size: best_times(subjects, count, rounds) for size, count in FUNCTION_COUNTS.items()}
    peaks = [subject.run(FUNCTION_COUNTS["1M"], 1)[2] / 1024 for subject in subjects]

    rows = [
        [subject.name, *(f"{column[row]:.0f}" for column in times.values()), f"{peaks[row]:.0f}"]
        for row, subject in enumerate(subjects)
    ]
    ratios = {size: peer / ours for size, (peer, ours, _) in times.items()}
    rows.append(["speed of spvb", *(f"{ratio:.1f}x" for ratio in ratios.values()), ""])
    print_table(["ns per instruction", *times, "peak MiB at 1M"], rows)
    peer, share = "`spv::Builder`", peaks[1] / peaks[0]
    return [
        Result("build, postprocess and serialize 100k instructions", peer, ratios["100k"], 10),
        Result("memory for 1M instructions", peer, share, 0.2, "{:.2f}", is_upper_bound=True),
    ]
