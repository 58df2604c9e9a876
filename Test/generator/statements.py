"""HLSL's statements and functions: the text and the meaning of each kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import combinations
from typing import Any, Callable, NamedTuple

from datatypes import VOID, Type, Value
from expressions import (
    Expression,
    convert_value,
    holds,
    implicit,
    place,
    spell_list,
)
from machine import Location, Machine, Variable
from scalars import require


class Jump(Enum):
    BREAK = "break"
    CONTINUE = "continue"
    RETURN = "return"


@dataclass(eq=False)
class Statement:
    # Lines, and blocks to indent. Statements may be taken out of the blocks later.
    parts: list[str | Block]
    run: Callable[[Machine], Jump | None]


Block = list[Statement]


def run_block(block: Block, machine: Machine) -> Jump | None:
    for statement in block:
        if jump := statement.run(machine):
            return jump
    return None


def spell_block(block: Block) -> Iterator[str]:
    for statement in block:
        for part in statement.parts:
            if isinstance(part, str):
                yield "    " + part
            else:
                yield from ("    " + line for line in spell_block(part))


def simple(text: str, action: Callable[[Machine], object], jump: Jump | None = None) -> Statement:
    def run(machine: Machine) -> Jump | None:
        action(machine)
        return jump

    return Statement([text + ";"], run)


def perform(expression: Expression) -> Statement:
    return simple(expression.text, expression.evaluate)


def declare(variable: Variable, initializer: Expression, prefix: str = "") -> Statement:
    value = implicit(initializer, variable.type)
    text = f"{prefix}{variable.type.declare(variable.name)} = {initializer.spell()}"
    return simple(text, lambda machine: machine.set(variable, value.evaluate(machine)))


def declare_static(variable: Variable, initializer: Expression) -> Statement:
    """A static local, which is initialized when control first passes it."""
    first = declare(variable, initializer, "static ")
    return Statement(first.parts, lambda m: first.run(m) if None in variable.cells else None)


def leave(jump: Jump) -> Statement:
    return simple(jump.value, lambda _: None, jump)


def give_back(result: Variable, source: Expression) -> Statement:
    value = implicit(source, result.type)
    text = f"return {source.text}"
    return simple(text, lambda machine: machine.set(result, value.evaluate(machine)), Jump.RETURN)


def compound(block: Block) -> Statement:
    return Statement(["{", block, "}"], lambda machine: run_block(block, machine))


def branch(attribute: str, condition: Expression, first: Block, second: Block) -> Statement:
    otherwise: list[str | Block] = ["} else {", second] if second else []
    return Statement(
        [f"{attribute}if ({condition.text}) {{", first, *otherwise, "}"],
        lambda machine: run_block(first if holds(condition, machine) else second, machine),
    )


class Loop(NamedTuple):
    """What stands around a loop's body, and which parts run when."""

    head: str
    tail: str
    start: Statement
    test_before: Expression | None = None
    step: Expression | None = None
    test_after: Expression | None = None


def loop(form: Loop, body: Block) -> Statement:
    def run(machine: Machine) -> Jump | None:
        form.start.run(machine)
        while not form.test_before or holds(form.test_before, machine):
            jump = run_block(body, machine)
            if jump in (Jump.BREAK, Jump.RETURN):
                return jump if jump is Jump.RETURN else None
            if form.step:
                form.step.evaluate(machine)
            if form.test_after and not holds(form.test_after, machine):
                break
        return None

    return Statement([*form.head.split("\n"), body, form.tail], run)


def switch(selector: Expression, cases: list[tuple[int | None, Block]]) -> Statement:
    """A label of None is the default."""
    labels = [label for label, _ in cases]
    parts: list[str | Block] = [f"switch ({selector.text}) {{"]
    for label, block in cases:
        parts += ["default:" if label is None else f"case {label}:", block]

    def run(machine: Machine) -> Jump | None:
        value = int(selector.evaluate(machine)[0])
        label = value if value in labels else None
        for _, block in cases[labels.index(label) :] if label in labels else []:
            if jump := run_block(block, machine):
                return None if jump is Jump.BREAK else jump
        return None

    return Statement([*parts, "    ;", "}"], run)


class Parameter(NamedTuple):
    # "in", "out" or "inout".
    direction: str
    variable: Variable


@dataclass
class Function:
    name: str
    parameters: list[Parameter]
    result: Variable | None
    # The struct of a method, and where its object is during a call.
    owner: Type | None = None
    this: Location | None = None
    changes_object: bool = False
    body: Block = field(default_factory=list)

    def signature(self, scope: str = "") -> str:
        parameters = [f"{way} {v.type.declare(v.name)}" for way, v in self.parameters]
        result = self.result.type.name if self.result else "void"
        return f"{result} {scope}{self.name}({', '.join(parameters)})"

    def spell(self) -> list[str]:
        scope = f"{self.owner.name}::" if self.owner else ""
        return [self.signature(scope), "{", *spell_block(self.body), "}", ""]

    def name_of_this(self) -> Expression:
        def locate(machine: Machine) -> Location:
            assert self.this
            machine.accesses.append((self.this.variable, False))
            return self.this

        assert self.owner
        return place(self.owner, "this", locate, self.changes_object)


def materialize(value: Expression) -> Expression:
    temporary = Variable(value.text, value.type)

    def locate(machine: Machine) -> Location:
        machine.set(temporary, value.evaluate(machine))
        return Location(temporary, range(value.type.count))

    return place(value.type, value.text, locate, False)


def require_apart(outputs: list[Location]) -> None:
    """DXC's back ends disagree on a local that is passed twice."""
    for a, b in combinations(outputs, 2):
        require(
            a.variable is not b.variable or not a.variable.function or not {*a.lanes} & {*b.lanes}
        )


def invoke(function: Function, arguments: list[Expression], this: Expression | None) -> Expression:
    """An output of the parameter's type goes by reference, unless it is a swizzle. Any other is
    copied in, and copied back from left to right."""
    pairs = list(zip(function.parameters, arguments))
    steps = [a.evaluate if way == "in" else a.locate for (way, _), a in pairs]
    steps += [this.locate or materialize(this).locate] if this else []

    def run(machine: Machine, given: list[Any]) -> None:
        copies = []
        for ((way, variable), argument), source in zip(pairs, given):
            if way == "in":
                machine.set(variable, convert_value(source, argument.type, variable.type))
            elif argument.type.name == variable.type.name and not argument.is_swizzle:
                variable.referent = source
            else:
                copies.append((variable, argument.type, source))
                value = machine.read(source)
                machine.set(variable, convert_value(value, argument.type, variable.type))
        if function.result:
            machine.forget(function.result)
        run_block(function.body, machine)
        for variable, type, target in copies:
            machine.write(target, convert_value(machine.get(variable), variable.type, type))

    def evaluate(machine: Machine) -> Value:
        given = machine.unordered(*(step for step in steps if step))
        start = len(machine.accesses)
        function.this = given.pop() if this else None
        require_apart([source for ((way, _), _), source in zip(pairs, given) if way != "in"])
        try:
            run(machine, given)
        finally:
            for _, variable in function.parameters:
                variable.referent = None
        machine.hide_locals(function.name, start)
        return machine.get(function.result) if function.result else []

    type = function.result.type if function.result else VOID
    name = this.qualify(function.name) if this else function.name
    return Expression(type, f"{name}({spell_list(arguments)})", evaluate)
