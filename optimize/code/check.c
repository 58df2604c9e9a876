/* Checks what the optimizer relies on in the types of the code, and no more. Its input need not be
 * valid, and a function that fails here is left for the validator.
 *
 * What matters is wherever one value may come to stand for another, as a stored one does for a
 * load, and wherever a type is taken apart. Arithmetic is not checked: the evaluator takes any. */
#include "optimize/code/ir.h"

#include <spirv/unified1/GLSL.std.450.h>

enum {
    /* Two types that share their parts may have exponentially many pairs to compare. */
    MOST_COMPARED_PARTS = 1 << 16,
};

static const spvb_instruction *definition_of(const optimizer *opt, spvb_id id)
{
    return spvb_lookup(opt->module, id);
}

static bool is_type(const optimizer *opt, spvb_id id)
{
    return id && opt_global_of(opt, id)->leaves;
}

static bool is_vector(const optimizer *opt, spvb_id type)
{
    return definition_of(opt, type)->opcode == SpvOpTypeVector;
}

static bool is_scalar(const optimizer *opt, spvb_id type)
{
    SpvOp opcode = definition_of(opt, type)->opcode;

    return opcode == SpvOpTypeBool || opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat;
}

static bool has_lanes(const optimizer *opt, spvb_id type)
{
    return is_vector(opt, type) || definition_of(opt, type)->opcode == SpvOpTypeVectorIdEXT;
}

static spvb_id lane_type(const optimizer *opt, spvb_id type)
{
    return has_lanes(opt, type) ? definition_of(opt, type)->operands[0] : type;
}

/* SPVB_NO_ID if there is no such part. A type whose length is not known has every one. */
static spvb_id part_at(const optimizer *opt, spvb_id type, uint32_t index)
{
    uint32_t count = spvb_part_count(opt->module, type);

    return index < count || !count ? spvb_part_type(opt->module, type, index) : SPVB_NO_ID;
}

/* For a construct, or a constant. Only a construct of a vector may have vectors among its parts. */
static bool makes_up(const optimizer *opt, spvb_id type, spvb_words parts, bool joins_vectors)
{
    size_t found = 0;

    for (uint32_t i = 0; i < parts.count; i++) {
        spvb_id given = opt_type_of(opt, parts.data[i]);
        bool is_joined = joins_vectors && is_vector(opt, given);

        if (!given ||
            (is_joined ? lane_type(opt, given) : given) != spvb_part_type(opt->module, type, i)) {
            return false;
        }
        found += is_joined ? spvb_part_count(opt->module, given) : 1;
    }
    uint32_t count = spvb_part_count(opt->module, type);
    return found == count || !count;
}

/* The initializer of a variable is written to its slots as it is. */
static bool is_variable(const optimizer *opt, spvb_id type, spvb_words operands)
{
    spvb_id pointee = spvb_pointee(opt->module, type);

    if (!is_type(opt, pointee) || spvb_storage_class(opt->module, type) != operands.data[0]) {
        return false;
    }
    return operands.count == 1 ||
           (operands.data[1] < OPT_FIRST_NODE && opt_type_of(opt, operands.data[1]) == pointee &&
            spvb_storage_class(opt->module, pointee) != SpvStorageClassPrivate);
}

/* 0 if a part is no sound type that comes earlier. A pointer may come later. */
static uint32_t depth_of_type(const optimizer *opt, const spvb_instruction *type,
                              const uint16_t *depths)
{
    spvb_id first = spvb_part_type(opt->module, type->result, 0);
    uint32_t count = type->opcode == SpvOpTypeStruct ? type->count : first != SPVB_NO_ID;
    uint32_t deepest = 0;

    if ((type->opcode == SpvOpTypeVector && !(is_scalar(opt, first) && type->operands[1])) ||
        (type->opcode == SpvOpTypeMatrix && !(is_vector(opt, first) && type->operands[1]))) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        spvb_id part = type->operands[i];
        uint32_t depth = spvb_is_pointer(opt->module, part) ? 1
                         : part < opt->id_bound             ? depths[part]
                                                            : 0;
        if (!depth) {
            return 0;
        }
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest < SPVB_LIMIT_TYPE_DEPTH ? deepest + 1 : 0;
}

static bool are_usable(const optimizer *opt, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] >= opt->id_bound || !opt->values[ids[i]]) {
            return false;
        }
    }
    return true;
}

