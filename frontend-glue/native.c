/* Runs spvb's own HLSL frontend, and gives it the file system. */
#include "frontend-glue/compile.h"
#include "frontend-hlsl/driver.h"
#include "platform/files.h"
#include "support/sized.h"

#include <string.h>

static bool read_file(void *user, const char *path, const char **text, size_t *size)
{
    spvb_text contents = {0};
    bool exists = spvb_glue_read_include(user, path, &contents);

    *text = contents.items;
    *size = contents.count;
    return exists;
}

static const char *resolve_file(void *user, const char *path)
{
    return spvb_file_resolve(&((spvb_glue *)user)->arena, path);
}

static spvb_shader with_file_system(spvb_glue *glue, spvb_shader shader)
{
    if (!shader.read_include) {
        shader.read_include = read_file;
        shader.resolve_include = resolve_file;
        shader.include_user = glue;
    }
    return shader;
}

/* Takes the messages and the status, and destroys the result. */
static void conclude(spvb_glue *glue, spvb_hlsl_result *result)
{
    const char *messages = spvb_hlsl_messages(result);

    spvb_text_append(&glue->arena, &glue->messages, messages, strlen(messages));
    if (glue->status == SPVB_OK) {
        glue->status = spvb_hlsl_status(result);
    }
    spvb_hlsl_destroy(result);
}

spvb_module *spvb_native_compile(spvb_glue *glue, const spvb_shader *shader,
                                 const spvb_options *options)
{
    spvb_shader served = with_file_system(glue, *shader);
    spvb_module *module = NULL;

    conclude(glue, spvb_hlsl_build(&served, options, spvb_glue_needs_scalar_layout, &module));
    return module;
}

spvb_status spvb_glue_preprocess(spvb_glue *glue, const spvb_shader *shader,
                                 const spvb_options *options, const char **text)
{
    spvb_text copy = {0};
    spvb_shader whole;

    if (spvb_glue_begin_shader(glue, spvb_widen(&whole, sizeof whole, shader))) {
        spvb_shader served = with_file_system(glue, whole);
        spvb_hlsl_result *result = spvb_hlsl_preprocess(&served, options);
        const char *expanded = spvb_hlsl_text(result);
        spvb_arena_release(&glue->preprocessed);
        spvb_text_append(&glue->preprocessed, &copy, expanded, strlen(expanded));
        conclude(glue, result);
    }
    *text = spvb_text_string(&copy);
    return spvb_glue_status(glue);
}
