/* A pointer's type does not always say which form it points at: a matrix has its layout from the
 * member above it, and a column of a RowMajor matrix has no address at all. Such a pointer is
 * dissolved. Its users are rewritten from a *place*, which records where the chain had come. */
#include "postprocess/split/memory.h"

#include "postprocess/split/forms.h"
#include "postprocess/split/lanes.h"
#include "postprocess/split/memory_operands.h"

typedef struct place {
    spvb_id pointer; /* Points at `form->stored`, or at `type` if there is no form. */
    SpvStorageClass storage;
    spvb_id type;
    const spvb_form *form;
    /* A step into the form that no pointer can take: to a column, or to a lane at run time. */
    spvb_id index;
} place;

static place place_of(spvb_split *split, spvb_id pointer)
{
    const place *dissolved = spvb_map_get_pointer(&split->places, pointer);
    spvb_id type = spvb_value_type(split->module, pointer);

    if (dissolved) {
        return *dissolved;
    }
    return (place){pointer, spvb_storage_class(split->module, type),
                   spvb_pointee(split->module, type), spvb_form_behind(split, type), SPVB_NO_ID};
}

static void check_layout_is_known(spvb_split *split, const place *at)
{
    if (at->form && at->form->kind == SPVB_FORM_UNKNOWN) {
        spvb_refuse_operation(split, "reaches a matrix in a buffer, but not by way of the member "
                                     "that has its MatrixStride");
    }
}

/* The place that a value of `type` is loaded from or stored to. */
static place accessed_place(spvb_split *split, spvb_id pointer, spvb_id type)
{
    place at = place_of(split, pointer);

    if (!at.type) {
        /* An untyped pointer. */
        at.type = type;
        at.form = spvb_form_in(split, at.storage, type);
    }
    check_layout_is_known(split, &at);
    bool is_affected = at.form || spvb_has_trait(split, at.type, SPVB_REPLACED);
    if (is_affected && at.type != type && !spvb_is_single(split, at.type)) {
        spvb_refuse_operation(split, "moves a %s, but its pointer is to %%%u and its value a %%%u",
                              split->rules->noun, at.type, type);
    }
    return at;
}

static spvb_id pointer_type(spvb_split *split, SpvStorageClass storage, spvb_id pointee)
{
    return spvb_declare(split->module, SpvOpTypePointer, SPVB_NO_ID, SPVB_WORDS(storage, pointee));
}

static bool is_non_uniform(const spvb_split *split, spvb_id pointer)
{
    return spvb_has_decoration(split->module, pointer, SPVB_NO_MEMBER, SpvDecorationNonUniform);
}

/* A pointer to a `type` within the place. `operands` start with the place's pointer. */
static spvb_id reach(spvb_split *split, const place *at, spvb_id type, spvb_words operands)
{
    spvb_id chain =
        spvb_arrange(split, SpvOpAccessChain, pointer_type(split, at->storage, type), operands);

    if (is_non_uniform(split, at->pointer)) {
        spvb_add_decoration(split->module, chain, SPVB_NO_MEMBER, SpvDecorationNonUniform, 0);
    }
    return chain;
}

static bool has_single_rows(const spvb_split *split, const spvb_form *rows)
{
    return spvb_part_count(split->module, rows->type) == 1;
}

static spvb_id reach_row_element(spvb_split *split, const place *column, uint32_t row)
{
    const uint32_t operands[] = {column->pointer, spvb_word_constant(split->module, row),
                                 column->index};

    return reach(split, column, spvb_shape_of(split->module, column->type).scalar,
                 (spvb_words){operands, has_single_rows(split, column->form) ? 2 : 3});
}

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

static spvb_id load_column(spvb_split *split, const place *column, spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);
    spvb_id *elements = SPVB_SPLIT_NEW(split, spvb_id, spvb_width(shape));

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_width(shape); row++) {
        elements[row] =
            emit_load(split, shape.scalar, reach_row_element(split, column, row), &access);
    }
    return spvb_from_parts(split, column->type, elements);
}

