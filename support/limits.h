/* Every limit on size and nesting. docs/limits.md lists them for users. */
#ifndef SPVB_SUPPORT_LIMITS_H
#define SPVB_SUPPORT_LIMITS_H

enum {
    /* The specification's universal limit (2.17), which is also the validator's. */
    SPVB_LIMIT_ID_BOUND = 4194303,
    /* What a module takes in memory, with the instructions that were removed: 1 GiB. */
    SPVB_LIMIT_MODULE_WORDS = 1 << 28,
    /* The word count of an instruction has 16 bits. */
    SPVB_LIMIT_INSTRUCTION_WORDS = 65535,
    /* Code may recurse over a type. The specification lets structs nest 255 deep. */
    SPVB_LIMIT_TYPE_DEPTH = 512,

    /* Of HLSL expressions, statements, declarations and template instances within one another. */
    SPVB_LIMIT_HLSL_NESTING = 512,
    /* The tokens of one list of template arguments. */
    SPVB_LIMIT_HLSL_LOOKAHEAD = 4096,
    /* The scalars in one HLSL type. */
    SPVB_LIMIT_HLSL_LEAVES = 1 << 24,
    /* The tokens of an HLSL source after preprocessing, and of one expansion of a macro. */
    SPVB_LIMIT_HLSL_TOKENS = 1 << 22,
    /* All the tokens that directives and macros handle, and the characters that # and ## make. */
    SPVB_LIMIT_HLSL_EXPANSION = 1 << 24,
    SPVB_LIMIT_HLSL_MACRO_PARAMETERS = 256,
    /* How many are shown. */
    SPVB_LIMIT_HLSL_ERRORS = 20,
    SPVB_LIMIT_HLSL_WARNINGS = 100,
    /* In bytes: an input file, and a source with its includes in place. */
    SPVB_LIMIT_FILE_SIZE = 256 << 20,
    SPVB_LIMIT_INCLUDE_DEPTH = 200,
    /* Files that each include the next one twice double the work at every step. */
    SPVB_LIMIT_INCLUDES = 100000,
};

#endif
