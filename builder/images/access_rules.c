/* Which images each operation takes, with which coordinates and options. The rules are those of the
 * specification's "Image Instructions" and "Image Operands", and of Vulkan's "Standalone SPIR-V
 * Validation". */
#include "builder/images/access.h"

#include <stdio.h>

/* The operands of OpTypeImage. */
enum {
    SAMPLED_TYPE,
    DIMENSION,
    DEPTH,
    ARRAYED,
    MULTISAMPLED,
    USAGE,
    FORMAT
};

enum {
    USAGE_SAMPLED = 1,
    USAGE_STORAGE = 2
};

/* Sets of operations. */
enum {
    SAMPLE = 1 << SPVB_IMAGE_SAMPLE,
    GATHER = 1 << SPVB_IMAGE_GATHER,
    FETCH = 1 << SPVB_IMAGE_FETCH,
    READ = 1 << SPVB_IMAGE_READ,
    WRITE = 1 << SPVB_IMAGE_WRITE,
    QUERY_LOD = 1 << SPVB_IMAGE_QUERY_LOD,
    QUERY_SIZE = 1 << SPVB_IMAGE_QUERY_SIZE,
    WITH_SAMPLER = SAMPLE | GATHER | QUERY_LOD,
    BY_TEXEL = FETCH | READ | WRITE,
};

static const struct operation_rule {
    char name[28];
    uint32_t traits;
    char wanted[56];
} operation_rules[] = {
    {"SPVB_IMAGE_SAMPLE", SPVB_TRAIT_FILTERED, "an image that a sampler can read"},
    {"SPVB_IMAGE_GATHER", SPVB_TRAIT_FILTERED | SPVB_TRAIT_GATHERED,
     "a 2D or cube image that a sampler can read"},
    {"SPVB_IMAGE_FETCH", SPVB_TRAIT_FETCHED, "neither a storage image nor a cube"},
    {"SPVB_IMAGE_READ", SPVB_TRAIT_READ, "a storage image or a subpass input"},
    {"SPVB_IMAGE_WRITE", SPVB_TRAIT_WRITTEN, "a storage image"},
    {"SPVB_IMAGE_QUERY_LOD", SPVB_TRAIT_LEVELS, "an image that has levels"},
    {"SPVB_IMAGE_QUERY_SIZE", SPVB_TRAIT_SIZE, "an image that has a size of its own"},
    {"SPVB_IMAGE_QUERY_LEVELS", SPVB_TRAIT_LEVELS, "an image that has levels"},
    {"SPVB_IMAGE_QUERY_SAMPLES", SPVB_TRAIT_SIZE | SPVB_TRAIT_SAMPLES, "a multisampled image"},
};

enum {
    TEXTURE = SPVB_TRAIT_FILTERED | SPVB_TRAIT_READ | SPVB_TRAIT_WRITTEN | SPVB_TRAIT_SIZE |
              SPVB_TRAIT_COMPARED | SPVB_TRAIT_SPARSE,
    GRID = TEXTURE | SPVB_TRAIT_FETCHED | SPVB_TRAIT_OFFSET | SPVB_TRAIT_PROJECTED,
};

/* The most that an image of each SpvDim allows. */
static const struct dimension_rule {
    uint32_t axes;
    uint32_t traits;
} dimension_rules[] = {
    [SpvDim1D] = {1, GRID | SPVB_TRAIT_LEVELS},
    [SpvDim2D] = {2, GRID | SPVB_TRAIT_LEVELS | SPVB_TRAIT_GATHERED},
    [SpvDim3D] = {3, (GRID | SPVB_TRAIT_LEVELS) & ~SPVB_TRAIT_COMPARED},
    [SpvDimCube] = {3, TEXTURE | SPVB_TRAIT_LEVELS | SPVB_TRAIT_GATHERED},
    [SpvDimRect] = {2, GRID | SPVB_TRAIT_GATHERED},
    [SpvDimBuffer] = {1, SPVB_TRAIT_FETCHED | SPVB_TRAIT_READ | SPVB_TRAIT_WRITTEN |
                             SPVB_TRAIT_SIZE | SPVB_TRAIT_SPARSE},
    [SpvDimSubpassData] = {2, SPVB_TRAIT_READ},
};

