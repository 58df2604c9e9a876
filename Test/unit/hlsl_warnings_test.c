/* What the -W flags and `#pragma dxc diagnostic` make of a warning. The outcomes are DXC's. */
#include "harness/test.h"
#include "support/array.h"
#include "unit/hlsl_shader.h"

#include <string.h>

#define MAIN "\n[numthreads(1, 1, 1)] void main() {}\n"
#define TRUNCATION "float first(float2 v) { return v; }"

typedef enum outcome {
    SILENT,
    WARNS,
    FAILS,
} outcome;

typedef struct flags_case {
    const char *flags[4];
    outcome expected;
} flags_case;

static void expect(const char *text, flags_case wanted)
{
    spvb_shader shader = hlsl_shader(format_text("%s" MAIN, text), NULL);
    outcome found = SILENT;

    shader.hlsl_flags = wanted.flags;
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
    if (spvb_hlsl_status(result) != SPVB_OK) {
        assert_int_equal(spvb_hlsl_status(result), SPVB_ERROR_SOURCE);
        found = FAILS;
    } else if (spvb_hlsl_diagnostic(result, 0)) {
        found = WARNS;
    }
    if (found != wanted.expected) {
        fail_test("%s\nwith flags from %s on has outcome %d, not %d:\n%s", text,
                  wanted.flags[0] ? wanted.flags[0] : "none", found, wanted.expected,
                  spvb_hlsl_messages(result));
    }
    spvb_hlsl_destroy(result);
}

static void flags_count_in_their_order(void **state)
{
    static const flags_case cases[] = {
        {{"-Wshadow", "-Wno-all"}, WARNS},
        {{"-Wno-conversion", "-Wconversion"}, WARNS},
        {{"-Wconversion", "-Wno-conversion"}, SILENT},
        {{"-Wno-non-gcc"}, SILENT},
        {{"-Werror"}, FAILS},
        {{"-Werror", "-Wno-error"}, WARNS},
        {{"-WX", "-Wno-error"}, FAILS},
        {{"-WX", "-no-warnings"}, SILENT},
        {{"-WX", "-Wno-error=conversion"}, WARNS},
        {{"-WX", "-Wno-error-conversion"}, WARNS},
        {{"-Wno-error=conversion", "-WX"}, WARNS},
        {{"-WX", "-Wno-error=conversion", "-Wconversion"}, FAILS},
        {{"-Werror=conversion"}, FAILS},
        {{"-Werror-conversion"}, FAILS},
        {{"-Wfatal-errors=conversion"}, FAILS},
        {{"-Wfatal-errors"}, WARNS},
        {{"-Werror=conversion", "-Wconversion"}, FAILS},
        {{"-Werror=conversion", "-Wno-error"}, FAILS},
        {{"-Werror=conversion", "-no-warnings"}, FAILS},
        {{"-Werror=conversion", "-Wno-error=conversion"}, WARNS},
        {{"-Werror=conversion", "-Wno-conversion", "-Wconversion"}, WARNS},
        {{"-Wno-conversion", "-Wno-error=conversion"}, SILENT},
        {{"-Wno-conversion", "-Werror=conversion"}, FAILS},
        {{"-Werror=conversion", "-Wno-everything"}, SILENT},
        {{"-Wno-everything", "-Wconversion"}, WARNS},
        {{"-Wno-conversion", "-Weverything"}, SILENT},
        {{"-Werror=everything"}, WARNS},
        {{"-WX", "-Wno-error=everything"}, FAILS},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        expect(TRUNCATION, cases[i]);
    }
}

static void pragmas_come_after_the_flags(void **state)
{
    static const struct {
        const char *pragma;
        flags_case wanted;
    } cases[] = {
        {"dxc diagnostic warning \"-Wconversion\"", {{"-WX"}, WARNS}},
        {"dxc diagnostic warning \"-Wconversion\"", {{"-Wno-conversion"}, WARNS}},
        {"dxc diagnostic warning \"-Wconversion\"", {{"-Werror=conversion"}, FAILS}},
        {"dxc diagnostic error \"-Wconversion\"", {{"-no-warnings"}, FAILS}},
        {"dxc diagnostic fatal \"-Wconversion\"", {{NULL}, FAILS}},
        {"dxc diagnostic ignored \"-W\" \"conversion\"", {{"-Werror=conversion"}, SILENT}},
        {"dxc diagnostic ignored \"-Wshadow\"", {{"-Wno-conversion"}, SILENT}},
        {"dxc diagnostic ignored \"-Wall\"", {{NULL}, WARNS}},
        {"dxc diagnostic", {{NULL}, WARNS}},
        {"clang diagnostic ignored \"-Wconversion\"", {{NULL}, WARNS}},
        {"warning(disable : 3206)", {{"-WX"}, FAILS}},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        expect(format_text("#pragma %s\n" TRUNCATION, cases[i].pragma), cases[i].wanted);
    }
}

static void a_parent_group_reaches_its_parts(void **state)
{
    const char *text = "[unheard_of] void f() {}";

    (void)state;
    expect(text, (flags_case){{"-Wno-attributes"}, SILENT});
    expect(text, (flags_case){{"-Werror=attributes"}, FAILS});
    expect(text, (flags_case){{"-Wno-ignored-attributes"}, WARNS});
}

