/* What the upper layer knows of types beyond their declarations. <spvb/types.h> defines plain and
 * stored types, and stored.c says how they relate. */
#ifndef SPVB_BUILDER_TYPES_TYPES_H
#define SPVB_BUILDER_TYPES_TYPES_H

#include "analysis/constants.h"
#include "builder/arguments/checks.h"

#include <spvb/types.h>

typedef struct spvb_type_state {
    spvb_map arrays;   /* An element and a length -> their array without a stride. */
    spvb_map members;  /* A struct or block -> its members as they were given, without names. */
    spvb_map contents; /* An aggregate -> its packed spvb_contents. */
    spvb_map struct_layouts; /* A struct and a layout -> their spvb_struct_layout. */
    spvb_map stored;         /* A plain type and how it is stored -> the stored type. */
    spvb_map plain;          /* A stored type -> its plain one. */
    spvb_map paddings;       /* A struct -> the members that spvb_pad_struct was given. */
    spvb_map without_layout; /* An aggregate -> its spvb_type_without_layout. */
    spvb_map layouts;        /* A stored aggregate -> its spvb_layout plus 1. */
    spvb_map nulls;          /* A type that holds addresses -> its null. */
    spvb_word_array unsized; /* For spvb_remove_unsized_structs. */
    spvb_evaluator lengths;  /* Of arrays, with the defaults of specialization constants. */
    spvb_evaluator folder;   /* For builder/values/folding.c. */
    spvb_map pairs;          /* Two types -> the struct of them that spvb_maths gives. */
    spvb_map comparisons;    /* An aggregate -> the function that compares two of them. */
} spvb_type_state;

/* NULL if memory ran out. */
spvb_type_state *spvb_types(spvb_module *module);

static inline bool spvb_is_aggregate(const spvb_module *module, spvb_id type)
{
    return spvb_is_array(module, type) || spvb_opcode_of(module, type) == SpvOpTypeStruct;
}

/* The constant that is an array's length, or SPVB_NO_ID for a runtime array. */
spvb_id spvb_length_id(const spvb_module *module, spvb_id array);

bool spvb_is_block(const spvb_module *module, spvb_id type);

/* Whether it is a pointer into PhysicalStorageBuffer, or an id that OpTypeForwardPointer
 * declares. */
bool spvb_is_address(const spvb_module *module, spvb_id type);

/* A struct's member as the caller gave it, so with its plain type even in a block. For any other
 * type, just the type of the part. */
spvb_member spvb_given_member(const spvb_module *module, spvb_id type, uint32_t index);

/* Bits for what a type contains, at any depth, but not behind a pointer. */
enum {
    SPVB_HOLDS_SIZES = 1 | 2 | 4 | 8, /* Bit n is set for a stored scalar of 2^n bytes. */
    SPVB_HOLDS_BOOL = 1 << 4,
    SPVB_HOLDS_INTEGER = 1 << 5,
    SPVB_HOLDS_ADDRESS = 1 << 6,
    SPVB_HOLDS_OPAQUE = 1 << 7, /* What has no bytes: an image, a logical pointer, ... */
    SPVB_HOLDS_RUNTIME_ARRAY = 1 << 8,
    SPVB_HOLDS_MATRIX = 1 << 9,
    SPVB_HOLDS_RELAXED = 1 << 10,   /* A vector or matrix that postprocess may replace. */
    SPVB_HOLDS_READ_ONLY = 1 << 11, /* A member that is decorated so. */
    SPVB_HOLDS_WRITE_ONLY = 1 << 12,
};

typedef struct spvb_contents {
    uint16_t holds;
    /* The size of its tree of members and elements, with each element of an array counted.
     * UINT16_MAX if it is larger, or not known. */
    uint16_t node_count;
} spvb_contents;

spvb_contents spvb_contents_of(spvb_module *module, spvb_id type);

static inline bool spvb_holds(spvb_module *module, spvb_id type, unsigned any_of)
{
    return spvb_contents_of(module, type).holds & any_of;
}

/* The size of its largest scalar. Whatever the layout, its offset is a multiple of that. */
uint32_t spvb_scalar_alignment(spvb_module *module, spvb_id type);

/* Whether it is a struct that ends in a runtime array, and is no block. */
bool spvb_is_unsized_struct(const spvb_module *module, spvb_id type);

/* Vulkan allows a runtime array only in a block, so such a struct just serves to make blocks of,
 * and goes when the module is finished. Needs module->types. */
void spvb_remove_unsized_structs(spvb_module *module);

/* The bytes from one object of a stored type to the next in an array, or 0 if that is not known. */
uint32_t spvb_stride_of(spvb_module *module, spvb_id stored);

/* Unchecked. A `length` of SPVB_NO_ID gives a runtime array. */
spvb_id spvb_array_type(spvb_module *module, spvb_id element, spvb_id length);

/* Whether variables of a storage class have stored types. */
static inline bool spvb_storage_has_layout(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassPhysicalStorageBuffer ||
           storage == SpvStorageClassShaderRecordBufferKHR;
}

/* Records an error unless values can have this type. */
bool spvb_check_value_type(spvb_module *module, const char *parameter, spvb_id type);

/* A checked copy in the arena, with plain types. NULL after an error. */
spvb_member *spvb_copy_members(spvb_module *module, const spvb_member *members, size_t count,
                               bool may_be_unsized);

/* Declares a struct with names and no decorations, and keeps `members` as what was given. */
spvb_id spvb_declare_struct(spvb_module *module, const char *name, spvb_member *members,
                            uint32_t count);

/* The plain type of a stored one, which is declared if need be. Returns `type` itself if that is
 * plain already, or has a runtime array and so no values. */
spvb_id spvb_plain_type(spvb_module *module, spvb_id type);

/* The same type without offsets and strides, so that OpCopyLogical can copy between the two. Unlike
 * the plain type, it keeps a uint for each bool. */
spvb_id spvb_type_without_layout(spvb_module *module, spvb_id type);

#endif
