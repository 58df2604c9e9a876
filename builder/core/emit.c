/* The lower layer, <spvb/emit.h>: checks a caller's words, and puts the instruction in its section
 * or at the cursor. Also packs operands, and opens and closes functions. */
#include "builder/core/instructions.h"
#include "builder/core/operands.h"

#include <string.h>

/* Adds `count` words to the packed operands, and returns the first. NULL after an error. */
static inline uint32_t *extend_packed(spvb_module *module, size_t count)
{
    spvb_word_array *packed = &module->packed;

    if (count > SPVB_LIMIT_INSTRUCTION_WORDS) {
        spvb_fail(module, SPVB_ERROR_LIMIT, "%zu words of operands are past the limit of %u", count,
                  SPVB_LIMIT_INSTRUCTION_WORDS);
        return NULL;
    }
    if (!SPVB_RESERVE(&module->arena, packed, packed->count + count)) {
        return NULL;
    }
    packed->count += (uint32_t)count;
    return packed->items + packed->count - count;
}

static inline bool pack_words(spvb_module *module, spvb_words words)
{
    if (!words.count) {
        return true;
    }
    if (!words.data) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "a list of %zu operands is NULL", words.count);
    }
    uint32_t *added = extend_packed(module, words.count);
    for (size_t i = 0; added && i < words.count; i++) {
        added[i] = words.data[i];
    }
    return added != NULL;
}

static inline bool pack_string(spvb_module *module, const char *string)
{
    size_t length = strlen(string);
    uint32_t *added = extend_packed(module, length / sizeof(uint32_t) + 1);

    if (added) {
        added[length / sizeof(uint32_t)] = 0;
        memcpy(added, string, length + 1);
    }
    return added != NULL;
}

static bool pack_part(spvb_module *module, const spvb_part *part)
{
    return part->string && !part->count
               ? pack_string(module, part->string)
               : pack_words(module, (spvb_words){part->words, part->count});
}

static spvb_words pack_behind(spvb_module *module, spvb_words first, const spvb_part *parts,
                              size_t count)
{
    module->packed.count = 0;
    bool is_whole = pack_words(module, first);
    if (count && !parts) {
        is_whole = spvb_fail(module, SPVB_ERROR_USAGE, "`parts` is NULL");
    }
    for (size_t i = 0; is_whole && parts && i < count; i++) {
        is_whole = pack_part(module, &parts[i]);
    }
    return is_whole ? SPVB_WORDS_OF(module->packed) : SPVB_NO_WORDS;
}

spvb_words spvb_pack(spvb_module *module, const spvb_part *parts, size_t count)
{
    return pack_behind(module, SPVB_NO_WORDS, parts, count);
}

spvb_words spvb_pack_string(spvb_module *module, spvb_words before, const char *string)
{
    module->packed.count = 0;
    bool is_whole = pack_words(module, before) && (!string || pack_string(module, string));

    return is_whole ? SPVB_WORDS_OF(module->packed) : SPVB_NO_WORDS;
}

spvb_instruction *spvb_open_function_as(spvb_module *module, spvb_id type, spvb_id result,
                                        spvb_words operands)
{
    spvb_instruction *start =
        spvb_insert_instruction(module, spvb_section_end(module, SPVB_SECTION_FUNCTIONS),
                                SpvOpFunction, type, result, operands);

    if (!start ||
        !spvb_insert_instruction(module, start, SpvOpFunctionEnd, SPVB_NO_ID, SPVB_NO_ID,
                                 SPVB_NO_WORDS) ||
        !SPVB_PUSH(&module->arena, &module->open_functions,
                   (spvb_open_function){result, module->cursor})) {
        return NULL;
    }
    module->cursor = start;
    return start;
}

/* A function without blocks must come before all that have some (2.4). */
static void hoist_if_declaration(spvb_module *module, spvb_instruction *function)
{
    spvb_instruction *end = function;

    while (end->opcode != SpvOpLabel && end->opcode != SpvOpFunctionEnd) {
        end = spvb_after(module, end);
    }
    if (end->opcode == SpvOpFunctionEnd) {
        spvb_move(module, function, end, spvb_marker(module, SPVB_SECTION_FUNCTIONS));
    }
}

