/* Refuses inputs or outputs whose locations overlap ("Location Assignment" in the Vulkan
 * specification), by sorting them and comparing neighbours. This runs when the module is finished,
 * since the caller may add Component, Index or Patch until then. */
#include "builder/core/annotations.h"
#include "builder/stages/stages.h"

#include <stdlib.h>

/* How many locations a type takes. An array whose length can be specialized counts as one
 * element. */
static uint32_t count_locations(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);
    uint32_t parts = spvb_part_count(module, type);
    uint32_t count = 0;

    if (shape.kind && !shape.columns) {
        return shape.bits == 64 && shape.lanes > 2 ? 2 : 1;
    }
    if (spvb_opcode_of(module, type) != SpvOpTypeStruct) {
        spvb_id part = spvb_part_type(module, type, 0);
        return part ? (parts ? parts : 1) * count_locations(module, part) : 1;
    }
    for (uint32_t i = 0; i < parts; i++) {
        count += count_locations(module, spvb_part_type(module, type, i));
    }
    return count;
}

/* Whether its outermost array counts vertices or primitives, and so takes no locations. */
static bool is_per_vertex(const spvb_module *module, const spvb_stage_variable *each)
{
    switch (each->entry.model) {
    case SpvExecutionModelVertex:
        return false;
    case SpvExecutionModelFragment:
        return spvb_has_decoration(module, each->variable, SPVB_NO_MEMBER,
                                   SpvDecorationPerVertexKHR);
    case SpvExecutionModelTessellationEvaluation:
    case SpvExecutionModelGeometry:
        return !each->is_output && !each->is_patch;
    default:
        return !each->is_patch;
    }
}

static void measure(spvb_module *module, spvb_stage_variable *each)
{
    spvb_id variable = each->variable;
    spvb_id type = spvb_pointee(module, spvb_value_type(module, variable));

    each->is_patch = spvb_has_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationPatch);
    each->index = spvb_decoration_value(module, variable, SPVB_NO_MEMBER, SpvDecorationIndex, 0);
    each->first = spvb_decoration_value(module, variable, SPVB_NO_MEMBER, SpvDecorationLocation, 0);
    if (spvb_is_array(module, type) && is_per_vertex(module, each)) {
        type = spvb_part_type(module, type, 0);
    }
    /* A variable with a Component is meant to share its location, so it counts as taking none. A
     * huge type counts as one location, since walking it could take exponential time. */
    if (type && !spvb_has_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationComponent)) {
        each->count = spvb_contents_of(module, type).node_count < UINT16_MAX
                          ? count_locations(module, type)
                          : 1;
    }
}

/* Only variables with equal keys can collide: those of one entry point, direction, Patch and
 * Index. */
static uint64_t location_space(const spvb_stage_variable *each)
{
    return spvb_key_pair(each->entry.function << 2 | each->is_output << 1 | each->is_patch,
                         each->index);
}

static int compare_variables(const void *left, const void *right)
{
    const spvb_stage_variable *a = left;
    const spvb_stage_variable *b = right;

    if (location_space(a) != location_space(b)) {
        return location_space(a) < location_space(b) ? -1 : 1;
    }
    return spvb_key_pair(a->first, a->variable) < spvb_key_pair(b->first, b->variable) ? -1 : 1;
}

void spvb_check_locations(spvb_module *module)
{
    spvb_stage_variable *all = module->stages->unchecked.items;
    uint32_t count = module->stages->unchecked.count;
    const spvb_stage_variable *before = NULL;

    if (!count) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        measure(module, &all[i]);
    }
    qsort(all, count, sizeof *all, compare_variables);
    for (const spvb_stage_variable *each = all; each < all + count; each++) {
        if (each->count && before && location_space(before) == location_space(each) &&
            each->first - before->first < before->count) {
            module->activity = each->is_output ? "spvb_output" : "spvb_input";
            spvb_fail(module, SPVB_ERROR_USAGE,
                      "`location`, %u, is taken by %s, which starts at %u", each->first,
                      spvb_describe(module, spvb_lookup(module, before->variable)).text,
                      before->first);
        }
        before = each->count ? each : before;
    }
    module->stages->unchecked.count = 0;
}
