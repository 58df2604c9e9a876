/* Loads, stores and access chains.
 *
 * A pointer into a promoted variable is an OPT_POINTER, and an access reads or writes slots. A part
 * that is pinned to memory gets a variable of its own.
 *
 * Two loads through one pointer are the same if memory has the same version. A store, a barrier or
 * a call gives memory a new one, and so do paths that meet with different ones. Read-only memory
 * has none. A pinned part has its own, in its first slot.
 *
 * After a store to all of a pinned part, that slot has the value instead. A load with a run-time
 * index can then go to where the value came from, and the copy becomes dead:
 *
 *     Cluster c = clusters[n]; use(c.corners[i]);     =>     use(clusters[n].corners[i]); */
#include "optimize/code/debug.h"

/* How loads of some memory may be treated. */
typedef enum memory_kind {
    READ_ONLY,
    ORDINARY,
    COHERENT, /* No load is merged with another, and a loop may be waiting for one to change. */
    VOLATILE,
} memory_kind;

static opt_value new_variable(rebuilder *state, spvb_id type, spvb_id initializer, spvb_id original)
{
    opt_function *function = state->opt->function;
    spvb_id pointer = spvb_pointer_type(state->module, SpvStorageClassFunction, type);
    opt_node *variable = spvb_opt_new_node(state->opt, SpvOpVariable, pointer, initializer ? 2 : 1);

    variable->operands[0] = SpvStorageClassFunction;
    variable->value_mask = 2;
    if (initializer) {
        variable->operands[1] = initializer;
    }
    variable->original = original;
    variable->marks = opt_global_of(state->opt, original)->marks & ~OPT_NON_WRITABLE;
    variable->next = function->variables;
    function->variables = variable;
    return variable->self;
}

static opt_value memory_of(rebuilder *state, uint32_t slot)
{
    opt_slot *known = &state->slots[slot];

    if (!known->memory) {
        spvb_id whole =
            spvb_pointee(state->module, spvb_value_type(state->module, known->variable));
        known->memory = new_variable(state, known->pinned_type, SPVB_NO_ID,
                                     whole == known->pinned_type ? known->variable : SPVB_NO_ID);
        opt_node_of(state->opt, known->memory)->index = known->is_exposed ? OPT_MEMORY_SLOT : slot;
    }
    return known->memory;
}

/* Its operands are the slot, and for a lane of a vector the index of that. Its type is that of what
 * it points to. */
static opt_value new_pointer(rebuilder *state, uint32_t slot, spvb_id type, opt_value lane)
{
    opt_node *pointer = spvb_opt_new_node(state->opt, OPT_POINTER, type, 2);

    pointer->operands[0] = slot;
    pointer->operands[1] = lane;
    return pointer->self;
}

opt_value spvb_opt_point_at(rebuilder *state, uint32_t slot, spvb_id type)
{
    return state->slots[slot].pinned_type == type ? memory_of(state, slot)
                                                  : new_pointer(state, slot, type, 0);
}

uint32_t spvb_opt_memory_slot(const rebuilder *state, opt_value pointer)
{
    const opt_node *variable =
        opt_match(state->opt, opt_root_of(state->opt, pointer), SpvOpVariable);

    return variable ? variable->index : OPT_MEMORY_SLOT;
}

static SpvStorageClass storage_of(const rebuilder *state, opt_value pointer)
{
    return spvb_storage_class(state->module, opt_type_of(state->opt, pointer));
}

static memory_kind kind_of(const rebuilder *state, opt_value pointer)
{
    const optimizer *opt = state->opt;
    opt_value root = opt_root_of(opt, pointer);
    const opt_node *node = opt_node_of(opt, root);
    uint8_t marks = node ? node->marks : opt_global_of(opt, root)->marks;

    if (node && node->opcode != SpvOpVariable) {
        /* Nothing tells which variable it leads to. */
        SpvStorageClass storage = storage_of(state, pointer);
        if (storage == SpvStorageClassUniformConstant) {
            return READ_ONLY;
        }
        return opt->has_volatiles && storage != SpvStorageClassFunction ? VOLATILE : ORDINARY;
    }
    if (marks & (OPT_VOLATILE | OPT_COHERENT)) {
        return marks & OPT_VOLATILE ? VOLATILE : COHERENT;
    }
    return marks & OPT_NON_WRITABLE ? READ_ONLY : ORDINARY;
}

