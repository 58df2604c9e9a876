/* The predefined macros, which are DXC's and __spvb__. spvb_hlsl_macro_of defines them lazily,
 * so each name must pass spvb_hlsl_may_be_predefined. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

static const char dxc_macros[] = "__spvb__ 1\n"
                                 "__hlsl_dx_compiler 1\n"
                                 "__DXC_VERSION_MAJOR 1\n"
                                 "__DXC_VERSION_MINOR 9\n"
                                 "__DXC_VERSION_RELEASE 2607\n"
                                 "__DXC_VERSION_COMMITS 0\n"
                                 "__SHADER_STAGE_PIXEL 0\n"
                                 "__SHADER_STAGE_VERTEX 1\n"
                                 "__SHADER_STAGE_GEOMETRY 2\n"
                                 "__SHADER_STAGE_HULL 3\n"
                                 "__SHADER_STAGE_DOMAIN 4\n"
                                 "__SHADER_STAGE_COMPUTE 5\n"
                                 "__SHADER_STAGE_LIBRARY 6\n"
                                 "__SHADER_STAGE_MESH 13\n"
                                 "__SHADER_STAGE_AMPLIFICATION 14\n";

/* DXC has these from clang. A header that is shared with C++ may choose its branch by them. */
static const char clang_macros[] = "__llvm__ 1\n"
                                   "__clang__ 1\n"
                                   "__clang_major__ 3\n"
                                   "__clang_minor__ 7\n"
                                   "__clang_patchlevel__ 0\n"
                                   "__clang_version__ \"3.7.0\"\n"
                                   "__GNUC__ 4\n"
                                   "__GNUC_MINOR__ 2\n"
                                   "__GNUC_PATCHLEVEL__ 1\n"
                                   "__GXX_ABI_VERSION 1002\n"
                                   "__VERSION__ \"4.2.1 Compatible spvb\"\n"
                                   "__ORDER_LITTLE_ENDIAN__ 1234\n"
                                   "__ORDER_BIG_ENDIAN__ 4321\n"
                                   "__ORDER_PDP_ENDIAN__ 3412\n"
                                   "__BYTE_ORDER__ 1234\n"
                                   "__LITTLE_ENDIAN__ 1\n"
                                   "__FLT_RADIX__ 2\n";

static const char *const stage_names[HLSL_STAGE_LIBRARY + 1] = {
    [HLSL_STAGE_VERTEX] = "VERTEX", [HLSL_STAGE_HULL] = "HULL",
    [HLSL_STAGE_DOMAIN] = "DOMAIN", [HLSL_STAGE_GEOMETRY] = "GEOMETRY",
    [HLSL_STAGE_PIXEL] = "PIXEL",   [HLSL_STAGE_COMPUTE] = "COMPUTE",
    [HLSL_STAGE_MESH] = "MESH",     [HLSL_STAGE_AMPLIFICATION] = "AMPLIFICATION",
};

/* The attributes for which __has_cpp_attribute gives 1. */
static const char vulkan_attributes[] =
    " vk::aliased_pointer vk::binding vk::builtin vk::combinedImageSampler vk::constant_id"
    " vk::counter_binding vk::depth_unchanged vk::early_and_late_tests vk::ext_builtin_input"
    " vk::ext_builtin_output vk::ext_capability vk::ext_decorate vk::ext_decorate_id"
    " vk::ext_decorate_string vk::ext_extension vk::ext_instruction vk::ext_literal"
    " vk::ext_reference vk::ext_storage_class vk::ext_type_def vk::image_format vk::index"
    " vk::input_attachment_index vk::location vk::offset vk::post_depth_coverage vk::push_constant"
    " vk::shader_record_ext vk::shader_record_nv vk::spvexecutionmode"
    " vk::stencil_ref_greater_equal_back vk::stencil_ref_greater_equal_front"
    " vk::stencil_ref_less_equal_back vk::stencil_ref_less_equal_front"
    " vk::stencil_ref_unchanged_back vk::stencil_ref_unchanged_front ";

