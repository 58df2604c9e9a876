/* Picks the candidate with the least edit distance. It is close enough with one edit for every
 * three characters of the misspelt name. */
#include "support/suggestion.h"

#include "support/ascii.h"

#include <string.h>

enum {
    MAX_NAME_LENGTH = 64,
    /* A letter in the wrong case counts as a quarter of an edit. */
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

/* The Damerau-Levenshtein distance (optimal string alignment), by dynamic programming. An edit
 * inserts, deletes or replaces a character, or swaps two neighbours: "flaot" is one from
 * "float". Cell j of row i is the cost from the first i characters of `a` to the first j of `b`.
 * A row needs only the two before it, so three rows are used in turn. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length)
{
    uint32_t rows[3][MAX_NAME_LENGTH + 1] = {{0}};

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

void spvb_offer(spvb_suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->misspelt);
    size_t candidate_length = strlen(candidate);
    size_t max_edits = length / 3;

    if (length > MAX_NAME_LENGTH || candidate_length > MAX_NAME_LENGTH ||
        candidate_length > length + max_edits || length > candidate_length + max_edits) {
        return;
    }
    uint32_t distance = edit_distance(suggestion->misspelt, (uint32_t)length, candidate,
                                      (uint32_t)candidate_length);
    if (distance > 0 && distance < (max_edits + 1) * EDIT_COST &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
