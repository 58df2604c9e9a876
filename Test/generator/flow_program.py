"""Chooses small programs that are dense in control flow, calls and aggregates, for differential.py.

No model runs them, so they are defined by construction. Every variable is initialized, every index
is in range, and every loop has a counter that its body cannot write. An invocation writes only its
own element of each buffer and of groupshared memory. It reads another's only between two barriers,
where flow is uniform. Wave operations rely on maximal reconvergence, which leaves open who is
together in a switch, so none is in one.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import NamedTuple

import flow_language as language
from flow_expressions import FLOAT_FORMS, Expressions, Function, Variable
from flow_language import INVOCATIONS, declarator
from flow_tree import Node, Text, joined, listed, optional

DEEPEST = 4
LOCAL_TYPES = ["uint"] * 3 + ["bool", "uint4", "uint[2]", "uint[3]", "Inner", "Inner", "Outer"]
PASSED_TYPES = ["uint"] * 6 + ["uint4", "uint[2]", "Inner", "Inner", "Outer"]
RESULT_TYPES = ["uint"] * 4 + ["void", "void", "bool", "bool", "uint4", "Inner"]
RESULT = "Out[id] = hash;\n"


class Context(NamedTuple):
    depth: int
    # The statements that may leave from here: "break", "continue" and "return".
    exits: tuple[str, ...]
    # Whether all invocations come here together.
    is_uniform: bool = False

    def inside(self, *exits: str) -> Context:
        return Context(self.depth + 1, self.exits + exits)


class FlowProgram(Expressions):
    def __init__(self, seed: int, size: int) -> None:
        super().__init__(seed, is_glsl=seed % 4 == 3, has_floats=seed % 8 == 2)
        self.name = f"{seed}.comp" if self.is_glsl else f"{seed}.hlsl"
        self.options: tuple[str, ...] = ("--target-env", "vulkan1.1")
        if not self.is_glsl:
            self.options += ("-T", "cs_6_6", "-no-warnings", "-fspv-enable-maximal-reconvergence")
        if self.has_floats:
            self.options += ("-Gis",)
        self.has_barriers = self.chance(0.1)
        self.names = 0
        self.result = "void"
        self.is_main = False
        # Swarm testing: each program favours some kinds of statement, and lacks others.
        self.bias = self.random.choices([0, 1, 1, 3], k=len(self.weights(Context(0, ()))))
        self.methods: list[Text] = []
        self.first_static = 0
        self.source = self.program(size)
        special = struct.pack("4f", float("nan"), -0.0, float("inf"), 0.0)
        self.buffers = [
            (False, bytes(4 * (INVOCATIONS + 1))),
            (False, self.small_words(language.OUTER_BYTES * INVOCATIONS)),
            (True, special + self.small_words(language.CONSTANTS_BYTES - len(special))),
        ]

    def small_words(self, size: int) -> bytes:
        return struct.pack(f"{size // 4}I", *self.random.choices(range(8), k=size // 4))

    def new_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def hint(self, *names: str) -> Text:
        name = self.random.choice(names)
        if self.is_glsl:
            name = {"loop": "[dont_unroll]", "branch": "[dont_flatten]"}.get(
                name, name and f"[{name}]"
            )
        return optional(f"[{name}] ") if name else ""

    def local_type(self) -> str:
        if self.has_floats and self.chance(0.4):
            return "float"
        return "uint" if self.chance(self.focus) else self.random.choice(LOCAL_TYPES)

    def declaration(self, _: Context) -> Text:
        kind = self.local_type()
        name = self.new_name("v")
        text = optional(declarator(kind, name), " = ", self.initializer(kind), ";\n")
        self.variables.append(Variable(name, kind))
        return text

    def assignment(self, _: Context) -> Text:
        kind = self.local_type()
        place = self.place(kind, to_write=True)
        if not place:
            kind, place = "uint", self.target("uint")
        if kind == "uint4" and self.chance(0.7):
            written, read = ("".join(self.random.sample("xyzw", 2)) for _side in range(2))
            return optional(place, f".{written} = ", self.value(kind, 1), f".{read};\n")
        operator = self.random.choice(["=", "=", "+=", "+=", "^=", "-="]) if kind == "uint" else "="
        return optional(place, f" {operator} ", self.value(kind), ";\n")

    def observation(self, _: Context) -> Text:
        if self.chance(0.03):
            return optional(f"InterlockedAdd(Out[{INVOCATIONS}], ", self.value("uint", 1), ");\n")
        return optional("hash = hash * 31u + ", self.value("uint", 1), ";\n")

    def float_observation(self) -> Text:
        form = self.random.choice(FLOAT_FORMS[self.random.choice(["uint", "bool"])])
        return optional("hash = hash * 31u + uint(", *self.fill(form, 1), ");\n")

    def call_statement(self, context: Context) -> Text:
        callees = self.affordable()
        if not callees:
            return self.assignment(context)
        function = self.random.choice([f for f in callees if f.name not in self.called] or callees)
        return self.observed_call(function)

    def observed_call(self, function: Function) -> Text:
        call = self.call(function)
        if function.result == "void":
            return optional(*call, ";\n")
        if function.result == "bool":
            return optional("if (", *call, ") hash += 5u;\n")
        return optional(self.target(function.result), " = ", *call, ";\n")

    def jump(self, context: Context) -> Text:
        keyword = self.random.choice(context.exits)
        if keyword == "return" and self.result != "void":
            return optional("return ", self.value(self.result, 1), ";\n")
        return optional(RESULT if keyword == "return" and self.is_main else "", f"{keyword};\n")

    def early_exit(self, context: Context) -> Text:
        if not context.exits:
            return self.observation(context)
        condition = self.condition()
        before = self.block(context.inside(), self.random.randrange(2))
        return optional("if (", condition, ") {\n", before, self.jump(context), "}\n")

    def arm(self, context: Context) -> Text:
        body = self.block(context, self.random.randint(1, 2))
        return optional(body, self.jump(context)) if context.exits and self.chance(0.2) else body

    def branch(self, context: Context) -> Text:
        parts = [self.hint("", "", "", "branch", "flatten"), "if (", self.condition(), ") {\n"]
        parts.append(self.arm(context.inside()))
        if self.chance(0.5):
            parts += ["} else {\n", self.arm(context.inside())]
        return optional(*parts, "}\n")

    def switch(self, context: Context) -> Text:
        parts = ["switch (", self.value("uint", 1), " & 3u) {\n"]
        allowed_waves, self.allows_waves = self.allows_waves, False
        labels = self.random.sample(["case 0u", "case 1u", "case 2u", "case 3u", "default"], 3)
        for label in labels:
            is_last = label == labels[-1]
            parts.append(f"{label}:\n")
            if is_last or self.chance(0.8):
                ending = "break;\n" if is_last or self.chance(0.6) else ""
                parts += ["{\n", self.arm(context.inside("break")), ending, "}\n"]
        self.allows_waves = allowed_waves
        return optional(*parts, "}\n")

    def loop_frame(self, i: str, count: int) -> tuple[list[Text], list[Text], str]:
        """The text before and after a loop's body, and the counter as a uint."""
        form = self.random.randrange(10)
        if form < 3:
            header, counter = self.random.choice(
                [
                    (f"uint {i} = 0u; {i} < {count}u; {i}++", i),
                    (f"uint {i} = 1u; {i} != {1 << count}u; {i} *= 2u", i),
                    (f"int {i} = {count - 1}; {i} >= 0; {i}--", f"uint({i})"),
                    (
                        f"float {i} = 0.5f; {i} <= {count / 4}f + 0.25f; {i} += 0.25f",
                        f"uint({i} * 4.0f)",
                    ),
                ]
            )
            return [self.hint("unroll"), f"for ({header}) {{\n"], ["}\n"], counter
        bound = self.random.choice([f"{count}u", "(In.x % 2u + 2u)", "(id & 3u)"])
        test = joined(
            f" < {bound}", optional(" && ", self.value("bool")) if self.chance(0.3) else ""
        )
        hint = self.hint("", "", "loop", "unroll" if bound[0].isdigit() else "")
        start = f"uint {i} = 0u;\n"
        if form < 7:
            step = optional(", hash += ", self.value("uint")) if self.chance(0.3) else ""
            return [hint, f"for (uint {i} = 0u; {i}", test, f"; {i}++", step, ") {\n"], ["}\n"], i
        if form == 7:
            return [start, hint, "do {\n"], [f"}} while (++{i}", test, ");\n"], i
        if form == 8:
            return [start, hint, f"while ({i}++", test, ") {\n"], ["}\n"], i
        return [start, f"for (;;) {{\nif (!({i}++", test, ")) break;\n"], ["}\n"], i

    def loop(self, context: Context) -> Text:
        before, after, counter = self.loop_frame(
            self.new_name("i"), self.random.choice([1, 2, 2, 3, 3])
        )
        self.variables.append(Variable(counter, "uint", is_writable=False))
        inner = context.inside("break", "continue", "continue")
        body = self.block(inner, self.random.choice([1, 2, 3, 5, 6]))
        last = self.jump(inner) if self.chance(0.05) else ""
        self.variables.pop()
        return optional(*before, body, last, *after)

    def exchange(self, context: Context) -> Text:
        """Barriers, alone or in a loop that all invocations run alike."""
        if context.depth == 0 and self.chance(0.4):
            i = self.new_name("i")
            header = f"for (uint {i} = 0u; {i} < 2u; {i}++) {{\n"
            body = self.block(Context(1, (), is_uniform=True), 2)
            return optional(self.hint("", "unroll"), header, body, "}\n")
        store = optional("Shared[id] += ", self.value("uint", 1), ";\n")
        return optional(store, f"hash = hash * 31u + exchange({self.random.randint(7, 9)}u);\n")

    def stale_copy(self, context: Context) -> Text:
        """Copies an aggregate, changes the original, and reads the copy."""
        kind = self.random.choice(["uint4", "uint[2]", "Inner", "Outer"])
        original = f"Data[id]{self.path('Outer', kind)}" if self.chance(0.6) else self.target(kind)
        name, part = self.new_name("v"), self.path(kind, "uint")
        self.variables.append(Variable(name, kind))
        change = optional(f"{original}{part} += 3u;\n")
        if self.chance(0.4):
            change = optional("if (", self.condition(), ") {\n", change, "}\n")
        between = self.block(context.inside(), self.random.randrange(2))
        read = optional(f"hash = hash * 31u + {name}{part};\n")
        return optional(f"{declarator(kind, name)} = {original};\n", between, change, read)

    def phi_loop(self, _: Context) -> Text:
        """A loop whose body has, in any order, the ways in which two variables can meet flow."""
        i, j, a, b = (self.new_name(prefix) for prefix in "iivv")
        start = optional(f"uint {a} = ", self.value("uint", 0), f", {b} = 2u;\n")
        before, after, counter = self.loop_frame(i, 3)
        self.variables.append(Variable(counter, "uint", is_writable=False))
        inner = f"for (uint {j} = 0u; {j} < In.x % 2u + 2u; {j}++)"
        steps = [
            optional("if (", self.condition(), ") continue;\n"),
            optional("if (", self.condition(), ") break;\n"),
            optional(f"{a} = ", self.value("uint", 0), ";\n"),
            optional(f"{inner} {self.random.choice([a, b, b, 'hash'])} += {j};\n"),
            optional(f"{a} += {b};\n"),
        ]
        extras = [
            optional(f"{{ uint old = {a}; {a} = {b}; {b} = old; }}\n"),
            optional(f"{b} = {a};\n"),
            optional("if (", self.condition(), f") {a} = 4u; else {b}++;\n"),
            optional("if (", self.condition(), f") {{ {a}++; break; }}\n"),
            optional(f"{inner} {{ if (", self.condition(), f") break; {a} = {j}; }}\n"),
        ]
        steps += self.random.sample(extras, self.random.randrange(3))
        self.random.shuffle(steps)
        self.budget -= len(steps) // 2
        self.variables[-1:] = [Variable(b, "uint"), Variable(a, "uint")]
        loop = optional(*before, *steps, *after)
        return optional(start, loop, optional(f"hash = hash * 31u + {a};\n"))

    def weights(self, context: Context) -> dict[Callable[[Context], Text], float]:
        nests = self.budget > 1 and context.depth < DEEPEST
        return {
            self.declaration: 1.5,
            self.assignment: 5,
            self.observation: 1.5,
            self.call_statement: 3,
            self.early_exit: 5 if "break" in context.exits else 0.5 * (not self.is_main),
            self.stale_copy: 0.5 * nests,
            self.branch: 2.5 * nests,
            self.loop: 4 * nests,
            self.phi_loop: 1.5 * nests,
            self.switch: 0.7 * nests,
            self.exchange: 10 * context.is_uniform,
        }

    def statement(self, context: Context) -> Text:
        self.budget -= 1
        weights = self.weights(context)
        biased = [weight * (bias + 0.2) for weight, bias in zip(weights.values(), self.bias)]
        return self.random.choices(list(weights), biased)[0](context)

    def statements(self, context: Context, count: int) -> list[Text]:
        return [self.statement(context) for i in range(count) if i == 0 or self.budget > 0]

    def observe_variables(self, first: int) -> list[Text]:
        """Reads a part of most variables from `first` on, so that only some stores are dead."""
        observations: list[Text] = []
        for variable in self.variables[first:]:
            if variable.is_writable and self.chance(0.85):
                kind = "uint" if variable.kind in language.PARTS else variable.kind
                read = f"{'bitsOf' if kind == 'float' else 'uint'}({variable.name}"
                path = self.path(variable.kind, kind)
                observations.append(optional(f"hash = hash * 31u + {read}", path, ");\n"))
        return observations

    def block(self, context: Context, count: int) -> Text:
        first = len(self.variables)
        parts = self.statements(context, count) + self.observe_variables(first)
        del self.variables[first:]
        return optional(*parts)

    def function(self, size: int) -> Text:
        name, first = self.new_name("f"), len(self.variables)
        is_method = self.chance(0.2)
        self.result = self.random.choice(RESULT_TYPES)
        self.budget, self.has_waves = size, False
        parameters = [
            ("", "bool")
            if self.chance(0.2)
            else (
                self.random.choice(["", "", "inout ", "inout ", "out "]),
                self.random.choice(PASSED_TYPES),
            )
            for _ in range(self.random.randint(1, 3))
        ]
        declared: list[Text] = ["inout Outer self"] if is_method and self.is_glsl else []
        body: list[Text] = []
        for direction, kind in parameters:
            parameter = self.new_name("p")
            declared.append(direction + declarator(kind, parameter))
            if direction == "out ":
                body.append(joined(parameter, " = ", self.value(kind, 0), ";\n"))
            self.variables.append(Variable(parameter, kind))
        if is_method:
            self.variables.append(Variable("self" if self.is_glsl else "this", "Outer"))
        locals_start = len(self.variables)
        body += self.statements(Context(0, ("return",)), 4) + self.observe_variables(locals_start)
        if self.result != "void":
            body.append(joined("return ", self.value(self.result, 1), ";\n"))
        del self.variables[first:]
        self.functions.append(
            Function(name, self.result, parameters, is_method, self.has_waves, size - self.budget)
        )
        signature = f"{name}({listed(declared)})"
        if is_method and not self.is_glsl:
            self.methods.append(optional(f"{self.result} {signature};\n"))
            signature = f"Outer::{signature}"
        hint = optional("[noinline] ") if not self.is_glsl and self.chance(0.1) else ""
        return optional(hint, f"{self.result} {signature} {{\n", *body, "}\n")

    def main(self, size: int) -> Text:
        self.result, self.is_main, self.budget = "void", True, size
        may_return = not self.has_barriers and self.chance(0.2)
        context = Context(0, ("return",) if may_return else (), self.has_barriers)
        body = ["Shared[id] = id;\n" if self.has_barriers else "", self.declaration(context)]
        while self.budget > sum(f.size for f in self.functions if f.name not in self.called):
            body.append(self.statement(context))
        body += [self.observed_call(f) for f in self.functions[::-1] if f.name not in self.called]
        body += [self.float_observation() for _ in range(8 * self.has_floats)]
        body += self.observe_variables(self.first_static)
        return joined(
            language.GLSL_MAIN if self.is_glsl else language.HLSL_MAIN, *body, RESULT, "}\n"
        )

    def globals(self) -> list[Text]:
        self.variables += [
            Variable("Fixed", "Outer", is_writable=False),
            Variable("Data[id]", "Outer"),
            Variable("In", "uint4", is_writable=False),
            Variable("id", "uint", is_writable=False),
        ]
        parts: list[Text] = ["static uint id, hash = 1u;\n", optional(language.IS_SET)]
        if self.has_floats:
            parts.append(optional(language.BITS_OF))
        if self.has_barriers:
            parts += [f"groupshared uint Shared[{INVOCATIONS}];\n", optional(language.EXCHANGE)]
            self.variables.append(Variable("Shared[id]", "uint"))
        self.first_static = len(self.variables)
        for kind in ("uint", self.random.choice(LOCAL_TYPES)):
            name = self.new_name("g")
            value = self.initializer(kind, is_constant=True)
            parts.append(optional(f"static {declarator(kind, name)} = ", value, ";\n"))
            self.variables.append(Variable(name, kind))
        return parts

    def program(self, size: int) -> Node:
        parts = self.globals()
        count = self.random.randint(1, 3)
        parts += [
            self.function(self.random.randint(2, 1 + size // (count + 1))) for _ in range(count)
        ]
        parts.append(self.main(size))
        return joined(
            language.GLSL_MACROS if self.is_glsl else "",
            "struct Inner { uint a; uint b[2]; };\n",
            "struct Outer {\nuint4 v; Inner s[2]; uint k;\n",
            *self.methods,
            "};\n",
            language.GLSL_RESOURCES if self.is_glsl else language.HLSL_RESOURCES,
            *parts,
        )
