/* HLSL's preprocessor, seen through spvb_hlsl_preprocess. */
#include "harness/test.h"
#include "support/limits.h"
#include "unit/hlsl_shader.h"

#include <string.h>

/* The output without its #lines, and with one space for each run of white space. */
static const char *expand(spvb_shader shader)
{
    spvb_hlsl_result *result = spvb_hlsl_preprocess(&shader, NULL);
    spvb_text text = {0};

    assert_string_equal(spvb_hlsl_messages(result), "");
    for (const char *next = spvb_hlsl_text(result); *(next += strspn(next, " \n"));) {
        bool is_line = strncmp(next, "#line", 5) == 0;
        size_t length = strcspn(next, is_line ? "\n" : " \n");
        if (!is_line) {
            spvb_text_append(test_arena(), &text, " ", text.count > 0);
            spvb_text_append(test_arena(), &text, next, length);
        }
        next += length;
    }
    spvb_hlsl_destroy(result);
    return spvb_text_string(&text);
}

static void expect(const char *text, const char *expected)
{
    assert_string_equal(expand(hlsl_shader(text, NULL)), expected);
}

static void expect_refusal(spvb_shader shader, const char *pattern)
{
    spvb_hlsl_result *result = spvb_hlsl_preprocess(&shader, NULL);

    assert_int_equal(spvb_hlsl_status(result), SPVB_ERROR_SOURCE);
    assert_has_line(spvb_hlsl_messages(result), pattern);
    assert_string_equal(spvb_hlsl_text(result), "");
    spvb_hlsl_destroy(result);
}

static void expect_error(const char *text, const char *pattern)
{
    expect_refusal(hlsl_shader(text, NULL), pattern);
}

/* The examples of C11 6.10.3.3 and 6.10.3.5. */
static void rescanning_follows_the_standard(void **state)
{
    (void)state;
    expect("#define x 3\n#define f(a) f(x * (a))\n#undef x\n#define x 2\n#define g f\n"
           "#define z z[0]\n#define h g(~\n#define m(a) a(w)\n#define w 0,1\n#define t(a) a\n"
           "#define p() int\n#define q(x) x\n#define r(x,y) x ## y\n#define str(x) # x\n"
           "f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);\n"
           "g(x+(3,4)-w) | h 5) & m\n(f)^m(m);\n"
           "p() i[q()] = { q(1), r(2,3), r(4,), r(,5), r(,) };\n"
           "char c[2][6] = { str(hello), str() };",
           "f(2 * (y+1)) + f(2 * (f(2 * (z[0])))) % f(2 * (0)) + t(1); "
           "f(2 * (2+(3,4)-0,1)) | f(2 * (~ 5)) & f(2 * (0,1))^m(0,1); "
           "int i[] = { 1, 23, 4, 5, }; char c[2][6] = { \"hello\", \"\" };");
    expect("#define str(s) # s\n#define xstr(s) str(s)\n#define INCFILE(n) vers ## n\n"
           "#define glue(a, b) a ## b\n#define xglue(a, b) glue(a, b)\n"
           "#define HIGHLOW \"hello\"\n#define LOW LOW \", world\"\n"
           "str(strncmp(\"abc\\0d\", \"abc\", '\\4') // this goes away\n == 0)\n"
           "xstr(INCFILE(2).h) glue(HIGH, LOW); xglue(HIGH, LOW)",
           "\"strncmp(\\\"abc\\\\0d\\\", \\\"abc\\\", '\\\\4') == 0\" "
           "\"vers2.h\" \"hello\"; \"hello\" \", world\"");
    expect("#define t(x,y,z) x ## y ## z\n"
           "t(1,2,3), t(,4,5), t(6,,7), t(8,9,), t(10,,), t(,11,), t(,,12), t(,,)",
           "123, 45, 67, 89, 10, 11, 12,");
    expect("#define hash_hash # ## #\n#define mkstr(a) # a\n#define in_between(a) mkstr(a)\n"
           "#define join(c, d) in_between(c hash_hash d)\njoin(x, y)",
           "\"x ## y\"");
    expect("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2*9*g");
}

