/* Pointer arithmetic. OpPtrAccessChain adds to the last index of a path.
 *
 * The rows of an array of arrays follow each other, so a pointer may run on from one into the next.
 * The indices are then the digits of one number in a mixed radix, and the sum carries:
 *
 *     float m[3][4];      &m[i][j] + k    =>    n = i * 4 + j + k;   &m[n / 4][n % 4]
 *
 * That holds for the lanes of an array of vectors too, unless there is padding between the rows. */
#include "builder/types/types.h"
#include "postprocess/tracing/paths.h"

spvb_id spvb_as_word(spvb_module *module, spvb_id index)
{
    spvb_id word = spvb_word_type(module);
    spvb_id type = spvb_value_type(module, index);
    uint64_t bits = 0;

    if (type == word) {
        return index;
    }
    if (spvb_constant_bits(module, index, &bits)) {
        return spvb_word_constant(module, (uint32_t)bits);
    }
    /* An access chain takes every index as signed. */
    return spvb_code(module, spvb_shape_of(module, type).bits == 32 ? SpvOpBitcast : SpvOpSConvert,
                     word, SPVB_WORDS(index));
}

/* `high` * `radix` + `low`. */
static spvb_id multiply_add(spvb_module *module, spvb_id high, uint32_t radix, spvb_id low)
{
    spvb_id word = spvb_word_type(module);
    uint64_t high_bits = 0;
    uint64_t low_bits = 0;
    bool is_low_known = spvb_constant_bits(module, low, &low_bits);

    if (spvb_constant_bits(module, high, &high_bits)) {
        if (is_low_known) {
            return spvb_word_constant(module, (uint32_t)(high_bits * radix + low_bits));
        }
        if (!high_bits) {
            return spvb_as_word(module, low);
        }
    }
    high = spvb_as_word(module, high);
    if (radix != 1) {
        high =
            spvb_code(module, SpvOpIMul, word, SPVB_WORDS(high, spvb_word_constant(module, radix)));
    }
    return is_low_known && !low_bits
               ? high
               : spvb_code(module, SpvOpIAdd, word, SPVB_WORDS(high, spvb_as_word(module, low)));
}

/* OpUDiv or OpUMod. */
static spvb_id divide(spvb_module *module, SpvOp opcode, spvb_id number, uint32_t radix)
{
    uint64_t bits = 0;

    if (spvb_constant_bits(module, number, &bits)) {
        return spvb_word_constant(module,
                                  (uint32_t)(opcode == SpvOpUDiv ? bits / radix : bits % radix));
    }
    spvb_id divisor = spvb_word_constant(module, radix);
    return spvb_code(module, opcode, spvb_word_type(module), SPVB_WORDS(number, divisor));
}

/* The bytes from one part of a type to the next, or 0 if it has no layout. */
static uint32_t stride_in(const spvb_module *module, spvb_id type)
{
    return spvb_opcode_of(module, type) == SpvOpTypeVector
               ? spvb_shape_of(module, type).bits / 8
               : spvb_decoration_value(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStride, 0);
}

/* What holds an element's array, past any structs that only wrap that. */
static const spvb_path *row_of(const spvb_module *module, const spvb_path *element)
{
    const spvb_path *row = element->parent;

    while (row->kind == SPVB_PATH_MEMBER && spvb_part_count(module, row->parent->type) == 1) {
        row = row->parent;
    }
    return row;
}

/* The length of the row that `element` is in, if the next row starts right behind it. Or else 0. */
static uint32_t radix_of(const spvb_module *module, const spvb_path *element)
{
    const spvb_path *row = element->kind == SPVB_PATH_ELEMENT ? row_of(module, element) : NULL;

    if (!row || row->kind != SPVB_PATH_ELEMENT || !spvb_is_array(module, row->parent->type) ||
        (row != element->parent && spvb_is_block(module, row->type))) {
        return 0;
    }
    spvb_id array = element->parent->type;
    uint32_t length = spvb_part_count(module, array);
    uint32_t row_stride = stride_in(module, row->parent->type);
    return !row_stride || row_stride == length * stride_in(module, array) ? length : 0;
}

static spvb_id position_of(spvb_module *module, const spvb_path *path, const spvb_id *words)
{
    uint32_t radix = radix_of(module, path);
    spvb_id last = words[path->word_count - 1];

    return radix
               ? multiply_add(module, position_of(module, row_of(module, path), words), radix, last)
               : spvb_as_word(module, last);
}

static spvb_id position_in_array(spvb_tracer *tracer, spvb_reference pointer)
{
    spvb_path_kind kind = pointer.path->kind;

    return kind == SPVB_PATH_ELEMENT || kind == SPVB_PATH_OFFSET
               ? position_of(tracer->module, pointer.path, pointer.words)
               : spvb_word_constant(tracer->module, 0);
}

