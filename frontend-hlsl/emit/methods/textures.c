/* The methods of textures, typed buffers and subpass inputs. */
#include "frontend-hlsl/emit/methods/methods.h"

#include <spvb/ops.h>
#include <string.h>

enum {
    GATHERED_TEXELS = 4,
    MOST_SAMPLES = 16,
};

static spvb_id value_of(const hlsl_method_call *call, char letter)
{
    const spvb_id *argument = spvb_hlsl_argument(call, letter);

    return argument ? *argument : SPVB_NO_ID;
}

static spvb_id load_resource(const hlsl_method_call *call, uint32_t operand)
{
    return spvb_load(call->module,
                     spvb_hlsl_resource_place(call->emitter, call->resources[operand]));
}

/* Returns the image to sample, and sets the sampler in `options` unless the image is combined with
 * it. */
static spvb_id image_with_sampler(const hlsl_method_call *call, spvb_image_options *options)
{
    spvb_module *module = call->module;
    spvb_id image = load_resource(call, 0);

    if ((call->object->flags & HLSL_OBJECT_HAS_SAMPLER) ||
        spvb_hlsl_is_combined_with(call->resources[0], call->resources[1])) {
        return image;
    }
    options->sampler = load_resource(call, 1);
    if (image && spvb_hlsl_is_combined(call->resources[0])) {
        spvb_instruction *type = spvb_definition(module, spvb_type_of(module, image));
        return spvb_op_image(module, spvb_operands(module, type).data[0], image);
    }
    return image;
}

static spvb_image_options options_of(const hlsl_method_call *call)
{
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;

    options.depth_reference = value_of(call, 'r');
    options.lod = value_of(call, 'l');
    options.bias = value_of(call, 'b');
    options.gradient_x = value_of(call, 'x');
    options.gradient_y = value_of(call, 'y');
    options.minimum_lod = value_of(call, 'm');
    options.offset = value_of(call, 'o');
    options.sample = value_of(call, 'n');
    options.residency = spvb_hlsl_argument(call, 'R');
    return options;
}

/* Inlining and unrolling may yet make the offset a constant, as it must be before 6.7. If they
 * do not, the error is at the sample's position, so that becomes the offset's. */
static void ask_for_legalization(const hlsl_method_call *call)
{
    hlsl_unit *unit = call->emitter->unit;
    ptrdiff_t operand = spvb_hlsl_argument(call, 'o') - call->values;

    if (unit->options.shader_model < 67) {
        unit->needs_legalization = call->expression->operands[operand]->span;
        spvb_hlsl_set_span(call->module, unit->needs_legalization);
    } else {
        unit->wants_legalization = true;
    }
}

spvb_id spvb_hlsl_sample(const hlsl_method_call *call)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_module *module = call->module;
    spvb_image_options options = options_of(call);
    spvb_id image = image_with_sampler(call, &options);
    hlsl_span statement = spvb_hlsl_current_span(module);

    if (call->method->kind == HLSL_METHOD_SAMPLE_LEVEL_ZERO) {
        options.lod = spvb_constant_float(module, spvb_type_float(module, 32), 0);
    }
    if (!options.lod && !options.gradient_x) {
        spvb_hlsl_require_derivatives(emitter, call->expression->span, call->method->name);
    }
    if (options.offset && !spvb_is_constant(module, options.offset)) {
        ask_for_legalization(call);
    }
    spvb_id result = spvb_image(module, SPVB_IMAGE_SAMPLE, image, value_of(call, 'c'), &options);
    spvb_hlsl_set_span(module, statement);
    return options.depth_reference
               ? spvb_convert(module, spvb_type_float(module, 32), result)
               : spvb_hlsl_from_channels(emitter, call->expression->type, result);
}

/* SPIR-V takes four offsets only as constants. Otherwise this gathers four times, and takes texel i
 * from the gather at offset i. The status is that of a gather that was not resident, if there is
 * one. */
static spvb_id gather_one_by_one(const hlsl_method_call *call, spvb_id image,
                                 spvb_image_options options, const spvb_id *offsets)
{
    spvb_module *module = call->module;
    spvb_id result = SPVB_NO_ID;

    for (uint32_t i = 0; i < GATHERED_TEXELS; i++) {
        spvb_id earlier = i > 0 && options.residency ? *options.residency : SPVB_NO_ID;
        options.offset = offsets[i];
        spvb_id four = spvb_image(module, SPVB_IMAGE_GATHER, image, value_of(call, 'c'), &options);
        result = i > 0 ? spvb_insert(module, result, i, spvb_extract(module, four, i)) : four;
        if (earlier) {
            spvb_id was_resident =
                spvb_op_image_sparse_texels_resident(module, spvb_type_bool(module), earlier);
            *options.residency = spvb_select(module, was_resident, *options.residency, earlier);
        }
    }
    return result;
}

static spvb_id gather_channels(const hlsl_method_call *call, spvb_id image,
                               spvb_image_options options)
{
    spvb_module *module = call->module;

    if (strstr(call->method->signature, "oo")) {
        const spvb_id *offsets = spvb_hlsl_argument(call, 'o');
        for (uint32_t i = 0; i < GATHERED_TEXELS; i++) {
            if (!spvb_is_constant(module, offsets[i])) {
                return gather_one_by_one(call, image, options, offsets);
            }
        }
        spvb_id type = spvb_type_array(module, spvb_type_of(module, *offsets), GATHERED_TEXELS);
        options.offset = spvb_construct(module, type, offsets, GATHERED_TEXELS);
    }
    return spvb_image(module, SPVB_IMAGE_GATHER, image, value_of(call, 'c'), &options);
}

