/* Reads a binary. It checks only what the rest of spvb relies on: that instructions are whole, that
 * code is in functions, that those are closed, and that each id is defined once. */
#include "builder/core/instructions.h"
#include "builder/core/operands.h"

#include <stdio.h>
#include <string.h>

static const SpvOp first_extension_opcode = 4096;

typedef struct loaded {
    spvb_instruction *instruction;
    size_t offset;
    bool is_in_function;
} loaded;

typedef struct loader {
    spvb_module *module;
    spvb_arena scratch;
    uint32_t *words;
    size_t count;
    size_t offset; /* Of the word that an error is about. */
    char activity[32];
    spvb_section section;
    bool is_in_function;
    bool is_in_block;
    SPVB_ARRAY(loaded) instructions;
} loader;

/* Like every error while loading, this jumps out of the loader. */
SPVB_PRINTF(3, 4) static void refuse(loader *load, spvb_status status, const char *format, ...)
{
    char reason[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    snprintf(load->activity, sizeof load->activity, "word %zu", load->offset);
    load->module->activity = load->activity;
    spvb_fail(load->module, status, "%s", reason);
}

static uint32_t swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

static void read_words(loader *load, const void *bytes, size_t size)
{
    uint32_t magic = 0;

    if (bytes && size >= sizeof magic) {
        memcpy(&magic, bytes, sizeof magic);
    }
    if (magic != SpvMagicNumber && swap_bytes(magic) != SpvMagicNumber) {
        refuse(load, SPVB_ERROR_BINARY, "this is not SPIR-V: it lacks the magic number");
    }
    load->count = size / sizeof(uint32_t);
    load->offset = load->count;
    if (size % sizeof(uint32_t) || load->count < SPVB_HEADER_WORDS) {
        refuse(load, SPVB_ERROR_BINARY, "the binary is truncated: it ends inside %s",
               size % sizeof(uint32_t) ? "a word" : "its header");
    }
    load->words = spvb_arena_copy(&load->scratch, bytes, load->count, sizeof(uint32_t));
    for (size_t i = 0; magic != SpvMagicNumber && i < load->count; i++) {
        load->words[i] = swap_bytes(load->words[i]);
    }
}

static void read_header(loader *load)
{
    spvb_module *module = load->module;
    uint32_t bound = load->words[SPVB_BOUND_WORD];

    module->version = load->words[SPVB_VERSION_WORD];
    module->generator = load->words[SPVB_GENERATOR_WORD];
    module->was_loaded = true;
    load->offset = SPVB_VERSION_WORD;
    if ((module->version & ~SPVB_SPIRV(0, 0xff)) != SPVB_SPIRV(1, 0)) {
        refuse(load, SPVB_ERROR_BINARY, "0x%08x is not a SPIR-V version", module->version);
    }
    load->offset = SPVB_BOUND_WORD;
    if (bound == 0 || bound > SPVB_LIMIT_ID_BOUND) {
        refuse(load, bound ? SPVB_ERROR_LIMIT : SPVB_ERROR_BINARY,
               "the id bound is %u, but must be from 1 to the limit of %u", bound,
               SPVB_LIMIT_ID_BOUND);
    }
    load->offset = SPVB_SCHEMA_WORD;
    if (load->words[SPVB_SCHEMA_WORD]) {
        refuse(load, SPVB_ERROR_BINARY, "the reserved word of the header is not 0");
    }
    if (!module->has_chosen_target) {
        module->target = spvb_universal_target(module->version);
    }
    module->definitions.items = SPVB_NEW(&module->arena, spvb_slot, bound);
    module->definitions.count = bound;
    module->definitions.capacity = bound;
    module->has_raw_control_flow = true;
    module->has_raw_stores = true;
    module->has_raw_code = true;
}

/* Postprocess finds a place for variables and debug info. */
static bool needs_block(SpvOp opcode)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

    return entry && entry->section == SPVB_SECTION_FUNCTIONS && opcode != SpvOpFunction &&
           opcode != SpvOpFunctionParameter && opcode != SpvOpExtInst && opcode != SpvOpLine &&
           opcode != SpvOpNoLine && opcode != SpvOpNop && !spvb_opcode_is_variable(opcode);
}

/* Extensions have code that stands elsewhere: in an ARM graph, OpCompositeExtract does too. */
static bool belongs_in_function(const loader *load, SpvOp opcode)
{
    if (opcode == SpvOpCompositeExtract && spvb_has_seen(load->module, SpvOpGraphARM)) {
        return false;
    }
    return opcode == SpvOpFunctionParameter ||
           (opcode < first_extension_opcode && needs_block(opcode));
}

