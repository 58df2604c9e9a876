/* A whole compiler for a small language:  tiny [-g] PROGRAM.tiny OUTPUT.spv
 *
 * A program is a list of functions, and `main` runs as a compute shader. It sees `data`, the buffer
 * of ints at set 0 and binding 0, and `id`, the number of its invocation. See primes.tiny.
 *
 * There is no syntax tree and no type checker. The parser calls the builder as it reads, and the
 * builder chooses opcodes, places phis, and says which operand has the wrong type. */
#include <ctype.h>
#include <spvb/spvb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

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
    void (*short_circuit)(spvb_module *, spvb_id);
} operators[] = {
    {"||", 1, NULL, spvb_or_else},  {"&&", 2, NULL, spvb_and_then},
    {"==", 3, spvb_equal, NULL},    {"!=", 3, spvb_not_equal, NULL},
    {"<", 3, spvb_less, NULL},      {"<=", 3, spvb_less_equal, NULL},
    {">", 3, spvb_greater, NULL},   {">=", 3, spvb_greater_equal, NULL},
    {"+", 4, spvb_add, NULL},       {"-", 4, spvb_subtract, NULL},
    {"*", 5, spvb_multiply, NULL},  {"/", 5, spvb_divide, NULL},
    {"%", 5, spvb_remainder, NULL},
};

static spvb_module *m;
static const char *path;
static const char *rest;
static const char *line_start;
static spvb_id source;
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
    while (isalnum((unsigned char)rest[length]) || rest[length] == '_' || rest[length] == '.') {
        length++;
    }
    if (!length && *rest) {
        length = rest[1] == (strchr("&|", *rest) ? *rest : '=') && strchr("&|=!<>", *rest) ? 2 : 1;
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
    require(accept(text), next, message);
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

/* type = "int" | "float" | "bool", or else nothing is read. */
static spvb_id optional_type(void)
{
    if (accept("int")) {
        return spvb_type_int(m, 32);
    }
    if (accept("float")) {
        return spvb_type_float(m, 32);
    }
    return accept("bool") ? spvb_type_bool(m) : SPVB_NO_ID;
}

static spvb_id type(void)
{
    spvb_id found = optional_type();

    require(found, next, "expected a type");
    return found;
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

static spvb_id number(token digits)
{
    char *end = NULL;
    double value = strtod(digits.text, &end);
    bool is_float = strpbrk(digits.text, ".e");

    require(!*end && (is_float || value <= INT32_MAX), digits, "this is no int or float");
    return is_float ? spvb_constant_float(m, spvb_type_float(m, 32), value)
                    : spvb_constant_int(m, spvb_type_int(m, 32), (int64_t)value);
}

/* operand = number | "true" | "false" | ("-" | "!" | type) operand | "(" expression ")"
 *         | call | place */
static spvb_id operand(void)
{
    const int tightest = 6;
    spvb_id target = optional_type();

    if (target) {
        return spvb_convert(m, target, expression(tightest));
    }
    if (accept("-")) {
        return spvb_negate(m, expression(tightest));
    }
    if (accept("!")) {
        return spvb_not(m, expression(tightest));
    }
    if (accept("true") || accept("false")) {
        return spvb_constant_bool(m, *last.text == 't');
    }
    if (accept("(")) {
        spvb_id value = expression(1);
        expect(")");
        return value;
    }
    if (isdigit((unsigned char)*next.text)) {
        return number(advance());
    }
    const symbol *named = look_up(name());
    return named->function ? call(named) : spvb_load(m, place(named));
}

static const struct binary_operator *accept_operator(int precedence)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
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
        if (found->short_circuit) {
            found->short_circuit(m, left);
            left = spvb_end_logic(m, expression(found->precedence + 1));
        } else {
            left = found->apply(m, left, expression(found->precedence + 1));
        }
    }
    nesting--;
    return left;
}

static void statement(void);

/* block = "{" {statement} "}" */
static void block(void)
{
    size_t outer_symbols = symbol_count;

    spvb_scope(m);
    for (expect("{"); !accept("}");) {
        statement();
    }
    spvb_end_scope(m);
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
    spvb_location(m, source, next.line, next.column);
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

/* signature = "(" [type name {"," type name}] ")" [type] */
static void begin_function(token function_name)
{
    spvb_id types[MAX_PARAMETERS] = {0};
    token names[MAX_PARAMETERS];
    size_t count = 0;

    for (expect("("); !accept(")"); names[count++] = name()) {
        require(count < MAX_PARAMETERS, next, "there are too many parameters");
        if (count) {
            expect(",");
        }
        types[count] = type();
    }
    spvb_id result = optional_type();
    spvb_id function =
        spvb_function(m, function_name.text, result ? result : spvb_type_void(m), types, count);
    declare(function_name, function, (spvb_place){0});
    spvb_function_begin(m, function);
    for (size_t i = 0; i < count; i++) {
        declare_local(names[i], spvb_parameter(m, i));
    }
}

/* program = {"fn" name signature block} "fn" "main" "(" ")" block */
static void program(void)
{
    spvb_id int_type = spvb_type_int(m, 32);
    spvb_member values = {.name = "data", .type = spvb_type_runtime_array(m, int_type)};
    spvb_id buffer = spvb_type_block(m, "Data", SPVB_LAYOUT_STD430, &values, 1);

    declare((token){.text = "data"}, SPVB_NO_ID,
            spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, buffer, 0, 0), 0));
    for (expect("fn"); !accept("main"); expect("fn")) {
        size_t outer_symbols = symbol_count + 1;
        spvb_location(m, source, next.line, next.column);
        begin_function(name());
        block();
        spvb_function_end(m);
        symbol_count = outer_symbols;
    }
    spvb_location(m, source, last.line, last.column);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    spvb_place id = spvb_swizzle(m, spvb_builtin(m, SpvBuiltInGlobalInvocationId), "x");
    declare_local((token){.text = "id"}, spvb_convert(m, int_type, spvb_load(m, id)));
    expect("(");
    expect(")");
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

    spvb_words words;
    m = spvb_module_create(NULL);
    spvb_debug_info(m, is_debug ? SPVB_DEBUG_FULL : SPVB_DEBUG_NAMES, SpvSourceLanguageUnknown, 1);
    source = spvb_source(m, path, rest);
    advance();
    program();
    spvb_finish(m, &words);
    require(words.count, last, spvb_error_message(m));

    file = fopen(arguments[count - 1], "wb");
    bool is_written =
        file && fwrite(words.data, sizeof *words.data, words.count, file) == words.count;
    spvb_module_destroy(m);
    if (!file || fclose(file) != 0 || !is_written) {
        perror(arguments[count - 1]);
        return 1;
    }
    return 0;
}
