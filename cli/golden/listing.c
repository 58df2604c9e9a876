/* Splits disassembly into lines and ids, compares two such texts, and prints one renamed. */
#include "cli/golden/listing.h"

#include <ctype.h>

enum {
    OPCODE_COLUMN = 15
};

bool slices_are_equal(text_slice first, text_slice second)
{
    return first.length == second.length && memcmp(first.start, second.start, first.length) == 0;
}

/* The id with this name, or 0. `key` is where it is in the map or would go: the name's hash, or the
 * next free key after a collision. */
static uint32_t look_up(const listing *from, text_slice name, uint64_t *key)
{
    uint32_t id = 0;

    *key = spvb_hash_bytes(name.start, name.length);
    while ((id = spvb_map_get(&from->ids, *key)) &&
           !slices_are_equal(from->names.items[id], name)) {
        ++*key;
    }
    return id;
}

uint32_t find_id(const listing *from, text_slice name)
{
    uint64_t key = 0;

    return look_up(from, name, &key);
}

/* These two return the end of what they read. */
static const char *read_reference(spvb_arena *arena, listing *into, const char *start)
{
    text_slice name = {start, 0};
    uint64_t key = 0;

    while (isalnum((unsigned char)start[name.length]) || start[name.length] == '_') {
        name.length++;
    }
    uint32_t id = look_up(into, name, &key);
    if (!id) {
        id = into->names.count;
        SPVB_PUSH(arena, &into->names, name);
        spvb_map_set(arena, &into->ids, key, id);
    }
    SPVB_PUSH(arena, &into->references, (id_reference){start, id});
    return start + name.length;
}

static const char *read_instruction(spvb_arena *arena, listing *into, const char *at)
{
    for (bool is_in_string = false; *at && (is_in_string || *at != '\n');) {
        if (*at == '%' && !is_in_string) {
            at = read_reference(arena, into, at + 1);
        } else {
            is_in_string ^= *at == '"';
            at += is_in_string && *at == '\\' && at[1] ? 2 : 1;
        }
    }
    return at;
}

listing read_listing(spvb_arena *arena, const char *text)
{
    listing result = {0};

    SPVB_PUSH(arena, &result.names, (text_slice){"", 0});
    while (*(text += strspn(text, "\n" BLANKS))) {
        listing_line line = {.text.start = text, .first_reference = result.references.count};

        text = *text == ';' ? text + strcspn(text, "\n") : read_instruction(arena, &result, text);
        line.text.length = trimmed_length(line.text.start, (size_t)(text - line.text.start));
        line.reference_count = result.references.count - line.first_reference;
        SPVB_PUSH(arena, &result.lines, line);
    }
    return result;
}

const char *opcode_of(const listing_line *line)
{
    const char *start = line->text.start;
    const char *rest = start + strcspn(start, "\n" BLANKS);

    return has_result(line) && starts_with(rest, " = ") ? rest + strlen(" = ") : start;
}

text_slice line_piece(const listing *from, const listing_line *line, uint32_t index)
{
    const char *start = line->text.start;
    const char *end = start + line->text.length;

    if (index > 0) {
        const id_reference *before = &from->references.items[line->first_reference + index - 1];
        start = before->start + from->names.items[before->id].length;
    }
    if (index < line->reference_count) {
        end = from->references.items[line->first_reference + index].start;
    }
    return (text_slice){start, (size_t)(end - start)};
}

/* Takes the next letter off a name. 0 if it has none. */
static int take_letter(text_slice *name)
{
    while (name->length) {
        unsigned char next = (unsigned char)*name->start++;
        name->length--;
        if (isalpha(next)) {
            return next;
        }
    }
    return 0;
}

bool names_are_alike(text_slice first, text_slice second)
{
    for (int letter = 1; letter;) {
        letter = take_letter(&first);
        if (letter != take_letter(&second)) {
            return false;
        }
    }
    return true;
}

bool is_number(text_slice name)
{
    return !take_letter(&name);
}

static bool lines_agree(const listing *first, const listing *second, uint32_t index)
{
    const listing_line *one = &first->lines.items[index];
    const listing_line *other = &second->lines.items[index];
    bool agree = one->reference_count == other->reference_count;

    for (uint32_t i = 0; agree && i <= one->reference_count; i++) {
        agree = slices_are_equal(line_piece(first, one, i), line_piece(second, other, i));
    }
    for (uint32_t i = 0; agree && i < one->reference_count; i++) {
        agree = referenced_id(first, one, i) == referenced_id(second, other, i);
    }
    return agree;
}

bool listings_agree(const listing *first, const listing *second)
{
    bool agree =
        first->lines.count == second->lines.count && first->names.count == second->names.count;

    for (uint32_t i = 0; agree && i < first->lines.count; i++) {
        agree = lines_agree(first, second, i);
    }
    for (uint32_t id = 1; agree && id < first->names.count; id++) {
        agree = names_are_alike(first->names.items[id], second->names.items[id]);
    }
    return agree;
}

static int indent_of(const listing *from, const listing_line *line, const text_slice *names)
{
    if (!has_result(line)) {
        return *line->text.start == ';' ? 0 : OPCODE_COLUMN;
    }
    size_t width = strlen("% = ") + names[referenced_id(from, line, 0)].length;
    return width < OPCODE_COLUMN ? OPCODE_COLUMN - (int)width : 0;
}

spvb_text write_listing(spvb_arena *arena, const listing *from, const text_slice *names)
{
    spvb_text text = {0};

    for (uint32_t index = 0; index < from->lines.count; index++) {
        const listing_line *line = &from->lines.items[index];

        spvb_text_print(arena, &text, "%*s", indent_of(from, line, names), "");
        for (uint32_t i = 0; i <= line->reference_count; i++) {
            text_slice piece = line_piece(from, line, i);
            text_slice after = i < line->reference_count ? names[referenced_id(from, line, i)]
                                                         : (text_slice){"\n", 1};
            spvb_text_append(arena, &text, piece.start, piece.length);
            spvb_text_append(arena, &text, after.start, after.length);
        }
    }
    return text;
}
