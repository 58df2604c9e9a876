/* Loads and stores of places. A place in memory takes one access chain. A place in an SSA value
 * takes OpCompositeExtract or OpCompositeInsert. Those have only literal indices, so an array or
 * matrix that is indexed at run time is spilled to a variable for the access. */
#include "builder/core/annotations.h"
#include "builder/flow/functions.h"
#include "builder/places/places.h"
#include "builder/values/values.h"

static spvb_id load(spvb_module *module, const spvb_step *step);
static void store(spvb_module *module, const spvb_step *step, spvb_id value);

/* The alignment that a place behind an address is known to have: the largest power of two that
 * divides the root's alignment and each offset and stride on the way, but at least that of its
 * scalars. */
static uint32_t alignment_of(spvb_module *module, const spvb_step *step)
{
    uint32_t least = spvb_scalar_alignment(module, step->stored);
    uint32_t bits = 0;

    for (; step->parent; step = step->parent) {
        spvb_id whole = step->parent->stored;
        bits |=
            spvb_opcode_of(module, whole) == SpvOpTypeStruct
                ? spvb_decoration_value(module, whole, step->operand, SpvDecorationOffset, 1)
                : spvb_decoration_value(module, whole, SPVB_NO_MEMBER, SpvDecorationArrayStride, 1);
    }
    bits |= step->alignment;
    bits &= 0U - bits;
    return bits > least ? bits : least;
}

/* Emits OpLoad, or OpStore if there is a value. An address must come with its alignment. */
static spvb_id access_memory(spvb_module *module, const spvb_step *step, spvb_id pointer,
                             spvb_id value)
{
    uint32_t operands[] = {pointer, value, 0, 0};
    size_t count = value ? 2 : 1;

    if (step->storage == SpvStorageClassPhysicalStorageBuffer) {
        operands[count++] = SpvMemoryAccessAlignedMask;
        operands[count++] = alignment_of(module, step);
    }
    return spvb_try_code(module, value ? SpvOpStore : SpvOpLoad, value ? SPVB_NO_ID : step->stored,
                         (spvb_words){operands, count});
}

/* The global variable that holds a constant, which all functions share to index it at run time. */
static spvb_id table_of(spvb_module *module, spvb_id constant)
{
    spvb_id table = spvb_map_get(&module->places->tables, constant);

    if (!spvb_is_defined(module, table)) {
        SpvStorageClass storage =
            spvb_is_kernel(module) ? SpvStorageClassUniformConstant : SpvStorageClassPrivate;
        spvb_id type = spvb_pointer_type(module, storage, spvb_value_type(module, constant));
        table = spvb_declare(module, SpvOpVariable, type, SPVB_WORDS(storage, constant));
        spvb_map_set(&module->arena, &module->places->tables, constant, table);
    }
    return table;
}

/* Stores a value in a variable, and returns that. It is needed for only one access, so a function
 * has one such variable for each type. */
static spvb_id spill(spvb_module *module, spvb_id value)
{
    spvb_id function = spvb_open_function_id(module);
    spvb_id type =
        spvb_pointer_type(module, SpvStorageClassFunction, spvb_value_type(module, value));
    uint64_t key = spvb_key_pair(function, type);
    spvb_id variable = function ? spvb_map_get(&module->places->spills, key) : SPVB_NO_ID;

    if (!spvb_failed(module) && !spvb_is_defined(module, variable)) {
        variable = spvb_allow_aliases(module, spvb_add_function_variable(module, type));
        spvb_map_set(&module->arena, &module->places->spills, key, variable);
    }
    spvb_try_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(variable, value));
    return variable;
}

static void push_literals(spvb_module *module, const spvb_step *step)
{
    if (step->parent) {
        push_literals(module, step->parent);
        SPVB_PUSH(&module->arena, &module->places->path, step->operand);
    }
}

