/* Interns access paths, and extends them. The same code serves the analysis, where a reference has
 * no words, and the rewriting, where it has. So the two cannot disagree. */
#include "postprocess/tracing/paths.h"

#include "builder/places/places.h"

#include <assert.h>

static bool are_same(const spvb_path *a, const spvb_path *b)
{
    return a->kind == b->kind && a->parent == b->parent && a->sampler == b->sampler &&
           a->root == b->root && a->member == b->member;
}

static const spvb_path *intern(spvb_tracer *tracer, const spvb_path *wanted, uint64_t hash)
{
    uint64_t key = spvb_hash_add(hash, spvb_key_pair(wanted->kind, wanted->member));
    spvb_path *path = NULL;

    for (; (path = spvb_map_get_pointer(&tracer->paths, key)); key++) {
        if (are_same(path, wanted)) {
            return path;
        }
    }
    path = spvb_arena_object(tracer->arena, sizeof *path);
    *path = *wanted;
    path->tag = wanted->kind == SPVB_PATH_NULL ? 0 : ++tracer->path_count;
    spvb_map_set_pointer(tracer->arena, &tracer->paths, key, path);
    return path;
}

const spvb_path *spvb_null_path(spvb_tracer *tracer)
{
    return intern(tracer, &(spvb_path){.kind = SPVB_PATH_NULL}, 0);
}

const spvb_path *spvb_root_path(spvb_tracer *tracer, spvb_node *root)
{
    spvb_id pointee = spvb_pointee(tracer->module, root->type);
    spvb_path path = {SPVB_PATH_ROOT, .root = root, .type = pointee ? pointee : root->type,
                      .is_pointer = pointee != SPVB_NO_ID};

    return intern(tracer, &path, spvb_hash_add(root->routine->number, root->index));
}

/* A path that goes on from `parent`, and is so far just like it. */
static spvb_path beyond(const spvb_path *parent, spvb_path_kind kind, spvb_id type)
{
    spvb_path path = *parent;

    path.kind = kind;
    path.parent = parent;
    path.sampler = NULL;
    path.member = 0;
    path.type = type;
    return path;
}

static spvb_reference extend(spvb_tracer *tracer, spvb_reference reference, spvb_path path,
                             spvb_words added)
{
    uint32_t count = reference.path->word_count;

    path.word_count = count + (uint32_t)added.count;
    reference.path = intern(
        tracer, &path,
        spvb_hash_add(0, spvb_key_pair(path.parent->tag, path.sampler ? path.sampler->tag : 0)));
    if (tracer->emits_code && added.count) {
        spvb_id *words = SPVB_NEW(tracer->arena, spvb_id, path.word_count);
        assert(reference.words || !count);
        for (uint32_t i = 0; i < path.word_count; i++) {
            words[i] = i < count ? reference.words[i] : added.data[i - count];
        }
        reference.words = words;
    }
    return reference;
}

/* The reference whose path is the parent. Its words are the first of these. */
static spvb_reference shorten(spvb_reference reference)
{
    reference.path = reference.path->parent;
    return reference;
}

static spvb_reference without_offset(spvb_reference pointer)
{
    return pointer.path->kind == SPVB_PATH_OFFSET ? shorten(pointer) : pointer;
}

spvb_reference spvb_with_offset(spvb_tracer *tracer, spvb_reference root)
{
    return extend(tracer, root, beyond(root.path, SPVB_PATH_OFFSET, root.path->type),
                  SPVB_WORDS(spvb_word_constant(tracer->module, 0)));
}

static bool is_descriptor_array(const spvb_tracer *tracer, const spvb_path *path)
{
    SpvStorageClass storage = spvb_storage_class(tracer->module, path->root->type);

    return path->kind == SPVB_PATH_ROOT && spvb_is_array(tracer->module, path->type) &&
           (spvb_has_descriptors(storage) || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassStorageBuffer);
}

spvb_reference spvb_step_into(spvb_tracer *tracer, spvb_reference whole, uint32_t member,
                              spvb_id index)
{
    spvb_module *module = tracer->module;
    uint64_t bits = 0;

    whole = without_offset(whole);
    spvb_id type = whole.path->type;
    spvb_path path = beyond(whole.path, SPVB_PATH_ELEMENT, spvb_part_type(module, type, member));
    if (spvb_opcode_of(module, type) == SpvOpTypeStruct) {
        path.kind = SPVB_PATH_MEMBER;
        path.member = member;
        path.slot += spvb_first_slot(tracer, type, member);
        return extend(tracer, whole, path, SPVB_NO_WORDS);
    }
    if (is_descriptor_array(tracer, whole.path)) {
        path.has_descriptor_index = true;
        whole.index_source = spvb_constant_bits(module, index, &bits)
                                 ? spvb_word_constant(module, (uint32_t)bits)
                                 : index;
    }
    return extend(tracer, whole, path, SPVB_WORDS(index));
}

