/* The steps of a split, and the walk that hands each instruction to its rule. */
#include "analysis/effects.h"
#include "postprocess/split/buffer_layouts.h"
#include "postprocess/split/debug_types.h"
#include "postprocess/split/loads_and_stores.h"
#include "postprocess/split/pieces.h"
#include "postprocess/split/sweep.h"

#include <stdio.h>

enum {
    HELD_TRAITS = SPVB_HOLDS_REPLACED | SPVB_HOLDS_BOOL_MATRIX | SPVB_HOLDS_WIDE_VECTOR,
    TYPE_TRAITS = SPVB_SPLIT | SPVB_REPLACED | HELD_TRAITS | SPVB_POINTS_AT_REPLACED,
};

static unsigned traits_of(const spvb_split *split, spvb_id id)
{
    return id < split->traits.count ? split->traits.items[id] : 0;
}

void spvb_add_traits(spvb_split *split, spvb_id id, unsigned traits)
{
    while (split->traits.count <= id) {
        SPVB_PUSH(&split->pass->scratch, &split->traits, 0);
    }
    split->traits.items[id] |= traits;
}

static void check_size(spvb_split *split, const spvb_instruction *type)
{
    spvb_shape shape = spvb_shape_of(split->module, type->result);
    uint64_t elements = (uint64_t)spvb_lane_count(shape) * (shape.columns ? shape.columns : 1);

    if (!shape.kind || !type->operands[1]) {
        spvb_refuse(split->pass, type, "is a %s that is empty, or not made of scalars",
                    split->rules->noun);
    }
    if (elements > SPVB_LIMIT_ELEMENTS) {
        spvb_fail_at(split->module, SPVB_ERROR_LIMIT, type,
                     "is past the limit of %u elements in a %s", SPVB_LIMIT_ELEMENTS,
                     split->rules->noun);
    }
}

static unsigned classify(spvb_split *split, spvb_instruction *type)
{
    if (type->opcode == SpvOpTypePointer) {
        bool is_affected = spvb_has_trait(split, type->operands[1], SPVB_HOLDS_REPLACED);
        return is_affected ? SPVB_POINTS_AT_REPLACED | SPVB_REMOVABLE : 0;
    }
    unsigned traits = split->rules->classify(split, type);

    if (traits & SPVB_REPLACED) {
        check_size(split, type);
        traits |= SPVB_HOLDS_REPLACED;
    }
    SPVB_EACH_ID (split->module, type, part) {
        traits |= traits_of(split, *part.word) & HELD_TRAITS;
    }
    return traits & SPVB_HOLDS_REPLACED ? traits | SPVB_REMOVABLE : traits;
}

spvb_split spvb_start_split(spvb_pass *pass, const spvb_split_rules *rules)
{
    spvb_split split = {.pass = pass,
                        .module = pass->module,
                        .rules = rules,
                        .first_new_id = pass->module->definitions.count};

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, each) {
        if (spvb_opcode_has(each->opcode, SPVB_IS_TYPE)) {
            spvb_add_traits(&split, each->result, classify(&split, each));
        }
    }
    return split;
}

void spvb_refuse_stage_variables(spvb_split *split, unsigned trait, const char *holds)
{
    SPVB_EACH (split->module, SPVB_SECTION_GLOBALS, each) {
        bool is_stage_variable =
            each->opcode == SpvOpVariable && (each->operands[0] == SpvStorageClassInput ||
                                              each->operands[0] == SpvStorageClassOutput);
        if (is_stage_variable &&
            spvb_has_trait(split, spvb_pointee(split->module, each->type), trait)) {
            spvb_refuse(split->pass, each, "is a stage variable and holds %s", holds);
        }
    }
}

