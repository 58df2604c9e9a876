/* Pointers as values: their arithmetic, their comparisons, and the null address.
 *
 * SPIR-V can neither compare a buffer's addresses nor name a null one, so both go through the
 * address's bits. Those are two words and not one long integer, which would need Int64. */
#include "builder/core/annotations.h"
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spvb/places.h>

static spvb_id unsigned_type(spvb_module *module, uint32_t bits)
{
    return spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(bits, 0));
}

static spvb_id two_words_type(spvb_module *module)
{
    return spvb_shape_type(module, (spvb_shape){.scalar = spvb_word_type(module), .lanes = 2});
}

/* The width of a kernel's pointers. */
static uint32_t pointer_bits(const spvb_module *module)
{
    const spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);

    return model->opcode == SpvOpMemoryModel && model->operands[0] == SpvAddressingModelPhysical32
               ? 32
               : 64;
}

spvb_id spvb_size_type(spvb_module *module)
{
    return unsigned_type(module, pointer_bits(module));
}

/* OpPtrAccessChain treats its count as signed, so a narrow unsigned one is widened. A shader keeps
 * 32 bits, since more would need Int64. */
static spvb_id widened_count(spvb_module *module, spvb_id count)
{
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, count));
    uint32_t bits = spvb_is_kernel(module) ? pointer_bits(module) : 32;

    return shape.kind == SPVB_UNSIGNED && shape.bits < bits
               ? spvb_elementwise(module, SpvOpUConvert, unsigned_type(module, bits),
                                  SPVB_WORDS(count))
               : count;
}

/* In a buffer, OpPtrAccessChain takes its stride from the pointer's type. Postprocess makes an
 * index of a logical pointer's offset, so only an address cannot do without. */
bool spvb_add_pointer_stride(spvb_module *module, spvb_id type)
{
    if (!spvb_storage_has_layout(spvb_storage_class(module, type)) ||
        spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride)) {
        return true;
    }
    uint32_t stride = spvb_stride_of(module, spvb_pointee(module, type));
    if (stride) {
        spvb_add_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride, stride);
    }
    return stride || !spvb_is_address(module, type);
}

spvb_id spvb_offset_pointer(spvb_module *module, spvb_id pointer, spvb_id count)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_check_value(module, "pointer", &pointer);
    spvb_id count_type = spvb_check_value(module, "count", &count);

    if (!spvb_pointee(module, type)) {
        return spvb_fail_type(module, "pointer", type, "a typed pointer");
    }
    if (spvb_opcode_of(module, count_type) != SpvOpTypeInt) {
        return spvb_fail_type(module, "count", count_type, "an integer");
    }
    if (!spvb_add_pointer_stride(module, type)) {
        return spvb_fail(
            module, SPVB_ERROR_TYPE,
            "`pointer` points at %s, whose stride is not known; point at a struct of a "
            "fixed size, from spvb_type_in_layout",
            spvb_type_name(module, spvb_pointee(module, type)).text);
    }
    return spvb_try_code(module, SpvOpPtrAccessChain, type,
                         SPVB_WORDS(pointer, widened_count(module, count)));
}

/* A shader's OpSpecConstantOp has no OpBitcast, so postprocess makes code of this in each function
 * that uses it. */
spvb_id spvb_null_address(spvb_module *module, spvb_id type)
{
    spvb_id zeros = spvb_splat_bits(module, two_words_type(module), 0);

    return spvb_declare(module, SpvOpSpecConstantOp, type, SPVB_WORDS(SpvOpBitcast, zeros));
}

static spvb_id words_of_address(spvb_module *module, spvb_id address)
{
    const spvb_instruction *definition = spvb_lookup(module, address);
    spvb_id type = two_words_type(module);

    if (definition->opcode == SpvOpSpecConstantOp && definition->operands[0] == SpvOpBitcast &&
        spvb_value_type(module, definition->operands[1]) == type) {
        return definition->operands[1];
    }
    return spvb_try_code(module, SpvOpBitcast, type, SPVB_WORDS(address));
}

/* The high words decide, unless they are equal. */
static spvb_id compare_addresses(spvb_module *module, SpvOp opcode, spvb_id a, spvb_id b)
{
    spvb_id boolean = spvb_bool_type(module);
    spvb_id bools = spvb_shape_type(module, (spvb_shape){.scalar = boolean, .lanes = 2});

    a = words_of_address(module, a);
    b = words_of_address(module, b);
    spvb_id by_word = spvb_try_code(module, opcode, bools, SPVB_WORDS(a, b));
    if (opcode == SpvOpIEqual || opcode == SpvOpINotEqual) {
        return spvb_try_code(module, opcode == SpvOpIEqual ? SpvOpAll : SpvOpAny, boolean,
                             SPVB_WORDS(by_word));
    }
    spvb_id equal = spvb_try_code(module, SpvOpIEqual, bools, SPVB_WORDS(a, b));
    spvb_id is_tied = spvb_part_of(module, equal, 1);
    spvb_id by_low = spvb_part_of(module, by_word, 0);
    spvb_id by_high = spvb_part_of(module, by_word, 1);
    return spvb_try_code(module, SpvOpSelect, boolean, SPVB_WORDS(is_tied, by_low, by_high));
}

spvb_id spvb_compare_pointers(spvb_module *module, SpvOp opcode, spvb_id a, spvb_id b)
{
    spvb_id type = spvb_check_value(module, "a", &a);

    if (!type || !spvb_check_value_of(module, "b", &b, type)) {
        return SPVB_NO_ID;
    }
    if (spvb_is_address(module, type)) {
        return compare_addresses(module, opcode, a, b);
    }
    if (spvb_is_kernel(module)) {
        spvb_id size_type = spvb_size_type(module);
        a = spvb_try_code(module, SpvOpConvertPtrToU, size_type, SPVB_WORDS(a));
        b = spvb_try_code(module, SpvOpConvertPtrToU, size_type, SPVB_WORDS(b));
    } else if (opcode == SpvOpIEqual || opcode == SpvOpINotEqual) {
        opcode = opcode == SpvOpIEqual ? SpvOpPtrEqual : SpvOpPtrNotEqual;
    } else {
        return spvb_fail_type(module, "a", type,
                              "a number or a buffer's address, to have an order");
    }
    return spvb_try_code(module, opcode, spvb_bool_type(module), SPVB_WORDS(a, b));
}
