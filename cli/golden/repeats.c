/* The explanation of a change has *parts*: the lines on the interface, and each hunk. Two hunks are
 * the same if their changed lines are, but for the numbers of ids. */
#include "cli/golden/repeats.h"

#include "cli/golden/listing.h"

static const char *end_of_part(const char *start)
{
    const char *line = next_line(start);

    while (*line && *line != '@' && !starts_with(line, INSTRUCTIONS_HEADING)) {
        line = next_line(line);
    }
    return line;
}

/* Whether the disassembler or the renaming has put a number into the name. */
static bool is_numbered(text_slice name)
{
    return is_number(name) || *name.start == '_' || starts_with(name.start, "param");
}

static uint64_t hash_part(spvb_arena *arena, const char *start, const char *end)
{
    spvb_text changed = {0};
    uint64_t hash = 0;

    if (*start != '@') {
        return spvb_hash_bytes(start, (size_t)(end - start));
    }
    for (const char *line = start; line < end; line = next_line(line)) {
        if (*line == '+' || *line == '-') {
            const char *code = skip_blanks(line + 1);
            spvb_text_print(arena, &changed, "%c%.*s\n", *line, (int)strcspn(code, "\n"), code);
        }
    }
    listing text = read_listing(arena, spvb_text_string(&changed));
    for (const listing_line *line = text.lines.items; line < text.lines.items + text.lines.count;
         line++) {
        for (uint32_t i = 0; i < line->reference_count; i++) {
            uint32_t id = referenced_id(&text, line, i);

            hash = spvb_hash_add(hash, hash_slice(line_piece(&text, line, i)));
            hash = spvb_hash_add(
                hash, is_numbered(text.names.items[id]) ? id : hash_slice(text.names.items[id]));
        }
        hash = spvb_hash_add(hash, hash_slice(line_piece(&text, line, line->reference_count)));
    }
    return hash;
}

const char *omit_repeats(spvb_arena *scratch, spvb_arena *lasting, spvb_map *shown,
                         const golden_test *test, bool will_be_shown)
{
    const char *explanation = test->explanation;
    const char *source = NULL;
    uint32_t omitted = 0;
    uint32_t kept_count = 0;
    spvb_text kept = {0};

    if (test->verdict != VERDICT_FAILED || !test->figures.instructions_after) {
        return explanation;
    }
    for (const char *start = next_line(explanation), *end; *start; start = end) {
        bool is_count = starts_with(start, INSTRUCTIONS_HEADING);
        end = is_count ? next_line(start) : end_of_part(start);
        uint64_t key = hash_part(scratch, start, end);
        const char *earlier = is_count ? NULL : spvb_map_get_pointer(shown, key);

        if (earlier && earlier != test->name) {
            source = source ? source : earlier;
            omitted++;
            continue;
        }
        spvb_text_append(scratch, &kept, start, (size_t)(end - start));
        kept_count += !is_count;
        if (will_be_shown && !is_count && !earlier) {
            spvb_map_set_pointer(lasting, shown, key, (void *)test->name);
        }
    }
    int length = (int)strcspn(explanation, "\n");
    if (!omitted) {
        return explanation;
    }
    return kept_count ? format_text(scratch, "%.*s\n%s and %u more %s as above, from %s on\n",
                                    length, explanation, kept.items, omitted,
                                    omitted == 1 ? "change" : "changes", source)
                      : format_text(scratch, "%.*s, as in %s", length, explanation, source);
}
