/* Checks the operands of a maths function against its form, and works out the type of its result.
 */
#include "builder/maths/maths.h"
#include "builder/types/types.h"

static bool refuse(spvb_module *module, const spvb_maths_call *call, uint32_t index,
                   const char *wanted)
{
    return spvb_fail_type(module, spvb_item_name("operands", index).text,
                          spvb_value_type(module, call->operands[index]), wanted);
}

static spvb_shape shape_at(const spvb_module *module, const spvb_maths_call *call, uint32_t index)
{
    return spvb_shape_of(module, spvb_value_type(module, call->operands[index]));
}

/* How many operands have the first one's type. They come first. */
static uint32_t count_alike(const spvb_maths_call *call)
{
    bool has_other = call->row->form == SPVB_SCALING || call->function == SPVB_REFRACT;

    return call->row->operand_count - (call->row->form == SPVB_BIT_FIELD ? 2 : has_other);
}

static bool spread_scalars(spvb_module *module, spvb_maths_call *call)
{
    uint32_t count = count_alike(call);

    for (uint32_t i = 1; i < count && !call->shape.lanes; i++) {
        if (shape_at(module, call, i).scalar == call->shape.scalar) {
            call->type = spvb_value_type(module, call->operands[i]);
            call->shape = shape_at(module, call, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        spvb_id type = spvb_value_type(module, call->operands[i]);

        if (type != call->type && type != call->shape.scalar) {
            return refuse(module, call, i, spvb_type_name(module, call->type).text);
        }
        call->operands[i] = spvb_splat(module, call->type, call->operands[i]);
    }
    return true;
}

static bool takes_kind(spvb_module *module, const spvb_maths_call *call)
{
    const uint16_t *codes = call->row->in_shader;

    if (call->shape.kind & (codes[SPVB_FOR_FLOAT] ? SPVB_FLOAT : 0) ||
        call->shape.kind & (codes[SPVB_FOR_UNSIGNED] ? SPVB_INTEGER : 0)) {
        return true;
    }
    if (!codes[SPVB_FOR_FLOAT]) {
        return refuse(module, call, 0, "of integers");
    }
    return refuse(module, call, 0, codes[SPVB_FOR_SIGNED] ? "of integers or floats" : "of floats");
}

static spvb_id scalar_type(spvb_module *module, spvb_scalar_kind kind, uint32_t bits)
{
    return kind == SPVB_FLOAT ? spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(bits))
                              : spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID,
                                             SPVB_WORDS(bits, kind == SPVB_SIGNED));
}

static spvb_id vector_type(spvb_module *module, spvb_scalar_kind kind, uint32_t lanes)
{
    return spvb_shape_type(module,
                           (spvb_shape){.scalar = scalar_type(module, kind, 32), .lanes = lanes});
}

static bool require(spvb_module *module, const spvb_maths_call *call, uint32_t index, spvb_id type)
{
    return spvb_value_type(module, call->operands[index]) == type ||
           refuse(module, call, index, spvb_type_name(module, type).text);
}

static bool check_packing(spvb_module *module, spvb_maths_call *call)
{
    bool unpacks = call->function >= SPVB_UNPACK_SNORM_4X8;
    spvb_maths_function packing =
        unpacks ? call->function - (SPVB_UNPACK_SNORM_4X8 - SPVB_PACK_SNORM_4X8) : call->function;
    bool is_double = packing == SPVB_PACK_DOUBLE_2X32;
    spvb_id packed = is_double ? scalar_type(module, SPVB_FLOAT, 64) : spvb_word_type(module);
    spvb_id lanes = vector_type(module, is_double ? SPVB_UNSIGNED : SPVB_FLOAT,
                                packing <= SPVB_PACK_UNORM_4X8 ? 4 : 2);

    call->result_type = unpacks ? lanes : packed;
    return require(module, call, 0, unpacks ? packed : lanes);
}

static bool check_interpolation(spvb_module *module, spvb_maths_call *call)
{
    call->result_type = spvb_pointee(module, call->type);
    call->shape = spvb_shape_of(module, call->result_type);
    if (spvb_storage_class(module, call->type) != SpvStorageClassInput ||
        call->shape.kind != SPVB_FLOAT || call->shape.bits != 32 || call->shape.columns) {
        return refuse(module, call, 0, "the address of an input of 32-bit floats");
    }
    if (call->function == SPVB_INTERPOLATE_AT_SAMPLE) {
        spvb_shape sample = shape_at(module, call, 1);
        return ((sample.kind & SPVB_INTEGER) && sample.bits == 32 && !sample.lanes) ||
               refuse(module, call, 1, "a 32-bit integer");
    }
    return call->function == SPVB_INTERPOLATE_AT_CENTROID ||
           require(module, call, 1, vector_type(module, SPVB_FLOAT, 2));
}

