/* Splits a list of words into flags, their values and operands.
 *
 * A flag's one value is the next word, or is joined on: "-I lib" in two words or in one, "-Ilib",
 * "--target-env=spv1.3". A name that ends in "=" has only the joined form. Of the names that fit a
 * word the longest wins, so that -opt-disable is not -o with a value. */
#include "flags/flags.h"

#include "support/suggestion.h"

#include <string.h>

enum {
    MOST_VALUES = 4
};

size_t spvb_flag_value_count(const spvb_flag *flag)
{
    size_t count = *flag->about.values != '\0';

    for (const char *next = flag->about.values; *next; next++) {
        count += *next == ' ';
    }
    return count;
}

/* Whether `rest` may follow the flag's name in one word. Sets `joined` to the value in it. */
static bool accepts_rest(const spvb_flag *flag, const char *rest, const char **joined)
{
    const char *name = flag->about.name;

    *joined = NULL;
    if (spvb_flag_value_count(flag) != 1) {
        return !*rest;
    }
    if (flag->kind == FLAG_WARNING || strchr(name, '=')) {
        *joined = rest;
        return true;
    }
    if (name[1] == '-') {
        *joined = *rest ? rest + 1 : NULL;
        return !*rest || *rest == '=';
    }
    /* Skip the "=" of -denorm=ftz, but not that of -I=lib, since a path may start with one, nor
     * that of -D=FAST, which is a definition that lacks its name. */
    bool keeps_equals = flag->value_is || strchr(flag->about.values, '=');
    rest += strspn(rest, " ");
    *joined = *rest ? rest + (*rest == '=' && !keeps_equals) : NULL;
    return true;
}

const spvb_flag *spvb_find_flag(const char *word, spvb_flag_user user, const char **joined)
{
    bool takes_slash = user & (SPVB_FOR_COMPILE | SPVB_FOR_LIBRARY);
    const spvb_flag *best = NULL;
    size_t best_length = 0;

    if (word[0] != '-' && !(word[0] == '/' && takes_slash)) {
        return NULL;
    }
    for (const spvb_flag *flag = spvb_flag_table; flag->about.name; flag++) {
        const char *name = flag->about.name;
        size_t length = (flag->users & user) && name[1] == word[1] ? strlen(name) : 0;
        const char *value = NULL;
        if (length > best_length && strncmp(word + 1, name + 1, length - 1) == 0 &&
            accepts_rest(flag, word + length, &value)) {
            best = flag;
            best_length = length;
            *joined = value;
        }
    }
    return best;
}

void spvb_refuse_flag(spvb_flag_parser *parser, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!parser->problem.count) {
        spvb_text_print_list(parser->arena, &parser->problem, format, arguments);
    }
    va_end(arguments);
}

/* Adds to the message, if some flag is spelt nearly so. */
static void suggest_flag(spvb_flag_parser *parser, const char *word)
{
    spvb_suggestion name = {.misspelt =
                                spvb_arena_copy_string(parser->arena, word, strcspn(word, "="))};

    for (const spvb_flag *flag = spvb_flag_table; flag->about.name; flag++) {
        if ((flag->users & parser->user) && flag->kind != FLAG_REFUSED) {
            spvb_offer(&name, flag->about.name);
        }
    }
    if (name.best) {
        spvb_text_print(parser->arena, &parser->problem, " (did you mean '%s'?)", name.best);
    }
}

static void read_operand(spvb_flag_parser *parser, const char *word)
{
    /* Build scripts for DXC leave an empty word where a variable is not set. */
    if (!*word && (parser->user & (SPVB_FOR_COMPILE | SPVB_FOR_LIBRARY))) {
        return;
    }
    if (parser->user == SPVB_FOR_LIBRARY) {
        spvb_refuse_flag(parser, "unknown flag '%s'", word);
        suggest_flag(parser, word);
    } else if (parser->user == SPVB_FOR_LIST) {
        spvb_refuse_flag(parser, "'%s' cannot stand beside --list; put it on the list's lines",
                         word);
    } else if (word[0] == '-' && word[1] && parser->user != SPVB_FOR_GLSLANG) {
        spvb_refuse_flag(parser, "unknown option '%s'", word);
        suggest_flag(parser, word);
    } else {
        spvb_append_string(parser->arena, &parser->values->operands, word);
    }
}

/* `words` starts at the flag. Returns what follows its values. */
static const char *const *read_flag(spvb_flag_parser *parser, const spvb_flag *flag,
                                    const char *joined, const char *const *words)
{
    const char *values[MOST_VALUES] = {"", "", "", ""};
    const char *const *rest = words + 1;

    for (size_t i = 0; i < spvb_flag_value_count(flag); i++) {
        if (!joined && !*rest) {
            spvb_refuse_flag(parser, "%s lacks its %s", flag->about.name, flag->about.values);
            return rest;
        }
        values[i] = joined ? joined : *rest++;
    }
    spvb_apply_flag(parser, flag, values);
    while (parser->user == SPVB_FOR_COMPILE && (flag->users & SPVB_ONLY_HLSL) && words < rest) {
        spvb_append_string(parser->arena, &parser->values->hlsl_flags, *words++);
    }
    return rest;
}

const char *spvb_parse_flags(spvb_flag_parser *parser, const char *const *words)
{
    while (words && *words && !parser->problem.count) {
        const char *word = *words;
        const char *joined = NULL;
        const spvb_flag *flag = spvb_find_flag(word, parser->user, &joined);

        if (!flag || (word[0] == '/' && parser->is_path && parser->is_path(parser->arena, word))) {
            read_operand(parser, *words++);
        } else {
            words = read_flag(parser, flag, joined, words);
        }
    }
    return parser->problem.items;
}

const spvb_hlsl_flag *spvb_hlsl_flag_at(size_t index)
{
    for (const spvb_flag *flag = spvb_flag_table; flag->about.name; flag++) {
        if ((flag->users & SPVB_FOR_LIBRARY) && index-- == 0) {
            return &flag->about;
        }
    }
    return NULL;
}

size_t spvb_hlsl_flag_length(const char *word)
{
    const char *joined = NULL;
    const spvb_flag *flag = spvb_find_flag(word, SPVB_FOR_LIBRARY, &joined);

    return flag ? 1 + spvb_flag_value_count(flag) - (joined != NULL) : 0;
}
