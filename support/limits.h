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
    /* Bounds the functions that recurse over a type. The specification lets structs nest 255 deep.
     */
    SPVB_LIMIT_TYPE_DEPTH = 512,
    /* The operands of all the phis made for locals: about the locals times the incoming edges. */
    SPVB_LIMIT_PHI_INPUTS = 1 << 23,

    /* What replacing matrices and vectors may add: 16 MiB, plus this many times the module's size.
     */
    SPVB_LIMIT_SPLIT_WORDS = 1 << 22,
    SPVB_LIMIT_SPLIT_GROWTH = 64,

    /* Of HLSL expressions, statements, declarations and template instances within one another. */
    SPVB_LIMIT_HLSL_NESTING = 512,
    /* The tokens of one list of template arguments. */
    SPVB_LIMIT_HLSL_LOOKAHEAD = 4096,
    /* Arrays and structs within one another. Each may take several levels in SPIR-V. */
    SPVB_LIMIT_HLSL_TYPE_DEPTH = 128,
    /* The direct and indirect bases of one struct. Each conversion of it may walk them all. */
    SPVB_LIMIT_HLSL_BASES = 1024,
    /* Instances of templates that ask for one another, and instances in all. */
    SPVB_LIMIT_HLSL_TEMPLATE_DEPTH = 256,
    SPVB_LIMIT_HLSL_INSTANCES = 1 << 16,
    /* The elements and scalars in one HLSL type. */
    SPVB_LIMIT_HLSL_TYPE_SIZE = 1 << 24,
    /* The parts that one cast, initializer list, Load<T> or Store<T> handles at run time. */
    SPVB_LIMIT_HLSL_FLAT_PARTS = 1 << 18,
    /* One budget for the work that a short source can multiply: instantiating templates, inlining,
     * copying functions, and more. docs/limits.md lists it under "Repeated work". */
    SPVB_LIMIT_HLSL_REPEATS = 1 << 21,
    /* Resources, and the structs that hold them. An array counts once unless it is split. */
    SPVB_LIMIT_HLSL_DESCRIPTORS = 1 << 17,
    /* The scalars in one parameter or result of an entry point. */
    SPVB_LIMIT_HLSL_STAGE_SCALARS = 16384,

    /* The option sets of one input of `spvb golden`. */
    SPVB_LIMIT_GOLDEN_SETS = 1024,

    /* The pointers and resources in one struct. */
    SPVB_LIMIT_TRACED_MEMBERS = 1 << 16,
    /* The words of the copies of functions for such arguments, plus so many for each input word.
     * Past that, calls share copies, up to as many times again. */
    SPVB_LIMIT_SPECIALIZED_WORDS = 1 << 18,
    SPVB_LIMIT_SPECIALIZED_GROWTH = 4,
    /* The steps of tracing them, plus so many for each input word. */
    SPVB_LIMIT_TRACING_WORK = 1 << 25,
    SPVB_LIMIT_TRACING_GROWTH = 64,

    /* The optimizer leaves a function as it is if all its rounds together make more nodes. */
    SPVB_LIMIT_OPTIMIZER_NODES = 1 << 22,
    /* The instructions that inlining one function at all of its calls may add. */
    SPVB_LIMIT_INLINING = 1 << 18,
    /* The iterations of one loop that is unrolled, and the instructions that unrolling goes through
     * in a whole module. */
    SPVB_LIMIT_UNROLLED_ITERATIONS = 1 << 15,
    SPVB_LIMIT_UNROLLING = 1 << 21,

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
    /* The messages that are shown. */
    SPVB_LIMIT_HLSL_ERRORS = 20,
    SPVB_LIMIT_HLSL_WARNINGS = 100,
    /* In bytes: an input file, and a source with its includes in place. */
    SPVB_LIMIT_FILE_SIZE = 128 << 20,
    SPVB_LIMIT_INCLUDE_DEPTH = 200,
    /* Files that each include the next one twice double the work at every step. */
    SPVB_LIMIT_INCLUDES = 100000,

    /* The cap on one run of glslang, the validator or -Oconfig's passes. To unroll a filter of 37
     * by 37 samples takes those 5 seconds and 1.6 GiB. */
    SPVB_LIMIT_CAP_SECONDS = 120,
    SPVB_LIMIT_CAP_MIB = 4096,

    /* The response files of one command, nested ones included. */
    SPVB_LIMIT_RESPONSE_FILES = 256,
    SPVB_LIMIT_RESPONSE_BYTES = 16 << 20,
};

#endif
