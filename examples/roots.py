#!/usr/bin/env python3
"""Builds a compute shader through ctypes alone: it takes the square root of each float in a buffer.

Usage: roots.py LIBSPVB.so OUTPUT.spv
"""

from __future__ import annotations

import sys
from ctypes import CDLL, POINTER, Structure, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from ctypes import string_at as bytes_at
from pathlib import Path
from typing import Any

# These never change: SPIR-V's specification has the first three, and <spvb/types.h> the last.
MODEL_GL_COMPUTE = 5
STORAGE_BUFFER = 12
GLOBAL_INVOCATION_ID = 28
LAYOUT_STD430 = 1

Module = c_void_p
Id = c_uint32


class Place(Structure):
    _fields_ = (("handle", c_uint32),)


class Member(Structure):
    _fields_ = (("name", c_char_p), ("type", Id), ("flags", c_uint32), ("offset", c_uint32))


class Words(Structure):
    _fields_ = (("data", POINTER(c_uint32)), ("count", c_size_t))


# The result of each function that is used here, and then its parameters.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "spvb_version": (c_uint32,),
    "spvb_module_create": (Module, c_void_p),
    "spvb_module_destroy": (None, Module),
    "spvb_error_message": (c_char_p, Module),
    "spvb_finish": (c_int, Module, POINTER(Words)),
    "spvb_type_float": (Id, Module, c_uint32),
    "spvb_type_runtime_array": (Id, Module, Id),
    "spvb_type_block": (Id, Module, c_char_p, c_int, POINTER(Member), c_size_t),
    "spvb_resource": (Place, Module, c_int, Id, c_uint32, c_uint32),
    "spvb_entry_begin": (Id, Module, c_int, c_char_p),
    "spvb_function_end": (None, Module),
    "spvb_builtin": (Place, Module, c_int),
    "spvb_field": (Place, Module, Place, c_uint32),
    "spvb_index": (Place, Module, Place, Id),
    "spvb_load": (Id, Module, Place),
    "spvb_store": (None, Module, Place, Id),
    "spvb_op_glsl_sqrt": (Id, Module, Id, Id),
}


def open_library(path: str) -> CDLL:
    lib = CDLL(path)
    for name, (result, *parameters) in SIGNATURES.items():
        function = getattr(lib, name)
        function.restype, function.argtypes = result, parameters
    return lib


def build(lib: CDLL, m: int) -> None:
    f32 = lib.spvb_type_float(m, 32)
    numbers = Member(b"numbers", lib.spvb_type_runtime_array(m, f32))
    block = lib.spvb_type_block(m, b"Data", LAYOUT_STD430, numbers, 1)
    data = lib.spvb_resource(m, STORAGE_BUFFER, block, 0, 0)

    lib.spvb_entry_begin(m, MODEL_GL_COMPUTE, b"main")
    i = lib.spvb_load(m, lib.spvb_field(m, lib.spvb_builtin(m, GLOBAL_INVOCATION_ID), 0))
    slot = lib.spvb_index(m, lib.spvb_field(m, data, 0), i)
    lib.spvb_store(m, slot, lib.spvb_op_glsl_sqrt(m, f32, lib.spvb_load(m, slot)))
    lib.spvb_function_end(m)


def main(library: str, output: str) -> None:
    lib = open_library(library)
    m, words = lib.spvb_module_create(None), Words()
    try:
        build(lib, m)
        if lib.spvb_finish(m, words):
            sys.exit(f"error: {lib.spvb_error_message(m).decode()}")
        Path(output).write_bytes(bytes_at(words.data, words.count * 4))
        print(f"{words.count} words, by spvb {lib.spvb_version()}")
    finally:
        lib.spvb_module_destroy(m)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
