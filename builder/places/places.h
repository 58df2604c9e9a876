/* Places, the builder's l-values. A place is a chain of steps that leads back to a root:
 *
 *     lights[i].color.xy      ROOT_POINTER <- STEP_INDEX i <- STEP_PART 1 <- STEP_SWIZZLE xy
 *
 * Steps are immutable, so places share their common prefix. Making one emits no code: a load or a
 * store turns the whole chain into one OpAccessChain, or for a root that is an SSA value into
 * OpCompositeExtract or OpCompositeInsert. */
#ifndef SPVB_BUILDER_PLACES_PLACES_H
#define SPVB_BUILDER_PLACES_PLACES_H

#include "builder/types/types.h"

#include <spvb/places.h>

/* The comments say what the step's `operand` is. */
typedef enum spvb_step_kind {
    SPVB_ROOT_POINTER,   /* The pointer. */
    SPVB_ROOT_LOCAL,     /* The number of the local. */
    SPVB_ROOT_TEMPORARY, /* The value. */
    SPVB_STEP_PART,      /* A literal index. */
    SPVB_STEP_INDEX,     /* An index that is a value. */
    SPVB_STEP_SWIZZLE,   /* How many lanes, at least 2. No step has one as its parent. */
    SPVB_STEP_TEXEL,     /* The coordinate. */
} spvb_step_kind;

typedef struct spvb_step spvb_step;
struct spvb_step {
    const spvb_step *parent;
    /* Where its access chain starts: at the root, if that is a pointer. In an SSA value, at the
     * first array or matrix that is indexed at run time, which has to be spilled to a variable.
     * Otherwise NULL. */
    const spvb_step *base;
    union {
        const uint32_t *lanes; /* Of a swizzle. */
        spvb_id lane_table;    /* Of an index into a swizzle: its lanes, as a constant. */
        uint32_t alignment;    /* Of a root that is an address. */
        spvb_id sample;        /* Of a texel. */
    };
    spvb_step_kind kind;
    uint32_t operand;
    spvb_id type;            /* Plain, but stored for a block or an array of blocks. */
    spvb_id stored;          /* What a pointer to it points at. */
    SpvStorageClass storage; /* SpvStorageClassMax unless the root is a pointer. */
    spvb_id function;        /* The function that owns its root, or SPVB_NO_ID. */
    bool is_direct;          /* A whole variable that needs no check and no conversion. */
};

/* A function that converts between a plain and a stored type. See layout_conversion.c. */
typedef struct spvb_converter {
    spvb_id function;
    spvb_id from;
    spvb_id to;
} spvb_converter;

typedef struct spvb_place_state {
    SPVB_ARRAY(const spvb_step *) steps; /* A place's handle is its index here plus 1. */
    spvb_word_array path;                /* The operands of the access being put together. */
    spvb_map tables;                     /* A constant -> the global that holds it. */
    spvb_map spills;                     /* A function and a type -> a variable for any value. */
    spvb_map matches;                    /* Two types -> 2 if they match logically, or else 1. */
    spvb_map converters;                 /* Two types -> the function from one to the other. */
    SPVB_ARRAY(spvb_converter) queue;    /* The converters whose bodies are yet to be built. */
} spvb_place_state;

#define SPVB_NO_PLACE ((spvb_place){0})

/* SPVB_NO_ID outside functions, and in one that is only edited. */
static inline spvb_id spvb_open_function_id(const spvb_module *module)
{
    return module->open_functions.count ? SPVB_LAST(&module->open_functions).id : SPVB_NO_ID;
}

/* NULL if the module has failed. */
static inline spvb_place_state *spvb_places(spvb_module *module)
{
    if (!module->places) {
        module->places = SPVB_NEW(&module->arena, spvb_place_state, 1);
    }
    return spvb_failed(module) ? NULL : module->places;
}

static inline bool spvb_is_in_memory(const spvb_step *step)
{
    return step->storage != SpvStorageClassMax;
}

static inline const spvb_step *spvb_root_of(const spvb_step *step)
{
    while (step->parent) {
        step = step->parent;
    }
    return step;
}

/* spvb_enter for a call that takes a place. Returns its last step, or NULL if the call must do
 * nothing. */
static inline const spvb_step *spvb_enter_place(spvb_module *module, const char *call,
                                                const char *parameter, spvb_place place)
{
    if (!spvb_enter(module, call)) {
        return NULL;
    }
    if (!module->places || place.handle - 1 >= module->places->steps.count) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "`%s` is no place of this module", parameter);
        return NULL;
    }
    const spvb_step *step = module->places->steps.items[place.handle - 1];
    spvb_id open = spvb_open_function_id(module);
    if (step->function && open && step->function != open) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`%s` belongs to another function", parameter);
        return NULL;
    }
    return step;
}

/* Checks again a value that a step holds, since it may have been replaced or gone out of scope.
 * Returns the id to use, or SPVB_NO_ID after an error. */
static inline spvb_id spvb_held_value(spvb_module *module, spvb_id value)
{
    return spvb_check_value(module, "place", &value) ? value : SPVB_NO_ID;
}

spvb_place spvb_add_step(spvb_module *module, spvb_step step);

/* The step to a part, which is known to exist. */
spvb_step spvb_step_to_part(const spvb_module *module, const spvb_step *whole, uint32_t index);

/* Whether `type` is a vector of one lane or a matrix of one column that is stored as just that
 * part. An access chain then has no index for it. */
bool spvb_is_unwrapped(const spvb_module *module, spvb_id type, spvb_id stored);

/* spvb_variable, in the call that is open. */
spvb_place spvb_add_variable(spvb_module *module, const char *name, SpvStorageClass storage,
                             spvb_id type, spvb_id initializer);

/* The variable of a place that spvb_add_variable made, or SPVB_NO_ID for no place. */
static inline spvb_id spvb_variable_of(const spvb_module *module, spvb_place place)
{
    return place.handle ? module->places->steps.items[place.handle - 1]->operand : SPVB_NO_ID;
}

/* Decorates a new variable or parameter that holds buffer addresses as Aliased or AliasedPointer,
 * since SPIR-V wants each such one to say whether it may alias. Returns `variable`. */
spvb_id spvb_allow_aliases(spvb_module *module, spvb_id variable);

/* The value of a step's run-time index, as the instructions that take one want it. */
spvb_id spvb_index_of(spvb_module *module, const spvb_step *step);

/* Emits the access chain from `start`, which points at the step's base. */
spvb_id spvb_access_chain(spvb_module *module, const spvb_step *step, spvb_id start);

/* The same for a place in memory. Records an error for one that has no address. */
spvb_id spvb_pointer_to(spvb_module *module, const spvb_step *step);

/* These record an error unless the shader may do that to the place. */
bool spvb_check_readable(spvb_module *module, const spvb_step *step);
bool spvb_check_writable(spvb_module *module, const spvb_step *step);

/* A value of a plain type as one of a stored type, or the other way round. */
spvb_id spvb_convert_layout(spvb_module *module, spvb_id value, spvb_id from, spvb_id to);

#endif
