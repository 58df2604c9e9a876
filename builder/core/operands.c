/* Decodes operands by the grammar: the general case of the walk in operands.h. */
#include "builder/core/operands.h"

#include <string.h>

static const uint8_t no_kinds[] = {SPVB_KIND_END};
static const uint8_t id_kinds[] = {SPVB_KIND_REPEATED, SPVB_KIND_ID, SPVB_KIND_END};

spvb_kind spvb_set_of(const spvb_module *module, const spvb_instruction *instruction)
{
    uint32_t set =
        spvb_is_extended(instruction) ? spvb_map_get(&module->sets, instruction->operands[0]) : 0;

    return set ? (spvb_kind)set : SPVB_KIND_UNKNOWN;
}

bool spvb_is_debug_or_non_semantic(const spvb_module *module, const spvb_instruction *instruction)
{
    return spvb_set_is_debug_or_non_semantic(spvb_set_of(module, instruction));
}

bool spvb_is_debug_info(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_kind set = spvb_set_of(module, instruction);

    return set == SPVB_SET_SHADER_DEBUG || set == SPVB_SET_OPENCL_DEBUG || set == SPVB_SET_DEBUG;
}

/* What the grammar does not describe has no kinds, so all its words are SPVB_KIND_UNKNOWN. */
static spvb_kind_reader read_kinds_of(const spvb_grammar_entry *entry)
{
    return (spvb_kind_reader){entry ? spvb_grammar_operands(entry) : no_kinds, NULL};
}

spvb_operand spvb_before_operands(const spvb_module *module, spvb_instruction *instruction)
{
    return (spvb_operand){
        .module = module,
        .instruction = instruction,
        .operands = read_kinds_of(spvb_grammar_opcode(instruction->opcode)),
        .parameters = read_kinds_of(NULL),
    };
}

/* After an enumerant that is newer than the grammar, the remaining words are all unknown. */
static void forget_grammar(spvb_operand *operand)
{
    operand->operands = read_kinds_of(NULL);
    operand->parameters = read_kinds_of(NULL);
    operand->mask = 0;
}

static void expect_parameters(spvb_operand *operand, spvb_kind enumeration, uint32_t value)
{
    const spvb_grammar_entry *enumerant = spvb_grammar_find(enumeration, value);

    if (enumerant) {
        operand->parameters = read_kinds_of(enumerant);
    } else {
        forget_grammar(operand);
    }
}

static inline spvb_kind read_kind(spvb_kind_reader *reader, bool has_words)
{
    if (*reader->next == SPVB_KIND_END && reader->repeat) {
        reader->next = reader->repeat;
    }
    if (*reader->next == SPVB_KIND_OPTIONAL || *reader->next == SPVB_KIND_REPEATED) {
        if (!has_words) {
            return SPVB_KIND_END;
        }
        reader->repeat = *reader->next == SPVB_KIND_REPEATED ? reader->next : NULL;
        reader->next++;
    }
    return *reader->next == SPVB_KIND_END ? SPVB_KIND_END : *reader->next++;
}

/* The parameters of a mask follow it in the order of its bits. */
static spvb_kind read_parameter_kind(spvb_operand *operand, bool has_words)
{
    spvb_kind kind = read_kind(&operand->parameters, has_words);

    while (kind == SPVB_KIND_END && operand->mask) {
        uint32_t lowest_bit = operand->mask & (0 - operand->mask);
        operand->mask -= lowest_bit;
        expect_parameters(operand, operand->mask_kind, lowest_bit);
        kind = read_kind(&operand->parameters, has_words);
    }
    return kind;
}

static void measure_string(spvb_operand *operand, uint32_t words_left)
{
    const char *start = (const char *)operand->word;
    const char *end = memchr(start, '\0', words_left * sizeof(uint32_t));

    operand->length = (end ? (uint32_t)(end - start) / sizeof(uint32_t) : words_left) + 1;
}

static void measure_case(spvb_operand *operand)
{
    const spvb_instruction *selector =
        spvb_lookup(operand->module, operand->instruction->operands[0]);
    const spvb_instruction *type = spvb_lookup(operand->module, selector->type);

    if (type->opcode == SpvOpTypeInt) {
        operand->length = type->operands[0] > 32 ? 2 : 1;
    } else {
        operand->kind = SPVB_KIND_UNKNOWN;
        forget_grammar(operand);
    }
}

static void enter_extended_instruction(spvb_operand *operand)
{
    spvb_kind set = spvb_set_of(operand->module, operand->instruction);

    if (spvb_set_is_non_semantic(set)) {
        operand->operands = (spvb_kind_reader){id_kinds, NULL};
    } else {
        operand->operands = read_kinds_of(spvb_grammar_find(set, *operand->word));
    }
}

/* Finds the length of the operand, and what it says about those after it. */
static void interpret(spvb_operand *operand, uint32_t words_left, bool is_parameter)
{
    switch (operand->kind) {
    case SPVB_KIND_STRING:
        measure_string(operand, words_left);
        break;
    case SPVB_KIND_NUMBER:
        operand->length = words_left;
        break;
    case SPVB_KIND_CASE:
        measure_case(operand);
        break;
    case SPVB_KIND_EXTENDED_NUMBER:
        enter_extended_instruction(operand);
        break;
    case SPVB_KIND_OPCODE:
        operand->operands = read_kinds_of(spvb_grammar_opcode(*operand->word));
        break;
    default:
        /* A parameter has no parameters of its own. */
        if (operand->kind < SPVB_KIND_OPCODE || is_parameter) {
            break;
        }
        if (spvb_kind_is_mask(operand->kind)) {
            operand->mask_kind = operand->kind;
            operand->mask = *operand->word;
        } else {
            /* An unknown enumerant may have parameters, but those cannot be mistaken for later
             * operands: an enumeration with parameters is always an instruction's last operand. */
            operand->parameters = read_kinds_of(spvb_grammar_find(operand->kind, *operand->word));
        }
        operand->expects_parameters = operand->mask || *operand->parameters.next != SPVB_KIND_END;
    }
}

bool spvb_read_operand(spvb_operand *operand)
{
    bool has_words = operand->index < operand->instruction->count;
    uint32_t words_left = has_words ? operand->instruction->count - operand->index : 0;
    spvb_kind parameter =
        operand->expects_parameters ? read_parameter_kind(operand, has_words) : SPVB_KIND_END;
    bool is_parameter = parameter != SPVB_KIND_END;
    spvb_kind kind = is_parameter ? parameter : read_kind(&operand->operands, has_words);

    operand->expects_parameters = is_parameter;
    if (!has_words) {
        operand->is_missing = kind != SPVB_KIND_END;
        return false;
    }
    operand->kind = kind == SPVB_KIND_END ? SPVB_KIND_UNKNOWN : kind;
    operand->word = &operand->instruction->operands[operand->index];
    operand->length = 1;
    if (!spvb_kind_is_id(kind)) {
        interpret(operand, words_left, is_parameter);
    }
    operand->is_missing = operand->length > words_left;
    return !operand->is_missing;
}
