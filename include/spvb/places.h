/* Places: what a language calls l-values.
 *
 * A place is a variable, and then any number of fields, indices and swizzles. It is a small value
 * that the caller holds, copies and uses as often as it likes. Making one emits no code; a load, a
 * store or an atomic does, so the values that it was made from must still be usable there. */
#ifndef SPVB_PLACES_H
#define SPVB_PLACES_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

/* A zeroed one is no place, which is what a call that fails returns. */
typedef struct spvb_place {
    uint32_t handle;
} spvb_place;

/* A local of the open function that needs no memory. A store sets its value and a load gets it,
 * with an OpPhi wherever paths with different values meet. It has no address. It becomes undefined
 * each time control passes the point where it is made, as in each iteration of a loop. An array or
 * matrix that is indexed at run time is better off in a variable. */
SPVB_API spvb_place spvb_local(spvb_module *module, const char *name, spvb_id type);

/* A variable in memory: of the open function for SpvStorageClassFunction, otherwise a global.
 * `initializer` is SPVB_NO_ID or its first value, which for a global is a constant. */
SPVB_API spvb_place spvb_variable(spvb_module *module, const char *name, SpvStorageClass storage,
                                  spvb_id type, spvb_id initializer);

/* A value as a place that can only be read, so that r-values take the same path as l-values. */
SPVB_API spvb_place spvb_temporary(spvb_module *module, spvb_id value);

/* What a pointer points at: a parameter, a buffer's address, or a variable of a loaded module. */
SPVB_API spvb_place spvb_dereference(spvb_module *module, spvb_id pointer);

/* The same for an address that is a multiple of `alignment`, a power of two, which lets a driver
 * use wider loads and stores. Any address counts as aligned for the scalars that it points at. */
SPVB_API spvb_place spvb_dereference_aligned(spvb_module *module, spvb_id pointer,
                                             uint32_t alignment);

/* C's `pointer + count`, where `count` is any integer. To index a pointer, dereference this.
 *
 * An address moves as through an array in its pointee's layout. A scalar, a vector or an address
 * has no layout of its own and moves by its size, so a vector of 3 lanes must be put in a struct. A
 * shader's other pointers must stay within the array that they point into.
 *
 * In a shader a `count` of 32 bits is taken as signed, so give 64 for 2^31 steps or more. */
SPVB_API spvb_id spvb_offset_pointer(spvb_module *module, spvb_id pointer, spvb_id count);

/* A member of a struct or block, or by a literal index an element, a column or a lane. */
SPVB_API spvb_place spvb_field(spvb_module *module, spvb_place place, uint32_t index);

/* An element, a column or a lane. `index` is an integer value. A constant that is out of range is
 * an error, unless a branch may skip the code. */
SPVB_API spvb_place spvb_index(spvb_module *module, spvb_place place, spvb_id index);

/* Lanes of a vector or a scalar, named from "xyzw", from "rgba", or by "s" and hexadecimal digits,
 * as in "s0f7". One lane is a scalar. A store changes those lanes only, which must all differ. */
SPVB_API spvb_place spvb_swizzle(spvb_module *module, spvb_place place, const char *lanes);

/* A texel of a storage image, for atomics. `sample` is SPVB_NO_ID unless it is multisampled. */
SPVB_API spvb_place spvb_texel(spvb_module *module, spvb_place image, spvb_id coordinate,
                               spvb_id sample);

/* The plain type of the values that a place holds. */
SPVB_API spvb_id spvb_place_type(spvb_module *module, spvb_place place);

/* A store to an input, a uniform buffer, a temporary or what is declared read-only, even in part,
 * is an error. So is a load of what is write-only. */
SPVB_API spvb_id spvb_load(spvb_module *module, spvb_place place);
SPVB_API void spvb_store(spvb_module *module, spvb_place place, spvb_id value);

/* A pointer to the place, for the lower layer. For a whole variable it is the variable's id, which
 * costs no code, takes decorations, and can be passed to a function. Locals, temporaries and
 * swizzles have no address. */
SPVB_API spvb_id spvb_address(spvb_module *module, spvb_place place);

/* The storage class of that pointer, or SpvStorageClassMax if the place has no address. */
SPVB_API SpvStorageClass spvb_place_storage(spvb_module *module, spvb_place place);

/* How many elements a buffer's runtime array has, as a 32-bit unsigned integer. */
SPVB_API spvb_id spvb_array_length(spvb_module *module, spvb_place array);

typedef enum spvb_atomic_operation {
    SPVB_ATOMIC_LOAD,  /* `value` is SPVB_NO_ID. */
    SPVB_ATOMIC_STORE, /* Returns SPVB_NO_ID. */
    SPVB_ATOMIC_EXCHANGE,
    SPVB_ATOMIC_ADD,
    SPVB_ATOMIC_SUBTRACT,
    SPVB_ATOMIC_MINIMUM,
    SPVB_ATOMIC_MAXIMUM,
    SPVB_ATOMIC_AND,
    SPVB_ATOMIC_OR,
    SPVB_ATOMIC_XOR
} spvb_atomic_operation;

/* These return what the place held before. They are relaxed, and their scope is the workgroup or
 * the device, whichever can see the place. For other semantics, pass spvb_address to an emitter. */
SPVB_API spvb_id spvb_atomic(spvb_module *module, spvb_atomic_operation operation, spvb_place place,
                             spvb_id value);
SPVB_API spvb_id spvb_atomic_compare_exchange(spvb_module *module, spvb_place place,
                                              spvb_id expected, spvb_id value);

#endif
