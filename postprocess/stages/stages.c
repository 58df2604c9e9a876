/* The pass `stages`.
 *
 * Rules (those of each instruction and mode, and Vulkan's): a stage has the execution modes that it
 * needs, and uses only its own instructions, storage classes and built-ins. This pass adds a mode
 * where there is one choice, and refuses the rest. This file has the modes.
 * Needs: the final code and interfaces. So if the optimizer is to run, it comes after that: code
 * that is shared between stages often has a derivative or a discard in a branch that is dead.
 * Keeps: all but the execution modes. */
#include "postprocess/stages/stages.h"

/* Modes of which an entry point needs one. */
typedef enum mode_group {
    ORIGIN,
    SIZE,
    INPUT_PRIMITIVE,
    OUTPUT_PRIMITIVE,
    VERTEX_COUNT,
    PRIMITIVE_COUNT,
    DEPTH_REPLACING,
    DERIVATIVE_GROUP,
} mode_group;

static const struct {
    SpvExecutionMode first;
    SpvExecutionMode last;
    mode_group group;
} modes[] = {
    {SpvExecutionModeOriginUpperLeft, SpvExecutionModeOriginLowerLeft, ORIGIN},
    {SpvExecutionModeLocalSize, SpvExecutionModeLocalSize, SIZE},
    {SpvExecutionModeLocalSizeId, SpvExecutionModeLocalSizeId, SIZE},
    {SpvExecutionModeTileShadingRateQCOM, SpvExecutionModeTileShadingRateQCOM, SIZE},
    {SpvExecutionModeInputPoints, SpvExecutionModeInputTrianglesAdjacency, INPUT_PRIMITIVE},
    {SpvExecutionModeOutputPoints, SpvExecutionModeOutputTriangleStrip, OUTPUT_PRIMITIVE},
    {SpvExecutionModeOutputLinesEXT, SpvExecutionModeOutputLinesEXT, OUTPUT_PRIMITIVE},
    {SpvExecutionModeOutputTrianglesEXT, SpvExecutionModeOutputTrianglesEXT, OUTPUT_PRIMITIVE},
    {SpvExecutionModeOutputVertices, SpvExecutionModeOutputVertices, VERTEX_COUNT},
    {SpvExecutionModeOutputPrimitivesEXT, SpvExecutionModeOutputPrimitivesEXT, PRIMITIVE_COUNT},
    {SpvExecutionModeDepthReplacing, SpvExecutionModeDepthReplacing, DEPTH_REPLACING},
    {SpvExecutionModeDerivativeGroupQuadsKHR, SpvExecutionModeDerivativeGroupLinearKHR,
     DERIVATIVE_GROUP},
};

static const struct {
    SpvExecutionModel model;
    mode_group group;
    const char *choices;
} required_modes[] = {
    {SpvExecutionModelGLCompute, SIZE, "LocalSize or LocalSizeId"},
    {SpvExecutionModelGeometry, INPUT_PRIMITIVE, "InputPoints, InputLines, Triangles or the like"},
    {SpvExecutionModelGeometry, OUTPUT_PRIMITIVE,
     "OutputPoints, OutputLineStrip or OutputTriangleStrip"},
    {SpvExecutionModelMeshEXT, OUTPUT_PRIMITIVE,
     "OutputPoints, OutputLinesEXT or OutputTrianglesEXT"},
    {SpvExecutionModelMeshEXT, VERTEX_COUNT, "OutputVertices"},
    {SpvExecutionModelMeshEXT, PRIMITIVE_COUNT, "OutputPrimitivesEXT"},
};

static bool is_vulkan(const spvb_pass *pass)
{
    return pass->module->target->client == SPVB_CLIENT_VULKAN;
}

