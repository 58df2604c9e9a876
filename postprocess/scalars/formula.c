/* Emits the code of a formula as it parses it, by recursive descent and precedence climbing. The
 * text is spvb's own, so it has no errors of syntax. Operands whose types do not fit are the upper
 * layer's to report. */
#include "postprocess/scalars/formula.h"

#include "postprocess/scalars/terms.h"

#include <math.h>
#include <spvb/values.h>
#include <string.h>

enum {
    MOST_VARIABLES = 12
};

/* One formula that is being evaluated. Its first variable is `a`. */
typedef struct frame {
    spvb_lowering *lowering;
    spvb_module *module;
    spvb_id result_type;
    const char *text;
    spvb_identifier names[MOST_VARIABLES];
    spvb_term terms[MOST_VARIABLES];
    uint32_t count;
} frame;

static spvb_term expression(frame *at);
static spvb_term evaluate(const frame *caller, const char *formula, const spvb_call *call);

static void skip_blanks(frame *at)
{
    at->text += strspn(at->text, " ");
}

static bool accept(frame *at, char symbol)
{
    skip_blanks(at);
    bool is_there = *at->text == symbol;

    at->text += is_there;
    return is_there;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static spvb_identifier read_name(frame *at)
{
    spvb_identifier name = {at->text, strcspn(at->text, " (),;")};

    at->text += name.length;
    return name;
}

/* Not strtod, which reads by the host's locale. */
static spvb_term read_number(frame *at)
{
    uint64_t digits = 0;
    double scale = 1;

    for (bool is_fraction = false; is_digit(*at->text) || *at->text == '.'; at->text++) {
        if (*at->text != '.') {
            digits = digits * 10 + (uint64_t)(*at->text - '0');
            scale *= is_fraction ? 10 : 1;
        }
        is_fraction |= *at->text == '.';
    }
    return (spvb_term){.number = (double)digits / scale};
}

static void define(frame *at, spvb_identifier name, spvb_term term)
{
    at->names[at->count] = name;
    at->terms[at->count++] = term;
}

static spvb_term variable(const frame *at, spvb_identifier name)
{
    for (uint32_t i = 0; i < at->count; i++) {
        if (at->names[i].length == name.length &&
            memcmp(at->names[i].start, name.start, name.length) == 0) {
            return at->terms[i];
        }
    }
    if (spvb_identifier_is(name, "result")) {
        return (spvb_term){.type = at->result_type};
    }
    if (spvb_identifier_is(name, "pi")) {
        return (spvb_term){.number = 3.14159265358979323846};
    }
    return (spvb_term){.number = spvb_identifier_is(name, "infinity") ? INFINITY : NAN};
}

/* call: name "(" expression ("," expression)* ")" */
static spvb_term function_call(frame *at, spvb_identifier name)
{
    spvb_call call = {.lowering = at->lowering};
    spvb_term result = {0};

    do {
        call.arguments[call.count++] = expression(at);
    } while (accept(at, ','));
    accept(at, ')');
    if (spvb_call_primitive(&call, name, &result) || spvb_call_glsl(&call, name, &result)) {
        return result;
    }
    return evaluate(at, spvb_find_formula(name.start, name.length), &call);
}

/* operand: ("-" | "~" | "!") operand | "(" expression ")" | number | call | name */
static spvb_term operand(frame *at)
{
    spvb_module *module = at->module;

    if (accept(at, '-')) {
        spvb_term term = operand(at);
        return term.type ? spvb_term_of(module, spvb_negate(module, term.value))
                         : (spvb_term){.number = -term.number};
    }
    if (accept(at, '~') || accept(at, '!')) {
        return spvb_term_of(module, spvb_not(module, operand(at).value));
    }
    if (accept(at, '(')) {
        spvb_term term = expression(at);
        accept(at, ')');
        return term;
    }
    if (is_digit(*at->text)) {
        return read_number(at);
    }
    spvb_identifier name = read_name(at);
    return accept(at, '(') ? function_call(at, name) : variable(at, name);
}

/* With C's precedence. A symbol comes before those that it starts with. */
static const struct binary_operator {
    char symbol[3];
    uint8_t precedence;
    spvb_id (*emit)(spvb_module *module, spvb_id a, spvb_id b);
} operators[] = {
    {"||", 1, spvb_or},
    {"&&", 2, spvb_and},
    {"|", 3, spvb_or},
    {"^", 4, spvb_xor},
    {"&", 5, spvb_and},
    {"==", 6, spvb_equal},
    {"!=", 6, spvb_not_equal},
    {"<<", 8, spvb_shift_left},
    {">>", 8, spvb_shift_right},
    {"<=", 7, spvb_less_equal},
    {">=", 7, spvb_greater_equal},
    {"<", 7, spvb_less},
    {">", 7, spvb_greater},
    {"+", 9, spvb_add},
    {"-", 9, spvb_subtract},
    {"*", 10, spvb_multiply},
    {"/", 10, spvb_divide},
    {"%", 10, spvb_remainder},
};

static const struct binary_operator *peek_operator(frame *at)
{
    skip_blanks(at);
    for (size_t i = 0; i < SPVB_COUNT_OF(operators); i++) {
        const char *symbol = operators[i].symbol;
        if (symbol[0] == at->text[0] && (!symbol[1] || symbol[1] == at->text[1])) {
            return &operators[i];
        }
    }
    return NULL;
}

/* The type that a number among two terms takes. */
static spvb_id common_type(const frame *at, spvb_term left, spvb_term right)
{
    if (left.type || right.type) {
        return left.type ? left.type : right.type;
    }
    return at->terms[0].type;
}

/* Of two numbers, the formulas only take differences and products. */
static spvb_term combine(const frame *at, const struct binary_operator *sign, spvb_term left,
                         spvb_term right)
{
    spvb_module *module = at->module;

    if (!left.type && !right.type) {
        return (spvb_term){.number = sign->symbol[0] == '-' ? left.number - right.number
                                                            : left.number * right.number};
    }
    spvb_id a = spvb_term_value(module, left, right.type);
    spvb_id b = spvb_term_value(module, right, left.type);
    return spvb_term_of(module, sign->emit(module, a, b));
}

/* binary: operand (operator operand)*, as far as the operators bind tighter than `precedence` */
static spvb_term binary(frame *at, unsigned precedence)
{
    spvb_term left = operand(at);

    for (const struct binary_operator *sign;
         (sign = peek_operator(at)) && sign->precedence > precedence;) {
        at->text += strlen(sign->symbol);
        left = combine(at, sign, left, binary(at, sign->precedence));
    }
    return left;
}

/* expression: binary ("?" expression ":" expression)? */
static spvb_term expression(frame *at)
{
    spvb_module *module = at->module;
    spvb_term condition = binary(at, 0);

    if (!accept(at, '?')) {
        return condition;
    }
    spvb_term if_true = expression(at);
    accept(at, ':');
    spvb_term if_false = expression(at);
    spvb_id type = common_type(at, if_true, if_false);
    spvb_id first = spvb_term_value(module, if_true, type);
    spvb_id second = spvb_term_value(module, if_false, type);
    return spvb_term_of(module, spvb_select(module, condition.value, first, second));
}

/* statement: (name "=")? expression */
static spvb_term statement(frame *at)
{
    skip_blanks(at);
    const char *start = at->text;
    spvb_identifier name = read_name(at);

    if (strncmp(at->text, " = ", strlen(" = ")) != 0) {
        at->text = start;
        return expression(at);
    }
    accept(at, '=');
    spvb_term term = expression(at);
    define(at, name, term);
    return term;
}

/* formula: letter* ") =" statement (";" statement)* */
static spvb_term evaluate(const frame *caller, const char *formula, const spvb_call *call)
{
    frame at = {.lowering = caller->lowering,
                .module = caller->module,
                .result_type = caller->result_type,
                .text = strchr(formula, '=') + 1};
    spvb_id number_type = common_type(caller, call->arguments[0], call->arguments[1]);
    spvb_term last;

    for (uint32_t i = 0; i < call->count; i++) {
        spvb_term term = call->arguments[i];
        if (!term.type) {
            term = spvb_term_of(at.module, spvb_term_value(at.module, term, number_type));
        }
        define(&at, (spvb_identifier){&"abcd"[i], 1}, spvb_read_as(at.lowering, term, formula[i]));
    }
    do {
        last = statement(&at);
    } while (accept(&at, ';'));
    return last;
}

/* The type with which a formula computes for `type`. The upper layer takes no OpTypeVectorIdEXT,
 * and has no arithmetic on bools. */
static spvb_id working_type(spvb_lowering *lowering, spvb_id type)
{
    spvb_module *module = lowering->module;
    spvb_shape shape = spvb_lanes_shape(module, type);

    if (!shape.kind || shape.columns || spvb_has_encoding(module, shape)) {
        spvb_refuse_types(lowering);
    }
    return shape.bits ? spvb_shape_type(module, shape)
                      : spvb_integers_like(module, shape, 1, false);
}

/* From a type to its working type, or back. The conversion to bool keeps the low bit. */
static spvb_id change_type(spvb_module *module, spvb_id value, spvb_id type)
{
    spvb_id old_type = spvb_value_type(module, value);
    bool has_bools =
        !spvb_lanes_shape(module, type).bits || !spvb_lanes_shape(module, old_type).bits;

    return old_type == type ? value
                            : spvb_code(module, has_bools ? SpvOpUConvert : SpvOpBitcast, type,
                                        SPVB_WORDS(value));
}

static spvb_term bind_argument(spvb_lowering *lowering, spvb_id value)
{
    spvb_module *module = lowering->module;
    spvb_id type = spvb_value_type(module, value);

    if (!spvb_is_pointer(module, type)) {
        value = change_type(module, value, working_type(lowering, type));
    }
    return spvb_term_of(module, value);
}

/* A driver may not treat a formula as algebra: it would simplify `(a + 1) - a`. */
static void forbid_contraction(const spvb_lowering *lowering)
{
    spvb_module *module = lowering->module;

    for (spvb_id id = lowering->first_new_id; id < module->definitions.count; id++) {
        SpvOp opcode = spvb_opcode_of(module, id);
        if (opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul ||
            opcode == SpvOpFDiv) {
            spvb_add_decoration(module, id, SPVB_NO_MEMBER, SpvDecorationNoContraction, 0);
        }
    }
}

void spvb_apply_formula(spvb_lowering *lowering, const char *name)
{
    spvb_module *module = lowering->module;
    const char *formula = spvb_find_formula(name, strlen(name));
    spvb_id type = lowering->operation.type;
    spvb_call call = {.lowering = lowering, .count = lowering->argument_count};

    if (!formula || lowering->is_constant) {
        spvb_refuse(
            lowering->pass, lowering->current,
            "%sis only for kernels, and has no lowering; compute it with other instructions",
            spvb_wrapped_name(module, lowering->current).text);
    }
    if (call.count != strcspn(formula, ")")) {
        spvb_refuse_types(lowering);
    }
    for (uint32_t i = 0; i < call.count; i++) {
        call.arguments[i] = bind_argument(lowering, lowering->arguments[i]);
    }
    bool is_test =
        lowering->operation.opcode >= SpvOpIsFinite && lowering->operation.opcode <= SpvOpUnordered;
    frame top = {.lowering = lowering,
                 .module = module,
                 .result_type = is_test ? type : working_type(lowering, type)};
    spvb_id value = spvb_convert(module, top.result_type, evaluate(&top, formula, &call).value);

    forbid_contraction(lowering);
    spvb_finish_lowering(lowering, change_type(module, value, type), "operations lowered");
}
