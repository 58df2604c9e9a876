/* The one table of flags and its one parser, for every subcommand and for a shader's `hlsl_flags`.
 * --help, the man page and completion are made from it. In flags/, a "word" is one argument. */
#ifndef SPVB_FLAGS_FLAGS_H
#define SPVB_FLAGS_FLAGS_H

#include "flags/values.h"
#include "support/text.h"

#include <spvb/hlsl.h>

/* Bits for the users of a flag: the subcommands that accept it, and the library. */
typedef enum spvb_flag_user {
    SPVB_FOR_COMPILE = 1 << 0,
    SPVB_FOR_POSTPROCESS = 1 << 1,
    SPVB_FOR_GOLDEN = 1 << 2,
    SPVB_FOR_GLSLANG = 1 << 3,
    SPVB_FOR_LIBRARY = 1 << 4, /* A shader's `hlsl_flags`. */
    /* Not a user: marks a flag that `spvb compile` also collects in `hlsl_flags`. */
    SPVB_ONLY_HLSL = 1 << 5,
    SPVB_ALSO_GLSLANG = 1 << 6, /* Nor this: of those, one that glslang obeys too. */
    SPVB_FOR_LIST = 1 << 7,     /* What may stand beside --list, whose lines have the rest. */
} spvb_flag_user;

/* What a flag does: the type of its field, and what is stored there. A value is what follows the
 * flag on the command line, and `constant`, `text` and `choices` are of the flag's row. */
typedef enum spvb_flag_kind {
    FLAG_IMPLIED,        /* Nothing: spvb does it anyway, or DXC's SPIR-V does not depend on it. */
    FLAG_REFUSED,        /* An error, whose reason is the `text`. */
    FLAG_SETS_BOOL,      /* bool: the `constant`. */
    FLAG_SETS_NUMBER,    /* uint32_t: the `constant`. */
    FLAG_COUNT,          /* uint32_t: the value, which saturates. */
    FLAG_SPACE,          /* uint32_t: a register space. */
    FLAG_TEXT,           /* const char *: the last value. */
    FLAG_OPTIONAL_TEXT,  /* The same, but an empty value counts as none, as in DXC. */
    FLAG_LIST,           /* spvb_string_array: every value. */
    FLAG_CHOICE,         /* uint32_t: the number of one of the `choices`. */
    FLAG_CHOICE_OF_BOOL, /* bool: the same. */
    FLAG_CHOICE_OF_BITS, /* uint32_t: the numbers of all that are given. */
    FLAG_BINDING,        /* hlsl_binding. */
    /* These have no `field`: apply.c has a function for each. */
    FLAG_LAYOUT,
    FLAG_WARNING, /* Its group is the `text`, or else its value, which is always joined on. */
    FLAG_SHIFT,
    FLAG_REGISTER,
} spvb_flag_kind;

/* What a value names in the file system, for completion. Bits. */
enum {
    SPVB_VALUE_FILE = 1 << 0,
    SPVB_VALUE_FOLDER = 1 << 1,
};

typedef struct spvb_flag_choice {
    const char *name;
    uint32_t number;
} spvb_flag_choice;

typedef struct spvb_flag {
    spvb_hlsl_flag about;
    uint8_t users;
    uint8_t kind;
    uint8_t value_is;
    uint8_t constant;
    uint16_t field; /* An offset in spvb_flag_values. */
    const char *text;
    const spvb_flag_choice *choices; /* The last has no name. */
} spvb_flag;

/* In the order of --help. The last has no name. */
extern const spvb_flag spvb_flag_table[];

/* The flag of `user` that the word is, or NULL. If the word holds the flag's value, as "-Ilib"
 * does, `joined` gets that, and otherwise NULL. */
const spvb_flag *spvb_find_flag(const char *word, spvb_flag_user user, const char **joined);

size_t spvb_flag_value_count(const spvb_flag *flag);

typedef struct spvb_flag_parser {
    /* Its handler must not return when memory runs out. */
    spvb_arena *arena;
    spvb_flag_user user;
    spvb_flag_values *values;
    /* DXC lets a flag start with "/", as a path may. This tells them apart, unless it is NULL. */
    bool (*is_path)(spvb_arena *arena, const char *word);
    /* The first error. */
    spvb_text problem;
} spvb_flag_parser;

/* Reads a list of words that ends in NULL into the values, which then point into the words. Returns
 * NULL, or what is wrong with them. */
const char *spvb_parse_flags(spvb_flag_parser *parser, const char *const *words);

/* Between parse.c and apply.c. */
void spvb_apply_flag(spvb_flag_parser *parser, const spvb_flag *flag, const char *const *values);
void spvb_refuse_flag(spvb_flag_parser *parser, const char *format, ...) SPVB_PRINTF(2, 3);

#endif
