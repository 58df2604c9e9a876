/* Types and their layouts in memory.
 *
 * Asking twice for a type gives the same id, so types are compared with ==. Only each struct and
 * each block is a type of its own.
 *
 * Values always have plain types, which say nothing of memory. A block, or a type made by
 * spvb_type_in_layout, is a stored type: it has offsets and strides, and holds a bool as a 32-bit
 * integer. Loads and stores convert between the two, so one struct can live in any number of
 * layouts and in a local. Given as the type of a local, a variable, a member or an element, a
 * stored type stands for its plain one. */
#ifndef SPVB_TYPES_H
#define SPVB_TYPES_H

#include <spirv/unified1/spirv.h>
#include <spvb/module.h>

SPVB_API spvb_id spvb_type_void(spvb_module *module);
SPVB_API spvb_id spvb_type_bool(spvb_module *module);

/* Integers have 8, 16, 32 or 64 bits, and floats 16, 32 or 64. */
SPVB_API spvb_id spvb_type_int(spvb_module *module, uint32_t bits);
SPVB_API spvb_id spvb_type_uint(spvb_module *module, uint32_t bits);
SPVB_API spvb_id spvb_type_float(spvb_module *module, uint32_t bits);

/* Any number of lanes from 1, of any scalar. Postprocess splits what the target lacks. */
SPVB_API spvb_id spvb_type_vector(spvb_module *module, spvb_id scalar, uint32_t lanes);

/* Any number of columns from 1, of any vector type. */
SPVB_API spvb_id spvb_type_matrix(spvb_module *module, spvb_id column, uint32_t columns);

SPVB_API spvb_id spvb_type_array(spvb_module *module, spvb_id element, uint32_t length);

/* `length` is an integer constant, which may be a specialization constant. A layout makes room for
 * that constant's default. */
SPVB_API spvb_id spvb_type_spec_array(spvb_module *module, spvb_id element, spvb_id length);

/* The last member of a struct or block, or an unbounded array of resources. */
SPVB_API spvb_id spvb_type_runtime_array(spvb_module *module, spvb_id element);

/* Flags of a member. They matter only where its struct is in a layout. */
enum {
    SPVB_MEMBER_ROW_MAJOR = 1 << 0, /* Its matrices are stored row by row, not column by column. */
    SPVB_MEMBER_AT_OFFSET = 1 << 1, /* It stands at `offset`, and the next member follows it. */
    SPVB_MEMBER_READ_ONLY = 1 << 2,
    SPVB_MEMBER_WRITE_ONLY = 1 << 3,
    SPVB_MEMBER_COHERENT = 1 << 4
};

/* For any other decoration of a member, use spvb_op_member_decorate on the struct. A stored type
 * copies the decorations that its struct has at the time when the stored type is made. */
typedef struct spvb_member {
    const char *name; /* May be NULL, as every name may. */
    spvb_id type;
    uint32_t flags;
    uint32_t offset;
} spvb_member;

/* A struct that ends in a runtime array has no values, and is no member or element. It can be
 * measured, and spvb_type_block_of and spvb_type_in_layout make a block of it. SPIR-V has only
 * those blocks, so the struct's own id is stale once the module is postprocessed or serialized. */
SPVB_API spvb_id spvb_type_struct(spvb_module *module, const char *name, const spvb_member *members,
                                  size_t count);

/* The layouts, and what holds in all of them:
 *
 * - A matrix of one row or one column is stored as a vector. The exception is Direct3D's constant
 *   buffers, where each of several columns (rows, if row major) starts on 16 bytes.
 * - A vector of more than 4 lanes is aligned as one of 4. In the two kinds of std140 it is also
 *   padded as a struct is.
 * - An empty struct takes no room, but is aligned as a struct.
 * - A type may take up to 4 GiB. */
typedef enum spvb_layout {
    SPVB_LAYOUT_STD140,
    SPVB_LAYOUT_STD430,
    /* As those two, but a member that is a vector of up to 4 lanes of up to 32 bits is aligned as
     * its scalar. Any vector that would straddle 16 bytes moves on to the next 16
     * (VK_KHR_relaxed_block_layout). These are DXC's defaults. */
    SPVB_LAYOUT_RELAXED_STD140,
    SPVB_LAYOUT_RELAXED_STD430,
    /* GLSL's `scalar`: everything is aligned as its scalars are, and nothing is padded at its end.
     * This and the next two need VK_EXT_scalar_block_layout. */
    SPVB_LAYOUT_SCALAR,
    /* Direct3D's packing of constant buffers. A matrix is aligned at least as in std140. */
    SPVB_LAYOUT_DIRECTX_CONSTANT,
    /* That of structured buffers, and of C: as SPVB_LAYOUT_SCALAR, but a struct is padded to its
     * alignment. DXC's -fvk-use-scalar-layout gives this one. */
    SPVB_LAYOUT_DIRECTX_STRUCTURED
} spvb_layout;

/* Pads a struct at its end, in every layout, to the size that a struct of these members would have.
 * If it has been measured or stored in a layout already, records SPVB_ERROR_USAGE. */
