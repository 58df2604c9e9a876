/* Checks a call of a built-in method: chooses the overload, and converts each argument. */
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/check/objects/method_table.h"
#include "frontend-hlsl/check/vulkan/vulkan.h"

#include <string.h>

typedef struct method_call {
    hlsl_checker *checker;
    const hlsl_type *owner;
    const hlsl_call_site *site;
    overload chosen;
    const hlsl_type *generic; /* The type of the letters `t` and `T`. */
} method_call;

/* `counts` has a bit for each number of arguments that some overload takes. */
static void report_count(const method_call *call, uint32_t counts)
{
    hlsl_unit *unit = call->checker->unit;
    spvb_text list = {0};

    for (uint32_t count = 0; counts >> count; count++) {
        if (counts >> count & 1) {
            const char *separator = counts >> count == 1 ? " or " : ", ";
            spvb_text_print(&unit->arena, &list, "%s%u", list.count ? separator : "", count);
        }
    }
    spvb_hlsl_error(unit, call->site->span, "'%s' of '%s' takes %s argument%s, not %u",
                    call->site->name->text, call->owner->object->name, list.items,
                    counts == 1 << 1 ? "" : "s", call->site->values.count);
}

static bool choose_overload(method_call *call, const hlsl_method *row)
{
    const hlsl_object *object = call->owner->object;
    uint32_t given = call->site->values.count;
    uint32_t counts = 0;

    for (; row; row = spvb_hlsl_next_method(object, row)) {
        call->chosen = spvb_hlsl_expand_signature(object, row);
        if (given >= call->chosen.least && given <= call->chosen.most) {
            return true;
        }
        counts |= (2U << call->chosen.most) - (1U << call->chosen.least);
    }
    report_count(call, counts);
    return false;
}

/* The type of an atomic operation. The method's name gives the width. The operand gives the sign,
 * which decides how a minimum or a maximum compares. */
static hlsl_scalar atomic_scalar(const hlsl_method *row, const hlsl_expression *operand)
{
    const hlsl_number *known = spvb_hlsl_known_value(operand);
    bool is_signed = operand->type->scalar == HLSL_LITERAL_INT && known
                         ? known->integer < 0
                         : spvb_hlsl_family(operand->type) == HLSL_SIGNED_INTEGER;

    if (strstr(row->name, "Float")) {
        return HLSL_FLOAT;
    }
    if (strstr(row->name, "64")) {
        return is_signed ? HLSL_INT64 : HLSL_UINT64;
    }
    return is_signed ? HLSL_INT : HLSL_UINT;
}

/* The T of Load<T> or Store<T>, where none is given. */
static const hlsl_type *implied_data(const method_call *call)
{
    hlsl_checker *checker = call->checker;
    const hlsl_method *row = call->chosen.row;

    if (row->code || row->kind == HLSL_METHOD_LOAD_BYTES) {
        return spvb_hlsl_lanes_type(checker->types, HLSL_UINT, row->code ? row->code : 1);
    }
    hlsl_expression *value = spvb_hlsl_contents(checker, call->site->values.items[1]);
    return spvb_hlsl_concretize_literal(checker, value)->type;
}

static bool check_data(const method_call *call)
{
    hlsl_unit *unit = call->checker->unit;
    const hlsl_type *type = call->generic;

    if (type->kind == HLSL_TYPE_ERROR ||
        !spvb_hlsl_require_complete(call->checker, type, call->site->span)) {
        return false;
    }
    if (type->has_vulkan_types) {
        spvb_hlsl_not_implemented(unit, call->site->span, "'%s' in a byte-address buffer",
                                  spvb_hlsl_type_name(unit, type));
        return false;
    }
    if (type->has_objects || type->kind == HLSL_TYPE_VOID || type->kind == HLSL_TYPE_STRING ||
        spvb_hlsl_is_unbounded(type)) {
        spvb_hlsl_error(unit, call->site->span, "a byte-address buffer holds numbers, not '%s'",
                        spvb_hlsl_type_name(unit, type));
        return false;
    }
    return true;
}

/* Checks the template arguments, and sets `call->generic`. False after an error. */
static bool find_generic(method_call *call)
{
    const hlsl_method *row = call->chosen.row;
    hlsl_arguments given = call->site->template_arguments;
    bool moves_data = row->kind == HLSL_METHOD_LOAD_BYTES || row->kind == HLSL_METHOD_STORE_BYTES;
    bool is_template = moves_data && !row->code;

    if (given.count > is_template || (given.count && given.items[0].is_value)) {
        spvb_hlsl_error(call->checker->unit, call->site->span, "'%s' of '%s' takes %s", row->name,
                        call->owner->object->name,
                        is_template ? "one type as its template argument"
                                    : "no template arguments");
        return false;
    }
    if (row->kind == HLSL_METHOD_ATOMIC) {
        hlsl_scalar scalar = atomic_scalar(row, call->site->values.items[1]);
        call->generic = spvb_hlsl_scalar_type(call->checker->types, scalar);
    } else if (moves_data) {
        call->generic = given.count ? given.items[0].of.type : implied_data(call);
        return check_data(call);
    }
    return true;
}

