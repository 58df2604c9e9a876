#include "flags/request.h"

#include "flags/flags.h"

#include <limits.h>

enum {
    /* Marks that no flag has chosen an optimization level. */
    NO_LEVEL = INT_MAX
};

spvb_shader spvb_shader_of_flags(const spvb_flag_values *values, const char *name)
{
    spvb_shader shader = values->shader;

    shader.size = sizeof shader;
    shader.name = name;
    shader.defines = values->hlsl.defines.items;
    shader.include_folders = values->hlsl.include_folders.items;
    shader.hlsl_flags = values->hlsl_flags.items;
    if (values->hlsl.profile) {
        shader.stage = values->hlsl.profile;
        shader.language = SPVB_LANGUAGE_HLSL;
    }
    return shader;
}

spvb_options spvb_options_of_flags(const spvb_flag_values *values)
{
    spvb_options options = values->module;

    options.size = sizeof options;
    options.allow_extensions = values->allowed_extensions.items;
    options.deny_extensions = values->denied_extensions.items;
    return options;
}

bool spvb_asks_for_spirv(const char *const *words)
{
    size_t values_left = 0;

    for (; *words; words++) {
        const char *joined = NULL;
        const spvb_flag *flag =
            values_left ? NULL : spvb_find_flag(*words, SPVB_FOR_COMPILE, &joined);

        if (flag && strcmp(flag->about.name, "-spirv") == 0) {
            return true;
        }
        values_left -= values_left > 0;
        values_left += flag && !joined ? spvb_flag_value_count(flag) : 0;
    }
    return false;
}

spvb_flag_values spvb_dxc_flag_values(void)
{
    return (spvb_flag_values){.request.optimization = NO_LEVEL,
                              .shader.language = SPVB_LANGUAGE_HLSL};
}

/* In DXC -Oconfig takes the place of the level, and -fcgl stops before the optimizer. */
void spvb_choose_dxc_level(spvb_flag_values *values)
{
    bool skips_optimizer = values->hlsl.optimizer_passes || values->stops_before_optimizer ||
                           values->only_preprocesses || values->only_lists_sources;

    if (values->request.optimization == NO_LEVEL) {
        values->request.optimization =
            skips_optimizer ? SPVB_OPTIMIZE_NOTHING : SPVB_OPTIMIZE_SPEED;
    }
}
