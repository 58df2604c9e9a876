/* Deferred edits. The module keeps no lists of uses, which would double its size. So replacing or
 * removing an id is only recorded, and one walk later brings all uses up to date. */
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "builder/core/operands.h"
#include "builder/core/positions.h"

spvb_id spvb_resolve(spvb_module *module, spvb_id id)
{
    spvb_id last = id;

    for (spvb_id next; (next = spvb_map_get(&module->replacements, last));) {
        last = next;
    }
    /* Path compression, as in union-find. */
    for (spvb_id next; id != last && (next = spvb_map_get(&module->replacements, id)) != last;) {
        spvb_map_set(&module->arena, &module->replacements, id, last);
        id = next;
    }
    return last;
}

/* Whether an operand keeps its id despite a replacement. The target of a name or a decoration does,
 * and so does the `a` in `b = f(a)` when a is replaced by b. Neither does if the id is
 * undefined. */
static bool keeps_id(const spvb_module *module, const spvb_operand *operand, spvb_id replacement)
{
    const spvb_instruction *user = operand->instruction;

    return spvb_is_defined(module, *operand->word) &&
           (user->result == replacement || (operand->index == 0 && spvb_is_annotation(user)));
}

void spvb_apply_replacements(spvb_module *module, spvb_instruction *instruction)
{
    if (!module->replacements.count) {
        return;
    }
    spvb_id type = spvb_resolve(module, instruction->type);
    bool has_changed = type != instruction->type;

    instruction->type = type;
    SPVB_EACH_ID (module, instruction, operand) {
        spvb_id replacement = spvb_resolve(module, *operand.word);
        if (replacement != *operand.word && !keeps_id(module, &operand, replacement)) {
            *operand.word = replacement;
            has_changed = true;
        }
    }
    if (has_changed) {
        spvb_register(module, instruction);
    }
}

static bool was_removed(const spvb_module *module, uint32_t word)
{
    return word < module->definitions.count && module->definitions.items[word] &&
           !spvb_is_defined(module, word);
}

static void refuse_undefined(spvb_module *module, const spvb_instruction *user, spvb_id id)
{
    spvb_fail(module, SPVB_ERROR_UNDEFINED, "%%%u is not defined, but %s uses it", id,
              spvb_describe(module, user).text);
}

static void check_unknown_word(spvb_module *module, const spvb_instruction *user, uint32_t word)
{
    if (was_removed(module, word) || spvb_map_get(&module->replacements, word)) {
        spvb_locate_error(module, user);
        spvb_fail(module, SPVB_ERROR_REFUSED,
                  "%%%u has to change, and %s, which is newer than spvb's grammar, may use it",
                  word, spvb_describe(module, user).text);
    }
}

/* A DebugInfoNone, to take the place of a removed id in a global debug instruction. Such an
 * instruction cannot be deleted, since others refer to it. */
static spvb_id add_debug_info_none(spvb_module *module, spvb_instruction *user)
{
    enum {
        DEBUG_INFO_NONE = 0
    };
    spvb_id result = spvb_new_id(module);

    spvb_insert_instruction(module, spvb_before(module, user), SpvOpExtInst, user->type, result,
                            SPVB_WORDS(user->operands[0], DEBUG_INFO_NONE));
    return result;
}

static void handle_missing_id(spvb_module *module, const spvb_operand *operand, bool is_code)
{
    spvb_instruction *user = operand->instruction;
    bool is_dispensable = was_removed(module, *operand->word) && operand->index > 0;

    if (is_dispensable && is_code && spvb_is_debug_or_non_semantic(module, user)) {
        spvb_remove(module, user);
    } else if (is_dispensable && spvb_is_debug_info(module, user)) {
        *operand->word = add_debug_info_none(module, user);
    } else {
        refuse_undefined(module, user, *operand->word);
    }
}

static void update_instruction(spvb_module *module, spvb_instruction *instruction, bool is_code)
{
    spvb_apply_replacements(module, instruction);
    if (instruction->type && !spvb_is_defined(module, instruction->type)) {
        refuse_undefined(module, instruction, instruction->type);
    }
    SPVB_EACH_OPERAND (module, instruction, operand) {
        if (spvb_kind_is_id(operand.kind) && !spvb_is_defined(module, *operand.word)) {
            handle_missing_id(module, &operand, is_code);
        } else if (operand.kind == SPVB_KIND_UNKNOWN) {
            check_unknown_word(module, instruction, *operand.word);
        }
    }
}

static void update_all_uses(spvb_module *module)
{
    for (spvb_section section = 0; section < SPVB_SECTION_COUNT; section++) {
        SPVB_EACH (module, section, instruction) {
            update_instruction(module, instruction, section == SPVB_SECTION_FUNCTIONS);
        }
    }
}

static void add_memory_model(spvb_module *module)
{
    bool is_kernel = module->target->client == SPVB_CLIENT_OPENCL;

    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        is_kernel |= entry_point->operands[0] == SpvExecutionModelKernel;
    }
    spvb_declare(module, SpvOpMemoryModel, SPVB_NO_ID,
                 is_kernel ? SPVB_WORDS(SpvAddressingModelPhysical64, SpvMemoryModelOpenCL)
                           : SPVB_WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
}

void spvb_apply_edits(spvb_module *module)
{
    if (module->open_functions.count) {
        const spvb_instruction *open = spvb_lookup(module, SPVB_LAST(&module->open_functions).id);
        spvb_fail(module, SPVB_ERROR_USAGE, "%s is still open", spvb_describe(module, open).text);
        return;
    }
    spvb_do_deferred_work(module);
    if (spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL)->opcode == SpvOpNop) {
        add_memory_model(module);
    }
    if (!module->has_pending_edits) {
        return;
    }
    module->postprocessed_end = 0;
    /* Removing a debug instruction may leave a use of it that the walk has passed, so repeat. */
    while (module->has_pending_edits && !spvb_failed(module)) {
        module->has_pending_edits = false;
        update_all_uses(module);
    }
    spvb_map_clear(&module->arena, &module->replacements);
    if (!spvb_failed(module)) {
        spvb_order_declarations(module, true);
    }
}
