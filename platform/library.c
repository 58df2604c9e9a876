/* Fills a struct of function pointers from a shared library. */
#include "platform/library.h"

#include "support/text.h"

const char *spvb_library_load(spvb_arena *arena, const char *path, spvb_library_imports imports,
                              void *functions)
{
    const char *problem = "out of memory";
    void *library = spvb_library_open(arena, path, &problem);
    spvb_text name = {0};

    for (size_t i = 0; library && i < imports.count; i++) {
        name.count = 0;
        spvb_text_print(arena, &name, "%s%s", imports.prefix, imports.items[i].name);
        void (*function)(void) = spvb_library_function(library, spvb_text_string(&name));
        if (!function) {
            spvb_text_print(arena, &name, " is not in %s", path);
            return spvb_text_string(&name);
        }
        memcpy((char *)functions + imports.items[i].offset, (const void *)&function,
               sizeof function);
    }
    return library ? NULL : problem;
}
