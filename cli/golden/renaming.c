/* Renames the ids of a new disassembly to match its golden, so that a diff shows only what changed.
 *
 * Ids are numbered in order, so one more instruction renumbers all that follow it, and a plain diff
 * shows every later line as changed:
 *
 *     golden                    new result                renamed
 *     %5 = OpLoad %float %x     %5 = OpLoad %float %x     %5 = OpLoad %float %x
 *                               %6 = OpFNegate %float %5  %482913 = OpFNegate %float %5
 *     %6 = OpLoad %float %y     %7 = OpLoad %float %y     %6 = OpLoad %float %y
 *     OpStore %out %6           OpStore %out %7           OpStore %out %6
 *
 * The technique is sequence alignment of the two texts with their ids masked:
 *
 * 1. Mask. Each line becomes a hash that leaves out what renumbering changes. An id adds to it only
 *    its name, as %x does, or its definition if it is a type or a constant (make_side).
 * 2. Align. A diff finds the lines that the masked texts have in common. Inside a hunk, a new line
 *    is aligned with an old one that has the same opcode (align).
 * 3. Pair. Ids at the same operand of aligned lines are taken for the same id: above, the new %7 is
 *    the old %6. An id is paired once, so the surest evidence is used first (inherit_names).
 * 4. Name. A paired id takes its old name. Any other gets a number that is a hash of its place, so
 *    that two branches which edit different lines take different ones, and can be merged
 * (choose_name).
 *
 * The renaming is always one to one. So a poor pairing makes the diff longer, but hides nothing. */
#include "cli/golden/renaming.h"

#include "cli/golden/diff.h"

#include <ctype.h>

enum {
    /* How far to look, among the lines that a hunk removes, for the one that a new line was. */
    EDIT_WINDOW = 8,
    /* New ids get numbers of six digits. */
    FIRST_FRESH = 100000,
    FRESH_COUNT = 900000,
};

typedef struct id_facts {
    /* A hash of its name, or 0 if that is a number or is derived from one. */
    uint64_t stable_name;
    /* For a type, constant or string with no stable name: a hash of its definition. */
    uint64_t content;
    /* The same id in the other text, or 0. */
    uint32_t partner;
    bool has_op_name;
    /* For an id without a partner: a hash of what it is and where, to make its number of. */
    uint64_t seed;
} id_facts;

/* The golden, or the new result. */
typedef struct side {
    const listing *text;
    id_facts *ids;
    /* For each line, a hash of it with its ids masked. */
    key_array masked;
} side;

typedef struct pairing {
    side old;
    side now;
    /* For each new line, the old one that it was, or NULL. */
    const listing_line **earlier;
} pairing;

static bool defines_by(const listing_line *line, const char *opcode_start)
{
    return has_result(line) && starts_with(opcode_of(line), opcode_start);
}

/* Whether the disassembler has put an id's number into a type's name, as in "_struct_12" and
 * "_ptr_UniformConstant_12". Renumbering changes such a name. */
static bool is_named_for_an_id(const side *one, const listing_line *line)
{
    bool is_so = defines_by(line, "OpTypeStruct");

    for (uint32_t i = 1; i < line->reference_count; i++) {
        is_so |= !one->ids[referenced_id(one->text, line, i)].stable_name;
    }
    return is_so && *one->text->names.items[referenced_id(one->text, line, 0)].start == '_';
}

static void find_stable_names(side *one)
{
    const listing *text = one->text;

    for (uint32_t id = 1; id < text->names.count; id++) {
        text_slice name = text->names.items[id];
        one->ids[id].stable_name = is_number(name) ? 0 : hash_slice(name);
    }
    for (uint32_t i = 0; i < text->lines.count; i++) {
        const listing_line *line = &text->lines.items[i];
        if (starts_with(line->text.start, "OpName %")) {
            /* Hashes the string, not the id's name: the disassembler tells ids with one OpName
             * apart by a suffix, as in %param_3, and that suffix can change. */
            one->ids[referenced_id(text, line, 0)].stable_name =
                hash_slice(line_piece(text, line, 1));
            one->ids[referenced_id(text, line, 0)].has_op_name = true;
        } else if (defines_by(line, "OpType") && is_named_for_an_id(one, line)) {
            one->ids[referenced_id(text, line, 0)].stable_name = 0;
        }
    }
}

static bool heads_a_loop(const listing *text, uint32_t label)
{
    for (uint32_t i = label + 1; i < text->lines.count; i++) {
        if (starts_with(text->lines.items[i].text.start, "OpLoopMerge")) {
            return true;
        }
        if (defines_by(&text->lines.items[i], "OpLabel")) {
            break;
        }
    }
    return false;
}

