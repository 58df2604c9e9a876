/* Skips, with a warning as in DXC, the syntax of Direct3D's effects framework (techniques, state
 * blocks, annotations) and ray tracing subobjects. */
#include "frontend-hlsl/syntax/parser.h"

void spvb_parse_skip_effect(hlsl_parser *parser, const char *what, hlsl_token_kind open,
                            hlsl_token_kind close)
{
    spvb_hlsl_group_warning(parser->unit, "effects-syntax", parser->token->span,
                            "%s of the effects framework is ignored", what);
    while (parser->kind == TOKEN_NAME) {
        advance(parser);
    }
    spvb_parse_skip_group(parser, open, close);
}

static bool sees_technique(const hlsl_parser *parser)
{
    return spvb_parse_is_word(parser->token, "technique") ||
           spvb_parse_is_word(parser->token, "technique10") ||
           spvb_parse_is_word(parser->token, "technique11");
}

/* These describe a ray tracing pipeline to Direct3D. Vulkan's host code does that itself. */
static bool sees_subobject(const hlsl_parser *parser)
{
    static const char *const types[] = {"GlobalRootSignature",
                                        "LocalRootSignature",
                                        "ProceduralPrimitiveHitGroup",
                                        "RaytracingPipelineConfig",
                                        "RaytracingPipelineConfig1",
                                        "RaytracingShaderConfig",
                                        "StateObjectConfig",
                                        "SubobjectToExportsAssociation",
                                        "TriangleHitGroup"};

    if (parser->kind != TOKEN_NAME || peek(parser) != TOKEN_NAME ||
        parser->token[2].kind != TOKEN_ASSIGN || parser->token[3].kind != TOKEN_OPEN_BRACE) {
        return false;
    }
    const syntax_binding *binding = parser->token->name->binding;
    for (size_t i = 0; i < SPVB_COUNT_OF(types) && !(binding && binding->member_meanings); i++) {
        if (spvb_parse_is_word(parser->token, types[i])) {
            return true;
        }
    }
    return false;
}

/* subobject: name name "=" "{" ... "}" ";" */
static void skip_subobject(hlsl_parser *parser)
{
    spvb_hlsl_group_warning(parser->unit, "vk-ignored-features", parser->token->span,
                            "this is ignored, since Vulkan has no subobjects");
    while (parser->kind != TOKEN_OPEN_BRACE) {
        advance(parser);
    }
    spvb_parse_skip_group(parser, TOKEN_OPEN_BRACE, TOKEN_CLOSE_BRACE);
    spvb_parse_expect(parser, TOKEN_SEMICOLON);
}

bool spvb_parse_skip_ignored(hlsl_parser *parser)
{
    if (sees_technique(parser)) {
        spvb_parse_skip_effect(parser, "a technique", TOKEN_OPEN_BRACE, TOKEN_CLOSE_BRACE);
        return true;
    }
    if (sees_subobject(parser)) {
        skip_subobject(parser);
        return true;
    }
    return false;
}
