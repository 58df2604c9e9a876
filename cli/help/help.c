/* Gathers a subcommand's options from the two tables that have them, and prints them for --help. */
#include "cli/help/help.h"

#include <spvb/hlsl.h>
#include <stdio.h>
#include <string.h>

static void add_option(spvb_arena *arena, option_list *list, listed_option option)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, option.name) == 0) {
            return;
        }
    }
    option.is_joined = *option.values && strchr("=-", option.name[strlen(option.name) - 1]);
    SPVB_PUSH(arena, list, option);
}

option_list list_options(spvb_arena *arena, command_id id)
{
    option_list list = {0};
    const spvb_hlsl_flag *flag = NULL;

    for (const option_row *row = option_table; row->name; row++) {
        if ((row->commands & id) && row->help) {
            listed_option option = {row->name, row->value_name ? row->value_name : "", row->help,
                                    .value_is = row->value_is, .choices = row->choices};
            add_option(arena, &list, option);
        }
    }
    for (size_t i = 0; id == COMMAND_COMPILE && (flag = spvb_hlsl_flag_at(i)); i++) {
        if (flag->help) {
            listed_option option = {flag->name, flag->values, flag->help, .is_hlsl_flag = true};
            add_option(arena, &list, option);
        }
    }
    return list;
}

const char *option_synopsis(spvb_arena *arena, const listed_option *option)
{
    bool has_space = *option->values && !option->is_joined;

    return format_text(arena, "%s%s%s", option->name, has_space ? " " : "", option->values);
}

void print_options(spvb_arena *arena, command_id id)
{
    enum {
        HELP_COLUMN = 26
    };
    option_list list = list_options(arena, id);

    for (uint32_t i = 0; i < list.count; i++) {
        const listed_option *option = &list.items[i];
        if (option->is_hlsl_flag && !option[-1].is_hlsl_flag) {
            puts("\n" HLSL_FLAGS_HEADING);
        }
        int width = printf("  %s", option_synopsis(arena, option));
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}
