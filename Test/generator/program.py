"""A whole random program: its text, its buffers, and what it must leave in them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import expressions as make
import statements
from choose_operands import is_numeric
from choose_statements import StatementChooser
from datatypes import Array, Struct, Type, Value, numeric
from expressions import Expression
from layout import RULES, Rules, encode, has_straddling_field, lay_out, round_up, stride_of
from machine import Record, Variable
from records import PRELUDE
from scalars import BOOL, INT, UINT, Undefined, convert, require
from statements import Block, Function, Jump, run_block, spell_block
from templates import Template

STATEMENTS = 7


class Region(NamedTuple):
    """A variable in a buffer, with the offset of each scalar in bits."""

    variable: Variable
    offsets: list[int]


@dataclass
class Buffer:
    is_uniform: bool
    memory: bytearray = field(default_factory=bytearray)
    regions: list[Region] = field(default_factory=list)


class Outcome(NamedTuple):
    records: list[Record]
    values: dict[Variable, Value]


class Program(StatementChooser):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.uniform_rules, self.storage_rules = (
            replace(rules, is_row_major="-Zpr" in self.options) for rules in RULES[self.layout]
        )
        # In the order of their bindings, from 1.
        self.buffers: list[Buffer] = []
        self.resources: list[str] = []
        self.globals: Block = []
        self.body: Block = []
        for _ in range(self.randint(1, 3)):
            self.structs.append(self.struct())
        self.add_uniform_buffers()
        self.uniforms = self.scope[:]
        self.add_structured_buffer("StructuredBuffer")
        self.add_structured_buffer("RWStructuredBuffer")
        self.shared.append(self.scope[-1])
        self.add_byte_address_buffer()
        if self.chance(0.2):
            # With no inputs in scope, the optimizer folds nearly everything.
            self.scope.clear()
        with self.machine.trial():
            self.add_code()

    # Buffers

    def add_buffer(self, declaration: str, is_uniform: bool) -> Buffer:
        self.buffers.append(Buffer(is_uniform))
        self.resources.append(f"[[vk::binding({len(self.buffers)})]] {declaration};")
        return self.buffers[-1]

    def put(self, buffer: Buffer, name: str, type: Type, offsets: list[int]) -> Variable:
        """Gives a new variable a random value, amid bytes that would be noticed if read."""
        variable = Variable(name, type)
        variable.cells = self.value(type)
        size = round_up(max(offsets) // 8 + 64, 16)
        buffer.memory += b"\x55" * (size - len(buffer.memory))
        encode(buffer.memory, type.scalars, offsets, variable.cells)
        buffer.regions.append(Region(variable, offsets))
        return variable

    def add_uniform_buffers(self) -> None:
        loose = Struct("Loose", [self.field() for _ in range(self.randint(3, 5))])
        fields = [field.declare() for field in loose.fields]
        if self.chance(0.7):
            block = "".join(f"    {field}\n" for field in fields)
            buffer = self.add_buffer(f"cbuffer Loose {{\n{block}}}", True)
        else:
            buffer = Buffer(True)
            self.buffers.append(buffer)
            self.resources += fields
            self.options += ["-fvk-bind-globals", "1", "0"]
        offsets = lay_out(loose, self.uniform_rules).offsets
        for member in loose.fields:
            own = [offsets[lane] for lane in loose.lanes_of(member)]
            self.scope.append(make.name_of(self.put(buffer, member.name, member.type, own), False))

        type = self.choice(self.structs)
        buffer = self.add_buffer(f"ConstantBuffer<{type.name}> constants", True)
        whole = self.put(buffer, "constants", type, lay_out(type, self.uniform_rules).offsets)
        self.scope.append(make.name_of(whole, False))

    def element_type(self) -> Type:
        type = self.choice(self.structs) if self.chance(0.6) else self.stored_type()
        return self.element_type() if isinstance(type, Array) else type

    def add_element(self, name: Expression) -> None:
        """A buffer is not an array, so only its elements come into scope."""
        self.scope.append(make.element(name, make.bare_literal(INT, self.randrange(2))))
        self.scope.append(make.element(name, self.buffer_index()))

    def buffer_index(self) -> Expression:
        """0 or 1, from a uniform buffer, so that it is the same wherever it is used."""
        source = self.descend(self.choice(self.uniforms), is_numeric, -1)
        truth = make.cast(self.narrow(source, (), -1), numeric(BOOL))
        return make.cast(truth, numeric(UINT))

    def add_structured_buffer(self, kind: str) -> None:
        element = self.element_type()
        while self.storage_rules.relaxes_vectors and has_straddling_field(
            element, lay_out(element, self.storage_rules).offsets
        ):
            element = self.element_type()
        type = Array(element, 2)
        name = self.name("buffer")
        buffer = self.add_buffer(f"{kind}<{type.element.name}> {name}", False)
        variable = self.put(buffer, name, type, lay_out(type, self.storage_rules).offsets)
        self.add_element(make.name_of(variable, kind.startswith("RW")))

    def add_byte_address_buffer(self) -> None:
        buffer = self.add_buffer("RWByteAddressBuffer raw", False)
        numbers = Rules(is_row_major="-fspv-use-legacy-buffer-matrix-order" in self.options)
        for _ in range(2):
            self.add_raw_pair(buffer, replace(self.storage_rules, for_numbers=numbers))

    def add_raw_pair(self, buffer: Buffer, rules: Rules) -> None:
        type = Array(self.element_type(), 2)
        start = len(buffer.memory) + self.choice([0, 8])
        offsets = [8 * start + offset for offset in lay_out(type, rules).offsets]
        pair = make.name_of(self.put(buffer, f"raw at {start}", type, offsets))
        stride = stride_of(lay_out(type.element, rules), rules)
        index = self.buffer_index()
        slot = make.element(pair, index)
        address = f"{start} + {stride} * {index.text}"
        load = f"raw.Load<{type.element.name}>({address})"

        def store() -> Expression:
            source = self.convertible(slot.type, 1)
            text = f"raw.Store<{slot.type.name}>({address}, {source.spell()})"
            return replace(make.assign(slot, source), text=text)

        self.scope.append(Expression(slot.type, load, slot.evaluate))
        self.stores.append(store)

    # Code

    def static_variable(self) -> Block:
        variable = Variable(self.name("s"), self.type())
        if self.chance(0.3):
            zeros = [convert(0, scalar) for scalar in variable.type.scalars]
            text = f"static {variable.type.declare(variable.name)}"
            block = [statements.simple(text, lambda machine: machine.set(variable, zeros))]
        else:
            block = [statements.declare(variable, self.initializer(variable.type, 0), "static ")]
        self.scope.append(make.name_of(variable))
        return block

    def static_constant(self) -> Block:
        variable = Variable(self.name("k"), self.type())
        initializer = self.constant(lambda: self.initializer(variable.type, 2))
        self.scope.append(make.name_of(variable, False))
        self.constants.append(self.scope[-1])
        return [statements.declare(variable, initializer, "static const ")]

    def shared_variable(self) -> None:
        variable = Variable(self.name("g"), self.type())
        name = make.name_of(variable)
        self.resources.append(f"groupshared {variable.type.declare(variable.name)};")
        self.body += self.defined(lambda: self.fill(name))
        self.scope.append(name)
        self.shared.append(name)

    def add_code(self) -> None:
        first_global = len(self.scope)
        for choose in [self.static_constant] * 2 + [self.static_variable] * 2:
            self.globals += self.defined(choose)
        if self.chance(0.5):
            self.shared_variable()
        symbols = ["+", "-", "*", "/", "<"]
        if not self.is_legacy:
            self.templates = [Template("combine", self.choice(symbols), self.choice(symbols))]
        for _ in range(self.randint(1, 3)):
            with suppress(Undefined):
                self.functions.append(self.new_function())
        self.function = Function("main", [], None)
        names = [name for name in self.scope[first_global:] if name.is_writable]
        for _ in range(STATEMENTS):
            self.body += self.defined(self.top_statement)
        for name in names:
            self.body += self.show_part(name)

    def top_statement(self) -> Block:
        """It may hold a return, but must not take it: the rest of the program would go untested."""
        with self.machine.trial():
            block = self.choice(self.simple + self.COMPOUND * 2)(self)
        with self.machine.trial():
            start = len(self.machine.records)
            require(run_block(block, self.machine) is not Jump.RETURN)
            # Code that is skipped shows little.
            require(len(self.machine.records) > start or len(block[0].parts) == 1)
        return block

    # The result

    def spell_struct(self, type: Struct) -> list[str]:
        bases = "".join(f" : {field.type.name}" for field in type.fields if not field.name)
        members = [field.declare() for field in type.fields if field.name]
        members += [f"{f.signature()};" for f in self.functions if f.owner is type]
        head = f"struct {type.name.partition('<')[0]}{bases} {{"
        template = ["template <typename T>"] * type.is_instance
        return [*template, head, *("    " + member for member in members), "};", ""]

    def spell(self) -> str:
        lines = [f"// args: {' '.join(self.options)}", PRELUDE]
        lines += [line for type in self.structs for line in self.spell_struct(type)]
        lines += [*self.resources, *(line.strip() for line in spell_block(self.globals)), ""]
        lines += [line for template in self.templates for line in template.spell()]
        lines += [line for function in self.functions for line in function.spell()]
        lines += ["void run()", "{", *spell_block(self.body), "}", ""]
        lines += ["[numthreads(1, 1, 1)]", "void main()", "{", "    run();"]
        return "\n".join([*lines, "    results[0].x = digest;", "}", ""])

    def outcome(self) -> Outcome:
        with self.machine.trial():
            run_block(self.globals + self.body, self.machine)
            variables = [region.variable for buffer in self.buffers for region in buffer.regions]
            values = {variable: self.machine.get(variable) for variable in variables}
            return Outcome(self.machine.records[:], values)
