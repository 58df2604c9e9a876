/* spvb --completion: a script for bash, zsh or fish. */
#include "cli/help/help.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHELLS "bash zsh fish"
#define PROGRAM_OPTIONS "--help --version --manual --completion"

static const char *choices_of(spvb_arena *arena, const spvb_flag *option)
{
    spvb_text words = {0};

    for (const spvb_flag_choice *choice = option->choices; choice && choice->name; choice++) {
        spvb_text_print(arena, &words, "%s%s", words.count ? " " : "", choice->name);
    }
    return spvb_text_string(&words);
}

/* bash */

static void print_bash_command(spvb_arena *arena, const command *subject)
{
    option_list list = list_options(arena, subject->id);
    spvb_text names = {0};

    for (uint32_t i = 0; i < list.count; i++) {
        const spvb_flag *option = list.items[i];
        spvb_text_print(arena, &names, " %s", option->about.name);
        if (!*option->about.values || (option->value_is & SPVB_VALUE_FILE)) {
            continue;
        }
        printf("    '%s %.*s '*) ", subject->name, (int)strcspn(option->about.name, "="),
               option->about.name);
        if (option->value_is & SPVB_VALUE_FOLDER) {
            puts("compopt -o dirnames ;;");
        } else {
            printf("words='%s' ;;\n", choices_of(arena, option));
        }
    }
    printf("    '%s '*' -'*) words='%s' ;;\n", subject->name, spvb_text_string(&names));
}

static void print_bash(spvb_arena *arena, command_list commands)
{
    puts("_spvb() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
         "    # bash makes three words of --option=value.\n"
         "    if [[ $word == = ]]; then\n"
         "        word=\n"
         "    elif [[ $previous == = ]]; then\n"
         "        previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    fi\n"
         "    case \"${COMP_WORDS[1]} $previous $word\" in");
    printf("    \"$word ${COMP_WORDS[0]} \"*) words='");
    for (size_t i = 0; i < commands.count; i++) {
        printf("%s ", commands.items[i]->name);
    }
    puts(PROGRAM_OPTIONS "' ;;\n"
                         "    '--completion --completion '*) words='" SHELLS "' ;;");
    for (size_t i = 0; i < commands.count; i++) {
        print_bash_command(arena, commands.items[i]);
    }
    puts("    *) compopt -o default ;;\n"
         "    esac\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
         "    [[ ${COMPREPLY[*]} != *[=-] ]] || compopt -o nospace\n"
         "}\n"
         "complete -F _spvb spvb");
}

/* zsh */

/* Escapes text for a single-quoted specification of _arguments. */
static const char *zsh_text(spvb_arena *arena, const char *text)
{
    return escape_characters(arena, escape_characters(arena, text, "\\[]:", "\\"), "'", "'\\'");
}

static const char *zsh_action(spvb_arena *arena, const spvb_flag *option)
{
    if (option->value_is) {
        return option->value_is & SPVB_VALUE_FILE ? "_files" : "_files -/";
    }
    return option->choices ? format_text(arena, "(%s)", choices_of(arena, option)) : " ";
}

static void print_zsh_option(spvb_arena *arena, const spvb_flag *option)
{
    bool may_join = *option->about.values && option->about.name[1] == '-';

    printf(" \\\n        '*%s%s%s[%s]", option->about.name, may_join ? "=" : "",
           is_joined(option) ? "-" : "", zsh_text(arena, option->about.help));
    for (const char *value = zsh_text(arena, option->about.values); *value;
         value += strspn(value, " ")) {
        int length = (int)strcspn(value, " ");
        printf(":%.*s:%s", length, value, zsh_action(arena, option));
        value += length;
    }
    putchar('\'');
}

static void print_zsh(spvb_arena *arena, command_list commands)
{
    printf("#compdef spvb\n"
           "if ((CURRENT == 2)); then\n"
           "    local -a commands=(" PROGRAM_OPTIONS);
    for (size_t i = 0; i < commands.count; i++) {
        printf("\n        '%s:%s'", commands.items[i]->name,
               zsh_text(arena, commands.items[i]->summary));
    }
    puts(")\n"
         "    _describe command commands\n"
         "    return\n"
         "fi\n"
         "shift words\n"
         "((CURRENT--))\n"
         "case $words[1] in\n"
         "--completion)\n"
         "    compadd " SHELLS " ;;");
    for (size_t i = 0; i < commands.count; i++) {
        option_list list = list_options(arena, commands.items[i]->id);
        printf("%s)\n    _arguments '*:file:_files'", commands.items[i]->name);
        for (uint32_t j = 0; j < list.count; j++) {
            print_zsh_option(arena, list.items[j]);
        }
        puts(" ;;");
    }
    puts("esac");
}

/* fish */

static const char *fish_text(spvb_arena *arena, const char *text)
{
    return escape_characters(arena, text, "\\'", "\\");
}

static void print_fish_option(spvb_arena *arena, const command *subject, const spvb_flag *option)
{
    bool is_long = option->about.name[1] == '-';

    printf("complete -c spvb -n '__fish_seen_subcommand_from %s' -%c '%s' -d '%s'", subject->name,
           is_long ? 'l' : 'o', option->about.name + 1 + is_long,
           fish_text(arena, option->about.help));
    if (option->value_is & SPVB_VALUE_FILE) {
        puts(" -r");
    } else if (option->value_is & SPVB_VALUE_FOLDER) {
        puts(" -x -a '(__fish_complete_directories)'");
    } else if (*option->about.values && !is_joined(option)) {
        printf(" -x -a '%s'\n", choices_of(arena, option));
    } else {
        putchar('\n');
    }
}

static void print_fish(spvb_arena *arena, command_list commands)
{
    puts("complete -c spvb -n __fish_use_subcommand -l help -l version -l manual\n"
         "complete -c spvb -n __fish_use_subcommand -l completion -x -a '" SHELLS "'");
    for (size_t i = 0; i < commands.count; i++) {
        const command *subject = commands.items[i];
        option_list list = list_options(arena, subject->id);
        printf("complete -c spvb -n __fish_use_subcommand -f -a %s -d '%s'\n", subject->name,
               fish_text(arena, subject->summary));
        for (uint32_t j = 0; j < list.count; j++) {
            print_fish_option(arena, subject, list.items[j]);
        }
    }
}

int print_completion(spvb_arena *arena, command_list commands, const char *shell)
{
    static const struct {
        const char *name;
        void (*print)(spvb_arena *arena, command_list commands);
    } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};

    for (size_t i = 0; shell && i < SPVB_COUNT_OF(shells); i++) {
        if (strcmp(shell, shells[i].name) == 0) {
            shells[i].print(arena, commands);
            return EXIT_SUCCESS;
        }
    }
    return complain(EXIT_USAGE, "--completion takes one of: " SHELLS);
}
