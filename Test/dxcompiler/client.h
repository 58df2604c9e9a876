/* What the parts of the client share. */
#ifndef SPVB_TEST_DXCOMPILER_CLIENT_H
#define SPVB_TEST_DXCOMPILER_CLIENT_H

#include "interfaces.h"

#include <string.h>
#include <wchar.h>

#define SHADER "float4 main() : SV_Target { return 1; }\n"

/* Ends the program if the condition does not hold. */
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define SUCCEEDS(call) CHECK((call) == 0)
#define RELEASE(object) ((*(object))->release(object))

/* A list of words, and how many it has. */
#define WORDS(...)                                                                                 \
    (const word[]){__VA_ARGS__}, (uint32_t)(sizeof((const word[]){__VA_ARGS__}) / sizeof(word))

typedef struct client {
    create_function *create;
    create2_function *create2;
    utils *helper;
    compiler3 *compiler;
} client;

_Noreturn void fail(const char *file, int line, const char *condition);

unsigned long references_of(void *object);
bool has_interface(void *object, const guid *id);
bool holds(blob *contents, const void *bytes, size_t size);

result *compile(const client *with, const char *source, const word *words, uint32_t count,
                handler *includes);

/* These release the result. */
status status_of(result *compiled);
blob *output_of(result *compiled, int kind);

void check_blobs(const client *with);
void check_includes(const client *with);
void check_compiles(const client *with);
/* What holds for spvb's library, and not for DXC's. */
void check_own_compiles(const client *with);

#endif
