"""Measures what ten times the input costs."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from report import Result, print_table

GOAL = 15
# Left alone, glibc keeps a small compile's memory for the next and returns a large one's, so that
# only the large one would pay for page faults. With this both do, as in a process of their own.
FRESH_MEMORY = "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=4096:glibc.malloc.top_pad=0"

# From an input to nanoseconds, and the most bytes held.
Measure = Callable[[Path], tuple[int, int]]


class Growth(NamedTuple):
    milliseconds: float
    time: float
    memory: float


def measure_growth(measure: Measure, small: Path, large: Path, rounds: int) -> Growth:
    runs = [(measure(small), measure(large)) for _ in range(rounds)]
    (_, small_peak), (large_time, large_peak) = map(min, zip(*runs))
    # A shared machine changes speed, so only the two runs of one round are compared.
    time = median(larger[0] / smaller[0] for smaller, larger in runs)
    return Growth(large_time / 1e6, time, large_peak / small_peak)


def report_growth(column: str, size: int, growths: dict[str, Growth], subject: str) -> Result:
    rows = [
        [name, f"{milliseconds:.0f}", f"{time:.1f}x", f"{memory:.1f}x"]
        for name, (milliseconds, time, memory) in growths.items()
    ]
    print_table([column, f"ms at {size:,}", "growth of time", "growth of memory"], rows)
    worst = max(max(growth.time, growth.memory) for growth in growths.values())
    measure = f"worst growth of time or memory in {subject}"
    return Result(measure, "a tenth of the input", worst, GOAL, is_upper_bound=True)
