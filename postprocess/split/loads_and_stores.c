/* Rewrites accesses to stored types. A value is converted on its way in and out, and what has no
 * address of its own, such as a column of a RowMajor matrix, is accessed element by element. */
#include "postprocess/split/loads_and_stores.h"

#include "postprocess/split/access_chains.h"
#include "postprocess/split/lanes.h"
#include "postprocess/split/memory_operands.h"

static spvb_id emit_load(spvb_split *split, spvb_id type, spvb_id pointer,
                         const spvb_memory_operands *access)
{
    return spvb_piece_code(split, SpvOpLoad, type,
                           spvb_with_memory_operands(split->module, SPVB_WORDS(pointer), access));
}

static void emit_store(spvb_split *split, spvb_id pointer, spvb_id value,
                       const spvb_memory_operands *access)
{
    spvb_code(split->module, SpvOpStore, SPVB_NO_ID,
              spvb_with_memory_operands(split->module, SPVB_WORDS(pointer, value), access));
}

static spvb_id load_column(spvb_split *split, const spvb_traced_pointer *column,
                           spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);
    spvb_id *elements = SPVB_SPLIT_NEW(split, spvb_id, spvb_lane_count(shape));

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_lane_count(shape); row++) {
        elements[row] =
            emit_load(split, shape.scalar, spvb_pointer_to_row(split, column, row), &access);
    }
    return spvb_from_parts(split, column->type, elements);
}

static void store_column(spvb_split *split, const spvb_traced_pointer *column, spvb_id value,
                         spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_lane_count(shape); row++) {
        spvb_id element = spvb_extract_part(split, value, row);
        emit_store(split, spvb_pointer_to_row(split, column, row), element, &access);
    }
}

static spvb_id load_pieces(spvb_split *split, const spvb_traced_pointer *at,
                           spvb_memory_operands access)
{
    const spvb_buffer_layout *layout = at->layout;
    spvb_shape shape = spvb_shape_of(split->module, layout->type);
    spvb_lane_array lanes = {0};

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t piece = 0; lanes.count < shape.lanes; piece++) {
        uint32_t member = spvb_member_of_piece(layout, piece);
        spvb_id type = spvb_part_type(split->module, layout->stored, member);
        spvb_id pointer = spvb_pointer_to_member(split, at, member);
        spvb_append_lanes(split, &lanes, emit_load(split, type, pointer, &access));
    }
    spvb_id vector = spvb_from_lanes(split, layout->type, lanes.items);
    return at->index ? spvb_lane_at(split, vector, at->index) : vector;
}

static spvb_id load(spvb_split *split, const spvb_traced_pointer *at, spvb_memory_operands access)
{
    if (at->layout && at->layout->kind == SPVB_STORED_AS_PIECES) {
        return load_pieces(split, at, access);
    }
    if (at->layout && at->index) {
        return load_column(split, at, access);
    }
    spvb_id stored = at->layout ? at->layout->stored : at->type;
    return spvb_from_stored(split, at->layout, emit_load(split, stored, at->pointer, &access));
}

static void store(spvb_split *split, const spvb_traced_pointer *at, spvb_id value,
                  spvb_memory_operands access)
{
    if (at->layout && at->layout->kind == SPVB_STORED_AS_ROWS && at->index) {
        store_column(split, at, value, access);
    } else {
        emit_store(split, at->pointer, spvb_to_stored(split, at->layout, value), &access);
    }
}

void spvb_store_through(spvb_split *split, spvb_id pointer, spvb_id value)
{
    spvb_traced_pointer at =
        spvb_trace_pointer(split, pointer, spvb_value_type(split->module, value));

    store(split, &at, value, (spvb_memory_operands){0});
}

