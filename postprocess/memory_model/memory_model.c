/* Not written yet. */
#include "postprocess/pass.h"

void spvb_pass_memory_model(spvb_pass *pass)
{
    (void)pass;
}
