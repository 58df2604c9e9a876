/* Makes random programs. An expression is made to order for a type, and so are the buffer members
 * and functions that it needs. */
#ifndef SPVB_TEST_PROPERTY_GENERATE_H
#define SPVB_TEST_PROPERTY_GENERATE_H

#include "property/program.h"
#include "property/property.h"
#include "property/random.h"

/* Where in a function the generator is. */
typedef struct position {
    variable_list locals;
    const value_type *result; /* NULL in the entry point. */
    uint32_t breakables;      /* Loops and switches around it that a jump may leave. */
    uint32_t loops;
    bool may_return;
    uint32_t nesting;
} position;

typedef struct generator {
    dice_state *dice;
    const test_profile *profile;
    program_node *program;
    type_list *types;
    variable_list globals;
    const variable_node *trace; /* A hash of the path that the program took. */
    position at;
    int statements_left;
    uint32_t functions_left;
} generator;

/* generate_types.c */

const value_type *random_scalar_type(generator *g, scalar_kind kinds);
uint32_t random_lane_count(generator *g);
uint32_t random_matrix_side(generator *g);
const value_type *random_type(generator *g);
const cell *random_cells(generator *g, const value_type *type);

/* generate_places.c */

variable_node *new_variable(generator *g, const value_type *type, variable_home home);
const variable_node *new_buffer_member(generator *g, const value_type *type, bool is_writable);
const expression *place_of_variable(const variable_node *variable);
const expression *random_writable_place(generator *g);

/* Part of a variable or, if `depth` allows, of a value. */
const expression *random_place(generator *g, const value_type *type, uint32_t depth);

/* generate_expressions.c */

expression *new_expression(operation_kind operation, const value_type *type,
                           const expression *first, const expression *second);
const expression *new_constant(const value_type *scalar, cell value);
const expression *random_expression(generator *g, const value_type *type, uint32_t depth);

/* generate_statements.c */

const function_node *random_function(generator *g, const value_type *result,
                                     variable_list parameters);
const program_node *random_program(dice_state *dice, const test_profile *profile);

#endif