static opt_value version_of(const rebuilder *state, opt_value pointer)
{
    return kind_of(state, pointer) == READ_ONLY
               ? 0
               : spvb_opt_get(state, spvb_opt_memory_slot(state, pointer));
}

static bool index_of(const rebuilder *state, opt_value value, spvb_id type, uint32_t *index)
{
    uint64_t bits = 0;
    bool is_known = value < OPT_FIRST_NODE && spvb_constant_bits(state->module, value, &bits);

    *index = (uint32_t)bits;
    return is_known && bits < spvb_part_count(state->module, type);
}

/* Unrolling may leave a negative index in code that never runs, and the validator refuses that. */
static opt_value as_index(rebuilder *state, opt_value value)
{
    spvb_shape shape = spvb_shape_of(
        state->module, value < OPT_FIRST_NODE ? opt_type_of(state->opt, value) : SPVB_NO_ID);
    uint64_t bits = 0;

    if (shape.kind != SPVB_SIGNED || !spvb_constant_bits(state->module, value, &bits) ||
        (int64_t)bits >= 0) {
        return value;
    }
    spvb_id type = spvb_declare(state->module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(shape.bits, 0));
    return spvb_scalar_constant(state->module, type, bits);
}

/* A chain on a chain becomes one. The type is found anew, since the base may have moved to another
 * storage class or layout. */
static opt_expression join_chain(rebuilder *state, opt_value base, spvb_words indices,
                                 uint32_t *few)
{
    const opt_node *inner = opt_match(state->opt, base, SpvOpAccessChain);
    inner = inner && !(inner->marks & OPT_DECORATED) ? inner : NULL;
    uint32_t count = inner ? inner->count : 1;
    uint32_t *operands = opt_room(state, few, count + indices.count);
    spvb_id type = spvb_pointee(state->module, opt_type_of(state->opt, base));

    memcpy(operands, inner ? inner->operands : &base, count * sizeof *operands);
    for (size_t i = 0; i < indices.count; i++) {
        uint32_t index = 0;
        index_of(state, indices.data[i], type, &index);
        type = spvb_part_type(state->module, type, index);
        operands[count++] = as_index(state, indices.data[i]);
    }
    opt_expression chain = opt_pure(SpvOpAccessChain, type, (spvb_words){operands, count});
    chain.effects = SPVB_MAY_TRAP;
    chain.marks =
        opt_node_of(state->opt, base) ? opt_node_of(state->opt, base)->marks & OPT_NON_UNIFORM : 0;
    return chain;
}

static opt_value extend_chain(rebuilder *state, opt_value base, spvb_words indices,
                              const opt_expression *old)
{
    uint32_t few[OPT_FEW_OPERANDS];

    if (!indices.count && !(old && (old->marks & OPT_NON_UNIFORM))) {
        return base;
    }
    opt_expression chain = join_chain(state, base, indices, few);
    SpvStorageClass storage = storage_of(state, base);
    bool keeps_type = old && spvb_storage_class(state->module, old->type) == storage;

    chain.type = keeps_type ? old->type : spvb_pointer_type(state->module, storage, chain.type);
    if (old) {
        chain.marks |= old->marks;
        chain.original = old->original;
    }
    return spvb_opt_number(state, &chain);
}

opt_value spvb_opt_chain(rebuilder *state, const opt_expression *chain)
{
    opt_value base = chain->operands.data[0];
    spvb_words indices = {chain->operands.data + 1, chain->operands.count - 1};
    const opt_node *promoted = opt_match(state->opt, base, OPT_POINTER);

    if (!promoted) {
        return extend_chain(state, base, indices, chain);
    }
    uint32_t slot = promoted->operands[0];
    spvb_id type = promoted->type;
    for (; indices.count && state->slots[slot].pinned_type != type;
         indices.data++, indices.count--) {
        uint32_t index = 0;
        if (!opt_global_of(state->opt, type)->is_split) {
            return new_pointer(state, slot, spvb_part_type(state->module, type, 0),
                               indices.data[0]);
        }
        if (!index_of(state, indices.data[0], type, &index)) {
            spvb_opt_give_up(state->opt, "functions left as they are, for an index out of bounds");
        }
        slot += spvb_opt_leaves_before(state->opt, type, index);
        type = spvb_part_type(state->module, type, index);
    }
    if (state->slots[slot].pinned_type == type) {
        return extend_chain(state, memory_of(state, slot), indices, chain);
    }
    return type == promoted->type ? base : new_pointer(state, slot, type, 0);
}

