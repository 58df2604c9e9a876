/* Under ArithmeticPoisonKHR some operations give harmless poison. Without that mode they would
 * have undefined behaviour, so code that loses it has to be guarded. */
#ifndef SPVB_POSTPROCESS_FREEZE_GUARDS_H
#define SPVB_POSTPROCESS_FREEZE_GUARDS_H

#include "postprocess/pass.h"

void spvb_guard_arithmetic(spvb_pass *pass);

#endif
