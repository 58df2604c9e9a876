/* Checks a call of an intrinsic, and converts each argument. */
#include "frontend-hlsl/check/intrinsics/fitting.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

static hlsl_expression *start_call(const fitting *fit, const hlsl_type *result)
{
    hlsl_expression *call = spvb_hlsl_expression(fit->checker, HLSL_INTRINSIC, result,
                                                 fit->call->span, fit->call->values.count);

    call->intrinsic = fit->row;
    fit->checker->program->has_stage_intrinsics |= fit->row->recipe == HLSL_RECIPE_STAGE;
    fit->checker->program->has_non_uniform_index |= fit->row->recipe == HLSL_RECIPE_NON_UNIFORM;
    return call;
}

static const hlsl_type *sized_like(const fitting *fit, const hlsl_type *type, uint32_t rows,
                                   uint32_t columns)
{
    hlsl_types *types = fit->checker->types;

    return type->kind == HLSL_TYPE_MATRIX
               ? spvb_hlsl_matrix_type(types, fit->generic->scalar, rows, columns)
               : spvb_hlsl_vector_type(types, fit->generic->scalar, rows * columns);
}

/* A vector is a row on the left, and a column on the right. The longer side is cut to fit. */
static hlsl_expression *check_mul(const fitting *fit)
{
    hlsl_checker *checker = fit->checker;
    const hlsl_type *a = fit->call->values.items[0]->type;
    const hlsl_type *b = fit->call->values.items[1]->type;
    bool is_scaling = a->kind < HLSL_TYPE_VECTOR || a->kind > HLSL_TYPE_MATRIX ||
                      b->kind < HLSL_TYPE_VECTOR || b->kind > HLSL_TYPE_MATRIX;
    uint32_t depth = b->kind == HLSL_TYPE_MATRIX ? b->rows : b->columns;
    uint32_t columns = b->kind == HLSL_TYPE_MATRIX ? b->columns : 1;
    const hlsl_type *result =
        sized_like(fit, a->kind == b->kind ? a : fit->generic, a->rows, columns);

    depth = a->columns < depth ? a->columns : depth;
    if (is_scaling) {
        bool a_is_scalar = a->kind != HLSL_TYPE_VECTOR && a->kind != HLSL_TYPE_MATRIX;
        result = spvb_hlsl_with_scalar(checker->types, a_is_scalar ? b : a, fit->generic->scalar);
    } else if (a->kind == HLSL_TYPE_VECTOR && b->kind == HLSL_TYPE_VECTOR) {
        result = fit->generic;
    }
    hlsl_expression *call = start_call(fit, result);
    call->operands[0] = spvb_hlsl_convert(checker, fit->call->values.items[0],
                                          is_scaling ? result : sized_like(fit, a, a->rows, depth));
    call->operands[1] = spvb_hlsl_convert(checker, fit->call->values.items[1],
                                          is_scaling ? result : sized_like(fit, b, depth, columns));
    if (is_scaling) {
        call->kind = HLSL_BINARY;
        call->operation = HLSL_MULTIPLY;
    }
    return call;
}

static hlsl_expression *check_whole_select(const fitting *fit)
{
    hlsl_expression *const *values = fit->call->values.items;
    hlsl_expression *call = start_call(fit, values[1]->type);

    call->kind = HLSL_SELECT;
    call->operands[0] = spvb_hlsl_convert(fit->checker, values[0],
                                          spvb_hlsl_scalar_type(fit->checker->types, HLSL_BOOL));
    call->operands[1] = values[1];
    call->operands[2] = values[2];
    return call;
}

/* Only memory that invocations share has atomics. A parameter may stand for such memory. */
static void check_destination(const fitting *fit, const hlsl_expression *destination)
{
    const hlsl_expression *root = spvb_hlsl_root(destination);
    bool is_shared =
        root->kind == HLSL_ELEMENT || root->kind == HLSL_CONTENTS ||
        (root->kind == HLSL_VARIABLE && (root->variable->storage == HLSL_STORAGE_GROUPSHARED ||
                                         root->variable->storage == HLSL_STORAGE_PARAMETER));
    if (root->kind == HLSL_VARIABLE) {
        root->variable->is_atomic_target = true;
    }
    if (spvb_hlsl_require_writable(fit->checker, destination) && !is_shared) {
        spvb_hlsl_error(fit->checker->unit, destination->span,
                        "'%s' needs a groupshared variable or an element of a writable resource",
                        fit->row->name);
    }
}

