/* Finds the name that the user meant. */
#include "frontend-hlsl/unit.h"

#include "support/ascii.h"

#include <string.h>

enum {
    LONGEST_NAME = 64,
    /* A letter in the wrong case is the smallest slip. */
    CASE_COST = 1,
    EDIT_COST = 4,
};

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t replacement_cost(char a, char b)
{
    if (a == b) {
        return 0;
    }
    return spvb_to_lower(a) == spvb_to_lower(b) ? CASE_COST : EDIT_COST;
}

/* The edit distance, in which swapping two neighbours is one edit. */
static uint32_t distance_between(const char *a, uint32_t a_length, const char *b, uint32_t b_length)
{
    uint32_t rows[3][LONGEST_NAME + 1] = {{0}};

    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j * EDIT_COST;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i - 1) % 3];
        row[0] = i * EDIT_COST;
        for (uint32_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + EDIT_COST,
                             above[j - 1] + replacement_cost(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + EDIT_COST);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void spvb_hlsl_offer(hlsl_suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->misspelt);
    size_t candidate_length = strlen(candidate);
    size_t edits = length / 3;

    if (length > LONGEST_NAME || candidate_length > LONGEST_NAME ||
        candidate_length > length + edits || length > candidate_length + edits) {
        return;
    }
    uint32_t distance = distance_between(suggestion->misspelt, (uint32_t)length, candidate,
                                         (uint32_t)candidate_length);
    if (distance > 0 && distance < (edits + 1) * EDIT_COST &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *spvb_hlsl_did_you_mean(hlsl_unit *unit, const hlsl_suggestion *suggestion)
{
    return suggestion->best ? spvb_hlsl_format(unit, "; did you mean '%s'?", suggestion->best) : "";
}
