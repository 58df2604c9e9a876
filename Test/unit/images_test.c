/* <spvb/images.h>: whatever is asked, the answer is a valid instruction or an error. */
#include "harness/spirv.h"

#include <spvb/spvb.h>

/* A fragment shader with one image. */
typedef struct shader {
    spvb_module *m;
    spvb_id image;
    spvb_id sampler;
    spvb_id floats[6]; /* By the number of lanes. The first is no id. */
    spvb_id integers[6];
} shader;

static spvb_id load_resource(spvb_module *m, spvb_id type, uint32_t binding)
{
    return spvb_load(m, spvb_resource(m, SpvStorageClassUniformConstant, type, 0, binding));
}

static shader begin(SpvDim dimension, uint32_t flags)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = "vulkan1.2";
    shader s = {.m = spvb_module_create(&options)};
    spvb_id f32 = spvb_type_float(s.m, 32);
    spvb_id i32 = spvb_type_int(s.m, 32);

    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_id type = spvb_type_image(s.m, f32, dimension, flags, SpvImageFormatUnknown);
    spvb_place image = spvb_resource(s.m, SpvStorageClassUniformConstant, type, 0, 0);
    if (dimension == SpvDimSubpassData) {
        spvb_decorate(s.m, spvb_address(s.m, image), SpvDecorationInputAttachmentIndex, 0);
    }
    s.image = spvb_load(s.m, image);
    s.sampler = load_resource(s.m, spvb_type_sampler(s.m), 1);
    for (uint32_t i = 1; i <= 4; i++) {
        s.floats[i] = spvb_constant_int(s.m, i > 1 ? spvb_type_vector(s.m, f32, i) : f32, 1);
        s.integers[i] = spvb_constant_int(s.m, i > 1 ? spvb_type_vector(s.m, i32, i) : i32, 1);
    }
    return s;
}

static spvb_words end(shader s)
{
    spvb_function_end(s.m);
    return finish_module(s.m);
}

static spvb_image_options with_sampler(shader s)
{
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;

    options.sampler = s.sampler;
    return options;
}

enum {
    OPTIONAL_COUNT = 10
};

/* Sets the options whose bits are in `chosen`, each to a value of the right type. */
static void choose_options(const shader *s, spvb_image_operation operation, uint32_t axes,
                           uint32_t chosen, spvb_image_options *options)
{
    static spvb_id residency;

    options->depth_reference = s->floats[chosen & 1];
    options->lod = (operation == SPVB_IMAGE_SAMPLE ? s->floats : s->integers)[chosen >> 1 & 1];
    options->bias = s->floats[chosen >> 2 & 1];
    options->gradient_x = s->floats[(chosen >> 3 & 1) * axes];
    options->gradient_y = options->gradient_x;
    options->minimum_lod = s->floats[chosen >> 4 & 1];
    options->offset = s->integers[(chosen >> 5 & 1) * axes];
    options->sample = s->integers[chosen >> 6 & 1];
    options->channel = s->integers[chosen >> 7 & 1];
    options->is_projective = chosen >> 8 & 1;
    options->residency = chosen >> 9 & 1 ? &residency : NULL;
}

/* Returns whether the access is accepted, and fails if the module is then invalid. */
static bool try_access(SpvDim dimension, uint32_t flags, spvb_image_operation operation,
                       uint32_t chosen)
{
    uint32_t axes = (const uint32_t[]){1, 2, 3, 3, 2, 1, 2}[dimension];
    bool is_sampling = operation <= SPVB_IMAGE_GATHER || operation == SPVB_IMAGE_QUERY_LOD;
    shader s = begin(dimension, flags);
    spvb_image_options options = with_sampler(s);

    choose_options(&s, operation, axes, chosen, &options);
    options.sampler = is_sampling ? s.sampler : SPVB_NO_ID;
    options.texel = operation == SPVB_IMAGE_WRITE ? s.floats[4] : SPVB_NO_ID;
    bool has_layer = (flags & SPVB_IMAGE_ARRAYED) && operation != SPVB_IMAGE_QUERY_LOD &&
                     (is_sampling || dimension != SpvDimCube);
    bool has_coordinate = operation <= SPVB_IMAGE_QUERY_LOD && dimension != SpvDimSubpassData;
    uint32_t lanes = has_coordinate ? axes + has_layer + options.is_projective : 0;
    spvb_image(s.m, operation, s.image, (is_sampling ? s.floats : s.integers)[lanes], &options);
    if (spvb_error(s.m) != SPVB_OK) {
        spvb_module_destroy(s.m);
        return false;
    }
    end(s);
    release_test_memory();
    return true;
}