static void track_functions(loader *load, SpvOp opcode)
{
    bool is_misplaced =
        load->is_in_function ? opcode == SpvOpFunction : belongs_in_function(load, opcode);

    if (is_misplaced) {
        refuse(load, SPVB_ERROR_BINARY, "%s stands %s a function", spvb_opcode_name(opcode).text,
               load->is_in_function ? "inside" : "outside");
    }
    if (opcode == SpvOpFunction || opcode == SpvOpFunctionEnd) {
        load->is_in_function = opcode == SpvOpFunction;
        load->section = SPVB_SECTION_FUNCTIONS;
    }
    load->is_in_block = opcode == SpvOpLabel || (load->is_in_block && load->is_in_function);
    if (load->is_in_function && !load->is_in_block && needs_block(opcode)) {
        refuse(load, SPVB_ERROR_BINARY, "%s stands in front of its function's first OpLabel",
               spvb_opcode_name(opcode).text);
    }
}

/* An instruction stays in the section that is being read, unless its opcode belongs to another. */
static spvb_section choose_section(loader *load, const spvb_grammar_entry *entry,
                                   spvb_words operands)
{
    spvb_section own = entry ? entry->section : load->section;
    bool is_variable = entry && spvb_opcode_is_variable(entry->value);

    if (is_variable && operands.count && operands.data[0] != SpvStorageClassFunction) {
        own = SPVB_SECTION_GLOBALS;
    } else if (own >= SPVB_SECTION_FUNCTIONS) {
        own = load->section > SPVB_SECTION_GLOBALS ? load->section : SPVB_SECTION_GLOBALS;
    }
    /* The passes take the last instruction of this section for the OpMemoryModel. */
    if (!entry && own == SPVB_SECTION_MEMORY_MODEL) {
        own = SPVB_SECTION_ADDRESSING_MODE;
    }
    load->section = own > load->section ? own : load->section;
    return own;
}

static spvb_id take_id(loader *load, SpvOp opcode, spvb_words *words)
{
    if (!words->count) {
        refuse(load, SPVB_ERROR_BINARY, "%s is too short", spvb_opcode_name(opcode).text);
    }
    spvb_id id = *words->data++;
    words->count--;
    if (!id || id >= load->module->definitions.count) {
        refuse(load, SPVB_ERROR_BINARY, "%s has the id %u, but the id bound is %u",
               spvb_opcode_name(opcode).text, id, load->module->definitions.count);
    }
    return id;
}

static void check_operands(loader *load, spvb_instruction *instruction);

static void read_instruction(loader *load, SpvOp opcode, spvb_words words)
{
    spvb_module *module = load->module;
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);
    spvb_id type = spvb_opcode_has(opcode, SPVB_HAS_TYPE) ? take_id(load, opcode, &words) : 0;
    spvb_id result = spvb_opcode_has(opcode, SPVB_HAS_RESULT) ? take_id(load, opcode, &words) : 0;

    if (spvb_lookup(module, result)->result) {
        refuse(load, SPVB_ERROR_BINARY, "%%%u is defined twice", result);
    }
    track_functions(load, opcode);
    spvb_instruction *after = spvb_section_end(module, choose_section(load, entry, words));
    spvb_instruction *made = spvb_link(module, after, opcode, type, result, words);
    if (!entry) {
        spvb_register(module, made);
    } else if (opcode == SpvOpExtInstImport) {
        /* Register the set at once: it decides which operands of an OpExtInst are ids, and such an
         * instruction may stand before it. */
        check_operands(load, made);
        spvb_register(module, made);
    }
    SPVB_PUSH(&load->scratch, &load->instructions,
              (loaded){made, load->offset, load->is_in_function});
}

static void read_instructions(loader *load)
{
    for (load->offset = SPVB_HEADER_WORDS; load->offset < load->count;) {
        const uint32_t *start = &load->words[load->offset];
        SpvOp opcode = *start & SpvOpCodeMask;
        uint32_t length = *start >> SpvWordCountShift;

        if (length == 0) {
            refuse(load, SPVB_ERROR_BINARY, "the binary is corrupt: an instruction has no words");
        }
        if (length > load->count - load->offset) {
            refuse(load, SPVB_ERROR_BINARY, "the binary is truncated: it ends inside %s",
                   spvb_opcode_name(opcode).text);
        }
        read_instruction(load, opcode, (spvb_words){start + 1, length - 1});
        load->offset += length;
    }
    if (load->is_in_function) {
        refuse(load, SPVB_ERROR_BINARY, "the binary is truncated: it ends inside a function");
    }
}

