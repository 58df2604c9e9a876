"""How a program shows its values: four scalars at a time, to record().

Stores are what lavapipe compiles most slowly, so the records are mixed into one word. With RECORDS
defined, each is stored too, which tells where a program first goes wrong.
"""

from __future__ import annotations

from collections.abc import Iterator

from datatypes import Numeric, Struct, numeric
from expressions import Expression, bare_literal, construct, element, elements_of, member
from machine import Machine, Record
from scalars import DOUBLE, FLOAT, UINT, UINT64, Scalar, reinterpret, wrap
from statements import Statement, simple

# The sign of a float is taken by a comparison, since a device need not keep that of a zero.
PRELUDE = """\
[[vk::binding(0)]] RWStructuredBuffer<uint4> results;
static uint digest;
static uint count;

void record(uint4 words)
{
    digest = (digest ^ digest >> 15) * 2654435761u + dot(words, uint4(1, 7, 61, 251));
#ifdef RECORDS
    results[++count] = words;
#endif
}

void record(float4 numbers)
{
    record(asuint(numbers) << 1 | uint4(numbers < 0));
}

void record(uint64_t4 numbers)
{
    record(uint4(numbers));
    record(uint4(numbers >> 32));
}

void record(double4 numbers)
{
    uint4 low, high;
    asuint(numbers, low, high);
    record(low);
    record(high << 1 | uint4(numbers < 0));
}
"""


def digest_of(records: list[Record]) -> int:
    digest = 0
    for (x, y, z, w), _ in records:
        digest = wrap((digest ^ digest >> 15) * 2654435761 + x + 7 * y + 61 * z + 251 * w, UINT)
    return digest


def words_of(number: float, scalar: Scalar) -> list[int]:
    """A word for each record that a lane of this type is in."""
    unsigned = UINT64 if scalar.bits == 64 else UINT
    bits = int(reinterpret(number, scalar, unsigned))
    words = [wrap(bits >> shift, UINT) for shift in range(0, scalar.bits, 32)]
    if scalar.kind == "float":
        words[-1] = wrap(words[-1] << 1 | (number < 0), UINT)
    return words


def carrier_of(scalar: Scalar) -> Scalar:
    if scalar.kind == "float":
        return DOUBLE if scalar is DOUBLE else FLOAT
    return UINT64 if scalar.bits == 64 else UINT


def vectors_in(whole: Expression) -> Iterator[Expression]:
    if isinstance(whole.type, Struct):
        for field in whole.type.fields:
            yield from vectors_in(member(whole, field))
    elif isinstance(whole.type, Numeric) and whole.type.count <= 4:
        yield whole
    else:
        for index in range(elements_of(whole.type)[1]):
            yield from vectors_in(element(whole, bare_literal(UINT, index)))


def record(scalar: Scalar, items: list[Expression]) -> Statement:
    padding = [bare_literal(scalar, 0)] * (4 - sum(item.type.count for item in items))
    vector = construct(numeric(scalar, 4), items + padding)
    text = f"record({vector.text})"

    def action(machine: Machine) -> None:
        value = vector.evaluate(machine)
        for words in zip(*(words_of(number, scalar) for number in value)):
            machine.record(list(words), f"{text}, which is {value}")

    return simple(text, action)


def show(whole: Expression) -> list[Statement]:
    """Records every scalar of an expression that has no side effects."""
    groups: list[tuple[Scalar, list[Expression]]] = []
    for vector in vectors_in(whole):
        carrier = carrier_of(vector.numeric.scalar)
        for scalar, items in groups:
            if scalar is carrier and sum(item.type.count for item in [*items, vector]) <= 4:
                items.append(vector)
                break
        else:
            groups.append((carrier, [vector]))
    return [record(scalar, items) for scalar, items in groups]
