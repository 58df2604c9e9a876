/* The module in memory, and its errors.
 *
 * All instructions are on one doubly linked list, in the order of the output, with an OpNop as a
 * marker before each section and at the end. A block is just the run that starts at an OpLabel.
 * Instructions are allocated from pages and never move, so code holds pointers to them. Links and
 * the id table hold 32-bit slots instead, which keeps an average instruction at 26 bytes. */
#ifndef SPVB_BUILDER_CORE_MODULE_H
#define SPVB_BUILDER_CORE_MODULE_H

#include "builder/core/grammar.h"
#include "builder/core/target.h"
#include "support/array.h"
#include "support/attributes.h"
#include "support/binary.h"
#include "support/limits.h"
#include "support/map.h"
#include "support/text.h"

#include <setjmp.h>
#include <spvb/debug.h>
#include <spvb/edit.h>
#include <spvb/emit.h>

/* Where an instruction is: the index of its first word, counted over all pages. */
typedef uint32_t spvb_slot;

struct spvb_instruction {
    spvb_slot previous;
    spvb_slot next;
    uint16_t opcode;
    uint16_t count; /* Of operands. At least as many as the grammar requires. It may be lowered. */
    spvb_id type;   /* SPVB_NO_ID if it has none, as for `result`. */
    spvb_id result;
    uint32_t operands[];
};

enum {
    SPVB_PAGE_WORDS = 1024,
    SPVB_FIELD_WORDS = sizeof(spvb_instruction) / sizeof(uint32_t),
    /* Slot 0 holds an OpNop followed by zeros: the definition of every undefined id. The markers
     * start behind it. */
    SPVB_FIRST_MARKER = 16,
};

/* One of the names and decorations of an id. See builder/core/annotations.c. */
typedef struct spvb_annotation_link {
    spvb_instruction *annotation;
    uint32_t next;
    uint32_t filter; /* A Bloom filter of the decorations on the ring up to here. */
} spvb_annotation_link;

/* The last links of an id's two rings, or 0. */
typedef struct spvb_annotation_rings {
    uint32_t own;
    uint32_t all; /* With those of its members. */
} spvb_annotation_rings;

typedef struct spvb_open_function {
    spvb_id id;
    spvb_instruction *outer_cursor;
} spvb_open_function;

/* Says when something was made, since slots and ids both count up. See positions.c. */
typedef struct spvb_serial {
    spvb_slot slot;
    spvb_id id; /* SPVB_NO_ID for an instruction that has no result. */
} spvb_serial;

typedef struct spvb_position_run {
    spvb_serial start;
    spvb_position position;
} spvb_position_run;

typedef struct spvb_derivation_run {
    spvb_serial start;
    spvb_serial original; /* What a pass made the run for. Zero if no pass made it. */
} spvb_derivation_run;

enum {
    SPVB_MESSAGE_SIZE = 512
};

struct spvb_module {
    spvb_status status;
    spvb_serial error_at; /* The instruction at fault. Zero if there is none. */
    const char *activity; /* The call or pass that an error names. */
    jmp_buf *escape;      /* While a pass runs: where an error jumps to. */

    SPVB_ARRAY(uint32_t *) pages;
    spvb_slot free_slot;
    spvb_slot free_end;
    size_t word_count;           /* An upper bound on the words of the output. */
    spvb_word_array definitions; /* The slot of each id. Its count is the id bound. */
    spvb_word_array functions;   /* Their ids, oldest first. */
    spvb_instruction *cursor;    /* Code goes behind it. NULL outside functions. */
    SPVB_ARRAY(spvb_open_function) open_functions;

    spvb_map interned;    /* The hash of an interned declaration -> its instruction. */
    spvb_map sets;        /* An OpExtInstImport's id -> its spvb_kind. */
    spvb_map type_depths; /* A type's id -> how deep it nests. */
    SPVB_ARRAY(spvb_annotation_rings) annotation_rings; /* By id, up to the last that has any. */
    spvb_map member_annotations; /* An id and a member -> the last of their links. */
    SPVB_ARRAY(spvb_annotation_link) annotation_links;

    spvb_map replacements;  /* An id -> the one that its uses are yet to be pointed at. */
    bool has_pending_edits; /* Whether spvb_apply_edits has work. */

    SPVB_ARRAY(spvb_position_run) positions;
    SPVB_ARRAY(spvb_derivation_run) derivations;
    spvb_map paths;        /* The hash of a position's path -> the module's copy. */
    const char *sole_path; /* Of the one source that spvb_debug_source has declared, or NULL. */
    bool has_sources;

