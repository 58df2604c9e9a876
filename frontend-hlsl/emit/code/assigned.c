/* Definite assignment: whether a function gives an `out` parameter a whole value on every path. It
 * errs towards no. */
#include "frontend-hlsl/emit/code/code.h"

typedef enum progress {
    NOT_YET,
    ASSIGNED,
    MAY_LEAVE, /* Control may jump away before the assignment. */
} progress;

static progress scan(hlsl_unit *unit, const hlsl_statement *first, const hlsl_variable *parameter);

static bool is_assignment_to(const hlsl_expression *expression, const hlsl_variable *parameter)
{
    return expression->kind == HLSL_ASSIGN && expression->operands[0]->kind == HLSL_VARIABLE &&
           expression->operands[0]->variable == parameter;
}

static bool has_return(hlsl_unit *unit, const hlsl_statement *first)
{
    hlsl_statement_list statements = {0};

    spvb_hlsl_list_statements(unit, first, &statements);
    while (statements.count && SPVB_LAST(&statements)->kind != HLSL_RETURN) {
        statements.count--;
    }
    return statements.count != 0;
}

/* A chain of `else if` does not count as nesting, so it is scanned in a loop. */
static progress scan_arms(hlsl_unit *unit, const hlsl_statement *link,
                          const hlsl_variable *parameter)
{
    bool is_assigned = true;

    for (;; link = link->otherwise) {
        bool is_last = !link || link->kind != HLSL_IF;
        progress arm = scan(unit, is_last ? link : link->body, parameter);
        if (arm == MAY_LEAVE) {
            return MAY_LEAVE;
        }
        is_assigned &= arm == ASSIGNED;
        if (is_last) {
            return is_assigned ? ASSIGNED : NOT_YET;
        }
    }
}

static progress scan_one(hlsl_unit *unit, const hlsl_statement *statement,
                         const hlsl_variable *parameter)
{
    switch (statement->kind) {
    case HLSL_EVALUATE:
        return is_assignment_to(statement->value, parameter) ? ASSIGNED : NOT_YET;
    case HLSL_BLOCK:
        return scan(unit, statement->body, parameter);
    case HLSL_IF:
        return scan_arms(unit, statement, parameter);
    case HLSL_RETURN:
        return MAY_LEAVE;
    default:
        return has_return(unit, statement->body) ? MAY_LEAVE : NOT_YET;
    }
}

static progress scan(hlsl_unit *unit, const hlsl_statement *first, const hlsl_variable *parameter)
{
    progress found = NOT_YET;

    for (; first && found == NOT_YET; first = first->next) {
        found = scan_one(unit, first, parameter);
    }
    return found;
}

bool spvb_hlsl_is_always_assigned(hlsl_emitter *emitter, const hlsl_variable *parameter)
{
    spvb_map *known = &emitter->code->assigned_parameters;
    uint32_t answer = spvb_map_get(known, parameter->number);

    if (!answer) {
        answer = 1 + (scan(emitter->unit, parameter->function->body, parameter) == ASSIGNED);
        spvb_map_set(&emitter->unit->arena, known, parameter->number, answer);
    }
    return answer > 1;
}
