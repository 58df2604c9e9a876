#include "dxcompiler/compile.h"

#include "dxcompiler/blob.h"
#include "dxcompiler/encoding.h"
#include "dxcompiler/includes.h"
#include "dxcompiler/real_dxc.h"
#include "dxcompiler/result.h"
#include "flags/flags.h"
#include "flags/request.h"
#include "platform/path.h"

#include <setjmp.h>

typedef struct compile_job {
    /* When its memory runs out, it jumps to `exit`. The jump never crosses spvb_compile. */
    spvb_arena arena;
    jmp_buf exit;

    dxc_buffer source;
    dxc_words given;
    dxc_includes includes;

    spvb_string_array words;
    spvb_flag_values values;
    /* Of the result's texts. */
    uint32_t code_page;
    bool is_for_dxil;

    const spvb_compile_result *compiled;
    dxc_unknown *result;
} compile_job;

static void give_up(void *owner)
{
    longjmp(((compile_job *)owner)->exit, 1);
}

/* False if memory ran out. */
static bool run_guarded(compile_job *job, void (*work)(compile_job *job))
{
    job->arena = (spvb_arena){.on_exhausted = give_up, .owner = job};
    if (setjmp(job->exit)) {
        return false;
    }
    work(job);
    return true;
}

static bool is_wide_encoding(const char *name)
{
    return strcmp(name, "wide") == 0 || strcmp(name, sizeof(wchar_t) == 2 ? "utf16" : "utf32") == 0;
}

/* -encoding is for the result's texts, so it is not passed on. */
static void read_words(compile_job *job)
{
    job->code_page = DXC_PAGE_UTF8;
    for (uint32_t i = 0; i < job->given.count; i++) {
        const char *word = dxc_narrow(&job->arena, job->given.items[i]);
        if (i && strcmp(SPVB_LAST(&job->words), "-encoding") == 0 && is_wide_encoding(word)) {
            job->code_page = DXC_PAGE_WIDE;
            word = "utf8";
        }
        spvb_append_string(&job->arena, &job->words, word);
    }
    job->is_for_dxil = !job->words.count || !spvb_asks_for_spirv(job->words.items);
}

/* The source's name need not be a file. Of DXC's flags, only /I, /D and those like /Fo take one. */
static bool is_path(spvb_arena *arena, const char *word)
{
    (void)arena;
    return strchr(word + 1, '/') &&
           (!strchr("IDF", word[1]) || spvb_path_has_suffix(word, ".hlsl"));
}

static const char *explain_dxil(spvb_arena *arena)
{
    const char *problem = NULL;
    spvb_text text = {0};

    dxc_find_real(arena, &problem);
    spvb_text_print(arena, &text,
                    "-spirv is missing: this dxcompiler is spvb, which writes SPIR-V and no DXIL. "
                    "For DXIL, set " DXC_LIBRARY_VARIABLE " to the path of the real library");
    if (problem) {
        spvb_text_print(arena, &text, ". It is set, but %s", problem);
    }
    return text.items;
}

/* Returns NULL, or what is wrong with them. The text after preprocessing is no DXIL, so that is
 * done without -spirv too. */
static const char *read_flags(compile_job *job)
{
    spvb_flag_values *values = &job->values;
    spvb_flag_parser parser = {&job->arena, SPVB_FOR_COMPILE, values, .is_path = is_path};

    *values = spvb_dxc_flag_values();
    const char *problem = spvb_parse_flags(&parser, job->words.items);
    values->only_preprocesses |= values->legacy_text_output != NULL;
    spvb_choose_dxc_level(values);
    if (job->is_for_dxil) {
        spvb_append_string(&job->arena, &values->hlsl_flags, "-fno-spirv-macros");
        return values->only_preprocesses ? problem : explain_dxil(&job->arena);
    }
    return problem;
}

static const char *source_name(const spvb_flag_values *values)
{
    return values->operands.count ? SPVB_LAST(&values->operands) : "hlsl.hlsl";
}

static void run_compiler(compile_job *job)
{
    const spvb_flag_values *values = &job->values;
    spvb_shader shader = spvb_shader_of_flags(values, source_name(values));
    spvb_options options = spvb_options_of_flags(values);
    spvb_request request = values->request;
    spvb_text text = {0};

    dxc_to_utf8(&job->arena, job->source, &text);
    shader.text = text.items;
    shader.text_size = text.count;
    dxc_route_includes(&job->includes, &shader);

    request.size = sizeof request;
    request.shader = &shader;
    request.options = &options;
    request.output = values->only_preprocesses    ? SPVB_OUTPUT_PREPROCESSED
                     : values->only_lists_sources ? SPVB_OUTPUT_FILES
                                                  : SPVB_OUTPUT_WORDS;
    request.prefix_maps = values->prefix_maps.items;
    /* An engine may ship this library alone. */
    request.validator_is_optional = true;

    spvb_glue *glue = spvb_glue_create();
    job->compiled = spvb_compile(glue, &request);
    spvb_glue_destroy(glue);
    if (job->compiled->status == SPVB_ERROR_MEMORY || job->includes.has_run_out_of_memory) {
        give_up(job);
    }
}

