/* Where places start: locals, variables, temporaries and pointers. */
#include "builder/core/annotations.h"
#include "builder/debug/hooks.h"
#include "builder/flow/functions.h"
#include "builder/places/places.h"
#include "builder/values/values.h"

spvb_place spvb_add_step(spvb_module *module, spvb_step step)
{
    spvb_step *kept = spvb_arena_object(&module->arena, sizeof step);

    if (!spvb_places(module) || !SPVB_PUSH(&module->arena, &module->places->steps, kept)) {
        return SPVB_NO_PLACE;
    }
    *kept = step;
    return (spvb_place){module->places->steps.count};
}

static spvb_place add_value_root(spvb_module *module, spvb_step_kind kind, uint32_t operand,
                                 spvb_id type, spvb_id function)
{
    return spvb_add_step(module, (spvb_step){.kind = kind,
                                             .operand = operand,
                                             .type = type,
                                             .stored = type,
                                             .storage = SpvStorageClassMax,
                                             .function = function});
}

static spvb_step pointer_root(spvb_module *module, spvb_id pointer)
{
    spvb_id pointer_type = spvb_value_type(module, pointer);
    spvb_id stored = spvb_pointee(module, pointer_type);
    bool is_of_blocks = spvb_is_block(module, spvb_innermost_element(module, stored));

    return (spvb_step){.kind = SPVB_ROOT_POINTER,
                       .operand = pointer,
                       .type = is_of_blocks ? stored : spvb_plain_type(module, stored),
                       .stored = stored,
                       .storage = spvb_storage_class(module, pointer_type)};
}

static bool check_in_function(spvb_module *module)
{
    return module->cursor || spvb_fail(module, SPVB_ERROR_USAGE, "no function is open");
}

spvb_place spvb_local(spvb_module *module, const char *name, spvb_id type)
{
    if (!spvb_enter(module, __func__) || !spvb_check_value_type(module, "type", type) ||
        !check_in_function(module)) {
        return SPVB_NO_PLACE;
    }
    type = spvb_plain_type(module, type);
    uint32_t local = type ? spvb_ssa_create(module, name, type) : 0;

    return add_value_root(module, SPVB_ROOT_LOCAL, local, type, spvb_open_function_id(module));
}

spvb_place spvb_temporary(spvb_module *module, spvb_id value)
{
    if (!spvb_enter(module, __func__) || !spvb_check_value(module, "value", &value) ||
        !spvb_check_value_type(module, "value", spvb_value_type(module, value))) {
        return SPVB_NO_PLACE;
    }
    return add_value_root(module, SPVB_ROOT_TEMPORARY, value, spvb_value_type(module, value),
                          SPVB_NO_ID);
}

static spvb_place dereference(spvb_module *module, spvb_id pointer, uint32_t alignment)
{
    if (!spvb_check_value(module, "pointer", &pointer)) {
        return SPVB_NO_PLACE;
    }
    spvb_id type = spvb_value_type(module, pointer);
    if (!spvb_pointee(module, type)) {
        spvb_fail_type(module, "pointer", type, "a typed pointer");
        return SPVB_NO_PLACE;
    }
    if (!alignment || (alignment & (alignment - 1))) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`alignment`, %u, is not a power of two", alignment);
        return SPVB_NO_PLACE;
    }
    spvb_step root = pointer_root(module, pointer);
    root.alignment = alignment;
    return spvb_add_step(module, root);
}

spvb_place spvb_dereference(spvb_module *module, spvb_id pointer)
{
    return spvb_enter(module, __func__) ? dereference(module, pointer, 1) : SPVB_NO_PLACE;
}

spvb_place spvb_dereference_aligned(spvb_module *module, spvb_id pointer, uint32_t alignment)
{
    return spvb_enter(module, __func__) ? dereference(module, pointer, alignment) : SPVB_NO_PLACE;
}

spvb_id spvb_allow_aliases(spvb_module *module, spvb_id variable)
{
    spvb_id type = spvb_value_type(module, variable);

    if (spvb_is_address(module, spvb_innermost_element(module, type))) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationAliased, 0);
    } else if (spvb_is_address(module,
                               spvb_innermost_element(module, spvb_pointee(module, type)))) {
        spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationAliasedPointer, 0);
    }
    return variable;
}

