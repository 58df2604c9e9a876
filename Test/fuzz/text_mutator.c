/* Mutates source by words and by lines. The parser would refuse most changes of single bytes. */
#include "fuzz/target.h"
#include "property/random.h"

#include <ctype.h>
#include <string.h>

typedef struct piece {
    size_t start;
    size_t size;
} piece;

typedef bool byte_test(uint8_t byte);

/* clang-format off */
static const char *const words[] = {
    "void", "bool", "bool3", "int", "int2", "uint", "uint4", "half", "float", "float1", "float3",
    "float4", "double", "uint16_t", "int64_t", "float2x2", "float1x3", "int3x1", "bool2x3",
    "Texture2D", "SamplerState", "ByteAddressBuffer", "RWStructuredBuffer<int>", "string",
    "static", "const", "groupshared", "uniform", "out", "inout", "precise", "row_major", "this",
    "0", "1", "-1", "5", "1.5", "true", "65536", "0x80000000", "0xffffffffffffffff", "1e99", "{}",
    "\"s\"", "main", "main()", "",
};
/* clang-format on */

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

/* A word or a line, from after the line of flags. */
static piece pick(dice_state *dice, const uint8_t *bytes, size_t size, byte_test *is_inside)
{
    const uint8_t *newline = memchr(bytes, '\n', size);
    size_t first = newline ? (size_t)(newline - bytes) : 0;
    size_t start = first + random_below(dice, (uint32_t)(size - first) + 1);

    while (start < size && !is_inside(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (start > 0 && is_inside(bytes[start - 1])) {
        start--;
    }
    while (end < size && is_inside(bytes[end])) {
        end++;
    }
    return (piece){start, end - start};
}

/* Returns the new size. `with` may point into `bytes`. */
static size_t replace(uint8_t *bytes, size_t size, size_t capacity, piece old, const void *with,
                      size_t length)
{
    uint8_t copy[256];

    if (length > sizeof copy || size - old.size + length > capacity) {
        return size;
    }
    memcpy(copy, with, length);
    memmove(bytes + old.start + length, bytes + old.start + old.size, size - old.start - old.size);
    memcpy(bytes + old.start, copy, length);
    return size - old.size + length;
}

/* Puts a word of `donor` in place of another, or a line of it in front of another. */
static size_t graft(dice_state *dice, uint8_t *bytes, size_t size, size_t capacity,
                    const uint8_t *donor, size_t donor_size)
{
    bool takes_line = random_below(dice, 3) == 0;
    piece old = pick(dice, bytes, size, takes_line ? is_in_line : is_in_word);
    piece new = pick(dice, donor, donor_size, takes_line ? is_in_line : is_in_word);

    if (takes_line) {
        old.size = 0;
        new.size += new.start + new.size < donor_size;
    }
    return replace(bytes, size, capacity, old, donor + new.start, new.size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    dice_state dice = {seed};
    const char *word = words[random_below(&dice, SPVB_COUNT_OF(words))];
    uint8_t choice = (uint8_t)random_below(&dice, 256);

    switch (random_below(&dice, 10)) {
    case 0:
    case 1:
    case 2:
        return graft(&dice, bytes, size, capacity, bytes, size);
    case 3:
    case 4:
        return replace(bytes, size, capacity, pick(&dice, bytes, size, is_in_word), word,
                       strlen(word));
    case 5:
        return replace(bytes, size, capacity, pick(&dice, bytes, size, is_in_line), "", 0);
    case 6:
        /* The last byte chooses a flag. */
        return size ? replace(bytes, size, capacity, (piece){size - 1, 1}, &choice, 1) : 0;
    default:
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *bytes, size_t capacity, unsigned seed)
{
    dice_state dice = {seed};
    size_t size = first_size < capacity ? first_size : capacity;

    memcpy(bytes, first, size);
    return graft(&dice, bytes, size, capacity, second, second_size);
}
