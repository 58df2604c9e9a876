"""Where each scalar of a type lies in a buffer, by "Memory layout rules" in DXC's SPIR-V.rst."""

from __future__ import annotations

import struct
from dataclasses import dataclass, replace
from typing import NamedTuple

from datatypes import Array, Numeric, Struct, Type, Value, numeric
from scalars import BOOL, Scalar, wrap

REGISTER = 16


@dataclass(frozen=True)
class Rules:
    # A vector is aligned as 2 or 4 of its scalars, as in std140 and std430.
    aligns_vectors: bool = False
    # A member that is a vector is aligned as its scalar, unless it then straddles a register.
    relaxes_vectors: bool = False
    # Arrays, matrices and structs start a register.
    uses_registers: bool = False
    # Nothing lies in the padding at the end of an array, a matrix or a struct.
    pads_ends: bool = True
    is_row_major: bool = False
    # In a byte-address buffer, numbers have no gaps and all matrices have one order.
    for_numbers: Rules | None = None


STD430 = Rules(aligns_vectors=True)
STD140 = replace(STD430, uses_registers=True)

# For each flag, the rules of uniform buffers and those of storage buffers.
RULES = {
    "": (replace(STD140, relaxes_vectors=True), replace(STD430, relaxes_vectors=True)),
    "-fvk-use-gl-layout": (STD140, STD430),
    "-fvk-use-dx-layout": (
        Rules(relaxes_vectors=True, uses_registers=True, pads_ends=False),
        Rules(),
    ),
    # As in C (microsoft/DirectXShaderCompiler#7996).
    "-fvk-use-scalar-layout": (Rules(), Rules()),
}


class Layout(NamedTuple):
    alignment: int
    size: int
    # Of each scalar, in bits.
    offsets: list[int]


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def aggregate_alignment(alignment: int, rules: Rules) -> int:
    return max(alignment, REGISTER) if rules.uses_registers else alignment


def stride_of(element: Layout, rules: Rules) -> int:
    return round_up(element.size, aggregate_alignment(element.alignment, rules))


def spread(element: Layout, length: int, stride: int) -> list[int]:
    return [8 * stride * index + offset for index in range(length) for offset in element.offsets]


def repeat(element: Layout, length: int, rules: Rules) -> Layout:
    stride = stride_of(element, rules)
    size = stride * length if rules.pads_ends else stride * (length - 1) + element.size
    alignment = aggregate_alignment(element.alignment, rules)
    return Layout(alignment, size, spread(element, length, stride))


def is_matrix(type: Type) -> bool:
    """A matrix with one row or one column is a vector in SPIR-V."""
    return isinstance(type, Numeric) and len(type.shape) == 2 and min(type.shape) > 1


def lay_out_vector(type: Numeric, rules: Rules) -> Layout:
    size = type.scalar.size
    lanes = (4 if type.count == 3 else type.count) if rules.aligns_vectors else 1
    return Layout(size * lanes, size * type.count, [8 * size * lane for lane in range(type.count)])


def lay_out_line(scalar: Scalar, length: int, rules: Rules) -> Layout:
    """A row or a column. DXC aligns that of a Direct3D constant buffer as in std140."""
    return lay_out_vector(numeric(scalar, length), STD140 if rules.uses_registers else rules)


def lay_out_matrix(type: Numeric, rules: Rules) -> Layout:
    rows, columns = type.shape
    if rules.is_row_major:
        return repeat(lay_out_line(type.scalar, columns, rules), rows, rules)
    whole = repeat(lay_out_line(type.scalar, rows, rules), columns, rules)
    offsets = [whole.offsets[c * rows + r] for r in range(rows) for c in range(columns)]
    return whole._replace(offsets=offsets)


def place_member(type: Type, member: Layout, end: int, rules: Rules) -> int:
    if not rules.relaxes_vectors or not isinstance(type, Numeric) or is_matrix(type):
        return round_up(end, member.alignment)
    # DXC does not relax vectors of 64-bit scalars.
    offset = round_up(end, type.scalar.size if type.scalar.size <= 4 else member.alignment)
    straddles = offset % REGISTER + member.size > REGISTER
    return round_up(offset, REGISTER) if straddles else offset


def lay_out_struct(type: Struct, rules: Rules) -> Layout:
    alignment = aggregate_alignment(1, rules)
    offsets: list[int] = []
    end = 0
    spare_bits = 0
    for field in type.fields:
        if 0 < field.width <= spare_bits:
            offsets.append(8 * end - spare_bits)
            spare_bits -= field.width
            continue
        own = replace(rules, is_row_major="row" in field.order) if field.order else rules
        member = lay_out(field.type, replace(own, for_numbers=None))
        start = place_member(field.type, member, end, rules)
        inner = lay_out(field.type, own) if rules.for_numbers else member
        offsets += [8 * start + offset for offset in inner.offsets]
        alignment = max(alignment, member.alignment)
        end = start + member.size
        spare_bits = 8 * member.size - field.width if field.width else 0
    return Layout(alignment, round_up(end, alignment) if rules.pads_ends else end, offsets)


def lay_out(type: Type, rules: Rules) -> Layout:
    if isinstance(type, Struct):
        return lay_out_struct(type, rules)
    if isinstance(type, Array):
        return repeat(lay_out(type.element, rules), type.length, rules)
    assert isinstance(type, Numeric)
    rules = rules.for_numbers or rules
    return lay_out_matrix(type, rules) if is_matrix(type) else lay_out_vector(type, rules)


def has_straddling_field(type: Type, offsets: list[int]) -> bool:
    """A relaxed vector can straddle a register if its struct does not start one. That needs the
    scalar layout, so the compiler refuses it."""
    if isinstance(type, Array):
        count = type.element.count
        elements = [offsets[start : start + count] for start in range(0, type.count, count)]
        return any(has_straddling_field(type.element, element) for element in elements)
    if not isinstance(type, Struct):
        return False
    for field in type.fields:
        own = [offsets[lane] for lane in type.lanes_of(field)]
        is_vector = isinstance(field.type, Numeric) and not is_matrix(field.type)
        first, last = own[0] // (8 * REGISTER), own[-1] // (8 * REGISTER)
        if is_vector and own[0] % (8 * REGISTER) and first != last:
            return True
        if has_straddling_field(field.type, own):
            return True
    return False


def encode(memory: bytearray, scalars: list[Scalar], offsets: list[int], value: Value) -> None:
    bits = int.from_bytes(memory, "little")
    for scalar, offset, number in zip(scalars, offsets, value):
        mask = (1 << (32 if scalar is BOOL else scalar.bits)) - 1
        if scalar.kind == "float":
            number = int.from_bytes(struct.pack(scalar.code, number), "little")
        bits = bits & ~(mask << offset) | (int(number) & mask) << offset
    memory[:] = bits.to_bytes(len(memory), "little")


def decode(memory: bytes, scalars: list[Scalar], offsets: list[int]) -> Value:
    bits = int.from_bytes(memory, "little")
    return [
        wrap(bits >> offset, scalar)
        if scalar.is_integer
        else struct.unpack_from(scalar.code, memory, offset // 8)[0]
        for scalar, offset in zip(scalars, offsets)
    ]