static void variadic_macros_take_the_rest(void **state)
{
    (void)state;
    expect("#define list(...) #__VA_ARGS__\nlist(a, (b, c),d) list()", "\"a, (b, c),d\" \"\"");
    expect("#define call(f, ...) f(0, ## __VA_ARGS__)\ncall(a) call(b,) call(c, 1, 2)",
           "a(0) b(0,) c(0, 1, 2)");
    expect("#define only(...) [0,## __VA_ARGS__]\nonly() only(1)", "[0] [0,1]");
    expect("#define named(rest...) [rest]\nnamed(1, 2)", "[1, 2]");
    expect("#define pick(a, b, n, ...) n\n#define count(...) pick(__VA_ARGS__, 2, 1)\n"
           "count(x) count(x, y)",
           "1 2");
}

static void uses_of_macros_have_corners(void **state)
{
    (void)state;
    expect("#define f(a) a\nf f (1) f\n#define g 2\n(g)", "f 1 f (2)");
    expect("#define f(a) a\nf(1\n#if 0\n2\n#else\n3\n#endif\n)", "1 3");
    expect("#define minus -\n#define id(a) a\n-minus id(a)b id(1).x", "- - a b 1 .x");
    expect("#define member(s, m) s.##m\nmember(a,b)", "a.b");
    expect("#define inline\n#define in 4\ninline in", "4");
    expect("#define A 1\n#pragma push_macro(\"A\")\n#undef A\n#pragma pop_macro(\"A\")\nA",
           "#pragma push_macro(\"A\") #pragma pop_macro(\"A\") A");
    expect("#define ORDER row_major\n#pragma pack_matrix(ORDER)", "#pragma pack_matrix(row_major)");
    expect("#define P(x) _Pragma(#x)\n#define id(x) x\nid(a P(pack_matrix(row_major)) b)",
           "a #pragma pack_matrix(row_major) b");
}

static void conditions_have_64_bits(void **state)
{
    static const char *const truths[] = {
        "1 << 40 > 0xffffffff",
        "-1 < 0 && -1 > 0u",
        "(1 ? -1 : 0u) > 0",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
        "(-9223372036854775807 - 1) / -1",
        "18446744073709551615 == ~0 && 010 == 8 && 0b11 == 3ULL",
        "1 || 1 / 0",
        "!(0 && 1 % 0) && (0 ? 1 / 0 : 1)",
        "2 + 3 * 4 == 14 && (1 | 2 ^ 3 & 4) == 3 && 8 - 4 - 2 == 2",
        "2 >= 2 && 2 <= 2 && 1 != 2 && !(1 >= 2)",
        "'A' == 65 && '\\n' == 10 && '\\x41' == '\\101'",
        "'fast' == 0x66617374 && 'fast' != 'fine' && '\\1012' == 0x4132 && '\\377' == -1",
        "(0, 1) && !(1, 0)",
        "__has_feature(hlsl_vk_buffer_pointer) && __has_extension(c_static_assert)",
        "__has_cpp_attribute(vk::binding) && !__has_cpp_attribute(vk::bind)",
        "defined(__has_warning) && __has_warning(\"-Wconversion\") && !__has_builtin(SET)",
        "__clang_major__ == 3 && __GNUC__ == 4 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__",
        "true && !false && !unknown",
        "defined SET && defined(SET) && !defined(UNSET) && IS_SET",
        "defined(__has_include) && !__has_include(\"none.h\") && !__has_feature(x)",
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(truths); i++) {
        expect(format_text("#define SET\n#define IS_SET defined(SET)\n#if %s\nyes\n#endif\n"
                           "#if !(%s)\nno\n#endif",
                           truths[i], truths[i]),
               "yes");
    }
}

