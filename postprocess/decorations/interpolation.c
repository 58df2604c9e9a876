/* Vulkan interpolates only 16- and 32-bit floats, and only on their way into a fragment shader. So
 * any other input there must be Flat, and neither a vertex's input nor a fragment's output may say
 * how it is interpolated (VUID-StandaloneSpirv-Flat-04744, -06201 and -06202). */
#include "postprocess/decorations/decorations.h"

#include "builder/types/types.h"

static const SpvDecoration interpolations[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                               SpvDecorationCentroid, SpvDecorationSample};

/* An array or a block with one of these is not interpolated in the first place. */
static const SpvDecoration uninterpolated[] = {
    SpvDecorationFlat, SpvDecorationBuiltIn, SpvDecorationPerVertexKHR,
    SpvDecorationPerPrimitiveEXT, SpvDecorationExplicitInterpAMD};

static bool is_interpolated(const spvb_module *module, spvb_id id, uint32_t member)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(uninterpolated); i++) {
        if (spvb_has_decoration(module, id, member, uninterpolated[i])) {
            return false;
        }
    }
    return true;
}

static void flatten_if_need_be(spvb_pass *pass, spvb_id id, uint32_t member, spvb_id type)
{
    const unsigned eight_bytes = 8;

    if (spvb_holds(pass->module, type, SPVB_HOLDS_INTEGER | eight_bytes) &&
        !spvb_has_decoration(pass->module, id, member, SpvDecorationFlat)) {
        spvb_add_decoration(pass->module, id, member, SpvDecorationFlat, 0);
        spvb_note_change(pass, "inputs made flat");
    }
}

static void correct_fragment_input(spvb_pass *pass, const spvb_instruction *variable)
{
    const spvb_module *module = pass->module;
    spvb_id type = spvb_pointee(module, variable->type);
    spvb_id held = spvb_innermost_element(module, type);

    if (spvb_is_aggregate(module, type) &&
        !is_interpolated(module, variable->result, SPVB_NO_MEMBER)) {
        return;
    }
    if (spvb_opcode_of(module, held) != SpvOpTypeStruct) {
        flatten_if_need_be(pass, variable->result, SPVB_NO_MEMBER, type);
        return;
    }
    for (uint32_t member = 0; member < spvb_part_count(module, held); member++) {
        if (is_interpolated(module, held, member)) {
            flatten_if_need_be(pass, held, member, spvb_part_type(module, held, member));
        }
    }
}

static void remove_interpolation(spvb_pass *pass, spvb_id variable)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(interpolations); i++) {
        if (spvb_has_decoration(pass->module, variable, SPVB_NO_MEMBER, interpolations[i])) {
            spvb_remove_decoration(pass->module, variable, SPVB_NO_MEMBER, interpolations[i]);
            spvb_note_change(pass, "interpolations removed");
        }
    }
}

static void correct_interface(spvb_pass *pass, spvb_instruction *entry_point)
{
    bool is_fragment = entry_point->operands[0] == SpvExecutionModelFragment;

    SPVB_EACH_ID (pass->module, entry_point, listed) {
        const spvb_instruction *variable = spvb_lookup(pass->module, *listed.word);
        SpvStorageClass storage =
            variable->opcode == SpvOpVariable ? variable->operands[0] : SpvStorageClassMax;

        if (storage == (is_fragment ? SpvStorageClassOutput : SpvStorageClassInput)) {
            remove_interpolation(pass, variable->result);
        } else if (storage == SpvStorageClassInput) {
            correct_fragment_input(pass, variable);
        }
    }
}

void spvb_correct_interpolation(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        if (entry_point->operands[0] == SpvExecutionModelVertex ||
            entry_point->operands[0] == SpvExecutionModelFragment) {
            correct_interface(pass, entry_point);
        }
    }
}
