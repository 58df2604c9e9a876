/* Emits the execution modes that follow from the entry function's attributes and from flags. */
#include "frontend-hlsl/emit/stages/stages.h"

#include <string.h>

/* A string that an attribute accepts, with its mode. A list ends in a NULL name. */
typedef struct keyword {
    const char *name;
    SpvExecutionMode mode; /* Or 0. */
} keyword;

static const keyword domains[] = {
    {"tri", SpvExecutionModeTriangles},
    {"quad", SpvExecutionModeQuads},
    {"isoline", SpvExecutionModeIsolines},
    {NULL, 0},
};

static const keyword partitionings[] = {
    {"integer", SpvExecutionModeSpacingEqual},
    {"fractional_even", SpvExecutionModeSpacingFractionalEven},
    {"fractional_odd", SpvExecutionModeSpacingFractionalOdd},
    {NULL, 0},
};

static const keyword patch_topologies[] = {
    {"triangle_cw", SpvExecutionModeVertexOrderCw},
    {"triangle_ccw", SpvExecutionModeVertexOrderCcw},
    {"line", 0},
    {"point", SpvExecutionModePointMode},
    {NULL, 0},
};

/* In the order of how many vertices they have. */
static const keyword mesh_topologies[] = {
    {"point", SpvExecutionModeOutputPoints},
    {"line", SpvExecutionModeOutputLinesEXT},
    {"triangle", SpvExecutionModeOutputTrianglesEXT},
    {NULL, 0},
};

/* Modes of one group exclude each other. */
enum {
    ALONE,
    STENCIL_FRONT,
    STENCIL_BACK,
    GROUP_COUNT,
};

static const struct pixel_mode {
    hlsl_attribute_kind attribute;
    SpvExecutionMode mode;
    unsigned group;
} pixel_modes[] = {
    {HLSL_ATTRIBUTE_EARLY_DEPTH_STENCIL, SpvExecutionModeEarlyFragmentTests, ALONE},
    {HLSL_ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES, SpvExecutionModeMaximallyReconvergesKHR, ALONE},
    {HLSL_ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES, SpvExecutionModeRequireFullQuadsKHR, ALONE},
    {HLSL_ATTRIBUTE_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage, ALONE},
    {HLSL_ATTRIBUTE_EARLY_AND_LATE_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD, ALONE},
    {HLSL_ATTRIBUTE_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged, ALONE},
    {HLSL_ATTRIBUTE_STENCIL_UNCHANGED_FRONT, SpvExecutionModeStencilRefUnchangedFrontAMD,
     STENCIL_FRONT},
    {HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_FRONT, SpvExecutionModeStencilRefGreaterFrontAMD,
     STENCIL_FRONT},
    {HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_FRONT, SpvExecutionModeStencilRefLessFrontAMD,
     STENCIL_FRONT},
    {HLSL_ATTRIBUTE_STENCIL_UNCHANGED_BACK, SpvExecutionModeStencilRefUnchangedBackAMD,
     STENCIL_BACK},
    {HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_BACK, SpvExecutionModeStencilRefGreaterBackAMD,
     STENCIL_BACK},
    {HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_BACK, SpvExecutionModeStencilRefLessBackAMD, STENCIL_BACK},
};

void spvb_hlsl_set_mode(hlsl_emitter *emitter, SpvExecutionMode mode)
{
    spvb_op_execution_mode(emitter->module, emitter->wrapper, mode);
}

void spvb_hlsl_set_mode_to(hlsl_emitter *emitter, SpvExecutionMode mode, uint32_t value)
{
    spvb_op_execution_mode_with(emitter->module, emitter->wrapper, mode, &value, 1);
}

static const hlsl_attribute *attribute_of(const hlsl_emitter *emitter, hlsl_attribute_kind kind)
{
    return spvb_hlsl_find_attribute(emitter->entry_point->function->attributes, kind);
}

const hlsl_attribute *spvb_hlsl_required_attribute(hlsl_emitter *emitter, hlsl_attribute_kind kind,
                                                   const char *example)
{
    const hlsl_attribute *attribute = attribute_of(emitter, kind);
    const hlsl_function *function = emitter->entry_point->function;

    if (!attribute) {
        spvb_hlsl_error(
            emitter->unit, function->span, "the %s shader '%s' needs an attribute such as %s",
            spvb_hlsl_stage_name(emitter->entry_point->stage), function->name->text, example);
    }
    return attribute;
}

