/* spvb_precise and the pass `precise`: which arithmetic gets NoContraction. */
#include "harness/spirv.h"

#include <spvb/spvb.h>

typedef struct shader {
    spvb_module *m;
    spvb_id f32;
    spvb_id x; /* A float that is no constant. */
} shader;

static shader begin(void)
{
    spvb_module *m = spvb_module_create(NULL);
    shader s = {m, spvb_type_float(m, 32), SPVB_NO_ID};

    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    s.x = spvb_load(m, spvb_variable(m, "x", SpvStorageClassPrivate, s.f32, SPVB_NO_ID));
    return s;
}

static spvb_id named(shader s, const char *name, spvb_id value)
{
    spvb_name(s.m, value, name);
    return value;
}

static const char *end(shader s)
{
    spvb_function_end(s.m);
    return disassemble(finish_module(s.m));
}

static void only_what_the_value_is_computed_from(void **state)
{
    (void)state;
    shader s = begin();
    spvb_id product = named(s, "exact_product", spvb_multiply(s.m, s.x, s.x));
    spvb_id sum = named(s, "exact_sum", spvb_add(s.m, product, s.x));

    spvb_precise(s.m, sum);
    spvb_subtract(s.m, sum, product);
    const char *text = end(s);
    assert_line_count(text, "NoContraction", 2);
    assert_line_count(text, "%exact_.* NoContraction", 2);
    assert_line_count(text, "OpCopyObject", 0);
}

static void through_an_element_a_pointer_parameter_and_a_result(void **state)
{
    (void)state;
    shader s = begin();
    spvb_id pair = spvb_type_array(s.m, s.f32, 2);
    spvb_id parameters[] = {spvb_type_pointer(s.m, SpvStorageClassFunction, pair), s.f32};
    spvb_id fill = spvb_function(s.m, "fill", spvb_type_void(s.m), parameters, 2);
    spvb_id negate = spvb_function(s.m, "negate", s.f32, &s.f32, 1);

    spvb_function_begin(s.m, negate);
    spvb_return(s.m, named(s, "exact_result", spvb_negate(s.m, spvb_parameter(s.m, 0))));
    spvb_function_end(s.m);
    spvb_function_begin(s.m, fill);
    spvb_id given = spvb_parameter(s.m, 1);
    spvb_id stored = named(s, "exact_stored", spvb_add(s.m, given, given));
    spvb_store(s.m, spvb_field(s.m, spvb_dereference(s.m, spvb_parameter(s.m, 0)), 1), stored);
    spvb_divide(s.m, stored, given);
    spvb_function_end(s.m);

    spvb_place both = spvb_variable(s.m, NULL, SpvStorageClassFunction, pair, SPVB_NO_ID);
    spvb_id arguments[] = {spvb_address(s.m, both), SPVB_NO_ID};
    arguments[1] = named(s, "exact_argument", spvb_multiply(s.m, s.x, s.x));
    spvb_call(s.m, fill, arguments, 2);
    spvb_id loaded = spvb_load(s.m, spvb_field(s.m, both, 1));
    spvb_precise(s.m, spvb_call(s.m, negate, &loaded, 1));
    const char *text = end(s);
    assert_line_count(text, "NoContraction", 3);
    assert_line_count(text, "%exact_.* NoContraction", 3);
}

static void a_mark_in_dead_code_does_nothing(void **state)
{
    (void)state;
    shader s = begin();
    spvb_id product = spvb_multiply(s.m, s.x, s.x);

    spvb_return(s.m, SPVB_NO_ID);
    spvb_precise(s.m, product);
    assert_line_count(end(s), "NoContraction", 0);
}

static void all_arithmetic_of_the_module(void **state)
{
    (void)state;
    shader s = begin();

    spvb_multiply(s.m, s.x, s.x);
    spvb_all_precise(s.m);
    spvb_add(s.m, s.x, s.x);
    assert_line_count(end(s), "NoContraction", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_the_value_is_computed_from),
        cmocka_unit_test(through_an_element_a_pointer_parameter_and_a_result),
        cmocka_unit_test(a_mark_in_dead_code_does_nothing),
        cmocka_unit_test(all_arithmetic_of_the_module),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
