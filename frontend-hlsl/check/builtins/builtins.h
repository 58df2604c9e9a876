/* The types, constants and namespaces that HLSL declares itself. There is no prelude to parse: a
 * name is declared when a lookup first reaches its scope and asks for it. */
#ifndef SPVB_HLSL_CHECK_BUILTINS_H
#define SPVB_HLSL_CHECK_BUILTINS_H

#include "frontend-hlsl/check/checker_state.h"

bool spvb_hlsl_is_numeric_name(const hlsl_name *name);
/* NULL for any other name, and for a 16-bit type without -enable-16bit-types. */
const hlsl_type *spvb_hlsl_numeric_type_named(hlsl_checker *checker, const hlsl_name *name);
void spvb_hlsl_offer_numeric_names(spvb_suggestion *suggestion);
/* HLSL's name for a GLSL type such as `vec3` or `mat4`, for a hint. Otherwise NULL. */
const char *spvb_hlsl_name_for_glsl(hlsl_checker *checker, const hlsl_name *name);
/* Declares a built-in name of `std`. NULL if it has no such name. */
hlsl_symbol *spvb_hlsl_declare_standard(hlsl_checker *checker, hlsl_name *name);
const hlsl_type *spvb_hlsl_instantiate_is_same(hlsl_checker *checker, hlsl_arguments given,
                                               hlsl_span span);
/* Declares a built-in name in the outermost scope or in `vk`. NULL if that has no such name. */
hlsl_symbol *spvb_hlsl_declare_builtin(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name);
void spvb_hlsl_offer_builtins(spvb_suggestion *suggestion);

/* Reports an undeclared name that needs a flag, is GLSL's or is not implemented. False for any
 * other. */
bool spvb_hlsl_report_unavailable(hlsl_checker *checker, const syntax_path *path);

const hlsl_type *spvb_hlsl_instantiate_vector_or_matrix(hlsl_checker *checker,
                                                        hlsl_template_kind kind,
                                                        hlsl_arguments arguments, hlsl_span span);

#endif
