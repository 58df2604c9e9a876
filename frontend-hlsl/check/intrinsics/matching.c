/* Parses the signature of an intrinsic, and tests whether a call's arguments convert to it. */
#include "frontend-hlsl/check/intrinsics/matching.h"

#include "frontend-hlsl/check/objects.h"
#include "support/ascii.h"

#include <string.h>

/* Parses one term, and returns the rest of the signature. */
static inline const char *read_term(const char *next, signature_term *read)
{
    *read = (signature_term){.is_output = *next == '>', .is_reference = *next == '&'};
    next += read->is_output || read->is_reference;
    read->letter = *next++;
    if (spvb_is_digit(*next)) {
        read->lanes = (uint8_t)(*next++ - '0');
        read->columns = spvb_is_digit(*next) ? (uint8_t)(*next++ - '0') : 0;
    }
    return next;
}

static void read_signature(intrinsic_match *match, const hlsl_intrinsic *row)
{
    const char *next = read_term(row->signature, &match->result) + strlen(":");
    uint32_t count = 0;

    while (*next && *next != '*') {
        next = read_term(next, &match->parameters[count++]);
    }
    match->parameters[count] = (signature_term){.letter = *next};
    match->count = count;
}

uint32_t spvb_hlsl_parameter_count(const hlsl_intrinsic *row)
{
    intrinsic_match match;

    read_signature(&match, row);
    return match.count;
}

void spvb_hlsl_start_match(intrinsic_match *match, hlsl_checker *checker, const hlsl_intrinsic *row,
                           const hlsl_call_site *call)
{
    uint32_t given = call->values.count;

    for (; row; row = spvb_hlsl_next_overload(row)) {
        read_signature(match, row);
        if (given == match->count ||
            (given > match->count && match->parameters[match->count].letter)) {
            break;
        }
    }
    match->checker = checker;
    match->row = row;
    match->call = call;
    match->generic = NULL;
}

static hlsl_scalar scalar_of_letter(const intrinsic_match *match, int letter)
{
    static const char letters[] = "biufdkwqpm";
    static const hlsl_scalar scalars[] = {
        HLSL_BOOL,  HLSL_INT,    HLSL_UINT,   HLSL_FLOAT,        HLSL_DOUBLE,
        HLSL_INT16, HLSL_UINT16, HLSL_UINT64, HLSL_PACKED_UINT8, HLSL_PACKED_INT8};

    if (letter == 'h') {
        return match->checker->unit->options.has_16bit_types ? HLSL_FLOAT16 : HLSL_HALF;
    }
    return letter == 't' || letter == 's' ? match->generic->scalar
                                          : scalars[strchr(letters, letter) - letters];
}

const hlsl_type *spvb_hlsl_type_of_term(const intrinsic_match *match, const signature_term *term)
{
    hlsl_types *types = match->checker->types;

    if (term->letter == 'T' && !term->lanes) {
        return match->generic;
    }
    switch (term->letter) {
    case 'v':
        return spvb_hlsl_void_type(types);
    case 's':
        return spvb_hlsl_string_type(types);
    case 'a':
        return spvb_hlsl_object_type(
            types,
            spvb_hlsl_find_object(
                "", spvb_hlsl_name(match->checker->unit, "RaytracingAccelerationStructure")),
            NULL, (hlsl_arguments){0});
    case 'r':
        return spvb_hlsl_builtin_struct(match->checker, "RayDesc");
    case '?':
    case '*':
        return NULL;
    case '<':
        return match->call->template_arguments.count
                   ? match->call->template_arguments.items[0].of.type
                   : spvb_hlsl_scalar_type(types, HLSL_UINT);
    default:
        break;
    }
    hlsl_scalar scalar = scalar_of_letter(match, spvb_to_lower(term->letter));
    if (term->columns) {
        return spvb_hlsl_matrix_type(types, scalar, term->lanes, term->columns);
    }
    if (term->lanes) {
        return spvb_hlsl_vector_type(types, scalar, term->lanes);
    }
    return spvb_is_upper(term->letter) && term->letter != 'S'
               ? spvb_hlsl_with_scalar(types, match->generic, scalar)
               : spvb_hlsl_scalar_type(types, scalar);
}

static bool has_allowed_shape(const intrinsic_match *match)
{
    switch (match->row->kind) {
    case HLSL_INTRINSIC_DETERMINANT:
    case HLSL_INTRINSIC_TRANSPOSE:
        return match->generic->kind == HLSL_TYPE_MATRIX;
    case HLSL_INTRINSIC_ADD_UINT64:
        return match->generic->columns % 2 == 0;
    case HLSL_INTRINSIC_BITCAST:
        return spvb_hlsl_scalar_facts(match->call->values.items[0]->type->scalar)->bits < 64;
    default:
        return true;
    }
}

bool spvb_hlsl_selects_non_numeric(const intrinsic_match *match)
{
    hlsl_expression *const *values = match->call->values.items;

    return match->row->kind == HLSL_INTRINSIC_SELECT && values[0]->type->kind == HLSL_TYPE_SCALAR &&
           values[1]->type == values[2]->type && values[1]->type->kind >= HLSL_TYPE_ENUM &&
           values[1]->type->kind <= HLSL_TYPE_OBJECT;
}

static bool accepts(hlsl_checker *checker, const signature_term *term, const hlsl_type *given)
{
    if (!term->type || term->type == given) {
        return term->letter != '*' || spvb_hlsl_family(given);
    }
    if (term->is_reference && given->leaf_count != 1) {
        return false;
    }
    return term->is_output ? spvb_hlsl_converts(checker, term->type, given)
                           : spvb_hlsl_converts(checker, given, term->type);
}

bool spvb_hlsl_matches_signature(intrinsic_match *match)
{
    if (spvb_hlsl_selects_non_numeric(match)) {
        return true;
    }
    if (!spvb_hlsl_deduce_generic(match) || !has_allowed_shape(match)) {
        return false;
    }
    for (uint32_t i = 0; i < match->call->values.count && match->row->kind != HLSL_INTRINSIC_MUL;
         i++) {
        signature_term *term = parameter_for(match, i);
        term->type = spvb_hlsl_type_of_term(match, term);
        if (!accepts(match->checker, term, match->call->values.items[i]->type)) {
            return false;
        }
    }
    return true;
}

bool spvb_hlsl_intrinsic_fits(hlsl_checker *checker, const hlsl_intrinsic *intrinsic,
                              const hlsl_call_site *call)
{
    intrinsic_match match;

    spvb_hlsl_start_match(&match, checker, intrinsic, call);
    return match.row && match.row->kind != HLSL_INTRINSIC_MISSING &&
           match.row->kind != HLSL_INTRINSIC_NOT_IN_VULKAN && spvb_hlsl_matches_signature(&match);
}
