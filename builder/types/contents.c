/* Questions about what a type contains. The answer for an aggregate is memoized, since a type that
 * nests others several times has exponentially many parts. */
#include "builder/core/annotations.h"
#include "builder/types/types.h"
#include "support/attributes.h"

spvb_type_state *spvb_types(spvb_module *module)
{
    if (!module->types) {
        module->types = SPVB_NEW(&module->arena, spvb_type_state, 1);
    }
    return module->types;
}

spvb_id spvb_length_id(const spvb_module *module, spvb_id array)
{
    const spvb_instruction *definition = spvb_lookup(module, array);

    return definition->opcode == SpvOpTypeArray ? definition->operands[1] : SPVB_NO_ID;
}

bool spvb_is_block(const spvb_module *module, spvb_id type)
{
    return spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationBlock) ||
           spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationBufferBlock);
}

bool spvb_is_unsized_struct(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *whole = spvb_lookup(module, type);

    return whole->opcode == SpvOpTypeStruct && whole->count &&
           spvb_opcode_of(module, whole->operands[whole->count - 1]) == SpvOpTypeRuntimeArray &&
           !spvb_is_block(module, type);
}

void spvb_remove_unsized_structs(spvb_module *module)
{
    while (module->types->unsized.count) {
        spvb_id type = SPVB_POP(&module->types->unsized);
        if (spvb_is_unsized_struct(module, type)) {
            spvb_remove_annotations(module, type);
            spvb_unlink(module, spvb_lookup(module, type));
            module->has_pending_edits = true;
        }
    }
}

bool spvb_is_address(const spvb_module *module, spvb_id type)
{
    const SpvStorageClass storage = SpvStorageClassPhysicalStorageBuffer;

    if (spvb_is_defined(module, type)) {
        return spvb_storage_class(module, type) == storage;
    }
    return spvb_map_get(&module->type_depths, type) != 0;
}

spvb_member spvb_given_member(const spvb_module *module, spvb_id type, uint32_t index)
{
    const spvb_member *given =
        module->types ? spvb_map_get_pointer(&module->types->members, type) : NULL;

    return given ? given[index] : (spvb_member){.type = spvb_part_type(module, type, index)};
}

static unsigned held_by_leaf(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);

    if (!shape.kind) {
        return spvb_is_address(module, type) ? SPVB_HOLDS_ADDRESS | 8 : SPVB_HOLDS_OPAQUE;
    }
    bool is_relaxed = shape.lanes == 1 || shape.lanes > 4 || shape.columns == 1 ||
                      shape.columns > 4 || (shape.columns && shape.kind != SPVB_FLOAT);

    return (shape.kind == SPVB_BOOL ? SPVB_HOLDS_BOOL | 4 : shape.bits / 8 & SPVB_HOLDS_SIZES) |
           (shape.kind & SPVB_INTEGER ? SPVB_HOLDS_INTEGER : 0) |
           (shape.columns ? SPVB_HOLDS_MATRIX : 0) | (is_relaxed ? SPVB_HOLDS_RELAXED : 0);
}

static unsigned access_of_member(const spvb_module *module, spvb_id type, uint32_t member)
{
    return (spvb_has_decoration(module, type, member, SpvDecorationNonWritable)
                ? SPVB_HOLDS_READ_ONLY
                : 0) |
           (spvb_has_decoration(module, type, member, SpvDecorationNonReadable)
                ? SPVB_HOLDS_WRITE_ONLY
                : 0);
}

SPVB_OUT_OF_LINE static spvb_contents scan_aggregate(spvb_module *module,
                                                     const spvb_instruction *aggregate)
{
    bool is_struct = aggregate->opcode == SpvOpTypeStruct;
    uint32_t copies = is_struct ? 1 : spvb_part_count(module, aggregate->result);
    unsigned holds = aggregate->opcode == SpvOpTypeRuntimeArray ? SPVB_HOLDS_RUNTIME_ARRAY : 0;
    uint64_t node_count = copies ? 1 : UINT16_MAX;

    for (uint32_t i = 0; i < (is_struct ? aggregate->count : 1); i++) {
        spvb_contents part = spvb_contents_of(module, aggregate->operands[i]);
        holds |= part.holds | access_of_member(module, aggregate->result, i);
        node_count += (uint64_t)part.node_count * copies;
    }
    return (spvb_contents){(uint16_t)holds,
                           node_count < UINT16_MAX ? (uint16_t)node_count : UINT16_MAX};
}

spvb_contents spvb_contents_of(spvb_module *module, spvb_id type)
{
    if (!spvb_is_aggregate(module, type)) {
        return (spvb_contents){(uint16_t)held_by_leaf(module, type), 1};
    }
    spvb_type_state *types = spvb_types(module);
    if (spvb_failed(module)) {
        return (spvb_contents){0};
    }
    uint32_t packed = spvb_map_get(&types->contents, type);
    if (!packed) {
        spvb_contents contents = scan_aggregate(module, spvb_lookup(module, type));
        packed = (uint32_t)contents.node_count << 16 | contents.holds;
        spvb_map_set(&module->arena, &types->contents, type, packed);
    }
    return (spvb_contents){(uint16_t)packed, (uint16_t)(packed >> 16)};
}

uint32_t spvb_scalar_alignment(spvb_module *module, spvb_id type)
{
    unsigned holds = spvb_contents_of(module, type).holds;
    uint32_t size = 8;

    while (size > 1 && !(holds & size)) {
        size /= 2;
    }
    return size;
}
