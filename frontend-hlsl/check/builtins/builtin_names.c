/* The table of built-in constants, structs and namespaces, and the declaration of any built-in name
 * on first use. Numeric types, intrinsics and classes have tables of their own. */
#include "frontend-hlsl/check/builtins/builtins.h"
#include "frontend-hlsl/check/declarations/declarations.h"
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/check/objects.h"

#include <string.h>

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

/* The fields of the built-in structs, which are all floats or vectors of them. A row without a name
 * ends each struct. */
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
    {"RAY_FLAG_FORCE_OMM_2_STATE", BUILTIN_CONSTANT, 0x400},
    {"RAYQUERY_FLAG", BUILTIN_UINT, 0},
    {"RAYQUERY_FLAG_NONE", BUILTIN_CONSTANT, 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", BUILTIN_CONSTANT, 1},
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

/* Prefixes of names that are valid HLSL, but that spvb does not implement. */
static const struct unimplemented_name {
    const char *start;
    const char *feature;
} unimplemented_names[] = {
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
    {"DebugBreak", "Shader Model 6.10"},
    {"GetGroupWave", "Shader Model 6.10"},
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

    type->members = spvb_hlsl_new_scope(checker, SCOPE_STRUCT, checker->shared->builtin);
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
        return (hlsl_symbol){HLSL_SYMBOL_NAMESPACE, .scope = checker->shared->vulkan};
    default:
        return (hlsl_symbol){HLSL_SYMBOL_NAMESPACE, .scope = checker->shared->standard};
    }
}

/* HLSL_SYMBOL_ERROR if there is none. */
static hlsl_symbol make_symbol(hlsl_checker *checker, bool is_global, hlsl_name *name)
{
    const char *scope = is_global ? "" : "vk";
    const hlsl_type *numeric = is_global ? spvb_hlsl_numeric_type_named(checker, name) : NULL;

    if (numeric) {
        return type_symbol(numeric);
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
    const hlsl_symbol *symbol =
        spvb_hlsl_find_here(checker, checker->shared->builtin, spvb_hlsl_name(checker->unit, name));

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
    if (!*scope && spvb_hlsl_is_numeric_name(name)) {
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

void spvb_hlsl_offer_builtins(spvb_suggestion *suggestion)
{
    spvb_hlsl_offer_numeric_names(suggestion);
    for (const builtin *row = global_builtins; row->name; row++) {
        spvb_offer(suggestion, row->name);
    }
}

bool spvb_hlsl_report_unavailable(hlsl_checker *checker, const syntax_path *path)
{
    const char *text = path->name->text;
    const char *translation = spvb_hlsl_name_for_glsl(checker, path->name);

    if (spvb_hlsl_is_numeric_name(path->name) && !path->qualifier) {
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
    for (size_t i = 0; i < SPVB_COUNT_OF(unimplemented_names); i++) {
        if (strncmp(text, unimplemented_names[i].start, strlen(unimplemented_names[i].start)) ==
            0) {
            spvb_hlsl_not_implemented(checker->unit, path->span, "%s, such as '%s'",
                                      unimplemented_names[i].feature, text);
            return true;
        }
    }
    return false;
}
