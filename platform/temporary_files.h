/* Each system's steps for atomic_write.c, which writes a temporary file and renames it over the
 * destination. A function that returns an int gives 0, or an errno value. */
#ifndef SPVB_PLATFORM_TEMPORARY_FILES_H
#define SPVB_PLATFORM_TEMPORARY_FILES_H

#include "platform/files.h"

/* What to rename the temporary file to: the path, or the file that it links to. NULL for a device,
 * a pipe or a folder, which cannot be replaced. */
const char *spvb_replaceable_path(spvb_arena *arena, const char *path);

/* Writes to what cannot be replaced. The path "-" is standard output. */
int spvb_write_in_place(spvb_arena *arena, const spvb_file_contents *contents);

/* Creates the file, or gives EEXIST. After another error it may be there in part. */
int spvb_temporary_write(spvb_arena *arena, const spvb_file_contents *contents);

int spvb_temporary_rename(spvb_arena *arena, const char *temporary, const char *destination);
void spvb_temporary_remove(spvb_arena *arena, const char *temporary);

/* The id of this process or thread, for the name of a temporary file. */
unsigned long spvb_temporary_id(void);

/* Between these, on any thread, a request to end the process waits, so that no temporary file is
 * left behind. The first returns false if one has come already. Call the second even so. */
bool spvb_signals_defer(void);
void spvb_signals_resume(void);

#endif
