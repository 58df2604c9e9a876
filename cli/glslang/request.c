/* Reads a glslang command line, to learn which files it would write, and rewrites it so that it
 * writes to spvb's pipes and leaves out the work of SPIRV-Tools. */
#include "cli/glslang/request.h"

#include "cli/options/options.h"

#include <ctype.h>
#include <string.h>

/* A harmless flag to replace one whose work spvb does. To remove that one would not do: it may be
 * what ends the list of values of the flag before it. */
#define FILLER "-Od"

typedef enum meaning {
    NOTHING,
    OUTPUT,
    DEPFILE,
    TEXT,
    STAGE,
    STANDARD_INPUT,
    NO_LINK,
    /* Compiles over and over, and writes no module. */
    LEAK_TEST,
    VULKAN,
    OPENGL,
    READABLE,
    ENVIRONMENT,
    OPTIMIZATION,
    DEBUG_INFO,
    DISASSEMBLE,
    VALIDATE
} meaning;

/* For flags that take a varying number of values. */
enum {
    SHIFTS = -1,
    RESOURCE_SETS = -2
};

/* The flags that take values or concern us. After one dash glslang looks at a letter alone, and
 * after two it ignores case. A name that ends in "-" stands for all that start so. */
static const struct flag {
    const char *name;
    int values;
    meaning meaning;
} flags[] = {
    {"-G", 0, OPENGL},
    {"-H", 0, READABLE},
    {"-O", 0, OPTIMIZATION},
    {"-S", 1, STAGE},
    {"-V", 0, VULKAN},
    {"-e", 1, NOTHING},
    {"-g", 0, DEBUG_INFO},
    {"-m", 0, LEAK_TEST},
    {"-o", 1, OUTPUT},
    {"-x", 0, TEXT},
    {"--client", 1, ENVIRONMENT},
    {"--d", 1, NOTHING},
    {"--define-macro", 1, NOTHING},
    {"--depfile", 1, DEPFILE},
    {"--entry-point", 1, NOTHING},
    {"--glsl-version", 1, NOTHING},
    {"--no-link", 0, NO_LINK},
    {"--p", 1, NOTHING},
    {"--preamble-text", 1, NOTHING},
    {"--resource-set-", RESOURCE_SETS, NOTHING},
    {"--rsb", RESOURCE_SETS, NOTHING},
    {"--sab", SHIFTS, NOTHING},
    {"--sacb", 2, NOTHING},
    {"--sbb", SHIFTS, NOTHING},
    {"--sbs", 2, NOTHING},
    {"--scb", SHIFTS, NOTHING},
    {"--scsb", SHIFTS, NOTHING},
    {"--sdub", 3, NOTHING},
    {"--sep", 1, NOTHING},
    {"--set-atomic-counter-block", 2, NOTHING},
    {"--set-block-", 2, NOTHING},
    {"--set-default-uniform-block", 3, NOTHING},
    {"--shift-", SHIFTS, NOTHING},
    {"--sib", SHIFTS, NOTHING},
    {"--source-entrypoint", 1, NOTHING},
    {"--spirv-dis", 0, DISASSEMBLE},
    {"--spirv-val", 0, VALIDATE},
    {"--ssb", SHIFTS, NOTHING},
    {"--stb", SHIFTS, NOTHING},
    {"--stdin", 0, STANDARD_INPUT},
    {"--suavb", SHIFTS, NOTHING},
    {"--sub", SHIFTS, NOTHING},
    {"--target-env", 1, ENVIRONMENT},
    {"--u", 1, NOTHING},
    {"--undef-macro", 1, NOTHING},
    {"--uniform-base", 1, NOTHING},
    {"--variable-name", 1, TEXT},
    {"--vn", 1, TEXT},
};

/* In the order in which glslang writes the modules of a linked program. */
static const char *const stages[] = {"vert", "tesc",  "tese",  "geom",  "frag",  "comp", "rgen",
                                     "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh"};

typedef struct reader {
    spvb_arena *arena;
    glslang_request request;
    spvb_string_array sources;
    /* Where the flags that start with -g are in the diverted arguments. */
    SPVB_ARRAY(uint32_t) debug_flags;

    const char *output;
    const char *stage;
    const char *vulkan;
    const char *spirv;
    bool is_opengl;
    bool is_library;
} reader;

