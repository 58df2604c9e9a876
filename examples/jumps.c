/* A whole compiler for a language that has only `goto`:  jumps PROGRAM.jumps OUTPUT.spv
 *
 *     x = y + 1            also - * / % and <, which gives 0 or 1
 *     name:
 *     goto name
 *     if x goto name
 *
 * A variable is a letter, and starts at 0. The exception is n: an invocation's element of the
 * buffer of ints at set 0 and binding 0. See sums.jumps.
 *
 * Nothing here knows of loops, merge blocks or phis. Postprocess finds the structure. */
#include "save.h"

#include <ctype.h>
#include <spvb/spvb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WORD = 64,
    MAX_LABELS = 1024,
};

static spvb_module *m;
static spvb_position position;
static spvb_id int_type;
static spvb_place variables['z' - 'a' + 1];

static void require(bool holds, const char *message)
{
    if (!holds) {
        fprintf(stderr, "%s:%u: error: %s\n", position.path, position.line, message);
        exit(1);
    }
}

static spvb_id label(const char *name)
{
    static char names[MAX_LABELS][MAX_WORD];
    static spvb_id labels[MAX_LABELS];
    size_t i = 0;

    while (labels[i] && strcmp(names[i], name) != 0) {
        require(++i < MAX_LABELS, "there are too many labels");
    }
    if (!labels[i]) {
        snprintf(names[i], MAX_WORD, "%s", name);
        labels[i] = spvb_label(m);
    }
    return labels[i];
}

static spvb_place variable(const char *word)
{
    require(islower((unsigned char)word[0]) && !word[1], "expected a variable");
    return variables[word[0] - 'a'];
}

static spvb_id operand(const char *word)
{
    char *end = NULL;
    long number = strtol(word, &end, 10);

    return *end ? spvb_load(m, variable(word)) : spvb_constant_int(m, int_type, number);
}

static spvb_id operation(const char *left, char sign, const char *right)
{
    static const char signs[] = "+-*/%<";
    static spvb_id (*const calls[])(spvb_module *, spvb_id, spvb_id) = {
        spvb_add, spvb_subtract, spvb_multiply, spvb_divide, spvb_remainder, spvb_less};
    const char *found = strchr(signs, sign);
    spvb_id first = operand(left);

    require(found, "expected an operator");
    return spvb_convert(m, int_type, calls[found - signs](m, first, operand(right)));
}

static void statement(const char *line)
{
    char words[6][MAX_WORD];
    int count = sscanf(line, "%63s %63s %63s %63s %63s %63s", words[0], words[1], words[2],
                       words[3], words[4], words[5]);
    char *colon = count == 1 ? strchr(words[0], ':') : NULL;

    if (colon) {
        *colon = '\0';
        spvb_label_here(m, label(words[0]));
    } else if (count == 2 && strcmp(words[0], "goto") == 0) {
        spvb_goto(m, label(words[1]));
    } else if (count == 4 && strcmp(words[0], "if") == 0 && strcmp(words[2], "goto") == 0) {
        spvb_id holds = spvb_convert(m, spvb_type_bool(m), operand(words[1]));
        spvb_goto_if(m, holds, label(words[3]));
    } else if (count > 0) {
        require((count == 3 || count == 5) && strcmp(words[1], "=") == 0, "expected a statement");
        spvb_id value = count == 3 ? operand(words[2]) : operation(words[2], *words[3], words[4]);
        spvb_store(m, variable(words[0]), value);
    }
}

static void declare_variables(void)
{
    spvb_member values = {.name = "data", .type = spvb_type_runtime_array(m, int_type)};
    spvb_id buffer = spvb_type_block(m, "Data", SPVB_LAYOUT_STD430, &values, 1);
    spvb_place data =
        spvb_field(m, spvb_resource(m, SpvStorageClassStorageBuffer, buffer, 0, 0), 0);
    spvb_id id = spvb_load(m, spvb_swizzle(m, spvb_builtin(m, SpvBuiltInGlobalInvocationId), "x"));

    for (char name[] = "a"; *name <= 'z'; ++*name) {
        variables[*name - 'a'] = spvb_local(m, name, int_type);
        spvb_store(m, variable(name), spvb_constant_int(m, int_type, 0));
    }
    variables['n' - 'a'] = spvb_index(m, data, id);
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fputs("usage: jumps PROGRAM.jumps OUTPUT.spv\n", stderr);
        return 2;
    }
    position.path = arguments[1];
    FILE *file = fopen(position.path, "r");
    require(file, "cannot read this file");

    m = spvb_module_create(NULL);
    int_type = spvb_type_int(m, 32);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    declare_variables();
    for (char line[1024]; fgets(line, sizeof line, file);) {
        position.line++;
        spvb_set_position(m, position);
        line[strcspn(line, "#")] = '\0';
        statement(strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line);
        require(spvb_error(m) == SPVB_OK, spvb_error_reason(m));
    }
    fclose(file);
    spvb_function_end(m);
    spvb_optimize(m, SPVB_OPTIMIZE_SPEED);
    return save(m, arguments[2]);
}
