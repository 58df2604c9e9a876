/* The API that programs may rely on. Compiling this file is the test. Add to it when the headers
 * grow, and never change or remove a line: a program written against it would break. */
#include <spvb/compile.h>
#include <spvb/glue.h>
#include <spvb/hlsl.h>
#include <spvb/spvb.h>

#define FUNCTION(result, name, parameters)                                                         \
    _Static_assert(_Generic(name, result(*) parameters : 1, default : 0), #name " has changed")
#define VALUE(name, value) _Static_assert((name) == (value), #name " has changed")

/* A field has the type and the offset that it has in `struct kept_NAME`. */
#define FIELD(name, field)                                                                         \
    _Static_assert(offsetof(name, field) == offsetof(struct kept_##name, field) &&                 \
                       sizeof(&((name *)0)->field - &((struct kept_##name *)0)->field),            \
                   #name "." #field " has moved")
/* For a struct that is passed by value or in arrays, and so cannot grow. */
#define SIZE(name) _Static_assert(sizeof(name) == sizeof(struct kept_##name), #name " has grown")

/* base.h */
FUNCTION(uint32_t, spvb_version, (void));
VALUE(SPVB_OK, 0);
VALUE(SPVB_ERROR_MEMORY, 1);
VALUE(SPVB_ERROR_OPTION, 2);
VALUE(SPVB_ERROR_USAGE, 3);
VALUE(SPVB_ERROR_TYPE, 4);
VALUE(SPVB_ERROR_UNDEFINED, 5);
VALUE(SPVB_ERROR_LIMIT, 6);
VALUE(SPVB_ERROR_BINARY, 7);
VALUE(SPVB_ERROR_REFUSED, 8);
VALUE(SPVB_ERROR_SOURCE, 9);
VALUE(SPVB_ERROR_INVALID, 10);
VALUE(SPVB_ERROR_UNAVAILABLE, 11);
VALUE(SPVB_ERROR_INTERNAL, 12);
struct kept_spvb_words {
    const uint32_t *data;
    size_t count;
};
FIELD(spvb_words, data);
FIELD(spvb_words, count);
SIZE(spvb_words);
struct kept_spvb_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
};
FIELD(spvb_allocator, allocate);
FIELD(spvb_allocator, release);
FIELD(spvb_allocator, user);
SIZE(spvb_allocator);
VALUE(SPVB_NO_ID, 0);

/* module.h */
struct kept_spvb_options {
    size_t size;
    const char *target_env;
    const spvb_allocator *allocator;
    const char *passes;
    const char *const *allow_extensions;
    const char *const *deny_extensions;
    const char *const *only_extensions;
    bool vulkan_memory_model;
    bool preserve_bindings;
};
FIELD(spvb_options, size);
FIELD(spvb_options, target_env);
FIELD(spvb_options, allocator);
FIELD(spvb_options, passes);
FIELD(spvb_options, allow_extensions);
FIELD(spvb_options, deny_extensions);
FIELD(spvb_options, only_extensions);
FIELD(spvb_options, vulkan_memory_model);
FIELD(spvb_options, preserve_bindings);
FUNCTION(spvb_module *, spvb_module_create, (const spvb_options *));
FUNCTION(spvb_module *, spvb_module_load, (const void *, size_t, const spvb_options *));
FUNCTION(void, spvb_admit_extension, (spvb_module *, const char *));
FUNCTION(void, spvb_module_destroy, (spvb_module *));
FUNCTION(spvb_status, spvb_error, (const spvb_module *));
FUNCTION(const char *, spvb_error_message, (const spvb_module *));
FUNCTION(const char *, spvb_error_reason, (const spvb_module *));
FUNCTION(spvb_id, spvb_error_id, (const spvb_module *));
FUNCTION(spvb_status, spvb_postprocess, (spvb_module *));
FUNCTION(const char *, spvb_report, (const spvb_module *));
FUNCTION(spvb_status, spvb_serialize, (spvb_module *, spvb_words *));
FUNCTION(spvb_status, spvb_finish, (spvb_module *, spvb_words *));
FUNCTION(const char *, spvb_module_target, (const spvb_module *));
FUNCTION(const char *, spvb_target_name, (const char *));
FUNCTION(uint32_t, spvb_target_version, (const char *));
FUNCTION(const char *, spvb_pass_name, (size_t));

/* emit.h */
struct kept_spvb_part {
    const uint32_t *words;
    size_t count;
    const char *string;
};
FIELD(spvb_part, words);
FIELD(spvb_part, count);
FIELD(spvb_part, string);
SIZE(spvb_part);
FUNCTION(spvb_id, spvb_reserve_id, (spvb_module *));
FUNCTION(spvb_id, spvb_emit, (spvb_module *, SpvOp, spvb_id, spvb_id, const uint32_t *, size_t));
FUNCTION(spvb_id, spvb_emit_parts,
         (spvb_module *, SpvOp, spvb_id, spvb_id, const spvb_part *, size_t));
FUNCTION(spvb_id, spvb_emit_extended,
         (spvb_module *, const char *, uint32_t, spvb_id, const spvb_part *, size_t));

/* edit.h */
FUNCTION(spvb_instruction *, spvb_first, (spvb_module *));
FUNCTION(spvb_instruction *, spvb_next, (spvb_module *, spvb_instruction *));
FUNCTION(spvb_instruction *, spvb_previous, (spvb_module *, spvb_instruction *));
FUNCTION(uint32_t, spvb_id_bound, (const spvb_module *));
FUNCTION(spvb_instruction *, spvb_definition, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_type_of, (spvb_module *, spvb_id));
FUNCTION(SpvOp, spvb_opcode, (const spvb_instruction *));
FUNCTION(spvb_id, spvb_result, (const spvb_instruction *));
FUNCTION(spvb_words, spvb_operands, (spvb_module *, spvb_instruction *));
FUNCTION(bool, spvb_operand_is_id, (spvb_module *, spvb_instruction *, size_t));
FUNCTION(bool, spvb_find_decoration,
         (spvb_module *, spvb_id, uint32_t, SpvDecoration, spvb_words *));
FUNCTION(spvb_instruction *, spvb_cursor, (spvb_module *));
FUNCTION(void, spvb_cursor_before, (spvb_module *, spvb_instruction *));
FUNCTION(void, spvb_cursor_after, (spvb_module *, spvb_instruction *));
FUNCTION(void, spvb_set_operand, (spvb_module *, spvb_instruction *, size_t, uint32_t));
FUNCTION(void, spvb_remove, (spvb_module *, spvb_instruction *));
FUNCTION(void, spvb_replace_uses, (spvb_module *, spvb_id, spvb_id));
FUNCTION(void, spvb_replace, (spvb_module *, spvb_instruction *, spvb_id));
VALUE(SPVB_NO_MEMBER, UINT32_MAX);

/* types.h */
VALUE(SPVB_MEMBER_ROW_MAJOR, 1);
VALUE(SPVB_MEMBER_AT_OFFSET, 2);
VALUE(SPVB_MEMBER_READ_ONLY, 4);
VALUE(SPVB_MEMBER_WRITE_ONLY, 8);
VALUE(SPVB_MEMBER_COHERENT, 16);
VALUE(SPVB_LAYOUT_STD140, 0);
VALUE(SPVB_LAYOUT_STD430, 1);
VALUE(SPVB_LAYOUT_RELAXED_STD140, 2);
VALUE(SPVB_LAYOUT_RELAXED_STD430, 3);
VALUE(SPVB_LAYOUT_SCALAR, 4);
VALUE(SPVB_LAYOUT_DIRECTX_CONSTANT, 5);
VALUE(SPVB_LAYOUT_DIRECTX_STRUCTURED, 6);
VALUE(SPVB_IMAGE_ARRAYED, 1);
VALUE(SPVB_IMAGE_MULTISAMPLED, 2);
VALUE(SPVB_IMAGE_DEPTH, 4);
VALUE(SPVB_IMAGE_MAYBE_DEPTH, 8);
VALUE(SPVB_IMAGE_STORAGE, 16);
struct kept_spvb_member {
    const char *name;
    spvb_id type;
    uint32_t flags;
    uint32_t offset;
};
FIELD(spvb_member, name);
FIELD(spvb_member, type);
FIELD(spvb_member, flags);
FIELD(spvb_member, offset);
SIZE(spvb_member);
FUNCTION(spvb_id, spvb_type_void, (spvb_module *));
FUNCTION(spvb_id, spvb_type_bool, (spvb_module *));
FUNCTION(spvb_id, spvb_type_int, (spvb_module *, uint32_t));
FUNCTION(spvb_id, spvb_type_uint, (spvb_module *, uint32_t));
FUNCTION(spvb_id, spvb_type_float, (spvb_module *, uint32_t));
FUNCTION(spvb_id, spvb_type_vector, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_type_matrix, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_type_array, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_type_spec_array, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_type_runtime_array, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_type_struct, (spvb_module *, const char *, const spvb_member *, size_t));
FUNCTION(void, spvb_pad_struct, (spvb_module *, spvb_id, const spvb_member *, size_t));
FUNCTION(spvb_id, spvb_type_block,
         (spvb_module *, const char *, spvb_layout, const spvb_member *, size_t));
FUNCTION(spvb_id, spvb_type_block_of, (spvb_module *, const char *, spvb_layout, spvb_id));
FUNCTION(spvb_id, spvb_type_in_layout, (spvb_module *, spvb_id, spvb_layout));
FUNCTION(uint32_t, spvb_size_of, (spvb_module *, spvb_id, spvb_layout));
FUNCTION(uint32_t, spvb_alignment_of, (spvb_module *, spvb_id, spvb_layout));
FUNCTION(uint32_t, spvb_offset_of, (spvb_module *, spvb_id, spvb_layout, uint32_t));
FUNCTION(uint32_t, spvb_lay_out_member,
         (spvb_module *, const spvb_member *, spvb_layout, uint32_t *));
FUNCTION(spvb_id, spvb_type_pointer, (spvb_module *, SpvStorageClass, spvb_id));
FUNCTION(spvb_id, spvb_type_forward_pointer, (spvb_module *));
FUNCTION(void, spvb_set_pointee, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_type_image, (spvb_module *, spvb_id, SpvDim, uint32_t, SpvImageFormat));
FUNCTION(spvb_id, spvb_type_sampler, (spvb_module *));
FUNCTION(spvb_id, spvb_type_sampled_image, (spvb_module *, spvb_id));
FUNCTION(SpvOp, spvb_kind_of, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_scalar_of, (spvb_module *, spvb_id));
FUNCTION(uint32_t, spvb_width_of, (spvb_module *, spvb_id));
FUNCTION(bool, spvb_is_signed, (spvb_module *, spvb_id));
FUNCTION(uint32_t, spvb_length_of, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_element_of, (spvb_module *, spvb_id));
FUNCTION(spvb_member, spvb_member_of, (spvb_module *, spvb_id, uint32_t));

/* values.h */
FUNCTION(spvb_id, spvb_constant_bool, (spvb_module *, bool));
FUNCTION(spvb_id, spvb_constant_int, (spvb_module *, spvb_id, int64_t));
FUNCTION(spvb_id, spvb_constant_uint, (spvb_module *, spvb_id, uint64_t));
FUNCTION(spvb_id, spvb_constant_float, (spvb_module *, spvb_id, double));
FUNCTION(spvb_id, spvb_constant_null, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_undefined, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_spec_constant, (spvb_module *, uint32_t, spvb_id));
FUNCTION(bool, spvb_is_constant, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_add, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_subtract, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_multiply, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_divide, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_remainder, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_modulo, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_negate, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_minimum, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_maximum, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_absolute, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_equal, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_not_equal, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_less, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_less_equal, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_greater, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_greater_equal, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_and, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_or, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_xor, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_not, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_shift_left, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_shift_right, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_any, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_all, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_product, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_transpose, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_convert, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_bitcast, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_select, (spvb_module *, spvb_id, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_construct, (spvb_module *, spvb_id, const spvb_id *, size_t));
FUNCTION(spvb_id, spvb_extract, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_insert, (spvb_module *, spvb_id, uint32_t, spvb_id));
FUNCTION(spvb_id, spvb_shuffle, (spvb_module *, spvb_id, const uint32_t *, size_t));
FUNCTION(spvb_id, spvb_non_uniform, (spvb_module *, spvb_id));
FUNCTION(void, spvb_precise, (spvb_module *, spvb_id));
FUNCTION(void, spvb_all_precise, (spvb_module *));
FUNCTION(void, spvb_decorate, (spvb_module *, spvb_id, SpvDecoration, uint32_t));
FUNCTION(bool, spvb_read_int, (spvb_module *, spvb_id, int64_t *));
FUNCTION(bool, spvb_read_float, (spvb_module *, spvb_id, double *));

/* flow.h */
FUNCTION(spvb_id, spvb_function, (spvb_module *, const char *, spvb_id, const spvb_id *, size_t));
FUNCTION(void, spvb_function_begin, (spvb_module *, spvb_id));
FUNCTION(void, spvb_function_end, (spvb_module *));
FUNCTION(spvb_id, spvb_parameter, (spvb_module *, size_t));
FUNCTION(spvb_id, spvb_call, (spvb_module *, spvb_id, const spvb_id *, size_t));
FUNCTION(void, spvb_return, (spvb_module *, spvb_id));
FUNCTION(void, spvb_discard, (spvb_module *));
FUNCTION(void, spvb_if, (spvb_module *, spvb_id));
FUNCTION(void, spvb_else, (spvb_module *));
FUNCTION(void, spvb_end_if, (spvb_module *));
FUNCTION(void, spvb_and_then, (spvb_module *, spvb_id));
FUNCTION(void, spvb_or_else, (spvb_module *, spvb_id));
FUNCTION(spvb_id, spvb_end_logic, (spvb_module *, spvb_id));
FUNCTION(void, spvb_loop, (spvb_module *));
FUNCTION(void, spvb_while, (spvb_module *, spvb_id));
FUNCTION(void, spvb_continuing, (spvb_module *));
FUNCTION(void, spvb_end_loop, (spvb_module *));
FUNCTION(void, spvb_end_loop_while, (spvb_module *, spvb_id));
FUNCTION(void, spvb_switch, (spvb_module *, spvb_id));
FUNCTION(void, spvb_case, (spvb_module *, int64_t));
FUNCTION(void, spvb_default, (spvb_module *));
FUNCTION(void, spvb_end_switch, (spvb_module *));
FUNCTION(void, spvb_break, (spvb_module *));
FUNCTION(void, spvb_continue, (spvb_module *));
FUNCTION(void, spvb_break_outer, (spvb_module *, uint32_t));
FUNCTION(void, spvb_continue_outer, (spvb_module *, uint32_t));
FUNCTION(void, spvb_control_hint, (spvb_module *, uint32_t, const uint32_t *, size_t));
FUNCTION(bool, spvb_is_reachable, (spvb_module *));
FUNCTION(spvb_id, spvb_label, (spvb_module *));
FUNCTION(void, spvb_label_here, (spvb_module *, spvb_id));
FUNCTION(void, spvb_goto, (spvb_module *, spvb_id));
FUNCTION(void, spvb_goto_if, (spvb_module *, spvb_id, spvb_id));

/* places.h */
VALUE(SPVB_ATOMIC_LOAD, 0);
VALUE(SPVB_ATOMIC_STORE, 1);
VALUE(SPVB_ATOMIC_EXCHANGE, 2);
VALUE(SPVB_ATOMIC_ADD, 3);
VALUE(SPVB_ATOMIC_SUBTRACT, 4);
VALUE(SPVB_ATOMIC_MINIMUM, 5);
VALUE(SPVB_ATOMIC_MAXIMUM, 6);
VALUE(SPVB_ATOMIC_AND, 7);
VALUE(SPVB_ATOMIC_OR, 8);
VALUE(SPVB_ATOMIC_XOR, 9);
struct kept_spvb_place {
    uint32_t handle;
};
FIELD(spvb_place, handle);
SIZE(spvb_place);
FUNCTION(spvb_place, spvb_local, (spvb_module *, const char *, spvb_id));
FUNCTION(spvb_place, spvb_variable,
         (spvb_module *, const char *, SpvStorageClass, spvb_id, spvb_id));
FUNCTION(spvb_place, spvb_temporary, (spvb_module *, spvb_id));
FUNCTION(spvb_place, spvb_dereference, (spvb_module *, spvb_id));
FUNCTION(spvb_place, spvb_dereference_aligned, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_offset_pointer, (spvb_module *, spvb_id, spvb_id));
FUNCTION(spvb_place, spvb_field, (spvb_module *, spvb_place, uint32_t));
FUNCTION(spvb_place, spvb_index, (spvb_module *, spvb_place, spvb_id));
FUNCTION(spvb_place, spvb_swizzle, (spvb_module *, spvb_place, const char *));
FUNCTION(spvb_place, spvb_texel, (spvb_module *, spvb_place, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_place_type, (spvb_module *, spvb_place));
FUNCTION(spvb_id, spvb_load, (spvb_module *, spvb_place));
FUNCTION(void, spvb_store, (spvb_module *, spvb_place, spvb_id));
FUNCTION(spvb_id, spvb_address, (spvb_module *, spvb_place));
FUNCTION(spvb_id, spvb_array_length, (spvb_module *, spvb_place));
FUNCTION(spvb_id, spvb_atomic, (spvb_module *, spvb_atomic_operation, spvb_place, spvb_id));
FUNCTION(spvb_id, spvb_atomic_compare_exchange, (spvb_module *, spvb_place, spvb_id, spvb_id));
FUNCTION(SpvStorageClass, spvb_place_storage, (spvb_module *, spvb_place));

/* stages.h */
FUNCTION(spvb_id, spvb_entry_begin, (spvb_module *, SpvExecutionModel, const char *));
FUNCTION(void, spvb_local_size, (spvb_module *, spvb_id, uint32_t, uint32_t, uint32_t));
FUNCTION(void, spvb_spec_local_size, (spvb_module *, spvb_id, spvb_id, spvb_id, spvb_id));
FUNCTION(spvb_place, spvb_resource, (spvb_module *, SpvStorageClass, spvb_id, uint32_t, uint32_t));
FUNCTION(spvb_place, spvb_input, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_place, spvb_output, (spvb_module *, spvb_id, uint32_t));
FUNCTION(spvb_place, spvb_builtin, (spvb_module *, SpvBuiltIn));
FUNCTION(spvb_place, spvb_builtin_as, (spvb_module *, SpvBuiltIn, SpvStorageClass, spvb_id));
FUNCTION(spvb_id, spvb_kernel_begin, (spvb_module *, const char *, const spvb_id *, size_t));

/* groups.h */
VALUE(SPVB_WORKGROUP_MEMORY, 1 << 0);
VALUE(SPVB_BUFFER_MEMORY, 1 << 1);
VALUE(SPVB_IMAGE_MEMORY, 1 << 2);
FUNCTION(void, spvb_barrier, (spvb_module *, SpvScope, SpvScope, uint32_t));
VALUE(SPVB_SUBGROUP_ELECT, 0);
VALUE(SPVB_SUBGROUP_ALL, 1);
VALUE(SPVB_SUBGROUP_ANY, 2);
VALUE(SPVB_SUBGROUP_BALLOT, 3);
VALUE(SPVB_SUBGROUP_ALL_EQUAL, 4);
VALUE(SPVB_SUBGROUP_FIRST, 5);
VALUE(SPVB_SUBGROUP_BROADCAST, 6);
VALUE(SPVB_SUBGROUP_SHUFFLE, 7);
VALUE(SPVB_SUBGROUP_SHUFFLE_XOR, 8);
VALUE(SPVB_SUBGROUP_SHUFFLE_UP, 9);
VALUE(SPVB_SUBGROUP_SHUFFLE_DOWN, 10);
VALUE(SPVB_QUAD_BROADCAST, 11);
VALUE(SPVB_QUAD_SWAP_X, 12);
VALUE(SPVB_QUAD_SWAP_Y, 13);
VALUE(SPVB_QUAD_SWAP_DIAGONAL, 14);
FUNCTION(spvb_id, spvb_subgroup, (spvb_module *, spvb_subgroup_operation, spvb_id, spvb_id));
VALUE(SPVB_COMBINE_ADD, 0);
VALUE(SPVB_COMBINE_MULTIPLY, 1);
VALUE(SPVB_COMBINE_MINIMUM, 2);
VALUE(SPVB_COMBINE_MAXIMUM, 3);
VALUE(SPVB_COMBINE_AND, 4);
VALUE(SPVB_COMBINE_OR, 5);
VALUE(SPVB_COMBINE_XOR, 6);
VALUE(SPVB_COMBINE_COUNT, 7);
FUNCTION(spvb_id, spvb_subgroup_combine,
         (spvb_module *, spvb_combination, SpvGroupOperation, spvb_id, spvb_id));
FUNCTION(spvb_id, spvb_type_cooperative_matrix,
         (spvb_module *, spvb_id, spvb_id, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_cooperative_load, (spvb_module *, spvb_id, spvb_place, spvb_id, uint32_t));
FUNCTION(void, spvb_cooperative_store, (spvb_module *, spvb_id, spvb_place, spvb_id, uint32_t));
FUNCTION(spvb_id, spvb_cooperative_product, (spvb_module *, spvb_id, spvb_id, spvb_id));

/* maths.h */
VALUE(SPVB_ABS, 0);
VALUE(SPVB_SIGN, 1);
VALUE(SPVB_MIN, 2);
VALUE(SPVB_MAX, 3);
VALUE(SPVB_CLAMP, 4);
VALUE(SPVB_MIN_NUMBER, 5);
VALUE(SPVB_MAX_NUMBER, 6);
VALUE(SPVB_CLAMP_NUMBER, 7);
VALUE(SPVB_ROUND, 8);
VALUE(SPVB_ROUND_EVEN, 9);
VALUE(SPVB_TRUNC, 10);
VALUE(SPVB_FLOOR, 11);
VALUE(SPVB_CEIL, 12);
VALUE(SPVB_FRACT, 13);
VALUE(SPVB_SQRT, 14);
VALUE(SPVB_INVERSE_SQRT, 15);
VALUE(SPVB_MIX, 16);
VALUE(SPVB_STEP, 17);
VALUE(SPVB_SMOOTH_STEP, 18);
VALUE(SPVB_FMA, 19);
VALUE(SPVB_LDEXP, 20);
VALUE(SPVB_MODF, 21);
VALUE(SPVB_FREXP, 22);
VALUE(SPVB_IS_NAN, 23);
VALUE(SPVB_IS_INF, 24);
VALUE(SPVB_RADIANS, 25);
VALUE(SPVB_DEGREES, 26);
VALUE(SPVB_SIN, 27);
VALUE(SPVB_COS, 28);
VALUE(SPVB_TAN, 29);
VALUE(SPVB_ASIN, 30);
VALUE(SPVB_ACOS, 31);
VALUE(SPVB_ATAN, 32);
VALUE(SPVB_SINH, 33);
VALUE(SPVB_COSH, 34);
VALUE(SPVB_TANH, 35);
VALUE(SPVB_ASINH, 36);
VALUE(SPVB_ACOSH, 37);
VALUE(SPVB_ATANH, 38);
VALUE(SPVB_ATAN2, 39);
VALUE(SPVB_POW, 40);
VALUE(SPVB_EXP, 41);
VALUE(SPVB_LOG, 42);
VALUE(SPVB_EXP2, 43);
VALUE(SPVB_LOG2, 44);
VALUE(SPVB_LENGTH, 45);
VALUE(SPVB_DISTANCE, 46);
VALUE(SPVB_CROSS, 47);
VALUE(SPVB_NORMALIZE, 48);
VALUE(SPVB_FACE_FORWARD, 49);
VALUE(SPVB_REFLECT, 50);
VALUE(SPVB_REFRACT, 51);
VALUE(SPVB_BIT_COUNT, 52);
VALUE(SPVB_BIT_REVERSE, 53);
VALUE(SPVB_LOWEST_BIT, 54);
VALUE(SPVB_HIGHEST_BIT, 55);
VALUE(SPVB_EXTRACT_BITS, 56);
VALUE(SPVB_INSERT_BITS, 57);
VALUE(SPVB_DETERMINANT, 58);
VALUE(SPVB_INVERSE, 59);
VALUE(SPVB_PACK_SNORM_4X8, 60);
VALUE(SPVB_PACK_UNORM_4X8, 61);
VALUE(SPVB_PACK_SNORM_2X16, 62);
VALUE(SPVB_PACK_UNORM_2X16, 63);
VALUE(SPVB_PACK_HALF_2X16, 64);
VALUE(SPVB_PACK_DOUBLE_2X32, 65);
VALUE(SPVB_UNPACK_SNORM_4X8, 66);
VALUE(SPVB_UNPACK_UNORM_4X8, 67);
VALUE(SPVB_UNPACK_SNORM_2X16, 68);
VALUE(SPVB_UNPACK_UNORM_2X16, 69);
VALUE(SPVB_UNPACK_HALF_2X16, 70);
VALUE(SPVB_UNPACK_DOUBLE_2X32, 71);
VALUE(SPVB_QUANTIZE_TO_HALF, 72);
VALUE(SPVB_DPDX, 73);
VALUE(SPVB_DPDY, 74);
VALUE(SPVB_FWIDTH, 75);
VALUE(SPVB_DPDX_FINE, 76);
VALUE(SPVB_DPDY_FINE, 77);
VALUE(SPVB_FWIDTH_FINE, 78);
VALUE(SPVB_DPDX_COARSE, 79);
VALUE(SPVB_DPDY_COARSE, 80);
VALUE(SPVB_FWIDTH_COARSE, 81);
VALUE(SPVB_INTERPOLATE_AT_CENTROID, 82);
VALUE(SPVB_INTERPOLATE_AT_SAMPLE, 83);
VALUE(SPVB_INTERPOLATE_AT_OFFSET, 84);
FUNCTION(spvb_id, spvb_maths, (spvb_module *, spvb_maths_function, const spvb_id *, size_t));

/* images.h */
VALUE(SPVB_IMAGE_SAMPLE, 0);
VALUE(SPVB_IMAGE_GATHER, 1);
VALUE(SPVB_IMAGE_FETCH, 2);
VALUE(SPVB_IMAGE_READ, 3);
VALUE(SPVB_IMAGE_WRITE, 4);
VALUE(SPVB_IMAGE_QUERY_LOD, 5);
VALUE(SPVB_IMAGE_QUERY_SIZE, 6);
VALUE(SPVB_IMAGE_QUERY_LEVELS, 7);
VALUE(SPVB_IMAGE_QUERY_SAMPLES, 8);
struct kept_spvb_image_options {
    size_t size;
    spvb_id sampler;
    spvb_id texel;
    spvb_id depth_reference;
    spvb_id lod;
    spvb_id bias;
    spvb_id gradient_x;
    spvb_id gradient_y;
    spvb_id minimum_lod;
    spvb_id offset;
    spvb_id sample;
    spvb_id channel;
    bool is_projective;
    spvb_id *residency;
};
FIELD(spvb_image_options, size);
FIELD(spvb_image_options, sampler);
FIELD(spvb_image_options, texel);
FIELD(spvb_image_options, depth_reference);
FIELD(spvb_image_options, lod);
FIELD(spvb_image_options, bias);
FIELD(spvb_image_options, gradient_x);
FIELD(spvb_image_options, gradient_y);
FIELD(spvb_image_options, minimum_lod);
FIELD(spvb_image_options, offset);
FIELD(spvb_image_options, sample);
FIELD(spvb_image_options, channel);
FIELD(spvb_image_options, is_projective);
FIELD(spvb_image_options, residency);
FUNCTION(spvb_id, spvb_image,
         (spvb_module *, spvb_image_operation, spvb_id, spvb_id, const spvb_image_options *));

/* debug.h */
struct kept_spvb_position {
    const char *path;
    uint32_t line;
    uint32_t column;
    uint32_t offset;
    uint32_t length;
};
FIELD(spvb_position, path);
FIELD(spvb_position, line);
FIELD(spvb_position, column);
FIELD(spvb_position, offset);
FIELD(spvb_position, length);
SIZE(spvb_position);
FUNCTION(void, spvb_set_position, (spvb_module *, spvb_position));
FUNCTION(spvb_position, spvb_position_of, (const spvb_module *, spvb_id));
FUNCTION(spvb_position, spvb_error_position, (const spvb_module *));
VALUE(SPVB_DEBUG_NAMES, 0);
VALUE(SPVB_DEBUG_LINES, 1);
VALUE(SPVB_DEBUG_FULL, 2);
FUNCTION(void, spvb_debug_info, (spvb_module *, spvb_debug_level, SpvSourceLanguage, uint32_t));
FUNCTION(void, spvb_name, (spvb_module *, spvb_id, const char *));
FUNCTION(spvb_id, spvb_debug_source, (spvb_module *, const char *, const char *));
FUNCTION(void, spvb_debug_location, (spvb_module *, spvb_id, uint32_t, uint32_t));
FUNCTION(void, spvb_debug_scope, (spvb_module *));
FUNCTION(void, spvb_debug_end_scope, (spvb_module *));
FUNCTION(void, spvb_debug_method, (spvb_module *, spvb_id, spvb_id));
FUNCTION(void, spvb_name_parameter, (spvb_module *, size_t, const char *));

/* shader.h */
VALUE(SPVB_LANGUAGE_INFERRED, 0);
VALUE(SPVB_LANGUAGE_GLSL, 1);
VALUE(SPVB_LANGUAGE_HLSL, 2);
struct kept_spvb_shader {
    size_t size;
    const char *name;
    const char *text;
    size_t text_size;
    spvb_language language;
    const char *stage;
    const char *entry_point;
    uint32_t hlsl_version;
    bool debug_info;
    const char *const *defines;
    const char *const *include_folders;
    spvb_read_function *read_include;
    spvb_resolve_function *resolve_include;
    void *include_user;
    const char *const *hlsl_flags;
};
FIELD(spvb_shader, size);
FIELD(spvb_shader, name);
FIELD(spvb_shader, text);
FIELD(spvb_shader, text_size);
FIELD(spvb_shader, language);
FIELD(spvb_shader, stage);
FIELD(spvb_shader, entry_point);
FIELD(spvb_shader, hlsl_version);
FIELD(spvb_shader, debug_info);
FIELD(spvb_shader, defines);
FIELD(spvb_shader, include_folders);
FIELD(spvb_shader, read_include);
FIELD(spvb_shader, resolve_include);
FIELD(spvb_shader, include_user);
FIELD(spvb_shader, hlsl_flags);

/* hlsl.h */
VALUE(SPVB_SEVERITY_ERROR, 0);
VALUE(SPVB_SEVERITY_WARNING, 1);
VALUE(SPVB_SEVERITY_NOTE, 2);
struct kept_spvb_diagnostic {
    spvb_severity severity;
    const char *path;
    uint32_t line;
    uint32_t column;
    const char *message;
};
FIELD(spvb_diagnostic, severity);
FIELD(spvb_diagnostic, path);
FIELD(spvb_diagnostic, line);
FIELD(spvb_diagnostic, column);
FIELD(spvb_diagnostic, message);
struct kept_spvb_hlsl_flag {
    const char *name;
    const char *values;
    const char *help;
};
FIELD(spvb_hlsl_flag, name);
FIELD(spvb_hlsl_flag, values);
FIELD(spvb_hlsl_flag, help);
FUNCTION(spvb_hlsl_result *, spvb_hlsl_compile, (const spvb_shader *, const spvb_options *));
FUNCTION(spvb_hlsl_result *, spvb_hlsl_preprocess, (const spvb_shader *, const spvb_options *));
FUNCTION(void, spvb_hlsl_destroy, (spvb_hlsl_result *));
FUNCTION(spvb_status, spvb_hlsl_status, (const spvb_hlsl_result *));
FUNCTION(spvb_words, spvb_hlsl_words, (const spvb_hlsl_result *));
FUNCTION(const char *, spvb_hlsl_text, (const spvb_hlsl_result *));
FUNCTION(const spvb_diagnostic *, spvb_hlsl_diagnostic, (const spvb_hlsl_result *, size_t));
FUNCTION(const char *, spvb_hlsl_messages, (const spvb_hlsl_result *));
FUNCTION(const spvb_hlsl_flag *, spvb_hlsl_flag_at, (size_t));
FUNCTION(size_t, spvb_hlsl_flag_length, (const char *));

/* glue.h */
VALUE(SPVB_FRONTEND_DEFAULT, 0);
VALUE(SPVB_FRONTEND_GLSLANG, 1);
VALUE(SPVB_FRONTEND_NATIVE, 2);
VALUE(SPVB_OPTIMIZE_NOTHING, 0);
VALUE(SPVB_OPTIMIZE_SPEED, 1);
VALUE(SPVB_OPTIMIZE_SIZE, 2);
VALUE(SPVB_OPTIMIZE_STRIP, 4);
VALUE(SPVB_OPTIMIZE_LEGALIZE, 8);
VALUE(SPVB_OPTIMIZE_PRESERVE_BINDINGS, 16);
VALUE(SPVB_OPTIMIZE_PRESERVE_INTERFACE, 32);
FUNCTION(spvb_status, spvb_optimize, (spvb_module *, unsigned));
FUNCTION(spvb_glue *, spvb_glue_create, (void));
FUNCTION(void, spvb_glue_destroy, (spvb_glue *));
FUNCTION(const char *, spvb_glue_messages, (const spvb_glue *));
FUNCTION(spvb_status, spvb_glue_compile,
         (spvb_glue *, const spvb_shader *, spvb_frontend, const spvb_options *, spvb_module **));
FUNCTION(spvb_frontend, spvb_glue_frontend_of, (const spvb_shader *));
FUNCTION(spvb_status, spvb_glue_preprocess,
         (spvb_glue *, const spvb_shader *, const spvb_options *, const char **));
FUNCTION(spvb_status, spvb_glue_assemble,
         (spvb_glue *, const spvb_shader *, const spvb_options *, spvb_module **));
FUNCTION(spvb_status, spvb_glue_locate_error,
         (spvb_glue *, const spvb_shader *, const spvb_module *));
FUNCTION(spvb_status, spvb_glue_optimize, (spvb_glue *, const char *, unsigned, spvb_words *));
FUNCTION(spvb_status, spvb_glue_validate, (spvb_glue *, const char *, spvb_words));
FUNCTION(spvb_status, spvb_glue_disassemble, (spvb_glue *, spvb_words, const char **));
FUNCTION(spvb_status, spvb_glue_versions, (spvb_glue *, const char **));
FUNCTION(const char *, spvb_glue_stage_of, (const char *));

/* compile.h */
VALUE(SPVB_INPUT_SOURCE, 0);
VALUE(SPVB_INPUT_ASSEMBLY, 1);
VALUE(SPVB_INPUT_BINARY, 2);
VALUE(SPVB_OUTPUT_WORDS, 0);
VALUE(SPVB_OUTPUT_LISTING, 1);
VALUE(SPVB_OUTPUT_PREPROCESSED, 2);
VALUE(SPVB_OUTPUT_FILES, 3);
VALUE(SPVB_STEP_READ, 0);
VALUE(SPVB_STEP_FRONTEND, 1);
VALUE(SPVB_STEP_POSTPROCESS, 2);
VALUE(SPVB_STEP_OPTIMIZE, 3);
VALUE(SPVB_STEP_VALIDATE, 4);
VALUE(SPVB_STEP_DISASSEMBLE, 5);
struct kept_spvb_request {
    size_t size;
    const spvb_shader *shader;
    const spvb_options *options;
    spvb_input_kind input;
    spvb_output_kind output;
    spvb_frontend frontend;
    unsigned optimization;
    bool skips_validation;
    bool validator_is_optional;
    bool colours_messages;
    const char *folder;
    const char *const *prefix_maps;
    spvb_tool_function *on_tool;
    void *tool_user;
};
FIELD(spvb_request, size);
FIELD(spvb_request, shader);
FIELD(spvb_request, options);
FIELD(spvb_request, input);
FIELD(spvb_request, output);
FIELD(spvb_request, frontend);
FIELD(spvb_request, optimization);
FIELD(spvb_request, skips_validation);
FIELD(spvb_request, validator_is_optional);
FIELD(spvb_request, colours_messages);
FIELD(spvb_request, folder);
FIELD(spvb_request, prefix_maps);
FIELD(spvb_request, on_tool);
FIELD(spvb_request, tool_user);
struct kept_spvb_compile_result {
    spvb_status status;
    spvb_step step;
    spvb_words words;
    const char *text;
    const spvb_diagnostic *const *diagnostics;
    const char *messages;
    const char *const *files;
    const char *report;
};
FIELD(spvb_compile_result, status);
FIELD(spvb_compile_result, step);
FIELD(spvb_compile_result, words);
FIELD(spvb_compile_result, text);
FIELD(spvb_compile_result, diagnostics);
FIELD(spvb_compile_result, messages);
FIELD(spvb_compile_result, files);
FIELD(spvb_compile_result, report);
FUNCTION(const spvb_compile_result *, spvb_compile, (spvb_glue *, const spvb_request *));
FUNCTION(void, spvb_compile_result_destroy, (const spvb_compile_result *));
