/* Names, locations and NonSemantic.Shader.DebugInfo.100. */
#include "shader.h"

#include <string.h>

static const char source_text[] = "first line\r\nsecond\n\nlast, and with no newline";

/* The text with each debug operand that is a string or a number written out. */
static const char *readable(spvb_words words)
{
    spvb_module *m = spvb_module_load(words.data, words.count * sizeof *words.data, NULL);
    const char *line = disassemble(words);
    spvb_text text = {0};

    for (spvb_instruction *each = spvb_first(m); each; each = spvb_next(m, each)) {
        spvb_words operands = spvb_operands(m, each);
        if (spvb_opcode(each) != SpvOpExtInst &&
            spvb_opcode(each) != SpvOpExtInstWithForwardRefsKHR) {
            continue;
        }
        line = strstr(strstr(line, "= OpExtInst"), " Debug") + 1;
        spvb_text_append(test_arena(), &text, line, strcspn(line, " \n"));
        for (size_t i = 2; i < operands.count; i++) {
            spvb_instruction *definition = spvb_definition(m, operands.data[i]);
            const uint32_t *value = spvb_operands(m, definition).data;
            if (spvb_opcode(definition) == SpvOpString) {
                spvb_text_print(test_arena(), &text, " '%.20s'", (const char *)value);
            } else if (spvb_opcode(definition) == SpvOpConstant) {
                spvb_text_print(test_arena(), &text, " %u", *value);
            } else {
                spvb_text_print(test_arena(), &text, " _");
            }
        }
        spvb_text_print(test_arena(), &text, "\n");
    }
    spvb_module_destroy(m);
    return spvb_text_string(&text);
}

/* A function with a parameter, a variable, a local in a scope, and a loop. */
static spvb_words build_sample(const char *target_env, spvb_debug_level level)
{
    shader s = create_shader(target_env, level);
    spvb_id source = spvb_debug_source(s.m, "sample.hlsl", source_text);
    spvb_id count = spvb_function(s.m, "count", s.uint_type, &s.uint_type, 1);

    spvb_debug_location(s.m, source, 4, 1);
    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_place variable =
        spvb_variable(s.m, "variable", SpvStorageClassFunction, s.uint_type, number(s, 5));

    spvb_debug_location(s.m, source, 1, 2);
    spvb_function_begin(s.m, count);
    spvb_name_parameter(s.m, 0, "limit");
    spvb_debug_location(s.m, source, 2, 3);
    spvb_debug_scope(s.m);
    spvb_place local = spvb_local(s.m, "local", s.uint_type);
    spvb_place copy = spvb_local(s.m, "copy", s.uint_type);
    spvb_store(s.m, local, number(s, 0));
    spvb_store(s.m, copy, number(s, 0));
    spvb_loop(s.m);
    spvb_while(s.m, spvb_less(s.m, spvb_load(s.m, local), spvb_parameter(s.m, 0)));
    spvb_if(s.m, some_condition(s));
    spvb_store(s.m, copy, number(s, 1));
    spvb_else(s.m);
    spvb_debug_location(s.m, source, 2, 4);
    spvb_end_if(s.m);
    spvb_store(s.m, copy, spvb_load(s.m, copy));
    spvb_store(s.m, local, spvb_add(s.m, spvb_load(s.m, local), number(s, 1)));
    spvb_end_loop(s.m);
    spvb_return(s.m, spvb_load(s.m, local));
    spvb_debug_end_scope(s.m);
    spvb_function_end(s.m);

    spvb_id argument = spvb_load(s.m, variable);
    keep(s, spvb_call(s.m, count, &argument, 1));
    spvb_function_end(s.m);
    return finish_module(s.m);
}

static void names_alone_cost_nothing_else(void **state)
{
    (void)state;
    const char *text = disassemble(build_sample("vulkan1.0", SPVB_DEBUG_NAMES));

    assert_line_count(text, "OpName %(main|count|limit|variable) ", 4);
    assert_line_count(text, "OpString|OpSource|OpLine|OpExt", 0);
}

static void lines_are_restated_in_each_block(void **state)
{
    (void)state;
    const char *text = disassemble(build_sample("vulkan1.0", SPVB_DEBUG_LINES));

    assert_has_line(text, "^OpSource HLSL 600 %[0-9]+ \"first line");
    assert_line_count(text, "OpExt", 0);
    for (const char *block = text; (block = strstr(block, "OpLabel\n"));) {
        do {
            block = strchr(block, '\n') + 1;
        } while (
            count_lines(format_text("%.*s", (int)strcspn(block, "\n"), block), "OpPhi|OpVariable"));
        assert_memory_equal(block, "OpLine ", 7);
    }
}

