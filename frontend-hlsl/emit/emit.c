/* The emitter's top level: describes the resources, emits each export and entry point with the
 * functions that it calls, and then assigns bindings. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

hlsl_misalignments spvb_hlsl_emit(hlsl_unit *unit, const hlsl_program *program, spvb_module *module)
{
    hlsl_body_state bodies = {
        .variables = SPVB_NEW(&unit->arena, hlsl_reference *, program->variable_count + 1),
        .instances = SPVB_NEW(&unit->arena, hlsl_instance *, program->function_count + 1)};
    hlsl_vulkan_state vulkan = {0};
    hlsl_emitter emitter = {unit, program, module, .bodies = &bodies, .vulkan = &vulkan};

    spvb_hlsl_start_debug_info(&emitter);
    spvb_hlsl_describe_resources(&emitter);
    if (unit->error_count) {
        return emitter.misalignments;
    }
    spvb_hlsl_find_vertex_reads(&emitter);

    /* The frame for code outside any HLSL function: wrappers, and the initializers of globals. */
    hlsl_frame outermost = {0};
    bodies.frame = &outermost;
    for (uint32_t i = 0; i < program->exports.count; i++) {
        spvb_hlsl_emit_export(&emitter, program->exports.items[i]);
    }
    if (!program->exports.count && !program->entry_points.count) {
        spvb_op_capability(module, SpvCapabilityLinkage);
    }
    spvb_hlsl_emit_pending(&emitter);
    for (uint32_t i = 0; i < program->entry_points.count; i++) {
        emitter.entry_point = &program->entry_points.items[i];
        spvb_hlsl_set_debug_span(&emitter, emitter.entry_point->function->span);
        spvb_hlsl_emit_entry_point(&emitter, emitter.entry_point);
        spvb_hlsl_emit_pending(&emitter);
        spvb_hlsl_check_interlock_mode(&emitter);
    }
    spvb_hlsl_finish_resources(&emitter);
    if (unit->options.is_ieee_strict) {
        spvb_all_precise(module);
    }
    return emitter.misalignments;
}

static void *allocate_in_arena(void *arena, size_t size)
{
    return spvb_arena_allocate(arena, 1, size);
}

static void leave_in_arena(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

hlsl_emitter *spvb_hlsl_scratch_emitter(const hlsl_emitter *emitter)
{
    hlsl_unit *unit = emitter->unit;
    hlsl_emitter *scratch = HLSL_NEW(unit, hlsl_emitter);
    spvb_allocator allocator = {allocate_in_arena, leave_in_arena, &unit->arena};
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = unit->options.target_env;
    options.allocator = &allocator;
    *scratch = (hlsl_emitter){unit, emitter->program, spvb_module_create(&options),
                              .bodies = HLSL_NEW(unit, hlsl_body_state),
                              .vulkan = HLSL_NEW(unit, hlsl_vulkan_state)};
    return scratch;
}
