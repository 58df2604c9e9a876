/* "Did you mean": finds the name that a misspelt one is closest to. */
#ifndef SPVB_SUPPORT_SUGGESTION_H
#define SPVB_SUPPORT_SUGGESTION_H

#include <stdint.h>

/* Set `misspelt`, offer every candidate, then read `best`. */
typedef struct spvb_suggestion {
    const char *misspelt;
    const char *best; /* NULL if none is close. */
    uint32_t distance;
} spvb_suggestion;

void spvb_offer(spvb_suggestion *suggestion, const char *candidate);

#endif