static uint64_t mask_line(const side *one, const listing_line *line)
{
    uint64_t hash = hash_slice(line_piece(one->text, line, 0));

    for (uint32_t i = 0; i < line->reference_count; i++) {
        const id_facts *id = &one->ids[referenced_id(one->text, line, i)];
        hash = spvb_hash_add(hash, id->stable_name | id->content);
        hash = spvb_hash_add(hash, hash_slice(line_piece(one->text, line, i + 1)));
    }
    return hash;
}

static side make_side(spvb_arena *arena, const listing *text)
{
    static const char *const known_by_content[] = {"OpType", "OpConstant", "OpUndef", "OpString"};
    side one = {.text = text, .ids = SPVB_NEW(arena, id_facts, text->names.count)};
    bool is_in_loop_header = false;

    find_stable_names(&one);
    for (uint32_t i = 0; i < text->lines.count; i++) {
        const listing_line *line = &text->lines.items[i];

        /* Once masked, a loop header's label and phis look like those of an `if`'s merge block. If
         * an `if` is added before a loop, the diff could align the two, so their hashes differ. */
        if (defines_by(line, "OpLabel")) {
            is_in_loop_header = heads_a_loop(text, i);
        }
        uint64_t hash = spvb_hash_add(mask_line(&one, line), is_in_loop_header);

        SPVB_PUSH(arena, &one.masked, hash);
        for (size_t kind = 0; kind < SPVB_COUNT_OF(known_by_content); kind++) {
            if (defines_by(line, known_by_content[kind])) {
                id_facts *id = &one.ids[referenced_id(text, line, 0)];
                id->content = id->stable_name ? 0 : hash;
            }
        }
    }
    return one;
}

static void align_equal(pairing *pairs, line_range old, line_range now)
{
    while (old.start < old.end && now.start < now.end) {
        pairs->earlier[now.start++] = &pairs->old.text->lines.items[old.start++];
    }
}

/* Aligns the lines of a hunk that were edited and not replaced: those with the same opcode, and the
 * hunk's last pair. Such an instruction keeps its id, so that its users do not show as changed. */
static void align_edited(pairing *pairs, line_range old, line_range now)
{
    for (; now.start < now.end; now.start++) {
        const listing_line *line = &pairs->now.text->lines.items[now.start];

        for (uint32_t i = old.start; i < old.end && i < old.start + EDIT_WINDOW; i++) {
            const listing_line *was = &pairs->old.text->lines.items[i];
            bool is_last_pair = now.start + 1 == now.end && i + 1 == old.end;
            if (has_result(line) && has_result(was) &&
                (is_last_pair || slices_are_equal(line_piece(pairs->now.text, line, 1),
                                                  line_piece(pairs->old.text, was, 1)))) {
                pairs->earlier[now.start] = was;
                old.start = i + 1;
                break;
            }
        }
    }
}

static void align(spvb_arena *arena, pairing *pairs)
{
    edit_array edits = find_edits(arena, pairs->old.masked, pairs->now.masked);
    line_range old_rest = {0, pairs->old.text->lines.count};
    line_range now_rest = {0, pairs->now.text->lines.count};

    for (uint32_t i = 0; i < edits.count; i++) {
        edit each = edits.items[i];

        align_equal(pairs, old_rest, (line_range){now_rest.start, each.now.start});
        align_edited(pairs, each.old, each.now);
        old_rest.start = each.old.end;
        now_rest.start = each.now.end;
    }
    align_equal(pairs, old_rest, now_rest);
}

static void pair(pairing *pairs, uint32_t old_id, uint32_t now_id)
{
    id_facts *old = &pairs->old.ids[old_id];
    id_facts *now = &pairs->now.ids[now_id];

    if (old_id && !old->partner && !now->partner && old->stable_name == now->stable_name &&
        names_are_alike(pairs->old.text->names.items[old_id],
                        pairs->now.text->names.items[now_id])) {
        old->partner = now_id;
        now->partner = old_id;
    }
}

/* Pairs types and constants that have equal definitions, wherever they are. A constant moves when
 * its first use does, and a diff does not follow a move. */
static void pair_by_content(spvb_arena *arena, pairing *pairs)
{
    spvb_map old_ids = {0};

    for (uint32_t id = pairs->old.text->names.count - 1; id > 0; id--) {
        if (pairs->old.ids[id].content) {
            spvb_map_set(arena, &old_ids, pairs->old.ids[id].content, id);
        }
    }
    for (uint32_t id = 1; id < pairs->now.text->names.count; id++) {
        pair(pairs, spvb_map_get(&old_ids, pairs->now.ids[id].content), id);
    }
}

