/* A timer looks at the process now and then. A resource limit would count the addresses that are
 * merely reserved, and would end in an abort that looks like any other. */
#include "platform/cap.h"

#include "support/limits.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum {
#ifdef __APPLE__
    UNITS_PER_MIB = 1 << 20,
#else
    UNITS_PER_MIB = 1 << 10,
#endif
#ifdef SPVB_SANITIZES_ADDRESSES
    SANITIZER_COST = 4,
#else
    SANITIZER_COST = 1,
#endif
};

/* A signal's handler gets no argument. Only the program uses this file. */
static volatile struct {
    bool is_set;
    spvb_meter meter;
    size_t milliseconds;
    /* The process's peak never falls, and an earlier job may have set it. */
    size_t earlier_mib;
    const char *last_words;
} own;

/* Small input needs little but the tables that glslang builds at its start. However slow the
 * machine or the build, memory grows all through that, once what earlier runs left free is used up.
 * On larger input the validator may honestly take cubic time. */
static bool is_spinning(const volatile spvb_meter *meter, size_t milliseconds)
{
    double size = (double)meter->cap.input_size / (SPVB_LIMIT_CAP_SMALL_KIB << 10);
    double allowed = SPVB_LIMIT_CAP_SPINNING_MILLISECONDS * (size < 1 ? 1 : size * size * size);

    return !meter->cap.is_for_optimizer && (double)(milliseconds - meter->peak_milliseconds) >=
                                               allowed + (double)meter->earlier_milliseconds;
}

bool spvb_meter_read(volatile spvb_meter *meter, size_t milliseconds, size_t mib)
{
    const spvb_cap cap = meter->cap;
    size_t kib = cap.input_size >> 10;
    size_t most_seconds = SPVB_LIMIT_CAP_SECONDS + kib / SPVB_LIMIT_CAP_KIB_PER_SECOND;
    size_t most_mib = cap.is_for_optimizer ? SPVB_LIMIT_CAP_OPTIMIZER_MIB : SPVB_LIMIT_CAP_MIB;

    most_mib += most_mib * kib / SPVB_LIMIT_CAP_KIB_PER_SHARE;
    milliseconds /= SANITIZER_COST;
    if (mib > meter->peak_mib) {
        meter->peak_mib = mib;
        meter->peak_milliseconds = milliseconds;
    }
    return is_spinning(meter, milliseconds) || milliseconds / 1000 >= most_seconds ||
           mib / SANITIZER_COST > most_mib;
}

static struct rusage own_usage(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

static void tick(int number)
{
    const char *words = own.last_words;
    size_t mib = (size_t)own_usage().ru_maxrss / UNITS_PER_MIB;

    (void)number;
    own.milliseconds += SPVB_CAP_PERIOD;
    if (spvb_meter_read(&own.meter, own.milliseconds, mib - own.earlier_mib)) {
        bool has_said_why = words && write(STDERR_FILENO, words, strlen(words)) > 0;
        _exit(has_said_why ? EXIT_FAILURE : SPVB_EXIT_PAST_CAP);
    }
}

void spvb_cap_set(spvb_cap cap, const char *last_words)
{
    const struct timeval period = {.tv_usec = SPVB_CAP_PERIOD * 1000L};
    struct rusage earlier = own_usage();
    long milliseconds = earlier.ru_utime.tv_sec * 1000 + earlier.ru_utime.tv_usec / 1000;

    spvb_cap_lift();
    own.is_set = true;
    own.meter = (spvb_meter){cap, .earlier_milliseconds = (size_t)milliseconds};
    own.milliseconds = 0;
    own.earlier_mib = (size_t)earlier.ru_maxrss / UNITS_PER_MIB;
    own.last_words = last_words;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
}

void spvb_cap_raise(size_t input_size)
{
    if (own.is_set) {
        own.meter.cap.input_size += input_size;
    }
}

void spvb_cap_lift(void)
{
    if (own.is_set) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
        own.is_set = false;
    }
}
