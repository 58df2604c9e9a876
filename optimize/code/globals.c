/* Gathers what the optimizer must know of the module outside of its functions: modes, capabilities,
 * decorations, and how each type is taken apart. */
#include "optimize/code/ir.h"

enum {
    /* A larger array is only split if some code builds it part by part. */
    MOST_SMALL_LEAVES = 16,
    MEMORY_MARKS = OPT_VOLATILE | OPT_COHERENT,
};

static void read_capability(optimizer *opt, SpvCapability capability)
{
    opt->arithmetic_widths[0] |= capability == SpvCapabilityFloat16 ? 16 : 0;
    opt->arithmetic_widths[1] |= capability == SpvCapabilityInt16 ? 16 : 0;
    opt->arithmetic_widths[1] |= capability == SpvCapabilityInt8 ? 8 : 0;
    opt->has_variable_pointers |= capability == SpvCapabilityVariablePointers ||
                                  capability == SpvCapabilityVariablePointersStorageBuffer ||
                                  capability == SpvCapabilityAddresses;
    /* A kernel is IEEE's by default, and with FloatControls2 any instruction may be. */
    opt->keeps_floats |= capability == SpvCapabilityKernel ||
                         capability == SpvCapabilityFloatControls2 ||
                         capability == SpvCapabilitySignedZeroInfNanPreserve ||
                         capability == SpvCapabilityDenormFlushToZero;
}

/* These built-ins change while an invocation runs, whether or not they are declared Volatile. */
static bool is_changing(SpvBuiltIn built_in)
{
    return built_in == SpvBuiltInHelperInvocation || built_in == SpvBuiltInRayTmaxKHR ||
           built_in == SpvBuiltInWarpIDNV || built_in == SpvBuiltInSMIDNV ||
           built_in == SpvBuiltInSubgroupSize || built_in == SpvBuiltInSubgroupLocalInvocationId ||
           (built_in >= SpvBuiltInSubgroupEqMask && built_in <= SpvBuiltInSubgroupLtMask);
}

static uint8_t mark_of(SpvDecoration decoration)
{
    switch (decoration) {
    case SpvDecorationNonUniform:
        return OPT_NON_UNIFORM;
    case SpvDecorationNoContraction:
        return OPT_PRECISE;
    case SpvDecorationRelaxedPrecision:
        return OPT_RELAXED;
    case SpvDecorationVolatile:
        return OPT_VOLATILE | OPT_DECORATED;
    case SpvDecorationCoherent:
        return OPT_COHERENT | OPT_DECORATED;
    case SpvDecorationNonWritable:
        return OPT_NON_WRITABLE | OPT_DECORATED;
    case SpvDecorationBufferBlock:
        return OPT_BUFFER_BLOCK | OPT_DECORATED;
    default:
        return OPT_DECORATED;
    }
}

static void read_decoration(optimizer *opt, const spvb_instruction *each)
{
    const uint32_t *operands = each->operands;
    uint8_t marks = OPT_DECORATED;

    if (each->opcode == SpvOpGroupDecorate || each->opcode == SpvOpGroupMemberDecorate) {
        /* A group's own decorations come before it, and were given to its id. */
        marks |= opt_global_of(opt, operands[0])->marks & ~OPT_NON_WRITABLE;
        for (uint32_t i = 1; i < each->count; i += each->opcode == SpvOpGroupDecorate ? 1 : 2) {
            opt_global_of(opt, operands[i])->marks |= marks;
        }
        return;
    }
    if (each->opcode == SpvOpMemberDecorate) {
        marks |= mark_of(operands[2]) & MEMORY_MARKS;
    } else if (each->opcode == SpvOpDecorate) {
        marks = mark_of(operands[1]);
        opt->has_aliasing |= operands[1] == SpvDecorationAliased;
    }
    opt->has_volatiles |= (marks & MEMORY_MARKS) != 0;
    if (each->count) {
        opt_global_of(opt, operands[0])->marks |= marks;
    }
}

/* A pointer may be declared after the type that holds it. */
static uint64_t leaves_of_part(const opt_global *part)
{
    return part->leaves ? part->leaves : 1;
}

static void read_struct(optimizer *opt, const spvb_instruction *type, opt_global *known)
{
    bool is_non_writable = true;
    uint64_t leaves = 0;

    for (uint32_t i = 0; i < type->count; i++) {
        const opt_global *member = opt_global_of(opt, type->operands[i]);
        leaves += leaves_of_part(member);
        known->marks |= member->marks & MEMORY_MARKS;
        known->is_opaque |= member->is_opaque;
        is_non_writable =
            is_non_writable && (known->marks & OPT_DECORATED) &&
            spvb_has_decoration(opt->module, type->result, i, SpvDecorationNonWritable);
    }
    known->marks |= is_non_writable ? OPT_NON_WRITABLE : 0;
    known->is_split = leaves && leaves <= OPT_MOST_LEAVES;
    known->leaves = known->is_split ? (uint32_t)leaves : 1;
}

static void read_sequence(optimizer *opt, const spvb_instruction *type, opt_global *known)
{
    const opt_global *element = opt_global_of(opt, type->operands[0]);
    uint64_t leaves = leaves_of_part(element) * spvb_part_count(opt->module, type->result);

    known->marks |= element->marks & ~OPT_DECORATED;
    known->is_opaque = element->is_opaque;
    known->is_storage_only = element->is_storage_only;
    known->is_split =
        leaves && leaves <= (known->is_built_by_parts ? OPT_MOST_LEAVES : MOST_SMALL_LEAVES);
    known->leaves = known->is_split ? (uint32_t)leaves : 1;
}

