/* Writes the descriptions of all entities, each after its scope. */
#include "builder/core/annotations.h"
#include "builder/debug/state.h"

enum {
    DWARF_VERSION = 4
};

static void describe_unit(spvb_module *module)
{
    struct spvb_debug_state *debug = module->debug;

    if (!debug->main_source) {
        debug->main_source = spvb_debug_global(module, SPVB_DEBUG(DebugSource), SPVB_NO_ID,
                                               SPVB_WORDS(spvb_debug_string(module, "")));
    }
    spvb_id version = spvb_word_constant(module, SPVB_DEBUG(Version));
    spvb_id dwarf = spvb_word_constant(module, DWARF_VERSION);
    spvb_id language = spvb_word_constant(module, debug->language);
    debug->unit = spvb_debug_global(module, SPVB_DEBUG(DebugCompilationUnit), SPVB_NO_ID,
                                    SPVB_WORDS(version, dwarf, debug->main_source, language));
}

static spvb_id name_of(spvb_module *module, const spvb_debug_entity *entity)
{
    return entity->id
               ? spvb_debug_string(module, spvb_find_name(module, entity->id, SPVB_NO_MEMBER))
               : entity->name;
}

static void describe_function(spvb_module *module, uint32_t number)
{
    const spvb_debug_entity *function = spvb_entity_at(module, number);
    const spvb_instruction *definition = spvb_lookup(module, function->id);
    /* A function that was removed still needs a description, as the scope of others. */
    spvb_id signature = definition->opcode == SpvOpFunction
                            ? definition->operands[1]
                            : spvb_declare(module, SpvOpTypeFunction, SPVB_NO_ID,
                                           SPVB_WORDS(module->debug->void_type));
    spvb_id parent = function->parent
                         ? spvb_describe_type(module, spvb_entity_at(module, function->parent)->id)
                         : module->debug->unit;
    spvb_id type = spvb_describe_type(module, signature);
    spvb_id name = name_of(module, function);
    spvb_debug_position at = spvb_position_operands(module, function->position);
    spvb_id flags = spvb_word_constant(module, SPVB_DEBUG(FlagIsPublic));

    spvb_debug_global(
        module, SPVB_DEBUG(DebugFunction), spvb_description_of(module, number),
        SPVB_WORDS(name, type, at.source, at.line, at.column, parent, name, flags, at.line));
}

static void describe_scope(spvb_module *module, uint32_t number)
{
    const spvb_debug_entity *scope = spvb_entity_at(module, number);
    spvb_debug_position at = spvb_position_operands(module, scope->position);
    spvb_id parent = spvb_description_of(module, scope->parent);

    spvb_debug_global(module, SPVB_DEBUG(DebugLexicalBlock), spvb_description_of(module, number),
                      SPVB_WORDS(at.source, at.line, at.column, parent));
}

static void describe_global(spvb_module *module, const spvb_debug_entity *global)
{
    spvb_id name = name_of(module, global);
    spvb_id type = spvb_describe_type(module, global->type);
    spvb_debug_position at = spvb_position_operands(module, global->position);
    spvb_id flags = spvb_word_constant(module, SPVB_DEBUG(FlagIsDefinition));

    spvb_debug_global(module, SPVB_DEBUG(DebugGlobalVariable), SPVB_NO_ID,
                      SPVB_WORDS(name, type, at.source, at.line, at.column, module->debug->unit,
                                 name, global->id, flags));
}

static void describe_local(spvb_module *module, const spvb_debug_entity *local)
{
    spvb_id name = name_of(module, local);
    spvb_id type = spvb_describe_type(module, local->type);
    spvb_debug_position at = spvb_position_operands(module, local->position);
    spvb_id scope = spvb_description_of(module, local->parent);
    spvb_id flags = spvb_word_constant(module, SPVB_DEBUG(FlagIsLocal));
    spvb_id argument = local->argument ? spvb_word_constant(module, local->argument) : SPVB_NO_ID;

    spvb_debug_list(module, SPVB_DEBUG(DebugLocalVariable), local->description,
                    SPVB_WORDS(name, type, at.source, at.line, at.column, scope, flags),
                    (spvb_words){&argument, argument ? 1 : 0});
}

/* A block's members are variables to the user, even if the block itself has no name. */
static bool is_worth_describing(const spvb_module *module, const spvb_debug_entity *global)
{
    return spvb_opcode_of(module, global->id) == SpvOpVariable &&
           (spvb_find_name(module, global->id, SPVB_NO_MEMBER) ||
            spvb_find_name(module, global->type, 0));
}

static void describe_entity(spvb_module *module, uint32_t number)
{
    const spvb_debug_entity *entity = spvb_entity_at(module, number);

    /* A struct is described on demand, when the type of another entity needs it. */
    if (entity->kind == SPVB_ENTITY_FUNCTION) {
        describe_function(module, number);
    } else if (entity->kind == SPVB_ENTITY_SCOPE) {
        describe_scope(module, number);
    } else if (entity->kind == SPVB_ENTITY_GLOBAL && is_worth_describing(module, entity)) {
        describe_global(module, entity);
    } else if (entity->kind == SPVB_ENTITY_LOCAL && entity->description) {
        describe_local(module, entity);
    }
}

static void describe_entry_points(spvb_module *module)
{
    struct spvb_debug_state *debug = module->debug;

    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        uint32_t function = spvb_map_get(&debug->entity_numbers, entry_point->operands[1]);
        if (function > debug->described_count) {
            spvb_id compiler = spvb_debug_string(module, "spvb");
            spvb_id arguments = spvb_debug_string(module, "");
            spvb_debug_global(module, SPVB_DEBUG(DebugEntryPoint), SPVB_NO_ID,
                              SPVB_WORDS(spvb_description_of(module, function), debug->unit,
                                         compiler, arguments));
        }
    }
}

void spvb_finish_debug_info(spvb_module *module)
{
    struct spvb_debug_state *debug = module->debug;

    if (debug->level != SPVB_DEBUG_FULL || debug->described_count == debug->entities.count) {
        return;
    }
    if (!debug->unit) {
        describe_unit(module);
    }
    for (uint32_t i = debug->described_count; i < debug->entities.count; i++) {
        describe_entity(module, i + 1);
    }
    describe_entry_points(module);
    debug->described_count = debug->entities.count;
}
