/* The classes that DxcCreateInstance makes, but for the list of arguments. NULL if memory ran out.
 */
#ifndef SPVB_DXCOMPILER_CLASSES_H
#define SPVB_DXCOMPILER_CLASSES_H

#include "dxcompiler/object.h"

extern const dxc_guid dxc_compiler_class_id;
dxc_unknown *dxc_compiler_create(void);

extern const dxc_guid dxc_utils_class_id;
dxc_unknown *dxc_utils_create(void);

#endif
