/* #include: finds files through the shader's callback, in DXC's search order, and keeps the
 * stack of open files. The callback is asked for each path at most once.
 *
 * Headers are included many times over, and two things let a repeated #include be skipped
 * without lexing the file again, or counting it against the limits.
 *
 * Include guards (the *multiple-include optimization*). While a file is read, directives.c
 * notices whether it has this shape, with no #else and only comments around it:
 *
 *     #ifndef LIGHTS_H
 *     ...
 *     #endif
 *
 * It then records LIGHTS_H as the file's `guard`. Whenever that macro is defined, the file would
 * yield nothing, so it is not opened. A guard is kept per path: under another path the file is
 * read once more, and its #ifndef skips it.
 *
 * #pragma once. This has no macro to fall back on, so it must hold for every path to the file:
 * "a.h", "sub/../a.h" or a link. Each path is mapped to a *canonical* file, by the shader's
 * resolve_include callback or else by simplifying its text, and the mark is put on that. The
 * callback may cost system calls, so no path is resolved before the first #pragma once. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

typedef struct header_name {
    const char *text;
    bool is_quoted; /* "name", not <name>. */
    hlsl_span span;
} header_name;

void spvb_hlsl_open_file(hlsl_preprocessor *preprocessor, hlsl_file *file, hlsl_span included_at)
{
    uint32_t start = spvb_hlsl_begin_inclusion(preprocessor->unit, file, included_at);

    if (preprocessor->files.count) {
        SPVB_LAST(&preprocessor->files).lexer = preprocessor->lexer;
    }
    SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->files,
              (hlsl_open_file){file, .outer_conditionals = preprocessor->conditionals.count});
    preprocessor->lexer = spvb_hlsl_lexer_of(file->spliced, start);
    preprocessor->lexer.spliced_file = file->splices.count ? file : NULL;
    spvb_hlsl_set_warning_rules(preprocessor->unit, start, preprocessor->warning_rules);
}

hlsl_lexer spvb_hlsl_open_text(hlsl_unit *unit, const char *pseudo_path, const char *text,
                               hlsl_span included_at)
{
    hlsl_file *file = HLSL_NEW(unit, hlsl_file);

    /* A private copy, since many texts share one pseudo path. */
    *file = *spvb_hlsl_file(unit, pseudo_path);
    spvb_hlsl_set_file_text(unit, file, text, strlen(text), included_at);
    return spvb_hlsl_lexer_of(file->spliced, spvb_hlsl_begin_inclusion(unit, file, included_at));
}

bool spvb_hlsl_close_file(hlsl_preprocessor *preprocessor)
{
    if (preprocessor->conditionals.count > SPVB_POP(&preprocessor->files).outer_conditionals) {
        spvb_hlsl_fatal(preprocessor->unit, SPVB_LAST(&preprocessor->conditionals).span,
                        "this #if has no #endif");
    }
    if (preprocessor->files.count) {
        preprocessor->lexer = SPVB_LAST(&preprocessor->files).lexer;
        spvb_hlsl_set_warning_rules(preprocessor->unit,
                                    spvb_hlsl_lexer_offset(&preprocessor->lexer),
                                    preprocessor->warning_rules);
    }
    return preprocessor->files.count > 0;
}

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

static size_t drive_length_of(const char *path)
{
    return path[0] && path[1] == ':' ? strlen("C:") : 0;
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || drive_length_of(path);
}

/* Simplifies a path in place, by its text alone: "a/./b//../c" becomes "a/c". A ".." cannot take
 * away the root or an earlier "..", which are the path up to `kept_prefix`. */
static void simplify_path(char *path)
{
    char *root = path + drive_length_of(path);
    char *end = root + strspn(root, "/");
    const char *kept_prefix = end;

    for (const char *next = end; *next; next += strspn(next, "/")) {
        size_t length = strcspn(next, "/");
        bool is_parent = length == 2 && next[0] == '.' && next[1] == '.';
        size_t kept = length + (next[length] == '/');
        if (is_parent && end > kept_prefix) {
            do {
                end--;
            } while (end > kept_prefix && end[-1] != '/');
        } else if (length != 1 || next[0] != '.') {
            memmove(end, next, kept);
            end += kept;
            kept_prefix = is_parent ? end : kept_prefix;
        }
        next += kept;
    }
    *end = '\0';
}

/* The file, perhaps unread, whose path is the first `folder_length` bytes of `folder` and then
 * `name`. Backslashes become slashes. */
