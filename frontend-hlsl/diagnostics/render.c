/* Formats a message for a terminal: its position and text, the source line, and a caret under
 * it. */
#include "frontend-hlsl/diagnostics/messages.h"

#include "support/utf8.h"

#include <string.h>

enum {
    /* A longer source line is cut to this much on each side of the caret. */
    MAX_BYTES_AROUND_CARET = 120,
};

static const struct {
    const char *name;
    const char *colour;
} severities[] = {
    [SPVB_SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SPVB_SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SPVB_SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

/* The styles of -fdiagnostics-format: "a.hlsl:3:7: ", "a.hlsl(3,7) :  " and "a.hlsl +3:7: ". The
 * spacing is exactly DXC's, since editors and build tools parse it. */
static const struct position_format {
    const char *before_line;
    const char *before_column;
    const char *after;
} position_formats[] = {
    [HLSL_FORMAT_CLANG] = {":", ":", ": "},
    [HLSL_FORMAT_MSVC] = {"(", ",", ") :  "},
    [HLSL_FORMAT_VI] = {" +", ":", ": "},
};

/* The main Unicode blocks whose characters are not one terminal column wide: combining accents,
 * East Asian scripts and emoji. wcwidth is not in C11, and follows the host program's locale. */
static const struct {
    uint32_t first;
    uint32_t last;
    uint32_t width;
} widths[] = {
    {0x300, 0x36f, 0},     {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0}, {0x2e80, 0xa4cf, 2},
    {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0}, {0xfe30, 0xfe6f, 2},
    {0xfeff, 0xfeff, 0},   {0xff00, 0xff60, 2}, {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2},
    {0x20000, 0x3fffd, 2},
};

static uint32_t width_of(uint32_t code)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(widths); i++) {
        if (code >= widths[i].first && code <= widths[i].last) {
            return widths[i].width;
        }
    }
    return 1;
}

/* Appends the text with "?" for each control character and each byte that is not UTF-8, so that
 * a source cannot send escape sequences to the terminal. */
static void append_printable(spvb_arena *arena, spvb_text *text, const char *next, const char *end)
{
    while (next < end) {
        const char *start = next;
        uint32_t code = spvb_decode_utf8(&next);
        bool is_control = (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0);
        if (is_control || code == SPVB_NOT_UTF8) {
            spvb_text_append(arena, text, "?", 1);
        } else {
            spvb_text_append(arena, text, start, (size_t)(next - start));
        }
    }
}

/* Appends one `mark` for each terminal column that the text takes. A tab is copied, so that both
 * lines align whatever the tab width is. */
static void append_underline(spvb_arena *arena, spvb_text *text, const char *next, const char *end,
                             char mark)
{
    while (next < end) {
        uint32_t code = spvb_decode_utf8(&next);
        for (uint32_t i = width_of(code); i > 0; i--) {
            spvb_text_append(arena, text, code == '\t' ? "\t" : &mark, 1);
        }
    }
}

/* Appends the source line, and under it "^~~~" along the span. */
static void append_excerpt(spvb_arena *arena, spvb_text *text, const hlsl_message *message,
                           bool has_colour)
{
    const char *caret = message->excerpt.start;
    bool is_cut_before = caret - message->excerpt.line > MAX_BYTES_AROUND_CARET;
    const char *start = is_cut_before ? caret - MAX_BYTES_AROUND_CARET : message->excerpt.line;
    size_t rest = strcspn(caret, "\n");
    size_t shown = rest > MAX_BYTES_AROUND_CARET ? MAX_BYTES_AROUND_CARET : rest;

    spvb_text_print(arena, text, "%s", is_cut_before ? "..." : "");
    append_printable(arena, text, start, caret + shown);
    spvb_text_print(arena, text, "%s\n%s", shown < rest ? "..." : "", is_cut_before ? "   " : "");
    append_underline(arena, text, start, caret, ' ');
    spvb_text_print(arena, text, "%s", has_colour ? "\033[1;32m" : "");
    uint32_t first_mark = text->count;
    append_underline(arena, text, caret,
                     caret + (message->length < shown ? message->length : shown), '~');
    if (text->count > first_mark) {
        text->items[first_mark] = '^';
    } else {
        spvb_text_append(arena, text, "^", 1);
    }
    spvb_text_print(arena, text, "%s\n", has_colour ? "\033[0m" : "");
}

void spvb_hlsl_render(spvb_arena *arena, spvb_text *text, const hlsl_message *message,
                      const hlsl_options *options)
{
    const struct position_format *format = &position_formats[options->message_format];
    bool has_colour = options->has_colour;
    const spvb_diagnostic *diagnostic = &message->diagnostic;
    const char *plain = has_colour ? "\033[0m" : "";

    spvb_text_print(arena, text, "%s", has_colour ? "\033[1m" : "");
    append_printable(arena, text, diagnostic->path, strchr(diagnostic->path, '\0'));
    if (diagnostic->column) {
        spvb_text_print(arena, text, "%s%u%s%u", format->before_line, diagnostic->line,
                        format->before_column, diagnostic->column);
    }
    spvb_text_print(arena, text, "%s%s%s:%s ", diagnostic->column ? format->after : ": ",
                    has_colour ? severities[diagnostic->severity].colour : "",
                    severities[diagnostic->severity].name, plain);
    append_printable(arena, text, diagnostic->message, strchr(diagnostic->message, '\0'));
    spvb_text_append(arena, text, "\n", 1);
    if (message->excerpt.line && *message->excerpt.line) {
        append_excerpt(arena, text, message, has_colour);
    }
}
