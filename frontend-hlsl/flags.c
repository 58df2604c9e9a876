/* DXC's flags. Each is honoured, or refused by name. */
#include "frontend-hlsl/flags.h"

#include <string.h>

static const hlsl_flag_choice versions[] = {
    {"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", HLSL_VERSION_202X},
    {NULL, 0}};
static const hlsl_flag_choice stage_io_orders[] = {{"decl", false}, {"alpha", true}, {NULL, 0}};
static const hlsl_flag_choice denormal_modes[] = {{"any", HLSL_DENORMALS_ANY},
                                                  {"preserve", HLSL_DENORMALS_PRESERVED},
                                                  {"ftz", HLSL_DENORMALS_FLUSHED},
                                                  {NULL, 0}};
static const hlsl_flag_choice debug_parts[] = {
    {"file", HLSL_DEBUG_LINES},
    {"source", HLSL_DEBUG_LINES | HLSL_DEBUG_SOURCE},
    {"line", HLSL_DEBUG_LINES | HLSL_DEBUG_SOURCE},
    {"tool", HLSL_DEBUG_TOOL},
    {"rich", HLSL_DEBUG_FULL},
    {"rich-with-source", HLSL_DEBUG_FULL | HLSL_DEBUG_SOURCE},
    {"vulkan", HLSL_DEBUG_FULL},
    {"vulkan-with-source", HLSL_DEBUG_FULL | HLSL_DEBUG_SOURCE},
    {NULL, 0},
};

#define INTO(member) .field = offsetof(hlsl_options, member)
#define SETS(member) FLAG_SETS_BOOL, true, INTO(member)
#define CLEARS(member) FLAG_SETS_BOOL, false, INTO(member)
#define LAYOUT(rules) FLAG_LAYOUT, .constant = HLSL_LAYOUT_##rules
#define SHIFTS(letter) FLAG_SHIFT, .constant = (letter)
#define IMPLIED .kind = FLAG_IMPLIED
#define REFUSED(reason) FLAG_REFUSED, .refusal = (reason)

static const char needs_glue[] = "needs SPIRV-Tools' optimizer: use spvb_glue_optimize";
static const char only_dxil[] = "is for DXIL, and spvb writes only SPIR-V";
static const char lacking[] = "is not implemented";

