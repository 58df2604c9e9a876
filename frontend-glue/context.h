/* What the files of the glue share: the handle, the messages of a call, and its source files.
 *
 * A function here that returns false or NULL has recorded a status and a message. Memory comes from
 * the glue's arena, which records SPVB_ERROR_MEMORY and returns NULL when it runs out. */
#ifndef SPVB_GLUE_CONTEXT_H
#define SPVB_GLUE_CONTEXT_H

#include "frontend-glue/tools_library.h"
#include "support/binary.h"
#include "support/map.h"
#include "support/text.h"

#include <spvb/compile.h>
#include <spvb/debug.h>

/* A build without the glue has no glslang: see glslang/absent.c. */
#if SPVB_GLUE
#include "frontend-glue/glslang/library.h"
#endif

/* A text with no byte-order mark and no NUL, whose lines end in "\n". */
typedef struct spvb_source_file {
    const char *name;
    spvb_text text;
} spvb_source_file;

/* Lines and columns count from 1. A line or column of 0 is unknown. */
typedef struct spvb_file_position {
    const spvb_source_file *file;
    unsigned long line;
    unsigned long column;
} spvb_file_position;

/* What lasts from the start of one public call to the start of the next. */
typedef struct spvb_glue_call {
    SPVB_ARRAY(spvb_diagnostic) diagnostics;
    /* The name of the call's shader, for messages, or NULL. */
    const char *subject;
    spvb_tool_function *on_tool;
    void *tool_user;
    bool validator_is_optional;
} spvb_glue_call;

struct spvb_glue {
    /* These last for one public call too. */
    spvb_arena arena;
    spvb_status status;
    spvb_text messages;
    spvb_glue_call call;

    /* For single_steps.c: the last result of each call, and the optimizer plans of its modules. */
    spvb_arena optimized;
    spvb_arena preprocessed;
    spvb_arena disassembly;
    spvb_arena plan_arena;
    spvb_map plans;
    const struct hlsl_plan *last_plan;

#if SPVB_GLUE
    spvb_glslang_library glslang;
#endif
    spvb_tools_library tools;
    spvb_optimizer_library optimizer;
};

/* glue.c */

/* Starts a public call. False for a NULL glue. */
bool spvb_glue_begin(spvb_glue *glue);
spvb_status spvb_glue_status(const spvb_glue *glue);

/* Tells the request's `on_tool` which tool runs from now on, or NULL for spvb's own code. */
void spvb_glue_announce(const spvb_glue *glue, const char *tool);

/* spirv-val's name for a target. */
const char *spvb_glue_target(spvb_glue *glue, const char *target_env);

/* A copy in the arena, or "" if memory ran out. */
const char *spvb_glue_copy_string(spvb_arena *arena, const char *string);

/* messages.c */

/* Records a status, unless there is one already. */
void spvb_glue_set_status(spvb_glue *glue, spvb_status status);

/* The same, with an error about the call's subject as a whole. Returns false. */
bool spvb_glue_fail(spvb_glue *glue, spvb_status status, const char *format, ...) SPVB_PRINTF(3, 4);

/* Adds a message at a position, and quotes its line. An error records SPVB_ERROR_SOURCE. */
void spvb_glue_report(spvb_glue *glue, spvb_file_position position, spvb_severity severity,
                      const char *format, ...) SPVB_PRINTF(4, 5);

/* Adds a line to the last message, if there is one. */
void spvb_glue_continue_message(spvb_glue *glue, const char *line);

spvb_diagnostic spvb_glue_copy_diagnostic(spvb_arena *arena, const spvb_diagnostic *diagnostic);

/* source_files.c */

const spvb_source_file *spvb_glue_decode(spvb_glue *glue, const char *name, const char *bytes,
                                         size_t size);

/* The position of a character of the file's text. */
spvb_file_position spvb_glue_position_of(const spvb_source_file *file, const char *character);

/* Where a line starts, or NULL if the file has no such line. */
const char *spvb_glue_find_line(const spvb_source_file *file, unsigned long line);

/* Whether a byte of UTF-8 is not the first of its character. */
static inline bool spvb_glue_continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* glslang/library.c: shuts glslang down, if it was started. */
void spvb_glue_leave_glslang(spvb_glue *glue);

/* libraries.c: loads SPIRV-Tools, and returns NULL. That it cannot is no error. */
const char *spvb_glue_why_tools_are_missing(spvb_glue *glue);

/* assembly.c. An error in loading the words is recorded on the module, not on the glue. */
spvb_module *spvb_glue_run_assembler(spvb_glue *glue, const spvb_source_file *file,
                                     const spvb_options *options);
const char *spvb_glue_run_disassembler(spvb_glue *glue, spvb_words words);

/* assembly_names.c: records the error of a module that was assembled from the file. */
void spvb_glue_report_in_assembly(spvb_glue *glue, const spvb_source_file *file,
                                  const spvb_module *module);

/* validate.c */

/* False if the validator is optional and cannot be loaded. */
bool spvb_glue_has_validator(spvb_glue *glue);
void spvb_glue_run_validator(spvb_glue *glue, const char *target_env, spvb_words words);

typedef struct spvb_invalid {
    bool is_found;
    spvb_position position; /* By the OpLine in front of the instruction, if there is one. */
} spvb_invalid;

/* Asks the validator for its first complaint, which is no error. */
spvb_invalid spvb_glue_find_invalid(spvb_glue *glue, const char *target_env, spvb_words words);

/* For another compiler's HLSL. Whether it is valid as it is, with constant texel offsets: that it
 * is not, is no error. And the validator with the rules for what is yet to be legalized. */
bool spvb_glue_is_legal(spvb_glue *glue, const char *target_env, spvb_words words);
void spvb_glue_check_legalizable(spvb_glue *glue, const char *target_env, spvb_words words);

#endif