spvb_id spvb_hlsl_gather(const hlsl_method_call *call)
{
    spvb_image_options options = options_of(call);
    spvb_id image = image_with_sampler(call, &options);

    if (!options.depth_reference) {
        options.channel = spvb_hlsl_word(call->emitter, call->method->code);
    } else if (call->method->code) {
        spvb_hlsl_error(call->emitter->unit, call->expression->span,
                        "Vulkan has no '%s': it compares only the red channel", call->method->name);
    }
    return spvb_hlsl_from_channels(call->emitter, call->expression->type,
                                   gather_channels(call, image, options));
}

/* Adds an offset that is no constant to integer coordinates. The array layer gets none. */
static spvb_id add_offset(const hlsl_method_call *call, spvb_id coordinate, spvb_id offset)
{
    spvb_module *module = call->module;

    if (call->object->flags & HLSL_OBJECT_IS_ARRAYED) {
        spvb_id parts[] = {offset, spvb_constant_int(module, spvb_type_int(module, 32), 0)};
        offset = spvb_construct(module, spvb_type_of(module, coordinate), parts, 2);
    }
    return spvb_add(module, coordinate, offset);
}

spvb_id spvb_hlsl_load_texel(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    spvb_image_options options = options_of(call);
    spvb_id coordinate = value_of(call, 'i');
    spvb_id with_level = value_of(call, 'I');

    if (call->object->dimension == SpvDimSubpassData) {
        spvb_hlsl_require_pixel_stage(call->emitter, call->expression->span, call->method->name);
    }
    if (with_level) {
        uint32_t count = spvb_hlsl_coordinate_count(call->object);
        coordinate = spvb_hlsl_first_lanes(module, with_level, count);
        options.lod = spvb_extract(module, with_level, count);
    }
    if (options.offset && !spvb_is_constant(module, options.offset)) {
        coordinate = add_offset(call, coordinate, options.offset);
        options.offset = SPVB_NO_ID;
    }
    spvb_id channels = spvb_image(module, spvb_hlsl_texel_reader(call->object),
                                  load_resource(call, 0), coordinate, &options);
    return spvb_hlsl_from_channels(call->emitter, call->expression->type, channels);
}

spvb_id spvb_hlsl_level_of_detail(const hlsl_method_call *call)
{
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;
    spvb_id image = image_with_sampler(call, &options);

    spvb_hlsl_require_derivatives(call->emitter, call->expression->span, call->method->name);
    spvb_id levels =
        spvb_image(call->module, SPVB_IMAGE_QUERY_LOD, image, value_of(call, 'C'), &options);
    return spvb_extract(call->module, levels, call->method->code);
}

spvb_id spvb_hlsl_texture_size(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;
    spvb_id image = load_resource(call, 0);
    spvb_id *outputs = spvb_hlsl_argument(call, 'd');
    uint32_t count = spvb_hlsl_size_count(call->object);

    options.lod = value_of(call, 'u');
    spvb_id size = spvb_image(module, SPVB_IMAGE_QUERY_SIZE, image, SPVB_NO_ID, &options);
    for (uint32_t i = 0; i < count; i++) {
        outputs[i] = count > 1 ? spvb_extract(module, size, i) : size;
    }
    if (options.lod) {
        outputs[count] = spvb_image(module, SPVB_IMAGE_QUERY_LEVELS, image, SPVB_NO_ID, NULL);
    } else if (call->object->flags & HLSL_OBJECT_IS_MULTISAMPLED) {
        outputs[count] = spvb_image(module, SPVB_IMAGE_QUERY_SAMPLES, image, SPVB_NO_ID, NULL);
    }
    return SPVB_NO_ID;
}

/* Vulkan's "Standard Sample Locations", in sixteenths of a pixel from its centre. Sample i of n is
 * at n + i. */
static spvb_id sample_positions(spvb_module *module)
{
    /* clang-format off */
    static const int8_t sixteenths[2 * MOST_SAMPLES][2] = {
        {0, 0},
        {0, 0},
        {4, 4}, {-4, -4},
        {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
        {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
        {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
        {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
    };
    /* clang-format on */
    spvb_id number = spvb_type_float(module, 32);
    spvb_id pair = spvb_type_vector(module, number, 2);
    spvb_id positions[SPVB_COUNT_OF(sixteenths)];

    for (size_t i = 0; i < SPVB_COUNT_OF(positions); i++) {
        spvb_id x = spvb_constant_float(module, number, sixteenths[i][0] / 16.0);
        spvb_id y = spvb_constant_float(module, number, sixteenths[i][1] / 16.0);
        positions[i] = spvb_construct(module, pair, (spvb_id[]){x, y}, 2);
    }
    return spvb_construct(module, spvb_type_array(module, pair, SPVB_COUNT_OF(positions)),
                          positions, SPVB_COUNT_OF(positions));
}

/* A sample that the image or the standard lacks is at the centre. */
spvb_id spvb_hlsl_sample_position(const hlsl_method_call *call)
{
    spvb_module *module = call->module;
    spvb_id count =
        spvb_image(module, SPVB_IMAGE_QUERY_SAMPLES, load_resource(call, 0), SPVB_NO_ID, NULL);
    spvb_id sample = spvb_convert(module, spvb_type_uint(module, 32), call->values[1]);
    spvb_id exists = spvb_less(module, sample, count);
    spvb_id is_standard =
        spvb_less_equal(module, count, spvb_hlsl_word(call->emitter, MOST_SAMPLES));
    spvb_id is_known = spvb_and(module, exists, is_standard);
    spvb_id row = spvb_add(module, count, sample);

    row = spvb_select(module, is_known, row, spvb_hlsl_word(call->emitter, 0));
    return spvb_load(module,
                     spvb_index(module, spvb_temporary(module, sample_positions(module)), row));
}
