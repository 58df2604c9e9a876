/* What all of the library's objects share: their interfaces, and a count of references. */
#ifndef SPVB_DXCOMPILER_OBJECT_H
#define SPVB_DXCOMPILER_OBJECT_H

#include "dxcompiler/interface.h"
#include "platform/counter.h"

enum {
    DXC_MOST_FACES = 3,
    DXC_MOST_IDS_OF_FACE = 3
};

/* One table of an object's functions, and the interfaces that it serves: an interface's table
 * starts with that of the one it extends. */
typedef struct dxc_face_type {
    const void *table;
    const dxc_guid *ids[DXC_MOST_IDS_OF_FACE];
} dxc_face_type;

typedef struct dxc_class {
    /* The first is the object's identity, as an IUnknown. */
    dxc_face_type faces[DXC_MOST_FACES];
    /* Frees what the object owns. May be NULL. */
    void (*finish)(void *object);
} dxc_class;

/* The first member of every object. */
typedef struct dxc_object {
    struct dxc_face {
        dxc_unknown pointer;
        struct dxc_object *owner;
    } faces[DXC_MOST_FACES];
    const dxc_class *type;
    spvb_counter references;
} dxc_object;

/* An entry of a table that only the library's users call. */
typedef void (*dxc_method)(void);
#define DXC_METHOD(function) ((dxc_method)(function))

dxc_status DXC_CALL dxc_query_method(dxc_unknown *self, const dxc_guid *id, void **found);
unsigned long DXC_CALL dxc_add_reference_method(dxc_unknown *self);
unsigned long DXC_CALL dxc_release_method(dxc_unknown *self);

#define DXC_UNKNOWN_METHODS                                                                        \
    DXC_METHOD(dxc_query_method), DXC_METHOD(dxc_add_reference_method),                            \
        DXC_METHOD(dxc_release_method)

/* A zeroed object of `size` bytes with one reference, or NULL if memory ran out. */
dxc_unknown *dxc_create(const dxc_class *type, size_t size);

/* The object behind any of its interfaces. */
void *dxc_object_of(dxc_unknown *face);

bool dxc_is_same_id(const dxc_guid *id, const dxc_guid *other);

/* These three work on the caller's objects too. The last two take NULL. */
dxc_status dxc_query(dxc_unknown *object, const dxc_guid *id, dxc_unknown **found);
dxc_unknown *dxc_retain(dxc_unknown *object);
void dxc_release(dxc_unknown *object);

/* Gives a new object to the caller, who asked for `id`. NULL means that memory ran out. */
dxc_status dxc_deliver_as(dxc_unknown *object, const dxc_guid *id, dxc_unknown **destination);

/* The same for a caller who gets the object's first interface. */
dxc_status dxc_deliver(dxc_unknown *object, dxc_unknown **destination);

#endif