/* The value of which `value` is a copy in another layout, or `value` itself. */
static opt_value logical_source(const rebuilder *state, opt_value value)
{
    const opt_node *node = opt_node_of(state->opt, value);
    opt_value whole = 0;

    if (node && node->opcode == SpvOpCopyLogical) {
        return node->operands[0];
    }
    if (!node || node->opcode != SpvOpCompositeConstruct ||
        !opt_global_of(state->opt, node->type)->is_split) {
        return value;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const opt_node *part = opt_node_of(state->opt, logical_source(state, node->operands[i]));
        if (!part || !part->whole || part->index != i || (whole && part->whole != whole)) {
            return value;
        }
        whole = part->whole;
    }
    spvb_id type = opt_type_of(state->opt, whole);
    bool is_alike =
        spvb_opcode_of(state->module, type) == spvb_opcode_of(state->module, node->type);
    return is_alike && spvb_part_count(state->module, type) == node->count ? whole : value;
}

static bool is_buffer(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassShaderRecordBufferKHR;
}

/* A pointer to where the value is in a buffer, and still is. Or 0. */
static opt_value address_of(rebuilder *state, opt_value value)
{
    const opt_node *node = opt_node_of(state->opt, value);

    if (node && node->opcode == SpvOpLoad) {
        opt_value pointer = node->operands[0];
        bool is_unchanged = node->count == 1 && is_buffer(storage_of(state, pointer)) &&
                            kind_of(state, pointer) <= ORDINARY &&
                            node->version == version_of(state, pointer);
        return is_unchanged ? pointer : 0;
    }
    opt_value base = node && node->whole ? address_of(state, node->whole) : 0;
    return base ? extend_chain(state, base,
                               SPVB_WORDS(spvb_word_constant(state->module, node->index)), NULL)
                : 0;
}

static opt_value table_of(rebuilder *state, spvb_id constant)
{
    opt_value table = spvb_map_get(&state->tables, constant);

    if (!table) {
        table = new_variable(state, spvb_value_type(state->module, constant), constant, SPVB_NO_ID);
        opt_node_of(state->opt, table)->marks = OPT_NON_WRITABLE;
        spvb_map_set(state->opt->arena, &state->tables, constant, table);
    }
    return table;
}

static opt_expression plain_load(spvb_id type, const opt_value *pointer)
{
    opt_expression load = opt_pure(SpvOpLoad, type, (spvb_words){pointer, 1});

    load.effects = SPVB_READS_MEMORY | SPVB_MAY_TRAP;
    return load;
}

/* A load from a pinned part that is known to hold `value`. 0 if it has to go to the variable. */
static opt_value load_from_source(rebuilder *state, const opt_expression *load, opt_value value)
{
    const opt_node *chain = opt_match(state->opt, load->operands.data[0], SpvOpAccessChain);
    spvb_words rest = chain ? (spvb_words){chain->operands + 1, chain->count - 1U} : SPVB_NO_WORDS;
    uint32_t index = 0;

    if (!opt_match(state->opt, chain ? chain->operands[0] : load->operands.data[0],
                   SpvOpVariable)) {
        return 0;
    }
    for (; rest.count && index_of(state, rest.data[0], opt_type_of(state->opt, value), &index);
         rest.count--) {
        value = spvb_opt_extract(state, value, index);
        rest.data++;
    }
    if (!rest.count) {
        return value;
    }
    spvb_id constant = spvb_opt_as_constant(state, value);
    opt_value base =
        constant ? table_of(state, constant) : address_of(state, logical_source(state, value));
    if (!base) {
        return 0;
    }
    opt_value pointer = extend_chain(state, base, rest, NULL);
    opt_expression direct =
        plain_load(spvb_pointee(state->module, opt_type_of(state->opt, pointer)), &pointer);
    direct.marks = opt_node_of(state->opt, pointer)->marks & OPT_NON_UNIFORM;
    return spvb_opt_copy_logically(state, load->type, spvb_opt_load(state, &direct));
}

