/* The optimizer's form of a function: SSA values in a tree of structured control flow.
 *
 * A region is a list of nodes that ends in a terminator. A node is an instruction, or a construct
 * that holds further regions. There are no branches between arbitrary blocks, only jumps to the
 * labels of the constructs around them:
 *
 *     loop {                                  for (i = 0; i < n; i++) sum += i;
 *         header: i = phi(0, i1), sum = phi(0, sum1)
 *         if (i < n) { jump if.exit } else { jump loop.exit }
 *         sum1 = sum + i
 *         jump loop.continue
 *     } continue {
 *         i1 = i + 1
 *         jump loop.header
 *     }
 *
 * Unlike in SPIR-V, a jump may leave any number of constructs, so inlining and unrolling need no
 * care. The last round removes such far jumps. Two kinds of label are stricter: only the
 * terminator of an arm jumps to the exit of an `if`, and only that of a case to the next case.
 *
 * functions.c has the order of the work. Nothing here returns an error: see spvb_opt_give_up. */
#ifndef SPVB_OPTIMIZE_CODE_IR_H
#define SPVB_OPTIMIZE_CODE_IR_H

#include "analysis/constants.h"
#include "analysis/effects.h"
#include "postprocess/pass.h"

/* An id of the module, such as a constant, or OPT_FIRST_NODE plus the index of a node. */
typedef uint32_t opt_value;

enum {
    OPT_FIRST_NODE = SPVB_LIMIT_ID_BOUND + 1,
    /* Of constructs and inlined calls within one another, since every walk recurses. */
    OPT_MOST_DEPTH = 256,
    /* A larger struct or array is never taken apart. */
    OPT_MOST_LEAVES = 2048,
    /* To one label: as many as one OpPhi can list. */
    OPT_MOST_JUMPS = SPVB_LIMIT_ELEMENTS / 2,
};

/* Opcodes that no module has. */
enum {
    OPT_CONSTRUCT = 0xff00, /* Its operand, if any, is the condition or the selector. */
    OPT_JUMP,
    OPT_POINTER, /* To a part of a variable that has become SSA values. It is in no region. */
    OPT_DEBUG,   /* An OpExtInst of debug info, which never changes what is done to the code. */
};

enum {
    /* One more effect: a read that may see what other invocations write. A loop around it stays. */
    OPT_MAY_WAIT = SPVB_ALL_EFFECTS + 1,
};

/* What decorations say of an id. */
enum {
    OPT_NON_UNIFORM = 1 << 0,
    OPT_PRECISE = 1 << 1,   /* NoContraction */
    OPT_RELAXED = 1 << 2,   /* RelaxedPrecision */
    OPT_DECORATED = 1 << 3, /* In another way, so that a node must stay what it is. */
    /* For variables and types. A type has those of its members and elements too. */
    OPT_VOLATILE = 1 << 4,
    OPT_COHERENT = 1 << 5,
    OPT_NON_WRITABLE = 1 << 6,
    OPT_BUFFER_BLOCK = 1 << 7,
};

/* Where a pointer points, as far as promotion cares. */
typedef enum opt_space {
    OPT_ELSEWHERE,
    OPT_IN_FRAME,     /* A Function variable. */
    OPT_IN_PRIVATES,  /* A Private variable that only entry points use. */
    OPT_IN_PARAMETER, /* Whatever the caller passes. */
} opt_space;

typedef struct opt_node opt_node;
typedef struct opt_label opt_label;
typedef struct opt_region opt_region;
typedef struct opt_construct opt_construct;
typedef struct opt_trie opt_trie;
typedef SPVB_ARRAY(opt_node *) opt_nodes;

