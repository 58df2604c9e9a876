/* Says whether a module breaks a rule on references, in one walk that looks at little more than
 * each instruction's type. Most modules break none, and this is all that they pay.
 *
 * A valid module must come back as it is, so for a loaded one the rules are the validator's. That
 * lets a function return an image, for example, which drivers do not all take. For a module that
 * was built, the rules are the specification's: a resource is loaded, passed and used, no more. */
#include "postprocess/extensions.h"
#include "postprocess/tracing/tracing.h"

typedef struct survey {
    spvb_tracer *tracer;
    spvb_module *module;
    unsigned lawless;  /* The kinds that variable pointers do not cover. */
    unsigned unstored; /* SPVB_RESOURCES if they may not be stored. */
    unsigned unmoved;  /* SPVB_RESOURCES if they may not be returned or put in arrays either. */
    unsigned broken;
    bool has_stored_references; /* Some pointer's type leads to one that is no descriptor. */

    /* A value -> an OpSampledImage that it may be. */
    spvb_map combinations;
    SPVB_ARRAY(const spvb_instruction *) sampled_choices;
} survey;

static unsigned kind_of_pointer(SpvStorageClass storage)
{
    switch (storage) {
    case SpvStorageClassStorageBuffer:
        return SPVB_BUFFER_POINTERS;
    case SpvStorageClassWorkgroup:
        return SPVB_WORKGROUP_POINTERS;
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassCodeSectionINTEL:
        return 0;
    default:
        return SPVB_OTHER_POINTERS;
    }
}

bool spvb_is_passable_class(SpvStorageClass storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassWorkgroup || storage == SpvStorageClassAtomicCounter ||
           storage == SpvStorageClassShaderRecordBufferKHR || spvb_has_descriptors(storage);
}

static unsigned kinds_of_value(const survey *scan, spvb_id value)
{
    return spvb_kinds_in(scan->tracer, spvb_value_type(scan->module, value));
}

static unsigned kinds_of_struct(survey *scan, const spvb_instruction *type)
{
    unsigned kinds = 0;

    for (uint32_t i = 0; i < type->count; i++) {
        kinds |= spvb_kinds_in(scan->tracer, type->operands[i]);
    }
    /* The layout of a descriptor heap is a struct of resources. */
    if (kinds && !(scan->module->was_loaded &&
                   spvb_declares_capability(scan->tracer->pass, SpvCapabilityDescriptorHeapEXT))) {
        scan->broken |= kinds & (scan->unstored | (scan->module->was_loaded ? 0 : scan->lawless));
    }
    return kinds;
}

static unsigned kinds_of_type(survey *scan, const spvb_instruction *type)
{
    switch (type->opcode) {
    case SpvOpTypePointer:
        scan->has_stored_references |= spvb_kinds_in(scan->tracer, type->operands[1]) &&
                                       !spvb_has_descriptors(type->operands[0]);
        return kind_of_pointer(type->operands[0]);
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
        return spvb_declares_capability(scan->tracer->pass, SpvCapabilityBindlessTextureNV)
                   ? 0
                   : SPVB_RESOURCES;
    case SpvOpTypeAccelerationStructureKHR:
        return SPVB_RESOURCES;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return spvb_kinds_in(scan->tracer, type->operands[0]);
    case SpvOpTypeStruct:
        return kinds_of_struct(scan, type);
    default:
        return 0;
    }
}

/* The kinds that an OpSampledImage makes a value unfit to leave its block as. */
static unsigned if_combined(const survey *scan, spvb_id value)
{
    return spvb_map_get_pointer(&scan->combinations, value) ? SPVB_RESOURCES : 0;
}

static void inherit_combination(survey *scan, spvb_id to, spvb_id from)
{
    void *combination = spvb_map_get_pointer(&scan->combinations, from);

    if (combination) {
        spvb_map_set_pointer(scan->tracer->arena, &scan->combinations, to, combination);
    }
}

static uint32_t first_input(const spvb_instruction *choice)
{
    return choice->opcode == SpvOpSelect;
}

static uint32_t input_step(const spvb_instruction *choice)
{
    return choice->opcode == SpvOpPhi ? 2 : 1;
}

