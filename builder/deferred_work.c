/* What the upper layer defers until the whole module is known. spvb_apply_edits calls this. */
#include "builder/debug/hooks.h"
#include "builder/flow/functions.h"
#include "builder/stages/stages.h"

void spvb_do_deferred_work(spvb_module *module)
{
    if (module->debug) {
        spvb_finish_debug_info(module);
    }
    if (module->types) {
        spvb_remove_unsized_structs(module);
    }
    if (module->flow) {
        spvb_finish_functions(module);
    }
    if (module->stages) {
        spvb_check_locations(module);
        spvb_complete_entry_points(module);
    }
    if (module->stages && module->stages->needs_size_built_in) {
        spvb_add_size_built_in(module);
    }
}
