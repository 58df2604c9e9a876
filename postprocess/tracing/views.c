/* What tracing asks of types: their slots, and which can be viewed as which. Both are memoized,
 * since a type that nests others several times has exponentially many parts. */
#include "builder/places/places.h"
#include "postprocess/tracing/paths.h"

static const uint32_t *first_slots(spvb_tracer *tracer, const spvb_instruction *type)
{
    uint32_t *slots = spvb_map_get_pointer(&tracer->slots, type->result);

    if (slots) {
        return slots;
    }
    slots = SPVB_NEW(tracer->arena, uint32_t, type->count + 1U);
    for (uint32_t i = 0; i < type->count; i++) {
        slots[i + 1] = slots[i] + spvb_slot_count(tracer, type->operands[i]);
        if (slots[i + 1] > SPVB_LIMIT_TRACED_MEMBERS) {
            spvb_fail_at(tracer->module, SPVB_ERROR_LIMIT, type,
                         "holds more than the limit of %u pointers and resources",
                         SPVB_LIMIT_TRACED_MEMBERS);
        }
    }
    spvb_map_set_pointer(tracer->arena, &tracer->slots, type->result, slots);
    return slots;
}

uint32_t spvb_slot_count(spvb_tracer *tracer, spvb_id type)
{
    if (!spvb_has_references(tracer, type)) {
        return 0;
    }
    const spvb_instruction *element =
        spvb_lookup(tracer->module, spvb_innermost_element(tracer->module, type));
    return element->opcode == SpvOpTypeStruct ? first_slots(tracer, element)[element->count] : 1;
}

uint32_t spvb_first_slot(spvb_tracer *tracer, spvb_id aggregate, uint32_t part)
{
    const spvb_instruction *type = spvb_lookup(tracer->module, aggregate);

    return type->opcode == SpvOpTypeStruct && part < type->count &&
                   spvb_has_references(tracer, aggregate)
               ? first_slots(tracer, type)[part]
               : 0;
}

static spvb_id image_in(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *sampled = spvb_lookup(module, type);

    return sampled->opcode == SpvOpTypeSampledImage ? sampled->operands[0] : type;
}

/* Images may differ in format and depth, and a combined image sampler passes for its image. */
static bool are_alike_images(const spvb_module *module, spvb_id real, spvb_id declared)
{
    spvb_image_fields a = spvb_image_fields_of(module, image_in(module, real));
    spvb_image_fields b = spvb_image_fields_of(module, image_in(module, declared));
    bool lacks_sampler = image_in(module, real) == real && image_in(module, declared) != declared;

    return a.scalar && a.scalar == b.scalar && a.dimension == b.dimension &&
           a.is_arrayed == b.is_arrayed && a.is_multisampled == b.is_multisampled &&
           a.is_storage == b.is_storage && !lacks_sampler;
}

static spvb_view view_of_numbers(spvb_shape real, spvb_shape declared)
{
    uint32_t real_lanes = real.lanes ? real.lanes : 1;
    uint32_t declared_lanes = declared.lanes ? declared.lanes : 1;

    /* A buffer stores a bool as an integer. */
    if (real.kind == SPVB_BOOL || declared.kind == SPVB_BOOL) {
        return real.lanes == declared.lanes && ((real.kind | declared.kind) & SPVB_INTEGER)
                   ? SPVB_SAME_VALUES
                   : SPVB_NO_VIEW;
    }
    return (uint64_t)real.bits * real_lanes == (uint64_t)declared.bits * declared_lanes
               ? SPVB_SAME_BITS
               : SPVB_NO_VIEW;
}

static bool have_same_parts(const spvb_module *module, spvb_id real, spvb_id declared)
{
    SpvOp a = spvb_opcode_of(module, real);
    SpvOp b = spvb_opcode_of(module, declared);

    if (a == SpvOpTypeRuntimeArray || b == SpvOpTypeRuntimeArray) {
        return spvb_is_array(module, real) && spvb_is_array(module, declared);
    }
    uint32_t count = spvb_part_count(module, real);
    return a == b && (a == SpvOpTypeStruct || a == SpvOpTypeArray || a == SpvOpTypeMatrix) &&
           count == spvb_part_count(module, declared) &&
           (count || spvb_length_id(module, real) == spvb_length_id(module, declared));
}

static spvb_view view_of_parts(spvb_tracer *tracer, spvb_id real, spvb_id declared)
{
    const spvb_module *module = tracer->module;
    uint64_t key = spvb_key_pair(real, declared);
    uint32_t known = spvb_map_get(&tracer->views, key);
    bool is_struct = spvb_opcode_of(module, real) == SpvOpTypeStruct;
    spvb_view view = spvb_has_references(tracer, real) ? SPVB_SAME_BITS : SPVB_SAME_VALUES;

    if (known) {
        return known - 1;
    }
    for (uint32_t i = 0; view && i < (is_struct ? spvb_part_count(module, real) : 1); i++) {
        spvb_view part = spvb_view_of(tracer, spvb_part_type(module, real, i),
                                      spvb_part_type(module, declared, i));
        view = part < view ? part : view;
    }
    spvb_map_set(tracer->arena, &tracer->views, key, view + 1);
    return view;
}

spvb_view spvb_view_of(spvb_tracer *tracer, spvb_id real, spvb_id declared)
{
    const spvb_module *module = tracer->module;

    if (real == declared) {
        return SPVB_SAME_VALUES;
    }
    if (have_same_parts(module, real, declared)) {
        return view_of_parts(tracer, real, declared);
    }
    if (spvb_is_unwrapped(module, declared, real)) {
        return spvb_view_of(tracer, real, spvb_part_type(module, declared, 0));
    }
    if (spvb_is_reference(tracer, real) && spvb_is_reference(tracer, declared)) {
        bool are_pointers = spvb_is_pointer(module, real) && spvb_is_pointer(module, declared);
        return are_pointers || are_alike_images(module, real, declared) ? SPVB_SAME_BITS
                                                                        : SPVB_NO_VIEW;
    }
    spvb_shape a = spvb_shape_of(module, real);
    spvb_shape b = spvb_shape_of(module, declared);
    return a.kind && b.kind && !a.columns && !b.columns ? view_of_numbers(a, b) : SPVB_NO_VIEW;
}
