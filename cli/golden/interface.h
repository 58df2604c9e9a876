/* What a host would notice of a module, read from its disassembly. */
#ifndef SPVB_CLI_GOLDEN_INTERFACE_H
#define SPVB_CLI_GOLDEN_INTERFACE_H

#include "cli/golden/listing.h"

/* As in "Camera.view" and "Offset 64, ColMajor, ...". No two facts have one subject. */
typedef struct fact {
    const char *subject;
    const char *value;
} fact;

typedef struct module_interface {
    SPVB_ARRAY(fact) facts;
    /* The hash of a subject -> the index of its fact, from 1. */
    spvb_map subjects;
    /* In functions, but for labels and debug info. */
    uint32_t instruction_count;

    /* For running it: the first compute entry point, and the first variable that the host must
     * supply and that is not a storage buffer at binding 0 or 1 of set 0. Either may be NULL. */
    const char *compute_entry_point;
    const char *other_resource;
} module_interface;

/* Takes any text. A resource or an input counts only if some code uses it. */
module_interface read_interface(spvb_arena *arena, const listing *text);

/* Appends a line for each fact that differs. False if there is none. With `skips_unpaired`, only a
 * fact that both have counts. */
bool print_interface_changes(spvb_arena *arena, spvb_text *text, const module_interface *old,
                             const module_interface *now, bool skips_unpaired);

#endif
