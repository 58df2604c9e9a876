/* The pass `types`.
 *
 * Rule (2.8): two types that are neither aggregates nor pointers may not have the same opcode and
 * operands. This pass keeps the first and points all uses at it.
 * Needs: nothing.
 * Keeps: all code. */
#include "postprocess/pass.h"

static bool must_be_unique(const spvb_module *module, const spvb_instruction *declaration)
{
    return spvb_opcode_has(declaration->opcode, SPVB_IS_TYPE) &&
           spvb_opcode_has(declaration->opcode, SPVB_IS_INTERNED) &&
           !spvb_is_pointer(module, declaration->result);
}

/* The equal type in the module's table of interned declarations. If there is none, as after a
 * removal, this one is entered. */
static spvb_instruction *find_interned(spvb_module *module, spvb_instruction *type)
{
    spvb_instruction *equal =
        spvb_find_declaration(module, type->opcode, SPVB_NO_ID, spvb_words_of(type));

    if (!equal) {
        spvb_register(module, type);
    }
    return equal ? equal : type;
}

void spvb_pass_types(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    bool *is_kept = SPVB_ID_TABLE(pass, bool);

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, type) {
        if (!must_be_unique(module, type)) {
            continue;
        }
        /* Its parts are declared before it, so merging two `uint`s also merges their vectors. */
        spvb_apply_replacements(module, type);
        spvb_instruction *equal = find_interned(module, type);
        if (equal != type) {
            spvb_note_change(pass, "types merged");
        }
        if (is_kept[equal->result]) {
            spvb_replace(module, type, equal->result);
            continue;
        }
        /* The table holds a later one of the two, but the first must stay. */
        if (equal != type) {
            spvb_replace(module, equal, type->result);
            spvb_register(module, type);
        }
        is_kept[type->result] = true;
    }
}
