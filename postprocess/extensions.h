/* The capabilities and extensions that a module declares, and those its options allow or deny. */
#ifndef SPVB_POSTPROCESS_EXTENSIONS_H
#define SPVB_POSTPROCESS_EXTENSIONS_H

#include "postprocess/pass.h"

bool spvb_declares_capability(const spvb_pass *pass, SpvCapability capability);
bool spvb_declares_extension(const spvb_pass *pass, const char *extension);
bool spvb_denies_extension(const spvb_pass *pass, const char *extension);

/* Whether an opt-in extension is on: not denied, and either declared, by itself or by its
 * capability, or allowed. */
bool spvb_opts_in(const spvb_pass *pass, const char *extension, SpvCapability capability);

/* These declare or remove if need be, and note the change for the report. To require a denied
 * extension is a refusal. */
void spvb_require_capability(spvb_pass *pass, SpvCapability capability);
void spvb_require_extension(spvb_pass *pass, const char *extension);
void spvb_drop_capability(spvb_pass *pass, SpvCapability capability);

/* `extension` may end in "*", as in the options. */
void spvb_drop_extension(spvb_pass *pass, const char *extension);

#endif
