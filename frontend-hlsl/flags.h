/* The table of DXC's flags, and the reading of a unit's options. */
#ifndef SPVB_HLSL_FLAGS_H
#define SPVB_HLSL_FLAGS_H

#include "frontend-hlsl/unit.h"

#include <spvb/hlsl.h>

typedef enum hlsl_flag_kind {
    FLAG_IMPLIED, /* Asks for what spvb does anyway, or changes nothing in DXC's SPIR-V. */
    FLAG_REFUSED,
    FLAG_SETS_BOOL,
    FLAG_LAYOUT,
    FLAG_SPACE,
    FLAG_WARNING, /* Its value is a group, and is always joined on. */
    FLAG_TEXT,
    FLAG_LIST,
    FLAG_BINDING,
    FLAG_SHIFT,
    FLAG_REGISTER,
    FLAG_CHOICE,
    FLAG_CHOICE_OF_BOOL,
    FLAG_CHOICE_OF_BITS, /* They add up. */
} hlsl_flag_kind;

typedef struct hlsl_flag_choice {
    const char *name;
    uint32_t number;
} hlsl_flag_choice;

typedef struct hlsl_flag {
    spvb_hlsl_flag about;
    hlsl_flag_kind kind;
    uint32_t constant;
    size_t field; /* In hlsl_options. */
    const hlsl_flag_choice *choices;
    const char *refusal;
    const char *group; /* Of a FLAG_WARNING that takes no value. */
} hlsl_flag;

/* flags.c: `joined` gets the first value if it is within the word, and otherwise NULL. */
const hlsl_flag *spvb_hlsl_find_flag(const char *word, const char **joined);
size_t spvb_hlsl_value_count(const hlsl_flag *flag);

/* options.c: fills the unit's options from its source and its flags. Every fault is fatal. */
void spvb_hlsl_read_options(hlsl_unit *unit, const char *target_env, bool needs_stage);

#endif
