/* Converts a value between a plain type and a stored one, for a load or a store.
 *
 * From SPIR-V 1.4 on, OpCopyLogical does that if the types differ only in layout. Otherwise the
 * value is taken apart and put together again. For a large type that code goes into a function,
 * with a loop for an array, so that it grows with the type's declaration and not with its size.
 *
 * Mesa 22 crashes on an OpCopyLogical between structs whose names or members' names differ, and
 * makes up a name for a block that has none. So a block is converted member by member, and each
 * copy of another struct's type has the names of the original. */
#include "builder/places/places.h"
#include "builder/values/values.h"

enum {
    MOST_INLINE_NODES = 40,
};

static bool has_copy_logical(const spvb_module *module)
{
    return module->version >= SPVB_SPIRV(1, 4);
}

/* Whether two types differ in nothing but layout, so that OpCopyLogical takes one to the other. */
static bool match_logically(spvb_module *module, spvb_id a, spvb_id b)
{
    SpvOp opcode = spvb_opcode_of(module, a);

    if (a == b || opcode != spvb_opcode_of(module, b) || !spvb_is_aggregate(module, a)) {
        return a == b;
    }
    if (spvb_is_block(module, a) || spvb_is_block(module, b)) {
        return false;
    }
    uint64_t key = spvb_key_pair(a, b);
    uint32_t known = spvb_map_get(&module->places->matches, key);
    if (known || spvb_failed(module)) {
        return known > 1;
    }
    uint32_t count = opcode == SpvOpTypeStruct ? spvb_part_count(module, a) : 1;
    bool match = true;
    for (uint32_t i = 0; match && i < count; i++) {
        match = match_logically(module, spvb_part_type(module, a, i), spvb_part_type(module, b, i));
    }
    spvb_map_set(&module->arena, &module->places->matches, key, 1U + match);
    return match;
}

static spvb_id convert_bools(spvb_module *module, spvb_id value, spvb_id from, spvb_id to)
{
    uint64_t bits = 0;

    if (spvb_constant_bits(module, value, &bits)) {
        return spvb_scalar_constant(module, to, bits);
    }
    if (spvb_shape_of(module, to).kind == SPVB_BOOL) {
        spvb_id zero = spvb_splat_bits(module, from, 0);
        return spvb_try_code(module, SpvOpINotEqual, to, SPVB_WORDS(value, zero));
    }
    spvb_id one = spvb_splat_bits(module, to, 1);
    spvb_id zero = spvb_splat_bits(module, to, 0);
    return spvb_try_code(module, SpvOpSelect, to, SPVB_WORDS(value, one, zero));
}

static spvb_id convert_parts(spvb_module *module, spvb_id value, spvb_id from, spvb_id to)
{
    uint32_t count = spvb_part_count(module, from);
    spvb_short_list list;
    spvb_id *parts = spvb_scratch_ids(module, &list, count);

    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] =
            spvb_convert_layout(module, spvb_part_of(module, value, i),
                                spvb_part_type(module, from, i), spvb_part_type(module, to, i));
    }
    return parts ? spvb_compose(module, to, (spvb_words){parts, count}) : SPVB_NO_ID;
}

static spvb_id copy_logical(spvb_module *module, spvb_id value, spvb_id to)
{
    return spvb_value_type(module, value) == to
               ? value
               : spvb_try_code(module, SpvOpCopyLogical, to, SPVB_WORDS(value));
}

static void start_block(spvb_module *module, spvb_id label)
{
    spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
}

/* A Function variable for an array. Up to SPIR-V 1.4 its type may have a layout. From 1.4 on,
 * OpCopyLogical can drop the layout, so the variable gets none. */
static spvb_id add_array_variable(spvb_module *module, spvb_id type)
{
    const SpvStorageClass storage = SpvStorageClassFunction;

    type = has_copy_logical(module) ? spvb_type_without_layout(module, type) : type;
    return spvb_allow_aliases(module, spvb_code(module, SpvOpVariable,
                                                spvb_pointer_type(module, storage, type),
                                                SPVB_WORDS(storage)));
}

static spvb_id type_in(const spvb_module *module, spvb_id pointer)
{
    return spvb_pointee(module, spvb_value_type(module, pointer));
}

static spvb_id element_in(spvb_module *module, spvb_id variable, spvb_id index)
{
    spvb_id element = spvb_part_type(module, type_in(module, variable), 0);

    return spvb_code(module, SpvOpAccessChain,
                     spvb_pointer_type(module, SpvStorageClassFunction, element),
                     SPVB_WORDS(variable, index));
}

static void convert_element(spvb_module *module, spvb_id source, spvb_id target, spvb_id index)
{
    spvb_id from = element_in(module, source, index);
    spvb_id to = element_in(module, target, index);
    spvb_id element = spvb_code(module, SpvOpLoad, type_in(module, from), SPVB_WORDS(from));

    element = spvb_convert_layout(module, element, type_in(module, from), type_in(module, to));
    spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(to, element));
}

