/* Finds which rows of the frontend's tables a source calls, and fails for a row that none does. */
#include "execution/intrinsics/probes.h"
#include "frontend-hlsl/check/intrinsics/matching.h"
#include "frontend-hlsl/check/objects/method_table.h"
#include "support/map.h"

#include <string.h>

enum {
    NUMBER_FAMILIES = HLSL_FLOATING | HLSL_INTEGER,
    IS_CALLED = 1 << 8, /* Above the bits of hlsl_family. */
};

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:";

/* A row's address, to IS_CALLED and the families that it was tested for. */
static spvb_map tested;

static void note_row(const void *row, const scalar_type *type)
{
    uint32_t known = spvb_map_get(&tested, (uintptr_t)row);

    spvb_map_set(test_arena(),
                 &tested,
                 (uintptr_t)row,
                 known | IS_CALLED | (type ? (uint32_t)type->family : 0));
}

/* The next name from `*next` on, with any `vk::`. It is empty at the end. */
static const char *read_name(const char **next)
{
    const char *start = *next + strcspn(*next, name_characters);

    *next = start + strspn(start, name_characters);
    return spvb_arena_copy_string(test_arena(), start, (size_t)(*next - start));
}

static uint32_t count_arguments(const char *open)
{
    uint32_t count = open[1] != ')';

    for (int depth = 1; depth > 0;) {
        open++;
        depth += (*open == '(') - (*open == ')');
        count += *open == ',' && depth == 1;
    }
    return count;
}

/* The class that was named last before the object first is. */
static const hlsl_object *class_of(const char *source, const char *object)
{
    const hlsl_object *class = NULL;

    for (const char *name = read_name(&source); strcmp(name, object) != 0;
         name = read_name(&source)) {
        bool is_vulkan = strncmp(name, "vk::", strlen("vk::")) == 0;
        hlsl_name plain = {.text = name + (is_vulkan ? strlen("vk::") : 0)};
        const hlsl_object *named = spvb_hlsl_find_object(is_vulkan ? "vk" : "", &plain);
        class = named ? named : class;
    }
    return class;
}

static void note_intrinsic(hlsl_intrinsic_scope scope, const char *name, uint32_t count,
                           const scalar_type *type)
{
    for (const hlsl_intrinsic *row = spvb_hlsl_intrinsics; row->name; row++) {
        if (row->scope == scope && strcmp(row->name, name) == 0 &&
            (count == spvb_hlsl_parameter_count(row) || strchr(row->signature, '*'))) {
            note_row(row, type);
        }
    }
}

static void note_method(const hlsl_object *class, const char *name, uint32_t count)
{
    if (class->kind == HLSL_OBJECT_RAY_QUERY) {
        note_intrinsic(HLSL_RAY_QUERY_INTRINSIC, name, count + 1, NULL);
    }
    for (const hlsl_method *row = spvb_hlsl_find_method(class, name); row;
         row = spvb_hlsl_next_method(class, row)) {
        overload spelt = spvb_hlsl_expand_signature(class, row);
        if (count >= spelt.least && count <= spelt.most) {
            note_row(row, NULL);
        }
    }
}

void note_calls(const char *source, const scalar_type *type)
{
    const char *next = source;
    const char *before = "";

    for (const char *name = read_name(&next); *name; before = name, name = read_name(&next)) {
        const char *open = *next == '<' ? next + strcspn(next, ">") + 1 : next;
        if (*open != '(') {
            continue;
        }
        if ((next - strlen(name))[-1] == '.') {
            note_method(class_of(source, before), name, count_arguments(open));
        } else if (strncmp(name, "vk::", strlen("vk::")) == 0) {
            note_intrinsic(
                HLSL_VULKAN_INTRINSIC, name + strlen("vk::"), count_arguments(open), type);
        } else {
            note_intrinsic(HLSL_GLOBAL_INTRINSIC, name, count_arguments(open), type);
        }
    }
}

/* A row whose code may depend on the family of its T needs a test for each that it takes. */
static uint32_t tests_needed(const hlsl_intrinsic *row)
{
    bool is_generic =
        strpbrk(strchr(row->signature, ':'), "TS") && row->kind != HLSL_INTRINSIC_STAGE;

    return IS_CALLED | (is_generic ? row->takes & NUMBER_FAMILIES : 0);
}

static void every_intrinsic_has_a_test(void **state)
{
    (void)state;
    size_t untested = 0;

    for (const hlsl_intrinsic *row = spvb_hlsl_intrinsics; row->name; row++) {
        uint32_t lacking = tests_needed(row) & ~spvb_map_get(&tested, (uintptr_t)row);
        if (lacking) {
            print_error("%s, \"%s\", has no test%s%s%s\n",
                        row->name,
                        row->signature,
                        lacking & HLSL_FLOATING ? ", for floats" : "",
                        lacking & HLSL_SIGNED_INTEGER ? ", for signed integers" : "",
                        lacking & HLSL_UNSIGNED_INTEGER ? ", for unsigned integers" : "");
            untested++;
        }
    }
    assert_int_equal(untested, 0);
}

static void every_method_has_a_test(void **state)
{
    (void)state;
    size_t untested = 0;

    for (const hlsl_method *row = spvb_hlsl_methods; row->name; row++) {
        if (!spvb_map_get(&tested, (uintptr_t)row)) {
            print_error("%s, \"%s\", has no test\n", row->name, row->signature);
            untested++;
        }
    }
    assert_int_equal(untested, 0);
}

int test_coverage(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_intrinsic_has_a_test),
        cmocka_unit_test(every_method_has_a_test),
    };

    return cmocka_run_group_tests_name("coverage", tests, NULL, NULL);
}
