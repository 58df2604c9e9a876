/* Instantiates the built-in templates `vector` and `matrix`. */
#include "frontend-hlsl/check/builtins/builtins.h"

static bool check_size(hlsl_checker *checker, const hlsl_argument *size, bool is_vector,
                       hlsl_span span)
{
    if (size->is_value && size->value > HLSL_MAX_LANES && size->value <= 1024 && is_vector) {
        spvb_hlsl_not_implemented(checker->unit, span,
                                  "a vector of more than 4 components (Shader Model 6.9)");
        return false;
    }
    if (!size->is_value || size->value < 1 || size->value > HLSL_MAX_LANES) {
        spvb_hlsl_error(checker->unit, span, "the size of a %s must be from 1 to 4",
                        is_vector ? "vector" : "matrix");
        return false;
    }
    return true;
}

/* Missing arguments default to those of vector<float, 4> and matrix<float, 4, 4>. */
const hlsl_type *spvb_hlsl_instantiate_vector_or_matrix(hlsl_checker *checker,
                                                        hlsl_template_kind kind,
                                                        hlsl_arguments arguments, hlsl_span span)
{
    bool is_vector = kind == TEMPLATE_VECTOR;
    hlsl_argument scalar = {.of.type = spvb_hlsl_scalar_type(checker->types, HLSL_FLOAT)};
    uint32_t sizes[] = {HLSL_MAX_LANES, HLSL_MAX_LANES};

    scalar = arguments.count ? arguments.items[0] : scalar;
    if (arguments.count > (is_vector ? 2U : 3U) || scalar.is_value ||
        scalar.of.type->kind != HLSL_TYPE_SCALAR) {
        spvb_hlsl_error(checker->unit, span, "expected a scalar type and %s, as in '%s'",
                        is_vector ? "a size" : "two sizes",
                        is_vector ? "vector<float, 3>" : "matrix<float, 3, 4>");
        return spvb_hlsl_error_type(checker->types);
    }
    for (uint32_t i = 1; i < arguments.count; i++) {
        if (!check_size(checker, &arguments.items[i], is_vector, span)) {
            return spvb_hlsl_error_type(checker->types);
        }
        sizes[i - 1] = (uint32_t)arguments.items[i].value;
    }
    hlsl_scalar element = scalar.of.type->scalar;
    return is_vector ? spvb_hlsl_vector_type(checker->types, element, sizes[0])
                     : spvb_hlsl_matrix_type(checker->types, element, sizes[0], sizes[1]);
}
