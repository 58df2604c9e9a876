/* A position in NonSemantic.Shader.DebugInfo must lie inside the text of its source. glslang gives
 * the members of a struct from an include their own lines, but the main file. So a declaration goes
 * to the one source that has its name at its line. Any other position outside becomes unknown. */
#include "postprocess/decorations/decorations.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <string.h>

typedef struct source {
    spvb_id id;
    spvb_text text;
    spvb_word_array line_ends; /* Each is just behind its newline. */
} source;

typedef struct checker {
    spvb_pass *pass;
    spvb_module *module;
    SPVB_ARRAY(source *) sources; /* Those that have a text. */
    spvb_map source_of;
} checker;

enum {
    MOST_SOURCES_SEARCHED = 1024,
};

/* The operand that names the source, counted from the set. Its line and column follow it. */
static const uint8_t source_operands[] = {
    [NonSemanticShaderDebugInfo100DebugTypedef] = 4,
    [NonSemanticShaderDebugInfo100DebugTypeEnum] = 4,
    [NonSemanticShaderDebugInfo100DebugTypeComposite] = 4,
    [NonSemanticShaderDebugInfo100DebugTypeMember] = 4,
    [NonSemanticShaderDebugInfo100DebugTypeTemplateParameter] = 5,
    [NonSemanticShaderDebugInfo100DebugGlobalVariable] = 4,
    [NonSemanticShaderDebugInfo100DebugFunctionDeclaration] = 4,
    [NonSemanticShaderDebugInfo100DebugFunction] = 4,
    [NonSemanticShaderDebugInfo100DebugLexicalBlock] = 2,
    [NonSemanticShaderDebugInfo100DebugLocalVariable] = 4,
};

static const char *string_of(const spvb_module *module, spvb_id id)
{
    const spvb_instruction *string = spvb_lookup(module, id);

    return string->opcode == SpvOpString ? spvb_string_at(string, 0) : "";
}

static uint64_t number_of(const spvb_module *module, spvb_id id)
{
    uint64_t value = 0;

    return spvb_constant_bits(module, id, &value) ? value : 0;
}

static void append_text(checker *check, source *file, spvb_id string)
{
    const char *text = string_of(check->module, string);

    spvb_text_append(&check->pass->scratch, &file->text, text, strlen(text));
}

static void find_lines(checker *check, source *file)
{
    for (uint32_t i = 0; i < file->text.count; i++) {
        if (file->text.items[i] == '\n' || i + 1 == file->text.count) {
            SPVB_PUSH(&check->pass->scratch, &file->line_ends,
                      i + 1 + (file->text.items[i] != '\n'));
        }
    }
}

static bool is_debug(const spvb_module *module, const spvb_instruction *each, uint32_t number)
{
    return spvb_set_of(module, each) == SPVB_SET_SHADER_DEBUG && each->operands[1] == number;
}

static void read_sources(checker *check)
{
    source *open = NULL;

    SPVB_EACH (check->module, SPVB_SECTION_GLOBALS, each) {
        if (is_debug(check->module, each, NonSemanticShaderDebugInfo100DebugSource)) {
            open = each->count > 3 ? SPVB_NEW(&check->pass->scratch, source, 1) : NULL;
            if (open) {
                open->id = each->result;
                append_text(check, open, each->operands[3]);
                SPVB_PUSH(&check->pass->scratch, &check->sources, open);
            }
        } else if (open && each->count > 2 &&
                   is_debug(check->module, each,
                            NonSemanticShaderDebugInfo100DebugSourceContinued)) {
            append_text(check, open, each->operands[2]);
        }
    }
    for (uint32_t i = 0; i < check->sources.count; i++) {
        source *file = check->sources.items[i];

        find_lines(check, file);
        spvb_map_set_pointer(&check->pass->scratch, &check->source_of, file->id,
                             file->text.count ? file : NULL);
    }
}

static uint32_t start_of(const source *file, uint64_t line)
{
    return line > 1 ? file->line_ends.items[line - 2] : 0;
}

/* Line 0 is unknown. A column may be that of the newline. */
static bool is_inside(const source *file, uint64_t line, uint64_t column)
{
    return !line || (line <= file->line_ends.count &&
                     column <= file->line_ends.items[line - 1] - start_of(file, line));
}

static bool has_name_at(const source *file, uint64_t line, const char *name)
{
    size_t length = strlen(name);

    for (size_t at = start_of(file, line); at + length < file->line_ends.items[line - 1]; at++) {
        if (strncmp(file->text.items + at, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static spvb_id true_source(const checker *check, const char *name, uint64_t line, uint64_t column)
{
    spvb_id found = SPVB_NO_ID;

    for (uint32_t i = 0; *name && i < check->sources.count && i < MOST_SOURCES_SEARCHED; i++) {
        const source *file = check->sources.items[i];
        if (is_inside(file, line, column) && has_name_at(file, line, name)) {
            if (found) {
                return SPVB_NO_ID;
            }
            found = file->id;
        }
    }
    return found;
}

static void forget(spvb_module *module, uint32_t *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = spvb_word_constant(module, 0);
    }
}

static void check_declaration(const checker *check, spvb_instruction *each, uint32_t *position)
{
    spvb_module *module = check->module;
    const source *file = spvb_map_get_pointer(&check->source_of, position[0]);
    uint64_t line = number_of(module, position[1]);
    uint64_t column = number_of(module, position[2]);

    if (!file || is_inside(file, line, column)) {
        return;
    }
    spvb_id other = true_source(check, string_of(module, each->operands[2]), line, column);
    if (other) {
        position[0] = other;
    } else {
        forget(module, position + 1, 2);
    }
    module->has_pending_edits = true;
    spvb_note_change(check->pass, other ? "debug positions moved" : "debug positions dropped");
}

/* Its operands are the source, the first and last line, and the first and last column. */
static void check_line(const checker *check, spvb_instruction *each)
{
    spvb_module *module = check->module;
    const source *file = spvb_map_get_pointer(&check->source_of, each->operands[2]);
    uint64_t last_line = number_of(module, each->operands[4]);

    if (!file || is_inside(file, last_line, number_of(module, each->operands[6]))) {
        return;
    }
    if (is_inside(file, last_line, 0)) {
        forget(module, each->operands + 5, 2);
    } else {
        each->operands[1] = NonSemanticShaderDebugInfo100DebugNoLine;
        each->count = 2;
    }
    spvb_note_change(check->pass, "debug positions dropped");
}

static bool imports_debug_info(const spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_IMPORTS, each) {
        if (spvb_grammar_set(spvb_string_at(each, 0)) == SPVB_SET_SHADER_DEBUG) {
            return true;
        }
    }
    return false;
}

void spvb_correct_debug_positions(spvb_pass *pass)
{
    checker check = {.pass = pass, .module = pass->module};

    if (imports_debug_info(pass->module)) {
        read_sources(&check);
    }
    if (!check.sources.count) {
        return;
    }
    SPVB_EACH_BETWEEN (pass->module, spvb_marker(pass->module, SPVB_SECTION_GLOBALS),
                       spvb_marker(pass->module, SPVB_SECTION_COUNT), each) {
        if (spvb_set_of(pass->module, each) != SPVB_SET_SHADER_DEBUG) {
            continue;
        }
        uint32_t number = each->operands[1];
        uint32_t at = number < SPVB_COUNT_OF(source_operands) ? source_operands[number] : 0;
        if (at && at + 2 < each->count) {
            check_declaration(&check, each, each->operands + at);
        } else if (number == NonSemanticShaderDebugInfo100DebugLine && each->count > 6) {
            check_line(&check, each);
        }
    }
}
