/* The names that HLSL declares itself. Each is declared when a source first uses it, so there is no
 * prelude to parse. Intrinsics and objects have tables of their own. */
#include "frontend-hlsl/check/declare/declare.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/check/objects.h"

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
    {"min10float", HLSL_MIN10FLOAT, HLSL_FLOAT16},
    {"min16float", HLSL_MIN16FLOAT, HLSL_FLOAT16},
    {"min12int", HLSL_MIN12INT, HLSL_INT16},
    {"min16int", HLSL_MIN16INT, HLSL_INT16},
    {"min16uint", HLSL_MIN16UINT, HLSL_UINT16},
    {"int8_t4_packed", HLSL_PACKED_INT8, HLSL_PACKED_INT8},
    {"uint8_t4_packed", HLSL_PACKED_UINT8, HLSL_PACKED_UINT8},
};

typedef enum builtin_kind {
    BUILTIN_CONSTANT, /* A uint. */
    BUILTIN_UINT,
    BUILTIN_VOID,
    BUILTIN_STRING,
    BUILTIN_STRUCT, /* Its value is its first row in `fields`. */
    BUILTIN_SHAPE,  /* Its value is an hlsl_template_kind. */
    BUILTIN_VK,
    BUILTIN_STD,
} builtin_kind;

/* Floats, all of them. Each struct ends in a row without a name. */
static const struct builtin_field {
    char name[16];
    uint8_t lanes;
} fields[] = {
    {"barycentrics", 2}, {"", 0},     {"Origin", 3}, {"TMin", 1},
    {"Direction", 3},    {"TMax", 1}, {"", 0},
};

typedef struct builtin {
    const char *name;
    builtin_kind kind;
    uint32_t value;
} builtin;

