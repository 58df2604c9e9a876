/* Obeys the pragmas that mean something for SPIR-V. As in DXC, others are ignored. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

/* The operand of a line of the form `name(operand)`, or NULL if it has another form. */
static const hlsl_token *operand_of(hlsl_tokens line)
{
    bool has_one = line.count >= 4 && line.items[1].kind == TOKEN_OPEN_PAREN &&
                   line.items[3].kind == TOKEN_CLOSE_PAREN;

    return has_one ? &line.items[2] : NULL;
}

static void set_matrix_order(hlsl_preprocessor *preprocessor, const hlsl_token *order,
                             hlsl_span span)
{
    if (order && spvb_hlsl_is_spelled(order, "row_major")) {
        preprocessor->matrix_order_flags = TOKEN_PACKS_ROWS;
    } else if (order && spvb_hlsl_is_spelled(order, "column_major")) {
        preprocessor->matrix_order_flags = TOKEN_PACKS_COLUMNS;
    } else {
        spvb_hlsl_group_warning(preprocessor->unit, "ignored-pragmas", span,
                                "this is ignored: write pack_matrix(row_major) or "
                                "pack_matrix(column_major)");
    }
}

/* Reads "-WGROUP", which may be split into adjacent strings. Returns GROUP, or NULL without
 * "-W". */
static const char *read_group(hlsl_preprocessor *preprocessor, const hlsl_token *strings)
{
    spvb_text flag = {0};

    for (; strings->kind == TOKEN_STRING; strings++) {
        spvb_text_print(&preprocessor->unit->arena, &flag, "%s",
                        spvb_hlsl_unquote(preprocessor, strings));
    }
    return strncmp(spvb_text_string(&flag), "-W", 2) == 0 ? flag.items + 2 : NULL;
}

/* Obeys what follows `#pragma dxc diagnostic`: push, pop, or a severity and "-WGROUP". */
static void set_warning_rule(hlsl_preprocessor *preprocessor, const hlsl_token *words,
                             hlsl_span span)
{
    static const struct {
        const char *name;
        uint32_t effects;
    } severities[] = {
        {"ignored", HLSL_RULE_HIDES},
        {"warning", HLSL_RULE_ENABLES | HLSL_RULE_EXEMPTS},
        {"error", HLSL_RULE_FAILS},
        {"fatal", HLSL_RULE_FAILS},
    };
    const char *group = words->kind != TOKEN_END ? read_group(preprocessor, words + 1) : NULL;

    if (spvb_hlsl_is_spelled(words, "push")) {
        SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->pushed_warning_rules,
                  preprocessor->warning_rules);
    } else if (spvb_hlsl_is_spelled(words, "pop") && preprocessor->pushed_warning_rules.count) {
        preprocessor->warning_rules = SPVB_POP(&preprocessor->pushed_warning_rules);
    }
    for (size_t i = 0; group && i < SPVB_COUNT_OF(severities); i++) {
        if (spvb_hlsl_is_spelled(words, severities[i].name)) {
            hlsl_warning_rule *rule = HLSL_NEW(preprocessor->unit, hlsl_warning_rule);
            *rule = (hlsl_warning_rule){group, severities[i].effects, preprocessor->warning_rules};
            preprocessor->warning_rules = rule;
        }
    }
    /* Rules are looked up by source offset, but all the _Pragmas in a macro have the span of its
     * invocation, and the argument that they are meant to surround lies inside that span:
     *
     *     #define QUIET(x) _Pragma("...push") _Pragma("...ignored...") x _Pragma("...pop")
     *
     * So `push` and `ignored` apply from the start of the span, and the others from its end. */
    bool starts_early =
        spvb_hlsl_is_spelled(words, "push") || spvb_hlsl_is_spelled(words, "ignored");
    spvb_hlsl_set_warning_rules(preprocessor->unit,
                                starts_early ? span.start
                                             : spvb_hlsl_lexer_offset(&preprocessor->lexer),
                                preprocessor->warning_rules);
}

/* Puts the whole pragma into the output as one token, for -P to print. */
static void keep_for_printing(hlsl_preprocessor *preprocessor, hlsl_tokens line, hlsl_span span)
{
    const char *text = spvb_hlsl_spell(preprocessor, line.items, line.count);
    hlsl_token token = {TOKEN_OTHER, TOKEN_IS_PRAGMA, (uint32_t)strlen(text), span, .text = text};

    spvb_hlsl_add_token(preprocessor, &preprocessor->output, &token);
}

/* Unlike in other pragmas, macros are expanded in this one. */
static void pack_matrix(hlsl_preprocessor *preprocessor, hlsl_tokens written, hlsl_span span)
{
    spvb_hlsl_descend(preprocessor->unit, span);
    hlsl_tokens line = spvb_hlsl_expand_all(preprocessor, written.items, written.count);
    spvb_hlsl_ascend(preprocessor->unit);

    if (preprocessor->is_for_printing) {
        keep_for_printing(preprocessor, line, span);
    } else {
        set_matrix_order(preprocessor, operand_of(line), span);
    }
    spvb_hlsl_return_list(preprocessor, line);
}

void spvb_hlsl_pragma(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer, hlsl_span span)
{
    hlsl_tokens line = spvb_hlsl_read_line(preprocessor, lexer);
    const hlsl_token *name = line.items;

    if (spvb_hlsl_is_spelled(name, "dxc") && spvb_hlsl_is_spelled(name + 1, "diagnostic")) {
        set_warning_rule(preprocessor, name + 2, span);
    }
    if (spvb_hlsl_is_spelled(name, "once")) {
        spvb_hlsl_pragma_once(preprocessor);
    } else if (spvb_hlsl_is_spelled(name, "pack_matrix")) {
        pack_matrix(preprocessor, line, span);
    } else if (preprocessor->is_for_printing) {
        keep_for_printing(preprocessor, line, span);
    } else if (spvb_hlsl_is_spelled(name, "pop_macro")) {
        spvb_hlsl_group_warning(preprocessor->unit, "unknown-pragmas", span,
                                "'pop_macro' is ignored, so the macro stays as it is");
    }
    spvb_hlsl_return_list(preprocessor, line);
}
