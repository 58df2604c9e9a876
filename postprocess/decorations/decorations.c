/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_decorations(spvb_pass *pass)
{
    (void)pass;
}
