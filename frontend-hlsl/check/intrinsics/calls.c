/* Checks a call of an intrinsic against its signature: finds T, and converts each argument. */
#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include "support/ascii.h"

#include <string.h>

/* One letter of a signature, with its marks. */
typedef struct slot {
    char letter;
    uint32_t lanes;
    uint32_t columns; /* If not 0, `lanes` counts rows. */
    bool is_output;
    bool is_reference;
} slot;

typedef struct fitting {
    hlsl_checker *checker;
    const hlsl_intrinsic *row;
    const hlsl_call_site *call;
    const hlsl_type *generic; /* T */
} fitting;

static inline slot read_slot(const char **signature)
{
    const char *next = *signature;
    slot read = {.is_output = *next == '>', .is_reference = *next == '&'};

    next += read.is_output || read.is_reference;
    read.letter = *next++;
    read.lanes = spvb_is_digit(*next) ? (uint32_t)(*next++ - '0') : 0;
    read.columns = spvb_is_digit(*next) ? (uint32_t)(*next++ - '0') : 0;
    *signature = read.letter == '*' ? *signature : next;
    return read;
}

static const char *parameters_of(const hlsl_intrinsic *row)
{
    return strchr(row->signature, ':') + 1;
}

/* How many parameters come before any `*`. */
static uint32_t parameter_count(const hlsl_intrinsic *row)
{
    uint32_t count = 0;

    for (const char *next = parameters_of(row); *next && *next != '*'; read_slot(&next)) {
        count++;
    }
    return count;
}

static const hlsl_intrinsic *overload_for(const hlsl_intrinsic *row, uint32_t count)
{
    for (; row; row = spvb_hlsl_next_overload(row)) {
        uint32_t wanted = parameter_count(row);
        if (count == wanted || (count > wanted && strchr(row->signature, '*'))) {
            break;
        }
    }
    return row;
}

static hlsl_scalar scalar_of_letter(const fitting *fit, int letter)
{
    static const char letters[] = "biufdkwqpm";
    static const hlsl_scalar scalars[] = {
        HLSL_BOOL,  HLSL_INT,    HLSL_UINT,   HLSL_FLOAT,        HLSL_DOUBLE,
        HLSL_INT16, HLSL_UINT16, HLSL_UINT64, HLSL_PACKED_UINT8, HLSL_PACKED_INT8};

    if (letter == 'h') {
        return fit->checker->unit->options.has_16bit_types ? HLSL_FLOAT16 : HLSL_HALF;
    }
    return letter == 't' || letter == 's' ? fit->generic->scalar
                                          : scalars[strchr(letters, letter) - letters];
}

/* NULL for one that takes its argument's type. */
static const hlsl_type *type_of_slot(const fitting *fit, slot place)
{
    hlsl_types *types = fit->checker->types;

    switch (place.letter) {
    case 'v':
        return spvb_hlsl_void_type(types);
    case 's':
        return spvb_hlsl_string_type(types);
    case 'a':
        return spvb_hlsl_object_type(
            types,
            spvb_hlsl_find_object(
                "", spvb_hlsl_name(fit->checker->unit, "RaytracingAccelerationStructure")),
            NULL, (hlsl_arguments){0});
    case 'r':
        return spvb_hlsl_builtin_struct(fit->checker, "RayDesc");
    case '?':
    case '*':
        return NULL;
    case '<':
        return fit->call->template_arguments.count ? fit->call->template_arguments.items[0].of.type
                                                   : spvb_hlsl_scalar_type(types, HLSL_UINT);
    default:
        break;
    }
    hlsl_scalar scalar = scalar_of_letter(fit, spvb_to_lower(place.letter));
    if (place.columns) {
        return spvb_hlsl_matrix_type(types, scalar, place.lanes, place.columns);
    }
    if (place.lanes) {
        return spvb_hlsl_vector_type(types, scalar, place.lanes);
    }
    return spvb_is_upper(place.letter) && place.letter != 'S'
               ? spvb_hlsl_with_scalar(types, fit->generic, scalar)
               : spvb_hlsl_scalar_type(types, scalar);
}

static const hlsl_type *join(hlsl_checker *checker, const hlsl_type *known, const hlsl_type *type)
{
    return known ? spvb_hlsl_common_type(checker, known, type) : type;
}

static bool takes_scalar(unsigned takes, hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    return (takes & facts->family) && (takes & HLSL_TAKES_16_BITS << facts->bits / 32);
}

