/* The order of the work on function bodies.
 *
 * 1. Every function that an entry point or an export reaches is read into a tree (ir.h).
 * 2. It is decided which are inlined. The others are roots, and keep a body of their own.
 * 3. Each root goes through rounds (rebuild.h), each followed by the removal of dead code. The
 *    first inlines. A later one finds what the one before made possible: an array whose indices
 *    have become constants, an `if` whose arms have shrunk. They end when one gains little.
 * 4. The trees are written back.
 *
 * A function that one of these steps cannot handle keeps the body that it had. */
#include "optimize/optimize.h"

#include "analysis/call_graph.h"
#include "optimize/code/ir.h"

enum {
    MOST_ROUNDS = 6,
    /* A round that removes less than this fraction of the nodes is the last. */
    LEAST_GAIN = 32,
    /* Under -Os, a function with several calls is inlined only if it is no larger than a call. */
    SMALL_FUNCTION = 3,
};

typedef SPVB_ARRAY(opt_function *) function_list;

/* Runs a step on a function, unless there is an obstacle already. Returns whether there is none. */
static bool attempt(optimizer *opt, opt_function *function, void (*step)(optimizer *opt))
{
    opt->function = function;
    if (!function->obstacle && setjmp(opt->escape) == 0) {
        step(opt);
        return true;
    }
    function->obstacle = opt->function->obstacle;
    return false;
}

/* Any word of a function that cannot be read may be an id. */
static void list_all_globals(optimizer *opt, opt_function *function)
{
    function->calls.count = 0;
    SPVB_EACH_IN_FUNCTION (opt->module, function->header, each) {
        for (uint32_t i = 0; i < each->count; i++) {
            const spvb_instruction *named = spvb_lookup(opt->module, each->operands[i]);
            if (named->opcode == SpvOpFunction || named->opcode == SpvOpVariable) {
                SPVB_PUSH(opt->arena, &function->globals, named->result);
            }
        }
    }
}

static void reach(optimizer *opt, function_list *reached, spvb_id id, bool is_root)
{
    opt_function *function = opt_global_of(opt, id)->function;

    if (function && !function->is_root && !function->call_count) {
        SPVB_PUSH(opt->arena, reached, function);
    }
    if (function) {
        function->is_root |= is_root;
        function->runs_apart |= is_root;
        function->call_count += !is_root;
    }
}

static function_list read_functions(optimizer *opt, spvb_call_graph *graph)
{
    spvb_module *module = opt->module;
    function_list reached = {0};

    SPVB_EACH_FUNCTION (module, header) {
        opt_function *function = opt->globals[header->result].function =
            SPVB_NEW(opt->arena, opt_function, 1);
        function->header = header;
        if (spvb_has_decoration(module, header->result, SPVB_NO_MEMBER,
                                SpvDecorationLinkageAttributes)) {
            reach(opt, &reached, header->result, true);
        }
    }
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry) {
        opt_function *function = opt_global_of(opt, entry->operands[1])->function;
        if (function && !function->is_root) {
            SPVB_PUSH(opt->arena, &reached, function);
            function->is_root = function->is_entry_point = true;
        }
    }
    for (uint32_t i = 0; i < reached.count; i++) {
        opt_function *function = reached.items[i];
        spvb_call_node *caller = spvb_call_node_of(graph, function->header->result);
        if (!attempt(opt, function, spvb_opt_read)) {
            list_all_globals(opt, function);
        }
        for (uint32_t j = 0; j < function->calls.count; j++) {
            spvb_id callee = function->calls.items[j].callee->header->result;
            reach(opt, &reached, callee, false);
            spvb_add_call(graph, caller, spvb_call_node_of(graph, callee));
        }
        for (uint32_t j = 0; j < function->globals.count; j++) {
            reach(opt, &reached, function->globals.items[j], true);
        }
    }
    return reached;
}

