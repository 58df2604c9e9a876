/* Whether the arguments of a call fit the signature of an intrinsic. */
#include "frontend-hlsl/check/intrinsics/fitting.h"

#include "frontend-hlsl/check/objects.h"
#include "support/ascii.h"

#include <assert.h>
#include <string.h>

/* Returns what follows it. */
static inline const char *read_slot(const char *next, slot *read)
{
    *read = (slot){.is_output = *next == '>', .is_reference = *next == '&'};
    next += read->is_output || read->is_reference;
    read->letter = *next++;
    if (spvb_is_digit(*next)) {
        read->lanes = (uint8_t)(*next++ - '0');
        read->columns = spvb_is_digit(*next) ? (uint8_t)(*next++ - '0') : 0;
    }
    return next;
}

static void read_signature(fitting *fit, const hlsl_intrinsic *row)
{
    const char *next = read_slot(row->signature, &fit->result) + strlen(":");
    uint32_t count = 0;

    while (*next && *next != '*') {
        assert(count < MOST_SLOTS);
        next = read_slot(next, &fit->parameters[count++]);
    }
    fit->parameters[count] = (slot){.letter = *next};
    fit->count = count;
}

uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row)
{
    fitting fit;

    read_signature(&fit, row);
    return fit.count;
}

void spvb_hlsl_start_fitting(fitting *fit, hlsl_checker *checker, const hlsl_intrinsic *row,
                             const hlsl_call_site *call)
{
    uint32_t given = call->values.count;

    for (; row; row = spvb_hlsl_next_overload(row)) {
        read_signature(fit, row);
        if (given == fit->count || (given > fit->count && fit->parameters[fit->count].letter)) {
            break;
        }
    }
    fit->checker = checker;
    fit->row = row;
    fit->call = call;
    fit->generic = NULL;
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

const hlsl_type *spvb_hlsl_type_of_slot(const fitting *fit, const slot *place)
{
    hlsl_types *types = fit->checker->types;

    if (place->letter == 'T' && !place->lanes) {
        return fit->generic;
    }
    switch (place->letter) {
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
    hlsl_scalar scalar = scalar_of_letter(fit, spvb_to_lower(place->letter));
    if (place->columns) {
        return spvb_hlsl_matrix_type(types, scalar, place->lanes, place->columns);
    }
    if (place->lanes) {
        return spvb_hlsl_vector_type(types, scalar, place->lanes);
    }
    return spvb_is_upper(place->letter) && place->letter != 'S'
               ? spvb_hlsl_with_scalar(types, fit->generic, scalar)
               : spvb_hlsl_scalar_type(types, scalar);
}

static bool has_fitting_shape(const fitting *fit)
{
    switch (fit->row->recipe) {
    case HLSL_RECIPE_DETERMINANT:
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

static bool fits_slot(hlsl_checker *checker, const slot *place, const hlsl_type *given)
{
    if (!place->type || place->type == given) {
        return place->letter != '*' || spvb_hlsl_family(given);
    }
    if (place->is_reference && given->leaf_count != 1) {
        return false;
    }
    return place->is_output ? spvb_hlsl_converts(checker, place->type, given)
                            : spvb_hlsl_converts(checker, given, place->type);
}

bool spvb_hlsl_fits_signature(fitting *fit)
{
    if (spvb_hlsl_selects_whole(fit)) {
        return true;
    }
    if (!spvb_hlsl_find_generic(fit) || !has_fitting_shape(fit)) {
        return false;
    }
    for (uint32_t i = 0; i < fit->call->values.count && fit->row->recipe != HLSL_RECIPE_MUL; i++) {
        slot *place = slot_for(fit, i);
        place->type = spvb_hlsl_type_of_slot(fit, place);
        if (!fits_slot(fit->checker, place, fit->call->values.items[i]->type)) {
            return false;
        }
    }
    return true;
}

bool spvb_hlsl_intrinsic_fits(hlsl_checker *checker, const hlsl_intrinsic *intrinsic,
                              const hlsl_call_site *call)
{
    fitting fit;

    spvb_hlsl_start_fitting(&fit, checker, intrinsic, call);
    return fit.row && fit.row->recipe > HLSL_RECIPE_NOT_IN_VULKAN && spvb_hlsl_fits_signature(&fit);
}
