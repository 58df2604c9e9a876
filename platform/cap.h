/* Stops a process that takes too much processor time or memory. POSIX only. */
#ifndef SPVB_PLATFORM_CAP_H
#define SPVB_PLATFORM_CAP_H

#include <stddef.h>

enum {
    /* The exit status of a process that its cap stopped. */
    SPVB_EXIT_PAST_TIME = 113,
    SPVB_EXIT_PAST_MEMORY = 114,
    /* How often a process under a cap is measured. */
    SPVB_CAP_PERIOD_MILLISECONDS = 20
};

typedef struct spvb_cap {
    /* Processor time, in user and system mode together. */
    size_t seconds;
    /* Resident memory of the whole process. */
    size_t mib;
} spvb_cap;

/* Puts this process, which must have one thread, under a cap. Time counts from this call. Past the
 * cap the process exits with one of the statuses above, or, if it is given a message for that
 * resource, prints it and fails. A message may be NULL, and must last as long as the cap. */
void spvb_cap_set(spvb_cap cap, const char *time_message, const char *memory_message);

/* Does nothing if no cap is set. */
void spvb_cap_lift(void);

/* Measures a child from its start. Returns one of the statuses above if it is past the cap, and 0
 * if it is not or the system has no /proc. */
int spvb_cap_check_child(spvb_cap cap, long child);

/* The resident memory of this process. Without /proc, the most that it has had. */
size_t spvb_resident_mib(void);

#endif
