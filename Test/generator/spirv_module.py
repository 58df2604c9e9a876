"""Reads SPIR-V assembly into blocks, types and constants, for spirv_interpreter.py.
A value is a scalar or a tuple of values.
"""

from __future__ import annotations

import math
import struct
from typing import Any, NamedTuple

from spirv_arithmetic import bits_of, float_of, rounded

Value = Any


class Instruction(NamedTuple):
    result: str
    # Without its "Op".
    opcode: str
    # The result's type is the first.
    operands: list[str]


class Function(NamedTuple):
    parameters: list[str]
    labels: list[str]


def parse_float(text: str) -> float:
    """An infinity or a NaN is spelled in hexadecimal, with the exponent 128."""
    if text.endswith("p+128") and "." in text:
        return math.nan
    return rounded(float.fromhex(text) if "x" in text else float(text))


class Module:
    def __init__(self, assembly: str) -> None:
        self.definitions: dict[str, Instruction] = {}
        self.constants: dict[str, Value] = {}
        self.variables: list[Instruction] = []
        self.functions: dict[str, Function] = {}
        self.blocks: dict[str, list[Instruction]] = {}
        # From the target, the member if any, and the decoration, to its one operand.
        self.decorations: dict[tuple[str, ...], str] = {}
        self.entry = ""
        function, block = Function([], []), []
        for line in assembly.splitlines():
            words = line.partition(";")[0].split()
            result, words = (words[0], words[2:]) if words[1:2] == ["="] else ("", words)
            if not words:
                continue
            instruction = self.definitions[result] = Instruction(result, words[0][2:], words[1:])
            if instruction.opcode == "Function":
                function = self.functions[result] = Function([], [])
            elif instruction.opcode == "FunctionParameter":
                function.parameters.append(result)
            elif instruction.opcode == "Label":
                function.labels.append(result)
                block = self.blocks[result] = []
            elif not self.functions:
                self.declare(instruction)
            elif instruction.opcode != "FunctionEnd":
                block.append(instruction)

    def declare(self, instruction: Instruction) -> None:
        result, opcode, operands = instruction
        if opcode == "EntryPoint":
            self.entry = operands[1]
        elif opcode in ("Decorate", "MemberDecorate"):
            self.decorations[tuple(operands[:-1])] = operands[-1]
        elif opcode == "Variable":
            self.variables.append(instruction)
        elif opcode == "Constant":
            is_float = self.scalar(operands[0]) == "TypeFloat"
            self.constants[result] = (
                parse_float(operands[1]) if is_float else int(operands[1]) % 2**32
            )
        elif opcode in ("ConstantTrue", "ConstantFalse"):
            self.constants[result] = opcode == "ConstantTrue"
        elif opcode == "ConstantComposite":
            self.constants[result] = tuple(self.constants[part] for part in operands[1:])
        elif opcode == "ConstantNull":
            self.constants[result] = self.filled(operands[0], 0)
        elif opcode == "Undef":
            self.constants[result] = self.undefined(operands[0])

    def scalar(self, kind: str) -> str:
        """The opcode of the type, or of a vector's components."""
        _, opcode, operands = self.definitions[kind]
        return self.scalar(operands[0]) if opcode == "TypeVector" else opcode

    def pointee(self, kind: str) -> str:
        return self.definitions[kind].operands[1]

    def parts(self, kind: str) -> list[str]:
        _, opcode, operands = self.definitions[kind]
        if opcode in ("TypeVector", "TypeArray"):
            return operands[:1] * int(self.constants.get(operands[1], operands[1]))
        return operands if opcode == "TypeStruct" else []

    def filled(self, kind: str, word: int) -> Value:
        if parts := self.parts(kind):
            return tuple(self.filled(part, word) for part in parts)
        return {"TypeFloat": float_of(word), "TypeBool": word != 0}.get(self.scalar(kind), word)

    def undefined(self, kind: str) -> Value:
        return self.filled(kind, 0xDEADBEEF)

    def layout(self, kind: str, offset: int, size: int) -> list[tuple[str, int]]:
        """The type and the offset of each part of a value, in a buffer of `size` bytes."""
        _, opcode, operands = self.definitions[kind]
        parts = self.parts(kind)
        if opcode == "TypeStruct":
            offsets = [int(self.decorations[kind, str(i), "Offset"]) for i in range(len(parts))]
            return [(part, offset + own) for part, own in zip(parts, offsets)]
        stride = int(self.decorations.get((kind, "ArrayStride"), 4))
        if opcode == "TypeRuntimeArray":
            parts = operands * ((size - offset) // stride)
        return [(part, offset + i * stride) for i, part in enumerate(parts)]

    def decode(self, kind: str, memory: bytes, offset: int = 0) -> Value:
        if layout := self.layout(kind, offset, len(memory)):
            return tuple(self.decode(part, memory, start) for part, start in layout)
        return self.filled(kind, struct.unpack_from("I", memory, offset)[0])

    def encode(self, kind: str, value: Value, memory: bytearray, offset: int = 0) -> None:
        if not isinstance(value, tuple):
            struct.pack_into("I", memory, offset, bits_of(value))
            return
        for (part, start), item in zip(self.layout(kind, offset, len(memory)), value):
            self.encode(part, item, memory, start)
