/* The repairs of the pass `blocks` that need a function's control flow graph, in their order. */
#ifndef SPVB_POSTPROCESS_BLOCKS_REPAIRS_H
#define SPVB_POSTPROCESS_BLOCKS_REPAIRS_H

#include "analysis/cfg.h"
#include "postprocess/pass.h"

void spvb_drop_dead_code(spvb_pass *pass, spvb_cfg *cfg);
void spvb_close_blocks(spvb_pass *pass, spvb_cfg *cfg);
void spvb_order_blocks(spvb_pass *pass, spvb_cfg *cfg);

#endif
