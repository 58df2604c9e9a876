/* All that the library exports. */
#include "dxcompiler/arguments.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/real_dxc.h"
#include "support/array.h"

/* On Windows exports.def names them, since __stdcall would decorate the names. */
#if defined(__GNUC__) && !defined(_WIN32)
#define EXPORTED __attribute__((visibility("default")))
#else
#define EXPORTED
#endif

static const dxc_guid arguments_class_id = DXC_GUID(3e56ae82, 224d, 470f, a1a1, fe3016ee9f9d);

static const struct {
    const dxc_guid *id;
    dxc_unknown *(*create)(void);
} classes[] = {
    {&dxc_compiler_class_id, dxc_compiler_create},
    {&dxc_utils_class_id, dxc_utils_create},
    {&arguments_class_id, dxc_arguments_create},
};

/* The other classes, such as the validator and the linker, are for DXIL. */
static dxc_status create_instance(const dxc_guid *type, const dxc_guid *id, dxc_unknown **object)
{
    if (!type || !id || !object) {
        return DXC_NULL_POINTER;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(classes); i++) {
        if (dxc_is_same_id(type, classes[i].id)) {
            return dxc_deliver_as(classes[i].create(), id, object);
        }
    }
    *object = dxc_create_real(type, id);
    return *object ? DXC_OK : DXC_NO_INTERFACE;
}

/* NOLINTBEGIN(readability-identifier-naming) */

EXPORTED dxc_create_function DxcCreateInstance;
EXPORTED dxc_status DXC_CALL DxcCreateInstance2(dxc_unknown *allocator, const dxc_guid *type,
                                                const dxc_guid *id, dxc_unknown **object);

dxc_status DXC_CALL DxcCreateInstance(const dxc_guid *type, const dxc_guid *id,
                                      dxc_unknown **object)
{
    return create_instance(type, id, object);
}

/* The allocator is not used: no object hands out memory that its caller would free. */
dxc_status DXC_CALL DxcCreateInstance2(dxc_unknown *allocator, const dxc_guid *type,
                                       const dxc_guid *id, dxc_unknown **object)
{
    (void)allocator;
    return create_instance(type, id, object);
}

/* NOLINTEND(readability-identifier-naming) */
