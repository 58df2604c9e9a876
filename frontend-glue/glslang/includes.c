/* Resolves #include for glslang.
 *
 * Its C interface takes includes only in a separate preprocessing step, whose output has lost the
 * columns of tokens and the escapes in strings. So that step serves only to learn which directives
 * take effect: `#include "a.h"` is rewritten to `#include <7>`, and the callback gets the 7. The
 * text that glslang then parses is the original, with those files spliced in between #lines. */
#include "frontend-glue/glslang/job.h"

#include "platform/path.h"
#include "support/limits.h"

#include <stdlib.h>
#include <string.h>

/* Something that looks like an #include. It may be in a comment, or skipped by an #if. */
typedef struct directive {
    const spvb_source_file *file;
    const char *start;
    /* Its opening quote or angle bracket, and what follows the closing one. */
    const char *opening;
    const char *end;
    unsigned long line;
    /* Set when it first takes effect. */
    struct scanned_file *included;
} directive;

typedef struct scanned_file {
    const spvb_source_file *file;
    /* Its text with the includes numbered, for the callback to return. */
    glsl_include_result_t numbered;
} scanned_file;

typedef struct open_file {
    const spvb_source_file *file;
    /* The first character that is not yet in the output, and its line. */
    const char *rest;
    unsigned long line;
} open_file;

typedef struct splicer {
    spvb_glslang_job *job;
    spvb_glue *glue;
    spvb_arena *arena;
    SPVB_ARRAY(directive) directives;
    spvb_map files_by_path;
    SPVB_ARRAY(open_file) stack;
    spvb_text output;
    uint32_t splice_count;
    /* Before GLSL 3.30, #line gives the number of its own line and not of the next. */
    bool numbers_own_line;
} splicer;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Finds the next "#" that has `keyword` after it. Returns what follows, without leading blanks. */
static const char *find_keyword(const char *text, const char *keyword, const char **hash)
{
    for (*hash = strchr(text, '#'); *hash; *hash = strchr(*hash + 1, '#')) {
        const char *word = skip_blanks(*hash + 1);
        if (strncmp(word, keyword, strlen(keyword)) == 0) {
            return skip_blanks(word + strlen(keyword));
        }
    }
    return NULL;
}

static bool find_directive(const char *text, directive *found)
{
    while ((text = find_keyword(text, "include", &found->start)) != NULL) {
        if (*text != '"' && *text != '<') {
            continue;
        }
        found->opening = text;
        text += 1 + strcspn(text + 1, *text == '<' ? ">\n" : "\"\n");
        if (*text && *text != '\n') {
            found->end = text + 1;
            return true;
        }
    }
    return false;
}

static scanned_file *scan(splicer *state, const spvb_source_file *file)
{
    scanned_file *scanned = SPVB_NEW(state->arena, scanned_file, 1);
    const char *rest = file->text.items;
    spvb_text numbered = {0};
    directive found = {.file = file, .line = 1};

    for (; find_directive(rest, &found); rest = found.end) {
        for (const char *character = rest; character < found.start; character++) {
            found.line += *character == '\n';
        }
        spvb_text_print(state->arena, &numbered, "%.*s<%u>", (int)(found.opening - rest), rest,
                        state->directives.count);
        SPVB_PUSH(state->arena, &state->directives, found);
    }
    /* glslang takes an #include only if a newline ends it. */
    spvb_text_print(state->arena, &numbered, "%s\n", rest);
    if (!scanned || state->glue->status != SPVB_OK) {
        return NULL;
    }
    *scanned = (scanned_file){file, {"included", numbered.items, numbered.count}};
    return scanned;
}

static void report_size(splicer *state, const spvb_source_file *includer, const char *start)
{
    spvb_glue_report(state->glue, spvb_glue_position_of(includer, start), SPVB_SEVERITY_ERROR,
                     "with its includes the source is larger than the limit of %d MiB",
                     SPVB_LIMIT_FILE_SIZE >> 20);
}

/* Returns NULL, with no error, if there is no such file. */
static const spvb_source_file *read_file(splicer *state, directive include, const char *path)
{
    const spvb_shader *shader = state->job->shader;
    const char *bytes = NULL;
    size_t size = 0;
    bool exists = shader->read_include(shader->include_user, path, &bytes, &size);

    if (exists && size > SPVB_LIMIT_FILE_SIZE) {
        report_size(state, include.file, include.start);
        return NULL;
    }
    return exists ? spvb_glue_decode(state->glue, path, bytes, size) : NULL;
}

static scanned_file *look_in(splicer *state, directive include, const char *folder,
                             const char *name)
{
    const char *path = spvb_path_join(state->arena, folder, name);
    uint64_t key = spvb_hash_bytes(path, strlen(path));
    scanned_file *scanned = NULL;

    for (; (scanned = spvb_map_get_pointer(&state->files_by_path, key)) != NULL; key++) {
        if (strcmp(scanned->file->name, path) == 0) {
            return scanned;
        }
    }
    const spvb_source_file *file =
        state->glue->status == SPVB_OK ? read_file(state, include, path) : NULL;
    if (file && (scanned = scan(state, file)) != NULL) {
        spvb_map_set_pointer(state->arena, &state->files_by_path, key, scanned);
        SPVB_PUSH(state->arena, &state->job->includes, file);
    }
    return scanned;
}

