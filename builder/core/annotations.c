/* An index from each id to its annotations, that is, its names and decorations.
 *
 * Each annotation is on two circular lists ("rings"): that of its id and member, and that of all
 * annotations of its id. A ring is known by its last link, whose successor is the first, so one
 * number serves both to append and to walk in order. Links are never removed: a walk skips those
 * whose instruction is gone or has another target.
 *
 * Most queries ask for a decoration that the id lacks. So the last link of a ring also holds a
 * Bloom filter of one word, with bit `decoration % 32` set for each decoration on the ring. It
 * saves 2.6% of the instructions that bench/hlsl/lighting.hlsl takes to compile, and 3% of the
 * time. */
#include "builder/core/annotations.h"

#include "builder/core/instructions.h"

#include <string.h>

#define EVERY_MEMBER (SPVB_NO_MEMBER - 1)

typedef struct ring_walk {
    spvb_instruction *annotation;
    spvb_id id;
    uint32_t member;
    uint32_t link;
    uint32_t last;
} ring_walk;

static bool is_about_member(const spvb_instruction *annotation)
{
    switch (annotation->opcode) {
    case SpvOpMemberName:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpMemberDecorateIdEXT:
    case SpvOpGroupMemberDecorate:
        return true;
    default:
        return false;
    }
}

static bool is_name(const spvb_instruction *annotation)
{
    return annotation->opcode == SpvOpName || annotation->opcode == SpvOpMemberName;
}

static bool applies_group(const spvb_instruction *annotation)
{
    return annotation->opcode == SpvOpGroupDecorate ||
           annotation->opcode == SpvOpGroupMemberDecorate;
}

/* How many words name one target: an id, or an id and a member. */
static uint32_t target_size(const spvb_instruction *annotation)
{
    return is_about_member(annotation) ? 2 : 1;
}

static uint32_t member_at(const spvb_instruction *annotation, uint32_t index)
{
    return is_about_member(annotation) ? annotation->operands[index + 1] : SPVB_NO_MEMBER;
}

bool spvb_is_annotation(const spvb_instruction *instruction)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(instruction->opcode);

    return is_name(instruction) ||
           (entry && entry->section == SPVB_SECTION_DECORATIONS && !instruction->result);
}

static uint32_t filter_bit(uint32_t decoration)
{
    return 1U << decoration % 32;
}

/* Returns the new last link of the ring. */
static inline uint32_t add_link(spvb_module *module, spvb_annotation_link added, uint32_t last)
{
    uint32_t link = module->annotation_links.count + 1;

    added.next = link;
    if (!SPVB_PUSH(&module->arena, &module->annotation_links, added)) {
        return last;
    }
    if (last) {
        spvb_annotation_link *links = module->annotation_links.items;
        links[link - 1].next = links[last - 1].next;
        links[link - 1].filter |= links[last - 1].filter;
        links[last - 1].next = link;
    }
    return link;
}

static inline uint32_t last_link(const spvb_module *module, spvb_id id, uint32_t member)
{
    if (id >= module->annotation_rings.count) {
        return 0;
    }
    const spvb_annotation_rings *rings = &module->annotation_rings.items[id];
    if (member == SPVB_NO_MEMBER) {
        return rings->own;
    }
    return member == EVERY_MEMBER
               ? rings->all
               : spvb_map_get(&module->member_annotations, spvb_key_pair(id, member));
}

/* NULL for a word that is no id, which spvb_apply_edits refuses, or if memory ran out. */
static spvb_annotation_rings *rings_of(spvb_module *module, spvb_id id)
{
    uint32_t count = module->annotation_rings.count;

    if (id >= module->definitions.count ||
        !SPVB_RESERVE(&module->arena, &module->annotation_rings, id + 1)) {
        return NULL;
    }
    if (id >= count) {
        memset(&module->annotation_rings.items[count], 0,
               (id + 1 - count) * sizeof(spvb_annotation_rings));
        module->annotation_rings.count = id + 1;
    }
    return &module->annotation_rings.items[id];
}

static void add_links(spvb_module *module, spvb_annotation_link link, spvb_id id, uint32_t member)
{
    spvb_annotation_rings *rings = rings_of(module, id);

    if (!rings) {
        return;
    }
    if (member == SPVB_NO_MEMBER) {
        rings->own = add_link(module, link, rings->own);
    } else {
        uint64_t key = spvb_key_pair(id, member);
        uint32_t last = spvb_map_get(&module->member_annotations, key);
        spvb_map_set(&module->arena, &module->member_annotations, key,
                     add_link(module, link, last));
    }
    rings->all = add_link(module, link, rings->all);
}

