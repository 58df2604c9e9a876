/* A timer looks at the process now and then. A resource limit would count the addresses that are
 * merely reserved, and would end in an abort that looks like any other. */
#include "platform/posix/cap.h"

#include "support/limits.h"

#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 50,
#ifdef __APPLE__
    UNITS_PER_MIB = 1 << 20,
#else
    UNITS_PER_MIB = 1 << 10,
#endif
};

/* A signal's handler gets no argument. */
static volatile sig_atomic_t ticks_left;
static volatile sig_atomic_t most_mib;

static int peak_mib(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_SELF, &usage);
    return (int)(usage.ru_maxrss / UNITS_PER_MIB);
}

static void tick(int number)
{
    (void)number;
    if (--ticks_left < 0 || peak_mib() > most_mib) {
        _exit(SPVB_EXIT_PAST_CAP);
    }
}

void spvb_set_cap(void)
{
    const struct timeval period = {.tv_usec = 1000000 / TICKS_PER_SECOND};
    int earlier_peak = peak_mib();

    ticks_left = SPVB_LIMIT_GLSLANG_SECONDS * TICKS_PER_SECOND;
    /* The peak never falls, and an earlier job may have set it. */
    most_mib = earlier_peak > SPVB_LIMIT_GLSLANG_MIB ? earlier_peak : SPVB_LIMIT_GLSLANG_MIB;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}

void spvb_lift_cap(void)
{
    if (most_mib) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
        most_mib = 0;
    }
}
