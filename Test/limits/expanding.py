"""Inputs that are small, but would take hours or terabytes."""

from __future__ import annotations

from inputs import (
    Input,
    assembly,
    binary,
    chain_of_headers,
    copies_by_macro,
    doubling_structs,
    each,
    glsl,
    hlsl,
    nested_structs,
    shader,
)

LONG_SUM = "g" + " + g" * 2000
GLOBAL = "static int g;"
WIDE_MATRIX = "%v = OpTypeVector %t0 255\n%m = OpTypeMatrix %v 255\n%u = OpUndef %m"
BYTES = "RWByteAddressBuffer b;"


def doubling_defaults(count: int, first: str) -> str:
    others = each(count, "int f<j>(int a = f<i>() + f<i>()) { return a; }")
    return shader(f"f{count}();", f"{GLOBAL} int f0(int a = {first}) {{ return a; }} {others}")


def doubling_inlined(count: int, first: str) -> str:
    """A function that takes a local by reference is inlined."""
    parameter = "[[vk::ext_reference]] int a"
    others = each(count, f"void f<j>({parameter}) {{ f<i>(a); f<i>(a); }}")
    functions = f"void f0({parameter}) {{ a = {first}; }} {others}"
    return shader(f"int a; f{count}(a);", f"{GLOBAL} {functions}")


def doubling_paths(body: str) -> str:
    """Each method is called on both halves of its object, which are two access paths."""
    level = "struct S<j> { S<i> a, b; void f() { a.f(); b.f(); } };"
    first = f"struct S0 {{ int a; void f() {{ a = {body}; }} }};"
    return shader("s.f();", f"{GLOBAL} {first} {each(17, level)} static S17 s;")


def doubling_templates(body: str) -> str:
    calls = "f<(N < 1 << 30 ? N * 2 : N)>(); f<(N < 1 << 30 ? N * 2 + 1 : N)>();"
    return shader("f<1>();", f"{GLOBAL} template<uint N> void f() {{ {body}; {calls} }}")


def doubling_resources(body: str) -> str:
    """Each of 16 parameters in turn gets either of two resources."""
    names = [f"p{i}" for i in range(16)]
    signature = ", ".join(f"Texture2D {name}" for name in names)
    rest = ", ".join(names[:-1])
    others = each(16, f"void f<j>({signature}) {{ f<i>(a, {rest}); f<i>(b, {rest}); }}")
    first = f"{GLOBAL} Texture2D a, b; void f0({signature}) {{ {body}; }}"
    return shader(f"f16(a{', a' * 15});", first + others)


