/* The level of debug info, source files, and the OpLine or DebugLine instructions in code. */
#include "builder/core/operands.h"
#include "builder/core/positions.h"
#include "builder/debug/state.h"

#include <string.h>

void spvb_debug_info(spvb_module *module, spvb_debug_level level, SpvSourceLanguage language,
                     uint32_t version)
{
    if (!spvb_enter(module, __func__) ||
        !spvb_check_enumerant(module, "language", SPVB_KIND_SOURCE_LANGUAGE, language)) {
        return;
    }
    if ((unsigned)level > SPVB_DEBUG_FULL) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`level`, %u, is no level", (unsigned)level);
    } else if (module->debug || module->open_functions.count) {
        spvb_fail(module, SPVB_ERROR_USAGE, "it must come once, before anything is built");
    } else if (level != SPVB_DEBUG_NAMES) {
        module->debug = SPVB_NEW(&module->arena, struct spvb_debug_state, 1);
    }
    if (!module->debug || spvb_failed(module)) {
        return;
    }
    *module->debug =
        (struct spvb_debug_state){.level = level, .language = language, .version = version};
    if (level == SPVB_DEBUG_FULL) {
        module->debug->set = spvb_import(module, SPVB_SET_SHADER_DEBUG);
        module->debug->void_type = spvb_declare(module, SpvOpTypeVoid, SPVB_NO_ID, SPVB_NO_WORDS);
        spvb_declare(module, SpvOpSource, SPVB_NO_ID, SPVB_WORDS(language, version));
    }
}

/* An instruction's length is limited, so a long text is cut into several strings. This packs the
 * next one behind the operands `before`, and advances `text`. */
static spvb_words take_piece(spvb_module *module, spvb_words before, const char **text)
{
    const char *start = *text;
    size_t length = 0;

    while (start[length] && length < SPVB_LIMIT_STRING_BYTES) {
        length++;
    }
    /* Do not cut inside a UTF-8 character, which has up to three continuation bytes. */
    for (int i = 0; i < 3 && length && ((unsigned char)start[length] & 0xc0) == 0x80; i++) {
        length--;
    }
    *text += length;

    char *piece = spvb_arena_copy_string(&module->arena, start, length);
    if (!piece) {
        return SPVB_NO_WORDS;
    }
    spvb_words words = spvb_pack_string(module, before, piece);
    spvb_arena_discard(&module->arena, piece, length + 1);
    return words;
}

static void add_to_sources(spvb_module *module, SpvOp opcode, spvb_words operands)
{
    spvb_link(module, spvb_section_end(module, SPVB_SECTION_SOURCES), opcode, SPVB_NO_ID,
              SPVB_NO_ID, operands);
}

static spvb_id declare_source(spvb_module *module, spvb_id path, const char *text)
{
    const uint32_t start[] = {module->debug->language, module->debug->version, path};
    spvb_words operands = {start, SPVB_COUNT_OF(start)};

    add_to_sources(module, SpvOpSource, text ? take_piece(module, operands, &text) : operands);
    while (text && *text && !spvb_failed(module)) {
        add_to_sources(module, SpvOpSourceContinued, take_piece(module, SPVB_NO_WORDS, &text));
    }
    return path;
}

static spvb_id take_string(spvb_module *module, const char **text)
{
    return spvb_declare(module, SpvOpString, SPVB_NO_ID, take_piece(module, SPVB_NO_WORDS, text));
}

static spvb_id describe_source(spvb_module *module, spvb_id path, const char *text)
{
    const uint32_t operands[] = {path, text ? take_string(module, &text) : SPVB_NO_ID};
    spvb_id source = spvb_debug_global(module, SPVB_DEBUG(DebugSource), SPVB_NO_ID,
                                       (spvb_words){operands, text ? 2 : 1});

    while (text && *text && !spvb_failed(module)) {
        spvb_debug_global(module, SPVB_DEBUG(DebugSourceContinued), SPVB_NO_ID,
                          SPVB_WORDS(take_string(module, &text)));
    }
    return source;
}

static spvb_word_array *measure_lines(spvb_module *module, const char *text)
{
    spvb_word_array *lengths = SPVB_NEW(&module->arena, spvb_word_array, 1);

    while (lengths && text && !spvb_failed(module)) {
        size_t length = strcspn(text, "\n");
        SPVB_PUSH(&module->arena, lengths, (uint32_t)length);
        text = text[length] ? text + length + 1 : NULL;
    }
    return lengths;
}

spvb_id spvb_debug_source(spvb_module *module, const char *path, const char *text)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    if (!module->debug) {
        module->sole_path = path && !module->has_sources ? spvb_intern_path(module, path) : NULL;
        module->has_sources = true;
        return SPVB_NO_ID;
    }
    if (!path) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`path` is NULL");
    }
    struct spvb_debug_state *debug = module->debug;
    bool is_full = debug->level == SPVB_DEBUG_FULL;
    spvb_id name = spvb_debug_string(module, path);
    spvb_id source = (is_full ? describe_source : declare_source)(module, name, text);
    spvb_word_array *lines = measure_lines(module, is_full ? text : NULL);

    spvb_map_set_pointer(&module->arena, &debug->sources, source, lines);
    debug->main_source = debug->main_source ? debug->main_source : source;
    return spvb_failed(module) ? SPVB_NO_ID : source;
}

