/* Overload resolution: chooses which of the functions with a name a call means.
 *
 * C++ compares two candidates argument by argument. HLSL, as DXC has it, gives each argument's
 * conversion a cost, and the least sum wins. conversion_ranking.c has the costs.
 *
 *     void f(float a, float b);
 *     void f(int a, float2 b);
 *     f(i, x)      with an int and a float: the second, since a splat costs less than int to float
 *
 * A template takes part with the instance that deduction gives. An `out` parameter is charged for
 * the conversion back, and an `inout` one for both directions.
 *
 * Where costs are equal, these decide in turn:
 * - the least sum of distances, a finer measure that DXC lacks;
 * - a function that was not found only by argument-dependent lookup on a vector or a matrix;
 * - a plain function over a template, and then the more specialized template.
 *
 * If two are still equal, the call is ambiguous. */
#include "frontend-hlsl/check/expressions/expressions.h"

enum {
    MAX_CANDIDATES_SHOWN = 6,
    /* From this many on, the rest of a list is searched through overload_table.c and
     * overload_index.c. Tries past this many templates, or past VERY_MANY_OVERLOADS functions, are
     * charged to SPVB_LIMIT_HLSL_REPEATS. */
    MANY_OVERLOADS = 32,
    VERY_MANY_OVERLOADS = 512,
};

/* A saturating sum, which is HLSL_NO_CONVERSION only if one of its terms is. */
static uint64_t add_costs(uint64_t a, uint64_t b)
{
    if (a == HLSL_NO_CONVERSION || b == HLSL_NO_CONVERSION) {
        return HLSL_NO_CONVERSION;
    }
    return b < HLSL_NO_CONVERSION - a ? a + b : HLSL_NO_CONVERSION - 1;
}

static uint64_t argument_cost(hlsl_checker *checker, const hlsl_type *argument,
                              const hlsl_variable *parameter)
{
    const hlsl_type *declared = parameter->type;
    bool goes_out = parameter->qualifiers & HLSL_OUT;

    if (!goes_out || spvb_expr_base_distance(argument, declared) > 0) {
        return spvb_hlsl_conversion_cost(checker, argument, declared);
    }
    uint64_t cost_out = spvb_hlsl_conversion_cost(checker, declared, argument);

    return parameter->qualifiers & HLSL_IN
               ? add_costs(spvb_hlsl_conversion_cost(checker, argument, declared), cost_out)
               : cost_out;
}

static uint64_t call_cost(hlsl_checker *checker, const hlsl_function *function,
                          hlsl_expressions values)
{
    uint64_t cost = 0;

    if (values.count > spvb_hlsl_declared_count(function) ||
        values.count < spvb_hlsl_required_count(function)) {
        return HLSL_NO_CONVERSION;
    }
    for (uint32_t i = 0; i < values.count && cost != HLSL_NO_CONVERSION; i++) {
        const hlsl_variable *parameter = spvb_hlsl_declared_parameter(function, i);

        cost = add_costs(cost, argument_cost(checker, values.items[i]->type, parameter));
        /* A temporary for an `out` parameter loses to any other candidate. If there is none, the
         * call reports the temporary, which is the better message. */
        if ((parameter->qualifiers & HLSL_OUT) && !values.items[i]->is_lvalue) {
            cost = add_costs(cost, HLSL_NO_CONVERSION / 2);
        }
    }
    return cost;
}

static uint64_t call_distance(const hlsl_function *function, const hlsl_expression *object,
                              hlsl_expressions values)
{
    uint64_t distance = 0;

    /* Any method may be called on any object. A `const` method is preferred for a `const` object,
     * and the other kind for the rest. */
    if (function->has_this && object) {
        bool is_const = function->parameters.items[0]->qualifiers & HLSL_CONST;

        distance = is_const == (object->is_writable || !object->is_lvalue);
    }
    for (uint32_t i = 0; i < values.count; i++) {
        distance += spvb_expr_distance(values.items[i]->type,
                                       spvb_hlsl_declared_parameter(function, i)->type);
    }
    return distance;
}

