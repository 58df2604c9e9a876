#include "dxcompiler/result.h"

#include "dxcompiler/blob.h"

static const dxc_guid operation_result_id = DXC_GUID(cedb484a, d4e9, 445a, b991, ca21ca157dc2);
const dxc_guid dxc_result_id = DXC_GUID(58346cda, dde7, 4497, 9461, 6f87af5e0659);

typedef struct result_object {
    dxc_object object;
    dxc_status status;
    dxc_output_kind primary;
    dxc_unknown *blobs[DXC_OUTPUT_KINDS];
    dxc_unknown *names[DXC_OUTPUT_KINDS];
} result_object;

static dxc_status DXC_CALL get_status(dxc_unknown *self, dxc_status *status)
{
    const result_object *result = dxc_object_of(self);

    if (!status) {
        return DXC_INVALID_ARGUMENT;
    }
    *status = result->status;
    return DXC_OK;
}

static dxc_status share(const result_object *result, dxc_output_kind kind, dxc_unknown **blob)
{
    if (!blob) {
        return DXC_INVALID_ARGUMENT;
    }
    *blob = dxc_retain(result->blobs[kind]);
    return DXC_OK;
}

static dxc_status DXC_CALL get_result(dxc_unknown *self, dxc_unknown **blob)
{
    const result_object *result = dxc_object_of(self);

    return share(result, result->primary, blob);
}

static dxc_status DXC_CALL get_errors(dxc_unknown *self, dxc_unknown **blob)
{
    return share(dxc_object_of(self), DXC_OUTPUT_ERRORS, blob);
}

static dxc_bool DXC_CALL has_output(dxc_unknown *self, uint32_t kind)
{
    const result_object *result = dxc_object_of(self);

    return kind < DXC_OUTPUT_KINDS && result->blobs[kind];
}

static dxc_status DXC_CALL get_output(dxc_unknown *self, uint32_t kind, const dxc_guid *id,
                                      dxc_unknown **blob, dxc_unknown **name)
{
    const result_object *result = dxc_object_of(self);

    if (!blob || !has_output(self, kind)) {
        return DXC_INVALID_ARGUMENT;
    }
    dxc_status status = dxc_query(result->blobs[kind], id, blob);
    if (name) {
        *name = *blob ? dxc_retain(result->names[kind]) : NULL;
    }
    return status;
}

static uint32_t DXC_CALL get_output_by_index(dxc_unknown *self, uint32_t index)
{
    for (uint32_t kind = 0; kind < DXC_OUTPUT_KINDS; kind++) {
        if (has_output(self, kind) && index-- == 0) {
            return kind;
        }
    }
    return DXC_OUTPUT_NONE;
}

static uint32_t DXC_CALL count_outputs(dxc_unknown *self)
{
    uint32_t count = 0;

    while (get_output_by_index(self, count) != DXC_OUTPUT_NONE) {
        count++;
    }
    return count;
}

static uint32_t DXC_CALL get_primary_kind(dxc_unknown *self)
{
    const result_object *result = dxc_object_of(self);

    return result->primary;
}

static void finish(void *object)
{
    result_object *result = object;

    for (size_t i = 0; i < DXC_OUTPUT_KINDS; i++) {
        dxc_release(result->blobs[i]);
        dxc_release(result->names[i]);
    }
}

static const dxc_method methods[] = {
    DXC_UNKNOWN_METHODS,       DXC_METHOD(get_status),          DXC_METHOD(get_result),
    DXC_METHOD(get_errors),    DXC_METHOD(has_output),          DXC_METHOD(get_output),
    DXC_METHOD(count_outputs), DXC_METHOD(get_output_by_index), DXC_METHOD(get_primary_kind),
};

static const dxc_class result_class = {{{methods, {&operation_result_id, &dxc_result_id}}}, finish};

dxc_unknown *dxc_result_create(dxc_status status, dxc_output_kind primary)
{
    dxc_unknown *made = dxc_create(&result_class, sizeof(result_object));

    if (made) {
        result_object *result = dxc_object_of(made);
        result->status = status;
        result->primary = primary;
    }
    return made;
}

bool dxc_result_add(dxc_unknown *result, dxc_output_kind kind, dxc_unknown *blob, const char *name)
{
    if (!result) {
        dxc_release(blob);
        return false;
    }
    result_object *object = dxc_object_of(result);
    object->blobs[kind] = blob;
    object->names[kind] = name ? dxc_blob_of_string(name, DXC_PAGE_WIDE) : NULL;
    return blob && (!name || object->names[kind]);
}

bool dxc_is_result_id(const dxc_guid *id)
{
    return dxc_is_same_id(id, &operation_result_id) || dxc_is_same_id(id, &dxc_result_id);
}