spvb_reference spvb_load_descriptor(spvb_tracer *tracer, spvb_reference pointer)
{
    pointer = without_offset(pointer);
    spvb_path path = beyond(pointer.path, SPVB_PATH_LOADED, pointer.path->type);

    path.is_pointer = false;
    return extend(tracer, pointer, path, SPVB_NO_WORDS);
}

spvb_reference spvb_fit(spvb_tracer *tracer, const spvb_instruction *user, spvb_reference pointer,
                        spvb_id type)
{
    spvb_module *module = tracer->module;

    for (spvb_reference part = pointer; part.path->is_pointer;
         part = spvb_step_into(tracer, part, 0, spvb_word_constant(module, 0))) {
        if (spvb_view_of(tracer, part.path->type, type)) {
            return part;
        }
        if (!spvb_part_type(module, part.path->type, 0)) {
            break;
        }
    }
    for (spvb_reference whole = pointer;
         whole.path->kind == SPVB_PATH_MEMBER && whole.path->member == 0;) {
        whole = shorten(whole);
        if (spvb_view_of(tracer, whole.path->type, type)) {
            return whole;
        }
    }
    spvb_refuse(tracer->pass, user,
                "takes a pointer to %s for one to %s; cast only between types of the same size "
                "and structure",
                spvb_type_name(module, pointer.path->type).text, spvb_type_name(module, type).text);
}

static spvb_reference follow_indices(spvb_tracer *tracer, const spvb_instruction *chain,
                                     spvb_reference pointer, spvb_id declared)
{
    const spvb_module *module = tracer->module;

    for (uint32_t i = chain->opcode == SpvOpPtrAccessChain ? 2 : 1; i < chain->count; i++) {
        spvb_id real = pointer.path->type;
        uint64_t member = 0;
        bool has_part = spvb_opcode_of(module, real) == SpvOpTypeStruct
                            ? spvb_constant_bits(module, chain->operands[i], &member) &&
                                  member < spvb_part_count(module, real)
                            : spvb_part_type(module, real, 0) != SPVB_NO_ID;
        spvb_id part = spvb_part_type(module, declared, (uint32_t)member);

        if (!spvb_is_unwrapped(module, declared, real)) {
            if (!has_part ||
                !spvb_view_of(tracer, spvb_part_type(module, real, (uint32_t)member), part)) {
                spvb_refuse(tracer->pass, chain,
                            "indexes a pointer to %s, which has no such part; load the whole value",
                            spvb_type_name(module, real).text);
            }
            pointer = spvb_step_into(tracer, pointer, (uint32_t)member, chain->operands[i]);
        }
        declared = part;
    }
    return pointer;
}

static spvb_reference point_at_texel(spvb_tracer *tracer, const spvb_instruction *texel,
                                     spvb_reference image)
{
    spvb_module *module = tracer->module;
    spvb_id coordinate = texel->operands[1];
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, coordinate));
    uint32_t lanes = shape.lanes ? shape.lanes : 1;
    spvb_id words[5] = {coordinate};

    if (spvb_opcode_of(module, image.path->type) != SpvOpTypeImage || lanes > 4 ||
        !(shape.kind & SPVB_INTEGER)) {
        spvb_refuse(tracer->pass, texel, "needs a pointer to an image, and an integer coordinate");
    }
    image = without_offset(image);
    spvb_path path = beyond(image.path, SPVB_PATH_TEXEL, spvb_pointee(module, texel->type));
    path.member = spvb_value_type(module, coordinate);
    for (uint32_t i = 0; tracer->emits_code && i < shape.lanes; i++) {
        words[i] =
            spvb_code(module, SpvOpCompositeExtract, shape.scalar, SPVB_WORDS(coordinate, i));
    }
    words[lanes] = texel->operands[2];
    return extend(tracer, image, path, (spvb_words){words, lanes + 1});
}

static spvb_reference from_address(spvb_tracer *tracer, const spvb_instruction *conversion)
{
    spvb_module *module = tracer->module;
    spvb_reference nothing = {.path = spvb_null_path(tracer)};
    spvb_id halves[2] = {0};

    if (tracer->emits_code) {
        spvb_id word = spvb_word_type(module);
        spvb_id pair = spvb_shape_type(module, (spvb_shape){.scalar = word, .lanes = 2});
        spvb_id address = conversion->operands[0];
        if (spvb_value_type(module, address) != pair) {
            address = spvb_code(module, SpvOpBitcast, pair, SPVB_WORDS(address));
        }
        halves[0] = spvb_code(module, SpvOpCompositeExtract, word, SPVB_WORDS(address, 0));
        halves[1] = spvb_code(module, SpvOpCompositeExtract, word, SPVB_WORDS(address, 1));
    }
    return extend(tracer, nothing, beyond(nothing.path, SPVB_PATH_ADDRESS, conversion->type),
                  (spvb_words){halves, 2});
}

