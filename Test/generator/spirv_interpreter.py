"""A slow second opinion on what a module of differential.py computes, for when lavapipe crashes or
gives two answers. It has only the instructions that those modules need.

The workgroup runs in lockstep. Invocations that part at a branch wait for each other at the
construct's merge block or continue target, which is maximal reconvergence. Lockstep would hide a
lost barrier, so races on workgroup memory are errors.
"""

from __future__ import annotations

from functools import reduce
from itertools import groupby
from typing import NamedTuple

from spirv_arithmetic import COMBINATIONS, OPERATIONS, Operation, bits_of, rounded
from spirv_module import Instruction, Module, Value

SUBGROUP_SIZE = 8
MOST_BLOCKS = 200_000
HANDLED_WITH_THE_BLOCK = {"Phi", "LoopMerge", "SelectionMerge"}


class Uninterpretable(Exception):
    """The module does something undefined, does not end, or has an unknown instruction."""


class Pointer(NamedTuple):
    # A list of one value, so that it can change.
    variable: list[Value]
    storage: str
    path: tuple[int, ...] = ()


class Invocation:
    def __init__(self, index: int, values: dict[str, Value]) -> None:
        self.index = index
        # No function is recursive, so one table serves all calls.
        self.values = values
        self.previous_label = ""
        self.returned: Value = None


# For each label at which invocations reconverge, those that have come.
Waiting = dict[str, list[Invocation]]


def extract(value: Value, path: tuple[int, ...]) -> Value:
    for index in path:
        value = value[index]
    return value


def insert(whole: Value, path: tuple[int, ...], part: Value) -> Value:
    if not path:
        return part
    index = path[0]
    return (*whole[:index], insert(whole[index], path[1:], part), *whole[index + 1 :])


def componentwise(operation: Operation, *operands: Value) -> Value:
    return (
        tuple(map(operation, *operands)) if isinstance(operands[0], tuple) else operation(*operands)
    )


