/* Splits the text of a response file into arguments. */
#include "cli/options/response.h"

#include <string.h>

typedef struct splitter {
    const char *next;
    const char *end;
    /* Where the next unquoted character goes. Unquoting never makes an argument longer. */
    char *output;
    /* The quote that is open, or 0. */
    char quote;
} splitter;

static bool is_at(const splitter *state, size_t ahead, const char *characters)
{
    return ahead < (size_t)(state->end - state->next) && strchr(characters, state->next[ahead]);
}

static bool is_at_line_end(const splitter *state, size_t ahead)
{
    return state->next + ahead == state->end || is_at(state, ahead, "\r\n");
}

static void read_posix_backslash(splitter *state)
{
    const char *special = state->quote ? "\"\\$`" : "\"\\$`' \t#&;|<>()";

    if (state->quote != '\'' && is_at(state, 1, special)) {
        state->next++;
    }
    *state->output++ = *state->next++;
}

/* Before a quote, each pair stands for one backslash, and one that is left over escapes the quote.
 */
static void read_windows_backslashes(splitter *state)
{
    size_t count = 0;

    for (; is_at(state, 0, "\\"); state->next++) {
        count++;
    }
    bool is_before_quote = is_at(state, 0, "\"");
    size_t kept = is_before_quote ? count / 2 : count;
    memset(state->output, '\\', kept);
    state->output += kept;
    if (is_before_quote && count % 2) {
        *state->output++ = *state->next++;
    }
}

/* Stops at the end of the line, even within quotes. */
static const char *read_word(splitter *state, quoting rules)
{
    const char *word = state->output;
    const char *quotes = rules == QUOTING_POSIX ? "\"'" : "\"";

    while (!is_at_line_end(state, 0) && (state->quote || !is_at(state, 0, " \t"))) {
        if (*state->next == '\\') {
            (rules == QUOTING_POSIX ? read_posix_backslash : read_windows_backslashes)(state);
        } else if (*state->next == state->quote) {
            state->quote = 0;
            state->next++;
        } else if (!state->quote && is_at(state, 0, quotes)) {
            state->quote = *state->next++;
        } else {
            *state->output++ = *state->next++;
        }
    }
    *state->output++ = '\0';
    return word;
}

static void skip_blanks(splitter *state)
{
    while (is_at(state, 0, " \t")) {
        state->next++;
    }
}

/* Whether it goes on in the next line, as a command that was pasted from a script may. */
static bool read_line(spvb_arena *arena, splitter *state, quoting rules, spvb_string_array *words)
{
    bool goes_on = false;

    skip_blanks(state);
    if (is_at(state, 0, "#")) {
        while (!is_at_line_end(state, 0)) {
            state->next++;
        }
    }
    for (; !is_at_line_end(state, 0); skip_blanks(state)) {
        if (*state->next == '\\' && is_at_line_end(state, 1)) {
            state->next++;
            goes_on = true;
        } else {
            spvb_append_string(arena, words, read_word(state, rules));
        }
    }
    if (is_at(state, 0, "\r") && is_at(state, 1, "\n")) {
        state->next++;
    }
    state->next += is_at(state, 0, "\r\n");
    return goes_on;
}

response_error split_response_lines(spvb_arena *arena, const char *text, size_t size, quoting rules,
                                    response_lines *lines)
{
    if (!size) {
        return (response_error){0};
    }
    if (memchr(text, '\0', size)) {
        return (response_error){
            "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8", 1};
    }
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    splitter state = {text + mark, text + size, SPVB_NEW(arena, char, size + 1), 0};
    response_line line = {0};
    for (unsigned number = 1; state.next < state.end; number++) {
        line.number = line.words.count ? line.number : number;
        bool goes_on = read_line(arena, &state, rules, &line.words);
        if (state.quote) {
            return (response_error){"a quote is not closed on its line", number};
        }
        if (line.words.count && (!goes_on || state.next == state.end)) {
            SPVB_PUSH(arena, lines, line);
            line = (response_line){0};
        }
    }
    return (response_error){0};
}

response_error split_response_text(spvb_arena *arena, const char *text, size_t size, quoting rules,
                                   spvb_string_array *words)
{
    response_lines lines = {0};
    response_error fault = split_response_lines(arena, text, size, rules, &lines);

    for (uint32_t i = 0; i < lines.count; i++) {
        for (uint32_t j = 0; j < lines.items[i].words.count; j++) {
            spvb_append_string(arena, words, lines.items[i].words.items[j]);
        }
    }
    return fault;
}
