/* Reads and writes bit-fields by shifts and masks, since Vulkan has the bit-field instructions only
 * for 32 bits. */
#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct bits_state {
    const hlsl_variable *field;
    uint32_t first_bit;
    const hlsl_reference *unit;
} bits_state;

static uint64_t mask_of(const hlsl_variable *field)
{
    return UINT64_MAX >> (64 - field->bit_width);
}

static spvb_id shifted(hlsl_emitter *emitter, spvb_id (*shift)(spvb_module *, spvb_id, spvb_id),
                       spvb_id value, uint32_t count)
{
    return count ? shift(emitter->module, value, spvb_hlsl_word(emitter, count)) : value;
}

static spvb_id masked(spvb_module *module, spvb_id value, uint64_t mask)
{
    return spvb_and(module, value, spvb_constant_uint(module, spvb_type_of(module, value), mask));
}

spvb_id spvb_hlsl_extract_bits(hlsl_emitter *emitter, const hlsl_variable *field,
                               uint32_t first_bit, spvb_id member)
{
    spvb_module *module = emitter->module;
    spvb_id type = spvb_hlsl_emit_type(emitter, field->type);
    uint32_t bits = spvb_hlsl_scalar_facts(field->type->scalar)->bits;
    uint32_t spare = bits - field->bit_width;

    if (!field->bit_width) {
        return spvb_constant_null(module, type);
    }
    if (field->extends_sign) {
        member = spvb_convert(module, spvb_type_int(module, bits), member);
        spvb_id at_top = shifted(emitter, spvb_shift_left, member, spare - first_bit);
        return shifted(emitter, spvb_shift_right, at_top, spare);
    }
    return spvb_convert(
        module, type,
        masked(module, shifted(emitter, spvb_shift_right, member, first_bit), mask_of(field)));
}

spvb_id spvb_hlsl_insert_bits(hlsl_emitter *emitter, const hlsl_variable *field, uint32_t first_bit,
                              spvb_id member, spvb_id value)
{
    if (!field->bit_width) {
        return member;
    }
    spvb_module *module = emitter->module;
    spvb_id type = spvb_type_of(module, member);
    uint64_t mask = mask_of(field) << first_bit;
    uint64_t old_bits = 0;
    uint64_t new_bits = 0;

    value = spvb_convert(module, type, value);
    /* Folded here, so that a constant initializer stays a constant. */
    if (spvb_hlsl_known_bits(emitter, member, &old_bits) &&
        spvb_hlsl_known_bits(emitter, value, &new_bits)) {
        return spvb_constant_uint(module, type,
                                  (old_bits & ~mask) | (new_bits << first_bit & mask));
    }
    spvb_id kept = masked(module, member, ~mask);
    return spvb_or(module, kept,
                   masked(module, shifted(emitter, spvb_shift_left, value, first_bit), mask));
}

static spvb_id load_bits(hlsl_emitter *emitter, const void *state)
{
    const bits_state *bits = state;

    return spvb_hlsl_extract_bits(emitter, bits->field, bits->first_bit,
                                  spvb_hlsl_load(emitter, bits->unit));
}

static void store_bits(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const bits_state *bits = state;
    spvb_id old = spvb_hlsl_load(emitter, bits->unit);

    spvb_hlsl_store(emitter, bits->unit,
                    spvb_hlsl_insert_bits(emitter, bits->field, bits->first_bit, old, value));
}

static const hlsl_accessors accessors = {.load = load_bits, .store = store_bits};

hlsl_reference *spvb_hlsl_reference_to_bits(hlsl_emitter *emitter, const hlsl_type *type,
                                            uint32_t field, const hlsl_reference *unit)
{
    const hlsl_variable *declared = type->fields.items[field];
    bits_state *bits = HLSL_NEW(emitter->unit, bits_state);

    *bits = (bits_state){declared, spvb_hlsl_field_packing(emitter, type, field).first_bit, unit};
    return spvb_hlsl_reference_through(emitter, declared->type, &accessors, bits);
}

hlsl_reference *spvb_hlsl_reference_to_field(hlsl_emitter *emitter, const hlsl_type *type,
                                             uint32_t field, spvb_place member)
{
    const hlsl_variable *declared = type->fields.items[field];
    hlsl_reference *whole =
        spvb_hlsl_reference_to(emitter, spvb_hlsl_member_type(emitter, declared), member);

    return declared->is_bit_field ? spvb_hlsl_reference_to_bits(emitter, type, field, whole)
                                  : whole;
}

const hlsl_reference *spvb_hlsl_storage_unit_of(const hlsl_reference *reference)
{
    return reference->accessors == &accessors ? ((const bits_state *)reference->state)->unit
                                              : reference;
}
