/* The public calls that read and edit a module. */
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "builder/core/operands.h"
#include "builder/core/query.h"

static bool is_marker(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_slot slot = spvb_before(module, instruction)->next;

    return slot < SPVB_FIRST_MARKER + (SPVB_SECTION_COUNT + 1) * SPVB_FIELD_WORDS;
}

/* The next instruction in one direction that is neither a marker nor removed. */
static spvb_instruction *step(spvb_module *module, spvb_instruction *from, bool is_forward)
{
    if (spvb_failed(module) || !from) {
        return NULL;
    }
    const spvb_instruction *end = spvb_marker(module, SPVB_SECTION_COUNT);
    do {
        from = is_forward ? spvb_after(module, from) : spvb_before(module, from);
    } while (from != end && (!spvb_is_linked(module, from) || is_marker(module, from)));
    return from == end ? NULL : from;
}

spvb_instruction *spvb_first(spvb_module *module)
{
    return spvb_failed(module) ? NULL : step(module, spvb_marker(module, 0), true);
}

spvb_instruction *spvb_next(spvb_module *module, spvb_instruction *instruction)
{
    return step(module, instruction, true);
}

spvb_instruction *spvb_previous(spvb_module *module, spvb_instruction *instruction)
{
    return step(module, instruction, false);
}

uint32_t spvb_id_bound(const spvb_module *module)
{
    return spvb_failed(module) ? 0 : module->definitions.count;
}

spvb_instruction *spvb_definition(spvb_module *module, spvb_id id)
{
    if (spvb_failed(module)) {
        return NULL;
    }
    id = spvb_is_defined(module, id) ? id : spvb_resolve(module, id);
    return spvb_is_defined(module, id) ? spvb_lookup(module, id) : NULL;
}

spvb_id spvb_type_of(spvb_module *module, spvb_id value)
{
    const spvb_instruction *definition = spvb_definition(module, value);

    return definition ? spvb_resolve(module, definition->type) : SPVB_NO_ID;
}

SpvOp spvb_opcode(const spvb_instruction *instruction)
{
    return instruction ? instruction->opcode : SpvOpNop;
}

spvb_id spvb_result(const spvb_instruction *instruction)
{
    return instruction ? instruction->result : SPVB_NO_ID;
}

spvb_words spvb_operands(spvb_module *module, spvb_instruction *instruction)
{
    if (!instruction || !spvb_enter(module, __func__)) {
        return SPVB_NO_WORDS;
    }
    spvb_apply_replacements(module, instruction);
    return spvb_words_of(instruction);
}

bool spvb_operand_is_id(spvb_module *module, spvb_instruction *instruction, size_t index)
{
    if (!instruction || spvb_failed(module)) {
        return false;
    }
    SPVB_EACH_ID (module, instruction, operand) {
        if (operand.index >= index) {
            return operand.index == index;
        }
    }
    return false;
}

spvb_instruction *spvb_cursor(spvb_module *module)
{
    return spvb_failed(module) ? NULL : module->cursor;
}

static bool can_precede_code(const spvb_module *module, const spvb_instruction *instruction)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(instruction->opcode);

    if (spvb_opcode_is_variable(instruction->opcode)) {
        return instruction->operands[0] == SpvStorageClassFunction;
    }
    return !is_marker(module, instruction) && instruction->opcode != SpvOpFunctionEnd &&
           (!entry || entry->section >= SPVB_SECTION_FUNCTIONS);
}

static void put_cursor_after(spvb_module *module, spvb_instruction *instruction)
{
    while (instruction && !spvb_is_linked(module, instruction)) {
        instruction = spvb_before(module, instruction);
    }
    if (instruction && !can_precede_code(module, instruction)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the cursor would not be in a function");
    }
    module->cursor = instruction;
}

void spvb_cursor_before(spvb_module *module, spvb_instruction *instruction)
{
    if (spvb_enter(module, __func__)) {
        put_cursor_after(module, instruction ? spvb_before(module, instruction) : NULL);
    }
}

void spvb_cursor_after(spvb_module *module, spvb_instruction *instruction)
{
    if (spvb_enter(module, __func__)) {
        put_cursor_after(module, instruction);
    }
}

static bool enter_with(spvb_module *module, const char *call, const spvb_instruction *instruction)
{
    if (!spvb_enter(module, call)) {
        return false;
    }
    return (instruction && spvb_is_linked(module, instruction)) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`instruction` is NULL or was removed");
}

/* Refuses a type that an edit has made contain itself, since a recursion over it would never end.
 * Only a pointer may close a cycle. */
