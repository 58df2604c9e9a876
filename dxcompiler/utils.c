/* IDxcUtils, and IDxcLibrary, which is its older form and has the same functions in another order.
 */
#include "dxcompiler/arguments.h"
#include "dxcompiler/blob.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/includes.h"
#include "dxcompiler/real_dxc.h"

const dxc_guid dxc_utils_class_id = DXC_GUID(6245d6af, 66e0, 48fd, 80b4, 4d271796748c);
static const dxc_guid utils_id = DXC_GUID(4605c4cb, 2019, 492a, ada4, 65f20bb7d67f);
static const dxc_guid library_id = DXC_GUID(e5204dc7, d18c, 4c3c, bdfb, 851673980fe7);

/* IDxcUtils, with types for the functions that are left to the real DXC. */
typedef struct dxc_utils_table {
    dxc_method blobs[8];
    dxc_status(DXC_CALL *create_stream)(dxc_unknown *self, dxc_unknown *blob, dxc_unknown **stream);
    dxc_method handler_and_conversions[3];
    dxc_status(DXC_CALL *get_part)(dxc_unknown *self, const dxc_buffer *container, uint32_t kind,
                                   void **bytes, uint32_t *size);
    dxc_status(DXC_CALL *reflect)(dxc_unknown *self, const dxc_buffer *container,
                                  const dxc_guid *id, dxc_unknown **reflection);
    dxc_method build_arguments;
    dxc_status(DXC_CALL *read_pdb)(dxc_unknown *self, dxc_unknown *pdb, dxc_unknown **hash,
                                   dxc_unknown **container);
} dxc_utils_table;

static dxc_status DXC_CALL slice_blob(dxc_unknown *self, dxc_unknown *whole, uint32_t offset,
                                      uint32_t size, dxc_unknown **part)
{
    (void)self;
    if (!whole || !part) {
        return DXC_NULL_POINTER;
    }
    dxc_buffer all = dxc_blob_contents(whole);
    if ((uint64_t)offset + size > all.size) {
        *part = NULL;
        return DXC_INVALID_ARGUMENT;
    }
    if (!offset && (!size || size == all.size)) {
        return dxc_deliver(dxc_retain(whole), part);
    }
    dxc_buffer contents = {(const char *)all.bytes + offset, size, DXC_PAGE_UNKNOWN};
    return dxc_deliver(dxc_blob_borrow(contents, whole), part);
}

static dxc_status DXC_CALL pin_bytes(dxc_unknown *self, const void *bytes, uint32_t size,
                                     uint32_t code_page, dxc_unknown **blob)
{
    (void)self;
    return dxc_deliver(dxc_blob_borrow((dxc_buffer){bytes, bytes ? size : 0, code_page}, NULL),
                       blob);
}

static dxc_status DXC_CALL adopt_bytes(dxc_unknown *self, const void *bytes, dxc_unknown *allocator,
                                       uint32_t size, uint32_t code_page, dxc_unknown **blob)
{
    (void)self;
    if (!allocator || !blob) {
        return DXC_NULL_POINTER;
    }
    return dxc_deliver(dxc_blob_adopt((dxc_buffer){bytes, bytes ? size : 0, code_page}, allocator),
                       blob);
}

static dxc_status DXC_CALL copy_bytes(dxc_unknown *self, const void *bytes, uint32_t size,
                                      uint32_t code_page, dxc_unknown **blob)
{
    (void)self;
    return dxc_deliver(dxc_blob_copy_text((dxc_buffer){bytes, bytes ? size : 0, code_page}), blob);
}

static dxc_status DXC_CALL load_file(dxc_unknown *self, const wchar_t *path,
                                     const uint32_t *code_page, dxc_unknown **blob)
{
    (void)self;
    return dxc_load_file(path, code_page ? *code_page : DXC_PAGE_UNKNOWN, blob);
}

static dxc_status DXC_CALL create_handler(dxc_unknown *self, dxc_unknown **handler)
{
    (void)self;
    return dxc_deliver(dxc_default_handler_create(), handler);
}

