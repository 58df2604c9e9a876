#include "property/arithmetic.h"

#include <stdlib.h>
#include <string.h>

static bool is_exact(const value_type *floats, cell value)
{
    return llabs(value) <= (floats->bits == 16 ? 1 << 10 : 1 << 20);
}

static bool is_less(const value_type *type, cell a, cell b)
{
    return type->kind == UNSIGNED ? (uint64_t)a < (uint64_t)b : a < b;
}

static bool divide(operation_kind operation, const value_type *type, cell a, cell b,
                   uint64_t *result)
{
    bool is_least = a && wrapped(type, -(uint64_t)a) == a;

    if (b == 0 || (type->kind == SIGNED && is_least && b == -1)) {
        return false;
    }
    if (type->kind == UNSIGNED) {
        *result = operation == DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b;
    } else if (operation == MODULO && a % b && (a < 0) != (b < 0)) {
        *result = (uint64_t)(a % b + b);
    } else {
        *result = (uint64_t)(operation == DIVIDE ? a / b : a % b);
    }
    return true;
}

/* Before it is cut to the width of its type. `from` is the type of `a`. */
static uint64_t combine(operation_kind operation, const value_type *from, cell a, cell b)
{
    uint64_t x = (uint64_t)a;
    uint64_t y = (uint64_t)b;

    switch (operation) {
    case ADD:
        return x + y;
    case SUBTRACT:
        return x - y;
    case MULTIPLY:
        return x * y;
    case MINIMUM:
        return is_less(from, a, b) ? x : y;
    case MAXIMUM:
        return is_less(from, a, b) ? y : x;
    case AND:
        return x & y;
    case OR:
        return x | y;
    case XOR:
        return x ^ y;
    case SHIFT_LEFT:
        return x << y;
    case SHIFT_RIGHT:
        return is_less(from, a, 0) ? ~(~x >> y) : x >> y;
    case EQUAL:
        return a == b;
    case NOT_EQUAL:
        return a != b;
    case LESS:
        return is_less(from, a, b);
    case LESS_EQUAL:
        return !is_less(from, b, a);
    case GREATER:
        return is_less(from, b, a);
    case GREATER_EQUAL:
        return !is_less(from, a, b);
    case NEGATE:
        return -x;
    case ABSOLUTE:
        return is_less(from, a, 0) ? -x : x;
    case NOT:
        return from->kind == BOOLEAN ? !x : ~x;
    case SIGNED_I1:
        return from->kind == BOOLEAN ? -x : x & 1;
    case UNSIGNED_I1:
        return x & 1;
    default:
        return x;
    }
}

static bool compute_cell(const expression *node, cell a, cell b, cell *result)
{
    const value_type *to = node->type;
    const value_type *from = node->operands.items[0]->type;
    uint64_t bits = combine(node->operation, from, a, b);

    if (node->operation >= DIVIDE && node->operation <= MODULO &&
        !divide(node->operation, to, a, b, &bits)) {
        return false;
    }
    if (to->kind == BOOLEAN) {
        *result = bits != 0;
        return true;
    }
    if (to->kind == FLOATING) {
        *result = (cell)bits;
        return is_exact(to, *result);
    }
    *result = wrapped(to, bits);
    return from->kind != FLOATING || (*result == a && (a >= 0 || to->kind == SIGNED));
}

static cell operand_cell(const expression *node, cell *const *operands, uint32_t operand,
                         uint32_t index)
{
    if (operand >= node->operands.count) {
        return 0;
    }
    return operands[operand][node->operands.items[operand]->type->form == SCALAR ? 0 : index];
}

static bool compute_element_wise(const expression *node, cell *const *operands, cell *result)
{
    for (uint32_t i = 0; i < node->type->cell_count; i++) {
        cell a = operand_cell(node, operands, 0, i);
        if (node->operation == SELECT) {
            result[i] = operand_cell(node, operands, a ? 1 : 2, i);
        } else if (node->operation == FREEZE) {
            result[i] = a;
        } else if (!compute_cell(node, a, operand_cell(node, operands, 1, i), &result[i])) {
            return false;
        }
    }
    return true;
}

