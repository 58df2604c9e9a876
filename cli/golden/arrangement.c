#include "cli/golden/arrangement.h"

#include "cli/golden/diff.h"

#include <stdlib.h>

/* Each of these starts the opcodes of lines that may change places with each other. */
static const char *const unordered_groups[][3] = {
    {"OpCapability", "OpExtension"},
    {"OpExecutionMode"},
    {"OpName", "OpMemberName"},
    {"OpDecorate", "OpMemberDecorate"},
    {"OpType", "OpConstant", "OpSpecConstant"},
    {"OpVariable", "OpUndef"},
};

enum {
    GLOBALS = 4, /* This group and the next are one. */
    ORDERED = SPVB_COUNT_OF(unordered_groups),
};

static size_t group_of(const listing_line *line)
{
    const char *opcode = opcode_of(line);

    for (size_t i = 0; i < SPVB_COUNT_OF(unordered_groups); i++) {
        for (size_t j = 0; j < SPVB_COUNT_OF(*unordered_groups) && unordered_groups[i][j]; j++) {
            if (starts_with(opcode, unordered_groups[i][j])) {
                return i < GLOBALS ? i : GLOBALS;
            }
        }
    }
    return ORDERED;
}

/* Makes each key unique, by how many equal ones are in front of it. */
static uint64_t number_key(spvb_arena *arena, spvb_map *counts, uint64_t key)
{
    uint32_t count = spvb_map_get(counts, key);

    spvb_map_set(arena, counts, key, count + 1);
    return spvb_hash_add(key, count);
}

/* For each new item, the place of its equal among the old ones, from 1. An item that has none gets
 * that of the item in front of it. */
static uint32_t *find_ranks(spvb_arena *arena, key_array old, key_array now)
{
    uint32_t *ranks = SPVB_NEW(arena, uint32_t, now.count + 1);
    spvb_map places = {0};
    spvb_map counts[2] = {0};

    for (uint32_t i = 0; i < old.count; i++) {
        spvb_map_set(arena, &places, number_key(arena, &counts[0], old.items[i]), i + 1);
    }
    for (uint32_t i = 0; i < now.count; i++) {
        uint32_t place = spvb_map_get(&places, number_key(arena, &counts[1], now.items[i]));
        ranks[i] = place || !i ? place : ranks[i - 1];
    }
    return ranks;
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t one = *(const uint64_t *)first;
    uint64_t other = *(const uint64_t *)second;

    return (one > other) - (one < other);
}

/* Replaces the ranks of these items by their indices, in the order of the ranks. */
static void sort_by_rank(spvb_arena *arena, uint32_t *ranks, line_range items)
{
    uint64_t *pairs = SPVB_NEW(arena, uint64_t, items.end - items.start + 1);

    for (uint32_t i = items.start; i < items.end; i++) {
        pairs[i - items.start] = spvb_key_pair(ranks[i], i);
    }
    qsort(pairs, items.end - items.start, sizeof *pairs, compare_keys);
    for (uint32_t i = items.start; i < items.end; i++) {
        ranks[i] = (uint32_t)pairs[i - items.start];
    }
}

static void copy_lines(spvb_arena *arena, spvb_text *text, const listing *from, line_range lines)
{
    for (uint32_t i = lines.start; i < lines.end; i++) {
        spvb_text_append(arena, text, from->lines.items[i].text.start,
                         from->lines.items[i].text.length);
        spvb_text_append(arena, text, "\n", 1);
    }
}

/* Functions */

typedef struct function_list {
    /* The first line of each, and then the end of the text. */
    spvb_word_array starts;
    key_array keys;
} function_list;

static uint64_t add_without_numbers(uint64_t hash, const listing *text, const listing_line *line)
{
    for (uint32_t i = 0; i <= line->reference_count; i++) {
        hash = spvb_hash_add(hash, hash_slice(line_piece(text, line, i)));
        if (i < line->reference_count) {
            text_slice name = text->names.items[referenced_id(text, line, i)];
            hash =
                spvb_hash_add(hash, is_number(name) || *name.start == '_' ? 0 : hash_slice(name));
        }
    }
    return hash;
}

/* A function is known by its name, or if it has none by its code. */
static function_list list_functions(spvb_arena *arena, const listing *text)
{
    function_list list = {0};
    bool is_named = true;

    for (uint32_t i = 0; i < text->lines.count; i++) {
        const listing_line *line = &text->lines.items[i];

        if (has_result(line) && starts_with(opcode_of(line), "OpFunction ")) {
            text_slice name = text->names.items[referenced_id(text, line, 0)];

            is_named = !is_number(name);
            SPVB_PUSH(arena, &list.starts, i);
            SPVB_PUSH(arena, &list.keys, is_named ? hash_slice(name) : 0);
        } else if (!is_named) {
            SPVB_LAST(&list.keys) = add_without_numbers(SPVB_LAST(&list.keys), text, line);
        }
    }
    SPVB_PUSH(arena, &list.starts, text->lines.count);
    return list;
}

listing arrange_functions(spvb_arena *arena, const listing *old, const listing *now)
{
    function_list functions = list_functions(arena, now);
    const uint32_t *starts = functions.starts.items;
    uint32_t *order = find_ranks(arena, list_functions(arena, old).keys, functions.keys);
    spvb_text text = {0};

    sort_by_rank(arena, order, (line_range){0, functions.keys.count});
    copy_lines(arena, &text, now, (line_range){0, starts[0]});
    for (uint32_t i = 0; i < functions.keys.count; i++) {
        copy_lines(arena, &text, now, (line_range){starts[order[i]], starts[order[i] + 1]});
    }
    return read_listing(arena, spvb_text_string(&text));
}