static void store_column(spvb_split *split, const place *column, spvb_id value,
                         spvb_memory_operands access)
{
    spvb_shape shape = spvb_shape_of(split->module, column->type);

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t row = 0; row < spvb_width(shape); row++) {
        spvb_id element = spvb_cut_out(split, value, row);
        emit_store(split, reach_row_element(split, column, row), element, &access);
    }
}

static spvb_id load_pieces(spvb_split *split, const place *at, spvb_memory_operands access)
{
    const spvb_form *form = at->form;
    spvb_shape shape = spvb_shape_of(split->module, form->type);
    spvb_lane_array lanes = {0};

    spvb_limit_alignment(&access, shape.bits / 8);
    for (uint32_t piece = 0; lanes.count < shape.lanes; piece++) {
        uint32_t member = spvb_member_of_piece(form, piece);
        spvb_id type = spvb_part_type(split->module, form->stored, member);
        spvb_id index = spvb_word_constant(split->module, member);
        spvb_id pointer = reach(split, at, type, SPVB_WORDS(at->pointer, index));
        spvb_append_lanes(split, &lanes, emit_load(split, type, pointer, &access));
    }
    spvb_id vector = spvb_from_lanes(split, form->type, lanes.items);
    return at->index ? spvb_lane_at(split, vector, at->index) : vector;
}

static spvb_id load(spvb_split *split, const place *at, spvb_memory_operands access)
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

static void store(spvb_split *split, const place *at, spvb_id value, spvb_memory_operands access)
{
    if (at->form && at->form->kind == SPVB_FORM_ROWS && at->index) {
        store_column(split, at, value, access);
    } else {
        emit_store(split, at->pointer, spvb_to_form(split, at->form, value), &access);
    }
}

spvb_id spvb_type_behind(spvb_split *split, spvb_id pointer)
{
    return place_of(split, pointer).type;
}

void spvb_store_through(spvb_split *split, spvb_id pointer, spvb_id value)
{
    place at = accessed_place(split, pointer, spvb_value_type(split->module, value));

    store(split, &at, value, (spvb_memory_operands){0});
}