static void full_info_describes_functions_and_variables(void **state)
{
    (void)state;
    static const char *const targets[] = {"vulkan1.0", "vulkan1.2", "vulkan1.3"};

    for (size_t i = 0; i < SPVB_COUNT_OF(targets); i++) {
        const char *text = readable(build_sample(targets[i], SPVB_DEBUG_FULL));

        assert_line_count(text, "^DebugCompilationUnit 100 4 _ 5$", 1);
        assert_line_count(text, "^DebugEntryPoint ", 1);
        assert_has_line(text, "^DebugFunction 'main' _ _ 4 1 ");
        assert_has_line(text, "^DebugFunction 'count' _ _ 1 2 ");
        assert_line_count(text, "^DebugFunctionDefinition", 2);
        assert_has_line(text, "^DebugLexicalBlock _ 2 3 _$");
        assert_has_line(text, "^DebugLocalVariable 'limit' _ _ 1 2 _ 4 1$");
        assert_has_line(text, "^DebugLocalVariable 'local' _ _ 2 3 _ 4$");
        assert_line_count(text, "^DebugDeclare", 1);
        assert_line_count(text, "^DebugValue", 5);
    }
}

static void the_code_is_the_same_at_every_level(void **state)
{
    (void)state;
    const char *plain = disassemble(build_sample("vulkan1.1", SPVB_DEBUG_NAMES));

    for (int level = SPVB_DEBUG_LINES; level <= SPVB_DEBUG_FULL; level++) {
        const char *text = disassemble(build_sample("vulkan1.1", (spvb_debug_level)level));
        const char *code = strstr(text, "OpLabel");

        assert_int_equal(count_lines(code, "Op") - count_lines(code, "OpLine|OpExtInst"),
                         count_lines(strstr(plain, "OpLabel"), "Op"));
    }
}

static void positions_are_fitted_to_the_text(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.1", SPVB_DEBUG_FULL);
    spvb_id source = spvb_debug_source(s.m, "a.hlsl", source_text);
    spvb_id unseen = spvb_debug_source(s.m, "b.hlsl", NULL);

    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    for (uint32_t line = 0; line < 6; line++) {
        spvb_debug_location(s.m, source, line, 99);
        spvb_variable(s.m, "v", SpvStorageClassFunction, s.uint_type, number(s, line));
    }
    spvb_debug_location(s.m, unseen, 500, 99);
    spvb_function_end(s.m);
    const char *text = readable(finish_module(s.m));
    assert_has_line(text, "^DebugLine _ 2 2 6 6$");
    assert_has_line(text, "^DebugLine _ 4 4 25 25$");
    assert_has_line(text, "^DebugLine _ 500 500 99 99$");
    assert_line_count(text, "^DebugNoLine", 1);
}

static void long_text_is_cut_between_characters(void **state)
{
    (void)state;
    const size_t size = 300000;
    char *text = SPVB_NEW(test_arena(), char, size + 1);

    for (size_t i = 0; i < size; i++) {
        text[i] = "\xf0\x9f\x99\x82"[i % 4];
    }
    /* Equal pieces would share a string. */
    for (size_t i = 0; i < size; i += 60000) {
        text[i + 3] = (char)(0x90 + i / 60000);
    }
    for (int level = SPVB_DEBUG_LINES; level <= SPVB_DEBUG_FULL; level++) {
        shader s = create_shader("vulkan1.1", (spvb_debug_level)level);
        size_t total = 0;

        spvb_debug_location(s.m, spvb_debug_source(s.m, "long", text), 1, 1);
        spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
        const char *listing = end_shader(s);
        assert_line_count(listing, "SourceContinued", 4);
        for (const char *piece = listing; (piece = strstr(piece, "\"\xf0")); piece++) {
            size_t length = strcspn(piece + 1, "\"");
            assert_true(length % 4 == 0 && length <= 65535);
            total += length;
        }
        assert_int_equal(total, size);
    }
}

