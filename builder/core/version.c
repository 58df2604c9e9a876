/* The library's version. */
#include <spvb/base.h>

uint32_t spvb_version(void)
{
    return SPVB_VERSION;
}
