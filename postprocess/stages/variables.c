/* What Vulkan asks of global variables, and only their frontend can know: where each is bound, and
 * where its members are. Also the classes that cannot be written or initialized. */
#include "builder/types/types.h"
#include "postprocess/stages/stages.h"

typedef struct checker {
    spvb_pass *pass;
    spvb_module *module;
    const spvb_instruction *variable; /* Or an address. */
    spvb_map laid_out;                /* The types that have passed. */
} checker;

static bool has(const spvb_module *module, spvb_id id, SpvDecoration decoration)
{
    return spvb_has_decoration(module, id, SPVB_NO_MEMBER, decoration);
}

static _Noreturn void refuse_missing(const checker *check, const char *what, spvb_id type)
{
    spvb_refuse(check->pass, check->variable, "needs %s on %s, as the host has it", what,
                spvb_describe(check->module, spvb_lookup(check->module, type)).text);
}

static void check_member(const checker *check, const spvb_instruction *type, uint32_t member)
{
    const spvb_module *module = check->module;
    spvb_id element = spvb_innermost_element(module, type->operands[member]);

    if (!spvb_has_decoration(module, type->result, member, SpvDecorationOffset) &&
        !spvb_has_decoration(module, type->result, member, SpvDecorationOffsetIdEXT)) {
        refuse_missing(check, "an Offset for each member", type->result);
    }
    if (spvb_opcode_of(module, element) == SpvOpTypeMatrix &&
        !(spvb_has_decoration(module, type->result, member, SpvDecorationMatrixStride) &&
          (spvb_has_decoration(module, type->result, member, SpvDecorationRowMajor) ||
           spvb_has_decoration(module, type->result, member, SpvDecorationColMajor)))) {
        refuse_missing(check, "a MatrixStride and RowMajor or ColMajor for each matrix",
                       type->result);
    }
}

static void check_layout(checker *check, spvb_id id)
{
    const spvb_module *module = check->module;
    const spvb_instruction *type = spvb_lookup(module, id);

    if (spvb_shape_of(module, id).kind == SPVB_BOOL) {
        spvb_refuse(check->pass, check->variable,
                    "has a bool in it, which has no size; store an integer instead");
    }
    if (!spvb_is_aggregate(module, id) || spvb_map_get(&check->laid_out, id)) {
        return;
    }
    spvb_map_set(&check->pass->scratch, &check->laid_out, id, true);
    if (type->opcode == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < type->count; i++) {
            check_member(check, type, i);
            check_layout(check, type->operands[i]);
        }
        return;
    }
    if (!has(module, id, SpvDecorationArrayStride) &&
        !has(module, id, SpvDecorationArrayStrideIdEXT) &&
        !spvb_is_block(module, spvb_innermost_element(module, id))) {
        refuse_missing(check, "an ArrayStride", id);
    }
    check_layout(check, type->operands[0]);
}

static void check_buffer(checker *check)
{
    const spvb_module *module = check->module;
    spvb_id block = spvb_pointee(module, check->variable->type);

    if (spvb_is_array(module, block)) {
        block = spvb_part_type(module, block, 0);
    }
    if (!spvb_is_block(module, block)) {
        spvb_refuse(check->pass, check->variable,
                    "is a buffer, so its type must be a struct that is decorated Block, or one "
                    "array of those");
    }
    check_layout(check, block);
}

static void check_shared(const checker *check, spvb_id element)
{
    spvb_id type = spvb_pointee(check->module, check->variable->type);

    if (spvb_opcode_of(check->module, type) == SpvOpTypeRuntimeArray) {
        spvb_refuse(
            check->pass, check->variable,
            "is a runtime array outside a buffer; make its length a specialization constant");
    }
    if (spvb_opcode_of(check->module, element) == SpvOpTypeCooperativeMatrixKHR) {
        spvb_refuse(check->pass, check->variable,
                    "shares a cooperative matrix; store that in an array of its elements");
    }
}

/* What an address points at is laid out as a buffer is. */
static void check_addresses(checker *check)
{
    SPVB_EACH (check->module, SPVB_SECTION_FUNCTIONS, each) {
        if (each->type && spvb_is_address(check->module, each->type)) {
            check->variable = each;
            check_layout(check, spvb_pointee(check->module, each->type));
        }
    }
}

static bool is_descriptor_class(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer;
}

static void check_variable(checker *check)
{
    const spvb_instruction *variable = check->variable;
    SpvStorageClass storage = variable->operands[0];
    const char *name = spvb_enumerant_name(SPVB_KIND_STORAGE_CLASS, storage);
    spvb_id element =
        spvb_innermost_element(check->module, spvb_pointee(check->module, variable->type));
    bool is_null = variable->count > 1 &&
                   spvb_opcode_of(check->module, variable->operands[1]) == SpvOpConstantNull;

    if (storage == SpvStorageClassCrossWorkgroup ||
        (storage == SpvStorageClassUniformConstant &&
         (spvb_shape_of(check->module, element).kind ||
          spvb_opcode_of(check->module, element) == SpvOpTypeStruct))) {
        spvb_refuse(check->pass, variable,
                    "has data in the class %s, which Vulkan lacks; use a buffer, or Private for a "
                    "table of constants",
                    name);
    }
    if (variable->count > 1 && storage != SpvStorageClassPrivate &&
        storage != SpvStorageClassOutput && !(storage == SpvStorageClassWorkgroup && is_null)) {
        spvb_refuse(check->pass, variable,
                    "has an initializer, which the class %s does not take; store the value", name);
    }
    if (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
        storage == SpvStorageClassPushConstant) {
        check_buffer(check);
    } else if (storage == SpvStorageClassWorkgroup) {
        check_shared(check, element);
    }
}

