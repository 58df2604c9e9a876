/* -ffile-prefix-map: takes the place of a checkout out of a module's debug info. */
#ifndef SPVB_CLI_PREFIX_MAP_H
#define SPVB_CLI_PREFIX_MAP_H

#include "platform/files.h"

/* Each map is "OLD=NEW", and the last whose OLD starts a path counts. Only strings that are among
 * the `paths` change, and no id does. Returns the new words, in the arena. */
spvb_words map_prefixes(spvb_arena *arena, spvb_words words, const spvb_string_array *maps,
                        const spvb_string_array *paths);

#endif
