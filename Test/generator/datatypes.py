"""HLSL's types. A value of any type is a flat list of its scalars, with matrices row by row."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from scalars import Scalar

# () for a scalar, (lanes,) for a vector and (rows, columns) for a matrix.
Shape = tuple[int, ...]
Value = list[float]


class Unit(NamedTuple):
    """A scalar in memory, and the widths of the bit-fields in it. Any other has no widths."""

    scalar: Scalar
    widths: tuple[int, ...] = ()


class Type:
    def __init__(self, name: str, scalars: list[Scalar], members: list[Type]) -> None:
        self.name = name
        self.scalars = scalars
        self.count = len(scalars)
        self.units = [Unit(scalar) for scalar in scalars]
        # This type and all that are nested in it.
        self.parts: list[Type] = [self, *(part for member in members for part in member.parts)]

    @property
    def has_bit_fields(self) -> bool:
        return any(unit.widths for unit in self.units)

    def declare(self, name: str) -> str:
        return f"{self.name} {name}"


VOID = Type("void", [], [])


class Numeric(Type):
    def __init__(self, scalar: Scalar, shape: Shape) -> None:
        super().__init__(scalar.name + "x".join(map(str, shape)), [scalar] * math.prod(shape), [])
        self.scalar = scalar
        self.shape = shape


@cache
def numeric(scalar: Scalar, *shape: int) -> Numeric:
    """Equal numeric types are one object."""
    return Numeric(scalar, shape)


class Array(Type):
    def __init__(self, element: Type, length: int) -> None:
        base, bracket, lengths = element.name.partition("[")
        name = f"{base}[{length}]{bracket}{lengths}"
        super().__init__(name, element.scalars * length, [element])
        self.units = element.units * length
        self.element = element
        self.length = length

    def declare(self, name: str) -> str:
        return self.element.declare(f"{name}[{self.length}]")


@dataclass(frozen=True)
class Field:
    # A base has none.
    name: str
    type: Type
    # "row_major ", "column_major " or "".
    order: str = ""
    # Of a bit-field.
    width: int = 0
    # Its type is the argument of the struct's template.
    is_generic: bool = False

    @property
    def scalars(self) -> list[Scalar]:
        if self.width:
            return [replace(self.type.scalars[0], bits=self.width)]
        return self.type.scalars

    def declare(self) -> str:
        if self.is_generic:
            return f"T {self.name};"
        width = f" : {self.width}" if self.width else ""
        return f"{self.order}{self.type.declare(self.name)}{width};"


def pack(fields: list[Field]) -> list[Unit]:
    """The bit-fields of one struct have one type."""
    units: list[Unit] = []
    spare_bits = 0
    for field in fields:
        if 0 < field.width <= spare_bits:
            units[-1] = units[-1]._replace(widths=(*units[-1].widths, field.width))
        elif field.width:
            units.append(Unit(field.type.scalars[0], (field.width,)))
        else:
            units += field.type.units
        spare_bits = units[-1].scalar.bits - sum(units[-1].widths) if field.width else 0
    return units


class Struct(Type):
    def __init__(self, name: str, fields: list[Field]) -> None:
        scalars = [scalar for field in fields for scalar in field.scalars]
        super().__init__(name, scalars, [field.type for field in fields])
        self.units = pack(fields)
        self.fields = fields
        self.is_instance = fields[-1].is_generic

    def lanes_of(self, field: Field) -> range:
        start = sum(other.type.count for other in self.fields[: self.fields.index(field)])
        return range(start, start + field.type.count)


def lanes_for(source: Type, target: Type) -> list[int]:
    """Which scalar of the source a conversion takes for each of the target."""
    if source.count == 1:
        return [0] * target.count
    old, new = (type.shape if isinstance(type, Numeric) else () for type in (source, target))
    if len(old) == len(new) == 2:
        return [row * old[1] + column for row in range(new[0]) for column in range(new[1])]
    return list(range(target.count))