static dxc_status DXC_CALL convert_to_utf8(dxc_unknown *self, dxc_unknown *blob, dxc_unknown **text)
{
    (void)self;
    return dxc_blob_convert(blob, DXC_PAGE_UTF8, text);
}

static dxc_status DXC_CALL convert_to_wide(dxc_unknown *self, dxc_unknown *blob, dxc_unknown **text)
{
    (void)self;
    return dxc_blob_convert(blob, DXC_PAGE_WIDE, text);
}

static dxc_status DXC_CALL build_arguments(dxc_unknown *self, const wchar_t *source_name,
                                           const wchar_t *entry_point, const wchar_t *profile,
                                           const wchar_t *const *words, uint32_t count,
                                           const dxc_define *defines, uint32_t define_count,
                                           dxc_unknown **arguments)
{
    dxc_line_parts parts = {source_name,    entry_point, profile,
                            {words, count}, defines,     define_count};

    (void)self;
    return dxc_arguments_build(&parts, arguments);
}

/* DXC does not implement this either. */
static dxc_status DXC_CALL set_allocator(dxc_unknown *self, dxc_unknown *allocator)
{
    (void)self, (void)allocator;
    return DXC_NOT_IMPLEMENTED;
}

/* Clears the output, in case there is no real DXC to set it. */
static dxc_unknown *real_utils(dxc_unknown **output)
{
    if (output) {
        *output = NULL;
    }
    return dxc_create_real(&dxc_utils_class_id, &utils_id);
}

static dxc_status DXC_CALL create_stream(dxc_unknown *self, dxc_unknown *blob, dxc_unknown **stream)
{
    dxc_unknown *real = real_utils(stream);

    (void)self;
    return DXC_HAND_OVER(utils, real, create_stream, blob, stream);
}

static dxc_status DXC_CALL get_part(dxc_unknown *self, const dxc_buffer *container, uint32_t kind,
                                    void **bytes, uint32_t *size)
{
    dxc_unknown *real = real_utils(NULL);

    (void)self;
    return DXC_HAND_OVER(utils, real, get_part, container, kind, bytes, size);
}

static dxc_status DXC_CALL reflect(dxc_unknown *self, const dxc_buffer *container,
                                   const dxc_guid *id, dxc_unknown **reflection)
{
    dxc_unknown *real = real_utils(reflection);

    (void)self;
    return DXC_HAND_OVER(utils, real, reflect, container, id, reflection);
}

static dxc_status DXC_CALL read_pdb(dxc_unknown *self, dxc_unknown *pdb, dxc_unknown **hash,
                                    dxc_unknown **container)
{
    dxc_unknown *real = real_utils(hash);

    (void)self;
    return DXC_HAND_OVER(utils, real, read_pdb, pdb, hash, container);
}

static const dxc_method utils_methods[] = {
    DXC_UNKNOWN_METHODS,         DXC_METHOD(slice_blob),     DXC_METHOD(pin_bytes),
    DXC_METHOD(adopt_bytes),     DXC_METHOD(copy_bytes),     DXC_METHOD(load_file),
    DXC_METHOD(create_stream),   DXC_METHOD(create_handler), DXC_METHOD(convert_to_utf8),
    DXC_METHOD(convert_to_wide), DXC_METHOD(get_part),       DXC_METHOD(reflect),
    DXC_METHOD(build_arguments), DXC_METHOD(read_pdb),
};

static const dxc_method library_methods[] = {
    DXC_UNKNOWN_METHODS,         DXC_METHOD(set_allocator),   DXC_METHOD(slice_blob),
    DXC_METHOD(load_file),       DXC_METHOD(pin_bytes),       DXC_METHOD(copy_bytes),
    DXC_METHOD(adopt_bytes),     DXC_METHOD(create_handler),  DXC_METHOD(create_stream),
    DXC_METHOD(convert_to_utf8), DXC_METHOD(convert_to_wide),
};

static const dxc_class utils_class = {
    {{utils_methods, {&utils_id}}, {library_methods, {&library_id}}}, NULL};

dxc_unknown *dxc_utils_create(void)
{
    return dxc_create(&utils_class, sizeof(dxc_object));
}