static void take_type_apart(spvb_module *module, spvb_image_access *access)
{
    const uint32_t *type = spvb_lookup(module, access->type)->operands;
    struct dimension_rule rule = {0};

    if (type[DIMENSION] < SPVB_COUNT_OF(dimension_rules)) {
        rule = dimension_rules[type[DIMENSION]];
    }
    if (type[MULTISAMPLED]) {
        rule.traits &= ~(SPVB_TRAIT_FILTERED | SPVB_TRAIT_LEVELS);
        rule.traits |= SPVB_TRAIT_SAMPLES;
    }
    if (type[USAGE] == USAGE_STORAGE) {
        rule.traits &= ~(SPVB_TRAIT_FILTERED | SPVB_TRAIT_LEVELS | SPVB_TRAIT_FETCHED);
    }
    if (type[USAGE] == USAGE_SAMPLED) {
        rule.traits &= ~(SPVB_TRAIT_READ | SPVB_TRAIT_WRITTEN);
    }
    if (type[ARRAYED]) {
        rule.traits &= ~SPVB_TRAIT_PROJECTED;
    }
    access->scalar = type[SAMPLED_TYPE];
    access->dimension = type[DIMENSION];
    access->is_arrayed = type[ARRAYED];
    access->has_format = type[FORMAT] != SpvImageFormatUnknown;
    access->traits = rule.traits;
    access->axes = rule.axes;
}

static bool check_image(spvb_module *module, spvb_image_access *access)
{
    const struct operation_rule *rule = &operation_rules[access->operation];
    spvb_id type = spvb_check_value(module, "image", &access->image);

    access->has_own_sampler = spvb_opcode_of(module, type) == SpvOpTypeSampledImage;
    access->type = access->has_own_sampler ? spvb_lookup(module, type)->operands[0] : type;
    if (spvb_opcode_of(module, access->type) != SpvOpTypeImage) {
        return spvb_fail_type(module, "image", type, "an image or a sampled image");
    }
    take_type_apart(module, access);
    if (!(spvb_shape_of(module, access->scalar).kind & SPVB_NUMERIC)) {
        return spvb_fail_type(module, "image", type, "an image of integers or floats");
    }
    return (access->traits & rule->traits) == rule->traits ||
           spvb_fail(module, SPVB_ERROR_TYPE, "`image` is %s, but for %s it must be %s",
                     spvb_type_name(module, type).text, rule->name, rule->wanted);
}

static bool is_one_of(const spvb_image_access *access, uint32_t operations)
{
    return operations >> access->operation & 1;
}

static bool has_numbers(const spvb_module *module, spvb_id type, spvb_scalar_kind kind,
                        uint32_t count)
{
    spvb_shape shape = spvb_shape_of(module, type);

    return (shape.kind & kind) && shape.bits == 32 && !shape.columns &&
           shape.lanes == (count > 1 ? count : 0);
}

static bool check_numbers(spvb_module *module, const char *parameter, spvb_id *value,
                          spvb_scalar_kind kind, uint32_t count)
{
    spvb_id type = spvb_check_value(module, parameter, value);
    const char *noun = kind == SPVB_FLOAT ? "float" : "integer";
    char wanted[48];

    if (has_numbers(module, type, kind, count)) {
        return true;
    }
    if (count > 1) {
        snprintf(wanted, sizeof wanted, "a vector of %u 32-bit %ss", count, noun);
    } else {
        snprintf(wanted, sizeof wanted, "a 32-bit %s", noun);
    }
    return spvb_fail_type(module, parameter, type, wanted);
}

