/* The text of a golden, cut into instructions and the ids that they refer to. */
#ifndef SPVB_CLI_GOLDEN_LISTING_H
#define SPVB_CLI_GOLDEN_LISTING_H

#include "cli/golden/text.h"
#include "support/map.h"

typedef struct text_slice {
    const char *start;
    size_t length;
} text_slice;

typedef struct id_reference {
    /* Where its name starts, after the "%". */
    const char *start;
    uint32_t id;
} id_reference;

/* An instruction, which has line feeds only in its strings, or a line of comment. */
typedef struct listing_line {
    /* Without the blanks around it. */
    text_slice text;
    uint32_t first_reference;
    uint32_t reference_count;
} listing_line;

/* Ids count from 1, in the order of their first reference. */
typedef struct listing {
    SPVB_ARRAY(listing_line) lines;
    SPVB_ARRAY(id_reference) references;
    SPVB_ARRAY(text_slice) names;
    spvb_map ids;
} listing;

/* Takes any text, and points into it. */
listing read_listing(spvb_arena *arena, const char *text);

/* 0 if no id has the name. */
uint32_t find_id(const listing *from, text_slice name);

static inline uint32_t referenced_id(const listing *from, const listing_line *line, uint32_t index)
{
    return from->references.items[line->first_reference + index].id;
}

static inline bool has_result(const listing_line *line)
{
    return *line->text.start == '%';
}

/* The line from its opcode on. */
const char *opcode_of(const listing_line *line);

/* The text between the names of ids. A line has one more such piece than it has references:
 * `%a = OpLoad %b %c` has "%", " = OpLoad %", " %" and "". */
text_slice line_piece(const listing *from, const listing_line *line, uint32_t index);

bool slices_are_equal(text_slice first, text_slice second);

static inline uint64_t hash_slice(text_slice slice)
{
    return spvb_hash_bytes(slice.start, slice.length);
}

/* Whether an id's name has no letter. */
bool is_number(text_slice name);

/* Whether two names differ only in digits and underscores, as "param" and "param_12" do. */
bool names_are_alike(text_slice first, text_slice second);

/* Whether the texts differ only in how their ids are numbered. */
bool listings_agree(const listing *first, const listing *second);

/* Lays the text out as the disassembler does, with these names for its ids. */
spvb_text write_listing(spvb_arena *arena, const listing *from, const text_slice *names);

#endif
