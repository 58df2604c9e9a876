/* Describes the shader that is built into this program. A real one would hand it to Vulkan. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "shaders/post/histogram.comp.h"

int main(void)
{
    uint32_t header[2];

    memcpy(header, shaders_post_histogram_comp, sizeof header);
    printf("histogram.comp: SPIR-V %u.%u, %zu bytes\n", header[1] >> 16, header[1] >> 8 & 0xff,
           sizeof shaders_post_histogram_comp);
    return header[0] == 0x07230203 ? 0 : 1;
}
