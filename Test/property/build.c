/* Builds a program through the public API, as a frontend would. */
#include "property/layout.h"

typedef struct builder {
    spvb_module *module;
    const program_node *program;
    spvb_id *types; /* Each of these three goes by number. */
    spvb_place *variables;
    spvb_id *functions;
    spvb_id source;
    uint32_t line;
    uint32_t spec_ids;
} builder;

static spvb_id (*const binary_calls[OPERATION_COUNT])(spvb_module *, spvb_id, spvb_id) = {
    [ADD] = spvb_add,
    [SUBTRACT] = spvb_subtract,
    [MULTIPLY] = spvb_multiply,
    [DIVIDE] = spvb_divide,
    [REMAINDER] = spvb_remainder,
    [MODULO] = spvb_modulo,
    [MINIMUM] = spvb_minimum,
    [MAXIMUM] = spvb_maximum,
    [AND] = spvb_and,
    [OR] = spvb_or,
    [XOR] = spvb_xor,
    [SHIFT_LEFT] = spvb_shift_left,
    [SHIFT_RIGHT] = spvb_shift_right,
    [EQUAL] = spvb_equal,
    [NOT_EQUAL] = spvb_not_equal,
    [LESS] = spvb_less,
    [LESS_EQUAL] = spvb_less_equal,
    [GREATER] = spvb_greater,
    [GREATER_EQUAL] = spvb_greater_equal,
    [PRODUCT] = spvb_product,
};

static spvb_id (*const unary_calls[OPERATION_COUNT])(spvb_module *, spvb_id) = {
    [NEGATE] = spvb_negate, [ABSOLUTE] = spvb_absolute, [NOT] = spvb_not,
    [ANY] = spvb_any,       [ALL] = spvb_all,           [TRANSPOSE] = spvb_transpose,
};

static spvb_id build_value(builder *b, const expression *node);
static void build_block(builder *b, statement_list statements);

static spvb_id build_scalar_type(spvb_module *module, const value_type *type)
{
    switch (type->kind) {
    case SIGNED:
        return spvb_type_int(module, type->bits);
    case UNSIGNED:
        return spvb_type_uint(module, type->bits);
    case FLOATING:
        return spvb_type_float(module, type->bits);
    default:
        return spvb_type_bool(module);
    }
}

static spvb_id type_id(builder *b, const value_type *type)
{
    static spvb_id (*const sequences[])(spvb_module *, spvb_id, uint32_t) = {
        [VECTOR] = spvb_type_vector, [MATRIX] = spvb_type_matrix, [ARRAY] = spvb_type_array};
    spvb_id *id = &b->types[type->number];
    spvb_member members[MOST_MEMBERS];

    if (*id) {
        return *id;
    }
    if (type->form == SCALAR) {
        return *id = build_scalar_type(b->module, type);
    }
    if (type->form != STRUCT) {
        return *id = sequences[type->form](b->module, type_id(b, type->parts[0]), type->count);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = (spvb_member){format_text("m%u", i), type_id(b, type->parts[i]),
                                   type->is_row_major[i] ? SPVB_MEMBER_ROW_MAJOR : 0, 0};
    }
    return *id =
               spvb_type_struct(b->module, format_text("S%u", type->number), members, type->count);
}

static spvb_id build_constant(builder *b, const value_type *type, const cell *cells)
{
    spvb_id *parts = SPVB_NEW(test_arena(), spvb_id, type->count + 1);
    bool is_null = type->form != SCALAR;

    for (uint32_t i = 0; i < type->cell_count; i++) {
        is_null &= cells[i] == 0;
    }
    if (is_null) {
        return spvb_constant_null(b->module, type_id(b, type));
    }
    if (type->form == SCALAR) {
        return spvb_constant_int(b->module, type_id(b, type), *cells);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = build_constant(b, part_type(type, i), cells + first_cell_of_part(type, i));
    }
    return spvb_construct(b->module, type_id(b, type), parts, type->count);
}

static const char *name_of(const variable_node *variable)
{
    return format_text("v%u", variable->number);
}

static const char *swizzle_letters(const expression *node)
{
    bool is_short = node->operands.items[0]->type->count <= 4;
    const char *letters = is_short ? "" : "s";

    for (uint32_t i = 0; i < node->lanes.count; i++) {
        letters = format_text("%s%c", letters,
                              (is_short ? "xyzw" : "0123456789abcdef")[node->lanes.items[i]]);
    }
    return letters;
}

static spvb_place build_place(builder *b, const expression *node)
{
    if (node->operation == VARIABLE) {
        return b->variables[node->variable->number];
    }
    if (node->operation == TEMPORARY) {
        return spvb_temporary(b->module, build_value(b, node->operands.items[0]));
    }
    spvb_place whole = build_place(b, node->operands.items[0]);
    switch (node->operation) {
    case FIELD:
        return spvb_field(b->module, whole, node->index);
    case INDEX:
        return spvb_index(b->module, whole, build_value(b, node->operands.items[1]));
    default:
        return spvb_swizzle(b->module, whole, swizzle_letters(node));
    }
}