void spvb_register_annotation(spvb_module *module, spvb_instruction *annotation)
{
    uint32_t size = target_size(annotation);

    if (applies_group(annotation)) {
        spvb_annotation_link link = {annotation, .filter = UINT32_MAX};
        for (uint32_t i = 1; i + size <= annotation->count; i += size) {
            add_links(module, link, annotation->operands[i], member_at(annotation, i));
        }
        return;
    }
    uint32_t filter = is_name(annotation) ? 0 : filter_bit(annotation->operands[size]);
    add_links(module, (spvb_annotation_link){annotation, .filter = filter}, annotation->operands[0],
              member_at(annotation, 0));
}

/* Tests the Bloom filter: false means that the decoration is absent. For a member it tests the ring
 * of all annotations, which takes no hash look-up. */
static inline bool may_have(const spvb_module *module, spvb_id id, uint32_t member,
                            SpvDecoration decoration)
{
    uint32_t last = last_link(module, id, member == SPVB_NO_MEMBER ? member : EVERY_MEMBER);

    return last && (module->annotation_links.items[last - 1].filter & filter_bit(decoration));
}

static ring_walk start_walk(const spvb_module *module, spvb_id id, uint32_t member)
{
    uint32_t last = last_link(module, id, member);

    return (ring_walk){.id = id, .member = member, .link = last, .last = last};
}

static bool still_belongs(const spvb_instruction *annotation, const ring_walk *walk)
{
    if (!annotation->count || applies_group(annotation)) {
        return annotation->count != 0;
    }
    return annotation->operands[0] == walk->id &&
           (walk->member == EVERY_MEMBER || walk->member == member_at(annotation, 0));
}

static bool advance(const spvb_module *module, ring_walk *walk)
{
    while (walk->link) {
        const spvb_annotation_link *links = module->annotation_links.items;
        uint32_t next = links[walk->link - 1].next;
        spvb_instruction *annotation = links[next - 1].annotation;

        walk->link = next == walk->last ? 0 : next;
        walk->annotation = annotation;
        if (still_belongs(annotation, walk)) {
            return true;
        }
    }
    return false;
}

static bool states(const spvb_instruction *annotation, SpvDecoration decoration)
{
    return !is_name(annotation) && !applies_group(annotation) &&
           annotation->operands[target_size(annotation)] == (uint32_t)decoration;
}

static const spvb_instruction *find_in_group(const spvb_module *module, spvb_id group,
                                             SpvDecoration decoration)
{
    for (ring_walk walk = start_walk(module, group, SPVB_NO_MEMBER); advance(module, &walk);) {
        if (states(walk.annotation, decoration)) {
            return walk.annotation;
        }
    }
    return NULL;
}

static bool find_values(const spvb_module *module, spvb_id id, uint32_t member,
                        SpvDecoration decoration, spvb_words *values)
{
    for (ring_walk walk = start_walk(module, id, member); advance(module, &walk);) {
        const spvb_instruction *found = walk.annotation;
        if (applies_group(found)) {
            found = find_in_group(module, found->operands[0], decoration);
        }
        if (found && states(found, decoration)) {
            uint32_t first = target_size(found) + 1;
            *values = (spvb_words){found->operands + first, found->count - first};
            return true;
        }
    }
    return false;
}

bool spvb_find_decoration(spvb_module *module, spvb_id id, uint32_t member,
                          SpvDecoration decoration, spvb_words *values)
{
    spvb_words unwanted;

    return !spvb_failed(module) && may_have(module, id, member, decoration) &&
           find_values(module, id, member, decoration, values ? values : &unwanted);
}

bool spvb_has_decoration(const spvb_module *module, spvb_id id, uint32_t member,
                         SpvDecoration decoration)
{
    spvb_words values;

    return may_have(module, id, member, decoration) &&
           find_values(module, id, member, decoration, &values);
}

uint32_t spvb_decoration_value(const spvb_module *module, spvb_id id, uint32_t member,
                               SpvDecoration decoration, uint32_t otherwise)
{
    spvb_words values;
    bool has_value = find_values(module, id, member, decoration, &values) && values.count;

    return has_value ? values.data[0] : otherwise;
}

const char *spvb_find_name(const spvb_module *module, spvb_id id, uint32_t member)
{
    for (ring_walk walk = start_walk(module, id, member); advance(module, &walk);) {
        if (is_name(walk.annotation)) {
            return spvb_string_at(walk.annotation, target_size(walk.annotation));
        }
    }
    return NULL;
}

void spvb_remove_name(spvb_module *module, spvb_id id)
{
    for (ring_walk walk = start_walk(module, id, SPVB_NO_MEMBER); advance(module, &walk);) {
        if (is_name(walk.annotation)) {
            spvb_unlink(module, walk.annotation);
        }
    }
}

