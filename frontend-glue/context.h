/* What the files of the glue share: the handle, its messages, and the texts of a compile.
 *
 * A function here that returns false or NULL has recorded a status and a message. */
#ifndef SPVB_GLUE_CONTEXT_H
#define SPVB_GLUE_CONTEXT_H

#include "support/binary.h"
#include "support/map.h"
#include "support/text.h"

#include <spvb/glue.h>

/* A build without the glue has neither the libraries nor their headers: see absent.c. */
#if SPVB_GLUE
#include "frontend-glue/libraries.h"
#endif

/* A text with no byte-order mark and no NUL, whose lines end in "\n". */
typedef struct spvb_source_file {
    const char *name;
    spvb_text text;
} spvb_source_file;

/* Lines and columns count from 1. A line or column of 0 is unknown. */
typedef struct spvb_source_place {
    const spvb_source_file *file;
    unsigned long line;
    unsigned long column;
} spvb_source_place;

struct spvb_glue {
    /* These last from the start of one public call to the start of the next. */
    spvb_arena arena;
    spvb_status status;
    spvb_text messages;
    /* The name of the call's source, if it has one. */
    const char *subject;

    /* These last until the call that made them is made again. */
    spvb_module *mended;
    spvb_arena preprocessed;
    spvb_arena disassembly;
#if SPVB_GLUE
    spv_binary optimized;

    spvb_glslang_library glslang;
    spvb_tools_library tools;
    spvb_optimizer_library optimizer;
#endif
};

/* glue.c */

/* Starts a public call. False for a NULL glue. */
bool spvb_glue_begin(spvb_glue *glue);
spvb_status spvb_glue_status(const spvb_glue *glue);

/* Records a status, unless there is one already, and a message with no line. Returns false. */
bool spvb_glue_fail(spvb_glue *glue, spvb_status status, const char *format, ...) SPVB_PRINTF(3, 4);

/* Adds a located message, and the line that it points at. An error records SPVB_ERROR_SOURCE. */
void spvb_glue_report(spvb_glue *glue, spvb_source_place place, bool is_error, const char *format,
                      ...) SPVB_PRINTF(4, 5);

/* spirv-val's name for a target. */
const char *spvb_glue_target(spvb_glue *glue, const char *target_env);

/* Ends a public call that makes a module. After an error, destroys it and leaves NULL. */
spvb_status spvb_glue_hand_over(const spvb_glue *glue, spvb_module **module);

/* source_files.c */

/* False if there is no such file, which is no error, or if it cannot be read. */
bool spvb_glue_read_include(spvb_glue *glue, const char *path, spvb_text *contents);

/* Start a public call that takes a source. The second gives its text. */
bool spvb_glue_begin_shader(spvb_glue *glue, const spvb_shader *source);
const spvb_source_file *spvb_glue_begin_source(spvb_glue *glue, const spvb_shader *source);

const spvb_source_file *spvb_glue_decode(spvb_glue *glue, const char *name, const char *bytes,
                                         size_t size);

/* The place of a character of the file's text. */
spvb_source_place spvb_glue_place_of(const spvb_source_file *file, const char *character);

/* Where a line starts, or NULL if the file has no such line. */
const char *spvb_glue_find_line(const spvb_source_file *file, unsigned long line);

static inline bool spvb_glue_continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* libraries.c, or absent.c: gives back what the glue holds of the libraries. */
void spvb_glue_leave_libraries(spvb_glue *glue);

/* validate.c, or absent.c: a spvb_hlsl_layout_judge. It says yes if it cannot tell. */
bool spvb_glue_needs_scalar_layout(spvb_module *module, bool relaxes_vectors);

#if SPVB_GLUE

/* assembly.c and assembly_names.c */

/* The caller destroys the binary. */
spv_binary spvb_glue_run_assembler(spvb_glue *glue, const spvb_source_file *file);

/* Records the error of a module that was assembled from the file. */
void spvb_glue_report_in_assembly(spvb_glue *glue, const spvb_source_file *file,
                                  const spvb_module *module);

/* libraries.c */

bool spvb_glue_load_glslang(spvb_glue *glue);
bool spvb_glue_load_tools(spvb_glue *glue);
bool spvb_glue_load_optimizer(spvb_glue *glue);

/* validate.c */

/* Loads SPIRV-Tools and gives its value for a target. */
bool spvb_glue_tools_target(spvb_glue *glue, const char *target_env, spv_target_env *target);

/* Whether the words are valid. */
bool spvb_glue_check(spvb_glue *glue, spv_target_env target, spvb_words words);

/* The same with no error, and for a device that takes only constants as texel offsets. */
bool spvb_glue_is_legal(const spvb_glue *glue, spv_target_env target, spvb_words words);

/* Records why SPIRV-Tools turned words down: `status`, unless it is too old to read them. */
void spvb_glue_explain(spvb_glue *glue, spvb_status status, spv_diagnostic diagnostic);

#endif
#endif