static unsigned broken_by_choice(survey *scan, const spvb_instruction *choice, unsigned kinds)
{
    SpvOp type = spvb_opcode_of(scan->module, choice->type);

    if (type == SpvOpTypeSampledImage) {
        for (uint32_t i = first_input(choice); i < choice->count; i += input_step(choice)) {
            inherit_combination(scan, choice->result, choice->operands[i]);
        }
        SPVB_PUSH(scan->tracer->arena, &scan->sampled_choices, choice);
        return 0;
    }
    bool is_overlooked =
        choice->opcode == SpvOpPhi && type != SpvOpTypeImage && type != SpvOpTypeSampler;
    return kinds & (scan->lawless | (is_overlooked ? scan->unmoved : SPVB_RESOURCES));
}

/* Whether all inputs combine one image with one sampler. That is left to `sampled-image`. */
static bool is_trivial_choice(const survey *scan, const spvb_instruction *choice)
{
    const spvb_instruction *whole = spvb_map_get_pointer(&scan->combinations, choice->result);

    for (uint32_t i = first_input(choice); i < choice->count; i += input_step(choice)) {
        const spvb_instruction *input =
            spvb_map_get_pointer(&scan->combinations, choice->operands[i]);
        if (!input || !whole || input->operands[0] != whole->operands[0] ||
            input->operands[1] != whole->operands[1]) {
            return false;
        }
    }
    return true;
}

static unsigned broken_by_argument(const survey *scan, spvb_id argument, spvb_id parameter_type)
{
    const spvb_instruction *source = spvb_lookup(scan->module, argument);
    unsigned kinds = spvb_kinds_in(scan->tracer, source->type);

    if (!kinds) {
        return 0;
    }
    if (source->type != parameter_type) {
        return kinds;
    }
    if (!spvb_is_pointer(scan->module, source->type)) {
        return if_combined(scan, argument);
    }
    SpvStorageClass storage = spvb_storage_class(scan->module, source->type);
    bool is_whole = source->opcode == SpvOpVariable || source->opcode == SpvOpFunctionParameter ||
                    storage == SpvStorageClassUniformConstant;
    return is_whole && spvb_is_passable_class(storage) ? 0 : kinds & scan->lawless;
}

static unsigned broken_by_call(const survey *scan, const spvb_instruction *call)
{
    const spvb_instruction *callee = spvb_lookup(scan->module, call->operands[0]);
    const spvb_instruction *signature = spvb_lookup(scan->module, callee->operands[1]);
    unsigned broken = 0;

    if (callee->opcode != SpvOpFunction || signature->opcode != SpvOpTypeFunction) {
        return 0;
    }
    for (uint32_t i = 1; i < call->count && i < signature->count; i++) {
        broken |= broken_by_argument(scan, call->operands[i], signature->operands[i]);
    }
    return broken;
}

static unsigned broken_by_step(const survey *scan, const spvb_instruction *step, unsigned kinds)
{
    spvb_id base = spvb_value_type(scan->module, step->operands[0]);
    bool lacks_stride =
        kinds == SPVB_BUFFER_POINTERS &&
        !spvb_has_decoration(scan->module, base, SPVB_NO_MEMBER, SpvDecorationArrayStride) &&
        !spvb_has_decoration(scan->module, base, SPVB_NO_MEMBER, SpvDecorationArrayStrideIdEXT);

    return lacks_stride ? kinds : kinds & scan->lawless;
}