static scanned_file *resolve(splicer *state, directive include)
{
    const char *const *folders = state->job->shader->include_folders;
    size_t length = (size_t)(include.end - include.opening) - 2;
    const char *name = spvb_path_with_slashes(state->arena, include.opening + 1, length);
    scanned_file *found = NULL;

    if (!name) {
        return NULL;
    }
    if (*include.opening == '"') {
        found = look_in(state, include, spvb_path_folder(state->arena, include.file->name), name);
    }
    for (; !found && folders && *folders; folders++) {
        found = look_in(state, include, *folders, name);
    }
    if (!found && state->glue->status == SPVB_OK) {
        spvb_glue_report(state->glue, spvb_glue_position_of(include.file, include.opening),
                         SPVB_SEVERITY_ERROR, "cannot find the include '%s'", name);
    }
    return found;
}

static void write_line_directive(splicer *state)
{
    const open_file *top = &SPVB_LAST(&state->stack);
    /* glslang reads no escapes here, so a name cannot go on past one of these. */
    int length = (int)strcspn(top->file->name, "\"\r\n");

    spvb_text_print(state->arena, &state->output, "#line %lu \"%.*s\"\n",
                    top->line - state->numbers_own_line, length, top->file->name);
}

static void close_files(splicer *state, size_t left_open)
{
    while (state->stack.count > left_open) {
        /* The first newline may be lost to a backslash that ends the file. */
        spvb_text_print(state->arena, &state->output, "%s\n\n", SPVB_POP(&state->stack).rest);
        if (state->stack.count) {
            write_line_directive(state);
        }
    }
}

static bool is_within_limits(splicer *state, const spvb_source_file *includer, const char *start)
{
    if (state->stack.count > SPVB_LIMIT_INCLUDE_DEPTH) {
        spvb_glue_report(state->glue, spvb_glue_position_of(includer, start), SPVB_SEVERITY_ERROR,
                         "includes nest deeper than the limit of %d", SPVB_LIMIT_INCLUDE_DEPTH);
    } else if (++state->splice_count > SPVB_LIMIT_INCLUDES) {
        spvb_glue_report(state->glue, spvb_glue_position_of(includer, start), SPVB_SEVERITY_ERROR,
                         "there are more includes than the limit of %d", SPVB_LIMIT_INCLUDES);
    } else if (state->output.count > SPVB_LIMIT_FILE_SIZE) {
        report_size(state, includer, start);
    }
    return state->glue->status == SPVB_OK;
}

static glsl_include_result_t *on_include(void *context, const char *number, const char *includer,
                                         size_t depth)
{
    splicer *state = context;
    char *number_end = NULL;
    unsigned long index = strtoul(number, &number_end, 10);

    (void)includer;
    if (*number_end || index >= state->directives.count || state->glue->status != SPVB_OK) {
        return NULL;
    }
    /* glslang does not say when a file ends, but the depth of the next #include shows it. */
    close_files(state, depth);
    open_file *top = &SPVB_LAST(&state->stack);
    directive include = state->directives.items[index];
    if (include.file != top->file || include.start < top->rest ||
        !is_within_limits(state, top->file, include.start)) {
        return NULL;
    }
    scanned_file *scanned = include.included ? include.included : resolve(state, include);
    if (!scanned) {
        return NULL;
    }
    state->directives.items[index].included = scanned;
    spvb_text_append(state->arena, &state->output, top->rest, (size_t)(include.start - top->rest));
    *top = (open_file){top->file, include.end, include.line};
    SPVB_PUSH(state->arena, &state->stack,
              (open_file){scanned->file, scanned->file->text.items, 1});
    write_line_directive(state);
    return &scanned->numbered;
}

static const char *skip_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n");
        if (strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\n");
        } else if (strncmp(text, "/*", 2) == 0 && strstr(text + 2, "*/")) {
            text = strstr(text + 2, "*/") + 2;
        } else {
            return text;
        }
    }
}

static bool is_before_glsl_330(const spvb_glslang_job *job)
{
    const char *hash = NULL;
    const char *number = find_keyword(skip_comments(job->file->text.items), "version", &hash);
    unsigned long version = number ? strtoul(number, NULL, 10) : 0;

    /* The versions for embedded systems, 300 to 320, have the later rule. */
    return !job->is_hlsl && version > 100 && version < 300;
}

/* Errors other than those of includes are left for the parser to meet again. */
static void preprocess(splicer *state, glslang_input_t *input, const char *preamble)
{
    const spvb_glslang_library *glslang = &state->glue->glslang;

    input->callbacks.include_system = on_include;
    input->callbacks_ctx = state;
    glslang_shader_t *shader = glslang->shader_create(input);
    glslang->shader_set_preamble(shader, preamble);
    glslang->shader_preprocess(shader, input);
    glslang->shader_delete(shader);
}

const char *spvb_glslang_splice_includes(spvb_glslang_job *job, glslang_input_t input,
                                         spvb_text *preamble)
{
    const spvb_source_file *file = job->file;
    spvb_glue *glue = job->glue;
    splicer state = {.job = job, .glue = glue, .arena = &glue->arena};
    directive first;

    if (!find_directive(file->text.items, &first)) {
        return file->text.items;
    }
    if (!job->is_hlsl) {
        spvb_text_print(state.arena, preamble, SPVB_INCLUDE_EXTENSION);
    }
    state.numbers_own_line = is_before_glsl_330(job);
    const scanned_file *scanned = scan(&state, file);
    if (scanned && SPVB_PUSH(state.arena, &state.stack, (open_file){file, file->text.items, 1})) {
        input.code = scanned->numbered.header_data;
        preprocess(&state, &input, spvb_text_string(preamble));
        close_files(&state, 0);
    }
    return glue->status == SPVB_OK ? state.output.items : NULL;
}
