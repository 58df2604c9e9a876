/* The state of debug info, shared by the files of this folder.
 *
 * An entity is something of the source that full debug info describes: a struct, a function, a
 * lexical scope or a variable. Its description is the instruction that does so, such as a
 * DebugFunction. Code refers to a description by a reserved id, and the description is written only
 * when the module is finished. By then every name is final, and every struct knows its methods. */
#ifndef SPVB_BUILDER_DEBUG_STATE_H
#define SPVB_BUILDER_DEBUG_STATE_H

#include "builder/debug/hooks.h"
#include "builder/flow/body.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spvb/debug.h>

#define SPVB_DEBUG(name) NonSemanticShaderDebugInfo100##name

typedef struct spvb_debug_position {
    spvb_id source;
    uint32_t line; /* 0 if it is not known. */
    uint32_t column;
} spvb_debug_position;

typedef enum spvb_debug_entity_kind {
    SPVB_ENTITY_STRUCT,
    SPVB_ENTITY_FUNCTION,
    SPVB_ENTITY_SCOPE,
    SPVB_ENTITY_GLOBAL,
    SPVB_ENTITY_LOCAL,
} spvb_debug_entity_kind;

/* Entities refer to one another by number: their index plus 1. */
typedef struct spvb_debug_entity {
    spvb_debug_entity_kind kind;
    spvb_id id;          /* None for a scope or an SSA local. */
    spvb_id description; /* Reserved when it is first needed. */
    spvb_id type;        /* Of a variable's values. */
    spvb_id name;        /* An OpString, if there is no `id` to have a name. */
    spvb_debug_position position;
    uint32_t parent;      /* The scope of a scope or a local, or the struct of a method. */
    uint32_t argument;    /* Of a parameter, from 1. */
    uint32_t last_method; /* A struct's last method, or the method before this one. */
} spvb_debug_entity;

typedef struct spvb_open_scope {
    uint32_t entity;
    spvb_id function;
    spvb_debug_position position; /* The current position when a scope opened inside this one. */
} spvb_open_scope;

struct spvb_debug_state {
    spvb_debug_level level;
    SpvSourceLanguage language;
    uint32_t version;
    spvb_id set;
    spvb_id void_type;
    spvb_id main_source;
    spvb_id unit;
    spvb_id empty_expression;

    spvb_map sources; /* A source's id -> the lengths of its lines in a spvb_word_array. */
    spvb_debug_position position;
    SPVB_ARRAY(spvb_open_scope) scopes;

    SPVB_ARRAY(spvb_debug_entity) entities;
    uint32_t described_count;
    spvb_map entity_numbers; /* By id. */
    spvb_map types;          /* A type and whether it is row-major -> its description. */
    spvb_map struct_sizes;
    uint32_t type_depth;
};

static inline bool spvb_has_full_debug_info(const spvb_module *module)
{
    return module->debug && module->debug->level == SPVB_DEBUG_FULL;
}

static inline spvb_debug_entity *spvb_entity_at(const spvb_module *module, uint32_t number)
{
    return &module->debug->entities.items[number - 1];
}

/* debug_instructions.c */

spvb_id spvb_debug_string(spvb_module *module, const char *text);

/* A debug instruction among the globals, or at the cursor. `result` may be SPVB_NO_ID. */
spvb_id spvb_debug_global(spvb_module *module, uint32_t number, spvb_id result,
                          spvb_words operands);
void spvb_debug_code(spvb_module *module, uint32_t number, spvb_words operands);

/* The same with a list behind the operands. */
spvb_id spvb_debug_list(spvb_module *module, uint32_t number, spvb_id result, spvb_words operands,
                        spvb_words list);

/* Turns the line and the column into ids of constants, as debug instructions take them. */
spvb_debug_position spvb_position_operands(spvb_module *module, spvb_debug_position position);

/* lines.c */

/* Whether debug instructions can stand at the cursor. */
bool spvb_can_emit_debug_code(const spvb_module *module);

/* entities.c */

/* The innermost scope of the function whose code ends at the cursor, or 0. */
uint32_t spvb_current_scope(const spvb_module *module);

spvb_id spvb_description_of(spvb_module *module, uint32_t entity);

/* type_descriptions.c */

spvb_id spvb_describe_type(spvb_module *module, spvb_id type);

#endif
