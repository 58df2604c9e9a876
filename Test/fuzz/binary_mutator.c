/* Mutates a binary by instructions and by operands. The loader refuses most changed bytes. */
#include "fuzz/target.h"
#include "property/random.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    GENERATOR_WORD = 2,
    BOUND_WORD = 3,
    MOST_WORDS = 4096,
};

typedef struct binary {
    uint32_t words[MOST_WORDS];
    uint32_t count;
    uint32_t capacity;
} binary;

static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 8, 16, 32, 64, 1000, 1U << 31, UINT32_MAX};

static uint32_t length_at(const binary *module, uint32_t start)
{
    return module->words[start] >> SpvWordCountShift;
}

static uint32_t opcode_at(const binary *module, uint32_t start)
{
    return module->words[start] & SpvOpCodeMask;
}

/* The start of an instruction that is whole, or 0. It has the opcode of that at `model`, unless
 * that is 0. Half of the time it is in a function, if any there will do. */
static uint32_t pick_like(dice_state *dice, const binary *module, uint32_t model)
{
    bool skips_declarations = random_below(dice, 2);
    uint32_t picked = 0;
    uint32_t seen = 0;

    for (uint32_t i = HEADER_WORDS; i < module->count; i += length_at(module, i)) {
        if (length_at(module, i) == 0 || length_at(module, i) > module->count - i) {
            break;
        }
        if (skips_declarations && opcode_at(module, i) == SpvOpFunction) {
            skips_declarations = false;
            seen = 0;
        }
        if (!model || opcode_at(module, i) == opcode_at(module, model)) {
            picked = random_below(dice, ++seen) == 0 ? i : picked;
        }
    }
    return picked;
}

static uint32_t pick(dice_state *dice, const binary *module)
{
    return pick_like(dice, module, 0);
}

/* The same operand of a like instruction is of the same kind, so the module often stays valid. */
static void borrow_operand(dice_state *dice, binary *module, uint32_t start, uint32_t index)
{
    uint32_t other = pick_like(dice, module, start);

    if (index < length_at(module, other)) {
        module->words[start + index] = module->words[other + index];
    }
}

static void remove_words(binary *module, uint32_t start, uint32_t count)
{
    module->count -= count;
    memmove(module->words + start, module->words + start + count,
            (module->count - start) * sizeof(uint32_t));
}

static bool insert_words(binary *module, uint32_t start, const uint32_t *words, uint32_t count)
{
    if (module->count + count > module->capacity) {
        return false;
    }
    memmove(module->words + start + count, module->words + start,
            (module->count - start) * sizeof(uint32_t));
    memcpy(module->words + start, words, count * sizeof(uint32_t));
    module->count += count;
    return true;
}

/* Copies or moves one instruction in front of another. A copy gets a result of its own, at one of
 * the two words where a result can be. */
static void transplant(dice_state *dice, binary *module, uint32_t start)
{
    uint32_t copy[MOST_WORDS];
    uint32_t length = length_at(module, start);
    uint32_t result = random_below(dice, 4);

    memcpy(copy, module->words + start, length * sizeof(uint32_t));
    if (result == 0) {
        remove_words(module, start, length);
    } else if (result < 3 && result < length) {
        copy[result] = module->words[BOUND_WORD]++;
    }
    insert_words(module, pick(dice, module), copy, length);
}

static void mutate(dice_state *dice, binary *module, uint32_t start)
{
    uint32_t *first = module->words + start;
    uint32_t length = length_at(module, start);
    uint32_t *operand = length > 1 ? first + 1 + random_below(dice, length - 1) : first;
    uint32_t id = 1 + random_below(dice, module->words[BOUND_WORD] % MOST_WORDS + 1);

    switch (random_below(dice, 18)) {
    case 0:
        remove_words(module, start, length);
        break;
    case 1:
    case 2:
        transplant(dice, module, start);
        break;
    case 3:
        *first = length << SpvWordCountShift | opcode_at(module, pick(dice, module));
        break;
    case 4:
        *first = length << SpvWordCountShift | random_below(dice, SpvOpPtrDiff + 1);
        break;
    case 5:
        *first += (uint32_t)insert_words(module, start + length, &id, 1) << SpvWordCountShift;
        break;
    case 6:
        *first -= 1U << SpvWordCountShift;
        remove_words(module, start + length - 1, 1);
        break;
    case 7:
        *operand = numbers[random_below(dice, SPVB_COUNT_OF(numbers))];
        break;
    case 8:
        module->words[GENERATOR_WORD] = random_below(dice, 1 << 16);
        break;
    case 9:
    case 10:
        *operand = id;
        break;
    case 11:
    case 12:
        *operand += random_below(dice, 9) - 4;
        break;
    default:
        borrow_operand(dice, module, start, (uint32_t)(operand - first));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static binary module;
    dice_state dice = {seed};

    if (capacity > sizeof module.words || random_below(&dice, 5) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    module.count = (uint32_t)(size / sizeof(uint32_t));
    module.capacity = (uint32_t)(capacity / sizeof(uint32_t));
    memcpy(module.words, bytes, module.count * sizeof(uint32_t));
    uint32_t start = pick(&dice, &module);
    if (!start) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    mutate(&dice, &module, start);
    memcpy(bytes, module.words, module.count * sizeof(uint32_t));
    return module.count * sizeof(uint32_t);
}
