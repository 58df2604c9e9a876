/* SPIR-V as text: SPIRV-Tools' assembler and disassembler. */
#include "frontend-glue/spirv_tools.h"

#include <stdio.h>
#include <string.h>

/* The newest environment reads every instruction. Postprocess decides what a target may keep. */
#define NEWEST_TARGET SPV_ENV_UNIVERSAL_1_6

/* The target that a "; Version: 1.3" among the opening comments stands for, or NULL. */
static const char *target_in_header(spvb_glue *glue, const spvb_source_file *file)
{
    const char *line = file->text.items;
    spvb_text target = {0};
    char version[8];

    for (line += strspn(line, " \t\n"); *line == ';'; line += strspn(line, " \t\n")) {
        const char *comment = line + 1 + strspn(line + 1, " \t");
        if (strncmp(comment, "Version:", strlen("Version:")) == 0 &&
            sscanf(comment, "Version: %7[0-9.]", version) == 1) {
            spvb_text_print(&glue->arena, &target, "spv%s", version);
            return spvb_target_name(spvb_text_string(&target));
        }
        line += strcspn(line, "\n");
    }
    return NULL;
}

spv_binary spvb_glue_text_to_binary(spvb_glue *glue, const spvb_source_file *file)
{
    const spvb_tools_library *tools = &glue->tools;
    spv_context context = tools->ContextCreate(NEWEST_TARGET);
    spv_diagnostic diagnostic = NULL;
    spv_binary binary = NULL;

    spvb_glue_announce(glue, "SPIRV-Tools' assembler");
    if (tools->TextToBinaryWithOptions(context, file->text.items, file->text.count,
                                       SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary,
                                       &diagnostic) != SPV_SUCCESS) {
        spv_position_t at = diagnostic ? diagnostic->position : (spv_position_t){0};
        spvb_glue_report(glue, (spvb_file_position){file, at.line + 1, at.column + 1},
                         SPVB_SEVERITY_ERROR, "%s",
                         diagnostic ? diagnostic->error : "this is not SPIR-V assembly");
    }
    spvb_glue_announce(glue, NULL);
    tools->DiagnosticDestroy(diagnostic);
    tools->ContextDestroy(context);
    return binary;
}

spvb_module *spvb_glue_run_assembler(spvb_glue *glue, const spvb_source_file *file,
                                     const spvb_options *options)
{
    if (!spvb_glue_load_tools(glue, "assembly (.spvasm)")) {
        return NULL;
    }
    const char *target = options->target_env ? spvb_glue_target(glue, options->target_env)
                                             : target_in_header(glue, file);
    spv_binary binary = glue->status == SPVB_OK ? spvb_glue_text_to_binary(glue, file) : NULL;
    if (!binary) {
        return NULL;
    }
    if (target) {
        binary->code[SPVB_VERSION_WORD] = spvb_target_version(target);
    }
    spvb_module *module =
        spvb_module_load(binary->code, binary->wordCount * sizeof *binary->code, options);
    glue->tools.BinaryDestroy(binary);
    return module;
}

static void disassemble(spvb_glue *glue, spvb_words words, spvb_text *result)
{
    const spvb_tools_library *tools = &glue->tools;
    const uint32_t style = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                           SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
    spv_context context = tools->ContextCreate(NEWEST_TARGET);
    spv_diagnostic diagnostic = NULL;
    spv_text text = NULL;

    if (tools->BinaryToText(context, words.data, words.count, style, &text, &diagnostic)) {
        spvb_glue_explain(glue, SPVB_ERROR_BINARY, diagnostic);
    } else {
        uint32_t version = words.data[SPVB_VERSION_WORD];
        spvb_text_print(&glue->arena, result, "; Version: %u.%u\n", version >> 16 & 0xff,
                        version >> 8 & 0xff);
        spvb_text_append(&glue->arena, result, text->str, text->length);
    }
    tools->TextDestroy(text);
    tools->DiagnosticDestroy(diagnostic);
    tools->ContextDestroy(context);
}

const char *spvb_glue_run_disassembler(spvb_glue *glue, spvb_words words)
{
    spvb_text result = {0};

    if (spvb_glue_load_tools(glue, "a listing (-Fc)")) {
        disassemble(glue, words, &result);
    }
    return spvb_text_string(&result);
}
