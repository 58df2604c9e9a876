/* Picks what turns an input into a module, and shows a later step's error in that input's terms. */
#include "frontend-glue/compilation.h"

#include "frontend-glue/glslang/job.h"
#include "platform/path.h"

#include <string.h>

static bool is_hlsl(const spvb_shader *shader)
{
    if (shader->language != SPVB_LANGUAGE_INFERRED) {
        return shader->language == SPVB_LANGUAGE_HLSL;
    }
    bool has_profile = shader->stage && strchr(shader->stage, '_');
    return has_profile || spvb_path_has_suffix(shader->name, ".hlsl");
}

spvb_frontend spvb_glue_frontend_of(const spvb_shader *shader)
{
    return is_hlsl(shader) ? SPVB_FRONTEND_NATIVE : SPVB_FRONTEND_GLSLANG;
}

/* Takes over the status and the messages that the HLSL frontend has added since the last time. */
static void relay_hlsl_messages(spvb_compilation *compilation)
{
    spvb_glue *glue = compilation->glue;
    spvb_status status = spvb_hlsl_status(compilation->hlsl);
    const spvb_diagnostic *diagnostic = NULL;

    spvb_glue_set_status(glue, status);
    if (status == SPVB_ERROR_MEMORY) {
        return;
    }
    while (
        (diagnostic = spvb_hlsl_diagnostic(compilation->hlsl, compilation->relayed_diagnostics))) {
        SPVB_PUSH(&glue->arena, &glue->call.diagnostics,
                  spvb_glue_copy_diagnostic(&glue->arena, diagnostic));
        compilation->relayed_diagnostics++;
    }
    const char *text = spvb_hlsl_messages(compilation->hlsl) + compilation->relayed_characters;
    spvb_text_append(&glue->arena, &glue->messages, text, strlen(text));
    compilation->relayed_characters += strlen(text);
}

static void run_hlsl_frontend(spvb_compilation *compilation)
{
    compilation->hlsl =
        spvb_hlsl_build(&compilation->values, &compilation->module, &compilation->plan);
    relay_hlsl_messages(compilation);
    if (compilation->values.request.output == SPVB_OUTPUT_PREPROCESSED) {
        compilation->text =
            spvb_glue_copy_string(&compilation->glue->arena, spvb_hlsl_text(compilation->hlsl));
    }
}

static void compile_source(spvb_compilation *compilation)
{
    const spvb_flag_values *values = &compilation->values;
    spvb_frontend frontend = values->request.frontend;
    bool only_preprocesses = values->request.output == SPVB_OUTPUT_PREPROCESSED;
    bool reads_hlsl = only_preprocesses ? values->shader.language != SPVB_LANGUAGE_GLSL
                                        : is_hlsl(&values->shader);
    spvb_glue *glue = compilation->glue;

    if (frontend == SPVB_FRONTEND_DEFAULT) {
        frontend = reads_hlsl ? SPVB_FRONTEND_NATIVE : SPVB_FRONTEND_GLSLANG;
    }
    if (frontend == SPVB_FRONTEND_NATIVE && reads_hlsl) {
        run_hlsl_frontend(compilation);
    } else if (frontend == SPVB_FRONTEND_NATIVE) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "the frontend 'native' reads only HLSL");
    } else if (frontend != SPVB_FRONTEND_GLSLANG) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown frontend %d", (int)frontend);
    } else if (only_preprocesses && reads_hlsl) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "only the frontend 'native' preprocesses HLSL");
    } else {
        compilation->module = spvb_glslang_run(glue, &values->shader, &values->module, reads_hlsl,
                                               only_preprocesses ? &compilation->text : NULL);
        compilation->is_glslang_hlsl = reads_hlsl;
        compilation->is_glsl = !reads_hlsl;
    }
}

void spvb_compilation_run_frontend(spvb_compilation *compilation)
{
    const spvb_flag_values *values = &compilation->values;
    const spvb_shader *shader = &values->shader;
    spvb_glue *glue = compilation->glue;

    if (values->request.input == SPVB_INPUT_SOURCE) {
        compile_source(compilation);
    } else if (values->request.input == SPVB_INPUT_BINARY) {
        compilation->module = spvb_module_load(shader->text, shader->text_size, &values->module);
    } else {
        compilation->assembly =
            spvb_glue_decode(glue, shader->name, shader->text, shader->text_size);
        if (compilation->assembly) {
            compilation->module =
                spvb_glue_run_assembler(glue, compilation->assembly, &values->module);
        }
    }
    if (glue->status == SPVB_OK && !compilation->hlsl && !compilation->text &&
        spvb_error(compilation->module)) {
        spvb_compilation_report_module_error(compilation);
    }
}

void spvb_compilation_report(spvb_compilation *compilation, spvb_status status,
                             spvb_position position, const char *message)
{
    spvb_glue *glue = compilation->glue;

    if (compilation->hlsl) {
        spvb_hlsl_report(compilation->hlsl, status, position, message);
        relay_hlsl_messages(compilation);
        return;
    }
    if (!position.path || !position.line) {
        spvb_glue_fail(glue, status, "%s", message);
        return;
    }
    spvb_source_file source = {.name = position.path};
    spvb_file_position in_source = {&source, position.line, position.column};
    /* A binary's debug info names its source. The error is about the binary, so that is a note. */
    if (compilation->values.request.input == SPVB_INPUT_BINARY) {
        spvb_glue_fail(glue, status, "%s", message);
        spvb_glue_report(glue, in_source, SPVB_SEVERITY_NOTE, "that code comes from here");
    } else {
        spvb_glue_set_status(glue, status);
        spvb_glue_report(glue, in_source, SPVB_SEVERITY_ERROR, "%s", message);
    }
}

/* The HLSL frontend quotes the source, so its message need not name the instruction. */
void spvb_compilation_report_module_error(spvb_compilation *compilation)
{
    const spvb_module *module = compilation->module;

    if (spvb_error(module) == SPVB_ERROR_MEMORY) {
        spvb_glue_set_status(compilation->glue, SPVB_ERROR_MEMORY);
    } else if (compilation->assembly) {
        spvb_glue_report_in_assembly(compilation->glue, compilation->assembly, module);
    } else {
        spvb_compilation_report(compilation, spvb_error(module), spvb_error_position(module),
                                compilation->hlsl ? spvb_error_reason(module)
                                                  : spvb_error_message(module));
    }
}

void spvb_compilation_refuse_misalignment(spvb_compilation *compilation)
{
    if (compilation->hlsl) {
        spvb_hlsl_refuse_misalignment(compilation->hlsl, compilation->module);
        relay_hlsl_messages(compilation);
    }
}