/* The type that the variable gets, or SPVB_NO_ID. */
static spvb_id variable_type(spvb_module *module, SpvStorageClass storage, spvb_id type)
{
    bool may_be_many = storage == SpvStorageClassUniform ||
                       storage == SpvStorageClassStorageBuffer ||
                       storage == SpvStorageClassUniformConstant;
    spvb_id one = may_be_many ? spvb_innermost_element(module, type) : type;

    if (storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassImage ||
        storage == SpvStorageClassGeneric) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`storage` is a class that only pointers have");
    }
    if (!spvb_storage_has_layout(storage)) {
        return spvb_check_value_type(module, "type", one) ? spvb_plain_type(module, type)
                                                          : SPVB_NO_ID;
    }
    if (!spvb_check_type(module, "type", type)) {
        return SPVB_NO_ID;
    }
    if (storage == SpvStorageClassPushConstant &&
        spvb_holds(module, type, SPVB_HOLDS_RUNTIME_ARRAY)) {
        return spvb_fail_type(module, "type", type, "a block without a runtime array");
    }
    return spvb_is_block(module, one)
               ? type
               : spvb_fail_type(module, "type", type,
                                may_be_many ? "a block or an array of blocks" : "a block");
}

static bool check_initializer(spvb_module *module, SpvStorageClass storage, spvb_id type,
                              spvb_id *initializer)
{
    bool takes_any = storage == SpvStorageClassPrivate || storage == SpvStorageClassOutput ||
                     spvb_is_kernel(module);

    if (!spvb_check_value_of(module, "initializer", initializer, type)) {
        return false;
    }
    if (storage == SpvStorageClassFunction) {
        return true;
    }
    if (spvb_when_known(module, *initializer) == SPVB_KNOWN_WHEN_RUN) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`initializer` of a global is not a constant");
    }
    if (storage == SpvStorageClassWorkgroup) {
        return spvb_opcode_of(module, *initializer) == SpvOpConstantNull ||
               spvb_fail(module, SPVB_ERROR_USAGE,
                         "`initializer` of a Workgroup variable can only be spvb_constant_null");
    }
    return takes_any ||
           spvb_fail(module, SPVB_ERROR_USAGE, "a variable of this class takes no `initializer`");
}

spvb_place spvb_add_variable(spvb_module *module, const char *name, SpvStorageClass storage,
                             spvb_id type, spvb_id initializer)
{
    bool is_local = storage == SpvStorageClassFunction;

    if (!spvb_check_enumerant(module, "storage", SPVB_KIND_STORAGE_CLASS, storage) ||
        (is_local && !check_in_function(module))) {
        return SPVB_NO_PLACE;
    }
    type = variable_type(module, storage, type);
    if (!type || (initializer && !check_initializer(module, storage, type, &initializer))) {
        return SPVB_NO_PLACE;
    }
    spvb_id pointer_type = spvb_pointer_type(module, storage, type);
    const uint32_t operands[] = {storage, initializer};
    spvb_id variable = is_local ? spvb_add_function_variable(module, pointer_type)
                                : spvb_declare(module, SpvOpVariable, pointer_type,
                                               (spvb_words){operands, initializer ? 2 : 1});
    if (spvb_failed(module)) {
        return SPVB_NO_PLACE;
    }
    spvb_add_name(module, spvb_allow_aliases(module, variable), SPVB_NO_MEMBER, name);
    spvb_debug_variable(module, variable, name);
    /* OpVariable's own initializer would run once per call, but a variable that is declared in a
     * loop must be initialized in each iteration. */
    if (is_local && initializer) {
        spvb_code(module, SpvOpStore, SPVB_NO_ID, SPVB_WORDS(variable, initializer));
    }
    spvb_step root = pointer_root(module, variable);
    root.function = is_local ? spvb_open_function_id(module) : SPVB_NO_ID;
    root.is_direct =
        is_local || storage == SpvStorageClassPrivate || storage == SpvStorageClassWorkgroup;
    return spvb_add_step(module, root);
}

spvb_place spvb_variable(spvb_module *module, const char *name, SpvStorageClass storage,
                         spvb_id type, spvb_id initializer)
{
    return spvb_enter(module, __func__)
               ? spvb_add_variable(module, name, storage, type, initializer)
               : SPVB_NO_PLACE;
}
