/* Loads glslang, SPIRV-Tools and its optimizer, each when it is first needed. */
#include "frontend-glue/glslang/job.h"
#include "frontend-glue/spirv_tools.h"
#include "platform/dependencies.h"
#include "platform/library.h"

#define GLSLANG_IMPORT(prefix, name) {#prefix #name, offsetof(spvb_glue, glslang.name)},
#define TOOLS_IMPORT(prefix, name) {#prefix #name, offsetof(spvb_glue, tools.name)},
#define OPTIMIZER_IMPORT(prefix, name) {#prefix #name, offsetof(spvb_glue, optimizer.name)},

static const spvb_library_import glslang_imports[] = {SPVB_GLSLANG_FUNCTIONS(GLSLANG_IMPORT)};
static const spvb_library_import limits_imports[] = {SPVB_GLSLANG_LIMITS_FUNCTIONS(GLSLANG_IMPORT)};
static const spvb_library_import tools_imports[] = {SPVB_TOOLS_FUNCTIONS(TOOLS_IMPORT)};
static const spvb_library_import optimizer_imports[] = {SPVB_OPTIMIZER_FUNCTIONS(OPTIMIZER_IMPORT)};

static bool load(spvb_glue *glue, spvb_dependency library, const spvb_library_import *imports,
                 size_t count)
{
    const char *path = spvb_dependency_path(&glue->arena, library);
    const char *problem =
        path ? spvb_library_load(path, imports, count, glue) : SPVB_BUNDLE_IS_LOST;

    return !problem ||
           spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "cannot load a library: %s", problem);
}

bool spvb_glue_load_glslang(spvb_glue *glue)
{
    if (!glue->glslang.loaded &&
        load(glue, SPVB_DEPENDENCY_GLSLANG, glslang_imports, SPVB_COUNT_OF(glslang_imports)) &&
        load(glue, SPVB_DEPENDENCY_GLSLANG_LIMITS, limits_imports, SPVB_COUNT_OF(limits_imports))) {
        glue->glslang.loaded = glue->glslang.initialize_process() ||
                               spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "cannot start glslang");
    }
    return glue->glslang.loaded;
}

bool spvb_glue_load_tools(spvb_glue *glue)
{
    if (!glue->tools.loaded) {
        glue->tools.loaded =
            load(glue, SPVB_DEPENDENCY_TOOLS, tools_imports, SPVB_COUNT_OF(tools_imports));
    }
    return glue->tools.loaded;
}

bool spvb_glue_load_optimizer(spvb_glue *glue)
{
    if (!glue->optimizer.loaded && spvb_glue_load_tools(glue)) {
        glue->optimizer.loaded = load(glue, SPVB_DEPENDENCY_OPTIMIZER, optimizer_imports,
                                      SPVB_COUNT_OF(optimizer_imports));
    }
    return glue->optimizer.loaded;
}

void spvb_glue_leave_libraries(spvb_glue *glue)
{
    if (glue->glslang.loaded) {
        glue->glslang.finalize_process();
    }
}

spvb_status spvb_glue_versions(spvb_glue *glue, const char **text)
{
    spvb_text lines = {0};

    if (spvb_glue_begin(glue) && spvb_glue_load_glslang(glue) && spvb_glue_load_tools(glue)) {
        glslang_version_t version;
        glue->glslang.get_version(&version);
        spvb_text_print(&glue->arena, &lines, "glslang %d.%d.%d\nSPIRV-Tools %s\n", version.major,
                        version.minor, version.patch, glue->tools.SoftwareVersionString());
    }
    *text = spvb_text_string(&lines);
    return spvb_glue_status(glue);
}
