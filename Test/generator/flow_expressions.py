"""Chooses the expressions of flow_program.py. Each is defined for all values of its operands."""

from __future__ import annotations

import random
from typing import NamedTuple

from flow_language import PARTS, WITHIN
from flow_tree import Node, Text, joined, listed


class Variable(NamedTuple):
    name: str
    kind: str
    is_writable: bool = True


class Function(NamedTuple):
    name: str
    result: str
    # Each has "", "inout " or "out ", and a type.
    parameters: list[tuple[str, str]]
    is_method: bool
    has_waves: bool
    # What a call adds to the program, once inlined.
    size: int


# A form is text in which each odd piece between the "@" signs is the type of an operand.
FORMS = {
    "uint": [
        *[f"(@uint@ {operator} @uint@)" for operator in "+++--**^^&|"],
        "(@uint@ << (@uint@ & 31u))",
        "(@uint@ >> (@uint@ & 3u))",
        "(@uint@ / (@uint@ | 1u))",
        "(@uint@ % (@uint@ | 2u))",
        "uint(int(@uint@) >> 1)",
        "uint(int(@uint@) / 4)",
        "uint(-int(@uint@))",
        "uint(max(int(@uint@), int(@uint@)))",
        "min(@uint@, @uint@)",
        "(~@uint@)",
        "countbits(@uint@)",
        "uint(firstbitlow(@uint@))",
        "uint(@bool@)",
        *["(@bool@ ? @uint@ : @uint@)"] * 3,
        "@uint4@.y",
        "@Inner@.a",
    ],
    "bool": [
        *[f"(@uint@ {operator} @uint@)" for operator in ("<", "<=", ">", ">=", "==", "!=")],
        *["((@uint@ & 1u) == 0u)", "((@uint@ & 2u) != 0u)"] * 2,
        "(int(@uint@) < int(@uint@))",
        "(@bool@ && @bool@)",
        "(@bool@ || @bool@)",
        "(@bool@ != @bool@)",
        "(!@bool@)",
    ],
    "uint4": [
        "uint4(@uint@, @uint@, @uint@, @uint@)",
        "uint4(@uint4@.zx, @uint4@.yw)",
        "uint4(@uint@, @uint4@.xxz)",
        "(@uint4@ + @uint4@)",
        "(@uint4@ * @uint@)",
        "(@bool@ ? @uint4@ : @uint4@)",
        "@uint4@.wzxy",
        "@uint4@.yyzx",
    ],
    # All values are whole, so none is denormal, and these operations round correctly.
    "float": [
        *[f"(@float@ {operator} @float@)" for operator in "+-*"],
        "(-@float@)",
        "abs(@float@)",
        "float(@uint@ & 3u)",
        "(@bool@ ? @float@ : @float@)",
    ],
}
FLOAT_FORMS = {
    "uint": ["bitsOf(@float@)"] * 8,
    "bool": [
        *[f"(@float@ {operator} @float@)" for operator in ("<", ">=", "==", "!=")],
        "(!(@float@ > @float@))",
        "isnan(@float@)",
    ],
}
WAVE_FORMS = [
    "WaveActiveSum(@uint@)",
    "WaveActiveMax(@uint@)",
    "WaveActiveBitXor(@uint@)",
    "WavePrefixSum(@uint@)",
    "WaveReadLaneFirst(@uint@)",
    "WaveActiveBallot(@bool@).x",
    "WaveActiveSum(1u)",
]
LITERALS = {
    "uint": [f"{n}u" for n in (0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 13, 2**31, 2**32 - 1)],
    "bool": ["true", "false"],
    "uint4": ["uint4(1u, 2u, 3u, 4u)", "uint4(0u, 0u, 0u, 0u)", "uint4(5u, 1u, 0u, 1u)"],
    "float": [
        *("0.0f", "0.0f", "(-0.0f)", "1.0f", "(-1.0f)", "2.0f"),
        *("asfloat(0x7fc00000u)", "asfloat(0x7f800000u)"),
        *(f"Special.{component}" for component in "xyzw"),
    ],
}
SIMPLEST = {"uint": "1u", "bool": "true", "uint4": "In", "float": "1.0f", "Inner": "Fixed.s[0]"}


