/* What the SPIR-V grammar states, in tables that builder/generate writes at build time. */
#ifndef SPVB_BUILDER_CORE_GRAMMAR_H
#define SPVB_BUILDER_CORE_GRAMMAR_H

#include "builder/grammar_kinds.h"

#include <spirv/unified1/spirv.h>
#include <spvb/base.h>

/* The sections of a module, in the order of the specification (2.4). */
typedef enum spvb_section {
    SPVB_SECTION_CAPABILITIES,
    SPVB_SECTION_EXTENSIONS,
    SPVB_SECTION_IMPORTS,
    SPVB_SECTION_MEMORY_MODEL,
    SPVB_SECTION_ADDRESSING_MODE,
    SPVB_SECTION_ENTRY_POINTS,
    SPVB_SECTION_EXECUTION_MODES,
    SPVB_SECTION_SOURCES,
    SPVB_SECTION_NAMES,
    SPVB_SECTION_PROCESSES,
    SPVB_SECTION_DECORATIONS,
    SPVB_SECTION_GLOBALS,
    SPVB_SECTION_FUNCTIONS,
    SPVB_SECTION_COUNT,
    /* Said of an opcode that stands both among the globals and in functions. */
    SPVB_SECTION_ANYWHERE,
} spvb_section;

/* The kind of an operand. From SPVB_KIND_OPCODE on, each also names a table of entries. */
typedef enum spvb_kind {
    /* Markers in a list of kinds. The operands may end at OPTIONAL. The kinds after REPEATED come
     * any number of times. */
    SPVB_KIND_END,
    SPVB_KIND_OPTIONAL,
    SPVB_KIND_REPEATED,

    SPVB_KIND_ID,
    SPVB_KIND_SCOPE_ID,
    SPVB_KIND_SEMANTICS_ID,
    SPVB_KIND_LITERAL,
    SPVB_KIND_STRING,
    SPVB_KIND_NUMBER,          /* The value of a constant, as wide as its type. */
    SPVB_KIND_CASE,            /* A literal of OpSwitch, as wide as the selector. */
    SPVB_KIND_EXTENDED_NUMBER, /* Which instruction of an extended set. */
    SPVB_KIND_UNKNOWN,         /* A word that is newer than the grammar. It may be an id. */

    SPVB_KIND_OPCODE,
    /* Enumerations such as SPVB_KIND_STORAGE_CLASS, then extended sets such as SPVB_SET_GLSL. */
    SPVB_GRAMMAR_KINDS,
    SPVB_SET_OTHER_NON_SEMANTIC,
    SPVB_KIND_COUNT,
} spvb_kind;

/* The grammar's class of an opcode, such as SPVB_GROUP_IMAGE or SPVB_GROUP_ATOMIC. */
typedef enum spvb_group {
    SPVB_GRAMMAR_GROUPS,
} spvb_group;

enum {
    SPVB_HAS_TYPE = 1 << 0,
    SPVB_HAS_RESULT = 1 << 1,
    SPVB_IS_TYPE = 1 << 2,
    SPVB_IS_CONSTANT = 1 << 3,    /* Specialization constants too. */
    SPVB_IS_INTERNED = 1 << 4,    /* Equal ones mean the same, so a module needs only one. */
    SPVB_IS_TERMINATOR = 1 << 5,  /* Ends a block. */
    SPVB_IS_LOCAL_DEBUG = 1 << 6, /* A debug instruction that stands in a function. */
    /* It needs a capability, or not every SPIR-V version has it. Most entries have neither
     * limit. */
    SPVB_HAS_REQUIREMENTS = 1 << 7,
};

enum {
    SPVB_NO_VERSION = UINT8_MAX,
};

/* An opcode, an extended instruction or an enumerant. Read its offsets with the functions below. */
typedef struct spvb_grammar_entry {
    uint32_t value;
    uint32_t name_offset;
    uint16_t operands_offset;
    uint16_t capabilities_offset;
    uint16_t extensions_offset;
    /* The minor numbers of the first and last SPIR-V 1.x that have it, or SPVB_NO_VERSION. */
    uint8_t first_minor;
    uint8_t last_minor;
    uint8_t flags;
    uint8_t section;
    uint8_t group;
    /* The first operand whose value may have requirements, counted from 1, or 0 if none may. */
    uint8_t first_requiring_operand;
} spvb_grammar_entry;

/* For the inline functions below. An opcode's row is the index of its entry plus 1, or 0. */
extern const spvb_grammar_entry spvb_grammar_entries[];
extern const uint8_t spvb_grammar_kinds[];
extern const uint16_t spvb_opcode_rows[SPVB_OPCODE_BOUND];

/* NULL for what is newer than the grammar. In a mask, each bit has an entry. */
const spvb_grammar_entry *spvb_grammar_find(spvb_kind table, uint32_t value);

static inline const spvb_grammar_entry *spvb_grammar_opcode(uint32_t opcode)
{
    uint32_t row = opcode < SPVB_OPCODE_BOUND ? spvb_opcode_rows[opcode] : 0;

    return row ? &spvb_grammar_entries[row - 1] : NULL;
}

/* For a table by opcode, where all those past the grammar's last share a row. */
static inline uint32_t spvb_opcode_index(uint32_t opcode)
{
    return opcode < SPVB_OPCODE_BOUND ? opcode : SPVB_OPCODE_BOUND;
}

const char *spvb_grammar_name(const spvb_grammar_entry *entry);

/* The kinds of an instruction's operands, without result type and result, or of an enumerant's
 * parameters. The list ends in SPVB_KIND_END. */
static inline const uint8_t *spvb_grammar_operands(const spvb_grammar_entry *entry)
{
    return &spvb_grammar_kinds[entry->operands_offset];
}

/* Any one of these enables the entry. For a capability, they are those that it implies. */
spvb_words spvb_grammar_capabilities(const spvb_grammar_entry *entry);

/* Any one of these offers the entry to a version that lacks it. NULL past the last. */
const char *spvb_grammar_extension(const spvb_grammar_entry *entry, uint32_t index);

bool spvb_kind_is_mask(spvb_kind kind);

/* An enumeration's name, or the name that imports a set. */
const char *spvb_kind_name(spvb_kind table);

/* The set that OpExtInstImport names, or SPVB_KIND_UNKNOWN. */
spvb_kind spvb_grammar_set(const char *name);

bool spvb_set_is_non_semantic(spvb_kind set);

/* Whether its instructions change no result: a NonSemantic set, or an older one of debug info. */
bool spvb_set_is_debug_or_non_semantic(spvb_kind set);

/* Whether an opcode has one of `flags`. One that is newer than the grammar has none. */
static inline bool spvb_opcode_has(uint32_t opcode, unsigned flags)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

    return entry && (entry->flags & flags);
}

static inline bool spvb_opcode_is_variable(uint32_t opcode)
{
    return opcode == SpvOpVariable || opcode == SpvOpUntypedVariableKHR;
}

/* A name for messages, returned by value: printf("%s", spvb_opcode_name(opcode).text). */
typedef struct spvb_short_text {
    char text[120];
} spvb_short_text;

spvb_short_text spvb_opcode_name(uint32_t opcode);

#endif
