/* The types, constants and variables of a disassembly, by the names of their ids. The text may be
 * damaged, so whatever is absent reads as "" or as an empty declaration. */
#ifndef SPVB_CLI_GOLDEN_DECLARATIONS_H
#define SPVB_CLI_GOLDEN_DECLARATIONS_H

#include "cli/golden/listing.h"

#define NO_MEMBER UINT32_MAX

/* A line in front of the functions. */
typedef struct declaration {
    uint32_t id;
    /* The opcode, and then the operands. A string is without its quotes. */
    spvb_string_array words;
    /* Whether code, a type or a constant has it as an operand. */
    bool is_used;
} declaration;

typedef struct declarations {
    spvb_arena *arena;
    const listing *text;
    SPVB_ARRAY(declaration *) all;
    declaration *by_id;
    /* An id, a member and a decoration -> the decoration's operand. A name is one called "Name". */
    spvb_map annotations;
    uint32_t instruction_count;
} declarations;

declarations read_declarations(spvb_arena *arena, const listing *text);

static inline const char *word_of(const declaration *line, uint32_t index)
{
    return index < line->words.count ? line->words.items[index] : "";
}

static inline bool has_opcode(const declaration *line, const char *opcode)
{
    return strcmp(word_of(line, 0), opcode) == 0;
}

/* The declaration of the id that is word `index` of the line. */
const declaration *operand_of(const declarations *module, const declaration *line, uint32_t index);

/* The operand of a decoration, or "" if it has none. NULL if it is absent. */
const char *annotation_of(const declarations *module, const declaration *target, uint32_t member,
                          const char *decoration);

#endif