struct opt_node {
    opt_node *next;
    union {
        opt_construct *construct; /* Of a construct's node, and of a phi. */
        opt_label *target;        /* Of a jump. */
        opt_node *stores;         /* dead_code.c: links the stores to a variable. */
    };
    union {
        opt_region *region; /* Set by whichever walk needs it. */
        opt_trie *state;    /* Of a jump, in the round that makes it. */
    };
    uint16_t opcode;
    uint16_t count;
    uint8_t effects; /* Bits such as SPVB_READS_MEMORY. */
    uint8_t marks;   /* Bits such as OPT_PRECISE. */
    uint16_t live_lanes;
    spvb_id type;
    opt_value self;
    /* Bit i says that operand i is a value and no literal. Bit 31 stands for all the rest. */
    uint32_t value_mask;
    opt_value replacement; /* What all uses are to use instead, or 0. */
    /* What it has become in the next round. In the output: its id, or for a jump its block. */
    opt_value mapped;
    spvb_id original; /* The id that it was read from, for its decorations, name and position. */
    uint32_t time;    /* When the walk of analyze.c came to it. */
    uint32_t line;    /* These two index the optimizer's tables. 0 is none. */
    uint32_t scope;
    union {
        /* In the round that makes the node. */
        struct {
            uint32_t block;    /* Its node in the dominator tree. */
            opt_value version; /* Of the memory that it reads. See memory.c. */
            opt_value whole;   /* It is part `index` of this value, unless that is 0. */
            uint32_t index;
        };
        /* From then on: what analyze.c has found. */
        struct {
            uint32_t slot;          /* Of a pointer's target, or of a value that escapes. */
            uint32_t argument_slot; /* Of a phi: where jumps leave its value. */
            uint32_t leaves;        /* Of a pointer's target. */
            uint8_t space;          /* An opt_space. */
            bool is_inexact;        /* The pointer leads to somewhere within the target. */
            bool escapes;           /* It is used outside of its region. */
            bool is_repeated;       /* It escapes, and is computed again at each such use. */
        };
    };
    uint32_t operands[];
};

typedef enum opt_kind {
    OPT_IF,     /* Two regions: for true, and for false. */
    OPT_SWITCH, /* A region for each case. One that falls through comes right before the next. */
    OPT_LOOP,   /* The body, whose label is the header, and the continue region. */
    OPT_BLOCK,  /* One region, which runs once and can be left early. */
} opt_kind;

/* Where jumps meet. Each phi has an operand for each jump, in their order. */
struct opt_label {
    opt_construct *owner;
    opt_nodes jumps;
    opt_node *phis;
    /* What it has become in the next round. NULL if a jump to it simply goes on there. */
    opt_label *mapped;
    uint32_t slot_count; /* While it is built: the slots from here on are dead at the label. */
    /* Those from `frame_base` on are dead too if their last use is before `time`. */
    uint32_t frame_base;
    uint32_t time;
    spvb_id id; /* In the output. */
};

struct opt_region {
    opt_node *first; /* NULL only for a continue region that is never reached. */
    /* Of a case, a loop's body or its continue region. For the first two, jump 0 is the way in from
     * the construct's own node, and is in no region. */
    opt_label *entry;
    opt_construct *owner; /* NULL for a function's body. */
    opt_node *terminator; /* Set by analyze.c. */
    bool is_open;         /* The walk of analyze.c is inside it. */
};

typedef struct opt_case {
    uint64_t literal;
    uint32_t region;
} opt_case;

/* A range of slots that some code may store to. For a parameter, `slot` is its index. */
typedef struct opt_write {
    opt_space space;
    uint32_t slot;
    uint32_t leaves;
} opt_write;

/* What an iteration of an unrolled loop has shown of the loop's end. */
typedef enum opt_progress {
    OPT_NO_PROGRESS,
    OPT_MAY_END, /* A way out depends on a counter and on more, as in `i < 4 && !done`. */
    OPT_COUNTS,  /* A counter has decided a way out. */
} opt_progress;

