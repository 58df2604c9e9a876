/* The real DXC, which gets the work on DXIL if the environment names its library. */
#ifndef SPVB_DXCOMPILER_REAL_DXC_H
#define SPVB_DXCOMPILER_REAL_DXC_H

#include "dxcompiler/object.h"
#include "support/arena.h"

#define DXC_LIBRARY_VARIABLE "SPVB_DXCOMPILER"

/* DxcCreateInstance */
typedef dxc_status DXC_CALL dxc_create_function(const dxc_guid *type, const dxc_guid *id,
                                                dxc_unknown **object);

/* NULL if there is none. If one is named that cannot be used, `problem` then says why. */
dxc_create_function *dxc_find_real(spvb_arena *arena, const char **problem);

/* An object of the real DXC, or NULL. */
dxc_unknown *dxc_create_real(const dxc_guid *type, const dxc_guid *id);

/* Calls a function of such an object, and releases it. For NULL it gives DXC_NOT_IMPLEMENTED. */
#define DXC_HAND_OVER(name, object, function, ...)                                                 \
    ((object) ? dxc_release_after(DXC_TABLE(name, object)->function(object, __VA_ARGS__), object)  \
              : DXC_NOT_IMPLEMENTED)

static inline dxc_status dxc_release_after(dxc_status status, dxc_unknown *object)
{
    dxc_release(object);
    return status;
}

#endif
