/* Checks a call of an intrinsic, and converts each argument. */
#include "frontend-hlsl/check/intrinsics/matching.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

static hlsl_expression *start_call(const intrinsic_match *match, const hlsl_type *result)
{
    hlsl_expression *call = spvb_hlsl_expression(match->checker, HLSL_INTRINSIC, result,
                                                 match->call->span, match->call->values.count);

    call->intrinsic = match->row;
    match->checker->program->has_stage_intrinsics |= match->row->kind == HLSL_INTRINSIC_STAGE;
    return call;
}

/* A matrix if `type` is one and otherwise a vector, of T's scalar and this size. */
static const hlsl_type *sized_like(const intrinsic_match *match, const hlsl_type *type,
                                   uint32_t rows, uint32_t columns)
{
    hlsl_types *types = match->checker->types;

    return type->kind == HLSL_TYPE_MATRIX
               ? spvb_hlsl_matrix_type(types, match->generic->scalar, rows, columns)
               : spvb_hlsl_vector_type(types, match->generic->scalar, rows * columns);
}

/* `mul`. A vector is a row on the left, and a column on the right. If the inner dimensions differ,
 * the longer is truncated. With a scalar it is a plain multiplication. */
static hlsl_expression *check_mul(const intrinsic_match *match)
{
    hlsl_checker *checker = match->checker;
    const hlsl_type *a = match->call->values.items[0]->type;
    const hlsl_type *b = match->call->values.items[1]->type;
    bool is_scaling = a->kind < HLSL_TYPE_VECTOR || a->kind > HLSL_TYPE_MATRIX ||
                      b->kind < HLSL_TYPE_VECTOR || b->kind > HLSL_TYPE_MATRIX;
    uint32_t depth = b->kind == HLSL_TYPE_MATRIX ? b->rows : b->columns;
    uint32_t columns = b->kind == HLSL_TYPE_MATRIX ? b->columns : 1;
    const hlsl_type *result =
        sized_like(match, a->kind == b->kind ? a : match->generic, a->rows, columns);

    depth = a->columns < depth ? a->columns : depth;
    if (is_scaling) {
        bool a_is_scalar = a->kind != HLSL_TYPE_VECTOR && a->kind != HLSL_TYPE_MATRIX;
        result = spvb_hlsl_with_scalar(checker->types, a_is_scalar ? b : a, match->generic->scalar);
    } else if (a->kind == HLSL_TYPE_VECTOR && b->kind == HLSL_TYPE_VECTOR) {
        result = match->generic;
    }
    hlsl_expression *call = start_call(match, result);
    call->operands[0] =
        spvb_hlsl_convert(checker, match->call->values.items[0],
                          is_scaling ? result : sized_like(match, a, a->rows, depth));
    call->operands[1] =
        spvb_hlsl_convert(checker, match->call->values.items[1],
                          is_scaling ? result : sized_like(match, b, depth, columns));
    if (is_scaling) {
        call->kind = HLSL_BINARY;
        call->operation = HLSL_MULTIPLY;
    }
    return call;
}

static hlsl_expression *check_non_numeric_select(const intrinsic_match *match)
{
    hlsl_expression *const *values = match->call->values.items;
    hlsl_expression *call = start_call(match, values[1]->type);

    call->kind = HLSL_SELECT;
    call->operands[0] = spvb_hlsl_convert(match->checker, values[0],
                                          spvb_hlsl_scalar_type(match->checker->types, HLSL_BOOL));
    call->operands[1] = values[1];
    call->operands[2] = values[2];
    return call;
}

/* The destination of an atomic must be memory that invocations share. A parameter may stand for
 * such memory. */
static void check_destination(const intrinsic_match *match, const hlsl_expression *destination)
{
    const hlsl_expression *root = spvb_hlsl_root(destination);
    bool is_shared =
        root->kind == HLSL_ELEMENT || root->kind == HLSL_CONTENTS ||
        (root->kind == HLSL_VARIABLE && (root->variable->storage == HLSL_STORAGE_GROUPSHARED ||
                                         root->variable->storage == HLSL_STORAGE_PARAMETER));
    if (root->kind == HLSL_VARIABLE) {
        root->variable->is_atomic_target = true;
    }
    if (spvb_hlsl_require_writable(match->checker, destination) && !is_shared) {
        spvb_hlsl_error(match->checker->unit, destination->span,
                        "'%s' needs a groupshared variable or an element of a writable resource",
                        match->row->name);
    }
}

static hlsl_expression *pass_argument(const intrinsic_match *match, const signature_term *term,
                                      hlsl_expression *value)
{
    if (term->is_reference && match->row->kind != HLSL_INTRINSIC_STAGE && term->letter == 'S') {
        check_destination(match, value);
    }
    if (term->is_reference && match->row->kind == HLSL_INTRINSIC_RAY_CALL) {
        spvb_hlsl_require_writable(match->checker, value);
    }
    if (term->is_reference || !term->type) {
        return spvb_hlsl_concretize_literal(match->checker, value);
    }
    return spvb_hlsl_pass_argument(match->checker, value, term->type,
                                   term->is_output ? HLSL_OUT : HLSL_IN);
}

