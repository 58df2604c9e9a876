#include "dxcompiler/object.h"

#include <stdlib.h>
#include <string.h>

static const dxc_guid unknown_id = DXC_GUID(00000000, 0000, 0000, c000, 000000000046);

dxc_unknown *dxc_create(const dxc_class *type, size_t size)
{
    dxc_object *object = calloc(1, size);

    if (!object) {
        return NULL;
    }
    for (size_t i = 0; i < DXC_MOST_FACES; i++) {
        object->faces[i] = (struct dxc_face){{type->faces[i].table}, object};
    }
    object->type = type;
    spvb_counter_add(&object->references, 1);
    return &object->faces[0].pointer;
}

void *dxc_object_of(dxc_unknown *face)
{
    return ((struct dxc_face *)face)->owner;
}

bool dxc_is_same_id(const dxc_guid *id, const dxc_guid *other)
{
    return id && other && memcmp(id, other, sizeof *id) == 0;
}

static dxc_unknown *find_face(dxc_object *object, const dxc_guid *id)
{
    for (size_t face = 0; face < DXC_MOST_FACES; face++) {
        for (size_t i = 0; i < DXC_MOST_IDS_OF_FACE; i++) {
            if (dxc_is_same_id(id, object->type->faces[face].ids[i])) {
                return &object->faces[face].pointer;
            }
        }
    }
    return dxc_is_same_id(id, &unknown_id) ? &object->faces[0].pointer : NULL;
}

dxc_status DXC_CALL dxc_query_method(dxc_unknown *self, const dxc_guid *id, void **found)
{
    if (!found) {
        return DXC_NULL_POINTER;
    }
    *found = dxc_retain(find_face(dxc_object_of(self), id));
    return *found ? DXC_OK : DXC_NO_INTERFACE;
}

unsigned long DXC_CALL dxc_add_reference_method(dxc_unknown *self)
{
    dxc_object *object = dxc_object_of(self);

    return (unsigned long)spvb_counter_add(&object->references, 1);
}

unsigned long DXC_CALL dxc_release_method(dxc_unknown *self)
{
    dxc_object *object = dxc_object_of(self);
    long left = spvb_counter_add(&object->references, -1);

    if (!left) {
        if (object->type->finish) {
            object->type->finish(object);
        }
        free(object);
    }
    return (unsigned long)left;
}

dxc_status dxc_query(dxc_unknown *object, const dxc_guid *id, dxc_unknown **found)
{
    void *face = NULL;
    dxc_status status = DXC_TABLE(unknown, object)->query(object, id, &face);

    *found = dxc_has_failed(status) ? NULL : face;
    return status;
}

dxc_unknown *dxc_retain(dxc_unknown *object)
{
    if (object) {
        DXC_TABLE(unknown, object)->add_reference(object);
    }
    return object;
}

void dxc_release(dxc_unknown *object)
{
    if (object) {
        DXC_TABLE(unknown, object)->release(object);
    }
}

dxc_status dxc_deliver_as(dxc_unknown *object, const dxc_guid *id, dxc_unknown **destination)
{
    dxc_status status =
        object && destination ? dxc_query(object, id, destination) : dxc_deliver(NULL, destination);

    dxc_release(object);
    return status;
}

dxc_status dxc_deliver(dxc_unknown *object, dxc_unknown **destination)
{
    if (!destination) {
        dxc_release(object);
        return DXC_NULL_POINTER;
    }
    *destination = object;
    return object ? DXC_OK : DXC_OUT_OF_MEMORY;
}
