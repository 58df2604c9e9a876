/* Under the mode ArithmeticPoisonKHR, a division by zero or a conversion out of range gives poison,
 * which is harmless until it is used. Without the mode they are undefined behaviour, so a module
 * that loses it needs guards. */
#ifndef SPVB_POSTPROCESS_FREEZE_GUARDS_H
#define SPVB_POSTPROCESS_FREEZE_GUARDS_H

#include "postprocess/pass.h"

void spvb_guard_arithmetic(spvb_pass *pass);

#endif
