/* Records the functions, scopes, structs and variables to describe, and emits the DebugScope,
 * DebugDeclare and DebugValue instructions that tie code to them. */
#include "builder/core/annotations.h"
#include "builder/debug/state.h"

static uint32_t add_entity(spvb_module *module, spvb_debug_entity entity)
{
    struct spvb_debug_state *debug = module->debug;

    entity.position = debug->position;
    if (!SPVB_PUSH(&module->arena, &debug->entities, entity)) {
        return 0;
    }
    if (entity.id) {
        spvb_map_set(&module->arena, &debug->entity_numbers, entity.id, debug->entities.count);
    }
    return debug->entities.count;
}

static uint32_t find_entity(spvb_module *module, spvb_debug_entity entity)
{
    uint32_t number = spvb_map_get(&module->debug->entity_numbers, entity.id);

    return number ? number : add_entity(module, entity);
}

spvb_id spvb_description_of(spvb_module *module, uint32_t entity)
{
    if (entity && !spvb_entity_at(module, entity)->description) {
        spvb_entity_at(module, entity)->description = spvb_new_id(module);
    }
    return entity ? spvb_entity_at(module, entity)->description : SPVB_NO_ID;
}

uint32_t spvb_current_scope(const spvb_module *module)
{
    const spvb_body *body = spvb_current_body(module);

    if (!body || !spvb_has_full_debug_info(module) || !module->debug->scopes.count) {
        return 0;
    }
    const spvb_open_scope *scope = &SPVB_LAST(&module->debug->scopes);
    return scope->function == body->function->result ? scope->entity : 0;
}

static void open_scope(spvb_module *module, uint32_t entity, spvb_id function)
{
    struct spvb_debug_state *debug = module->debug;

    if (debug->scopes.count) {
        SPVB_LAST(&debug->scopes).position = debug->position;
    }
    SPVB_PUSH(&module->arena, &debug->scopes,
              (spvb_open_scope){.entity = entity, .function = function});
    spvb_debug_block(module);
}

void spvb_debug_function_begin(spvb_module *module, spvb_id function)
{
    uint32_t entity =
        spvb_has_full_debug_info(module)
            ? find_entity(module, (spvb_debug_entity){.kind = SPVB_ENTITY_FUNCTION, .id = function})
            : 0;

    open_scope(module, entity, function);
    if (entity) {
        spvb_entity_at(module, entity)->position = module->debug->position;
        spvb_debug_code(module, SPVB_DEBUG(DebugFunctionDefinition),
                        SPVB_WORDS(spvb_description_of(module, entity), function));
    }
}

void spvb_debug_function_end(spvb_module *module)
{
    struct spvb_debug_state *debug = module->debug;
    spvb_id function = SPVB_POP(&debug->scopes).function;

    while (debug->scopes.count && SPVB_LAST(&debug->scopes).function == function) {
        debug->scopes.count--;
    }
    /* If this function was built in the middle of another, restore that one's position. */
    if (debug->scopes.count) {
        debug->position = SPVB_LAST(&debug->scopes).position;
    }
}

void spvb_debug_scope(spvb_module *module)
{
    const spvb_body *body = spvb_enter(module, __func__) && spvb_has_full_debug_info(module)
                                ? spvb_require_body(module)
                                : NULL;

    if (body) {
        spvb_debug_entity scope = {.kind = SPVB_ENTITY_SCOPE, .parent = spvb_current_scope(module)};
        open_scope(module, add_entity(module, scope), body->function->result);
    }
}

void spvb_debug_end_scope(spvb_module *module)
{
    if (!spvb_enter(module, __func__) || !spvb_has_full_debug_info(module)) {
        return;
    }
    uint32_t scope = spvb_current_scope(module);
    if (!scope || spvb_entity_at(module, scope)->kind != SPVB_ENTITY_SCOPE) {
        spvb_fail(module, SPVB_ERROR_USAGE, "no scope is open");
        return;
    }
    module->debug->scopes.count--;
    spvb_debug_block(module);
}

void spvb_debug_struct(spvb_module *module, spvb_id type)
{
    if (spvb_has_full_debug_info(module) && type) {
        find_entity(module, (spvb_debug_entity){.kind = SPVB_ENTITY_STRUCT, .id = type});
    }
}

void spvb_debug_method(spvb_module *module, spvb_id struct_type, spvb_id function)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "struct_type", struct_type)) {
        return;
    }
    if (spvb_opcode_of(module, struct_type) != SpvOpTypeStruct) {
        spvb_fail_type(module, "struct_type", struct_type, "a struct");
    }
    if (!spvb_check_function(module, function) || !spvb_has_full_debug_info(module)) {
        return;
    }
    uint32_t owner =
        find_entity(module, (spvb_debug_entity){.kind = SPVB_ENTITY_STRUCT, .id = struct_type});
    uint32_t method =
        find_entity(module, (spvb_debug_entity){.kind = SPVB_ENTITY_FUNCTION, .id = function});
    if (spvb_failed(module) || spvb_entity_at(module, method)->parent == owner) {
        return;
    }
    if (spvb_entity_at(module, method)->parent) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`function` is a method of another struct");
        return;
    }
    spvb_entity_at(module, method)->parent = owner;
    spvb_entity_at(module, method)->last_method = spvb_entity_at(module, owner)->last_method;
    spvb_entity_at(module, owner)->last_method = method;
}

