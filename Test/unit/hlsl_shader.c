#include "unit/hlsl_shader.h"

#include "harness/test.h"

#include <string.h>

static bool read_from_memory(void *user, const char *path, const char **text, size_t *size)
{
    for (memory_file *file = user; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            file->read_count++;
            *text = file->text;
            *size = strlen(file->text);
            return true;
        }
    }
    return false;
}

spvb_shader hlsl_shader(const char *text, memory_file *files)
{
    spvb_shader shader = SPVB_SHADER_INIT;

    shader.name = "main.hlsl";
    shader.text = text;
    shader.text_size = strlen(text);
    shader.stage = "cs_6_2";
    shader.read_include = files ? read_from_memory : NULL;
    shader.include_user = files;
    return shader;
}

const char *repeated(const char *text, size_t count)
{
    spvb_text result = {0};
    size_t length = strlen(text);

    while (count--) {
        spvb_text_append(test_arena(), &result, text, length);
    }
    return spvb_text_string(&result);
}