/* Whether `a` wins a tie. NULL stands for a plain function, which beats any template. A template
 * beats a more general one. */
static bool is_preferred(hlsl_checker *checker, const overload_search *search,
                         const hlsl_template *a, const hlsl_template *b)
{
    return b && (!a || spvb_hlsl_is_more_specialized(checker, a, b, search->call->values.count));
}

/* Compares one candidate with the best so far. */
static void consider(hlsl_checker *checker, overload_search *search, hlsl_function *function,
                     const hlsl_template *template, const hlsl_expression *object,
                     hlsl_expressions values)
{
    uint64_t cost =
        function == search->best ? HLSL_NO_CONVERSION : call_cost(checker, function, values);

    if (cost == HLSL_NO_CONVERSION || (search->best && cost > search->best_cost)) {
        return;
    }
    uint64_t distance = call_distance(function, object, values) * 2 + search->loses_ties;
    bool is_tie = search->best && cost == search->best_cost && distance == search->best_distance;

    if (!search->best || cost < search->best_cost || distance < search->best_distance ||
        (is_tie && is_preferred(checker, search, template, search->best_template))) {
        search->best = function;
        search->best_template = template;
        search->best_cost = cost;
        search->best_distance = distance;
        search->tied = NULL;
    } else if (is_tie && !is_preferred(checker, search, search->best_template, template)) {
        search->tied = function;
    }
}

/* Looks up an exact match, which nothing can beat, and returns whether the search may stop. With 51
 * numeric overloads and 200 calls, this saves 27% of the compile's instructions. */
static bool take_exact(hlsl_checker *checker, overload_search *search, const hlsl_symbol *symbol,
                       hlsl_expressions values)
{
    hlsl_function *exact = search->path->has_arguments || symbol->is_merged
                               ? NULL
                               : spvb_hlsl_exact_overload(checker, symbol, values);

    if (!exact || exact->has_this) {
        return false;
    }
    consider(checker, search, exact, NULL, NULL, values);
    return true;
}

static void rank_symbol(hlsl_checker *checker, overload_search *search, const hlsl_symbol *symbol,
                        const hlsl_expression *object, hlsl_expressions values)
{
    hlsl_template *template =
        symbol->kind == HLSL_SYMBOL_FUNCTION_TEMPLATE ? symbol->template : NULL;
    hlsl_function *function = NULL;

    if (++search->tries > (template ? MANY_OVERLOADS : VERY_MANY_OVERLOADS)) {
        spvb_hlsl_repeat(checker->unit, 1, search->call->span, "searches among many overloads");
    }
    if (template) {
        hlsl_call_site call = *search->call;

        call.values = values;
        function = spvb_hlsl_deduce(checker, template, &call, search->is_lenient);
    } else if (symbol->kind == HLSL_SYMBOL_INTRINSIC) {
        search->intrinsic = symbol->intrinsic;
    } else if (symbol->kind == HLSL_SYMBOL_FUNCTION && !search->path->has_arguments) {
        function = symbol->function;
    }
    if (function) {
        consider(checker, search, function, template, object, values);
    }
}

/* Ranks only the overloads that the index picks. Returns whether the search may stop. */
static bool rank_narrowed(hlsl_checker *checker, overload_search *search, const hlsl_symbol *first,
                          const hlsl_expression *object, hlsl_expressions values)
{
    overload_candidates candidates = {0};

    if (!spvb_expr_narrow_overloads(checker, first, values, &candidates)) {
        return false;
    }
    for (uint32_t i = 0; i < candidates.groups.count; i++) {
        for (uint32_t j = 0; j < candidates.groups.items[i].count; j++) {
            rank_symbol(checker, search, candidates.groups.items[i].items[j], object, values);
        }
    }
    return candidates.are_all || (search->best && spvb_expr_keeps_structure(search->best_cost));
}

