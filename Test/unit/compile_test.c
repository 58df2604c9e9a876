/* spvb_compile, as an engine uses it. */
#include "harness/test.h"

#include <spvb/compile.h>
#include <spvb/ops.h>
#include <string.h>

/* `Unused` stays only if the optimizer is told to keep bindings. */
static const char hlsl[] = "RWBuffer<int> Out; Buffer<int> Unused;\n"
                           "int next(int n) { return n + 1; }\n"
                           "[numthreads(1, 1, 1)] void main() {\n"
                           "    int six = 6; Out[0] = six * 7;\n"
                           "    if (next(six) == 5) Out[1] = Unused[0];\n"
                           "}\n";

static const char variable_offset[] = "Texture2D T; SamplerState S; int2 Offset;\n"
                                      "float4 main(float2 at : P) : SV_Target {\n"
                                      "    return T.Sample(S, at, Offset);\n"
                                      "}\n";

static const char *const preserving[] = {"-fspv-preserve-bindings", NULL};

static int create_glue(void **state)
{
    *state = spvb_glue_create();
    return *state == NULL;
}

static int destroy_glue(void **state)
{
    spvb_glue_destroy(*state);
    return 0;
}

static spvb_shader shader_of(const char *name, const char *text)
{
    spvb_shader shader = SPVB_SHADER_INIT;

    shader.name = name;
    shader.text = text;
    shader.text_size = text ? strlen(text) : 0;
    return shader;
}

static spvb_request request_for(const spvb_shader *shader, spvb_output_kind output)
{
    spvb_request request = SPVB_REQUEST_INIT;

    request.shader = shader;
    request.output = output;
    return request;
}

/* The result's text, which outlasts it. */
static const char *text_from(spvb_glue *glue, const spvb_request *request)
{
    const spvb_compile_result *result = spvb_compile(glue, request);
    const char *text = format_text("%s", result->text);

    assert_string_equal(result->messages, "");
    assert_int_equal(result->status, SPVB_OK);
    spvb_compile_result_destroy(result);
    return text;
}

static void assert_fails(spvb_glue *glue, const spvb_request *request, spvb_status status,
                         spvb_step step, const char *pattern)
{
    const spvb_compile_result *result = spvb_compile(glue, request);

    assert_has_line(result->messages, pattern);
    assert_int_equal(result->status, status);
    assert_int_equal(result->step, step);
    assert_int_equal(result->words.count, 0);
    assert_string_equal(result->text, "");
    assert_int_equal(result->diagnostics[0]->severity, SPVB_SEVERITY_ERROR);
    spvb_compile_result_destroy(result);
}

static void flags_win_over_the_request(void **state)
{
    spvb_shader shader = shader_of("a.comp.hlsl", hlsl);
    spvb_request request = request_for(&shader, SPVB_OUTPUT_LISTING);

    assert_line_count(text_from(*state, &request), "OpDecorate %Unused Binding", 1);
    request.optimization = SPVB_OPTIMIZE_SPEED;
    assert_line_count(text_from(*state, &request), "%Unused", 0);
    shader.hlsl_flags = (const char *const[]){"-Od", NULL};
    assert_line_count(text_from(*state, &request), "OpImageFetch", 1);

    request.optimization = SPVB_OPTIMIZE_NOTHING;
    shader.hlsl_flags = (const char *const[]){"-O3", preserving[0], NULL};
    const char *text = text_from(*state, &request);
    assert_line_count(text, "OpDecorate %Unused Binding", 1);
    assert_line_count(text, "OpImageFetch|OpSourceExtension", 0);
}

static void a_result_outlives_its_glue(void **state)
{
    spvb_glue *glue = spvb_glue_create();
    spvb_shader shader = shader_of("a.comp.hlsl", format_text("#warning mind\n%s", hlsl));
    spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);
    const spvb_compile_result *result = spvb_compile(glue, &request);

    spvb_glue_destroy(glue);
    assert_int_equal(spvb_glue_validate(*state, "vulkan1.0", result->words), SPVB_OK);
    assert_int_equal(result->diagnostics[0]->severity, SPVB_SEVERITY_WARNING);
    assert_string_equal(result->diagnostics[0]->path, "a.comp.hlsl");
    assert_null(result->diagnostics[1]);
    assert_has_line(result->report, "capabilities");
    spvb_compile_result_destroy(result);
}

