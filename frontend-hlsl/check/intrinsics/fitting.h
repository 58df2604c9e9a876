/* Reads the signatures that check/intrinsics.h describes, and fits a call to one. */
#ifndef SPVB_HLSL_CHECK_INTRINSICS_FITTING_H
#define SPVB_HLSL_CHECK_INTRINSICS_FITTING_H

#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"

enum {
    MOST_SLOTS = 8, /* TraceRay's. */
};

/* One letter of a signature, with its marks. */
typedef struct slot {
    char letter;
    uint8_t lanes;
    uint8_t columns; /* If not 0, `lanes` counts rows. */
    bool is_output;
    bool is_reference;
    const hlsl_type *type; /* Of a parameter, once the call fits. NULL if any will do. */
} slot;

typedef struct fitting {
    hlsl_checker *checker;
    const hlsl_intrinsic *row;
    const hlsl_call_site *call;
    const hlsl_type *generic; /* T */
    slot result;
    uint32_t count;                  /* Of the parameters before any `*`. */
    slot parameters[MOST_SLOTS + 1]; /* The one after those is the `*`, or has no letter. */
} fitting;

static inline slot *slot_for(fitting *fit, uint32_t argument)
{
    return &fit->parameters[argument < fit->count ? argument : fit->count];
}

/* How many parameters come before any `*`. */
uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row);
/* Reads the first row of its name, from this one on, that takes as many arguments as the call has.
 * `row` is NULL if there is none. */
void spvb_hlsl_start_fitting(fitting *fit, hlsl_checker *checker, const hlsl_intrinsic *row,
                             const hlsl_call_site *call);
/* Sets `generic` and the parameters' types, unless the call selects whole values. */
bool spvb_hlsl_fits_signature(fitting *fit);
/* Sets `generic` alone. False if no type will do. */
bool spvb_hlsl_find_generic(fitting *fit);
/* `select` also chooses between two objects, structs or enums. */
bool spvb_hlsl_selects_whole(const fitting *fit);
/* NULL for one that takes its argument's type. */
const hlsl_type *spvb_hlsl_type_of_slot(const fitting *fit, const slot *place);

#endif