static hlsl_expression *pass_argument(const fitting *fit, const slot *place, hlsl_expression *value)
{
    if (place->is_reference && fit->row->recipe != HLSL_RECIPE_STAGE && place->letter == 'S') {
        check_destination(fit, value);
    }
    if (place->is_reference && fit->row->recipe == HLSL_RECIPE_RAY_CALL) {
        spvb_hlsl_require_writable(fit->checker, value);
    }
    if (place->is_reference || !place->type) {
        return spvb_hlsl_concretize_literal(fit->checker, value);
    }
    return spvb_hlsl_pass_argument(fit->checker, value, place->type,
                                   place->is_output ? HLSL_OUT : HLSL_IN);
}

static hlsl_expression *check_regular(fitting *fit)
{
    const hlsl_type *result = spvb_hlsl_type_of_slot(fit, &fit->result);

    if (fit->row->recipe == HLSL_RECIPE_TRANSPOSE) {
        result = sized_like(fit, result, result->columns, result->rows);
    }
    if (spvb_hlsl_is_numeric(result) && spvb_hlsl_scalar_facts(result->scalar)->bits == 16 &&
        !fit->checker->unit->options.has_16bit_types) {
        spvb_hlsl_error(fit->checker->unit, fit->call->span, "'%s' needs -enable-16bit-types",
                        fit->row->name);
    }
    hlsl_expression *call = start_call(fit, result);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        call->operands[i] = pass_argument(fit, slot_for(fit, i), fit->call->values.items[i]);
    }
    if (fit->row->recipe == HLSL_RECIPE_SELECT) {
        call->kind = HLSL_SELECT;
    } else if (fit->row->recipe == HLSL_RECIPE_OPERATOR) {
        call->kind = HLSL_BINARY;
        call->operation = fit->row->codes[0];
    }
    return spvb_hlsl_fold_intrinsic(fit->checker, call);
}

static void report_misfit(const fitting *fit, const hlsl_intrinsic *first)
{
    hlsl_unit *unit = fit->checker->unit;
    const hlsl_call_site *call = fit->call;

    for (uint32_t i = 0; i < call->values.count; i++) {
        if (call->values.items[i]->type->kind == HLSL_TYPE_ERROR) {
            return;
        }
    }
    if (fit->row) {
        spvb_hlsl_error(unit, call->span, "'%s' cannot take (%s)", first->name,
                        spvb_hlsl_list_types(fit->checker, call->values));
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

/* For those that a signature cannot describe. */
static hlsl_expression *(*const own_checks[HLSL_RECIPE_COUNT])(hlsl_checker *,
                                                               const hlsl_intrinsic *,
                                                               const hlsl_call_site *) = {
    [HLSL_RECIPE_POINTER_CAST] = spvb_hlsl_check_pointer_cast,
    [HLSL_RECIPE_RAW_ACCESS] = spvb_hlsl_check_raw_access,
    [HLSL_RECIPE_EXECUTION_MODE] = spvb_hlsl_check_execution_mode,
};

hlsl_expression *spvb_hlsl_check_intrinsic(hlsl_checker *checker, const hlsl_intrinsic *intrinsic,
                                           const hlsl_call_site *call)
{
    fitting fit;

    spvb_hlsl_start_fitting(&fit, checker, intrinsic, call);
    /* What a ConstantBuffer holds may be passed, as anywhere. */
    for (uint32_t i = 0; i < call->values.count && intrinsic->recipe != HLSL_RECIPE_SELECT; i++) {
        call->values.items[i] = spvb_hlsl_contents(checker, call->values.items[i]);
    }
    if (own_checks[intrinsic->recipe]) {
        return own_checks[intrinsic->recipe](checker, intrinsic, call);
    }
    if (intrinsic->recipe == HLSL_RECIPE_MISSING) {
        spvb_hlsl_not_implemented(checker->unit, call->span, "the intrinsic '%s'", intrinsic->name);
    } else if (intrinsic->recipe == HLSL_RECIPE_NOT_IN_VULKAN) {
        spvb_hlsl_error(checker->unit, call->span, "Vulkan has nothing like '%s'", intrinsic->name);
    } else if (call->template_arguments.count &&
               call->template_arguments.count > spvb_hlsl_is_template_intrinsic(intrinsic)) {
        spvb_hlsl_error(checker->unit, call->span, "'%s' has too many template arguments",
                        intrinsic->name);
    } else if (!fit.row || !spvb_hlsl_fits_signature(&fit)) {
        report_misfit(&fit, intrinsic);
    } else if (spvb_hlsl_selects_whole(&fit)) {
        return check_whole_select(&fit);
    } else {
        return fit.row->recipe == HLSL_RECIPE_MUL ? check_mul(&fit) : check_regular(&fit);
    }
    return spvb_hlsl_error_expression(checker, call->span);
}
