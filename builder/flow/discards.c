/* A discard in a loop's continuing part.
 *
 * Every path through a continue construct must reach the back edge (2.11), so no terminator such as
 * OpKill may stand there. But it may stand in a function that is called from there. */
#include "builder/flow/body.h"

#include <spvb/types.h>

/* Each caller has a function of its own, since the pass `interlocks` may add to it. */
void spvb_discard_by_call(spvb_module *module, spvb_body *body)
{
    if (!body->discarder) {
        body->discarder = spvb_declare_function(module, "discard", spvb_type_void(module), NULL, 0);
        spvb_open_body(module, body->discarder);
        spvb_discard(module);
        spvb_function_end(module);
    }
    spvb_call(module, body->discarder, NULL, 0);
}
