/* Stands for the real DXC. Each call that may be handed over answers with a status of its own. */
#include "interfaces.h"

#include <string.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED
#endif

static unsigned long CALL release(void *self)
{
    (void)self;
    return 1;
}

static status CALL compile(void *self, const buffer *source, const word *words, uint32_t count,
                           handler *includes, const guid *id, result **made)
{
    (void)self, (void)source, (void)words, (void)includes, (void)id, (void)made;
    return 0xc0 + count;
}

static status CALL disassemble(void *self, const buffer *object, const guid *id, result **made)
{
    (void)self, (void)object, (void)id, (void)made;
    return 0xd0;
}

static status CALL reflect(void *self, const buffer *container, const guid *id, unknown **made)
{
    (void)self, (void)container, (void)id, (void)made;
    return 0xe0;
}

/* NOLINTBEGIN(readability-identifier-naming) */
EXPORTED create_function DxcCreateInstance;

status CALL DxcCreateInstance(const guid *type, const guid *id, void *made)
{
    static const struct compiler3_table compiler_functions = {
        .release = release, .compile = compile, .disassemble = disassemble};
    static const struct utils_table utils_functions = {.release = release, .reflect = reflect};
    static const void *objects[] = {&compiler_functions, &utils_functions};

    (void)id;
    *(const void **)made = (const void *)&objects[memcmp(type, utils_class(), sizeof *type) == 0];
    return 0;
}
/* NOLINTEND(readability-identifier-naming) */
