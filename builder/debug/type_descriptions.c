/* Describes types, as the frontend asked for them. Debug info has no vector or matrix of more than
 * four parts, so such a one is described as an array. */
#include "builder/core/annotations.h"
#include "builder/debug/state.h"
#include "builder/types/types.h"

#include <stdio.h>
#include <string.h>

static spvb_id describe(spvb_module *module, spvb_id type, bool is_row_major);

static spvb_id describe_scalar(spvb_module *module, spvb_shape shape)
{
    static const struct {
        char name[8];
        uint32_t encoding;
    } kinds[] = {[SPVB_BOOL] = {"bool", SPVB_DEBUG(Boolean)},
                 [SPVB_SIGNED] = {"int", SPVB_DEBUG(Signed)},
                 [SPVB_UNSIGNED] = {"uint", SPVB_DEBUG(Unsigned)},
                 [SPVB_FLOAT] = {"float", SPVB_DEBUG(Float)}};
    uint32_t bits = shape.bits ? shape.bits : 32;
    char name[24];

    snprintf(name, sizeof name, bits == 32 ? "%s" : "%s%u_t", kinds[shape.kind].name, bits);
    spvb_id string = spvb_debug_string(module, name);
    spvb_id size = spvb_word_constant(module, bits);
    spvb_id encoding = spvb_word_constant(module, kinds[shape.kind].encoding);
    return spvb_debug_global(module, SPVB_DEBUG(DebugTypeBasic), SPVB_NO_ID,
                             SPVB_WORDS(string, size, encoding, spvb_word_constant(module, 0)));
}

/* A vector, a matrix or an array. A length that is not known yet is 0. */
static spvb_id describe_sequence(spvb_module *module, spvb_id type, bool is_row_major)
{
    spvb_shape shape = spvb_shape_of(module, type);
    spvb_id part = describe(module, spvb_part_type(module, type, 0), is_row_major);
    spvb_id count = spvb_word_constant(module, spvb_part_count(module, type));

    if (!shape.kind || shape.lanes > 4 || shape.columns > 4) {
        return spvb_debug_global(module, SPVB_DEBUG(DebugTypeArray), SPVB_NO_ID,
                                 SPVB_WORDS(part, count));
    }
    if (!shape.columns) {
        return spvb_debug_global(module, SPVB_DEBUG(DebugTypeVector), SPVB_NO_ID,
                                 SPVB_WORDS(part, count));
    }
    spvb_id bool_type = spvb_bool_type(module);
    return spvb_debug_global(
        module, SPVB_DEBUG(DebugTypeMatrix), SPVB_NO_ID,
        SPVB_WORDS(part, count, spvb_scalar_constant(module, bool_type, !is_row_major)));
}

static uint32_t member_decoration(const spvb_module *module, spvb_id type, uint32_t index,
                                  SpvDecoration decoration)
{
    return spvb_decoration_value(module, type, index, decoration, 0);
}

/* Bytes from the start of a member of a stored struct to its end, as its decorations have it. */
static uint64_t member_size(const spvb_module *module, spvb_id owner, uint32_t index)
{
    spvb_id type = spvb_part_type(module, owner, index);
    spvb_shape shape = spvb_shape_of(module, type);
    uint64_t count = spvb_part_count(module, type);

    if (shape.columns) {
        bool is_row_major = spvb_has_decoration(module, owner, index, SpvDecorationRowMajor);
        return (is_row_major ? shape.lanes : count) *
               member_decoration(module, owner, index, SpvDecorationMatrixStride);
    }
    if (shape.kind) {
        return (count ? count : 1) * shape.bits / 8;
    }
    if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        return spvb_map_get(&module->debug->struct_sizes, type);
    }
    return spvb_is_array(module, type)
               ? count * member_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride)
               : sizeof(uint64_t);
}

/* A number of bits that does not fit is given as 0, which means unknown. */
static spvb_id bits_of(spvb_module *module, uint64_t bytes)
{
    return spvb_word_constant(module, bytes <= UINT32_MAX / 8 ? (uint32_t)bytes * 8 : 0);
}

