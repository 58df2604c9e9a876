"""HLSL's expressions. Each function gives the type, the text and the meaning of one kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Callable

from bit_fields import cast_units, is_cast_as_list
from datatypes import Array, Field, Numeric, Shape, Struct, Type, Value, lanes_for, numeric
from machine import Location, Machine, Variable
from scalars import BOOL, COMPARISONS, INT, Scalar, convert, fit_to_type, meet, operate

Evaluate = Callable[[Machine], Value]

LEVELS = [",", "=", "?", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {symbol: level for level, symbols in enumerate(LEVELS) for symbol in symbols.split()}
UNARY = len(LEVELS)
POSTFIX = UNARY + 1

SUFFIXES = {
    "uint": "u",
    "int64_t": "ll",
    "uint64_t": "ull",
    "half": "h",
    "float": "f",
    "double": "l",
}


@dataclass
class Expression:
    type: Type
    text: str
    evaluate: Evaluate
    precedence: int = POSTFIX
    # Of an l-value.
    locate: Callable[[Machine], Location] | None = None
    is_writable: bool = False
    is_bit_field: bool = False
    # Of several lanes, or of a matrix.
    is_swizzle: bool = False
    # What stands before the name of a member, if not the text and a dot.
    qualifier: str | None = None

    @property
    def numeric(self) -> Numeric:
        assert isinstance(self.type, Numeric)
        return self.type

    def spell(self, precedence: int = PRECEDENCE["="]) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    def qualify(self, name: str) -> str:
        return f"{self.spell(POSTFIX)}.{name}" if self.qualifier is None else self.qualifier + name


def spell_list(expressions: Sequence[Expression]) -> str:
    return ", ".join(expression.spell() for expression in expressions)


def evaluate_all(machine: Machine, expressions: Sequence[Expression]) -> list[Value]:
    return machine.unordered(*(expression.evaluate for expression in expressions))


def bare_literal(scalar: Scalar, number: float) -> Expression:
    """A number without a suffix, where it meets a `scalar` and so becomes one."""
    value = [convert(number, scalar)]
    return Expression(numeric(scalar), repr(number), lambda _: value, UNARY)


def literal(scalar: Scalar, number: float) -> Expression:
    bare = bare_literal(scalar, number)
    if scalar is BOOL:
        return replace(bare, text="true" if number else "false")
    if scalar.name in SUFFIXES:
        return replace(bare, text=bare.text + SUFFIXES[scalar.name])
    return replace(bare, text=f"{scalar.name}({bare.text})", precedence=POSTFIX)


def place(
    type: Type, text: str, locate: Callable[[Machine], Location], writable: bool
) -> Expression:
    return Expression(
        type, text, lambda machine: machine.read(locate(machine)), POSTFIX, locate, writable
    )


def name_of(variable: Variable, is_writable: bool = True) -> Expression:
    own = Location(variable, range(variable.type.count))

    def locate(machine: Machine) -> Location:
        location = variable.referent or own
        machine.accesses.append((location.variable, False))
        return location

    return place(variable.type, variable.name, locate, is_writable)


def part(
    whole: Expression, type: Type, suffix: str, choose: Callable[[Machine], Sequence[int]]
) -> Expression:
    text = whole.spell(POSTFIX) + suffix
    locate_whole = whole.locate

    def evaluate(machine: Machine) -> Value:
        value, lanes = machine.unordered(whole.evaluate, choose)
        return [value[lane] for lane in lanes]

    def locate(machine: Machine) -> Location:
        assert locate_whole
        location, lanes = machine.unordered(locate_whole, choose)
        return Location(location.variable, [location.lanes[lane] for lane in lanes])

    if locate_whole:
        return place(type, text, locate, whole.is_writable)
    return Expression(type, text, evaluate)


def member(whole: Expression, field: Field) -> Expression:
    assert isinstance(whole.type, Struct)
    lanes = whole.type.lanes_of(field)
    result = part(whole, field.type, "", lambda _: lanes)
    if field.name:
        return replace(result, text=whole.qualify(field.name), is_bit_field=field.width > 0)
    text = f"({field.type.name}){result.text}"
    return replace(result, text=text, precedence=UNARY, qualifier=whole.qualify(""))


def elements_of(type: Type) -> tuple[Type, int]:
    if isinstance(type, Array):
        return type.element, type.length
    assert isinstance(type, Numeric)
    return numeric(type.scalar, *type.shape[1:]), type.shape[0]


def element(whole: Expression, index: Expression) -> Expression:
    type, length = elements_of(whole.type)

    def choose(machine: Machine) -> range:
        position = int(index.evaluate(machine)[0])
        assert 0 <= position < length
        return range(position * type.count, (position + 1) * type.count)

    return part(whole, type, f"[{index.spell()}]", choose)


def swizzle(whole: Expression, lanes: list[int], is_other_spelling: bool) -> Expression:
    source = whole.numeric
    if len(source.shape) == 2:
        cells = [divmod(lane, source.shape[1]) for lane in lanes]
        names = [f"_{r + 1}{c + 1}" if is_other_spelling else f"_m{r}{c}" for r, c in cells]
    else:
        names = [("rgba" if is_other_spelling else "xyzw")[lane] for lane in lanes]
    type = numeric(source.scalar, len(lanes)) if len(lanes) > 1 else numeric(source.scalar)
    result = part(whole, type, "." + "".join(names), lambda _: lanes)
    result.is_swizzle = len(lanes) > 1 or len(source.shape) == 2
    result.is_writable &= len(set(lanes)) == len(lanes)
    return result


def convert_value(value: Value, source: Type, target: Type) -> Value:
    if source is target:
        return value
    if (source.has_bit_fields or target.has_bit_fields) and not is_cast_as_list(source, target):
        return cast_units(value, source, target)
    lanes = lanes_for(source, target)
    return [convert(value[lane], scalar) for lane, scalar in zip(lanes, target.scalars)]


def implicit(operand: Expression, type: Type) -> Expression:
    """The conversion that the context makes, which leaves no mark in the text."""
    if operand.type is type:
        return operand
    return Expression(
        type,
        operand.text,
        lambda machine: convert_value(operand.evaluate(machine), operand.type, type),
        operand.precedence,
    )


def cast(operand: Expression, type: Type) -> Expression:
    text = f"({type.name}){operand.spell(POSTFIX)}"
    return Expression(type, text, implicit(operand, type).evaluate, UNARY)


def flatten(type: Type, text: str, items: list[Expression]) -> Expression:
    def evaluate(machine: Machine) -> Value:
        numbers = [number for value in evaluate_all(machine, items) for number in value]
        return [convert(number, scalar) for number, scalar in zip(numbers, type.scalars)]

    assert sum(item.type.count for item in items) == type.count
    return Expression(type, text, evaluate)


def construct(type: Numeric, items: list[Expression]) -> Expression:
    return flatten(type, f"{type.name}({spell_list(items)})", items)


def braces(type: Type, items: list[Expression]) -> Expression:
    return flatten(type, f"{{{spell_list(items)}}}", items)


def inner_braces(items: list[Expression]) -> Expression:
    """They group items of a list, and change nothing."""
    type = Type("", [scalar for item in items for scalar in item.type.scalars], [])
    return braces(type, items)


def by_lane(
    type: Type, text: str, operands: list[Expression], function: Callable[..., float]
) -> Expression:
    def evaluate(machine: Machine) -> Value:
        return [function(*lane) for lane in zip(*evaluate_all(machine, operands))]

    return Expression(type, text, evaluate)


def unary(symbol: str, operand: Expression) -> Expression:
    source = operand.numeric
    scalar = BOOL if symbol == "!" else INT if source.scalar is BOOL else source.scalar
    functions: dict[str, Callable[[float], float]] = {
        "!": lambda number: int(not number),
        "+": lambda number: number,
        "-": lambda number: fit_to_type(-number, scalar),
        "~": lambda number: fit_to_type(~int(number), scalar),
    }
    text = symbol + operand.spell(POSTFIX)
    result = by_lane(numeric(scalar, *source.shape), text, [operand], functions[symbol])
    return replace(result, precedence=UNARY)


def common_shape(left: Numeric, right: Numeric) -> Shape:
    if left.count == 1 or right.count == 1:
        return (right if right.count > 1 else left).shape
    return tuple(map(min, left.shape, right.shape))


def common_type(left: Numeric, right: Numeric) -> Numeric:
    return numeric(meet(left.scalar, right.scalar), *common_shape(left, right))


def operation_type(symbol: str, left: Numeric, right: Numeric) -> Numeric:
    """The usual arithmetic conversions. Unlike C, HLSL leaves 16-bit operands narrow."""
    common = common_type(left, right)
    scalar = left.scalar if symbol in ("<<", ">>") else common.scalar
    return numeric(INT if scalar is BOOL else scalar, *common.shape)


def infix(symbol: str, left: Expression, right: Expression) -> str:
    level = PRECEDENCE[symbol]
    return f"{left.spell(level)} {symbol} {right.spell(level + 1)}"


def binary(symbol: str, left: Expression, right: Expression) -> Expression:
    common = operation_type(symbol, left.numeric, right.numeric)
    result = by_lane(
        numeric(BOOL, *common.shape) if symbol in COMPARISONS else common,
        infix(symbol, left, right),
        [implicit(left, common), implicit(right, common)],
        lambda a, b: operate(symbol, a, b, common.scalar),
    )
    return replace(result, precedence=PRECEDENCE[symbol])


def holds(condition: Expression, machine: Machine) -> bool:
    return condition.evaluate(machine)[0] != 0


def short_circuit(symbol: str, left: Expression, right: Expression) -> Expression:
    def evaluate(machine: Machine) -> Value:
        if symbol == "&&":
            return [int(holds(left, machine) and holds(right, machine))]
        return [int(holds(left, machine) or holds(right, machine))]

    return Expression(numeric(BOOL), infix(symbol, left, right), evaluate, PRECEDENCE[symbol])


def conditional(condition: Expression, first: Expression, second: Expression) -> Expression:
    type = common_type(first.numeric, second.numeric)
    arms = [implicit(second, type), implicit(first, type)]
    level = PRECEDENCE["?"]
    return Expression(
        type,
        f"{condition.spell(level + 1)} ? {first.spell(level)} : {second.spell(level)}",
        lambda machine: arms[holds(condition, machine)].evaluate(machine),
        level,
    )


def logic_by_lane(symbol: str, left: Expression, right: Expression, is_legacy: bool) -> Expression:
    """`and` and `or`, which were `&&` and `||` before HLSL 2021."""
    name, test = ("and", all) if symbol == "&&" else ("or", any)
    text = (
        f"({infix(symbol, left, right)})" if is_legacy else f"{name}({spell_list([left, right])})"
    )
    type = numeric(BOOL, *common_shape(left.numeric, right.numeric))
    operands = [implicit(left, type), implicit(right, type)]
    return by_lane(type, text, operands, lambda *truths: int(test(truths)))


def select(
    condition: Expression, first: Expression, second: Expression, is_legacy: bool
) -> Expression:
    """`select`, which was `?:` before HLSL 2021."""
    arms = common_type(first.numeric, second.numeric)
    type = numeric(arms.scalar, *common_shape(condition.numeric, arms))
    operands = [implicit(condition, numeric(BOOL, *type.shape))]
    operands += [implicit(first, type), implicit(second, type)]
    text = (
        f"({conditional(condition, first, second).text})"
        if is_legacy
        else f"select({spell_list(operands)})"
    )
    return by_lane(type, text, operands, lambda truth, a, b: a if truth else b)


def comma(left: Expression, right: Expression) -> Expression:
    def evaluate(machine: Machine) -> Value:
        left.evaluate(machine)
        return right.evaluate(machine)

    return Expression(right.type, spell_list([left, right]), evaluate, PRECEDENCE[","])


def assign(target: Expression, source: Expression, symbol: str = "") -> Expression:
    """`target = source` or, with a symbol such as "+", `target += source`."""
    type = operation_type(symbol, target.numeric, source.numeric) if symbol else target.type
    operand = implicit(source, type)

    def evaluate(machine: Machine) -> Value:
        assert target.locate
        location, value = machine.unordered(target.locate, operand.evaluate)
        if symbol:
            old = convert_value(machine.read(location), target.type, type)
            value = [operate(symbol, a, b, type.scalars[0]) for a, b in zip(old, value)]
        machine.write(location, convert_value(value, type, target.type))
        return machine.read(location)

    text = f"{target.text} {symbol}= {source.spell()}"
    return Expression(target.type, text, evaluate, PRECEDENCE["="])


def increment(target: Expression, symbol: str, is_prefix: bool) -> Expression:
    def evaluate(machine: Machine) -> Value:
        assert target.locate
        location = target.locate(machine)
        old = machine.read(location)
        machine.write(location, [operate(symbol, n, 1, target.numeric.scalar) for n in old])
        return machine.read(location) if is_prefix else old

    text = symbol * 2 + target.text if is_prefix else target.text + symbol * 2
    return Expression(target.type, text, evaluate, UNARY)
