/* Checks statements: their scopes, their conditions, and what may stand in a loop or a switch. */
#include "frontend-hlsl/check/declarations/declarations.h"

typedef struct open_switch {
    const hlsl_type *type;
    spvb_map labels; /* A case's value -> its statement. */
    const hlsl_statement *default_label;
    const hlsl_statement *all_ones_label; /* The case -1, since a spvb_map cannot have that key. */
} open_switch;

/* A list of checked statements that is being built, and the constructs around it. */
typedef struct statement_list {
    hlsl_checker *checker;
    hlsl_statement *first;
    hlsl_statement *last;
    open_switch *labelled; /* If the list is the body of a switch. */
    bool is_in_switch;
    bool is_in_loop;
    bool *has_return;
} statement_list;

static void check_statement(statement_list *list, const syntax_statement *syntax);

static hlsl_statement *add(statement_list *list, hlsl_statement_kind kind, hlsl_span span)
{
    hlsl_statement *statement = HLSL_NEW(list->checker->unit, hlsl_statement);

    statement->kind = kind;
    statement->span = span;
    *(list->last ? &list->last->next : &list->first) = statement;
    list->last = statement;
    return statement;
}

static statement_list inner_list(const statement_list *outer)
{
    return (statement_list){outer->checker, .is_in_switch = outer->is_in_switch,
                            .is_in_loop = outer->is_in_loop, .has_return = outer->has_return};
}

static hlsl_scope *open_scope(hlsl_checker *checker)
{
    hlsl_scope *outside = checker->scope;

    checker->scope = spvb_hlsl_new_scope(checker, SCOPE_BLOCK, outside);
    return outside;
}

/* Appends the statements of a block, or a single statement, in a new scope. */
static void check_scoped(statement_list *list, const syntax_statement *syntax)
{
    hlsl_scope *outside = open_scope(list->checker);

    if (syntax->kind == SYNTAX_BLOCK) {
        for (const syntax_statement *each = syntax->body; each; each = each->next) {
            check_statement(list, each);
        }
    } else {
        check_statement(list, syntax);
    }
    list->checker->scope = outside;
}

static hlsl_statement *as_block(const statement_list *inner, hlsl_span span)
{
    statement_list alone = {.checker = inner->checker};

    add(&alone, HLSL_BLOCK, span)->body = inner->first;
    return alone.first;
}

static hlsl_statement *check_arm(statement_list inner, const syntax_statement *syntax)
{
    check_scoped(&inner, syntax);
    return as_block(&inner, syntax->span);
}

static void check_declarations(statement_list *list, const syntax_declaration *syntax)
{
    for (; syntax; syntax = syntax->next) {
        hlsl_variable *variable = spvb_hlsl_check_declaration(list->checker, syntax);
        if (variable) {
            add(list, HLSL_DECLARE, syntax->span)->variable = variable;
        }
    }
}

static hlsl_statement *add_construct(statement_list *list, hlsl_statement_kind kind,
                                     const syntax_statement *syntax)
{
    hlsl_statement *statement = add(list, kind, syntax->span);
    static const hlsl_attribute_target targets[] = {
        [HLSL_IF] = ON_IF, [HLSL_LOOP] = ON_LOOP, [HLSL_DO] = ON_LOOP, [HLSL_SWITCH] = ON_SWITCH};

    statement->attributes =
        spvb_hlsl_check_attributes(list->checker, syntax->attributes, targets[kind], NULL);
    return statement;
}

