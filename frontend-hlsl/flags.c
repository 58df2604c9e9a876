/* DXC's flags. Each is honoured, or has no effect on DXC's SPIR-V either, or is refused by name. */
#include "frontend-hlsl/flags.h"

#include "frontend-hlsl/diagnostics/warnings.h"

#include <string.h>

static const hlsl_flag_choice versions[] = {
    {"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", HLSL_VERSION_202X},
    {NULL, 0}};
static const hlsl_flag_choice stage_io_orders[] = {{"decl", false}, {"alpha", true}, {NULL, 0}};
static const hlsl_flag_choice denormal_modes[] = {{"any", HLSL_DENORMALS_ANY},
                                                  {"preserve", HLSL_DENORMALS_PRESERVED},
                                                  {"ftz", HLSL_DENORMALS_FLUSHED},
                                                  {NULL, 0}};
static const hlsl_flag_choice encodings[] = {{"utf8", 0}, {NULL, 0}};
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
#define RULE(effects) FLAG_WARNING, .constant = (effects)
#define IMPLIED .kind = FLAG_IMPLIED
#define REFUSED(reason) FLAG_REFUSED, .refusal = (reason)

static const char needs_glue[] = "needs SPIRV-Tools' optimizer: use spvb_glue_optimize";
static const char only_dxil[] = "is for DXIL, and spvb writes only SPIR-V";
static const char only_dxc[] = "is for working on DXC itself";

