/* Random nests of control flow over SSA locals, run on lavapipe and compared with an interpreter.
 * SPVB_FLOW_PROGRAMS sets how many. */
#include "harness/gpu.h"
#include "harness/spirv.h"

#include <spvb/spvb.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOCALS = 5,
    INVOCATIONS = 8,
    DEEPEST = 5,
    ROUNDS = 3,
    CASES = 4,
};

typedef enum statement_kind {
    COMPUTE,
    COPY,
    SET_CONSTANT,
    BREAK,
    CONTINUE,
    RETURN,
    IF,
    LOOP,
    SWITCH,
} statement_kind;

typedef struct statement {
    statement_kind kind;
    uint32_t a; /* Locals. */
    uint32_t b;
    uint32_t number; /* A constant, a choice of form, or how many constructs a jump skips. */
    struct statement *parts[CASES];
    struct statement *next;
} statement;

/* What a jump may leave. */
typedef struct reach {
    uint32_t depth;
    uint32_t breakables;
    uint32_t loops;
    bool may_return;
} reach;

static uint64_t seed;

static uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33) % limit;
}

static statement *random_list(reach outer);

static void fill_parts(statement *made, reach outer)
{
    reach inner = {outer.depth + 1, outer.breakables + (made->kind != IF),
                   outer.loops + (made->kind == LOOP), outer.may_return};

    for (uint32_t i = 0; i < (made->kind == SWITCH ? CASES : 2); i++) {
        bool is_continuing = made->kind == LOOP && i == 1;
        made->parts[i] = random_list(is_continuing ? (reach){.depth = inner.depth + 1} : inner);
    }
}

static statement *random_list(reach outer)
{
    static const statement_kind kinds[] = {COMPUTE, COMPUTE,  COMPUTE, COPY,  SET_CONSTANT,
                                           BREAK,   CONTINUE, RETURN,  IF,    IF,
                                           IF,      LOOP,     LOOP,    SWITCH};
    statement *list = NULL;

    for (uint32_t count = outer.depth ? below(4) : 4; count > 0; count--) {
        statement *made = SPVB_NEW(test_arena(), statement, 1);
        made->kind = kinds[below(outer.depth < DEEPEST ? SPVB_COUNT_OF(kinds) : 7)];
        made->a = below(LOCALS);
        made->b = below(LOCALS);
        made->number = below(1000);
        uint32_t targets = made->kind == BREAK ? outer.breakables : outer.loops;
        if (made->kind == BREAK || made->kind == CONTINUE) {
            made->kind = targets ? made->kind : COMPUTE;
            made->number %= targets ? targets : 1;
        } else if (made->kind == RETURN && (!outer.may_return || outer.depth < 2)) {
            made->kind = COPY;
        } else if (made->kind >= IF) {
            fill_parts(made, outer);
        }
        made->next = list;
        list = made;
    }
    return list;
}

static bool is_do_while(const statement *loop)
{
    return loop->number % 2;
}

/* A switch has cases 0 to 3, one of which may be the default instead. */
static uint32_t default_case(const statement *choice)
{
    return choice->number % (CASES + 1);
}

/* The interpreter. A list returns the jump that ended it, with what is left to skip. */

typedef struct outcome {
    statement_kind kind;
    uint32_t skipped;
} outcome;

static outcome interpret(const statement *list, uint32_t *locals);

static bool holds(const statement *test, const uint32_t *locals)
{
    bool left = locals[test->a] % 3 != 0;
    bool right = locals[test->b] % 2 != 0;

    return test->number % 3 == 0 ? left && right : left || (test->number % 3 == 1 && right);
}

static outcome interpret_loop(const statement *loop, uint32_t *locals)
{
    for (uint32_t round = 0; round < ROUNDS; round++) {
        outcome result = interpret(loop->parts[0], locals);
        if (result.kind == RETURN || result.skipped) {
            return (outcome){result.kind, result.skipped - (result.kind != RETURN)};
        }
        if (result.kind == BREAK) {
            break;
        }
        interpret(loop->parts[1], locals);
    }
    return (outcome){COMPUTE, 0};
}

