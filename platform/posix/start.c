/* How the program and its children start, and how a signal that asks one to end is deferred while
 * any thread has a temporary file on the disk. */
#include "platform/process.h"
#include "platform/temporary_files.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* A signal handler can reach nothing but globals. Only the program uses this file. */
static atomic_int deferring_threads;
static atomic_int pending_signal;

static void end_if_asked(void)
{
    int number = pending_signal;

    if (number && !deferring_threads) {
        signal(number, SIG_DFL);
        kill(getpid(), number);
    }
}

static void on_signal(int number)
{
    pending_signal = number;
    end_if_asked();
}

bool spvb_signals_defer(void)
{
    deferring_threads++;
    return !pending_signal;
}

void spvb_signals_resume(void)
{
    deferring_threads--;
    end_if_asked();
}

/* If a standard stream is closed, the next file or socket would get its descriptor, and so all that
 * is printed. /dev/null takes it first, opened the wrong way round so that its use still fails. */
static void hold_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

/* Keeps malloc from returning memory to the system, so that one stage reuses what the stage before
 * it freed. That saves 4 to 13% of the page faults in compiling and validating a shader of
 * examples/renderer. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    const int mebibyte = 1 << 20;

    mallopt(M_TOP_PAD, mebibyte);
    mallopt(M_MMAP_THRESHOLD, 8 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 16 * mebibyte);
#endif
}

/* A process inherits its parent's mask of blocked signals. */
static void unblock(int number)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, number);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

static void end_gracefully_on(int number)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};

    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* The parent's death is signalled by SIGUSR1. SIGKILL could leave a temporary file behind, and
 * SIGTERM may have to stay ignored. */
long spvb_process_fork(void)
{
    pid_t parent = getpid();
    pid_t child = fork();

    if (child == 0) {
#ifdef __linux__
        end_gracefully_on(SIGUSR1);
        unblock(SIGUSR1);
        prctl(PR_SET_PDEATHSIG, SIGUSR1);
#endif
        if (getppid() != parent) {
            _exit(EXIT_FAILURE); /* The parent died before the signal was asked for. */
        }
    }
    return child;
}

void spvb_process_prepare(void)
{
    static const int requests[] = {SIGHUP, SIGINT, SIGTERM};

    hold_closed_streams();
    keep_freed_memory();
    signal(SIGCHLD, SIG_DFL); /* While SIGCHLD is ignored, no child can be waited for. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    unblock(SIGPROF); /* The timer of a cap. */
    for (size_t i = 0; i < SPVB_COUNT_OF(requests); i++) {
        struct sigaction inherited;
        if (sigaction(requests[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            end_gracefully_on(requests[i]);
        }
    }
}
