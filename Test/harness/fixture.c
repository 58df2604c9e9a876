#include "harness/fixture.h"

spvb_module *m;
spvb_id boolean;
spvb_id i32;
spvb_id u32;
spvb_id f32;

static const char *current_target;

int set_up_fixture(void **state)
{
    (void)state;
    start_module("vulkan1.1");
    return 0;
}

int tear_down_fixture(void **state)
{
    (void)state;
    spvb_module_destroy(m);
    m = NULL;
    return 0;
}

void adopt_module(spvb_module *module)
{
    spvb_module_destroy(m);
    m = module;
    boolean = spvb_type_bool(m);
    i32 = spvb_type_int(m, 32);
    u32 = spvb_type_uint(m, 32);
    f32 = spvb_type_float(m, 32);
}

void start_module(const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    current_target = target_env;
    options.target_env = target_env;
    adopt_module(spvb_module_create(&options));
}

spvb_id begin_compute(void)
{
    return spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
}

spvb_words finish_entry(void)
{
    spvb_module *module = m;

    spvb_function_end(m);
    m = NULL;
    start_module(current_target);
    return finish_module(module);
}

void assert_error(spvb_status status, const char *pattern)
{
    assert_has_line(spvb_error_message(m), pattern);
    assert_int_equal(spvb_error(m), status);
    start_module(current_target);
}

spvb_member of(spvb_id type)
{
    return (spvb_member){.type = type};
}

spvb_member by_rows(spvb_id type)
{
    return (spvb_member){.type = type, .flags = SPVB_MEMBER_ROW_MAJOR};
}

spvb_member at(uint32_t offset, spvb_id type)
{
    return (spvb_member){.type = type, .flags = SPVB_MEMBER_AT_OFFSET, .offset = offset};
}

spvb_id vector(spvb_id scalar, uint32_t lanes)
{
    return spvb_type_vector(m, scalar, lanes);
}

spvb_id matrix(spvb_id scalar, uint32_t columns, uint32_t lanes)
{
    return spvb_type_matrix(m, vector(scalar, lanes), columns);
}

spvb_id array(spvb_id element, uint32_t length)
{
    return spvb_type_array(m, element, length);
}

spvb_id word(uint32_t value)
{
    return spvb_constant_uint(m, u32, value);
}

spvb_place storage_of(spvb_id type, uint32_t binding)
{
    spvb_id block = BLOCK(SPVB_LAYOUT_STD430, of(type));

    return spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, binding), 0);
}

uint32_t decoration(spvb_module *module, spvb_id id, uint32_t member, SpvDecoration which)
{
    spvb_words values;

    if (!spvb_find_decoration(module, id, member, which, &values)) {
        return UINT32_MAX;
    }
    return values.count ? values.data[0] : 0;
}
