/* Long chains of blocks and of values go through every pass on a small stack. */
#include "harness/spirv.h"

#include <pthread.h>
#include <spvb/spvb.h>

enum {
    CHAIN_LENGTH = 200000,
    STACK_BYTES = 512 * 1024,
};

static void *postprocess(void *module)
{
    spvb_postprocess(module);
    return NULL;
}

/* The validator would take minutes over such a module, so this counts what is left instead. */
static size_t postprocess_and_count(spvb_module *module, SpvOp opcode)
{
    pthread_attr_t attributes;
    pthread_t thread;
    size_t count = 0;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    assert_int_equal(pthread_create(&thread, &attributes, postprocess, module), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_string_equal(spvb_error_message(module), "");
    for (spvb_instruction *i = spvb_first(module); i; i = spvb_next(module, i)) {
        count += spvb_opcode(i) == opcode;
    }
    return count;
}

static spvb_module *begin_shader(void)
{
    spvb_module *m = spvb_module_create(NULL);
    spvb_id nothing = spvb_op_type_void(m);
    spvb_id entry =
        spvb_op_function(m, nothing, SPVB_NO_ID, 0, spvb_op_type_function(m, nothing, NULL, 0));

    spvb_op_entry_point(m, SpvExecutionModelFragment, entry, "main", NULL, 0);
    spvb_op_label(m, SPVB_NO_ID);
    return m;
}

static void end_shader(spvb_module *m)
{
    spvb_op_return(m);
    spvb_op_function_end(m);
}

static void blocks_in_reverse_are_put_in_order(void **state)
{
    (void)state;
    spvb_module *m = begin_shader();
    spvb_id first = spvb_reserve_id(m);

    spvb_op_branch(m, first);
    spvb_id next = spvb_op_label(m, SPVB_NO_ID);
    spvb_op_return(m);
    for (size_t i = 1; i < CHAIN_LENGTH; i++) {
        spvb_id label = spvb_op_label(m, i + 1 == CHAIN_LENGTH ? first : SPVB_NO_ID);
        spvb_op_branch(m, next);
        next = label;
    }
    spvb_op_function_end(m);
    assert_int_equal(postprocess_and_count(m, SpvOpLabel), CHAIN_LENGTH + 1);
    assert_int_equal(spvb_opcode(spvb_previous(m, spvb_previous(m, spvb_definition(m, first)))),
                     SpvOpLabel);
    spvb_module_destroy(m);
}

static void an_undefined_value_reaches_a_distant_freeze(void **state)
{
    (void)state;
    spvb_module *m = begin_shader();
    spvb_id type = spvb_op_type_int(m, 32, 0);
    spvb_id value = spvb_op_undef(m, type);

    for (size_t i = 0; i < CHAIN_LENGTH; i++) {
        value = spvb_op_copy_object(m, type, value);
    }
    for (size_t i = 0; i < CHAIN_LENGTH; i++) {
        value = spvb_op_freeze_khr(m, type, value);
    }
    end_shader(m);
    assert_int_equal(postprocess_and_count(m, SpvOpConstantNull), 1);
    spvb_module_destroy(m);
}

static void a_chain_of_wide_matrices_is_split(void **state)
{
    (void)state;
    spvb_module *m = begin_shader();
    spvb_id type = spvb_op_type_matrix(m, spvb_op_type_vector(m, spvb_op_type_int(m, 32, 0), 5), 1);
    spvb_id value = spvb_op_undef(m, type);

    for (size_t i = 0; i < CHAIN_LENGTH; i++) {
        value = spvb_op_not(m, type, value);
    }
    end_shader(m);
    assert_int_equal(postprocess_and_count(m, SpvOpNot), 2 * CHAIN_LENGTH);
    spvb_module_destroy(m);
}

static void a_sampled_image_is_traced_through_every_block(void **state)
{
    (void)state;
    spvb_module *m = begin_shader();
    spvb_id image = spvb_op_type_image(m, spvb_op_type_float(m, 32), SpvDim2D, 0, 0, 0, 1,
                                       SpvImageFormatUnknown);
    spvb_id type = spvb_op_type_sampled_image(m, image);
    spvb_id value = spvb_op_sampled_image(m, type, spvb_op_undef(m, image),
                                          spvb_op_undef(m, spvb_op_type_sampler(m)));

    for (size_t i = 0; i < CHAIN_LENGTH; i++) {
        spvb_id next = spvb_reserve_id(m);
        spvb_op_branch(m, next);
        spvb_op_label(m, next);
        value = spvb_op_copy_object(m, type, value);
    }
    spvb_op_image(m, image, value);
    end_shader(m);
    assert_int_equal(postprocess_and_count(m, SpvOpCopyObject), 0);
    spvb_module_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_in_reverse_are_put_in_order),
        cmocka_unit_test(an_undefined_value_reaches_a_distant_freeze),
        cmocka_unit_test(a_chain_of_wide_matrices_is_split),
        cmocka_unit_test(a_sampled_image_is_traced_through_every_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
