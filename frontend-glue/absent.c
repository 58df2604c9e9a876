/* Stands in for glslang and SPIRV-Tools in a build without them, and refuses their work by name.
 * Only the command line links this, so the messages speak of its flags. */
#include "frontend-glue/compile.h"
#include "frontend-glue/traits.h"

static spvb_status refuse(spvb_glue *glue, const char *work, const char *library,
                          const char *advice)
{
    spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "%s needs %s, and this spvb is built without it%s",
                   work, library, advice);
    return glue->status;
}

static spvb_status refuse_tools(spvb_glue *glue, const spvb_shader *source, const char *work)
{
    bool has_begun = source ? spvb_glue_begin_shader(glue, source) : spvb_glue_begin(glue);

    return has_begun ? refuse(glue, work, "SPIRV-Tools", "") : spvb_glue_status(glue);
}

spvb_module *spvb_glslang_compile(spvb_compilation *compilation)
{
    if (compilation->is_hlsl) {
        refuse(compilation->glue, "--frontend glslang", "glslang", "");
    } else {
        refuse(compilation->glue, "GLSL", "glslang", "; for HLSL, give -T PROFILE");
    }
    return NULL;
}

spvb_status spvb_glue_assemble(spvb_glue *glue, const spvb_shader *source,
                               const spvb_options *options, spvb_module **module)
{
    (void)options;
    *module = NULL;
    return refuse_tools(glue, source, "assembly (.spvasm)");
}

spvb_status spvb_glue_locate_error(spvb_glue *glue, const spvb_shader *assembly,
                                   const spvb_module *module)
{
    (void)module;
    return refuse_tools(glue, assembly, "assembly (.spvasm)");
}

spvb_status spvb_glue_disassemble(spvb_glue *glue, spvb_words words, const char **text)
{
    (void)words;
    *text = "";
    return refuse_tools(glue, NULL, "a listing (-Fc)");
}

spvb_status spvb_glue_validate(spvb_glue *glue, const char *target_env, spvb_words words)
{
    (void)target_env;
    (void)words;
    return refuse_tools(glue, NULL, "validation");
}

bool spvb_glue_needs_scalar_layout(spvb_module *module, bool relaxes_vectors)
{
    (void)module;
    (void)relaxes_vectors;
    return true;
}

/* Succeeds only where a build with the optimizer would leave the words as they are. */
spvb_status spvb_glue_optimize(spvb_glue *glue, const char *target_env, unsigned goals,
                               spvb_words *words)
{
    (void)target_env;
    if (!spvb_glue_begin(glue)) {
        return SPVB_ERROR_MEMORY;
    }
    spvb_module_traits traits = spvb_glue_find_traits(glue, *words);
    if (goals) {
        return refuse(glue, "optimization (-O, -Os, -O1 to -O3)", "SPIRV-Tools", "; give -Od");
    }
    if (traits.needs_legalization || traits.wants_legalization) {
        return refuse(glue, "the legalization of this shader", "SPIRV-Tools",
                      "; make its texel offsets constants");
    }
    if (traits.wants_vulkan_model) {
        return refuse(glue, "-fspv-use-vulkan-memory-model", "SPIRV-Tools", "");
    }
    if (traits.passes.count) {
        spvb_text work = {0};
        spvb_text_print(&glue->arena, &work, "the pass %s, which a flag asks for,",
                        traits.passes.items[0]);
        return refuse(glue, spvb_text_string(&work), "SPIRV-Tools", "");
    }
    return glue->status;
}

spvb_status spvb_glue_versions(spvb_glue *glue, const char **text)
{
    spvb_glue_begin(glue);
    *text = "built without glslang and SPIRV-Tools: compiles HLSL and postprocesses binaries, and "
            "does not validate them\n";
    return spvb_glue_status(glue);
}

void spvb_glue_leave_libraries(spvb_glue *glue)
{
    (void)glue;
}
