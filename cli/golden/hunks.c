#include "cli/golden/hunks.h"

#include "cli/golden/diff.h"
#include "support/map.h"

#include <assert.h>

enum {
    CONTEXT_LINES = 2
};

typedef struct split_text {
    spvb_string_array lines;
    /* For each line, that of its function's OpFunction, or NULL. */
    spvb_string_array functions;
    key_array keys;
} split_text;

static split_text split(spvb_arena *arena, const char *text)
{
    split_text made = {0};
    const char *function = NULL;

    for (; *text; text = next_line(text)) {
        const char *start = skip_blanks(text);

        if (*start == '%' && starts_with(start + strcspn(start, " \n"), " = OpFunction ")) {
            function = start;
        }
        SPVB_PUSH(arena, &made.lines, text);
        SPVB_PUSH(arena, &made.functions, function);
        SPVB_PUSH(arena, &made.keys, spvb_hash_bytes(text, strcspn(text, "\n")));
        function = starts_with(start, "OpFunctionEnd") ? NULL : function;
    }
    return made;
}

static void print_lines(spvb_arena *arena, spvb_text *text, char sign, const split_text *from,
                        line_range range)
{
    for (uint32_t i = range.start; i < range.end; i++) {
        assert(i < from->lines.count);
        const char *line = from->lines.items[i];
        spvb_text_print(arena, text, "%c%.*s\n", sign, (int)strcspn(line, "\n"), line);
    }
}

/* Lines count from 1, but an empty range names the one before it. */
static void print_range(spvb_arena *arena, spvb_text *text, char sign, line_range range)
{
    spvb_text_print(arena, text, " %c%u,%u", sign, range.start + (range.end > range.start),
                    range.end - range.start);
}

static uint32_t context_of(uint32_t room)
{
    return room < CONTEXT_LINES ? room : CONTEXT_LINES;
}

static void print_hunk(spvb_arena *arena, spvb_text *text, const split_text *old,
                       const split_text *now, const edit *first, const edit *last)
{
    uint32_t before = context_of(first->old.start);
    uint32_t after = context_of(old->lines.count - last->old.end);
    bool adds = first->now.end > first->now.start;
    const spvb_string_array *functions = adds ? &now->functions : &old->functions;
    uint32_t line = adds ? first->now.start : first->old.start;

    assert(line < functions->count);
    const char *function = functions->items[line];

    spvb_text_print(arena, text, "@@");
    print_range(arena, text, '-', (line_range){first->old.start - before, last->old.end + after});
    print_range(arena, text, '+', (line_range){first->now.start - before, last->now.end + after});
    spvb_text_print(arena, text, " @@%s%.*s\n", function ? " " : "",
                    function ? (int)strcspn(function, " ") : 0, function ? function : "");

    uint32_t shown = first->old.start - before;
    for (const edit *each = first; each <= last; shown = each++->old.end) {
        print_lines(arena, text, ' ', old, (line_range){shown, each->old.start});
        print_lines(arena, text, '-', old, each->old);
        print_lines(arena, text, '+', now, each->now);
    }
    print_lines(arena, text, ' ', old, (line_range){shown, shown + after});
}

void print_hunks(spvb_arena *arena, spvb_text *text, const char *old, const char *now)
{
    split_text old_lines = split(arena, old);
    split_text now_lines = split(arena, now);
    edit_array edits = find_edits(arena, old_lines.keys, now_lines.keys);

    for (uint32_t first = 0, last = 0; last < edits.count; last++) {
        if (last + 1 == edits.count ||
            edits.items[last + 1].old.start - edits.items[last].old.end > 2 * CONTEXT_LINES) {
            print_hunk(arena, text, &old_lines, &now_lines, &edits.items[first],
                       &edits.items[last]);
            first = last + 1;
        }
    }
}