static outcome interpret_switch(const statement *choice, uint32_t *locals)
{
    uint32_t selector = locals[choice->a] % (CASES + 1);
    outcome result = {COMPUTE, 0};

    for (uint32_t i = selector < CASES ? selector : default_case(choice);
         i < CASES && result.kind == COMPUTE; i++) {
        result = interpret(choice->parts[i], locals);
    }
    if (result.kind == BREAK) {
        return result.skipped ? (outcome){BREAK, result.skipped - 1} : (outcome){COMPUTE, 0};
    }
    return result;
}

static outcome interpret(const statement *list, uint32_t *locals)
{
    outcome result = {COMPUTE, 0};

    for (const statement *each = list; each && result.kind == COMPUTE; each = each->next) {
        switch (each->kind) {
        case COMPUTE:
            locals[each->a] = locals[each->a] * 31 + locals[each->b] + each->number;
            break;
        case COPY:
            locals[each->a] = locals[each->b];
            break;
        case SET_CONSTANT:
            locals[each->a] = each->number % 2;
            break;
        case IF:
            result = interpret(each->parts[!holds(each, locals)], locals);
            break;
        case LOOP:
            result = interpret_loop(each, locals);
            break;
        case SWITCH:
            result = interpret_switch(each, locals);
            break;
        default:
            result = (outcome){each->kind, each->kind == RETURN ? 0 : each->number};
        }
    }
    return result;
}

/* The same program through the builder. */

typedef struct compiler {
    spvb_module *m;
    spvb_id type;
    spvb_id source;
    spvb_place locals[LOCALS];
    spvb_place results;
} compiler;

static void build(compiler *c, const statement *list);

static spvb_id constant(const compiler *c, uint32_t value)
{
    return spvb_constant_uint(c->m, c->type, value);
}

static spvb_id rest_of(const compiler *c, uint32_t local, uint32_t divisor)
{
    return spvb_remainder(c->m, spvb_load(c->m, c->locals[local]), constant(c, divisor));
}

static void build_results(const compiler *c)
{
    for (uint32_t i = 0; i < LOCALS; i++) {
        spvb_store(c->m, spvb_field(c->m, c->results, i), spvb_load(c->m, c->locals[i]));
    }
    spvb_return(c->m, SPVB_NO_ID);
}

static void build_if(compiler *c, const statement *test)
{
    spvb_module *m = c->m;
    spvb_id condition = spvb_not_equal(m, rest_of(c, test->a, 3), constant(c, 0));

    if (test->number % 3 != 2) {
        (test->number % 3 ? spvb_or_else : spvb_and_then)(m, condition);
        condition = spvb_end_logic(m, spvb_not_equal(m, rest_of(c, test->b, 2), constant(c, 0)));
    }
    spvb_if(m, condition);
    build(c, test->parts[0]);
    if (test->parts[1] || test->number % 2) {
        spvb_else(m);
        build(c, test->parts[1]);
    }
    spvb_end_if(m);
}

static void build_loop(compiler *c, const statement *loop)
{
    spvb_module *m = c->m;
    spvb_place round = spvb_local(m, "round", c->type);

    spvb_store(m, round, constant(c, 0));
    spvb_loop(m);
    if (!is_do_while(loop)) {
        spvb_while(m, spvb_less(m, spvb_load(m, round), constant(c, ROUNDS)));
    }
    build(c, loop->parts[0]);
    spvb_continuing(m);
    build(c, loop->parts[1]);
    spvb_store(m, round, spvb_add(m, spvb_load(m, round), constant(c, 1)));
    if (is_do_while(loop)) {
        spvb_end_loop_while(m, spvb_less(m, spvb_load(m, round), constant(c, ROUNDS)));
    } else {
        spvb_end_loop(m);
    }
}

static void build_switch(compiler *c, const statement *choice)
{
    spvb_switch(c->m, rest_of(c, choice->a, CASES + 1));
    for (uint32_t i = 0; i < CASES; i++) {
        if (i == default_case(choice)) {
            spvb_default(c->m);
        }
        if (i != default_case(choice) || choice->b % 2) {
            spvb_case(c->m, i);
        }
        build(c, choice->parts[i]);
    }
    spvb_end_switch(c->m);
}