static bool is_debug(const spvb_module *module, const spvb_instruction *each, uint32_t number)
{
    return each->opcode == SpvOpExtInst && each->operands[0] == module->debug->set &&
           each->operands[1] == number;
}

static bool is_line(const spvb_module *module, const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpLine || instruction->opcode == SpvOpNoLine ||
           is_debug(module, instruction, SPVB_DEBUG(DebugLine)) ||
           is_debug(module, instruction, SPVB_DEBUG(DebugNoLine));
}

bool spvb_is_line_or_scope(const spvb_module *module, const spvb_instruction *instruction)
{
    return is_line(module, instruction) || is_debug(module, instruction, SPVB_DEBUG(DebugScope));
}

bool spvb_can_emit_debug_code(const spvb_module *module)
{
    const spvb_body *body = spvb_current_body(module);

    if (!module->cursor || (body && body->terminator)) {
        return false;
    }
    SpvOp before = module->cursor->opcode;
    SpvOp after = spvb_after(module, module->cursor)->opcode;
    return before != SpvOpFunction && before != SpvOpFunctionParameter &&
           before != SpvOpSelectionMerge && before != SpvOpLoopMerge &&
           !spvb_opcode_has(before, SPVB_IS_TERMINATOR) && after != SpvOpPhi &&
           after != SpvOpVariable;
}

static void emit_line(spvb_module *module)
{
    spvb_debug_position at = module->debug->position;
    bool is_full = module->debug->level == SPVB_DEBUG_FULL;

    if (is_line(module, module->cursor)) {
        spvb_unlink(module, module->cursor);
    }
    if (!at.line && is_full) {
        spvb_debug_code(module, SPVB_DEBUG(DebugNoLine), SPVB_NO_WORDS);
    } else if (!at.line) {
        spvb_code(module, SpvOpNoLine, SPVB_NO_ID, SPVB_NO_WORDS);
    } else if (is_full) {
        at = spvb_position_operands(module, at);
        spvb_debug_code(module, SPVB_DEBUG(DebugLine),
                        SPVB_WORDS(at.source, at.line, at.line, at.column, at.column));
    } else {
        spvb_code(module, SpvOpLine, SPVB_NO_ID, SPVB_WORDS(at.source, at.line, at.column));
    }
}

void spvb_debug_block(spvb_module *module)
{
    uint32_t scope = spvb_current_scope(module);

    if (spvb_failed(module) || !spvb_can_emit_debug_code(module)) {
        return;
    }
    if (scope) {
        while (spvb_is_line_or_scope(module, module->cursor)) {
            spvb_unlink(module, module->cursor);
        }
        spvb_debug_code(module, SPVB_DEBUG(DebugScope),
                        SPVB_WORDS(spvb_description_of(module, scope)));
    }
    if (module->debug->position.line) {
        emit_line(module);
    }
}

/* The validator checks lines and columns against the source's text, but a #line directive can name
 * a line past its end. So drop such a line, and clamp the column. */
static spvb_debug_position fit_to_text(spvb_debug_position position, const spvb_word_array *lines)
{
    if (!position.line || (lines->count && position.line > lines->count)) {
        return (spvb_debug_position){position.source, 0, 0};
    }
    if (lines->count && position.column > lines->items[position.line - 1]) {
        position.column = lines->items[position.line - 1];
    }
    return position;
}

static void move_to_line(spvb_module *module, const char *path, uint32_t line, uint32_t column)
{
    spvb_position position = spvb_position_of(module, SPVB_NO_ID);

    position.path = line ? path : NULL;
    position.line = line;
    position.column = line ? column : 0;
    spvb_record_position(module, position);
}

void spvb_debug_location(spvb_module *module, spvb_id source, uint32_t line, uint32_t column)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    if (!module->debug) {
        move_to_line(module, module->sole_path, line, column);
        return;
    }
    const spvb_word_array *lines = spvb_map_get_pointer(&module->debug->sources, source);
    if (!lines) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`source`, %%%u, did not come from spvb_debug_source",
                  source);
        return;
    }
    spvb_debug_position old = module->debug->position;
    spvb_debug_position at = fit_to_text((spvb_debug_position){source, line, column}, lines);
    bool is_same =
        old.line == at.line && (!at.line || (old.source == at.source && old.column == at.column));

    move_to_line(module, spvb_source_path(module, source), line, column);
    module->debug->position = at;
    if (!(is_same && spvb_current_body(module)) && spvb_can_emit_debug_code(module)) {
        emit_line(module);
    }
}
