/* Matches the arguments of a call against the signature of an intrinsic. check/intrinsics.h gives
 * the notation. */
#ifndef SPVB_HLSL_CHECK_INTRINSICS_MATCHING_H
#define SPVB_HLSL_CHECK_INTRINSICS_MATCHING_H

#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"

enum {
    MOST_PARAMETERS = 8, /* TraceRay's. */
};

/* The result or one parameter of a signature: a letter with its marks and digits. */
typedef struct signature_term {
    char letter;
    uint8_t lanes;
    uint8_t columns; /* If not 0, `lanes` counts rows. */
    bool is_output;
    bool is_reference;
    const hlsl_type *type; /* A parameter's, once the call matches. NULL if any will do. */
} signature_term;

typedef struct intrinsic_match {
    hlsl_checker *checker;
    const hlsl_intrinsic *row;
    const hlsl_call_site *call;
    const hlsl_type *generic; /* T */
    signature_term result;
    uint32_t count; /* Of the parameters before any `*`. */
    signature_term
        parameters[MOST_PARAMETERS + 1]; /* The one after those is the `*`, or has no letter. */
} intrinsic_match;

static inline signature_term *parameter_for(intrinsic_match *match, uint32_t argument)
{
    return &match->parameters[argument < match->count ? argument : match->count];
}

/* How many parameters come before any `*`. */
uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row);
/* Chooses the overload by the number of arguments, from `row` on, and parses its signature. The
 * match's `row` is NULL if none takes that many. */
void spvb_hlsl_start_match(intrinsic_match *match, hlsl_checker *checker, const hlsl_intrinsic *row,
                           const hlsl_call_site *call);
/* Whether the arguments convert. Sets `generic` and the parameters' types, unless it is a `select`
 * of non-numeric values. */
bool spvb_hlsl_matches_signature(intrinsic_match *match);
/* Sets `generic`. False if no type will do. */
bool spvb_hlsl_deduce_generic(intrinsic_match *match);
/* Whether it is a `select` between two objects, structs or enums, which its signature does not
 * cover. */
bool spvb_hlsl_selects_non_numeric(const intrinsic_match *match);
/* NULL for `?` and `*`, which take their argument's type. */
const hlsl_type *spvb_hlsl_type_of_term(const intrinsic_match *match, const signature_term *term);

#endif
