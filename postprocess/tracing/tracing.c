/* The steps of tracing, in their order. See tracing.h. */
#include "postprocess/extensions.h"
#include "postprocess/tracing/lowering.h"

bool spvb_has_logical_rules(const spvb_pass *pass)
{
    const spvb_module *module = pass->module;
    const spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);
    spvb_client client = module->target->client;

    if (model->operands[0] == SpvAddressingModelPhysical32 ||
        model->operands[0] == SpvAddressingModelPhysical64) {
        return false;
    }
    return client == SPVB_CLIENT_VULKAN || client == SPVB_CLIENT_OPENGL ||
           (model->operands[1] != SpvMemoryModelOpenCL &&
            !spvb_declares_capability(pass, SpvCapabilityKernel));
}

void spvb_refuse_untraceable(const spvb_tracer *tracer, const spvb_instruction *source)
{
    spvb_refuse(tracer->pass, source,
                "involves a pointer or resource whose variable cannot be traced; derive it from a "
                "variable, or use an address in PhysicalStorageBuffer");
}

void spvb_trace_references(spvb_pass *pass, unsigned kinds)
{
    spvb_tracer tracer = {.pass = pass, .module = pass->module, .arena = &pass->scratch};
    spvb_solver solver = {.tracer = &tracer};

    if (pass->module->traced_end == pass->module->free_slot || !spvb_has_logical_rules(pass)) {
        return;
    }
    unsigned broken = spvb_broken_rules(&tracer);
    if (!(broken & kinds)) {
        pass->module->traced_end = broken ? 0 : pass->module->free_slot;
        return;
    }
    spvb_find_nodes(&tracer);
    spvb_solve_points_to(&solver);
    tracer.emits_code = true;
    spvb_lower_references(&solver);
    spvb_sweep_declarations(&tracer);
    pass->module->traced_end = pass->module->free_slot;
}
