#!/usr/bin/env python3
"""Runs the kernel of examples/kernel.c on OpenCL, and checks what it computes.

Usage: kernel.py EXAMPLE_PROGRAM OPENCL_LIBRARY
"""

from __future__ import annotations

import ctypes
import math
import subprocess
import sys
import tempfile
from ctypes import byref, c_float, c_int, c_size_t, c_uint64, c_void_p, sizeof
from pathlib import Path

DEVICE_TYPE_ALL = 0xFFFFFFFF
MEM_COPY_HOST_PTR = 1 << 5

POINTS = [(1.0, 0.5), (0.0, 5.5), (2.0, -3.5), (0.0, 40.5), (0.0, -40.5)]
CELLS = [-1, -3, 0, -3, 3]


class OpenCL:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    def call(self, name: str, *arguments: object) -> None:
        status = getattr(self.library, "cl" + name)(*arguments)
        if status:
            sys.exit(f"cl{name} gives the error {status}")

    def create(self, name: str, *arguments: object) -> c_void_p:
        function = getattr(self.library, "clCreate" + name)
        function.restype = c_void_p
        status = c_int()
        made = c_void_p(function(*arguments, byref(status)))
        if status.value:
            sys.exit(f"clCreate{name} gives the error {status.value}")
        return made


def turn(cl: OpenCL, module: bytes) -> tuple[list[float], list[int]]:
    """Turns POINTS by a quarter, with a shift of -1."""
    platform, device = c_void_p(), c_void_p()
    cl.call("GetPlatformIDs", 1, byref(platform), None)
    cl.call("GetDeviceIDs", platform, c_uint64(DEVICE_TYPE_ALL), 1, byref(device), None)
    context = cl.create("Context", None, 1, byref(device), None, None)
    queue = cl.create("CommandQueueWithProperties", context, device, None)
    program = cl.create("ProgramWithIL", context, module, c_size_t(len(module)))
    cl.call("BuildProgram", program, 0, None, None, None, None)
    kernel = cl.create("Kernel", program, b"turn")

    points = (c_float * (2 * len(POINTS)))(*(lane for point in POINTS for lane in point))
    cells = (c_int * len(POINTS))()
    buffers = [
        cl.create("Buffer", context, c_uint64(MEM_COPY_HOST_PTR), c_size_t(sizeof(data)), data)
        for data in (points, cells)
    ]
    arguments: list[c_void_p | c_float | c_int] = [*buffers, c_float(math.pi / 2), c_int(-1)]
    for index, value in enumerate(arguments):
        cl.call("SetKernelArg", kernel, index, c_size_t(sizeof(value)), byref(value))
    size = c_size_t(len(POINTS))
    cl.call("EnqueueNDRangeKernel", queue, kernel, 1, None, byref(size), None, 0, None, None)
    for buffer, data, length in zip(buffers, (points, cells), (sizeof(points), sizeof(cells))):
        extent = (c_size_t(0), c_size_t(length))
        cl.call("EnqueueReadBuffer", queue, buffer, 1, *extent, data, 0, None, None)
    return list(points), list(cells)


def main() -> int:
    example, library = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "kernel.spv")
        subprocess.run([example, path], check=True)
        points, cells = turn(OpenCL(library), path.read_bytes())
    expected = [lane for x, y in POINTS for lane in (-y, x)]
    is_right = cells == CELLS and all(abs(a - b) < 1e-4 for a, b in zip(points, expected))
    print("The kernel is right." if is_right else f"The kernel gives {points} and {cells}.")
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
