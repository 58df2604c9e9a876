/* This function is alone in its file so that Test/limits/ can link a smaller cap in its place. */
#include "cli/cap.h"

#include "support/limits.h"

spvb_cap tool_cap(void)
{
#ifdef SPVB_SANITIZES_ADDRESSES
    const size_t sanitizer_cost = 4;
#else
    const size_t sanitizer_cost = 1;
#endif

    return (spvb_cap){SPVB_LIMIT_CAP_SECONDS * sanitizer_cost, SPVB_LIMIT_CAP_MIB * sanitizer_cost};
}
