/* The instructions, storage classes and built-ins that only some stages may use.
 *
 * Each function gets the set of stages that cannot run it, from its own code and its callees. Only
 * for a refusal is the instruction at fault looked for. */
#include "analysis/call_graph.h"
#include "postprocess/stages/stages.h"

/* The facts of a function are the stages that it excludes, and these. */
enum {
    TAKES_DERIVATIVES = 1 << 16, /* So a stage with workgroups needs to group them. */
    USES_DEPTH = 1 << 17,
};

enum {
    TRACES_RAYS = SPVB_GENERATION | SPVB_CLOSEST_HIT | SPVB_MISS,
    HAS_QUADS = SPVB_FRAGMENT | SPVB_WORKGROUPS,
    /* The validator asks for the grouping only if an image takes the derivatives. */
    SAMPLES_QUADS = HAS_QUADS | TAKES_DERIVATIVES,
    HAS_BARRIERS = SPVB_CONTROL | SPVB_WORKGROUPS,
};

typedef struct restriction {
    uint32_t first;
    uint32_t last;
    unsigned stages;
} restriction;

static const restriction opcodes[] = {
    {SpvOpImageSampleImplicitLod, SpvOpImageSampleImplicitLod, SAMPLES_QUADS},
    {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefImplicitLod, SAMPLES_QUADS},
    {SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjImplicitLod, SAMPLES_QUADS},
    {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefImplicitLod, SAMPLES_QUADS},
    {SpvOpImageQueryLod, SpvOpImageQueryLod, SAMPLES_QUADS},
    {SpvOpDPdx, SpvOpFwidthCoarse, HAS_QUADS},
    {SpvOpEmitVertex, SpvOpEndStreamPrimitive, SPVB_GEOMETRY},
    {SpvOpKill, SpvOpKill, SPVB_FRAGMENT},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleImplicitLod, SAMPLES_QUADS},
    {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefImplicitLod, SAMPLES_QUADS},
    {SpvOpTerminateInvocation, SpvOpTerminateInvocation, SPVB_FRAGMENT},
    {SpvOpTraceRayKHR, SpvOpTraceRayKHR, TRACES_RAYS},
    {SpvOpExecuteCallableKHR, SpvOpExecuteCallableKHR, TRACES_RAYS | SPVB_CALLABLE},
    {SpvOpIgnoreIntersectionKHR, SpvOpTerminateRayKHR, SPVB_ANY_HIT},
    {SpvOpEmitMeshTasksEXT, SpvOpEmitMeshTasksEXT, SPVB_TASK},
    {SpvOpSetMeshOutputsEXT, SpvOpSetMeshOutputsEXT, SPVB_MESH},
    {SpvOpReportIntersectionKHR, SpvOpReportIntersectionKHR, SPVB_INTERSECTION},
    {SpvOpBeginInvocationInterlockEXT, SpvOpEndInvocationInterlockEXT, SPVB_FRAGMENT},
    {SpvOpDemoteToHelperInvocation, SpvOpIsHelperInvocationEXT, SPVB_FRAGMENT},
};

static const struct {
    SpvStorageClass storage;
    unsigned stages;
} classes[] = {
    {SpvStorageClassOutput, SPVB_GRAPHICS | SPVB_TASK},
    {SpvStorageClassWorkgroup, SPVB_WORKGROUPS},
    {SpvStorageClassCallableDataKHR, TRACES_RAYS | SPVB_CALLABLE},
    {SpvStorageClassIncomingCallableDataKHR, SPVB_CALLABLE},
    {SpvStorageClassRayPayloadKHR, TRACES_RAYS},
    {SpvStorageClassHitAttributeKHR, SPVB_HIT},
    {SpvStorageClassIncomingRayPayloadKHR, SPVB_AFTER_HIT | SPVB_MISS},
    {SpvStorageClassShaderRecordBufferKHR, SPVB_RAYS},
    {SpvStorageClassTaskPayloadWorkgroupEXT, SPVB_TASK | SPVB_MESH},
};

typedef struct search {
    spvb_pass *pass;
    spvb_module *module;
    spvb_call_graph calls;
    bool is_vulkan;
    uint32_t *of_variables; /* By id, the facts that a use brings. NULL if none brings any. */
    uint64_t watched[SPVB_COUNT_OF(((spvb_module *)0)->seen_opcodes)]; /* By opcode. */
} search;

static unsigned all_but(unsigned stages)
{
    return SPVB_ALL_STAGES & ~stages;
}

