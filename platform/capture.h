/* Running another program, and collecting what it writes. POSIX only. */
#ifndef SPVB_PLATFORM_CAPTURE_H
#define SPVB_PLATFORM_CAPTURE_H

#include "platform/cap.h"
#include "platform/process.h"
#include "support/text.h"

typedef struct spvb_capture {
    /* The pipe's descriptor in the program, from 1 to 127. It can also open it as /dev/fd/N. */
    int descriptor;
    spvb_text text;
} spvb_capture;

typedef struct spvb_captured_run {
    /* A path, or a bare name to look for on PATH. */
    const char *program;
    /* From the program's own name on. The list ends in NULL. */
    const char *const *arguments;
    /* The standard streams that are not among these are inherited. */
    spvb_capture *captures;
    size_t count;
    /* May be NULL. It holds while a pipe is open, on a system that has Linux's /proc. */
    const spvb_cap *cap;
} spvb_captured_run;

/* Runs the program and waits for it. The arena's handler must not return when memory runs out.
 * Returns 0 or an errno value. */
int spvb_capture_run(spvb_arena *arena, const spvb_captured_run *run, spvb_ending *ending);

#endif