/* The loop is one block, since an array has at least one element. */
static spvb_id convert_in_loop(spvb_module *module, spvb_id value, spvb_id from, spvb_id to)
{
    spvb_id entry = module->cursor->result;
    spvb_id source = add_array_variable(module, from);
    spvb_id target = add_array_variable(module, to);
    spvb_id length = spvb_length_id(module, from);
    spvb_id counter = spvb_value_type(module, length);
    spvb_id loop = spvb_new_id(module);
    spvb_id next = spvb_new_id(module);
    spvb_id merge = spvb_new_id(module);

    value = copy_logical(module, value, type_in(module, source));
    spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(source, value));
    spvb_code(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(loop));

    start_block(module, loop);
    spvb_id index =
        spvb_code(module, SpvOpPhi, counter,
                  SPVB_WORDS(spvb_scalar_constant(module, counter, 0), entry, next, loop));
    convert_element(module, source, target, index);
    spvb_code_as(module, SpvOpIAdd, counter, next,
                 SPVB_WORDS(index, spvb_scalar_constant(module, counter, 1)));
    spvb_id goes_on =
        spvb_code(module, SpvOpULessThan, spvb_bool_type(module), SPVB_WORDS(next, length));
    spvb_code(module, SpvOpLoopMerge, SPVB_NO_ID, SPVB_WORDS(merge, loop, SpvLoopControlMaskNone));
    spvb_code(module, SpvOpBranchConditional, SPVB_NO_ID, SPVB_WORDS(goes_on, loop, merge));

    start_block(module, merge);
    value = spvb_code(module, SpvOpLoad, type_in(module, target), SPVB_WORDS(target));
    return copy_logical(module, value, to);
}

static void build_converter(spvb_module *module, spvb_converter converter)
{
    const char *call = module->activity;
    spvb_id from = converter.from;
    spvb_id to = converter.to;
    spvb_id type = spvb_declare(module, SpvOpTypeFunction, SPVB_NO_ID, SPVB_WORDS(to, from));

    if (spvb_failed(module) ||
        !spvb_open_function_as(module, to, converter.function,
                               SPVB_WORDS(SpvFunctionControlMaskNone, type))) {
        return;
    }
    spvb_id value = spvb_code(module, SpvOpFunctionParameter, from, SPVB_NO_WORDS);
    start_block(module, spvb_new_id(module));
    value = spvb_is_array(module, from) ? convert_in_loop(module, value, from, to)
                                        : convert_parts(module, value, from, to);
    spvb_code(module, SpvOpReturnValue, SPVB_NO_ID, SPVB_WORDS(value));
    spvb_close_function(module);
    module->activity = call;
}

/* One converter may need others. They are queued and built by the outermost call, so that a deeply
 * nested type takes no deep recursion. */
static spvb_id add_converter(spvb_module *module, spvb_id from, spvb_id to)
{
    spvb_place_state *places = module->places;
    spvb_converter converter = {spvb_new_id(module), from, to};

    spvb_map_set(&module->arena, &places->converters, spvb_key_pair(from, to), converter.function);
    if (SPVB_PUSH(&module->arena, &places->queue, converter) && places->queue.count == 1) {
        for (uint32_t i = 0; i < places->queue.count; i++) {
            build_converter(module, places->queue.items[i]);
        }
        places->queue.count = 0;
    }
    return converter.function;
}

static spvb_id call_converter(spvb_module *module, spvb_id value, spvb_id from, spvb_id to)
{
    spvb_id function = spvb_map_get(&module->places->converters, spvb_key_pair(from, to));

    function = function ? function : add_converter(module, from, to);
    return spvb_try_code(module, SpvOpFunctionCall, to, SPVB_WORDS(function, value));
}

static bool is_scalar_or_vector(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);

    return shape.kind && !shape.columns;
}

spvb_id spvb_convert_layout(spvb_module *module, spvb_id value, spvb_id from, spvb_id to)
{
    if (from == to || !spvb_places(module)) {
        return value;
    }
    if (spvb_is_unwrapped(module, from, to)) {
        return spvb_convert_layout(module, spvb_part_of(module, value, 0),
                                   spvb_part_type(module, from, 0), to);
    }
    if (spvb_is_unwrapped(module, to, from)) {
        spvb_id part = spvb_convert_layout(module, value, from, spvb_part_type(module, to, 0));
        return spvb_compose(module, to, SPVB_WORDS(part));
    }
    if (is_scalar_or_vector(module, from) && is_scalar_or_vector(module, to)) {
        return convert_bools(module, value, from, to);
    }
    spvb_contents source = spvb_contents_of(module, from);
    spvb_contents target = spvb_contents_of(module, to);
    if (has_copy_logical(module) && !(source.holds & SPVB_HOLDS_RELAXED) &&
        match_logically(module, from, to)) {
        return copy_logical(module, value, to);
    }
    return source.node_count > MOST_INLINE_NODES && target.node_count > MOST_INLINE_NODES
               ? call_converter(module, value, from, to)
               : convert_parts(module, value, from, to);
}