static hlsl_file *file_at(hlsl_preprocessor *preprocessor, const char *folder, size_t folder_length,
                          const char *name)
{
    spvb_arena *arena = &preprocessor->unit->arena;
    spvb_text *path = &preprocessor->path;

    path->count = 0;
    spvb_text_append(arena, path, folder, folder_length);
    spvb_text_append(arena, path, "/", folder_length && !is_separator(folder[folder_length - 1]));
    spvb_text_append(arena, path, name, strlen(name));
    for (char *next = strchr(path->items, '\\'); next; next = strchr(next, '\\')) {
        *next = '/';
    }
    /* A resolve_include callback means that there may be symbolic links, and then only the file
     * system knows where ".." leads. */
    if (!preprocessor->unit->source->resolve_include) {
        simplify_path(path->items);
    }
    return spvb_hlsl_file(preprocessor->unit, path->items);
}

/* Reads the header from this folder, unless that was tried before. NULL if it is not there. */
static hlsl_file *look_in(hlsl_preprocessor *preprocessor, const char *folder, size_t folder_length,
                          const header_name *name)
{
    const spvb_shader *source = preprocessor->unit->source;
    hlsl_file *file = file_at(preprocessor, folder, folder_length, name->text);
    const char *bytes = NULL;
    size_t size = 0;

    spvb_hlsl_count_work(preprocessor, 1 + preprocessor->path.count / 8, name->span);
    if (!file->text && !file->is_missing) {
        file->is_missing = !source->read_include ||
                           !source->read_include(source->include_user, file->path, &bytes, &size);
        if (!file->is_missing) {
            spvb_hlsl_set_file_text(preprocessor->unit, file, bytes, size, name->span);
        }
    }
    return file->is_missing ? NULL : file;
}

static size_t folder_length_of(const char *path)
{
    size_t length = strlen(path);

    while (length && !is_separator(path[length - 1])) {
        length--;
    }
    return length;
}

/* The search order: for "name", beside each open file from the innermost out; then, for <name>
 * too, the -I folders. NULL if it is not found. */
static hlsl_file *find_include(hlsl_preprocessor *preprocessor, const header_name *name)
{
    const hlsl_options *options = &preprocessor->unit->options;
    hlsl_file *file = NULL;

    if (is_absolute(name->text)) {
        return look_in(preprocessor, "", 0, name);
    }
    for (uint32_t i = preprocessor->files.count; !file && name->is_quoted && i-- > 0;) {
        const char *includer = preprocessor->files.items[i].file->path;
        file = look_in(preprocessor, includer, folder_length_of(includer), name);
    }
    for (uint32_t i = 0; !file && i < options->include_folders.count; i++) {
        const char *folder = options->include_folders.items[i];
        file = look_in(preprocessor, folder, strlen(folder), name);
    }
    return file;
}

/* Reads "name" or <name> from tokens, which may come from a macro. A backslash in the name is a
 * separator, not an escape. */
static header_name read_header_name(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    hlsl_token first;
    hlsl_token token;

    spvb_hlsl_next_expanded(preprocessor, &first);
    if (first.kind == TOKEN_STRING) {
        spvb_hlsl_count_work(preprocessor, first.length, first.span);
        return (header_name){
            spvb_arena_copy_string(&preprocessor->unit->arena, first.text + 1, first.length - 2),
            true, first.span};
    }
    /* Between angle brackets, macros expand only if the brackets come from one. */
    bool is_from_macro = SPVB_LAST(&preprocessor->expansions).macro != NULL;
    void (*next)(hlsl_preprocessor *, hlsl_token *) =
        is_from_macro ? spvb_hlsl_next_expanded : spvb_hlsl_next_unexpanded;
    hlsl_tokens parts = spvb_hlsl_borrow_list(preprocessor);
    for (next(preprocessor, &token); token.kind != TOKEN_GREATER && token.kind != TOKEN_END;
         next(preprocessor, &token)) {
        spvb_hlsl_add_token(preprocessor, &parts, &token);
    }
    if (first.kind != TOKEN_LESS || token.kind != TOKEN_GREATER) {
        spvb_hlsl_fatal(preprocessor->unit, span,
                        "expected a file's name after this, as \"name\" or <name>");
    }
    header_name name = {.text = spvb_hlsl_spell(preprocessor, parts.items, parts.count)};
    name.span = spvb_hlsl_join(preprocessor->unit, first.span, token.span);
    spvb_hlsl_return_list(preprocessor, parts);
    return name;
}

