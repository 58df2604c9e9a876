/* Assigns descriptor sets and bindings, as DXC does.
 *
 * Each declaration has a range of bindings. It is explicit if -fvk-bind-register, [[vk::binding]]
 * or `register` gives it, in that order of precedence. A register's number is the binding, plus any
 * -fvk-t-shift or the like, and its space is the set. The explicit ranges are taken first. Then
 * each other range, in the order of declaration, gets the lowest gap of its set that it fits (first
 * fit):
 *
 *     Texture2D a;                   // binding 1
 *     Texture2D b : register(t0);    // binding 0
 *     Texture2D c : register(t2);    // binding 2
 *     Texture2D d;                   // binding 3
 *
 * An array takes one binding. But once any array or struct of resources is split into pieces, every
 * array takes one for each element. */
#include "frontend-hlsl/emit/resources/resources.h"

#include <stdlib.h>
#include <string.h>

/* The shift for a register's letter: from the last flag for this space, or else the last for all
 * spaces. */
static uint32_t shift_of(const hlsl_options *options, char letter, uint32_t space)
{
    const hlsl_register_shift *best = NULL;

    for (uint32_t i = 0; i < options->shifts.count; i++) {
        const hlsl_register_shift *shift = &options->shifts.items[i];
        bool is_fallback = shift->space == HLSL_ALL_SPACES && !(best && best->space == space);
        if (shift->letter == letter && (shift->space == space || is_fallback)) {
            best = shift;
        }
    }
    return best ? (uint32_t)best->amount : 0;
}

/* With -fvk-bind-register, every resource must be bound by such a flag. */
static hlsl_binding mapped_binding(hlsl_unit *unit, const hlsl_descriptor *descriptor,
                                   const hlsl_register *given)
{
    if (!given || !given->letter) {
        spvb_hlsl_error(unit, descriptor->span, "with -fvk-bind-register, '%s' needs %s",
                        descriptor->name,
                        descriptor->name[0] == '$' ? "-fvk-bind-globals" : "a register");
        return (hlsl_binding){0};
    }
    uint32_t space = given->has_space ? given->space : unit->options.default_space;
    for (uint32_t i = 0; i < unit->options.register_bindings.count; i++) {
        const hlsl_register_binding *flag = &unit->options.register_bindings.items[i];
        if (flag->letter == given->letter && flag->number == given->number &&
            flag->space == space) {
            return flag->to;
        }
    }
    spvb_hlsl_error(unit, given->span, "'%s' needs the flag -fvk-bind-register %c%u %u BINDING SET",
                    descriptor->name, given->letter, given->number, space);
    return (hlsl_binding){0};
}

static hlsl_binding asked_binding(hlsl_unit *unit, const hlsl_descriptor *descriptor,
                                  const hlsl_register *given)
{
    const hlsl_options *options = &unit->options;
    const hlsl_attribute *attribute =
        spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_BINDING);
    uint32_t set = given && given->has_space ? given->space : options->default_space;

    if (options->register_bindings.count) {
        return mapped_binding(unit, descriptor, given);
    }
    if (attribute) {
        return (hlsl_binding){true, spvb_hlsl_attribute_number(attribute, 0, 0),
                              spvb_hlsl_attribute_number(attribute, 1, options->default_space)};
    }
    if (!given || !given->letter) {
        return (hlsl_binding){.set = set};
    }
    /* A combined sampler is shifted as its texture is, so that they keep one binding. */
    char letter = given->letter;
    if (spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER)) {
        letter = 't';
    }
    return (hlsl_binding){true, given->number + shift_of(options, letter, set), set};
}

hlsl_binding_range *spvb_hlsl_add_binding_range(hlsl_emitter *emitter,
                                                const hlsl_descriptor *descriptor,
                                                const hlsl_register *registers,
                                                hlsl_binding_range range)
{
    spvb_arena *arena = &emitter->unit->arena;

    /* A `c` register gives an offset, not a binding. */
    while (registers && registers->letter == 'c') {
        registers = registers->next;
    }
    if (descriptor && !range.at.is_given) {
        range.at = asked_binding(emitter->unit, descriptor, registers);
    }
    hlsl_binding_range *kept = spvb_arena_copy(arena, &range, 1, sizeof range);
    SPVB_PUSH(arena, &emitter->resources->ranges, kept);
    return kept;
}