/* The table of built-ins has their usual stages. For these sets, no other has them either. */
static unsigned facts_of_built_in(uint32_t built_in)
{
    unsigned stages = spvb_stages_of_built_in(built_in);
    bool is_complete = stages == SPVB_FRAGMENT || stages == SPVB_VERTEX ||
                       stages == SPVB_WORKGROUPS || (stages && !(stages & ~SPVB_RAYS));

    return (is_complete ? all_but(stages) : 0) | (built_in == SpvBuiltInFragDepth ? USES_DEPTH : 0);
}

static uint32_t built_in_of(const spvb_module *module, spvb_id variable)
{
    return spvb_decoration_value(module, variable, SPVB_NO_MEMBER, SpvDecorationBuiltIn,
                                 SpvBuiltInMax);
}

static unsigned facts_of_class(uint32_t storage)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(classes); i++) {
        if ((uint32_t)classes[i].storage == storage) {
            return all_but(classes[i].stages);
        }
    }
    return 0;
}

static bool is_workgroup_scope(const spvb_module *module, spvb_id scope)
{
    uint64_t value = 0;

    return spvb_constant_bits(module, scope, &value) && value == SpvScopeWorkgroup;
}

static unsigned facts_of_row(restriction row)
{
    return all_but(row.stages) | (row.stages & TAKES_DERIVATIVES);
}

static unsigned facts_of_opcode(const search *find, const spvb_instruction *code)
{
    bool is_control = code->opcode == SpvOpControlBarrier;

    if (is_control || code->opcode == SpvOpMemoryBarrier) {
        bool spans_workgroup = is_workgroup_scope(find->module, code->operands[0]) ||
                               is_workgroup_scope(find->module, code->operands[is_control]);
        return find->is_vulkan && spans_workgroup ? all_but(HAS_BARRIERS) : 0;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(opcodes); i++) {
        if (code->opcode >= opcodes[i].first && code->opcode <= opcodes[i].last) {
            return facts_of_row(opcodes[i]);
        }
    }
    return 0;
}

/* The variable with one of the facts `wanted` that an instruction uses, or SPVB_NO_ID. */
static spvb_id used_variable(const search *find, spvb_instruction *code, unsigned wanted)
{
    bool may_use = false;

    for (uint32_t i = 0; find->of_variables && i < code->count; i++) {
        may_use |= code->operands[i] < find->module->definitions.count &&
                   (find->of_variables[code->operands[i]] & wanted);
    }
    if (may_use && !spvb_is_debug_or_non_semantic(find->module, code)) {
        SPVB_EACH_ID (find->module, code, operand) {
            if (find->of_variables[*operand.word] & wanted) {
                return *operand.word;
            }
        }
    }
    return SPVB_NO_ID;
}

static void read_function(search *find, const spvb_instruction *function, unsigned wanted)
{
    spvb_call_node *node = spvb_call_node_of(&find->calls, function->result);

    SPVB_EACH_IN_FUNCTION (find->module, function, each) {
        uint32_t index = spvb_opcode_index(each->opcode);

        if (each->opcode == SpvOpFunctionCall) {
            spvb_add_call(&find->calls, node, spvb_call_node_of(&find->calls, each->operands[0]));
        } else if (find->watched[index / 64] >> index % 64 & 1) {
            node->facts |= facts_of_opcode(find, each);
        }
        for (spvb_id used; (used = used_variable(find, each, wanted & ~node->facts));) {
            node->facts |= find->of_variables[used];
        }
    }
}

static _Noreturn void refuse_variable(const search *find, const spvb_stage *stage,
                                      const spvb_instruction *user, spvb_id id)
{
    const spvb_instruction *variable = spvb_lookup(find->module, id);
    bool is_for_class = facts_of_class(variable->operands[0]) & stage->bit;

    spvb_refuse(find->pass, user, "uses %s %s, which a %s shader does not have",
                is_for_class ? "the storage class" : "the built-in",
                is_for_class
                    ? spvb_enumerant_name(SPVB_KIND_STORAGE_CLASS, variable->operands[0])
                    : spvb_enumerant_name(SPVB_KIND_BUILT_IN, built_in_of(find->module, id)),
                spvb_stage_name(stage));
}

static _Noreturn void refuse_opcode(const search *find, const spvb_stage *stage,
                                    const spvb_instruction *code)
{
    unsigned facts = facts_of_opcode(find, code);

    if (facts & TAKES_DERIVATIVES) {
        spvb_refuse(find->pass, code,
                    "takes derivatives, which a %s shader %s; give a level of "
                    "detail or gradients instead",
                    spvb_stage_name(stage),
                    facts & stage->bit ? "does not have"
                                       : "has only with the mode DerivativeGroupQuadsKHR or "
                                         "DerivativeGroupLinearKHR");
    }
    spvb_refuse(find->pass, code, "%s in a %s shader; keep it out of that entry point's calls",
                facts == all_but(HAS_BARRIERS) ? "has the scope Workgroup, and there are none"
                                               : "is not allowed",
                spvb_stage_name(stage));
}

