/* Whether the arguments of a call fit the signature of an intrinsic, and what its T then is. */
#include "frontend-hlsl/check/intrinsics/fitting.h"

#include "frontend-hlsl/check/objects.h"

uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row)
{
    uint32_t count = 0;

    for (const char *next = parameters_of(row); *next && *next != '*'; read_slot(&next)) {
        count++;
    }
    return count;
}

const hlsl_intrinsic *spvb_hlsl_overload_for(const hlsl_intrinsic *row, uint32_t count)
{
    for (; row; row = spvb_hlsl_next_overload(row)) {
        uint32_t wanted = spvb_hlsl_parameter_count(row);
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

const hlsl_type *spvb_hlsl_type_of_slot(const fitting *fit, slot place)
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

bool spvb_hlsl_selects_whole(const fitting *fit)
{
    hlsl_expression *const *values = fit->call->values.items;

    return fit->row->recipe == HLSL_RECIPE_SELECT && values[0]->type->kind == HLSL_TYPE_SCALAR &&
           values[1]->type == values[2]->type && values[1]->type->kind >= HLSL_TYPE_ENUM &&
           values[1]->type->kind <= HLSL_TYPE_OBJECT;
}

bool spvb_hlsl_fits_signature(fitting *fit)
{
    const char *next = parameters_of(fit->row);

    if (spvb_hlsl_selects_whole(fit)) {
        return true;
    }
    if (!find_generic(fit) || !has_fitting_shape(fit)) {
        return false;
    }
    for (uint32_t i = 0; i < fit->call->values.count && fit->row->recipe != HLSL_RECIPE_MUL; i++) {
        slot place = read_slot(&next);
        const hlsl_type *wanted = spvb_hlsl_type_of_slot(fit, place);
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
    fitting fit = {checker, spvb_hlsl_overload_for(intrinsic, call->values.count), call, NULL};

    return fit.row && fit.row->recipe > HLSL_RECIPE_NOT_IN_VULKAN && spvb_hlsl_fits_signature(&fit);
}