static void types_are_described_as_they_were_asked_for(void **state)
{
    (void)state;
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_module *m = spvb_module_create(&options);

    spvb_debug_info(m, SPVB_DEBUG_FULL, SpvSourceLanguageHLSL, 600);
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id flag = spvb_type_bool(m);
    spvb_id mask = spvb_type_matrix(m, spvb_type_vector(m, flag, 4), 4);
    spvb_id nine = spvb_type_vector(m, spvb_type_int(m, 16), 9);
    const spvb_member light[] = {{"on", flag, 0, 0}, {"color", spvb_type_vector(m, f32, 3), 0, 0}};
    const spvb_member members[] = {
        {"turn", spvb_type_matrix(m, spvb_type_vector(m, f32, 2), 3), SPVB_MEMBER_ROW_MAJOR, 0},
        {"light", spvb_type_struct(m, "Light", light, 2), 0, 0},
        {"rest", spvb_type_runtime_array(m, f32), 0, 0}};
    spvb_resource(m, SpvStorageClassStorageBuffer,
                  spvb_type_block(m, "Scene", SPVB_LAYOUT_STD430, members, 3), 0, 0);
    spvb_id image = spvb_type_image(m, f32, SpvDim2D, 0, SpvImageFormatUnknown);
    spvb_id texture =
        spvb_address(m, spvb_resource(m, SpvStorageClassUniformConstant, image, 0, 1));
    spvb_name(m, texture, "first");
    spvb_name(m, texture, "albedo");

    spvb_entry_begin(m, SpvExecutionModelFragment, "main");
    spvb_name(m, spvb_address(m, spvb_input(m, f32, 0)), "fog");
    spvb_store(m, spvb_local(m, "mask", mask), spvb_constant_null(m, mask));
    spvb_name(m, spvb_address(m, spvb_variable(m, NULL, SpvStorageClassFunction, nine, 0)), "nine");
    spvb_function_end(m);

    spvb_words words = finish_module(m);
    const char *text = readable(words);
    assert_line_count(disassemble(words), "first", 0);
    assert_has_line(text, "^DebugTypeBasic 'int16_t' 16 4 0$");
    assert_has_line(text, "^DebugTypeArray _ 9$");
    assert_has_line(text, "^DebugTypeMatrix _ 4 _$");
    assert_has_line(text, "^DebugTypeMember 'turn' _ _ 0 0 0 256 3$");
    assert_has_line(text, "^DebugTypeMember 'light' _ _ 0 0 256 224 3$");
    assert_has_line(text, "^DebugTypeMember 'color' _ _ 0 0 128 96 3$");
    assert_has_line(text, "^DebugTypeMember 'rest' _ _ 0 0 512 0 3$");
    assert_has_line(text, "^DebugTypeComposite '@Image' 0 ");
    assert_line_count(text, "^DebugGlobalVariable '(|albedo|fog)' ", 3);
    assert_line_count(text, "^DebugLocalVariable '(mask|nine)' ", 2);
}

static void a_struct_names_its_methods_before_they_exist(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.1", SPVB_DEBUG_FULL);
    spvb_id counter = spvb_type_struct(s.m, "Counter", &(spvb_member){"n", s.uint_type, 0, 0}, 1);
    spvb_id self = spvb_type_pointer(s.m, SpvStorageClassFunction, counter);
    spvb_id step = spvb_function(s.m, "step", s.void_type, &self, 1);

    spvb_debug_method(s.m, counter, step);
    spvb_debug_method(s.m, counter, spvb_function(s.m, "unused", s.void_type, &self, 1));
    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_id object =
        spvb_address(s.m, spvb_variable(s.m, "c", SpvStorageClassFunction, counter, 0));
    spvb_call(s.m, step, &object, 1);
    spvb_function_end(s.m);
    spvb_function_begin(s.m, step);
    spvb_name_parameter(s.m, 0, "this");
    const char *text = end_shader(s);
    assert_line_count(text, "OpExtInstWithForwardRefsKHR", 1);
    assert_has_line(text, "ForwardRefsKHR .* DebugTypeComposite( %[a-z_0-9]+){12}$");
    assert_line_count(text, "DebugDeclare", 2);
}

static void a_phi_of_the_lower_layer_precedes_the_scope(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.1", SPVB_DEBUG_FULL);

    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_instruction *label = spvb_cursor(s.m);
    while (spvb_opcode(label) != SpvOpLabel) {
        label = spvb_previous(s.m, label);
    }
    spvb_if(s.m, some_condition(s));
    keep(s, spvb_op_phi(s.m, s.uint_type, (const uint32_t[]){number(s, 1), spvb_result(label)}, 2));
    spvb_end_if(s.m);
    assert_non_null(strstr(outline(end_shader(s)), "Label Phi ExtInst"));
}

static void misuse_is_named(void **state)
{
    (void)state;
    shader s = create_shader("vulkan1.1", SPVB_DEBUG_FULL);
    spvb_debug_location(s.m, s.uint_type, 1, 1);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^spvb_debug_location: `source`");

    s = create_shader("vulkan1.1", SPVB_DEBUG_FULL);
    spvb_entry_begin(s.m, SpvExecutionModelFragment, "main");
    spvb_debug_end_scope(s.m);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^spvb_debug_end_scope: no scope is open");

    s = begin_shader();
    spvb_debug_info(s.m, SPVB_DEBUG_FULL, SpvSourceLanguageHLSL, 600);
    assert_module_fails(s.m, SPVB_ERROR_USAGE, "^spvb_debug_info: .*before anything");

    s = begin_shader();
    spvb_debug_method(s.m, s.uint_type, SPVB_NO_ID);
    assert_module_fails(s.m, SPVB_ERROR_TYPE, "^spvb_debug_method: `struct_type` is uint32");

    s = begin_shader();
    spvb_name(s.m, 999, "nothing");
    assert_module_fails(s.m, SPVB_ERROR_UNDEFINED, "^spvb_name: `id`, %999,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_alone_cost_nothing_else),
        cmocka_unit_test(lines_are_restated_in_each_block),
        cmocka_unit_test(full_info_describes_functions_and_variables),
        cmocka_unit_test(the_code_is_the_same_at_every_level),
        cmocka_unit_test(positions_are_fitted_to_the_text),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(types_are_described_as_they_were_asked_for),
        cmocka_unit_test(a_struct_names_its_methods_before_they_exist),
        cmocka_unit_test(a_phi_of_the_lower_layer_precedes_the_scope),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
