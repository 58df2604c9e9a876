/* The cap on what glslang and SPIRV-Tools may take for one input. */
#ifndef SPVB_CLI_CAP_H
#define SPVB_CLI_CAP_H

#include "platform/cap.h"

spvb_cap tool_cap(void);

#endif
