/* Runs a program of pointer traffic, with real memory and pointers that know their object. */
#include "property/traffic.h"

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a program uses only pointers that it has set.

typedef struct object {
    uint32_t words[GRID_WORDS];
    uint32_t size;
    bool is_dead;
} object;

typedef struct pointer {
    object *into;
    uint32_t at;
} pointer;

typedef struct invocation {
    const traffic *program;
    object globals[GLOBAL_OBJECTS];
    pointer record[3];
    uint32_t checksum;
    bool is_undefined;
} invocation;

typedef struct frame {
    invocation *run;
    object *locals;
    pointer pointers[MOST_POINTERS];
    pointer slot;
    pointer *callers_slot;
} frame;

static void mix(invocation *run, uint32_t value)
{
    run->checksum = run->checksum * 2654435761U + value + 1;
}

static void mix_objects(invocation *run, const object *objects, uint32_t count)
{
    for (uint32_t word = 0; word < GRID_WORDS; word++) {
        for (uint32_t i = 0; i < count; i++) {
            mix(run, objects[i].words[word % objects[i].size]);
        }
    }
}

static uint32_t *word_at(invocation *run, pointer address)
{
    run->is_undefined |= address.into->is_dead || address.at >= address.into->size;
    return &address.into->words[address.at % GRID_WORDS];
}

static frame new_frame(invocation *run)
{
    frame made = {run, .locals = SPVB_NEW(test_arena(), object, 2)};

    made.locals[0].size = GRID_WORDS;
    made.locals[1].size = 1;
    return made;
}

static pointer address_of(const frame *in, uint32_t number, uint32_t bits)
{
    object *into =
        number < GLOBAL_OBJECTS ? &in->run->globals[number] : &in->locals[number - GLOBAL_OBJECTS];

    return (pointer){into, into->size > 1 ? bits % GRID_WORDS : 0};
}

static pointer *slot_of(frame *in, traffic_slot slot, bool bit)
{
    if (slot >= RECORD_MEMBER) {
        return &in->run->record[slot == RECORD_ELEMENT ? 1 + bit : 0];
    }
    return slot == OWN_SLOT || (slot == EITHER_SLOT && bit) ? &in->slot : in->callers_slot;
}

static void run_steps(frame *in, const traffic_step *step);

static pointer call(frame *caller, uint32_t function, pointer a, pointer b)
{
    const traffic *program = caller->run->program;
    frame callee = new_frame(caller->run);

    callee.pointers[0] = callee.slot = a;
    callee.pointers[1] = b;
    callee.callers_slot = &caller->slot;
    run_steps(&callee, program->bodies[function]);
    mix_objects(caller->run, callee.locals, 2);
    callee.locals[0].is_dead = callee.locals[1].is_dead = true;
    return callee.pointers[program->returned[function]];
}

static pointer run_loop(frame *in, const traffic_step *loop)
{
    pointer *variable = &in->pointers[loop->result];

    *variable = in->pointers[loop->a];
    for (uint32_t turn = 0;; turn++) {
        mix(in->run, *word_at(in->run, *variable));
        if (turn == TRAFFIC_TURNS) {
            return *variable;
        }
        run_steps(in, loop->body);
        *variable = in->pointers[loop->b];
    }
}

static pointer make_pointer(frame *in, const traffic_step *step, uint32_t bits)
{
    pointer a = in->pointers[step->a];
    bool bit = bits & 1;

    switch (step->kind) {
    case TRAFFIC_ADDRESS:
        return address_of(in, step->detail, bits);
    case TRAFFIC_STEP:
        a.at += step->detail % 2 ? -(uint32_t)bit : bit;
        in->run->is_undefined |= a.at > a.into->size;
        return a;
    case TRAFFIC_FETCH:
        return *slot_of(in, step->detail, bit);
    case TRAFFIC_CALL:
        return call(in, step->detail, a, in->pointers[step->b]);
    case TRAFFIC_LOOP:
        return run_loop(in, step);
    default:
        run_steps(in, bit ? step->body : NULL);
        return in->pointers[bit ? step->a : step->b];
    }
}

static void use_pointers(frame *in, const traffic_step *step, bool bit)
{
    invocation *run = in->run;
    pointer a = in->pointers[step->a];
    pointer b = in->pointers[step->b];

    switch (step->kind) {
    case TRAFFIC_KEEP:
        *slot_of(in, step->detail, bit) = a;
        break;
    case TRAFFIC_READ:
        mix(run, *word_at(run, a));
        break;
    case TRAFFIC_WRITE:
        *word_at(run, a) = run->checksum;
        mix(run, 0);
        break;
    case TRAFFIC_COPY:
        *word_at(run, a) = *word_at(run, b);
        break;
    default:
        run->is_undefined |= a.into->is_dead || b.into->is_dead;
        mix(run, a.into == b.into && a.at == b.at);
        break;
    }
}

static void run_steps(frame *in, const traffic_step *step)
{
    for (; step; step = step->next) {
        uint32_t bits = in->run->checksum >> step->bit;

        if (step->kind <= TRAFFIC_LOOP) {
            in->pointers[step->result] = make_pointer(in, step, bits);
        } else {
            use_pointers(in, step, bits & 1);
        }
    }
}

bool evaluate_traffic(const traffic *program, uint32_t checksums[TRAFFIC_LANES])
{
    for (uint32_t lane = 0; lane < TRAFFIC_LANES; lane++) {
        invocation run = {program, .checksum = lane};
        frame entry = new_frame(&run);

        for (uint32_t i = 0; i < GLOBAL_OBJECTS; i++) {
            run.globals[i].size = words_in_object(i);
        }
        mix(&run, 0);
        entry.slot = address_of(&entry, program->first_object, run.checksum);
        run.record[0] = run.record[1] = run.record[2] = entry.slot;
        call(&entry, 0, entry.slot, entry.slot);
        mix_objects(&run, entry.locals, 2);
        mix_objects(&run, run.globals, GLOBAL_OBJECTS);
        if (run.is_undefined) {
            return false;
        }
        checksums[lane] = run.checksum;
    }
    return true;
}

// NOLINTEND(clang-analyzer-core.NullDereference)
