/* Marks values as precise. The pass `precise` makes decorations of the marks. */
#include "builder/core/instructions.h"
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spvb/values.h>

/* The mark is a copy of the value, which the pass removes. As code, it follows a phi that is
 * replaced, and goes with dead code. */
void spvb_precise(spvb_module *module, spvb_id value)
{
    spvb_id type = spvb_enter(module, __func__) ? spvb_check_value(module, "value", &value) : 0;

    if (type && spvb_check_value_type(module, "value", type) &&
        spvb_when_known(module, value) == SPVB_KNOWN_WHEN_RUN) {
        spvb_id mark = spvb_try_code(module, SpvOpCopyObject, type, SPVB_WORDS(value));
        SPVB_PUSH(&module->arena, &module->precise_marks, mark);
    }
}

void spvb_all_precise(spvb_module *module)
{
    if (spvb_enter(module, __func__)) {
        module->is_all_precise = true;
        module->postprocessed_end = 0;
    }
}
