/* Include handlers: the default one, which reads files, and the bridge to a caller's. */
#ifndef SPVB_DXCOMPILER_INCLUDES_H
#define SPVB_DXCOMPILER_INCLUDES_H

#include "dxcompiler/object.h"
#include "support/arena.h"

#include <spvb/shader.h>

dxc_status dxc_load_file(const wchar_t *path, uint32_t code_page, dxc_unknown **blob);

/* NULL if memory ran out. */
dxc_unknown *dxc_default_handler_create(void);

/* Zero it but for the handler, which may be NULL, and release its arena after the compile. */
typedef struct dxc_includes {
    dxc_unknown *handler;
    const spvb_shader *shader;
    /* Holds the last file that was read. */
    spvb_arena arena;
    bool has_run_out_of_memory;
} dxc_includes;

/* Makes the shader ask the handler for its includes. */
void dxc_route_includes(dxc_includes *includes, spvb_shader *shader);

#endif
