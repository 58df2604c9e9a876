/* A whole compiler for a small language:  tiny [-g] PROGRAM.tiny OUTPUT.spv
 *
 * A program is a list of functions from ints to an int, and `main` runs as a compute shader. It
 * sees `data`, the buffer of ints at set 0 and binding 0, and `id`, the number of its invocation.
 * See primes.tiny.
 *
 * There is no syntax tree and no type checker. The parser calls the builder as it reads, and the
 * builder chooses opcodes, places phis, and says which operand has the wrong type. */
#include "save.h"

#include <ctype.h>
#include <spvb/spvb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SOURCE = 1 << 20,
    MAX_TOKEN = 64,
    MAX_SYMBOLS = 1024,
    MAX_PARAMETERS = 16,
    MAX_NESTING = 200,
};

typedef struct token {
    char text[MAX_TOKEN]; /* Empty at the end. */
    uint32_t line;
    uint32_t column;
} token;

/* A name stands for a function or else for a place. */
typedef struct symbol {
    token name;
    spvb_id function;
    spvb_place place;
} symbol;

static const struct binary_operator {
    const char *text;
    int precedence;
    spvb_id (*apply)(spvb_module *, spvb_id, spvb_id);
} operators[] = {
    {"==", 1, spvb_equal},      {"!=", 1, spvb_not_equal}, {"<", 1, spvb_less},
    {"<=", 1, spvb_less_equal}, {">", 1, spvb_greater},    {">=", 1, spvb_greater_equal},
    {"+", 2, spvb_add},         {"-", 2, spvb_subtract},   {"*", 3, spvb_multiply},
    {"/", 3, spvb_divide},      {"%", 3, spvb_remainder},
};

static spvb_module *m;
static const char *path;
static const char *rest;
static const char *line_start;
static spvb_id source;
static spvb_id int_type;
static token last;
static token next = {.line = 1};
static symbol symbols[MAX_SYMBOLS];
static size_t symbol_count;
static int nesting;

static void require(bool holds, token at, const char *message)
{
    if (!holds) {
        fprintf(stderr, "%s:%u:%u: error: %s\n", path, at.line, at.column, message);
        exit(1);
    }
}

/* The builder's errors are sticky, so this one check serves every call. */
static token advance(void)
{
    require(spvb_error(m) == SPVB_OK, last, spvb_error_message(m));
    last = next;
    for (bool is_comment = false; *rest && (is_comment || strchr(" \t\r\n#", *rest)); rest++) {
        is_comment = *rest == '#' || (is_comment && *rest != '\n');
        next.line += *rest == '\n';
        line_start = *rest == '\n' ? rest + 1 : line_start;
    }
    size_t length = 0;
    while (isalnum((unsigned char)rest[length]) || rest[length] == '_') {
        length++;
    }
    if (!length && *rest) {
        length = rest[1] == '=' && strchr("=!<>", *rest) ? 2 : 1;
    }
    next.column = (uint32_t)(rest - line_start) + 1;
    require(length < MAX_TOKEN, next, "this word is too long");
    snprintf(next.text, sizeof next.text, "%.*s", (int)length, rest);
    rest += length;
    return last;
}

static bool accept(const char *text)
{
    return strcmp(next.text, text) == 0 && advance().line;
}

static void expect(const char *text)
{
    char message[MAX_TOKEN];

    snprintf(message, sizeof message, "expected '%s'", text);
    bool is_there = accept(text);
    require(is_there, next, message);
}

static token name(void)
{
    require(isalpha((unsigned char)*next.text), next, "expected a name");
    return advance();
}

static void declare(token name, spvb_id function, spvb_place place)
{
    require(symbol_count < MAX_SYMBOLS, name, "there are too many names");
    symbols[symbol_count++] = (symbol){name, function, place};
}

static void declare_local(token name, spvb_id value)
{
    spvb_place local = spvb_local(m, name.text, spvb_type_of(m, value));

    spvb_store(m, local, value);
    declare(name, SPVB_NO_ID, local);
}

static const symbol *look_up(token name)
{
    size_t i = symbol_count;

    while (i > 0 && strcmp(symbols[i - 1].name.text, name.text) != 0) {
        i--;
    }
    require(i > 0, name, "this name is not declared");
    return &symbols[i - 1];
}

static spvb_id expression(int precedence);

/* place = name ["[" expression "]"] */
static spvb_place place(const symbol *named)
{
    if (!accept("[")) {
        return named->place;
    }
    spvb_place element = spvb_index(m, named->place, expression(1));
    expect("]");
    return element;
}

/* call = name "(" [expression {"," expression}] ")" */
static spvb_id call(const symbol *named)
{
    spvb_id arguments[MAX_PARAMETERS] = {0};
    size_t count = 0;

    for (expect("("); !accept(")"); arguments[count++] = expression(1)) {
        require(count < MAX_PARAMETERS, next, "there are too many arguments");
        if (count) {
            expect(",");
        }
    }
    return spvb_call(m, named->function, arguments, count);
}