class Workgroup:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.blocks_run = 0
        # Since the last barrier: for each scalar of workgroup memory, who came, and if to write.
        self.accesses: dict[tuple[int, ...], set[tuple[int, bool]]] = {}

    def new_variable(self, instruction: Instruction, values: dict[str, Value]) -> Pointer:
        kind, storage, *initializer = instruction.operands
        value = (
            values[initializer[0]]
            if initializer
            else self.module.undefined(self.module.pointee(kind))
        )
        return Pointer([value], storage)

    def access(self, invocation: Invocation, pointer: Pointer, stored: Value = None) -> Value:
        """Returns what the memory held."""
        writes = stored is not None
        if pointer.storage == "Workgroup":
            earlier = self.accesses.setdefault((id(pointer.variable), *pointer.path), set())
            if any(index != invocation.index and (wrote or writes) for index, wrote in earlier):
                raise Uninterpretable("a race on workgroup memory")
            earlier.add((invocation.index, writes))
        value = extract(pointer.variable[0], pointer.path)
        if writes:
            pointer.variable[0] = insert(pointer.variable[0], pointer.path, stored)
        return value

    def arithmetic(self, kind: str, name: str, operands: list[Value]) -> Value:
        if name == "Bitcast":
            scalar = (self.module.parts(kind) or [kind])[0]
            return componentwise(lambda a: self.module.filled(scalar, bits_of(a)), *operands)
        if name not in OPERATIONS:
            raise Uninterpretable(f"the instruction {name} is unknown")
        fits: dict[str, Operation] = {"TypeInt": lambda a: a % 2**32, "TypeFloat": rounded}
        fit = fits.get(self.module.scalar(kind), bool)
        return componentwise(fit, componentwise(OPERATIONS[name], *operands))

    def evaluate(self, instruction: Instruction, invocation: Invocation) -> Value:
        _, opcode, words = instruction
        values = invocation.values
        operands = [values.get(word, word) for word in words[1:]]
        if opcode == "Variable":
            return self.new_variable(instruction, values)
        if opcode == "Undef":
            return self.module.undefined(words[0])
        if opcode == "Load":
            return self.access(invocation, operands[0])
        if opcode == "Store":
            return self.access(invocation, values[words[0]], operands[0])
        if opcode == "AtomicIAdd":
            total = (self.access(invocation, operands[0]) + operands[3]) % 2**32
            return self.access(invocation, operands[0], total)
        if opcode in ("AccessChain", "InBoundsAccessChain"):
            return operands[0]._replace(path=(*operands[0].path, *operands[1:]))
        if opcode in ("CompositeExtract", "VectorExtractDynamic"):
            return extract(operands[0], tuple(map(int, operands[1:])))
        if opcode == "CompositeInsert":
            return insert(operands[1], tuple(map(int, operands[2:])), operands[0])
        if opcode == "VectorInsertDynamic":
            return insert(operands[0], (operands[2],), operands[1])
        if opcode == "CompositeConstruct":
            if self.module.definitions[words[0]].opcode == "TypeVector":
                operands = [c for v in operands for c in (v if isinstance(v, tuple) else (v,))]
            return tuple(operands)
        if opcode == "VectorShuffle":
            both = operands[0] + operands[1]
            unused = self.module.undefined(words[0])[0]
            return tuple(both[i] if i < len(both) else unused for i in map(int, operands[2:]))
        if opcode in ("CopyObject", "CopyLogical"):
            return operands[0]
        if opcode == "Select":
            return componentwise(lambda condition, a, b: a if condition else b, *operands)
        if opcode == "ExtInst":
            return self.arithmetic(words[0], words[2], operands[2:])
        return self.arithmetic(words[0], opcode, operands)

    def evaluate_together(self, instruction: Instruction, subgroup: list[Invocation]) -> None:
        result, opcode, words = instruction
        inputs = [invocation.values[words[-1]] for invocation in subgroup]
        for position, invocation in enumerate(subgroup):
            if opcode == "GroupNonUniformBroadcastFirst":
                value = inputs[0]
            elif opcode == "GroupNonUniformBallot":
                bits = (
                    vote << voter.index % SUBGROUP_SIZE for voter, vote in zip(subgroup, inputs)
                )
                value = (sum(bits), 0, 0, 0)
            else:
                end = {"Reduce": len(inputs), "ExclusiveScan": position}[words[2]]
                value = reduce(COMBINATIONS[opcode], inputs[:end], 0)
            invocation.values[result] = value

    def call(self, name: str, arguments: list[str], active: list[Invocation]) -> None:
        function = self.module.functions[name]
        for invocation in active:
            for parameter, argument in zip(function.parameters, arguments):
                invocation.values[parameter] = invocation.values[argument]
        self.run(function.labels[0], active, {})

    def execute(self, instruction: Instruction, active: list[Invocation]) -> None:
        result, opcode, words = instruction
        if opcode == "FunctionCall":
            self.call(words[1], words[2:], active)
            for invocation in active:
                invocation.values[result] = invocation.returned
        elif opcode.startswith("GroupNonUniform"):
            for _, subgroup in groupby(active, lambda each: each.index // SUBGROUP_SIZE):
                self.evaluate_together(instruction, list(subgroup))
        elif opcode == "ControlBarrier":
            self.accesses.clear()
        elif opcode not in HANDLED_WITH_THE_BLOCK:
            for invocation in active:
                invocation.values[result] = self.evaluate(instruction, invocation)

    def successor(self, terminator: Instruction, invocation: Invocation) -> str | None:
        _, opcode, words = terminator
        if opcode == "Branch":
            return words[0]
        if opcode == "BranchConditional":
            return words[1] if invocation.values[words[0]] else words[2]
        if opcode == "Switch":
            cases = {
                int(literal) % 2**32: label for literal, label in zip(words[2::2], words[3::2])
            }
            return cases.get(invocation.values[words[0]], words[1])
        if opcode == "ReturnValue":
            invocation.returned = invocation.values[words[0]]
        elif opcode != "Return":
            raise Uninterpretable(f"Op{opcode} is reached")
        return None

    def run_block(self, label: str, active: list[Invocation]) -> Waiting:
        """Returns who goes to each successor."""
        self.blocks_run += 1
        if self.blocks_run > MOST_BLOCKS:
            raise Uninterpretable("it does not end")
        *instructions, terminator = self.module.blocks[label]
        active = sorted(active, key=lambda invocation: invocation.index)
        phis = [instruction for instruction in instructions if instruction.opcode == "Phi"]
        for each in active:
            each.values |= {
                result: each.values[words[words.index(each.previous_label) - 1]]
                for result, _, words in phis
            }
        for instruction in instructions:
            self.execute(instruction, active)
        successors: Waiting = {}
        for invocation in active:
            invocation.previous_label = label
            if successor := self.successor(terminator, invocation):
                successors.setdefault(successor, []).append(invocation)
        return successors

    def run_construct(self, header: str, active: list[Invocation], waiting: Waiting) -> None:
        for successor, group in self.run_block(header, active).items():
            self.run(successor, group, waiting)

    def run_loop(
        self, header: str, target: str, active: list[Invocation], waiting: Waiting
    ) -> None:
        """`target` is the continue target."""
        while active:
            continuing: list[Invocation] = []
            self.run_construct(header, active, waiting | {target: continuing})
            if target == header:
                active = continuing
            else:
                active = []
                self.run(target, continuing, waiting | {header: active})

    def run(self, label: str, active: list[Invocation], waiting: Waiting) -> None:
        """Runs until each invocation has returned or waits."""
        while active and label not in waiting:
            block = self.module.blocks[label]
            _, opcode, words = block[max(len(block) - 2, 0)]
            merged: list[Invocation] = []
            if opcode == "LoopMerge":
                self.run_loop(label, words[1], active, waiting | {words[0]: merged})
                label, active = words[0], merged
            elif opcode == "SelectionMerge":
                self.run_construct(label, active, waiting | {words[0]: merged})
                label, active = words[0], merged
            else:
                successors = self.run_block(label, active)
                label, active = successors.popitem() if successors else (label, [])
                for successor, group in successors.items():
                    self.run(successor, group, waiting)
        if active:
            waiting[label] += active

    def dispatch(self, buffers: list[bytes], size: int) -> list[bytes]:
        module = self.module
        shared = dict(module.constants)
        bound: dict[int, tuple[str, Pointer]] = {}
        for variable in module.variables:
            pointer = shared[variable.result] = self.new_variable(variable, shared)
            if binding := module.decorations.get((variable.result, "Binding")):
                kind = module.pointee(variable.operands[0])
                pointer.variable[0] = module.decode(kind, buffers[int(binding)])
                bound[int(binding)] = kind, pointer
        invocations = [Invocation(index, dict(shared)) for index in range(size)]
        for invocation in invocations:
            for variable in module.variables:
                if variable.operands[1] == "Private":
                    invocation.values[variable.result] = self.new_variable(variable, shared)
                elif module.decorations.get((variable.result, "BuiltIn")) == "LocalInvocationIndex":
                    invocation.values[variable.result] = Pointer([invocation.index], "Input")
        self.call(module.entry, [], invocations)
        memories = [bytearray(buffer) for buffer in buffers]
        for number, (kind, pointer) in bound.items():
            module.encode(kind, pointer.variable[0], memories[number])
        return [bytes(memory) for memory in memories]


def interpret(assembly: str, buffers: list[bytes], size: int) -> list[bytes]:
    """Runs one workgroup of `size` invocations, with the buffers from binding 0 on. Returns what
    they hold afterwards.
    """
    try:
        return Workgroup(Module(assembly)).dispatch(buffers, size)
    except (LookupError, ArithmeticError, ValueError) as error:
        raise Uninterpretable(repr(error)) from error