struct opt_construct {
    opt_kind kind;
    uint32_t region_count;
    opt_region *regions;
    opt_node *node;
    opt_label *exit;
    spvb_words control; /* The operands of its merge instruction, after the labels. */

    uint32_t end_time; /* When the walk of analyze.c left it. */

    /* Of a switch. Case 0 is the default. */
    const opt_case *cases;
    uint32_t case_count;

    /* Of a loop: its range of its function's `writes`, and what unrolling has learned. */
    uint32_t first_write;
    uint32_t write_end;
    opt_progress progress;
    bool resists_unrolling; /* In this round. */
    bool is_endless;        /* It has run into a limit, so no round tries again. */

    /* Of an `if` that leaves a loop: a hash of the constants that it last depended on. */
    uint64_t last_inputs;

    /* While it is built: the construct around it, and the labels that far jumps go on to. */
    opt_construct *outer;
    uint32_t depth;
    bool is_continuing; /* The walk is in its continue region. */
    SPVB_ARRAY(opt_label *) onward;
};

/* A scalar or a vector that is followed through the code: part of a variable, of a phi, or of a
 * value that is used outside of its region. */
typedef struct opt_slot {
    spvb_id type;
    /* For a part of a variable that has to stay in memory, such as an array with a run-time index.
     * The first slot of the outermost such part has its type, and the others the way back to it. */
    spvb_id pinned_type;
    uint32_t from_pin;
    bool is_pinned;
    bool is_exposed;  /* Its address goes where it cannot be followed. */
    spvb_id variable; /* The original, if it is the first slot of one. */

    /* The first slot of a variable or a value has the time of the last use of any. A use within a
     * loop lasts to the end of `last_loop`. */
    uint32_t from_first;
    uint32_t last_use;
    const opt_construct *last_loop;

    /* Set during a round. */
    uint32_t stamp;          /* For visiting each slot once. */
    opt_value memory;        /* The variable for the pinned part. */
    const opt_node *declare; /* The DebugDeclare of its variable, or NULL. */
    uint32_t from_declare;
    spvb_id declared_type;
} opt_slot;

typedef SPVB_ARRAY(opt_slot) opt_slots;

/* What a function does with a parameter that is a pointer. Bits. */
enum {
    OPT_PINS = 1 << 0,
    OPT_EXPOSES = 1 << 1,
    OPT_WRITES = 1 << 2,
};

typedef struct opt_function opt_function;

typedef struct opt_call_site {
    opt_function *callee;
    uint32_t depth;
    bool is_in_continue;
} opt_call_site;

struct opt_function {
    spvb_instruction *header;
    opt_nodes parameters;
    opt_node *variables;
    opt_region body;
    const char *obstacle; /* Why it is left as it is, or NULL. */

    /* Found by read.c. `size`, `depth` and `may_stop` later take in the callees that are inlined.
     */
    SPVB_ARRAY(opt_call_site) calls;
    spvb_word_array
        globals; /* The Private variables and functions that it names, but for callees. */
    size_t size;
    uint32_t depth;
    bool may_stop; /* It may end the invocation. */

    /* Set by functions.c. */
    uint32_t call_count;
    bool is_entry_point;
    bool is_root; /* It has a body of its own in the output. */
    bool is_inlined;
    bool is_recursive;
    bool runs_in_continue;
    bool runs_apart; /* Some of its code may run outside of an entry point's body. */

    /* Found by analyze.c. */
    opt_slots frame;
    uint32_t stack_slots; /* Those of its frame, and of its deepest chain of inlined calls. */
    SPVB_ARRAY(opt_write) writes;
    SPVB_ARRAY(opt_write) private_writes; /* Those of them that concern a caller. */
    uint8_t *parameter_uses;
    bool needs_legalizing; /* It has a far jump, or an unreachable end in a continue region. */
    bool has_variables_to_promote;
};

