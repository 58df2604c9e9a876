/* A cap on the processor time and memory of a process that has one thread. */
#ifndef SPVB_PLATFORM_POSIX_CAP_H
#define SPVB_PLATFORM_POSIX_CAP_H

enum {
    SPVB_EXIT_PAST_CAP = 113
};

/* From now on the process exits with SPVB_EXIT_PAST_CAP if it goes past glslang's limits. */
void spvb_set_cap(void);

void spvb_lift_cap(void);

#endif
