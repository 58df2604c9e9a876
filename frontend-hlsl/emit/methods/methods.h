/* What the methods of resources share. */
#ifndef SPVB_HLSL_EMIT_METHODS_METHODS_H
#define SPVB_HLSL_EMIT_METHODS_METHODS_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

/* A call whose operands are evaluated. The method's signature has a letter for each. */
typedef struct hlsl_method_call {
    hlsl_emitter *emitter;
    spvb_module *module;
    const hlsl_expression *expression;
    const hlsl_method *method;
    const hlsl_object *object;
    /* Operand i is in `resources[i]` if it is a resource, and otherwise in `values[i]`. For an
     * HLSL_OUTPUT, the method sets `values[i]`. */
    hlsl_resource *resources;
    spvb_id *values;
} hlsl_method_call;

/* The value of the first argument that has this letter in the signature, or NULL. check/objects.h
 * lists the letters. */
spvb_id *spvb_hlsl_argument(const hlsl_method_call *call, char letter);

/* textures.c */
spvb_id spvb_hlsl_sample(const hlsl_method_call *call);
spvb_id spvb_hlsl_gather(const hlsl_method_call *call);
spvb_id spvb_hlsl_load_texel(const hlsl_method_call *call);
spvb_id spvb_hlsl_level_of_detail(const hlsl_method_call *call);
spvb_id spvb_hlsl_texture_size(const hlsl_method_call *call);
spvb_id spvb_hlsl_sample_position(const hlsl_method_call *call);

/* texels.c */
spvb_id spvb_hlsl_from_channels(hlsl_emitter *emitter, const hlsl_type *type, spvb_id channels);
spvb_image_operation spvb_hlsl_texel_reader(const hlsl_object *texture);
hlsl_reference *spvb_hlsl_texel_reference(hlsl_emitter *emitter, const hlsl_expression *access,
                                          hlsl_resource texture, const spvb_id *operands);

/* byte_buffers.c */
spvb_id spvb_hlsl_load_bytes(const hlsl_method_call *call);
spvb_id spvb_hlsl_store_bytes(const hlsl_method_call *call);
spvb_id spvb_hlsl_atomic_on_bytes(const hlsl_method_call *call);

#endif
