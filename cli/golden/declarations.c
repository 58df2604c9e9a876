#include "cli/golden/declarations.h"

#include <stdlib.h>

static const char *read_string(spvb_arena *arena, const char **next, const char *end)
{
    spvb_text string = {0};

    for (++*next; *next < end && **next != '"'; ++*next) {
        *next += **next == '\\' && *next + 1 < end;
        spvb_text_append(arena, &string, *next, 1);
    }
    ++*next;
    return spvb_text_string(&string);
}

static spvb_string_array split_words(spvb_arena *arena, const listing_line *line)
{
    const char *end = line->text.start + line->text.length;
    spvb_string_array words = {0};

    for (const char *next = opcode_of(line); next < end;
         next += next < end ? strspn(next, BLANKS) : 0) {
        size_t length = strcspn(next, "\n" BLANKS);

        if (*next == '"') {
            spvb_append_string(arena, &words, read_string(arena, &next, end));
        } else {
            spvb_append_string(arena, &words, spvb_arena_copy_string(arena, next, length));
            next += length ? length : 1;
        }
    }
    return words;
}

static uint32_t id_of(const declarations *module, const char *word)
{
    return *word == '%' ? find_id(module->text, (text_slice){word + 1, strlen(word + 1)}) : 0;
}

const declaration *operand_of(const declarations *module, const declaration *line, uint32_t index)
{
    return &module->by_id[id_of(module, word_of(line, index))];
}

static uint64_t annotation_key(uint32_t id, uint32_t member, const char *decoration)
{
    return spvb_hash_add(spvb_hash_bytes(decoration, strlen(decoration)),
                         spvb_key_pair(id, member));
}

const char *annotation_of(const declarations *module, const declaration *target, uint32_t member,
                          const char *decoration)
{
    return spvb_map_get_pointer(&module->annotations,
                                annotation_key(target->id, member, decoration));
}

static void note_annotation(declarations *module, const declaration *line)
{
    bool is_of_member = starts_with(word_of(line, 0), "OpMember");
    const char *kind = word_of(line, 0) + strlen(is_of_member ? "OpMember" : "Op");
    uint32_t member = is_of_member ? (uint32_t)strtoul(word_of(line, 2), NULL, 10) : NO_MEMBER;
    uint32_t next = 2 + is_of_member;
    const char *decoration = strcmp(kind, "Decorate") == 0 ? word_of(line, next++) : kind;

    if (decoration != kind || strcmp(kind, "Name") == 0) {
        uint64_t key = annotation_key(id_of(module, word_of(line, 1)), member, decoration);
        spvb_map_set_pointer(module->arena, &module->annotations, key, (void *)word_of(line, next));
    }
}

static void read_declaration(declarations *module, const listing_line *line)
{
    uint32_t id = has_result(line) ? referenced_id(module->text, line, 0) : 0;
    declaration *made = id ? &module->by_id[id] : SPVB_NEW(module->arena, declaration, 1);

    made->id = id;
    made->words = split_words(module->arena, line);
    SPVB_PUSH(module->arena, &module->all, made);
    if (starts_with(word_of(made, 0), "Op")) {
        note_annotation(module, made);
    }
}

/* Whether it only tells a debugger about the code. */
static bool is_debug_info(const listing *text, const listing_line *line)
{
    const char *opcode = opcode_of(line);

    if (starts_with(opcode, "OpExtInst") && line->reference_count > 2) {
        return starts_with(line_piece(text, line, 3).start, " Debug") &&
               !starts_with(line_piece(text, line, 3).start, " DebugPrintf");
    }
    return starts_with(opcode, "OpLine") || starts_with(opcode, "OpNoLine");
}

declarations read_declarations(spvb_arena *arena, const listing *text)
{
    declarations module = {arena, text, .by_id = SPVB_NEW(arena, declaration, text->names.count)};
    bool is_code = false;

    for (uint32_t i = 0; i < text->lines.count; i++) {
        const listing_line *line = &text->lines.items[i];

        is_code |= starts_with(opcode_of(line), "OpFunction ");
        if (*line->text.start == ';' || is_debug_info(text, line)) {
            continue;
        }
        for (uint32_t j = has_result(line); j < line->reference_count; j++) {
            module.by_id[referenced_id(text, line, j)].is_used |= is_code || has_result(line);
        }
        if (is_code) {
            module.instruction_count += !starts_with(opcode_of(line), "OpLabel");
        } else {
            read_declaration(&module, line);
        }
    }
    return module;
}
