/* All that flags can set. A row of the table in table.c names one field of this struct. */
#ifndef SPVB_FLAGS_VALUES_H
#define SPVB_FLAGS_VALUES_H

#include "flags/hlsl_options.h"

#include <spvb/compile.h>

/* Zeroed, these are the defaults. A list that has items has a NULL after them. */
typedef struct spvb_flag_values {
    /* How to compile. The request's own pointers to the next two are not used. */
    spvb_request request;
    spvb_shader shader;
    spvb_options module;
    hlsl_options hlsl;

    /* The rest is for the spvb program. These become lists of the request. */
    spvb_string_array allowed_extensions;
    spvb_string_array denied_extensions;
    spvb_string_array prefix_maps;
    /* The flags that only the HLSL frontend obeys, as they were written. */
    spvb_string_array hlsl_flags;

    /* Whatever is not a flag. For `spvb glslang`, whatever is not one of spvb's. */
    spvb_string_array operands;
    spvb_string_array response_files;
    const char *list;

    /* What to write, and where. */
    const char *output;
    const char *listing;
    const char *header;
    const char *array_name;
    const char *message_file;
    const char *depfile;
    const char *text_output;        /* -Fi. With -P it becomes `output`. */
    const char *legacy_text_output; /* -Po, which stands for -P -Fi. */
    bool writes_depfile;
    bool adds_empty_rules;
    bool only_lists_sources;
    bool only_preprocesses;
    bool lists_includes;
    bool report;
    bool help;

    /* This counts only where spvb acts as DXC. */
    bool stops_before_optimizer;

    bool has_no_cap;
    uint32_t jobs;

    /* For `spvb golden`. */
    bool update;
    bool prints_tests;
    bool guards_binaries;
    bool guards_interface;
    bool ignores_names;
    bool skips_running;
    spvb_string_array filters;
    spvb_string_array exclusions;
    const char *shard;
    const char *results;
    const char *junit;
} spvb_flag_values;

#endif
