/* Buffer pointers and inline SPIR-V. check/vulkan/vulkan.h says how a program holds them. */
#ifndef SPVB_HLSL_EMIT_VULKAN_H
#define SPVB_HLSL_EMIT_VULKAN_H

#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/emitter.h"

typedef struct hlsl_vulkan_state {
    spvb_map pointers; /* What is pointed at -> its hlsl_pointer_type. */
    spvb_map measured; /* The numbers of the types whose extents are checked. */
    bool has_sized_types;
} hlsl_vulkan_state;

/* pointers.c */

spvb_id spvb_hlsl_pointer_type(hlsl_emitter *emitter, const hlsl_type *pointer);

/* An HLSL_CONVERT to or from a pointer, whose operand has this value. */
spvb_id spvb_hlsl_convert_pointer(hlsl_emitter *emitter, const hlsl_type *from, const hlsl_type *to,
                                  spvb_id value);

/* An HLSL_CONTENTS of a pointer, which has this value. */
hlsl_reference *spvb_hlsl_pointee(hlsl_emitter *emitter, const hlsl_expression *contents,
                                  spvb_id address);

/* spirv_types.c */

spvb_id spvb_hlsl_vulkan_type(hlsl_emitter *emitter, const hlsl_type *type);

/* Reports a vk::SpirvType in a buffer, unless it has its natural size and alignment. */
void spvb_hlsl_check_extents(hlsl_emitter *emitter, const hlsl_type *type, hlsl_span span);

/* instructions.c */

/* Appends a constant or a string as a literal operand. */
void spvb_hlsl_push_literal(hlsl_emitter *emitter, spvb_word_array *words,
                            const hlsl_expression *constant);

spvb_id spvb_hlsl_emit_instruction(hlsl_emitter *emitter, const hlsl_expression *call);

/* attributes.c */

/* Adds the capabilities and extensions that attributes ask for, and gives their decorations to `id`
 * unless it is SPVB_NO_ID. */
void spvb_hlsl_apply_attributes(hlsl_emitter *emitter, const hlsl_attribute *attributes,
                                spvb_id id);

/* The same for the fields of a struct, or the members of a block. */
void spvb_hlsl_apply_member_attributes(hlsl_emitter *emitter, const hlsl_attribute *attributes,
                                       spvb_id type, uint32_t member);

/* For a variable whose attributes give its storage class or make it a built-in. Each entry point
 * has its own variable for a built-in. */
bool spvb_hlsl_has_explicit_storage(const hlsl_variable *variable);
bool spvb_hlsl_is_builtin(const hlsl_variable *variable);
spvb_place spvb_hlsl_declare_in_storage(hlsl_emitter *emitter, const hlsl_variable *variable);

#endif