/* Gives each function the bits of the groups that it has a mode of. */
static spvb_map read_modes(spvb_pass *pass)
{
    spvb_map groups = {0};

    SPVB_EACH (pass->module, SPVB_SECTION_EXECUTION_MODES, each) {
        uint32_t function = each->operands[0];
        uint32_t mode = each->operands[1];

        if (is_vulkan(pass) && (mode == SpvExecutionModeOriginLowerLeft ||
                                mode == SpvExecutionModePixelCenterInteger)) {
            spvb_refuse(pass, each, "sets %s, which Vulkan lacks; adjust FragCoord in the code",
                        spvb_enumerant_name(SPVB_KIND_EXECUTION_MODE, mode));
        }
        for (size_t i = 0; i < SPVB_COUNT_OF(modes); i++) {
            if (mode >= (uint32_t)modes[i].first && mode <= (uint32_t)modes[i].last) {
                spvb_map_set(&pass->scratch, &groups, function,
                             spvb_map_get(&groups, function) | 1U << modes[i].group);
            }
        }
    }
    return groups;
}

static bool has_workgroup_size_constant(const spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, each) {
        if (each->opcode == SpvOpDecorate && each->operands[1] == SpvDecorationBuiltIn &&
            each->operands[2] == SpvBuiltInWorkgroupSize) {
            return true;
        }
    }
    return false;
}

static void add_mode(spvb_pass *pass, const spvb_stage *stage, SpvExecutionMode mode)
{
    spvb_declare(pass->module, SpvOpExecutionMode, SPVB_NO_ID, SPVB_WORDS(stage->function, mode));
    spvb_note_change(pass, "modes added");
}

static void complete_modes(spvb_pass *pass, const spvb_stage *stage, unsigned groups)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(required_modes); i++) {
        if ((uint32_t)required_modes[i].model == stage->entry_point->operands[0] &&
            !(groups >> required_modes[i].group & 1)) {
            spvb_refuse(pass, spvb_lookup(pass->module, stage->function),
                        "is a %s shader, and lacks an execution mode; give it %s",
                        spvb_stage_name(stage), required_modes[i].choices);
        }
    }
    if (stage->bit == SPVB_FRAGMENT && !(groups >> ORIGIN & 1)) {
        add_mode(pass, stage, SpvExecutionModeOriginUpperLeft);
    }
    if (stage->writes_depth && !(groups >> DEPTH_REPLACING & 1)) {
        add_mode(pass, stage, SpvExecutionModeDepthReplacing);
    }
}

static void check_signature(spvb_pass *pass, const spvb_stage *stage)
{
    const spvb_instruction *function = spvb_lookup(pass->module, stage->function);

    if (function->opcode == SpvOpFunction &&
        (spvb_opcode_of(pass->module, function->type) != SpvOpTypeVoid ||
         spvb_lookup(pass->module, function->operands[1])->count > 1)) {
        spvb_refuse(pass, function,
                    "is a shader's entry point, and may have no parameter or result; use Input "
                    "and Output variables");
    }
}

void spvb_pass_stages(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    spvb_map groups = read_modes(pass);
    SPVB_ARRAY(spvb_stage) stages = {0};

    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, each) {
        if (each->opcode == SpvOpEntryPoint && spvb_stage_bit(each->operands[0])) {
            spvb_stage stage = {each, each->operands[1], .bit = spvb_stage_bit(each->operands[0])};

            stage.has_derivative_groups =
                spvb_map_get(&groups, stage.function) >> DERIVATIVE_GROUP & 1;
            check_signature(pass, &stage);
            SPVB_PUSH(&pass->scratch, &stages, stage);
        }
    }
    spvb_check_stage_code(pass, stages.items, stages.count);

    unsigned given_to_all =
        !is_vulkan(pass) || has_workgroup_size_constant(module) ? 1U << SIZE : 0;
    for (uint32_t i = 0; i < stages.count; i++) {
        const spvb_stage *stage = &stages.items[i];

        complete_modes(pass, stage, spvb_map_get(&groups, stage->function) | given_to_all);
        if (is_vulkan(pass)) {
            spvb_check_stage_variables(pass, stage);
        }
    }
    if (is_vulkan(pass)) {
        spvb_check_global_variables(pass);
        spvb_check_vulkan_rules(pass);
    }
}