static void skipped_groups_may_hold_anything(void **state)
{
    (void)state;
    expect("#if 0\nit's \"/*\n#nonsense\n#if 1/0\n#else\n#endif\n/*\n#endif\n*/\n"
           "#elif 1\na\n#elif 1/0\nb\n#else\nc\n#endif",
           "a");
    expect("#ifdef A\n /* */ # /* */ else // \nb\n#endif\n#\n", "b");
}

static void lines_are_spliced_and_counted(void **state)
{
    (void)state;
    expect("\xef\xbb\xbf#def\\\r\nine A 1\\ \n2\rA +\\\n= __LINE__ // \\\nhidden\n__LINE__",
           "12 += 5 7");
    expect("#define HERE __LINE__ __FILE__\n#line 40 \"a\\\\b.h\"\n\nHERE\n#line 7\nHERE",
           "41 \"a\\\\b.h\" 7 \"a\\\\b.h\"");
    expect("__COUNTER__ __COUNTER__ 1.#INF 1e+3f 1.0.xx", "0 1 1.#INF 1e+3f 1.0.xx");
    expect("", "");
    expect("#define A 1\\\f\n2\\\n\r3\n\rA __LINE__", "123 4");
    expect("#line 4000000000\n__LINE__ __BASE_FILE__ __INCLUDE_LEVEL__",
           "4000000000 \"main.hlsl\" 0");
    expect("#define at(a) __LINE__ a\nat(\n__LINE__\n)", "4 3");
    expect("#define p 0\n#define f 0\n0x1.8p-1 0X.8P+2f", "0x1.8p-1 0X.8P+2f");
}

static const char *expand_with(const char *flag, const char *text)
{
    spvb_shader shader = hlsl_shader(text, NULL);

    shader.hlsl_flags = (const char *const[]){flag, NULL};
    return expand(shader);
}

static void flags_change_pasting_and_line_numbers(void **state)
{
    const char *pasting = "#define A 1\n#define join(a, b) a##b\n#define own(a) A##a #a\n"
                          "join(A, A) own(A)";

    (void)state;
    expect(pasting, "AA AA \"A\"");
    assert_string_equal(expand_with("-flegacy-macro-expansion", pasting), "11 A1 \"A\"");
    assert_string_equal(expand_with("-ignore-line-directives",
                                    "#line 40 \"b.h\"\n__LINE__ __FILE__\n# 7\n__LINE__"),
                        "2 \"main.hlsl\" 7");
}

#define E_ACUTE "\xc3\xa9"
#define LIGHT "\xe5\x85\x89"
#define NO_BREAK_SPACE "\xc2\xa0"

static void names_and_blanks_may_be_outside_ascii(void **state)
{
    (void)state;
    expect("#define t wrong\n#define " E_ACUTE "t" E_ACUTE " 1\n" E_ACUTE "t" E_ACUTE " t" E_ACUTE
           " \\u00e9t\\U000000E9 \\u5149_2",
           "1 t" E_ACUTE " 1 " LIGHT "_2");
    expect("#define join(" LIGHT ", b) " LIGHT "##b\n#define x2" E_ACUTE " found\n"
           "join(x, 2" E_ACUTE ") join(x2, \\u00e9)",
           "found found");
    expect("#define a 1\na\\u00e a\\u2212 a\xe9", "1\\u00e 1\\u2212 1\xe9");
    assert_string_equal(expand_with("-Wno-unicode-whitespace", NO_BREAK_SPACE
                                    "#define" NO_BREAK_SPACE "A" NO_BREAK_SPACE "(1)\nx\xe3\x80\x80"
                                    "A\\u00a0y"),
                        "x (1) y");
}

