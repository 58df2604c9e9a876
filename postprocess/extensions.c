/* Looks up, adds and removes OpCapability and OpExtension. */
#include "postprocess/extensions.h"

#include <string.h>

/* A "*" in the pattern stands for any rest of the name. */
static bool matches(const char *pattern, const char *name)
{
    size_t length = strcspn(pattern, "*");

    return strncmp(pattern, name, length) == 0 && (pattern[length] || !name[length]);
}

static bool is_listed(const char *const *list, const char *name)
{
    while (*list && !matches(*list, name)) {
        list++;
    }
    return *list != NULL;
}

static spvb_words pack_name(const spvb_pass *pass, const char *extension)
{
    return spvb_pack_string(pass->module, SPVB_NO_WORDS, extension);
}

bool spvb_declares_capability(const spvb_pass *pass, SpvCapability capability)
{
    return spvb_find_declaration(pass->module, SpvOpCapability, SPVB_NO_ID, SPVB_WORDS(capability));
}

bool spvb_declares_extension(const spvb_pass *pass, const char *extension)
{
    return spvb_find_declaration(pass->module, SpvOpExtension, SPVB_NO_ID,
                                 pack_name(pass, extension));
}

bool spvb_denies_extension(const spvb_pass *pass, const char *extension)
{
    const char *const *only = pass->module->only_extensions;

    return is_listed(pass->module->denied_extensions, extension) ||
           (only && !is_listed(only, extension));
}

bool spvb_opts_in(const spvb_pass *pass, const char *extension, SpvCapability capability)
{
    return !spvb_denies_extension(pass, extension) &&
           (spvb_declares_extension(pass, extension) ||
            spvb_declares_capability(pass, capability) ||
            is_listed(pass->module->allowed_extensions, extension));
}

void spvb_require_capability(spvb_pass *pass, SpvCapability capability)
{
    if (!spvb_declares_capability(pass, capability)) {
        spvb_declare(pass->module, SpvOpCapability, SPVB_NO_ID, SPVB_WORDS(capability));
        spvb_note_change(pass, "capabilities added");
    }
}

void spvb_require_extension(spvb_pass *pass, const char *extension)
{
    if (spvb_denies_extension(pass, extension)) {
        spvb_refuse(pass, NULL, "needs %s, which is denied", extension);
    }
    if (!spvb_declares_extension(pass, extension)) {
        spvb_declare(pass->module, SpvOpExtension, SPVB_NO_ID, pack_name(pass, extension));
        spvb_note_change(pass, "extensions added");
    }
}

/* A loaded module may repeat a declaration, so these look at all. */

void spvb_drop_capability(spvb_pass *pass, SpvCapability capability)
{
    SPVB_EACH (pass->module, SPVB_SECTION_CAPABILITIES, each) {
        if (each->opcode == SpvOpCapability && each->operands[0] == (uint32_t)capability) {
            spvb_unlink(pass->module, each);
            spvb_note_change(pass, "capabilities removed");
        }
    }
}

void spvb_drop_extension(spvb_pass *pass, const char *extension)
{
    SPVB_EACH (pass->module, SPVB_SECTION_EXTENSIONS, each) {
        if (each->opcode == SpvOpExtension && matches(extension, spvb_string_at(each, 0))) {
            spvb_unlink(pass->module, each);
            spvb_note_change(pass, "extensions removed");
        }
    }
}
