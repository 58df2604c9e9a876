/* The options of every subcommand. They are listed in table.c. */
#ifndef SPVB_CLI_OPTIONS_OPTIONS_H
#define SPVB_CLI_OPTIONS_OPTIONS_H

#include "cli/command.h"

/* Zeroed, these are the defaults. The items of each array are NULL, or have a NULL after them. */
struct command_options {
    /* Whatever is not an option. For `spvb glslang`, whatever is not one of spvb's. */
    spvb_string_array operands;
    /* Those that the arguments came from. */
    spvb_string_array response_files;
    const char *output;
    const char *listing;
    const char *header;
    const char *array_name;
    const char *message_file;
    const char *depfile;
    int writes_depfile;
    int adds_empty_rules;
    int only_lists_sources;
    int only_preprocesses;
    /* Those of -Fi and -Po. With -P, either becomes `output`. */
    const char *text_output;
    const char *legacy_text_output;
    int lists_includes;

    const char *stage;
    const char *profile;
    const char *entry_point;
    spvb_string_array include_folders;
    spvb_string_array defines;
    spvb_string_array hlsl_flags;
    int frontend;
    int hlsl_version;
    int debug_info;
    spvb_string_array prefix_maps;
    int optimizer_goals;
    /* Only counts when spvb is started as dxc. */
    int asks_for_spirv;

    const char *target_env;
    const char *passes;
    spvb_string_array allowed_extensions;
    spvb_string_array denied_extensions;
    int report;
    int skips_validation;
    int lifts_cap;

    int jobs;

    int update;
    spvb_string_array filters;
    const char *junit;
    int help;
};

/* Reads a list of arguments that ends in NULL. Returns NULL, or what is wrong with them. */
const char *parse_options(spvb_arena *arena, command_id id, const char *const *arguments,
                          command_options *options);

/* Returns NULL, or why they do not go together. */
const char *check_options(spvb_arena *arena, const command_options *options);

/* Whether any of them says what to write, or where. */
bool chooses_outputs(const command_options *options);

#endif
