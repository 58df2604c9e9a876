/* What glslang writes: modules as hexadecimal text, depfiles and disassembly. */
#ifndef SPVB_CLI_GLSLANG_FORMATS_H
#define SPVB_CLI_GLSLANG_FORMATS_H

#include "cli/glslang/request.h"

typedef struct glslang_module {
    /* The lines before and after the numbers: glslang's version, and the C of --vn. */
    spvb_text opening;
    spvb_text closing;
    /* The words, as the bytes of a binary file. */
    spvb_text binary;
} glslang_module;

typedef SPVB_ARRAY(glslang_module) glslang_module_array;

/* Reads the text of -x, of any number of modules in a row. */
glslang_module_array read_hexadecimal(spvb_arena *arena, const char *text);

spvb_text write_hexadecimal(spvb_arena *arena, const glslang_module *module);

/* The debug info of -gV records glslang's command line. This puts another in its place. */
void replace_command_line(spvb_arena *arena, glslang_module *module, spvb_string_array recorded,
                          spvb_string_array wanted);

/* glslang's depfile has a rule for each module. This makes the real outputs their targets. */
spvb_text retarget_depfile(spvb_arena *arena, const char *depfile, const glslang_request *request);

/* The sources and includes, from the first rule. Every rule has the same ones. */
spvb_string_array read_prerequisites(spvb_arena *arena, const char *depfile);

/* Gives the text of spvb_glue_disassemble the whole header, as --spirv-dis has it. */
const char *with_full_header(spvb_arena *arena, const char *assembly, spvb_words words);

#endif