static hlsl_expression *check_regular(intrinsic_match *match)
{
    const hlsl_type *result = spvb_hlsl_type_of_term(match, &match->result);

    if (match->row->kind == HLSL_INTRINSIC_TRANSPOSE) {
        result = sized_like(match, result, result->columns, result->rows);
    }
    if (spvb_hlsl_is_numeric(result) && spvb_hlsl_scalar_facts(result->scalar)->bits == 16 &&
        !match->checker->unit->options.has_16bit_types) {
        spvb_hlsl_error(match->checker->unit, match->call->span, "'%s' needs -enable-16bit-types",
                        match->row->name);
    }
    hlsl_expression *call = start_call(match, result);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        call->operands[i] =
            pass_argument(match, parameter_for(match, i), match->call->values.items[i]);
    }
    if (match->row->kind == HLSL_INTRINSIC_SELECT) {
        call->kind = HLSL_SELECT;
    } else if (match->row->kind == HLSL_INTRINSIC_OPERATOR) {
        call->kind = HLSL_BINARY;
        call->operation = match->row->codes[0];
    }
    return spvb_hlsl_fold_intrinsic(match->checker, call);
}

static void report_mismatch(const intrinsic_match *match, const hlsl_intrinsic *first)
{
    hlsl_unit *unit = match->checker->unit;
    const hlsl_call_site *call = match->call;

    for (uint32_t i = 0; i < call->values.count; i++) {
        if (call->values.items[i]->type->kind == HLSL_TYPE_ERROR) {
            return;
        }
    }
    if (match->row) {
        spvb_hlsl_error(unit, call->span, "'%s' cannot take (%s)", first->name,
                        spvb_hlsl_list_types(match->checker, call->values));
        return;
    }
    const hlsl_intrinsic *other = spvb_hlsl_next_overload(first);
    spvb_hlsl_error(unit, call->span, "'%s' takes %u%s%.0u argument%s, not %u", first->name,
                    spvb_hlsl_parameter_count(first), other ? " or " : "",
                    other ? spvb_hlsl_parameter_count(other) : 0,
                    spvb_hlsl_parameter_count(first) == 1 && !other ? "" : "s", call->values.count);
}

hlsl_expression *spvb_hlsl_check_query_method(hlsl_checker *checker, const hlsl_intrinsic *method,
                                              hlsl_expression *query, const hlsl_call_site *site)
{
    hlsl_call_site call = {site->name, site->span, site->template_arguments, {0}};

    if (site->values.count + 1 != spvb_hlsl_parameter_count(method)) {
        spvb_hlsl_error(checker->unit, site->span, "'%s' takes %u arguments, not %u", method->name,
                        spvb_hlsl_parameter_count(method) - 1, site->values.count);
        return spvb_hlsl_error_expression(checker, site->span);
    }
    SPVB_PUSH(&checker->unit->arena, &call.values, query);
    for (uint32_t i = 0; i < site->values.count; i++) {
        SPVB_PUSH(&checker->unit->arena, &call.values, site->values.items[i]);
    }
    return spvb_hlsl_check_intrinsic(checker, method, &call);
}

hlsl_expression *spvb_hlsl_check_intrinsic(hlsl_checker *checker, const hlsl_intrinsic *intrinsic,
                                           const hlsl_call_site *call)
{
    intrinsic_match match;

    spvb_hlsl_start_match(&match, checker, intrinsic, call);
    /* A ConstantBuffer<T> converts to its T, as in any other call. */
    for (uint32_t i = 0; i < call->values.count && intrinsic->kind != HLSL_INTRINSIC_SELECT; i++) {
        call->values.items[i] = spvb_hlsl_contents(checker, call->values.items[i]);
    }
    switch (intrinsic->kind) {
    case HLSL_INTRINSIC_POINTER_CAST:
        return spvb_hlsl_check_pointer_cast(checker, intrinsic, call);
    case HLSL_INTRINSIC_RAW_ACCESS:
        return spvb_hlsl_check_raw_access(checker, intrinsic, call);
    case HLSL_INTRINSIC_EXECUTION_MODE:
        return spvb_hlsl_check_execution_mode(checker, intrinsic, call);
    default:
        break;
    }
    if (intrinsic->kind == HLSL_INTRINSIC_MISSING) {
        spvb_hlsl_not_implemented(checker->unit, call->span, "the intrinsic '%s'", intrinsic->name);
    } else if (intrinsic->kind == HLSL_INTRINSIC_NOT_IN_VULKAN) {
        spvb_hlsl_error(checker->unit, call->span, "Vulkan has nothing like '%s'", intrinsic->name);
    } else if (call->template_arguments.count &&
               call->template_arguments.count > spvb_hlsl_is_template_intrinsic(intrinsic)) {
        spvb_hlsl_error(checker->unit, call->span, "'%s' has too many template arguments",
                        intrinsic->name);
    } else if (!match.row || !spvb_hlsl_matches_signature(&match)) {
        report_mismatch(&match, intrinsic);
    } else if (spvb_hlsl_selects_non_numeric(&match)) {
        return check_non_numeric_select(&match);
    } else {
        return match.row->kind == HLSL_INTRINSIC_MUL ? check_mul(&match) : check_regular(&match);
    }
    return spvb_hlsl_error_expression(checker, call->span);
}
