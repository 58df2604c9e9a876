/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_pointers(spvb_pass *pass)
{
    (void)pass;
}