/* In the order of --help. */
/* clang-format off */
static const hlsl_flag flags[] = {
    {{"-T", "PROFILE", "vs_6_0, ps_6_0, cs_6_0, lib_6_3, ..."}, FLAG_TEXT, INTO(profile)},
    {{"-E", "NAME", "the entry point"}, FLAG_TEXT, INTO(entry_point)},
    {{"-D", "NAME[=VALUE]", "define a macro"}, FLAG_LIST, INTO(defines)},
    {{"-I", "DIR", "look for includes in this folder too"}, FLAG_LIST, INTO(include_folders)},
    {{"-HV", "YEAR", "the version of HLSL"}, FLAG_CHOICE, INTO(version), .choices = versions},
    {{"-fspv-target-env=", "ENV", "the target"}, FLAG_TEXT, INTO(target_env)},
    {{"-spirv", "", "write SPIR-V, as spvb always does"}, IMPLIED},

    {{"-enable-16bit-types", "", "make half and min16 types 16 bits wide"}, SETS(has_16bit_types)},
    {{"-Zpr", "", "make matrices row-major"}, SETS(is_row_major)},
    {{"-Zpc", "", "make matrices column-major, as by default"}, CLEARS(is_row_major)},
    {{"-Gis", "", "keep to IEEE arithmetic"}, SETS(is_ieee_strict)},
    {{"-ffinite-math-only", "", "assume that there are no NaNs or infinities"},
     SETS(has_finite_math)},
    {{"-fno-finite-math-only", "", NULL}, CLEARS(has_finite_math)},
    {{"-denorm", "MODE", "any, preserve or ftz for 32-bit denormals"},
     FLAG_CHOICE, INTO(denormals), .choices = denormal_modes},

    {{"-WX", "", "make warnings errors"}, SETS(warnings_are_errors)},
    {{"-Werror", "", NULL}, SETS(warnings_are_errors)},
    {{"-no-warnings", "", "hide all warnings"}, SETS(hides_warnings)},
    {{"-w", "", NULL}, SETS(hides_warnings)},
    {{"-Wno-", "GROUP", "hide a group of warnings, such as conversion"},
     FLAG_LIST, INTO(hidden_warnings)},
    {{"-Wall", "", NULL}, IMPLIED},
    {{"-Wextra", "", NULL}, IMPLIED},
    {{"-Wconversion", "", NULL}, IMPLIED},
    {{"-fcolor-diagnostics", "", "colour messages, as by default on a terminal"}, SETS(has_colour)},
    {{"-fno-color-diagnostics", "", "never colour messages"}, CLEARS(has_colour)},

    {{"-Zi", "", "keep the source text and line numbers"}, SETS(asks_for_debug_info)},
    {{"-fspv-debug=", "PART", "file, source, line, tool, vulkan or vulkan-with-source"},
     FLAG_CHOICE_OF_BITS, INTO(debug_parts), .choices = debug_parts},
    {{"-fspv-extension=", "NAME", "use only the extensions that are listed; KHR is all KHR ones"},
     FLAG_LIST, INTO(extensions)},
    {{"-fspv-entrypoint-name=", "NAME", "the entry point's name in the module"},
     FLAG_TEXT, INTO(entry_point_rename)},
    {{"-fspv-reflect", "", "keep semantics, counters and HLSL's types"}, SETS(reflects)},
    {{"-fspv-preserve-bindings", "", "keep unused resources"}, SETS(preserves_bindings)},
    {{"-fspv-preserve-interface", "", "keep unused inputs and outputs"}, SETS(preserves_interface)},
    {{"-fspv-flatten-resource-arrays", "", "give each resource of an array its own binding"},
     SETS(flattens_resource_arrays)},
    {{"-fspv-enable-maximal-reconvergence", "", "ask for maximal reconvergence"},
     SETS(has_maximal_reconvergence)},
    {{"-fspv-use-legacy-buffer-matrix-order", "", "read matrices in byte buffers by rows"},
     SETS(has_legacy_buffer_matrix_order)},
    {{"-fspv-use-unknown-image-format", "", "infer no formats for storage images"},
     SETS(has_unknown_image_format)},

    {{"-fvk-use-dx-layout", "", "lay out buffers as DirectX does"}, LAYOUT(DIRECTX)},
    {{"-fvk-use-gl-layout", "", "lay out buffers as std140 and std430 do"}, LAYOUT(OPENGL)},
    {{"-fvk-use-scalar-layout", "", "align everything in buffers as its scalars"}, LAYOUT(SCALAR)},
    {{"-fvk-b-shift", "SHIFT SPACE", "add to the bindings of b registers; SPACE may be all"},
     SHIFTS('b')},
    {{"-fvk-s-shift", "SHIFT SPACE", "the same for s registers"}, SHIFTS('s')},
    {{"-fvk-t-shift", "SHIFT SPACE", "the same for t registers"}, SHIFTS('t')},
    {{"-fvk-u-shift", "SHIFT SPACE", "the same for u registers"}, SHIFTS('u')},
    {{"-fvk-auto-shift-bindings", "", "shift resources that have no register too"},
     SETS(shifts_automatic_bindings)},
    {{"-fvk-bind-register", "REGISTER SPACE BINDING SET", "bind one register, such as t5"},
     .kind = FLAG_REGISTER},
    {{"-vkbr", "REGISTER SPACE BINDING SET", NULL}, .kind = FLAG_REGISTER},
    {{"-fvk-bind-globals", "BINDING SET", "bind $Globals"}, FLAG_BINDING, INTO(globals)},
    {{"-fvk-bind-resource-heap", "BINDING SET", "bind ResourceDescriptorHeap"},
     FLAG_BINDING, INTO(resource_heap)},
    {{"-fvk-bind-sampler-heap", "BINDING SET", "bind SamplerDescriptorHeap"},
     FLAG_BINDING, INTO(sampler_heap)},
    {{"-fvk-bind-counter-heap", "BINDING SET", "bind the counters of the resource heap"},
     FLAG_BINDING, INTO(counter_heap)},
    {{"-auto-binding-space", "SPACE", "the set of resources that name none"},
     FLAG_NUMBER, INTO(default_space)},

    {{"-fvk-invert-y", "", "negate the y of SV_Position when it is written"}, SETS(inverts_y)},
    {{"-fvk-use-dx-position-w", "", "give a pixel shader the reciprocal of SV_Position's w"},
     SETS(has_directx_position_w)},
    {{"-fvk-support-nonzero-base-vertex", "", "count SV_VertexID from the draw's first"},
     SETS(has_nonzero_base_vertex)},
    {{"-fvk-support-nonzero-base-instance", "", "count SV_InstanceID from the draw's first"},
     SETS(has_nonzero_base_instance)},
    {{"-fvk-stage-io-order=", "ORDER", "give locations by decl, as by default, or by alpha"},
     FLAG_CHOICE_OF_BOOL, INTO(orders_stage_io_by_name), .choices = stage_io_orders},
    {{"-pack-optimized", "", "let inputs and outputs share locations"}, SETS(packs_signatures)},
    {{"-pack_optimized", "", NULL}, SETS(packs_signatures)},

    {{"-Oconfig=", "PASSES", "run these flags of spirv-opt, with commas between them"},
     FLAG_TEXT, INTO(optimizer_passes)},
    {{"-fspv-reduce-load-size", "", "load only the used parts of a struct or an array"},
     SETS(reduces_loads)},
    {{"-fspv-use-vulkan-memory-model", "", "use Vulkan's memory model, not GLSL450"},
     SETS(has_vulkan_memory_model)},
    {{"-fspv-max-id", "ID", NULL}, .kind = FLAG_ID_LIMIT},

    {{"-O0", "", NULL}, IMPLIED},
    {{"-Od", "", NULL}, IMPLIED},
    {{"-Vd", "", NULL}, IMPLIED},
    {{"-nologo", "", NULL}, IMPLIED},
    {{"-Ges", "", NULL}, IMPLIED},
    {{"-Qembed_debug", "", NULL}, IMPLIED},
    {{"-fcgl", "", NULL}, IMPLIED},
    {{"-pack-prefix-stable", "", NULL}, IMPLIED},
    {{"-pack_prefix_stable", "", NULL}, IMPLIED},
    {{"-all-resources-bound", "", NULL}, IMPLIED},
    {{"-all_resources_bound", "", NULL}, IMPLIED},
    {{"-fspv-fix-func-call-arguments", "", NULL}, IMPLIED},
    {{"-fvk-allow-rwstructuredbuffer-arrays", "", NULL}, IMPLIED},

    /* DXC takes these with -spirv, and they change nothing in its module. */
    {{"-Gfa", "", NULL}, IMPLIED},
    {{"-Gfp", "", NULL}, IMPLIED},
    {{"-Qstrip_debug", "", NULL}, IMPLIED},
    {{"-Qstrip_rootsignature", "", NULL}, IMPLIED},
    {{"-enable-payload-qualifiers", "", NULL}, IMPLIED},
    {{"-disable-payload-qualifiers", "", NULL}, IMPLIED},

    {{"-O1", "", NULL}, REFUSED(needs_glue)},
    {{"-O2", "", NULL}, REFUSED(needs_glue)},
    {{"-O3", "", NULL}, REFUSED(needs_glue)},
    {{"-Gec", "", NULL}, REFUSED("is not implemented: spvb reads no DirectX 9 syntax")},
    {{"-flegacy-macro-expansion", "", NULL}, REFUSED(lacking)},
    {{"-flegacy-resource-reservation", "", NULL}, REFUSED(only_dxil)},
    {{"-ignore-line-directives", "", NULL}, REFUSED(lacking)},
    {{"-res-may-alias", "", NULL}, REFUSED(lacking)},
    {{"-exports", "NAMES", NULL}, REFUSED(lacking)},
    {{"-default-linkage", "LINKAGE", NULL}, REFUSED(lacking)},
    {{"-fspv-print-all", "", NULL}, REFUSED(lacking)},
    {{"-fspv-use-descriptor-heap", "", NULL}, REFUSED(lacking)},
    {{"-Fd", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Fre", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Frs", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Fsh", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Qstrip_reflect", "", NULL}, REFUSED(only_dxil)},
    {{"-Zs", "", NULL}, REFUSED(only_dxil)},
    {{"-Zsb", "", NULL}, REFUSED(only_dxil)},
    {{"-Zss", "", NULL}, REFUSED(only_dxil)},
};
/* clang-format on */

