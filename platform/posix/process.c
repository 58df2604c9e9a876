#include "platform/process.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

int spvb_process_wait(long child, spvb_ending *ending)
{
    int status = 0;

    if (waitpid((pid_t)child, &status, 0) < 0) {
        return errno;
    }
    if (WIFSIGNALED(status)) {
        *ending = (spvb_ending){strsignal(WTERMSIG(status)), 128 + WTERMSIG(status)};
    } else {
        *ending = (spvb_ending){NULL, WEXITSTATUS(status)};
    }
    return 0;
}
