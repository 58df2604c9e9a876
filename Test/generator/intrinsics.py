"""The intrinsics whose results are exact."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import Callable, NamedTuple

from datatypes import VOID, Type, Value, numeric
from expressions import Expression, by_lane, evaluate_all, implicit, spell_list
from machine import Machine
from scalars import (
    BOOL,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    UINT,
    UINT16,
    Scalar,
    convert,
    fit_to_type,
    operate,
    reinterpret,
    remainder,
    require,
)


class Intrinsic(NamedTuple):
    name: str
    # The kinds of scalar that it takes or, with a 32 after it, only those of that width.
    kinds: str
    arity: int
    # Takes the operands' scalar type, then a lane of each.
    function: Callable[..., float]
    result: Scalar | None = None
    takes_matrices: bool = True

    def takes(self, scalar: Scalar) -> bool:
        return bool({scalar.kind, f"{scalar.kind}{scalar.bits}"} & set(self.kinds.split()))


def clamp(_: Scalar, number: float, low: float, high: float) -> float:
    require(low <= high)
    return min(max(number, low), high)


def lerp(scalar: Scalar, start: float, end: float, weight: float) -> float:
    """Either of the usual formulas must be exact."""
    fit_to_type(start * (1 - weight), scalar)
    fit_to_type(end * weight, scalar)
    return start + operate("*", end - start, weight, scalar)


def bits_of(scalar: Scalar, number: float) -> float:
    # A device need not keep the sign of a zero.
    require(number != 0 or scalar.is_integer)
    return reinterpret(number, scalar, UINT)


NUMBERS = "int uint float"
INTRINSICS = [
    Intrinsic("abs", "int float", 1, lambda _, x: abs(x)),
    Intrinsic("asint", "uint32 float32", 1, bits_of, INT),
    Intrinsic("asuint", "int32 float32", 1, bits_of, UINT),
    Intrinsic("ceil", "float", 1, lambda _, x: math.ceil(x)),
    Intrinsic("clamp", NUMBERS, 3, clamp),
    Intrinsic("countbits", "uint", 1, lambda _, x: bin(x).count("1"), UINT, False),
    Intrinsic("f32tof16", "float32", 1, lambda _, x: half_bits(x), UINT, False),
    Intrinsic("firstbithigh", "uint", 1, lambda _, x: x.bit_length() - 1, UINT, False),
    Intrinsic("firstbitlow", "uint", 1, lambda _, x: (x & -x).bit_length() - 1, UINT, False),
    Intrinsic("floor", "float", 1, lambda _, x: math.floor(x)),
    Intrinsic("fmod", "float", 2, lambda scalar, x, y: remainder(x, y, scalar)),
    Intrinsic("frac", "float", 1, lambda _, x: x - math.floor(x)),
    Intrinsic("lerp", "float", 3, lerp),
    Intrinsic("mad", NUMBERS, 3, lambda scalar, x, y, z: operate("*", x, y, scalar) + z),
    Intrinsic("max", NUMBERS, 2, lambda _, x, y: max(x, y)),
    Intrinsic("min", NUMBERS, 2, lambda _, x, y: min(x, y)),
    Intrinsic("reversebits", "uint", 1, lambda s, x: int(f"{x:0{s.bits}b}"[::-1], 2), None, False),
    Intrinsic("round", "float", 1, lambda _, x: round(x)),
    Intrinsic("saturate", "float", 1, lambda scalar, x: clamp(scalar, x, 0, 1)),
    Intrinsic("sign", "int float", 1, lambda _, x: (x > 0) - (x < 0), INT),
    Intrinsic("step", "float", 2, lambda _, edge, x: x >= edge),
    Intrinsic("trunc", "float", 1, lambda _, x: math.trunc(x)),
]

# The others convert a double to a float.
COMPUTE_IN_DOUBLE = {"abs", "clamp", "mad", "max", "min", "saturate", "sign"}

BY_NAME = {intrinsic.name: intrinsic for intrinsic in INTRINSICS}

# Few integers are the bits of a float that arithmetic keeps exact, so these get them from one.
AS_FLOAT = Intrinsic("asfloat", "", 1, lambda scalar, x: reinterpret(x, scalar, FLOAT), FLOAT)
FROM_HALF = Intrinsic("f16tof32", "", 1, lambda _, x: reinterpret(x, UINT16, HALF), FLOAT)
ROUND_TRIPS = [
    (BY_NAME["asint"], AS_FLOAT),
    (BY_NAME["asuint"], AS_FLOAT),
    (BY_NAME["f32tof16"], FROM_HALF),
]

ATOMICS: dict[str, Callable[..., float]] = {
    "Add": operator.add,
    "And": operator.and_,
    "Exchange": lambda _, new: new,
    "Max": max,
    "Min": min,
    "Or": operator.or_,
    "Xor": operator.xor,
}


def half_bits(number: float) -> float:
    require(number != 0)
    return reinterpret(convert(number, HALF), HALF, UINT16)


def spell_call(name: str, operands: list[Expression]) -> str:
    return f"{name}({spell_list(operands)})"


def call_by_lane(intrinsic: Intrinsic, operands: list[Expression]) -> Expression:
    """The first operand has the type that all are converted to."""
    type = operands[0].numeric
    if type.scalar is DOUBLE and intrinsic.name not in COMPUTE_IN_DOUBLE:
        type = numeric(FLOAT, *type.shape)
    result = intrinsic.result or type.scalar

    def function(*numbers: float) -> float:
        checked = [fit_to_type(number, type.scalar) for number in numbers]
        return fit_to_type(intrinsic.function(type.scalar, *checked), result)

    text = spell_call(intrinsic.name, operands)
    converted = [implicit(operand, type) for operand in operands]
    return by_lane(numeric(result, *type.shape), text, converted, function)


def call(
    name: str, type: Type, operands: list[Expression], function: Callable[..., Value]
) -> Expression:
    text = spell_call(name, operands)
    return Expression(type, text, lambda machine: function(*evaluate_all(machine, operands)))


def sum_of_products(left: Iterable[float], right: Iterable[float], scalar: Scalar) -> float:
    return fit_to_type(sum(operate("*", a, b, scalar) for a, b in zip(left, right)), scalar)


def dot(left: Expression, right: Expression) -> Expression:
    scalar = left.numeric.scalar
    return call("dot", numeric(scalar), [left, right], lambda a, b: [sum_of_products(a, b, scalar)])


def cross_product(a: Value, b: Value, scalar: Scalar) -> Value:
    pairs = [(1, 2), (2, 0), (0, 1)]
    return [sum_of_products([a[i], -a[j]], [b[j], b[i]], scalar) for i, j in pairs]


def cross(left: Expression, right: Expression) -> Expression:
    return call("cross", left.type, [left, right], lambda a, b: cross_product(a, b, FLOAT))


def determinant(matrix: Expression) -> Expression:
    """Of a float2x2 or a float3x3."""

    def function(m: Value) -> Value:
        if len(m) == 4:
            return [sum_of_products([m[0], -m[1]], [m[3], m[2]], FLOAT)]
        # However the device expands it, no product rounds.
        require(all(abs(number) <= 16 and number % 0.25 == 0 for number in m))
        return [sum_of_products(m[:3], cross_product(m[3:6], m[6:], FLOAT), FLOAT)]

    return call("determinant", numeric(FLOAT), [matrix], function)


def mul(left: Expression, right: Expression) -> Expression:
    """Of vectors and matrices. A vector is a row on the left, and a column on the right."""
    scalar = left.numeric.scalar
    inner = left.numeric.shape[-1]
    columns = right.type.count // inner

    def function(a: Value, b: Value) -> Value:
        rows = [a[start : start + inner] for start in range(0, len(a), inner)]
        return [sum_of_products(row, b[c::columns], scalar) for row in rows for c in range(columns)]

    type = numeric(scalar, *left.numeric.shape[:-1], *right.numeric.shape[1:])
    return call("mul", type, [left, right], function)


def transpose(matrix: Expression) -> Expression:
    rows, columns = matrix.numeric.shape
    type = numeric(matrix.numeric.scalar, columns, rows)
    lanes = [r * columns + c for c in range(columns) for r in range(rows)]
    return call("transpose", type, [matrix], lambda value: [value[lane] for lane in lanes])


def any_or_all(name: str, operand: Expression) -> Expression:
    test = any if name == "any" else all
    return call(name, numeric(BOOL), [operand], lambda value: [int(test(value))])


def interlocked(name: str, target: Expression, operand: Expression, old: Expression) -> Expression:
    """One invocation runs, so this is a plain update."""
    scalar = target.numeric.scalar

    def evaluate(machine: Machine) -> Value:
        assert target.locate and old.locate
        location, value, result = machine.unordered(target.locate, operand.evaluate, old.locate)
        before = machine.read(location)
        machine.write(location, [fit_to_type(ATOMICS[name](before[0], value[0]), scalar)])
        machine.write(result, before)
        return []

    return Expression(VOID, spell_call(f"Interlocked{name}", [target, operand, old]), evaluate)
