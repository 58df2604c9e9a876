/* The optimizer, for a module of any language, built or loaded. docs/optimizer.md says what it does
 * and guarantees.
 *
 *     spvb_optimize(module, SPVB_OPTIMIZE_SPEED);
 *     spvb_serialize(module, &words);
 *
 * A program that does not call it does not link it. */
#ifndef SPVB_OPTIMIZE_H
#define SPVB_OPTIMIZE_H

#include <spvb/module.h>

/* What the optimizer aims for. These are bits, to be combined with `|`. */
enum {
    SPVB_OPTIMIZE_NOTHING = 0,
    SPVB_OPTIMIZE_SPEED = 1,
    /* As SPVB_OPTIMIZE_SPEED, but the code does not grow. */
    SPVB_OPTIMIZE_SIZE = 2,
    /* Removes names, source text, line numbers and other debug info. DebugPrintf stays. */
    SPVB_OPTIMIZE_STRIP = 4,
    /* Inlines and unrolls whatever the size. Some HLSL is legal only after that, such as a texture
     * in a local variable, or a texel offset that a loop computes. */
    SPVB_OPTIMIZE_LEGALIZE = 8,
    /* Resources that no code uses stay, as with -fspv-preserve-bindings. */
    SPVB_OPTIMIZE_PRESERVE_BINDINGS = 16,
    /* All that an entry point lists stays, as with -fspv-preserve-interface. */
    SPVB_OPTIMIZE_PRESERVE_INTERFACE = 32
};

/* Optimizes the module, and leaves it legal for its target, so spvb_serialize is all that is left
 * to do. Unless all passes of spvb_postprocess have run since its last change, they run first.
 * spvb_report gets a line for each step. An unknown bit in `goals` is SPVB_ERROR_OPTION.
 *
 * It does not validate. An invalid module is safe to pass, but the result may be invalid too, or
 * have lost the fault. The ids of code, and of whatever was unused, mean nothing afterwards. */
SPVB_API spvb_status spvb_optimize(spvb_module *module, unsigned goals);

#endif