/* Sets the mode that an attribute chooses. NULL if there is no attribute, or after an error. */
static const keyword *choose(hlsl_emitter *emitter, const hlsl_attribute *attribute,
                             const keyword *keywords)
{
    const char *text = spvb_hlsl_attribute_string(attribute, 0);
    spvb_text names = {0};

    if (!text) {
        return NULL;
    }
    for (const keyword *each = keywords; each->name; each++) {
        if (spvb_equals_ignoring_case(each->name, text, strlen(text))) {
            if (each->mode) {
                spvb_hlsl_set_mode(emitter, each->mode);
            }
            return each;
        }
    }
    for (const keyword *each = keywords; each->name; each++) {
        const char *separator = each[1].name ? ", " : " or ";
        spvb_text_print(&emitter->unit->arena, &names, "%s\"%s\"",
                        each == keywords ? "" : separator, each->name);
    }
    spvb_hlsl_error(emitter->unit, attribute->span, "for Vulkan this must be %s, not \"%s\"",
                    spvb_text_string(&names), text);
    return NULL;
}

uint32_t spvb_hlsl_mesh_topology(hlsl_emitter *emitter)
{
    const hlsl_attribute *attribute = spvb_hlsl_required_attribute(
        emitter, HLSL_ATTRIBUTE_OUTPUT_TOPOLOGY, "[outputtopology(\"triangle\")]");
    const keyword *chosen = choose(emitter, attribute, mesh_topologies);

    return chosen ? (uint32_t)(chosen - mesh_topologies) + 1 : 0;
}

/* A [numthreads] with specialization constants. LocalSizeId needs Vulkan 1.3. Before that there is
 * only the WorkgroupSize built-in, which applies to every entry point of the module. */
