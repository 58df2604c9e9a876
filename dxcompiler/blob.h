/* Blobs: bytes with a count of references. A function that makes one gives NULL if memory ran out.
 *
 * A blob's interfaces depend on its contents. Plain bytes are an IDxcBlob. With a code page, even
 * an unknown one, they are an IDxcBlobEncoding. Text that ends in NUL is an IDxcBlobUtf8 or an
 * IDxcBlobWide too. */
#ifndef SPVB_DXCOMPILER_BLOB_H
#define SPVB_DXCOMPILER_BLOB_H

#include "dxcompiler/object.h"

/* Two code pages of our own: for plain bytes, and for text whose code page nobody has given. */
#define DXC_PAGE_NONE UINT32_MAX
#define DXC_PAGE_UNKNOWN (UINT32_MAX - 1)

/* Copies the bytes as they are. */
dxc_unknown *dxc_blob_copy(dxc_buffer contents);

/* Copies them, and ends text in UTF-8 or wchar_t with a NUL. */
dxc_unknown *dxc_blob_copy_text(dxc_buffer contents);

/* Keeps `keeper` alive as long as the blob, unless it is NULL. */
dxc_unknown *dxc_blob_borrow(dxc_buffer contents, dxc_unknown *keeper);

/* The blob gives the bytes back to `allocator`, an IMalloc. */
dxc_unknown *dxc_blob_adopt(dxc_buffer contents, dxc_unknown *allocator);

/* A string in UTF-8 as a blob in DXC_PAGE_UTF8 or DXC_PAGE_WIDE. */
dxc_unknown *dxc_blob_of_string(const char *string, uint32_t code_page);

/* These two take the caller's blobs too. */
dxc_buffer dxc_blob_contents(dxc_unknown *blob);
dxc_status dxc_blob_convert(dxc_unknown *blob, uint32_t code_page, dxc_unknown **converted);

#endif
