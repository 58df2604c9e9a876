/* Passing by reference. SPIR-V cannot pass a pointer into a buffer, into groupshared memory or into
 * a part of a variable. So such an argument is described as an access path, and the function is
 * specialized for it: it takes only the path's indices, and walks the path itself.
 *
 *     void bump(inout uint n) { n++; }      void bump(uint i, uint j) { rows[i].cells[j]++; }
 *     bump(rows[a].cells[2]);               bump(a, 2);
 *
 * All calls whose paths differ only in those indices share one function. SPIR-V can pass a pointer
 * to a whole static, so that is passed too, and all statics of one type share a function. */
#ifndef SPVB_HLSL_EMIT_CALLS_ACCESS_PATHS_H
#define SPVB_HLSL_EMIT_CALLS_ACCESS_PATHS_H

#include "frontend-hlsl/emit/bodies/bodies.h"

/* The same memory as the type `shape`, or else a `swizzle`, or else the part at `index`, or else
 * part number `field`. */
typedef struct hlsl_path_step {
    const hlsl_type *shape;
    const hlsl_expression *swizzle;
    uint32_t field;
    spvb_id index;
} hlsl_path_step;

/* How the index into an array of buffers reaches the function. To pass a constant one would ask the
 * device for dynamic indexing, so that is done only for an array that implies it. */
typedef enum hlsl_buffer_index {
    HLSL_INDEX_IS_FIXED,
    HLSL_INDEX_IS_UNIFORM,
    HLSL_INDEX_MAY_DIVERGE,
} hlsl_buffer_index;

/* It starts at one of `global`, `stage_memory` and `access`. */
struct hlsl_access_path {
    const hlsl_variable *global;
    spvb_id address;              /* If there is one, `global` stands for any static of its type. */
    hlsl_reference *stage_memory; /* What a parameter of the entry function stands for. */
    const hlsl_expression *access; /* An HLSL_ELEMENT or HLSL_CONTENTS of a buffer or a pointer. */
    hlsl_choice buffer;
    hlsl_buffer_index buffer_index;
    spvb_id operand; /* The index of the element, or the pointer. */
    SPVB_ARRAY(hlsl_path_step) steps;
};

/* Whether DXC would pass a pointer to an l-value: not to a bit-field, to a swizzle of several lanes
 * or to one of a matrix. */
bool spvb_hlsl_is_addressable(const hlsl_expression *lvalue);

/* Whether it is also memory that outlives the call, which a local and a texel are not. */
bool spvb_hlsl_has_path(hlsl_emitter *emitter, const hlsl_expression *lvalue);

/* Of an l-value that has a path: whether that starts at a static. */
bool spvb_hlsl_is_in_static(hlsl_emitter *emitter, const hlsl_expression *lvalue);

/* Evaluates the indices of an l-value that has a path. `type` is its own, or one that it can be
 * reshaped to. */
hlsl_access_path *spvb_hlsl_emit_path(hlsl_emitter *emitter, const hlsl_expression *lvalue,
                                      const hlsl_type *type);

/* The reference that a path leads to, which remembers it. */
hlsl_reference *spvb_hlsl_follow_path(hlsl_emitter *emitter, const hlsl_access_path *path);

/* Appends the values that a call passes for a path. */
void spvb_hlsl_list_path_values(hlsl_emitter *emitter, const hlsl_access_path *path,
                                hlsl_ids *values);

/* The path as the open function sees it. Its values are the parameters from `next` on, which
 * advances past them. */
hlsl_access_path *spvb_hlsl_receive_path(hlsl_emitter *emitter, const hlsl_access_path *path,
                                         uint32_t *next);

/* Appends words that are equal for two paths if one function can serve both. */
void spvb_hlsl_append_path_key(hlsl_emitter *emitter, const hlsl_access_path *path,
                               spvb_word_array *key);

#endif