void spvb_add_name(spvb_module *module, spvb_id id, uint32_t member, const char *name)
{
    bool is_member = member != SPVB_NO_MEMBER;
    const uint32_t target[] = {id, member};

    if (!name) {
        return;
    }
    spvb_words operands = spvb_pack_string(module, (spvb_words){target, is_member ? 2 : 1}, name);
    /* The target has no name yet, so there is no equal instruction to look for. */
    spvb_instruction *added =
        spvb_failed(module)
            ? NULL
            : spvb_link(module, spvb_section_end(module, SPVB_SECTION_NAMES),
                        is_member ? SpvOpMemberName : SpvOpName, SPVB_NO_ID, SPVB_NO_ID, operands);
    if (added) {
        add_links(module, (spvb_annotation_link){.annotation = added}, id, member);
    }
}

void spvb_add_decoration(spvb_module *module, spvb_id id, uint32_t member, SpvDecoration decoration,
                         uint32_t value)
{
    const spvb_grammar_entry *entry = spvb_grammar_find(SPVB_KIND_DECORATION, decoration);
    bool takes_value = entry && *spvb_grammar_operands(entry) != SPVB_KIND_END;
    bool is_member = member != SPVB_NO_MEMBER;
    spvb_words operands =
        is_member ? SPVB_WORDS(id, member, decoration, value) : SPVB_WORDS(id, decoration, value);

    operands.count -= !takes_value;
    spvb_declare(module, is_member ? SpvOpMemberDecorate : SpvOpDecorate, SPVB_NO_ID, operands);
}

static void copy_decoration(spvb_module *module, const spvb_instruction *decoration, spvb_id id,
                            uint32_t member)
{
    SpvOp of_id = SpvOpDecorate;
    SpvOp of_member = SpvOpMemberDecorate;
    uint32_t skipped = target_size(decoration);
    bool is_member = member != SPVB_NO_MEMBER;
    const uint32_t target[] = {id, member};
    const spvb_part parts[] = {{target, is_member ? 2 : 1, NULL},
                               {decoration->operands + skipped, decoration->count - skipped, NULL}};

    if (decoration->opcode == SpvOpDecorateId || decoration->opcode == SpvOpMemberDecorateIdEXT) {
        of_id = SpvOpDecorateId;
        of_member = SpvOpMemberDecorateIdEXT;
    } else if (decoration->opcode != of_id && decoration->opcode != of_member) {
        of_id = SpvOpDecorateString;
        of_member = SpvOpMemberDecorateString;
    }
    spvb_declare(module, is_member ? of_member : of_id, SPVB_NO_ID, spvb_pack(module, parts, 2));
}

/* Replaces OpGroupDecorate or OpGroupMemberDecorate by what it stands for. */
static void expand_group(spvb_module *module, spvb_instruction *application)
{
    uint32_t size = target_size(application);

    for (uint32_t i = 1; i + size <= application->count; i += size) {
        ring_walk walk = start_walk(module, application->operands[0], SPVB_NO_MEMBER);
        while (advance(module, &walk)) {
            if (!is_name(walk.annotation) && !applies_group(walk.annotation)) {
                copy_decoration(module, walk.annotation, application->operands[i],
                                member_at(application, i));
            }
        }
    }
    spvb_unlink(module, application);
}

/* Starts a walk that may change an id's decorations. It first expands the decoration groups that
 * apply to the id, so that their other targets do not change. */
static ring_walk start_edit(spvb_module *module, spvb_id id, uint32_t member)
{
    if (!spvb_has_seen(module, SpvOpGroupDecorate) &&
        !spvb_has_seen(module, SpvOpGroupMemberDecorate)) {
        return start_walk(module, id, member);
    }
    for (ring_walk walk = start_walk(module, id, member); advance(module, &walk);) {
        if (applies_group(walk.annotation)) {
            expand_group(module, walk.annotation);
        }
    }
    return start_walk(module, id, member);
}

bool spvb_copy_decorations(spvb_module *module, spvb_id from, spvb_id to)
{
    ring_walk walk = start_edit(module, from, EVERY_MEMBER);
    uint32_t links_before = module->annotation_links.count;

    while (advance(module, &walk)) {
        if (!is_name(walk.annotation)) {
            copy_decoration(module, walk.annotation, to, member_at(walk.annotation, 0));
        }
    }
    return module->annotation_links.count != links_before;
}

void spvb_remove_decoration(spvb_module *module, spvb_id id, uint32_t member,
                            SpvDecoration decoration)
{
    if (!may_have(module, id, member, decoration)) {
        return;
    }
    for (ring_walk walk = start_edit(module, id, member); advance(module, &walk);) {
        if (states(walk.annotation, decoration)) {
            spvb_unlink(module, walk.annotation);
        }
    }
}

void spvb_remove_annotations(spvb_module *module, spvb_id id)
{
    for (ring_walk walk = start_edit(module, id, EVERY_MEMBER); advance(module, &walk);) {
        spvb_unlink(module, walk.annotation);
    }
}
