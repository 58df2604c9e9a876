/* Finds the arguments of a call that name the same local and must stay aliased.
 *
 * As a rule each gets its own copy, since DXC's back ends disagree. But in both of them a method
 * sees its object change through an `inout` parameter, and so does any function that it passes the
 * two on to:
 *
 *     void Pair::grow(inout uint n) { n++; twice(first, n); }      pair.grow(pair.first);
 *
 * Such arguments are shared, so the call is inlined. Within it, `this` and `n` are references whose
 * `aliased` is `pair`. That is how the call of `twice` knows to share its arguments too. */
#include "frontend-hlsl/emit/calls/arguments.h"

static uint32_t depth_of(const hlsl_expression *lvalue)
{
    uint32_t depth = 0;

    for (const hlsl_expression *root = spvb_hlsl_root(lvalue); lvalue != root; depth++) {
        lvalue = lvalue->operands[0];
    }
    return depth;
}

/* Whether two l-values in one variable may overlap. They cannot if they select different fields of
 * the same struct. */
static bool may_overlap(const hlsl_expression *a, const hlsl_expression *b)
{
    uint32_t depth = depth_of(a);
    uint32_t other_depth = depth_of(b);

    for (; depth > other_depth; depth--) {
        a = a->operands[0];
    }
    for (; other_depth > depth; other_depth--) {
        b = b->operands[0];
    }
    for (; depth; depth--, a = a->operands[0], b = b->operands[0]) {
        if (a->kind == HLSL_FIELD && b->kind == HLSL_FIELD && a->field != b->field) {
            return false;
        }
    }
    return true;
}

/* The local or parameter that the callee can write through this argument, or NULL. */
static const hlsl_variable *local_in(const hlsl_expression *operand,
                                     const hlsl_passed_argument *passed)
{
    const hlsl_expression *target = spvb_hlsl_target_of(operand);

    if (!passed->is_read_late || !target->is_writable) {
        return NULL;
    }
    const hlsl_expression *root = spvb_hlsl_root(target);
    bool is_local =
        root->kind == HLSL_VARIABLE && root->variable->storage <= HLSL_STORAGE_PARAMETER;
    return is_local ? root->variable : NULL;
}

/* The variable that owns the memory: `local` itself, or the caller's local that it aliases. */
static const hlsl_variable *owner_of(hlsl_emitter *emitter, const hlsl_variable *local)
{
    const hlsl_variable *aliased = spvb_hlsl_variable_reference(emitter, local)->aliased;

    return aliased ? aliased : local;
}

static void share(hlsl_emitter *emitter, hlsl_passed_argument *passed, const hlsl_variable *owner)
{
    passed->reference =
        spvb_arena_copy(&emitter->unit->arena, passed->reference, 1, sizeof *passed->reference);
    passed->reference->aliased = owner;
    passed->is_shared = true;
}

void spvb_hlsl_share_aliases(hlsl_emitter *emitter, const hlsl_expression *call,
                             hlsl_passed_argument *passed)
{
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *first = local_in(call->operands[i], &passed[i]);
        bool is_object = call->function->has_this && i == 0;
        for (uint32_t j = i + 1; first && j < call->operand_count; j++) {
            const hlsl_variable *second = local_in(call->operands[j], &passed[j]);
            const hlsl_variable *owner = owner_of(emitter, first);
            if (!second || owner_of(emitter, second) != owner) {
                continue;
            }
            /* Two different names with one owner are parameters that an enclosing call has
             * aliased. */
            if (first != second ||
                (is_object &&
                 may_overlap(call->operands[i], spvb_hlsl_target_of(call->operands[j])))) {
                share(emitter, &passed[i], owner);
                share(emitter, &passed[j], owner);
            }
        }
    }
}
