/* Look-ups in the generated tables of the grammar. */
#include "builder/core/grammar.h"

#include "support/array.h"

#include <stdio.h>
#include <string.h>

typedef struct entry_range {
    uint32_t name_offset;
    uint16_t first;
    uint16_t count;
    enum {
        VALUES,
        MASK,
        INSTRUCTIONS,
        NON_SEMANTIC, /* Instructions too. */
    } style;
} entry_range;

/* Defines names, lists (each led by its length), ranges, and the tables of grammar.h. */
#include "builder/grammar_tables.inc"

_Static_assert(SPVB_KIND_COUNT <= UINT8_MAX, "a kind is stored in a byte");

const spvb_grammar_entry *spvb_grammar_find(spvb_kind table, uint32_t value)
{
    const spvb_grammar_entry *first = &spvb_grammar_entries[ranges[table].first];
    uint32_t count = ranges[table].count;
    uint32_t guess = value - first->value;

    /* Most tables count up with few gaps before the vendors' ranges, so try the index that the
     * value suggests before the binary search. That saves 1.2% of the instructions for
     * bench/hlsl/lighting.hlsl. */
    for (uint32_t gaps = 0; gaps < 4 && guess < count; gaps++, guess--) {
        if (first[guess].value == value) {
            return &first[guess];
        }
    }
    while (count > 1) {
        uint32_t half = count / 2;
        first += first[half].value <= value ? half : 0;
        count -= half;
    }
    return count && first->value == value ? first : NULL;
}

const char *spvb_grammar_name(const spvb_grammar_entry *entry)
{
    return &names[entry->name_offset];
}

spvb_words spvb_grammar_capabilities(const spvb_grammar_entry *entry)
{
    const uint32_t *list = &lists[entry->capabilities_offset];

    return (spvb_words){list + 1, list[0]};
}

const char *spvb_grammar_extension(const spvb_grammar_entry *entry, uint32_t index)
{
    const uint32_t *list = &lists[entry->extensions_offset];

    return index < list[0] ? &names[list[index + 1]] : NULL;
}

bool spvb_kind_is_mask(spvb_kind kind)
{
    return ranges[kind].style == MASK;
}

const char *spvb_kind_name(spvb_kind table)
{
    return &names[ranges[table].name_offset];
}

spvb_kind spvb_grammar_set(const char *name)
{
    static const char prefix[] = "NonSemantic.";
    /* Versions after 100, which glslang writes, only add instructions and operands. */
    static const char shader_debug[] = "NonSemantic.Shader.DebugInfo.1";

    if (strncmp(name, shader_debug, strlen(shader_debug)) == 0) {
        return SPVB_SET_SHADER_DEBUG;
    }
    for (spvb_kind set = SPVB_FIRST_SET; set < SPVB_SET_OTHER_NON_SEMANTIC; set++) {
        if (strcmp(name, spvb_kind_name(set)) == 0) {
            return set;
        }
    }
    return strncmp(name, prefix, strlen(prefix)) == 0 ? SPVB_SET_OTHER_NON_SEMANTIC
                                                      : SPVB_KIND_UNKNOWN;
}

bool spvb_set_is_non_semantic(spvb_kind set)
{
    return set == SPVB_SET_OTHER_NON_SEMANTIC || ranges[set].style == NON_SEMANTIC;
}

bool spvb_set_is_debug_or_non_semantic(spvb_kind set)
{
    return spvb_set_is_non_semantic(set) || set == SPVB_SET_OPENCL_DEBUG || set == SPVB_SET_DEBUG;
}

spvb_short_text spvb_opcode_name(uint32_t opcode)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);
    spvb_short_text name;

    if (entry) {
        snprintf(name.text, sizeof name.text, "%s", spvb_grammar_name(entry));
    } else {
        snprintf(name.text, sizeof name.text, "opcode %u", opcode);
    }
    return name;
}
