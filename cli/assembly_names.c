/* Postprocess calls an id "%12", but the author of an assembly text wrote "%colour". This puts the
 * names back in a message, and points it at the line that defines the first of them. */
#include "cli/translation.h"

#include "support/map.h"

#include <ctype.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

typedef struct mention {
    const char *name;
    int length;
    unsigned line;
    unsigned column;
    bool is_definition;
} mention;

typedef SPVB_ARRAY(mention) mention_array;

static const char *skip_string(const char *quote)
{
    const char *next = quote + 1;

    while (*next && *next != '"') {
        next += next[0] == '\\' && next[1] ? 2 : 1;
    }
    return *next ? next + 1 : next;
}

/* Finds each id in a text that has assembled. */
static void find_mentions(spvb_arena *arena, const char *text, mention_array *mentions)
{
    mention place = {.line = 1, .column = 1};

    while (*text) {
        const char *end = text + 1;
        if (*text == ';') {
            end = text + strcspn(text, "\n");
        } else if (*text == '"') {
            end = skip_string(text);
        } else if (*text == '%') {
            end = text + strcspn(text, " \t\r\n;");
            place.name = text;
            place.length = (int)(end - text);
            place.is_definition = end[strspn(end, " \t")] == '=';
            SPVB_PUSH(arena, mentions, place);
        }
        for (; text < end; text++) {
            place.line += *text == '\n';
            place.column = *text == '\n' ? 1 : place.column + 1;
        }
    }
}

/* Only the assembler knows which number it gives to a name. So the text is assembled again with an
 * OpName for each mention at its end, and the last OpNames of the result hold those numbers. */
static void number_mentions(const translation *job, spvb_source source, mention_array mentions,
                            spvb_word_array *ids)
{
    spvb_arena *arena = job->call.arena;
    spvb_module *module = NULL;
    spvb_words words = {0};
    spvb_text text = {0};

    spvb_text_append(arena, &text, source.text, source.text_size);
    for (uint32_t i = 0; i < mentions.count; i++) {
        const mention *each = &mentions.items[i];
        spvb_text_print(arena, &text, "\nOpName %.*s \"\"", each->length, each->name);
    }
    source.text = text.items;
    source.text_size = text.count;
    spvb_glue_assemble(job->call.glue, &source, NULL, &module);
    spvb_serialize(module, &words);
    for (size_t at = 5; at < words.count; at += words.data[at] >> SpvWordCountShift) {
        if ((words.data[at] & SpvOpCodeMask) == SpvOpName) {
            SPVB_PUSH(arena, ids, words.data[at + 1]);
        }
    }
    spvb_module_destroy(module);
}

/* Maps each id to its definition, or else to its first use. */
static spvb_map map_ids(const translation *job, const spvb_source *source)
{
    spvb_arena *arena = job->call.arena;
    mention_array mentions = {0};
    spvb_word_array ids = {0};
    spvb_map by_id = {0};

    find_mentions(arena, source->text, &mentions);
    number_mentions(job, *source, mentions, &ids);
    for (uint32_t i = 0; ids.count >= mentions.count && i < mentions.count; i++) {
        spvb_id id = ids.items[ids.count - mentions.count + i];
        if (mentions.items[i].is_definition || !spvb_map_get_pointer(&by_id, id)) {
            spvb_map_set_pointer(arena, &by_id, id, &mentions.items[i]);
        }
    }
    return by_id;
}

void explain_assembly_error(translation *job, const spvb_source *source, const char *message)
{
    spvb_arena *arena = job->call.arena;
    spvb_map by_id = map_ids(job, source);
    const mention *first = NULL;
    spvb_text reworded = {0};

    while (*message) {
        char *end = NULL;
        bool is_id = message[0] == '%' && isdigit((unsigned char)message[1]);
        const mention *known =
            is_id ? spvb_map_get_pointer(&by_id, strtoul(message + 1, &end, 10)) : NULL;
        if (known) {
            spvb_text_append(arena, &reworded, known->name, (size_t)known->length);
            first = first ? first : known;
            message = end;
        } else {
            spvb_text_append(arena, &reworded, message++, 1);
        }
    }
    spvb_text_print(arena, &job->messages, "%s%s: error: %s\n", job->name,
                    first ? format_text(arena, ":%u:%u", first->line, first->column) : "",
                    spvb_text_string(&reworded));
}