/* How many elements one step is. The pointer's own stride counts, if it has one. */
static uint32_t scale_of(const spvb_tracer *tracer, const spvb_instruction *step,
                         const spvb_path *element)
{
    const spvb_module *module = tracer->module;
    uint32_t wanted = spvb_decoration_value(module, spvb_declared_type(tracer, step->operands[0]),
                                            SPVB_NO_MEMBER, SpvDecorationArrayStride, 0);
    uint32_t stride =
        element->kind == SPVB_PATH_ELEMENT ? stride_in(module, element->parent->type) : 0;

    if (!wanted || !stride) {
        return 1;
    }
    if (wanted % stride) {
        spvb_refuse(tracer->pass, step,
                    "steps a pointer by %u bytes through elements that are %u apart; give its "
                    "type their ArrayStride",
                    wanted, stride);
    }
    return wanted / stride;
}

static const spvb_id *words_at(spvb_tracer *tracer, spvb_reference pointer, spvb_id position)
{
    spvb_module *module = tracer->module;
    const spvb_path *path = pointer.path;
    spvb_id *words = spvb_arena_copy(tracer->arena, pointer.words, path->word_count, sizeof *words);

    for (uint32_t radix; (radix = radix_of(module, path)); path = row_of(module, path)) {
        words[path->word_count - 1] = divide(module, SpvOpUMod, position, radix);
        position = divide(module, SpvOpUDiv, position, radix);
    }
    words[path->word_count - 1] = position;
    return words;
}

spvb_id spvb_position_in_steps(spvb_tracer *tracer, const spvb_instruction *diff,
                               spvb_reference pointer)
{
    spvb_id position = position_in_array(tracer, pointer);
    uint32_t scale = scale_of(tracer, diff, pointer.path);

    return scale == 1 ? position : divide(tracer->module, SpvOpUDiv, position, scale);
}

spvb_reference spvb_normal_form(spvb_tracer *tracer, spvb_reference pointer)
{
    if (pointer.path->kind == SPVB_PATH_ROOT) {
        return spvb_with_offset(tracer, pointer);
    }
    if (radix_of(tracer->module, pointer.path)) {
        pointer.words = words_at(tracer, pointer, position_in_array(tracer, pointer));
    }
    return pointer;
}

static bool changes_descriptor_index(const spvb_module *module, const spvb_path *path)
{
    while (radix_of(module, path)) {
        path = row_of(module, path);
    }
    return path->has_descriptor_index && path->word_count == 1;
}

/* The sum cannot carry through a struct of several members. Where it is a constant, a step past the
 * end shows. */
static void refuse_step_out_of_member(const spvb_tracer *tracer, const spvb_instruction *step,
                                      spvb_reference pointer)
{
    const spvb_module *module = tracer->module;
    const spvb_path *path = pointer.path;
    uint64_t index = 0;

    while (radix_of(module, path)) {
        path = row_of(module, path);
    }
    if (path->kind != SPVB_PATH_ELEMENT || path->parent->kind != SPVB_PATH_MEMBER) {
        return;
    }
    uint32_t length = spvb_part_count(module, path->parent->type);
    if (length && spvb_constant_bits(module, pointer.words[path->word_count - 1], &index) &&
        index > length && index <= INT32_MAX) {
        spvb_refuse(tracer->pass, step,
                    "steps a pointer out of a struct's member; index the struct instead");
    }
}

spvb_reference spvb_advance(spvb_tracer *tracer, const spvb_instruction *step,
                            spvb_reference pointer)
{
    spvb_module *module = tracer->module;
    uint64_t steps = 0;

    if (spvb_constant_bits(module, step->operands[1], &steps) && steps == 0) {
        return pointer;
    }
    if (pointer.path->kind == SPVB_PATH_ROOT) {
        pointer = spvb_with_offset(tracer, pointer);
    } else if (pointer.path->kind != SPVB_PATH_ELEMENT && pointer.path->kind != SPVB_PATH_OFFSET) {
        spvb_refuse(tracer->pass, step,
                    "steps a pointer to a member, which is in no array; index the struct instead");
    }
    uint32_t scale = scale_of(tracer, step, pointer.path);
    if (changes_descriptor_index(module, pointer.path) && pointer.index_source != SPVB_DIVERGES) {
        pointer.index_source = step->result;
    }
    if (tracer->emits_code) {
        spvb_id position = position_in_array(tracer, pointer);
        position = multiply_add(module, step->operands[1], scale, position);
        pointer.words = words_at(tracer, pointer, position);
        refuse_step_out_of_member(tracer, step, pointer);
    }
    return pointer;
}
