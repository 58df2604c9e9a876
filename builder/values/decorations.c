/* spvb_decorate and spvb_non_uniform. */
#include "builder/core/annotations.h"
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spvb/values.h>

bool spvb_is_non_uniform(const spvb_module *module, spvb_id value)
{
    return module->has_non_uniform_values &&
           spvb_has_decoration(module, value, SPVB_NO_MEMBER, SpvDecorationNonUniform);
}

void spvb_mark_non_uniform(spvb_module *module, spvb_id value)
{
    if (value && !spvb_failed(module) && !spvb_is_non_uniform(module, value)) {
        module->has_non_uniform_values = true;
        spvb_add_decoration(module, value, SPVB_NO_MEMBER, SpvDecorationNonUniform, 0);
    }
}

spvb_id spvb_non_uniform(spvb_module *module, spvb_id value)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_check_value(module, "value", &value);
    if (!type || !spvb_check_value_type(module, "value", type)) {
        return SPVB_NO_ID;
    }
    if (spvb_when_known(module, value) != SPVB_KNOWN_WHEN_RUN ||
        spvb_is_non_uniform(module, value)) {
        return value;
    }
    /* Decorate a copy, so that the other uses of the value do not pay for NonUniform. */
    spvb_id copy = spvb_try_code(module, SpvOpCopyObject, type, SPVB_WORDS(value));
    spvb_mark_non_uniform(module, copy);
    return copy;
}

static bool takes_a_word_at_most(const spvb_grammar_entry *decoration)
{
    const uint8_t *kinds = spvb_grammar_operands(decoration);

    return kinds[0] == SPVB_KIND_END ||
           ((kinds[0] == SPVB_KIND_LITERAL || kinds[0] > SPVB_KIND_OPCODE) &&
            kinds[1] == SPVB_KIND_END);
}

/* Whether it is about how a result is computed, which says nothing once that is a constant. */
static bool is_about_computing(SpvDecoration decoration)
{
    return decoration == SpvDecorationRelaxedPrecision ||
           decoration == SpvDecorationNoContraction || decoration == SpvDecorationFPFastMathMode ||
           decoration == SpvDecorationNoSignedWrap || decoration == SpvDecorationNoUnsignedWrap ||
           decoration == SpvDecorationNonUniform || decoration == SpvDecorationUniform;
}

void spvb_decorate(spvb_module *module, spvb_id id, SpvDecoration decoration, uint32_t value)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    const spvb_grammar_entry *entry = spvb_grammar_find(SPVB_KIND_DECORATION, decoration);

    id = spvb_resolve(module, id);
    if (!id || id >= spvb_id_bound(module)) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "`id`, %%%u, is not defined", id);
    } else if (!entry) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`decoration`, %u, is unknown", (uint32_t)decoration);
    } else if (!takes_a_word_at_most(entry)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`decoration`, %s, takes more than a number",
                  spvb_grammar_name(entry));
    } else if (is_about_computing(decoration) && spvb_when_known(module, id) == SPVB_KNOWN_NOW) {
        return;
    } else if (decoration == SpvDecorationNonUniform) {
        spvb_mark_non_uniform(module, id);
    } else {
        if (decoration != SpvDecorationFuncParamAttr) {
            spvb_remove_decoration(module, id, SPVB_NO_MEMBER, decoration);
        }
        spvb_add_decoration(module, id, SPVB_NO_MEMBER, decoration, value);
    }
}