/* The reached functions, with each after those that it calls. */
static function_list order_functions(optimizer *opt)
{
    spvb_call_graph graph = {.arena = opt->arena};
    function_list reached = read_functions(opt, &graph);
    function_list ordered = {0};

    for (uint32_t i = 0; i < reached.count; i++) {
        spvb_order_callees_first(&graph,
                                 spvb_call_node_of(&graph, reached.items[i]->header->result));
    }
    for (uint32_t i = 0; i < graph.order.count; i++) {
        opt_function *function = opt->globals[graph.order.items[i]->id].function;
        function->is_recursive = graph.order.items[i]->is_recursive;
        SPVB_PUSH(opt->arena, &ordered, function);
    }
    return ordered;
}

/* Whether a decoration of a parameter says something that would be lost with it. */
static bool has_special_parameter(const optimizer *opt, const opt_function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const opt_node *each = function->parameters.items[i];
        bool is_handle =
            spvb_storage_class(opt->module, each->type) == SpvStorageClassUniformConstant;
        if (((each->marks & (OPT_VOLATILE | OPT_COHERENT)) && !is_handle) ||
            spvb_has_decoration(opt->module, each->original, SPVB_NO_MEMBER,
                                SpvDecorationFuncParamAttr)) {
            return true;
        }
    }
    return false;
}

/* In a caller, an operand that is a function might become a forward reference. */
static bool names_function(const optimizer *opt, const opt_function *function)
{
    for (uint32_t i = 0; i < function->globals.count; i++) {
        if (opt_global_of(opt, function->globals.items[i])->function) {
            return true;
        }
    }
    return false;
}

/* What ends the invocation may not stand in a loop's continue construct (2.11). */
static bool can_be_inlined(const optimizer *opt, const opt_function *function)
{
    return !function->obstacle && !function->is_recursive &&
           !(function->may_stop && function->runs_in_continue) &&
           function->depth <= OPT_MOST_DEPTH / 2 && !has_special_parameter(opt, function) &&
           !names_function(opt, function);
}

static bool is_worth_inlining(const optimizer *opt, const opt_function *function)
{
    size_t copies = function->call_count + function->is_root - 1U;

    if (!function->call_count ||
        (function->header->operands[0] & SpvFunctionControlDontInlineMask)) {
        return false;
    }
    if (opt->keeps_size) {
        return !copies || function->size <= SMALL_FUNCTION;
    }
    return copies * function->size <= SPVB_LIMIT_INLINING;
}

static void choose_inlining(optimizer *opt, function_list ordered)
{
    for (uint32_t i = ordered.count; i-- > 0;) {
        const opt_function *caller = ordered.items[i];
        for (uint32_t j = 0; j < caller->calls.count; j++) {
            opt_call_site site = caller->calls.items[j];
            site.callee->runs_in_continue |= site.is_in_continue || caller->runs_in_continue;
        }
    }
    for (uint32_t i = 0; i < ordered.count; i++) {
        opt_function *function = ordered.items[i];
        for (uint32_t j = 0; j < function->calls.count; j++) {
            opt_call_site site = function->calls.items[j];
            uint32_t depth = site.callee->is_inlined ? site.depth + site.callee->depth : 0;
            function->size += site.callee->is_inlined ? site.callee->size : 0;
            function->may_stop |= site.callee->is_inlined && site.callee->may_stop;
            function->depth = depth > function->depth ? depth : function->depth;
        }
        function->is_inlined = can_be_inlined(opt, function) && is_worth_inlining(opt, function);
        function->runs_apart |= function->call_count && !function->is_inlined;
        function->is_root |= !function->is_inlined;
    }
}

/* A Private variable is promoted if all code that uses it ends up in the bodies of entry points. */
static void choose_privates(optimizer *opt, function_list ordered)
{
    for (uint32_t i = ordered.count; i-- > 0;) {
        opt_function *function = ordered.items[i];
        function->runs_apart |= function->obstacle != NULL;
        for (uint32_t j = 0; function->runs_apart && j < function->calls.count; j++) {
            function->calls.items[j].callee->runs_apart = true;
        }
        for (uint32_t j = 0; function->runs_apart && j < function->globals.count; j++) {
            opt_global_of(opt, function->globals.items[j])->is_shared = true;
        }
    }
    for (uint32_t i = 0; i < OPT_FIRST_SLOT; i++) {
        SPVB_PUSH(opt->arena, &opt->privates, (opt_slot){0});
    }
    SPVB_EACH (opt->module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpVariable && each->operands[0] == SpvStorageClassPrivate &&
            !opt_global_of(opt, each->result)->is_shared &&
            !spvb_has_decoration(opt->module, each->result, SPVB_NO_MEMBER,
                                 SpvDecorationLinkageAttributes)) {
            spvb_opt_add_private(opt, each);
        }
    }
}