SPVB_API void spvb_pad_struct(spvb_module *module, spvb_id type, const spvb_member *members,
                              size_t count);

/* The stored type of a buffer or of push constants. Offsets that are given need not rise, but
 * members that overlap are an error. */
SPVB_API spvb_id spvb_type_block(spvb_module *module, const char *name, spvb_layout layout,
                                 const spvb_member *members, size_t count);

/* A block with the members of a struct. Loading it whole gives a value of that `type`. */
SPVB_API spvb_id spvb_type_block_of(spvb_module *module, const char *name, spvb_layout layout,
                                    spvb_id type);

/* The stored type that holds a plain type in a layout. */
SPVB_API spvb_id spvb_type_in_layout(spvb_module *module, spvb_id type, spvb_layout layout);

/* Bytes that a plain type or a block takes in a layout, and the alignment that it gives to an array
 * or struct around it. A runtime array counts as empty. */
SPVB_API uint32_t spvb_size_of(spvb_module *module, spvb_id type, spvb_layout layout);
SPVB_API uint32_t spvb_alignment_of(spvb_module *module, spvb_id type, spvb_layout layout);

/* Where part `index` of a plain type starts: a member, an element, a column or a lane. */
SPVB_API uint32_t spvb_offset_of(spvb_module *module, spvb_id type, spvb_layout layout,
                                 uint32_t index);

/* Lays out one member at a time. `*end` is where the member before it ends. Returns this member's
 * offset, and sets `*end` to where it ends. */
SPVB_API uint32_t spvb_lay_out_member(spvb_module *module, const spvb_member *member,
                                      spvb_layout layout, uint32_t *end);

/* Into PhysicalStorageBuffer, `pointee` is a stored type. Such a pointer is an address of 64 bits,
 * which can be a member too. It sets the module's addressing model. */
SPVB_API spvb_id spvb_type_pointer(spvb_module *module, SpvStorageClass storage, spvb_id pointee);

/* A pointer into PhysicalStorageBuffer whose pointee comes later, for a struct that points at
 * itself or at one that is not made yet:
 *
 *     spvb_id link = spvb_type_forward_pointer(module);
 *     spvb_id node = spvb_type_struct(module, "Node", &(spvb_member){.type = link}, 1);
 *     spvb_set_pointee(module, link, spvb_type_in_layout(module, node, SPVB_LAYOUT_STD430));
 *
 * Until then it can be a member, an element or a pointee. `pointee` is a stored struct that has no
 * such pointer type yet, and spvb_type_pointer gives `pointer` for it from then on. */
SPVB_API spvb_id spvb_type_forward_pointer(spvb_module *module);
SPVB_API void spvb_set_pointee(spvb_module *module, spvb_id pointer, spvb_id pointee);

/* Flags of an image type. */
enum {
    SPVB_IMAGE_ARRAYED = 1 << 0,
    SPVB_IMAGE_MULTISAMPLED = 1 << 1,
    SPVB_IMAGE_DEPTH = 1 << 2,
    SPVB_IMAGE_MAYBE_DEPTH = 1 << 3,
    SPVB_IMAGE_STORAGE = 1 << 4 /* Read and written without a sampler, as a subpass input is. */
};

/* `scalar` is the type of one channel of a texel. For Vulkan it must suit the format. */
SPVB_API spvb_id spvb_type_image(spvb_module *module, spvb_id scalar, SpvDim dimension,
                                 uint32_t flags, SpvImageFormat format);
SPVB_API spvb_id spvb_type_sampler(spvb_module *module);
SPVB_API spvb_id spvb_type_sampled_image(spvb_module *module, spvb_id image);

/* The rest take a type apart, built or loaded. A question that does not apply to the type gets 0,
 * false or SPVB_NO_ID, and is no error. For the type of a value see spvb_type_of. */

/* The opcode that declares it, such as SpvOpTypeInt or SpvOpTypeVector. */
SPVB_API SpvOp spvb_kind_of(spvb_module *module, spvb_id type);

/* Of a scalar, a vector or a matrix: the type of its scalars, their bits, of which a bool has none,
 * and whether they are signed integers. */
SPVB_API spvb_id spvb_scalar_of(spvb_module *module, spvb_id type);
SPVB_API uint32_t spvb_width_of(spvb_module *module, spvb_id type);
SPVB_API bool spvb_is_signed(spvb_module *module, spvb_id type);

/* How many lanes, columns, elements or members it has. 0 also for an array whose length is set at
 * run time or by a specialization constant. */
SPVB_API uint32_t spvb_length_of(spvb_module *module, spvb_id type);

/* The type of a lane, a column or an element, what a pointer points at, an image's scalar, or the
 * image of a sampled image. */
SPVB_API spvb_id spvb_element_of(spvb_module *module, spvb_id type);

/* A member of a struct or block, as it was given: for where a layout puts it, see spvb_offset_of.
 * Of a loaded struct it has only the name and the type. The module owns the name. A member that
 * does not exist is an error. */
SPVB_API spvb_member spvb_member_of(spvb_module *module, spvb_id type, uint32_t index);

#endif