EXPANDING: dict[str, Input] = {
    "macros": shader(copies_by_macro(1 << 40, "x++;")),
    "empty macros": shader(copies_by_macro(1 << 40, "")),
    "macro arguments": shader(f"{'F(' * 40}x;{')' * 40}", "#define F(a) a a"),
    "pastes": shader(f"{'F(' * 40}x{')' * 40};", "#define G(a) a##a\n#define F(a) G(a)"),
    "quoted arguments": shader(f"{'F(' * 40}x{')' * 40};", "#define G(a) #a\n#define F(a) G(a a)"),
    "joined strings": shader("printf(" + copies_by_macro(1 << 19, f'"{"a" * 60}"') + ");"),
    "long numbers": shader(copies_by_macro(1 << 20, f"0.{'1' * 9000};")),
    "long names": shader(copies_by_macro(1 << 19, f"{{ int {'a' * 9000}; }}")),
    "a file that includes itself": hlsl('#include "main.hlsl"'),
    "includes": hlsl('#include "h1.h"', **chain_of_headers(40, copies=2)),
    "includes of comments": hlsl(
        '#include "h1.h"', **chain_of_headers(16, copies=2) | {"h16": "// \n" * 100_000}
    ),
    "includes in GLSL": glsl("", '#include "h1.h"', **chain_of_headers(40, copies=2)),
    "an endless include": hlsl('#include "/dev/zero"'),
    "an endless include in GLSL": glsl("", '#include "/dev/zero"'),
    "structs": shader("", doubling_structs(60)),
    "empty structs": shader("", doubling_structs(60, "")),
    "structs of resources": shader("", doubling_structs(22, "Texture2D t;") + "s22 s;"),
    "a cast of a struct": shader("s22 s; (float[2048][2048])s;", doubling_structs(22)),
    "a load of a struct": shader("b.Store(0, b.Load<s22>(4));", doubling_structs(22) + BYTES),
    "a cast to a huge array": shader("(int[65536][65536][65536])x;"),
    "many casts": shader("int a[60000];" + copies_by_macro(1 << 16, "(float[60000])a;")),
    "many loads": shader(copies_by_macro(1 << 16, "b.Load<s16>(x);"), doubling_structs(16) + BYTES),
    "many products": shader("int4x4 m = x;" + copies_by_macro(1 << 16, "m = mul(m, m);")),
    "float matrices": shader("float4x4 m = x;" + copies_by_macro(1 << 12, f"m = {'- ' * 200}m;")),
    "bool matrices": shader("bool4x4 m = x;" + copies_by_macro(1 << 13, f"m = {'!-' * 50}m;")),
    "searches among templates": shader(
        each(1600, "f((T<i>)0, x);"),
        each(1600, "struct T<i> {}; template<class U> void f(T<i> t, U u) {}"),
    ),
    "searches among specializations": shader(
        each(1600, "(T<<i>, int>)0;"),
        "template<int N, class U> struct T;" + each(1600, "template<class U> struct T<<i>, U> {};"),
    ),
    "searches among namespaces": shader(
        copies_by_macro(1 << 16, "x = v;"),
        "static int v;" + each(1000, "namespace n<i> {} using namespace n<i>;"),
    ),
    "searches among bases": shader(
        "S s;" + copies_by_macro(1 << 16, "s.f();"),
        each(1000, "struct B<i> {};")
        + f"struct L {{ void f() {{}} }}; struct S : {each(1000, 'B<i>, ')}L {{}};",
    ),
    "bases that double": hlsl(
        "struct D0 {};"
        + each(40, "struct L<i> : D<i> {}; struct R<i> : D<i> {}; struct D<j> : L<i>, R<i> {};")
    ),
    "deductions through aliases": shader(
        "f((T40)0);",
        "template<class T, class U> struct P { int a; }; typedef int T0;"
        "template<class T> using A0 = T;"
        + each(
            40, "typedef P<T<i>, T<i> > T<j>; template<class T> using A<j> = P<A<i><T>, A<i><T> >;"
        )
        + "template<class T> void f(A40<T> a) {}",
    ),
    "copies of global resources": shader(
        copies_by_macro(1 << 10, "{ Texture2D l[60000] = t; }"), "Texture2D t[60000];"
    ),
    "copies of local resources": shader(
        "s13 l = g;" + copies_by_macro(1 << 12, "l = f(l);"),
        doubling_structs(13, "Texture2D t;") + "s13 g; s13 f(s13 s) { return s; }",
    ),
    "overloads by using": hlsl(
        f"namespace n {{ {each(1600, 'struct S<i> {}; void f(S<i> s) {}')} }}"
        + each(1600, "namespace m<i> { using n::f; }")
    ),
    "constant lists": hlsl(
        "static const int a0[] = {1};" + each(60, "static const int a<j>[] = {a<i>, a<i>};")
    ),
    "default arguments": doubling_defaults(40, "1"),
    "long default arguments": doubling_defaults(16, LONG_SUM),
    "inlined functions": doubling_inlined(40, "1"),
    "long inlined functions": doubling_inlined(15, LONG_SUM),
    "copies for memory": doubling_paths("1"),
    "long copies for memory": doubling_paths(LONG_SUM),
    "function templates": doubling_templates(""),
    "long function templates": doubling_templates(LONG_SUM),
    "struct templates": shader(
        "x = T<40, 0>::v;",
        "template<int N, uint64_t M> struct T {"
        "static const int v = T<N - 1, M * 2>::v + T<N - 1, M * 2 + 1>::v; };"
        "template<uint64_t M> struct T<0, M> { static const int v = 1; };",
    ),
    "a vector": assembly("%v = OpTypeVector %t0 4294967295\n%u = OpUndef %v"),
    "many wide vectors": assembly(
        "%v = OpTypeVector %t0 65000\n%u = OpUndef %v", each(4000, "%r<i> = OpNot %v %u\n")
    ),
    "a wide product": assembly(WIDE_MATRIX, "%r = OpMatrixTimesMatrix %m %u %u"),
    "many wide transposes": assembly(
        WIDE_MATRIX, "%r0 = OpTranspose %m %u\n" + each(500, "%r<j> = OpTranspose %m %r<i>\n")
    ),
    "an id bound": binary(0xFFFFFFFF),
    "types": nested_structs(100_000),
}
