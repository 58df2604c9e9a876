/* What the upper layer puts off until the whole module is known. */
#include "builder/hooks.h"

void spvb_finish_upper_layer(spvb_module *module)
{
    if (module->debug) {
        spvb_settle_debug_info(module);
    }
    if (module->flow) {
        spvb_settle_functions(module);
    }
    if (module->stages) {
        spvb_check_locations(module);
        spvb_complete_entry_points(module);
    }
}