/* Follows the calls from the entry point to the instruction that has one of the facts. */
static void refuse_culprit(const search *find, const spvb_stage *stage, unsigned forbidden)
{
    spvb_id next = stage->function;

    for (uint32_t depth = 0; next && depth <= find->calls.nodes.count; depth++) {
        const spvb_instruction *function = spvb_lookup(find->module, next);

        next = SPVB_NO_ID;
        SPVB_EACH_IN_FUNCTION (find->module, function, each) {
            spvb_id variable = used_variable(find, each, forbidden);
            if (variable) {
                refuse_variable(find, stage, each, variable);
            }
            if (facts_of_opcode(find, each) & forbidden) {
                refuse_opcode(find, stage, each);
            }
            if (each->opcode == SpvOpFunctionCall &&
                (spvb_find_call_node(&find->calls, each->operands[0])->facts & forbidden)) {
                next = each->operands[0];
            }
        }
    }
}

static unsigned forbidden_in(const spvb_stage *stage)
{
    bool lacks_quads = (stage->bit & SPVB_WORKGROUPS) && !stage->has_derivative_groups;

    return stage->bit | (lacks_quads ? TAKES_DERIVATIVES : 0);
}

static bool watch(search *find, uint32_t opcode)
{
    find->watched[opcode / 64] |= UINT64_C(1) << opcode % 64;
    return spvb_has_seen(find->module, opcode);
}

/* Whether the module has any instruction or variable that may bring one of the facts `wanted`. Few
 * have, and only those are walked. */
static bool find_suspects(search *find, unsigned wanted)
{
    bool has_any = false;

    if (all_but(HAS_BARRIERS) & wanted) {
        has_any = watch(find, SpvOpControlBarrier);
        has_any |= watch(find, SpvOpMemoryBarrier);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(opcodes); i++) {
        unsigned facts = facts_of_row(opcodes[i]);
        for (uint32_t opcode = opcodes[i].first; (facts & wanted) && opcode <= opcodes[i].last;
             opcode++) {
            has_any |= watch(find, opcode);
        }
    }
    SPVB_EACH (find->module, SPVB_SECTION_GLOBALS, each) {
        unsigned facts = each->opcode == SpvOpVariable && find->is_vulkan
                             ? facts_of_class(each->operands[0]) |
                                   facts_of_built_in(built_in_of(find->module, each->result))
                             : 0;
        if (facts & wanted) {
            find->of_variables =
                find->of_variables ? find->of_variables : SPVB_ID_TABLE(find->pass, uint32_t);
            find->of_variables[each->result] = facts;
        }
    }
    return has_any || find->of_variables;
}

static void inherit_facts(spvb_call_graph *calls)
{
    for (uint32_t i = 0; i < calls->nodes.count; i++) {
        spvb_order_callees_first(calls, calls->nodes.items[i]);
    }
    for (uint32_t i = 0; i < calls->order.count; i++) {
        spvb_call_node *caller = calls->order.items[i];
        for (uint32_t j = 0; j < caller->edges.count; j++) {
            caller->facts |= caller->edges.items[j]->facts;
        }
    }
}

void spvb_check_stage_code(spvb_pass *pass, spvb_stage *stages, uint32_t count)
{
    spvb_module *module = pass->module;
    search find = {pass, module, .calls.arena = &pass->scratch,
                   .is_vulkan = module->target->client == SPVB_CLIENT_VULKAN};
    unsigned wanted = USES_DEPTH;

    for (uint32_t i = 0; i < count; i++) {
        wanted |= forbidden_in(&stages[i]);
    }
    if (!count || !find_suspects(&find, wanted)) {
        return;
    }
    SPVB_EACH_FUNCTION (module, function) {
        read_function(&find, function, wanted);
    }
    inherit_facts(&find.calls);
    for (uint32_t i = 0; i < count; i++) {
        unsigned facts = spvb_call_node_of(&find.calls, stages[i].function)->facts;

        if (facts & forbidden_in(&stages[i])) {
            refuse_culprit(&find, &stages[i], forbidden_in(&stages[i]));
        }
        stages[i].writes_depth = facts & USES_DEPTH;
    }
}
