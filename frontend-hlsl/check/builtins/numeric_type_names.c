/* Parses the names of scalar, vector and matrix types, such as `float3x4`. */
#include "frontend-hlsl/check/builtins/builtins.h"

#include <string.h>

/* Any of these may be followed by a size, as in `float3` and `float3x4`. */
static const struct scalar_name {
    char name[16];
    hlsl_scalar plain;
    hlsl_scalar with_16_bits;
} scalar_names[] = {
    {"float", HLSL_FLOAT, HLSL_FLOAT},
    {"uint", HLSL_UINT, HLSL_UINT},
    {"int", HLSL_INT, HLSL_INT},
    {"bool", HLSL_BOOL, HLSL_BOOL},
    {"half", HLSL_HALF, HLSL_FLOAT16},
    {"double", HLSL_DOUBLE, HLSL_DOUBLE},
    {"dword", HLSL_UINT, HLSL_UINT},
    {"float16_t", HLSL_FLOAT16, HLSL_FLOAT16},
    {"float32_t", HLSL_FLOAT, HLSL_FLOAT},
    {"float64_t", HLSL_DOUBLE, HLSL_DOUBLE},
    {"int16_t", HLSL_INT16, HLSL_INT16},
    {"int32_t", HLSL_INT, HLSL_INT},
    {"int64_t", HLSL_INT64, HLSL_INT64},
    {"uint16_t", HLSL_UINT16, HLSL_UINT16},
    {"uint32_t", HLSL_UINT, HLSL_UINT},
    {"uint64_t", HLSL_UINT64, HLSL_UINT64},
    {"min10float", HLSL_MIN10FLOAT, HLSL_PROMOTED_MIN10FLOAT},
    {"min16float", HLSL_MIN16FLOAT, HLSL_PROMOTED_MIN16FLOAT},
    {"min12int", HLSL_MIN12INT, HLSL_PROMOTED_MIN12INT},
    {"min16int", HLSL_MIN16INT, HLSL_PROMOTED_MIN16INT},
    {"min16uint", HLSL_MIN16UINT, HLSL_PROMOTED_MIN16UINT},
    {"int8_t4_packed", HLSL_PACKED_INT8, HLSL_PACKED_INT8},
    {"uint8_t4_packed", HLSL_PACKED_UINT8, HLSL_PACKED_UINT8},
};

/* A numeric type's name, taken apart. `rows` and `columns` are 0 where it has none. */
typedef struct numeric_name {
    const struct scalar_name *scalar;
    uint32_t rows;
    uint32_t columns;
} numeric_name;

static uint32_t size_at(const hlsl_name *name, uint32_t from_end)
{
    int digit = name->length > from_end ? name->text[name->length - from_end] : 0;

    return digit >= '1' && digit <= '4' ? (uint32_t)(digit - '0') : 0;
}

static numeric_name read_numeric_name(const hlsl_name *name)
{
    numeric_name read = {.columns = size_at(name, 1)};
    uint32_t length = name->length - (read.columns ? 1 : 0);

    if (read.columns && size_at(name, 3) && name->text[length - 1] == 'x') {
        read.rows = size_at(name, 3);
        length -= 2;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(scalar_names) && length < sizeof scalar_names->name; i++) {
        const char *known = scalar_names[i].name;
        if (known[0] == name->text[0] && !known[length] && memcmp(known, name->text, length) == 0) {
            read.scalar = &scalar_names[i];
            break;
        }
    }
    return read;
}

static bool is_switched_off(const hlsl_checker *checker, const struct scalar_name *scalar)
{
    return spvb_hlsl_scalar_facts(scalar->plain)->bits == 16 &&
           !checker->unit->options.has_16bit_types;
}

static const hlsl_type *numeric_type(hlsl_checker *checker, numeric_name read)
{
    hlsl_scalar scalar =
        checker->unit->options.has_16bit_types ? read.scalar->with_16_bits : read.scalar->plain;

    if (read.rows) {
        return spvb_hlsl_matrix_type(checker->types, scalar, read.rows, read.columns);
    }
    return read.columns ? spvb_hlsl_vector_type(checker->types, scalar, read.columns)
                        : spvb_hlsl_scalar_type(checker->types, scalar);
}

bool spvb_hlsl_is_numeric_name(const hlsl_name *name)
{
    return read_numeric_name(name).scalar != NULL;
}

const hlsl_type *spvb_hlsl_numeric_type_named(hlsl_checker *checker, const hlsl_name *name)
{
    numeric_name read = read_numeric_name(name);

    return read.scalar && !is_switched_off(checker, read.scalar) ? numeric_type(checker, read)
                                                                 : NULL;
}

void spvb_hlsl_offer_numeric_names(spvb_suggestion *suggestion)
{
    static const char common_types[][12] = {"float2", "float3", "float4", "float3x3", "float4x4",
                                            "int2",   "int3",   "int4",   "uint2",    "uint3",
                                            "uint4",  "half2",  "half3",  "half4"};

    for (size_t i = 0; i < SPVB_COUNT_OF(common_types); i++) {
        spvb_offer(suggestion, common_types[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(scalar_names); i++) {
        spvb_offer(suggestion, scalar_names[i].name);
    }
}

const char *spvb_hlsl_name_for_glsl(hlsl_checker *checker, const hlsl_name *name)
{
    static const char spellings[][2][8] = {
        {"vec", "float"}, {"ivec", "int"}, {"uvec", "uint"}, {"bvec", "bool"}, {"mat", "float"}};
    uint32_t size = size_at(name, 1);

    for (size_t i = 0; size > 1 && i < SPVB_COUNT_OF(spellings); i++) {
        if (strlen(spellings[i][0]) == name->length - 1 &&
            memcmp(spellings[i][0], name->text, name->length - 1) == 0) {
            return spvb_hlsl_format(checker->unit, name->text[0] == 'm' ? "%s%ux%u" : "%s%u",
                                    spellings[i][1], size, size);
        }
    }
    return NULL;
}
