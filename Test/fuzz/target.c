/* Runs one input of any target. */
#include "fuzz/target.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

/* The limit is on processor time: libFuzzer's own timeout is by the clock, and so fires on a busy
 * machine. Sanitizers and coverage make the code about thirty times slower. */
enum {
    SECONDS_FOR_AN_INPUT = 30
};

void require(bool holds, const char *promise, const char *detail)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
        abort();
    }
}

static void run_out_of_time(int number)
{
    (void)number;
    abort();
}

static void run_out_of_memory(void *owner)
{
    require(false, "the target has memory for its own use", "");
    (void)owner;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    spvb_arena arena = {.on_exhausted = run_out_of_memory};

    signal(SIGPROF, run_out_of_time);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SECONDS_FOR_AN_INPUT}, NULL);
    try_input(&arena, (const char *)bytes, size);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    spvb_arena_release(&arena);
    return 0;
}
