/* Implements `precise` and -Gis, which forbid fusing float operations.
 *
 * Emitting code only notes the values that are stored in something precise. Once the module is
 * built, a backward slice from those finds all that they are computed from, and its float
 * arithmetic gets NoContraction. For `t = a * b; precise float r = t + c;` that is both the sum and
 * the product. The slice follows operands, and "feeds" for what operands do not show: stores,
 * arguments and returned values. -Gis decorates all arithmetic. */
#include "frontend-hlsl/emit/bodies/bodies.h"

/* A list of the values that one variable, parameter or function's result gets. */
typedef struct feed {
    spvb_id value;
    const struct feed *next;
} feed;

void spvb_hlsl_note_precise(hlsl_emitter *emitter, spvb_id value)
{
    SPVB_PUSH(&emitter->unit->arena, &emitter->bodies->precise_values, value);
}

static void forbid_contraction(spvb_module *module, const spvb_instruction *instruction)
{
    switch (spvb_opcode(instruction)) {
    case SpvOpFNegate:
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
    case SpvOpFRem:
    case SpvOpFMod:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpDot:
        spvb_decorate(module, spvb_result(instruction), SpvDecorationNoContraction, 0);
        break;
    default:
        break;
    }
}

static spvb_id variable_of(spvb_module *module, spvb_id pointer)
{
    while (spvb_opcode(spvb_definition(module, pointer)) == SpvOpAccessChain) {
        pointer = spvb_operands(module, spvb_definition(module, pointer)).data[0];
    }
    return pointer;
}

static void add_feed(hlsl_emitter *emitter, spvb_map *feeds, spvb_id target, spvb_id value)
{
    feed *added = HLSL_NEW(emitter->unit, feed);

    *added = (feed){value, spvb_map_get_pointer(feeds, target)};
    spvb_map_set_pointer(&emitter->unit->arena, feeds, target, added);
}

static void add_arguments(hlsl_emitter *emitter, spvb_map *feeds, spvb_words call)
{
    spvb_module *module = emitter->module;
    spvb_instruction *parameter = spvb_definition(module, call.data[0]);

    for (size_t i = 1; i < call.count; i++) {
        do {
            parameter = spvb_next(module, parameter);
        } while (parameter && spvb_opcode(parameter) != SpvOpFunctionParameter);
        add_feed(emitter, feeds, spvb_result(parameter), call.data[i]);
        if (spvb_opcode(spvb_definition(module, spvb_type_of(module, call.data[i]))) ==
            SpvOpTypePointer) {
            add_feed(emitter, feeds, call.data[i], spvb_result(parameter));
        }
    }
}

static void find_feeds(hlsl_emitter *emitter, spvb_map *feeds)
{
    spvb_module *module = emitter->module;
    spvb_id function = SPVB_NO_ID;

    for (spvb_instruction *each = spvb_first(module); each; each = spvb_next(module, each)) {
        spvb_words operands = spvb_operands(module, each);
        switch (spvb_opcode(each)) {
        case SpvOpFunction:
            function = spvb_result(each);
            break;
        case SpvOpReturnValue:
            add_feed(emitter, feeds, function, operands.data[0]);
            break;
        case SpvOpStore:
            add_feed(emitter, feeds, variable_of(module, operands.data[0]), operands.data[1]);
            break;
        case SpvOpFunctionCall:
            add_arguments(emitter, feeds, operands);
            break;
        default:
            break;
        }
    }
}

static void spread_backwards(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;
    hlsl_ids *unvisited = &emitter->bodies->precise_values;
    bool *is_visited = SPVB_NEW(&emitter->unit->arena, bool, spvb_id_bound(module));
    spvb_map feeds = {0};

    find_feeds(emitter, &feeds);
    while (unvisited->count) {
        spvb_instruction *definition = spvb_definition(module, SPVB_POP(unvisited));
        spvb_id id = spvb_result(definition);
        if (!id || is_visited[id]) {
            continue;
        }
        is_visited[id] = true;
        forbid_contraction(module, definition);
        spvb_words operands = spvb_operands(module, definition);
        for (size_t i = 0; i < operands.count; i++) {
            if (spvb_operand_is_id(module, definition, i)) {
                spvb_hlsl_note_precise(emitter, operands.data[i]);
            }
        }
        for (const feed *each = spvb_map_get_pointer(&feeds, id); each; each = each->next) {
            spvb_hlsl_note_precise(emitter, each->value);
        }
    }
}

void spvb_hlsl_spread_precise(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;

    if (emitter->unit->options.is_ieee_strict) {
        for (spvb_instruction *each = spvb_first(module); each; each = spvb_next(module, each)) {
            forbid_contraction(module, each);
        }
    } else if (emitter->bodies->precise_values.count) {
        spread_backwards(emitter);
    }
}
