"""Overloads rank as in DXC, whose choices are in overload_ranks.txt."""

from __future__ import annotations

import itertools
import string
from pathlib import Path
from typing import NamedTuple

from support import CommandTest

NO_CONVERSION = len(string.ascii_letters)
EXACT_TYPES = {"1": "int", "1.0": "float", "1.xx": "int2", "1.0.xx": "float2"}


class Table(NamedTuple):
    flags: list[str]
    parameters: list[str]
    ranks: dict[tuple[str, str], int]


def read_tables() -> list[Table]:
    tables: list[Table] = []
    for line in Path(__file__).with_name("overload_ranks.txt").read_text().splitlines():
        first, *rest = line.split() or ["#"]
        if first == "flags":
            tables.append(Table(rest, [], {}))
        elif first == "scalars":
            tables[-1].parameters.extend(name + lanes for lanes in ("", "2", "3") for name in rest)
        elif first != "#":
            for parameter, letter in zip(tables[-1].parameters, "".join(rest)):
                tables[-1].ranks[first, parameter] = (string.ascii_letters + ".").index(letter)
    return tables


def value(argument: str) -> str:
    return argument if argument in EXACT_TYPES else f"a_{argument}"


def overloads(name: str, first: str, second: str) -> str:
    return f"int {name}({first}); int2 {name}({second});"


def choice(name: str, arguments: list[str], is_first: bool) -> str:
    call = f"{name}({', '.join(map(value, arguments))})"
    return f"_Static_assert(sizeof({call}) == {4 if is_first else 8});"


class Overloads(CommandTest):
    def check(self, table: Table, lines: list[str], least: int) -> None:
        self.assertGreater(len(lines), least)
        values = [f"static {name} a_{name};" for name in table.parameters]
        self.write("a.hlsl", "\n".join([*values, *lines, "[numthreads(1, 1, 1)] void main() {}"]))
        self.module("compile", "-T", "cs_6_6", "-no-warnings", *table.flags, "a.hlsl")

    def test_every_argument_between_every_two_parameters(self) -> None:
        for table in read_tables():
            lines = []
            for first, second in itertools.combinations(table.parameters, 2):
                name = f"{first}_or_{second}"
                lines.append(overloads(name, first, second))
                for argument in [*table.parameters, *EXACT_TYPES]:
                    a, b = table.ranks[argument, first], table.ranks[argument, second]
                    if a != b:
                        lines.append(choice(name, [argument], a < b))
            self.check(table, lines, 20000)

    def test_every_conversion_against_one_of_each_other_rank(self) -> None:
        for table in read_tables():
            conversions = {pair: rank for pair, rank in table.ranks.items() if rank < NO_CONVERSION}
            examples = {rank: pair for pair, rank in conversions.items()}
            lines: list[str] = []
            for ((a, to_a), rank), (other, (b, to_b)) in itertools.product(
                conversions.items(), examples.items()
            ):
                if rank != other:
                    name = f"f{len(lines)}"
                    exact_a, exact_b = EXACT_TYPES.get(a, a), EXACT_TYPES.get(b, b)
                    lines.append(
                        overloads(name, f"{to_a}, {exact_b}", f"{exact_a}, {to_b}")
                        + choice(name, [a, b], rank < other)
                    )
            self.check(table, lines, 20000)
