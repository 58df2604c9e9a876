"""What a benchmark hands back, and the Markdown in which it is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """A figure that the project has a goal for."""

    measure: str
    peer: str
    figure: float
    goal: float
    # Formats the figure and the goal.
    form: str = "{:.1f}x"
    is_upper_bound: bool = False

    def cells(self) -> list[str]:
        is_met = self.figure <= self.goal if self.is_upper_bound else self.figure >= self.goal
        goal = f"at {'most' if self.is_upper_bound else 'least'} {self.form.format(self.goal)}"
        figure = self.form.format(self.figure)
        return [self.measure, self.peer, figure, goal, "yes" if is_met else "NO"]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints Markdown whose columns also line up in a terminal."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print(f"| {' | '.join(cell.ljust(width) for cell, width in zip(line, widths))} |")
    print(flush=True)