static spvb_id flags_for(spvb_module *module, bool has_layout)
{
    return spvb_word_constant(module, SPVB_DEBUG(FlagIsPublic) |
                                          (has_layout ? 0 : SPVB_DEBUG(FlagUnknownPhysicalLayout)));
}

/* Also moves `end` past the member. */
static spvb_id describe_member(spvb_module *module, spvb_id owner, uint32_t index,
                               spvb_debug_position at, uint64_t *end)
{
    /* Describe a number by its plain type, so that a stored bool is still a bool. Describe a struct
     * by its stored type, which has the offsets. */
    spvb_id given = spvb_given_member(module, owner, index).type;
    bool is_numeric = spvb_shape_of(module, spvb_innermost_element(module, given)).kind;
    spvb_id type = describe(module, is_numeric ? given : spvb_part_type(module, owner, index),
                            spvb_has_decoration(module, owner, index, SpvDecorationRowMajor));
    bool has_layout = spvb_has_decoration(module, owner, index, SpvDecorationOffset);
    uint64_t offset = member_decoration(module, owner, index, SpvDecorationOffset);
    uint64_t size = has_layout ? member_size(module, owner, index) : 0;
    spvb_id name = spvb_debug_string(module, spvb_find_name(module, owner, index));
    spvb_id offset_bits = bits_of(module, offset);
    spvb_id size_bits = bits_of(module, size);

    *end = offset + size > *end ? offset + size : *end;
    return spvb_debug_global(module, SPVB_DEBUG(DebugTypeMember), SPVB_NO_ID,
                             SPVB_WORDS(name, type, at.source, at.line, at.column, offset_bits,
                                        size_bits, flags_for(module, has_layout)));
}

static void add_methods(spvb_module *module, uint32_t last_method, spvb_word_array *members)
{
    uint32_t first = members->count;

    for (uint32_t each = last_method; each; each = spvb_entity_at(module, each)->last_method) {
        SPVB_PUSH(&module->arena, members, spvb_description_of(module, each));
    }
    for (uint32_t last = members->count; first + 1 < last; first++, last--) {
        spvb_id later = members->items[first];
        members->items[first] = members->items[last - 1];
        members->items[last - 1] = later;
    }
}

static spvb_id describe_struct(spvb_module *module, spvb_id type)
{
    struct spvb_debug_state *debug = module->debug;
    uint32_t number = spvb_map_get(&debug->entity_numbers, type);
    spvb_debug_entity entity = number ? *spvb_entity_at(module, number) : (spvb_debug_entity){0};
    spvb_debug_position at = spvb_position_operands(module, entity.position);
    spvb_id result = spvb_new_id(module);
    spvb_word_array members = {0};
    uint64_t size = 0;

    /* A member may point back at its struct. */
    spvb_map_set(&module->arena, &debug->types, spvb_key_pair(type, false), result);
    for (uint32_t i = 0; i < spvb_part_count(module, type) && !spvb_failed(module); i++) {
        SPVB_PUSH(&module->arena, &members, describe_member(module, type, i, at, &size));
    }
    add_methods(module, entity.last_method, &members);
    spvb_map_set(&module->arena, &debug->struct_sizes, type, (uint32_t)size);

    spvb_id name = spvb_debug_string(module, spvb_find_name(module, type, SPVB_NO_MEMBER));
    spvb_id tag = spvb_word_constant(module, SPVB_DEBUG(Structure));
    spvb_id bits = bits_of(module, size);
    spvb_id flags = flags_for(module, spvb_has_decoration(module, type, 0, SpvDecorationOffset));
    return spvb_debug_list(
        module, SPVB_DEBUG(DebugTypeComposite), result,
        SPVB_WORDS(name, tag, at.source, at.line, at.column, debug->unit, name, bits, flags),
        SPVB_WORDS_OF(members));
}

/* An opaque type, such as an image, is described as a class without members or size, whose name
 * starts with @. */