    /* The upper layer's state. Each part makes its own when it is first needed. */
    struct spvb_type_state *types;
    struct spvb_place_state *places;
    struct spvb_stage_state *stages;
    struct spvb_flow_state *flow;
    struct spvb_debug_state *debug;
    bool has_non_uniform_values;
    spvb_id first_id_in_scope; /* An older value may be out of scope. See value_scopes.c. */

    spvb_word_array precise_marks; /* The OpCopyObjects that spvb_precise has made. */
    bool is_all_precise;

    uint32_t version;
    uint32_t generator;
    const spvb_target *target;
    bool has_chosen_target;
    bool wants_vulkan_memory_model;
    bool preserves_bindings;
    bool was_loaded;
    /* It may have branches or calls that the upper layer did not make, and so did not check. */
    bool has_raw_control_flow;
    bool has_raw_stores; /* The same for stores, */
    bool has_raw_code;   /* and for any code. */
    /* The upper layer has made an access chain with a run-time index, and leaves the capabilities
     * for that to postprocess, even if the caller declares Shader. */
    bool has_indexed_places;
    spvb_slot postprocessed_end; /* `free_slot` after all passes ran, or 0 after an edit. */
    spvb_slot
        traced_end; /* The same since the pipeline last found all pointers and resources legal. */
    const char *passes;
    const char **allowed_extensions;
    const char **denied_extensions;
    const char **only_extensions; /* NULL if any may be used. */

    spvb_arena arena;
    spvb_word_array packed; /* The operands of the instruction being put together. */
    spvb_word_array output;
    spvb_text report;
    uint64_t seen_opcodes[SPVB_OPCODE_BOUND / 64 + 1]; /* By spvb_opcode_index. */
    char message[SPVB_MESSAGE_SIZE];
    char reason[SPVB_MESSAGE_SIZE];
};

/* Records the first error, and returns SPVB_NO_ID. While a pass runs it does not return. */
SPVB_COLD spvb_id spvb_fail(spvb_module *module, spvb_status status, const char *format, ...)
    SPVB_PRINTF(3, 4);

/* The same for an error about one instruction, which gives the error its position. `predicate` is
 * the rest of a sentence, such as "needs SPIR-V 1.4". Its subject is `OpSelect %12` in the message,
 * or "the module" if `instruction` is NULL, and "this" in the reason. */
SPVB_COLD void spvb_fail_at(spvb_module *module, spvb_status status,
                            const spvb_instruction *instruction, const char *predicate, ...)
    SPVB_PRINTF(4, 5);

/* An instruction for a message, such as `OpLoad %12 "color"`. */
spvb_short_text spvb_describe(const spvb_module *module, const spvb_instruction *instruction);

static inline bool spvb_failed(const spvb_module *module)
{
    return !module || module->status != SPVB_OK;
}

/* Every public call starts with this, which notes its name for messages. False if the module has
 * failed, so that the call must do nothing. */
static inline bool spvb_enter(spvb_module *module, const char *call)
{
    if (spvb_failed(module)) {
        return false;
    }
    if (!module->escape) {
        module->activity = call;
    }
    return true;
}

static inline spvb_instruction *spvb_at(const spvb_module *module, spvb_slot slot)
{
    return (spvb_instruction *)&module->pages.items[slot / SPVB_PAGE_WORDS][slot % SPVB_PAGE_WORDS];
}

/* The definition of an id. For any word that has none, an OpNop whose result is SPVB_NO_ID. */
static inline spvb_instruction *spvb_lookup(const spvb_module *module, spvb_id id)
{
    return spvb_at(module, id < module->definitions.count ? module->definitions.items[id] : 0);
}

static inline bool spvb_is_defined(const spvb_module *module, spvb_id id)
{
    return spvb_lookup(module, id)->opcode != SpvOpNop;
}

static inline spvb_instruction *spvb_after(const spvb_module *module, const spvb_instruction *each)
{
    return spvb_at(module, each->next);
}

static inline spvb_instruction *spvb_before(const spvb_module *module, const spvb_instruction *each)
{
    return spvb_at(module, each->previous);
}

/* The marker before a section. That of SPVB_SECTION_COUNT ends the module. */
static inline spvb_instruction *spvb_marker(const spvb_module *module, unsigned section)
{
    return spvb_at(module, SPVB_FIRST_MARKER + section * SPVB_FIELD_WORDS);
}

