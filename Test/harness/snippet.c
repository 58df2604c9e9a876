#include "harness/snippet.h"

#include "support/map.h"

#include <stdlib.h>
#include <string.h>

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static const struct {
    const char *name;
    const char *definition;
} scalars[] = {
    {"void", "OpTypeVoid"},       {"bool", "OpTypeBool"},
    {"char", "OpTypeInt 8 1"},    {"uchar", "OpTypeInt 8 0"},
    {"short", "OpTypeInt 16 1"},  {"ushort", "OpTypeInt 16 0"},
    {"int", "OpTypeInt 32 1"},    {"uint", "OpTypeInt 32 0"},
    {"long", "OpTypeInt 64 1"},   {"ulong", "OpTypeInt 64 0"},
    {"half", "OpTypeFloat 16"},   {"float", "OpTypeFloat 32"},
    {"double", "OpTypeFloat 64"}, {"main_type", "OpTypeFunction %void"},
};

typedef struct writer {
    spvb_text globals;
    spvb_map defined;
} writer;

static const char *scalar_definition(const char *name, size_t length)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(scalars); i++) {
        if (strlen(scalars[i].name) == length && memcmp(scalars[i].name, name, length) == 0) {
            return scalars[i].definition;
        }
    }
    return NULL;
}

/* For a name such as v9float: a prefix, a count, and the name of the part. */
static const char *composite_definition(const char *name, const char *prefix, const char *opcode)
{
    size_t length = strlen(prefix);
    char *part = NULL;

    if (strncmp(name, prefix, length) != 0) {
        return NULL;
    }
    unsigned long count = strtoul(name + length, &part, 10);
    return part > name + length && *part ? format_text("%s %%%s %lu", opcode, part, count) : NULL;
}

/* NULL if the name implies none. */
static const char *definition_of(const char *name)
{
    size_t first_word = strcspn(name, "_");
    const char *rest = name + first_word + 1;
    const char *scalar = scalar_definition(name, strlen(name));

    if (scalar) {
        return scalar;
    }
    if (strncmp(name, "ptr_", 4) == 0) {
        int storage = (int)strcspn(rest, "_");
        return format_text("OpTypePointer %.*s %%%s", storage, rest, rest + storage + 1);
    }
    if (scalar_definition(name, first_word)) {
        return format_text("OpConstant %%%.*s %s%s", (int)first_word, name, *rest == 'n' ? "-" : "",
                           rest + (*rest == 'n'));
    }
    const char *vector = composite_definition(name, "v", "OpTypeVector");
    return vector ? vector : composite_definition(name, "mat", "OpTypeMatrix");
}

static void declare_names(writer *output, const char *text)
{
    while ((text = strchr(text, '%'))) {
        size_t length = strspn(++text, name_characters);
        uint64_t key = spvb_hash_bytes(text, length);
        if (spvb_map_get(&output->defined, key)) {
            continue;
        }
        spvb_map_set(test_arena(), &output->defined, key, 1);
        const char *name = format_text("%.*s", (int)length, text);
        const char *definition = strncmp(text + length, " =", 2) != 0 ? definition_of(name) : NULL;
        if (definition) {
            declare_names(output, definition);
            spvb_text_print(test_arena(), &output->globals, "%%%s = %s\n", name, definition);
        }
    }
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

const char *snippet_text(snippet parts)
{
    writer output = {0};
    const char *code = format_text("%s%%main = OpFunction %%void None %%main_type\n"
                                   "%%entry = OpLabel\n%sOpReturn\nOpFunctionEnd\n",
                                   or_empty(parts.functions), or_empty(parts.code));

    for (const char *line = or_empty(parts.globals); *line; line += *line == '\n') {
        const char *copy = format_text("%.*s", (int)strcspn(line, "\n"), line);
        declare_names(&output, copy);
        spvb_text_print(test_arena(), &output.globals, "%s\n", copy);
        line += strlen(copy);
    }
    declare_names(&output, code);
    return format_text("%s%s%s%s%s%s%s", parts.header ? parts.header : "OpCapability Shader\n",
                       strstr(code, "%glsl") ? "%glsl = OpExtInstImport \"GLSL.std.450\"\n" : "",
                       strstr(code, "%opencl") ? "%opencl = OpExtInstImport \"OpenCL.std\"\n" : "",
                       parts.entry_point ? parts.entry_point
                                         : "OpMemoryModel Logical GLSL450\n"
                                           "OpEntryPoint GLCompute %main \"main\"\n"
                                           "OpExecutionMode %main LocalSize 1 1 1\n",
                       or_empty(parts.annotations), spvb_text_string(&output.globals), code);
}

const char *buffer_annotations(const char *variable, const char *block, unsigned binding)
{
    return format_text("OpDecorate %s Block\nOpDecorate %s DescriptorSet 0\n"
                       "OpDecorate %s Binding %u\n",
                       block, variable, variable, binding);
}