/* operand = number | "-" operand | "(" expression ")" | call | place */
static spvb_id operand(void)
{
    const int tightest = 4;

    if (accept("-")) {
        return spvb_negate(m, expression(tightest));
    }
    if (accept("(")) {
        spvb_id value = expression(1);
        expect(")");
        return value;
    }
    if (isdigit((unsigned char)*next.text)) {
        char *end = NULL;
        long long value = strtoll(next.text, &end, 10);
        require(!*end && value <= INT32_MAX, next, "this is no int");
        advance();
        return spvb_constant_int(m, int_type, value);
    }
    const symbol *named = look_up(name());
    return named->function ? call(named) : spvb_load(m, place(named));
}

static const struct binary_operator *accept_operator(int precedence)
{
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        if (operators[i].precedence >= precedence && accept(operators[i].text)) {
            return &operators[i];
        }
    }
    return NULL;
}

/* expression = operand {operator operand} */
static spvb_id expression(int precedence)
{
    require(++nesting < MAX_NESTING, next, "this nests too deeply");
    spvb_id left = operand();

    for (const struct binary_operator *found; (found = accept_operator(precedence));) {
        left = found->apply(m, left, expression(found->precedence + 1));
    }
    nesting--;
    return left;
}

static void statement(void);

/* block = "{" {statement} "}" */
static void block(void)
{
    size_t outer_symbols = symbol_count;

    spvb_debug_scope(m);
    for (expect("{"); !accept("}");) {
        statement();
    }
    spvb_debug_end_scope(m);
    symbol_count = outer_symbols;
}

/* simple = "let" name "=" expression | "return" [expression] | "break" | "continue"
 *        | call | place "=" expression */
static void simple_statement(void)
{
    if (accept("let")) {
        token variable = name();
        expect("=");
        declare_local(variable, expression(1));
    } else if (accept("return")) {
        spvb_return(m, *next.text == ';' ? SPVB_NO_ID : expression(1));
    } else if (accept("break")) {
        spvb_break(m);
    } else if (accept("continue")) {
        spvb_continue(m);
    } else if (look_up(name())->function) {
        call(look_up(last));
    } else {
        spvb_place target = place(look_up(last));
        expect("=");
        spvb_store(m, target, expression(1));
    }
}

/* statement = block | "if" expression block ["else" statement] | "while" expression block
 *           | simple ";" */
static void statement(void)
{
    require(++nesting < MAX_NESTING, next, "this nests too deeply");
    spvb_debug_location(m, source, next.line, next.column);
    if (*next.text == '{') {
        block();
    } else if (accept("if")) {
        spvb_if(m, expression(1));
        block();
        if (accept("else")) {
            spvb_else(m);
            statement();
        }
        spvb_end_if(m);
    } else if (accept("while")) {
        spvb_loop(m);
        spvb_while(m, expression(1));
        block();
        spvb_end_loop(m);
    } else {
        simple_statement();
        expect(";");
    }
    nesting--;
}

/* function = name "(" [name {"," name}] ")" block */
static void function(void)
{
    size_t outer_symbols = symbol_count + 1;
    token function_name = name();
    token names[MAX_PARAMETERS];
    spvb_id types[MAX_PARAMETERS] = {0};
    size_t count = 0;

    spvb_debug_location(m, source, last.line, last.column);
    for (expect("("); !accept(")"); names[count++] = name()) {
        require(count < MAX_PARAMETERS, next, "there are too many parameters");
        if (count) {
            expect(",");
        }
        types[count] = int_type;
    }
    spvb_id id = spvb_function(m, function_name.text, int_type, types, count);
    declare(function_name, id, (spvb_place){0});
    spvb_function_begin(m, id);
    for (size_t i = 0; i < count; i++) {
        declare_local(names[i], spvb_parameter(m, i));
    }
    block();
    spvb_function_end(m);
    symbol_count = outer_symbols;
}

/* program = {"fn" function} "main" block */
static void program(void)
{
    spvb_member values = {.name = "data", .type = spvb_type_runtime_array(m, int_type)};
    spvb_id buffer = spvb_type_block(m, "Data", SPVB_LAYOUT_STD430, &values, 1);

    declare((token){.text = "data"}, SPVB_NO_ID,
            spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, buffer, 0, 0), 0));
    while (accept("fn")) {
        function();
    }
    expect("main");
    spvb_debug_location(m, source, last.line, last.column);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    spvb_place id = spvb_swizzle(m, spvb_builtin(m, SpvBuiltInGlobalInvocationId), "x");
    declare_local((token){.text = "id"}, spvb_convert(m, int_type, spvb_load(m, id)));
    block();
    spvb_function_end(m);
    require(!*next.text, next, "expected nothing after 'main'");
}

int main(int count, char **arguments)
{
    static char text[MAX_SOURCE + 1];
    bool is_debug = count == 4 && strcmp(arguments[1], "-g") == 0;

    if (count != 3 + is_debug) {
        fputs("usage: tiny [-g] PROGRAM.tiny OUTPUT.spv\n", stderr);
        return 2;
    }
    path = arguments[count - 2];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, MAX_SOURCE, file) : 0;
    require(file && feof(file) && strlen(text) == size, next, "cannot read up to 1 MiB of text");
    fclose(file);
    rest = line_start = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;

    m = spvb_module_create(NULL);
    spvb_debug_info(m, is_debug ? SPVB_DEBUG_FULL : SPVB_DEBUG_NAMES, SpvSourceLanguageUnknown, 1);
    source = spvb_debug_source(m, path, rest);
    int_type = spvb_type_int(m, 32);
    advance();
    program();
    return save(m, arguments[count - 1]);
}