/* A vector is a row on the left, and a column on the right. */
static bool compute_product(const expression *node, const cell *a, const cell *b, cell *result)
{
    uint32_t terms = node->operands.items[0]->type->count;
    uint32_t rows = node->operands.items[0]->type->cell_count / terms;
    bool is_float = node->type->kind == FLOATING;

    for (uint32_t i = 0; i < node->type->cell_count; i++) {
        uint64_t sum = 0;
        cell magnitude = 0;
        for (uint32_t k = 0; k < terms; k++) {
            uint64_t term = (uint64_t)a[k * rows + i % rows] * (uint64_t)b[i / rows * terms + k];
            sum += term;
            magnitude += is_float ? llabs((cell)term) : 0;
        }
        if (!is_exact(node->type, magnitude)) {
            return false;
        }
        result[i] = is_float ? (cell)sum : wrapped(node->type, sum);
    }
    return true;
}

/* Of integers only. */
static void compute_bitcast(const value_type *to, const value_type *from, const cell *value,
                            cell *result)
{
    for (uint32_t i = 0; i < to->cell_count; i++) {
        uint64_t bits = 0;
        for (uint32_t bit = 0; bit < to->bits; bit++) {
            uint32_t position = i * to->bits + bit;
            bits |= ((uint64_t)value[position / from->bits] >> position % from->bits & 1) << bit;
        }
        result[i] = wrapped(to, bits);
    }
}

static void copy_cells(cell *to, const cell *from, const value_type *type)
{
    memcpy(to, from, type->cell_count * sizeof *to);
}

/* The operations that move the cells of their first operand about. */
static void rearrange(const expression *node, cell *const *operands, cell *result)
{
    const value_type *from = node->operands.items[0]->type;
    const cell *value = operands[0];

    switch (node->operation) {
    case EXTRACT:
        copy_cells(result, value + first_cell_of_part(from, node->index), node->type);
        break;
    case WITH_PART:
        copy_cells(result, value, from);
        copy_cells(result + first_cell_of_part(from, node->index), operands[1],
                   part_type(from, node->index));
        break;
    case SHUFFLE:
        for (uint32_t i = 0; i < node->lanes.count; i++) {
            result[i] = value[node->lanes.items[i]];
        }
        break;
    case TRANSPOSE:
        for (uint32_t i = 0; i < from->cell_count; i++) {
            result[i] = value[i % from->count * node->type->count + i / from->count];
        }
        break;
    default:
        compute_bitcast(node->type, from, value, result);
    }
}

bool compute(const expression *node, cell *const *operands, cell *result)
{
    switch (node->operation) {
    case CONSTANT:
    case SPEC_CONSTANT:
        copy_cells(result, node->cells, node->type);
        return true;
    case POISON:
    case UNDEFINED:
        memset(result, 0, node->type->cell_count * sizeof *result);
        return true;
    case ANY:
    case ALL:
        *result = node->operation == ALL;
        for (uint32_t i = 0; i < node->operands.items[0]->type->cell_count; i++) {
            *result = node->operation == ALL ? *result & operands[0][i] : *result | operands[0][i];
        }
        return true;
    case CONSTRUCT:
        for (uint32_t i = 0; i < node->operands.count; i++) {
            copy_cells(result, operands[i], node->operands.items[i]->type);
            result += node->operands.items[i]->type->cell_count;
        }
        return true;
    case PRODUCT:
        return compute_product(node, operands[0], operands[1], result);
    default:
        if (node->operation <= LAST_ELEMENT_WISE) {
            return compute_element_wise(node, operands, result);
        }
        rearrange(node, operands, result);
        return true;
    }
}