/* Emits an instruction that takes `values`, and then the literal indices from the root. */
static spvb_id with_literals(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words values,
                             const spvb_step *step)
{
    spvb_word_array *path = &module->places->path;

    path->count = 0;
    for (size_t i = 0; i < values.count; i++) {
        SPVB_PUSH(&module->arena, path, values.data[i]);
    }
    push_literals(module, step);
    return spvb_try_code(module, opcode, type, SPVB_WORDS_OF(*path));
}

static spvb_id part_of_constant(spvb_module *module, const spvb_step *step, spvb_id root)
{
    return step->parent
               ? spvb_part_of(module, part_of_constant(module, step->parent, root), step->operand)
               : root;
}

static spvb_id load_part(spvb_module *module, const spvb_step *step)
{
    spvb_id root = load(module, spvb_root_of(step));

    if (spvb_when_known(module, root) != SPVB_KNOWN_WHEN_RUN) {
        return part_of_constant(module, step, root);
    }
    return with_literals(module, SpvOpCompositeExtract, step->type, SPVB_WORDS(root), step);
}

static spvb_id load_spilled(spvb_module *module, const spvb_step *step)
{
    spvb_id whole = load(module, step->base);
    /* A null address is code in the end, so it cannot initialize a table. */
    bool is_table = spvb_when_known(module, whole) != SPVB_KNOWN_WHEN_RUN &&
                    !spvb_holds(module, step->base->type, SPVB_HOLDS_ADDRESS);
    spvb_id start = is_table ? table_of(module, whole) : spill(module, whole);

    return access_memory(module, step, spvb_access_chain(module, step, start), SPVB_NO_ID);
}

static spvb_id load(spvb_module *module, const spvb_step *step)
{
    if (step->kind == SPVB_STEP_SWIZZLE) {
        return spvb_lanes_of(module, load(module, step->parent),
                             (spvb_words){step->lanes, step->operand});
    }
    if (spvb_is_in_memory(step)) {
        spvb_id value = access_memory(module, step, spvb_pointer_to(module, step), SPVB_NO_ID);
        return spvb_convert_layout(module, value, step->stored,
                                   spvb_plain_type(module, step->type));
    }
    if (step->base) {
        return load_spilled(module, step);
    }
    if (step->kind == SPVB_STEP_INDEX) {
        spvb_id vector = load(module, step->parent);
        return spvb_try_code(module, SpvOpVectorExtractDynamic, step->type,
                             SPVB_WORDS(vector, spvb_index_of(module, step)));
    }
    if (step->kind == SPVB_STEP_PART) {
        return load_part(module, step);
    }
    return step->kind == SPVB_ROOT_LOCAL ? spvb_ssa_get(module, step->operand)
                                         : spvb_held_value(module, step->operand);
}

/* Writes a swizzle's vector whole, with the other lanes as they were. */
static void store_merged(spvb_module *module, const spvb_step *step, spvb_id value)
{
    const spvb_step *vector = step->parent;
    uint32_t width = spvb_part_count(module, vector->type);
    spvb_id old = step->operand == width ? value : load(module, vector);
    spvb_short_list list;
    uint32_t *operands = spvb_scratch_ids(module, &list, 2 + width);

    if (!operands) {
        return;
    }
    operands[0] = old;
    operands[1] = value;
    for (uint32_t lane = 0; lane < width; lane++) {
        operands[2 + lane] = lane;
    }
    for (uint32_t i = 0; i < step->operand; i++) {
        operands[2 + step->lanes[i]] = width + i;
    }
    store(
        module, vector,
        spvb_try_code(module, SpvOpVectorShuffle, vector->type, (spvb_words){operands, 2 + width}));
}