size_t spvb_hlsl_value_count(const hlsl_flag *flag)
{
    size_t count = *flag->about.values != '\0';

    for (const char *next = flag->about.values; *next; next++) {
        count += *next == ' ';
    }
    return count;
}

/* No name that takes a value starts another, so the first match is the only one. */
const hlsl_flag *spvb_hlsl_find_flag(const char *word, const char **joined)
{
    if (word[0] != '-' && word[0] != '/') {
        return NULL;
    }
    for (const hlsl_flag *flag = flags; flag < flags + SPVB_COUNT_OF(flags); flag++) {
        const char *name = flag->about.name;
        size_t length = strlen(name);
        if (strncmp(word + 1, name + 1, length - 1) != 0) {
            continue;
        }
        bool is_only_joined = name[length - 1] == '=' || name[length - 1] == '-';
        if (!word[length] && !is_only_joined) {
            *joined = NULL;
            return flag;
        }
        if (spvb_hlsl_value_count(flag) == 1) {
            *joined = word + length + (!is_only_joined && word[length] == '=');
            return flag;
        }
    }
    return NULL;
}

const spvb_hlsl_flag *spvb_hlsl_flag_at(size_t index)
{
    return index < SPVB_COUNT_OF(flags) ? &flags[index].about : NULL;
}

size_t spvb_hlsl_flag_length(const char *word)
{
    const char *joined = NULL;
    const hlsl_flag *flag = spvb_hlsl_find_flag(word, &joined);

    return flag ? 1 + spvb_hlsl_value_count(flag) - (joined != NULL) : 0;
}