void spvb_close_function(spvb_module *module)
{
    if (!module->open_functions.count) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no function is open");
        return;
    }
    spvb_open_function closed = SPVB_POP(&module->open_functions);
    if (spvb_is_defined(module, closed.id)) {
        hoist_if_declaration(module, spvb_lookup(module, closed.id));
    }
    spvb_cursor_after(module, closed.outer_cursor);
}

static bool is_global_debug_info(const spvb_module *module, spvb_words operands)
{
    spvb_kind set = spvb_map_get(&module->sets, operands.data[0]);
    const spvb_grammar_entry *entry = spvb_grammar_find(set, operands.data[1]);

    return spvb_set_is_debug_or_non_semantic(set) && entry && !(entry->flags & SPVB_IS_LOCAL_DEBUG);
}

static spvb_section choose_section(const spvb_module *module, const spvb_grammar_entry *entry,
                                   spvb_words operands)
{
    spvb_section here = module->cursor ? SPVB_SECTION_FUNCTIONS : SPVB_SECTION_GLOBALS;

    if (!entry) {
        return here;
    }
    switch (entry->value) {
    case SpvOpVariable:
    case SpvOpUntypedVariableKHR:
        return operands.count && operands.data[0] != SpvStorageClassFunction
                   ? SPVB_SECTION_GLOBALS
                   : SPVB_SECTION_FUNCTIONS;
    case SpvOpExtInst:
    case SpvOpExtInstWithForwardRefsKHR:
        return operands.count > 1 && is_global_debug_info(module, operands) ? SPVB_SECTION_GLOBALS
                                                                            : here;
    default:
        return entry->section == SPVB_SECTION_ANYWHERE ? here : entry->section;
    }
}

static bool check_result(spvb_module *module, const spvb_grammar_entry *entry, spvb_id type,
                         spvb_id result)
{
    bool is_reserved = result < module->definitions.count && !module->definitions.items[result];

    if (result && !is_reserved) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "the result %%%u is not a reserved id", result);
    }
    if (entry && result && !(entry->flags & SPVB_HAS_RESULT)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "it has no result");
    }
    if (entry && !(entry->flags & SPVB_HAS_TYPE)) {
        return !type || spvb_fail(module, SPVB_ERROR_USAGE, "it has no result type");
    }
    const spvb_instruction *definition = spvb_lookup(module, type);
    bool is_newer = !spvb_grammar_opcode(definition->opcode);
    if ((entry || type) && !spvb_opcode_has(definition->opcode, SPVB_IS_TYPE) && !is_newer) {
        return spvb_fail(module, SPVB_ERROR_TYPE, "the result type %%%u is not a type", type);
    }
    return true;
}

static bool is_forward_pointer(const spvb_module *module, spvb_id id)
{
    return spvb_map_get(&module->type_depths, id) != 0;
}

static void check_id(spvb_module *module, const spvb_operand *operand)
{
    spvb_id id = *operand->word;
    /* A type made of undefined parts could come to contain itself. */
    bool may_come_later = !spvb_opcode_has(operand->instruction->opcode, SPVB_IS_TYPE) ||
                          is_forward_pointer(module, id);

    if (spvb_is_defined(module, id)) {
        return;
    }
    module->has_pending_edits = true;
    if (!id || id >= module->definitions.count || !may_come_later) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "operand %u, %%%u, is not defined", operand->index,
                  id);
    }
}

static void check_number(spvb_module *module, const spvb_operand *number)
{
    const spvb_instruction *type = spvb_lookup(module, number->instruction->type);

    if (type->opcode != SpvOpTypeInt && type->opcode != SpvOpTypeFloat) {
        return;
    }
    uint32_t length = (type->operands[0] + 31) / 32;
    if (number->length != length) {
        spvb_fail(module, SPVB_ERROR_USAGE, "a value of %u bits takes %u words, not %u",
                  type->operands[0], length, number->length);
    }
}

void spvb_check_operands(spvb_module *module, spvb_instruction *instruction)
{
    spvb_operand operand = spvb_before_operands(module, instruction);

    while (spvb_next_operand(&operand)) {
        if (spvb_kind_is_id(operand.kind)) {
            check_id(module, &operand);
        } else if (operand.kind == SPVB_KIND_NUMBER) {
            check_number(module, &operand);
        }
    }
    if (operand.is_missing) {
        spvb_fail(module, SPVB_ERROR_USAGE, "operand %u is missing or cut short", operand.index);
    }
}