static bool is_read_only(const spvb_module *module, spvb_id pointer)
{
    const spvb_instruction *source = spvb_lookup(module, pointer);
    SpvStorageClass storage = spvb_storage_class(module, source->type);

    if (storage != SpvStorageClassUniform) {
        return storage == SpvStorageClassInput || storage == SpvStorageClassPushConstant ||
               storage == SpvStorageClassUniformConstant;
    }
    for (uint32_t i = 0; i < SPVB_LIMIT_TYPE_DEPTH && source->opcode == SpvOpAccessChain; i++) {
        source = spvb_lookup(module, source->operands[0]);
    }
    return source->opcode == SpvOpVariable &&
           has(module, spvb_innermost_element(module, spvb_pointee(module, source->type)),
               SpvDecorationBlock);
}

static void check_store(spvb_pass *pass, const spvb_instruction *store)
{
    const spvb_module *module = pass->module;

    if (is_read_only(module, store->operands[0])) {
        SpvStorageClass storage =
            spvb_storage_class(module, spvb_value_type(module, store->operands[0]));
        spvb_refuse(pass, store,
                    "writes to the class %s, which is read-only; copy the value to a local first",
                    spvb_enumerant_name(SPVB_KIND_STORAGE_CLASS, storage));
    }
}

static void check_stores(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        if (each->opcode == SpvOpStore) {
            check_store(pass, each);
        }
    }
}

/* One that no code uses needs no binding. */
static void refuse_unbound_use(spvb_pass *pass, const spvb_map *unbound)
{
    SPVB_EACH (pass->module, SPVB_SECTION_FUNCTIONS, each) {
        SPVB_EACH_ID (pass->module, each, operand) {
            if (spvb_map_get(unbound, *operand.word)) {
                spvb_refuse(pass, spvb_lookup(pass->module, *operand.word),
                            "is a descriptor, and needs a DescriptorSet and a Binding");
            }
        }
    }
}

static bool lacks_binding(const spvb_module *module, const spvb_instruction *variable)
{
    spvb_id id = variable->result;

    return is_descriptor_class(variable->operands[0]) && !has(module, id, SpvDecorationBuiltIn) &&
           !(has(module, id, SpvDecorationBinding) && has(module, id, SpvDecorationDescriptorSet));
}

void spvb_check_global_variables(spvb_pass *pass)
{
    checker check = {.pass = pass, .module = pass->module};
    spvb_map unbound = {0};

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpVariable) {
            check.variable = each;
            check_variable(&check);
            if (lacks_binding(pass->module, each)) {
                spvb_map_set(&pass->scratch, &unbound, each->result, true);
            }
        }
    }
    if (spvb_section_end(pass->module, SPVB_SECTION_MEMORY_MODEL)->operands[0] ==
        SpvAddressingModelPhysicalStorageBuffer64) {
        check_addresses(&check);
    }
    if (unbound.count) {
        refuse_unbound_use(pass, &unbound);
    }
    if (pass->module->has_raw_stores) {
        check_stores(pass);
    }
}

/* A block may leave the decoration to its members. */
static bool is_placed(const spvb_module *module, const spvb_instruction *variable)
{
    spvb_id block = spvb_innermost_element(module, spvb_pointee(module, variable->type));

    return has(module, variable->result, SpvDecorationLocation) ||
           has(module, variable->result, SpvDecorationBuiltIn) ||
           spvb_has_decoration(module, block, 0, SpvDecorationLocation) ||
           spvb_has_decoration(module, block, 0, SpvDecorationBuiltIn);
}

void spvb_check_stage_variables(spvb_pass *pass, const spvb_stage *stage)
{
    spvb_module *module = pass->module;

    SPVB_EACH_ID (module, stage->entry_point, listed) {
        const spvb_instruction *variable = spvb_lookup(module, *listed.word);
        SpvStorageClass storage = spvb_storage_class(module, variable->type);

        if (variable->opcode != SpvOpVariable ||
            (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)) {
            continue;
        }
        if ((stage->bit & SPVB_GRAPHICS & ~SPVB_MESH) && !is_placed(module, variable)) {
            spvb_refuse(pass, variable,
                        "is an input or output, and needs a Location, or else a BuiltIn");
        }
        spvb_id element = spvb_innermost_element(module, spvb_pointee(module, variable->type));
        if (spvb_shape_of(module, element).kind == SPVB_BOOL &&
            !has(module, variable->result, SpvDecorationBuiltIn)) {
            spvb_refuse(pass, variable, "is a bool, which no stage can pass on; use an integer");
        }
    }
}
