/* A module that has only a storage capability for 8 or 16 bits may load, store and convert such
 * values, but may have no constant of them. So the constant is converted from one of 32 bits:
 *
 *     OpStore %p %half_1    =>    %one = OpFConvert %half %float_1
 *                                 OpStore %p %one
 *
 * If any constant of a scalar is used in another way, the module needs the capability for
 * arithmetic anyway, and its constants stay. */
#include "postprocess/extensions.h"
#include "postprocess/scalars/steps.h"

/* The narrow scalars, as bits of a set. */
enum {
    INT8 = 1 << 0,
    INT16 = 1 << 1,
    FLOAT16 = 1 << 2,
};

static const struct {
    SpvCapability capability;
    unsigned scalars;
} storage_capabilities[] = {
    {SpvCapabilityStorageBuffer8BitAccess, INT8},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, INT8},
    {SpvCapabilityStoragePushConstant8, INT8},
    {SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, INT8},
    {SpvCapabilityStorageBuffer16BitAccess, INT16 | FLOAT16},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, INT16 | FLOAT16},
    {SpvCapabilityStoragePushConstant16, INT16 | FLOAT16},
    {SpvCapabilityStorageInputOutput16, INT16 | FLOAT16},
    {SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, INT16 | FLOAT16},
};

static unsigned scalars_for_storage_only(const spvb_pass *pass)
{
    unsigned scalars = 0;

    for (size_t i = 0; i < SPVB_COUNT_OF(storage_capabilities); i++) {
        if (spvb_declares_capability(pass, storage_capabilities[i].capability)) {
            scalars |= storage_capabilities[i].scalars;
        }
    }
    scalars &= spvb_declares_capability(pass, SpvCapabilityInt8) ? ~INT8 : ~0;
    scalars &= spvb_declares_capability(pass, SpvCapabilityInt16) ? ~INT16 : ~0;
    scalars &= spvb_declares_capability(pass, SpvCapabilityFloat16) ? ~FLOAT16 : ~0;
    return scalars;
}

/* The scalar of a narrow constant or undefined value, which may be a vector. Otherwise 0. */
static unsigned scalar_of_constant(const spvb_module *module, spvb_id id)
{
    if (spvb_when_known(module, id) != SPVB_KNOWN_NOW && spvb_opcode_of(module, id) != SpvOpUndef) {
        return 0;
    }
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, id));

    if (shape.columns || spvb_has_encoding(module, shape)) {
        return 0;
    }
    if (shape.bits == 16) {
        return shape.kind == SPVB_FLOAT ? FLOAT16 : INT16;
    }
    return shape.bits == 8 ? INT8 : 0;
}

static bool only_moves(const spvb_instruction *user)
{
    return user->opcode == SpvOpStore || user->opcode == SpvOpCopyObject ||
           (user->opcode >= SpvOpUConvert && user->opcode <= SpvOpFConvert);
}

/* Those of `scalars` whose constants are used only in ways that the capability allows. */
static unsigned find_convertible(spvb_module *module, unsigned scalars)
{
    SPVB_EACH_IN_MODULE (module, user) {
        if (only_moves(user) || spvb_is_annotation(user) || spvb_is_debug_info(module, user) ||
            scalar_of_constant(module, user->result)) {
            continue;
        }
        SPVB_EACH_ID (module, user, operand) {
            scalars &= ~scalar_of_constant(module, *operand.word);
        }
    }
    return scalars;
}

/* What is undefined becomes 0. */
static spvb_id widened(spvb_module *module, spvb_id constant, spvb_shape wide)
{
    spvb_shape narrow = spvb_value_shape(module, constant);
    spvb_id type = spvb_shape_type(module, wide);
    spvb_short_list list;
    uint64_t bits = 0;

    if (!narrow.lanes || !spvb_constituent(module, constant, 0)) {
        spvb_constant_bits(module, constant, &bits);
        return spvb_splat(module, type, spvb_converted_constant(module, wide, narrow, bits));
    }
    spvb_id *lanes = spvb_scratch_ids(module, &list, narrow.lanes);
    for (uint32_t i = 0; i < narrow.lanes; i++) {
        bits = 0;
        spvb_constant_bits(module, spvb_constituent(module, constant, i), &bits);
        lanes[i] = spvb_converted_constant(module, wide, narrow, bits);
    }
    return spvb_compose(module, type, (spvb_words){lanes, narrow.lanes});
}

static spvb_id convert_from_wider(spvb_module *module, spvb_id constant)
{
    spvb_shape wide = spvb_value_shape(module, constant);
    bool is_float = wide.kind == SPVB_FLOAT;

    wide.bits = 32;
    wide.scalar = is_float
                      ? spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(32))
                      : spvb_integers_like(module, (spvb_shape){0}, 32, wide.kind == SPVB_SIGNED);
    spvb_id value = widened(module, constant, wide);
    SpvOp of_integers = wide.kind == SPVB_SIGNED ? SpvOpSConvert : SpvOpUConvert;

    return spvb_code(module, is_float ? SpvOpFConvert : of_integers,
                     spvb_value_type(module, constant), SPVB_WORDS(value));
}

void spvb_widen_narrow_constants(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    unsigned scalars = spvb_is_kernel(module) ? 0 : scalars_for_storage_only(pass);

    if (!scalars || !(scalars = find_convertible(module, scalars))) {
        return;
    }
    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, user) {
        uint32_t *operand = &user->operands[user->opcode == SpvOpStore];
        if (only_moves(user) && (scalar_of_constant(module, *operand) & scalars)) {
            spvb_work_on(module, user);
            *operand = convert_from_wider(module, *operand);
        }
    }
    SPVB_EACH_IN_MODULE (module, constant) {
        if (scalar_of_constant(module, constant->result) & scalars) {
            spvb_remove(module, constant);
            spvb_note_change(pass, "narrow constants widened");
        }
    }
}
