/* The part of `std` that DXC has built in: is_same, true_type and false_type. A source may define
 * these names itself. */
#include "frontend-hlsl/check/builtins/builtins.h"
#include "frontend-hlsl/check/declarations/declarations.h"

#include <string.h>

static const hlsl_type *truth_type(hlsl_checker *checker, bool value)
{
    const hlsl_type **known = &checker->shared->truth_types[value];

    if (*known) {
        return *known;
    }
    hlsl_name *name = spvb_hlsl_name(checker->unit, value ? "true_type" : "false_type");
    hlsl_type *type = spvb_hlsl_named_type(checker->types, HLSL_TYPE_STRUCT, name, (hlsl_span){0});
    hlsl_expression *constant =
        spvb_hlsl_constant(checker, spvb_hlsl_scalar_type(checker->types, HLSL_BOOL),
                           (hlsl_number){value}, type->span);

    type->members = spvb_hlsl_new_scope(checker, SCOPE_STRUCT, checker->shared->standard);
    type->members->type = type;
    spvb_hlsl_declare(checker, type->members,
                      (hlsl_symbol){HLSL_SYMBOL_CONSTANT, spvb_hlsl_name(checker->unit, "value"),
                                    .constant = constant});
    spvb_hlsl_finish_struct(checker->types, type);
    *known = type;
    return type;
}

const hlsl_type *spvb_hlsl_instantiate_is_same(hlsl_checker *checker, hlsl_arguments given,
                                               hlsl_span span)
{
    if (given.count != 2 || given.items[0].is_value || given.items[1].is_value) {
        spvb_hlsl_error(checker->unit, span, "'is_same' takes two types");
        return spvb_hlsl_error_type(checker->types);
    }
    hlsl_qualified first = given.items[0].of;
    hlsl_qualified second = given.items[1].of;
    return truth_type(checker, first.type == second.type &&
                                   !((first.qualifiers ^ second.qualifiers) & HLSL_IDENTITY));
}

hlsl_symbol *spvb_hlsl_declare_standard(hlsl_checker *checker, hlsl_name *name)
{
    hlsl_symbol symbol = {HLSL_SYMBOL_TYPE, name, .may_be_redeclared = true};
    bool is_true = strcmp(name->text, "true_type") == 0;

    if (is_true || strcmp(name->text, "false_type") == 0) {
        symbol.type.type = truth_type(checker, is_true);
    } else if (strcmp(name->text, "is_same") == 0) {
        symbol.kind = HLSL_SYMBOL_TEMPLATE;
        symbol.template = spvb_hlsl_new_template(checker, TEMPLATE_IS_SAME, name);
    } else {
        return NULL;
    }
    return spvb_hlsl_enter(checker, checker->shared->standard, symbol);
}
