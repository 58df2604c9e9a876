/* Follows an access chain index by index through the plain types, and builds the matching chain
 * through the stored types. */
#include "postprocess/split/access_chains.h"

#include "postprocess/split/pieces.h"

/* Where the operands of a chain are. OpCopyObject of a pointer is a chain without indices. */
typedef struct chain_row {
    SpvOp opcode;
    uint32_t base; /* If it is 1, the base's type stands before it. */
    uint32_t first_index;
} chain_row;

static const chain_row rows[] = {
    {SpvOpAccessChain, 0, 1},
    {SpvOpInBoundsAccessChain, 0, 1},
    {SpvOpCopyObject, 0, 1},
    {SpvOpPtrAccessChain, 0, 2},
    {SpvOpInBoundsPtrAccessChain, 0, 2},
    {SpvOpUntypedAccessChainKHR, 1, 2},
    {SpvOpUntypedInBoundsAccessChainKHR, 1, 2},
    {SpvOpUntypedPtrAccessChainKHR, 1, 3},
    {SpvOpUntypedInBoundsPtrAccessChainKHR, 1, 3},
};

static spvb_traced_pointer trace_as(spvb_split *split, spvb_id pointer, spvb_id type)
{
    const spvb_traced_pointer *eliminated =
        spvb_map_get_pointer(&split->eliminated_pointers, pointer);
    SpvStorageClass storage =
        spvb_storage_class(split->module, spvb_value_type(split->module, pointer));

    return eliminated
               ? *eliminated
               : (spvb_traced_pointer){pointer, storage, type,
                                       spvb_buffer_layout_in(split, storage, type), SPVB_NO_ID};
}

spvb_id spvb_traced_pointee(spvb_split *split, spvb_id pointer)
{
    const spvb_traced_pointer *eliminated =
        spvb_map_get_pointer(&split->eliminated_pointers, pointer);

    return eliminated ? eliminated->type
                      : spvb_pointee(split->module, spvb_value_type(split->module, pointer));
}

static spvb_traced_pointer checked(spvb_split *split, spvb_traced_pointer at, spvb_id type)
{
    bool is_affected = at.layout || spvb_has_trait(split, at.type, SPVB_REPLACED);

    if (at.layout && at.layout->kind == SPVB_STORED_AS_UNKNOWN) {
        spvb_refuse_operation(split, "reaches a matrix in a buffer, but not by way of the member "
                                     "that has its MatrixStride");
    }
    if (is_affected && at.type != type && !spvb_is_one_lane(split, at.type)) {
        spvb_refuse_operation(split, "moves a %s, but takes a pointer to %%%u for one to %%%u",
                              split->rules->noun, at.type, type);
    }
    return at;
}

spvb_traced_pointer spvb_trace_pointer(spvb_split *split, spvb_id pointer, spvb_id type)
{
    spvb_id pointee = spvb_traced_pointee(split, pointer);

    return checked(split, trace_as(split, pointer, pointee ? pointee : type), type);
}

static bool is_untyped(const spvb_split *split, spvb_id pointer_type)
{
    return spvb_opcode_of(split->module, pointer_type) == SpvOpTypeUntypedPointerKHR;
}

/* The type of a pointer to `pointee` that is of the same kind as `model`. */
static spvb_id pointer_like(spvb_split *split, spvb_id model, spvb_id pointee)
{
    if (is_untyped(split, model)) {
        return model;
    }
    return spvb_pointer_type(split->module, spvb_storage_class(split->module, model), pointee);
}

static bool is_non_uniform(const spvb_split *split, spvb_id pointer)
{
    return spvb_has_decoration(split->module, pointer, SPVB_NO_MEMBER, SpvDecorationNonUniform);
}

/* A chain of a literal index `first`, and then of the id `second` unless that is SPVB_NO_ID. */
static spvb_id chain_into_stored(spvb_split *split, const spvb_traced_pointer *at, spvb_id type,
                                 uint32_t first, spvb_id second)
{
    spvb_id model = spvb_value_type(split->module, at->pointer);
    const uint32_t words[] = {at->layout->stored, at->pointer,
                              spvb_word_constant(split->module, first), second};
    spvb_words operands = {words, second ? 4 : 3};
    spvb_id chain =
        is_untyped(split, model)
            ? spvb_helper_code(split, SpvOpUntypedAccessChainKHR, model, operands)
            : spvb_helper_code(split, SpvOpAccessChain, pointer_like(split, model, type),
                               spvb_words_from(operands, 1));

    if (is_non_uniform(split, at->pointer)) {
        spvb_add_decoration(split->module, chain, SPVB_NO_MEMBER, SpvDecorationNonUniform, 0);
    }
    return chain;
}

/* The rows of a matrix with one column are scalars. */
static bool has_single_rows(const spvb_split *split, const spvb_buffer_layout *layout)
{
    return spvb_part_count(split->module, layout->type) == 1;
}

spvb_id spvb_pointer_to_row(spvb_split *split, const spvb_traced_pointer *column, uint32_t row)
{
    return chain_into_stored(split, column, spvb_shape_of(split->module, column->type).scalar, row,
                             has_single_rows(split, column->layout) ? SPVB_NO_ID : column->index);
}