/* Pairs the first `most` ids of each aligned line, so 1 pairs only results. `is_only_code` leaves
 * out all that comes before the first function, and the declarations of variables. */
static void pair_by_alignment(pairing *pairs, bool is_only_code, uint32_t most)
{
    const listing *now = pairs->now.text;
    bool is_in_code = false;

    for (uint32_t index = 0; index < now->lines.count; index++) {
        const listing_line *line = &now->lines.items[index];
        const listing_line *was = pairs->earlier[index];

        is_in_code |= defines_by(line, "OpFunction ");
        if (!was || (most == 1 && !has_result(line)) ||
            (is_only_code && (!is_in_code || defines_by(line, "OpVariable ")))) {
            continue;
        }
        for (uint32_t i = 0; i < most && i < line->reference_count && i < was->reference_count;
             i++) {
            pair(pairs, referenced_id(pairs->old.text, was, i), referenced_id(now, line, i));
        }
    }
}

/* The place of an id is the last one in front of it that has a partner. A constant has no place, so
 * that two branches give it one name. */
static void find_seeds(const pairing *pairs)
{
    const listing *now = pairs->now.text;
    uint64_t place = 0;

    for (uint32_t i = 0; i < now->lines.count; i++) {
        const listing_line *line = &now->lines.items[i];
        id_facts *id = has_result(line) ? &pairs->now.ids[referenced_id(now, line, 0)] : NULL;

        place = id && id->partner ? hash_slice(pairs->old.text->names.items[id->partner])
                                  : spvb_hash_add(place, pairs->now.masked.items[i]);
        if (id) {
            id->seed = id->content ? id->content : place;
        }
    }
}

/* The length of a name without a number at its end, as in "param_3". */
static size_t stem_length(text_slice name)
{
    size_t length = name.length;

    while (length && isdigit((unsigned char)name.start[length - 1])) {
        length--;
    }
    return length && length < name.length && name.start[length - 1] == '_' ? length - 1
                                                                           : name.length;
}

static text_slice choose_name(spvb_arena *arena, const pairing *pairs, uint32_t id, spvb_map *taken)
{
    const listing *old = pairs->old.text;
    const id_facts *facts = &pairs->now.ids[id];
    text_slice own = pairs->now.text->names.items[id];
    bool is_bare = is_number(own);

    if (facts->partner) {
        return old->names.items[facts->partner];
    }
    bool is_numbered = !facts->stable_name || (facts->has_op_name && stem_length(own) < own.length);
    if (!is_numbered && !pairs->old.ids[find_id(old, own)].partner) {
        return own;
    }
    /* For a huge text the range grows, so that half of it stays free. */
    uint64_t range =
        FRESH_COUNT *
        (1 + 2 * ((uint64_t)pairs->now.text->names.count + old->names.count) / FRESH_COUNT);
    for (uint64_t seed = facts->seed;; seed = spvb_hash_add(seed, taken->count) + 1) {
        uint32_t number = FIRST_FRESH + (uint32_t)(seed % range);
        const char *text = format_text(arena, "%.*s%s%u", is_bare ? 0 : (int)stem_length(own),
                                       own.start, is_bare ? "" : "_", number);
        text_slice name = {text, strlen(text)};

        if (!spvb_map_get(taken, number) && !find_id(old, name) &&
            (is_bare || !find_id(pairs->now.text, name))) {
            spvb_map_set(arena, taken, number, true);
            return name;
        }
    }
}

spvb_text inherit_names(spvb_arena *arena, const listing *old, const listing *now)
{
    pairing pairs = {make_side(arena, old), make_side(arena, now),
                     SPVB_NEW(arena, const listing_line *, now->lines.count)};
    text_slice *names = SPVB_NEW(arena, text_slice, now->names.count);
    spvb_map taken = {0};

    if (!old->references.count) {
        return write_listing(arena, now, now->names.items);
    }
    align(arena, &pairs);

    /* The surest evidence goes first. Variables are declared in rows that all look the same, so
     * their uses say more than their definitions. */
    pair_by_content(arena, &pairs);
    pair_by_alignment(&pairs, true, 1);
    pair_by_alignment(&pairs, true, UINT32_MAX);
    pair_by_alignment(&pairs, false, 1);
    pair_by_alignment(&pairs, false, UINT32_MAX);

    find_seeds(&pairs);
    for (uint32_t id = 1; id < now->names.count; id++) {
        names[id] = choose_name(arena, &pairs, id, &taken);
    }
    return write_listing(arena, now, names);
}