static void every_frontend_gives_diagnostics_as_data(void **state)
{
    static const struct {
        const char *name;
        const char *text;
        spvb_input_kind input;
        uint32_t line;
        uint32_t column;
    } cases[] = {
        {"a.comp", "#version 450\nint a = b;\n", SPVB_INPUT_SOURCE, 2, 9},
        {"a.comp.hlsl", "\nstatic int a = b;\n", SPVB_INPUT_SOURCE, 2, 16},
        {"a.frag.hlsl", variable_offset, SPVB_INPUT_SOURCE, 3, 28},
        {"a.spvasm", "OpCapability Shader\n  OpNothing\n", SPVB_INPUT_ASSEMBLY, 2, 3},
        {"a.spv", "not a module", SPVB_INPUT_BINARY, 0, 0},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        spvb_shader shader = shader_of(cases[i].name, cases[i].text);
        spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);

        shader.stage = cases[i].text == variable_offset ? "ps_6_0" : NULL;
        request.input = cases[i].input;
        const spvb_compile_result *result = spvb_compile(*state, &request);
        const spvb_diagnostic *first = result->diagnostics[0];
        assert_int_not_equal(result->status, SPVB_OK);
        assert_string_equal(first->path, cases[i].name);
        assert_int_equal(first->line, cases[i].line);
        assert_int_equal(first->column, cases[i].column);
        assert_non_null(strstr(result->messages, first->message));
        spvb_compile_result_destroy(result);
    }
}

static bool count_reads(void *user, const char *path, const char **text, size_t *size)
{
    ++*(int *)user;
    *text = variable_offset;
    *size = strlen(variable_offset);
    return strcmp(path, "body.h") == 0;
}

static void a_late_error_is_located_without_a_second_compile(void **state)
{
    spvb_shader shader = shader_of("a.frag.hlsl", "#include \"body.h\"\n");
    spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);
    int reads = 0;

    shader.stage = "ps_6_0";
    shader.read_include = count_reads;
    shader.include_user = &reads;
    assert_fails(*state, &request, SPVB_ERROR_SOURCE, SPVB_STEP_OPTIMIZE,
                 "^body.h:3:28: error: the offset");
    assert_int_equal(reads, 1);
}

static void a_refusal_of_glsl_has_the_line_of_its_debug_info(void **state)
{
    spvb_shader shader =
        shader_of("a.frag", "#version 450\n"
                            "#extension GL_EXT_demote_to_helper_invocation : enable\n"
                            "void main() {\n"
                            "    demote;\n"
                            "}\n");
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);

    options.deny_extensions = (const char *const[]){"SPV_EXT_demote_to_helper_invocation", NULL};
    request.options = &options;
    shader.debug_info = true;
    assert_fails(*state, &request, SPVB_ERROR_REFUSED, SPVB_STEP_POSTPROCESS, "^a.frag:4: error: ");
}

static void files_are_read_from_the_folder_and_listed(void **state)
{
    spvb_shader shader = shader_of("absent.hlsl", NULL);
    spvb_request request = request_for(&shader, SPVB_OUTPUT_PREPROCESSED);

    request.folder = SPVB_SOURCE_DIR "/nowhere";
    assert_fails(*state, &request, SPVB_ERROR_UNAVAILABLE, SPVB_STEP_READ,
                 "^absent.hlsl: error: cannot read it");

    request.folder = SPVB_SOURCE_DIR;
    shader = shader_of("support/limits.h", NULL);
    assert_has_line(text_from(*state, &request), "SPVB_LIMIT_ID_BOUND");

    shader = shader_of("a.hlsl", "#include \"support/limits.h\"\n#error stop\n");
    request.output = SPVB_OUTPUT_FILES;
    const spvb_compile_result *result = spvb_compile(*state, &request);
    assert_int_equal(result->status, SPVB_ERROR_SOURCE);
    assert_string_equal(result->files[0], "a.hlsl");
    assert_string_equal(result->files[1], "support/limits.h");
    assert_null(result->files[2]);
    spvb_compile_result_destroy(result);
}

static void log_tool(void *user, const char *tool)
{
    spvb_text_print(test_arena(), user, "%s;", tool ? tool : "-");
}

static void tools_are_announced_only_if_they_run(void **state)
{
    spvb_shader shader = shader_of("a.comp.hlsl", hlsl);
    spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);
    spvb_text log = {0};

    request.on_tool = log_tool;
    request.tool_user = &log;
    request.skips_validation = true;
    text_from(*state, &request);
    assert_int_equal(log.count, 0);

    shader = shader_of("a.comp", "#version 450\nvoid main() {}\n");
    request.skips_validation = false;
    request.optimization = SPVB_OPTIMIZE_SIZE;
    text_from(*state, &request);
    assert_string_equal(log.items, "glslang;-;SPIRV-Tools' validator;-;");
}

