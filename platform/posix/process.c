#include "platform/process.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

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

int spvb_process_run(const char *const *arguments, spvb_ending *ending)
{
    pid_t child = 0;
    int error = posix_spawn(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ);

    return error ? error : spvb_process_wait(child, ending);
}