static void emit_specialized_size(hlsl_emitter *emitter, const hlsl_attribute *threads)
{
    spvb_module *module = emitter->module;
    spvb_id uint_type = spvb_type_uint(module, 32);
    spvb_id words[] = {emitter->wrapper, SpvExecutionModeLocalSizeId, 0, 0, 0};
    spvb_id *sizes = words + 2;

    for (uint32_t i = 0; i < 3; i++) {
        sizes[i] =
            spvb_convert(module, uint_type, spvb_hlsl_emit_value(emitter, threads->arguments[i]));
    }
    if (emitter->unit->options.spirv_version >= HLSL_SPIRV_1_6) {
        spvb_emit(module, SpvOpExecutionModeId, SPVB_NO_ID, SPVB_NO_ID, words,
                  SPVB_COUNT_OF(words));
    } else if (emitter->program->entry_points.count == 1) {
        spvb_decorate(module,
                      spvb_construct(module, spvb_type_vector(module, uint_type, 3), sizes, 3),
                      SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
    } else {
        spvb_hlsl_error(emitter->unit, threads->span,
                        "among several entry points, a specialization constant in 'numthreads' "
                        "needs -fspv-target-env=vulkan1.3");
    }
}

static void emit_workgroup_modes(hlsl_emitter *emitter)
{
    const hlsl_attribute *threads =
        spvb_hlsl_required_attribute(emitter, HLSL_ATTRIBUTE_NUM_THREADS, "[numthreads(64, 1, 1)]");
    uint32_t sizes[3];
    bool is_specialized = false;

    if (!threads) {
        return;
    }
    for (uint32_t i = 0; i < 3; i++) {
        is_specialized |= threads->arguments[i]->kind != HLSL_CONSTANT;
        sizes[i] = spvb_hlsl_attribute_number(threads, i, 1);
    }
    if (!sizes[0] || !sizes[1] || !sizes[2]) {
        spvb_hlsl_error(emitter->unit, threads->span,
                        "each size in 'numthreads' must be at least 1");
    } else if (is_specialized) {
        emit_specialized_size(emitter, threads);
    } else {
        spvb_local_size(emitter->module, emitter->wrapper, sizes[0], sizes[1], sizes[2]);
    }
}

static void emit_pixel_modes(hlsl_emitter *emitter)
{
    bool is_taken[GROUP_COUNT] = {false};

    for (size_t i = 0; i < SPVB_COUNT_OF(pixel_modes); i++) {
        const struct pixel_mode *row = &pixel_modes[i];
        const hlsl_attribute *attribute = attribute_of(emitter, row->attribute);
        if (!attribute) {
            continue;
        }
        if (row->group != ALONE && is_taken[row->group]) {
            spvb_hlsl_error(emitter->unit, attribute->span,
                            "a shader can have only one vk::stencil_ref attribute for each face");
        }
        is_taken[row->group] = true;
        spvb_hlsl_set_mode(emitter, row->mode);
    }
    /* These modes need both of two extensions, but the grammar lists them as alternatives, so
     * postprocess would add only one. */
    if (is_taken[STENCIL_FRONT] || is_taken[STENCIL_BACK]) {
        spvb_op_extension(emitter->module, "SPV_AMD_shader_early_and_late_fragment_tests");
    }
}

/* Vulkan takes the domain from either stage of tessellation, so a hull shader may leave it out. */
static void emit_hull_modes(hlsl_emitter *emitter)
{
    choose(emitter, attribute_of(emitter, HLSL_ATTRIBUTE_DOMAIN), domains);
    choose(emitter, attribute_of(emitter, HLSL_ATTRIBUTE_PARTITIONING), partitionings);
    choose(emitter,
           spvb_hlsl_required_attribute(emitter, HLSL_ATTRIBUTE_OUTPUT_TOPOLOGY,
                                        "[outputtopology(\"triangle_cw\")]"),
           patch_topologies);
}

static void warn_of_unused_attributes(hlsl_emitter *emitter)
{
    const hlsl_attribute *wave_size = attribute_of(emitter, HLSL_ATTRIBUTE_WAVE_SIZE);
    const hlsl_attribute *shader = attribute_of(emitter, HLSL_ATTRIBUTE_SHADER);
    const hlsl_attribute *of_node = attribute_of(emitter, HLSL_ATTRIBUTE_OF_NODE);
    const char *stage = spvb_hlsl_stage_name(emitter->entry_point->stage);
    const char *named = spvb_hlsl_attribute_string(shader, 0);

    if (wave_size) {
        spvb_hlsl_group_warning(emitter->unit, "vk-ignored-features", wave_size->span,
                                "'WaveSize' is ignored: in Vulkan the pipeline sets it, with "
                                "VK_EXT_subgroup_size_control");
    }
    if (of_node) {
        spvb_hlsl_group_warning(emitter->unit, "vk-ignored-features", of_node->span,
                                "this is ignored: it is for work graphs");
    }
    if (named && !spvb_equals_ignoring_case(stage, named, strlen(named))) {
        spvb_hlsl_warning(emitter->unit, shader->span,
                          "this is ignored: the profile makes it a %s shader", stage);
    }
}

static void emit_modes_of_flags(hlsl_emitter *emitter)
{
    const hlsl_options *options = &emitter->unit->options;

    if (options->has_maximal_reconvergence) {
        spvb_hlsl_set_mode(emitter, SpvExecutionModeMaximallyReconvergesKHR);
    }
    if (options->denormals == HLSL_DENORMALS_PRESERVED) {
        spvb_hlsl_set_mode_to(emitter, SpvExecutionModeDenormPreserve, 32);
    } else if (options->denormals == HLSL_DENORMALS_FLUSHED) {
        spvb_hlsl_set_mode_to(emitter, SpvExecutionModeDenormFlushToZero, 32);
    }
    if (options->is_ieee_strict) {
        /* The flag implies the extension, whatever -fspv-extension lists. */
        spvb_admit_extension(emitter->module, "SPV_KHR_float_controls");
        spvb_hlsl_set_mode_to(emitter, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    }
}

void spvb_hlsl_emit_modes(hlsl_emitter *emitter)
{
    warn_of_unused_attributes(emitter);
    switch (emitter->entry_point->stage) {
    case HLSL_STAGE_COMPUTE:
    case HLSL_STAGE_AMPLIFICATION:
    case HLSL_STAGE_MESH:
        emit_workgroup_modes(emitter);
        break;
    case HLSL_STAGE_HULL:
        emit_hull_modes(emitter);
        break;
    case HLSL_STAGE_DOMAIN:
        choose(emitter,
               spvb_hlsl_required_attribute(emitter, HLSL_ATTRIBUTE_DOMAIN, "[domain(\"tri\")]"),
               domains);
        break;
    case HLSL_STAGE_PIXEL:
        emit_pixel_modes(emitter);
        break;
    default:
        break;
    }
    for (const hlsl_attribute *each = emitter->entry_point->function->attributes; each;
         each = each->next) {
        if (each->kind == HLSL_ATTRIBUTE_EXECUTION_MODE) {
            spvb_hlsl_set_mode(emitter, spvb_hlsl_attribute_number(each, 0, 0));
        }
    }
    emit_modes_of_flags(emitter);
}
