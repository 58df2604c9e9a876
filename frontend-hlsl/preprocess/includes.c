/* Finds included files through the source's callback, in the order that DXC looks for them. Each
 * path is asked for once. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

typedef struct header_name {
    const char *text;
    bool is_quoted;
    hlsl_span span;
} header_name;

void spvb_hlsl_open_file(hlsl_preprocessor *pp, hlsl_file *file, hlsl_span included_at)
{
    uint32_t start = spvb_hlsl_begin_reading(pp->unit, file, included_at);

    if (pp->files.count) {
        SPVB_LAST(&pp->files).lexer = pp->lexer;
    }
    SPVB_PUSH(&pp->unit->arena, &pp->files,
              (hlsl_open_file){file, .outer_conditionals = pp->conditionals.count});
    pp->lexer = (hlsl_lexer){file->joined, file->joined, start};
    spvb_hlsl_set_warning_rules(pp->unit, start, pp->warning_rules);
}

bool spvb_hlsl_close_file(hlsl_preprocessor *pp)
{
    if (pp->conditionals.count > SPVB_POP(&pp->files).outer_conditionals) {
        spvb_hlsl_fatal(pp->unit, SPVB_LAST(&pp->conditionals).span, "this #if has no #endif");
    }
    if (pp->files.count) {
        pp->lexer = SPVB_LAST(&pp->files).lexer;
        spvb_hlsl_set_warning_rules(pp->unit, spvb_hlsl_place_of(&pp->lexer), pp->warning_rules);
    }
    return pp->files.count > 0;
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

/* Takes out ".", each ".." with the name before it, and doubled separators. */
static void simplify_path(char *path)
{
    char *root = path + drive_length_of(path);
    char *end = root + strspn(root, "/");
    const char *fixed = end;

    for (const char *next = end; *next; next += strspn(next, "/")) {
        size_t length = strcspn(next, "/");
        bool is_parent = length == 2 && next[0] == '.' && next[1] == '.';
        size_t kept = length + (next[length] == '/');
        if (is_parent && end > fixed) {
            do {
                end--;
            } while (end > fixed && end[-1] != '/');
        } else if (length != 1 || next[0] != '.') {
            memmove(end, next, kept);
            end += kept;
            fixed = is_parent ? end : fixed;
        }
        next += kept;
    }
    *end = '\0';
}

/* The file that `name` leads to from the first `folder_length` bytes of `folder`. */
static hlsl_file *file_at(hlsl_preprocessor *pp, const char *folder, size_t folder_length,
                          const char *name)
{
    spvb_arena *arena = &pp->unit->arena;
    spvb_text *path = &pp->path;

    path->count = 0;
    spvb_text_append(arena, path, folder, folder_length);
    spvb_text_append(arena, path, "/", folder_length && !is_separator(folder[folder_length - 1]));
    spvb_text_append(arena, path, name, strlen(name));
    for (char *next = strchr(path->items, '\\'); next; next = strchr(next, '\\')) {
        *next = '/';
    }
    /* Where there may be links, only the file system knows where ".." leads. */
    if (!pp->unit->source->resolve_include) {
        simplify_path(path->items);
    }
    return spvb_hlsl_file(pp->unit, path->items);
}