static spvb_id describe_opaque(spvb_module *module, spvb_id type)
{
    const spvb_instruction *definition = spvb_lookup(module, type);
    const char *given = spvb_find_name(module, type, SPVB_NO_MEMBER);
    spvb_short_text kind = spvb_opcode_name(definition->opcode);
    char name[sizeof kind.text + 32];

    if (given) {
        snprintf(name, sizeof name, "@%s", given);
    } else {
        const char *bare = spvb_opcode_has(definition->opcode, SPVB_IS_TYPE) ? "OpType" : "";
        snprintf(name, sizeof name, "@%s", kind.text + strlen(bare));
    }
    spvb_id string = spvb_debug_string(module, name);
    spvb_id tag = spvb_word_constant(module, SPVB_DEBUG(Class));
    spvb_debug_position at = spvb_position_operands(module, (spvb_debug_position){0});
    spvb_id none = spvb_debug_global(module, SPVB_DEBUG(DebugInfoNone), SPVB_NO_ID, SPVB_NO_WORDS);
    return spvb_debug_global(module, SPVB_DEBUG(DebugTypeComposite), SPVB_NO_ID,
                             SPVB_WORDS(string, tag, at.source, at.line, at.column,
                                        module->debug->unit, string, none,
                                        spvb_word_constant(module, SPVB_DEBUG(FlagIsPublic))));
}

static spvb_id describe_pointer(spvb_module *module, spvb_id type)
{
    spvb_id pointee = describe(module, spvb_pointee(module, type), false);
    spvb_id storage = spvb_word_constant(module, spvb_storage_class(module, type));

    return spvb_debug_global(module, SPVB_DEBUG(DebugTypePointer), SPVB_NO_ID,
                             SPVB_WORDS(pointee, storage, spvb_word_constant(module, 0)));
}

static spvb_id describe_function(spvb_module *module, const spvb_instruction *type)
{
    spvb_word_array types = {0};

    for (uint32_t i = 0; i < type->count; i++) {
        spvb_id each = type->operands[i];
        bool is_void = spvb_opcode_of(module, each) == SpvOpTypeVoid;
        SPVB_PUSH(&module->arena, &types, is_void ? each : describe(module, each, false));
    }
    return spvb_debug_list(module, SPVB_DEBUG(DebugTypeFunction), SPVB_NO_ID,
                           SPVB_WORDS(spvb_word_constant(module, SPVB_DEBUG(FlagIsPublic))),
                           SPVB_WORDS_OF(types));
}

static spvb_id describe_anew(spvb_module *module, spvb_id type, bool is_row_major)
{
    switch (spvb_opcode_of(module, type)) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return describe_scalar(module, spvb_shape_of(module, type));
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return describe_sequence(module, type, is_row_major);
    case SpvOpTypeStruct:
        return describe_struct(module, type);
    case SpvOpTypeFunction:
        return describe_function(module, spvb_lookup(module, type));
    case SpvOpTypePointer:
        /* Forward pointers escape the limit on nesting, so bound the recursion here. */
        if (module->debug->type_depth < SPVB_LIMIT_TYPE_DEPTH / 4) {
            return describe_pointer(module, type);
        }
        return describe_opaque(module, type);
    default:
        return describe_opaque(module, type);
    }
}

static spvb_id describe(spvb_module *module, spvb_id type, bool is_row_major)
{
    struct spvb_debug_state *debug = module->debug;

    type = spvb_resolve(module, type);
    is_row_major &= spvb_opcode_of(module, spvb_innermost_element(module, type)) == SpvOpTypeMatrix;
    uint64_t key = spvb_key_pair(type, is_row_major);
    spvb_id description = spvb_map_get(&debug->types, key);

    if (!description && !spvb_failed(module)) {
        debug->type_depth++;
        description = describe_anew(module, type, is_row_major);
        debug->type_depth--;
        spvb_map_set(&module->arena, &debug->types, key, description);
    }
    return description;
}

spvb_id spvb_describe_type(spvb_module *module, spvb_id type)
{
    return describe(module, type, false);
}