static void an_idle_attribute_fails_only_by_its_group(void **state)
{
    const char *text = "[noinline] static float idle;";

    (void)state;
    expect(text, (flags_case){{"-WX"}, WARNS});
    expect(text, (flags_case){{"-Werror=ignored-attributes"}, FAILS});
}

static void a_warning_of_dxcs_back_end_is_never_an_error(void **state)
{
    const char *text = "TriangleHitGroup group = {\"\", \"hit\"};";

    (void)state;
    expect(text, (flags_case){{"-WX", "-Werror", "-Werror=vk-ignored-features"}, WARNS});
    expect(text, (flags_case){{"-Wno-vk-ignored-features"}, SILENT});
    expect(text, (flags_case){{"-no-warnings"}, SILENT});
}

static void flags_reach_the_warnings_of_the_command_line(void **state)
{
    (void)state;
    expect("", (flags_case){{"-WX", "-fdiagnostics-format=emacs"}, WARNS});
    expect("", (flags_case){{"-DA=1", "-DA=2"}, WARNS});
    expect("", (flags_case){{"-DA=1", "-DA=2", "-Wno-macro-redefined"}, SILENT});
}

static void pragmas_in_a_macro_hold_for_its_argument(void **state)
{
    const char *quiet = "#define P(text) _Pragma(#text)\n"
                        "#define QUIET(code) P(dxc diagnostic push) "
                        "P(dxc diagnostic ignored \"-Wconversion\") code P(dxc diagnostic pop)\n";

    (void)state;
    expect(format_text("%sQUIET(" TRUNCATION ")", quiet), (flags_case){{"-WX"}, SILENT});
    expect(format_text("%sQUIET() " TRUNCATION, quiet), (flags_case){{"-WX"}, FAILS});
}

static void a_comment_that_swallows_a_line_warns_where_dxc_does(void **state)
{
    const char *swallowing = "// C:\\shaders\\\nlost";
    const char *with_blanks = "// C:\\shaders\\ \r\nlost";

    (void)state;
    expect(swallowing, (flags_case){{"-WX"}, SILENT});
    expect(swallowing, (flags_case){{"-Wall"}, WARNS});
    expect(swallowing, (flags_case){{"--all-warnings"}, WARNS});
    expect(swallowing, (flags_case){{"-Weverything"}, WARNS});
    expect(swallowing, (flags_case){{"-Wcomment", "-WX"}, FAILS});
    expect(swallowing, (flags_case){{"-Wall", "-Wno-comments"}, SILENT});
    expect(with_blanks, (flags_case){{NULL}, WARNS});
    expect(with_blanks, (flags_case){{"-Wno-backslash-newline-escape"}, SILENT});
    expect("#define A 1 // one \\\n + 2", (flags_case){{"-Wall"}, WARNS});
    expect("#if 0\n#endif // end \\\nlost", (flags_case){{"-Wall"}, WARNS});
    expect("// a \\\n// b \\\nlost", (flags_case){{"-Wall"}, WARNS});
    expect("// a \\\r\n  // b \\\n/* c */", (flags_case){{"-Wall"}, SILENT});
    expect("#define A \\\n// a\n\\\n", (flags_case){{"-Wall"}, SILENT});
    expect(format_text("#if 0\n%s\n#endif", with_blanks), (flags_case){{"-Wall"}, SILENT});
}

static void the_preprocessors_warnings_have_dxcs_groups(void **state)
{
    static const char *const cases[][2] = {
        {"static\xc2\xa0int a;", "-Wno-unicode-whitespace"},
        {"#define __spirv__ 2", "-Wno-macro-redefined"},
        {"#define __DATE__ 0", "-Wno-builtin-macro-redefined"},
        {"#warning look", "-Wno-#warnings"},
        {"#pragma pop_macro(\"A\")", "-Wno-pragmas"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        expect(cases[i][0], (flags_case){{"-WX", "-Wall"}, FAILS});
        expect(cases[i][0], (flags_case){{"-WX", "-Wall", cases[i][1]}, SILENT});
    }
    expect("#pragma pop_macro(\"A\")", (flags_case){{"-WX"}, SILENT});
    expect("#if 0\n#elifdef A\n#endif", (flags_case){{"-WX"}, WARNS});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_count_in_their_order),
        cmocka_unit_test(pragmas_come_after_the_flags),
        cmocka_unit_test(a_parent_group_reaches_its_parts),
        cmocka_unit_test(an_idle_attribute_fails_only_by_its_group),
        cmocka_unit_test(a_warning_of_dxcs_back_end_is_never_an_error),
        cmocka_unit_test(flags_reach_the_warnings_of_the_command_line),
        cmocka_unit_test(pragmas_in_a_macro_hold_for_its_argument),
        cmocka_unit_test(a_comment_that_swallows_a_line_warns_where_dxc_does),
        cmocka_unit_test(the_preprocessors_warnings_have_dxcs_groups),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
