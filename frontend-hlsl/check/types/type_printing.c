/* Prints types as a user would write them, for messages and debug info. */
#include "frontend-hlsl/check/objects.h"

#include <inttypes.h>

enum {
    /* Longer names are cut short, since nested templates such as Pair<T, T> double a name at each
     * level. */
    LONGEST_NAME = 400,
};

static void print_type(spvb_arena *arena, spvb_text *text, const hlsl_type *type);

static void print_value(spvb_arena *arena, spvb_text *text, const hlsl_argument *argument)
{
    if (spvb_hlsl_family(argument->of.type) == HLSL_BOOLEAN) {
        spvb_text_print(arena, text, "%s", argument->value ? "true" : "false");
    } else {
        spvb_text_print(arena, text, "%" PRId64, (int64_t)argument->value);
    }
}

static void print_instance(spvb_arena *arena, spvb_text *text, const char *name,
                           hlsl_arguments arguments)
{
    spvb_text_print(arena, text, "%s", name);
    for (uint32_t i = 0; i < arguments.count; i++) {
        spvb_text_print(arena, text, i ? ", " : "<");
        if (text->count > LONGEST_NAME) {
            spvb_text_print(arena, text, "...");
            break;
        }
        if (arguments.items[i].is_value) {
            print_value(arena, text, &arguments.items[i]);
        } else {
            hlsl_qualified argument = arguments.items[i].of;

            spvb_text_print(arena, text, "%s", argument.qualifiers & HLSL_CONST ? "const " : "");
            print_type(arena, text, argument.type);
            spvb_text_print(arena, text, "%s", argument.qualifiers & HLSL_REFERENCE ? " &" : "");
        }
    }
    spvb_text_print(arena, text, "%s", arguments.count ? ">" : "");
}

static void print_type(spvb_arena *arena, spvb_text *text, const hlsl_type *type)
{
    const char *scalar = spvb_hlsl_scalar_facts(type->scalar)->name;

    switch (type->kind) {
    case HLSL_TYPE_ERROR:
    case HLSL_TYPE_DEPENDENT:
        spvb_text_print(arena, text, "(unknown)");
        break;
    case HLSL_TYPE_VOID:
        spvb_text_print(arena, text, "void");
        break;
    case HLSL_TYPE_STRING:
        spvb_text_print(arena, text, "string");
        break;
    case HLSL_TYPE_SCALAR:
        spvb_text_print(arena, text, "%s", scalar);
        break;
    case HLSL_TYPE_VECTOR:
        spvb_text_print(arena, text, "%s%u", scalar, type->columns);
        break;
    case HLSL_TYPE_MATRIX:
        spvb_text_print(arena, text, "%s%ux%u", scalar, type->rows, type->columns);
        break;
    case HLSL_TYPE_ARRAY:
        print_type(arena, text, spvb_hlsl_innermost(type));
        for (; type->kind == HLSL_TYPE_ARRAY; type = type->element) {
            spvb_text_print(arena, text, "[%.0u]", type->length);
        }
        break;
    case HLSL_TYPE_ENUM:
    case HLSL_TYPE_STRUCT:
    case HLSL_TYPE_TEMPLATE:
        print_instance(arena, text, type->name->text, type->arguments);
        break;
    case HLSL_TYPE_OBJECT: {
        hlsl_arguments written = type->arguments;
        written.count -= spvb_hlsl_is_pointer(type) && !spvb_hlsl_pointer_alignment(type);
        print_instance(arena, text, type->object->name, written);
        break;
    }
    }
}

const char *spvb_hlsl_type_name(hlsl_unit *unit, const hlsl_type *type)
{
    spvb_text text = {0};

    if (type->name && !type->arguments.count) {
        return type->name->text;
    }
    print_type(&unit->arena, &text, type);
    return text.items;
}

const char *spvb_hlsl_instance_name(hlsl_unit *unit, const char *name, hlsl_arguments arguments)
{
    spvb_text text = {0};

    print_instance(&unit->arena, &text, name, arguments);
    return text.items;
}
