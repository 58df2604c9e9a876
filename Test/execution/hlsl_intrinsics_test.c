/* Every intrinsic and method of HLSL, in the groups of intrinsics/. The last group fails for a row
 * of the frontend's tables that the others have not called, and so it fails if they are filtered
 * out. */
#include "execution/intrinsics/probes.h"

int main(void)
{
    int (*const groups[])(void) = {test_maths,    test_bits,    test_waves, test_atomics,
                                   test_textures, test_buffers, test_rays,  test_stages,
                                   test_patterns, test_coverage};
    int failures = 0;

    for (size_t i = 0; i < SPVB_COUNT_OF(groups); i++) {
        failures += groups[i]();
    }
    return failures != 0;
}
