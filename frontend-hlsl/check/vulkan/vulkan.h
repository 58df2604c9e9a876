/* Buffer pointers and inline SPIR-V, after proposals 0010 and 0011 of hlsl-specs.
 *
 * Their types are objects that are plain data. A pointer is made, cast and tested by HLSL_CONVERT,
 * and what it points at is its HLSL_CONTENTS. Raw loads and stores are written with these. */
#ifndef SPVB_HLSL_CHECK_VULKAN_H
#define SPVB_HLSL_CHECK_VULKAN_H

#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/check/objects.h"

/* type_arguments.c */

const hlsl_type *spvb_hlsl_instantiate_vulkan_type(hlsl_checker *checker, const hlsl_object *object,
                                                   hlsl_arguments arguments, hlsl_span span);

/* Keeps the attributes of a struct or an alias, for when its type is used. */
void spvb_hlsl_add_type_attributes(hlsl_checker *checker, const hlsl_type *type,
                                   const syntax_attribute *syntax);

/* buffer_pointers.c */

/* The cast, if it is between a pointer and a number. Otherwise NULL. */
hlsl_expression *spvb_hlsl_cast_pointer(hlsl_checker *checker, hlsl_expression *value,
                                        const hlsl_type *type, hlsl_span span);

/* `pointer.Get()` */
hlsl_expression *spvb_hlsl_check_pointer_get(hlsl_checker *checker, hlsl_expression *pointer,
                                             const hlsl_call_site *call);

/* A call whose kind is HLSL_INTRINSIC_POINTER_CAST, or HLSL_INTRINSIC_RAW_ACCESS. */
hlsl_expression *spvb_hlsl_check_pointer_cast(hlsl_checker *checker, const hlsl_intrinsic *row,
                                              const hlsl_call_site *call);
hlsl_expression *spvb_hlsl_check_raw_access(hlsl_checker *checker, const hlsl_intrinsic *row,
                                            const hlsl_call_site *call);

/* instruction_calls.c */

/* Whether a call of it is an HLSL_INSTRUCTION. */
bool spvb_hlsl_is_instruction(const hlsl_function *function);

/* The argument for a [[vk::ext_reference]] parameter, which is the l-value itself. */
hlsl_expression *spvb_hlsl_pass_reference(hlsl_checker *checker, hlsl_expression *value,
                                          const hlsl_type *type);

/* `values` may lack those that have defaults. */
hlsl_expression *spvb_hlsl_check_instruction(hlsl_checker *checker, hlsl_function *function,
                                             hlsl_expressions values, hlsl_span span);
hlsl_expression *spvb_hlsl_check_execution_mode(hlsl_checker *checker, const hlsl_intrinsic *row,
                                                const hlsl_call_site *call);

/* spirv_attributes.c */

/* Checks the attributes, and changes the declaration as they say. */
void spvb_hlsl_check_vulkan_variable(hlsl_checker *checker, hlsl_variable *variable);

#endif
