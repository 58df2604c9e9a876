/* The pointer to a place in memory, and what may be done through it. */
#include "builder/core/annotations.h"
#include "builder/places/places.h"
#include "builder/values/values.h"

static bool is_buffer_block(const spvb_module *module, spvb_id type)
{
    return spvb_has_decoration(module, spvb_innermost_element(module, type), SPVB_NO_MEMBER,
                               SpvDecorationBufferBlock);
}

spvb_id spvb_index_of(spvb_module *module, const spvb_step *step)
{
    spvb_id index = spvb_held_value(module, step->operand);
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, index));

    /* A constant is here only if it is out of range, which the validator must not see. */
    if (spvb_when_known(module, index) == SPVB_KNOWN_NOW) {
        index = spvb_try_code(module, SpvOpCopyObject, shape.scalar, SPVB_WORDS(index));
    }
    /* An access chain treats every index as signed, so a narrow unsigned one must be widened. */
    if (shape.kind == SPVB_UNSIGNED && shape.bits < 32) {
        spvb_id word = spvb_word_type(module);
        index = spvb_try_code(module, SpvOpUConvert, word, SPVB_WORDS(index));
    }
    if (step->lane_table) {
        spvb_id word = spvb_part_type(module, spvb_value_type(module, step->lane_table), 0);
        index = spvb_try_code(module, SpvOpVectorExtractDynamic, word,
                              SPVB_WORDS(step->lane_table, index));
    }
    return index;
}

static void push_indices(spvb_module *module, const spvb_step *step, const spvb_step *base)
{
    if (step == base) {
        return;
    }
    push_indices(module, step->parent, base);
    if (spvb_is_unwrapped(module, step->parent->type, step->parent->stored)) {
        return;
    }
    spvb_id index = step->kind == SPVB_STEP_PART ? spvb_word_constant(module, step->operand)
                                                 : spvb_index_of(module, step);
    module->has_indexed_places |= step->kind == SPVB_STEP_INDEX;
    SPVB_PUSH(&module->arena, &module->places->path, index);
}

spvb_id spvb_access_chain(spvb_module *module, const spvb_step *step, spvb_id start)
{
    spvb_word_array *path = &module->places->path;

    path->count = 0;
    SPVB_PUSH(&module->arena, path, start);
    push_indices(module, step, step->base);
    if (path->count == 1) {
        return start;
    }
    SpvStorageClass storage = spvb_storage_class(module, spvb_value_type(module, start));
    return spvb_try_code(module, SpvOpAccessChain, spvb_pointer_type(module, storage, step->stored),
                         SPVB_WORDS_OF(*path));
}

spvb_id spvb_pointer_to(spvb_module *module, const spvb_step *step)
{
    if (!spvb_is_in_memory(step) || step->kind == SPVB_STEP_SWIZZLE) {
        return spvb_fail(module, SPVB_ERROR_USAGE,
                         "`place` has no address: it is a local, a temporary or a swizzle");
    }
    if (step->kind == SPVB_ROOT_POINTER) {
        return spvb_held_value(module, step->operand);
    }
    if (step->kind != SPVB_STEP_TEXEL) {
        return spvb_access_chain(module, step, spvb_pointer_to(module, step->base));
    }
    spvb_id image = spvb_pointer_to(module, step->parent);
    spvb_id coordinate = spvb_held_value(module, step->operand);
    spvb_id sample = spvb_held_value(module, step->sample);
    spvb_id type = spvb_pointer_type(module, SpvStorageClassImage, step->stored);

    return spvb_try_code(module, SpvOpImageTexelPointer, type,
                         SPVB_WORDS(image, coordinate, sample));
}

spvb_id spvb_address(spvb_module *module, spvb_place place)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);

    return step ? spvb_pointer_to(module, step) : SPVB_NO_ID;
}

SpvStorageClass spvb_place_storage(spvb_module *module, spvb_place place)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);

    return step && step->kind != SPVB_STEP_SWIZZLE ? step->storage : SpvStorageClassMax;
}

spvb_id spvb_array_length(spvb_module *module, spvb_place array)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "array", array);

    if (!step) {
        return SPVB_NO_ID;
    }
    if (spvb_opcode_of(module, step->stored) != SpvOpTypeRuntimeArray || !step->parent ||
        step->storage == SpvStorageClassPhysicalStorageBuffer) {
        return spvb_fail_type(module, "array", step->type, "the runtime array of a bound buffer");
    }
    spvb_id block = spvb_pointer_to(module, step->parent);
    spvb_id word = spvb_word_type(module);

    return spvb_try_code(module, SpvOpArrayLength, word, SPVB_WORDS(block, step->operand));
}

/* Whether the variable, a member on the way, or a member inside is NonWritable or NonReadable. */
static bool has_access_decoration(spvb_module *module, const spvb_step *step,
                                  SpvDecoration decoration)
{
    unsigned held =
        decoration == SpvDecorationNonWritable ? SPVB_HOLDS_READ_ONLY : SPVB_HOLDS_WRITE_ONLY;

    if (spvb_is_aggregate(module, step->stored) && spvb_storage_has_layout(step->storage) &&
        spvb_holds(module, step->stored, held)) {
        return true;
    }
    for (; step->parent; step = step->parent) {
        if (step->kind == SPVB_STEP_PART &&
            spvb_opcode_of(module, step->parent->stored) == SpvOpTypeStruct &&
            spvb_has_decoration(module, step->parent->stored, step->operand, decoration)) {
            return true;
        }
    }
    return step->kind == SPVB_ROOT_POINTER &&
           spvb_has_decoration(module, step->operand, SPVB_NO_MEMBER, decoration);
}

/* The Uniform class holds uniform buffers and, with BufferBlock, storage buffers. Only the variable
 * that a pointer comes from tells which. False if that is not known. */
static bool is_in_uniform_buffer(const spvb_module *module, const spvb_step *root)
{
    const spvb_instruction *source = spvb_lookup(module, root->operand);

    if (source->opcode == SpvOpAccessChain || source->opcode == SpvOpInBoundsAccessChain) {
        source = spvb_lookup(module, source->operands[0]);
    }
    return source->opcode == SpvOpVariable &&
           !is_buffer_block(module, spvb_pointee(module, source->type));
}

static const char *why_read_only(spvb_module *module, const spvb_step *step)
{
    const spvb_step *root = spvb_root_of(step);

    switch (step->storage) {
    case SpvStorageClassInput:
    case SpvStorageClassUniformConstant:
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
        return "its storage class is read-only";
    case SpvStorageClassUniform:
        if (is_in_uniform_buffer(module, root)) {
            return "it is in a uniform buffer";
        }
        break;
    default:
        break;
    }
    if (root->kind == SPVB_ROOT_TEMPORARY) {
        return "it is a temporary";
    }
    return has_access_decoration(module, step, SpvDecorationNonWritable)
               ? "it is declared read-only"
               : NULL;
}

bool spvb_check_writable(spvb_module *module, const spvb_step *step)
{
    const char *reason = why_read_only(module, step);

    return !reason || spvb_fail(module, SPVB_ERROR_USAGE, "`place` cannot be written: %s", reason);
}

bool spvb_check_readable(spvb_module *module, const spvb_step *step)
{
    /* NonReadable on an image is about its texels: the image itself can still be loaded. */
    return step->storage == SpvStorageClassUniformConstant ||
           !has_access_decoration(module, step, SpvDecorationNonReadable) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`place` cannot be read: it is declared write-only");
}