static const struct flag *find_flag(const char *argument)
{
    size_t length = strlen(argument);

    for (const struct flag *row = flags; row < flags + SPVB_COUNT_OF(flags); row++) {
        size_t size = strlen(row->name);
        bool is_family = row->name[size - 1] == '-' && size < length;
        if (row->name[1] == '-'
                ? spvb_equals_ignoring_case(row->name, argument, is_family ? size : length)
                : starts_with(argument, row->name)) {
            return row;
        }
    }
    return NULL;
}

static bool is_number(const char *argument)
{
    return argument && isdigit((unsigned char)argument[0]);
}

/* [STAGE] NUMBER, or [STAGE] (NUMBER SET)... */
static uint32_t count_shifts(const char *const *values)
{
    uint32_t first = values[0] && !is_number(values[0]);
    uint32_t count = first;

    while (is_number(values[count]) && is_number(values[count + 1])) {
        count += 2;
    }
    return count == first ? count + 1 : count;
}

/* SET, or STAGE and all that follows up to the next flag. */
static uint32_t count_resource_sets(const char *const *values)
{
    uint32_t count = 1;

    while (values[0] && !is_number(values[0]) && values[count] && values[count][0] != '-') {
        count++;
    }
    return count;
}

static uint32_t count_values(const struct flag *flag, const char *const *values)
{
    switch (flag ? flag->values : 0) {
    case 0:
        return 0;
    case SHIFTS:
        return count_shifts(values);
    case RESOURCE_SETS:
        return count_resource_sets(values);
    default:
        return (uint32_t)flag->values;
    }
}

static void note_environment(reader *state, const char *value)
{
    if (starts_with(value, "spirv")) {
        state->spirv = format_text(state->arena, "spv%s", value + strlen("spirv"));
        return;
    }
    state->request.generates = true;
    state->is_opengl = starts_with(value, "opengl");
    if (starts_with(value, "vulkan1.")) {
        state->vulkan = value;
    }
}

static void note_optimization(glslang_request *request, char level)
{
    if (level == 'd') {
        request->disables_optimizer = true;
    } else {
        request->optimizer_goals |= level == 's' ? SPVB_OPTIMIZE_SIZE : SPVB_OPTIMIZE_SPEED;
    }
}

/* The flag is at `at` in the diverted arguments, and its values follow. */
static void note_flag(reader *state, meaning flag, uint32_t at)
{
    glslang_request *request = &state->request;
    const char **arguments = request->diverted.items + at;

    switch (flag) {
    case NOTHING:
        break;
    case OUTPUT:
        state->output = arguments[1];
        arguments[1] = MODULE_PATH;
        break;
    case DEPFILE:
        request->depfile = arguments[1];
        arguments[1] = DEPFILE_PATH;
        break;
    case TEXT:
        request->wants_text = true;
        break;
    case STAGE:
        state->stage = arguments[1];
        break;
    case STANDARD_INPUT:
        request->reads_standard_input = true;
        break;
    case NO_LINK:
        state->is_library = true;
        break;
    case LEAK_TEST:
        request->is_leak_test = true;
        break;
    case VULKAN:
    case OPENGL:
        note_environment(state, flag == VULKAN ? "vulkan100" : "opengl100");
        break;
    case READABLE:
        request->generates = true;
        break;
    case ENVIRONMENT:
        note_environment(state, arguments[1]);
        break;
    case OPTIMIZATION:
        /* It can stay, because -Od wins wherever it stands. */
        note_optimization(request, arguments[0][2]);
        break;
    case DEBUG_INFO:
        SPVB_PUSH(state->arena, &state->debug_flags, at);
        break;
    case DISASSEMBLE:
        request->disassembles = true;
        arguments[0] = FILLER;
        break;
    case VALIDATE:
        request->validates = true;
        arguments[0] = FILLER;
        break;
    }
}

static void note_file(reader *state, const char *name)
{
    const char *suffix = strrchr(name, '.');

    spvb_append_string(state->arena, &state->request.inputs, name);
    if (!suffix || strcmp(suffix, ".conf") != 0) {
        spvb_append_string(state->arena, &state->sources, name);
    }
}

