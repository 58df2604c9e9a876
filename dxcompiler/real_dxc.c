#include "dxcompiler/real_dxc.h"

#include "platform/files.h"
#include "platform/library.h"
#include "platform/process.h"

/* If the variable names another copy of this library, that copy finds itself named, and stops. */
dxc_create_function *dxc_find_real(spvb_arena *arena, const char **problem)
{
    static const spvb_library_import import = {"CreateInstance", 0};
    const char *path = spvb_environment_value(arena, DXC_LIBRARY_VARIABLE);
    dxc_create_function *create = NULL;

    *problem = NULL;
    if (!path) {
        return NULL;
    }
    const char *file = spvb_file_resolve(arena, path);
    const char *own = spvb_own_file(arena);
    if (!file) {
        *problem = "there is no such file";
    } else if (own && spvb_file_is_same(file, own)) {
        *problem = "it is spvb's own";
    } else {
        *problem = spvb_library_load(arena, file, (spvb_library_imports){"Dxc", &import, 1},
                                     (void *)&create);
    }
    return create;
}

dxc_unknown *dxc_create_real(const dxc_guid *type, const dxc_guid *id)
{
    spvb_arena arena = {0};
    const char *problem = NULL;
    dxc_create_function *create = dxc_find_real(&arena, &problem);
    dxc_unknown *object = NULL;

    spvb_arena_release(&arena);
    return create && !dxc_has_failed(create(type, id, &object)) ? object : NULL;
}
