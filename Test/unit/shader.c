#include "shader.h"

#include <string.h>

shader create_shader(const char *target_env, spvb_debug_level level)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_env;
    options.passes = "interface,forward-refs,capabilities";
    shader s = {.m = spvb_module_create(&options)};
    spvb_debug_info(s.m, level, SpvSourceLanguageHLSL, 600);
    s.uint_type = spvb_type_uint(s.m, 32);
    s.void_type = spvb_type_void(s.m);
    s.memory = spvb_variable(s.m, NULL, SpvStorageClassPrivate, s.uint_type, SPVB_NO_ID);
    return s;
}

shader begin_shader(void)
{
    shader s = create_shader("vulkan1.1", SPVB_DEBUG_NAMES);

    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    return s;
}

spvb_id number(shader s, uint32_t value)
{
    return spvb_constant_uint(s.m, s.uint_type, value);
}

spvb_id some_number(shader s)
{
    return spvb_load(s.m, s.memory);
}

spvb_id some_condition(shader s)
{
    return spvb_less(s.m, some_number(s), number(s, 7));
}

void keep(shader s, spvb_id value)
{
    spvb_store(s.m, s.memory, value);
}

const char *end_shader(shader s)
{
    spvb_function_end(s.m);
    return disassemble(finish_module(s.m));
}

const char *outline(const char *text)
{
    spvb_text list = {0};

    for (const char *each = strstr(text, "OpLabel"); each; each = strstr(each, "Op")) {
        each += 2;
        int length = (int)strcspn(each, " \n");
        if (!strstr(" Load Store ULessThan FunctionEnd ", format_text(" %.*s ", length, each))) {
            spvb_text_print(test_arena(), &list, "%s%.*s", list.count ? " " : "", length, each);
        }
    }
    return spvb_text_string(&list);
}
