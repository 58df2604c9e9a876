/* The functions that formulas are built on: a few primitives, and GLSL.std.450. */
#include "postprocess/scalars/terms.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/values.h>
#include <string.h>

bool spvb_identifier_is(spvb_identifier name, const char *text)
{
    return text[0] == name.start[0] && strncmp(text, name.start, name.length) == 0 &&
           !text[name.length];
}

void spvb_refuse_types(spvb_lowering *lowering)
{
    spvb_refuse(lowering->pass, lowering->current,
                "%sis not in the target, and cannot be lowered for these types",
                spvb_wrapped_name(lowering->module, lowering->current).text);
}

spvb_id spvb_term_value(spvb_module *module, spvb_term term, spvb_id type)
{
    if (term.type) {
        return term.value;
    }
    if (spvb_shape_of(module, type).kind == SPVB_FLOAT) {
        return spvb_constant_float(module, type, term.number);
    }
    bool is_small = term.number > INT32_MIN && term.number < INT32_MAX;
    return spvb_constant_int(module, type, is_small ? (int64_t)term.number : 0);
}

/* `term` as `type`, by spvb_convert or spvb_bitcast. */
static spvb_term retyped(spvb_module *module, spvb_term term, spvb_id type,
                         spvb_id (*change)(spvb_module *module, spvb_id type, spvb_id value))
{
    if (term.type && !term.value) {
        return (spvb_term){.type = type};
    }
    return spvb_term_of(module, change(module, type, spvb_term_value(module, term, type)));
}

spvb_term spvb_read_as(spvb_lowering *lowering, spvb_term term, char letter)
{
    spvb_module *module = lowering->module;
    spvb_shape shape = spvb_shape_of(module, term.type);

    if (letter == '-') {
        return term;
    }
    if (!shape.kind || (letter == 'f' && shape.kind != SPVB_FLOAT)) {
        spvb_refuse_types(lowering);
    }
    if (letter == 'f') {
        return term;
    }
    spvb_id type = spvb_integers_like(module, shape, shape.bits ? shape.bits : 1, letter == 's');
    return retyped(module, term, type, shape.bits ? spvb_bitcast : spvb_convert);
}

static spvb_shape first_shape(const spvb_call *call)
{
    return spvb_shape_of(call->lowering->module, call->arguments[0].type);
}

static spvb_term emit(const spvb_call *call, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_module *module = call->lowering->module;

    return (spvb_term){spvb_code(module, opcode, type, operands), type, 0};
}

/* A part of the struct that an instruction of two results gives. */
static spvb_term part_of_pair(const spvb_call *call, SpvOp opcode, spvb_words operands,
                              spvb_id second_type, uint32_t index)
{
    spvb_module *module = call->lowering->module;
    spvb_words members = SPVB_WORDS(call->arguments[0].type, second_type);
    spvb_id type = spvb_declare(module, SpvOpTypeStruct, SPVB_NO_ID, members);
    spvb_id pair = spvb_code(module, opcode, type, operands);

    return emit(call, SpvOpCompositeExtract, members.data[index], SPVB_WORDS(pair, index));
}

/* Each primitive has a `variant`, which its row gives. */

static spvb_term reinterpret(spvb_call *call, unsigned letter)
{
    return spvb_read_as(call->lowering, call->arguments[0], (char)letter);
}

static spvb_term to_word(spvb_call *call, unsigned bits)
{
    spvb_module *module = call->lowering->module;
    spvb_id type = spvb_integers_like(module, first_shape(call), bits, false);

    return retyped(module, call->arguments[0], type, spvb_convert);
}

static spvb_term to_type_of_second(spvb_call *call, unsigned keeps_bits)
{
    return retyped(call->lowering->module, call->arguments[0], call->arguments[1].type,
                   keeps_bits ? spvb_bitcast : spvb_convert);
}

enum {
    WIDTH,
    BIAS,
    LEAST_NORMAL,
};

static spvb_term property(spvb_call *call, unsigned which)
{
    uint32_t bits = first_shape(call).bits;
    uint32_t mantissa_bits = bits == 16 ? 10 : bits == 32 ? 23 : 52;

    if (which == LEAST_NORMAL) {
        return (spvb_term){.number = spvb_float_value(UINT64_C(1) << mantissa_bits, bits)};
    }
    return (spvb_term){.number = which == WIDTH ? bits : (1U << (bits - mantissa_bits - 2)) - 1};
}

static spvb_term extreme(spvb_call *call, unsigned is_greatest)
{
    spvb_module *module = call->lowering->module;
    spvb_shape shape = first_shape(call);
    uint64_t lowest = shape.kind == SPVB_SIGNED ? UINT64_C(1) << (shape.bits - 1) % 64 : 0;

    return spvb_term_of(module, spvb_constant_uint(module, call->arguments[0].type,
                                                   is_greatest ? ~lowest : lowest));
}