static void bad_requests_are_refused(void **state)
{
    spvb_shader shader = shader_of("a.comp.hlsl", hlsl);
    spvb_request request = request_for(&shader, SPVB_OUTPUT_WORDS);

    assert_fails(NULL, &request, SPVB_ERROR_MEMORY, SPVB_STEP_READ, "out of memory");
    assert_fails(*state, NULL, SPVB_ERROR_USAGE, SPVB_STEP_READ, "SPVB_REQUEST_INIT");
    request.prefix_maps = (const char *const[]){"old", NULL};
    assert_fails(*state, &request, SPVB_ERROR_OPTION, SPVB_STEP_READ, "OLD=NEW");
    request = request_for(&shader, (spvb_output_kind)99);
    assert_fails(*state, &request, SPVB_ERROR_OPTION, SPVB_STEP_READ, "unknown kind");
    request = request_for(NULL, SPVB_OUTPUT_WORDS);
    assert_fails(*state, &request, SPVB_ERROR_USAGE, SPVB_STEP_READ, "SPVB_SHADER_INIT");
}

static spvb_module *compile_step(spvb_glue *glue, const char *name, const char *text,
                                 const char *const *flags)
{
    spvb_shader shader = shader_of(name, text);
    spvb_module *module = NULL;

    shader.hlsl_flags = flags;
    assert_int_equal(spvb_glue_compile(glue, &shader, SPVB_FRONTEND_DEFAULT, NULL, &module),
                     SPVB_OK);
    return module;
}

/* Destroys the module, and gives its optimized assembly or the messages. */
static const char *optimize_step(spvb_glue *glue, spvb_module *module, spvb_status expected)
{
    spvb_words words = {0};
    const char *text = NULL;

    assert_int_equal(spvb_finish(module, &words), SPVB_OK);
    assert_int_equal(spvb_glue_optimize(glue, "vulkan1.0", SPVB_OPTIMIZE_SPEED, &words), expected);
    if (expected == SPVB_OK) {
        assert_int_equal(spvb_glue_disassemble(glue, words, &text), SPVB_OK);
    }
    spvb_module_destroy(module);
    return format_text("%s", text ? text : spvb_glue_messages(glue));
}

static void single_steps_obey_the_flags_of_their_own_compile(void **state)
{
    spvb_module *keeping = compile_step(*state, "a.comp.hlsl", hlsl, preserving);
    spvb_module *plain = compile_step(*state, "b.comp.hlsl", hlsl,
                                      (const char *const[]){"-fspv-entrypoint-name=b", NULL});

    assert_line_count(optimize_step(*state, keeping, SPVB_OK), "%Unused = ", 1);
    assert_line_count(optimize_step(*state, plain, SPVB_OK), "%Unused = ", 0);

    spvb_module *edited = compile_step(*state, "a.comp.hlsl", hlsl, preserving);
    spvb_op_source_extension(edited, "edited");
    assert_line_count(optimize_step(*state, edited, SPVB_OK), "%Unused = ", 1);
}

static void single_steps_refuse_a_variable_offset(void **state)
{
    spvb_module *module = compile_step(*state, "a.frag.hlsl", variable_offset,
                                       (const char *const[]){"-Tps_6_0", NULL});

    assert_has_line(optimize_step(*state, module, SPVB_ERROR_REFUSED), "^the offset");
    module = compile_step(*state, "a.frag.hlsl", variable_offset,
                          (const char *const[]){"-Tps_6_0", "-Zi", NULL});
    assert_has_line(optimize_step(*state, module, SPVB_ERROR_SOURCE), "^a.frag.hlsl:3:5: error: ");
}

#define COMPILE_TEST(function) cmocka_unit_test_setup_teardown(function, create_glue, destroy_glue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMPILE_TEST(flags_win_over_the_request),
        COMPILE_TEST(a_result_outlives_its_glue),
        COMPILE_TEST(every_frontend_gives_diagnostics_as_data),
        COMPILE_TEST(a_late_error_is_located_without_a_second_compile),
        COMPILE_TEST(a_refusal_of_glsl_has_the_line_of_its_debug_info),
        COMPILE_TEST(files_are_read_from_the_folder_and_listed),
        COMPILE_TEST(tools_are_announced_only_if_they_run),
        COMPILE_TEST(bad_requests_are_refused),
        COMPILE_TEST(single_steps_obey_the_flags_of_their_own_compile),
        COMPILE_TEST(single_steps_refuse_a_variable_offset),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
