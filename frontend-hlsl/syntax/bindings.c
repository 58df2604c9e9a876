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

static uint64_t member_key(const hlsl_name *owner, const hlsl_name *member)
{
    return spvb_hash_add(spvb_hash_add(0, (uintptr_t)owner), (uintptr_t)member);
}

static void note_member(hlsl_parser *parser, const hlsl_name *name, syntax_meaning meaning)
{
    name->binding->anywhere |= 1 << meaning;
    /* The global namespace has no name to qualify with. */
    if (parser->owner->length) {
        uint64_t key = member_key(parser->owner, name);
        spvb_map_set(&parser->unit->arena, &parser->members, key,
                     spvb_map_get(&parser->members, key) | 1U << meaning);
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
    if (parser->owner) {
        note_member(parser, declaration->path->name, meaning);
    }
    binding->is_constant =
        declaration->kind == SYNTAX_ENUMERATOR ||
        (declaration->kind == SYNTAX_VARIABLE && (declaration->type->qualifiers & HLSL_CONST));
}

void spvb_parse_close_scope(hlsl_parser *parser, scope_mark mark)
{
    parser->owner = mark.owner;
    while (parser->shadowed.count > mark.shadowed) {
        shadowed_binding shadowed = SPVB_POP(&parser->shadowed);
        shadowed.before.anywhere = shadowed.binding->anywhere;
        *shadowed.binding = shadowed.before;
    }
}

static syntax_meaning likeliest_of(uint32_t meanings)
{
    static const syntax_meaning likeliest_first[] = {
        SYNTAX_MEANS_TYPE_TEMPLATE, SYNTAX_MEANS_VALUE_TEMPLATE, SYNTAX_MEANS_TYPE};

    for (size_t i = 0; i < SPVB_COUNT_OF(likeliest_first); i++) {
        if (meanings >> likeliest_first[i] & 1) {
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

static syntax_meaning qualified_meaning(const hlsl_parser *parser, const hlsl_token *token)
{
    syntax_meaning builtin = parser->builtin_meaning(scope_before(token), token->name);
    bool has_owner = token[-1].kind == TOKEN_COLON_COLON && token[-2].kind == TOKEN_NAME;
    uint32_t known =
        has_owner ? spvb_map_get(&parser->members, member_key(token[-2].name, token->name)) : 0;

    if (builtin != SYNTAX_MEANS_VALUE) {
        return builtin;
    }
    return likeliest_of(known ? known : token->name->binding->anywhere);
}

syntax_meaning spvb_parse_meaning(hlsl_parser *parser, const hlsl_token *token, bool is_qualified)
{
    syntax_binding *binding = binding_of(parser, token->name);

    if (is_qualified) {
        return qualified_meaning(parser, token);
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
    return likeliest_of(binding->anywhere);
}
