/* One use of one alternative: builds the access path anew, and emits the user on it. Where a cast
 * has given the pointer another type than the memory has, the value is converted instead. */
#include "builder/places/places.h"
#include "builder/values/values.h"
#include "postprocess/tracing/lowering.h"

enum {
    MOST_CAST_PARTS = 1 << 12,
};

static spvb_id root_id(const spvb_tracing *job, const spvb_node *root)
{
    return root->moved_to ? root->moved_to : spvb_fact_in(job->solver, job->current, root)->id;
}

static SpvStorageClass storage_of(const spvb_tracing *job, const spvb_path *path)
{
    return path->root->moved_to ? SpvStorageClassPrivate
                                : spvb_storage_class(job->module, path->root->type);
}

/* The pass `decorations` carries the mark on to where Vulkan wants it. */
static spvb_id as_non_uniform(spvb_module *module, spvb_id index)
{
    if (spvb_is_fixed_index(module, index) ||
        spvb_has_decoration(module, index, SPVB_NO_MEMBER, SpvDecorationNonUniform)) {
        return index;
    }
    index = spvb_code(module, SpvOpCopyObject, spvb_value_type(module, index), SPVB_WORDS(index));
    spvb_add_decoration(module, index, SPVB_NO_MEMBER, SpvDecorationNonUniform, 0);
    return index;
}

static spvb_id build_access_chain(spvb_tracing *job, spvb_reference pointer)
{
    spvb_module *module = job->module;
    const spvb_path *path = pointer.path;
    SpvStorageClass storage = storage_of(job, path);
    uint32_t count = 1;

    for (const spvb_path *step = path; step->kind != SPVB_PATH_ROOT; step = step->parent) {
        count += step->kind != SPVB_PATH_OFFSET;
    }
    if (count == 1) {
        return root_id(job, path->root);
    }
    spvb_id *operands = SPVB_NEW(job->arena, spvb_id, count);
    const spvb_path *step = path;
    for (uint32_t i = count - 1; i > 0; i--, step = step->parent) {
        operands[i] = step->kind == SPVB_PATH_MEMBER ? spvb_word_constant(module, step->member)
                                                     : pointer.words[step->word_count - 1];
    }
    operands[0] = root_id(job, path->root);
    if (path->has_descriptor_index && pointer.index_source == SPVB_DIVERGES) {
        operands[1] = as_non_uniform(module, operands[1]);
    }
    spvb_id pointee =
        spvb_has_descriptors(storage) ? path->type : spvb_lowered_type(job, path->type);
    return spvb_code(module, SpvOpAccessChain, spvb_pointer_type(module, storage, pointee),
                     (spvb_words){operands, count});
}

/* A scalar or vector of integers, from a word for each lane. */
static spvb_id from_words(spvb_tracing *job, spvb_id type, const spvb_id *words)
{
    spvb_module *module = job->module;
    spvb_shape shape = spvb_shape_of(module, type);
    uint32_t count = shape.lanes ? shape.lanes : 1;
    spvb_id lanes[4];

    for (uint32_t i = 0; i < count; i++) {
        spvb_shape given = spvb_shape_of(module, spvb_value_type(module, words[i]));
        SpvOp conversion = given.bits == shape.bits ? SpvOpBitcast : SpvOpSConvert;
        lanes[i] = given.scalar == shape.scalar
                       ? words[i]
                       : spvb_code(module, conversion, shape.scalar, SPVB_WORDS(words[i]));
    }
    return spvb_compose(module, type, (spvb_words){lanes, count});
}

static spvb_id build(spvb_tracing *job, spvb_reference reference);

static spvb_id build_parent(spvb_tracing *job, spvb_reference reference)
{
    reference.path = reference.path->parent;
    return build(job, reference);
}

static spvb_id build_texel_pointer(spvb_tracing *job, spvb_reference texel)
{
    const spvb_path *path = texel.path;
    spvb_id image = build_parent(job, texel);
    spvb_id coordinate = from_words(job, path->member, texel.words + path->parent->word_count);
    spvb_id sample = spvb_image_fields_of(job->module, path->parent->type).is_multisampled
                         ? texel.words[path->word_count - 1]
                         : spvb_word_constant(job->module, 0);

    return spvb_code(job->module, SpvOpImageTexelPointer,
                     spvb_pointer_type(job->module, SpvStorageClassImage, path->type),
                     SPVB_WORDS(image, coordinate, sample));
}

static uint64_t binding_of(const spvb_tracing *job, const spvb_path *path)
{
    spvb_id variable = root_id(job, path->root);

    return spvb_key_pair(
        spvb_decoration_value(job->module, variable, SPVB_NO_MEMBER, SpvDecorationDescriptorSet, 0),
        spvb_decoration_value(job->module, variable, SPVB_NO_MEMBER, SpvDecorationBinding,
                              variable | UINT32_C(1) << 31));
}

