/* spvb under the name dxc: `spvb compile` with DXC's defaults and demands. */
#ifndef SPVB_CLI_DXC_H
#define SPVB_CLI_DXC_H

#include "cli/command.h"

/* Takes the arguments after the program's name, and returns the exit status. */
int run_as_dxc(invocation call, const char *const *given);

#endif