/* A chain of `else if` is checked in a loop, so that it does not count as nesting. */
static void check_if(statement_list *list, const syntax_statement *syntax)
{
    hlsl_checker *checker = list->checker;
    bool was_unreachable = checker->is_unreachable;
    hlsl_statement *last = NULL;

    for (; syntax; syntax = syntax->otherwise) {
        statement_list link = inner_list(list);
        if (last && (syntax->kind != SYNTAX_IF || syntax->declarations)) {
            last->otherwise = check_arm(link, syntax);
            break;
        }
        hlsl_statement *branch = add_construct(last ? &link : list, HLSL_IF, syntax);
        branch->value = spvb_hlsl_check_condition(checker, syntax->value);
        bool is_skipped = spvb_hlsl_assume(checker, branch->value, true);
        branch->body = check_arm(inner_list(list), syntax->body);
        checker->is_unreachable = is_skipped;
        spvb_hlsl_assume(checker, branch->value, false);
        if (last) {
            last->otherwise = branch;
        }
        last = branch;
    }
    checker->is_unreachable = was_unreachable;
}

static hlsl_expression *check_effect(hlsl_checker *checker, const syntax_expression *syntax)
{
    return spvb_hlsl_concretize_literal(checker, spvb_hlsl_check_expression(checker, syntax));
}

/* A condition that declares a variable does so in each iteration. So `while (int x = f()) s`
 * becomes `for (;;) { int x = f(); if (x) {} else break; s }`. */
static void check_loop(statement_list *list, const syntax_statement *syntax)
{
    hlsl_checker *checker = list->checker;
    hlsl_statement *loop =
        add_construct(list, syntax->kind == SYNTAX_DO ? HLSL_DO : HLSL_LOOP, syntax);
    hlsl_scope *outside = syntax->declarations ? open_scope(checker) : checker->scope;
    statement_list body = inner_list(list);

    body.is_in_loop = true;
    check_declarations(&body, syntax->declarations);
    loop->value = syntax->value ? spvb_hlsl_check_condition(checker, syntax->value) : NULL;
    if (syntax->declarations) {
        statement_list exit = inner_list(list);
        hlsl_statement *test = add(&body, HLSL_IF, syntax->declarations->span);
        test->value = loop->value;
        test->otherwise = add(&exit, HLSL_BREAK, test->span);
        loop->value = NULL;
    }
    loop->step = syntax->step ? check_effect(checker, syntax->step) : NULL;
    check_scoped(&body, syntax->body);
    loop->body = as_block(&body, syntax->body->span);
    checker->scope = outside;
}

static hlsl_expression *check_selector(hlsl_checker *checker, const syntax_expression *syntax)
{
    hlsl_expression *value = check_effect(checker, syntax);
    const hlsl_type *type = value->type;
    hlsl_family family = spvb_hlsl_family(type);

    if (family && type->leaf_count == 1) {
        hlsl_scalar scalar = family & HLSL_INTEGER ? type->scalar : HLSL_INT;
        return spvb_hlsl_cast(checker, value, spvb_hlsl_scalar_type(checker->types, scalar),
                              syntax->span);
    }
    if (type->kind != HLSL_TYPE_ERROR) {
        spvb_hlsl_error(checker->unit, syntax->span, "'switch' needs a scalar, not '%s'",
                        spvb_hlsl_type_name(checker->unit, type));
    }
    return spvb_hlsl_error_expression(checker, syntax->span);
}

static void check_switch(statement_list *list, const syntax_statement *syntax)
{
    hlsl_statement *choice = add_construct(list, HLSL_SWITCH, syntax);
    statement_list body = inner_list(list);

    choice->value = check_selector(list->checker, syntax->value);
    body.labelled = &(open_switch){.type = choice->value->type};
    body.is_in_switch = true;
    check_scoped(&body, syntax->body);
    choice->body = body.first;
}

/* Notes a label, and returns the earlier one with its value, or NULL. */
static const hlsl_statement *note_label(hlsl_checker *checker, open_switch *choice,
                                        const hlsl_statement *label)
{
    uint64_t value = label->value ? label->value->numbers->bits : 0;
    const hlsl_statement *earlier = NULL;

    if (label->value && value != UINT64_MAX) {
        earlier = spvb_map_get_pointer(&choice->labels, value);
        spvb_map_set_pointer(&checker->unit->arena, &choice->labels, value, (void *)label);
    } else {
        const hlsl_statement **slot =
            label->value ? &choice->all_ones_label : &choice->default_label;
        earlier = *slot;
        *slot = label;
    }
    return earlier;
}