static void read_type(optimizer *opt, const spvb_instruction *type)
{
    opt_global *known = opt_global_of(opt, type->result);

    known->leaves = 1;
    switch (type->opcode) {
    case SpvOpTypeStruct:
        read_struct(opt, type, known);
        break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeMatrix:
        read_sequence(opt, type, known);
        break;
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        known->is_opaque = type->operands[0] != SpvStorageClassPhysicalStorageBuffer;
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        known->is_storage_only =
            type->operands[0] < 32 &&
            !(opt->arithmetic_widths[type->opcode == SpvOpTypeInt] & type->operands[0]);
        break;
    case SpvOpTypeVector:
        known->is_storage_only = opt_global_of(opt, type->operands[0])->is_storage_only;
        break;
    case SpvOpTypeBool:
    case SpvOpTypeCooperativeMatrixKHR:
        break;
    default:
        known->is_opaque = true;
    }
}

/* An input is constant unless it is a built-in that is not. */
static void read_variable(optimizer *opt, const spvb_instruction *variable)
{
    opt_global *known = opt_global_of(opt, variable->result);
    const opt_global *type = opt_global_of(opt, spvb_pointee(opt->module, variable->type));
    SpvStorageClass storage = variable->operands[0];
    bool is_constant = false;

    known->marks |= type->marks & ~OPT_DECORATED;
    if (storage == SpvStorageClassInput) {
        is_constant = !is_changing(spvb_decoration_value(
            opt->module, variable->result, SPVB_NO_MEMBER, SpvDecorationBuiltIn, SpvBuiltInMax));
    } else if (storage == SpvStorageClassUniform && !(known->marks & OPT_BUFFER_BLOCK)) {
        is_constant = variable->opcode == SpvOpVariable;
    } else if (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer) {
        is_constant = (known->marks & OPT_NON_WRITABLE) && !opt->has_aliasing;
    } else if (storage == SpvStorageClassUniformConstant) {
        /* On an image these two are about its texels, and not about the handle. */
        opt->has_volatile_images |= (known->marks & OPT_VOLATILE) != 0;
        known->marks &= ~MEMORY_MARKS;
        is_constant = true;
    } else {
        is_constant = storage == SpvStorageClassPushConstant ||
                      storage == SpvStorageClassShaderRecordBufferKHR;
    }
    known->marks = (known->marks & ~OPT_NON_WRITABLE) | (is_constant ? OPT_NON_WRITABLE : 0);
    if (variable->count > 1) {
        opt_global_of(opt, variable->operands[variable->count - 1])->is_shared = true;
    }
}

/* The type that an instruction puts together or indexes in a local variable, or SPVB_NO_ID. */
static spvb_id type_built_by(const spvb_module *module, const spvb_instruction *each)
{
    if (each->opcode == SpvOpCompositeInsert || each->opcode == SpvOpCompositeConstruct) {
        return each->type;
    }
    spvb_id base =
        opt_is_chain(each->opcode) ? spvb_value_type(module, each->operands[0]) : SPVB_NO_ID;
    SpvStorageClass storage = spvb_storage_class(module, base);
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate
               ? spvb_pointee(module, base)
               : SPVB_NO_ID;
}

/* Follows the indices of inserts and chains, and marks each type on the way. */
static void find_types_built_by_parts(optimizer *opt)
{
    spvb_module *module = opt->module;

    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
        spvb_id type = type_built_by(module, each);
        bool is_chain = opt_is_chain(each->opcode);
        uint32_t end = each->opcode == SpvOpCompositeConstruct ? 3 : each->count;

        for (uint32_t i = is_chain ? 1 : 2; type && i < end; i++) {
            uint64_t index = is_chain || i >= each->count ? 0 : each->operands[i];
            if (is_chain) {
                spvb_constant_bits(module, each->operands[i], &index);
            }
            opt_global_of(opt, type)->is_built_by_parts = true;
            type = spvb_part_type(module, type, (uint32_t)index);
        }
    }
}

void spvb_opt_read_globals(optimizer *opt)
{
    spvb_module *module = opt->module;

    opt->id_bound = module->definitions.count;
    opt->globals = SPVB_ID_TABLE(opt->pass, opt_global);
    opt->values = SPVB_ID_TABLE(opt->pass, opt_value);
    SPVB_EACH (module, SPVB_SECTION_CAPABILITIES, each) {
        read_capability(opt, each->operands[0]);
    }
    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, each) {
        read_decoration(opt, each);
    }
    if (spvb_has_seen(module, SpvOpTypeArray)) {
        find_types_built_by_parts(opt);
    }
    opt->globals[0] = (opt_global){.leaves = 1};
    SPVB_EACH_BETWEEN (module, spvb_marker(module, 0), spvb_marker(module, SPVB_SECTION_FUNCTIONS),
                       each) {
        opt->values[each->result] = each->result;
        if (each->result && !each->type &&
            (spvb_opcode_has(each->opcode, SPVB_IS_TYPE) || !spvb_grammar_opcode(each->opcode))) {
            read_type(opt, each);
        } else if (spvb_opcode_is_variable(each->opcode)) {
            read_variable(opt, each);
        } else if (each->opcode == SpvOpUndef) {
            opt_global_of(opt, each->type)->undefined = each->result;
        }
    }
    SPVB_EACH_FUNCTION (module, function) {
        opt->values[function->result] = function->result;
    }
}

uint32_t spvb_opt_leaves_before(const optimizer *opt, spvb_id type, uint32_t index)
{
    const spvb_instruction *definition = spvb_lookup(opt->module, type);
    uint32_t leaves = 0;

    if (definition->opcode != SpvOpTypeStruct) {
        return index * opt_global_of(opt, definition->operands[0])->leaves;
    }
    for (uint32_t i = 0; i < index; i++) {
        leaves += opt_global_of(opt, definition->operands[i])->leaves;
    }
    return leaves;
}
