"""What SPIR-V's arithmetic computes on 32-bit scalars, for spirv_interpreter.py. An integer is
held unsigned. A GLSL.std.450 instruction has its own name here.
"""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable
from typing import Any

Operation = Callable[..., Any]


def signed(word: int) -> int:
    return word - (word >> 31 << 32)


def bits_of(value: float) -> int:
    if isinstance(value, float):
        return int.from_bytes(struct.pack("<f", value), "little")
    return value


def float_of(word: int) -> float:
    return float(struct.unpack("<f", word.to_bytes(4, "little"))[0])


def rounded(value: float) -> float:
    try:
        return float_of(bits_of(float(value)))
    except OverflowError:
        return math.copysign(math.inf, value)


def on_signed(operation: Operation) -> Operation:
    return lambda *words: operation(*map(signed, words))


def on_floats(comparison: Operation, if_unordered: bool) -> Operation:
    return lambda a, b: if_unordered if math.isnan(a) or math.isnan(b) else comparison(a, b)


def shift_count(count: int) -> int:
    if not 0 <= count < 32:
        raise ArithmeticError(f"a shift by {count}")
    return count


ORDERS = {
    "LessThan": operator.lt,
    "LessThanEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanEqual": operator.ge,
}
EQUALITIES = {"Equal": operator.eq, "NotEqual": operator.ne}

# The caller wraps or rounds each result to its type.
OPERATIONS: dict[str, Operation] = {
    **{f"U{name}": order for name, order in ORDERS.items()},
    **{f"S{name}": on_signed(order) for name, order in ORDERS.items()},
    **{f"{kind}{name}": test for name, test in EQUALITIES.items() for kind in ("I", "Logical")},
    **{f"FOrd{name}": on_floats(test, False) for name, test in (ORDERS | EQUALITIES).items()},
    **{f"FUnord{name}": on_floats(test, True) for name, test in (ORDERS | EQUALITIES).items()},
    **dict.fromkeys(("IAdd", "FAdd"), operator.add),
    **dict.fromkeys(("ISub", "FSub"), operator.sub),
    **dict.fromkeys(("IMul", "FMul"), operator.mul),
    **dict.fromkeys(("SNegate", "FNegate"), operator.neg),
    **dict.fromkeys(("BitwiseAnd", "LogicalAnd"), operator.and_),
    **dict.fromkeys(("BitwiseOr", "LogicalOr"), operator.or_),
    **dict.fromkeys(("ConvertFToU", "ConvertFToS"), int),
    "BitwiseXor": operator.xor,
    "Not": operator.invert,
    "LogicalNot": operator.not_,
    "UDiv": operator.floordiv,
    "UMod": operator.mod,
    "SDiv": on_signed(lambda a, b: int(a / b)),
    "ShiftLeftLogical": lambda a, b: a << shift_count(b),
    "ShiftRightLogical": lambda a, b: a >> shift_count(b),
    "ShiftRightArithmetic": lambda a, b: signed(a) >> shift_count(b),
    "BitCount": lambda a: bin(a).count("1"),
    "FindILsb": lambda a: (a & -a).bit_length() - 1,
    "UMin": min,
    "UMax": max,
    "SMin": on_signed(min),
    "SMax": on_signed(max),
    "FAbs": abs,
    "IsNan": math.isnan,
    "ConvertUToF": float,
    "ConvertSToF": on_signed(float),
}

# For each subgroup operation, how it combines two values. Zero is the identity of each.
COMBINATIONS: dict[str, Operation] = {
    "GroupNonUniformIAdd": lambda a, b: (a + b) % 2**32,
    "GroupNonUniformUMax": max,
    "GroupNonUniformBitwiseXor": operator.xor,
}
