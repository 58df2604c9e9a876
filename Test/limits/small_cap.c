/* Takes the place of cli/cap.c in a copy of the program, so that a test meets the cap quickly. */
#include "cli/cap.h"

#include <stdlib.h>

static size_t read_variable(const char *name)
{
    const char *value = getenv(name);

    if (!value) {
        abort();
    }
    return strtoul(value, NULL, 10);
}

spvb_cap tool_cap(void)
{
    return (spvb_cap){read_variable("CAP_SECONDS"), read_variable("CAP_MIB")};
}
