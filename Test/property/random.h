/* Random numbers that a seed gives again on every machine (SplitMix64).
 *
 * C leaves the order of a call's arguments open, so no two of them may draw a number. */
#ifndef SPVB_TEST_PROPERTY_RANDOM_H
#define SPVB_TEST_PROPERTY_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct dice_state {
    uint64_t state;
} dice_state;

static inline uint64_t random_bits(dice_state *dice)
{
    uint64_t bits = dice->state += UINT64_C(0x9e3779b97f4a7c15);

    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(dice_state *dice, uint32_t bound)
{
    return (uint32_t)((random_bits(dice) >> 32) * bound >> 32);
}

static inline uint32_t random_between(dice_state *dice, uint32_t least, uint32_t most)
{
    return least + random_below(dice, most - least + 1);
}

static inline bool random_chance(dice_state *dice, uint32_t percent)
{
    return random_below(dice, 100) < percent;
}

#endif