/* One whose address is handed on, as that of a ray query is, must keep its storage class. */
static void keep_exposed_privates(optimizer *opt)
{
    for (uint32_t i = 0; i < opt->promoted.count; i++) {
        spvb_id variable = opt->promoted.items[i];
        opt_global *known = opt_global_of(opt, variable);
        const opt_slot *first = &opt->privates.items[known->slot];

        if (first->is_exposed &&
            first->pinned_type ==
                spvb_pointee(opt->module, spvb_value_type(opt->module, variable))) {
            known->slot = 0;
        }
    }
}

/* Makes the next form of the current function the current one. Returns its size. */
static size_t run_round(optimizer *opt, opt_round round)
{
    const opt_function *source = opt->function;

    opt->function = SPVB_NEW(opt->arena, opt_function, 1);
    opt->function->header = source->header;
    spvb_opt_rebuild(opt, source, round);
    size_t size = spvb_opt_remove_dead_code(opt);
    spvb_opt_analyze(opt);
    return size;
}

static void run_rounds(optimizer *opt)
{
    size_t size = run_round(opt, (opt_round){.is_first = true});

    for (uint32_t round = 1; round < MOST_ROUNDS; round++) {
        size_t before = size;
        size = run_round(opt, (opt_round){0});
        if (!opt->function->has_variables_to_promote && size + before / LEAST_GAIN >= before &&
            size <= before) {
            break;
        }
    }
    if (opt->function->needs_legalizing) {
        run_round(opt, (opt_round){.legalizes = true});
    }
}

static void remove_old_body(spvb_module *module, spvb_instruction *last_new)
{
    SPVB_EACH_IN_FUNCTION (module, last_new, each) {
        if (each->result) {
            spvb_remove_annotations(module, each->result);
        }
        spvb_unlink(module, each);
    }
}

/* The old bodies go last, since the new ones take decorations and lines from any of them. */
static void optimize_roots(optimizer *opt, function_list ordered)
{
    SPVB_ARRAY(spvb_instruction *) ends = {0};

    for (uint32_t i = 0; i < ordered.count; i++) {
        opt_function *function = ordered.items[i];
        if (function->is_root && attempt(opt, function, run_rounds)) {
            SPVB_PUSH(opt->arena, &ends, spvb_opt_write(opt));
            spvb_note_change(opt->pass, "functions optimized");
        } else if (function->is_root && *function->obstacle) {
            spvb_note_change(opt->pass, function->obstacle);
        } else if (function->is_inlined) {
            spvb_note_change(opt->pass, "functions inlined");
        }
    }
    for (uint32_t i = 0; i < ends.count; i++) {
        remove_old_body(opt->module, ends.items[i]);
    }
}

void spvb_optimize_functions(spvb_pass *pass, unsigned goals)
{
    optimizer opt = {pass, pass->module, &pass->scratch,
                     .evaluator = {.module = pass->module, .arena = &pass->scratch}};

    opt.keeps_size = !(goals & (SPVB_OPTIMIZE_SPEED | SPVB_OPTIMIZE_LEGALIZE));
    spvb_opt_read_globals(&opt);
    spvb_opt_check_globals(&opt);
    function_list ordered = order_functions(&opt);
    choose_inlining(&opt, ordered);
    choose_privates(&opt, ordered);
    for (uint32_t i = 0; i < ordered.count; i++) {
        opt_function *function = ordered.items[i];
        /* Its callers were going to inline it, and nothing can be done without that. */
        if (!attempt(&opt, function, spvb_opt_analyze) && function->is_inlined) {
            spvb_note_change(pass, function->obstacle);
            return;
        }
    }
    keep_exposed_privates(&opt);
    optimize_roots(&opt, ordered);
}
