/* Names, source positions and debug info. None of it changes what a module computes.
 *
 * A frontend says where it is in the source, and the builder does the rest: with full debug info,
 * each function, and each variable and local that has a name, is described with its type, as
 * declared at the position that is current when it is made. Types are described as they were asked
 * for, with arrays for vectors and matrices of more than four parts. */
#ifndef SPVB_DEBUG_H
#define SPVB_DEBUG_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

/* Where something is in a frontend's source. The builder only hands positions back, so a frontend
 * fills in what it has: one that counts lines only when it reports an error gives just `offset` and
 * `length`. All zero is nowhere. */
typedef struct spvb_position {
    const char *path;
    uint32_t line;
    uint32_t column;
    uint32_t offset;
    uint32_t length;
} spvb_position;

/* What is built from now on comes from here. This works at any level, adds nothing to the output,
 * and is cheap enough to call for each statement. The module copies the path. */
SPVB_API void spvb_set_position(spvb_module *module, spvb_position position);

/* The position that was current when an id was made, or for SPVB_NO_ID the current one. An id that
 * a pass made has the position of the instruction that it was made for. A loaded id has that of the
 * OpLine or DebugLine in force. This works after an error too. The module owns the path. */
SPVB_API spvb_position spvb_position_of(const spvb_module *module, spvb_id id);

/* Where the first error is. For a refusal or a limit that postprocess meets, that is the position
 * of the instruction at fault. For any other error, or if that instruction has no position, it is
 * the current position. Nowhere if there is no error. */
SPVB_API spvb_position spvb_error_position(const spvb_module *module);

typedef enum spvb_debug_level {
    SPVB_DEBUG_NAMES, /* OpName only, as without spvb_debug_info. Sources and scopes are ignored. */
    SPVB_DEBUG_LINES, /* Also OpSource and OpLine. Scopes are ignored. */
    SPVB_DEBUG_FULL   /* NonSemantic.Shader.DebugInfo.100, as RenderDoc reads it. */
} spvb_debug_level;

/* Call it before anything else is built. */
SPVB_API void spvb_debug_info(spvb_module *module, spvb_debug_level level,
                              SpvSourceLanguage language, uint32_t version);

/* Names an id, at any level. A second name replaces the first. */
SPVB_API void spvb_name(spvb_module *module, spvb_id id, const char *name);

/* Declares a source file. The first is the main one. `text` may be NULL, or of any length. Returns
 * SPVB_NO_ID at SPVB_DEBUG_NAMES. */
SPVB_API spvb_id spvb_debug_source(spvb_module *module, const char *path, const char *text);

/* What is built from now on comes from here. Lines and columns count from 1. Line 0 is nowhere,
 * and so with full debug info is a line that the source's text does not have.
 *
 * At every level it also sets the path, line and column of the current position, and leaves its
 * offset and length alone. At SPVB_DEBUG_NAMES sources have no ids, so there the path is NULL
 * unless exactly one source has been declared. */
SPVB_API void spvb_debug_location(spvb_module *module, spvb_id source, uint32_t line,
                                  uint32_t column);

/* A lexical scope of the open function, which holds the variables that are made in it. */
SPVB_API void spvb_debug_scope(spvb_module *module);
SPVB_API void spvb_debug_end_scope(spvb_module *module);

/* Says that a function, which needs no body yet, is a method of a struct. */
SPVB_API void spvb_debug_method(spvb_module *module, spvb_id struct_type, spvb_id function);

/* Names a parameter of the open function, at any level, and describes it as the variable that it
 * stands for. */
SPVB_API void spvb_name_parameter(spvb_module *module, size_t index, const char *name);

#endif
