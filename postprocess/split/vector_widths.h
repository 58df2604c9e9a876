/* Which widths of vector a module may keep, and the declarations that go with them. */
#ifndef SPVB_POSTPROCESS_SPLIT_VECTOR_WIDTHS_H
#define SPVB_POSTPROCESS_SPLIT_VECTOR_WIDTHS_H

#include "postprocess/pass.h"

static inline bool spvb_is_core_width(uint32_t lanes)
{
    return lanes >= 2 && lanes <= 4;
}

/* Whether SPV_EXT_long_vector is on. */
bool spvb_keeps_every_width(const spvb_pass *pass);

/* Whether OpTypeVectorIdEXT is the vector of SPV_NV_cooperative_vector, which has any width. */
bool spvb_has_cooperative_vectors(const spvb_pass *pass);

/* Whether it is a vector type that `wide-vectors` is about. */
bool spvb_is_plain_vector(const spvb_pass *pass, const spvb_instruction *type);

bool spvb_keeps_width(const spvb_pass *pass, uint32_t lanes);

/* Declares what the vectors that stay need, and drops what the target cannot have. */
void spvb_declare_widths(spvb_pass *pass);

#endif