/* Whether an access has no memory operand but Aligned. */
static bool is_plain(const opt_expression *access, uint32_t first)
{
    return access->operands.count == first ||
           !(access->operands.data[first] & ~SpvMemoryAccessAlignedMask);
}

static opt_value load_memory(rebuilder *state, opt_expression *load)
{
    opt_value pointer = load->operands.data[0];
    memory_kind kind = kind_of(state, pointer);
    bool is_volatile = kind == VOLATILE || (load->operands.count > 1 &&
                                            (load->operands.data[1] & SpvMemoryAccessVolatileMask));

    if (kind > ORDINARY || !is_plain(load, 1) || (load->effects & SPVB_IS_CONVERGENT)) {
        /* A volatile load counts as a write, so that it stays even if it is not used. */
        load->effects |= is_volatile ? SPVB_WRITES_MEMORY : OPT_MAY_WAIT;
        load->version = state->next_version++;
        return spvb_opt_append(state, spvb_opt_make(state, load))->self;
    }
    load->version = version_of(state, pointer);
    if (kind == ORDINARY && load->version < OPT_FIRST_VERSION) {
        opt_value known = load->version ? load_from_source(state, load, load->version)
                                        : spvb_opt_undefined(state->opt, load->type);
        if (known) {
            return known;
        }
    }
    return spvb_opt_number(state, load);
}

/* Out of bounds, a store to a buffer may be dropped. And other invocations write to those and to
 * workgroup memory. So only for the rest does a later load get what was stored. */
static bool is_own(SpvStorageClass storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassRayPayloadKHR ||
           storage == SpvStorageClassIncomingRayPayloadKHR;
}

static void store_memory(rebuilder *state, const opt_expression *store)
{
    opt_value pointer = store->operands.data[0];
    opt_value value = store->operands.data[1];
    uint32_t slot = spvb_opt_memory_slot(state, pointer);

    spvb_opt_append(state, spvb_opt_make(state, store));
    if (slot != OPT_MEMORY_SLOT && pointer == state->slots[slot].memory) {
        spvb_opt_set(state, slot, value);
        return;
    }
    opt_renew(state, slot);
    if (is_own(storage_of(state, pointer)) && kind_of(state, pointer) == ORDINARY &&
        is_plain(store, 2)) {
        opt_expression load = plain_load(opt_type_of(state->opt, value), &pointer);
        load.version = spvb_opt_get(state, slot);
        spvb_opt_remember(state, &load, value, state->block);
    }
}

opt_value spvb_opt_read_slots(rebuilder *state, uint32_t slot, spvb_id type)
{
    optimizer *opt = state->opt;
    uint32_t few[OPT_FEW_OPERANDS];

    if (state->slots[slot].pinned_type == type) {
        opt_value pointer = memory_of(state, slot);
        opt_expression load = plain_load(type, &pointer);
        return load_memory(state, &load);
    }
    if (!opt_global_of(opt, type)->is_split) {
        opt_value value = spvb_opt_get(state, slot);
        return value ? value : spvb_opt_undefined(opt, type);
    }
    uint32_t count = spvb_part_count(state->module, type);
    uint32_t *parts = opt_room(state, few, count);
    for (uint32_t i = 0; i < count; i++) {
        spvb_id part = spvb_part_type(state->module, type, i);
        parts[i] = spvb_opt_read_slots(state, slot, part);
        slot += opt_global_of(opt, part)->leaves;
    }
    return spvb_opt_construct(state, type, (spvb_words){parts, count});
}