static bool is_sound_value(const optimizer *opt, const spvb_instruction *value)
{
    spvb_id type = value->type;

    switch (value->opcode) {
    case SpvOpVariable:
        return is_variable(opt, type, spvb_words_of(value)) &&
               are_usable(opt, value->operands + 1, value->count - 1U);
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return are_usable(opt, value->operands, value->count) &&
               makes_up(opt, type, spvb_words_of(value), false);
    case SpvOpConstantCompositeReplicateEXT:
    case SpvOpSpecConstantCompositeReplicateEXT:
        for (uint32_t i = 0; i == 0 || i < definition_of(opt, type)->count; i++) {
            if (opt_type_of(opt, value->operands[0]) != spvb_part_type(opt->module, type, i)) {
                return false;
            }
        }
        return are_usable(opt, value->operands, 1);
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
        return is_scalar(opt, type);
    default:
        return true;
    }
}

void spvb_opt_check_globals(optimizer *opt)
{
    spvb_module *module = opt->module;
    uint16_t *depths = SPVB_ID_TABLE(opt->pass, uint16_t);

    SPVB_EACH_BETWEEN (module, spvb_marker(module, 0), spvb_marker(module, SPVB_SECTION_FUNCTIONS),
                       each) {
        opt_global *known = opt_global_of(opt, each->result);
        bool is_sound = true;

        if (is_type(opt, each->result)) {
            depths[each->result] = (uint16_t)depth_of_type(opt, each, depths);
            is_sound = depths[each->result];
        } else if (each->type) {
            is_sound =
                each->type < opt->id_bound && depths[each->type] && is_sound_value(opt, each);
        }
        if (!is_sound) {
            *known = (opt_global){.is_shared = true};
            opt->values[each->result] = 0;
        }
    }
}

static spvb_id operand_type(const optimizer *opt, const opt_node *node, uint32_t index)
{
    return opt_type_of(opt, node->operands[index]);
}

static bool have_result_type(const optimizer *opt, const opt_node *node, uint32_t first,
                             uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (operand_type(opt, node, i) != node->type) {
            return false;
        }
    }
    return true;
}

/* Until it is inlined, HLSL may pass a pointer of another storage class than the parameter has. */
static bool stands_for(const optimizer *opt, spvb_id given, spvb_id wanted)
{
    spvb_id pointee = given == wanted ? SPVB_NO_ID : spvb_pointee(opt->module, given);

    return given == wanted ||
           (pointee && pointee == spvb_pointee(opt->module, wanted) &&
            opt_global_of(opt, given)->is_opaque == opt_global_of(opt, wanted)->is_opaque);
}

/* A load or a store. The ids among its memory operands, from `rest` on, are constants. */
static bool is_access(const optimizer *opt, const opt_node *node, spvb_id type, uint32_t rest)
{
    const spvb_instruction *pointer = definition_of(opt, operand_type(opt, node, 0));

    for (uint32_t i = rest; i < node->count; i++) {
        if (opt_is_value(node, i) && spvb_is_pointer(opt->module, operand_type(opt, node, i))) {
            return false;
        }
    }
    return pointer->opcode == SpvOpTypePointer ? type && pointer->operands[1] == type
                                               : pointer->opcode == SpvOpTypeUntypedPointerKHR;
}

static bool is_chain(const optimizer *opt, const opt_node *chain)
{
    spvb_id base = operand_type(opt, chain, 0);
    spvb_id type = spvb_pointee(opt->module, base);

    for (uint32_t i = 1; i < chain->count; i++) {
        const spvb_instruction *whole = definition_of(opt, type);
        opt_value index = chain->operands[i];
        uint64_t bits = 0;

        if (spvb_opcode_of(opt->module, opt_type_of(opt, index)) != SpvOpTypeInt ||
            (whole->opcode == SpvOpTypeStruct &&
             !(spvb_constant_bits(opt->module, index, &bits) && bits < whole->count))) {
            return false;
        }
        type = whole->opcode == SpvOpTypeNodePayloadArrayAMDX
                   ? whole->operands[0]
                   : spvb_part_type(opt->module, type, (uint32_t)bits);
    }
    return is_type(opt, type) && type == spvb_pointee(opt->module, chain->type) &&
           opt_global_of(opt, base)->is_opaque == opt_global_of(opt, chain->type)->is_opaque;
}

/* Whether the literals behind operand `whole` lead to a part of this type. */
static bool leads_to(const optimizer *opt, const opt_node *node, uint32_t whole, spvb_id part)
{
    spvb_id type = operand_type(opt, node, whole);

    for (uint32_t i = whole + 1; i < node->count; i++) {
        type = part_at(opt, type, node->operands[i]);
    }
    return type && type == part;
}

static bool has_lanes_of(const optimizer *opt, spvb_id vector, spvb_id lane)
{
    return has_lanes(opt, vector) && lane_type(opt, vector) == lane;
}

static bool is_shuffle(const optimizer *opt, const opt_node *node)
{
    spvb_id lane = spvb_part_type(opt->module, node->type, 0);

    if (!is_vector(opt, node->type)) {
        return has_lanes(opt, node->type);
    }
    for (uint32_t i = 0; i < 2; i++) {
        spvb_id type = operand_type(opt, node, i);
        if (!is_vector(opt, type) || lane_type(opt, type) != lane) {
            return false;
        }
    }
    return node->count == 2 + spvb_part_count(opt->module, node->type);
}

