/* Every limit on size and nesting. docs/limits.md lists them for users. */
#ifndef SPVB_SUPPORT_LIMITS_H
#define SPVB_SUPPORT_LIMITS_H

enum {
    /* The specification's universal limit (2.17), which is also the validator's. */
    SPVB_LIMIT_ID_BOUND = 4194303,
    /* What a module takes in memory, with the instructions that were removed: 256 MiB. */
    SPVB_LIMIT_MODULE_WORDS = 1 << 26,
    /* The word count of an instruction has 16 bits. */
    SPVB_LIMIT_INSTRUCTION_WORDS = 65535,
    /* Of a vector or matrix that postprocess replaces: what one OpCompositeConstruct can list. */
    SPVB_LIMIT_ELEMENTS = SPVB_LIMIT_INSTRUCTION_WORDS - 3,
    /* Code may recurse over a type. The specification lets structs nest 255 deep. */
    SPVB_LIMIT_TYPE_DEPTH = 512,
    /* Of the phis for a module's locals. Many locals and many paths multiply. */
    SPVB_LIMIT_PHI_INPUTS = 1 << 23,

    /* What replacing matrices and vectors may add: 16 MiB, and so many times what was there. */
    SPVB_LIMIT_SPLIT_WORDS = 1 << 22,
    SPVB_LIMIT_SPLIT_GROWTH = 64,

    /* Of HLSL expressions, statements, declarations and template instances within one another. */
    SPVB_LIMIT_HLSL_NESTING = 512,
    /* The tokens of one list of template arguments. */
    SPVB_LIMIT_HLSL_LOOKAHEAD = 4096,
    /* Arrays and structs within one another. Each may take several levels in SPIR-V. */
    SPVB_LIMIT_HLSL_TYPE_DEPTH = 128,
    /* Of one struct, with their bases. Each conversion of it may walk them all. */
    SPVB_LIMIT_HLSL_BASES = 1024,
    /* Instances of templates that ask for one another, and instances in all. */
    SPVB_LIMIT_HLSL_TEMPLATE_DEPTH = 256,
    SPVB_LIMIT_HLSL_INSTANCES = 1 << 16,
    /* The elements and scalars in one HLSL type. */
    SPVB_LIMIT_HLSL_TYPE_SIZE = 1 << 24,
    /* The parts that one cast, initializer list, Load<T> or Store<T> handles at run time. */
    SPVB_LIMIT_HLSL_FLAT_PARTS = 1 << 18,
    /* The expressions, statements and types in instances of templates, in default arguments where
     * they are used, and in functions where they are inlined or copied. And the parts of aggregates
     * and of matrices that are handled one by one, and the tries of long searches. */
    SPVB_LIMIT_HLSL_REPEATS = 1 << 21,
    /* Copies of functions, one for each combination of resources that is passed. */
    SPVB_LIMIT_HLSL_VARIANTS = 1 << 14,
    /* Resources, and the structs that hold them. An array counts once unless it is split. */
    SPVB_LIMIT_HLSL_DESCRIPTORS = 1 << 17,
    /* The scalars in one parameter or result of an entry point. */
    SPVB_LIMIT_HLSL_STAGE_SCALARS = 16384,

    /* The option sets of one input of `spvb golden`. */
    SPVB_LIMIT_GOLDEN_SETS = 1024,
    /* The characters of one of its patterns, with every repeat written out. */
    SPVB_LIMIT_GOLDEN_PATTERN = 1024,
    /* The anchors of a pattern, and its groups that may match nothing. */
    SPVB_LIMIT_GOLDEN_ANCHORS = 16,

    /* More of the specification's universal limits. */
    SPVB_LIMIT_CONTROL_FLOW_DEPTH = 1023,
    SPVB_LIMIT_SWITCH_CASES = 16383,
    SPVB_LIMIT_PARAMETERS = 255,
    SPVB_LIMIT_MEMBERS = 16383,
    SPVB_LIMIT_STRING_BYTES = 65535,

    /* The tokens of an HLSL source after preprocessing, and of one expansion of a macro. */
    SPVB_LIMIT_HLSL_TOKENS = 1 << 22,
    /* All the tokens that directives and macros handle, and the characters that # and ## make. */
    SPVB_LIMIT_HLSL_EXPANSION = 1 << 24,
    SPVB_LIMIT_HLSL_MACRO_PARAMETERS = 256,
    /* How many are shown. */
    SPVB_LIMIT_HLSL_ERRORS = 20,
    SPVB_LIMIT_HLSL_WARNINGS = 100,
    /* In bytes: an input file, and a source with its includes in place. */
    SPVB_LIMIT_FILE_SIZE = 128 << 20,
    SPVB_LIMIT_INCLUDE_DEPTH = 200,
    /* Files that each include the next one twice double the work at every step. */
    SPVB_LIMIT_INCLUDES = 100000,

    /* By how much an entry point may outgrow its whole module, when the optimizer inlines. */
    SPVB_LIMIT_INLINED_INSTRUCTIONS = 1 << 20,
    /* The cap on glslang and SPIRV-Tools. Processor time, and the input that adds a second. */
    SPVB_LIMIT_CAP_SECONDS = 20,
    SPVB_LIMIT_CAP_KIB_PER_SECOND = 2,
    /* Memory, and the input that adds as much again. To unroll a filter of 32 by 32 samples takes
     * the optimizer 1.3 GiB. */
    SPVB_LIMIT_CAP_MIB = 256,
    SPVB_LIMIT_CAP_OPTIMIZER_MIB = 2048,
    SPVB_LIMIT_CAP_KIB_PER_SHARE = 256,
    /* Processor time in which memory does not grow, for input up to this size. */
    SPVB_LIMIT_CAP_SPINNING_MILLISECONDS = 600,
    SPVB_LIMIT_CAP_SMALL_KIB = 12,

    /* Of one command, with those that others name. */
    SPVB_LIMIT_RESPONSE_FILES = 256,
    SPVB_LIMIT_RESPONSE_BYTES = 16 << 20,
};

#endif
