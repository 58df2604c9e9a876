/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_resources(spvb_pass *pass)
{
    (void)pass;
}