/* The scalar that the intrinsic takes in place of this one. HLSL_SCALAR_COUNT if there is none. */
static hlsl_scalar nearest_scalar(unsigned takes, hlsl_scalar scalar)
{
    bool is_float = spvb_hlsl_scalar_facts(scalar)->family == HLSL_FLOATING;

    if (spvb_hlsl_is_literal_scalar(scalar)) {
        hlsl_scalar narrow = is_float ? HLSL_FLOAT16 : HLSL_INT16;
        scalar = is_float ? HLSL_FLOAT : HLSL_INT;
        scalar = takes & HLSL_TAKES_32_BITS ? scalar : narrow;
    }
    if (takes_scalar(takes, scalar)) {
        return scalar;
    }
    if (takes & HLSL_TAKES_ONLY_THESE) {
        return HLSL_SCALAR_COUNT;
    }
    if (!(takes & HLSL_INTEGER) || (is_float && (takes & HLSL_FLOATING))) {
        return HLSL_FLOAT;
    }
    return spvb_hlsl_scalar_facts(scalar)->family & (HLSL_BOOLEAN | HLSL_SIGNED_INTEGER)
               ? HLSL_INT
               : HLSL_UINT;
}

/* The arguments for T and S give the scalar, and those for any capital but S the shape. An argument
 * that is passed itself cannot be converted, so it alone decides. */
static bool find_generic(fitting *fit)
{
    hlsl_checker *checker = fit->checker;
    const hlsl_type *scalar = NULL;
    const hlsl_type *shape = NULL;
    const char *next = parameters_of(fit->row);

    for (uint32_t i = 0; i < fit->call->values.count; i++) {
        slot place = read_slot(&next);
        const hlsl_type *type = fit->call->values.items[i]->type;
        if (!spvb_is_upper(place.letter) || place.is_output) {
            continue;
        }
        if (!spvb_hlsl_family(type)) {
            return false;
        }
        if (place.letter == 'T' || place.letter == 'S') {
            scalar = join(checker, scalar, spvb_hlsl_scalar_type(checker->types, type->scalar));
        }
        if (place.letter != 'S' && !place.lanes && fit->row->recipe != HLSL_RECIPE_MUL &&
            !(shape =
                  join(checker, shape, spvb_hlsl_with_scalar(checker->types, type, HLSL_INT)))) {
            return false;
        }
        if (place.is_reference) {
            break;
        }
    }
    shape = shape ? shape : spvb_hlsl_scalar_type(checker->types, HLSL_INT);
    if (scalar && scalar->scalar == HLSL_LITERAL_INT) {
        hlsl_scalar widest = spvb_hlsl_scalar_for_literals(fit->call->values);
        scalar = takes_scalar(fit->row->takes, widest)
                     ? spvb_hlsl_scalar_type(checker->types, widest)
                     : scalar;
    }
    hlsl_scalar element = scalar ? nearest_scalar(fit->row->takes, scalar->scalar) : HLSL_INT;
    if (element == HLSL_SCALAR_COUNT) {
        return false;
    }
    fit->generic = spvb_hlsl_with_scalar(checker->types, shape, element);
    if (shape->kind == HLSL_TYPE_MATRIX && !(fit->row->takes & HLSL_TAKES_MATRICES)) {
        fit->generic = spvb_hlsl_vector_type(checker->types, element, shape->leaf_count);
        return !spvb_hlsl_is_full_matrix(shape);
    }
    return true;
}

static bool has_fitting_shape(const fitting *fit)
{
    switch (fit->row->recipe) {
    case HLSL_RECIPE_DETERMINANT:
        return fit->generic->kind == HLSL_TYPE_MATRIX &&
               fit->generic->rows == fit->generic->columns;
    case HLSL_RECIPE_TRANSPOSE:
        return fit->generic->kind == HLSL_TYPE_MATRIX;
    case HLSL_RECIPE_ADD_UINT64:
        return fit->generic->columns % 2 == 0;
    case HLSL_RECIPE_BITCAST:
        return spvb_hlsl_scalar_facts(fit->call->values.items[0]->type->scalar)->bits < 64;
    default:
        return true;
    }
}

/* `select` also chooses between two objects, structs or enums. */
static bool selects_whole(const fitting *fit)
{
    hlsl_expression *const *values = fit->call->values.items;

    return fit->row->recipe == HLSL_RECIPE_SELECT && values[0]->type->kind == HLSL_TYPE_SCALAR &&
           values[1]->type == values[2]->type && values[1]->type->kind >= HLSL_TYPE_ENUM &&
           values[1]->type->kind <= HLSL_TYPE_OBJECT;
}

