/* Lists the statements and expressions of a body, without recursion, for analyses that ignore
 * control flow. */
#include "frontend-hlsl/emit/bodies/bodies.h"

void spvb_hlsl_list_statements(hlsl_unit *unit, const hlsl_statement *first,
                               hlsl_statement_list *list)
{
    hlsl_statement_list later = {0};

    SPVB_PUSH(&unit->arena, &later, first);
    while (later.count) {
        const hlsl_statement *statement = SPVB_POP(&later);
        if (statement) {
            SPVB_PUSH(&unit->arena, list, statement);
            SPVB_PUSH(&unit->arena, &later, statement->next);
            SPVB_PUSH(&unit->arena, &later,
                      statement->kind == HLSL_IF ? statement->otherwise : NULL);
            SPVB_PUSH(&unit->arena, &later, statement->body);
        }
    }
}

void spvb_hlsl_list_expressions(hlsl_unit *unit, const hlsl_expression *root,
                                hlsl_expression_list *list)
{
    uint32_t next = list->count;

    if (root) {
        SPVB_PUSH(&unit->arena, list, root);
    }
    for (; next < list->count; next++) {
        const hlsl_expression *expression = list->items[next];
        for (uint32_t i = 0; i < expression->operand_count; i++) {
            if (expression->operands[i]) {
                SPVB_PUSH(&unit->arena, list, expression->operands[i]);
            }
        }
    }
}

void spvb_hlsl_list_expressions_in(hlsl_unit *unit, const hlsl_statement *statement,
                                   hlsl_expression_list *list)
{
    spvb_hlsl_list_expressions(unit, statement->value, list);
    if (statement->kind == HLSL_LOOP) {
        spvb_hlsl_list_expressions(unit, statement->step, list);
    } else if (statement->kind == HLSL_DECLARE) {
        spvb_hlsl_list_expressions(unit, statement->variable->initializer, list);
    }
}