static bool match_logically(const optimizer *opt, spvb_id one, spvb_id other, uint32_t *steps)
{
    const spvb_instruction *first = definition_of(opt, one);
    const spvb_instruction *second = definition_of(opt, other);
    bool is_struct = first->opcode == SpvOpTypeStruct;

    if (one == other) {
        return true;
    }
    if (first->opcode != second->opcode || !(is_struct || first->opcode == SpvOpTypeArray) ||
        spvb_part_count(opt->module, one) != spvb_part_count(opt->module, other) ||
        ++*steps > MOST_COMPARED_PARTS) {
        return false;
    }
    for (uint32_t i = 0; i < (is_struct ? first->count : 1U); i++) {
        if (!match_logically(opt, first->operands[i], second->operands[i], steps)) {
            return false;
        }
    }
    return true;
}

static bool is_call(const optimizer *opt, const opt_node *call)
{
    const spvb_instruction *each = definition_of(opt, call->operands[0]);
    uint32_t count = 1;

    if (each->opcode != SpvOpFunction || each->type != call->type) {
        return false;
    }
    for (; each->opcode != SpvOpLabel && each->opcode != SpvOpFunctionEnd;
         each = spvb_after(opt->module, each)) {
        if (each->opcode == SpvOpFunctionParameter &&
            (count == call->count ||
             !stands_for(opt, operand_type(opt, call, count++), each->type))) {
            return false;
        }
    }
    return count == call->count;
}

static bool is_selector(const optimizer *opt, const opt_node *construct)
{
    return !construct->count ||
           spvb_opcode_of(opt->module, operand_type(opt, construct, 0)) ==
               (construct->construct->kind == OPT_IF ? SpvOpTypeBool : SpvOpTypeInt);
}

/* Only the value that it describes may be a pointer to a variable. */
static bool is_description(const optimizer *opt, const opt_node *node)
{
    for (uint32_t i = 2; i < node->count; i++) {
        if (i != 3 && node->operands[i] >= OPT_FIRST_NODE &&
            (i < 5 || !is_scalar(opt, operand_type(opt, node, i)))) {
            return false;
        }
    }
    return true;
}

bool spvb_opt_is_well_typed(const optimizer *opt, const opt_node *node)
{
    spvb_words operands = {node->operands, node->count};
    spvb_id type = node->type;

    if (!opt_global_of(opt, type)->leaves) {
        return false;
    }
    switch (node->opcode) {
    case SpvOpVariable:
        return node->operands[0] == SpvStorageClassFunction && is_variable(opt, type, operands);
    case SpvOpLoad:
        return is_access(opt, node, type, 1);
    case SpvOpStore:
        return is_access(opt, node, operand_type(opt, node, 1), 2);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return is_chain(opt, node);
    case SpvOpCompositeExtract:
        return leads_to(opt, node, 0, type);
    case SpvOpCompositeInsert:
        return have_result_type(opt, node, 1, 2) &&
               leads_to(opt, node, 1, operand_type(opt, node, 0));
    case SpvOpCompositeConstruct:
        return makes_up(opt, type, operands, has_lanes(opt, type));
    case SpvOpVectorShuffle:
        return is_shuffle(opt, node);
    case SpvOpVectorExtractDynamic:
        return has_lanes_of(opt, operand_type(opt, node, 0), type);
    case SpvOpVectorInsertDynamic:
        return have_result_type(opt, node, 0, 1) &&
               has_lanes_of(opt, type, operand_type(opt, node, 1));
    case SpvOpCopyObject:
        return stands_for(opt, operand_type(opt, node, 0), type);
    case SpvOpCopyLogical:
        return match_logically(opt, operand_type(opt, node, 0), type, &(uint32_t){0});
    case SpvOpPhi:
    case SpvOpLogicalNot:
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
        return have_result_type(opt, node, 0, node->count);
    case SpvOpSelect:
        return have_result_type(opt, node, 1, 3) &&
               spvb_opcode_of(opt->module, lane_type(opt, operand_type(opt, node, 0))) ==
                   SpvOpTypeBool;
    case SpvOpExtInst:
        return node->effects || node->operands[1] != GLSLstd450FMix ||
               have_result_type(opt, node, 2, 4);
    case SpvOpFunctionCall:
        return is_call(opt, node);
    case SpvOpReturnValue:
        return operand_type(opt, node, 0) == opt->function->header->type;
    case OPT_CONSTRUCT:
        return is_selector(opt, node);
    case OPT_DEBUG:
        return is_description(opt, node);
    default:
        return true;
    }
}