static void build_function(builder *b, const function_node *function)
{
    spvb_function_begin(b->module, b->functions[function->number]);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const variable_node *each = function->parameters.items[i];
        spvb_id parameter = spvb_parameter(b->module, i);
        spvb_name_parameter(b->module, i, name_of(each));
        b->variables[each->number] = each->home == BEHIND_PARAMETER
                                         ? spvb_dereference(b->module, parameter)
                                         : spvb_temporary(b->module, parameter);
    }
    build_block(b, function->body);
    spvb_function_end(b->module);
}

static spvb_id function_id(builder *b, const function_node *function)
{
    spvb_id *id = &b->functions[function->number];
    spvb_id *types = SPVB_NEW(test_arena(), spvb_id, function->parameters.count + 1);

    if (*id) {
        return *id;
    }
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        types[i] = type_id(b, function->parameters.items[i]->type);
        if (function->parameters.items[i]->home == BEHIND_PARAMETER) {
            types[i] = spvb_type_pointer(b->module, SpvStorageClassFunction, types[i]);
        }
    }
    *id = spvb_function(b->module, format_text("f%u", function->number),
                        type_id(b, function->result), types, function->parameters.count);
    if (function->is_built_inside_caller) {
        build_function(b, function);
    }
    return *id;
}

static spvb_id build_i1_conversion(builder *b, const expression *node, spvb_id value)
{
    static const SpvOp opcodes[2][2] = {{SpvOpUConvert, SpvOpSConvert},
                                        {SpvOpConvertUToF, SpvOpConvertSToF}};

    return spvb_emit(b->module, opcodes[node->type->kind == FLOATING][node->operation == SIGNED_I1],
                     type_id(b, node->type), SPVB_NO_ID, &value, 1);
}

static spvb_id build_operation(builder *b, const expression *node, const spvb_id *operands)
{
    spvb_module *module = b->module;

    switch (node->operation) {
    case CONSTANT:
        return build_constant(b, node->type, node->cells);
    case SPEC_CONSTANT:
        return spvb_spec_constant(module, b->spec_ids++,
                                  build_constant(b, node->type, node->cells));
    case POISON:
        return spvb_op_poison_khr(module, type_id(b, node->type));
    case UNDEFINED:
        return spvb_undefined(module, type_id(b, node->type));
    case FREEZE:
        return spvb_op_freeze_khr(module, type_id(b, node->type), operands[0]);
    case SIGNED_I1:
    case UNSIGNED_I1:
        return build_i1_conversion(b, node, operands[0]);
    case CONVERT:
        return spvb_convert(module, type_id(b, node->type), operands[0]);
    case BITCAST:
        return spvb_bitcast(module, type_id(b, node->type), operands[0]);
    case SELECT:
        return spvb_select(module, operands[0], operands[1], operands[2]);
    case CONSTRUCT:
        return spvb_construct(module, type_id(b, node->type), operands, node->operands.count);
    case EXTRACT:
        return spvb_extract(module, operands[0], node->index);
    case WITH_PART:
        return spvb_insert(module, operands[0], node->index, operands[1]);
    case SHUFFLE:
        return spvb_shuffle(module, operands[0], node->lanes.items, node->lanes.count);
    case CALL:
        return spvb_call(module, function_id(b, node->function), operands, node->operands.count);
    default:
        return node->operands.count == 1
                   ? unary_calls[node->operation](module, operands[0])
                   : binary_calls[node->operation](module, operands[0], operands[1]);
    }
}

static spvb_id build_value(builder *b, const expression *node)
{
    if (node->operation <= LAST_PLACE) {
        return spvb_load(b->module, build_place(b, node));
    }
    if (node->operation == AND_THEN || node->operation == OR_ELSE) {
        spvb_id left = build_value(b, node->operands.items[0]);
        (node->operation == AND_THEN ? spvb_and_then : spvb_or_else)(b->module, left);
        return spvb_end_logic(b->module, build_value(b, node->operands.items[1]));
    }
    spvb_id *operands = SPVB_NEW(test_arena(), spvb_id, node->operands.count + 1);
    for (uint32_t i = 0; i < node->operands.count; i++) {
        const expression *operand = node->operands.items[i];
        bool is_pointer =
            node->function && node->function->parameters.items[i]->home == BEHIND_PARAMETER;
        operands[i] =
            is_pointer ? spvb_address(b->module, build_place(b, operand)) : build_value(b, operand);
    }
    return build_operation(b, node, operands);
}

static void build_declaration(builder *b, const variable_node *variable, spvb_id value)
{
    spvb_place *place = &b->variables[variable->number];
    spvb_id type = type_id(b, variable->type);

    if (variable->home == IN_FUNCTION) {
        *place = spvb_variable(b->module, name_of(variable), SpvStorageClassFunction, type, value);
        return;
    }
    *place = spvb_local(b->module, name_of(variable), type);
    spvb_store(b->module, *place, value);
}

static void build_if(builder *b, const statement *node)
{
    spvb_if(b->module, build_value(b, node->value));
    build_block(b, node->body);
    if (node->other.count) {
        spvb_else(b->module);
        build_block(b, node->other);
    }
    spvb_end_if(b->module);
}