static bool check_coordinate(spvb_module *module, spvb_image_access *access)
{
    /* The third coordinate of a cube's texel counts the faces of all layers. */
    bool has_layer = access->is_arrayed && !is_one_of(access, QUERY_LOD) &&
                     !(access->dimension == SpvDimCube && is_one_of(access, BY_TEXEL));
    uint32_t count = access->axes + has_layer + access->options.is_projective;

    if (!is_one_of(access, WITH_SAMPLER | BY_TEXEL) || access->dimension == SpvDimSubpassData) {
        return !access->coordinate ||
               spvb_fail(module, SPVB_ERROR_USAGE, "`coordinate` must be SPVB_NO_ID for %s",
                         is_one_of(access, READ) ? "a subpass input"
                                                 : operation_rules[access->operation].name);
    }
    return check_numbers(module, "coordinate", &access->coordinate,
                         is_one_of(access, BY_TEXEL) ? SPVB_INTEGER : SPVB_FLOAT, count);
}

/* Checks that each option that is set is one that the operation and the image take. */
static bool check_allowed(spvb_module *module, const spvb_image_access *access)
{
    const spvb_image_options *set = &access->options;
    const struct {
        const char *name;
        bool is_set;
        uint32_t operations;
        uint32_t traits;
    } rules[] = {
        {"sampler", set->sampler, WITH_SAMPLER, 0},
        {"texel", set->texel, WRITE, 0},
        {"depth_reference", set->depth_reference, SAMPLE | GATHER, SPVB_TRAIT_COMPARED},
        {"lod", set->lod, SAMPLE | FETCH | QUERY_SIZE, SPVB_TRAIT_LEVELS},
        {"bias", set->bias, SAMPLE, SPVB_TRAIT_LEVELS},
        {"gradient_x", set->gradient_x, SAMPLE, 0},
        {"gradient_y", set->gradient_y, SAMPLE, 0},
        {"minimum_lod", set->minimum_lod, SAMPLE, SPVB_TRAIT_LEVELS},
        {"offset", set->offset, SAMPLE | GATHER | FETCH, SPVB_TRAIT_OFFSET},
        {"sample", set->sample, BY_TEXEL, SPVB_TRAIT_SAMPLES},
        {"channel", set->channel, GATHER, 0},
        {"is_projective", set->is_projective, SAMPLE, SPVB_TRAIT_PROJECTED},
        {"residency", set->residency, SAMPLE | GATHER | FETCH | READ, SPVB_TRAIT_SPARSE},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(rules); i++) {
        if (rules[i].is_set && !is_one_of(access, rules[i].operations)) {
            return spvb_fail(module, SPVB_ERROR_USAGE, "%s takes no `%s`",
                             operation_rules[access->operation].name, rules[i].name);
        }
        if (rules[i].is_set && (rules[i].traits & ~access->traits)) {
            return spvb_fail(module, SPVB_ERROR_TYPE, "`image` is %s, which takes no `%s`",
                             spvb_type_name(module, access->type).text, rules[i].name);
        }
    }
    return true;
}

/* Checks that no option lacks or contradicts another. */
static bool check_combination(spvb_module *module, const spvb_image_access *access)
{
    const spvb_image_options *set = &access->options;
    bool needs_sample = is_one_of(access, BY_TEXEL) && (access->traits & SPVB_TRAIT_SAMPLES);
    const struct {
        bool is_broken;
        const char *message;
    } rules[] = {
        {set->sampler && access->has_own_sampler, "`sampler` is set, but `image` has its own"},
        {!set->sampler && !access->has_own_sampler && is_one_of(access, WITH_SAMPLER),
         "`sampler` is not set, and `image` has none"},
        {!set->texel && is_one_of(access, WRITE), "`texel` is not set"},
        {!set->sample && needs_sample, "`sample` is not set, and `image` is multisampled"},
        {!set->gradient_x != !set->gradient_y, "`gradient_x` and `gradient_y` go together"},
        {(set->lod != 0) + (set->bias != 0) + (set->gradient_x != 0) > 1,
         "only one of `lod`, `bias` and the gradients may be set"},
        {set->lod && set->minimum_lod, "`minimum_lod` does not go with `lod`"},
        {set->channel && set->depth_reference, "`channel` does not go with `depth_reference`"},
        {set->is_projective && set->residency, "`is_projective` does not go with `residency`"},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(rules); i++) {
        if (rules[i].is_broken) {
            return spvb_fail(module, SPVB_ERROR_USAGE, "%s", rules[i].message);
        }
    }
    return true;
}

