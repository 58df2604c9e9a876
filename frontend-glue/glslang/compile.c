/* Drives glslang through its C interface, and takes its words as they leave its builder. */
#include "frontend-glue/glslang/job.h"

#include "frontend-glue/glslang/narrow_constructors.h"
#include "support/limits.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spvb/edit.h>
#include <spvb/ops.h>
#include <string.h>

enum {
    /* Both the version of a shader with no #version and the value of the macros VULKAN and
     * GL_SPIRV, as in glslang's own program. */
    DEFAULT_VERSION = 100,
    NEWEST_HLSL_VERSION = 2018,
    /* In bytes, with room for the other operands of OpSource. */
    LONGEST_SOURCE_PIECE = (SPVB_LIMIT_INSTRUCTION_WORDS - 8) * 4
};

/* By how a target's name starts. glslang must have a client, so a bare SPIR-V version gets the
 * first Vulkan that takes it. */
static const struct client {
    const char *target;
    glslang_target_client_version_t version;
} clients[] = {
    {"vulkan1.0", GLSLANG_TARGET_VULKAN_1_0}, {"vulkan1.1", GLSLANG_TARGET_VULKAN_1_1},
    {"vulkan1.2", GLSLANG_TARGET_VULKAN_1_2}, {"vulkan1.3", GLSLANG_TARGET_VULKAN_1_3},
    {"vulkan1.4", GLSLANG_TARGET_VULKAN_1_4}, {"opengl", GLSLANG_TARGET_OPENGL_450},
    {"spv1.0", GLSLANG_TARGET_VULKAN_1_0},    {"spv1.4", GLSLANG_TARGET_VULKAN_1_2},
    {"spv1.5", GLSLANG_TARGET_VULKAN_1_2},    {"spv1.6", GLSLANG_TARGET_VULKAN_1_3},
    {"spv", GLSLANG_TARGET_VULKAN_1_1},
};

static const struct client *find_client(const spvb_glslang_job *job)
{
    const char *target = job->options.target_env;

    for (size_t i = 0; i < SPVB_COUNT_OF(clients); i++) {
        bool takes_language = !job->is_hlsl || clients[i].version != GLSLANG_TARGET_OPENGL_450;
        if (takes_language && strncmp(target, clients[i].target, strlen(clients[i].target)) == 0) {
            return &clients[i];
        }
    }
    spvb_glue_fail(job->glue, SPVB_ERROR_OPTION, "glslang cannot compile %s for target '%s'",
                   job->is_hlsl ? "HLSL" : "GLSL", target);
    return NULL;
}

static bool check_hlsl_version(const spvb_glslang_job *job)
{
    unsigned version = job->shader->hlsl_version;

    if (version && !job->is_hlsl) {
        return spvb_glue_fail(job->glue, SPVB_ERROR_OPTION,
                              "a version of HLSL is given, but the source is GLSL");
    }
    if (version > NEWEST_HLSL_VERSION) {
        return spvb_glue_fail(job->glue, SPVB_ERROR_OPTION,
                              "glslang reads HLSL up to %d, not HLSL %u", NEWEST_HLSL_VERSION,
                              version);
    }
    return true;
}

static glslang_input_t describe_input(const spvb_glslang_job *job, const struct client *client)
{
    bool is_opengl = client->version == GLSLANG_TARGET_OPENGL_450;
    int messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_DISPLAY_ERROR_COLUMN;

    messages |= is_opengl ? 0 : GLSLANG_MSG_VULKAN_RULES_BIT;
    messages |= job->flags.glslang_error_limit == 1 ? 0 : GLSLANG_MSG_CASCADING_ERRORS_BIT;
    /* The second bit promises that spvb legalizes, so that glslang does not warn of the need. */
    messages |= job->is_hlsl ? GLSLANG_MSG_READ_HLSL_BIT | GLSLANG_MSG_HLSL_LEGALIZATION_BIT : 0;
    return (glslang_input_t){
        .language = job->is_hlsl ? GLSLANG_SOURCE_HLSL : GLSLANG_SOURCE_GLSL,
        .stage = job->stage->glslang,
        .client = is_opengl ? GLSLANG_CLIENT_OPENGL : GLSLANG_CLIENT_VULKAN,
        .client_version = client->version,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version =
            (glslang_target_language_version_t)spvb_target_version(job->options.target_env),
        .code = job->file->text.items,
        .default_version = DEFAULT_VERSION,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = (glslang_messages_t)messages,
        .resource = job->glue->glslang.default_resource(),
    };
}

static bool write_defines(const spvb_glslang_job *job, spvb_text *preamble)
{
    spvb_glue *glue = job->glue;

    for (const char *const *list = job->shader->defines; list && *list; list++) {
        const char *define = *list;
        int name_length = (int)strcspn(define, "=");
        if (!name_length || strpbrk(define, "\r\n") || define[strlen(define) - 1] == '\\') {
            return spvb_glue_fail(glue, SPVB_ERROR_OPTION,
                                  "the definition '%s' is not NAME or NAME=VALUE on one line",
                                  define);
        }
        spvb_text_print(&glue->arena, preamble, "#define %.*s %s\n", name_length, define,
                        define[name_length] ? define + name_length + 1 : "1");
    }
    return true;
}

