/* Paths as text. Nothing here looks at the file system. */
#ifndef SPVB_PLATFORM_PATH_H
#define SPVB_PLATFORM_PATH_H

#include "support/text.h"

/* What follows the last separator. */
const char *spvb_path_name(const char *path);

/* The end of the name from its last dot on, or "". */
const char *spvb_path_suffix(const char *path);

bool spvb_path_has_suffix(const char *path, const char *suffix);

/* What comes before the name, with its separator. "" stands for the current folder. This and the
 * next give "" if memory ran out. */
const char *spvb_path_folder(spvb_arena *arena, const char *path);

/* Where `path` leads from `folder`. An absolute path stays as it is. */
const char *spvb_path_join(spvb_arena *arena, const char *folder, const char *path);

#endif