static spvb_term test(spvb_call *call, unsigned opcode)
{
    spvb_id type = spvb_bools_like(call->lowering->module, first_shape(call));

    return emit(call, opcode, type, SPVB_WORDS(call->arguments[0].value));
}

static spvb_term unary(spvb_call *call, unsigned opcode)
{
    return emit(call, opcode, call->arguments[0].type, SPVB_WORDS(call->arguments[0].value));
}

static spvb_term high_product(spvb_call *call, unsigned index)
{
    const spvb_term *factors = call->arguments;
    SpvOp opcode = first_shape(call).kind == SPVB_SIGNED ? SpvOpSMulExtended : SpvOpUMulExtended;

    return part_of_pair(call, opcode, SPVB_WORDS(factors[0].value, factors[1].value),
                        factors[0].type, index);
}

static spvb_term split_float(spvb_call *call, unsigned index)
{
    spvb_module *module = call->lowering->module;
    spvb_id exponents = spvb_integers_like(module, first_shape(call), 32, true);
    spvb_id set = spvb_import(module, SPVB_SET_GLSL);

    return part_of_pair(call, SpvOpExtInst,
                        SPVB_WORDS(set, GLSLstd450FrexpStruct, call->arguments[0].value), exponents,
                        index);
}

static spvb_term store(spvb_call *call, unsigned opcode)
{
    spvb_module *module = call->lowering->module;
    spvb_id pointee = spvb_pointee(module, call->arguments[0].type);
    spvb_term value = call->arguments[1];

    value = pointee ? retyped(module, value, pointee, spvb_convert) : value;
    return emit(call, opcode, SPVB_NO_ID, SPVB_WORDS(call->arguments[0].value, value.value));
}

static const struct primitive {
    char name[16];
    spvb_term (*evaluate)(spvb_call *call, unsigned variant);
    unsigned variant;
} primitives[] = {
    {"signed", reinterpret, 's'},
    {"unsigned", reinterpret, 'u'},
    {"word", to_word, 32},              /* Converts to an unsigned integer of 32 bits. */
    {"like", to_type_of_second, false}, /* Converts the number. */
    {"cast", to_type_of_second, true},  /* Keeps the bits. */
    {"width", property, WIDTH},
    {"bias", property, BIAS}, /* Of a float's exponent, and so also the greatest exponent. */
    {"least_normal", property, LEAST_NORMAL},
    {"lowest", extreme, false}, /* Of an integer type. */
    {"greatest", extreme, true},
    {"isnan", test, SpvOpIsNan},
    {"isinf", test, SpvOpIsInf},
    {"count_bits", unary, SpvOpBitCount},
    {"reverse_bits", unary, SpvOpBitReverse},
    {"high_product", high_product, 1},
    {"significand", split_float, 0}, /* These two are the results of frexp. */
    {"exponent", split_float, 1},
    {"store", store, SpvOpStore},
};

bool spvb_call_primitive(spvb_call *call, spvb_identifier name, spvb_term *result)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(primitives); i++) {
        if (spvb_identifier_is(name, primitives[i].name)) {
            *result = primitives[i].evaluate(call, primitives[i].variant);
            return true;
        }
    }
    return false;
}

static spvb_term call_instruction(spvb_call *call, uint32_t number)
{
    spvb_lowering *lowering = call->lowering;
    spvb_module *module = lowering->module;
    spvb_id type = call->arguments[0].type;
    spvb_shape shape = first_shape(call);
    uint32_t words[2 + SPVB_MOST_ARGUMENTS] = {spvb_import(module, SPVB_SET_GLSL), number};

    if (number >= GLSLstd450Radians && number <= GLSLstd450Log2 && shape.bits == 64) {
        spvb_refuse(lowering->pass, lowering->current,
                    "%shas a width of 64 bits, for which a shader has no %s; convert to 32 bits",
                    spvb_wrapped_name(module, lowering->current).text,
                    spvb_grammar_name(spvb_grammar_find(SPVB_SET_GLSL, number)));
    }
    for (uint32_t i = 0; i < call->count; i++) {
        words[2 + i] = spvb_term_value(module, call->arguments[i], type);
    }
    bool reduces = number == GLSLstd450Length || number == GLSLstd450Distance;
    return emit(call, SpvOpExtInst, reduces ? shape.scalar : type,
                (spvb_words){words, 2 + call->count});
}

bool spvb_call_glsl(spvb_call *call, spvb_identifier name, spvb_term *result)
{
    for (uint32_t number = GLSLstd450Round; number <= GLSLstd450NClamp; number++) {
        if (spvb_identifier_is(name, spvb_grammar_name(spvb_grammar_find(SPVB_SET_GLSL, number)))) {
            *result = call_instruction(call, number);
            return true;
        }
    }
    return false;
}
