/* Takes the derivatives of a sample out of it, so that it may stand in any branch:
 *
 *     sample(image, uv, Bias b)   =>   sample(image, uv, Grad dx(uv) * 2^b, dy(uv) * 2^b) */
#include "builder/values/values.h"
#include "postprocess/tracing/lowering.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/values.h>

typedef struct implicit_sample {
    SpvOp opcode;
    SpvOp with_gradients; /* SpvOpNop if its derivatives are not those of its coordinate alone. */
    uint32_t mask_index;  /* Of the image operands. */
} implicit_sample;

static const implicit_sample samples[] = {
    {SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod, 2},
    {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod, 3},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleExplicitLod, 2},
    {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefExplicitLod, 3},
    {.opcode = SpvOpImageSampleProjImplicitLod},
    {.opcode = SpvOpImageSampleProjDrefImplicitLod},
    {.opcode = SpvOpImageQueryLod},
    {.opcode = SpvOpImageSampleFootprintNV},
};

static const implicit_sample *find_sample(SpvOp opcode)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(samples); i++) {
        if (samples[i].opcode == opcode) {
            return &samples[i];
        }
    }
    return NULL;
}

bool spvb_takes_derivatives(SpvOp opcode)
{
    return find_sample(opcode) != NULL;
}

/* The coordinate without a layer. */
static spvb_id position_in_layer(spvb_tracing *job, const spvb_instruction *sample)
{
    spvb_module *module = job->module;
    spvb_id sampled = spvb_declared_type(job->tracer, sample->operands[0]);
    spvb_id coordinate = sample->operands[1];
    uint32_t dimension =
        spvb_image_fields_of(module, spvb_lookup(module, sampled)->operands[0]).dimension;
    uint32_t lanes = dimension == SpvDim3D || dimension == SpvDimCube ? 3 : 2;
    uint32_t given = spvb_shape_of(module, spvb_value_type(module, coordinate)).lanes;

    if (dimension == SpvDim1D) {
        return given ? spvb_part_of(module, coordinate, 0) : coordinate;
    }
    return given > lanes
               ? spvb_lanes_of(module, coordinate, (spvb_words){(uint32_t[]){0, 1, 2}, lanes})
               : coordinate;
}

static spvb_id gradient(spvb_module *module, SpvOp derivative, spvb_id position, spvb_id scale)
{
    spvb_id type = spvb_value_type(module, position);
    spvb_id slope = spvb_code(module, derivative, type, SPVB_WORDS(position));

    return scale ? spvb_multiply(module, slope, scale) : slope;
}

spvb_instruction *spvb_make_gradients_explicit(spvb_tracing *job, spvb_instruction *sample)
{
    spvb_module *module = job->module;
    const implicit_sample *row = find_sample(sample->opcode);

    if (!row->with_gradients) {
        spvb_refuse(job->pass, sample,
                    "needs derivatives, but neighbouring invocations may pick its image from "
                    "different arrays; put the images in one array, and choose the index");
    }
    uint32_t mask = sample->count > row->mask_index ? sample->operands[row->mask_index] : 0;
    uint32_t rest = sample->count > row->mask_index ? row->mask_index + 1 : sample->count;
    spvb_id scale = SPVB_NO_ID;

    if (mask & SpvImageOperandsBiasMask) {
        spvb_id bias = sample->operands[rest++];
        scale = spvb_code(module, SpvOpExtInst, spvb_value_type(module, bias),
                          SPVB_WORDS(spvb_import(module, SPVB_SET_GLSL), GLSLstd450Exp2, bias));
    }
    spvb_id position = position_in_layer(job, sample);
    uint32_t added[3] = {(mask & ~SpvImageOperandsBiasMask) | SpvImageOperandsGradMask};
    added[1] = gradient(module, SpvOpDPdx, position, scale);
    added[2] = gradient(module, SpvOpDPdy, position, scale);

    const spvb_part parts[] = {{sample->operands, .count = row->mask_index},
                               {added, .count = 3},
                               {sample->operands + rest, .count = sample->count - rest}};
    spvb_instruction *made = spvb_rewrite(module, sample, row->with_gradients, sample->type,
                                          spvb_pack(module, parts, 3));
    spvb_work_on(module, made);
    return made;
}