/* The last instruction of a section, or its marker. */
static inline spvb_instruction *spvb_section_end(const spvb_module *module, spvb_section section)
{
    return spvb_before(module, spvb_marker(module, section + 1));
}

/* Whether the module has, or once had, such an instruction. A pass tests this to skip its walk. */
static inline bool spvb_has_seen(const spvb_module *module, uint32_t opcode)
{
    uint32_t index = spvb_opcode_index(opcode);

    return module->seen_opcodes[index / 64] >> index % 64 & 1;
}

/* Following a link takes two dependent loads, the page and then the instruction. Most links stay in
 * their page, so a walk caches it. That saves 5% to 12% of the time of `bench/run builder`. */
typedef struct spvb_walk {
    uint32_t *page;
    spvb_slot page_start;
} spvb_walk;

static inline spvb_instruction *spvb_walk_on(const spvb_module *module, spvb_walk *walk,
                                             const spvb_instruction *from)
{
    if (from->next - walk->page_start >= SPVB_PAGE_WORDS) {
        walk->page = module->pages.items[from->next / SPVB_PAGE_WORDS];
        walk->page_start = from->next - from->next % SPVB_PAGE_WORDS;
    }
    return (spvb_instruction *)&walk->page[from->next - walk->page_start];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is the name of a variable. */
/* Declares a walk for the loop that follows, and runs that once. */
#define SPVB_WITH_WALK(module, walk)                                                               \
    for (spvb_walk walk = {(module)->pages.items[0], 0}; walk.page; walk.page = NULL)

/* The body of a walk may insert and remove anything. What it inserts after `each` is visited. */
#define SPVB_EACH_BETWEEN(module, start, stop, each)                                               \
    SPVB_WITH_WALK(module, each##_walk)                                                            \
    for (spvb_instruction *each##_stop = (stop), *each = spvb_after((module), (start));            \
         each != each##_stop; each = spvb_walk_on((module), &each##_walk, each))

#define SPVB_EACH(module, section, each)                                                           \
    SPVB_EACH_BETWEEN (module, spvb_marker(module, section), spvb_marker(module, (section) + 1),   \
                       each)

#define SPVB_EACH_IN_MODULE(module, each)                                                          \
    SPVB_EACH_BETWEEN (module, spvb_marker(module, 0), spvb_marker(module, SPVB_SECTION_COUNT),    \
                       each)

/* From after `start`, such as the OpFunction, to before the OpFunctionEnd. */
#define SPVB_EACH_IN_FUNCTION(module, start, each)                                                 \
    SPVB_WITH_WALK(module, each##_walk)                                                            \
    for (spvb_instruction *each = spvb_after((module), (start)); each->opcode != SpvOpFunctionEnd; \
         each = spvb_walk_on((module), &each##_walk, each))

/* Each OpFunction, oldest first, without a walk of the code between them. */
#define SPVB_EACH_FUNCTION(module, each)                                                           \
    for (uint32_t each##_index = 0; each##_index < (module)->functions.count; each##_index++)      \
        for (spvb_instruction *each =                                                              \
                 spvb_lookup(module, (module)->functions.items[each##_index]);                     \
             each && each->opcode == SpvOpFunction; each = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Carries out the edits that were deferred: it points uses at their replacements, deletes debug
 * instructions that name a removed id, refuses ids that are not defined, and moves each declaration
 * in front of its users. It runs around every pass, and before serializing. */
void spvb_apply_edits(spvb_module *module);

/* Applies the pending replacements to one instruction, or gives the one for an id. */
void spvb_apply_replacements(spvb_module *module, spvb_instruction *instruction);
spvb_id spvb_resolve(spvb_module *module, spvb_id id);

/* The last step of spvb_apply_edits: sorts the globals so that each precedes its users, and refuses
 * one that contains itself. With `moves_counters`, a CounterBuffer also precedes its buffer. */
void spvb_order_declarations(spvb_module *module, bool moves_counters);

/* Records SPVB_ERROR_INTERNAL unless the links, the id table and the sections agree. */
void spvb_check_consistency(spvb_module *module);

/* The only two calls from builder/core/ into the upper layer. */

/* A step of spvb_apply_edits. See builder/deferred_work.c. */
void spvb_do_deferred_work(spvb_module *module);

/* Tells the upper layer's control flow of code that the lower layer has emitted at the cursor.
 * Needs module->flow. */
void spvb_track_lower_layer_code(spvb_module *module, spvb_instruction *instruction);

#endif
