"""Random statements and functions. A statement runs on the model as soon as it is made, so the
next is chosen for the values that it leaves. One that holds others then runs again as a whole.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Callable

import expressions as make
import statements
from choose_expressions import ExpressionChooser
from choose_operands import ATTEMPTS
from datatypes import Array, Numeric, Type, numeric
from expressions import Expression
from intrinsics import ATOMICS, interlocked
from machine import Location, Variable
from records import show
from scalars import INT, UINT, Scalar, Undefined, require
from statements import Block, Function, Jump, Loop, Parameter, Statement, run_block

EXPRESSION_DEPTH = 2
DEEPEST_NESTING = 3
MOST_SCALARS_SHOWN = 16


def has_scalar(scalar: Scalar, type: Type) -> bool:
    return isinstance(type, Numeric) and type.scalar is scalar


class StatementChooser(ExpressionChooser):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.function = Function("", [], None)
        self.jumps = [Jump.RETURN]
        self.nesting = 0
        self.simple = self.favour(self.SIMPLE)
        # What atomics work on.
        self.shared: list[Expression] = []
        # Each makes a store to a byte-address buffer.
        self.stores: list[Callable[[], Expression]] = []

    def defined(self, choose: Callable[[], Block]) -> Block:
        """Chooses until the statements are defined, and leaves their effects."""
        names = len(self.scope), len(self.constants)
        for _ in range(ATTEMPTS if self.nesting else sys.maxsize):
            mark = self.machine.mark()
            try:
                with self.machine.trial():
                    block = choose()
                run_block(block, self.machine)
                return block
            except Undefined:
                self.machine.undo(mark)
                del self.scope[names[0] :], self.constants[names[1] :]
        raise Undefined

    @contextmanager
    def inner_scope(self, *jumps: Jump) -> Iterator[None]:
        outer = self.scope, self.constants, self.jumps
        self.scope, self.constants = self.scope[:], self.constants[:]
        self.jumps = [*self.jumps, *jumps]
        self.nesting += 1
        try:
            with self.machine.trial():
                yield
        finally:
            self.scope, self.constants, self.jumps = outer
            self.nesting -= 1

    def statements(self, count: int) -> Block:
        kinds = self.simple + self.COMPOUND * (self.nesting < DEEPEST_NESTING)
        blocks = [self.defined(lambda: self.choice(kinds)(self)) for _ in range(count)]
        return [statement for block in blocks for statement in block]

    def block(self, *jumps: Jump, ending: float = 0.0) -> Block:
        with self.inner_scope(*jumps):
            block = self.statements(self.choice([1, 1, 2]))
            return block + self.defined(self.jump) if self.chance(ending) else block

    def local(self, type: Type, stem: str = "v") -> Variable:
        return Variable(self.name(stem), type, self.function.name)

    def show_part(self, name: Expression) -> Block:
        return show(self.descend(name, lambda part: part.count <= MOST_SCALARS_SHOWN, -1))

    def show_changes(self, statement: Statement) -> Block:
        """The statement, and records of a variable that it changes."""
        start = len(self.machine.journal)
        with self.machine.trial():
            statement.run(self.machine)
            changed = {variable.name for variable, _ in self.machine.journal[start:]}
        names = [name for name in self.scope if name.text in changed]
        small = [name for name in names if name.type.count <= MOST_SCALARS_SHOWN]
        return [statement, *(show(self.choice(small)) if small else [])]

    # The kinds of statement

    def declaration(self) -> Block:
        variable = self.local(self.type())
        storage = self.choice(["", "", "", "", "", "const ", "const ", "static ", "precise "])
        name = make.name_of(variable, storage != "const ")
        if storage == "const " and self.chance(0.7):
            initializer = self.constant(
                lambda: self.initializer(variable.type, EXPRESSION_DEPTH + 1)
            )
            self.constants.append(name)
        else:
            self.defines_const = storage == "const "
            try:
                initializer = self.initializer(variable.type, EXPRESSION_DEPTH)
            finally:
                self.defines_const = False
        self.scope.append(name)
        if storage == "static ":
            variable.function = ""
            return [statements.declare_static(variable, initializer), *self.show_part(name)]
        return [
            statements.declare(variable, initializer, storage + self.order(variable.type)),
            *self.show_part(name),
        ]

    def assignment(self) -> Block:
        return self.show_changes(statements.perform(self.update(self.target(1), EXPRESSION_DEPTH)))

    def copy(self) -> Block:
        if self.chance(0.4):
            return [statements.perform(self.choice(self.stores)())]
        target = self.find(lambda part: len(part.parts) > 1, 1, to_write=True)
        return self.show_changes(
            statements.perform(make.assign(target, self.aggregate(target.type, 1)))
        )

    def atomic(self) -> Block:
        scalar = self.choice([INT, UINT])
        type = numeric(scalar)
        shared = self.choice(self.shared)
        require(any(has_scalar(scalar, part) for part in shared.type.parts))
        target = self.descend(shared, partial(has_scalar, scalar), 1)
        require(not target.is_bit_field and len(target.numeric.shape) < 2)
        old = self.local(type)
        name = self.choice(list(ATOMICS))
        call = interlocked(
            name, self.narrow(target, (), 1), self.exactly(type, 1), make.name_of(old)
        )
        start = statements.declare(old, make.bare_literal(scalar, 0))
        return [start, statements.perform(call), *show(make.name_of(old))]

    def call_statement(self) -> Block:
        require(self.functions)
        call = self.call(self.choice(self.functions), 1)
        if not call.type.count:
            return self.show_changes(statements.perform(call))
        variable = self.local(call.type)
        block = self.show_changes(statements.declare(variable, call))
        return block + self.show_part(make.name_of(variable))

    def jump(self) -> Block:
        jump = self.choice(self.jumps)
        return self.give_back() if jump is Jump.RETURN else [statements.leave(jump)]

    def give_back(self) -> Block:
        if result := self.function.result:
            return [statements.give_back(result, self.convertible(result.type, EXPRESSION_DEPTH))]
        return [statements.leave(Jump.RETURN)]

    def early_exit(self) -> Block:
        require(self.nesting > 0)
        return [statements.branch("", self.condition(1), self.jump(), [])]

    def branch(self) -> Block:
        attribute = self.choice(["", "", "[branch] ", "[flatten] "])
        condition = self.condition(EXPRESSION_DEPTH)
        second = self.block(ending=0.2) if self.chance(0.5) else []
        return [statements.branch(attribute, condition, self.block(ending=0.3), second)]

    def loop_form(self, counter: Variable) -> Loop:
        """Only the form changes the counter, so every loop ends."""
        name = make.name_of(counter)
        scalar = name.numeric.scalar
        attribute = self.choice(["", "", "[loop] ", "[unroll] "])
        limit = make.literal(scalar, self.randint(1, 3))
        if self.chance(0.5):
            number = make.binary("&", self.exactly(numeric(UINT), 0), make.literal(UINT, 3))
            limit = make.cast(number, name.type)
        start = statements.declare(counter, make.bare_literal(scalar, 0))
        step = make.increment(name, "+", self.chance(0.5))
        kind = self.choice(["up", "up", "down", "while", "do", "endless"])
        test = make.binary("<", name if kind == "up" else step, limit)
        if kind == "down":
            start = statements.declare(counter, limit)
            step = make.assign(name, make.bare_literal(scalar, 1), "-")
            test = make.binary(self.choice([">", "!="]), name, make.bare_literal(scalar, 0))
        if self.chance(0.25) and not self.is_legacy:
            test = make.short_circuit("&&", test, self.condition(1))
        if self.chance(0.15):
            step = make.comma(step, self.update(self.target(0), 0))
        first = f"{start.parts[0]}\n{attribute}"
        if kind == "while":
            return Loop(f"{first}while ({test.text}) {{", "}", start, test)
        if kind == "do":
            return Loop(f"{first}do {{", f"}} while ({test.text});", start, test_after=test)
        if kind == "endless":
            return Loop(f"{first}for (;;) {{\n    if (!({test.text})) break;", "}", start, test)
        head = f"{attribute}for ({start.parts[0]} {test.text}; {step.text}) {{"
        return Loop(head, "}", start, test, step)

    def loop(self) -> Block:
        counter = self.local(numeric(self.scalar("int", "uint")), "i")
        form = self.loop_form(counter)
        with self.inner_scope(Jump.BREAK, Jump.CONTINUE, Jump.CONTINUE):
            form.start.run(self.machine)
            self.scope += [make.name_of(counter, is_writable=False)] * 3
            body = self.statements(self.randint(1, 3))
            if self.chance(0.1):
                body += self.defined(self.jump)
        return [statements.loop(form, body)]

    def switch(self) -> Block:
        type = numeric(self.scalar("int", "uint") if self.chance(0.3) else INT)
        selector = make.binary("%", self.exactly(type, 1), make.literal(type.scalar, 4))
        with self.machine.trial():
            taken = int(selector.evaluate(self.machine)[0])
        others = self.sample([None, None, *range(-2 if type.scalar.kind == "int" else 0, 4)], 2)
        labels = list(dict.fromkeys([*others, *[taken] * self.chance(0.6)]))
        self.shuffle(labels)
        cases = []
        for label in labels:
            block = (
                [statements.compound(self.block(Jump.BREAK, ending=0.2))]
                if self.chance(0.8)
                else []
            )
            cases.append((label, block + [statements.leave(Jump.BREAK)] * self.chance(0.5)))
        return [statements.switch(selector, cases)]

    SIMPLE = [*[declaration, assignment] * 3, *[call_statement, early_exit] * 2, copy, atomic]
    COMPOUND = [branch, loop, switch]

    # Functions

    def parameter(self) -> Parameter:
        direction = self.choice(["in", "in", "inout", "inout", "out"])
        # A method is declared before the structs that follow its own.
        type = self.numeric() if self.function.owner or self.chance(0.6) else self.type()
        return Parameter(direction, self.local(type, "p"))

    def enter(self, function: Function) -> None:
        """Brings the parameters into scope, with values to choose the body for."""
        if function.owner:
            sample = self.local(function.owner)
            self.machine.set(sample, self.value(sample.type))
            function.this = Location(sample, range(sample.type.count))
            self.scope += [
                function.name_of_this(),
                replace(function.name_of_this(), qualifier=""),
            ] * 2
        for direction, variable in function.parameters:
            name = make.name_of(variable)
            if direction == "out":
                function.body += self.defined(partial(self.fill, name))
            else:
                self.machine.set(variable, self.value(variable.type))
            self.scope += [name] * 2

    def fill(self, name: Expression) -> Block:
        return [statements.perform(make.assign(name, self.convertible(name.type, 1)))]

    def new_function(self) -> Function:
        function = self.function = Function(self.name("function"), [], None)
        owner = self.choice(self.structs)
        if self.chance(0.35) and not owner.is_instance:
            function.owner = owner
            function.changes_object = self.chance(0.6)
        function.parameters = [self.parameter() for _ in range(self.randint(1, 3))]
        result = self.numeric() if function.owner else self.type()
        if not isinstance(result, Array) and self.chance(0.8):
            function.result = self.local(result)
        with self.inner_scope():
            self.enter(function)
            function.body += self.statements(self.randint(1, 3))
            function.body += self.defined(self.give_back)
        return function