bool spvb_hlsl_has_include(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    header_name name = read_header_name(preprocessor, span);

    return find_include(preprocessor, &name) != NULL;
}

/* The one object that stands for all the paths to a file. */
static hlsl_file *canonical_file(hlsl_preprocessor *preprocessor, hlsl_file *file)
{
    const spvb_shader *source = preprocessor->unit->source;

    if (!file->canonical) {
        const char *path = source->resolve_include
                               ? source->resolve_include(source->include_user, file->path)
                               : NULL;
        if (!path) {
            char *simple =
                spvb_arena_copy_string(&preprocessor->unit->arena, file->path, strlen(file->path));
            simplify_path(simple);
            path = simple;
        }
        file->canonical = file_at(preprocessor, "", 0, path);
    }
    return file->canonical;
}

void spvb_hlsl_pragma_once(hlsl_preprocessor *preprocessor)
{
    preprocessor->has_seen_pragma_once = true;
    canonical_file(preprocessor, SPVB_LAST(&preprocessor->files).file)->has_pragma_once = true;
}

static _Noreturn void report_missing(hlsl_preprocessor *preprocessor, header_name name)
{
    bool was_quoted = name.is_quoted;

    name.is_quoted = true;
    if (!was_quoted && find_include(preprocessor, &name)) {
        spvb_hlsl_fatal(preprocessor->unit, name.span,
                        "cannot find the include '%s' in the include folders; write \"%s\" to look "
                        "beside this file",
                        name.text, name.text);
    }
    spvb_hlsl_fatal(preprocessor->unit, name.span, "cannot find the include '%s'", name.text);
}

/* Reads a literal <name> straight from the text (6.4.7). It cannot be lexed, since it may hold
 * "//" or a quote. The result's `text` is NULL if the line does not go on with <name>. */
static header_name read_bracketed_name(hlsl_preprocessor *preprocessor)
{
    hlsl_lexer *lexer = &preprocessor->lexer;
    const char *open = lexer->next + strspn(lexer->next, " \t");
    size_t length = strcspn(open, ">\n");

    if (*open != '<' || open[length] != '>') {
        return (header_name){0};
    }
    lexer->next = open;
    hlsl_span span = {spvb_hlsl_lexer_offset(lexer), (uint32_t)length + 1};
    lexer->next += span.length;
    spvb_hlsl_skip_line(preprocessor->unit, lexer);

    const char *first = open + 1 + strspn(open + 1, " ");
    const char *end = open + length;
    while (end > first && end[-1] == ' ') {
        end--;
    }
    spvb_hlsl_count_work(preprocessor, length, span);
    return (header_name){
        spvb_arena_copy_string(&preprocessor->unit->arena, first, (size_t)(end - first)), false,
        span};
}

static header_name read_included_name(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    header_name name = read_bracketed_name(preprocessor);

    if (name.text) {
        return name;
    }
    hlsl_tokens line = spvb_hlsl_read_line(preprocessor, &preprocessor->lexer);

    spvb_hlsl_begin_isolated(preprocessor, line.items, line.count);
    name = read_header_name(preprocessor, span);
    spvb_hlsl_end_isolated(preprocessor);
    spvb_hlsl_return_list(preprocessor, line);
    return name;
}

void spvb_hlsl_include(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    header_name name = read_included_name(preprocessor, span);
    hlsl_file *file = find_include(preprocessor, &name);

    if (!file) {
        report_missing(preprocessor, name);
    }
    if ((file->guard && file->guard->macro) ||
        (preprocessor->has_seen_pragma_once &&
         canonical_file(preprocessor, file)->has_pragma_once)) {
        return;
    }
    if (preprocessor->files.count > SPVB_LIMIT_INCLUDE_DEPTH) {
        spvb_hlsl_fatal(preprocessor->unit, name.span, "includes nest deeper than the limit of %d",
                        SPVB_LIMIT_INCLUDE_DEPTH);
    }
    if (++preprocessor->include_count > SPVB_LIMIT_INCLUDES) {
        spvb_hlsl_fatal(preprocessor->unit, name.span,
                        "there are more includes than the limit of %d", SPVB_LIMIT_INCLUDES);
    }
    spvb_hlsl_open_file(preprocessor, file, name.span);
}
