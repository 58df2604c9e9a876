/* Checks declarations, and the types and attributes in them. */
#ifndef SPVB_HLSL_CHECK_DECLARATIONS_H
#define SPVB_HLSL_CHECK_DECLARATIONS_H

#include "frontend-hlsl/check/names/names.h"

/* Types. */

/* Like spvb_hlsl_check_type, but the type may be incomplete, so a struct template is not
 * instantiated. */
hlsl_qualified spvb_hlsl_resolve_type(hlsl_checker *checker, const syntax_type *syntax);

hlsl_qualified spvb_hlsl_check_decltype(hlsl_checker *checker, const syntax_expression *syntax);
/* HLSL_ROW_MAJOR or HLSL_COLUMN_MAJOR if #pragma pack_matrix applies to the type that was just
 * resolved. Otherwise 0. */
uint32_t spvb_hlsl_packing_of(const hlsl_checker *checker, const syntax_type *syntax,
                              hlsl_qualified named);
/* Instantiates a struct's members if it has a definition. */
void spvb_hlsl_try_to_complete(hlsl_checker *checker, const hlsl_type *type);

/* Declarations. */

typedef enum hlsl_attribute_target {
    ON_IF = 1 << 0,
    ON_LOOP = 1 << 1,
    ON_FUNCTION = 1 << 2,
    ON_PARAMETER = 1 << 3,
    ON_FIELD = 1 << 4,
    ON_GLOBAL = 1 << 5,
    ON_LOCAL = 1 << 6,
    ON_BUFFER = 1 << 7,
    ON_TYPE = 1 << 8,
    ON_STATEMENT = 1 << 9,
    ON_SWITCH = 1 << 10,
} hlsl_attribute_target;

/* The checked attributes, followed by `rest`. */
const hlsl_attribute *spvb_hlsl_check_attributes(hlsl_checker *checker,
                                                 const syntax_attribute *syntax,
                                                 hlsl_attribute_target target,
                                                 const hlsl_attribute *rest);

void spvb_hlsl_check_declarations(hlsl_checker *checker, const syntax_declaration *syntax);
/* Returns the variable, if it declares one. */
hlsl_variable *spvb_hlsl_check_declaration(hlsl_checker *checker, const syntax_declaration *syntax);

hlsl_variable *spvb_hlsl_new_variable(hlsl_checker *checker, hlsl_name *name, hlsl_span span,
                                      hlsl_qualified type, hlsl_storage storage);

/* A variable with the type, qualifiers and annotations of a declaration, in no scope. */
hlsl_variable *spvb_hlsl_variable_from(hlsl_checker *checker, const syntax_declaration *syntax,
                                       hlsl_qualified type, hlsl_storage storage);
/* Adds a uniform global that the source does not declare, and returns an l-value for it. */
hlsl_expression *spvb_hlsl_add_uniform(hlsl_checker *checker, const hlsl_variable *named_after,
                                       hlsl_qualified type);
void spvb_hlsl_declare_field(hlsl_checker *checker, hlsl_scope *scope, hlsl_variable *field,
                             const syntax_declaration *syntax);
void spvb_hlsl_initialize_ray_queries(hlsl_checker *checker, hlsl_variable *variable);
hlsl_variable *spvb_hlsl_declare_variable(hlsl_checker *checker, const syntax_declaration *syntax);

void spvb_hlsl_initialize(hlsl_checker *checker, hlsl_variable *variable, hlsl_expression *value);
/* Defines a static member out of line: `const int S::x = 1;`. */
void spvb_hlsl_define_member(hlsl_checker *checker, const syntax_declaration *syntax);
/* Defines an instance of a variable template, without adding it to a scope. */
hlsl_variable *spvb_hlsl_define_static(hlsl_checker *checker, const syntax_declaration *syntax);

void spvb_hlsl_declare_struct(hlsl_checker *checker, const syntax_declaration *syntax);
void spvb_hlsl_define_struct(hlsl_checker *checker, hlsl_type *type,
                             const syntax_declaration *syntax);
void spvb_hlsl_declare_enum(hlsl_checker *checker, const syntax_declaration *syntax);

/* A function with its signature, in no scope. */
hlsl_function *spvb_hlsl_new_function(hlsl_checker *checker, const syntax_declaration *syntax);
bool spvb_hlsl_same_parameters(const hlsl_function *a, const hlsl_function *b);
/* The function of this scope with the same name and parameters, or NULL. In that case `key` gets
 * the free key for it in `shared->signatures`. */
const hlsl_symbol *spvb_hlsl_find_signature(hlsl_checker *checker, const hlsl_scope *scope,
                                            const hlsl_function *function, uint64_t *key);
/* Records the argument types for which this function would tie with an exact match: see
 * overloads/overload_table.c. `is_imported` says that a `using` brought it from another scope. */
void spvb_hlsl_note_possible_ties(hlsl_checker *checker, const hlsl_scope *scope,
                                  const hlsl_function *function, bool is_imported);
void spvb_hlsl_declare_function(hlsl_checker *checker, const syntax_declaration *syntax);

/* Enters a function or a function template among the overloads of its name. */
hlsl_symbol *spvb_hlsl_add_overload(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);

/* Gives a function the parameters and the body of another declaration of it. */
void spvb_hlsl_adopt_definition(hlsl_checker *checker, hlsl_function *function,
                                const hlsl_function *definition);
void spvb_hlsl_check_body(hlsl_checker *checker, hlsl_function *function);

/* The statements of a function's block, in the scope of its parameters. */
hlsl_statement *spvb_hlsl_check_statements(hlsl_checker *checker, const syntax_statement *block);

/* Checks the defaults and the body of a function that is no part of an instance. */
void spvb_hlsl_finish_function(hlsl_checker *checker, hlsl_function *function);
void spvb_hlsl_check_called_instances(hlsl_checker *checker);
void spvb_hlsl_find_entry_points(hlsl_checker *checker);
void spvb_hlsl_check_call_graph(hlsl_checker *checker);

/* Templates. The rest is in check/templates/templates.h. */

hlsl_template *spvb_hlsl_new_template(hlsl_checker *checker, hlsl_template_kind kind,
                                      hlsl_name *name);
/* An explicit instantiation, such as `template struct S<int>;`. */
void spvb_hlsl_check_instantiation(hlsl_checker *checker, const syntax_declaration *syntax);
void spvb_hlsl_declare_template(hlsl_checker *checker, const syntax_declaration *syntax);
const hlsl_symbol *spvb_hlsl_instantiate(hlsl_checker *checker, hlsl_template *template,
                                         hlsl_arguments given, hlsl_span span);

/* Whether it is an explicit specialization: `template <>` stands before it. */
static inline bool spvb_hlsl_is_specialization(const syntax_declaration *syntax)
{
    return syntax->templates && !syntax->templates->parameters;
}

#endif