static hlsl_file *look_in(hlsl_preprocessor *pp, const char *folder, size_t folder_length,
                          const header_name *name)
{
    const spvb_shader *source = pp->unit->source;
    hlsl_file *file = file_at(pp, folder, folder_length, name->text);
    const char *bytes = NULL;
    size_t size = 0;

    spvb_hlsl_spend(pp, 1 + pp->path.count / 8, name->span);
    if (!file->text && !file->is_missing) {
        file->is_missing = !source->read_include ||
                           !source->read_include(source->include_user, file->path, &bytes, &size);
        if (!file->is_missing) {
            spvb_hlsl_set_text(pp->unit, file, bytes, size, name->span);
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

/* A quoted name is looked for beside each open file, from the innermost out. */
static hlsl_file *find(hlsl_preprocessor *pp, const header_name *name)
{
    const hlsl_options *options = &pp->unit->options;
    hlsl_file *file = NULL;

    if (is_absolute(name->text)) {
        return look_in(pp, "", 0, name);
    }
    for (uint32_t i = pp->files.count; !file && name->is_quoted && i-- > 0;) {
        const char *includer = pp->files.items[i].file->path;
        file = look_in(pp, includer, folder_length_of(includer), name);
    }
    for (uint32_t i = 0; !file && i < options->include_folders.count; i++) {
        const char *folder = options->include_folders.items[i];
        file = look_in(pp, folder, strlen(folder), name);
    }
    return file;
}

/* A backslash in it is no escape. */
static header_name read_header_name(hlsl_preprocessor *pp, hlsl_span span)
{
    hlsl_token first;
    hlsl_token token;

    spvb_hlsl_next(pp, &first);
    if (first.kind == TOKEN_STRING) {
        spvb_hlsl_spend(pp, first.length, first.span);
        return (header_name){
            spvb_arena_copy_string(&pp->unit->arena, first.text + 1, first.length - 2), true,
            first.span};
    }
    hlsl_tokens parts = spvb_hlsl_borrow_list(pp);
    for (spvb_hlsl_next_raw(pp, &token); token.kind != TOKEN_GREATER && token.kind != TOKEN_END;
         spvb_hlsl_next_raw(pp, &token)) {
        spvb_hlsl_add_token(pp, &parts, &token);
    }
    if (first.kind != TOKEN_LESS || token.kind != TOKEN_GREATER) {
        spvb_hlsl_fatal(pp->unit, span, "expected a file's name after this, as \"name\" or <name>");
    }
    header_name name = {spvb_hlsl_spell(pp, parts.items, parts.count), false,
                        spvb_hlsl_join(pp->unit, first.span, token.span)};
    spvb_hlsl_return_list(pp, parts);
    return name;
}

bool spvb_hlsl_has_include(hlsl_preprocessor *pp, hlsl_span span)
{
    header_name name = read_header_name(pp, span);

    return find(pp, &name) != NULL;
}

/* The one object that stands for all the paths to a file. */
static hlsl_file *canonical_file(hlsl_preprocessor *pp, hlsl_file *file)
{
    const spvb_shader *source = pp->unit->source;

    if (!file->canonical) {
        const char *path = source->resolve_include
                               ? source->resolve_include(source->include_user, file->path)
                               : NULL;
        file->canonical = file_at(pp, "", 0, path ? path : file->path);
    }
    return file->canonical;
}

void spvb_hlsl_read_only_once(hlsl_preprocessor *pp)
{
    pp->has_once_files = true;
    canonical_file(pp, SPVB_LAST(&pp->files).file)->is_read_once = true;
}

static _Noreturn void report_missing(hlsl_preprocessor *pp, header_name name)
{
    bool was_quoted = name.is_quoted;

    name.is_quoted = true;
    if (!was_quoted && find(pp, &name)) {
        spvb_hlsl_fatal(pp->unit, name.span,
                        "cannot find the include '%s' in the include folders; write \"%s\" to look "
                        "beside this file",
                        name.text, name.text);
    }
    spvb_hlsl_fatal(pp->unit, name.span, "cannot find the include '%s'", name.text);
}

void spvb_hlsl_include(hlsl_preprocessor *pp, hlsl_span span)
{
    hlsl_tokens line = spvb_hlsl_read_line(pp, &pp->lexer);

    spvb_hlsl_begin_isolated(pp, line.items, line.count);
    header_name name = read_header_name(pp, span);
    spvb_hlsl_end_isolated(pp);
    spvb_hlsl_return_list(pp, line);

    hlsl_file *file = find(pp, &name);
    if (!file) {
        report_missing(pp, name);
    }
    if ((file->guard && file->guard->macro) ||
        (pp->has_once_files && canonical_file(pp, file)->is_read_once)) {
        return;
    }
    if (pp->files.count > SPVB_LIMIT_INCLUDE_DEPTH) {
        spvb_hlsl_fatal(pp->unit, name.span, "includes nest deeper than the limit of %d",
                        SPVB_LIMIT_INCLUDE_DEPTH);
    }
    if (++pp->include_count > SPVB_LIMIT_INCLUDES) {
        spvb_hlsl_fatal(pp->unit, name.span, "there are more includes than the limit of %d",
                        SPVB_LIMIT_INCLUDES);
    }
    spvb_hlsl_open_file(pp, file, name.span);
}