static void refuse_cycle(spvb_module *module, spvb_instruction *edited)
{
    SPVB_ARRAY(spvb_instruction *) pending = {0};
    spvb_map visited = {0};

    SPVB_PUSH(&module->arena, &pending, edited);
    while (pending.count && !spvb_failed(module)) {
        spvb_instruction *type = SPVB_POP(&pending);

        if (!spvb_opcode_has(type->opcode, SPVB_IS_TYPE) || spvb_is_pointer(module, type->result)) {
            continue;
        }
        SPVB_EACH_ID (module, type, part) {
            if (*part.word == edited->result) {
                spvb_fail(module, SPVB_ERROR_TYPE, "`word` makes %s contain itself",
                          spvb_describe(module, edited).text);
            } else if (!spvb_map_get(&visited, *part.word)) {
                spvb_map_set(&module->arena, &visited, *part.word, true);
                SPVB_PUSH(&module->arena, &pending, spvb_lookup(module, *part.word));
            }
        }
    }
    spvb_map_clear(&module->arena, &visited);
}

void spvb_set_operand(spvb_module *module, spvb_instruction *instruction, size_t index,
                      uint32_t word)
{
    if (!enter_with(module, __func__, instruction)) {
        return;
    }
    if (index >= instruction->count) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s has no operand %zu",
                  spvb_describe(module, instruction).text, index);
        return;
    }
    instruction->operands[index] = word;
    module->has_pending_edits = true;
    spvb_note_raw_code(module, instruction->opcode);
    spvb_check_operands(module, instruction);
    if (spvb_opcode_has(instruction->opcode, SPVB_IS_TYPE)) {
        refuse_cycle(module, instruction);
    }
    if (!spvb_failed(module)) {
        spvb_register(module, instruction);
    }
}

static void remove_one(spvb_module *module, spvb_instruction *instruction)
{
    if (instruction->result) {
        spvb_remove_annotations(module, instruction->result);
        module->has_pending_edits = true;
    } else if (!spvb_grammar_opcode(instruction->opcode)) {
        /* One that is newer than the grammar may be all that defines an id. */
        for (uint32_t i = 0; i < instruction->count; i++) {
            if (spvb_lookup(module, instruction->operands[i]) == instruction) {
                spvb_remove_annotations(module, instruction->operands[i]);
            }
        }
        module->has_pending_edits = true;
    }
    spvb_unlink(module, instruction);
}

static void remove_function(spvb_module *module, spvb_instruction *function)
{
    const spvb_instruction *outside = spvb_before(module, function);
    bool is_whole = false;

    for (spvb_instruction *each = function; !is_whole; each = spvb_after(module, each)) {
        is_whole = each->opcode == SpvOpFunctionEnd;
        remove_one(module, each);
    }
    if (module->cursor == outside) {
        module->cursor = NULL;
    }
}

void spvb_remove(spvb_module *module, spvb_instruction *instruction)
{
    if (!enter_with(module, __func__, instruction)) {
        return;
    }
    if (instruction->opcode == SpvOpFunctionEnd) {
        spvb_fail(module, SPVB_ERROR_USAGE, "OpFunctionEnd goes only with its OpFunction");
    } else if (instruction->opcode == SpvOpFunction) {
        remove_function(module, instruction);
    } else {
        module->has_raw_control_flow |=
            instruction->opcode == SpvOpSelectionMerge || instruction->opcode == SpvOpLoopMerge;
        remove_one(module, instruction);
    }
}

static bool check_id(spvb_module *module, const char *parameter, spvb_id id)
{
    return (id && id < module->definitions.count) ||
           spvb_fail(module, SPVB_ERROR_UNDEFINED, "`%s`, %%%u, is not defined", parameter, id);
}

static void replace_uses(spvb_module *module, spvb_id id, spvb_id replacement)
{
    if (!check_id(module, "id", id) || !check_id(module, "replacement", replacement)) {
        return;
    }
    id = spvb_resolve(module, id);
    replacement = spvb_resolve(module, replacement);
    if (id != replacement) {
        SpvOp opcode = spvb_opcode_of(module, replacement);

        module->has_raw_control_flow |= opcode == SpvOpLabel || opcode == SpvOpFunction;
        module->has_raw_code = true;
        spvb_map_set(&module->arena, &module->replacements, id, replacement);
        module->has_pending_edits = true;
    }
}

void spvb_replace_uses(spvb_module *module, spvb_id id, spvb_id replacement)
{
    if (spvb_enter(module, __func__)) {
        replace_uses(module, id, replacement);
    }
}

void spvb_replace(spvb_module *module, spvb_instruction *instruction, spvb_id replacement)
{
    if (enter_with(module, __func__, instruction) && instruction->result != replacement) {
        replace_uses(module, instruction->result, replacement);
        spvb_remove(module, instruction);
    }
}
