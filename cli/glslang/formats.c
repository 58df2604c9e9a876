#include "cli/glslang/formats.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum {
    GENERATOR_WORD = 2,
    BOUND_WORD = 3,
    HEADER_WORDS = 5,
    WORD_SIZE = sizeof(uint32_t),
    WORDS_IN_LINE = 8
};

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
    for (char *end = NULL; strncmp(line, "0x", 2) == 0; line = end + (*end == ',')) {
        append_word(arena, binary, (uint32_t)strtoul(line, &end, 16));
    }
}

glslang_module_array read_hexadecimal(spvb_arena *arena, const char *text)
{
    glslang_module_array modules = {0};

    while (*text) {
        size_t length = strcspn(text, "\n");

        length += text[length] == '\n';
        if (!modules.count || strncmp(text, "\t//", 3) == 0) {
            SPVB_PUSH(arena, &modules, (glslang_module){0});
        }
        glslang_module *module = &modules.items[modules.count - 1];
        if (strncmp(text, "\t0x", 3) == 0) {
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

/* The arguments with spaces between them, padded as a literal of SPIR-V is. */
static spvb_text make_literal(spvb_arena *arena, spvb_string_array arguments)
{
    spvb_text line = {0};

    for (uint32_t i = 0; i < arguments.count; i++) {
        spvb_text_print(arena, &line, "%s%s", i ? " " : "", arguments.items[i]);
    }
    spvb_text_append(arena, &line, "\0\0\0", WORD_SIZE - line.count % WORD_SIZE);
    return line;
}

void replace_command_line(spvb_arena *arena, glslang_module *module, spvb_string_array recorded,
                          spvb_string_array wanted)
{
    /* An OpString has its opcode and its id before the literal. */
    const size_t lead = (size_t)2 * WORD_SIZE;
    const spvb_text old = module->binary;
    spvb_text stale = make_literal(arena, recorded);
    spvb_text fresh = make_literal(arena, wanted);
    size_t size = WORD_SIZE;

    for (size_t at = (size_t)HEADER_WORDS * WORD_SIZE; size && at < old.count; at += size) {
        size = (size_t)(word_at(&old, at) >> SpvWordCountShift) * WORD_SIZE;
        if ((word_at(&old, at) & SpvOpCodeMask) == SpvOpString && size == lead + stale.count &&
            at + size <= old.count &&
            memcmp(old.items + at + lead, stale.items, stale.count) == 0) {
            uint32_t word_count = (uint32_t)(lead + fresh.count) / WORD_SIZE;

            module->binary = (spvb_text){0};
            spvb_text_append(arena, &module->binary, old.items, at);
            append_word(arena, &module->binary, word_count << SpvWordCountShift | SpvOpString);
            append_word(arena, &module->binary, word_at(&old, at + WORD_SIZE));
            spvb_text_append(arena, &module->binary, fresh.items, fresh.count);
            spvb_text_append(arena, &module->binary, old.items + at + size, old.count - at - size);
            return;
        }
    }
}

/* As glslang escapes the paths after the colon. */
static void append_escaped(spvb_arena *arena, spvb_text *text, const char *path)
{
    for (; *path; path++) {
        const char *escape = strchr(" :#[]\\", *path) ? "\\" : "";
        spvb_text_print(arena, text, "%s%c", *path == '$' ? "$" : escape, *path);
    }
}

spvb_text retarget_depfile(spvb_arena *arena, const char *depfile, const glslang_request *request)
{
    spvb_text text = {0};
    const char *target = NULL;

    /* No path after a target can match, because its colons are escaped. */
    for (uint32_t i = 0; i < request->outputs.count && (target = strstr(depfile, MODULE_PATH ":"));
         i++) {
        spvb_text_append(arena, &text, depfile, (size_t)(target - depfile));
        append_escaped(arena, &text, request->outputs.items[i].path);
        depfile = target + strlen(MODULE_PATH);
    }
    spvb_text_print(arena, &text, "%s", depfile);
    return text;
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
