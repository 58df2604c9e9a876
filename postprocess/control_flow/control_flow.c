/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_control_flow(spvb_pass *pass)
{
    (void)pass;
}