static bool check_number_options(spvb_module *module, spvb_image_access *access)
{
    spvb_image_options *set = &access->options;
    const struct {
        const char *name;
        spvb_id *value;
        spvb_scalar_kind kind;
        uint32_t count;
    } rules[] = {
        {"depth_reference", &set->depth_reference, SPVB_FLOAT, 1},
        {"lod", &set->lod, is_one_of(access, SAMPLE) ? SPVB_FLOAT : SPVB_INTEGER, 1},
        {"bias", &set->bias, SPVB_FLOAT, 1},
        {"gradient_x", &set->gradient_x, SPVB_FLOAT, access->axes},
        {"gradient_y", &set->gradient_y, SPVB_FLOAT, access->axes},
        {"minimum_lod", &set->minimum_lod, SPVB_FLOAT, 1},
        {"sample", &set->sample, SPVB_INTEGER, 1},
        {"channel", &set->channel, SPVB_INTEGER, 1},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(rules); i++) {
        if (*rules[i].value &&
            !check_numbers(module, rules[i].name, rules[i].value, rules[i].kind, rules[i].count)) {
            return false;
        }
    }
    return true;
}

static bool check_sampler(spvb_module *module, spvb_id *sampler)
{
    spvb_id type = spvb_check_value(module, "sampler", sampler);

    return spvb_opcode_of(module, type) == SpvOpTypeSampler ||
           spvb_fail_type(module, "sampler", type, "a sampler");
}

static bool check_texel(spvb_module *module, spvb_image_access *access)
{
    spvb_id type = spvb_check_value(module, "texel", &access->options.texel);
    spvb_shape shape = spvb_shape_of(module, type);

    return (shape.scalar == access->scalar && shape.lanes <= 4 && !shape.columns) ||
           spvb_fail(module, SPVB_ERROR_TYPE, "`texel` is %s, but must be up to four %s",
                     spvb_type_name(module, type).text,
                     spvb_type_name(module, access->scalar).text);
}

static bool check_offset(spvb_module *module, spvb_image_access *access)
{
    spvb_id *offset = &access->options.offset;
    spvb_id type = spvb_check_value(module, "offset", offset);

    if (!is_one_of(access, GATHER) || spvb_opcode_of(module, type) != SpvOpTypeArray) {
        return check_numbers(module, "offset", offset, SPVB_INTEGER, access->axes);
    }
    return (spvb_part_count(module, type) == 4 &&
            has_numbers(module, spvb_part_type(module, type, 0), SPVB_INTEGER, 2) &&
            spvb_when_known(module, *offset) != SPVB_KNOWN_WHEN_RUN) ||
           spvb_fail(module, SPVB_ERROR_TYPE,
                     "`offset` is an array, but not a constant one of four pairs of integers");
}

static bool check_channel(spvb_module *module, spvb_id channel)
{
    uint64_t number = 0;

    spvb_constant_bits(module, channel, &number);
    return (spvb_when_known(module, channel) != SPVB_KNOWN_WHEN_RUN && number < 4) ||
           spvb_fail(module, SPVB_ERROR_USAGE, "`channel` must be a constant from 0 to 3");
}

bool spvb_check_image_access(spvb_module *module, spvb_image_access *access)
{
    spvb_image_options *set = &access->options;

    if ((uint32_t)access->operation >= SPVB_COUNT_OF(operation_rules)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`operation`, %u, is unknown",
                         (uint32_t)access->operation);
    }
    return check_image(module, access) && check_allowed(module, access) &&
           check_combination(module, access) && check_coordinate(module, access) &&
           check_number_options(module, access) &&
           (!set->sampler || check_sampler(module, &set->sampler)) &&
           (!set->texel || check_texel(module, access)) &&
           (!set->offset || check_offset(module, access)) &&
           (!set->channel || check_channel(module, set->channel));
}
