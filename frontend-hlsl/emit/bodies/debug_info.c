/* Gives the builder the source files and positions for debug info. It derives the rest, such as
 * types and variables, from the calls that make them. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/extensions.h"

static spvb_id source_of(hlsl_emitter *emitter, hlsl_position position)
{
    hlsl_unit *unit = emitter->unit;
    spvb_id source = spvb_map_get(&emitter->bodies->sources, position.file);

    if (!source) {
        source = spvb_debug_source(emitter->module, position.path,
                                   unit->options.embeds_source ? position.text : NULL);
        spvb_map_set(&unit->arena, &emitter->bodies->sources, position.file, source);
    }
    return source;
}

void spvb_hlsl_start_debug_info(hlsl_emitter *emitter)
{
    const hlsl_options *options = &emitter->unit->options;
    uint32_t version = options->shader_model * 10;

    if (options->debug_level == SPVB_DEBUG_NAMES) {
        spvb_op_source(emitter->module, SpvSourceLanguageHLSL, version, SPVB_NO_ID, NULL);
        return;
    }
    spvb_debug_info(emitter->module, options->debug_level, SpvSourceLanguageHLSL, version);
    source_of(emitter, spvb_hlsl_position(emitter->unit, (hlsl_span){0}));
}

hlsl_span spvb_hlsl_set_debug_span(hlsl_emitter *emitter, hlsl_span span)
{
    hlsl_span before = emitter->bodies->span;

    emitter->bodies->span = span;
    if (emitter->unit->options.debug_level != SPVB_DEBUG_NAMES) {
        hlsl_position position = spvb_hlsl_position(emitter->unit, span);
        spvb_debug_location(emitter->module, source_of(emitter, position), position.line,
                            position.column);
    }
    return before;
}

/* A struct that lists its methods needs forward references in the debug info, and so an
 * extension. */
void spvb_hlsl_describe_method(hlsl_emitter *emitter, const hlsl_type *owner, spvb_id function)
{
    if (emitter->unit->options.debug_level == SPVB_DEBUG_FULL &&
        spvb_hlsl_allows_extension(emitter->unit, "SPV_KHR_relaxed_extended_instruction")) {
        spvb_debug_method(emitter->module, spvb_hlsl_emit_type(emitter, owner), function);
    }
}
