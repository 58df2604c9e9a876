/* Passing by reference, through access paths.
 *
 * SPIR-V cannot pass a pointer into a buffer, into groupshared memory or into a part of a variable.
 * So such an argument is described as an access path: a root, and the fields and indices that lead
 * from it. The function is specialized for the path. It takes only the indices as parameters, and
 * follows the path itself:
 *
 *     HLSL                                  as emitted
 *     void bump(inout uint n) { n++; }      void bump(uint i, uint j) { rows[i].cells[j]++; }
 *     bump(rows[a].cells[2]);               bump(a, 2);
 *
 * Calls whose paths differ only in those indices share one function. SPIR-V can pass a pointer to a
 * whole static, so that is a parameter too, and all statics of one type share a function. */
#ifndef SPVB_HLSL_EMIT_CALLS_ACCESS_PATHS_H
#define SPVB_HLSL_EMIT_CALLS_ACCESS_PATHS_H

#include "frontend-hlsl/emit/bodies/bodies.h"

/* One step of a path. The first field that is set decides: `shape` views the same memory as another
 * type, `swizzle` selects lanes, `index` a part at run time, and otherwise `field` a constant
 * part. */
typedef struct hlsl_path_step {
    const hlsl_type *shape;
    const hlsl_expression *swizzle;
    uint32_t field;
    spvb_id index;
} hlsl_path_step;

/* How the index into an array of buffers reaches the function. A constant index is built into the
 * specialization, since as a parameter it would need the device's dynamic indexing. It is passed
 * only for an array that needs that feature anyway. */
typedef enum hlsl_buffer_index {
    HLSL_INDEX_IS_FIXED,    /* A constant, built in. */
    HLSL_INDEX_IS_UNIFORM,  /* A constant, passed. */
    HLSL_INDEX_MAY_DIVERGE, /* Passed, and perhaps NonUniform. */
} hlsl_buffer_index;

/* Its root is one of `global`, `stage_memory` and `access`. */
struct hlsl_access_path {
    const hlsl_variable *global;
    /* If set, a pointer to a static, of which `global` gives only the type. */
    spvb_id address;
    hlsl_reference *stage_memory;  /* What a parameter of the entry function stands for. */
    const hlsl_expression *access; /* An HLSL_ELEMENT or HLSL_CONTENTS of a buffer or a pointer. */
    hlsl_choice buffer;
    hlsl_buffer_index buffer_index;
    spvb_id operand; /* Of `access`: the element's index, or the pointer. */
    SPVB_ARRAY(hlsl_path_step) steps;
};

/* Whether DXC would pass a pointer to an l-value. It copies a bit-field, a swizzle of several
 * lanes, and a swizzle of a matrix. */
bool spvb_hlsl_is_addressable(const hlsl_expression *lvalue);

/* Whether it is addressable and has a root. A local and a texel have none. */
bool spvb_hlsl_has_path(hlsl_emitter *emitter, const hlsl_expression *lvalue);

/* Whether the root of an l-value's path is a static. */
bool spvb_hlsl_is_in_static(hlsl_emitter *emitter, const hlsl_expression *lvalue);

/* Evaluates the indices of an l-value that has a path. `type` is its own, or one that it can be
 * reshaped to. */
hlsl_access_path *spvb_hlsl_emit_path(hlsl_emitter *emitter, const hlsl_expression *lvalue,
                                      const hlsl_type *type);

/* The reference that a path leads to. It remembers the path, so that it can be passed on. */
hlsl_reference *spvb_hlsl_follow_path(hlsl_emitter *emitter, const hlsl_access_path *path);

/* Appends the values that a call passes for a path. */
void spvb_hlsl_list_path_values(hlsl_emitter *emitter, const hlsl_access_path *path,
                                hlsl_ids *values);

/* The callee's side: a copy of the path whose values are the open function's parameters, from
 * number `next` on. Advances `next` past them. */
hlsl_access_path *spvb_hlsl_receive_path(hlsl_emitter *emitter, const hlsl_access_path *path,
                                         uint32_t *next);

/* Appends a key that is equal for two paths if one function can serve both. */
void spvb_hlsl_append_path_key(hlsl_emitter *emitter, const hlsl_access_path *path,
                               spvb_word_array *key);

#endif