static void rewrite_store(spvb_split *split, spvb_words operands)
{
    spvb_id value = operands.data[1];
    spvb_traced_pointer at =
        spvb_trace_pointer(split, operands.data[0], spvb_value_type(split->module, value));
    spvb_words rest = spvb_words_from(operands, 2);

    if (at.layout) {
        store(split, &at, value, spvb_read_memory_operands(&rest));
        spvb_remove(split->module, split->current);
    }
}

static void rewrite_copy(spvb_split *split, spvb_words operands)
{
    spvb_id type = spvb_traced_pointee(split, operands.data[0]);

    type = type ? type : spvb_traced_pointee(split, operands.data[1]);
    spvb_traced_pointer target = spvb_trace_pointer(split, operands.data[0], type);
    spvb_traced_pointer source = spvb_trace_pointer(split, operands.data[1], type);
    bool are_whole =
        !target.index && !source.index && !(source.layout && source.layout->is_in_parent);

    if (target.layout == source.layout && are_whole) {
        split->current->operands[0] = target.pointer;
        split->current->operands[1] = source.pointer;
        return;
    }
    spvb_memory_operands writing;
    spvb_memory_operands reading;
    spvb_read_copy_operands(spvb_words_from(operands, 2), &writing, &reading);
    store(split, &target, load(split, &source, reading), writing);
    spvb_remove(split->module, split->current);
}

static void rewrite_initializer(spvb_split *split, const spvb_buffer_layout *layout, uint32_t index)
{
    spvb_module *module = split->module;

    if (!layout || index >= split->current->count) {
        return;
    }
    spvb_id *initializer = &split->current->operands[index];
    if (!layout->stored || spvb_opcode_of(module, *initializer) != SpvOpConstantNull) {
        spvb_refuse_operation(split, "is a buffer with a %s, so its initializer can only be null",
                              split->rules->noun);
    }
    spvb_add_traits(split, *initializer, SPVB_REMOVABLE);
    *initializer = spvb_declare(module, SpvOpConstantNull, layout->stored, SPVB_NO_WORDS);
}

/* An instruction on an untyped pointer names the type in memory in operand `index`. This puts the
 * stored type there, and returns its layout. */
static const spvb_buffer_layout *name_stored_type(spvb_split *split, spvb_id pointer,
                                                  uint32_t index)
{
    spvb_module *module = split->module;
    SpvStorageClass storage = spvb_storage_class(module, spvb_value_type(module, pointer));
    const spvb_buffer_layout *layout =
        index < split->current->count
            ? spvb_buffer_layout_in(split, storage, split->current->operands[index])
            : NULL;

    if (layout && layout->stored) {
        split->current->operands[index] = layout->stored;
    }
    return layout;
}

static void rewrite_load(spvb_split *split, const spvb_operation *operation)
{
    spvb_traced_pointer at =
        spvb_trace_pointer(split, operation->operands.data[0], operation->type);
    spvb_words rest = spvb_words_from(operation->operands, 1);

    if (at.layout && split->is_constant) {
        spvb_refuse_operation(split, "cannot stand outside a function");
    }
    if (at.layout) {
        spvb_replace_current(split, load(split, &at, spvb_read_memory_operands(&rest)));
    }
}

bool spvb_rewrite_access(spvb_split *split, const spvb_operation *operation)
{
    switch (operation->opcode) {
    case SpvOpLoad:
        rewrite_load(split, operation);
        return true;
    case SpvOpStore:
        rewrite_store(split, operation->operands);
        return true;
    case SpvOpCopyMemory:
        rewrite_copy(split, operation->operands);
        return true;
    case SpvOpVariable:
        rewrite_initializer(split, spvb_pointee_layout(split, operation->type), 1);
        return true;
    case SpvOpUntypedVariableKHR:
        rewrite_initializer(split, name_stored_type(split, split->current->result, 1), 2);
        return true;
    case SpvOpUntypedArrayLengthKHR:
        name_stored_type(split, operation->operands.data[1], 0);
        return true;
    default:
        return spvb_rewrite_chain(split, operation);
    }
}