/* Declarations */

static key_array declaration_keys(spvb_arena *arena, const listing *text)
{
    key_array keys = {0};

    for (uint32_t i = 0;
         i < text->lines.count && !starts_with(opcode_of(&text->lines.items[i]), "OpFunction ");
         i++) {
        SPVB_PUSH(arena, &keys, hash_slice(text->lines.items[i].text));
    }
    return keys;
}

/* Raises ranks until no type or constant would come in front of one that it uses. */
static void keep_uses_behind(spvb_arena *arena, const listing *now, uint32_t *ranks, uint32_t count)
{
    uint32_t *declared = SPVB_NEW(arena, uint32_t, now->names.count);

    for (uint32_t i = 0; i < count; i++) {
        const listing_line *line = &now->lines.items[i];

        if (group_of(line) != GLOBALS || !line->reference_count) {
            continue;
        }
        for (uint32_t j = 0; j < line->reference_count; j++) {
            uint32_t rank = declared[referenced_id(now, line, j)];
            ranks[i] = rank > ranks[i] ? rank : ranks[i];
        }
        declared[referenced_id(now, line, 0)] = ranks[i];
    }
}

/* The variables that an OpEntryPoint lists: all its ids but the first. */
static key_array interface_keys(spvb_arena *arena, const listing *text, const listing_line *line)
{
    key_array keys = {0};

    for (uint32_t i = 1; i < line->reference_count; i++) {
        SPVB_PUSH(arena, &keys, hash_slice(text->names.items[referenced_id(text, line, i)]));
    }
    return keys;
}

static void copy_entry_point(spvb_arena *arena, spvb_text *text, const listing *now,
                             const listing_line *line, key_array old_keys)
{
    key_array keys = interface_keys(arena, now, line);
    uint32_t *order = find_ranks(arena, old_keys, keys);
    const char *list = now->references.items[line->first_reference + 1].start - strlen(" %");

    sort_by_rank(arena, order, (line_range){0, keys.count});
    spvb_text_append(arena, text, line->text.start, (size_t)(list - line->text.start));
    for (uint32_t i = 0; i < keys.count; i++) {
        text_slice name = now->names.items[referenced_id(now, line, order[i] + 1)];
        spvb_text_print(arena, text, " %%%.*s", (int)name.length, name.start);
    }
    spvb_text_append(arena, text, "\n", 1);
}

/* The variables of the next OpEntryPoint, from line `*from` on. */
static key_array next_interface(spvb_arena *arena, const listing *old, uint32_t *from)
{
    while (*from < old->lines.count) {
        const listing_line *line = &old->lines.items[(*from)++];
        if (starts_with(line->text.start, "OpEntryPoint ")) {
            return interface_keys(arena, old, line);
        }
    }
    return (key_array){0};
}

static uint32_t *order_declarations(spvb_arena *arena, const listing *old, const listing *now,
                                    key_array keys)
{
    uint32_t *order = find_ranks(arena, declaration_keys(arena, old), keys);

    keep_uses_behind(arena, now, order, keys.count);
    for (line_range run = {0}; run.start < keys.count; run.start = run.end) {
        size_t group = group_of(&now->lines.items[run.end++]);

        while (group != ORDERED && run.end < keys.count &&
               group_of(&now->lines.items[run.end]) == group) {
            run.end++;
        }
        sort_by_rank(arena, order, run);
    }
    return order;
}

listing arrange_declarations(spvb_arena *arena, const listing *old, const listing *now)
{
    key_array keys = declaration_keys(arena, now);
    const uint32_t *order = order_declarations(arena, old, now, keys);
    uint32_t old_line = 0;
    spvb_text text = {0};

    for (uint32_t i = 0; i < keys.count; i++) {
        const listing_line *line = &now->lines.items[order[i]];
        bool is_entry_point = starts_with(line->text.start, "OpEntryPoint ");
        key_array listed = is_entry_point ? next_interface(arena, old, &old_line) : (key_array){0};

        if (listed.count && line->reference_count > 1) {
            copy_entry_point(arena, &text, now, line, listed);
        } else {
            copy_lines(arena, &text, now, (line_range){order[i], order[i] + 1});
        }
    }
    copy_lines(arena, &text, now, (line_range){keys.count, now->lines.count});
    return read_listing(arena, spvb_text_string(&text));
}

listing drop_merged_repeats(spvb_arena *arena, const listing *old)
{
    key_array keys = declaration_keys(arena, old);
    bool defines_twice = false;
    spvb_map seen = {0};
    spvb_text text = {0};

    for (uint32_t i = 0; i < keys.count; i++) {
        const listing_line *line = &old->lines.items[i];

        if (group_of(line) != ORDERED && spvb_map_get(&seen, keys.items[i])) {
            defines_twice |= has_result(line);
        } else {
            spvb_map_set(arena, &seen, keys.items[i], true);
            copy_lines(arena, &text, old, (line_range){i, i + 1});
        }
    }
    if (!defines_twice) {
        return *old;
    }
    copy_lines(arena, &text, old, (line_range){keys.count, old->lines.count});
    return read_listing(arena, spvb_text_string(&text));
}
