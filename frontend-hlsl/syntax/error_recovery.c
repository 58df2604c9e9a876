/* Reports syntax errors, and recovers from them in panic mode: tokens are skipped up to the end of
 * the statement or declaration that has the error. */
#include "frontend-hlsl/syntax/parser.h"

static const char *describe(hlsl_unit *unit, const hlsl_token *token)
{
    if (token->kind == TOKEN_END) {
        return "the end of the file";
    }
    if (token->kind > TOKEN_OTHER) {
        return spvb_hlsl_format(unit, "'%s'", spvb_hlsl_spelling(token->kind));
    }
    if (token->kind == TOKEN_NAME) {
        return spvb_hlsl_format(unit, "'%s'", token->name->text);
    }
    return spvb_hlsl_format(unit, "'%.*s'", (int)token->length, token->text);
}

void spvb_parse_panic(hlsl_parser *parser)
{
    parser->in_panic = true;
    parser->kind = TOKEN_END;
}

void spvb_parse_fail(hlsl_parser *parser, const char *what)
{
    if (!parser->in_panic) {
        spvb_hlsl_error(parser->unit, parser->token->span, "expected %s, not %s", what,
                        describe(parser->unit, parser->token));
    }
    spvb_parse_panic(parser);
}

static bool follows_line_end(const hlsl_parser *parser)
{
    hlsl_position before = spvb_hlsl_position(parser->unit, parser->token[-1].span);
    hlsl_position here = spvb_hlsl_position(parser->unit, parser->token->span);

    return before.file != here.file || before.line != here.line;
}

void spvb_parse_report_missing(hlsl_parser *parser, hlsl_token_kind kind)
{
    if (parser->in_panic) {
        return;
    }
    /* A semicolon that is missing at the end of a line or a block is reported at the token before
     * it, and parsing goes on as if it were there. */
    if (kind == TOKEN_SEMICOLON &&
        (parser->kind == TOKEN_CLOSE_BRACE || follows_line_end(parser))) {
        spvb_hlsl_error(parser->unit, parser->token[-1].span, "expected ';' after %s",
                        describe(parser->unit, &parser->token[-1]));
        return;
    }
    spvb_parse_fail(parser, spvb_hlsl_format(parser->unit, "'%s'", spvb_hlsl_spelling(kind)));
}

/* Where to resume: after the first `;` or `}` from `error` on that can end what began at `start`.
 * That rules out those in nested braces, in the header of a `for`, and before `else`. */
static const hlsl_token *find_end(const hlsl_token *start, const hlsl_token *error)
{
    const hlsl_token *token = start;
    uint32_t braces = 0;
    uint32_t header_semicolons = 0;

    for (; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_CLOSE_BRACE && braces == 0) {
            return token > start ? token : token + 1;
        }
        braces += token->kind == TOKEN_OPEN_BRACE;
        braces -= token->kind == TOKEN_CLOSE_BRACE;
        header_semicolons += braces == 0 && token->kind == TOKEN_FOR ? 2 : 0;
        if (braces == 0 && token->kind == TOKEN_SEMICOLON && header_semicolons) {
            header_semicolons--;
        } else if (braces == 0 && token >= error && token[1].kind != TOKEN_ELSE &&
                   (token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_CLOSE_BRACE)) {
            return token + 1;
        }
    }
    return token;
}

void spvb_parse_recover(hlsl_parser *parser, const hlsl_token *start)
{
    if (!parser->in_panic) {
        return;
    }
    parser->token = find_end(start, parser->token);
    parser->kind = parser->token->kind;
    parser->is_in_angles = false;
    /* At the end of the file the panic goes on, or else every open brace would be reported. */
    parser->in_panic = parser->kind == TOKEN_END;
}

void spvb_parse_skip_group(hlsl_parser *parser, hlsl_token_kind open, hlsl_token_kind close)
{
    spvb_parse_expect(parser, open);
    for (uint32_t depth = 0; parser->kind != TOKEN_END && (depth || parser->kind != close);) {
        depth += parser->kind == open;
        depth -= parser->kind == close;
        advance(parser);
    }
    spvb_parse_expect(parser, close);
}
