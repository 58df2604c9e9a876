/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_scalars(spvb_pass *pass)
{
    (void)pass;
}
