/* The table of every method of the built-in classes. check/objects.h explains the signatures. */
#include "frontend-hlsl/check/objects/method_table.h"

#include <string.h>

/* Classes that have the same methods share a bit. */
enum {
    LINE = 1 << 0,
    PLANE = 1 << 1,
    VOLUME = 1 << 2,
    CUBE = 1 << 3,
    UNFILTERED = 1 << 4, /* Typed buffers and writable textures. */
    MULTISAMPLED = 1 << 5,
    RW_MULTISAMPLED = 1 << 6,
    SUBPASS = 1 << 7,
    SUBPASS_MULTISAMPLED = 1 << 8,
    STRUCTURED = 1 << 9,
    RW_STRUCTURED = 1 << 10,
    APPEND = 1 << 11,
    CONSUME = 1 << 12,
    BYTES = 1 << 13,
    RW_BYTES = 1 << 14,
    STREAM = 1 << 15,

    COMPARED = LINE | PLANE | CUBE,
    FILTERED = COMPARED | VOLUME,
    ANY_STRUCTURED = STRUCTURED | RW_STRUCTURED,
    ANY_BYTES = BYTES | RW_BYTES,
};

/* Sorted by name. The overloads of a class differ in their numbers of arguments. */
const hlsl_method spvb_hlsl_methods[] = {
    {"Append", APPEND, "v:e", HLSL_METHOD_APPEND, 0},
    {"Append", STREAM, "v:e", HLSL_METHOD_EMIT_VERTEX, 0},
    {"CalculateLevelOfDetail", FILTERED, "f:zC", HLSL_METHOD_LEVEL_OF_DETAIL, 0},
    {"CalculateLevelOfDetailUnclamped", FILTERED, "f:zC", HLSL_METHOD_LEVEL_OF_DETAIL, 1},
    {"Consume", CONSUME, "e:", HLSL_METHOD_CONSUME, 0},
    {"DecrementCounter", RW_STRUCTURED, "u:", HLSL_METHOD_DECREMENT, 0},
    {"Gather", PLANE | CUBE, "g:sc|oR", HLSL_METHOD_GATHER, 0},
    {"GatherAlpha", PLANE | CUBE, "g:sc|oR", HLSL_METHOD_GATHER, 3},
    {"GatherAlpha", PLANE, "g:scoooo|R", HLSL_METHOD_GATHER, 3},
    {"GatherBlue", PLANE | CUBE, "g:sc|oR", HLSL_METHOD_GATHER, 2},
    {"GatherBlue", PLANE, "g:scoooo|R", HLSL_METHOD_GATHER, 2},
    {"GatherCmp", PLANE | CUBE, "g:Scr|oR", HLSL_METHOD_GATHER, 0},
    {"GatherCmpAlpha", PLANE | CUBE, "g:Scr|oR", HLSL_METHOD_GATHER, 3},
    {"GatherCmpAlpha", PLANE, "g:Scroooo|R", HLSL_METHOD_GATHER, 3},
    {"GatherCmpBlue", PLANE | CUBE, "g:Scr|oR", HLSL_METHOD_GATHER, 2},
    {"GatherCmpBlue", PLANE, "g:Scroooo|R", HLSL_METHOD_GATHER, 2},
    {"GatherCmpGreen", PLANE | CUBE, "g:Scr|oR", HLSL_METHOD_GATHER, 1},
    {"GatherCmpGreen", PLANE, "g:Scroooo|R", HLSL_METHOD_GATHER, 1},
    {"GatherCmpRed", PLANE | CUBE, "g:Scr|oR", HLSL_METHOD_GATHER, 0},
    {"GatherCmpRed", PLANE, "g:Scroooo|R", HLSL_METHOD_GATHER, 0},
    {"GatherGreen", PLANE | CUBE, "g:sc|oR", HLSL_METHOD_GATHER, 1},
    {"GatherGreen", PLANE, "g:scoooo|R", HLSL_METHOD_GATHER, 1},
    {"GatherRed", PLANE | CUBE, "g:sc|oR", HLSL_METHOD_GATHER, 0},
    {"GatherRed", PLANE, "g:scoooo|R", HLSL_METHOD_GATHER, 0},
    {"GetDimensions", FILTERED | UNFILTERED, "v:D", HLSL_METHOD_TEXTURE_SIZE, 0},
    {"GetDimensions", FILTERED, "v:uDd", HLSL_METHOD_TEXTURE_SIZE, 0},
    {"GetDimensions", MULTISAMPLED | RW_MULTISAMPLED, "v:Dd", HLSL_METHOD_TEXTURE_SIZE, 0},
    {"GetDimensions", ANY_STRUCTURED | APPEND | CONSUME, "v:dd", HLSL_METHOD_BUFFER_SIZE, 0},
    {"GetDimensions", ANY_BYTES, "v:d", HLSL_METHOD_BUFFER_SIZE, 0},
    {"GetSamplePosition", MULTISAMPLED | RW_MULTISAMPLED, "p:n", HLSL_METHOD_SAMPLE_POSITION, 0},
    {"IncrementCounter", RW_STRUCTURED, "u:", HLSL_METHOD_INCREMENT, 0},
    {"InterlockedAdd", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicIAdd},
    {"InterlockedAdd64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicIAdd},
    {"InterlockedAnd", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicAnd},
    {"InterlockedAnd64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicAnd},
    {"InterlockedCompareExchange", RW_BYTES, "v:uttT", HLSL_METHOD_ATOMIC,
     SpvOpAtomicCompareExchange},
    {"InterlockedCompareExchange64", RW_BYTES, "v:uttT", HLSL_METHOD_ATOMIC,
     SpvOpAtomicCompareExchange},
    {"InterlockedCompareExchangeFloatBitwise", RW_BYTES, "v:uttT", HLSL_METHOD_ATOMIC,
     SpvOpAtomicCompareExchange},
    {"InterlockedCompareStore", RW_BYTES, "v:utt", HLSL_METHOD_ATOMIC, SpvOpAtomicCompareExchange},
    {"InterlockedCompareStore64", RW_BYTES, "v:utt", HLSL_METHOD_ATOMIC,
     SpvOpAtomicCompareExchange},
    {"InterlockedCompareStoreFloatBitwise", RW_BYTES, "v:utt", HLSL_METHOD_ATOMIC,
     SpvOpAtomicCompareExchange},
    {"InterlockedExchange", RW_BYTES, "v:utT", HLSL_METHOD_ATOMIC, SpvOpAtomicExchange},
    {"InterlockedExchange64", RW_BYTES, "v:utT", HLSL_METHOD_ATOMIC, SpvOpAtomicExchange},
    {"InterlockedExchangeFloat", RW_BYTES, "v:utT", HLSL_METHOD_ATOMIC, SpvOpAtomicExchange},
    {"InterlockedMax", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicUMax},
    {"InterlockedMax64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicUMax},
    {"InterlockedMin", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicUMin},
    {"InterlockedMin64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicUMin},
    {"InterlockedOr", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicOr},
    {"InterlockedOr64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicOr},
    {"InterlockedXor", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicXor},
    {"InterlockedXor64", RW_BYTES, "v:ut|T", HLSL_METHOD_ATOMIC, SpvOpAtomicXor},
    {"Load", LINE | PLANE | VOLUME, "e:I|oR", HLSL_METHOD_LOAD_TEXEL, 0},
    {"Load", MULTISAMPLED, "e:in|oR", HLSL_METHOD_LOAD_TEXEL, 0},
    {"Load", RW_MULTISAMPLED, "e:in|R", HLSL_METHOD_LOAD_TEXEL, 0},
    {"Load", UNFILTERED, "e:i|R", HLSL_METHOD_LOAD_TEXEL, 0},
    {"Load", ANY_STRUCTURED, "e:u|R", HLSL_METHOD_LOAD_ELEMENT, 0},
    {"Load", ANY_BYTES, "t:u|R", HLSL_METHOD_LOAD_BYTES, 0},
    {"Load2", ANY_BYTES, "t:u|R", HLSL_METHOD_LOAD_BYTES, 2},
    {"Load3", ANY_BYTES, "t:u|R", HLSL_METHOD_LOAD_BYTES, 3},
    {"Load4", ANY_BYTES, "t:u|R", HLSL_METHOD_LOAD_BYTES, 4},
    {"RestartStrip", STREAM, "v:", HLSL_METHOD_RESTART_STRIP, 0},
    {"Sample", FILTERED, "e:sc|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleBias", FILTERED, "e:scb|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleCmp", COMPARED, "f:Scr|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleCmpBias", COMPARED, "f:Scrb|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleCmpGrad", COMPARED, "f:Scrxy|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleCmpLevel", COMPARED, "f:Scrl|oR", HLSL_METHOD_SAMPLE, 0},
    {"SampleCmpLevelZero", COMPARED, "f:Scr|oR", HLSL_METHOD_SAMPLE_LEVEL_ZERO, 0},
    {"SampleGrad", FILTERED, "e:scxy|omR", HLSL_METHOD_SAMPLE, 0},
    {"SampleLevel", FILTERED, "e:scl|oR", HLSL_METHOD_SAMPLE, 0},
    {"Store", RW_BYTES, "v:ut", HLSL_METHOD_STORE_BYTES, 0},
    {"Store2", RW_BYTES, "v:ut", HLSL_METHOD_STORE_BYTES, 2},
    {"Store3", RW_BYTES, "v:ut", HLSL_METHOD_STORE_BYTES, 3},
    {"Store4", RW_BYTES, "v:ut", HLSL_METHOD_STORE_BYTES, 4},
    {"SubpassLoad", SUBPASS, "e:", HLSL_METHOD_LOAD_TEXEL, 0},
    {"SubpassLoad", SUBPASS_MULTISAMPLED, "e:n", HLSL_METHOD_LOAD_TEXEL, 0},
    {0},
};

static uint32_t class_of_texture(const hlsl_object *texture)
{
    static const uint32_t by_dimension[] = {
        [SpvDim1D] = LINE,   [SpvDim2D] = PLANE,          [SpvDim3D] = VOLUME,
        [SpvDimCube] = CUBE, [SpvDimBuffer] = UNFILTERED, [SpvDimSubpassData] = SUBPASS,
    };
    bool is_writable = texture->flags & HLSL_OBJECT_IS_WRITABLE;

    if (!(texture->flags & HLSL_OBJECT_IS_MULTISAMPLED)) {
        return is_writable ? UNFILTERED : by_dimension[texture->dimension];
    }
    if (texture->dimension == SpvDimSubpassData) {
        return SUBPASS_MULTISAMPLED;
    }
    return is_writable ? RW_MULTISAMPLED : MULTISAMPLED;
}

static uint32_t class_of(const hlsl_object *object)
{
    bool is_writable = object->flags & HLSL_OBJECT_IS_WRITABLE;

    switch (object->kind) {
    case HLSL_OBJECT_TEXTURE:
        return class_of_texture(object);
    case HLSL_OBJECT_STRUCTURED_BUFFER:
        if (object->flags & (HLSL_OBJECT_APPENDS | HLSL_OBJECT_CONSUMES)) {
            return object->flags & HLSL_OBJECT_APPENDS ? APPEND : CONSUME;
        }
        return is_writable ? RW_STRUCTURED : STRUCTURED;
    case HLSL_OBJECT_BYTE_BUFFER:
        return is_writable ? RW_BYTES : BYTES;
    case HLSL_OBJECT_POINT_STREAM:
    case HLSL_OBJECT_LINE_STREAM:
    case HLSL_OBJECT_TRIANGLE_STREAM:
        return STREAM;
    default:
        return 0;
    }
}

static const hlsl_method *find_from(const hlsl_method *row, const hlsl_object *object,
                                    const char *name)
{
    uint32_t class = class_of(object);

    for (; row->name && *row->name <= *name; row++) {
        if ((row->classes & class) && *row->name == *name && strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}

const hlsl_method *spvb_hlsl_find_method(const hlsl_object *object, const char *name)
{
    return find_from(spvb_hlsl_methods, object, name);
}

const hlsl_method *spvb_hlsl_next_method(const hlsl_object *object, const hlsl_method *method)
{
    return find_from(method + 1, object, method->name);
}

/* How many parameters a letter of a signature stands for in this class. */
static uint32_t repetitions(const hlsl_object *object, char letter)
{
    switch (letter) {
    case 's':
    case 'S':
    case 'z':
        return !(object->flags & HLSL_OBJECT_HAS_SAMPLER);
    case 'o':
        return object->dimension != SpvDimCube;
    case 'D':
        return spvb_hlsl_size_count(object);
    default:
        return letter != '|';
    }
}

overload spvb_hlsl_expand_signature(const hlsl_object *object, const hlsl_method *row)
{
    overload expanded = {row, {row->signature[0]}, 0, 0};
    bool is_optional = false;

    for (const char *next = row->signature + 2; *next; next++) {
        is_optional |= *next == '|';
        for (uint32_t i = repetitions(object, *next); i > 0; i--) {
            expanded.letters[++expanded.most] = (char)(*next == 'D' ? 'd' : *next);
            expanded.least += !is_optional;
        }
    }
    return expanded;
}

bool spvb_hlsl_is_template_method(const hlsl_name *name)
{
    return strcmp(name->text, "Load") == 0 || strcmp(name->text, "Store") == 0;
}

hlsl_expression *spvb_hlsl_report_no_member(hlsl_checker *checker, const hlsl_type *type,
                                            const hlsl_name *name, hlsl_span span)
{
    spvb_suggestion suggestion = {.misspelt = name->text};
    uint32_t class = class_of(type->object);

    if (class == PLANE && strcmp(name->text, "GatherRaw") == 0) {
        spvb_hlsl_not_implemented(checker->unit, span, "the method 'GatherRaw'");
        return spvb_hlsl_error_expression(checker, span);
    }
    for (const hlsl_method *row = spvb_hlsl_methods; row->name; row++) {
        if (row->classes & class) {
            spvb_offer(&suggestion, row->name);
        }
    }
    spvb_hlsl_error(checker->unit, span, "'%s' has no member '%s'",
                    spvb_hlsl_type_name(checker->unit, type), name->text);
    if (suggestion.best) {
        spvb_hlsl_note(checker->unit, span, "did you mean '%s'?", suggestion.best);
    }
    return spvb_hlsl_error_expression(checker, span);
}
