/* Draws a program of pointer traffic. Every pointer that a step names is in scope there. */
#include "property/traffic.h"

typedef struct drawing {
    dice_state *dice;
    SpvStorageClass storage;
    uint32_t function;
    uint32_t pointer_count;
    uint32_t in_scope[MOST_POINTERS];
    uint32_t scope_count;
} drawing;

static uint32_t random_object(const drawing *draw)
{
    if (draw->storage == SpvStorageClassFunction) {
        return random_between(draw->dice, GLOBAL_OBJECTS, TRAFFIC_OBJECTS - 1);
    }
    return random_below(draw->dice,
                        draw->storage == SpvStorageClassGeneric ? TRAFFIC_OBJECTS : GLOBAL_OBJECTS);
}

/* Mostly a recent one, so that chains of steps get long. */
static uint32_t random_pointer(const drawing *draw)
{
    uint32_t count = draw->scope_count;
    uint32_t reach = random_chance(draw->dice, 60) ? 2 : count;

    return draw->in_scope[count - 1 - random_below(draw->dice, reach)];
}

static uint32_t new_pointer(drawing *draw)
{
    return draw->in_scope[draw->scope_count++] = draw->pointer_count++;
}

static bool fits(const drawing *draw, traffic_kind kind, uint32_t depth)
{
    if (kind == TRAFFIC_IF || kind == TRAFFIC_LOOP) {
        return depth < 2;
    }
    return kind != TRAFFIC_CALL || draw->function + 1 < TRAFFIC_FUNCTIONS;
}

static const traffic_step *random_steps(drawing *draw, uint32_t count, uint32_t depth);

/* What the body defines is in scope only for the input that the phi gets from it. */
static void draw_body(drawing *draw, traffic_step *step, uint32_t depth)
{
    uint32_t outer_count = draw->scope_count;

    step->body = random_steps(draw, random_between(draw->dice, 1, 3), depth + 1);
    *(step->kind == TRAFFIC_IF ? &step->a : &step->b) = random_pointer(draw);
    draw->scope_count = outer_count;
}

static traffic_step *random_step(drawing *draw, uint32_t depth)
{
    traffic_step *step = SPVB_NEW(test_arena(), traffic_step, 1);

    do {
        step->kind = random_below(draw->dice, TRAFFIC_KINDS);
    } while (!fits(draw, step->kind, depth));
    step->a = random_pointer(draw);
    step->b = random_pointer(draw);
    step->bit = random_below(draw->dice, 24);
    step->detail = random_below(draw->dice, TRAFFIC_SLOTS);
    if (step->kind == TRAFFIC_ADDRESS) {
        step->detail = random_object(draw);
    } else if (step->kind == TRAFFIC_CALL) {
        step->detail = random_between(draw->dice, draw->function + 1, TRAFFIC_FUNCTIONS - 1);
    } else if (step->kind == TRAFFIC_IF) {
        draw_body(draw, step, depth);
    }
    if (step->kind <= TRAFFIC_LOOP) {
        step->result = new_pointer(draw);
    }
    if (step->kind == TRAFFIC_LOOP) {
        draw_body(draw, step, depth);
    }
    return step;
}

static const traffic_step *random_steps(drawing *draw, uint32_t count, uint32_t depth)
{
    if (!count) {
        return NULL;
    }
    traffic_step *first = random_step(draw, depth);

    first->next = random_steps(draw, count - 1, depth);
    return first;
}

traffic random_traffic(dice_state *dice)
{
    static const SpvStorageClass classes[] = {SpvStorageClassFunction, SpvStorageClassFunction,
                                              SpvStorageClassPrivate,  SpvStorageClassStorageBuffer,
                                              SpvStorageClassGeneric,  SpvStorageClassWorkgroup};
    traffic program = {.storage = classes[random_below(dice, SPVB_COUNT_OF(classes))]};

    program.has_merges = random_chance(dice, 70);
    for (uint32_t i = 0; i < TRAFFIC_FUNCTIONS; i++) {
        drawing draw = {dice, program.storage, .function = i};

        new_pointer(&draw);
        new_pointer(&draw);
        program.first_object = random_object(&draw);
        program.bodies[i] = random_steps(&draw, random_between(dice, 2, 12 - 3 * i), 0);
        program.returned[i] = random_pointer(&draw);
    }
    return program;
}
