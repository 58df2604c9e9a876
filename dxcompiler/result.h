/* IDxcResult, which extends IDxcOperationResult: a status, and a blob for each kind of output. */
#ifndef SPVB_DXCOMPILER_RESULT_H
#define SPVB_DXCOMPILER_RESULT_H

#include "dxcompiler/object.h"

/* `primary` is the output that IDxcOperationResult gives. NULL if memory ran out. */
dxc_unknown *dxc_result_create(dxc_status status, dxc_output_kind primary);

/* Takes over the blob. `name` is the output's file, or NULL. False if memory ran out, here or for
 * the result or the blob. */
bool dxc_result_add(dxc_unknown *result, dxc_output_kind kind, dxc_unknown *blob, const char *name);

extern const dxc_guid dxc_result_id;

/* Whether it is that, or IDxcOperationResult's. */
bool dxc_is_result_id(const dxc_guid *id);

#endif
