/* OpTranspose and the products of matrices, written out for types that SPIR-V has none for. */
#ifndef SPVB_POSTPROCESS_MATRICES_PRODUCTS_H
#define SPVB_POSTPROCESS_MATRICES_PRODUCTS_H

#include "postprocess/split/split.h"

/* SPVB_NO_ID for any other operation. */
spvb_id spvb_write_out_product(spvb_split *split, const spvb_operation *operation);

#endif