static bool fits(fitting *fit)
{
    const char *next = parameters_of(fit->row);

    if (selects_whole(fit)) {
        return true;
    }
    if (!find_generic(fit) || !has_fitting_shape(fit)) {
        return false;
    }
    for (uint32_t i = 0; i < fit->call->values.count && fit->row->recipe != HLSL_RECIPE_MUL; i++) {
        slot place = read_slot(&next);
        const hlsl_type *wanted = type_of_slot(fit, place);
        const hlsl_type *given = fit->call->values.items[i]->type;
        if (place.letter == '*' && !spvb_hlsl_family(given)) {
            return false;
        }
        if (wanted && wanted != given &&
            ((place.is_reference && given->leaf_count != 1) ||
             spvb_hlsl_conversion_cost(fit->checker, place.is_output ? wanted : given,
                                       place.is_output ? given : wanted) == HLSL_NO_CONVERSION)) {
            return false;
        }
    }
    return true;
}

bool spvb_hlsl_intrinsic_fits(hlsl_checker *checker, const hlsl_intrinsic *intrinsic,
                              const hlsl_call_site *call)
{
    fitting fit = {checker, overload_for(intrinsic, call->values.count), call, NULL};

    return fit.row && fit.row->recipe > HLSL_RECIPE_NOT_IN_VULKAN && fits(&fit);
}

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

static hlsl_expression *pass_argument(const fitting *fit, slot place, hlsl_expression *value)
{
    const hlsl_type *type = type_of_slot(fit, place);

    if (place.is_reference && fit->row->recipe != HLSL_RECIPE_STAGE && place.letter == 'S') {
        check_destination(fit, value);
    }
    if (place.is_reference && fit->row->recipe == HLSL_RECIPE_RAY_CALL) {
        spvb_hlsl_require_writable(fit->checker, value);
    }
    if (place.is_reference || !type) {
        return spvb_hlsl_settle_literal(fit->checker, value);
    }
    return spvb_hlsl_pass(fit->checker, value, type, place.is_output ? HLSL_OUT : HLSL_IN);
}

static hlsl_expression *check_regular(const fitting *fit)
{
    const char *next = fit->row->signature;
    const hlsl_type *result = type_of_slot(fit, read_slot(&next));

    if (fit->row->recipe == HLSL_RECIPE_TRANSPOSE) {
        result = sized_like(fit, result, result->columns, result->rows);
    }
    if (spvb_hlsl_is_numeric(result) && spvb_hlsl_scalar_facts(result->scalar)->bits == 16 &&
        !fit->checker->unit->options.has_16bit_types) {
        spvb_hlsl_error(fit->checker->unit, fit->call->span, "'%s' needs -enable-16bit-types",
                        fit->row->name);
    }
    hlsl_expression *call = start_call(fit, result);
    next = parameters_of(fit->row);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        call->operands[i] = pass_argument(fit, read_slot(&next), fit->call->values.items[i]);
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
                    parameter_count(first), other ? " or " : "", other ? parameter_count(other) : 0,
                    parameter_count(first) == 1 && !other ? "" : "s", call->values.count);
}

hlsl_expression *spvb_hlsl_check_query_method(hlsl_checker *checker, const hlsl_intrinsic *method,
                                              hlsl_expression *query, const hlsl_call_site *site)
{
    hlsl_call_site call = {site->name, site->span, site->template_arguments, {0}};

    if (site->values.count + 1 != parameter_count(method)) {
        spvb_hlsl_error(checker->unit, site->span, "'%s' takes %u arguments, not %u", method->name,
                        parameter_count(method) - 1, site->values.count);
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
    fitting fit = {checker, overload_for(intrinsic, call->values.count), call, NULL};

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
    } else if (call->template_arguments.count > spvb_hlsl_is_template_intrinsic(intrinsic)) {
        spvb_hlsl_error(checker->unit, call->span, "'%s' has too many template arguments",
                        intrinsic->name);
    } else if (!fit.row || !fits(&fit)) {
        report_misfit(&fit, intrinsic);
    } else if (selects_whole(&fit)) {
        return check_whole_select(&fit);
    } else {
        return fit.row->recipe == HLSL_RECIPE_MUL ? check_mul(&fit) : check_regular(&fit);
    }
    return spvb_hlsl_error_expression(checker, call->span);
}
