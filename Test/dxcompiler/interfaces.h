/* DXC's interfaces as a client declares them, apart from the library's own declarations. */
#ifndef SPVB_TEST_DXCOMPILER_INTERFACES_H
#define SPVB_TEST_DXCOMPILER_INTERFACES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define CALL __stdcall
typedef int truth;
#else
#define CALL
typedef bool truth;
#endif

#define NOT_IMPLEMENTED 0x80004001u
#define NO_INTERFACE 0x80004002u
#define FAILURE 0x80004005u
#define INVALID_ARGUMENT 0x80070057u

enum {
    UTF8 = 65001,
    UTF16 = 1200,
    WIDE = sizeof(wchar_t) == 2 ? UTF16 : 12000,
    OBJECT = 1,
    ERRORS = 2,
    PDB = 3,
    HASH = 4,
    HLSL = 6,
    TEXT = 7
};

typedef uint32_t status;
typedef const wchar_t *word;

typedef struct guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} guid;

typedef struct buffer {
    const void *bytes;
    size_t size;
    uint32_t code_page;
} buffer;

typedef struct define {
    word name, value;
} define;

/* An interface is a pointer to its table, so a function's own is `(*self)->function`. */
#define UNKNOWN                                                                                    \
    status(CALL *query)(void *self, const guid *id, void *found);                                  \
    unsigned long(CALL * add_reference)(void *self);                                               \
    unsigned long(CALL * release)(void *self)

typedef const struct unknown_table {
    UNKNOWN;
} * unknown;

typedef const struct blob_table {
    UNKNOWN;
    const void *(CALL *bytes)(void *self);
    size_t(CALL *size)(void *self);
    status(CALL *encoding)(void *self, truth *is_known, uint32_t *code_page);
    const void *(CALL *string)(void *self);
    size_t(CALL *length)(void *self);
} * blob;

typedef const struct handler_table {
    UNKNOWN;
    status(CALL *load)(void *self, word path, blob **contents);
} * handler;

typedef const struct allocator_table {
    UNKNOWN;
    void *(CALL *allocate)(void *self, size_t size);
    void *(CALL *reallocate)(void *self, void *bytes, size_t size);
    void(CALL *free)(void *self, void *bytes);
} * allocator;

typedef const struct result_table {
    UNKNOWN;
    status(CALL *status)(void *self, status *value);
    status(CALL *result)(void *self, blob **primary);
    status(CALL *errors)(void *self, blob **text);
    truth(CALL *has_output)(void *self, int kind);
    status(CALL *output)(void *self, int kind, const guid *id, blob **contents, blob **name);
    uint32_t(CALL *output_count)(void *self);
    int(CALL *output_at)(void *self, uint32_t index);
    int(CALL *primary)(void *self);
} * result;

typedef const struct arguments_table {
    UNKNOWN;
    const word *(CALL *words)(void *self);
    uint32_t(CALL *count)(void *self);
    status(CALL *add)(void *self, const word *words, uint32_t count);
    status(CALL *add_utf8)(void *self, const char *const *words, uint32_t count);
    status(CALL *add_defines)(void *self, const define *defines, uint32_t count);
} * arguments;

typedef const struct utils_table {
    UNKNOWN;
    status(CALL *slice)(void *self, blob *whole, uint32_t offset, uint32_t size, blob **part);
    status(CALL *pin)(void *self, const void *bytes, uint32_t size, uint32_t page, blob **made);
    status(CALL *move)(void *self, const void *bytes, allocator *owner, uint32_t size,
                       uint32_t page, blob **made);
    status(CALL *copy)(void *self, const void *bytes, uint32_t size, uint32_t page, blob **made);
    status(CALL *load)(void *self, word path, const uint32_t *page, blob **made);
    status(CALL *stream)(void *self, blob *contents, unknown **made);
    status(CALL *default_handler)(void *self, handler **made);
    status(CALL *to_utf8)(void *self, blob *text, blob **made);
    status(CALL *to_wide)(void *self, blob *text, blob **made);
    status(CALL *part)(void *self, const buffer *container, uint32_t kind, void **bytes,
                       uint32_t *size);
    status(CALL *reflect)(void *self, const buffer *container, const guid *id, unknown **made);
    status(CALL *build)(void *self, word name, word entry, word profile, const word *words,
                        uint32_t count, const define *defines, uint32_t define_count,
                        arguments **made);
    status(CALL *read_pdb)(void *self, blob *pdb, blob **hash, blob **container);
} * utils;

