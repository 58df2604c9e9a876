/* The pass `wide-vectors`: which widths stay, what the rest looks like, and what is refused. */
#include "harness/snippet.h"

static const char *const long_vector[] = {"SPV_EXT_long_vector", NULL};

static const char with_long_vector[] = "OpCapability Shader\nOpCapability LongVectorEXT\n";
static const char kernel_header[] = "OpCapability Kernel\nOpCapability Addresses\n";
static const char kernel[] =
    "OpMemoryModel Physical64 OpenCL\nOpEntryPoint Kernel %main \"main\"\n";
static const char vertex_shader[] =
    "OpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %main \"main\"\n";

static const char *repaired_for(snippet parts, const char *target_env)
{
    return disassemble(postprocess_text(snippet_text(parts), target_env));
}

static const char *repaired(snippet parts)
{
    return repaired_for(parts, "vulkan1.2");
}

static void assert_snippet_refused(snippet parts, const char *pattern)
{
    assert_refused(snippet_text(parts), "vulkan1.2", pattern);
}

static snippet doubling(const char *header, const char *type)
{
    return (snippet){.header = header,
                     .code = format_text("%%local = OpVariable %%ptr_Function_%s Function\n"
                                         "%%a = OpLoad %%%s %%local\n%%b = OpFAdd %%%s %%a %%a\n"
                                         "OpStore %%local %%b\n",
                                         type, type, type)};
}

static const char *with_extension_allowed(snippet parts, const char *target_env)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_env;
    options.allow_extensions = long_vector;
    return disassemble(postprocess_text_with(snippet_text(parts), &options));
}

static void the_extension_keeps_every_width_if_it_is_on(void **state)
{
    const char *declared = repaired(doubling(with_long_vector, "v9float"));
    const char *allowed = with_extension_allowed(doubling(NULL, "v1float"), "vulkan1.1");
    const char *unused = with_extension_allowed(doubling(NULL, "v4float"), "vulkan1.1");
    const char *too_old = repaired_for(doubling(with_long_vector, "v9float"), "vulkan1.0");

    (void)state;
    assert_line_count(declared, "OpFAdd %v9float|LongVectorEXT|SPV_EXT_long_vector", 3);
    assert_line_count(allowed, "OpFAdd %v1float|LongVectorEXT|SPV_EXT_long_vector", 3);
    assert_line_count(unused, "LongVectorEXT|SPV_EXT_long_vector", 0);
    assert_line_count(too_old, "v9float|LongVectorEXT|SPV_EXT_long_vector", 0);
}

static void vector16_keeps_two_widths_but_not_for_graphics(void **state)
{
    static const char header[] = "OpCapability Shader\nOpCapability Vector16\n";

    (void)state;
    assert_line_count(repaired_for(doubling(header, "v8float"), "spv1.3"), "OpFAdd %v8float", 1);
    assert_line_count(repaired_for(doubling(header, "v12float"), "spv1.3"), "OpFAdd %v4float", 3);
    assert_line_count(repaired_for(doubling(header, "v8float"), "opengl4.5"), "v8float|Vector16",
                      0);
}

static void a_matrix_follows_its_columns(void **state)
{
    (void)state;
    assert_line_count(repaired(doubling(NULL, "mat2v6float")), "OpFAdd %v[24]float", 4);
    assert_line_count(repaired(doubling(with_long_vector, "mat2v6float")), "OpFAdd %v6float", 2);
}

static void a_chain_of_operations_is_taken_apart_once(void **state)
{
    const char *text =
        repaired((snippet){.code = "%local = OpVariable %ptr_Function_v9int Function\n"
                                   "%a = OpLoad %v9int %local\n%b = OpIMul %v9int %a %a\n"
                                   "%c = OpCompositeInsert %v9int %int_7 %b 5\n"
                                   "%d = OpVectorShuffle %v9int %c %a 4 5 6 7 0 1 2 3 8\n"
                                   "%e = OpIAdd %v9int %d %a\nOpStore %local %e\n"});

    (void)state;
    assert_line_count(text, "OpCompositeExtract", 9 + 8);
    assert_line_count(text, "OpCompositeConstruct", 2 + 1);
    assert_line_count(text, "OpVectorShuffle", 0);
}

static void one_lane_makes_function_types_equal(void **state)
{
    const char *text = repaired((snippet){
        .globals = "%of_vector = OpTypeFunction %v1int\n%of_scalar = OpTypeFunction %int\n"
                   "%one = OpConstantComposite %v1int %int_1\n",
        .functions = "%f = OpFunction %v1int None %of_vector\n%f0 = OpLabel\nOpReturnValue %one\n"
                     "OpFunctionEnd\n%g = OpFunction %int None %of_scalar\n%g0 = OpLabel\n"
                     "OpReturnValue %int_2\nOpFunctionEnd\n",
        .code = "%x = OpFunctionCall %v1int %f\n"});

    (void)state;
    assert_line_count(text, "OpTypeFunction %int", 1);
    assert_line_count(text, "OpReturnValue %int_1", 1);
}