static spvb_instruction *link_in_section(spvb_module *module, spvb_section section, SpvOp opcode,
                                         spvb_id type, spvb_id result, spvb_words operands)
{
    if (opcode == SpvOpFunction) {
        return spvb_open_function_as(module, type, result, operands);
    }
    if (section == SPVB_SECTION_FUNCTIONS) {
        return spvb_code_as(module, opcode, type, result, operands);
    }
    spvb_instruction *last = spvb_section_end(module, section);
    if (last->opcode == SpvOpMemoryModel) {
        return spvb_rewrite(module, last, opcode, type, operands);
    }
    return spvb_link(module, last, opcode, type, result, operands);
}

static spvb_id emit(spvb_module *module, SpvOp opcode, spvb_id type, spvb_id result,
                    spvb_words operands)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

    if ((uint32_t)opcode > UINT16_MAX) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "%u is not an opcode", (uint32_t)opcode);
    }
    if (spvb_failed(module) || !check_result(module, entry, type, result)) {
        return SPVB_NO_ID;
    }
    if (opcode == SpvOpFunctionEnd) {
        spvb_close_function(module);
        return SPVB_NO_ID;
    }
    if (entry && (entry->flags & SPVB_IS_INTERNED) && !result) {
        const spvb_instruction *equal = spvb_find_declaration(module, opcode, type, operands);
        if (equal) {
            return equal->result;
        }
    }
    if (entry && (entry->flags & SPVB_HAS_RESULT) && !result) {
        result = spvb_new_id(module);
    }
    spvb_note_raw_code(module, opcode);
    spvb_section section = choose_section(module, entry, operands);
    spvb_instruction *made = link_in_section(module, section, opcode, type, result, operands);
    if (made) {
        spvb_check_operands(module, made);
    }
    if (made && !spvb_failed(module) && section != SPVB_SECTION_FUNCTIONS) {
        spvb_register(module, made);
    } else if (made && !spvb_failed(module) && module->flow) {
        spvb_track_lower_layer_code(module, made);
    }
    return spvb_failed(module) ? SPVB_NO_ID : result;
}

/* An error names the instruction, which says more than the name of the generic emitter would. */
static bool enter_as(spvb_module *module, const spvb_grammar_entry *entry)
{
    return spvb_enter(module, entry ? spvb_grammar_name(entry) : "spvb_emit");
}

spvb_id spvb_emit_parts(spvb_module *module, SpvOp opcode, spvb_id result_type, spvb_id result,
                        const spvb_part *parts, size_t count)
{
    if (!enter_as(module, spvb_grammar_opcode(opcode))) {
        return SPVB_NO_ID;
    }
    /* Its operand, such as a CounterBuffer, may have to move in front of its target. */
    module->has_pending_edits |= opcode == SpvOpDecorateId;
    bool is_one_list =
        count == 1 && parts && parts->words && parts->count <= UINT16_MAX && !parts->string;
    return emit(module, opcode, result_type, result,
                is_one_list ? (spvb_words){parts->words, parts->count}
                            : spvb_pack(module, parts, count));
}

spvb_id spvb_emit(spvb_module *module, SpvOp opcode, spvb_id result_type, spvb_id result,
                  const uint32_t *operands, size_t count)
{
    return spvb_emit_parts(module, opcode, result_type, result, &(spvb_part){operands, count, NULL},
                           1);
}

spvb_id spvb_emit_extended(spvb_module *module, const char *set, uint32_t number,
                           spvb_id result_type, const spvb_part *parts, size_t count)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    if (!set) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`set` is NULL");
    }
    spvb_id import = spvb_declare(module, SpvOpExtInstImport, SPVB_NO_ID,
                                  spvb_pack_string(module, SPVB_NO_WORDS, set));
    if (!result_type) {
        result_type = spvb_declare(module, SpvOpTypeVoid, SPVB_NO_ID, SPVB_NO_WORDS);
    }
    enter_as(module, spvb_grammar_find(spvb_map_get(&module->sets, import), number));
    return emit(module, SpvOpExtInst, result_type, SPVB_NO_ID,
                pack_behind(module, SPVB_WORDS(import, number), parts, count));
}

spvb_id spvb_reserve_id(spvb_module *module)
{
    return spvb_enter(module, __func__) ? spvb_new_id(module) : SPVB_NO_ID;
}
