/* Compares two structs or arrays, leaf by leaf. For a large type that code goes into a function,
 * with a loop for an array, so that it grows with the type's declaration and not with its size. */
#include "builder/places/places.h"
#include "builder/values/values.h"

#include <spvb/flow.h>
#include <spvb/values.h>

enum {
    MOST_INLINE_NODES = 40,
};

static spvb_id equal(spvb_module *module, spvb_id a, spvb_id b, spvb_map *compared);

/* `compared` memoizes pairs of constants, since a constant that nests others several times has
 * exponentially many leaves. */
static spvb_id equal_parts(spvb_module *module, spvb_id a, spvb_id b, spvb_map *compared)
{
    spvb_id type = spvb_value_type(module, a);
    uint32_t count = spvb_part_count(module, type);
    spvb_id all = spvb_map_get(compared, spvb_key_pair(a, b));

    if (all) {
        return all;
    }
    /* Such an array comes here only as a constant that cannot list its elements: it repeats one. */
    if (spvb_is_array(module, type) && (!count || count >= SPVB_LIMIT_INSTRUCTION_WORDS)) {
        count = 1;
    }
    for (uint32_t i = 0; i < count && !spvb_failed(module); i++) {
        spvb_id left = spvb_part_of(module, a, i);
        spvb_id part = equal(module, left, spvb_part_of(module, b, i), compared);
        all = i ? spvb_and(module, all, part) : part;
    }
    all = count ? all : spvb_constant_bool(module, true);
    spvb_map_set(&module->arena, compared, spvb_key_pair(a, b), all);
    return all;
}

static spvb_id equal_in_loop(spvb_module *module, spvb_id a, spvb_id b, spvb_map *compared)
{
    spvb_id type = spvb_value_type(module, a);
    spvb_id length = spvb_length_id(module, type);
    spvb_id counter_type = spvb_value_type(module, length);
    spvb_place left = spvb_variable(module, NULL, SpvStorageClassFunction, type, a);
    spvb_place right = spvb_variable(module, NULL, SpvStorageClassFunction, type, b);
    spvb_place counter = spvb_local(module, NULL, counter_type);

    spvb_store(module, counter, spvb_constant_uint(module, counter_type, 0));
    spvb_loop(module);
    spvb_id index = spvb_load(module, counter);
    spvb_id element = spvb_load(module, spvb_index(module, left, index));
    spvb_id is_equal =
        equal(module, element, spvb_load(module, spvb_index(module, right, index)), compared);
    spvb_if(module, spvb_not(module, is_equal));
    spvb_return(module, is_equal);
    spvb_end_if(module);
    spvb_id next = spvb_add(module, index, spvb_constant_uint(module, counter_type, 1));
    spvb_store(module, counter, next);
    spvb_end_loop_while(module, spvb_less(module, next, length));
    return spvb_constant_bool(module, true);
}

/* The function is in no source, so it gets no debug info. */
static spvb_id define_comparison(spvb_module *module, spvb_id type)
{
    struct spvb_debug_state *debug = module->debug;
    const spvb_id parameters[] = {type, type};
    spvb_map compared = {0};

    module->debug = NULL;
    spvb_id function = spvb_function(module, NULL, spvb_bool_type(module), parameters, 2);
    spvb_function_begin(module, function);
    spvb_id a = spvb_parameter(module, 0);
    spvb_id b = spvb_parameter(module, 1);
    spvb_return(module, spvb_is_array(module, type) ? equal_in_loop(module, a, b, &compared)
                                                    : equal_parts(module, a, b, &compared));
    spvb_function_end(module);
    module->debug = debug;
    spvb_map_clear(&module->arena, &compared);
    return function;
}

static spvb_id equal(spvb_module *module, spvb_id a, spvb_id b, spvb_map *compared)
{
    spvb_id type = spvb_value_type(module, a);

    if (!spvb_is_aggregate(module, type) || spvb_failed(module)) {
        return spvb_all(module, spvb_equal(module, a, b));
    }
    if (spvb_contents_of(module, type).node_count <= MOST_INLINE_NODES ||
        spvb_are_plain_constants(module, SPVB_WORDS(a, b))) {
        return equal_parts(module, a, b, compared);
    }
    if (!module->cursor) {
        return spvb_try_code(module, SpvOpFunctionCall, SPVB_NO_ID, SPVB_NO_WORDS);
    }
    spvb_id function = spvb_map_get(&module->types->comparisons, type);
    if (!spvb_is_defined(module, function)) {
        function = define_comparison(module, type);
        spvb_map_set(&module->arena, &module->types->comparisons, type, function);
    }
    return spvb_call(module, function, (const spvb_id[]){a, b}, 2);
}

spvb_id spvb_aggregates_equal(spvb_module *module, spvb_id a, spvb_id b)
{
    spvb_id type = spvb_check_value(module, "a", &a);
    spvb_map compared = {0};

    if (!type || !spvb_check_value_of(module, "b", &b, type)) {
        return SPVB_NO_ID;
    }
    if (spvb_holds(module, type, SPVB_HOLDS_OPAQUE | SPVB_HOLDS_RUNTIME_ARRAY)) {
        return spvb_fail_type(module, "a", type, "made of numbers and bools");
    }
    /* What the lower layer has loaded from a buffer has a stored type, which no variable takes. */
    spvb_id plain = spvb_plain_type(module, type);
    a = spvb_convert_layout(module, a, type, plain);
    b = spvb_convert_layout(module, b, type, plain);

    spvb_id result = equal(module, a, b, &compared);
    spvb_map_clear(&module->arena, &compared);
    return result;
}