/* Whether the image and the sampler are the halves of one combined image sampler. */
static bool rejoins_descriptor(const spvb_tracing *job, spvb_reference both)
{
    const spvb_path *image = both.path->parent;
    const spvb_path *sampler = both.path->sampler;

    return image->kind == SPVB_PATH_IMAGE && image->word_count == sampler->word_count &&
           (!image->word_count || (image->word_count == 1 && both.words[0] == both.words[1])) &&
           binding_of(job, image) == binding_of(job, sampler);
}

static spvb_id build_sampled_image(spvb_tracing *job, spvb_reference both)
{
    const spvb_path *path = both.path;

    if (rejoins_descriptor(job, both)) {
        both.path = path->parent;
        return build_parent(job, both);
    }
    spvb_id image = build_parent(job, both);

    both.words = path->sampler->word_count ? both.words + path->parent->word_count : NULL;
    both.path = path->sampler;
    spvb_id sampler = build(job, both);
    return spvb_code(job->module, SpvOpSampledImage, path->type, SPVB_WORDS(image, sampler));
}

static spvb_id build_from_address(spvb_tracing *job, spvb_reference structure)
{
    spvb_module *module = job->module;
    spvb_id pair =
        spvb_shape_type(module, (spvb_shape){.scalar = spvb_word_type(module), .lanes = 2});

    return spvb_code(module, SpvOpConvertUToAccelerationStructureKHR, structure.path->type,
                     SPVB_WORDS(from_words(job, pair, structure.words)));
}

static spvb_id build(spvb_tracing *job, spvb_reference reference)
{
    spvb_path_kind kind = reference.path->kind;

    switch (kind) {
    case SPVB_PATH_TEXEL:
        return build_texel_pointer(job, reference);
    case SPVB_PATH_LOADED:
    case SPVB_PATH_IMAGE:
        return spvb_code(job->module, kind == SPVB_PATH_IMAGE ? SpvOpImage : SpvOpLoad,
                         reference.path->type, SPVB_WORDS(build_parent(job, reference)));
    case SPVB_PATH_COMBINED:
        return build_sampled_image(job, reference);
    case SPVB_PATH_ADDRESS:
        return build_from_address(job, reference);
    default:
        return build_access_chain(job, reference);
    }
}

/* A value that is cast between the type of the memory and the one that a pointer declares. */
typedef struct cast {
    spvb_tracing *job;
    const spvb_instruction *user;
    bool is_store;
    uint32_t parts;
} cast;

static spvb_id convert(cast *how, spvb_id value, spvb_id real, spvb_id declared)
{
    spvb_tracing *job = how->job;
    spvb_module *module = job->module;
    spvb_id from = spvb_lowered_type(job, how->is_store ? declared : real);
    spvb_id to = spvb_lowered_type(job, how->is_store ? real : declared);
    spvb_shape shape = spvb_shape_of(module, declared);
    uint32_t count = spvb_part_count(module, declared);

    if (from == to || spvb_view_of(job->tracer, real, declared) == SPVB_SAME_VALUES) {
        return spvb_convert_layout(module, value, from, to);
    }
    if (shape.kind && !shape.columns) {
        return spvb_code(module, SpvOpBitcast, to, SPVB_WORDS(value));
    }
    how->parts += count;
    if (!count || count != spvb_part_count(module, real) || how->parts > MOST_CAST_PARTS) {
        spvb_refuse(job->pass, how->user,
                    "casts a whole %s through a pointer; load or store it part by part",
                    spvb_type_name(module, real).text);
    }
    spvb_id *parts = SPVB_NEW(job->arena, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = convert(how, spvb_part_of(module, value, i), spvb_part_type(module, real, i),
                           spvb_part_type(module, declared, i));
    }
    return spvb_compose(module, to, (spvb_words){parts, count});
}

/* The handles of a descriptor, or of a whole array of them. */
static spvb_id load_descriptors(cast *how, spvb_reference pointer, spvb_id declared)
{
    spvb_tracing *job = how->job;
    spvb_module *module = job->module;
    uint32_t count = spvb_part_count(module, declared);

    if (!spvb_is_array(module, declared)) {
        pointer = spvb_load_descriptor(job->tracer, pointer);
        return spvb_make_handle(job, (spvb_choice){&pointer, .count = 1});
    }
    how->parts += count;
    if (!count || how->parts > MOST_CAST_PARTS) {
        spvb_refuse(job->pass, how->user,
                    "loads a whole array of resources, too long to copy; pass a pointer to it");
    }
    spvb_id *parts = SPVB_NEW(job->arena, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        spvb_id index = spvb_word_constant(module, i);
        parts[i] = load_descriptors(how, spvb_step_into(job->tracer, pointer, 0, index),
                                    spvb_part_type(module, declared, 0));
    }
    return spvb_compose(module, spvb_lowered_type(job, declared), (spvb_words){parts, count});
}