/* An option that is refused alone is not tried with others, which keeps this quick. */
static uint32_t count_accepted(SpvDim dimension, uint32_t flags, spvb_image_operation operation)
{
    const uint32_t needed =
        (flags & SPVB_IMAGE_MULTISAMPLED) && operation < SPVB_IMAGE_QUERY_LOD ? 1 << 6 : 0;
    uint32_t allowed = 0;
    uint32_t count = 0;

    for (uint32_t bit = 1; bit < 1 << OPTIONAL_COUNT; bit *= 2) {
        allowed |= try_access(dimension, flags, operation, needed | bit) ? bit : 0;
    }
    for (uint32_t chosen = 0; chosen <= allowed; chosen++) {
        count += !(chosen & ~allowed) && try_access(dimension, flags, operation, chosen);
    }
    return count;
}

static void every_access_is_valid_or_refused(void **state)
{
    enum {
        ARRAYED = SPVB_IMAGE_ARRAYED,
        MULTI = SPVB_IMAGE_MULTISAMPLED,
        STORAGE = SPVB_IMAGE_STORAGE
    };
    /* How many combinations of options each operation takes. There are 7 ways to choose a level,
     * which a comparison and an offset each double, and projection or residency triple. */
    static const struct {
        SpvDim dimension;
        uint32_t flags;
        uint32_t counts[SPVB_IMAGE_QUERY_SAMPLES + 1];
    } images[] = {
        {SpvDim1D, 0, {84, 0, 8, 0, 0, 1, 2, 1, 0}},
        {SpvDim2D, 0, {84, 12, 8, 0, 0, 1, 2, 1, 0}},
        {SpvDim2D, ARRAYED, {56, 12, 8, 0, 0, 1, 2, 1, 0}},
        {SpvDim3D, 0, {42, 0, 8, 0, 0, 1, 2, 1, 0}},
        {SpvDimCube, ARRAYED, {28, 6, 0, 0, 0, 1, 2, 1, 0}},
        {SpvDim2D, MULTI | ARRAYED, {0, 0, 4, 0, 0, 0, 1, 0, 1}},
        {SpvDimBuffer, 0, {0, 0, 2, 0, 0, 0, 1, 0, 0}},
        {SpvDimBuffer, STORAGE, {0, 0, 0, 2, 1, 0, 1, 0, 0}},
        {SpvDim1D, STORAGE | ARRAYED, {0, 0, 0, 2, 1, 0, 1, 0, 0}},
        {SpvDim2D, STORAGE | MULTI, {0, 0, 0, 2, 1, 0, 1, 0, 1}},
        {SpvDimCube, STORAGE | ARRAYED, {0, 0, 0, 2, 1, 0, 1, 0, 0}},
        {SpvDimSubpassData, STORAGE, {0, 0, 0, 1, 0, 0, 0, 0, 0}},
        {SpvDimSubpassData, STORAGE | MULTI, {0, 0, 0, 1, 0, 0, 0, 0, 0}},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(images); i++) {
        for (uint32_t operation = 0; operation <= SPVB_IMAGE_QUERY_SAMPLES; operation++) {
            uint32_t count = count_accepted(images[i].dimension, images[i].flags, operation);
            if (count != images[i].counts[operation]) {
                fail_test("image %zu takes operation %u in %u ways", i, operation, count);
            }
        }
    }
}

