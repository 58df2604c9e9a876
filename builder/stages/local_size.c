/* The size of an entry point's workgroups.
 *
 * SPIR-V has two ways to specialize it. The mode LocalSizeId needs Vulkan 1.3, so it is used from
 * SPIR-V 1.6 on, and in kernels. Before that a constant is decorated as the built-in WorkgroupSize,
 * which overrides the LocalSize of every entry point in the module. */
#include "builder/core/annotations.h"
#include "builder/stages/stages.h"
#include "builder/values/values.h"

#include <spvb/values.h>
#include <string.h>

static bool is_specialized(const spvb_workgroup *group)
{
    return group->ids[0] || group->ids[1] || group->ids[2];
}

static bool is_same_size(const spvb_workgroup *a, const spvb_workgroup *b)
{
    return memcmp(a->sizes, b->sizes, sizeof a->sizes) == 0 &&
           memcmp(a->ids, b->ids, sizeof a->ids) == 0;
}

static spvb_id size_along(spvb_module *module, const spvb_workgroup *group, unsigned axis)
{
    return group->ids[axis] ? spvb_convert(module, spvb_word_type(module), group->ids[axis])
                            : spvb_word_constant(module, group->sizes[axis]);
}

static spvb_id vector_of(spvb_module *module, spvb_workgroup *group)
{
    if (!spvb_is_defined(module, group->vector)) {
        spvb_shape shape = {.scalar = spvb_word_type(module), .lanes = 3};
        spvb_id sizes[3];

        for (unsigned axis = 0; axis < 3; axis++) {
            sizes[axis] = size_along(module, group, axis);
        }
        group->vector =
            spvb_compose(module, spvb_shape_type(module, shape), (spvb_words){sizes, 3});
    }
    return group->vector;
}

static void add_mode(spvb_module *module, spvb_id function, spvb_workgroup *group, bool takes_ids)
{
    uint32_t operands[5] = {function,
                            takes_ids ? SpvExecutionModeLocalSizeId : SpvExecutionModeLocalSize};

    for (unsigned axis = 0; axis < 3; axis++) {
        operands[2 + axis] = takes_ids ? size_along(module, group, axis) : group->sizes[axis];
    }
    group->mode =
        spvb_insert_instruction(module, spvb_section_end(module, SPVB_SECTION_EXECUTION_MODES),
                                takes_ids ? SpvOpExecutionModeId : SpvOpExecutionMode, SPVB_NO_ID,
                                SPVB_NO_ID, (spvb_words){operands, SPVB_COUNT_OF(operands)});
}

static void set_local_size(spvb_module *module, spvb_id function, spvb_workgroup wanted)
{
    const spvb_workgroup *old = spvb_map_get_pointer(&module->stages->workgroups, function);
    bool takes_ids =
        is_specialized(&wanted) && (module->version >= SPVB_SPIRV(1, 6) || spvb_is_kernel(module));

    if (old && old->is_fixed) {
        if (!is_same_size(old, &wanted)) {
            spvb_fail(module, SPVB_ERROR_USAGE, "the size of `entry` is in use, and cannot change");
        }
        return;
    }
    if (old && old->mode && spvb_is_linked(module, old->mode)) {
        spvb_unlink(module, old->mode);
    }
    module->stages->needs_size_built_in |= is_specialized(&wanted) && !takes_ids;
    add_mode(module, function, &wanted, takes_ids);
    spvb_map_set_pointer(&module->arena, &module->stages->workgroups, function,
                         spvb_arena_copy(&module->arena, &wanted, 1, sizeof wanted));
}

void spvb_set_default_local_size(spvb_module *module, spvb_id function)
{
    set_local_size(module, function, (spvb_workgroup){.sizes = {1, 1, 1}});
}

static bool check_entry(spvb_module *module, spvb_id entry)
{
    const spvb_instruction *entry_point =
        module->stages ? spvb_map_get_pointer(&module->stages->entry_points, entry) : NULL;

    if (!entry_point) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`entry`, %%%u, is not from spvb_entry_begin",
                         entry);
    }
    return spvb_has_workgroups(entry_point->operands[0]) ||
           entry_point->operands[0] == SpvExecutionModelKernel ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`entry` is of a stage without workgroups");
}

