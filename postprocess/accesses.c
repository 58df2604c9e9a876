/* The table of accesses, and edits of their masks. */
#include "postprocess/accesses.h"

#include "postprocess/split/memory_operands.h"

static const spvb_access_form forms[] = {
    {SpvOpLoad, 1, .writes = false},
    {SpvOpStore, 2, .writes = true},
    {SpvOpImageRead, 2, .is_of_image = true},
    {SpvOpImageWrite, 3, .writes = true, .is_of_image = true},
    {SpvOpImageSparseRead, 2, .is_of_image = true},
    {SpvOpCooperativeMatrixLoadKHR, 3, .writes = false},
    {SpvOpCooperativeMatrixStoreKHR, 4, .writes = true},
    {SpvOpCooperativeVectorLoadNV, 2, .writes = false},
    {SpvOpCooperativeVectorStoreNV, 3, .writes = true},
    {SpvOpCooperativeMatrixLoadNV, 3, .writes = false},
    {SpvOpCooperativeMatrixStoreNV, 4, .writes = true},
    {SpvOpCooperativeMatrixLoadTensorNV, 3, .writes = false},
    {SpvOpCooperativeMatrixStoreTensorNV, 3, .writes = true},
};

const spvb_access_form *spvb_access_form_of(SpvOp opcode)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(forms) && forms[i].opcode <= opcode; i++) {
        if (forms[i].opcode == opcode) {
            return &forms[i];
        }
    }
    return NULL;
}

/* The parameters of a mask follow it, in the order of its bits. */
static uint32_t count_parameters(spvb_kind kind, uint32_t mask)
{
    uint32_t count = 0;

    for (; mask; mask &= mask - 1) {
        const spvb_grammar_entry *entry = spvb_grammar_find(kind, mask & (0 - mask));
        for (const uint8_t *each = entry ? spvb_grammar_operands(entry) : NULL; each && *each;
             each++) {
            count++;
        }
    }
    return count;
}

spvb_instruction *spvb_add_to_mask(spvb_pass *pass, spvb_instruction *access, uint32_t bits,
                                   uint32_t parameter)
{
    spvb_module *module = pass->module;
    const spvb_access_form *form = spvb_access_form_of(access->opcode);
    spvb_kind kind = form->is_of_image ? SPVB_KIND_IMAGE_OPERANDS : SPVB_KIND_MEMORY_ACCESS;
    uint32_t index = form->mask_index;
    uint32_t old = spvb_mask_at(access, index);
    uint32_t taker = bits & ~old; /* Its lowest bit ends up as the one with the parameter. */

    while (taker && !count_parameters(kind, taker & (0 - taker))) {
        taker &= taker - 1;
    }
    /* A cooperative matrix's stride is optional, and comes before the mask. */
    bool lacks_stride = access->count < index;
    const uint32_t head[] = {lacks_stride ? spvb_word_constant(module, 0) : 0, old | bits};
    uint32_t rest = access->count > index ? access->count - index - 1U : 0;
    uint32_t before = taker ? count_parameters(kind, old & ((taker & (0 - taker)) - 1)) : rest;

    before = before < rest ? before : rest;
    const spvb_part parts[] = {{access->operands, index - lacks_stride, NULL},
                               {head + !lacks_stride, 1U + lacks_stride, NULL},
                               {access->operands + index + 1, before, NULL},
                               {&parameter, taker != 0, NULL},
                               {access->operands + index + 1 + before, rest - before, NULL}};
    return spvb_rewrite(module, access, access->opcode, access->type,
                        spvb_pack(module, parts, SPVB_COUNT_OF(parts)));
}

bool spvb_split_copy(spvb_pass *pass, spvb_instruction *copy)
{
    spvb_module *module = pass->module;
    spvb_id type = spvb_pointee(module, spvb_value_type(module, copy->operands[1]));
    spvb_memory_operands writing;
    spvb_memory_operands reading;

    if (!type) {
        return false;
    }
    spvb_read_copy_operands((spvb_words){copy->operands + 2, copy->count - 2U}, &writing, &reading);
    spvb_work_on(module, copy);
    module->cursor = copy;
    spvb_id value =
        spvb_code(module, SpvOpLoad, type,
                  spvb_with_memory_operands(module, SPVB_WORDS(copy->operands[1]), &reading));
    spvb_code(module, SpvOpStore, SPVB_NO_ID,
              spvb_with_memory_operands(module, SPVB_WORDS(copy->operands[0], value), &writing));
    spvb_unlink(module, copy);
    spvb_note_change(pass, "copies split");
    return true;
}
