/* OpTranspose and the products, expanded into vector code for matrices that become arrays. */
#ifndef SPVB_POSTPROCESS_MATRICES_PRODUCTS_H
#define SPVB_POSTPROCESS_MATRICES_PRODUCTS_H

#include "postprocess/split/split.h"

/* SPVB_NO_ID for any other operation. */
spvb_id spvb_expand_product(spvb_split *split, const spvb_operation *operation);

#endif
