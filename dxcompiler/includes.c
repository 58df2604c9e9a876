#include "dxcompiler/includes.h"

#include "dxcompiler/blob.h"
#include "dxcompiler/encoding.h"
#include "platform/files.h"

#include <errno.h>

#ifdef _WIN32
#define SEPARATOR '\\'
#else
#define SEPARATOR '/'
#endif

static const dxc_guid handler_id = DXC_GUID(7f61fc7d, 950d, 467f, b3e3, 3c02fb49187c);

static dxc_status status_of(int error)
{
    switch (error) {
    case ENOENT:
    case ENOTDIR:
        return DXC_FILE_NOT_FOUND;
    case EACCES:
    case EISDIR:
        return DXC_ACCESS_DENIED;
    case ENOMEM:
        return DXC_OUT_OF_MEMORY;
    default:
        return DXC_FAILED;
    }
}

dxc_status dxc_load_file(const wchar_t *path, uint32_t code_page, dxc_unknown **blob)
{
    spvb_arena arena = {0};
    spvb_text text = {0};

    if (!path || !blob) {
        return DXC_NULL_POINTER;
    }
    const char *narrow = dxc_narrow(&arena, path);
    int error = narrow ? spvb_file_read(&arena, narrow, &text) : ENOMEM;
    *blob = error ? NULL : dxc_blob_copy((dxc_buffer){text.items, text.count, code_page});
    spvb_arena_release(&arena);
    return *blob ? DXC_OK : status_of(error ? error : ENOMEM);
}

static dxc_status DXC_CALL load_source(dxc_unknown *self, const wchar_t *path, dxc_unknown **blob)
{
    (void)self;
    return dxc_load_file(path, DXC_PAGE_UNKNOWN, blob);
}

static const dxc_method methods[] = {DXC_UNKNOWN_METHODS, DXC_METHOD(load_source)};
static const dxc_class handler_class = {{{methods, {&handler_id}}}, NULL};

dxc_unknown *dxc_default_handler_create(void)
{
    return dxc_create(&handler_class, sizeof(dxc_object));
}

static bool starts_here(const char *path)
{
    return path[0] == '.' && (path[1] == '/' || path[1] == '\\');
}

/* Whether the path's "./" is from a folder that the caller spelt so. */
static bool has_dot_of_folder(const spvb_shader *shader, const char *path)
{
    if (!starts_here(path)) {
        return false;
    }
    for (const char *const *folder = shader->include_folders; folder && *folder; folder++) {
        if (starts_here(*folder) &&
            strncmp(path + 2, *folder + 2, strcspn(*folder + 2, "/\\")) == 0) {
            return true;
        }
    }
    return starts_here(shader->name);
}

/* Handlers look files up by the spelling that DXC has: "./" in front of a relative folder, single
 * separators of the system's kind, and every "." and ".." left in. */
static const wchar_t *spell_as_dxc(dxc_includes *includes, const char *path)
{
    bool is_absolute = path[0] == '/' || (path[0] && path[1] == ':');
    bool needs_dot = !is_absolute && !has_dot_of_folder(includes->shader, path);
    spvb_text spelt = {0};
    uint32_t length = 0;

    if (!spvb_text_print(&includes->arena, &spelt, "%s%s", needs_dot ? "./" : "", path)) {
        return NULL;
    }
    for (const char *next = spelt.items; *next; next++) {
        if (*next != '/') {
            spelt.items[length++] = *next;
        } else if (length < 2 || spelt.items[length - 1] != SEPARATOR) {
            spelt.items[length++] = SEPARATOR;
        }
    }
    return dxc_widen(&includes->arena, spelt.items, length).items;
}

static bool read_include(void *user, const char *path, const char **text, size_t *size)
{
    dxc_includes *includes = user;
    dxc_unknown *handler = includes->handler;
    dxc_unknown *blob = NULL;
    spvb_text contents = {0};

    spvb_arena_release(&includes->arena);
    const wchar_t *spelt = handler ? spell_as_dxc(includes, path) : NULL;
    if (!spelt || dxc_has_failed(DXC_TABLE(handler, handler)->load(handler, spelt, &blob)) ||
        !blob) {
        return false;
    }
    bool is_read = dxc_to_utf8(&includes->arena, dxc_blob_contents(blob), &contents);
    dxc_release(blob);
    *text = contents.items;
    *size = contents.count;
    return is_read;
}

/* Only the handler knows what a path means. That there is such a callback keeps paths as they are
 * written. */
static const char *resolve_include(void *user, const char *path)
{
    (void)user, (void)path;
    return NULL;
}

static void note_exhaustion(void *owner)
{
    ((dxc_includes *)owner)->has_run_out_of_memory = true;
}

/* For the default handler the glue reads the files itself, as it does for the command. */
void dxc_route_includes(dxc_includes *includes, spvb_shader *shader)
{
    includes->shader = shader;
    includes->arena = (spvb_arena){.on_exhausted = note_exhaustion, .owner = includes};
    if (!includes->handler || includes->handler->table != methods) {
        shader->read_include = read_include;
        shader->resolve_include = resolve_include;
        shader->include_user = includes;
    }
}
