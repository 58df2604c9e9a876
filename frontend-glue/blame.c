/* When a module of glslang's is refused or is not valid, says whether the fault is glslang's, and
 * where in the source. It is glslang's if the module was not valid as glslang made it.
 *
 * A module has lines only with debug info, which costs time and changes the ids. So the source is
 * compiled again with it, only here, after a failure. */
#include "frontend-glue/compilation.h"

#include "frontend-glue/glslang/job.h"

enum {
    GLSLANG_GENERATOR = 8, /* In the registry of SPIR-V's tools. */
};

/* The module as glslang makes it, with lines if they can be had. NULL if it is not glslang's. */
static spvb_module *remake(const spvb_compilation *compilation)
{
    const spvb_flag_values *values = &compilation->values;
    spvb_shader shader = values->shader;

    if (values->request.input == SPVB_INPUT_BINARY) {
        return spvb_module_load(shader.text, shader.text_size, &values->module);
    }
    shader.debug_info = true;
    return spvb_glslang_run(compilation->glue, &shader, &values->module, false, NULL);
}

static spvb_position position_of_failure(spvb_glue *glue, spvb_module *module)
{
    spvb_words words = {0};

    if (spvb_finish(module, &words) != SPVB_OK) {
        return spvb_error_position(module);
    }
    return spvb_glue_find_invalid(glue, spvb_module_target(module), words).position;
}

/* False if glslang's module was valid. */
static bool find_fault(spvb_compilation *compilation, spvb_position *position)
{
    spvb_glue *glue = compilation->glue;
    spvb_module *module = remake(compilation);
    spvb_words words = {0};
    bool is_at_fault = module && spvb_serialize(module, &words) == SPVB_OK &&
                       words.data[SPVB_GENERATOR_WORD] >> 16 == GLSLANG_GENERATOR &&
                       spvb_glue_find_invalid(glue, spvb_module_target(module), words).is_found;

    if (is_at_fault) {
        *position = position_of_failure(glue, module);
        position->path =
            position->path ? spvb_glue_copy_string(&glue->arena, position->path) : NULL;
    }
    spvb_module_destroy(module);
    return is_at_fault;
}

static bool may_be_from_glsl(const spvb_compilation *compilation)
{
    spvb_input_kind input = compilation->values.request.input;

    return input == SPVB_INPUT_BINARY || (input == SPVB_INPUT_SOURCE && compilation->is_glsl);
}

void spvb_compilation_blame_glslang(spvb_compilation *compilation)
{
    static const char verdict[] =
        "glslang has made invalid SPIR-V that spvb cannot repair, so the fault is glslang's";
    spvb_glue *glue = compilation->glue;
    spvb_glue before = *glue;
    spvb_position position = {0};

    if (!SPVB_GLUE || (glue->status != SPVB_ERROR_REFUSED && glue->status != SPVB_ERROR_INVALID) ||
        !may_be_from_glsl(compilation)) {
        return;
    }
    glue->status = SPVB_OK;
    glue->messages = (spvb_text){0};
    bool is_at_fault = find_fault(compilation, &position);

    glue->status = before.status;
    glue->messages = before.messages;
    glue->call.diagnostics.count = before.call.diagnostics.count;
    if (is_at_fault) {
        bool has_line = position.path && position.line;
        spvb_source_file source = {.name = has_line ? position.path : glue->call.subject};

        spvb_glue_report(glue, (spvb_file_position){&source, has_line ? position.line : 0, 0},
                         SPVB_SEVERITY_NOTE, "%s", verdict);
    }
}
