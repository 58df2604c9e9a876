/* Checks swizzles: `.xzy` and `.rg` of a scalar or a vector, `._m00_m11` and `._11_22` of a
 * matrix. */
#include "frontend-hlsl/check/expressions/expressions.h"

#include <string.h>

typedef struct swizzle {
    uint8_t lanes[HLSL_MAX_LANES]; /* 4 * row + column */
    uint32_t count;
} swizzle;

/* These two return false if the text is no swizzle. */
static bool read_vector_lanes(const char *text, swizzle *result)
{
    const char *letters = strchr("xyzw", *text) ? "xyzw" : "rgba";

    for (; *text; text++) {
        const char *letter = strchr(letters, *text);
        if (!letter || result->count == HLSL_MAX_LANES) {
            return false;
        }
        result->lanes[result->count++] = (uint8_t)(letter - letters);
    }
    return true;
}

static bool read_matrix_lanes(const char *text, swizzle *result)
{
    const char *prefix = text[1] == 'm' ? "_m" : "_";
    size_t length = strlen(prefix);
    char first = text[1] == 'm' ? '0' : '1';

    for (; *text; text += length + 2) {
        if (strncmp(text, prefix, length) != 0 || !text[length] ||
            result->count == HLSL_MAX_LANES) {
            return false;
        }
        unsigned row = (unsigned)(text[length] - first);
        unsigned column = (unsigned)(text[length + 1] - first);
        if (row >= HLSL_MAX_LANES || column >= HLSL_MAX_LANES) {
            return false;
        }
        result->lanes[result->count++] = (uint8_t)(HLSL_MAX_LANES * row + column);
    }
    return true;
}

static bool is_within(const swizzle *chosen, const hlsl_type *type)
{
    for (uint32_t i = 0; i < chosen->count; i++) {
        if (chosen->lanes[i] / HLSL_MAX_LANES >= type->rows ||
            chosen->lanes[i] % HLSL_MAX_LANES >= type->columns) {
            return false;
        }
    }
    return true;
}

static bool repeats_lane(const swizzle *chosen)
{
    for (uint32_t i = 1; i < chosen->count; i++) {
        if (memchr(chosen->lanes, chosen->lanes[i], i)) {
            return true;
        }
    }
    return false;
}

/* A swizzle of a swizzle is composed into one. */
static hlsl_expression *choose_lanes(hlsl_checker *checker, hlsl_expression *value,
                                     const swizzle *chosen, hlsl_span span)
{
    hlsl_scalar scalar = value->type->scalar;
    const hlsl_type *type = chosen->count == 1
                                ? scalar_type(checker, scalar)
                                : spvb_hlsl_vector_type(checker->types, scalar, chosen->count);
    bool is_nested = value->kind == HLSL_SWIZZLE;
    hlsl_expression *node =
        spvb_expr_unary_node(checker, HLSL_SWIZZLE, type, is_nested ? value->operands[0] : value);

    for (uint32_t i = 0; i < chosen->count; i++) {
        node->lanes[i] = is_nested ? value->lanes[chosen->lanes[i]] : chosen->lanes[i];
    }
    node->span = span;
    node->is_lvalue = value->is_lvalue;
    node->is_writable = value->is_writable && !repeats_lane(chosen);
    return spvb_expr_fold(checker, node);
}

hlsl_expression *spvb_expr_swizzle(hlsl_checker *checker, hlsl_expression *value,
                                   const syntax_expression *syntax)
{
    const syntax_path *path = syntax->path;
    const char *text = path->name->text;
    bool is_matrix = value->type->kind == HLSL_TYPE_MATRIX;
    swizzle chosen = {0};

    if (path->qualifier ||
        !(is_matrix ? read_matrix_lanes(text, &chosen) : read_vector_lanes(text, &chosen))) {
        return REFUSE(checker, path->span, "'%s' has no member '%s'; a swizzle is up to four of %s",
                      type_name(checker, value->type), text,
                      is_matrix ? "_m00 to _m33, or of _11 to _44" : "xyzw, or of rgba");
    }
    if (!is_within(&chosen, value->type)) {
        return REFUSE(checker, path->span, "the swizzle '%s' is out of the bounds of '%s'", text,
                      type_name(checker, value->type));
    }
    return choose_lanes(checker, value, &chosen, syntax->span);
}