static void a_stray_nul_is_a_blank(void **state)
{
    static const char text[] =
        "// a comment with \0 in it\n#define A one\0two\nA\n\0\0\0\0\0\0\0\0";
    static const char wide[] = "i\0n\0t\0 \0a\0;\0";
    spvb_shader shader = hlsl_shader(text, NULL);

    (void)state;
    shader.text_size = sizeof text;
    assert_string_equal(expand(shader), "one two");
    shader.text = wide;
    shader.text_size = sizeof wide - 1;
    expect_refusal(shader, "^main.hlsl:1:1: error: .*UTF-16");
}

static void elifdef_never_starts_a_group(void **state)
{
    (void)state;
    assert_string_equal(
        expand_with("-Wno-skipped-directives", "#define A\n#if 0\n#elifdef A\na\n#else\nb\n#endif"),
        "b");
    expect("#if 1\na\n#elifdef A\nb\n#elifndef A\nc\n#endif", "a");
}

static void options_define_macros(void **state)
{
    spvb_shader shader =
        hlsl_shader("A B C F(2) __HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_TARGET_MAJOR "
                    "__SHADER_TARGET_MINOR __HLSL_ENABLE_16_BIT __spirv__ __SPIRV_MINOR_VERSION__",
                    NULL);

    (void)state;
    shader.defines = (const char *const[]){"A", "", "B=", "F(x)=x==x", NULL};
    shader.hlsl_flags = (const char *const[]){
        "/DC=3", "-HV", "2018", "-enable-16bit-types", "-fspv-target-env=vulkan1.2", NULL};
    assert_string_equal(expand(shader), "1 3 2==2 2018 5 6 2 1 1 5");
    expect("__HLSL_ENABLE_16_BIT __HLSL_VERSION", "__HLSL_ENABLE_16_BIT 2021");
}

static void includes_are_found_in_order(void **state)
{
    memory_file files[] = {
        {"a/outer.h", "#include \"b\\inner.h\"", 0},
        {"a/b/inner.h", "#include \"near.h\"\n#include \"up.h\"\n#include <near.h>", 0},
        {"a/b/near.h", "near", 0},
        {"a/up.h", "up", 0},
        {"first/up.h", "wrong", 0},
        {"first/near.h", "first", 0},
        {"second/near.h", "wrong", 0},
        {NULL, NULL, 0},
    };
    spvb_shader shader = hlsl_shader("#define NAME \"a/outer.h\"\n#include NAME\n"
                                     "#if __has_include(<up.h>)\nfound\n#endif",
                                     files);

    (void)state;
    shader.include_folders = (const char *const[]){"first", "second/", NULL};
    assert_string_equal(expand(shader), "near up first found");
    expect_refusal(hlsl_shader("#include <a/up.h>", files), "1:10: .*write \"a/up.h\"");
}

static void a_name_in_angle_brackets_is_not_cut_into_tokens(void **state)
{
    memory_file files[] = {
        {"lib/a.h", "plain __INCLUDE_LEVEL__", 0},
        {"FOLDER/a.h", "unexpanded", 0},
        {"it's  odd.h", "odd", 0},
        {NULL, NULL, 0},
    };
    spvb_shader shader = hlsl_shader("#define FOLDER lib\n#define HEADER <FOLDER/a.h>\n"
                                     "#include <lib//a.h> // a comment\n#include <it's  odd.h>\n"
                                     "#include < FOLDER/a.h >\n#include HEADER",
                                     files);

    (void)state;
    shader.include_folders = (const char *const[]){".", NULL};
    assert_string_equal(expand(shader), "plain 1 odd unexpanded plain 1");
}

