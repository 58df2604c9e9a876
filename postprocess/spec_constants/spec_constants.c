/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_spec_constants(spvb_pass *pass)
{
    (void)pass;
}
