/* A module under construction, with short names for types, for tests of types, places and stages.
 * Each test starts with an empty one for Vulkan 1.1. */
#ifndef SPVB_TEST_HARNESS_FIXTURE_H
#define SPVB_TEST_HARNESS_FIXTURE_H

#include "harness/spirv.h"

#include <spvb/spvb.h>

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_fixture, tear_down_fixture)

#define MEMBERS(...)                                                                               \
    (const spvb_member[]){__VA_ARGS__},                                                            \
        sizeof((const spvb_member[]){__VA_ARGS__}) / sizeof(spvb_member)
#define STRUCT(...) spvb_type_struct(m, NULL, MEMBERS(__VA_ARGS__))
#define BLOCK(layout, ...) spvb_type_block(m, NULL, layout, MEMBERS(__VA_ARGS__))

extern spvb_module *m;
extern spvb_id boolean;
extern spvb_id i32;
extern spvb_id u32;
extern spvb_id f32;

int set_up_fixture(void **state);
int tear_down_fixture(void **state);

/* These replace the module: by a new one, or by one that the fixture then owns. */
void start_module(const char *target_env);
void adopt_module(spvb_module *module);

/* Opens a compute shader named "main". */
spvb_id begin_compute(void);

/* Ends the open function and the module, which must be valid. A new module takes its place. */
spvb_words finish_entry(void);

/* Fails unless the module has this error. A new module takes its place. */
void assert_error(spvb_status status, const char *pattern);

spvb_member of(spvb_id type);
spvb_member by_rows(spvb_id type);
spvb_member at(uint32_t offset, spvb_id type);

spvb_id vector(spvb_id scalar, uint32_t lanes);
spvb_id matrix(spvb_id scalar, uint32_t columns, uint32_t lanes);
spvb_id array(spvb_id element, uint32_t length);

/* A constant of type u32. */
spvb_id word(uint32_t value);

/* The one member of a new std430 storage buffer in set 0. */
spvb_place storage_of(spvb_id type, uint32_t binding);

/* UINT32_MAX if it is absent, and 0 if it takes no value. */
uint32_t decoration(spvb_module *module, spvb_id id, uint32_t member, SpvDecoration which);

#endif
