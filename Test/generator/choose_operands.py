"""Random places, operands, arguments and initializers of a given type. Each expression is tried on
the model's memory as it is made, and made anew if it is undefined there. Side effects are welcome
anywhere, since the model finds those that have no order.
"""

from __future__ import annotations

from typing import Callable

import expressions as make
from choose_types import TypeChooser
from datatypes import Array, Numeric, Shape, Struct, Type, numeric
from expressions import Expression
from machine import Machine
from scalars import (
    BOOL,
    DOUBLE,
    FLOAT,
    INT,
    INT64,
    UINT,
    Scalar,
    Undefined,
    convert,
    meet,
    require,
)
from statements import Function, Parameter, invoke
from templates import Template

ATTEMPTS = 6
BITWISE = ["&", "|", "^", "<<", ">>"]
Kind = Callable[[Numeric, int], Expression]
Filter = Callable[[Type], bool]


def is_numeric(type: Type) -> bool:
    return isinstance(type, Numeric)


class OperandChooser(TypeChooser):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.machine = Machine()
        # What can be named here, and which of that is constant.
        self.scope: list[Expression] = []
        self.constants: list[Expression] = []
        self.wants_constant = False
        # In the initializer of a `const` that need not be constant, but may be by chance.
        self.defines_const = False
        self.functions: list[Function] = []
        self.templates: list[Template] = []
        # The kinds of expression without operands, and those with.
        self.leaves: list[Kind] = []
        self.operations: list[Kind] = []

    # Places

    def index(self, length: int, depth: int) -> Expression:
        if depth < 0 or self.chance(0.5):
            return make.bare_literal(INT, self.randrange(length))
        number = self.exactly(numeric(UINT), depth - 1)
        index = make.binary("%", number, make.literal(UINT, length))
        return make.cast(index, numeric(self.scalar("int", "uint"))) if self.chance(0.2) else index

    def descend(self, whole: Expression, wanted: Filter, depth: int) -> Expression:
        """A part of a wanted type, of which `whole` must have one."""
        while not wanted(whole.type) or (
            any(map(wanted, whole.type.parts[1:])) and self.chance(0.7)
        ):
            if isinstance(whole.type, Array):
                whole = make.element(whole, self.index(whole.type.length, depth))
            else:
                assert isinstance(whole.type, Struct)
                fields = [f for f in whole.type.fields if any(map(wanted, f.type.parts))]
                whole = make.member(whole, self.choice(fields))
        return whole

    def find(self, wanted: Filter, depth: int, to_write: bool = False) -> Expression:
        require(not (self.wants_constant and to_write))
        names = self.constants if self.wants_constant else self.scope
        start = self.randrange(len(names) + 1)
        for name in names[start:] + names[:start]:
            if (name.is_writable or not to_write) and any(map(wanted, name.type.parts)):
                return self.descend(name, wanted, depth)
        raise Undefined

    def narrow(
        self, whole: Expression, shape: Shape, depth: int, to_write: bool = False
    ) -> Expression:
        """Swizzles and indexes a scalar, a vector or a matrix down to a scalar or a vector."""
        while (old := whole.numeric.shape) != shape or (shape and self.chance(0.2)):
            if len(old) > len(shape) and self.chance(0.5):
                whole = make.element(whole, self.index(old[0], depth))
                continue
            count, lanes = numeric(INT, *shape).count, range(whole.type.count)
            require(count <= len(lanes) or not to_write)
            chosen = self.sample(lanes, count) if to_write else self.choices(lanes, k=count)
            whole = make.swizzle(whole, chosen, self.chance(0.2))
            if count == 1:
                break
        return whole

    def target(self, depth: int) -> Expression:
        whole = self.find(is_numeric, depth, to_write=True)
        if whole.type.count == 1 or self.chance(0.5):
            return whole
        count = self.randint(1, min(4, whole.type.count))
        return self.narrow(whole, (count,) if count > 1 else (), depth, to_write=True)

    # Expressions of a type

    def first_defined(self, choose: Callable[[], Expression]) -> Expression:
        for _ in range(ATTEMPTS):
            mark = self.machine.mark()
            try:
                result = choose()
                result.evaluate(self.machine)
                return result
            except Undefined:
                continue
            finally:
                self.machine.undo(mark)
        raise Undefined

    def roughly(self, type: Numeric, depth: int) -> Expression:
        """Of the type's shape, and most often of its scalar."""

        def choose() -> Expression:
            kinds = self.operations if depth > 0 else self.leaves
            result = self.choice(kinds)(type, depth - 1)
            return result if result.numeric.shape == type.shape else make.cast(result, type)

        if self.wants_constant or not self.chance(0.06):
            return self.first_defined(choose)
        return self.constant(lambda: self.first_defined(choose))

    def constant(self, choose: Callable[[], Expression]) -> Expression:
        self.wants_constant = True
        try:
            return choose()
        finally:
            self.wants_constant = False

    def exactly(self, type: Numeric, depth: int) -> Expression:
        result = self.roughly(type, depth)
        return result if result.type is type else make.cast(result, type)

    def other_shape(self, shape: Shape) -> Shape:
        """One that converts to `shape`, by a splat or by truncation."""
        if self.chance(0.7) or numeric(INT, *shape).count == 1:
            return shape
        return () if self.chance(0.7) else tuple(self.randint(length, 4) for length in shape)

    def convertible(self, type: Type, depth: int) -> Expression:
        if not isinstance(type, Numeric):
            return self.aggregate(type, depth)
        if self.chance(0.08):
            return self.bare_literal(type.scalar)
        scalar = self.scalar() if self.chance(0.3) else type.scalar
        shape = self.other_shape(type.shape) if type.shape or self.chance(0.9) else self.shape()
        return self.roughly(numeric(scalar, *shape), depth)

    def aggregate(self, type: Type, depth: int) -> Expression:
        def choose() -> Expression:
            if depth >= 0 and self.chance(0.25):
                return self.call_for(lambda result: result is type, depth - 1)
            if self.chance(0.7):
                return self.find(lambda part: part.name == type.name, depth)
            if self.chance(0.4):
                return make.cast(self.roughly(numeric(self.scalar()), depth - 1), type)
            return make.cast(self.find(lambda part: part.count >= type.count, depth), type)

        return self.first_defined(choose)

    def items(self, type: Type, depth: int, wanted: Filter) -> list[Expression]:
        """For a constructor or a list: as many scalars as the type has, grouped in any way."""
        items: list[Expression] = []
        while left := type.count - sum(item.type.count for item in items):
            scalar = type.scalars[-left] if type.scalars[-left] in self.scalars else INT
            count = self.randint(1, min(left, 4))
            if self.chance(0.25):
                items.append(self.bare_literal(scalar))
            elif self.chance(0.2) and not self.wants_constant:
                items.append(self.find(lambda part: wanted(part) and part.count <= left, depth))
            else:
                item = numeric(scalar, count) if count > 1 else numeric(scalar)
                items.append(self.roughly(item, depth if len(items) < 2 else 0))
        return items

    def initializer(self, type: Type, depth: int) -> Expression:
        if self.chance(0.15 if isinstance(type, Numeric) else 0.5):
            items = self.items(type, depth - 1, lambda _: True)
            if self.chance(0.4):
                start = self.randrange(len(items))
                group = slice(start, self.randint(start + 1, len(items)))
                items[group] = [make.inner_braces(items[group])]
            return make.braces(type, items)
        return self.convertible(type, depth)

    def condition(self, depth: int) -> Expression:
        return self.roughly(numeric(BOOL if self.chance(0.85) else self.scalar()), depth)

    def bare_literal(self, scalar: Scalar) -> Expression:
        number = self.number(scalar)
        if abs(number) > 100:
            return make.literal(scalar, number)
        result = make.bare_literal(scalar, number)
        if scalar in (INT, INT64, FLOAT, DOUBLE) and self.chance(0.1):
            # Small signed numbers give the same in any width.
            other = make.bare_literal(
                scalar, self.randint(1, 4) * (1 if scalar.is_integer else 0.5)
            )
            return make.binary(self.choice("+-*/%"), result, other)
        return result

    def arguments(self, function: Function, depth: int) -> list[Expression]:
        arguments: list[Expression] = []
        for parameter in function.parameters:
            aliases = [
                other
                for other in arguments
                if other.type is parameter.variable.type and other.is_writable
            ]
            argument = (
                self.choice(aliases)
                if aliases and self.chance(0.5)
                else self.argument(parameter, depth)
            )
            require(parameter.direction == "in" or not argument.is_bit_field)
            arguments.append(argument)
        return arguments

    def argument(self, parameter: Parameter, depth: int) -> Expression:
        type = parameter.variable.type
        if parameter.direction == "in":
            return self.convertible(type, depth)
        if not isinstance(type, Numeric):
            return self.find(lambda part: part.name == type.name, depth, to_write=True)
        scalars = self.scalars if self.chance(0.4) else [type.scalar]
        is_swizzled = len(type.shape) < 2 and type.shape != (1,)

        def fits(part: Type) -> bool:
            if not isinstance(part, Numeric) or part.scalar not in scalars:
                return False
            return part.count >= type.count if is_swizzled else part.shape == type.shape

        whole = self.find(fits, depth, to_write=True)
        return self.narrow(whole, type.shape, depth, to_write=True) if is_swizzled else whole

    def call(self, function: Function, depth: int) -> Expression:
        require(not self.wants_constant)
        owner = function.owner
        this = (
            self.find(lambda part: part is owner, depth, function.changes_object) if owner else None
        )
        return invoke(function, self.arguments(function, depth), this)

    def call_for(self, wanted: Filter, depth: int) -> Expression:
        functions = [f for f in self.functions if f.result and wanted(f.result.type)]
        require(functions)
        return self.call(self.choice(functions), depth)

    def operator_for(self, scalar: Scalar) -> str:
        return self.choice(["+", "+", "-", "-", "*", "*", "/", "%"] + BITWISE * scalar.is_integer)

    def needs_small_count(self, symbol: str) -> bool:
        """A count out of range is clamped in a plain constant, which the model cannot recognize."""
        return symbol in ("<<", ">>") and (self.defines_const or self.wants_constant)

    def right_operand(self, symbol: str, type: Numeric, depth: int) -> Expression:
        """For a left operand of the type. The two meet in that type."""
        if symbol in "/%" and type.scalar.kind == "float":
            return make.literal(type.scalar, self.choice([0.5, 2.0, -2.0, 4.0]))
        if self.needs_small_count(symbol):
            return make.literal(type.scalar, self.randint(0, 15 if type.scalar is not BOOL else 1))
        # With C's types, a bare literal would widen a 16-bit operand.
        takes_type = type.scalar.bits >= 32 or (self.version == "2021" and type.scalar is not BOOL)
        if takes_type and self.chance(0.03):
            arms = [
                make.bare_literal(type.scalar, convert(self.randint(0, 9), type.scalar))
                for _ in range(2)
            ]
            return self.either(self.condition(depth), *arms)
        if takes_type and self.chance(0.2):
            return self.bare_literal(type.scalar)
        lower = [scalar for scalar in self.scalars if meet(scalar, type.scalar) is type.scalar]
        scalar = self.choice(lower) if self.chance(0.5) else type.scalar
        return self.exactly(numeric(scalar, *self.other_shape(type.shape)), depth)

    def update(self, target: Expression, depth: int) -> Expression:
        """An assignment of any kind."""
        type = target.numeric
        if self.chance(0.4):
            return make.assign(target, self.convertible(type, depth))
        if type.scalar is not BOOL and self.chance(0.25):
            return make.increment(target, self.choice("+-"), self.chance(0.5))
        other = self.scalar() if self.chance(0.3) else type.scalar
        scalar = meet(type.scalar, other)
        symbol = self.operator_for(scalar)
        require(type.scalar is not BOOL or symbol in "&|^")
        source = self.right_operand(symbol, numeric(scalar, *type.shape), depth)
        # A bare literal would take the target's type.
        if other is not type.scalar and source.type is numeric(scalar) and not source.locate:
            source = make.cast(source, source.type)
        return make.assign(target, source, symbol)

    def either(self, condition: Expression, first: Expression, second: Expression) -> Expression:
        if self.is_legacy:
            return make.select(condition, first, second, is_legacy=True)
        return make.conditional(condition, first, second)
