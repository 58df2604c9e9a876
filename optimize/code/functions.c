/* Optimizes the bodies of functions. */
#include "optimize/optimize.h"

void spvb_optimize_functions(spvb_pass *pass, unsigned goals)
{
    (void)pass;
    (void)goals;
}
