/* How the program starts, and how the signals that ask it to end are put off while any thread has
 * a draft on the disk. */
#include "platform/drafts.h"
#include "platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A handler can reach nothing but globals. Only the program uses this file. */
static atomic_int holders;
static atomic_int pending;

static void end_if_asked(void)
{
    int number = pending;

    if (number && !holders) {
        signal(number, SIG_DFL);
        kill(getpid(), number);
    }
}

static void on_signal(int number)
{
    pending = number;
    end_if_asked();
}

bool spvb_drafts_begin(void)
{
    holders++;
    return !pending;
}

void spvb_drafts_end(void)
{
    holders--;
    end_if_asked();
}

/* Or the next file or socket would get the stream's number, and what is printed. This one is opened
 * the wrong way round, so that using the stream still fails. */
static void hold_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

/* What one stage frees, the next then gets without page faults. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    const int mebibyte = 1 << 20;

    mallopt(M_TOP_PAD, mebibyte);
    mallopt(M_MMAP_THRESHOLD, 8 * mebibyte);
    mallopt(M_TRIM_THRESHOLD, 16 * mebibyte);
#endif
}

void spvb_process_prepare(void)
{
    static const int requests[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction put_off = {.sa_handler = on_signal, .sa_flags = SA_RESTART};

    hold_closed_streams();
    keep_freed_memory();
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, no child can be waited for. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&put_off.sa_mask);
    for (size_t i = 0; i < SPVB_COUNT_OF(requests); i++) {
        struct sigaction inherited;
        if (sigaction(requests[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            sigaction(requests[i], &put_off, NULL);
        }
    }
}