void spvb_refuse_operation(spvb_split *split, const char *format, ...)
{
    char reason[SPVB_MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    spvb_refuse(split->pass, split->current, "%s%s",
                spvb_wrapped_name(split->module, split->current).text, reason);
}

void spvb_refuse_shapes(spvb_split *split)
{
    spvb_refuse_operation(split, "has %s shapes that do not fit each other", split->rules->noun);
}

/* The traits of an instruction's type, its operands and their types. Ask before replacements are
 * applied, which may turn a vector of one lane into a scalar that has no traits. */
static unsigned traits_around(const spvb_split *split, spvb_instruction *instruction)
{
    unsigned traits = traits_of(split, instruction->type);

    SPVB_EACH_OPERAND (split->module, instruction, operand) {
        if (spvb_kind_is_id(operand.kind) || operand.kind == SPVB_KIND_UNKNOWN) {
            traits |= traits_of(split, *operand.word) |
                      traits_of(split, spvb_value_type(split->module, *operand.word));
        }
    }
    return traits & (TYPE_TRAITS | SPVB_ELIMINATED);
}

/* Whether it passes values on without looking inside, and so works unchanged on an array. */
static bool treats_values_as_opaque(const spvb_split *split, const spvb_operation *operation)
{
    switch (operation->opcode) {
    case SpvOpConstantNull:
    case SpvOpFunction:
    case SpvOpFunctionCall:
    case SpvOpFunctionParameter:
    case SpvOpPoisonKHR:
    case SpvOpReturnValue:
    case SpvOpUndef:
        return true;
    case SpvOpSelect:
        return spvb_is_one_lane(split, spvb_value_type(split->module, operation->operands.data[0]));
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
    case SpvOpVectorShuffle:
        return false;
    default:
        return (spvb_opcode_effects(operation->opcode) & SPVB_FORWARDS_BITS) ||
               spvb_set_is_debug_or_non_semantic(operation->set);
    }
}

/* Whether the last index of a path picks the only lane of a vector. That index must go when the
 * vector becomes a scalar. */
static bool ends_in_single_lane(const spvb_split *split, spvb_id composite, spvb_words path)
{
    spvb_id type = spvb_value_type(split->module, composite);

    for (size_t i = 0; i + 1 < path.count; i++) {
        type = spvb_part_type(split->module, type, path.data[i]);
    }
    return path.count && spvb_is_one_lane(split, type);
}

static spvb_id rewrite_extract(spvb_split *split, const spvb_operation *extract)
{
    spvb_id value = extract->operands.data[0];
    spvb_words path = spvb_words_from(extract->operands, 1);

    path.count -= ends_in_single_lane(split, value, path);
    if (path.count && value < split->first_new_id) {
        split->current->count -= extract->operands.count - 1 - path.count;
        return split->current->result;
    }
    for (size_t i = 0; i < path.count; i++) {
        value = spvb_extract_part(split, value, path.data[i]);
    }
    return value;
}

static spvb_id rewrite_insert(spvb_split *split, const spvb_operation *insert)
{
    spvb_words path = spvb_words_from(insert->operands, 2);

    if (!ends_in_single_lane(split, insert->operands.data[1], path)) {
        return split->current->result;
    }
    split->current->count--;
    return path.count == 1 ? insert->operands.data[0] : split->current->result;
}

static spvb_id rewrite_value(spvb_split *split, const spvb_operation *operation)
{
    bool has_rules = operation->traits & (SPVB_SPLIT | SPVB_REPLACED | SPVB_ELIMINATED);
    spvb_id value = has_rules ? split->rules->rewrite(split, operation) : SPVB_NO_ID;

    if (value) {
        return value;
    }
    if (operation->opcode == SpvOpCompositeExtract) {
        return rewrite_extract(split, operation);
    }
    if (operation->opcode == SpvOpCompositeInsert) {
        return rewrite_insert(split, operation);
    }
    bool becomes_array = operation->traits & SPVB_REPLACED && operation->traits & SPVB_SPLIT;
    if (becomes_array && !treats_values_as_opaque(split, operation)) {
        spvb_refuse_operation(split, "cannot take or give a %s that the target lacks",
                              split->rules->noun);
    }
    return split->current->result;
}

void spvb_replace_current(spvb_split *split, spvb_id value)
{
    spvb_instruction *current = split->current;

    if (value != current->result) {
        /* Its users, which come later, find the traits by its type. A removed id has none, so it
         * takes them over itself. */
        spvb_add_traits(split, current->result, traits_of(split, current->type) & TYPE_TRAITS);
        spvb_replace(split->module, current, value);
        spvb_note_change(split->pass, "instructions rewritten");
    }
}

static void visit(spvb_split *split, spvb_instruction *instruction)
{
    unsigned traits = traits_around(split, instruction);

    spvb_apply_replacements(split->module, instruction);
    if (!traits) {
        return;
    }
    spvb_operation operation = spvb_operation_of(split->module, instruction);
    operation.traits = traits;
    split->current = instruction;
    spvb_work_on(split->module, instruction);

    if (!spvb_rewrite_access(split, &operation)) {
        spvb_replace_current(split, rewrite_value(split, &operation));
    }
}

static void rewrite_code(spvb_split *split)
{
    spvb_module *module = split->module;

    split->is_constant = true;
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->type && each->result < split->first_new_id) {
            visit(split, each);
        }
    }
    split->is_constant = false;
    SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
        if (each->opcode == SpvOpLabel) {
            split->first_label = split->first_label ? split->first_label : each;
            split->first_usable_id = module->definitions.count;
        } else if (each->opcode == SpvOpFunctionEnd) {
            split->first_label = NULL;
        } else {
            visit(split, each);
        }
    }
}

static void replace_type(spvb_split *split, spvb_instruction *type)
{
    spvb_module *module = split->module;

    if (spvb_has_trait(split, type->result, SPVB_SPLIT)) {
        spvb_id length = spvb_word_constant(module, type->operands[1]);
        spvb_rewrite(module, type, SpvOpTypeArray, SPVB_NO_ID,
                     SPVB_WORDS(type->operands[0], length));
    } else {
        spvb_replace(module, type, type->operands[0]);
    }
    spvb_note_change(split->pass, "types replaced");
}

static void replace_types(spvb_split *split)
{
    SPVB_EACH (split->module, SPVB_SECTION_GLOBALS, each) {
        if (spvb_opcode_has(each->opcode, SPVB_IS_TYPE) &&
            spvb_has_trait(split, each->result, SPVB_REPLACED)) {
            replace_type(split, each);
        }
    }
    /* With one lane as a scalar, two function types may have become the same. */
    spvb_pass_types(split->pass);
}

void spvb_run_split(spvb_split *split)
{
    rewrite_code(split);
    if (split->in_pieces.count) {
        spvb_flatten_pieces(split, spvb_count_uses(split));
    }
    spvb_work_on(split->module, NULL);
    spvb_point_at_stored_types(split);
    replace_types(split);
    spvb_replace_debug_types(split);
    spvb_sweep(split);
}