static void build(compiler *c, const statement *list)
{
    spvb_module *m = c->m;

    for (const statement *each = list; each; each = each->next) {
        spvb_place a = c->locals[each->a];
        spvb_place b = c->locals[each->b];

        spvb_debug_location(m, c->source, 1 + each->a, 1);
        switch (each->kind) {
        case COMPUTE: {
            spvb_id product = spvb_multiply(m, spvb_load(m, a), constant(c, 31));
            spvb_id sum = spvb_add(m, product, spvb_load(m, b));
            spvb_store(m, a, spvb_add(m, sum, constant(c, each->number)));
            break;
        }
        case COPY:
            spvb_store(m, a, spvb_load(m, b));
            break;
        case SET_CONSTANT:
            spvb_store(m, a, constant(c, each->number % 2));
            break;
        case BREAK:
            spvb_break_outer(m, each->number);
            break;
        case CONTINUE:
            spvb_continue_outer(m, each->number);
            break;
        case RETURN:
            build_results(c);
            break;
        case IF:
            build_if(c, each);
            break;
        case LOOP:
            build_loop(c, each);
            break;
        case SWITCH:
            build_switch(c, each);
            break;
        }
    }
}

static spvb_module *build_program(const statement *program, uint32_t number)
{
    static const char *const targets[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3"};
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = targets[number % SPVB_COUNT_OF(targets)];
    /* Without the blocks pass, which must have nothing to do. */
    options.passes = "interface,capabilities";
    spvb_module *m = spvb_module_create(&options);
    spvb_debug_info(m, (spvb_debug_level)(number % 3), SpvSourceLanguageUnknown, 0);
    compiler c = {
        .m = m, .type = spvb_type_uint(m, 32), .source = spvb_debug_source(m, "random", NULL)};
    spvb_member rows = {.type = spvb_type_runtime_array(m, spvb_type_array(m, c.type, LOCALS))};
    spvb_id block = spvb_type_block(m, "Rows", SPVB_LAYOUT_STD430, &rows, 1);
    spvb_place buffer = spvb_resource(m, SpvStorageClassStorageBuffer, block, 0, 0);

    spvb_local_size(m, spvb_entry_begin(m, SpvExecutionModelGLCompute, "main"), INVOCATIONS, 1, 1);
    c.results = spvb_index(m, spvb_field(m, buffer, 0),
                           spvb_load(m, spvb_builtin(m, SpvBuiltInLocalInvocationIndex)));
    for (uint32_t i = 0; i < LOCALS; i++) {
        c.locals[i] = spvb_local(m, "local", c.type);
        spvb_store(m, c.locals[i], spvb_load(m, spvb_field(m, c.results, i)));
    }
    build(&c, program);
    build_results(&c);
    spvb_function_end(m);
    return m;
}

/* Fails if a phi merges fewer than two values. */
static void assert_no_trivial_phi(spvb_module *m)
{
    for (spvb_instruction *each = spvb_first(m); each; each = spvb_next(m, each)) {
        spvb_words inputs = spvb_operands(m, each);
        spvb_id other = SPVB_NO_ID;
        bool merges = spvb_opcode(each) != SpvOpPhi;

        for (size_t i = 0; i < inputs.count && !merges; i += 2) {
            if (inputs.data[i] != spvb_result(each)) {
                merges = other && other != inputs.data[i];
                other = inputs.data[i];
            }
        }
        assert_true(merges);
    }
}

static void random_programs_compute_what_an_interpreter_does(void **state)
{
    (void)state;
    const char *wanted = getenv("SPVB_FLOW_PROGRAMS");
    uint32_t count = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 60;

    for (uint32_t number = 0; number < count; number++) {
        uint32_t actual[INVOCATIONS][LOCALS];
        uint32_t expected[INVOCATIONS][LOCALS];

        seed = number;
        const statement *program = random_list((reach){.may_return = true});
        for (uint32_t i = 0; i < INVOCATIONS; i++) {
            for (uint32_t local = 0; local < LOCALS; local++) {
                actual[i][local] = expected[i][local] = below(1000);
            }
            interpret(program, expected[i]);
        }
        spvb_module *m = build_program(program, number);
        assert_no_trivial_phi(m);
        spvb_words words = finish_module(m);
        gpu_run(words, actual, sizeof actual, NULL, 0);
        if (memcmp(actual, expected, sizeof actual) != 0) {
            fail_test("program %u computes other values:\n%s", number, disassemble(words));
        }
        release_test_memory();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_compute_what_an_interpreter_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
