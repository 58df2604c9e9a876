"""On a stack of 512 KiB: what nests works up to a limit, and what is flat works at any length."""

from __future__ import annotations

from collections.abc import Callable

from inputs import each, shader

from support import CappedTest, Outcome

LONG = 100_000
# Every shape nests at least this deep, and no shape nests twice as deep as SPIR-V's control flow.
SHALLOWEST, DEEPEST = 100, 2048
PAST_A_LIMIT = r"^main\.hlsl:\d+:\d+: error: .* limit of \d+"

VALUE = "struct S { int a; S f() { return this; } S operator+(S s) { return s; } };"

NESTED: dict[str, Callable[[int], str]] = {
    "parentheses": lambda n: shader(f"x = {'(' * n}x{')' * n};"),
    "operands": lambda n: shader(f"x = {'x + (' * n}x{')' * n};"),
    "&& on the right": lambda n: shader(f"x = {'x && (' * n}x{')' * n};"),
    "negations": lambda n: shader(f"x = {'- ' * n}x;"),
    "increments": lambda n: shader(f"{'++' * n}x;"),
    "casts": lambda n: shader(f"x = {'(float)(int)' * n}x;"),
    "constructors": lambda n: shader(f"x = {'int(' * n}x{')' * n};"),
    "sizeof": lambda n: shader(f"x = {'sizeof ' * n}x;"),
    "lists": lambda n: shader(f"int y = {'{' * n}x{'}' * n};"),
    "choices": lambda n: shader(f"x = {'x ? ' * n}1{' : 2' * n};"),
    "a chain of choices": lambda n: shader(f"x = {each(n, 'x == <i> ? Out[<i>] : ')}2;"),
    "assignments": lambda n: shader(f"{'x += ' * n}1;"),
    "arguments": lambda n: shader(f"x = {'f(' * n}x{')' * n};", "int f(int a) { return a; }"),
    "intrinsics": lambda n: shader(f"x = {'abs(' * n}x{')' * n};"),
    "products": lambda n: shader(f"int2x2 m = x; m = {'mul(m, ' * n}m{')' * n};"),
    "samples": lambda n: shader(
        f"x = {'t.SampleLevel(s, ' * n}x{', 0)' * n};", "Texture2D<float> t; SamplerState s;"
    ),
    "byte loads": lambda n: shader(f"x = {'b.Load(' * n}x{')' * n};", "ByteAddressBuffer b;"),
    "indices": lambda n: shader(f"x = {'Out[' * n}x{']' * n};"),
    "a chain of indices": lambda n: shader(f"x = x{'.xx[1]' * n};"),
    "a chain of swizzles": lambda n: shader(f"x = x{'.xx.y' * n};"),
    "a chain of methods": lambda n: shader(f"S s = {{x}}; x = s{'.f()' * n}.a;", VALUE),
    "a chain of operators": lambda n: shader(f"S s = {{x}}; s = s{' + s' * n};", VALUE),
    "blocks": lambda n: shader(f"{'{' * n}x++;{'}' * n}"),
    "if": lambda n: shader(f"{'if (x) ' * n}x++;"),
    "else if": lambda n: shader(f"{each(n, 'if (x == <i>) Out[1] = <i>; else ')};"),
    "for": lambda n: shader(f"{'for (; x;) ' * n}x++;"),
    "do": lambda n: shader(f"{'do ' * n}x++;{' while (x);' * n}"),
    "switch": lambda n: shader(f"{'switch (x) { case 1: ' * n}x++;{'}' * n}"),
    "namespaces": lambda n: shader("", f"{'namespace a {' * n}int q;{'}' * n}"),
    "joined namespaces": lambda n: shader("", f"namespace a{'::a' * n} {{ int q; }}"),
    "structs": lambda n: shader("x = m.q;", each(n, "struct s<i> { int q;") + "} m;" * n),
    "dimensions": lambda n: shader(f"int a{'[1]' * n}; a{'[0]' * n} = x;"),
    "bases": lambda n: shader(
        f"s{n} s; s.a = x;", "struct s0 { int a; };" + each(n, "struct s<j> : s<i> {};")
    ),
    "template arguments": lambda n: shader(
        f"{'W<' * n}int{' >' * n} w;", "template<class T> struct W { T t; };"
    ),
    "function templates": lambda n: shader(
        f"x = f<{n}>();",
        "template<int N> int f() { return f<N - 1>() + 1; } template<> int f<0>() { return 0; }",
    ),
    "struct templates": lambda n: shader(
        f"x = F<{n}>::v;",
        "template<int N> struct F { static const int v = F<N - 1>::v + 1; };"
        "template<> struct F<0> { static const int v = 0; };",
    ),
    "default arguments": lambda n: shader(
        f"x = f{n}();",
        "int f0() { return 1; }" + each(n, "int f<j>(int a = f<i>()) { return a; }"),
    ),
    "inlined functions": lambda n: shader(
        f"int a = 0; f{n}(a);",
        "void f0([[vk::ext_reference]] int a) { a++; }"
        + each(n, "void f<j>([[vk::ext_reference]] int a) { f<i>(a); }"),
    ),
    "used namespaces": lambda n: shader(
        f"x = n{n}::v;",
        "namespace n0 { static int v; }" + each(n, "namespace n<j> { using namespace n<i>; }"),
    ),
    "macro arguments": lambda n: shader(f"x = {'F(' * n}x{')' * n};", "#define F(a) a"),
    "parentheses in #if": lambda n: shader("", f"#if {'(' * n}1{')' * n}\n#endif"),
    "choices in #if": lambda n: shader("", f"#if {'0 ? 1 : ' * n}1\n#endif"),
}

