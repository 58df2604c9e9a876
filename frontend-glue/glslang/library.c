/* Loads and starts glslang when it is first needed. */
#include "frontend-glue/glslang/job.h"
#include "frontend-glue/spirv_tools.h"

#define IMPORT(name) {#name, offsetof(spvb_glue, glslang.name)},

static const spvb_library_import compiler_imports[] = {SPVB_GLSLANG_FUNCTIONS(IMPORT)};
static const spvb_library_import limits_imports[] = {SPVB_GLSLANG_LIMITS_FUNCTIONS(IMPORT)};

static bool load(spvb_glue *glue, spvb_dependency library, const spvb_library_import *imports,
                 size_t count)
{
    return spvb_glue_load(glue, "this needs glslang", library,
                          (spvb_library_imports){"glslang_", imports, count});
}

bool spvb_glue_load_glslang(spvb_glue *glue)
{
    if (!glue->glslang.loaded &&
        load(glue, SPVB_DEPENDENCY_GLSLANG, compiler_imports, SPVB_COUNT_OF(compiler_imports)) &&
        load(glue, SPVB_DEPENDENCY_GLSLANG_LIMITS, limits_imports, SPVB_COUNT_OF(limits_imports))) {
        glue->glslang.loaded = glue->glslang.initialize_process() ||
                               spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "cannot start glslang");
    }
    return glue->glslang.loaded;
}

void spvb_glue_leave_glslang(spvb_glue *glue)
{
    if (glue->glslang.loaded) {
        glue->glslang.finalize_process();
    }
}

spvb_status spvb_glue_versions(spvb_glue *glue, const char **text)
{
    spvb_text lines = {0};

    if (spvb_glue_begin(glue) && spvb_glue_load_glslang(glue) &&
        spvb_glue_load_tools(glue, "validation")) {
        glslang_version_t version;
        glue->glslang.get_version(&version);
        spvb_text_print(&glue->arena, &lines, "glslang %d.%d.%d\nSPIRV-Tools %s\n", version.major,
                        version.minor, version.patch, glue->tools.SoftwareVersionString());
    }
    *text = spvb_text_string(&lines);
    return spvb_glue_status(glue);
}