void spvb_local_size(spvb_module *module, spvb_id entry, uint32_t x, uint32_t y, uint32_t z)
{
    if (!spvb_enter(module, __func__) || !check_entry(module, entry)) {
        return;
    }
    if (!x || !y || !z) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`x`, `y` and `z` must be at least 1");
    } else {
        set_local_size(module, entry, (spvb_workgroup){.sizes = {x, y, z}});
    }
}

/* A size whose default is not known, or is 0 because the host has to set it, counts as 1. */
static void take_size(spvb_module *module, spvb_workgroup *group, unsigned axis, spvb_id size)
{
    spvb_evaluator defaults = {.module = module, .arena = &module->arena, .takes_defaults = true};
    spvb_constant value;
    bool has_default = spvb_value_of(&defaults, size, &value) && (uint32_t)value.lanes[0];

    group->sizes[axis] = has_default ? (uint32_t)value.lanes[0] : 1;
    group->ids[axis] = spvb_when_known(module, size) == SPVB_KNOWN_NOW ? SPVB_NO_ID : size;
}

static bool check_size(spvb_module *module, const char *parameter, spvb_id *size)
{
    spvb_id type = spvb_check_value(module, parameter, size);
    uint64_t bits = 0;

    if (spvb_opcode_of(module, type) != SpvOpTypeInt) {
        return spvb_fail_type(module, parameter, type, "an integer");
    }
    if (spvb_when_known(module, *size) == SPVB_KNOWN_WHEN_RUN) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`%s` is not a constant", parameter);
    }
    if (spvb_constant_bits(module, *size, &bits) && (!bits || bits > UINT32_MAX)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`%s` is %lld, but must be from 1 to %u",
                         parameter, (long long)bits, UINT32_MAX);
    }
    return true;
}

void spvb_spec_local_size(spvb_module *module, spvb_id entry, spvb_id x, spvb_id y, spvb_id z)
{
    static const char names[][2] = {"x", "y", "z"};
    spvb_id sizes[] = {x, y, z};
    spvb_workgroup group = {0};

    if (!spvb_enter(module, __func__) || !check_entry(module, entry)) {
        return;
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!check_size(module, names[axis], &sizes[axis])) {
            return;
        }
        take_size(module, &group, axis, sizes[axis]);
    }
    set_local_size(module, entry, group);
}

spvb_place spvb_read_local_size(spvb_module *module, spvb_id function)
{
    spvb_workgroup *group = spvb_map_get_pointer(&module->stages->workgroups, function);

    if (!group) {
        spvb_fail(module, SPVB_ERROR_USAGE,
                  "`builtin`, WorkgroupSize, needs spvb_local_size or spvb_spec_local_size first");
        return SPVB_NO_PLACE;
    }
    group->is_fixed = true;
    return spvb_temporary(module, vector_of(module, group));
}

static spvb_workgroup *workgroup_of(const spvb_module *module, const spvb_instruction *entry_point)
{
    return spvb_map_get_pointer(&module->stages->workgroups, entry_point->operands[1]);
}

static spvb_workgroup *find_specialized(const spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        spvb_workgroup *group = workgroup_of(module, entry_point);
        if (group && is_specialized(group) && group->mode->opcode == SpvOpExecutionMode) {
            return group;
        }
    }
    return NULL;
}

void spvb_add_size_built_in(spvb_module *module)
{
    spvb_workgroup *shared = find_specialized(module);

    if (!shared) {
        return;
    }
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        spvb_workgroup *group = workgroup_of(module, entry_point);
        if (group && is_same_size(group, shared)) {
            group->is_fixed = true;
        } else if (spvb_has_workgroups(entry_point->operands[0])) {
            spvb_fail_at(module, SPVB_ERROR_REFUSED, entry_point,
                         "differs from a workgroup size that is specialized, which before SPIR-V "
                         "1.6 all entry points share; choose vulkan1.3, or a module for each");
        }
    }
    spvb_add_decoration(module, vector_of(module, shared), SPVB_NO_MEMBER, SpvDecorationBuiltIn,
                        SpvBuiltInWorkgroupSize);
}