static const hlsl_type *sampler_type(hlsl_checker *checker, bool compares)
{
    hlsl_name *name =
        spvb_hlsl_name(checker->unit, compares ? "SamplerComparisonState" : "SamplerState");

    return spvb_hlsl_object_type(checker->types, spvb_hlsl_find_object("", name), NULL,
                                 (hlsl_arguments){0});
}

static const hlsl_type *type_of_letter(const method_call *call, char letter)
{
    hlsl_types *types = call->checker->types;
    uint32_t axes = spvb_hlsl_axis_count(call->owner->object);
    uint32_t coordinates = spvb_hlsl_coordinate_count(call->owner->object);

    switch (letter) {
    case 's':
    case 'S':
    case 'z':
        return sampler_type(call->checker, letter == 'S');
    case 'c':
        return spvb_hlsl_lanes_type(types, HLSL_FLOAT, coordinates);
    case 'C':
    case 'x':
    case 'y':
        return spvb_hlsl_lanes_type(types, HLSL_FLOAT, axes);
    case 'i':
    case 'I':
        return spvb_hlsl_lanes_type(types, HLSL_INT, coordinates + (letter == 'I'));
    case 'o':
        return spvb_hlsl_lanes_type(types, HLSL_INT, axes);
    case 'n':
        return spvb_hlsl_scalar_type(types, HLSL_INT);
    case 'u':
    case 'd':
    case 'R':
        return spvb_hlsl_scalar_type(types, HLSL_UINT);
    case 'p':
        return spvb_hlsl_vector_type(types, HLSL_FLOAT, 2);
    case 'e':
        return call->owner->element;
    case 'g':
        return spvb_hlsl_vector_type(types, call->owner->element->scalar, 4);
    case 't':
        return call->generic;
    case 'T': /* The original value of 32 bits is a uint, even for an int operand. */
        return call->generic == spvb_hlsl_scalar_type(types, HLSL_INT)
                   ? spvb_hlsl_scalar_type(types, HLSL_UINT)
                   : call->generic;
    case 'v':
        return spvb_hlsl_void_type(types);
    default:
        return spvb_hlsl_scalar_type(types, HLSL_FLOAT);
    }
}

static hlsl_expression *pass_argument(const method_call *call, char letter, hlsl_expression *value)
{
    bool is_output = letter == 'd' || letter == 'R' || letter == 'T';

    if (letter == 'z' && value->type->kind == HLSL_TYPE_OBJECT &&
        value->type->object->kind == HLSL_OBJECT_SAMPLER) {
        return value;
    }
    return spvb_hlsl_pass_argument(call->checker, value, type_of_letter(call, letter),
                                   is_output ? HLSL_OUT : HLSL_IN);
}

/* A copy of the row whose signature has one letter for each operand: see hlsl_method. */
static const hlsl_method *method_as_called(const method_call *call)
{
    hlsl_unit *unit = call->checker->unit;
    hlsl_method *method = HLSL_NEW(unit, hlsl_method);
    char *letters = SPVB_NEW(&unit->arena, char, LONGEST_SIGNATURE);

    memcpy(letters, call->chosen.letters, call->site->values.count + 1);
    *method = *call->chosen.row;
    method->signature = letters;
    return method;
}

/* Notes a call that needs a second descriptor, which every copy of such a buffer must then carry.
 */
static void note_needs(hlsl_program *program, const hlsl_expression *call)
{
    hlsl_method_kind kind = call->method->kind;

    program->has_counter_methods |= kind == HLSL_METHOD_INCREMENT ||
                                    kind == HLSL_METHOD_DECREMENT || kind == HLSL_METHOD_APPEND ||
                                    kind == HLSL_METHOD_CONSUME;
    if (kind == HLSL_METHOD_ATOMIC && spvb_hlsl_family(call->operands[2]->type)) {
        program->has_wide_byte_atomics |=
            spvb_hlsl_scalar_facts(call->operands[2]->type->scalar)->bits == 64;
    }
}

hlsl_expression *spvb_hlsl_check_method(hlsl_checker *checker, hlsl_expression *object,
                                        const hlsl_call_site *site)
{
    method_call call = {.checker = checker, .owner = object->type, .site = site};
    const hlsl_method *first = spvb_hlsl_find_method(object->type->object, site->name->text);
    const hlsl_intrinsic *of_query = object->type->object->kind == HLSL_OBJECT_RAY_QUERY
                                         ? spvb_hlsl_find_ray_query_method(site->name)
                                         : NULL;

    if (of_query) {
        return spvb_hlsl_check_query_method(checker, of_query, object, site);
    }

    if (spvb_hlsl_is_pointer(object->type)) {
        return spvb_hlsl_check_pointer_get(checker, object, site);
    }
    if (!first) {
        return spvb_hlsl_report_no_member(checker, object->type, site->name, site->span);
    }
    if (!choose_overload(&call, first) || !find_generic(&call)) {
        return spvb_hlsl_error_expression(checker, site->span);
    }
    const char *letters = call.chosen.letters;
    hlsl_expression *checked =
        spvb_hlsl_expression(checker, HLSL_METHOD, type_of_letter(&call, letters[0]), site->span,
                             site->values.count + 1);
    checked->method = method_as_called(&call);
    checked->operands[0] = object;
    for (uint32_t i = 1; i < checked->operand_count; i++) {
        checked->operands[i] = pass_argument(&call, letters[i], site->values.items[i - 1]);
    }
    note_needs(checker->program, checked);
    return checked;
}