/* Emits a DebugDeclare, for which `value` is the variable's pointer, or a DebugValue. */
static void bind(spvb_module *module, uint32_t number, spvb_id description, spvb_id value)
{
    struct spvb_debug_state *debug = module->debug;

    if (!spvb_can_emit_debug_code(module)) {
        return;
    }
    if (!debug->empty_expression) {
        debug->empty_expression =
            spvb_debug_global(module, SPVB_DEBUG(DebugExpression), SPVB_NO_ID, SPVB_NO_WORDS);
    }
    spvb_debug_code(module, number, SPVB_WORDS(description, value, debug->empty_expression));
}

spvb_id spvb_debug_local(spvb_module *module, const char *name, spvb_id type)
{
    spvb_debug_entity local = {
        .kind = SPVB_ENTITY_LOCAL, .type = type, .parent = spvb_current_scope(module)};

    if (!local.parent) {
        return SPVB_NO_ID;
    }
    local.name = spvb_debug_string(module, name);
    return spvb_description_of(module, add_entity(module, local));
}

void spvb_debug_value(spvb_module *module, spvb_id description, spvb_id value)
{
    bind(module, SPVB_DEBUG(DebugValue), description, value);
}

/* Only a variable with a name is described, and the name may come after the variable. It is
 * declared at that point, provided that its scope is the current one. */
static void declare_named(spvb_module *module, uint32_t number)
{
    const spvb_debug_entity *local = spvb_entity_at(module, number);

    if (local->kind == SPVB_ENTITY_LOCAL && !local->description &&
        local->parent == spvb_current_scope(module)) {
        bool is_pointer = local->type != spvb_value_type(module, local->id);
        bind(module, is_pointer ? SPVB_DEBUG(DebugDeclare) : SPVB_DEBUG(DebugValue),
             spvb_description_of(module, number), local->id);
    }
}

static void add_variable(spvb_module *module, spvb_id id, uint32_t argument, bool has_name)
{
    spvb_id type = spvb_value_type(module, id);
    SpvStorageClass storage = spvb_storage_class(module, type);
    bool is_global = !argument && storage != SpvStorageClassFunction;
    bool holds_address = storage == SpvStorageClassPhysicalStorageBuffer;
    spvb_debug_entity variable = {.kind = is_global ? SPVB_ENTITY_GLOBAL : SPVB_ENTITY_LOCAL,
                                  .id = id,
                                  .type = holds_address ? SPVB_NO_ID : spvb_pointee(module, type),
                                  .parent = is_global ? 0 : spvb_current_scope(module),
                                  .argument = argument};

    variable.type = variable.type ? variable.type : type;
    uint32_t number = is_global || variable.parent ? find_entity(module, variable) : 0;
    if (number && has_name) {
        declare_named(module, number);
    }
}

void spvb_debug_variable(spvb_module *module, spvb_id variable, const char *name)
{
    if (spvb_has_full_debug_info(module) && !spvb_failed(module)) {
        add_variable(module, variable, 0, name != NULL);
    }
}

static void rename_id(spvb_module *module, spvb_id id, const char *name)
{
    spvb_remove_name(module, id);
    spvb_add_name(module, id, SPVB_NO_MEMBER, name);
}

void spvb_name(spvb_module *module, spvb_id id, const char *name)
{
    if (!spvb_enter(module, __func__)) {
        return;
    }
    const spvb_instruction *definition = spvb_definition(module, id);
    if (!definition) {
        spvb_fail(module, SPVB_ERROR_UNDEFINED, "`id`, %%%u, is not defined", id);
        return;
    }
    rename_id(module, definition->result, name);
    /* A Function variable from the lower layer is not described, since its scope is not known. */
    if (definition->opcode == SpvOpVariable && spvb_has_full_debug_info(module) &&
        (definition->operands[0] != SpvStorageClassFunction ||
         spvb_map_get(&module->debug->entity_numbers, definition->result))) {
        spvb_debug_variable(module, definition->result, name);
    }
}

void spvb_name_parameter(spvb_module *module, size_t index, const char *name)
{
    spvb_id id = spvb_enter(module, __func__) ? spvb_find_parameter(module, index) : SPVB_NO_ID;

    if (id) {
        rename_id(module, id, name);
    }
    if (id && spvb_has_full_debug_info(module) && !spvb_failed(module)) {
        add_variable(module, id, (uint32_t)index + 1, name != NULL);
    }
}
