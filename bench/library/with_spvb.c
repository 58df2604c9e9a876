/* Compiles with spvb::hlsl, which postprocesses too. */
#include "compiler.h"

#include <spvb/hlsl.h>
#include <stdlib.h>

static bool read_include(void *user, const char *path, const char **text, size_t *size)
{
    char **last = user;

    free(*last);
    *text = *last = read_file(path, size);
    return true;
}

void compile(const job *shader)
{
    spvb_allocator metered = {meter_allocate, meter_release, shader->memory};
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_shader source = SPVB_SHADER_INIT;
    char *last_include = NULL;

    options.allocator = shader->memory ? &metered : NULL;
    source.name = shader->path;
    source.text = shader->text;
    source.text_size = shader->size;
    source.stage = "ps_6_0";
    source.hlsl_flags = shader->flags;
    source.read_include = read_include;
    source.include_user = &last_include;

    spvb_hlsl_result *result = spvb_hlsl_compile(&source, &options);
    if (spvb_hlsl_status(result) != SPVB_OK) {
        fputs(spvb_hlsl_messages(result), stderr);
        exit(EXIT_FAILURE);
    }
    if (shader->output) {
        spvb_words words = spvb_hlsl_words(result);
        fwrite(words.data, sizeof *words.data, words.count, shader->output);
    }
    spvb_hlsl_destroy(result);
    free(last_include);
}
