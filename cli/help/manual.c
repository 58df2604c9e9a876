/* spvb --manual: the man page, in roff. */
#include "cli/help/help.h"

#include <stdio.h>

static const char opening[] =
    ".SH DESCRIPTION\n"
    "spvb compiles HLSL with a frontend of its own and GLSL with glslang,\n"
    "makes relaxed SPIR\\-V legal, and compares shaders with their stored results.\n"
    "Started under the name\n"
    ".BR dxc ,\n"
    ".B glslang\n"
    "or\n"
    ".BR glslangValidator ,\n"
    "it acts as that tool.\n"
    ".TP\n"
    ".B \\-\\-version\n"
    "print the versions of spvb and of what it uses\n"
    ".TP\n"
    ".B \\-\\-completion SHELL\n"
    "print a completion script for bash, zsh or fish\n"
    ".TP\n"
    ".B \\-\\-manual\n"
    "print this page\n";

static const char closing[] = ".SH EXIT STATUS\n"
                              "But for\n"
                              ".BR \"spvb glslang\" ,\n"
                              "which has glslang's:\n"
                              ".TP\n"
                              ".B 0\n"
                              "Success.\n"
                              ".TP\n"
                              ".B 1\n"
                              "An input is refused or differs from its golden,\n"
                              "or a file cannot be read or written.\n"
                              ".TP\n"
                              ".B 2\n"
                              "Bad usage.\n"
                              ".SH ENVIRONMENT\n"
                              ".TP\n"
                              ".B NO_COLOR\n"
                              "If set, nothing is coloured on a terminal.\n"
                              ".SH SEE ALSO\n"
                              "The pages in\n"
                              ".I share/doc/spvb\n"
                              "of the installation.\n";

/* Escapes text for roff. A line that starts with a dot or an apostrophe would be a command, so
 * those get the zero-width "\&" before them. */
static const char *roff(spvb_arena *arena, const char *text)
{
    return escape_characters(arena, escape_characters(arena, text, "\\-", "\\"), ".'", "\\&");
}

static void print_command(spvb_arena *arena, const command *subject)
{
    option_list list = list_options(arena, subject->id);

    printf(".SS \"spvb %s\"\n%s", subject->name, roff(arena, subject->details));
    for (uint32_t i = 0; i < list.count; i++) {
        const spvb_flag *option = list.items[i];
        if (starts_hlsl_flags(list, i)) {
            puts(".PP\n" HLSL_FLAGS_HEADING);
        }
        printf(".TP\n\\fB%s\\fR\n%s\n", roff(arena, option_synopsis(arena, option)),
               roff(arena, option->about.help));
    }
}

void print_manual(spvb_arena *arena, command_list commands)
{
    printf(".TH SPVB 1 \"\" \"spvb %d.%d.%d\" \"User Commands\"\n.nh\n.ad l\n", SPVB_VERSION_MAJOR,
           SPVB_VERSION_MINOR, SPVB_VERSION_PATCH);
    puts(".SH NAME\nspvb \\- compile HLSL and GLSL to SPIR\\-V, and guard the results");
    puts(".SH SYNOPSIS");
    for (size_t i = 0; i < commands.count; i++) {
        printf("\\fBspvb %s\\fR %s\n.br\n", commands.items[i]->name,
               roff(arena, commands.items[i]->operands));
    }
    fputs(opening, stdout);
    puts(".SH COMMANDS");
    for (size_t i = 0; i < commands.count; i++) {
        print_command(arena, commands.items[i]);
    }
    fputs(closing, stdout);
}
