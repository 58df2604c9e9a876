/* A module with an open entry point, for tests of control flow, locals and debug info. */
#ifndef SPVB_TEST_UNIT_SHADER_H
#define SPVB_TEST_UNIT_SHADER_H

#include "harness/spirv.h"

#include <spvb/spvb.h>

typedef struct shader {
    spvb_module *m;
    spvb_id uint_type;
    spvb_id void_type;
    spvb_place memory; /* A Private uint. */
} shader;

/* With no function open. Only the passes that describe code run, so none can repair it. */
shader create_shader(const char *target_env, spvb_debug_level level);

/* A fragment shader for vulkan1.1 with its `main` open. */
shader begin_shader(void);

spvb_id number(shader s, uint32_t value);

/* Values that are known only at run time. */
spvb_id some_number(shader s);
spvb_id some_condition(shader s);

/* Code that has an effect. */
void keep(shader s, spvb_id value);

/* Ends the open function, and returns the text of the valid module. */
const char *end_shader(shader s);

/* The opcodes of all functions without their "Op", and with spaces between them. Those of
 * `some_number`, `some_condition` and `keep` are left out. */
const char *outline(const char *text);

#endif
