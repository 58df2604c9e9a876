"""Casts from and to types with bit-fields, which move the scalars that those are stored in."""

from __future__ import annotations

from dataclasses import replace

from datatypes import Array, Struct, Type, Value
from scalars import convert, require, wrap


def is_cast_as_list(source: Type, target: Type) -> bool:
    """DXC then gives each bit-field a value."""
    if isinstance(source, Struct) and isinstance(target, Struct):
        return [f.type.name for f in source.fields] == [f.type.name for f in target.fields]
    return isinstance(source, Array)


def read_units(value: Value, source: Type, count: int) -> Value:
    """The first `count` scalars, with its whole unit for each bit-field. The model does not know
    the bits that belong to no field."""
    numbers: Value = []
    for scalar, widths in source.units:
        if len(numbers) >= count:
            break
        if not widths:
            numbers.append(value[len(numbers)])
            continue
        require(sum(widths) == scalar.bits)
        word = 0
        for number, width in reversed(list(zip(value[len(numbers) :], widths))):
            word = word << width | int(number) % (1 << width)
        numbers += [wrap(word, scalar)] * len(widths)
    return numbers


def cast_units(value: Value, source: Type, target: Type) -> Value:
    # DXC's back ends disagree on these.
    require(not (source.has_bit_fields and target.has_bit_fields))
    count = len(target.units)
    numbers = read_units(value, source, count)
    result: Value = []
    for number, (scalar, widths) in zip(
        numbers * count if source.count == 1 else numbers, target.units
    ):
        number = convert(number, scalar)
        result += [] if widths else [number]
        for width in widths:
            result.append(wrap(int(number), replace(scalar, bits=width)))
            number = int(number) >> width
    return result