/* An interval of bindings that are taken. Each set has a sorted list of these, which starts with an
 * empty one. */
typedef struct binding_run {
    struct binding_run *next;
    uint64_t start;
    uint64_t end;
} binding_run;

static const char register_letters[] = "bstu";

typedef struct binding_space {
    hlsl_unit *unit;
    bool arrays_take_ranges;
    spvb_map sets; /* A set -> its first run. */
    /* For each register letter: a set and a count, to the run where the last search for such a gap
     * ended. Gaps only shrink, so the next search resumes there. With 4,000 automatic bindings
     * among as many explicit ones, that saves two thirds of the compile. */
    spvb_map cursors[sizeof register_letters];
} binding_space;

static uint32_t taken_by(const binding_space *space, const hlsl_binding_range *range)
{
    return space->arrays_take_ranges ? range->count : 1;
}

static binding_run *first_run(binding_space *space, uint32_t set)
{
    binding_run *first = spvb_map_get_pointer(&space->sets, set);

    if (!first) {
        first = HLSL_NEW(space->unit, binding_run);
        spvb_map_set_pointer(&space->unit->arena, &space->sets, set, first);
    }
    return first;
}

/* Marks bindings as taken, by extending `before` or adding a run after it. Returns that run. */
static binding_run *take(binding_space *space, binding_run *before, uint64_t start, uint32_t count)
{
    if (start <= before->end) {
        before->end = start + count > before->end ? start + count : before->end;
        return before;
    }
    binding_run *run = HLSL_NEW(space->unit, binding_run);
    *run = (binding_run){before->next, start, start + count};
    before->next = run;
    return run;
}

static int compare_ranges(const void *left, const void *right)
{
    hlsl_binding a = ((const hlsl_binding_range *)left)->at;
    hlsl_binding b = ((const hlsl_binding_range *)right)->at;
    uint64_t first = spvb_key_pair(a.set, a.binding);
    uint64_t second = spvb_key_pair(b.set, b.binding);

    return (first > second) - (first < second);
}

static void take_given(binding_space *space, const hlsl_resource_state *state)
{
    hlsl_binding_range *given =
        SPVB_NEW(&space->unit->arena, hlsl_binding_range, state->ranges.count);
    binding_run *last = NULL;
    uint32_t count = 0;

    for (uint32_t i = 0; i < state->ranges.count; i++) {
        if (state->ranges.items[i]->at.is_given) {
            given[count++] = *state->ranges.items[i];
        }
    }
    qsort(given, count, sizeof *given, compare_ranges);
    for (uint32_t i = 0; i < count; i++) {
        if (!last || given[i].at.set != given[i - 1].at.set) {
            last = first_run(space, given[i].at.set);
        }
        last = take(space, last, given[i].at.binding, taken_by(space, &given[i]));
    }
}

static uint64_t free_after(const binding_run *run, uint32_t lowest)
{
    return run->end > lowest ? run->end : lowest;
}

/* The first run from this one on that is followed by `count` free bindings. */
static binding_run *find_gap(binding_run *run, uint32_t lowest, uint32_t count)
{
    while (run->next && free_after(run, lowest) + count > run->next->start) {
        run = run->next;
    }
    return run;
}

static void take_free(binding_space *space, hlsl_binding_range *range)
{
    const hlsl_options *options = &space->unit->options;
    uint32_t lowest =
        options->shifts_automatic_bindings ? shift_of(options, range->letter, range->at.set) : 0;
    spvb_map *cursors = &space->cursors[strchr(register_letters, range->letter) - register_letters];
    uint32_t count = taken_by(space, range);
    uint64_t key = spvb_key_pair(range->at.set, count);
    binding_run *run = spvb_map_get_pointer(cursors, key);

    run = find_gap(run ? run : first_run(space, range->at.set), lowest, count);
    spvb_map_set_pointer(&space->unit->arena, cursors, key, run);
    range->at.binding = (uint32_t)free_after(run, lowest);
    take(space, run, free_after(run, lowest), count);
}