static bool is_resource(const spvb_tracer *tracer, spvb_reference resource, SpvOp type)
{
    return !resource.path->is_pointer &&
           spvb_opcode_of(tracer->module, resource.path->type) == type;
}

spvb_reference spvb_image_in(spvb_tracer *tracer, const spvb_instruction *user,
                             spvb_reference resource)
{
    if (resource.path->kind == SPVB_PATH_COMBINED) {
        resource = shorten(resource);
        resource.index_source = resource.path->has_descriptor_index ? resource.index_source : 0;
    } else if (is_resource(tracer, resource, SpvOpTypeSampledImage)) {
        spvb_id type = spvb_lookup(tracer->module, resource.path->type)->operands[0];
        resource =
            extend(tracer, resource, beyond(resource.path, SPVB_PATH_IMAGE, type), SPVB_NO_WORDS);
    }
    if (!is_resource(tracer, resource, SpvOpTypeImage)) {
        spvb_refuse(tracer->pass, user, "needs an image, but may get %s",
                    spvb_type_name(tracer->module, resource.path->type).text);
    }
    return resource;
}

static spvb_reference combine(spvb_tracer *tracer, const spvb_instruction *combination,
                              spvb_reference image, spvb_reference sampler)
{
    if (sampler.path->kind == SPVB_PATH_NULL) {
        return sampler;
    }
    if (!is_resource(tracer, sampler, SpvOpTypeSampler)) {
        spvb_refuse(tracer->pass, combination, "needs a sampler, but may get %s",
                    spvb_type_name(tracer->module, sampler.path->type).text);
    }
    image = spvb_image_in(tracer, combination, image);
    spvb_id type = spvb_declare(tracer->module, SpvOpTypeSampledImage, SPVB_NO_ID,
                                SPVB_WORDS(image.path->type));
    spvb_path path = beyond(image.path, SPVB_PATH_COMBINED, type);
    path.sampler = sampler.path;
    /* One source has to stand for both indices, so neither counts as a constant any more. */
    if (sampler.index_source && image.index_source != SPVB_DIVERGES) {
        image.index_source =
            sampler.index_source == SPVB_DIVERGES ? SPVB_DIVERGES : combination->result;
    }
    return extend(tracer, image, path, (spvb_words){sampler.words, sampler.path->word_count});
}

/* For an instruction that dereferences its first operand, or indexes it. */
static spvb_reference derive_from_pointer(spvb_tracer *tracer, const spvb_instruction *derivation,
                                          spvb_reference pointer)
{
    const spvb_module *module = tracer->module;
    spvb_id declared = spvb_pointee(module, spvb_declared_type(tracer, derivation->operands[0]));

    pointer = spvb_fit(tracer, derivation, pointer, declared);
    switch (derivation->opcode) {
    case SpvOpLoad:
        if (!spvb_has_descriptors(spvb_storage_class(module, pointer.path->root->type))) {
            spvb_refuse_untraceable(tracer, derivation);
        }
        return spvb_load_descriptor(tracer, pointer);
    case SpvOpImageTexelPointer:
        return point_at_texel(tracer, derivation, pointer);
    case SpvOpPtrAccessChain:
        pointer = spvb_advance(tracer, derivation, pointer);
        return follow_indices(tracer, derivation, pointer, declared);
    default:
        return follow_indices(tracer, derivation, pointer, declared);
    }
}

static spvb_reference derive(spvb_tracer *tracer, const spvb_instruction *derivation,
                             spvb_reference source, spvb_reference sampler)
{
    if (derivation->opcode == SpvOpConvertUToAccelerationStructureKHR) {
        return from_address(tracer, derivation);
    }
    if (source.path->kind == SPVB_PATH_NULL) {
        return source;
    }
    if (derivation->opcode == SpvOpImageTexelPointer && !source.path->is_pointer) {
        if (source.path->kind != SPVB_PATH_LOADED) {
            spvb_refuse_untraceable(tracer, derivation);
        }
        return point_at_texel(tracer, derivation, shorten(source));
    }
    switch (derivation->opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpLoad:
        return derive_from_pointer(tracer, derivation, source);
    case SpvOpSampledImage:
        return combine(tracer, derivation, source, sampler);
    case SpvOpImage:
        return spvb_image_in(tracer, derivation, source);
    default:
        return source;
    }
}

spvb_reference spvb_derive_reference(spvb_tracer *tracer, const spvb_instruction *derivation,
                                     spvb_reference source, spvb_reference sampler)
{
    spvb_reference derived = derive(tracer, derivation, source, sampler);

    derived.index_source =
        spvb_index_marked_by(tracer->module, derived.index_source, derivation->result);
    return derived;
}
