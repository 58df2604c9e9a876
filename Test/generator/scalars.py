"""HLSL's scalar types, and what conversions and operators make of their values.

A bool is 0 or 1, an integer a Python int and a float a Python float. What two conforming devices
could disagree on raises Undefined, and so never ends up in a program.
"""

from __future__ import annotations

import math
import operator
import struct
from dataclasses import dataclass
from typing import Callable


class Undefined(Exception):
    """The code has no single right result."""


@dataclass(frozen=True, eq=False)
class Scalar:
    name: str
    kind: str
    bits: int
    # For the struct module.
    code: str

    @property
    def size(self) -> int:
        return struct.calcsize(self.code)

    @property
    def rank(self) -> tuple[bool, int, bool]:
        return (self.kind == "float", self.bits, self.kind == "uint")

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "uint")


BOOL = Scalar("bool", "bool", 1, "I")
INT16 = Scalar("int16_t", "int", 16, "h")
UINT16 = Scalar("uint16_t", "uint", 16, "H")
INT = Scalar("int", "int", 32, "i")
UINT = Scalar("uint", "uint", 32, "I")
INT64 = Scalar("int64_t", "int", 64, "q")
UINT64 = Scalar("uint64_t", "uint", 64, "Q")
HALF = Scalar("half", "float", 16, "e")
FLOAT = Scalar("float", "float", 32, "f")
DOUBLE = Scalar("double", "float", 64, "d")

# Float arithmetic keeps to multiples of a step, up to a limit. That leaves bits to spare, so a
# device may fuse and regroup operations and still never round.
STEP_AND_LIMIT = {16: (2.0**-2, 2.0**7), 32: (2.0**-6, 2.0**14), 64: (2.0**-10, 2.0**30)}


def require(condition: object) -> None:
    if not condition:
        raise Undefined


def meet(first: Scalar, second: Scalar) -> Scalar:
    """The type of two operands: the one of higher rank. In DXC, unlike in C, even a narrower
    unsigned one makes an integer unsigned."""
    lower, higher = sorted((first, second), key=lambda scalar: scalar.rank)
    return {INT: UINT, INT64: UINT64}.get(higher, higher) if lower.kind == "uint" else higher


def wrap(value: int, scalar: Scalar) -> int:
    value &= (1 << scalar.bits) - 1
    if scalar.kind == "int" and value >> (scalar.bits - 1):
        return value - (1 << scalar.bits)
    return value


def fit_to_type(value: float, scalar: Scalar) -> float:
    """The result of arithmetic: an integer wraps around, and a float must be far from rounding."""
    if scalar.kind != "float":
        return wrap(int(value), scalar)
    step, limit = STEP_AND_LIMIT[scalar.bits]
    require(abs(value) <= limit and value % step == 0)
    return float(value)


def convert(value: float, scalar: Scalar) -> float:
    if scalar is BOOL:
        return int(value != 0)
    if scalar.kind == "float":
        require(scalar is not HALF or abs(value) <= 65504)
        require(struct.unpack(scalar.code, struct.pack(scalar.code, value))[0] == value)
        return float(value)
    result = wrap(int(value), scalar)
    if isinstance(value, float):
        require(result == int(value) and (value >= 0 or scalar.kind == "int"))
    return result


def reinterpret(value: float, source: Scalar, target: Scalar) -> float:
    result: float = struct.unpack(target.code, struct.pack(source.code, value))[0]
    return result


def divide(left: float, right: float, scalar: Scalar) -> float:
    if scalar.kind == "float":
        # A device may multiply by the reciprocal.
        require(abs(math.frexp(right)[0]) == 0.5)
        return left / right
    require(right != 0)
    quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
    require(wrap(int(quotient), scalar) == quotient)
    return quotient


def remainder(left: float, right: float, scalar: Scalar) -> float:
    return left - right * math.trunc(divide(left, right, scalar))


COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

ARITHMETIC: dict[str, Callable[[float, float, Scalar], float]] = {
    "+": lambda left, right, _: left + right,
    "-": lambda left, right, _: left - right,
    "*": lambda left, right, _: left * right,
    "/": divide,
    "%": remainder,
    "&": lambda left, right, _: int(left) & int(right),
    "|": lambda left, right, _: int(left) | int(right),
    "^": lambda left, right, _: int(left) ^ int(right),
    "<<": lambda left, right, scalar: int(left) << int(right) % scalar.bits,
    ">>": lambda left, right, scalar: int(left) >> int(right) % scalar.bits,
}


def operate(symbol: str, left: float, right: float, scalar: Scalar) -> float:
    """Both operands have the type `scalar` already."""
    if symbol in COMPARISONS:
        return int(COMPARISONS[symbol](left, right))
    if scalar.kind == "float":
        fit_to_type(left, scalar)
        fit_to_type(right, scalar)
    return fit_to_type(ARITHMETIC[symbol](left, right, scalar), scalar)