void spvb_expr_rank_overloads(hlsl_checker *checker, overload_search *search,
                              const hlsl_symbol *symbol, const hlsl_expression *object,
                              hlsl_expressions values)
{
    search->first_overloads = search->first_overloads ? search->first_overloads : symbol;
    for (uint32_t count = 0; symbol; symbol = symbol->overload) {
        if (++count == MANY_OVERLOADS && (take_exact(checker, search, symbol, values) ||
                                          rank_narrowed(checker, search, symbol, object, values))) {
            return;
        }
        rank_symbol(checker, search, symbol, object, values);
    }
}

const char *spvb_hlsl_list_types(hlsl_checker *checker, hlsl_expressions values)
{
    spvb_text text = {0};

    for (uint32_t i = 0; i < values.count; i++) {
        spvb_text_print(&checker->unit->arena, &text, "%s%s", i ? ", " : "",
                        type_name(checker, values.items[i]->type));
    }
    return spvb_text_string(&text);
}

/* With a single candidate, the message can say what is wrong: the count, or one argument. */
static void report_mismatch(hlsl_checker *checker, const hlsl_function *function,
                            hlsl_expressions values, hlsl_span span)
{
    uint32_t fewest = spvb_hlsl_required_count(function);
    uint32_t most = spvb_hlsl_declared_count(function);
    const char *name = function->name->text;

    if (values.count < fewest || values.count > most) {
        bool are_few = values.count < fewest;
        uint32_t limit = are_few ? fewest : most;
        const char *bound = are_few ? "at least " : "at most ";
        spvb_hlsl_error(checker->unit, span, "'%s' takes %s%u argument%s, not %u", name,
                        fewest == most ? "" : bound, limit, limit == 1 ? "" : "s", values.count);
        return;
    }
    for (uint32_t i = 0; i < values.count; i++) {
        const hlsl_variable *parameter = spvb_hlsl_declared_parameter(function, i);
        const hlsl_expression *value = values.items[i];
        if (argument_cost(checker, value->type, parameter) == HLSL_NO_CONVERSION) {
            spvb_hlsl_error(checker->unit, value->span,
                            "argument %u of '%s' must be %s'%s', not '%s'", i + 1, name,
                            parameter->qualifiers & HLSL_OUT ? "a writable " : "",
                            type_name(checker, parameter->type), type_name(checker, value->type));
            return;
        }
    }
}

void spvb_expr_report_overloads(hlsl_checker *checker, const overload_search *search)
{
    const hlsl_call_site *call = search->call;
    const hlsl_symbol *symbol = search->first_overloads;
    hlsl_unit *unit = checker->unit;

    if (search->best) {
        spvb_hlsl_error(unit, call->span, "the call of '%s' with (%s) is ambiguous",
                        call->name->text, spvb_hlsl_list_types(checker, call->values));
        spvb_hlsl_note(unit, search->tied->span, "it may mean this");
        spvb_hlsl_note(unit, search->best->span, "or this");
        return;
    }
    if (symbol->kind == HLSL_SYMBOL_FUNCTION && !symbol->overload && !search->is_operator) {
        if (search->path->has_arguments) {
            spvb_hlsl_error(unit, call->span, "'%s' is not a template", call->name->text);
        } else {
            report_mismatch(checker, symbol->function, call->values, call->span);
        }
        spvb_hlsl_note(unit, symbol->span, "it is declared here");
        return;
    }
    spvb_hlsl_error(unit, call->span, "no '%s' takes (%s)", call->name->text,
                    spvb_hlsl_list_types(checker, call->values));
    for (int shown = 0; symbol && shown < MAX_CANDIDATES_SHOWN; symbol = symbol->overload) {
        if (symbol->kind != HLSL_SYMBOL_INTRINSIC) {
            spvb_hlsl_note(unit, symbol->span, "this one does not fit");
            shown++;
        }
    }
}
