/* The binary interface of DXC's library, in C. An object is a pointer to a pointer to a table of
 * functions, each of which takes the object first. Only the tables that spvb calls are typed here:
 * those that it fills are beside their functions, in the interface's order. */
#ifndef SPVB_DXCOMPILER_INTERFACE_H
#define SPVB_DXCOMPILER_INTERFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define DXC_CALL __stdcall
typedef int dxc_bool;
#else
#define DXC_CALL
typedef bool dxc_bool;
#endif

/* An HRESULT. It is a failure if its highest bit is set. */
typedef uint32_t dxc_status;

#define DXC_OK 0u
#define DXC_NOT_IMPLEMENTED 0x80004001u
#define DXC_NO_INTERFACE 0x80004002u
#define DXC_NULL_POINTER 0x80004003u
#define DXC_FAILED 0x80004005u
#define DXC_FILE_NOT_FOUND 0x80070002u
#define DXC_ACCESS_DENIED 0x80070005u
#define DXC_OUT_OF_MEMORY 0x8007000eu
#define DXC_INVALID_ARGUMENT 0x80070057u
#define DXC_NO_TRANSLATION 0x80070459u

static inline bool dxc_has_failed(dxc_status status)
{
    return status >> 31;
}

typedef struct dxc_guid {
    uint32_t first;
    uint16_t second;
    uint16_t third;
    uint8_t rest[8];
} dxc_guid;

/* clang-format off */
#define DXC_GUID(first, second, third, fourth, fifth)                                              \
    {0x##first, 0x##second, 0x##third,                                                             \
     {0x##fourth >> 8, 0x##fourth & 0xff, 0x##fifth##ull >> 40, 0x##fifth##ull >> 32 & 0xff,       \
      0x##fifth##ull >> 24 & 0xff, 0x##fifth##ull >> 16 & 0xff, 0x##fifth##ull >> 8 & 0xff,        \
      0x##fifth##ull & 0xff}}
/* clang-format on */

enum {
    /* Stands for the system's own. spvb reads a byte-order mark, and otherwise UTF-8. */
    DXC_PAGE_DEFAULT = 0,
    DXC_PAGE_UTF16 = 1200,
    DXC_PAGE_UTF32 = 12000,
    DXC_PAGE_UTF8 = 65001,
    DXC_PAGE_WIDE = sizeof(wchar_t) == 2 ? DXC_PAGE_UTF16 : DXC_PAGE_UTF32,
};

/* DxcBuffer */
typedef struct dxc_buffer {
    const void *bytes;
    size_t size;
    uint32_t code_page;
} dxc_buffer;

/* DxcDefine. The value may be NULL. */
typedef struct dxc_define {
    const wchar_t *name;
    const wchar_t *value;
} dxc_define;

/* DXC_OUT_KIND, as far as spvb has them. */
typedef enum dxc_output_kind {
    DXC_OUTPUT_NONE = 0,
    DXC_OUTPUT_OBJECT = 1,
    DXC_OUTPUT_ERRORS = 2,
    DXC_OUTPUT_HASH = 4,
    DXC_OUTPUT_HLSL = 6,
    DXC_OUTPUT_TEXT = 7,
    DXC_OUTPUT_REMARKS = 11,
    DXC_OUTPUT_KINDS
} dxc_output_kind;

/* A pointer to any interface, ours or the caller's. */
typedef struct dxc_unknown {
    const void *table;
} dxc_unknown;

/* The functions of `object`, which has the interface that dxc_NAME_table describes. */
#define DXC_TABLE(name, object) ((const dxc_##name##_table *)(object)->table)

/* IUnknown, with which every table starts. */
typedef struct dxc_unknown_table {
    dxc_status(DXC_CALL *query)(dxc_unknown *self, const dxc_guid *id, void **found);
    unsigned long(DXC_CALL *add_reference)(dxc_unknown *self);
    unsigned long(DXC_CALL *release)(dxc_unknown *self);
} dxc_unknown_table;

/* IDxcBlob, and then IDxcBlobEncoding. */
typedef struct dxc_blob_table {
    dxc_unknown_table unknown;
    const void *(DXC_CALL *bytes)(dxc_unknown *self);
    size_t(DXC_CALL *size)(dxc_unknown *self);
    dxc_status(DXC_CALL *encoding)(dxc_unknown *self, dxc_bool *is_known, uint32_t *code_page);
} dxc_blob_table;

/* IDxcIncludeHandler */
typedef struct dxc_handler_table {
    dxc_unknown_table unknown;
    dxc_status(DXC_CALL *load)(dxc_unknown *self, const wchar_t *path, dxc_unknown **blob);
} dxc_handler_table;

/* The start of IMalloc. */
typedef struct dxc_allocator_table {
    dxc_unknown_table unknown;
    void *(DXC_CALL *allocate)(dxc_unknown *self, size_t size);
    void *(DXC_CALL *reallocate)(dxc_unknown *self, void *bytes, size_t size);
    void(DXC_CALL *free)(dxc_unknown *self, void *bytes);
} dxc_allocator_table;

#endif