/* The macros that expand.c computes. The date and time are fixed, so that equal input gives
 * equal output. The feature tests give 0 for clang's C and Objective-C features, which spvb
 * lacks. */
static const struct built_in_macro {
    const char *name;
    hlsl_macro_kind kind;
    const char *text;
} built_in_macros[] = {
    {"__LINE__", .kind = MACRO_LINE},
    {"__FILE__", .kind = MACRO_FILE},
    {"__BASE_FILE__", .kind = MACRO_BASE_FILE},
    {"__INCLUDE_LEVEL__", .kind = MACRO_INCLUDE_LEVEL},
    {"__COUNTER__", .kind = MACRO_COUNTER},
    {"__DATE__", MACRO_STRING, "\"??? ?? ????\""},
    {"__TIME__", MACRO_STRING, "\"??:??:??\""},
    {"__TIMESTAMP__", MACRO_STRING, "\"??? ??? ?? ??:??:?? ????\""},
    {"_Pragma", .kind = MACRO_PRAGMA},
    {"__has_include", .kind = MACRO_HAS_INCLUDE},
    {"__has_feature", MACRO_FEATURE_TEST, " hlsl_vk_buffer_pointer "},
    {"__has_extension", MACRO_FEATURE_TEST, " hlsl_vk_buffer_pointer c_static_assert "},
    {"__has_cpp_attribute", MACRO_FEATURE_TEST, vulkan_attributes},
    {"__has_attribute", MACRO_FEATURE_TEST, ""},
    {"__has_declspec_attribute", MACRO_FEATURE_TEST, ""},
    {"__has_builtin", MACRO_FEATURE_TEST, ""},
    /* Always 1, since a flag or a pragma may name any group. */
    {"__has_warning", .kind = MACRO_FEATURE_TEST},
};

static const char *profile_macros(hlsl_unit *unit)
{
    const char *stage = stage_names[unit->options.stage];

    if (unit->options.lacks_stage) {
        return "__SHADER_TARGET_STAGE 16\n__SHADER_TARGET_MAJOR 0\n__SHADER_TARGET_MINOR 0\n";
    }
    return spvb_hlsl_format(unit,
                            "__SHADER_TARGET_STAGE __SHADER_STAGE_%s\n"
                            "__SHADER_TARGET_MAJOR 6\n"
                            "__SHADER_TARGET_MINOR %u\n",
                            stage ? stage : "LIBRARY", unit->options.shader_model - 60);
}

static const char *spirv_macros(hlsl_unit *unit)
{
    uint32_t version = unit->options.spirv_version;

    return unit->options.lacks_spirv_macros ? ""
                                            : spvb_hlsl_format(unit,
                                                               "__spirv__ 1\n"
                                                               "__SPIRV_MAJOR_VERSION__ %u\n"
                                                               "__SPIRV_MINOR_VERSION__ %u\n",
                                                               version >> 16, version >> 8 & 0xff);
}

void spvb_hlsl_predefine(hlsl_preprocessor *preprocessor)
{
    const hlsl_options *options = &preprocessor->unit->options;

    preprocessor->has_predefined = true;
    spvb_hlsl_define_lines(
        preprocessor, "<built-in>",
        spvb_hlsl_format(preprocessor->unit, "%s%s%s%s__HLSL_VERSION %u\n%s", dxc_macros,
                         clang_macros, spirv_macros(preprocessor->unit),
                         options->has_16bit_types ? "__HLSL_ENABLE_16_BIT 1\n" : "",
                         options->version, profile_macros(preprocessor->unit)));
    for (size_t i = 0; i < SPVB_COUNT_OF(built_in_macros); i++) {
        const struct built_in_macro *row = &built_in_macros[i];
        hlsl_macro *macro = HLSL_NEW(preprocessor->unit, hlsl_macro);
        *macro = (hlsl_macro){row->kind, .parameter_count = row->kind == MACRO_FEATURE_TEST,
                              .text = row->text};
        spvb_hlsl_name(preprocessor->unit, row->name)->macro = macro;
    }
}