static void check_case(statement_list *list, const syntax_statement *syntax)
{
    hlsl_checker *checker = list->checker;
    open_switch *choice = list->labelled;
    hlsl_number value = {0};

    if (!choice && list->is_in_switch) {
        spvb_hlsl_not_implemented(checker->unit, syntax->span, "a case inside an 'if' or a loop");
    } else if (!choice) {
        spvb_hlsl_error(checker->unit, syntax->span, "this label is not inside a 'switch'");
    }
    if (!choice || choice->type->kind == HLSL_TYPE_ERROR ||
        (syntax->value &&
         !spvb_hlsl_check_integer(checker, syntax->value, "a case", &value.integer))) {
        return;
    }
    hlsl_statement *label = add(list, HLSL_CASE, syntax->span);
    if (syntax->value) {
        label->value = spvb_hlsl_constant(checker, choice->type,
                                          spvb_hlsl_round_to_scalar(choice->type->scalar, value),
                                          syntax->span);
    }
    const hlsl_statement *earlier = note_label(checker, choice, label);
    if (earlier) {
        spvb_hlsl_error(checker->unit, syntax->span, "this 'switch' has that case already");
        spvb_hlsl_note(checker->unit, earlier->span, "it is here");
    }
}

/* In a switch, braces may stand around case labels. The statements of such a block are spliced into
 * the switch's own list, so that it only acts as a scope. */
static void check_block(statement_list *list, const syntax_statement *syntax)
{
    statement_list inner = inner_list(list);
    bool has_label = false;

    inner.labelled = list->labelled;
    check_scoped(&inner, syntax);
    for (const hlsl_statement *each = inner.first; list->labelled && each; each = each->next) {
        has_label |= each->kind == HLSL_CASE;
    }
    if (has_label) {
        *(list->last ? &list->last->next : &list->first) = inner.first;
        list->last = inner.last;
    } else {
        add(list, HLSL_BLOCK, syntax->span)->body = inner.first;
    }
}

static void check_return(statement_list *list, const syntax_statement *syntax)
{
    hlsl_checker *checker = list->checker;
    const hlsl_function *function = checker->function;
    const hlsl_type *type = function->result->type;
    hlsl_expression *value =
        syntax->value ? spvb_hlsl_check_expression(checker, syntax->value) : NULL;

    *list->has_return = true;
    if (value && type->kind == HLSL_TYPE_VOID) {
        if (value->type->kind > HLSL_TYPE_VOID) {
            spvb_hlsl_error(checker->unit, value->span,
                            "'%s' is 'void', so it cannot return a value", function->name->text);
        }
        add(list, HLSL_EVALUATE, syntax->span)->value = value;
        value = NULL;
    } else if (value) {
        value = spvb_hlsl_convert(checker, value, type);
    } else if (type->kind > HLSL_TYPE_VOID) {
        spvb_hlsl_error(checker->unit, syntax->span, "'%s' must return a '%s'",
                        function->name->text, spvb_hlsl_type_name(checker->unit, type));
    }
    add(list, HLSL_RETURN, syntax->span)->value = value;
}

static void check_jump(statement_list *list, const syntax_statement *syntax)
{
    bool is_break = syntax->kind == SYNTAX_BREAK;

    if (!list->is_in_loop && !(is_break && list->is_in_switch)) {
        spvb_hlsl_error(list->checker->unit, syntax->span,
                        is_break ? "'break' is not inside a loop or a 'switch'"
                                 : "'continue' is not inside a loop");
    }
    add(list, is_break ? HLSL_BREAK : HLSL_CONTINUE, syntax->span);
}

/* Checks an `if`, a loop or a switch with `check`. If its header declares variables, wraps both in
 * a block. */
