/* Two types that are neither aggregates nor pointers may not have the same opcode and operands
 * (2.8). This pass keeps the first and points all uses at it.
 * Needs: nothing. Keeps: all code. */
#include "postprocess/pass.h"

static bool must_be_unique(const spvb_module *module, const spvb_instruction *declaration)
{
    return spvb_opcode_has(declaration->opcode, SPVB_IS_TYPE) &&
           spvb_opcode_has(declaration->opcode, SPVB_IS_INTERNED) &&
           !spvb_is_pointer(module, declaration->result);
}

/* The one of its equals that the module hands out. If that was removed, it takes its place. */
static spvb_instruction *find_shared(spvb_module *module, spvb_instruction *type)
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
        /* Its parts come first, so their merging cascades to it. */
        spvb_apply_replacements(module, type);
        spvb_instruction *equal = find_shared(module, type);
        if (equal != type) {
            spvb_note_change(pass, "types merged");
        }
        if (is_kept[equal->result]) {
            spvb_replace(module, type, equal->result);
            continue;
        }
        if (equal != type) {
            spvb_replace(module, equal, type->result);
            spvb_register(module, type);
        }
        is_kept[type->result] = true;
    }
}
