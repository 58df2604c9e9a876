/* Checks a flag's values, and stores them as its kind says. After an error nothing that is stored
 * gets used, so the code just goes on. */
#include "flags/flags.h"

#include "support/ascii.h"

#include <stdlib.h>
#include <string.h>

static uint32_t read_up_to(spvb_flag_parser *parser, const spvb_flag *flag, const char *text,
                           uint32_t most)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);

    if (end == text || *end || number < 0 || number > most) {
        spvb_refuse_flag(parser, "%s takes %s, and '%s' is not a number from 0 to %u",
                         flag->about.name, flag->about.values, text, most);
    }
    return (uint32_t)number;
}

static uint32_t read_number(spvb_flag_parser *parser, const spvb_flag *flag, const char *text)
{
    return read_up_to(parser, flag, text, INT32_MAX);
}

static uint32_t read_count(spvb_flag_parser *parser, const spvb_flag *flag, const char *text)
{
    unsigned long long count = strtoull(text, NULL, 10);

    if (!*text || text[strspn(text, "0123456789")]) {
        spvb_refuse_flag(parser, "%s takes a number, not '%s'", flag->about.name, text);
    }
    return count < INT32_MAX ? (uint32_t)count : INT32_MAX;
}

/* To DXC, UINT32_MAX means that no space is given. */
static uint32_t read_space(spvb_flag_parser *parser, const spvb_flag *flag, const char *text)
{
    uint32_t space = read_up_to(parser, flag, text, UINT32_MAX);

    return space == UINT32_MAX ? 0 : space;
}

static hlsl_binding read_binding(spvb_flag_parser *parser, const spvb_flag *flag,
                                 const char *const *values)
{
    hlsl_binding binding = {true, read_number(parser, flag, values[0]), 0};

    binding.set = read_number(parser, flag, values[1]);
    return binding;
}

static uint32_t read_choice(spvb_flag_parser *parser, const spvb_flag *flag, const char *value)
{
    spvb_text names = {0};

    for (const spvb_flag_choice *each = flag->choices; each->name; each++) {
        if (spvb_equals_ignoring_case(each->name, value, strlen(value))) {
            return each->number;
        }
        const char *joint = each[1].name ? ", " : " or ";
        spvb_text_print(parser->arena, &names, "%s%s", names.count ? joint : "", each->name);
    }
    spvb_refuse_flag(parser, "'%s' is not a value of %s, which takes %s", value, flag->about.name,
                     spvb_text_string(&names));
    return 0;
}

/* If -fvk-bind-globals or the like is repeated, the first counts, as in DXC. */
static void set_binding(hlsl_binding *field, hlsl_binding binding)
{
    if (!field->is_given) {
        *field = binding;
    }
}

static void add_shift(spvb_flag_parser *parser, const spvb_flag *flag, const char *const *values)
{
    hlsl_register_shift shift = {(char)flag->constant,
                                 (int32_t)read_number(parser, flag, values[0]), HLSL_ALL_SPACES};

    if (strcmp(values[1], "all") != 0) {
        shift.space = read_number(parser, flag, values[1]);
    }
    SPVB_PUSH(parser->arena, &parser->values->hlsl.shifts, shift);
}

static void add_register(spvb_flag_parser *parser, const spvb_flag *flag, const char *const *values)
{
    hlsl_register_binding binding = {.letter = spvb_to_lower(values[0][0])};

    if (!binding.letter || !strchr("bstu", binding.letter)) {
        spvb_refuse_flag(parser, "%s takes a register such as b0, s1, t2 or u3, not '%s'",
                         flag->about.name, values[0]);
        return;
    }
    binding.number = read_number(parser, flag, values[0] + 1);
    binding.space = read_number(parser, flag, values[1]);
    binding.to = read_binding(parser, flag, values + 2);
    SPVB_PUSH(parser->arena, &parser->values->hlsl.register_bindings, binding);
}

/* As in DXC, the scalar layout gives way to either of the others. */
static void set_layout(spvb_flag_parser *parser, hlsl_layout_rules rules)
{
    hlsl_layout_rules *chosen = &parser->values->hlsl.layout_rules;

    if (*chosen == HLSL_LAYOUT_DEFAULT || *chosen == HLSL_LAYOUT_SCALAR) {
        *chosen = rules;
    } else if (rules != *chosen && rules != HLSL_LAYOUT_SCALAR) {
        spvb_refuse_flag(parser, "give only one of -fvk-use-dx-layout and -fvk-use-gl-layout");
    }
}

static void add_warning_rule(spvb_flag_parser *parser, const char *group, uint32_t effects)
{
    const hlsl_warning_rule **rules = &parser->values->hlsl.warning_rules;
    hlsl_warning_rule rule = {group, effects, *rules};

    *rules = spvb_arena_copy(parser->arena, &rule, 1, sizeof rule);
}

void spvb_apply_flag(spvb_flag_parser *parser, const spvb_flag *flag, const char *const *values)
{
    void *field = (char *)parser->values + flag->field;
    uint32_t choice = flag->choices ? read_choice(parser, flag, values[0]) : 0;

    switch ((spvb_flag_kind)flag->kind) {
    case FLAG_IMPLIED:
        break;
    case FLAG_REFUSED:
        spvb_refuse_flag(parser, "%s %s", flag->about.name, flag->text);
        break;
    case FLAG_SETS_BOOL:
        *(bool *)field = flag->constant;
        break;
    case FLAG_SETS_NUMBER:
        *(uint32_t *)field = flag->constant;
        break;
    case FLAG_COUNT:
        *(uint32_t *)field = read_count(parser, flag, values[0]);
        break;
    case FLAG_SPACE:
        *(uint32_t *)field = read_space(parser, flag, values[0]);
        break;
    case FLAG_TEXT:
        *(const char **)field = values[0];
        break;
    case FLAG_OPTIONAL_TEXT:
        *(const char **)field = *values[0] ? values[0] : NULL;
        break;
    case FLAG_LIST:
        spvb_append_string(parser->arena, field, values[0]);
        break;
    case FLAG_CHOICE:
        *(uint32_t *)field = choice;
        break;
    case FLAG_CHOICE_OF_BOOL:
        *(bool *)field = choice;
        break;
    case FLAG_CHOICE_OF_BITS:
        *(uint32_t *)field |= choice;
        break;
    case FLAG_BINDING:
        set_binding(field, read_binding(parser, flag, values));
        break;
    case FLAG_LAYOUT:
        set_layout(parser, (hlsl_layout_rules)flag->constant);
        break;
    case FLAG_WARNING:
        add_warning_rule(parser, flag->text ? flag->text : values[0], flag->constant);
        break;
    case FLAG_SHIFT:
        add_shift(parser, flag, values);
        break;
    case FLAG_REGISTER:
        add_register(parser, flag, values);
        break;
    }
}