static void build_loop(builder *b, const statement *node)
{
    spvb_loop(b->module);
    build_block(b, node->body);
    if (node->other.count || node->value) {
        spvb_continuing(b->module);
        build_block(b, node->other);
    }
    if (node->value) {
        spvb_end_loop_while(b->module, build_value(b, node->value));
    } else {
        spvb_end_loop(b->module);
    }
}

static void build_switch(builder *b, const statement *node)
{
    spvb_switch(b->module, build_value(b, node->value));
    for (uint32_t i = 0; i < node->body.count; i++) {
        const statement *label = node->body.items[i];
        if (label->kind == CASE) {
            spvb_case(b->module, label->number);
        } else {
            spvb_default(b->module);
        }
        build_block(b, label->body);
    }
    spvb_end_switch(b->module);
}

static void build_statement(builder *b, const statement *node)
{
    spvb_module *module = b->module;

    spvb_debug_location(module, b->source, ++b->line, 1);
    switch (node->kind) {
    case DECLARE:
        build_declaration(b, node->place->variable, build_value(b, node->value));
        break;
    case ASSIGN: {
        spvb_place place = build_place(b, node->place);
        spvb_store(module, place, build_value(b, node->value));
        break;
    }
    case IF:
        build_if(b, node);
        break;
    case LOOP:
        build_loop(b, node);
        break;
    case WHILE:
        spvb_while(module, build_value(b, node->value));
        break;
    case SWITCH:
        build_switch(b, node);
        break;
    case BREAK:
        spvb_break_outer(module, (uint32_t)node->number);
        break;
    case CONTINUE:
        spvb_continue_outer(module, (uint32_t)node->number);
        break;
    default:
        spvb_return(module, node->value ? build_value(b, node->value) : SPVB_NO_ID);
    }
}

static void build_block(builder *b, statement_list statements)
{
    spvb_debug_scope(b->module);
    for (uint32_t i = 0; i < statements.count; i++) {
        build_statement(b, statements.items[i]);
    }
    spvb_debug_end_scope(b->module);
}

static void build_buffer(builder *b, uint32_t binding)
{
    const buffer_node *buffer = &b->program->buffers[binding];
    const uint32_t *offsets = map_buffer(buffer).member_offsets;
    spvb_member *members = SPVB_NEW(test_arena(), spvb_member, buffer->members.count);

    for (uint32_t i = 0; i < buffer->members.count; i++) {
        const variable_node *each = buffer->members.items[i];
        uint32_t flags = (each->is_row_major ? SPVB_MEMBER_ROW_MAJOR : 0) |
                         (each->gap ? SPVB_MEMBER_AT_OFFSET : 0);
        members[i] =
            (spvb_member){name_of(each), type_id(b, each->type), flags, each->gap ? offsets[i] : 0};
    }
    spvb_id type = spvb_type_block(b->module, format_text("B%u", binding), buffer->layout, members,
                                   buffer->members.count);
    spvb_place whole = buffer->storage == SpvStorageClassPushConstant
                           ? spvb_variable(b->module, "pushed", buffer->storage, type, SPVB_NO_ID)
                           : spvb_resource(b->module, buffer->storage, type, 0, binding);
    for (uint32_t i = 0; i < buffer->members.count; i++) {
        b->variables[buffer->members.items[i]->number] = spvb_field(b->module, whole, i);
    }
}

static void build_globals(builder *b)
{
    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        if (b->program->buffers[i].members.count) {
            build_buffer(b, i);
        }
    }
    for (uint32_t i = 0; i < b->program->variables.count; i++) {
        const variable_node *each = b->program->variables.items[i];
        if (each->home == IN_PRIVATE || each->home == IN_WORKGROUP) {
            spvb_id type = type_id(b, each->type);
            b->variables[i] = spvb_variable(
                b->module, name_of(each),
                each->home == IN_PRIVATE ? SpvStorageClassPrivate : SpvStorageClassWorkgroup, type,
                each->initial ? build_constant(b, each->type, each->initial) : SPVB_NO_ID);
        }
    }
}

spvb_module *build_program(const program_node *program, const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    options.target_env = target_env;
    builder b = {.module = spvb_module_create(&options),
                 .program = program,
                 .types = SPVB_NEW(test_arena(), spvb_id, program->types.count),
                 .variables = SPVB_NEW(test_arena(), spvb_place, program->variables.count),
                 .functions = SPVB_NEW(test_arena(), spvb_id, program->functions.count + 1)};

    spvb_debug_info(b.module, program->debug_level, SpvSourceLanguageUnknown, 0);
    b.source = spvb_debug_source(b.module, "random", NULL);
    spvb_debug_location(b.module, b.source, ++b.line, 1);
    build_globals(&b);
    spvb_entry_begin(b.module, SpvExecutionModelGLCompute, "main");
    build_block(&b, program->main);
    spvb_function_end(b.module);
    for (uint32_t i = program->functions.count; i-- > 0;) {
        const function_node *each = program->functions.items[i];
        function_id(&b, each);
        if (!each->is_built_inside_caller) {
            build_function(&b, each);
        }
    }
    return b.module;
}