/* Reports a log, and makes sure that a step that failed leaves an error. */
static bool finish_step(const spvb_glslang_job *job, bool succeeded, const char *log)
{
    spvb_glslang_report(job, log);
    if (!succeeded && job->glue->status == SPVB_OK) {
        spvb_glue_fail(job->glue, SPVB_ERROR_SOURCE, "glslang failed and gave no reason");
    }
    return job->glue->status == SPVB_OK;
}

static bool parse(const spvb_glslang_job *job, glslang_shader_t *shader,
                  const glslang_input_t *input)
{
    const spvb_glslang_library *glslang = &job->glue->glslang;

    glslang->shader_set_entry_point(shader, job->entry_point);
    if (job->is_hlsl) {
        glslang->shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                                GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    } else if (strcmp(job->entry_point, "main") != 0) {
        glslang->shader_set_source_entry_point(shader, "main");
    }
    /* Despite this name, parsing runs the whole preprocessor, but for #include. */
    glslang->shader_set_preprocessed_code(shader, input->code);
    bool parsed = glslang->shader_parse(shader, input);
    return finish_step(job, parsed, glslang->shader_get_info_log(shader));
}

static bool link_program(const spvb_glslang_job *job, glslang_program_t *program,
                         const glslang_input_t *input)
{
    const spvb_glslang_library *glslang = &job->glue->glslang;
    bool linked =
        glslang->program_link(program, input->messages) && glslang->program_map_io(program);

    return finish_step(job, linked, glslang->program_get_info_log(program));
}

/* Takes from a text as much as an instruction holds, in whole characters. */
static const char *take_piece(spvb_arena *arena, const char **text, const char *end)
{
    const char *start = *text;

    *text = end - start > LONGEST_SOURCE_PIECE ? start + LONGEST_SOURCE_PIECE : end;
    for (int i = 0; i < 3 && spvb_glue_continues_character(**text); i++) {
        ++*text;
    }
    return spvb_arena_copy_string(arena, start, (size_t)(*text - start));
}

/* glslang's C interface takes the text of the main file only. */
static void add_included_texts(const spvb_glslang_job *job, spvb_module *module)
{
    spvb_arena *arena = &job->glue->arena;
    spvb_instruction *source = spvb_first(module);

    while (source && spvb_opcode(source) != SpvOpSource) {
        source = spvb_next(module, source);
    }
    for (uint32_t i = 0; source && i < job->includes.count; i++) {
        const spvb_source_file *file = job->includes.items[i];
        const uint32_t *language_and_version = spvb_operands(module, source).data;
        const char *text = file->text.items;
        const char *end = text + file->text.count;

        spvb_op_source(module, (SpvSourceLanguage)language_and_version[0], language_and_version[1],
                       spvb_op_string(module, file->name), take_piece(arena, &text, end));
        while (text < end) {
            spvb_op_source_continued(module, take_piece(arena, &text, end));
        }
    }
}

/* The same for NonSemantic debug info, which has a DebugSource without text for each include. */
static void add_included_debug_texts(const spvb_glslang_job *job, spvb_module *module)
{
    for (spvb_instruction *each = spvb_first(module); each && spvb_opcode(each) != SpvOpFunction;
         each = spvb_next(module, each)) {
        spvb_words operands = spvb_operands(module, each);

        if (spvb_opcode(each) != SpvOpExtInst || operands.count != 3 ||
            operands.data[1] != NonSemanticShaderDebugInfo100DebugSource) {
            continue;
        }
        for (uint32_t i = 0; i < job->includes.count; i++) {
            const spvb_source_file *file = job->includes.items[i];

            if (file->text.count <= SPVB_LIMIT_STRING_BYTES &&
                spvb_op_string(module, file->name) == operands.data[2]) {
                spvb_id text = spvb_op_string(module, spvb_text_string(&file->text));
                spvb_replace(module, each, spvb_op_debug_source(module, operands.data[2], text));
            }
        }
    }
}

/* The words last as long as the program. */
static spvb_words generate(const spvb_glslang_job *job, glslang_program_t *program)
{
    const spvb_glslang_library *glslang = &job->glue->glslang;
    const spvb_source_file *file = job->file;
    glslang_stage_t stage = job->stage->glslang;
    /* With the optimizer off and no stripping, no code of SPIRV-Tools sees the words. */
    glslang_spv_options_t options = {.disable_optimizer = true};

    if (job->has_debug_info) {
        bool is_full = job->flags.debug_parts & HLSL_DEBUG_FULL;

        options.generate_debug_info = true;
        options.emit_nonsemantic_shader_debug_info = is_full;
        options.emit_nonsemantic_shader_debug_source =
            is_full && (job->flags.debug_parts & HLSL_DEBUG_SOURCE);
        glslang->program_set_source_file(program, stage, file->name);
        glslang->program_add_source_text(program, stage, file->text.items, file->text.count);
    }
    glslang->program_SPIRV_generate_with_options(program, stage, &options);
    spvb_glslang_report(job, glslang->program_SPIRV_get_messages(program));
    return (spvb_words){glslang->program_SPIRV_get_ptr(program),
                        glslang->program_SPIRV_get_size(program)};
}

