/* The directives of an input of `spvb golden`. regcomp is left out: only the cap bounds its time.
 */
#include "cli/golden/directives.h"
#include "fuzz/target.h"
#include "platform/line_ends.h"

static void try_language(spvb_arena *arena, spvb_text text, bool is_assembly)
{
    directives found = {0};

    /* A copy with no room to spare, so that a read past the NUL shows. */
    read_directives(arena, spvb_arena_copy_string(arena, text.items, text.count), is_assembly,
                    &found);
    if (found.problem) {
        require(found.problem_line >= 1 && found.problem_line <= text.count, "a problem has a line",
                found.problem);
    }
}

void try_input(spvb_arena *arena, const char *bytes, size_t size)
{
    spvb_text text = {0};

    /* A file with a NUL is refused when it is read. */
    if (!size || memchr(bytes, '\0', size)) {
        return;
    }
    spvb_text_append(arena, &text, bytes, size);
    spvb_unify_line_ends(&text);
    try_language(arena, text, false);
    try_language(arena, text, true);
}
