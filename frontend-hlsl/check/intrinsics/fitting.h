/* Reads the signatures that check/intrinsics.h describes, and fits a call to one. */
#ifndef SPVB_HLSL_CHECK_INTRINSICS_FITTING_H
#define SPVB_HLSL_CHECK_INTRINSICS_FITTING_H

#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "support/ascii.h"

#include <string.h>

/* One letter of a signature, with its marks. */
typedef struct slot {
    char letter;
    uint32_t lanes;
    uint32_t columns; /* If not 0, `lanes` counts rows. */
    bool is_output;
    bool is_reference;
} slot;

typedef struct fitting {
    hlsl_checker *checker;
    const hlsl_intrinsic *row;
    const hlsl_call_site *call;
    const hlsl_type *generic; /* T */
} fitting;

static inline slot read_slot(const char **signature)
{
    const char *next = *signature;
    slot read = {.is_output = *next == '>', .is_reference = *next == '&'};

    next += read.is_output || read.is_reference;
    read.letter = *next++;
    read.lanes = spvb_is_digit(*next) ? (uint32_t)(*next++ - '0') : 0;
    read.columns = spvb_is_digit(*next) ? (uint32_t)(*next++ - '0') : 0;
    *signature = read.letter == '*' ? *signature : next;
    return read;
}

static inline const char *parameters_of(const hlsl_intrinsic *row)
{
    return strchr(row->signature, ':') + 1;
}

/* How many parameters come before any `*`. */
uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row);
/* The first row of its name, from this one on, that takes so many arguments. Otherwise NULL. */
const hlsl_intrinsic *spvb_hlsl_overload_for(const hlsl_intrinsic *row, uint32_t count);
/* Sets `generic`, unless the call selects whole values. */
bool spvb_hlsl_fits_signature(fitting *fit);
/* `select` also chooses between two objects, structs or enums. */
bool spvb_hlsl_selects_whole(const fitting *fit);
/* NULL for one that takes its argument's type. */
const hlsl_type *spvb_hlsl_type_of_slot(const fitting *fit, slot place);

#endif
