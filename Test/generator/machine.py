"""The memory of a running program. Writes can be undone, so that code can be tried out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Callable, NamedTuple

from datatypes import Type, Value
from scalars import convert, require

# No program is worth more time than this many writes take.
MOST_WRITES = 4000


class Variable:
    def __init__(self, name: str, type: Type, function: str = "") -> None:
        self.name = name
        self.type = type
        # The function that it is local to, if any.
        self.function = function
        # None until it is written.
        self.cells: list[Any] = [None] * type.count
        # What a parameter stands for during a call that passes it by reference.
        self.referent: Location | None = None


class Location(NamedTuple):
    variable: Variable
    lanes: Sequence[int]


class Record(NamedTuple):
    """Four words that the program has shown, and the call that showed them."""

    words: list[int]
    text: str


class Machine:
    def __init__(self) -> None:
        self.records: list[Record] = []
        self.journal: list[tuple[Variable, list[Any]]] = []
        # Each has whether it is a write. None stands for the records.
        self.accesses: list[tuple[Variable | None, bool]] = []

    def read(self, location: Location) -> Value:
        cells = location.variable.cells
        value = [cells[lane] for lane in location.lanes]
        require(None not in value)
        return value

    def write(self, location: Location, value: Value) -> None:
        variable = location.variable
        self.forget(variable, variable.cells[:])
        for lane, number in zip(location.lanes, value):
            scalar = variable.type.scalars[lane]
            # A bit-field is narrower than its type.
            variable.cells[lane] = convert(number, scalar) if scalar.is_integer else number

    def forget(self, variable: Variable, cells: list[Any] | None = None) -> None:
        """Replaces the variable's cells, by default with unwritten ones."""
        require(len(self.journal) < MOST_WRITES)
        self.journal.append((variable, variable.cells))
        self.accesses.append((variable, True))
        variable.cells = cells or [None] * variable.type.count

    def set(self, variable: Variable, value: Value) -> None:
        self.forget(variable, value[:])

    def get(self, variable: Variable) -> Value:
        return self.read(Location(variable, range(variable.type.count)))

    def record(self, words: list[int], text: str) -> None:
        self.records.append(Record(words, text))
        self.accesses.append((None, True))

    def unordered(self, *steps: Callable[[Machine], Any]) -> list[Any]:
        """Runs steps that a compiler may order as it likes: none may write what another uses."""
        results = []
        writes = len(self.journal), len(self.records)
        marks = [len(self.accesses)]
        for step in steps:
            results.append(step(self))
            marks.append(len(self.accesses))
        if writes == (len(self.journal), len(self.records)):
            return results
        for start, end in zip(marks, marks[1:]):
            for variable, is_write in self.accesses[start:end]:
                if is_write:
                    others = self.accesses[marks[0] : start] + self.accesses[end:]
                    require(all(other is not variable for other, _ in others))
        return results

    def hide_locals(self, function: str, start: int) -> None:
        """Two calls do not share their locals, though the model has one Variable for each."""
        self.accesses[start:] = dict.fromkeys(
            (variable, is_write)
            for variable, is_write in self.accesses[start:]
            if not variable or variable.function != function
        )

    def mark(self) -> tuple[int, int, int]:
        return len(self.journal), len(self.records), len(self.accesses)

    def undo(self, mark: tuple[int, int, int]) -> None:
        writes, records, accesses = mark
        while len(self.journal) > writes:
            variable, cells = self.journal.pop()
            variable.cells = cells
        del self.records[records:]
        del self.accesses[accesses:]

    @contextmanager
    def trial(self) -> Iterator[None]:
        mark = self.mark()
        try:
            yield
        finally:
            self.undo(mark)
