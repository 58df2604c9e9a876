/* Parses and writes the text formats of glslang's program, character for character as it does. */
#include "cli/glslang/formats.h"

#include "support/module_strings.h"

#include <stdlib.h>
#include <string.h>

enum {
    GENERATOR_WORD = 2,
    BOUND_WORD = 3,
    WORD_SIZE = sizeof(uint32_t),
    WORDS_IN_LINE = 8
};

typedef struct replacement {
    const char *stale;
    const char *fresh;
} replacement;

static void append_word(spvb_arena *arena, spvb_text *binary, uint32_t word)
{
    spvb_text_append(arena, binary, (const char *)&word, sizeof word);
}

static uint32_t word_at(const spvb_text *binary, size_t offset)
{
    uint32_t word = 0;

    memcpy(&word, binary->items + offset, sizeof word);
    return word;
}

static void read_numbers(spvb_arena *arena, const char *line, spvb_text *binary)
{
    for (char *end = NULL; starts_with(line, "0x"); line = end + (*end == ',')) {
        append_word(arena, binary, (uint32_t)strtoul(line, &end, 16));
    }
}

glslang_module_array read_hexadecimal(spvb_arena *arena, const char *text)
{
    glslang_module_array modules = {0};

    while (*text) {
        size_t length = strcspn(text, "\n");

        length += text[length] == '\n';
        if (!modules.count || starts_with(text, "\t//")) {
            SPVB_PUSH(arena, &modules, (glslang_module){0});
        }
        glslang_module *module = &modules.items[modules.count - 1];
        if (starts_with(text, "\t0x")) {
            read_numbers(arena, text + 1, &module->binary);
        } else {
            spvb_text *part = module->binary.count ? &module->closing : &module->opening;
            spvb_text_append(arena, part, text, length);
        }
        text += length;
    }
    return modules;
}

spvb_text write_hexadecimal(spvb_arena *arena, const glslang_module *module)
{
    size_t count = module->binary.count / WORD_SIZE;
    spvb_text text = {0};

    spvb_text_print(arena, &text, "%s", spvb_text_string(&module->opening));
    for (size_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        spvb_text_print(arena, &text, "%s0x%08x%s%s", i % WORDS_IN_LINE ? "" : "\t",
                        word_at(&module->binary, i * WORD_SIZE), is_last ? "" : ",",
                        is_last || (i + 1) % WORDS_IN_LINE == 0 ? "\n" : "");
    }
    spvb_text_print(arena, &text, "%s", spvb_text_string(&module->closing));
    return text;
}

static const char *join_arguments(spvb_arena *arena, spvb_string_array arguments)
{
    spvb_text line = {0};

    for (uint32_t i = 0; i < arguments.count; i++) {
        spvb_text_print(arena, &line, "%s%s", i ? " " : "", arguments.items[i]);
    }
    return spvb_text_string(&line);
}

static const char *replace_string(spvb_arena *arena, const void *context, const char *text)
{
    const replacement *lines = context;

    (void)arena;
    return strcmp(text, lines->stale) == 0 ? lines->fresh : NULL;
}

void replace_command_line(spvb_arena *arena, glslang_module *module, spvb_string_array recorded,
                          spvb_string_array wanted)
{
    replacement lines = {join_arguments(arena, recorded), join_arguments(arena, wanted)};
    spvb_words words = {(const void *)module->binary.items, module->binary.count / WORD_SIZE};

    words = spvb_edit_strings(arena, words, replace_string, &lines);
    module->binary = (spvb_text){0};
    spvb_text_append(arena, &module->binary, (const char *)words.data, words.count * WORD_SIZE);
}

/* As glslang escapes the paths after the colon. */
static const char *escape_path(spvb_arena *arena, const char *path)
{
    return escape_characters(arena, escape_characters(arena, path, " :#[]\\", "\\"), "$", "$");
}

spvb_text retarget_depfile(spvb_arena *arena, const char *depfile, const glslang_request *request)
{
    spvb_text text = {0};
    const char *target = NULL;

    /* No path after a target can match, because its colons are escaped. */
    for (uint32_t i = 0; i < request->outputs.count && (target = strstr(depfile, MODULE_PATH ":"));
         i++) {
        spvb_text_append(arena, &text, depfile, (size_t)(target - depfile));
        spvb_text_print(arena, &text, "%s", escape_path(arena, request->outputs.items[i].path));
        depfile = target + strlen(MODULE_PATH);
    }
    spvb_text_print(arena, &text, "%s", depfile);
    return text;
}

spvb_string_array read_prerequisites(spvb_arena *arena, const char *depfile)
{
    const char *colon = strchr(depfile, ':');
    spvb_string_array paths = {0};

    for (const char *at = colon ? colon + 1 : ""; *at == ' ';) {
        spvb_text path = {0};

        for (at++; *at && *at != ' ' && *at != '\n'; at++) {
            at += (*at == '\\' || *at == '$') && at[1];
            spvb_text_append(arena, &path, at, 1);
        }
        spvb_append_string(arena, &paths, spvb_text_string(&path));
    }
    return paths;
}

const char *with_full_header(spvb_arena *arena, const char *assembly, spvb_words words)
{
    int version_length = (int)strcspn(assembly, "\n");

    return format_text(arena,
                       "; SPIR-V\n%.*s\n; Generator: Khronos Glslang Reference Front End; %u\n"
                       "; Bound: %u\n; Schema: 0%s",
                       version_length, assembly, words.data[GENERATOR_WORD] & 0xffff,
                       words.data[BOUND_WORD], assembly + version_length);
}