FLAT: dict[str, Callable[[int], str]] = {
    "returned resources": lambda n: shader(
        f"f{n}()[0] = 1;",
        "typedef RWStructuredBuffer<int> B; B f0() { return Out; }"
        + each(n, "B f<j>() { return f<i>(); }"),
    ),
    "a sum": lambda n: shader(f"x = x{' + x' * n};"),
    "a constant sum": lambda n: shader(f"int a[0{' + 1' * n}];"),
    "mixed types": lambda n: shader(f"x = x{' < 1.5 + x' * n};"),
    "vectors": lambda n: shader(f"float2 v = x; v = v{' * x + v.x' * n};"),
    "precise": lambda n: shader(f"precise float f = x{' + 0.5 * x' * n};"),
    "&&": lambda n: shader(f"x = x{' && Out[1]' * n};"),
    "commas": lambda n: shader(f"x++{', x++' * n};"),
    "declarators": lambda n: shader(f"int a{each(n, ', a<i> = x')};"),
    "statements": lambda n: shader("if (x) x--;" * n),
    "constant else if": lambda n: shader(f"{'if (false) x++; else ' * n};"),
    "case labels": lambda n: shader(f"switch (x) {{ {each(n // 10, 'case <i>: ')}x++; }}"),
    "strings": lambda n: shader("printf(" + '"" ' * n + '"%d", x);'),
    "attributes": lambda n: shader(f"{'[branch]' * n} if (x) x++;"),
    "enumerators": lambda n: shader("", f"enum E {{ e0{each(n, ', e<j> = e<i> + 1')} }};"),
    "typedefs": lambda n: shader(f"t{n} t;", "typedef int t0;" + each(n, "typedef t<i> t<j>;")),
    "calls": lambda n: shader(
        f"x = f{n}();", "int f0() { return 1; }" + each(n, "int f<j>() { return f<i>(); }")
    ),
    "passed resources": lambda n: shader(
        f"f{n}(Out);",
        "typedef RWStructuredBuffer<int> B; void f0(B b) { b[0] = 1; }"
        + each(n, "void f<j>(B b) { f<i>(b); }"),
    ),
    "overloads for enums": lambda n: shader(
        each(n // 5, "f(e<i>, x);"), each(n // 5, "enum E<i> { e<i> }; void f(E<i> e, float y) {}")
    ),
    "overloads for arrays": lambda n: shader(
        each(n // 5, "f((int[<j>])0, x);"), each(n // 5, "void f(int a[<j>], float y) {}")
    ),
    "overloads for bases": lambda n: shader(
        each(n // 5, "f((D<i>)0);"),
        each(n // 5, "struct B<i> {}; struct D<i> : B<i> {}; void f(B<i> b) {}"),
    ),
    "overloads of two namespaces": lambda n: shader(
        each(n // 10, "f((S<i>)0);"),
        "void f() {} namespace n {"
        + each(n // 10, "struct S<i> {}; void f(S<i> s) {}")
        + "} using namespace n;",
    ),
    "overloads of two namespaces, between calls": lambda n: shader(
        "",
        "void f() {} namespace n {} using namespace n;"
        + each(
            n // 10, "struct S<i> {}; namespace n { void f(S<i> s) {} } void g(S<i> s) { f(s); }"
        ),
    ),
    "overloads before a template": lambda n: shader(
        each(n // 20, "g((S<i>)0);"),
        each(n // 20, "struct S<i> {}; void f(S<i> s) {}")
        + "template<class T> void g(T t) { f(t); } void f() {}",
    ),
    "one namespace, used again": lambda n: shader(
        "x += v;" * (n // 5), "namespace n { static int v; }" + "using namespace n;" * (n // 5)
    ),
    "copied resources": lambda n: shader(
        f"typedef RWStructuredBuffer<int> B; B b0 = Out; {each(n, 'B b<j> = b<i>;')} b{n}[0] = 1;"
    ),
    "statics": lambda n: shader(
        f"x = s{n // 2};", "static int s0 = Out[1];" + each(n // 2, "static int s<j> = s<i> + 1;")
    ),
    "macros": lambda n: shader(f"M{n}++;", "#define M0 x\n" + each(n, "#define M<j> M<i>\n")),
    "pastes": lambda n: shader("F()++;", f"#define F(a) x{' ## a' * n}"),
    "#elif": lambda n: shader("", "#if 0\n" + "#elif 0\n" * n + "#endif"),
    "#if within #if": lambda n: shader("", "#if 1\n" * n + "#endif\n" * n),
    "a sum in #if": lambda n: shader("", f"#if 0{' + 1' * n} != {n}\n#error\n#endif"),
    "joined lines": lambda n: shader("x" + "\\\n" * n + "++;"),
}


class Depth(CappedTest):
    def compile(self, label: str, source: str) -> Outcome:
        flags = ["-T", "cs_6_6", "-fspv-target-env=vulkan1.2"]
        return self.run_capped(label, flags, {"main.hlsl": source.encode()})

    def test_the_deepest_that_is_allowed_fits(self) -> None:
        """Each stage has its own frames, so the search has to reach the last depth that works."""
        for name, make in NESTED.items():
            with self.subTest(name):
                works, fails = 0, DEEPEST
                while works + 1 < fails:
                    depth = (works + fails) // 2
                    outcome = self.compile(f"{name}, {depth}", make(depth))
                    if outcome.status != 0:
                        self.assert_refused(outcome, PAST_A_LIMIT)
                    works, fails = (works, depth) if outcome.status else (depth, fails)
                self.assertGreaterEqual(works, SHALLOWEST)

    def test_far_deeper_is_refused(self) -> None:
        for name, make in NESTED.items():
            with self.subTest(name):
                self.assert_refused(self.compile(f"{name}, deep", make(LONG // 5)), PAST_A_LIMIT)

    def test_what_is_flat_compiles(self) -> None:
        for name, make in FLAT.items():
            with self.subTest(name):
                outcome = self.compile(f"{name}, flat", make(LONG))
                self.assertEqual(outcome.status, 0, outcome.messages[:1000])

    def test_a_library_may_have_many_entry_points(self) -> None:
        count = LONG // 5
        shared = f"RWBuffer<int> b; static int s = b[0]; void f() {{ {'b[1] = s;' * count} }}"
        entry = '[shader("compute")] [numthreads(1, 1, 1)] void m<i>() { f(); b[2] = s<i>; }'
        source = shared + each(count, f"static int s<i> = b[<i>]; {entry}")
        outcome = self.run_capped("entry points", ["-T", "lib_6_6"], {"main.hlsl": source.encode()})
        self.assertEqual(outcome.status, 0, outcome.messages[:1000])
