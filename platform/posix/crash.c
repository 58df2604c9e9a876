/* Prints a prepared message if the process crashes, for a run in which no parent would do so. */
#include "platform/process.h"

#include "support/array.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. Only the program uses this file. */
static const char *volatile crash_message;

static void on_crash(int number)
{
    const char *message = crash_message;

    if (message && write(STDERR_FILENO, message, strlen(message)) > 0) {
        _exit(EXIT_FAILURE);
    }
    raise(number);
}

static void catch_crashes(void)
{
    static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    static char spare_stack[1 << 16];
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    stack_t stack = {0};

    /* The crash may be that the stack is full. A sanitizer has a spare one already. */
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < SPVB_COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &action, NULL);
    }
}

void spvb_process_explain_crash(const char *message)
{
    if (message && !crash_message) {
        catch_crashes();
    }
    crash_message = message;
}
