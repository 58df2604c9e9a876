"""For each limit, how to write an input that takes so much of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from inputs import (
    Input,
    assembly,
    binary,
    chain_of_headers,
    copies_by_macro,
    each,
    glsl,
    hlsl,
    nested_structs,
    padded,
    shader,
)


class Case(NamedTuple):
    limit: str
    make: Callable[[int], Input]
    # What the refusal says, besides its position.
    words: str
    # What the rest of the input takes of the limit.
    taken: int = 0
    # How much more is past it, where the input cannot grow by one.
    step: int = 1


def parameters(count: int) -> str:
    return shader(f"f(x{', x' * (count - 1)});", f"void f(int{', int' * (count - 1)}) {{}}")


def loaded_parts(count: int) -> str:
    """The outer struct is a part, and so is each inner one beside its 63 members."""
    rows, rest = divmod(count - 1, 64)
    row = f"struct R {{ {each(63, 'int a<i>;')} }};"
    whole = f"struct S {{ {each(rows, 'R r<i>;')} {each(rest, 'int a<i>;')} }};"
    return shader("b.Load<S>(0);", f"ByteAddressBuffer b; {row} {whole}")


def repeated_defaults(count: int) -> str:
    """Each call repeats a sum of 1,023 terms."""
    function = f"static int g; void f(int a = g{' + g' * 1022}) {{}}"
    return shader("", f"{function} void unused() {{ {'f();' * (count // 1024)} }}")


def named_words(count: int) -> str:
    """Each instance has a parameter whose name takes 16,000 words."""
    function = f"template<int> void f(int {'a' * 64000}) {{}}"
    return shader(each(count // 16000, "f<<i>>(x);"), function)


def added_words(count: int) -> Input:
    """Each operation takes 4,096 pieces of 7 words."""
    code = each(count // (4096 * 7), "%r<i> = OpNot %v %u\n")
    return assembly("%v = OpTypeVector %t0 16384\n%u = OpUndef %v", code)


def held_samplers(count: int) -> Input:
    rows, rest = divmod(count, 256)
    types = f"%s = OpTypeSampler\n%row = OpTypeStruct{' %s' * 256}\n"
    types += f"%all = OpTypeStruct{' %row' * rows}{' %s' * rest}\n"
    code = "%v = OpVariable %pointer Function\n%x = OpLoad %all %v\nOpStore %v %x"
    return assembly(types + "%pointer = OpTypePointer Function %all", code)


def many_bases(count: int) -> str:
    bases = each(count - 2, "B<i>, ")
    return shader(
        "S s;",
        f"{each(count, 'struct B<i> {};')} struct L : B{count - 1} {{}}; struct S : {bases}L {{}};",
    )


def merged_values(count: int) -> str:
    """Each local has a value for each of the 4,096 ways out of the switch."""
    names = count // 4096
    cases = f"default: {each(names, 'a<i>++;')} break; {each(4095, 'case <i>: break;')}"
    reads = each(names, "x += a<i>;")
    return shader(f"{each(names, 'int a<i> = x;')} switch (x) {{ {cases} }} {reads}")


QUICK = [
    Case("ID_BOUND", binary, "id bound"),
    Case("INSTRUCTION_WORDS", lambda n: shader(f'printf("{"%d" * 9}"{", x" * n});'), "words", 6),
    Case("ELEMENTS", lambda n: shader(f"int a[{n - 1}]; int b[{n}] = {{a, x}};"), "array"),
    Case("ELEMENTS", lambda n: assembly(f"%v = OpTypeVector %t0 {n}\n%u = OpUndef %v"), "vector"),
    Case("TYPE_DEPTH", nested_structs, "nests"),
    Case("TYPE_DEPTH", lambda n: assembly(each(n, "%t<j> = OpTypeStruct %t<i>\n")), "nests", 1),
    Case("CONTROL_FLOW_DEPTH", lambda n: shader("if (x) x++; else " * n + ";"), "control flow"),
    Case("SWITCH_CASES", lambda n: shader(f"switch (x) {{ {each(n, 'case <i>:')}; }}"), "cases"),
    Case("PARAMETERS", parameters, "parameters"),
    Case("STRING_BYTES", lambda n: shader(f'printf("{"a" * n}");'), "string"),
    Case("MEMBERS", lambda n: shader("S s;", f"struct S {{ {each(n, 'int a<i>;')} }};"), "members"),
    Case("MEMBERS", lambda n: shader("x = a0;", each(n, "int a<i>;")), "members"),
    Case("TRACED_MEMBERS", held_samplers, "pointers and resources"),
    Case("INCLUDE_DEPTH", lambda n: hlsl('#include "h1.h"', **chain_of_headers(n)), "includes"),
    Case("INCLUDE_DEPTH", lambda n: glsl("", '#include "h1.h"', **chain_of_headers(n)), "includes"),
    Case("INCLUDES", lambda n: hlsl('#include "a.h"\n' * n, a=""), "includes"),
    Case(
        "HLSL_EXPANSION", lambda n: shader("", f"#define F(a) a\nint F({'a' * n});"), "macros", 12
    ),
    Case("HLSL_MACRO_PARAMETERS", lambda n: hlsl(f"#define F(a{each(n, ', a<i>')})"), "macro", 1),
    Case("HLSL_NESTING", lambda n: shader("{" * n + "}" * n), "nests", 2),
    Case(
        "HLSL_LOOKAHEAD",
        lambda n: shader(f"f<0{' + 1' * (n // 2)}>();", "template<int N> void f() {}"),
        "template arguments",
        taken=3,
        step=2,
    ),
    Case("HLSL_TYPE_DEPTH", lambda n: shader(f"int a{'[1]' * n};"), "type nests"),
    Case("HLSL_BASES", many_bases, "bases"),
    Case("HLSL_TYPE_SIZE", lambda n: shader(f"int a[{n // 2}];"), "elements", step=2),
    Case(
        "HLSL_TEMPLATE_DEPTH",
        lambda n: shader(
            f"f<{n}>();", "template<int N> void f() { f<N - 1>(); } template<> void f<0>() {}"
        ),
        "templates",
    ),
    Case("HLSL_REPEATS", repeated_defaults, "default arguments", step=1024),
    Case("HLSL_DESCRIPTORS", lambda n: shader("", each(n, "Texture2D t<i>;")), "resources", 1),
    Case(
        "HLSL_STAGE_SCALARS",
        lambda n: {"main.vert.hlsl": f"void main(float a[{n}] : A) {{}}".encode()},
        "scalars",
    ),
]

COSTLY = [
    Case("SPLIT_WORDS", added_words, "module of this size", taken=1 << 17, step=1 << 18),
    Case("PHI_INPUTS", merged_values, "paths meet", step=4096),
    Case("MODULE_WORDS", named_words, "MiB", taken=1 << 23, step=1 << 23),
    Case("FILE_SIZE", lambda n: padded(n, hlsl('#include "a.h"', a="")), "MiB"),
    Case("INCLUDES", lambda n: glsl("", '#include "a.h"\n' * n, a=""), "includes"),
    Case(
        "HLSL_TOKENS",
        lambda n: shader("", copies_by_macro(n // 64, ";" * 64) + ";" * (n % 64)),
        "tokens",
        38,
    ),
    Case(
        "HLSL_INSTANCES",
        lambda n: shader(copies_by_macro(n, "(T<__COUNTER__>)0;"), "template<int> struct T {};"),
        "instances",
    ),
    Case("HLSL_FLAT_PARTS", loaded_parts, "parts"),
]
