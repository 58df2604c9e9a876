/* Compiles with glslang's C interface, by the shortest way that it has. */
#include "compiler.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdlib.h>

void compile(const job *shader)
{
    glslang_spv_options_t options = {.disable_optimizer = true, .validate = false};
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_HLSL,
        .stage = GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = shader->text,
        .default_version = 100,
        .messages =
            GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT | GLSLANG_MSG_READ_HLSL_BIT,
        .resource = glslang_default_resource(),
    };

    if (shader->output) {
        glslang_initialize_process();
    }
    glslang_shader_t *parsed = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();

    glslang_shader_set_entry_point(parsed, "main");
    /* Parsing runs the preprocessor, so a step for it would do that work twice. */
    glslang_shader_set_preprocessed_code(parsed, shader->text);
    glslang_program_add_shader(program, parsed);
    if (!glslang_shader_parse(parsed, &input) || !glslang_program_link(program, input.messages)) {
        fputs(glslang_shader_get_info_log(parsed), stderr);
        fputs(glslang_program_get_info_log(program), stderr);
        exit(EXIT_FAILURE);
    }
    glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
    if (shader->output) {
        fwrite(glslang_program_SPIRV_get_ptr(program), sizeof(uint32_t),
               glslang_program_SPIRV_get_size(program), shader->output);
    }
    glslang_program_delete(program);
    glslang_shader_delete(parsed);
}
