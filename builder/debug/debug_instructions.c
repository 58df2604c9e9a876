/* Writes instructions of NonSemantic.Shader.DebugInfo.100, whose operands are all ids. */
#include "builder/debug/state.h"

spvb_id spvb_debug_string(spvb_module *module, const char *text)
{
    spvb_words words = spvb_pack_string(module, SPVB_NO_WORDS, text ? text : "");

    return spvb_declare(module, SpvOpString, SPVB_NO_ID, words);
}

static spvb_words pack(spvb_module *module, uint32_t number, spvb_words operands, spvb_words list)
{
    const uint32_t start[] = {module->debug->set, number};
    const spvb_part parts[] = {
        {start, 2, NULL}, {operands.data, operands.count, NULL}, {list.data, list.count, NULL}};

    return spvb_pack(module, parts, SPVB_COUNT_OF(parts));
}

spvb_id spvb_debug_list(spvb_module *module, uint32_t number, spvb_id result, spvb_words operands,
                        spvb_words list)
{
    spvb_words words = pack(module, number, operands, list);

    result = result ? result : spvb_new_id(module);
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_link(module, spvb_section_end(module, SPVB_SECTION_GLOBALS), SpvOpExtInst,
              module->debug->void_type, result, words);
    return result;
}

spvb_id spvb_debug_global(spvb_module *module, uint32_t number, spvb_id result, spvb_words operands)
{
    return spvb_debug_list(module, number, result, operands, SPVB_NO_WORDS);
}

void spvb_debug_code(spvb_module *module, uint32_t number, spvb_words operands)
{
    spvb_words words = pack(module, number, operands, SPVB_NO_WORDS);

    if (!spvb_failed(module)) {
        spvb_code(module, SpvOpExtInst, module->debug->void_type, words);
    }
}

spvb_debug_position spvb_position_operands(spvb_module *module, spvb_debug_position position)
{
    position.source = position.source ? position.source : module->debug->main_source;
    position.line = spvb_word_constant(module, position.line);
    position.column = spvb_word_constant(module, position.column);
    return position;
}