static const builtin global_builtins[] = {
    {"void", BUILTIN_VOID, 0},
    {"string", BUILTIN_STRING, 0},
    {"vector", BUILTIN_SHAPE, TEMPLATE_VECTOR},
    {"matrix", BUILTIN_SHAPE, TEMPLATE_MATRIX},
    {"vk", BUILTIN_VK, 0},
    {"std", BUILTIN_STD, 0},
    {"MEMORY_TYPE_FLAG", BUILTIN_UINT, 0},
    {"UAV_MEMORY", BUILTIN_CONSTANT, HLSL_UAV_MEMORY},
    {"GROUP_SHARED_MEMORY", BUILTIN_CONSTANT, HLSL_GROUP_SHARED_MEMORY},
    {"NODE_INPUT_MEMORY", BUILTIN_CONSTANT, 0x4},
    {"NODE_OUTPUT_MEMORY", BUILTIN_CONSTANT, 0x8},
    {"ALL_MEMORY", BUILTIN_CONSTANT, HLSL_ALL_MEMORY},
    {"BARRIER_SEMANTIC_FLAG", BUILTIN_UINT, 0},
    {"GROUP_SYNC", BUILTIN_CONSTANT, HLSL_GROUP_SYNC},
    {"GROUP_SCOPE", BUILTIN_CONSTANT, HLSL_GROUP_SCOPE},
    {"DEVICE_SCOPE", BUILTIN_CONSTANT, HLSL_DEVICE_SCOPE},
    {"BuiltInTriangleIntersectionAttributes", BUILTIN_STRUCT, 0},
    {"RayDesc", BUILTIN_STRUCT, 2},
    {"CANDIDATE_TYPE", BUILTIN_UINT, 0},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", BUILTIN_CONSTANT, 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", BUILTIN_CONSTANT, 1},
    {"COMMITTED_STATUS", BUILTIN_UINT, 0},
    {"COMMITTED_NOTHING", BUILTIN_CONSTANT, 0},
    {"COMMITTED_TRIANGLE_HIT", BUILTIN_CONSTANT, 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", BUILTIN_CONSTANT, 2},
    {"HIT_KIND_NONE", BUILTIN_CONSTANT, 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", BUILTIN_CONSTANT, 0xfe},
    {"HIT_KIND_TRIANGLE_BACK_FACE", BUILTIN_CONSTANT, 0xff},
    {"RAY_FLAG", BUILTIN_UINT, 0},
    {"RAY_FLAG_NONE", BUILTIN_CONSTANT, 0},
    {"RAY_FLAG_FORCE_OPAQUE", BUILTIN_CONSTANT, 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", BUILTIN_CONSTANT, 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", BUILTIN_CONSTANT, 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", BUILTIN_CONSTANT, 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", BUILTIN_CONSTANT, 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", BUILTIN_CONSTANT, 0x20},
    {"RAY_FLAG_CULL_OPAQUE", BUILTIN_CONSTANT, 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", BUILTIN_CONSTANT, 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", BUILTIN_CONSTANT, 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", BUILTIN_CONSTANT, 0x200},
    {NULL, 0, 0},
};

static const builtin vulkan_builtins[] = {
    {"CrossDeviceScope", BUILTIN_CONSTANT, SpvScopeCrossDevice},
    {"DeviceScope", BUILTIN_CONSTANT, SpvScopeDevice},
    {"WorkgroupScope", BUILTIN_CONSTANT, SpvScopeWorkgroup},
    {"SubgroupScope", BUILTIN_CONSTANT, SpvScopeSubgroup},
    {"InvocationScope", BUILTIN_CONSTANT, SpvScopeInvocation},
    {"QueueFamilyScope", BUILTIN_CONSTANT, SpvScopeQueueFamily},
    {NULL, 0, 0},
};

/* Names of valid HLSL that spvb lacks, by how they start. */
static const struct absent_name {
    const char *start;
    const char *feature;
} absent_names[] = {
    {"sampler1D", "DirectX 9 samplers"},
    {"sampler2D", "DirectX 9 samplers"},
    {"sampler3D", "DirectX 9 samplers"},
    {"samplerCUBE", "DirectX 9 samplers"},
    {"tex1D", "DirectX 9 sampling"},
    {"tex2D", "DirectX 9 sampling"},
    {"tex3D", "DirectX 9 sampling"},
    {"texCUBE", "DirectX 9 sampling"},
    {"FeedbackTexture2D", "sampler feedback"},
    {"SAMPLER_FEEDBACK_", "sampler feedback"},
    {"RAY_FLAG_FORCE_OMM_2_STATE", "opacity micromaps"},
    {"RAYQUERY_FLAG", "opacity micromaps"},
    {"DispatchNodeInputRecord", "work graphs"},
    {"RWDispatchNodeInputRecord", "work graphs"},
    {"GroupNodeInputRecords", "work graphs"},
    {"RWGroupNodeInputRecords", "work graphs"},
    {"ThreadNodeInputRecord", "work graphs"},
    {"RWThreadNodeInputRecord", "work graphs"},
    {"GroupNodeOutputRecords", "work graphs"},
    {"ThreadNodeOutputRecords", "work graphs"},
    {"NodeOutput", "work graphs"},
    {"EmptyNode", "work graphs"},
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

static const builtin *find_builtin(const builtin *table, const hlsl_name *name)
{
    for (; table->name; table++) {
        if (table->name[0] == name->text[0] && strcmp(table->name, name->text) == 0) {
            return table;
        }
    }
    return NULL;
}

static const hlsl_type *make_struct(hlsl_checker *checker, hlsl_name *name,
                                    const struct builtin_field *field)
{
    hlsl_type *type = spvb_hlsl_named_type(checker->types, HLSL_TYPE_STRUCT, name, (hlsl_span){0});

    type->members = spvb_hlsl_new_scope(checker, SCOPE_STRUCT, checker->declarer->builtin);
    type->members->type = type;
    for (; field->lanes; field++) {
        hlsl_qualified part = {field->lanes > 1
                                   ? spvb_hlsl_vector_type(checker->types, HLSL_FLOAT, field->lanes)
                                   : spvb_hlsl_scalar_type(checker->types, HLSL_FLOAT),
                               0};
        hlsl_variable *variable =
            spvb_hlsl_new_variable(checker, spvb_hlsl_name(checker->unit, field->name), type->span,
                                   part, HLSL_STORAGE_FIELD);
        spvb_hlsl_declare(
            checker, type->members,
            (hlsl_symbol){HLSL_SYMBOL_FIELD, variable->name, .field = type->fields.count});
        SPVB_PUSH(&checker->unit->arena, &type->fields, variable);
    }
    spvb_hlsl_finish_struct(checker->types, type);
    return type;
}

static hlsl_symbol type_symbol(const hlsl_type *type)
{
    return (hlsl_symbol){HLSL_SYMBOL_TYPE, .type = {type, 0}};
}

static hlsl_symbol symbol_of_builtin(hlsl_checker *checker, hlsl_name *name, const builtin *row)
{
    const hlsl_type *word = spvb_hlsl_scalar_type(checker->types, HLSL_UINT);

    switch (row->kind) {
    case BUILTIN_CONSTANT:
        return (hlsl_symbol){HLSL_SYMBOL_CONSTANT,
                             .constant = spvb_hlsl_constant(
                                 checker, word, (hlsl_number){row->value}, (hlsl_span){0})};
    case BUILTIN_UINT:
        return type_symbol(word);
    case BUILTIN_VOID:
        return type_symbol(spvb_hlsl_void_type(checker->types));
    case BUILTIN_STRING:
        return type_symbol(spvb_hlsl_string_type(checker->types));
    case BUILTIN_STRUCT:
        return type_symbol(make_struct(checker, name, &fields[row->value]));
    case BUILTIN_SHAPE:
        return (hlsl_symbol){HLSL_SYMBOL_TEMPLATE,
                             .template = spvb_hlsl_new_template(checker, row->value, name)};
    case BUILTIN_VK:
        return (hlsl_symbol){HLSL_SYMBOL_NAMESPACE, .scope = checker->declarer->vulkan};
    default:
        return (hlsl_symbol){HLSL_SYMBOL_NAMESPACE, .scope = checker->declarer->standard};
    }
}

/* HLSL_SYMBOL_ERROR if there is none. */
static hlsl_symbol make_symbol(hlsl_checker *checker, bool is_global, hlsl_name *name)
{
    const char *scope = is_global ? "" : "vk";
    numeric_name numeric = is_global ? read_numeric_name(name) : (numeric_name){0};

    if (numeric.scalar && !is_switched_off(checker, numeric.scalar)) {
        return type_symbol(numeric_type(checker, numeric));
    }
    const struct hlsl_intrinsic *intrinsic = spvb_hlsl_find_intrinsic(scope, name);
    if (intrinsic) {
        return (hlsl_symbol){HLSL_SYMBOL_INTRINSIC, .intrinsic = intrinsic};
    }
    const struct hlsl_object *object = spvb_hlsl_find_object(scope, name);
    if (object) {
        hlsl_template *template = spvb_hlsl_new_template(checker, TEMPLATE_OBJECT, name);
        template->object = object;
        return (hlsl_symbol){HLSL_SYMBOL_TEMPLATE, .template = template};
    }
    const builtin *row = find_builtin(is_global ? global_builtins : vulkan_builtins, name);
    if (row) {
        return symbol_of_builtin(checker, name, row);
    }
    hlsl_variable *variable = is_global ? spvb_hlsl_builtin_variable(checker, name) : NULL;
    return (hlsl_symbol){variable ? HLSL_SYMBOL_VARIABLE : HLSL_SYMBOL_ERROR, .variable = variable};
}

hlsl_symbol *spvb_hlsl_declare_builtin(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name)
{
    hlsl_symbol symbol = make_symbol(checker, scope->kind == SCOPE_BUILTIN, name);

    symbol.name = name;
    return symbol.kind == HLSL_SYMBOL_ERROR ? NULL : spvb_hlsl_enter(checker, scope, symbol);
}

const hlsl_type *spvb_hlsl_builtin_struct(hlsl_checker *checker, const char *name)
{
    const hlsl_symbol *symbol = spvb_hlsl_find_here(checker, checker->declarer->builtin,
                                                    spvb_hlsl_name(checker->unit, name));

    return symbol && symbol->kind == HLSL_SYMBOL_TYPE ? symbol->type.type : NULL;
}

syntax_meaning spvb_hlsl_builtin_meaning(const char *scope, const hlsl_name *name)
{
    if (*scope == '.') {
        return spvb_hlsl_is_template_method(name) ? SYNTAX_MEANS_VALUE_TEMPLATE
                                                  : SYNTAX_MEANS_VALUE;
    }
    bool is_standard = *scope && strcmp(scope, "std") == 0;
    if (is_standard && strcmp(name->text, "is_same") == 0) {
        return SYNTAX_MEANS_TYPE_TEMPLATE;
    }
    if (is_standard &&
        (strcmp(name->text, "true_type") == 0 || strcmp(name->text, "false_type") == 0)) {
        return SYNTAX_MEANS_TYPE;
    }
    if (*scope && strcmp(scope, "vk") != 0) {
        return SYNTAX_MEANS_VALUE;
    }
    if (!*scope && read_numeric_name(name).scalar) {
        return SYNTAX_MEANS_TYPE;
    }
    const builtin *row = *scope ? NULL : find_builtin(global_builtins, name);
    if (spvb_hlsl_find_object(scope, name) || (row && row->kind == BUILTIN_SHAPE)) {
        return SYNTAX_MEANS_TYPE_TEMPLATE;
    }
    if (row && row->kind >= BUILTIN_UINT && row->kind <= BUILTIN_STRUCT) {
        return SYNTAX_MEANS_TYPE;
    }
    const struct hlsl_intrinsic *intrinsic = spvb_hlsl_find_intrinsic(scope, name);
    return intrinsic && spvb_hlsl_is_template_intrinsic(intrinsic) ? SYNTAX_MEANS_VALUE_TEMPLATE
                                                                   : SYNTAX_MEANS_VALUE;
}

void spvb_hlsl_offer_builtins(hlsl_suggestion *suggestion)
{
    static const char common_types[][12] = {"float2", "float3", "float4", "float3x3", "float4x4",
                                            "int2",   "int3",   "int4",   "uint2",    "uint3",
                                            "uint4",  "half2",  "half3",  "half4"};

    for (size_t i = 0; i < SPVB_COUNT_OF(common_types); i++) {
        spvb_hlsl_offer(suggestion, common_types[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(scalar_names); i++) {
        spvb_hlsl_offer(suggestion, scalar_names[i].name);
    }
    for (const builtin *row = global_builtins; row->name; row++) {
        spvb_hlsl_offer(suggestion, row->name);
    }
}

/* GLSL's `vec3` and `mat4`, and their kin. */
static const char *hlsl_for_glsl(hlsl_checker *checker, const hlsl_name *name)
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

bool spvb_hlsl_explain_absence(hlsl_checker *checker, const syntax_path *path)
{
    const char *text = path->name->text;
    const char *translation = hlsl_for_glsl(checker, path->name);

    if (read_numeric_name(path->name).scalar && !path->qualifier) {
        spvb_hlsl_error(checker->unit, path->span, "'%s' needs -enable-16bit-types", text);
        return true;
    }
    if (strcmp(text, "auto") == 0) {
        if (checker->unit->options.version == HLSL_VERSION_202X) {
            spvb_hlsl_not_implemented(checker->unit, path->span,
                                      "'auto' for other than a local or a static variable");
        } else {
            spvb_hlsl_error(checker->unit, path->span, "'auto' is reserved; write the type");
        }
        return true;
    }
    if (translation) {
        spvb_hlsl_error(checker->unit, path->span, "unknown type '%s'; in HLSL it is '%s'", text,
                        translation);
        return true;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(absent_names); i++) {
        if (strncmp(text, absent_names[i].start, strlen(absent_names[i].start)) == 0) {
            spvb_hlsl_not_implemented(checker->unit, path->span, "%s, such as '%s'",
                                      absent_names[i].feature, text);
            return true;
        }
    }
    return false;
}
