/* How a process ends: a child, or ours. */
#ifndef SPVB_PLATFORM_PROCESS_H
#define SPVB_PLATFORM_PROCESS_H

#include <stdbool.h>

typedef struct spvb_ending {
    /* The system's name for what killed the process, or NULL if it exited. */
    const char *crash;
    /* The exit status, or what a shell would give for the crash. */
    int status;
} spvb_ending;

/* Waits for a child to end. Returns 0 or an errno value. */
int spvb_process_wait(long child, spvb_ending *ending);

/* The first call of a program. Makes a write to a closed pipe, or past a limit on file size, fail
 * and not kill the process. A request to end, such as Ctrl-C, then waits for the files that are
 * being written. Undoes what a parent can leave behind: closed streams and an ignored SIGCHLD. */
void spvb_process_prepare(void);

/* Lets the stack of this process, and of programs that it starts, grow as far as is safe. glslang
 * recurses over a long sum. */
void spvb_process_deepen_stack(void);

/* From now on a crash prints these words, which must last, and ends the process with a failure.
 * NULL leaves a crash to the system. For a process with one thread, in a build with the glue. */
void spvb_process_explain_crash(const char *words);

#endif