typedef const struct library_table {
    UNKNOWN;
    status(CALL *set_allocator)(void *self, allocator *given);
    status(CALL *slice)(void *self, blob *whole, uint32_t offset, uint32_t size, blob **part);
    status(CALL *load)(void *self, word path, const uint32_t *page, blob **made);
    status(CALL *pin)(void *self, const void *bytes, uint32_t size, uint32_t page, blob **made);
    status(CALL *copy)(void *self, const void *bytes, uint32_t size, uint32_t page, blob **made);
    status(CALL *move)(void *self, const void *bytes, allocator *owner, uint32_t size,
                       uint32_t page, blob **made);
    status(CALL *default_handler)(void *self, handler **made);
    status(CALL *stream)(void *self, blob *contents, unknown **made);
    status(CALL *to_utf8)(void *self, blob *text, blob **made);
    status(CALL *to_wide)(void *self, blob *text, blob **made);
} * library;

typedef const struct compiler2_table {
    UNKNOWN;
    status(CALL *compile)(void *self, blob *source, word name, word entry, word profile,
                          const word *words, uint32_t count, const define *defines,
                          uint32_t define_count, handler *includes, result **made);
    status(CALL *preprocess)(void *self, blob *source, word name, const word *words, uint32_t count,
                             const define *defines, uint32_t define_count, handler *includes,
                             result **made);
    status(CALL *disassemble)(void *self, blob *object, blob **text);
    status(CALL *compile_with_debug)(void *self, blob *source, word name, word entry, word profile,
                                     const word *words, uint32_t count, const define *defines,
                                     uint32_t define_count, handler *includes, result **made,
                                     wchar_t **pdb_name, blob **pdb);
} * compiler2;

typedef const struct compiler3_table {
    UNKNOWN;
    status(CALL *compile)(void *self, const buffer *source, const word *words, uint32_t count,
                          handler *includes, const guid *id, result **made);
    status(CALL *disassemble)(void *self, const buffer *object, const guid *id, result **made);
} * compiler3;

typedef const struct version_table {
    UNKNOWN;
    status(CALL *version)(void *self, uint32_t *major, uint32_t *minor);
    status(CALL *flags)(void *self, uint32_t *flags);
} * version_info;

typedef status CALL create_function(const guid *type, const guid *id, void *made);
typedef status CALL create2_function(allocator *given, const guid *type, const guid *id,
                                     void *made);

/* clang-format off */
#define ID(name, first, second, third, ...)                                                        \
    static inline const guid *name(void)                                                           \
    {                                                                                              \
        static const guid id = {first, second, third, {__VA_ARGS__}};                              \
        return &id;                                                                                \
    }

ID(compiler_class, 0x73e22d93, 0xe6ce, 0x47f3, 0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0)
ID(utils_class, 0x6245d6af, 0x66e0, 0x48fd, 0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c)
ID(arguments_class, 0x3e56ae82, 0x224d, 0x470f, 0xa1, 0xa1, 0xfe, 0x30, 0x16, 0xee, 0x9f, 0x9d)
ID(validator_class, 0x8ca3e215, 0xf728, 0x4cf3, 0x8c, 0xdd, 0x88, 0xaf, 0x91, 0x75, 0x87, 0xa1)
ID(unknown_id, 0, 0, 0, 0xc0, 0, 0, 0, 0, 0, 0, 0x46)
ID(blob_id, 0x8ba5fb08, 0x5195, 0x40e2, 0xac, 0x58, 0x0d, 0x98, 0x9c, 0x3a, 0x01, 0x02)
ID(utf8_id, 0x3da636c9, 0xba71, 0x4024, 0xa3, 0x01, 0x30, 0xcb, 0xf1, 0x25, 0x30, 0x5b)
ID(wide_id, 0xa3f84eab, 0x0faa, 0x497e, 0xa3, 0x9c, 0xee, 0x6e, 0xd6, 0x0b, 0x2d, 0x84)
ID(result_id, 0x58346cda, 0xdde7, 0x4497, 0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59)
ID(arguments_id, 0x73effe2a, 0x70dc, 0x45f8, 0x96, 0x90, 0xef, 0xf6, 0x4c, 0x02, 0x42, 0x9d)
ID(utils_id, 0x4605c4cb, 0x2019, 0x492a, 0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f)
ID(library_id, 0xe5204dc7, 0xd18c, 0x4c3c, 0xbd, 0xfb, 0x85, 0x16, 0x73, 0x98, 0x0f, 0xe7)
ID(compiler1_id, 0x8c210bf3, 0x011f, 0x4422, 0x8d, 0x70, 0x6f, 0x9a, 0xcb, 0x8d, 0xb6, 0x17)
ID(compiler2_id, 0xa005a9d9, 0xb8bb, 0x4594, 0xb5, 0xc9, 0x0e, 0x63, 0x3b, 0xec, 0x4d, 0x37)
ID(compiler3_id, 0x228b4687, 0x5a6a, 0x4730, 0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54)
ID(version_id, 0xb04f5b50, 0x2059, 0x4f12, 0xa8, 0xff, 0xa1, 0xe0, 0xcd, 0xe1, 0xcc, 0x7e)
/* clang-format on */

#endif
