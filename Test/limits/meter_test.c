/* Each number of the cap on glslang and SPIRV-Tools, at it and past it. */
#include "harness/spirv.h"
#include "platform/cap.h"

#ifdef SPVB_SANITIZES_ADDRESSES
#define COST 4
#else
#define COST 1
#endif
#define KIB ((size_t)1024)

static bool stops(spvb_meter *meter, size_t milliseconds, size_t mib)
{
    return spvb_meter_read(meter, milliseconds * COST, mib * COST);
}

static void check_cap(spvb_cap cap, size_t seconds, size_t mib)
{
    assert_false(stops(&(spvb_meter){.cap = cap}, seconds * 1000 - 1, mib));
    assert_true(stops(&(spvb_meter){.cap = cap}, seconds * 1000, mib));
    assert_true(stops(&(spvb_meter){.cap = cap}, 0, mib + 1));
}

static void test_time_and_memory_grow_with_the_input(void **state)
{
    (void)state;
    check_cap((spvb_cap){0, false}, 20, 256);
    check_cap((spvb_cap){0, true}, 20, 2048);
    check_cap((spvb_cap){256 * KIB, false}, 148, 512);
    check_cap((spvb_cap){256 * KIB, true}, 148, 4096);
}

static void test_small_input_may_not_spin(void **state)
{
    spvb_meter meter = {.cap.input_size = 12 * KIB};

    (void)state;
    for (size_t mib = 1; mib <= 30; mib++) {
        assert_false(stops(&meter, mib * 500, mib));
    }
    assert_false(stops(&meter, 15599, 30));
    assert_true(stops(&meter, 15600, 30));
    meter.earlier_milliseconds = 1;
    assert_false(stops(&meter, 15600, 30));
}

static void test_larger_input_and_the_optimizer_may_spin_longer(void **state)
{
    (void)state;
    assert_false(stops(&(spvb_meter){.cap.input_size = 24 * KIB}, 4799, 0));
    assert_true(stops(&(spvb_meter){.cap.input_size = 24 * KIB}, 4800, 0));
    assert_false(stops(&(spvb_meter){.cap.is_for_optimizer = true}, 19999, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_time_and_memory_grow_with_the_input),
        cmocka_unit_test(test_small_input_may_not_spin),
        cmocka_unit_test(test_larger_input_and_the_optimizer_may_spin_longer),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
