/* Records the call graph, and walks it depth first from the entry points. Every function that the
 * walk reaches needs a body, and an edge back to a function on the current path is recursion, which
 * HLSL forbids. The walk keeps its own stack, since a chain of calls may be very long. */
#include "frontend-hlsl/check/declarations/declarations.h"

enum {
    UNSEEN,
    ON_PATH,
    DONE,
};

/* A function on the path of calls, and which of its callees comes next. */
typedef struct path_step {
    const hlsl_function *function;
    uint32_t next;
} path_step;

/* The parameter of the caller that an argument is, or is a part of. Otherwise NULL. */
static hlsl_variable *forwarded_parameter(const hlsl_expression *argument)
{
    const hlsl_expression *root =
        spvb_hlsl_root(argument->kind == HLSL_OUTPUT ? argument->operands[0] : argument);

    return root->kind == HLSL_VARIABLE && root->variable->storage == HLSL_STORAGE_PARAMETER
               ? root->variable
               : NULL;
}

static bool forwards_parameter(const hlsl_expression *call)
{
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (forwarded_parameter(call->operands[i])) {
            return true;
        }
    }
    return false;
}

void spvb_hlsl_note_call(hlsl_checker *checker, hlsl_expression *call)
{
    spvb_arena *arena = &checker->unit->arena;
    hlsl_shared_state *shared = checker->shared;
    hlsl_function *caller = checker->function ? checker->function : &shared->initializers;
    hlsl_function *callee = call->function;
    hlsl_function_source *source = callee->source;

    spvb_hlsl_require_complete(checker, callee->result->type, call->span);
    if (checker->is_unevaluated) {
        return;
    }
    if (checker->function && forwards_parameter(call)) {
        SPVB_PUSH(arena, &caller->source->forwarding_calls, call);
    }
    if (source->last_caller != caller) {
        source->last_caller = caller;
        SPVB_PUSH(arena, &caller->callees, callee);
    }
    if (!source->first_call.start) {
        source->first_call = call->span;
        SPVB_PUSH(arena, &shared->called, callee);
    }
}

/* Propagates `is_atomic_target` from the parameters of callees to the parameters that are passed to
 * them. It runs in post-order and not while checking, since a body may be checked after its
 * caller's. */
static void find_atomic_targets(const hlsl_function *function)
{
    hlsl_expressions calls = function->source->forwarding_calls;

    for (uint32_t i = 0; i < calls.count; i++) {
        const hlsl_expression *call = calls.items[i];

        for (uint32_t j = 0; j < call->operand_count; j++) {
            hlsl_variable *forwarded = forwarded_parameter(call->operands[j]);

            if (forwarded && call->function->parameters.items[j]->is_atomic_target) {
                forwarded->is_atomic_target = true;
            }
        }
    }
}

/* Follows one edge. Returns whether the callee is new, and so must be walked. */
static bool visit(hlsl_checker *checker, const hlsl_function *caller, const hlsl_function *callee)
{
    hlsl_function_source *source = callee->source;

    if (source->visit == ON_PATH) {
        spvb_hlsl_error(checker->unit, callee->span, "'%s' is recursive, which HLSL does not allow",
                        callee->name->text);
        if (caller != callee) {
            spvb_hlsl_note(checker->unit, caller->span, "'%s' calls it again", caller->name->text);
        }
    }
    if (source->visit != UNSEEN) {
        return false;
    }
    if (!source->is_invalid && !callee->body) {
        spvb_hlsl_error(checker->unit, source->first_call, "'%s' is called, but has no body",
                        callee->name->text);
        spvb_hlsl_note(checker->unit, callee->span, "it is declared here");
    }
    source->visit = ON_PATH;
    return true;
}

void spvb_hlsl_check_call_graph(hlsl_checker *checker)
{
    spvb_arena *arena = &checker->unit->arena;
    const hlsl_program *program = checker->program;
    hlsl_function *root = &checker->shared->initializers;
    SPVB_ARRAY(path_step) path = {0};

    for (uint32_t i = 0; i < program->entry_points.count; i++) {
        SPVB_PUSH(arena, &root->callees, program->entry_points.items[i].function);
        if (program->entry_points.items[i].patch_constants) {
            SPVB_PUSH(arena, &root->callees, program->entry_points.items[i].patch_constants);
        }
    }
    for (uint32_t i = 0; i < program->exports.count; i++) {
        SPVB_PUSH(arena, &root->callees, program->exports.items[i]);
    }
    root->source = HLSL_NEW(checker->unit, hlsl_function_source);
    SPVB_PUSH(arena, &path, (path_step){root, 0});
    while (path.count) {
        path_step *step = &SPVB_LAST(&path);
        if (step->next == step->function->callees.count) {
            find_atomic_targets(step->function);
            step->function->source->visit = DONE;
            path.count--;
            continue;
        }
        const hlsl_function *callee = step->function->callees.items[step->next++];
        if (visit(checker, step->function, callee)) {
            SPVB_PUSH(arena, &path, (path_step){callee, 0});
        }
    }
}
