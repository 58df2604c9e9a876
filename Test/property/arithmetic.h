/* What each operation computes, in plain C. */
#ifndef SPVB_TEST_PROPERTY_ARITHMETIC_H
#define SPVB_TEST_PROPERTY_ARITHMETIC_H

#include "property/program.h"

/* Fills `result` from the operands' values, for any operation that is no place and does not branch.
 * False if the result is undefined or would not be exact. */
bool compute(const expression *node, cell *const *operands, cell *result);

#endif