/* A heap whose flag is given keeps its binding even if it is not used. */
static void add_heap_ranges(hlsl_emitter *emitter)
{
    const hlsl_options *options = &emitter->unit->options;
    const hlsl_binding flags[] = {options->resource_heap, options->sampler_heap,
                                  options->counter_heap};
    hlsl_resource_state *state = emitter->resources;

    for (uint32_t i = 0; i < HLSL_HEAP_COUNT; i++) {
        state->heaps[i].count = 1;
        state->heaps[i].at =
            flags[i].is_given ? flags[i] : (hlsl_binding){.set = options->default_space};
        if (flags[i].is_given || state->is_heap_used[i]) {
            SPVB_PUSH(&emitter->unit->arena, &state->ranges, &state->heaps[i]);
        }
    }
}

/* Whether its binding comes from a register, and it is no bindless array. */
static bool may_collide(const hlsl_descriptor *descriptor)
{
    return descriptor->range->letter && descriptor->length != HLSL_UNBOUNDED &&
           !spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_BINDING);
}

static bool is_combined_sampler(const hlsl_descriptor *texture, const hlsl_descriptor *sampler)
{
    return texture->range->letter == 't' && sampler->range->letter == 's' && texture->type &&
           spvb_hlsl_is_object(texture->type, HLSL_OBJECT_TEXTURE);
}

/* Direct3D numbers each letter's registers apart and Vulkan does not, so `t0` and `b0` collide by
 * accident. Any other resources that share a binding are taken to be deliberate aliases. */
static bool collide(const hlsl_descriptor *a, const hlsl_descriptor *b)
{
    return may_collide(a) && may_collide(b) && a->range->letter != b->range->letter &&
           !is_combined_sampler(a, b) && !is_combined_sampler(b, a);
}

static void warn_if_shared(hlsl_unit *unit, spvb_map *owners, hlsl_descriptor *descriptor,
                           hlsl_binding at)
{
    uint64_t key = spvb_hash_add(spvb_hash_add(0, at.set), at.binding);
    hlsl_descriptor *owner = spvb_map_get_pointer(owners, key);

    if (!owner) {
        spvb_map_set_pointer(&unit->arena, owners, key, descriptor);
        return;
    }
    if (collide(owner, descriptor)) {
        spvb_hlsl_group_warning(unit, "vk-ignored-features", descriptor->span,
                                "'%s' shares binding %u of set %u with '%s'", descriptor->name,
                                at.binding, at.set, owner->name);
        spvb_hlsl_note(unit, owner->span,
                       "'%s' is declared here; to part them, use [[vk::binding]] or a flag such "
                       "as -fvk-t-shift",
                       owner->name);
    }
}

void spvb_hlsl_assign_bindings(hlsl_emitter *emitter)
{
    hlsl_resource_state *state = emitter->resources;
    binding_space space = {.unit = emitter->unit, .arrays_take_ranges = state->arrays_take_ranges};
    spvb_module *module = emitter->module;
    spvb_map owners = {0};

    if (!state->descriptors.count) {
        return;
    }
    add_heap_ranges(emitter);
    take_given(&space, state);
    for (uint32_t i = 0; i < state->ranges.count; i++) {
        if (!state->ranges.items[i]->at.is_given) {
            take_free(&space, state->ranges.items[i]);
        }
    }
    for (uint32_t i = 0; i < state->descriptors.count; i++) {
        hlsl_descriptor *descriptor = state->descriptors.items[i];
        if (!descriptor->place.handle || !descriptor->range) {
            continue;
        }
        spvb_id variable = spvb_address(module, descriptor->place);
        hlsl_binding at = descriptor->range->at;
        at.binding += descriptor->offset;
        spvb_decorate(module, variable, SpvDecorationDescriptorSet, at.set);
        spvb_decorate(module, variable, SpvDecorationBinding, at.binding);
        warn_if_shared(emitter->unit, &owners, descriptor, at);
    }
}