static snippet in_buffer(const char *storage, const char *members, const char *annotations)
{
    return (snippet){
        .annotations = format_text("%s%s", annotations, buffer_annotations("%data", "%block", 0)),
        .globals = format_text("%%list = OpTypeArray %%v5int %%int_2\n%%block = OpTypeStruct %s\n"
                               "%%data = OpVariable %%ptr_%s_block %s\n",
                               members, storage, storage)};
}

static const char *offsets(unsigned first, unsigned second)
{
    return format_text(
        "OpMemberDecorate %%block 0 Offset %u\nOpMemberDecorate %%block 1 Offset %u\n", first,
        second);
}

/* Neither a tight array nor a struct, which would be padded over the next member. */
static void a_uniform_buffer_holds_pieces(void **state)
{
    const char *text = repaired(in_buffer("Uniform", "%v9float %int", offsets(16, 52)));

    (void)state;
    assert_line_count(text, "OpTypeStruct", 1);
    assert_has_line(text, "OpTypeStruct %v4float %int %v4float %float$");
    assert_line_count(text, "(0 Offset 16|1 Offset 52|2 Offset 32|3 Offset 48)$", 4);
    assert_line_count(text, "ArrayStride", 0);
}

static void a_constant_width_may_be_an_id(void **state)
{
    snippet parts = doubling(NULL, "by_id");

    (void)state;
    parts.globals = "%other = OpUndef %v6float\n%by_id = OpTypeVectorIdEXT %float %int_6\n";
    assert_line_count(repaired(parts), "OpFAdd %v[24]float", 2);
    parts.globals = "%width = OpSpecConstant %int 6\n%by_id = OpTypeVectorIdEXT %float %width\n";
    assert_snippet_refused(parts, "vector whose width is a specialization constant");
    parts.header = with_long_vector;
    assert_line_count(repaired(parts), "OpTypeVectorIdEXT", 1);
}

static void bool_conversions_are_repaired_in_kept_vectors(void **state)
{
    const char *text = repaired((snippet){.header = with_long_vector,
                                          .globals = "%b = OpConstantNull %v9bool\n",
                                          .code = "%h = OpConvertSToF %v9half %b\n"
                                                  "%l = OpSConvert %v9long %b\n"
                                                  "%again = OpUConvert %v9bool %l\n"});

    (void)state;
    assert_line_count(text, "Convert", 0);
    assert_line_count(text, "OpSelect %v9|OpBitwiseAnd %v9long|OpINotEqual %v9bool", 4);
    assert_line_count(text, "OpConstant %half -0x1p\\+0|OpConstant %long -1", 2);
}

static void opencl_functions_are_split(void **state)
{
    const char *text = repaired_for(
        (snippet){.header = kernel_header,
                  .entry_point = kernel,
                  .code = "%local = OpVariable %ptr_Function_v5float Function\n"
                          "%a = OpLoad %v5float %local\n%bits = OpBitcast %v5uint %a\n"
                          "%sine = OpExtInst %v5float %opencl sincos %a %local\n"
                          "%chosen = OpExtInst %v5float %opencl select %a %sine %bits\n"
                          "%kept = OpVectorShuffle %v8float %chosen %a 0 1 2 3 4 5 6 7\n"
                          "%used = OpFNegate %v8float %kept\n"},
        "spv1.2");

    (void)state;
    assert_line_count(text, " sincos ", 2);
    assert_line_count(text, " select ", 2);
    /* A scalar select tests all bits, and the last lane must still go by its top bit. */
    assert_line_count(text, "OpShiftRightLogical %uint .* %uint_31", 1);
    assert_line_count(text, "OpCompositeConstruct %v8float|OpCapability Vector16", 2);
}

static void debug_info_describes_the_arrays(void **state)
{
    const char *text = repaired((snippet){
        .header = "OpCapability Shader\n"
                  "%debug = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n",
        .annotations = "%name = OpString \"float\"\n",
        .globals = "%true = OpConstantTrue %bool\n%a = OpUndef %mat2v9float\n"
                   "%b = OpUndef %mat5v4float\n"
                   "%basic = OpExtInst %void %debug DebugTypeBasic %name %uint_32 %uint_3 %uint_0\n"
                   "%four = OpExtInst %void %debug DebugTypeVector %basic %uint_4\n"
                   "%nine = OpExtInst %void %debug DebugTypeVector %basic %uint_9\n"
                   "%legal = OpExtInst %void %debug DebugTypeMatrix %four %uint_2 %true\n"
                   "%tall = OpExtInst %void %debug DebugTypeMatrix %nine %uint_2 %true\n"
                   "%broad = OpExtInst %void %debug DebugTypeMatrix %four %uint_5 %true\n"});

    (void)state;
    assert_line_count(text, "DebugTypeArray", 3);
    assert_line_count(text, "DebugType(Vector|Matrix)", 2);
}