static spvb_module *load(const spvb_glslang_job *job, spvb_words words)
{
    spvb_module *module =
        spvb_module_load(words.data, words.count * sizeof *words.data, &job->options);

    if (job->flags.debug_parts & HLSL_DEBUG_FULL) {
        if (job->flags.debug_parts & HLSL_DEBUG_SOURCE) {
            add_included_debug_texts(job, module);
        }
    } else if (job->has_debug_info) {
        add_included_texts(job, module);
    }
    return module;
}

/* With `may_cure`, it adds to the preamble and gives no module if that has wrong constants. */
static spvb_module *translate(const spvb_glslang_job *job, const glslang_input_t *input,
                              spvb_text *preamble, bool may_cure)
{
    const spvb_glslang_library *glslang = &job->glue->glslang;
    glslang_shader_t *shader = glslang->shader_create(input);
    glslang_program_t *program = glslang->program_create();
    spvb_module *module = NULL;

    glslang->shader_set_preamble(shader, spvb_text_string(preamble));
    glslang->program_add_shader(program, shader);
    if (parse(job, shader, input) && link_program(job, program, input)) {
        spvb_words words = generate(job, program);
        if (!may_cure || !spvb_glslang_constructor_macros(&job->glue->arena, words, preamble)) {
            module = load(job, words);
        }
    }
    glslang->program_delete(program);
    glslang->shader_delete(shader);
    return module;
}

/* If the source is compiled twice, only the second run's warnings are kept. */
static spvb_module *translate_with_cures(const spvb_glslang_job *job, const glslang_input_t *input,
                                         spvb_text *preamble)
{
    spvb_glue *glue = job->glue;
    uint32_t characters = glue->messages.count;
    uint32_t diagnostics = glue->call.diagnostics.count;
    uint32_t length = preamble->count;
    spvb_module *module = translate(job, input, preamble, !job->is_hlsl);

    if (module || preamble->count == length) {
        return module;
    }
    if (glue->messages.count) {
        glue->messages.items[glue->messages.count = characters] = '\0';
    }
    glue->call.diagnostics.count = diagnostics;
    return translate(job, input, preamble, false);
}

/* glslang prints the preamble's #extension, which the #line of each include needs, in front of the
 * #version, where it may not stand. */
static const char *move_extension(spvb_arena *arena, const char *text)
{
    const char *extension = text + strspn(text, "\n");
    bool is_there = strncmp(extension, SPVB_INCLUDE_EXTENSION, strlen(SPVB_INCLUDE_EXTENSION)) == 0;
    const char *source = is_there ? extension + strlen(SPVB_INCLUDE_EXTENSION) : text;
    const char *version = is_there ? strstr(source, "#version") : NULL;
    spvb_text moved = {0};
    unsigned line = 2;

    if (!version) {
        return spvb_glue_copy_string(arena, text);
    }
    for (const char *each = source; each < version; each++) {
        line += *each == '\n';
    }
    const char *rest = version + strcspn(version, "\n");
    spvb_text_print(arena, &moved, "%.*s\n" SPVB_INCLUDE_EXTENSION "#line %u%s",
                    (int)(rest - source), source, line, rest);
    return spvb_text_string(&moved);
}

static const char *preprocess(const spvb_glslang_job *job, const glslang_input_t *input,
                              const spvb_text *preamble)
{
    const spvb_glslang_library *glslang = &job->glue->glslang;
    glslang_shader_t *shader = glslang->shader_create(input);

    glslang->shader_set_preamble(shader, spvb_text_string(preamble));
    bool succeeded = glslang->shader_preprocess(shader, input);
    const char *text =
        finish_step(job, succeeded, glslang->shader_get_info_log(shader))
            ? move_extension(&job->glue->arena, glslang->shader_get_preprocessed_code(shader))
            : NULL;
    glslang->shader_delete(shader);
    return text;
}

spvb_module *spvb_glslang_compile(spvb_glslang_job *job)
{
    spvb_glue *glue = job->glue;
    const struct client *client = find_client(job);
    spvb_text preamble = {0};

    if (!client || !check_hlsl_version(job) || !write_defines(job, &preamble) ||
        !spvb_glue_load_glslang(glue)) {
        return NULL;
    }
    spvb_glue_announce(glue, "glslang");
    glslang_input_t input = describe_input(job, client);
    input.code = spvb_glslang_splice_includes(job, input, &preamble);
    spvb_module *module = NULL;
    if (input.code && job->preprocessed) {
        *job->preprocessed = preprocess(job, &input, &preamble);
    } else if (input.code) {
        module = translate_with_cures(job, &input, &preamble);
    }
    spvb_glue_announce(glue, NULL);
    return module;
}