/* For an instruction whose result has references of `kinds`. */
static unsigned broken_by_result(survey *scan, spvb_instruction *each, unsigned kinds)
{
    spvb_module *module = scan->module;

    switch (each->opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return spvb_opcode_of(module, each->operands[0]) == SpvOpUndef ? kinds & scan->lawless : 0;
    case SpvOpUndef:
        return module->was_loaded ? 0 : kinds & (scan->lawless | SPVB_RESOURCES);
    case SpvOpVariable:
        return spvb_kinds_in(scan->tracer, spvb_pointee(module, each->type)) & scan->lawless;
    case SpvOpLoad:
        return kinds & (scan->lawless | (spvb_is_array(module, each->type) ? scan->unmoved : 0));
    case SpvOpSampledImage:
        spvb_map_set_pointer(scan->tracer->arena, &scan->combinations, each->result, each);
        return 0;
    case SpvOpCopyObject:
        inherit_combination(scan, each->result, each->operands[0]);
        return spvb_value_type(module, each->operands[0]) == each->type ? 0 : kinds;
    case SpvOpPhi:
    case SpvOpSelect:
        return broken_by_choice(scan, each, kinds);
    case SpvOpPtrAccessChain:
        return broken_by_step(scan, each, kinds);
    case SpvOpFunction:
        return kinds & (scan->lawless | scan->unmoved);
    case SpvOpConstantNull:
        return kinds & (scan->lawless | SPVB_RESOURCES);
    case SpvOpCompositeExtract:
        return spvb_is_pointer(module, each->type) ? kinds : kinds & scan->unmoved;
    case SpvOpCompositeConstruct:
    case SpvOpCompositeInsert:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: {
        unsigned broken = kinds & (SPVB_POINTERS | scan->unmoved);
        SPVB_EACH_ID (module, each, part) {
            broken |= if_combined(scan, *part.word);
        }
        return broken;
    }
    case SpvOpBitcast:
    case SpvOpConvertUToPtr:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
    case SpvOpFreezeKHR:
        return kinds | kinds_of_value(scan, each->operands[0]);
    case SpvOpSpecConstantOp:
    case SpvOpPoisonKHR:
        return kinds;
    default:
        return 0;
    }
}

static unsigned broken_by_operands(const survey *scan, const spvb_instruction *each)
{
    switch (each->opcode) {
    case SpvOpStore:
        if (!scan->has_stored_references) {
            return 0;
        }
        return (kinds_of_value(scan, each->operands[1]) & (scan->lawless | scan->unstored)) |
               if_combined(scan, each->operands[1]);
    case SpvOpCopyMemory: {
        spvb_id copied =
            spvb_pointee(scan->module, spvb_value_type(scan->module, each->operands[0]));
        return spvb_kinds_in(scan->tracer, copied) & scan->unmoved;
    }
    case SpvOpFunctionCall:
        return broken_by_call(scan, each);
    case SpvOpReturnValue:
        return if_combined(scan, each->operands[0]);
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
        return kinds_of_value(scan, each->operands[0]) & scan->lawless;
    case SpvOpBitcast:
    case SpvOpConvertPtrToU:
        return kinds_of_value(scan, each->operands[0]);
    default:
        return 0;
    }
}

static unsigned variable_pointers_of(const spvb_pass *pass)
{
    if (spvb_declares_capability(pass, SpvCapabilityVariablePointers)) {
        return SPVB_BUFFER_POINTERS | SPVB_WORKGROUP_POINTERS;
    }
    return spvb_declares_capability(pass, SpvCapabilityVariablePointersStorageBuffer)
               ? SPVB_BUFFER_POINTERS
               : 0;
}

unsigned spvb_broken_rules(spvb_tracer *tracer)
{
    spvb_module *module = tracer->module;
    bool is_vulkan = module->target->client == SPVB_CLIENT_VULKAN;
    survey scan = {.tracer = tracer,
                   .module = module,
                   .lawless = SPVB_POINTERS & ~variable_pointers_of(tracer->pass),
                   .unstored = is_vulkan || !module->was_loaded ? SPVB_RESOURCES : 0,
                   .unmoved = module->was_loaded ? 0 : SPVB_RESOURCES};
    uint8_t *kinds_of = tracer->kinds = SPVB_ID_TABLE(tracer->pass, uint8_t);

    tracer->id_bound = module->definitions.count;
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (!each->type) {
            kinds_of[each->result] = (uint8_t)kinds_of_type(&scan, each);
        } else if (kinds_of[each->type]) {
            scan.broken |= broken_by_result(&scan, each, kinds_of[each->type]);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
        if (kinds_of[each->type]) {
            scan.broken |= broken_by_result(&scan, each, kinds_of[each->type]);
        }
        scan.broken |= broken_by_operands(&scan, each);
    }
    for (uint32_t i = 0; i < scan.sampled_choices.count; i++) {
        scan.broken |= is_trivial_choice(&scan, scan.sampled_choices.items[i]) ? 0 : SPVB_RESOURCES;
    }
    tracer->traced_kinds = scan.lawless | scan.broken | SPVB_RESOURCES;
    return scan.broken;
}
