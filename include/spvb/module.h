/* A module's life: create or load it, postprocess it, serialize it, destroy it.
 *
 * Errors are sticky. The first is recorded on the module, with the call and the operand at fault.
 * Every later call does nothing and returns SPVB_NO_ID, zero or NULL, so check once, at the end.
 * A NULL module acts as one that ran out of memory.
 *
 * A module belongs to one thread at a time. Separate modules share nothing. */
#ifndef SPVB_MODULE_H
#define SPVB_MODULE_H

#include <spvb/base.h>

typedef struct spvb_module spvb_module;

/* Start from SPVB_OPTIONS_INIT, then set what you need. A module copies its options. */
typedef struct spvb_options {
    /* sizeof(spvb_options), so that the struct can grow. */
    size_t size;
    /* As spirv-val or DXC spells it: "vulkan1.3", "vulkan1.1spv1.4", "spv1.5", "opencl2.0", ...
     * NULL means "vulkan1.0" for a new module, and its own SPIR-V version for a loaded one. */
    const char *target_env;
    /* NULL means malloc and free. */
    const spvb_allocator *allocator;
    /* The passes to run, with commas between their names. NULL means all, and "" none. They run in
     * the order of spvb_pass_name, and a name that is none is an error of spvb_postprocess. */
    const char *passes;
    /* Opt-in extensions to keep where the code uses them. NULL, or a list that ends in NULL. */
    const char *const *allow_extensions;
    /* Extensions that the output must not declare. NULL, or a list that ends in NULL. */
    const char *const *deny_extensions;
    /* Unless it is NULL, a list that ends in NULL: code that needs any other extension is refused,
     * though an OpExtension that nothing needs stays. In all three lists a name that ends in "*",
     * such as "SPV_KHR_*", stands for any that starts so. */
    const char *const *only_extensions;
    /* Gives a shader Vulkan's memory model, even if no code needs it. Write the code as for
     * GLSL450, with Coherent and Volatile. It needs SPIR-V 1.3. */
    bool vulkan_memory_model;
    /* Keeps a descriptor that the code of a new module passes around but never uses. */
    bool preserve_bindings;
} spvb_options;

/* clang-format off */
#define SPVB_OPTIONS_INIT {sizeof(spvb_options), NULL, NULL, NULL, NULL, NULL, NULL, false, false}
/* clang-format on */

/* Makes an empty module, with the target's SPIR-V version. `options` may be NULL.
 * An unknown target records SPVB_ERROR_OPTION. Returns NULL only if memory ran out. */
SPVB_API spvb_module *spvb_module_create(const spvb_options *options);

/* Makes a module from the `size` bytes of a SPIR-V binary of either byte order. The binary need
 * not be valid, and may use opcodes that are newer than spvb. Serializing gives the same words
 * back, except that a declaration moves into its section, and in front of its users.
 *
 * A truncated or corrupt binary records an error that gives the word offset. */
SPVB_API spvb_module *spvb_module_load(const void *bytes, size_t size, const spvb_options *options);

/* Adds to the module's `only_extensions`, if it has that list: for a frontend whose source can ask
 * for an extension. One in `deny_extensions` stays denied. */
SPVB_API void spvb_admit_extension(spvb_module *module, const char *extension);

/* Frees the module and all that it owns: words, messages and instructions. */
SPVB_API void spvb_module_destroy(spvb_module *module);

/* The first error, or SPVB_OK. */
SPVB_API spvb_status spvb_error(const spvb_module *module);

/* One line on the first error, or "". Owned by the module. */
SPVB_API const char *spvb_error_message(const spvb_module *module);

/* The first error as a frontend's user should read it, beside spvb_error_position: without the name
 * of the call or the pass, and with "this" for the instruction at fault, as in "this needs SPIR-V
 * 1.4 ...". It is "" if there is no error. Owned by the module. */
SPVB_API const char *spvb_error_reason(const spvb_module *module);

/* For a refusal or a limit that postprocess meets, the id at fault or one next to the fault. If a
 * pass made that id, the one that it was made for. SPVB_NO_ID if there is none. */
SPVB_API spvb_id spvb_error_id(const spvb_module *module);

/* Makes the module legal for its target, or records SPVB_ERROR_REFUSED and says why. A module that
 * is legal already does not change. docs/postprocess.md says what a frontend may leave to this. */
SPVB_API spvb_status spvb_postprocess(spvb_module *module);

/* What the last spvb_postprocess changed, and spvb_optimize since, in a line per pass. Owned by the
 * module. */
SPVB_API const char *spvb_report(const spvb_module *module);

/* Gives the module's words as it stands. They are owned by the module, and last until it is
 * serialized again. On an error `words` is empty. */
SPVB_API spvb_status spvb_serialize(spvb_module *module, spvb_words *words);

/* spvb_postprocess, then spvb_serialize. */
SPVB_API spvb_status spvb_finish(spvb_module *module, spvb_words *words);

/* The module's target as spirv-val spells it, or NULL after an error. */
SPVB_API const char *spvb_module_target(const spvb_module *module);

/* How spirv-val spells a target, or NULL if there is no such target. */
SPVB_API const char *spvb_target_name(const char *target_env);

/* A target's SPIR-V version as a header has it (0x10300 is 1.3), or 0 for an unknown target. */
SPVB_API uint32_t spvb_target_version(const char *target_env);

/* The name of the pass that runs at `index`, or NULL past the last one. */
SPVB_API const char *spvb_pass_name(size_t index);

#endif