static void check_defined(loader *load, const spvb_instruction *user, spvb_id id)
{
    if (!spvb_is_defined(load->module, id)) {
        refuse(load, SPVB_ERROR_UNDEFINED, "%%%u is not defined, but %s uses it", id,
               spvb_describe(load->module, user).text);
    }
}

static void check_type(loader *load, const spvb_instruction *user, spvb_id type)
{
    check_defined(load, user, type);
    if (spvb_lookup(load->module, type)->type) {
        refuse(load, SPVB_ERROR_BINARY, "%s has the value %%%u where a type must be",
               spvb_describe(load->module, user).text, type);
    }
}

static bool is_type_operand(SpvOp opcode, uint32_t index)
{
    return opcode == SpvOpTypeStruct || opcode == SpvOpTypeFunction || opcode == SpvOpTypePointer ||
           (opcode >= SpvOpTypeVector && opcode <= SpvOpTypeRuntimeArray && index == 0);
}

static void check_operands(loader *load, spvb_instruction *instruction)
{
    spvb_operand operand = spvb_before_operands(load->module, instruction);

    if (instruction->type) {
        check_type(load, instruction, instruction->type);
    }
    while (spvb_next_id(&operand)) {
        (is_type_operand(instruction->opcode, operand.index) ? check_type : check_defined)(
            load, instruction, *operand.word);
    }
    if (operand.is_missing) {
        refuse(load, SPVB_ERROR_BINARY, "%s is too short",
               spvb_describe(load->module, instruction).text);
    }
}

/* Of extended instructions, only debug info and the operations of a graph stand outside functions.
 */
static void check_place(loader *load, const loaded *each)
{
    spvb_kind set = spvb_set_of(load->module, each->instruction);

    if (!each->is_in_function && (set == SPVB_SET_GLSL || set == SPVB_SET_OPENCL)) {
        refuse(load, SPVB_ERROR_BINARY, "%s stands outside a function",
               spvb_describe(load->module, each->instruction).text);
    }
}

static bool is_library(const spvb_module *module)
{
    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, decoration) {
        if (decoration->opcode == SpvOpDecorate &&
            decoration->operands[1] == SpvDecorationLinkageAttributes) {
            return true;
        }
    }
    return spvb_find_declaration(module, SpvOpCapability, SPVB_NO_ID,
                                 SPVB_WORDS(SpvCapabilityLinkage));
}

/* A binary that was cut between two instructions lacks what every module must have (2.16.1). */
static void check_completeness(loader *load)
{
    const spvb_module *module = load->module;
    bool has_entry_point = spvb_section_end(module, SPVB_SECTION_ENTRY_POINTS) !=
                               spvb_marker(module, SPVB_SECTION_ENTRY_POINTS) ||
                           spvb_has_seen(module, SpvOpGraphEntryPointARM);

    load->offset = load->count;
    if (!spvb_has_seen(module, SpvOpMemoryModel)) {
        refuse(load, SPVB_ERROR_BINARY, "the module ends without an OpMemoryModel");
    }
    if (!has_entry_point && !is_library(module)) {
        refuse(load, SPVB_ERROR_BINARY, "the module ends without an entry point or linkage");
    }
}

static void read_module(loader *load, const void *bytes, size_t size)
{
    read_words(load, bytes, size);
    read_header(load);
    read_instructions(load);
    /* Operands may name ids that are defined later, so they are checked last. */
    for (uint32_t i = 0; i < load->instructions.count; i++) {
        load->offset = load->instructions.items[i].offset;
        check_operands(load, load->instructions.items[i].instruction);
        check_place(load, &load->instructions.items[i]);
        spvb_register(load->module, load->instructions.items[i].instruction);
    }
    check_completeness(load);
    spvb_order_declarations(load->module, false);
}

static void read_or_escape(loader *load, const void *bytes, size_t size)
{
    jmp_buf escape;

    load->module->escape = &escape;
    if (setjmp(escape) == 0) {
        read_module(load, bytes, size);
    }
    load->module->escape = NULL;
    load->module->activity = NULL;
}

spvb_module *spvb_module_load(const void *bytes, size_t size, const spvb_options *options)
{
    spvb_module *module = spvb_module_create(options);

    if (!spvb_failed(module)) {
        loader load = {.module = module, .scratch = spvb_arena_like(&module->arena)};
        read_or_escape(&load, bytes, size);
        spvb_arena_release(&load.scratch);
    }
    return module;
}
