/* Which names are types and templates. */
#include "frontend-hlsl/syntax/parser.h"

static syntax_binding *binding_of(hlsl_parser *parser, hlsl_name *name)
{
    if (!name->binding) {
        name->binding = HLSL_NEW(parser->unit, syntax_binding);
    }
    return name->binding;
}

static syntax_meaning meaning_of(const syntax_declaration *declaration)
{
    bool is_template = declaration->templates != NULL;

    switch (declaration->kind) {
    case SYNTAX_STRUCT:
    case SYNTAX_ENUM:
    case SYNTAX_ALIAS:
    case SYNTAX_TYPE_PARAMETER:
        return is_template ? SYNTAX_MEANS_TYPE_TEMPLATE : SYNTAX_MEANS_TYPE;
    default:
        return is_template ? SYNTAX_MEANS_VALUE_TEMPLATE : SYNTAX_MEANS_VALUE;
    }
}

void spvb_parse_declare(hlsl_parser *parser, const syntax_declaration *declaration)
{
    if (!declaration->path || declaration->path->qualifier) {
        return;
    }
    syntax_binding *binding = binding_of(parser, declaration->path->name);
    syntax_meaning meaning = meaning_of(declaration);

    /* One template among a function's overloads lets the name take arguments. */
    if (declaration->kind == SYNTAX_FUNCTION &&
        binding->anywhere >> SYNTAX_MEANS_VALUE_TEMPLATE & 1) {
        meaning = SYNTAX_MEANS_VALUE_TEMPLATE;
    }
    SPVB_PUSH(&parser->unit->arena, &parser->shadowed, (shadowed_binding){binding, *binding});
    binding->is_in_scope = true;
    binding->has_meaning = true;
    binding->meaning = meaning;
    binding->anywhere |= 1 << meaning;
    binding->is_constant =
        declaration->kind == SYNTAX_ENUMERATOR ||
        (declaration->kind == SYNTAX_VARIABLE && (declaration->type->qualifiers & HLSL_CONST));
}

void spvb_parse_close_scope(hlsl_parser *parser, uint32_t scope)
{
    while (parser->shadowed.count > scope) {
        shadowed_binding shadowed = SPVB_POP(&parser->shadowed);
        shadowed.before.anywhere = shadowed.binding->anywhere;
        *shadowed.binding = shadowed.before;
    }
}

static syntax_meaning meaning_anywhere(const syntax_binding *binding)
{
    static const syntax_meaning likeliest_first[] = {
        SYNTAX_MEANS_TYPE_TEMPLATE, SYNTAX_MEANS_VALUE_TEMPLATE, SYNTAX_MEANS_TYPE};

    for (size_t i = 0; i < SPVB_COUNT_OF(likeliest_first); i++) {
        if (binding->anywhere >> likeliest_first[i] & 1) {
            return likeliest_first[i];
        }
    }
    return SYNTAX_MEANS_VALUE;
}

static const char *scope_before(const hlsl_token *token)
{
    if (token[-1].kind == TOKEN_DOT) {
        return ".";
    }
    return token[-2].kind == TOKEN_NAME ? token[-2].name->text : "";
}

syntax_meaning spvb_parse_meaning(hlsl_parser *parser, const hlsl_token *token, bool is_qualified)
{
    syntax_binding *binding = binding_of(parser, token->name);

    if (is_qualified) {
        syntax_meaning builtin = parser->builtin_meaning(scope_before(token), token->name);
        return builtin != SYNTAX_MEANS_VALUE ? builtin : meaning_anywhere(binding);
    }
    if (!binding->has_meaning) {
        binding->has_meaning = true;
        binding->meaning = parser->builtin_meaning("", token->name);
    }
    if (binding->is_in_scope || binding->meaning != SYNTAX_MEANS_VALUE) {
        return binding->meaning;
    }
    /* `using namespace vk` may have brought it in. */
    if (!binding->anywhere && token[1].kind == TOKEN_LESS) {
        return parser->builtin_meaning("vk", token->name);
    }
    return meaning_anywhere(binding);
}
