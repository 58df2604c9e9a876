#include "property/types.h"

const value_type *add_type(type_list *types, value_type wanted)
{
    for (uint32_t i = 0; i < types->count && wanted.form != STRUCT; i++) {
        const value_type *each = types->items[i];
        if (each->form == wanted.form && each->kind == wanted.kind && each->bits == wanted.bits &&
            each->count == wanted.count && each->parts[0] == wanted.parts[0]) {
            return each;
        }
    }
    wanted.cell_count = wanted.form == SCALAR ? 1 : first_cell_of_part(&wanted, wanted.count);
    wanted.number = types->count;
    const value_type *added = spvb_arena_copy(test_arena(), &wanted, 1, sizeof wanted);
    SPVB_PUSH(test_arena(), types, added);
    return added;
}

const value_type *scalar_type(type_list *types, scalar_kind kind, uint32_t bits)
{
    return add_type(types, (value_type){.kind = kind, .bits = kind == BOOLEAN ? 32 : bits});
}

const value_type *sequence_type(type_list *types, type_form form, const value_type *part,
                                uint32_t count)
{
    value_type wanted = {.form = form, .count = count, .parts = {part}};

    if (form != ARRAY) {
        wanted.kind = part->kind;
        wanted.bits = part->bits;
    }
    return add_type(types, wanted);
}

const value_type *with_scalar(type_list *types, const value_type *shape, const value_type *scalar)
{
    if (shape->form == SCALAR) {
        return scalar;
    }
    return sequence_type(types, shape->form, with_scalar(types, shape->parts[0], scalar),
                         shape->count);
}

const value_type *part_type(const value_type *whole, uint32_t index)
{
    return whole->parts[whole->form == STRUCT ? index : 0];
}

uint32_t first_cell_of_part(const value_type *whole, uint32_t index)
{
    uint32_t first = 0;

    for (uint32_t i = 0; i < index; i++) {
        first += part_type(whole, i)->cell_count;
    }
    return first;
}

const value_type *cell_type(const value_type *whole, uint32_t index)
{
    uint32_t part = 0;

    if (whole->form == SCALAR) {
        return whole;
    }
    while (index >= part_type(whole, part)->cell_count) {
        index -= part_type(whole, part++)->cell_count;
    }
    return cell_type(part_type(whole, part), index);
}

cell wrapped(const value_type *integer, uint64_t bits)
{
    uint64_t sign = UINT64_C(1) << (integer->bits - 1);

    bits &= 2 * sign - 1;
    return (cell)(integer->kind == SIGNED ? (bits ^ sign) - sign : bits);
}