static void store_swizzle(spvb_module *module, const spvb_step *step, spvb_id value)
{
    bool is_unshared = !spvb_is_in_memory(step) || step->storage == SpvStorageClassFunction ||
                       step->storage == SpvStorageClassPrivate;
    uint32_t seen = 0;

    for (uint32_t i = 0; i < step->operand; i++) {
        if (seen >> step->lanes[i] & 1) {
            spvb_fail(module, SPVB_ERROR_USAGE, "`place` has lane %u twice", step->lanes[i]);
            return;
        }
        seen |= 1U << step->lanes[i];
    }
    if (is_unshared || step->operand == spvb_part_count(module, step->parent->type)) {
        store_merged(module, step, value);
        return;
    }
    /* Another invocation may be writing the other lanes. */
    for (uint32_t i = 0; i < step->operand; i++) {
        spvb_step lane = spvb_step_to_part(module, step->parent, step->lanes[i]);
        store(module, &lane, spvb_part_of(module, value, i));
    }
}

static void store_spilled(spvb_module *module, const spvb_step *step, spvb_id value)
{
    spvb_id variable = spill(module, load(module, step->base));

    access_memory(module, step, spvb_access_chain(module, step, variable), value);
    store(module, step->base, access_memory(module, step->base, variable, SPVB_NO_ID));
}

static void store(spvb_module *module, const spvb_step *step, spvb_id value)
{
    if (spvb_failed(module)) {
        return;
    }
    if (step->kind == SPVB_STEP_SWIZZLE) {
        store_swizzle(module, step, value);
    } else if (spvb_is_in_memory(step)) {
        value = spvb_convert_layout(module, value, spvb_value_type(module, value), step->stored);
        access_memory(module, step, spvb_pointer_to(module, step), value);
    } else if (step->base) {
        store_spilled(module, step, value);
    } else if (step->kind == SPVB_STEP_INDEX) {
        spvb_id vector = load(module, step->parent);
        store(module, step->parent,
              spvb_try_code(module, SpvOpVectorInsertDynamic, step->parent->type,
                            SPVB_WORDS(vector, value, spvb_index_of(module, step))));
    } else if (step->kind == SPVB_STEP_PART) {
        const spvb_step *root = spvb_root_of(step);
        store(module, root,
              with_literals(module, SpvOpCompositeInsert, root->type,
                            SPVB_WORDS(value, load(module, root)), step));
    } else {
        spvb_ssa_set(module, step->operand, value);
    }
}

static bool check_has_value(spvb_module *module, const spvb_step *step)
{
    if (step->storage == SpvStorageClassImage) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`place` is a texel, which is only for atomics");
    }
    return !spvb_is_aggregate(module, step->stored) ||
           !spvb_holds(module, step->stored, SPVB_HOLDS_RUNTIME_ARRAY) ||
           spvb_fail_type(module, "place", step->type, "of a type without a runtime array");
}

spvb_id spvb_load(spvb_module *module, spvb_place place)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);

    if (!step) {
        return SPVB_NO_ID;
    }
    if (step->is_direct) {
        return spvb_code(module, SpvOpLoad, step->type, SPVB_WORDS(step->operand));
    }
    if (spvb_is_in_memory(step) &&
        !(check_has_value(module, step) && spvb_check_readable(module, step))) {
        return SPVB_NO_ID;
    }
    spvb_id value = load(module, step);
    return spvb_failed(module) ? SPVB_NO_ID : value;
}

void spvb_store(spvb_module *module, spvb_place place, spvb_id value)
{
    const spvb_step *step = spvb_enter_place(module, __func__, "place", place);
    spvb_id type = step ? spvb_check_value(module, "value", &value) : SPVB_NO_ID;

    if (!type) {
        return;
    }
    if (step->is_direct && type == step->type) {
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(step->operand, value));
        return;
    }
    if (!check_has_value(module, step) || !spvb_check_writable(module, step)) {
        return;
    }
    /* What the lower layer loaded from such a place can go back as it is. */
    bool fits = type == step->type || (type == step->stored && spvb_is_aggregate(module, type));
    if (fits || spvb_check_value_of(module, "value", &value, spvb_plain_type(module, step->type))) {
        store(module, step, value);
    }
}
