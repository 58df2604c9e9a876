/* How a process starts and ends: a child, or this one. */
#ifndef SPVB_PLATFORM_PROCESS_H
#define SPVB_PLATFORM_PROCESS_H

#include "support/arena.h"

typedef struct spvb_ending {
    /* The system's name for what killed the process, or NULL if it exited. */
    const char *crash;
    /* The exit status, or what a shell would give for the crash. */
    int status;
} spvb_ending;

/* As fork. On Linux the child, and any program that it executes, ends when the calling thread does,
 * even by SIGKILL. POSIX only. */
long spvb_process_fork(void);

/* Waits for a child to end. Returns 0 or an errno value. */
int spvb_process_wait(long child, spvb_ending *ending);

/* NULL if the variable is not set, or is empty. */
const char *spvb_environment_value(spvb_arena *arena, const char *name);

/* Runs a program in this one's place, without one variable of the environment. `arguments` must be
 * this program's own, after its name. A bare name is looked for on PATH. Returns only if that
 * fails, with an errno value. */
int spvb_process_become(spvb_arena *arena, const char *program, const char *const *arguments,
                        const char *hidden_variable);

/* The first call of a program. From then on:
 * - A write to a closed pipe, or past a limit on file size, fails and does not kill the process.
 * - A request to end, such as Ctrl-C, waits until the files that are being written are in place.
 * - It does no harm if the parent closed a standard stream, ignored SIGCHLD or blocked SIGPROF. */
void spvb_process_prepare(void);

/* Lets the stack of this process, and of programs that it starts, grow as far as is safe. glslang
 * recurses over a long sum. */
void spvb_process_deepen_stack(void);

/* From now on a crash prints this message, which must last, and ends the process with a failure.
 * NULL leaves a crash to the system. For a process with one thread, in a build with the glue. */
void spvb_process_explain_crash(const char *message);

#endif