static void tells_the_three_offsets_apart(void **state)
{
    shader s = begin(SpvDim2D, 0);
    spvb_image_options options = with_sampler(s);
    spvb_id pair = s.integers[2];
    spvb_id four = spvb_type_array(s.m, spvb_type_of(s.m, pair), 4);
    const spvb_id offsets[] = {pair, spvb_negate(s.m, pair), spvb_constant_null(s.m, four),
                               spvb_op_copy_object(s.m, spvb_type_of(s.m, pair), pair)};

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(offsets); i++) {
        options.offset = offsets[i];
        spvb_image(s.m, SPVB_IMAGE_GATHER, s.image, s.floats[2], &options);
    }
    const char *text = disassemble(end(s));
    assert_line_count(text, " ConstOffset ", 2);
    assert_line_count(text, " Offset ", 1);
    assert_line_count(text, " ConstOffsets ", 1);
}

static void non_uniform_reaches_the_image_operand(void **state)
{
    shader s = begin(SpvDim2D, 0);
    spvb_image_options options = with_sampler(s);
    spvb_id combined =
        load_resource(s.m, spvb_type_sampled_image(s.m, spvb_type_of(s.m, s.image)), 2);

    (void)state;
    options.sampler = spvb_non_uniform(s.m, s.sampler);
    const spvb_id texels[] = {
        spvb_image(s.m, SPVB_IMAGE_SAMPLE, s.image, s.floats[2], &options),
        spvb_image(s.m, SPVB_IMAGE_FETCH, spvb_non_uniform(s.m, combined), s.integers[2], NULL)};
    spvb_function_end(s.m);
    spvb_postprocess(s.m);
    for (size_t i = 0; i < SPVB_COUNT_OF(texels); i++) {
        spvb_id image = spvb_operands(s.m, spvb_definition(s.m, texels[i])).data[0];
        assert_int_equal(spvb_opcode(spvb_definition(s.m, image)),
                         i ? SpvOpImage : SpvOpSampledImage);
        assert_true(
            spvb_find_decoration(s.m, image, SPVB_NO_MEMBER, SpvDecorationNonUniform, NULL));
    }
    finish_module(s.m);
}

/* `change` may use the shader `s`, and set `options`, which start with a sampler. */
#define ASSERT_MISUSE(operation, coordinate, change, status, pattern)                              \
    do {                                                                                           \
        shader s = begin(SpvDim2D, 0);                                                             \
        spvb_image_options options = with_sampler(s);                                              \
        (void)(change);                                                                            \
        spvb_image(s.m, SPVB_IMAGE_##operation, s.image, coordinate, &options);                    \
        assert_module_fails(s.m, SPVB_ERROR_##status, "^spvb_image: " pattern);                    \
    } while (0)

static void names_what_is_wrong(void **state)
{
    (void)state;
    ASSERT_MISUSE(SAMPLE, s.floats[3], 0, TYPE, "`coordinate` .* a vector of 2 32-bit floats");
    ASSERT_MISUSE(SAMPLE, s.floats[2], s.image = s.sampler, TYPE, "`image` is OpTypeSampler");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.sampler = 0, USAGE, "`sampler` is not set");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.sampler = s.image, TYPE, "`sampler` is OpTypeImage");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.lod = s.integers[1], TYPE, "`lod` is int32");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.offset = s.integers[3], TYPE, "`offset` is int32x3");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.gradient_y = s.floats[2], USAGE, "`gradient_x` and");
    ASSERT_MISUSE(SAMPLE, s.floats[2], options.size = 0, OPTION, "`options` must start from");
    ASSERT_MISUSE(GATHER, s.floats[2], options.channel = spvb_not(s.m, s.integers[1]), USAGE,
                  "`channel` must be a constant");
    ASSERT_MISUSE(FETCH, s.integers[2], 0, USAGE, "SPVB_IMAGE_FETCH takes no `sampler`");
    ASSERT_MISUSE(WRITE, s.integers[2], 0, TYPE, "`image` .* it must be a storage image");
    ASSERT_MISUSE(QUERY_SIZE, s.integers[2], options.sampler = 0, USAGE, "`coordinate` must be");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_access_is_valid_or_refused),
        cmocka_unit_test(tells_the_three_offsets_apart),
        cmocka_unit_test(non_uniform_reaches_the_image_operand),
        cmocka_unit_test(names_what_is_wrong),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
