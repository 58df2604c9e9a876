/* A module's error calls an id "%12", but the author of an assembly text wrote "%colour". This puts
 * the names back in the message, and points it at the first of them. */
#include "frontend-glue/spirv_tools.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef SPVB_ARRAY(char *) mention_array;

static int name_length(const char *mention)
{
    return (int)strcspn(mention, " \t\n;");
}

static bool is_definition(const char *mention)
{
    const char *end = mention + name_length(mention);

    return end[strspn(end, " \t")] == '=';
}

static size_t string_length(const char *quote)
{
    size_t length = 1;

    while (quote[length] && quote[length] != '"') {
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    }
    return quote[length] ? length + 1 : length;
}

/* Finds each id outside comments and strings. */
static mention_array find_mentions(spvb_arena *arena, char *text)
{
    mention_array mentions = {0};

    while ((text = strpbrk(text, ";\"%")) != NULL) {
        if (*text == ';') {
            text += strcspn(text, "\n");
        } else if (*text == '"') {
            text += string_length(text);
        } else {
            SPVB_PUSH(arena, &mentions, text);
            text += name_length(text);
        }
    }
    return mentions;
}

/* Maps each id to its definition in the text, or else to its first use.
 *
 * Only the assembler knows which number it gives to a name. So the text is assembled again with an
 * OpName for each mention at its end, and those hold the numbers. */
static spvb_map map_ids(spvb_glue *glue, const spvb_source_file *file)
{
    const size_t name_words = 3;
    spvb_arena *arena = &glue->arena;
    mention_array mentions = find_mentions(arena, file->text.items);
    spvb_source_file extended = {.name = file->name};
    spvb_map by_id = {0};

    spvb_text_append(arena, &extended.text, file->text.items, file->text.count);
    for (uint32_t i = 0; i < mentions.count; i++) {
        const char *mention = mentions.items[i];
        spvb_text_print(arena, &extended.text, "\nOpName %.*s \"\"", name_length(mention), mention);
    }
    spv_binary binary = glue->status == SPVB_OK ? spvb_glue_text_to_binary(glue, &extended) : NULL;
    for (uint32_t i = 0; binary && i < mentions.count; i++) {
        spvb_id id = binary->code[binary->wordCount - name_words * (mentions.count - i) + 1];
        if (is_definition(mentions.items[i]) || !spvb_map_get_pointer(&by_id, id)) {
            spvb_map_set_pointer(arena, &by_id, id, mentions.items[i]);
        }
    }
    glue->tools.BinaryDestroy(binary);
    return by_id;
}

/* Drops the loader's prefix "word 41: ", which means nothing in a text. */
static const char *skip_word_offset(const char *message)
{
    const char *rest = strstr(message, ": ");

    return rest && strncmp(message, "word ", strlen("word ")) == 0 ? rest + strlen(": ") : message;
}

void spvb_glue_report_in_assembly(spvb_glue *glue, const spvb_source_file *file,
                                  const spvb_module *module)
{
    if (!spvb_glue_load_tools(glue, "assembly (.spvasm)")) {
        return;
    }
    spvb_map by_id = map_ids(glue, file);
    spvb_file_position position = {.file = file};
    spvb_text reworded = {0};

    for (const char *rest = skip_word_offset(spvb_error_message(module)); *rest;) {
        char *end = NULL;
        bool is_id = rest[0] == '%' && isdigit((unsigned char)rest[1]);
        const char *mention =
            is_id ? spvb_map_get_pointer(&by_id, strtoul(rest + 1, &end, 10)) : NULL;
        if (mention) {
            spvb_text_append(&glue->arena, &reworded, mention, (size_t)name_length(mention));
            position = position.line ? position : spvb_glue_position_of(file, mention);
            rest = end;
        } else {
            spvb_text_append(&glue->arena, &reworded, rest++, 1);
        }
    }
    const char *nearest = spvb_map_get_pointer(&by_id, spvb_error_id(module));
    if (!position.line && nearest) {
        position = spvb_glue_position_of(file, nearest);
    }
    spvb_glue_set_status(glue, spvb_error(module));
    spvb_glue_report(glue, position, SPVB_SEVERITY_ERROR, "%s", spvb_text_string(&reworded));
}