/* What is known of a global id. */
typedef struct opt_global {
    uint8_t marks;
    /* For a type. */
    bool is_split;        /* A struct, array or matrix that is handled part by part. */
    bool is_opaque;       /* A handle or a logical pointer, which no phi may choose. */
    bool is_storage_only; /* Of 8 or 16 bits, in a module that may only load, store and convert it.
                           */
    bool is_built_by_parts; /* Some code inserts into it, or indexes it in a local variable. */
    uint32_t leaves;        /* 1 unless it is split. */
    spvb_id undefined;
    /* For a Private variable. */
    bool is_shared; /* Code outside of entry points uses it. */
    uint32_t slot;  /* 0 unless it is promoted. */
    opt_function *function;
} opt_global;

/* The operands of a DebugScope. */
typedef struct opt_scope {
    spvb_id set;
    spvb_id scope;
    spvb_id inlined_at;
} opt_scope;

typedef struct optimizer {
    spvb_pass *pass;
    spvb_module *module;
    spvb_arena *arena;
    spvb_evaluator evaluator;
    jmp_buf escape;
    opt_function *function; /* That which is being worked on. */

    bool keeps_size;    /* -Os: neither inlining nor unrolling may grow the code. */
    bool keeps_floats;  /* A mode asks for NaN, signed zeros or flushed denormals. */
    bool has_aliasing;  /* Some memory is declared Aliased. */
    bool has_volatiles; /* Some memory is Volatile or Coherent. */
    bool has_volatile_images;
    bool has_variable_pointers;
    uint8_t arithmetic_widths[2]; /* For floats and for integers: 8 and 16, where allowed. */

    uint32_t id_bound; /* At the start. Newer ids have no row in the next two. */
    opt_global *globals;
    opt_value *values; /* What read.c has made of each id. */
    opt_nodes nodes;
    opt_slots privates;       /* The slots that every entry point starts with. */
    spvb_word_array promoted; /* The Private variables that have them. */
    size_t unrolled_steps;    /* The nodes that unrolling has walked, with success and in vain. */
    size_t wasted_steps;

    SPVB_ARRAY(const spvb_instruction *) lines; /* Each is an OpLine or a DebugLine. */
    SPVB_ARRAY(opt_scope) scopes;
} optimizer;

/* The first slots of every function. */
enum {
    OPT_MEMORY_SLOT, /* The version of all memory that has no slot of its own. */
    OPT_TARGET_SLOT, /* The number of the label that a far jump is on its way to, or 0. */
    OPT_FIRST_SLOT,
};

/* ir.c */

/* Leaves the current function as it is. `reason` is for the report. */
_Noreturn void spvb_opt_give_up(optimizer *opt, const char *reason);

/* A node in no region, whose operands are all values and are yet to be set. */
opt_node *spvb_opt_new_node(optimizer *opt, uint32_t opcode, spvb_id type, size_t count);

/* Its node is in no region yet. `selector` is 0 for a loop and a block. */
opt_construct *spvb_opt_new_construct(optimizer *opt, opt_kind kind, uint32_t region_count,
                                      opt_value selector);
opt_label *spvb_opt_new_label(optimizer *opt, opt_construct *owner);
opt_node *spvb_opt_new_jump(optimizer *opt, opt_label *target);

spvb_id spvb_opt_undefined(optimizer *opt, spvb_id type);

/* The construct that a jump from `innermost` has to leave first, since SPIR-V has no branch from
 * there to the label. NULL if it has one. The constructs must be linked by `outer`. */
opt_construct *spvb_opt_detour(opt_construct *innermost, const opt_label *target);

static inline opt_node *opt_node_of(const optimizer *opt, opt_value value)
{
    return value >= OPT_FIRST_NODE ? opt->nodes.items[value - OPT_FIRST_NODE] : NULL;
}

/* The node of a value if it has this opcode, or NULL. */
static inline opt_node *opt_match(const optimizer *opt, opt_value value, uint32_t opcode)
{
    opt_node *node = opt_node_of(opt, value);

    return node && node->opcode == opcode ? node : NULL;
}

