/* A topological sort of the globals: each type, constant and variable moves in front of the first
 * declaration that uses it. It is a depth-first search with an explicit stack, and leaves globals
 * that are in order as they are. An extended instruction may have forward references, so its
 * operands do not move. */
#include "builder/core/instructions.h"
#include "builder/core/operands.h"
#include "builder/core/query.h"

typedef enum progress {
    NOT_GLOBAL,
    WAITING,
    STARTED,
    DONE,
} progress;

typedef struct ordering {
    spvb_module *module;
    spvb_map progress;
    spvb_map counters; /* A buffer -> its CounterBuffer, which the validator wants before it. */
    /* The declarations that are waiting for an operand, each with its walk. */
    SPVB_ARRAY(spvb_operand) stack;
} ordering;

static void set_progress(ordering *order, spvb_id id, progress reached)
{
    spvb_map_set(&order->module->arena, &order->progress, id, reached);
}

/* The definition of `id`, if it has yet to move in front of `user`. Refuses a cycle. */
static spvb_instruction *if_needed(const ordering *order, const spvb_instruction *user, spvb_id id)
{
    progress reached = spvb_map_get(&order->progress, id);

    if (reached == STARTED) {
        spvb_fail(order->module, SPVB_ERROR_TYPE, "%s is defined in terms of itself",
                  spvb_describe(order->module, user).text);
    }
    return reached == WAITING ? spvb_lookup(order->module, id) : NULL;
}

static spvb_instruction *next_needed(const ordering *order, spvb_operand *walk)
{
    const spvb_instruction *user = walk->instruction;
    spvb_instruction *needed = user->type ? if_needed(order, user, user->type) : NULL;
    spvb_id counter = spvb_map_get(&order->counters, user->result);

    if (!needed && counter && spvb_map_get(&order->progress, counter) == WAITING) {
        needed = spvb_lookup(order->module, counter);
    }
    while (!needed && !spvb_is_extended(user) && spvb_next_id(walk)) {
        needed = if_needed(order, user, *walk->word);
    }
    return needed;
}

static void start(ordering *order, spvb_instruction *declaration)
{
    set_progress(order, declaration->result, STARTED);
    SPVB_PUSH(&order->module->arena, &order->stack,
              spvb_before_operands(order->module, declaration));
}

static void move_operands_before(ordering *order, spvb_instruction *root)
{
    spvb_module *module = order->module;

    start(order, root);
    while (order->stack.count && !spvb_failed(module)) {
        spvb_instruction *needed = next_needed(order, &SPVB_LAST(&order->stack));
        if (needed) {
            start(order, needed);
            continue;
        }
        spvb_instruction *ready = SPVB_POP(&order->stack).instruction;
        set_progress(order, ready->result, DONE);
        if (ready != root) {
            spvb_move(module, ready, ready, spvb_before(module, root));
        }
        if (spvb_opcode_has(ready->opcode, SPVB_IS_TYPE)) {
            spvb_record_type_depth(module, ready);
        }
    }
}

void spvb_order_declarations(spvb_module *module, bool moves_counters)
{
    ordering order = {.module = module};

    SPVB_EACH (module, SPVB_SECTION_DECORATIONS, decoration) {
        if (moves_counters && decoration->opcode == SpvOpDecorateId &&
            decoration->operands[1] == SpvDecorationCounterBuffer) {
            spvb_map_set(&module->arena, &order.counters, decoration->operands[0],
                         decoration->operands[2]);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, declaration) {
        set_progress(&order, declaration->result, WAITING);
    }
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, declaration) {
        if (declaration->opcode != SpvOpTypeForwardPointer) {
            move_operands_before(&order, declaration);
        } else if (spvb_is_pointer(module, declaration->operands[0])) {
            /* After its OpTypeForwardPointer, a pointer type may be used before it is defined. */
            set_progress(&order, declaration->operands[0], DONE);
        }
    }
    spvb_map_clear(&module->arena, &order.progress);
    spvb_map_clear(&module->arena, &order.counters);
}
