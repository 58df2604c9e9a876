/* Paths as text. Nothing here looks at the file system. */
#ifndef SPVB_PLATFORM_PATH_H
#define SPVB_PLATFORM_PATH_H

#include "support/text.h"

/* What follows the last separator. */
const char *spvb_path_name(const char *path);

/* The end of the name from its last dot on, or "". */
const char *spvb_path_suffix(const char *path);

/* Whether the path, or its first `length` characters, end in `suffix`. Case does not count, since
 * it does not on every system that files come from. */
bool spvb_path_has_suffix(const char *path, const char *suffix);
bool spvb_path_part_has_suffix(const char *path, size_t length, const char *suffix);

/* What comes before the name, with its separator. "" stands for the current folder. This and the
 * next give "" if memory ran out. */
const char *spvb_path_folder(spvb_arena *arena, const char *path);

/* Where `path` leads from `folder`. An absolute path stays as it is. */
const char *spvb_path_join(spvb_arena *arena, const char *folder, const char *path);

/* The first `length` characters of a path that may be written for Windows, with slashes for its
 * backslashes. NULL if memory ran out. */
const char *spvb_path_with_slashes(spvb_arena *arena, const char *path, size_t length);

#endif