void spvb_opt_write_slots(rebuilder *state, uint32_t slot, spvb_id type, opt_value value)
{
    optimizer *opt = state->opt;

    if (state->slots[slot].pinned_type == type) {
        opt_value operands[] = {memory_of(state, slot), value};
        opt_expression store = opt_pure(SpvOpStore, SPVB_NO_ID, (spvb_words){operands, 2});
        store.effects = SPVB_WRITES_MEMORY | SPVB_MAY_TRAP;
        store_memory(state, &store);
    } else if (!opt_global_of(opt, type)->is_split) {
        spvb_opt_set(state, slot, opt_is_undefined(opt, value) ? 0 : value);
        if (state->slots[slot].declare) {
            spvb_opt_describe_slot(state, slot);
        }
    } else {
        for (uint32_t i = 0, count = spvb_part_count(state->module, type); i < count; i++) {
            spvb_id part = spvb_part_type(state->module, type, i);
            spvb_opt_write_slots(state, slot, part, spvb_opt_extract(state, value, i));
            slot += opt_global_of(opt, part)->leaves;
        }
    }
}

opt_value spvb_opt_load(rebuilder *state, opt_expression *load)
{
    const opt_node *promoted = opt_match(state->opt, load->operands.data[0], OPT_POINTER);

    if (!promoted) {
        return load_memory(state, load);
    }
    uint32_t slot = promoted->operands[0];
    if (!promoted->operands[1]) {
        return spvb_opt_read_slots(state, slot, promoted->type);
    }
    opt_value operands[] = {spvb_opt_read_slots(state, slot, state->slots[slot].type),
                            opt_resolve(state->opt, promoted->operands[1])};
    opt_expression lane =
        opt_pure(SpvOpVectorExtractDynamic, load->type, (spvb_words){operands, 2});
    lane.effects = SPVB_MAY_TRAP;
    return spvb_opt_compute(state, &lane);
}

void spvb_opt_store(rebuilder *state, opt_expression *store)
{
    const opt_node *promoted = opt_match(state->opt, store->operands.data[0], OPT_POINTER);
    opt_value value = store->operands.data[1];

    if (!promoted) {
        store_memory(state, store);
        return;
    }
    uint32_t slot = promoted->operands[0];
    spvb_id type = promoted->operands[1] ? state->slots[slot].type : promoted->type;
    if (promoted->operands[1]) {
        opt_value operands[] = {spvb_opt_read_slots(state, slot, type), value,
                                opt_resolve(state->opt, promoted->operands[1])};
        opt_expression lane = opt_pure(SpvOpVectorInsertDynamic, type, (spvb_words){operands, 3});
        lane.effects = SPVB_MAY_TRAP;
        value = spvb_opt_compute(state, &lane);
    }
    spvb_opt_write_slots(state, slot, type, value);
}

/* A vector or a matrix stays whole. The narrow load goes right behind the whole one, where memory
 * is sure to be the same. */
opt_value spvb_opt_narrow(rebuilder *state, opt_node *load, uint32_t index)
{
    opt_value base = load->operands[0];
    SpvStorageClass storage = storage_of(state, base);
    uint32_t few[OPT_FEW_OPERANDS];

    if (spvb_shape_of(state->module, load->type).kind || load->count > 1 ||
        (load->effects & SPVB_WRITES_MEMORY) || (load->marks & OPT_DECORATED) ||
        !(is_buffer(storage) || is_own(storage) || storage == SpvStorageClassWorkgroup)) {
        return 0;
    }
    opt_expression address =
        join_chain(state, base, SPVB_WORDS(spvb_word_constant(state->module, index)), few);
    spvb_id type = address.type;
    address.type = spvb_pointer_type(state->module, storage, type);
    opt_node *chain = spvb_opt_make(state, &address);
    opt_expression part = plain_load(type, &chain->self);
    opt_node *narrow = spvb_opt_make(state, &part);

    narrow->marks = load->marks & OPT_NON_UNIFORM;
    narrow->version = load->version;
    narrow->block = chain->block = load->block;
    narrow->line = chain->line = load->line;
    narrow->scope = chain->scope = load->scope;
    narrow->next = load->next;
    chain->next = narrow;
    load->next = chain;
    state->cursor.link = state->cursor.link == &load->next ? &narrow->next : state->cursor.link;
    return narrow->self;
}
