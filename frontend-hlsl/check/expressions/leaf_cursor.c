/* Iterates over the leaves of a type, for initializer lists, casts between aggregates, and their
 * folding. The cursor has a stack of the structs and arrays of structs that it is inside. */
#include "frontend-hlsl/check/expressions/expressions.h"

/* Starts a run if all of the type's leaves are alike. Otherwise its parts are yet to be visited. */
static void enter(leaf_cursor *cursor, const hlsl_type *type)
{
    const hlsl_type *inner = spvb_hlsl_innermost(type);

    if (!type->leaf_count) {
        return;
    }
    if (inner->kind == HLSL_TYPE_STRUCT) {
        SPVB_PUSH(&cursor->checker->unit->arena, &cursor->frames, (leaf_frame){type, 0});
        return;
    }
    cursor->leaf =
        spvb_hlsl_is_numeric(inner) ? scalar_type(cursor->checker, inner->scalar) : inner;
    cursor->run = type->leaf_count;
}

/* Moves to the next run, first skipping whole parts of up to `count` leaves in all. Returns how
 * many leaves are still to be skipped. */
static uint32_t find_run(leaf_cursor *cursor, uint32_t count)
{
    while (!cursor->leaf && cursor->frames.count) {
        const hlsl_type *type = SPVB_LAST(&cursor->frames).type;
        uint32_t index = SPVB_LAST(&cursor->frames).next_part++;
        if (index == spvb_hlsl_part_count(type)) {
            cursor->frames.count--;
            continue;
        }
        const hlsl_type *part = spvb_hlsl_part_type(cursor->checker->types, type, index);
        if (part->leaf_count <= count) {
            count -= part->leaf_count;
            continue;
        }
        enter(cursor, part);
    }
    return count;
}

leaf_cursor spvb_expr_first_leaf(hlsl_checker *checker, const hlsl_type *type)
{
    leaf_cursor cursor = {.checker = checker, .has_objects = type->has_objects};

    enter(&cursor, type);
    find_run(&cursor, 0);
    return cursor;
}

void spvb_expr_skip_leaves(leaf_cursor *cursor, uint32_t count)
{
    while (cursor->leaf && count >= cursor->run) {
        cursor->leaf = NULL;
        count = find_run(cursor, count - cursor->run);
    }
    cursor->run -= cursor->leaf ? count : 0;
}

bool spvb_expr_leaves_fit(leaf_cursor *to, const hlsl_type *from, bool must_be_equal)
{
    if (!must_be_equal && !to->has_objects && !from->has_objects &&
        from->kind != HLSL_TYPE_STRING) {
        spvb_expr_skip_leaves(to, from->leaf_count);
        return true;
    }
    leaf_cursor source = spvb_expr_first_leaf(to->checker, from);
    while (source.leaf && to->leaf) {
        uint32_t count = source.run < to->run ? source.run : to->run;
        bool are_numbers = spvb_hlsl_family(source.leaf) && spvb_hlsl_family(to->leaf);
        bool is_reported =
            source.leaf->kind == HLSL_TYPE_ERROR || to->leaf->kind == HLSL_TYPE_ERROR;
        if (source.leaf != to->leaf && !is_reported && (must_be_equal || !are_numbers)) {
            return false;
        }
        spvb_expr_skip_leaves(&source, count);
        spvb_expr_skip_leaves(to, count);
    }
    return true;
}