static void rewrite_store(spvb_split *split, spvb_words operands)
{
    spvb_id value = operands.data[1];
    place at = accessed_place(split, operands.data[0], spvb_value_type(split->module, value));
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
    place target = accessed_place(split, operands.data[0], type);
    place source = accessed_place(split, operands.data[1], type);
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

static void add_index(spvb_split *split, spvb_word_array *path, spvb_id index)
{
    SPVB_PUSH(&split->pass->scratch, path, index);
}

static void step_into_rows(spvb_split *split, place *at, spvb_word_array *path, spvb_id index)
{
    if (!at->index) {
        at->index = index;
        return;
    }
    add_index(split, path, index);
    if (!has_single_rows(split, at->form)) {
        add_index(split, path, at->index);
    }
    at->form = NULL;
    at->index = SPVB_NO_ID;
}

static void step_into_pieces(spvb_split *split, place *at, spvb_word_array *path, spvb_id index)
{
    spvb_module *module = split->module;
    const spvb_form *form = at->form;
    uint64_t lane = 0;

    if (!spvb_constant_bits(module, index, &lane) || lane >= spvb_part_count(module, form->type)) {
        at->index = index;
        return;
    }
    uint32_t member = spvb_member_of_piece(form, lane / form->piece_lanes);
    add_index(split, path, spvb_word_constant(module, member));
    if (!spvb_is_single(split, spvb_part_type(module, form->stored, member))) {
        add_index(split, path, spvb_word_constant(module, lane % form->piece_lanes));
    }
    at->form = NULL;
}

/* Moves a place to one of its parts, and adds to `path` what leads there in the new types. */
static void step(spvb_split *split, place *at, spvb_word_array *path, spvb_id index)
{
    uint64_t member = 0;

    if (spvb_is_single(split, at->type)) {
        return;
    }
    spvb_constant_bits(split->module, index, &member);
    at->type = spvb_part_type(split->module, at->type, (uint32_t)member);
    if (!at->type) {
        spvb_refuse_operation(split, "has an index that leads nowhere, on its way to a %s",
                              split->rules->noun);
    }
    if (at->form && at->form->kind == SPVB_FORM_ROWS) {
        step_into_rows(split, at, path, index);
    } else if (at->form && at->form->kind == SPVB_FORM_PIECES) {
        step_into_pieces(split, at, path, index);
    } else {
        at->form = at->form ? spvb_form_of_part(at->form, (uint32_t)member) : NULL;
        if (!at->form || !at->form->is_in_parent) {
            add_index(split, path, index);
        }
    }
}

static void dissolve(spvb_split *split, SpvOp opcode, place at, spvb_word_array path)
{
    spvb_id pointer = split->current->result;

    if (path.count > 1 || is_non_uniform(split, pointer)) {
        spvb_id type = pointer_type(split, at.storage, at.form->stored);
        at.pointer = spvb_compute(split, opcode, type, SPVB_WORDS_OF(path));
    }
    spvb_map_set_pointer(&split->pass->scratch, &split->places, pointer,
                         spvb_arena_copy(&split->pass->scratch, &at, 1, sizeof at));
    spvb_add_traits(split, pointer, SPVB_DISSOLVED);
    spvb_add_traits(split, split->current->type, SPVB_SPARE);
    spvb_remove(split->module, split->current);
}

/* OpCopyObject of a pointer is a chain without indices. `kept` operands lead into no part. */
static void rewrite_chain(spvb_split *split, const spvb_operation *chain, size_t kept)
{
    place at = place_of(split, chain->operands.data[0]);
    spvb_word_array path = {0};

    /* The stride of a step across elements is on the pointer's type, so it is left to the sweep to
     * refuse. */
    if (kept > 1 && at.pointer != chain->operands.data[0]) {
        return;
    }
    check_layout_is_known(split, &at);
    for (size_t i = 0; i < chain->operands.count; i++) {
        if (i < kept) {
            add_index(split, &path, i ? chain->operands.data[i] : at.pointer);
        } else {
            step(split, &at, &path, chain->operands.data[i]);
        }
    }
    if (at.form && (at.index || at.form != spvb_form_behind(split, chain->type))) {
        dissolve(split, chain->opcode, at, path);
    } else if (split->is_constant) {
        spvb_replace_current(split,
                             spvb_compute(split, chain->opcode, chain->type, SPVB_WORDS_OF(path)));
    } else {
        spvb_rewrite(split->module, split->current, chain->opcode, chain->type,
                     SPVB_WORDS_OF(path));
    }
}

static void rewrite_initializer(spvb_split *split, spvb_instruction *variable)
{
    const spvb_form *form = spvb_form_behind(split, variable->type);

    if (!form || variable->count < 2) {
        return;
    }
    if (!form->stored ||
        spvb_opcode_of(split->module, variable->operands[1]) != SpvOpConstantNull) {
        spvb_refuse_operation(split, "is a buffer with a %s, so its initializer can only be null",
                              split->rules->noun);
    }
    spvb_add_traits(split, variable->operands[1], SPVB_SPARE);
    variable->operands[1] =
        spvb_declare(split->module, SpvOpConstantNull, form->stored, SPVB_NO_WORDS);
}

static void rewrite_load(spvb_split *split, const spvb_operation *operation)
{
    place at = accessed_place(split, operation->operands.data[0], operation->type);
    spvb_words rest = spvb_words_from(operation->operands, 1);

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
        rewrite_initializer(split, split->current);
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        rewrite_chain(split, operation, 1);
        return true;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        rewrite_chain(split, operation, 2);
        return true;
    case SpvOpCopyObject:
        if (operation->traits & SPVB_DISSOLVED) {
            rewrite_chain(split, operation, 1);
        }
        return true;
    default:
        return false;
    }
}
