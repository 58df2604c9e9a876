/* The steps by which a file is replaced, which each system has its own way to take. */
#ifndef SPVB_PLATFORM_DRAFTS_H
#define SPVB_PLATFORM_DRAFTS_H

#include "platform/files.h"

/* The file that a draft is to replace, behind any link. NULL for what is neither a file nor new. */
const char *spvb_draft_destination(spvb_arena *arena, const char *path);

/* For what has no destination. The path "-" is standard output. */
int spvb_write_in_place(spvb_arena *arena, const spvb_file_contents *contents);

/* Makes the file, or gives EEXIST. After another error it may be there in part. */
int spvb_draft_write(spvb_arena *arena, const spvb_file_contents *contents);

int spvb_draft_rename(spvb_arena *arena, const char *draft, const char *destination);
void spvb_draft_remove(spvb_arena *arena, const char *draft);

/* A number that few other writers have at this time. */
unsigned long spvb_draft_owner(void);

/* Between these, on any thread, a request to end the process waits. The first returns false if one
 * has come already, and must be followed by the second even so. */
bool spvb_drafts_begin(void);
void spvb_drafts_end(void);

#endif
