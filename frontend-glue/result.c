/* spvb_compile: runs all steps, and copies what they made into a result that stands alone. */
#include "frontend-glue/compilation.h"

typedef struct owned_result {
    spvb_compile_result result;
    spvb_arena arena;
} owned_result;

static const spvb_diagnostic no_memory = {SPVB_SEVERITY_ERROR, "", 0, 0, "out of memory"};
static const spvb_diagnostic *const no_memory_list[] = {&no_memory, NULL};
static const char *const no_files[] = {NULL};
static const spvb_compile_result out_of_memory = {.status = SPVB_ERROR_MEMORY,
                                                  .text = "",
                                                  .diagnostics = no_memory_list,
                                                  .messages = "error: out of memory\n",
                                                  .files = no_files,
                                                  .report = ""};

static const spvb_diagnostic *const *copy_diagnostics(spvb_arena *arena, const spvb_glue_call *call)
{
    uint32_t count = call->diagnostics.count;
    const spvb_diagnostic **list = SPVB_NEW(arena, const spvb_diagnostic *, count + 1);

    for (uint32_t i = 0; list && i < count; i++) {
        spvb_diagnostic copy = spvb_glue_copy_diagnostic(arena, &call->diagnostics.items[i]);
        list[i] = spvb_arena_copy(arena, &copy, 1, sizeof copy);
    }
    return list;
}

static const char *const *copy_files(spvb_arena *arena, const spvb_string_array *files)
{
    const char **list = SPVB_NEW(arena, const char *, files->count + 1);

    for (uint32_t i = 0; list && i < files->count; i++) {
        list[i] = spvb_glue_copy_string(arena, files->items[i]);
    }
    return list;
}

static const spvb_compile_result *make_result(const spvb_compilation *compilation)
{
    spvb_glue *glue = compilation->glue;
    /* Running out of memory sets the glue's status, which is tested below. */
    spvb_arena arena = {.on_exhausted = glue->arena.on_exhausted, .owner = glue};
    bool has_output = glue->status == SPVB_OK;
    spvb_words words = has_output ? compilation->words : (spvb_words){0};
    const char *text = has_output && compilation->text ? compilation->text : "";
    spvb_compile_result result = {.status = glue->status, .step = compilation->step};

    result.words.count = words.count;
    result.words.data = spvb_arena_copy(&arena, words.data, words.count, sizeof *words.data);
    result.text = spvb_glue_copy_string(&arena, text);
    result.diagnostics = copy_diagnostics(&arena, &glue->call);
    result.messages = spvb_glue_copy_string(&arena, spvb_text_string(&glue->messages));
    result.files = copy_files(&arena, &compilation->files);
    result.report = spvb_glue_copy_string(&arena, compilation->report ? compilation->report : "");
    owned_result *owned = SPVB_NEW(&arena, owned_result, 1);
    if (glue->status == SPVB_ERROR_MEMORY) {
        spvb_arena_release(&arena);
        return &out_of_memory;
    }
    *owned = (owned_result){result, arena};
    return &owned->result;
}

const spvb_compile_result *spvb_compile(spvb_glue *glue, const spvb_request *request)
{
    spvb_compilation compilation;

    if (spvb_compilation_begin(&compilation, glue, request)) {
        spvb_compilation_run(&compilation, SPVB_STEP_READ, SPVB_STEP_DISASSEMBLE);
    }
    const spvb_compile_result *result = glue ? make_result(&compilation) : &out_of_memory;
    spvb_compilation_end(&compilation);
    return result;
}

void spvb_compile_result_destroy(const spvb_compile_result *result)
{
    if (result && result != &out_of_memory) {
        spvb_arena arena = ((const owned_result *)result)->arena;
        spvb_arena_release(&arena);
    }
}