static void add_output(compile_job *job, dxc_output_kind kind, dxc_unknown *blob, const char *name)
{
    if (!dxc_result_add(job->result, kind, blob, name)) {
        give_up(job);
    }
}

static void add_text(compile_job *job, dxc_output_kind kind, const char *text, const char *name)
{
    add_output(job, kind, dxc_blob_of_string(text, job->code_page), name);
}

/* DxcShaderHash: no flags, and 128 bits of FNV-1a over the module's bytes. */
static dxc_unknown *hash_module(dxc_buffer module)
{
    const uint64_t prime_low = 0x13b; /* The prime is that and 2^88. */
    uint64_t halves[] = {0x62b821756295c58d, 0x6c62272e07bb0142};
    uint8_t hash[sizeof(uint32_t) + sizeof halves] = {0};

    for (size_t i = 0; i < module.size; i++) {
        uint64_t low = halves[0] ^ ((const uint8_t *)module.bytes)[i];
        uint64_t carry = ((low >> 32) * prime_low + ((low & UINT32_MAX) * prime_low >> 32)) >> 32;
        halves[1] = halves[1] * prime_low + carry + (low << 24);
        halves[0] = low * prime_low;
    }
    memcpy(hash + sizeof(uint32_t), halves, sizeof halves);
    return dxc_blob_copy((dxc_buffer){hash, sizeof hash, DXC_PAGE_NONE});
}

/* As in DXC, there is an object after an error too, and it is empty. */
static void add_module(compile_job *job, spvb_words words)
{
    dxc_buffer module = {words.data, words.count * sizeof *words.data, DXC_PAGE_NONE};

    add_output(job, DXC_OUTPUT_OBJECT, dxc_blob_copy(module), job->values.output);
    if (module.size) {
        add_output(job, DXC_OUTPUT_HASH, hash_module(module), NULL);
    }
}

static void add_preprocessed(compile_job *job)
{
    const spvb_flag_values *values = &job->values;
    const char *name =
        values->legacy_text_output ? values->legacy_text_output : values->text_output;
    const char *source = values->operands.count ? source_name(values) : "";
    spvb_text beside = {0};

    spvb_text_print(&job->arena, &beside, "%.*s.i",
                    (int)(strlen(source) - strlen(spvb_path_suffix(source))), source);
    add_text(job, DXC_OUTPUT_HLSL, job->compiled->text, name ? name : beside.items);
}

/* For -M. DXC escapes nothing. */
static void add_dependency_rule(compile_job *job)
{
    const char *target = job->values.output ? job->values.output : source_name(&job->values);
    spvb_text rule = {0};

    spvb_text_print(&job->arena, &rule, "%s:", target);
    for (const char *const *file = job->compiled->files; *file; file++) {
        spvb_text_print(&job->arena, &rule, " %s%s\n", *file, file[1] ? " \\" : "");
    }
    add_text(job, DXC_OUTPUT_TEXT, rule.items, NULL);
}

static void refuse(compile_job *job, dxc_status status, dxc_output_kind primary,
                   const char *problem)
{
    spvb_text message = {0};

    spvb_text_print(&job->arena, &message, "error: %s\n", problem);
    job->result = dxc_result_create(status, primary);
    add_text(job, DXC_OUTPUT_ERRORS, message.items, NULL);
}

static void make_result(compile_job *job)
{
    const spvb_flag_values *values = &job->values;
    dxc_status status = job->compiled->status == SPVB_OK ? DXC_OK : DXC_FAILED;

    if (values->only_preprocesses) {
        job->result = dxc_result_create(status, DXC_OUTPUT_HLSL);
        add_preprocessed(job);
    } else if (values->only_lists_sources) {
        job->result = dxc_result_create(status, DXC_OUTPUT_TEXT);
        add_dependency_rule(job);
    } else {
        job->result = dxc_result_create(status, DXC_OUTPUT_OBJECT);
        add_module(job, job->compiled->words);
    }
    add_text(job, DXC_OUTPUT_ERRORS, job->compiled->messages, values->message_file);
    add_text(job, DXC_OUTPUT_REMARKS, "", NULL);
}

static void compile(compile_job *job)
{
    read_words(job);
    const char *problem = read_flags(job);

    if (problem) {
        refuse(job, DXC_INVALID_ARGUMENT, DXC_OUTPUT_NONE, problem);
    } else if (!job->values.hlsl.profile && !job->values.only_preprocesses) {
        refuse(job, DXC_FAILED, DXC_OUTPUT_OBJECT,
               "the target profile is missing: give one with -T, as in -T ps_6_0");
        add_module(job, (spvb_words){0});
    } else {
        run_compiler(job);
        make_result(job);
    }
}

bool dxc_is_for_dxil(dxc_words words)
{
    compile_job job = {.given = words};

    run_guarded(&job, read_words);
    spvb_arena_release(&job.arena);
    return job.is_for_dxil;
}

dxc_unknown *dxc_compile(dxc_buffer source, dxc_words words, dxc_unknown *handler)
{
    compile_job job = {.source = source, .given = words, .includes.handler = handler};

    if (!run_guarded(&job, compile)) {
        dxc_release(job.result);
        job.result = NULL;
    }
    spvb_compile_result_destroy(job.compiled);
    spvb_arena_release(&job.includes.arena);
    spvb_arena_release(&job.arena);
    return job.result;
}