static void a_file_is_read_once(void **state)
{
    memory_file files[] = {
        {"lib/once.h", "#pragma once\nonce", 0},
        {"guard.h", "// c\n#ifndef G\n#define G\nguard\n#endif\n", 0},
        {"after.h", "#ifndef A\n#define A\n#endif\nafter", 0},
        {"before.h", "before\n#ifndef B\n#define B\n#endif", 0},
        {"else.h", "#ifndef E\n#define E\n#else\nagain\n#endif", 0},
        {NULL, NULL, 0},
    };
    const char *text =
        format_text("#include \"lib/once.h\"\n#include \"./lib//x/../once.h\"\n%s#undef "
                    "G\n#include \"guard.h\"",
                    repeated("#include \"guard.h\"\n#include \"after.h\"\n#include \"before.h\"\n"
                             "#include \"else.h\"\n",
                             2));

    (void)state;
    assert_string_equal(expand(hlsl_shader(text, files)),
                        "once guard after before after before again guard");
    for (const memory_file *file = files; file->path; file++) {
        assert_int_equal(file->read_count, 1);
    }
}

static void faults_have_a_place(void **state)
{
    static const char *const cases[][2] = {
        {"\n#error it's  wrong", "^main.hlsl:2:1: error: it's  wrong"},
        {"#if 1\n", "1:1: error: this #if has no #endif"},
        {"#if 0\n#else\n#elif 1\n#endif", "3:1: error: #elif cannot come after #else"},
        {"#endif", "this #endif has no #if"},
        {"#inclde \"a\"", "note: did you mean '#include'"},
        {"#include", "expected a file's name"},
        {"#include \"none.h\"", "1:10: error: cannot find the include 'none.h'"},
        {"#if\n#endif", "1:4: error: expected a value"},
        {"#if 1 2\n#endif", "1:7: error: expected an operator"},
        {"#if 1 / 0\n#endif", "1:7: error: the condition divides by zero"},
        {"#if 1.5\n#endif", "not '1.5'"},
        {"#if 18446744073709551616\n#endif", "up to 64 bits"},
        {"#ifdef\n#endif", "expected the name of a macro"},
        {"#define", "expected the name of a macro"},
        {"#define f(a, a)", "1:14: error: .*already"},
        {"#define f(a", "expected '\\)'"},
        {"#define f(a,", "expected the name of a parameter"},
        {"#define f(a) #", "must follow '#'"},
        {"#define f a ##", "'##' needs"},
        {"#define f(a) a\nf(1, 2)", "2:1: error: the macro 'f' takes 1 argument, not 2"},
        {"#define f() 1\nf(1)", "takes 0 arguments, not 1"},
        {"#define f(a) a\nf(1", "2:1: .*have no '\\)'"},
        {"#line 4294967296", "#line takes"},
        {"__has_feature(a, b)", "takes 1 argument, not 2"},
        {"#line x", "#line takes"},
        {"_Pragma(1)", "takes one string"},
        {"#define P _Pragma(\"far from the end /*\")\nP", "^<_Pragma>:1:18: error: this comment"},
        {"a /* b", "1:3: error: this comment has no"},
    };
    spvb_shader wide = hlsl_shader("", NULL);

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        expect_error(cases[i][0], cases[i][1]);
    }
    wide.text = "\xff\xfe"
                "a\0b\0";
    wide.text_size = 6;
    expect_refusal(wide, "^main.hlsl:1:1: error: .*UTF-16");
}

/* Macros M1 to M`last`, each of which uses the one before it twice. */
static const char *doubling(const char *first, unsigned last)
{
    const char *text = format_text("#define M0 %s\n", first);

    for (unsigned i = 1; i <= last; i++) {
        text = format_text("%s#define M%u M%u M%u\n", text, i, i - 1, i - 1);
    }
    return format_text("%sM%u", text, last);
}

static const char *nested(const char *definitions, const char *opening, size_t depth)
{
    return format_text("%s%sx%s", definitions, repeated(opening, depth), repeated(")", depth));
}

