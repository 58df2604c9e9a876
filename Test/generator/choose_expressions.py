"""The kinds of random expression. Each gives something that a cast can make the wanted type of."""

from __future__ import annotations

from dataclasses import replace

import expressions as make
import intrinsics
from choose_operands import OperandChooser, is_numeric
from datatypes import Numeric, Type, numeric
from expressions import Expression
from scalars import (
    BOOL,
    COMPARISONS,
    FLOAT,
    require,
)


class ExpressionChooser(OperandChooser):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.leaves = [self.literals, *[self.variable] * 5]
        common = [
            self.variable,
            self.intrinsic,
            self.algebra,
            self.logic,
            self.selection,
            self.result,
        ]
        rare = [self.piece, self.constructor, self.conversion, self.unary]
        rare += [self.instance, self.side_effect, self.round_trip]
        self.operations = self.favour(
            [*[self.binary, self.binary, self.chain] * 3, *common * 2, *rare]
        )

    def literals(self, type: Numeric, _: int) -> Expression:
        if not type.shape:
            return make.literal(type.scalar, self.number(type.scalar))
        return make.construct(type, [self.bare_literal(scalar) for scalar in type.scalars])

    def variable(self, type: Numeric, depth: int) -> Expression:
        scalars = self.scalars if self.chance(0.3) else [type.scalar]

        def fits(part: Type) -> bool:
            if not isinstance(part, Numeric) or part.scalar not in scalars:
                return False
            large = len(part.shape) == 2 and all(map(int.__ge__, part.shape, type.shape))
            return large or len(type.shape) < 2

        whole = self.find(fits, depth + 1)
        return whole if len(type.shape) == 2 else self.narrow(whole, type.shape, depth + 1)

    def piece(self, type: Numeric, depth: int) -> Expression:
        require(len(type.shape) < 2)
        return self.narrow(
            self.roughly(numeric(type.scalar, *self.shape()), depth), type.shape, depth
        )

    def constructor(self, type: Numeric, depth: int) -> Expression:
        return make.construct(type, self.items(type, depth, is_numeric))

    def conversion(self, type: Numeric, depth: int) -> Expression:
        if self.chance(0.25):
            source = self.find(
                lambda part: not is_numeric(part) and part.count >= type.count, depth
            )
        elif type.shape in ((4,), (2, 2)) and self.chance(0.3):
            shape = (2, 2) if type.shape == (4,) else (4,)
            source = self.roughly(numeric(self.scalar(), *shape), depth)
        else:
            source = self.roughly(numeric(self.scalar(), *self.other_shape(type.shape)), depth)
        return make.cast(source, type)

    def unary(self, type: Numeric, depth: int) -> Expression:
        if type.scalar is BOOL:
            return make.unary("!", self.roughly(numeric(self.scalar(), *type.shape), depth))
        operand = self.roughly(type, depth)
        return make.unary(self.choice("--+" + "~~" * operand.numeric.scalar.is_integer), operand)

    def binary(self, type: Numeric, depth: int) -> Expression:
        if type.scalar is BOOL:
            type = numeric(self.scalar(), *type.shape)
            left, symbol = self.roughly(type, depth), self.choice(list(COMPARISONS))
        else:
            left = self.roughly(type, depth)
            symbol = self.operator_for(left.numeric.scalar)
        right = self.right_operand(symbol, left.numeric, depth)
        if symbol not in ("<<", ">>") and self.chance(0.4):
            left, right = right, left
        return make.binary(symbol, left, right)

    def chain(self, type: Numeric, depth: int) -> Expression:
        """Arithmetic on constants and on operands that recur, which optimizers have rules for."""
        require(type.scalar is not BOOL)
        terms = [self.exactly(type, 0), self.exactly(type, depth)]

        def term() -> Expression:
            if self.chance(0.35):
                return self.literals(self.choice([type, numeric(type.scalar)]), 0)
            chosen = self.choice(terms)
            symbol = self.choice("-~" if type.scalar.is_integer else "-")
            return make.unary(symbol, chosen) if self.chance(0.2) else chosen

        def link() -> Expression:
            operands = [terms[-1], term()]
            self.shuffle(operands)
            symbol = self.operator_for(type.scalar)
            require(not self.needs_small_count(symbol))
            return make.binary(symbol, *operands)

        for _ in range(self.randint(1, 3)):
            terms.append(self.first_defined(link))
        return terms[-1]

    def logic(self, type: Numeric, depth: int) -> Expression:
        require(type.scalar is BOOL)
        symbol = self.choice(["&&", "||"])
        if not type.shape and self.chance(0.3):
            operand = self.roughly(self.numeric(), depth)
            return intrinsics.any_or_all(self.choice(["any", "all"]), operand)
        if type.shape or self.is_legacy:
            left, right = self.roughly(type, depth), self.roughly(type, depth)
            return make.logic_by_lane(symbol, left, right, self.is_legacy)
        return make.short_circuit(symbol, self.condition(depth), self.condition(depth + 1))

    def selection(self, type: Numeric, depth: int) -> Expression:
        first = self.roughly(type, depth)
        arms = [first, self.right_operand("?", first.numeric, depth)]
        self.shuffle(arms)
        if self.chance(0.6):
            return self.either(self.condition(depth), *arms)
        condition = self.roughly(numeric(BOOL, *type.shape), depth)
        return make.select(condition, arms[0], arms[1], self.is_legacy)

    def intrinsic(self, type: Numeric, depth: int) -> Expression:
        first = self.roughly(
            numeric(self.scalar() if self.chance(0.3) else type.scalar, *type.shape), depth
        )
        fitting = [
            intrinsic
            for intrinsic in intrinsics.INTRINSICS
            if intrinsic.takes(first.numeric.scalar)
            and (intrinsic.takes_matrices or len(type.shape) < 2)
        ]
        require(fitting)
        intrinsic = self.choice(fitting)
        rest = [
            self.right_operand("?", first.numeric, depth - 1) for _ in range(intrinsic.arity - 1)
        ]
        return intrinsics.call_by_lane(intrinsic, [first, *rest])

    def round_trip(self, type: Numeric, depth: int) -> Expression:
        require(len(type.shape) < 2)
        there, back = self.choice(intrinsics.ROUND_TRIPS)
        bits = intrinsics.call_by_lane(there, [self.exactly(numeric(FLOAT, *type.shape), depth)])
        return intrinsics.call_by_lane(back, [bits])

    def algebra(self, type: Numeric, depth: int) -> Expression:
        def operand(*shape: int) -> Expression:
            return self.exactly(numeric(type.scalar, *shape), depth)

        if len(type.shape) == 2 and self.chance(0.4):
            return intrinsics.transpose(operand(*reversed(type.shape)))
        if type is numeric(FLOAT, 3) and self.chance(0.3):
            return intrinsics.cross(operand(3), operand(3))
        if type is numeric(FLOAT) and self.chance(0.3):
            return intrinsics.determinant(operand(*[self.randint(2, 3)] * 2))
        require(type.scalar is not BOOL)
        if self.chance(0.1):
            factors = [operand(*type.shape), operand()]
            product = make.binary("*", *factors)
            self.shuffle(factors)
            return replace(product, text=intrinsics.spell_call("mul", factors))
        inner = self.length()
        if not type.shape:
            return self.choice([intrinsics.dot, intrinsics.mul])(operand(inner), operand(inner))
        rows = self.randint(0, 1) if len(type.shape) == 1 else 1
        return intrinsics.mul(
            operand(*type.shape[:rows], inner), operand(inner, *type.shape[rows:])
        )

    def reshape(self, source: Expression, type: Numeric, depth: int) -> Expression:
        source = self.descend(source, is_numeric, depth)
        if len(type.shape) < 2:
            return self.narrow(source, type.shape, depth)
        return source if source.numeric.shape == type.shape else self.narrow(source, (), depth)

    def result(self, type: Numeric, depth: int) -> Expression:
        return self.reshape(self.call_for(lambda _: True, depth), type, depth)

    def instance(self, type: Numeric, depth: int) -> Expression:
        require(self.templates and not self.wants_constant)
        first = self.exactly(type, depth)
        second = self.roughly(numeric(self.scalar(), *self.choice([(), type.shape])), depth)
        return self.choice(self.templates).call(first, second, self.randint(1, 5))

    def side_effect(self, type: Numeric, depth: int) -> Expression:
        change = self.update(self.target(depth), depth)
        if self.chance(0.3):
            return make.comma(change, self.roughly(type, depth))
        return self.reshape(change, type, depth)