enum {
    NO_ERROR_EFFECTS = HLSL_RULE_DEMOTES | HLSL_RULE_EXEMPTS
};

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
    {{"-flegacy-macro-expansion", "", "expand the operands of ## before pasting, as FXC does"},
     SETS(expands_before_pasting)},
    {{"-ignore-line-directives", "", "ignore #line"}, SETS(ignores_line_directives)},
    {{"-encoding", "ENCODING", NULL}, IMPLIED, .choices = encodings},

    {{"-WX", "", "make warnings errors"}, SETS(has_wx)},
    {{"-Werror", "", NULL}, SETS(has_werror)},
    {{"-Wno-error", "", NULL}, CLEARS(has_werror)},
    {{"-no-warnings", "", "hide all warnings"}, SETS(hides_warnings)},
    {{"-w", "", NULL}, SETS(hides_warnings)},
    {{"-Wno-", "GROUP", "hide a group of warnings, such as conversion; -WGROUP shows it"},
     RULE(HLSL_RULE_HIDES)},
    {{"-W", "GROUP", NULL}, RULE(HLSL_RULE_ENABLES)},
    {{"--all-warnings", "", NULL}, RULE(HLSL_RULE_ENABLES), .group = "all"},
    {{"-Werror=", "GROUP", "make errors of a group"}, RULE(HLSL_RULE_FAILS)},
    {{"-Werror-", "GROUP", NULL}, RULE(HLSL_RULE_FAILS)},
    {{"-Wfatal-errors=", "GROUP", NULL}, RULE(HLSL_RULE_FAILS)},
    {{"-Wno-error=", "GROUP", "leave a group warnings under -WX"}, RULE(NO_ERROR_EFFECTS)},
    {{"-Wno-error-", "GROUP", NULL}, RULE(NO_ERROR_EFFECTS)},
    {{"-fdiagnostics-format=", "FORMAT", "write a message's place as clang, msvc or vi does"},
     FLAG_TEXT, INTO(message_format_name)},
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
    {{"-fspv-use-descriptor-heap", "", NULL}, SETS(has_descriptor_heap)},
    {{"-fspv-use-emulated-heap", "", NULL}, CLEARS(has_descriptor_heap)},
    {{"-auto-binding-space", "SPACE", "the set of resources that name none"},
     FLAG_SPACE, INTO(default_space)},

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
    {{"-Vd", "", NULL}, SETS(skips_validation)},

    /* What spvb does anyway. */
    {{"-O0", "", NULL}, IMPLIED},
    {{"-Od", "", NULL}, IMPLIED},
    {{"-nologo", "", NULL}, IMPLIED},
    {{"-Ges", "", NULL}, IMPLIED},
    {{"-Qembed_debug", "", NULL}, IMPLIED},
    {{"-fcgl", "", NULL}, IMPLIED},
    {{"-pack-prefix-stable", "", NULL}, IMPLIED},
    {{"-pack_prefix_stable", "", NULL}, IMPLIED},
    {{"-fspv-fix-func-call-arguments", "", NULL}, IMPLIED},
    {{"-fvk-allow-rwstructuredbuffer-arrays", "", NULL}, IMPLIED},

    /* Room for the ids that DXC's optimizer uses up, which spvb does not need. */
    {{"-fspv-max-id", "ID", NULL}, IMPLIED},

    /* These steer only the code that DXC makes for DXIL. */
    {{"-Gfa", "", NULL}, IMPLIED},
    {{"-Gfp", "", NULL}, IMPLIED},
    {{"-all-resources-bound", "", NULL}, IMPLIED},
    {{"-all_resources_bound", "", NULL}, IMPLIED},
    {{"-res-may-alias", "", NULL}, IMPLIED},
    {{"-res_may_alias", "", NULL}, IMPLIED},
    {{"-flegacy-resource-reservation", "", NULL}, IMPLIED},
    {{"-no-legacy-cbuf-layout", "", NULL}, IMPLIED},
    {{"-not_use_legacy_cbuf_load", "", NULL}, IMPLIED},
    {{"-enable-payload-qualifiers", "", NULL}, IMPLIED},
    {{"-disable-payload-qualifiers", "", NULL}, IMPLIED},
    {{"-enable-lifetime-markers", "", NULL}, IMPLIED},
    {{"-disable-lifetime-markers", "", NULL}, IMPLIED},
    {{"-force-zero-store-lifetimes", "", NULL}, IMPLIED},
    {{"-preserve-intermediate-values", "", NULL}, IMPLIED},
    {{"-precise-output", "SEMANTIC", NULL}, IMPLIED},
    {{"-fnew-inlining-behavior", "", NULL}, IMPLIED},
    {{"-fdisable-loc-tracking", "", NULL}, IMPLIED},
    {{"-opt-disable", "NAME", NULL}, IMPLIED},
    {{"-opt-enable", "NAME", NULL}, IMPLIED},
    {{"-opt-select", "NAME VARIANT", NULL}, IMPLIED},
    {{"-memdep-block-scan-limit", "N", NULL}, IMPLIED},
    {{"-ignore-opt-semdefs", "", NULL}, IMPLIED},
    {{"-ignore-semdef", "NAME", NULL}, IMPLIED},
    {{"-override-semdef", "NAME=VALUE", NULL}, IMPLIED},
    {{"-import-binding-table", "FILE", NULL}, IMPLIED},
    {{"-binding-table-define", "NAME", NULL}, IMPLIED},
    {{"-exports", "NAMES", NULL}, IMPLIED},
    {{"-export-shaders-only", "", NULL}, IMPLIED},
    {{"-default-linkage", "LINKAGE", NULL}, IMPLIED},
    {{"-validator-version", "VERSION", NULL}, IMPLIED},

    /* These concern the parts of DXIL's container. With -spirv, DXC writes none of their files. */
    {{"-Zs", "", NULL}, IMPLIED},
    {{"-Zsb", "", NULL}, IMPLIED},
    {{"-Zss", "", NULL}, IMPLIED},
    {{"-Fsh", "FILE", NULL}, IMPLIED},
    {{"-Frs", "FILE", NULL}, IMPLIED},
    {{"-Qstrip_debug", "", NULL}, IMPLIED},
    {{"-Qstrip_priv", "", NULL}, IMPLIED},
    {{"-Qstrip_rootsignature", "", NULL}, IMPLIED},
    {{"-Qstrip_reflect_from_dxil", "", NULL}, IMPLIED},
    {{"-Qkeep_reflect_in_dxil", "", NULL}, IMPLIED},
    {{"-Qsource_in_debug_module", "", NULL}, IMPLIED},
    {{"-Qpdb_in_private", "", NULL}, IMPLIED},
    {{"-rootsig-define", "NAME", NULL}, IMPLIED},
    {{"-setrootsignature", "FILE", NULL}, IMPLIED},
    {{"-force-rootsig-ver", "VERSION", NULL}, IMPLIED},
    {{"-force_rootsig_ver", "VERSION", NULL}, IMPLIED},
    {{"-setprivate", "FILE", NULL}, IMPLIED},
    {{"-skip-serialization", "", NULL}, IMPLIED},

    /* The looks of DXC's listings and messages, and reports on its own work. */
    {{"-Cc", "", NULL}, IMPLIED},
    {{"-Lx", "", NULL}, IMPLIED},
    {{"-Ni", "", NULL}, IMPLIED},
    {{"-No", "", NULL}, IMPLIED},
    {{"-Qunused-arguments", "", NULL}, IMPLIED},
    {{"-fdiagnostics-color", "", NULL}, IMPLIED},
    {{"-fdiagnostics-show-option", "", NULL}, IMPLIED},
    {{"-fno-diagnostics-show-option", "", NULL}, IMPLIED},
    {{"-ferror-limit=", "N", NULL}, IMPLIED},
    {{"-v", "", NULL}, IMPLIED},
    {{"-verbose", "", NULL}, IMPLIED},
    {{"-ftime-report", "", NULL}, IMPLIED},
    {{"-ftime-trace", "", NULL}, IMPLIED},
    {{"-ftime-trace=", "FILE", NULL}, IMPLIED},
    {{"-ftime-trace-granularity=", "N", NULL}, IMPLIED},
    {{"-fspv-print-all", "", NULL}, IMPLIED},
    {{"-print-before", "PASS", NULL}, IMPLIED},
    {{"-print-before-all", "", NULL}, IMPLIED},
    {{"-print-after", "PASS", NULL}, IMPLIED},
    {{"-print-after-all", "", NULL}, IMPLIED},
    {{"-disable-exception-handling", "", NULL}, IMPLIED},

    {{"-O1", "", NULL}, REFUSED(needs_glue)},
    {{"-O2", "", NULL}, REFUSED(needs_glue)},
    {{"-O3", "", NULL}, REFUSED(needs_glue)},
    {{"-Gec", "", NULL}, REFUSED("is not implemented: spvb reads no DirectX 9 syntax")},
    {{"-metal", "", NULL}, REFUSED("is for Metal, and spvb writes only SPIR-V")},
    {{"-Fd", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Fre", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Qstrip_reflect", "", NULL}, REFUSED(only_dxil)},
    {{"-dumpbin", "", NULL}, REFUSED(only_dxil)},
    {{"-link", "", NULL}, REFUSED(only_dxil)},
    {{"-recompile", "", NULL}, REFUSED(only_dxil)},
    {{"-extractrootsignature", "", NULL}, REFUSED(only_dxil)},
    {{"-verifyrootsignature", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-getprivate", "FILE", NULL}, REFUSED(only_dxil)},
    {{"-Odump", "", NULL}, REFUSED(only_dxc)},
    {{"-ast-dump", "", NULL}, REFUSED(only_dxc)},
    {{"-ast-dump-implicit", "", NULL}, REFUSED(only_dxc)},
    {{"-verify", "", NULL}, REFUSED(only_dxc)},
    {{"-external", "LIBRARY", NULL}, REFUSED(only_dxc)},
    {{"-external-fn", "NAME", NULL}, REFUSED(only_dxc)},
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

/* Whether a flag's name and then `rest` are that flag. Blanks or "=" may come between the name and
 * a single value, as in "-T cs_6_0". After nothing but blanks, the value is the next word. */
static bool accepts_rest(const hlsl_flag *flag, const char *rest, const char **joined)
{
    size_t value_count = spvb_hlsl_value_count(flag);

    if (value_count != 1) {
        *joined = NULL;
        return !*rest;
    }
    if (flag->kind == FLAG_WARNING || strchr(flag->about.name, '=')) {
        *joined = rest;
        return true;
    }
    rest += strspn(rest, " ");
    *joined = *rest ? rest + (*rest == '=') : NULL;
    return true;
}

/* The longest name wins, so that -Werror is not -W with a value. */
const hlsl_flag *spvb_hlsl_find_flag(const char *word, const char **joined)
{
    const hlsl_flag *best = NULL;
    size_t best_length = 0;

    if (word[0] != '-' && word[0] != '/') {
        return NULL;
    }
    for (const hlsl_flag *flag = flags; flag < flags + SPVB_COUNT_OF(flags); flag++) {
        const char *name = flag->about.name;
        size_t length = name[1] == word[1] ? strlen(name) : 0;
        const char *value = NULL;
        if (length > best_length && strncmp(word + 1, name + 1, length - 1) == 0 &&
            accepts_rest(flag, word + length, &value)) {
            best = flag;
            best_length = length;
            *joined = value;
        }
    }
    return best;
}

const spvb_hlsl_flag *spvb_hlsl_flag_of(const char *word)
{
    const char *joined = NULL;
    const hlsl_flag *flag = spvb_hlsl_find_flag(word, &joined);

    return flag ? &flag->about : NULL;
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
