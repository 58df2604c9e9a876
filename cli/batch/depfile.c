#include "cli/batch/depfile.h"

#include <string.h>

/* Whether Make and Ninja read this character of a path alike. To Make, ";", "|" and a target's "%"
 * are syntax, and Ninja would keep a backslash that escaped them. They also differ on a backslash
 * before anything special. */
static bool can_hold(const char *next, bool is_target)
{
    if ((unsigned char)*next < ' ' || strchr(";|", *next)) {
        return false;
    }
    if (*next == '\\') {
        return next[1] && !strchr(" #$:*?[%", next[1]);
    }
    return *next == ':' ? next[1] != '\0' : *next != '%' || !is_target;
}

static const char *escape_of(const char *path, const char *next)
{
    bool is_after_drive = next == path + 1 && (next[1] == '/' || next[1] == '\\');

    switch (*next) {
    case ' ':
    case '#':
        return "\\";
    case ':':
        return is_after_drive ? "" : "\\";
    case '$':
        return "$";
    default:
        return "";
    }
}

static bool print_path(spvb_arena *arena, spvb_text *text, const char *before, const char *path,
                       bool is_target)
{
    spvb_text_append(arena, text, before, strlen(before));
    for (const char *next = path; *next; next++) {
        if (!can_hold(next, is_target)) {
            return false;
        }
        const char *escape = escape_of(path, next);
        spvb_text_append(arena, text, escape, strlen(escape));
        spvb_text_append(arena, text, next, 1);
    }
    return true;
}

const char *print_dependency_rule(spvb_arena *arena, spvb_text *text, const dependency_rule *rule)
{
    for (uint32_t i = 0; i < rule->targets.count; i++) {
        if (!print_path(arena, text, i ? " " : "", rule->targets.items[i], true)) {
            return rule->targets.items[i];
        }
    }
    for (uint32_t i = 0; i < rule->sources.count; i++) {
        if (!print_path(arena, text, i ? " " : ": ", rule->sources.items[i], false)) {
            return rule->sources.items[i];
        }
    }
    spvb_text_print(arena, text, "\n");
    for (uint32_t i = 1; rule->has_empty_rules && i < rule->sources.count; i++) {
        if (!print_path(arena, text, "", rule->sources.items[i], true)) {
            return rule->sources.items[i];
        }
        spvb_text_print(arena, text, ":\n");
    }
    return NULL;
}
