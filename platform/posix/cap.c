/* Enforces a cap by sampling: a timer's signal measures the process 50 times a second.
 *
 * setrlimit would not do for memory. It counts addresses that are merely reserved, of which a
 * sanitizer has terabytes, and C++ code that is refused memory aborts, just as in a crash. */
#include "platform/cap.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum {
#ifdef __APPLE__
    MAXRSS_PER_MIB = 1 << 20,
#else
    MAXRSS_PER_MIB = 1 << 10,
#endif
    /* Fields of /proc/PID/stat, as proc(5) numbers them. */
    NAME_FIELD = 2,
    USER_TICKS_FIELD = 14,
    SYSTEM_TICKS_FIELD = 15,
    RESIDENT_PAGES_FIELD = 24
};

typedef struct usage {
    size_t seconds;
    size_t mib;
} usage;

/* A signal handler can reach nothing but globals. Only the program uses this file. */
static volatile struct {
    bool is_set;
    spvb_cap cap;
    size_t milliseconds;
    const char *time_message;
    const char *memory_message;
} own;

/* The name may hold blanks, so fields are counted from the bracket that ends it. */
static size_t read_field(const char *line, int number)
{
    const char *field = strrchr(line, ')');

    for (int i = NAME_FIELD; field && i < number; i++) {
        field = strchr(field + 1, ' ');
    }
    return field ? strtoul(field, NULL, 10) : 0;
}

/* Gives zeros if the file cannot be read. It uses no stdio, since a signal handler calls it. */
static usage read_usage(const char *stat_path)
{
    char line[1024] = {0};
    int file = open(stat_path, O_RDONLY | O_CLOEXEC);
    usage taken = {0};

    if (file < 0) {
        return taken;
    }
    if (read(file, line, sizeof line - 1) > 0) {
        size_t ticks = read_field(line, USER_TICKS_FIELD) + read_field(line, SYSTEM_TICKS_FIELD);
        size_t pages_per_mib = ((size_t)1 << 20) / (size_t)sysconf(_SC_PAGESIZE);
        taken.seconds = ticks / (size_t)sysconf(_SC_CLK_TCK);
        taken.mib = read_field(line, RESIDENT_PAGES_FIELD) / pages_per_mib;
    }
    close(file);
    return taken;
}

static int check(spvb_cap cap, usage taken)
{
    if (taken.mib >= cap.mib) {
        return SPVB_EXIT_PAST_MEMORY;
    }
    return taken.seconds >= cap.seconds ? SPVB_EXIT_PAST_TIME : 0;
}

int spvb_cap_check_child(spvb_cap cap, long child)
{
    char path[40];

    snprintf(path, sizeof path, "/proc/%ld/stat", child);
    return check(cap, read_usage(path));
}

/* ru_maxrss is only the fallback: it never falls, and on Linux it starts at the peak of the program
 * that ran spvb. */
size_t spvb_resident_mib(void)
{
    size_t mib = read_usage("/proc/self/stat").mib;
    struct rusage peak;

    if (!mib && getrusage(RUSAGE_SELF, &peak) == 0) {
        mib = (size_t)peak.ru_maxrss / MAXRSS_PER_MIB;
    }
    return mib;
}

static void on_timer(int number)
{
    int interrupted_errno = errno;

    (void)number;
    own.milliseconds += SPVB_CAP_PERIOD_MILLISECONDS;
    int status = check(own.cap, (usage){own.milliseconds / 1000, spvb_resident_mib()});
    if (status) {
        const char *message = status == SPVB_EXIT_PAST_TIME ? own.time_message : own.memory_message;
        bool has_said_why = message && write(STDERR_FILENO, message, strlen(message)) > 0;
        _exit(has_said_why ? EXIT_FAILURE : status);
    }
    errno = interrupted_errno;
}

void spvb_cap_set(spvb_cap cap, const char *time_message, const char *memory_message)
{
    const struct timeval period = {.tv_usec = SPVB_CAP_PERIOD_MILLISECONDS * 1000L};

    spvb_cap_lift();
    own.is_set = true;
    own.cap = cap;
    own.milliseconds = 0;
    own.time_message = time_message;
    own.memory_message = memory_message;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}

void spvb_cap_lift(void)
{
    if (own.is_set) {
        setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
        own.is_set = false;
    }
}
