/* Loads SPIRV-Tools and its optimizer, each when it is first needed. */
#include "frontend-glue/spirv_tools.h"

#define TOOLS_IMPORT(result, name, parameters) {#name, offsetof(spvb_glue, tools.name)},
#define OPTIMIZER_IMPORT(result, name, parameters)                                                 \
    {"Optimizer" #name, offsetof(spvb_glue, optimizer.name)},

static const spvb_library_import tools_imports[] = {SPVB_TOOLS_FUNCTIONS(TOOLS_IMPORT)};
static const spvb_library_import optimizer_imports[] = {SPVB_OPTIMIZER_FUNCTIONS(OPTIMIZER_IMPORT)};

/* Returns NULL, or what went wrong. */
static const char *try_to_load(spvb_glue *glue, spvb_dependency library,
                               spvb_library_imports imports)
{
    const char *path = spvb_dependency_path(&glue->arena, library);
    const char *problem = path ? spvb_library_load(&glue->arena, path, imports, glue) : NULL;
    spvb_text reason = {0};

    if (problem) {
        spvb_text_print(&glue->arena, &reason, "it cannot be loaded: %s", problem);
        return spvb_text_string(&reason);
    }
    return path ? NULL : spvb_why_dependency_is_missing;
}

bool spvb_glue_load(spvb_glue *glue, const char *need, spvb_dependency library,
                    spvb_library_imports imports)
{
    const char *problem = try_to_load(glue, library, imports);

    return !problem || spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "%s, and %s", need, problem);
}

const char *spvb_glue_why_tools_are_missing(spvb_glue *glue)
{
    spvb_library_imports imports = {spvb_tools_prefix, tools_imports, SPVB_COUNT_OF(tools_imports)};
    const char *problem =
        glue->tools.loaded ? NULL : try_to_load(glue, SPVB_DEPENDENCY_TOOLS, imports);

    glue->tools.loaded = !problem;
    return problem;
}

bool spvb_glue_load_tools(spvb_glue *glue, const char *work)
{
    const char *problem = spvb_glue_why_tools_are_missing(glue);

    return !problem || spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "%s needs SPIRV-Tools, and %s",
                                      work, problem);
}

bool spvb_glue_load_optimizer(spvb_glue *glue)
{
    spvb_library_imports imports = {spvb_tools_prefix, optimizer_imports,
                                    SPVB_COUNT_OF(optimizer_imports)};

    if (!glue->optimizer.loaded) {
        glue->optimizer.loaded = spvb_glue_load(glue, "-Oconfig needs SPIRV-Tools' optimizer",
                                                SPVB_DEPENDENCY_OPTIMIZER, imports);
    }
    return glue->optimizer.loaded;
}