static void a_wide_stage_variable_is_refused_even_with_the_extension(void **state)
{
    snippet parts = {.entry_point = vertex_shader,
                     .annotations = "OpDecorate %out Location 0\n",
                     .globals = "%out = OpVariable %ptr_Output_mat2v5float Output\n"};

    (void)state;
    assert_snippet_refused(parts, "stage variable .*vector");
    parts.header = with_long_vector;
    assert_snippet_refused(parts, "stage variable .*vector");
    parts.header = NULL;
    parts.globals = "%out = OpVariable %ptr_Output_mat2v1float Output\n";
    assert_has_line(repaired(parts), "OpTypePointer Output %_arr_float_uint_2");
}

static void bytes_that_cannot_be_kept_are_refused(void **state)
{
    snippet written = in_buffer("Uniform", "%v9int %int", offsets(0, 36));

    (void)state;
    assert_snippet_refused(in_buffer("StorageBuffer", "%v9int %int", offsets(0, 32)),
                           "vector .*overlaps");
    assert_snippet_refused(in_buffer("Uniform", "%int %v9int", offsets(0, 6)),
                           "vector .*not aligned");
    assert_snippet_refused(in_buffer("StorageBuffer", "%int %v9bool", offsets(0, 16)),
                           "bool vector");
    assert_snippet_refused(
        in_buffer("Uniform", "%int %list",
                  format_text("%sOpDecorate %%list ArrayStride 16\n", offsets(0, 16))),
        "vector .*overlaps");
    written.code = "%all = OpLoad %block %data\nOpStore %data %all\n";
    assert_snippet_refused(written, "OpStore .*vector .*read-only");
}

static void instructions_without_a_rule_are_refused(void **state)
{
    static const char *const lines[][2] = {
        {"OpExtInst %v6float %glsl Cross %f %f", "Cross"},
        {"OpExtInst %uint %glsl PackUnorm4x8 %f", "PackUnorm4x8"},
        {"OpSDot %int %i %i", "OpSDot"},
        {"OpSDot %int %one %one", "OpSDot"},
        {"OpIAdd %v6int %i %j", "OpIAdd"},
        {"OpIAdd %v4int %i %i", "OpIAdd"},
        {"OpDot %float %f %i", "OpDot"},
        {"OpBitcast %v6long %i", "OpBitcast"},
        {"OpVectorShuffle %v2int %i %j 0 11", "OpVectorShuffle"},
        {"OpCompositeConstruct %v9int %i %j", "OpCompositeConstruct"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(lines); i++) {
        assert_snippet_refused((snippet){.globals = "%f = OpUndef %v6float\n%i = OpUndef %v6int\n"
                                                    "%j = OpUndef %v5int\n%one = OpUndef %v1int\n",
                                         .code = format_text("%%result = %s\n", lines[i][0])},
                               format_text("%s.* vector", lines[i][1]));
    }
}

static void a_cooperative_vector_is_cast_lane_by_lane(void **state)
{
    (void)state;
    const char *text = repaired((snippet){
        .header = "OpCapability Shader\nOpCapability CooperativeVectorNV\n",
        .globals = "%cooperative = OpTypeVectorIdEXT %float %uint_6\n%wide = OpUndef %v6float\n",
        .code = "%sum = OpFAdd %v6float %wide %wide\n"
                "%there = OpBitcast %cooperative %sum\n"
                "%twice = OpFAdd %cooperative %there %there\n"
                "%back = OpBitcast %v6int %twice\n"});

    assert_line_count(text, "OpCompositeConstruct %[0-9]+( %[0-9]+){6}$", 1);
    assert_line_count(text, "OpBitcast", 6);
    assert_line_count(text, "OpBitcast %int ", 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_extension_keeps_every_width_if_it_is_on),
        cmocka_unit_test(vector16_keeps_two_widths_but_not_for_graphics),
        cmocka_unit_test(a_matrix_follows_its_columns),
        cmocka_unit_test(a_chain_of_operations_is_taken_apart_once),
        cmocka_unit_test(one_lane_makes_function_types_equal),
        cmocka_unit_test(a_uniform_buffer_holds_pieces),
        cmocka_unit_test(a_constant_width_may_be_an_id),
        cmocka_unit_test(bool_conversions_are_repaired_in_kept_vectors),
        cmocka_unit_test(opencl_functions_are_split),
        cmocka_unit_test(debug_info_describes_the_arrays),
        cmocka_unit_test(a_wide_stage_variable_is_refused_even_with_the_extension),
        cmocka_unit_test(bytes_that_cannot_be_kept_are_refused),
        cmocka_unit_test(instructions_without_a_rule_are_refused),
        cmocka_unit_test(a_cooperative_vector_is_cast_lane_by_lane),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
