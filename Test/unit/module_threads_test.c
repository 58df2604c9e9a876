/* Modules on separate threads share nothing. CI also runs this under ThreadSanitizer. */
#include "harness/spirv.h"

#include <pthread.h>
#include <spvb/spvb.h>

enum {
    THREAD_COUNT = 8,
    STATEMENT_COUNT = 50,
    STACK_SIZE = 512 * 1024
};

typedef struct job {
    pthread_t thread;
    spvb_module *module;
    spvb_words words;
} job;

/* Control flow, an SSA local, a layout, and a vector that postprocess must split. */
static void *build_and_finish(void *argument)
{
    job *work = argument;
    spvb_module *m = spvb_module_create(NULL);
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id wide = spvb_type_vector(m, f32, 9);
    spvb_member member = {.name = "values", .type = wide};
    spvb_id block = spvb_type_block(m, "Data", SPVB_LAYOUT_STD430, &member, 1);
    spvb_place data = spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, 0);

    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    spvb_place sum = spvb_local(m, "sum", wide);
    spvb_id values = spvb_load(m, spvb_field(m, data, 0));
    spvb_store(m, sum, values);
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        spvb_id limit = spvb_constant_float(m, f32, i);

        spvb_if(m, spvb_less(m, spvb_extract(m, values, 0), limit));
        spvb_store(m, sum, spvb_add(m, spvb_load(m, sum), values));
        spvb_end_if(m);
    }
    spvb_store(m, spvb_field(m, data, 0), spvb_load(m, sum));
    spvb_function_end(m);
    spvb_finish(m, &work->words);
    work->module = m;
    return NULL;
}

static void eight_threads_build_the_same_module(void **state)
{
    job jobs[THREAD_COUNT];
    pthread_attr_t attributes;

    (void)state;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&jobs[i].thread, &attributes, build_and_finish, &jobs[i]),
                         0);
    }
    pthread_attr_destroy(&attributes);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
    }

    /* Only now, so that the threads are the first to run anything that would start lazily. */
    job alone;
    build_and_finish(&alone);
    assert_string_equal(spvb_error_message(alone.module), "");
    assert_valid(alone.words, "vulkan1.0");
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_same_words(jobs[i].words, alone.words);
        spvb_module_destroy(jobs[i].module);
    }
    spvb_module_destroy(alone.module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(eight_threads_build_the_same_module)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
