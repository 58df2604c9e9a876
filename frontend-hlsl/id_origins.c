/* Remembers which source each id came from, so that an error of the builder has a place. */
#include "frontend-hlsl/unit.h"

#include <spvb/edit.h>

void spvb_hlsl_note_origin(hlsl_unit *unit, const spvb_module *module, hlsl_span span)
{
    if (!span.start || spvb_error(module) != SPVB_OK) {
        return;
    }
    hlsl_id_origin origin = {spvb_id_bound(module), span};
    if (unit->origins.count && SPVB_LAST(&unit->origins).first == origin.first) {
        unit->origins.count--;
    }
    SPVB_PUSH(&unit->arena, &unit->origins, origin);
}

hlsl_span spvb_hlsl_origin_of(const hlsl_unit *unit, spvb_id id)
{
    uint32_t count = unit->origins.count;

    while (id && count > 1 && unit->origins.items[count - 1].first > id) {
        count--;
    }
    return count ? unit->origins.items[count - 1].span : (hlsl_span){0};
}
