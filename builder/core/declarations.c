/* Adding declarations, and interning them: a hash table of their words makes equal types, constants
 * and decorations one instruction. */
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "builder/core/operands.h"
#include "support/attributes.h"

static inline bool states(const spvb_instruction *declaration, SpvOp opcode, spvb_id type,
                          spvb_words operands)
{
    bool is_same = declaration->opcode == opcode && declaration->type == type &&
                   declaration->count == operands.count;

    for (size_t i = 0; is_same && i < operands.count; i++) {
        is_same = declaration->operands[i] == operands.data[i];
    }
    return is_same;
}

/* The key that holds the equal declaration, or else the first free one. */
static inline uint64_t find_key(const spvb_module *module, SpvOp opcode, spvb_id type,
                                spvb_words operands, spvb_instruction **equal)
{
    uint64_t key = spvb_hash_words(spvb_key_pair(opcode, type), operands);

    for (; (*equal = spvb_map_get_pointer(&module->interned, key)); key++) {
        if (states(*equal, opcode, type, operands)) {
            break;
        }
    }
    return key;
}

spvb_instruction *spvb_find_declaration(const spvb_module *module, SpvOp opcode, spvb_id type,
                                        spvb_words operands)
{
    spvb_instruction *equal = NULL;

    find_key(module, opcode, type, operands, &equal);
    return equal;
}

static void intern(spvb_module *module, spvb_instruction *declaration)
{
    spvb_instruction *equal = NULL;
    uint64_t key = find_key(module, declaration->opcode, declaration->type,
                            spvb_words_of(declaration), &equal);

    if (!equal) {
        spvb_map_set_pointer(&module->arena, &module->interned, key, declaration);
    }
}

static uint32_t deeper_of(const spvb_module *module, uint32_t depth, spvb_id type)
{
    uint32_t other = spvb_map_get(&module->type_depths, type);

    return other > depth ? other : depth;
}

/* The common types skip the walk through the grammar, which saves 0.7% of the instructions for
 * bench/hlsl/lighting.hlsl. */
static uint32_t deepest_part(const spvb_module *module, spvb_instruction *type)
{
    uint32_t deepest = 0;

    switch (type->opcode) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeImage:
        return deeper_of(module, 0, type->operands[0]);
    case SpvOpTypePointer:
        return deeper_of(module, 0, type->operands[1]);
    case SpvOpTypeStruct:
    case SpvOpTypeFunction:
        for (uint32_t i = 0; i < type->count; i++) {
            deepest = deeper_of(module, deepest, type->operands[i]);
        }
        return deepest;
    default:
        SPVB_EACH_ID (module, type, part) {
            deepest = deeper_of(module, deepest, *part.word);
        }
        return deepest;
    }
}

void spvb_record_type_depth(spvb_module *module, spvb_instruction *type)
{
    uint32_t deepest = deepest_part(module, type);

    if (deepest >= SPVB_LIMIT_TYPE_DEPTH) {
        spvb_fail_at(module, SPVB_ERROR_LIMIT, type, "nests past the limit of %u types",
                     SPVB_LIMIT_TYPE_DEPTH);
    }
    spvb_map_set(&module->arena, &module->type_depths, type->result, deepest + 1);
}

/* A loaded instruction that is newer than the grammar may have a result, which is then one of its
 * first two words. Count it as the definition of both, until another instruction defines them. */
static void guess_definitions(spvb_module *module, const spvb_instruction *unknown)
{
    for (uint32_t i = 0; i < 2 && i < unknown->count && !unknown->result; i++) {
        spvb_id id = unknown->operands[i];
        if (id && id < module->definitions.count && !module->definitions.items[id]) {
            module->definitions.items[id] = spvb_before(module, unknown)->next;
        }
    }
}

/* Enters an instruction in every table but that of the interned declarations. */
static inline void enter_in_tables(spvb_module *module, spvb_instruction *instruction,
                                   const spvb_grammar_entry *entry)
{
    if (entry->flags & SPVB_IS_TYPE) {
        spvb_record_type_depth(module, instruction);
    } else if (spvb_is_annotation(instruction)) {
        spvb_register_annotation(module, instruction);
    } else if (instruction->opcode == SpvOpTypeForwardPointer) {
        spvb_map_set(&module->arena, &module->type_depths, instruction->operands[0], 1);
    } else if (instruction->opcode == SpvOpExtInstImport) {
        spvb_map_set(&module->arena, &module->sets, instruction->result,
                     spvb_grammar_set(spvb_string_at(instruction, 0)));
    }
}

void spvb_register(spvb_module *module, spvb_instruction *instruction)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(instruction->opcode);

    if (!entry) {
        guess_definitions(module, instruction);
        return;
    }
    if (entry->flags & SPVB_IS_INTERNED) {
        intern(module, instruction);
    }
    enter_in_tables(module, instruction, entry);
}

SPVB_OUT_OF_LINE static spvb_id declare_anew(spvb_module *module, SpvOp opcode, spvb_id type,
                                             spvb_words operands, uint64_t free_key)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);
    spvb_section section =
        entry->section < SPVB_SECTION_GLOBALS ? entry->section : SPVB_SECTION_GLOBALS;
    spvb_id result = entry->flags & SPVB_HAS_RESULT ? spvb_new_id(module) : SPVB_NO_ID;
    spvb_instruction *made =
        spvb_failed(module)
            ? NULL
            : spvb_link(module, spvb_section_end(module, section), opcode, type, result, operands);

    if (!made) {
        return SPVB_NO_ID;
    }
    /* An OpUndef among the globals serves every function, unlike one in a block. */
    if ((entry->flags & SPVB_IS_INTERNED) || opcode == SpvOpUndef) {
        spvb_map_set_pointer(&module->arena, &module->interned, free_key, made);
    }
    enter_in_tables(module, made, entry);
    return spvb_failed(module) ? SPVB_NO_ID : result;
}

spvb_id spvb_declare(spvb_module *module, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_instruction *equal = NULL;
    uint64_t key = find_key(module, opcode, type, operands, &equal);

    return equal ? equal->result : declare_anew(module, opcode, type, operands, key);
}

spvb_id spvb_import(spvb_module *module, spvb_kind set)
{
    return spvb_declare(module, SpvOpExtInstImport, SPVB_NO_ID,
                        spvb_pack_string(module, SPVB_NO_WORDS, spvb_kind_name(set)));
}