static void expansion_has_limits(void **state)
{
    (void)state;
    expect(doubling("", 20), "");
    expect_error(doubling("", 60), ":62:1: error: macros expand past the limit");
    expect_error(doubling("_Pragma(\"once\")", 60), "macros expand past the limit");
    expect_error(doubling("a b c d e f g h", 60), "past the limit of 4194304 tokens");
    expect_error(nested("#define f(a) a a\n", "f(", 60), "past the limit");
    expect_error(nested("#define g(a) a##a\n#define f(a) g(a)\n", "f(", 60), "past the limit");
    expect_error(nested("#define g(a) #a\n#define f(a) g(a)\n", "f(", 60), "past the limit");

    expect(nested("#define f(a) a\n", "f(", SPVB_LIMIT_HLSL_NESTING), "x");
    expect_error(nested("#define f(a) a\n", "f(", SPVB_LIMIT_HLSL_NESTING + 1), "nests past");
    expect(format_text("%s\n#endif", nested("#if ", "(", SPVB_LIMIT_HLSL_NESTING - 1)), "");
    expect_error(nested("#if ", "(", SPVB_LIMIT_HLSL_NESTING), "nests past");
    expect(format_text("#if %s0 == 100000\nflat\n#endif", repeated("1+", 100000)), "flat");
    expect(format_text("%sdeep\n%s", repeated("#if 1\n", 50000), repeated("#endif\n", 50000)),
           "deep");
}

static void parameters_have_a_limit(void **state)
{
    const char *names = "p";

    (void)state;
    for (unsigned i = 1; i < SPVB_LIMIT_HLSL_MACRO_PARAMETERS; i++) {
        names = format_text("%s,p%u", names, i);
    }
    expect(format_text("#define f(%s) p255\nf(%s)", names, names), "p255");
    expect_error(format_text("#define f(%s,more)", names), "more parameters than the limit of 256");
}

static void includes_have_limits(void **state)
{
    memory_file files[] = {
        {"self.h", "#if __COUNTER__ < DEPTH - 1\n#include \"self.h\"\n#endif", 0},
        {"empty.h", "", 0},
        {"large.h", format_text("//%s", repeated("12345678", 1 << 20)), 0},
        {NULL, NULL, 0},
    };
    const char *empty = "#include \"empty.h\"\n";

    (void)state;
    assert_string_equal(expand(hlsl_shader("#define DEPTH 200\n#include \"self.h\"", files)), "");
    expect_refusal(hlsl_shader("#define DEPTH 201\n#include \"self.h\"", files),
                   "^self.h:2:10: error: includes nest deeper than the limit of 200");
    assert_string_equal(expand(hlsl_shader(repeated(empty, SPVB_LIMIT_INCLUDES), files)), "");
    expect_refusal(hlsl_shader(repeated(empty, SPVB_LIMIT_INCLUDES + 1), files),
                   ":100001:10: error: there are more includes than the limit");
    expect_refusal(hlsl_shader(repeated("#include \"large.h\"\n", 40), files),
                   ":16:10: error: .*larger than the limit of 128 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rescanning_follows_the_standard),
        cmocka_unit_test(variadic_macros_take_the_rest),
        cmocka_unit_test(uses_of_macros_have_corners),
        cmocka_unit_test(conditions_have_64_bits),
        cmocka_unit_test(skipped_groups_may_hold_anything),
        cmocka_unit_test(lines_are_spliced_and_counted),
        cmocka_unit_test(flags_change_pasting_and_line_numbers),
        cmocka_unit_test(names_and_blanks_may_be_outside_ascii),
        cmocka_unit_test(a_stray_nul_is_a_blank),
        cmocka_unit_test(elifdef_never_starts_a_group),
        cmocka_unit_test(options_define_macros),
        cmocka_unit_test(includes_are_found_in_order),
        cmocka_unit_test(a_name_in_angle_brackets_is_not_cut_into_tokens),
        cmocka_unit_test(a_file_is_read_once),
        cmocka_unit_test(faults_have_a_place),
        cmocka_unit_test(expansion_has_limits),
        cmocka_unit_test(parameters_have_a_limit),
        cmocka_unit_test(includes_have_limits),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