class Expressions:
    def __init__(self, seed: int, is_glsl: bool, has_floats: bool) -> None:
        self.random = random.Random(seed)
        self.is_glsl = is_glsl
        self.has_floats = has_floats
        self.variables: list[Variable] = []
        self.functions: list[Function] = []
        self.called: set[str] = set()
        # How many more statements the function may get, counting those of its callees.
        self.budget = 0
        self.allows_waves = self.chance(0.25)
        self.has_waves = False
        # How often a uint is one of the last two uint variables, whose values then meet in phis.
        self.focus = self.random.choice([0.2, 0.6, 0.9])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def index(self, length: int) -> Text:
        if self.chance(0.6):
            return f"[{self.random.randrange(length)}]"
        return Node("[0]", "[", self.value("uint", 0), f" % {length}u]")

    def place(self, kind: str, to_write: bool = False) -> Text | None:
        """A variable or a part of one. Those that were declared last are the most likely."""
        roots = [
            v for v in self.variables if kind in WITHIN[v.kind] and (v.is_writable or not to_write)
        ]
        if not roots:
            return None
        if kind == "uint" and self.chance(self.focus):
            roots = [v for v in roots if v.kind == kind and v.is_writable][-2:]
        root = roots[int(len(roots) * self.random.random() ** 0.6)]
        return joined(root.name, self.path(root.kind, kind))

    def path(self, reached: str, kind: str) -> Text:
        """The members and indices that lead from one type to another within it."""
        parts: list[Text] = []
        while reached != kind:
            step, reached = self.random.choice([p for p in PARTS[reached] if kind in WITHIN[p[1]]])
            parts.append(step if isinstance(step, str) else self.index(step))
        return joined(*parts)

    def target(self, kind: str) -> Text:
        """Data[id] has a part of each type that is asked for here."""
        place = self.place(kind, to_write=True)
        assert place
        return place

    def fill(self, form: str, depth: int) -> list[Text]:
        pieces = form.split("@")
        return [self.value(p, depth) if i % 2 else p for i, p in enumerate(pieces)]

    def affordable(self) -> list[Function]:
        return [
            f
            for f in self.functions
            if f.size <= self.budget and (self.allows_waves or not f.has_waves)
        ]

    def call(self, function: Function) -> list[Text]:
        self.budget -= function.size
        self.has_waves |= function.has_waves
        self.called.add(function.name)
        arguments = [
            self.target(kind) if direction else self.value(kind, self.random.randrange(2))
            for direction, kind in function.parameters
        ]
        if function.is_method and not self.is_glsl:
            return [self.target("Outer"), f".{function.name}(", listed(arguments), ")"]
        receiver = [self.target("Outer")] if function.is_method else []
        return [f"{function.name}(", listed(receiver + arguments), ")"]

    def value_parts(self, kind: str, depth: int) -> list[Text]:
        callees = [f for f in self.affordable() if f.result == kind] if depth else []
        if callees and self.chance(0.25):
            return self.call(self.random.choice(callees))
        if depth and kind == "uint" and self.allows_waves and self.chance(0.15):
            self.has_waves = True
            return self.fill(self.random.choice(WAVE_FORMS), depth - 1)
        if depth and kind in FORMS and self.chance(0.8):
            forms = FORMS[kind] + (FLOAT_FORMS.get(kind, []) if self.has_floats else [])
            return self.fill(
                self.random.choice(forms), depth - 1 if kind != "float" else depth // 2
            )
        place = None if kind in LITERALS and self.chance(0.25) else self.place(kind)
        if not place and kind == "bool" and self.chance(0.7):
            return self.fill("(@uint@ > @uint@)", 0)
        return [place or self.random.choice(LITERALS[kind])]

    def value(self, kind: str, depth: int = 2) -> Text:
        return Node(SIMPLEST.get(kind), *self.value_parts(kind, depth))

    def condition(self) -> Text:
        """Most go both ways, since a constant one hides the code behind it."""
        if self.chance(0.35):
            return self.value("bool", self.random.randint(1, 2))
        if self.chance(0.2):
            return Node("true", f"isSet({int(self.chance(0.3))}u)")
        counters = [v.name for v in self.variables if v.kind == "uint" and not v.is_writable]
        other = self.random.choice(["", " + In.z", " + In.w", " + id", f" + {self.target('uint')}"])
        left = self.random.choice(counters[-2:])
        return Node("true", f"(({left}{other}) % 3u == {self.random.randrange(3)}u)")

    def initializer(self, kind: str, is_constant: bool = False) -> Text:
        if kind in LITERALS:
            return self.random.choice(LITERALS[kind]) if is_constant else self.value(kind, 1)
        if not is_constant and kind != "uint[3]" and self.chance(0.6):
            return self.value(kind, 1)
        items = [
            self.initializer(part, is_constant or self.chance(0.6))
            for step, part in PARTS[kind]
            for _ in range(1 if isinstance(step, str) else step)
        ]
        return joined("{", listed(items), "}")
