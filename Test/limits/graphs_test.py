"""The pass `control-flow` on huge graphs: bounded time, memory and stack, and linear code.

A shape gives the targets of each block. Block 0 is the entry, and a block without targets returns.
"""

from __future__ import annotations

import random
import resource
import struct
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from support import IS_SANITIZED, PROGRAM, CappedTest, set_caps

Graph = list[list[int]]

LARGE = 100_000
SMALL = 240  # For the validator, which is far from linear.
STACK = (4096 if IS_SANITIZED else 512) << 10


def ending(graph: Graph) -> Graph:
    """With one more block, which takes every edge past the end."""
    return [[min(target, len(graph)) for target in targets] for targets in graph] + [[]]


def repeated(piece: Graph, n: int) -> Graph:
    starts = range(1, n, len(piece))
    return ending([[1]] + [[start + t for t in targets] for start in starts for targets in piece])


def ladder(n: int, rung: Callable[[int], list[int]]) -> Graph:
    """Each odd block chooses between the next two. `rung` gives the targets of the even one."""
    return ending([[1]] + [[i + 1, i + 2] if i % 2 else rung(i) for i in range(1, n)])


def tangle(n: int, back: int, ahead: int) -> Graph:
    dice = random.Random(1)
    return ending([[1]] + [[i + 1, max(1, i + dice.randint(-back, ahead))] for i in range(1, n)])


def state_machine(n: int) -> Graph:
    """Switches in a tree lead to the states, which all return to its root."""
    fans = [list(range(16 * i + 2, 16 * i + 18)) for i in range(n // 16)]
    return ending([[1], *fans] + [[1]] * (15 * len(fans)))


SHAPES: dict[str, Callable[[int], Graph]] = {
    "diamonds": lambda n: repeated([[1, 2], [3], [3]], n),
    "short circuits": lambda n: repeated([[1, 3], [2, 3], [4], [4]], n),
    "loops with two exits": lambda n: repeated([[1, 2], [0, 3], [4], [4]], n),
    "irreducible loops": lambda n: repeated([[1, 2], [2], [1, 3]], n),
    "switches that fall through": lambda n: repeated([[4, 1, 2, 3], [3], [1], [4]], n),
    "early returns": lambda n: ladder(n, lambda i: []),
    "else if": lambda n: ladder(n, lambda i: [n] if i % 4 else [n - 1]),
    "continues": lambda n: ladder(n, lambda i: [1]),
    "&&": lambda n: ending([[i + 1, n - i % 2] for i in range(n - 1)] + [[n]]),
    "nested ifs": lambda n: ending([[i + 1, n - i] if i < n // 2 else [i + 1] for i in range(n)]),
    "crossing jumps": lambda n: ending([[i + 1, i + n // 2] for i in range(n)]),
    "skips": lambda n: ending([[i + 1, i + 2] for i in range(n)]),
    "a loop with many exits": lambda n: ending(
        [[1]]
        + [[i % (n // 2) + 1, n // 2 + i] for i in range(1, n // 2 + 1)]
        + [[2 * n]] * (n // 2)
    ),
    "a state machine": state_machine,
    "nested loops": lambda n: ending([[1]] + [[i + 1, i - (i % 200 != 1)] for i in range(1, n)]),
    "jumps ahead": lambda n: tangle(n, -1, 50),
    "short jumps": lambda n: tangle(n, 8, 8),
    "long jumps": lambda n: tangle(n, n, n),
}


def instruction(opcode: int, *operands: int) -> list[int]:
    return [(len(operands) + 1) << 16 | opcode, *operands]


def module_of(graph: Graph) -> bytes:
    """Each block adds to a sum, which passes through phis where those can hold all inputs."""
    void, boolean, uint, pointer, signature, one, total, main, first = range(1, 10)
    sources: Graph = [[] for _ in graph]
    for block, targets in enumerate(graph):
        for target in sorted(set(targets)):
            sources[target].append(block)

    words = [0x07230203, 0x10000, 0, first + 4 * len(graph), 0]
    words += instruction(17, 1)  # OpCapability Shader
    words += instruction(14, 0, 1)  # OpMemoryModel Logical GLSL450
    words += instruction(15, 5, main, ord("m"))  # OpEntryPoint GLCompute
    words += instruction(16, main, 17, 1, 1, 1)  # OpExecutionMode LocalSize
    words += instruction(19, void)  # OpTypeVoid
    words += instruction(20, boolean)  # OpTypeBool
    words += instruction(21, uint, 32, 0)  # OpTypeInt
    words += instruction(32, pointer, 4, uint)  # OpTypePointer Workgroup
    words += instruction(33, signature, void)  # OpTypeFunction
    words += instruction(43, uint, one, 1)  # OpConstant
    words += instruction(59, pointer, total, 4)  # OpVariable
    words += instruction(54, void, main, 0, signature)  # OpFunction
    for block, targets in enumerate(graph):
        label, before, after, holds = range(first + 4 * block, first + 4 * block + 4)
        inputs = [word for i in sources[block] for word in (first + 4 * i + 2, first + 4 * i)]
        labels = [first + 4 * target for target in targets]

        words += instruction(248, label)  # OpLabel
        if 0 < len(inputs) < 20_000:
            words += instruction(245, uint, before, *inputs)  # OpPhi
        else:
            words += instruction(61, uint, before, total)  # OpLoad
        words += instruction(128, uint, after, before, one)  # OpIAdd
        if len(labels) > 2:
            cases = [word for case in enumerate(labels[1:]) for word in case]
            words += instruction(251, after, labels[0], *cases)  # OpSwitch
        elif len(labels) == 2:
            words += instruction(170, boolean, holds, after, one)  # OpIEqual
            words += instruction(250, holds, *labels)  # OpBranchConditional
        elif labels:
            words += instruction(249, *labels)  # OpBranch
        else:
            words += instruction(62, total, after) + instruction(253)  # OpStore, OpReturn
    words += instruction(56)  # OpFunctionEnd
    return struct.pack(f"<{len(words)}I", *words)


def set_small_stack() -> None:
    set_caps()
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))


class Graphs(CappedTest):
    def test_each_shape_becomes_valid(self) -> None:
        arguments = ["postprocess", "in.spv", "-o", "out.spv", "--target-env", "vulkan1.1"]
        for name, shape in SHAPES.items():
            with self.subTest(name):
                outcome = self.run_capped(name, arguments, {"in.spv": module_of(shape(SMALL))})
                self.assertEqual(outcome, (0, ""))

    def test_huge_graphs_grow_by_a_small_factor(self) -> None:
        command = [PROGRAM, "postprocess", "in.spv", "-o", "-", "--no-validate"]
        for name, shape in SHAPES.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                size = Path(folder, "in.spv").write_bytes(module_of(shape(LARGE)))
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, preexec_fn=set_small_stack
                )
                self.assertEqual((done.returncode, done.stderr), (0, b""))
                self.assertLess(len(done.stdout), 5 * size)
