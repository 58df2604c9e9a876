/* Picks a subcommand's rows from the flag table, and prints them for --help. */
#include "cli/help/help.h"

#include <stdio.h>
#include <string.h>

option_list list_options(spvb_arena *arena, spvb_flag_user user)
{
    option_list list = {0};

    for (const spvb_flag *flag = spvb_flag_table; flag->about.name; flag++) {
        if ((flag->users & user) && flag->about.help) {
            SPVB_PUSH(arena, &list, flag);
        }
    }
    return list;
}

bool is_joined(const spvb_flag *option)
{
    const char *name = option->about.name;

    return *option->about.values && strchr("=-", name[strlen(name) - 1]);
}

bool starts_hlsl_flags(option_list list, uint32_t index)
{
    return index && (list.items[index]->users & ~list.items[index - 1]->users & SPVB_ONLY_HLSL);
}

const char *option_synopsis(spvb_arena *arena, const spvb_flag *option)
{
    bool has_space = *option->about.values && !is_joined(option);

    return format_text(arena, "%s%s%s", option->about.name, has_space ? " " : "",
                       option->about.values);
}

void print_options(spvb_arena *arena, spvb_flag_user id)
{
    enum {
        HELP_COLUMN = 26
    };
    option_list list = list_options(arena, id);

    for (uint32_t i = 0; i < list.count; i++) {
        const spvb_flag *option = list.items[i];
        if (starts_hlsl_flags(list, i)) {
            puts("\n" HLSL_FLAGS_HEADING);
        }
        int width = printf("  %s", option_synopsis(arena, option));
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->about.help);
    }
}
