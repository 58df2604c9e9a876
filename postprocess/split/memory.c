#include "postprocess/split/memory.h"

#include "postprocess/split/chains.h"
#include "postprocess/split/lanes.h"
#include "postprocess/split/memory_operands.h"

static spvb_id emit_load(spvb_split *split, spvb_id type, spvb_id pointer,
                         const spvb_memory_operands *access)
{
    return spvb_compute(split, SpvOpLoad, type,
                        spvb_with_memory_operands(split->module, SPVB_WORDS(pointer), access));
}

static void emit_store(spvb_split *split, spvb_id pointer, spvb_id value,
                       const spvb_memory_operands *access)
{
    spvb_code(split->module, SpvOpStore, SPVB_NO_ID,
              spvb_with_memory_operands(split->module, SPVB_WORDS(pointer, value), access));
}

static spvb_id load_column(spvb_split *split, const spvb_location *column,
                           spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);
    spvb_id *elements = SPVB_SPLIT_NEW(split, spvb_id, spvb_lane_count(shape));

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_lane_count(shape); row++) {
        elements[row] = emit_load(split, shape.scalar, spvb_reach_row(split, column, row), &access);
    }
    return spvb_from_parts(split, column->type, elements);
}

static void store_column(spvb_split *split, const spvb_location *column, spvb_id value,
                         spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_lane_count(shape); row++) {
        spvb_id element = spvb_cut_out(split, value, row);
        emit_store(split, spvb_reach_row(split, column, row), element, &access);
    }
}

static spvb_id load_pieces(spvb_split *split, const spvb_location *at, spvb_memory_operands access)
{
    const spvb_form *form = at->form;
    spvb_shape shape = spvb_shape_of(split->module, form->type);
    spvb_lane_array lanes = {0};

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t piece = 0; lanes.count < shape.lanes; piece++) {
        uint32_t member = spvb_member_of_piece(form, piece);
        spvb_id type = spvb_part_type(split->module, form->stored, member);
        spvb_id pointer = spvb_reach_member(split, at, member);
        spvb_append_lanes(split, &lanes, emit_load(split, type, pointer, &access));
    }
    spvb_id vector = spvb_from_lanes(split, form->type, lanes.items);
    return at->index ? spvb_lane_at(split, vector, at->index) : vector;
}

static spvb_id load(spvb_split *split, const spvb_location *at, spvb_memory_operands access)
{
    if (at->form && at->form->kind == SPVB_FORM_PIECES) {
        return load_pieces(split, at, access);
    }
    if (at->form && at->index) {
        return load_column(split, at, access);
    }
    spvb_id stored = at->form ? at->form->stored : at->type;
    return spvb_from_form(split, at->form, emit_load(split, stored, at->pointer, &access));
}

static void store(spvb_split *split, const spvb_location *at, spvb_id value,
                  spvb_memory_operands access)
{
    if (at->form && at->form->kind == SPVB_FORM_ROWS && at->index) {
        store_column(split, at, value, access);
    } else {
        emit_store(split, at->pointer, spvb_to_form(split, at->form, value), &access);
    }
}

void spvb_store_through(spvb_split *split, spvb_id pointer, spvb_id value)
{
    spvb_location at = spvb_locate(split, pointer, spvb_value_type(split->module, value));

    store(split, &at, value, (spvb_memory_operands){0});
}

static void rewrite_store(spvb_split *split, spvb_words operands)
{
    spvb_id value = operands.data[1];
    spvb_location at = spvb_locate(split, operands.data[0], spvb_value_type(split->module, value));
    spvb_words rest = spvb_words_from(operands, 2);

    if (at.form) {
        store(split, &at, value, spvb_read_memory_operands(&rest));
        spvb_remove(split->module, split->current);
    }
}

static void rewrite_copy(spvb_split *split, spvb_words operands)
{
    spvb_id type = spvb_type_behind(split, operands.data[0]);

    type = type ? type : spvb_type_behind(split, operands.data[1]);
    spvb_location target = spvb_locate(split, operands.data[0], type);
    spvb_location source = spvb_locate(split, operands.data[1], type);
    bool are_whole = !target.index && !source.index && !(source.form && source.form->is_in_parent);

    if (target.form == source.form && are_whole) {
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

static void rewrite_initializer(spvb_split *split, const spvb_form *form, uint32_t index)
{
    spvb_module *module = split->module;

    if (!form || index >= split->current->count) {
        return;
    }
    spvb_id *initializer = &split->current->operands[index];
    if (!form->stored || spvb_opcode_of(module, *initializer) != SpvOpConstantNull) {
        spvb_refuse_operation(split, "is a buffer with a %s, so its initializer can only be null",
                              split->rules->noun);
    }
    spvb_add_traits(split, *initializer, SPVB_SPARE);
    *initializer = spvb_declare(module, SpvOpConstantNull, form->stored, SPVB_NO_WORDS);
}

/* Beside an untyped pointer, an operand names the type in memory. Returns that type's form. */
static const spvb_form *name_form(spvb_split *split, spvb_id pointer, uint32_t index)
{
    spvb_module *module = split->module;
    SpvStorageClass storage = spvb_storage_class(module, spvb_value_type(module, pointer));
    const spvb_form *form = index < split->current->count
                                ? spvb_form_in(split, storage, split->current->operands[index])
                                : NULL;

    if (form && form->stored) {
        split->current->operands[index] = form->stored;
    }
    return form;
}

static void rewrite_load(spvb_split *split, const spvb_operation *operation)
{
    spvb_location at = spvb_locate(split, operation->operands.data[0], operation->type);
    spvb_words rest = spvb_words_from(operation->operands, 1);

    if (at.form && split->is_constant) {
        spvb_refuse_operation(split, "cannot stand outside a function");
    }
    if (at.form) {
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
        rewrite_initializer(split, spvb_form_behind(split, operation->type), 1);
        return true;
    case SpvOpUntypedVariableKHR:
        rewrite_initializer(split, name_form(split, split->current->result, 1), 2);
        return true;
    case SpvOpUntypedArrayLengthKHR:
        name_form(split, operation->operands.data[1], 0);
        return true;
    default:
        return spvb_rewrite_chain(split, operation);
    }
}
