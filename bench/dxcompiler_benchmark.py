"""Time libdxcompiler beside DXC's on examples/renderer, in a warm process."""

from __future__ import annotations

import ctypes
import itertools
import json
import os
import time
import uuid
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_size_t, c_uint32, c_void_p, c_wchar_p
from pathlib import Path

from programs import BUILD, ROOT, BenchmarkError, build, cache_entry, call
from report import Result, print_table

RENDERER = ROOT / "examples/renderer"
LIBRARY = BUILD / "dxcompiler/libdxcompiler.so"
FLAGS = ["-spirv", "-O3", "-Vd", "-fspv-target-env=vulkan1.2"]

COMPILER = ("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0", "228b4687-5a6a-4730-900c-9702b2203f54")
UTILS = ("6245d6af-66e0-48fd-80b4-4d271796748c", "4605c4cb-2019-492a-ada4-65f20bb7d67f")
RESULT = uuid.UUID("58346cda-dde7-4497-9461-6f87af5e0659").bytes_le
# Places in the interfaces' tables of functions.
RELEASE, COMPILE, GET_STATUS, CREATE_DEFAULT_HANDLER = 2, 3, 3, 9


class Buffer(ctypes.Structure):
    _fields_ = (("bytes", c_char_p), ("size", c_size_t), ("code_page", c_uint32))


def call_method(target: c_void_p, place: int, *arguments: object) -> int:
    table = ctypes.cast(target, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
    return int(ctypes.CFUNCTYPE(c_uint32)(table[place])(target, *arguments))


class Compiler:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.compiler = self.create(*COMPILER)
        self.handler = c_void_p()
        call_method(self.create(*UTILS), CREATE_DEFAULT_HANDLER, byref(self.handler))

    def create(self, *ids: str) -> c_void_p:
        made = c_void_p()
        guids = (uuid.UUID(text).bytes_le for text in ids)
        if ctypes.CDLL(str(self.path)).DxcCreateInstance(*guids, byref(made)) != 0:
            raise BenchmarkError(f"{self.path} makes no {ids[0]}")
        return made

    def time(self, line: list[str]) -> float:
        """In milliseconds of processor time. The source is in memory, and its includes are not."""
        text = Path(line[0]).read_bytes()
        source, words = Buffer(text, len(text), 0), (c_wchar_p * len(line))(*line)
        result, status = c_void_p(), c_uint32(1)
        arguments = (byref(source), words, len(line), self.handler, RESULT, byref(result))
        before = time.process_time()
        if call_method(self.compiler, COMPILE, *arguments) == 0:
            call_method(result, GET_STATUS, byref(status))
            call_method(result, RELEASE)
        taken = time.process_time() - before
        if status.value != 0:
            raise BenchmarkError(f"{self.path} does not compile {' '.join(line)}")
        return taken * 1000


def permutations() -> Iterator[list[str]]:
    for shader in json.loads((RENDERER / "shaders.json").read_text()):
        line = [str(RENDERER / shader["file"]), "-T", shader["profile"], "-E", shader["entry"]]
        for values in itertools.product(*shader["macros"].values()):
            macros = (f"-D{name}={value}" for name, value in zip(shader["macros"], values))
            yield [*line, *macros, *FLAGS]


def compare(peer: Path, rounds: int) -> Result:
    """The two take turns, so that both meet the same noise."""
    compilers = [Compiler(LIBRARY), Compiler(peer)]
    lines = list(permutations())
    times = [
        [[compiler.time(line) for line in lines] for compiler in compilers] for _ in range(rounds)
    ]
    ours, theirs = (sum(map(min, zip(*of_compiler))) for of_compiler in zip(*times))
    row = [f"the renderer's {len(lines)}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}x"]
    print_table(["ms of processor time", "spvb", "DXC", "speed"], [row])
    return Result("libdxcompiler, warm, optimized, not validated", "DXC's", theirs / ours, 15)


def run(rounds: int) -> list[Result]:
    build("spvb_dxcompiler")
    stripped = BUILD / "bench/stripped"
    call(cache_entry("CMAKE_STRIP"), "-o", stripped, LIBRARY)
    size = stripped.stat().st_size / 1e6
    results = [Result("stripped libdxcompiler.so", "", size, 1.5, "{:.2f} MB", is_upper_bound=True)]
    peer = os.environ.get("DXCOMPILER")
    if not peer:
        print("DXC is not measured: set the variable DXCOMPILER to the path of its library.\n")
        return results
    return [compare(Path(peer).resolve(), rounds), *results]