static void check_with_header(statement_list *list, const syntax_statement *syntax,
                              void (*check)(statement_list *, const syntax_statement *))
{
    hlsl_checker *checker = list->checker;
    bool is_loop = syntax->kind != SYNTAX_IF && syntax->kind != SYNTAX_SWITCH;
    const syntax_declaration *variable = is_loop ? NULL : syntax->declarations;

    if (!syntax->start && !variable) {
        check(list, syntax);
        return;
    }
    bool leaks = syntax->start && checker->unit->options.version < 2021;
    hlsl_scope *outside = leaks ? checker->scope : open_scope(checker);
    statement_list inner = inner_list(list);

    checker->shared->declares_loop_variables = leaks;
    if (syntax->start) {
        check_statement(leaks ? list : &inner, syntax->start);
    }
    checker->shared->declares_loop_variables = false;
    check_declarations(&inner, variable);
    check(&inner, syntax);
    add(list, HLSL_BLOCK, syntax->span)->body = inner.first;
    checker->scope = outside;
}

static void check_plain_statement(statement_list *list, const syntax_statement *syntax)
{
    const hlsl_attribute *attributes =
        spvb_hlsl_check_attributes(list->checker, syntax->attributes, ON_STATEMENT, NULL);

    switch (syntax->kind) {
    case SYNTAX_BLOCK:
        check_block(list, syntax);
        break;
    case SYNTAX_EXPRESSION: {
        hlsl_expression *value = check_effect(list->checker, syntax->value);
        hlsl_statement *statement = add(list, HLSL_EVALUATE, syntax->span);
        statement->value = value;
        statement->attributes = attributes;
        break;
    }
    case SYNTAX_DECLARATIONS:
        check_declarations(list, syntax->declarations);
        break;
    case SYNTAX_CASE:
        check_case(list, syntax);
        break;
    case SYNTAX_BREAK:
    case SYNTAX_CONTINUE:
        check_jump(list, syntax);
        break;
    case SYNTAX_RETURN:
        check_return(list, syntax);
        break;
    case SYNTAX_DISCARD:
        add(list, HLSL_DISCARD, syntax->span);
        break;
    default:
        break;
    }
}

static void check_statement(statement_list *list, const syntax_statement *syntax)
{
    spvb_hlsl_descend(list->checker->unit, syntax->span);
    switch (syntax->kind) {
    case SYNTAX_IF:
        check_with_header(list, syntax, check_if);
        break;
    case SYNTAX_WHILE:
    case SYNTAX_DO:
    case SYNTAX_FOR:
        check_with_header(list, syntax, check_loop);
        break;
    case SYNTAX_SWITCH:
        check_with_header(list, syntax, check_switch);
        break;
    default:
        check_plain_statement(list, syntax);
    }
    spvb_hlsl_ascend(list->checker->unit);
}

/* Whether the statement is, or ends in, a loop whose condition is always true. */
static bool is_endless(const hlsl_statement *statement)
{
    while (statement && (statement->kind == HLSL_BLOCK || statement->next)) {
        statement = statement->next ? statement->next : statement->body;
    }
    if (!statement || (statement->kind != HLSL_LOOP && statement->kind != HLSL_DO)) {
        return false;
    }
    const hlsl_number *condition =
        statement->value ? spvb_hlsl_known_value(statement->value) : NULL;

    return !statement->value || (condition && condition->bits);
}

hlsl_statement *spvb_hlsl_check_statements(hlsl_checker *checker, const syntax_statement *block)
{
    const hlsl_function *function = checker->function;
    bool has_return = false;
    statement_list list = {checker, .has_return = &has_return};

    for (const syntax_statement *each = block->body; each; each = each->next) {
        check_statement(&list, each);
    }
    if (!has_return && !is_endless(list.last) && function->result->type->kind > HLSL_TYPE_VOID &&
        !checker->unit->error_count) {
        spvb_hlsl_group_warning(checker->unit, "return-type", function->span,
                                "'%s' has no 'return', so its result is undefined",
                                function->name->text);
    }
    return as_block(&list, block->span);
}