static inline opt_value opt_resolve(const optimizer *opt, opt_value value)
{
    for (const opt_node *node; (node = opt_node_of(opt, value)) && node->replacement;) {
        value = node->replacement;
    }
    return value;
}

static inline spvb_id opt_type_of(const optimizer *opt, opt_value value)
{
    const opt_node *node = opt_node_of(opt, value);

    return node ? node->type : spvb_value_type(opt->module, value);
}

static inline bool opt_is_value(const opt_node *node, uint32_t index)
{
    return node->value_mask >> (index < 31 ? index : 31) & 1;
}

/* Whether it is a constant that no specialization changes. */
static inline bool opt_is_constant(const optimizer *opt, opt_value value)
{
    return value < OPT_FIRST_NODE && spvb_when_known(opt->module, value) == SPVB_KNOWN_NOW;
}

static inline bool opt_is_undefined(const optimizer *opt, opt_value value)
{
    return value < OPT_FIRST_NODE && spvb_opcode_of(opt->module, value) == SpvOpUndef;
}

/* Row 0 says nothing, and serves for the ids that the optimizer has declared itself. */
static inline opt_global *opt_global_of(const optimizer *opt, spvb_id id)
{
    return &opt->globals[id < opt->id_bound ? id : 0];
}

static inline bool opt_is_chain(uint32_t opcode)
{
    return opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
}

/* The variable, or the unknown pointer, that a chain starts from. */
static inline opt_value opt_root_of(const optimizer *opt, opt_value pointer)
{
    for (const opt_node *node; (node = opt_node_of(opt, pointer)) &&
                               (opt_is_chain(node->opcode) || node->opcode == SpvOpCopyObject);) {
        pointer = node->operands[0];
    }
    return pointer;
}

/* Whether a load or a store has the memory operand Volatile. */
static inline bool opt_is_volatile(const opt_node *access)
{
    uint32_t index = access->opcode == SpvOpStore ? 2 : 1;

    return access->count > index && (access->operands[index] & SpvMemoryAccessVolatileMask);
}

/* The callee, if the node is a call that is to be inlined. */
static inline opt_function *opt_inlined_callee(const optimizer *opt, const opt_node *node)
{
    opt_function *callee =
        node->opcode == SpvOpFunctionCall ? opt_global_of(opt, node->operands[0])->function : NULL;

    return callee && callee->is_inlined ? callee : NULL;
}

/* globals.c: fills in the optimizer's knowledge of the module. */
void spvb_opt_read_globals(optimizer *opt);

/* How many leaves of a split type come before its part `index`. */
uint32_t spvb_opt_leaves_before(const optimizer *opt, spvb_id type, uint32_t index);

/* check.c. The first takes each ill-formed type's `leaves` and each ill-formed global's entry in
 * `values` away, so that a function that uses one is not read. */
void spvb_opt_check_globals(optimizer *opt);
bool spvb_opt_is_well_typed(const optimizer *opt, const opt_node *node);

/* The steps. Each works on opt->function. */

/* read.c */
void spvb_opt_read(optimizer *opt);

/* analyze.c */
void spvb_opt_add_private(optimizer *opt, const spvb_instruction *variable);
void spvb_opt_analyze(optimizer *opt);

/* rebuild.c */
typedef struct opt_round {
    bool is_first;  /* Only it inlines, and promotes Private variables. */
    bool legalizes; /* It leaves no far jump. */
} opt_round;

void spvb_opt_rebuild(optimizer *opt, const opt_function *source, opt_round round);

/* dead_code.c: returns how many nodes are left. */
size_t spvb_opt_remove_dead_code(optimizer *opt);

/* write.c: puts the new body in front of the old one, and returns its last instruction. */
spvb_instruction *spvb_opt_write(optimizer *opt);

#endif