spvb_id spvb_pointer_to_member(spvb_split *split, const spvb_traced_pointer *pieces,
                               uint32_t member)
{
    return chain_into_stored(split, pieces,
                             spvb_part_type(split->module, pieces->layout->stored, member), member,
                             SPVB_NO_ID);
}

static void add_index(spvb_split *split, spvb_word_array *path, spvb_id index)
{
    SPVB_PUSH(&split->pass->scratch, path, index);
}

/* The chain says [column][row], and memory is [row][column]. So the column waits in `at->index`. */
static void step_into_rows(spvb_split *split, spvb_traced_pointer *at, spvb_word_array *path,
                           spvb_id index)
{
    if (!at->index) {
        at->index = index;
        return;
    }
    add_index(split, path, index);
    if (!has_single_rows(split, at->layout)) {
        add_index(split, path, at->index);
    }
    at->layout = NULL;
    at->index = SPVB_NO_ID;
}

static void step_into_pieces(spvb_split *split, spvb_traced_pointer *at, spvb_word_array *path,
                             spvb_id index)
{
    spvb_module *module = split->module;
    const spvb_buffer_layout *layout = at->layout;
    uint64_t lane = 0;

    if (!spvb_constant_bits(module, index, &lane) ||
        lane >= spvb_part_count(module, layout->type)) {
        at->index = index;
        return;
    }
    uint32_t member = spvb_member_of_piece(layout, lane / layout->piece_lanes);
    add_index(split, path, spvb_word_constant(module, member));
    if (!spvb_is_one_lane(split, spvb_part_type(module, layout->stored, member))) {
        add_index(split, path, spvb_word_constant(module, lane % layout->piece_lanes));
    }
    at->layout = NULL;
}

/* Steps to one of the parts, and adds to `path` the indices that lead there in the stored types. */
static void step(spvb_split *split, spvb_traced_pointer *at, spvb_word_array *path, spvb_id index)
{
    uint64_t member = 0;

    if (spvb_is_one_lane(split, at->type)) {
        return;
    }
    spvb_constant_bits(split->module, index, &member);
    at->type = spvb_part_type(split->module, at->type, (uint32_t)member);
    if (!at->type) {
        spvb_refuse_operation(split, "has an index that leads nowhere, on its way to a %s",
                              split->rules->noun);
    }
    if (at->layout && at->layout->kind == SPVB_STORED_AS_ROWS) {
        step_into_rows(split, at, path, index);
    } else if (at->layout && at->layout->kind == SPVB_STORED_AS_PIECES) {
        step_into_pieces(split, at, path, index);
    } else {
        at->layout = at->layout ? spvb_layout_of_part(at->layout, (uint32_t)member) : NULL;
        if (!at->layout || !at->layout->is_in_parent) {
            add_index(split, path, index);
        }
    }
}

static void eliminate(spvb_split *split, const chain_row *row, spvb_traced_pointer at,
                      spvb_word_array path)
{
    spvb_instruction *chain = split->current;

    if (path.count > row->base + 1 || is_non_uniform(split, chain->result)) {
        spvb_id type = pointer_like(split, chain->type, at.layout->stored);
        at.pointer = spvb_piece_code(split, row->opcode, type, SPVB_WORDS_OF(path));
    }
    spvb_map_set_pointer(&split->pass->scratch, &split->eliminated_pointers, chain->result,
                         spvb_arena_copy(&split->pass->scratch, &at, 1, sizeof at));
    spvb_add_traits(split, chain->result, SPVB_ELIMINATED);
    spvb_add_traits(split, chain->type, SPVB_REMOVABLE);
    spvb_remove(split->module, chain);
}

static void follow_chain(spvb_split *split, const spvb_operation *chain, const chain_row *row)
{
    const uint32_t *operands = chain->operands.data;
    spvb_id base = operands[row->base];
    spvb_id type = row->base ? operands[0] : spvb_traced_pointee(split, base);
    spvb_traced_pointer at = checked(split, trace_as(split, base, type), type);
    bool has_element = row->first_index > row->base + 1;
    spvb_word_array path = {0};

    /* OpPtrAccessChain takes its stride from the type of its base, so an eliminated base will not
     * do. The sweep refuses this use. */
    if (has_element && at.pointer != base) {
        return;
    }
    if (row->base) {
        add_index(split, &path, at.layout ? at.layout->stored : type);
    }
    add_index(split, &path, at.pointer);
    if (has_element) {
        add_index(split, &path, operands[row->base + 1]);
    }
    for (size_t i = row->first_index; i < chain->operands.count; i++) {
        step(split, &at, &path, operands[i]);
    }
    if (at.layout && (at.index || at.layout != spvb_buffer_layout_in(split, at.storage, at.type))) {
        eliminate(split, row, at, path);
    } else if (split->is_constant) {
        spvb_replace_current(split,
                             spvb_piece_code(split, row->opcode, chain->type, SPVB_WORDS_OF(path)));
    } else {
        spvb_rewrite(split->module, split->current, row->opcode, chain->type, SPVB_WORDS_OF(path));
    }
}

bool spvb_rewrite_chain(spvb_split *split, const spvb_operation *operation)
{
    if (operation->opcode == SpvOpCopyObject && !(operation->traits & SPVB_ELIMINATED)) {
        return true;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(rows); i++) {
        if (rows[i].opcode == operation->opcode) {
            follow_chain(split, operation, &rows[i]);
            return true;
        }
    }
    return false;
}
