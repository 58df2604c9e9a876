/* The environment, other programs, and the limit on the stack's size. */
#include "platform/process.h"

#include "support/array.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Linux maps nothing in the 128 MiB below the stack, so it can grow that far without an exec. */
#define DEEP_STACK ((rlim_t)120 << 20)

const char *spvb_environment_value(spvb_arena *arena, const char *name)
{
    const char *value = getenv(name);

    (void)arena;
    return value && *value ? value : NULL;
}

int spvb_process_become(spvb_arena *arena, const char *program, const char *const *arguments,
                        const char *hidden_variable)
{
    spvb_string_array line = {0};

    spvb_append_string(arena, &line, program);
    for (; *arguments; arguments++) {
        spvb_append_string(arena, &line, *arguments);
    }
    unsetenv(hidden_variable);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    execvp(program, (char *const *)line.items);
    return errno;
}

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

void spvb_process_deepen_stack(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < DEEP_STACK) {
        limit.rlim_cur = limit.rlim_max < DEEP_STACK ? limit.rlim_max : DEEP_STACK;
        setrlimit(RLIMIT_STACK, &limit);
    }
}