static bool check_exponent(spvb_module *module, spvb_maths_call *call)
{
    spvb_shape exponent = shape_at(module, call, 1);

    if (!(exponent.kind & SPVB_INTEGER) ||
        (exponent.lanes && !spvb_is_same_shape(exponent, call->shape))) {
        return refuse(module, call, 1, "an integer, or integers in the shape of the first operand");
    }
    spvb_id words = spvb_shape_with(module, call->shape, scalar_type(module, SPVB_SIGNED, 32));
    call->operands[1] = spvb_converted(module, words, call->operands[1]);
    return true;
}

static bool check_field(spvb_module *module, spvb_maths_call *call)
{
    for (uint32_t i = count_alike(call); i < call->row->operand_count; i++) {
        if (spvb_opcode_of(module, spvb_value_type(module, call->operands[i])) != SpvOpTypeInt) {
            return refuse(module, call, i, "an integer");
        }
        call->operands[i] = spvb_converted(module, spvb_word_type(module), call->operands[i]);
    }
    return true;
}

static bool check_vectors(spvb_module *module, spvb_maths_call *call)
{
    if (call->shape.columns || (call->function == SPVB_CROSS && call->shape.lanes != 3)) {
        return refuse(module, call, 0,
                      call->function == SPVB_CROSS ? "a vector of 3 lanes"
                                                   : "a scalar or a vector");
    }
    call->result_type = call->row->form == SPVB_MEASURE ? call->shape.scalar : call->type;
    return call->function != SPVB_REFRACT || require(module, call, 2, call->shape.scalar);
}

static bool check_square(spvb_module *module, spvb_maths_call *call)
{
    uint32_t side = call->shape.columns;

    call->result_type = call->function == SPVB_DETERMINANT ? call->shape.scalar : call->type;
    return (side == call->shape.lanes && side >= 2 && side <= 4) ||
           refuse(module, call, 0, "a square matrix of 2 to 4 columns");
}

/* Two calls on one type give the same struct, so that their results can meet in a local. */
static spvb_id pair_type(spvb_module *module, const spvb_maths_call *call)
{
    spvb_type_state *types = spvb_types(module);
    spvb_id second =
        call->function == SPVB_MODF
            ? call->type
            : spvb_shape_with(module, call->shape, scalar_type(module, SPVB_SIGNED, 32));
    uint64_t key = spvb_key_pair(call->type, second);

    if (types && !spvb_is_defined(module, spvb_map_get(&types->pairs, key))) {
        spvb_map_set(
            &module->arena, &types->pairs, key,
            spvb_declare(module, SpvOpTypeStruct, SPVB_NO_ID, SPVB_WORDS(call->type, second)));
    }
    return types ? spvb_map_get(&types->pairs, key) : SPVB_NO_ID;
}

static bool check_form(spvb_module *module, spvb_maths_call *call)
{
    switch (call->row->form) {
    case SPVB_TRANSCENDENTAL:
        return call->shape.bits < 64 || spvb_is_kernel(module) ||
               refuse(module, call, 0, "of floats of 16 or 32 bits");
    case SPVB_TEST:
        call->result_type = spvb_bools_like(module, call->shape);
        return true;
    case SPVB_SCALING:
        return check_exponent(module, call);
    case SPVB_SPLITTING:
        call->result_type = pair_type(module, call);
        return true;
    case SPVB_BIT_FIELD:
        return check_field(module, call);
    case SPVB_OF_VECTORS:
    case SPVB_MEASURE:
        return check_vectors(module, call);
    case SPVB_OF_SQUARE:
        return check_square(module, call);
    default:
        return call->function != SPVB_QUANTIZE_TO_HALF || call->shape.bits == 32 ||
               refuse(module, call, 0, "of 32-bit floats");
    }
}

bool spvb_check_maths(spvb_module *module, spvb_maths_call *call)
{
    call->type = spvb_value_type(module, call->operands[0]);
    call->shape = spvb_shape_of(module, call->type);
    if (call->row->form == SPVB_PACKING) {
        return check_packing(module, call);
    }
    if (call->row->form == SPVB_INTERPOLATION) {
        return check_interpolation(module, call);
    }
    if (!takes_kind(module, call) || !spread_scalars(module, call)) {
        return false;
    }
    call->result_type = call->type;
    return check_form(module, call) && !spvb_failed(module);
}