static spvb_id emit_copy(spvb_tracing *job, const spvb_instruction *user, spvb_id type,
                         const uint32_t *operands)
{
    spvb_id result =
        spvb_code(job->module, user->opcode, type, (spvb_words){operands, user->count});

    if (result) {
        spvb_copy_decorations(job->module, user->result, result);
    }
    return result;
}

static bool is_atomic(const spvb_instruction *user)
{
    return user->opcode >= SpvOpAtomicLoad && user->opcode <= SpvOpAtomicXor;
}

/* The first operand that has the type of the memory, if the user has any. */
static uint32_t first_value(const spvb_instruction *user)
{
    if (user->opcode == SpvOpAtomicCompareExchange) {
        return 4;
    }
    return user->opcode == SpvOpStore ? 1 : is_atomic(user) ? 3 : user->count;
}

/* Whether an atomic means the same on memory of another type than it was written for. */
static bool allows_cast(const spvb_module *module, const spvb_instruction *atomic, spvb_id real)
{
    spvb_shape shape = spvb_shape_of(module, real);
    bool only_moves = atomic->opcode == SpvOpAtomicLoad || atomic->opcode == SpvOpAtomicStore ||
                      atomic->opcode == SpvOpAtomicExchange;

    return !shape.lanes && (shape.kind & (only_moves ? SPVB_NUMERIC : SPVB_INTEGER));
}

static _Noreturn void refuse_cast(const spvb_tracing *job, const spvb_instruction *user,
                                  spvb_id real, spvb_id declared)
{
    spvb_refuse(job->pass, user,
                "needs a pointer to %s, but gets a cast of one to %s; declare the variable with "
                "that type",
                spvb_type_name(job->module, declared).text, spvb_type_name(job->module, real).text);
}

/* A load, a store or an atomic, whose pointer is its first operand. */
static spvb_id emit_access(spvb_tracing *job, const spvb_instruction *user, spvb_reference pointer,
                           uint32_t *operands)
{
    spvb_id declared = spvb_pointee(job->module, spvb_declared_type(job->tracer, operands[0]));
    cast how = {job, user, .is_store = true};

    pointer = spvb_fit(job->tracer, user, pointer, declared);
    spvb_id real = pointer.path->type;
    if (spvb_has_descriptors(storage_of(job, pointer.path)) && user->opcode == SpvOpLoad &&
        spvb_has_references(job->tracer, real)) {
        return load_descriptors(&how, pointer, declared);
    }
    if (real != declared && is_atomic(user) && !allows_cast(job->module, user, real)) {
        refuse_cast(job, user, real, declared);
    }
    operands[0] = build(job, pointer);
    for (uint32_t i = first_value(user); i < (user->opcode == SpvOpStore ? 2 : user->count); i++) {
        operands[i] = convert(&how, operands[i], real, declared);
    }
    spvb_id result =
        emit_copy(job, user, user->type ? spvb_lowered_type(job, real) : SPVB_NO_ID, operands);
    how.is_store = false;
    return result ? convert(&how, result, real, declared) : SPVB_NO_ID;
}

static bool ignores_pointee(const spvb_instruction *user)
{
    return user->opcode == SpvOpArrayLength || user->opcode == SpvOpCooperativeMatrixLoadKHR ||
           user->opcode == SpvOpCooperativeMatrixStoreKHR;
}

static spvb_id build_operand(spvb_tracing *job, const spvb_instruction *user, spvb_id operand,
                             spvb_reference reference)
{
    spvb_id type = spvb_declared_type(job->tracer, operand);
    spvb_id pointee = spvb_pointee(job->module, type);

    if (pointee) {
        reference = spvb_fit(job->tracer, user, reference, pointee);
        if (reference.path->type != pointee && !ignores_pointee(user)) {
            refuse_cast(job, user, reference.path->type, pointee);
        }
    } else if (spvb_opcode_of(job->module, type) == SpvOpTypeImage) {
        reference = spvb_image_in(job->tracer, user, reference);
    }
    return build(job, reference);
}

spvb_id spvb_emit_use(spvb_tracing *job, spvb_instruction *user, const spvb_reference *references)
{
    uint32_t *operands = spvb_arena_copy(job->arena, user->operands, user->count, sizeof *operands);

    if (references[0].path &&
        (user->opcode == SpvOpLoad || user->opcode == SpvOpStore || is_atomic(user))) {
        return emit_access(job, user, references[0], operands);
    }
    for (uint32_t i = 0; i < user->count; i++) {
        if (references[i].path) {
            operands[i] = build_operand(job, user, operands[i], references[i]);
        }
    }
    return emit_copy(job, user, user->type, operands);
}
