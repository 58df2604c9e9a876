/* Entry points, and what they share with the host and with other stages.
 *
 * Postprocess works out capabilities, extensions and each entry point's interface. To name or
 * decorate a variable from here, pass its spvb_address. Push constants are a spvb_variable whose
 * type is a block. */
#ifndef SPVB_STAGES_H
#define SPVB_STAGES_H

#include <spvb/places.h>

/* Declares an entry point and opens its body, which spvb_function_end closes. Returns the function,
 * which spvb_op_execution_mode takes. A module may have any number.
 *
 * Unless you give it another mode, a fragment shader gets OriginUpperLeft, and a stage with
 * workgroups a local size of 1. */
SPVB_API spvb_id spvb_entry_begin(spvb_module *module, SpvExecutionModel model, const char *name);

/* The same for an OpenCL kernel, whose parameters spvb_parameter gives. A buffer is a pointer into
 * SpvStorageClassCrossWorkgroup, at a plain type, which spvb_offset_pointer indexes. Its sizes and
 * ids, as built-ins, are as wide as a pointer. */
SPVB_API spvb_id spvb_kernel_begin(spvb_module *module, const char *name,
                                   const spvb_id *parameter_types, size_t count);

SPVB_API void spvb_local_size(spvb_module *module, spvb_id entry, uint32_t x, uint32_t y,
                              uint32_t z);

/* The same from integer constants, which may be specialization constants. Before SPIR-V 1.6 a
 * specialized size is that of the whole module, so an entry point with another is an error. */
SPVB_API void spvb_spec_local_size(spvb_module *module, spvb_id entry, spvb_id x, spvb_id y,
                                   spvb_id z);

/* A descriptor, or an array of them: a block in SpvStorageClassUniform or StorageBuffer, or an
 * image, sampler or acceleration structure in UniformConstant.
 *
 * Before SPIR-V 1.3, StorageBuffer needs an extension that Vulkan 1.1 has built in. For the older
 * form, which needs none and ends with SPIR-V 1.3, give a new block SpvDecorationBufferBlock with
 * spvb_decorate, and then ask for Uniform. */
SPVB_API spvb_place spvb_resource(spvb_module *module, SpvStorageClass storage, spvb_id type,
                                  uint32_t set, uint32_t binding);

/* The next calls are about the entry point that is open, or else the one that was begun last. They
 * add what Vulkan then requires, such as Flat on a fragment's integer input, or DepthReplacing.
 * Two inputs or outputs whose locations overlap are an error when the module is finished, unless
 * a decoration such as Component or Index sets them apart. */

SPVB_API spvb_place spvb_input(spvb_module *module, spvb_id type, uint32_t location);
SPVB_API spvb_place spvb_output(spvb_module *module, spvb_id type, uint32_t location);

/* A built-in with the type and direction that it usually has in this stage: an input if it can be
 * either. Integers are unsigned. Asking twice gives the same variable.
 *
 * A shader's WorkgroupSize is a temporary that holds a constant, so it can size an array. Set the
 * local size first: it cannot change afterwards. */
SPVB_API spvb_place spvb_builtin(spvb_module *module, SpvBuiltIn builtin);

/* One whose type or direction the shader chooses, such as ClipDistance, or Position per vertex. */
SPVB_API spvb_place spvb_builtin_as(spvb_module *module, SpvBuiltIn builtin,
                                    SpvStorageClass storage, spvb_id type);

#endif
