"""Random options, types and values."""

from __future__ import annotations

import itertools
from dataclasses import replace
from random import Random
from typing import TypeVar

from datatypes import Array, Field, Numeric, Shape, Struct, Type, Value, numeric
from layout import RULES
from scalars import (
    BOOL,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    INT16,
    INT64,
    UINT,
    UINT16,
    UINT64,
    Scalar,
    convert,
    wrap,
)

MOST_SCALARS_IN_STRUCT = 20

# With the share of programs that have each.
OPTIONS = {
    "-enable-16bit-types": 0.3,
    "-Zpr": 0.3,
    "-fspv-use-legacy-buffer-matrix-order": 0.1,
    "-fspv-reduce-load-size": 0.05,
    "-fspv-debug=vulkan": 0.05,
    "-Zi": 0.05,
    "-Gis": 0.05,
    "-ffinite-math-only": 0.1,
}

Choice = TypeVar("Choice")


class TypeChooser(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.serials = itertools.count()
        self.structs: list[Struct] = []
        self.version = self.choice(["2018", "2021", "2021", "202x"])
        self.is_legacy = self.version == "2018"
        self.layout = self.choice(list(RULES))
        target = self.choice(["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3"])
        self.options = ["-T", "cs_6_6", "-HV", self.version, "--target-env", target]
        self.options += self.layout.split()
        self.options += [option for option, share in OPTIONS.items() if self.chance(share)]
        if target != "vulkan1.0" and self.chance(0.05):
            self.options.append("-fspv-use-vulkan-memory-model")
        self.scalars = [BOOL, INT, UINT, FLOAT]
        if "-enable-16bit-types" in self.options:
            self.scalars += [INT16, UINT16, HALF]
        if self.chance(0.3):
            self.scalars += [INT64, UINT64, DOUBLE]
        self.scalars = self.favour(self.scalars)
        self.share_of_extremes = self.choice([0.05, 0.15, 0.5])
        self.ranks = self.favour([0, 1, 1, 2])

    def favour(self, choices: list[Choice]) -> list[Choice]:
        """Each program dwells on a few things, so that they meet more often than by chance."""
        return choices + self.sample(choices, 2) * self.randint(1, len(choices) // 2)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def name(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def scalar(self, *kinds: str) -> Scalar:
        return self.choice([s for s in self.scalars if not kinds or s.kind in kinds])

    def length(self) -> int:
        return self.choice([1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4])

    def shape(self) -> Shape:
        return tuple(self.length() for _ in range(self.choice(self.ranks)))

    def numeric(self) -> Numeric:
        return numeric(self.scalar(), *self.shape())

    def type(self) -> Type:
        type: Type = (
            self.choice(self.structs) if self.structs and self.chance(0.25) else self.numeric()
        )
        while type.count <= 8 and self.chance(0.2):
            type = Array(type, self.choice([1, 2, 2, 3]))
        return type

    def stored_type(self) -> Type:
        """DXC does not document where Direct3D's layout puts a matrix of one row or column."""
        while True:
            type = self.type()
            shapes = [part.shape for part in type.parts if isinstance(part, Numeric)]
            if "dx" not in self.layout or not any(len(s) == 2 and 1 in s for s in shapes):
                return type

    def order(self, type: Type) -> str:
        base = next(part for part in type.parts if not isinstance(part, Array))
        is_matrix = isinstance(base, Numeric) and len(base.shape) == 2
        return self.choice(["", "row_major ", "column_major "]) if is_matrix else ""

    def field(self) -> Field:
        type = self.stored_type()
        return Field(self.name("f"), type, self.order(type))

    def bit_fields(self) -> list[Field]:
        scalar = self.scalar("int", "uint")
        widths = [self.randint(1, scalar.bits * 2 // 3) for _ in range(self.randint(1, 4))]
        return [Field(self.name("b"), numeric(scalar), width=width) for width in widths]

    def struct(self) -> Struct:
        while True:
            fields = [self.field() for _ in range(self.randint(1, 4))]
            if self.chance(0.3) and not self.is_legacy:
                position = self.randint(0, len(fields))
                fields[position:position] = self.bit_fields()
            if self.structs and self.chance(0.25):
                fields.insert(0, Field("", self.choice(self.structs)))
            if sum(field.type.count for field in fields) <= MOST_SCALARS_IN_STRUCT:
                return self.name_struct(fields)

    def name_struct(self, fields: list[Field]) -> Struct:
        last = fields[-1]
        if (
            self.is_legacy
            or last.order
            or last.width
            or isinstance(last.type, Array)
            or self.chance(0.7)
        ):
            return Struct(self.name("S"), fields)
        fields[-1] = replace(last, is_generic=True)
        return Struct(f"{self.name('S')}<{last.type.name}>", fields)

    def number(self, scalar: Scalar) -> float:
        if scalar is BOOL:
            return self.randrange(2)
        if self.chance(0.2):
            return convert(self.choice([0, 1, 1, 2, -1]), scalar)
        if scalar.kind == "float":
            return self.randint(-12, 12) / self.choice([1, 1, 1, 2, 4])
        if not self.chance(self.share_of_extremes):
            return wrap(self.randint(-9 if scalar.kind == "int" else 0, 12), scalar)
        sign = 1 << (scalar.bits - 1)
        return wrap(self.choice([-1, sign - 1, sign + 1, sign >> 1, self.getrandbits(64)]), scalar)

    def value(self, type: Type) -> Value:
        return [self.number(scalar) for scalar in type.scalars]
