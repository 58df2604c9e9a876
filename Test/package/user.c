/* A user's program that calls each of the three libraries. */
#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/glue.h>
#include <spvb/hlsl.h>
#include <spvb/spvb.h>
#include <stdio.h>
#include <string.h>

static spvb_shader shader_of(const char *name, const char *text)
{
    spvb_shader shader = SPVB_SHADER_INIT;

    shader.name = name;
    shader.stage = "comp";
    shader.text = text;
    shader.text_size = strlen(text);
    return shader;
}

static bool compiles(spvb_glue *glue, const spvb_shader *shader)
{
    spvb_module *module = NULL;
    spvb_words words = {NULL, 0};
    bool is_valid =
        spvb_glue_compile(glue, shader, SPVB_FRONTEND_DEFAULT, NULL, &module) == SPVB_OK &&
        spvb_finish(module, &words) == SPVB_OK &&
        spvb_glue_optimize(glue, "vulkan1.0", SPVB_OPTIMIZE_SPEED, &words) == SPVB_OK &&
        spvb_glue_validate(glue, "vulkan1.0", words) == SPVB_OK;

    printf("%s: %s\n%s", shader->name, is_valid ? "valid" : "failed", spvb_glue_messages(glue));
    spvb_module_destroy(module);
    return is_valid;
}

int main(void)
{
    spvb_shader glsl = shader_of("a.comp", "#version 450\nvoid main() {}");
    spvb_shader hlsl = shader_of("b.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    spvb_hlsl_result *result = spvb_hlsl_compile(&hlsl, NULL);
    spvb_glue *glue = spvb_glue_create();
    bool works =
        spvb_hlsl_status(result) == SPVB_OK && compiles(glue, &glsl) && compiles(glue, &hlsl);

    spvb_hlsl_destroy(result);
    spvb_glue_destroy(glue);
    return works ? 0 : 1;
}
