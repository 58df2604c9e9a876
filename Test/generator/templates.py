"""Function templates, whose one body means something else for each set of arguments."""

from __future__ import annotations

from dataclasses import dataclass

from datatypes import Value
from expressions import (
    Expression,
    bare_literal,
    binary,
    evaluate_all,
    implicit,
    spell_list,
)
from machine import Machine
from scalars import INT


@dataclass
class Template:
    name: str
    inner: str
    outer: str

    def spell(self) -> list[str]:
        return [
            f"template <int N, typename A, typename B> A {self.name}(A a, B b)",
            "{",
            f"    return (a {self.inner} b) {self.outer} N;",
            "}",
            "",
        ]

    def call(self, first: Expression, second: Expression, number: int) -> Expression:
        def evaluate(machine: Machine) -> Value:
            a, b = evaluate_all(machine, [first, second])
            inner = binary(
                self.inner,
                Expression(first.type, "a", lambda _: a),
                Expression(second.type, "b", lambda _: b),
            )
            body = binary(self.outer, inner, bare_literal(INT, number))
            return implicit(body, first.type).evaluate(machine)

        text = f"{self.name}<{number}>({spell_list([first, second])})"
        return Expression(first.type, text, evaluate)