static void read_from(reader *state, uint32_t at)
{
    const spvb_string_array *arguments = &state->request.diverted;

    while (at < arguments->count) {
        const char *argument = arguments->items[at];
        const struct flag *flag = find_flag(argument);
        uint32_t end = at + 1 + count_values(flag, arguments->items + at + 1);

        if (end > arguments->count) {
            return; /* glslang refuses a flag that lacks a value. */
        }
        if (flag) {
            note_flag(state, flag->meaning, at);
        } else if (argument[0] != '-') {
            note_file(state, argument);
        }
        at = end;
    }
}

/* If the last of -g, -gV and -g0 is -g0, spvb strips the debug info, after postprocess. */
static void take_over_stripping(reader *state)
{
    const char **arguments = state->request.diverted.items;
    uint32_t count = state->debug_flags.count;

    if (count && starts_with(arguments[state->debug_flags.items[count - 1]], "-g0")) {
        state->request.optimizer_goals |= SPVB_OPTIMIZE_STRIP;
        for (uint32_t i = 0; i < count; i++) {
            arguments[state->debug_flags.items[i]] = FILLER;
        }
    }
}

/* glslang pairs any client with any SPIR-V version, and the validator does not. So this is the
 * first target from the client on that takes the version, or NULL for the version alone. */
static const char *choose_target(const reader *state)
{
    static const char *const vulkans[] = {"vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4",
                                          "vulkan1.2", "vulkan1.3", "vulkan1.4"};
    uint32_t version = state->spirv ? spvb_target_version(state->spirv) : 0;

    if (state->is_library) {
        return NULL;
    }
    if (state->is_opengl) {
        return version > spvb_target_version("opengl4.5") ? NULL : "opengl4.5";
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(vulkans); i++) {
        if (strcmp(vulkans[i], state->vulkan) >= 0 && spvb_target_version(vulkans[i]) >= version) {
            return vulkans[i];
        }
    }
    return NULL;
}

static const char *stage_of(const reader *state, const char *source)
{
    const char *stage = state->stage ? state->stage : spvb_glue_stage_of(source);

    return stage ? stage : "";
}

static void expect_output(reader *state, const char *source)
{
    glslang_output output = {source, state->output};

    if (!output.path) {
        output.path = format_text(state->arena, "%s.spv", stage_of(state, source));
    }
    SPVB_PUSH(state->arena, &state->request.outputs, output);
}

static void expect_linked_output(reader *state, const char *stage)
{
    for (uint32_t i = 0; i < state->sources.count; i++) {
        if (strcmp(stage_of(state, state->sources.items[i]), stage) == 0) {
            expect_output(state, state->sources.items[i]);
            return;
        }
    }
}

/* A module for each stage or, if nothing is linked, for each source. */
static void list_outputs(reader *state)
{
    if (state->request.reads_standard_input) {
        expect_output(state, "stdin");
        return;
    }
    for (uint32_t i = 0; state->is_library && i < state->sources.count; i++) {
        expect_output(state, state->sources.items[i]);
    }
    for (size_t i = 0; !state->is_library && i < SPVB_COUNT_OF(stages); i++) {
        expect_linked_output(state, stages[i]);
    }
}

glslang_request read_glslang_arguments(spvb_arena *arena, spvb_string_array arguments)
{
    static const char *const ours[] = {"-Od", "-x", "-o", MODULE_PATH, "--depfile", DEPFILE_PATH};
    reader state = {.arena = arena, .request.given = arguments, .vulkan = "vulkan1.0"};
    glslang_request *request = &state.request;

    for (size_t i = 0; i < SPVB_COUNT_OF(ours); i++) {
        spvb_append_string(arena, &request->diverted, ours[i]);
    }
    for (uint32_t i = 0; i < arguments.count; i++) {
        spvb_append_string(arena, &request->diverted, arguments.items[i]);
    }
    read_from(&state, SPVB_COUNT_OF(ours));
    if (request->disables_optimizer) {
        request->optimizer_goals = SPVB_OPTIMIZE_NOTHING;
    }
    take_over_stripping(&state);
    request->generates &= !request->is_leak_test;
    request->target_env = choose_target(&state);
    list_outputs(&state);
    return *request;
}
