"""Every permutation of the example renderer's shaders compiles to a valid module."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from support import OP_ENTRY_POINT, CommandTest, operands_of

RENDERER = Path(__file__).resolve().parents[2] / "examples" / "renderer"

EXECUTION_MODELS = {"vs_6_0": 0, "ps_6_0": 4, "cs_6_0": 5}


def permutations(macros: dict[str, list[int]]) -> Iterator[list[str]]:
    for values in itertools.product(*macros.values()):
        yield [f"-D{name}={value}" for name, value in zip(macros, values)]


class RendererTest(CommandTest):
    def compile_all(self, *flags: str) -> None:
        for shader in json.loads((RENDERER / "shaders.json").read_text()):
            command = ["compile", str(RENDERER / shader["file"]), "-o", "out.spv", *flags, "-WX"]
            command += ["-T", shader["profile"], "-E", shader["entry"], "--target-env=vulkan1.2"]
            binaries = []
            for defines in permutations(shader["macros"]):
                self.spvb(*command, *defines)
                binaries.append(self.read("out.spv"))
                models = [entry[0] for entry in operands_of(binaries[-1], OP_ENTRY_POINT)]
                self.assertEqual(models, [EXECUTION_MODELS[shader["profile"]]], command)
            self.assertEqual(len(set(binaries)), len(binaries), f"a macro is idle in {command}")

    def test_plain(self) -> None:
        self.compile_all()

    def test_with_debug_info(self) -> None:
        self.compile_all("-Zi")

    def test_optimized(self) -> None:
        self.compile_all("-O3")

    def test_optimized_with_debug_info(self) -> None:
        self.compile_all("-O3", "-Zi")
