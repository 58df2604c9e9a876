/* What the parts of a formula evaluate to, and the functions that formulas are built on. */
#ifndef SPVB_POSTPROCESS_SCALARS_TERMS_H
#define SPVB_POSTPROCESS_SCALARS_TERMS_H

#include "postprocess/scalars/steps.h"

/* A value; or a number, which has no type yet; or a type that has no value, as `result` is. */
typedef struct spvb_term {
    spvb_id value;
    spvb_id type;
    double number;
} spvb_term;

/* A name inside the text of a formula. */
typedef struct spvb_identifier {
    const char *start;
    size_t length;
} spvb_identifier;

enum {
    SPVB_MOST_ARGUMENTS = 4
};

typedef struct spvb_call {
    spvb_lowering *lowering;
    spvb_term arguments[SPVB_MOST_ARGUMENTS];
    uint32_t count;
} spvb_call;

bool spvb_identifier_is(spvb_identifier name, const char *text);

static inline spvb_term spvb_term_of(const spvb_module *module, spvb_id value)
{
    return (spvb_term){value, spvb_value_type(module, value), 0};
}

/* The value of a term. A number becomes a constant of `type`. */
spvb_id spvb_term_value(spvb_module *module, spvb_term term, spvb_id type);

/* The term, read as one of the letters of formula.h says. */
spvb_term spvb_read_as(spvb_lowering *lowering, spvb_term term, char letter);

/* These return false if there is no function of that name. */
bool spvb_call_primitive(spvb_call *call, spvb_identifier name, spvb_term *result);
bool spvb_call_glsl(spvb_call *call, spvb_identifier name, spvb_term *result);

/* Refuses the current instruction for the types of its operands. */
_Noreturn void spvb_refuse_types(spvb_lowering *lowering);

#endif
