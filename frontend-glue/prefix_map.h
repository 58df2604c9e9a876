/* -ffile-prefix-map, which keeps the folder of a checkout out of a module's debug info. */
#ifndef SPVB_GLUE_PREFIX_MAP_H
#define SPVB_GLUE_PREFIX_MAP_H

#include "support/array.h"

/* Each map is "OLD=NEW", and the last whose OLD starts a path counts. Only strings that are among
 * the `paths` change, and no id does. Returns the new words, in the arena. */
spvb_words spvb_glue_map_prefixes(spvb_arena *arena, spvb_words words, const char *const *maps,
                                  const spvb_string_array *paths);

#endif
