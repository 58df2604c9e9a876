/* The pass `matrices`: what its output looks like, what it leaves alone, and what it refuses. */
#include "harness/snippet.h"

static const char fragment_shader[] = "OpMemoryModel Logical GLSL450\n"
                                      "OpEntryPoint Fragment %main \"main\"\n"
                                      "OpExecutionMode %main OriginUpperLeft\n";

static const char physical_shader[] = "OpMemoryModel PhysicalStorageBuffer64 GLSL450\n"
                                      "OpEntryPoint GLCompute %main \"main\"\n"
                                      "OpExecutionMode %main LocalSize 1 1 1\n";

static const char *repaired(snippet parts)
{
    return disassemble(postprocess_text(snippet_text(parts), "vulkan1.2"));
}

static void assert_snippet_refused(snippet parts, const char *pattern)
{
    assert_refused(snippet_text(parts), "vulkan1.2", pattern);
}

/* %data is a storage buffer whose only member is a `type`, with more `annotations`. */
static snippet with_buffer(const char *type, const char *annotations, const char *code)
{
    return (snippet){
        .annotations = format_text("%sOpMemberDecorate %%block 0 Offset 0\n%s", annotations,
                                   buffer_annotations("%data", "%block", 0)),
        .globals = format_text("%%block = OpTypeStruct %s\n"
                               "%%data = OpVariable %%ptr_StorageBuffer_block StorageBuffer\n",
                               type),
        .code = code};
}

static const char row_major[] = "OpMemberDecorate %block 0 RowMajor\n"
                                "OpMemberDecorate %block 0 MatrixStride 16\n";

static void a_legal_module_comes_back_word_for_word(void **state)
{
    const char *text = snippet_text(
        with_buffer("%mat3v2float", row_major,
                    "%at = OpAccessChain %ptr_StorageBuffer_mat3v2float %data %int_0\n"
                    "%m = OpLoad %mat3v2float %at\n%t = OpTranspose %mat2v3float %m\n"
                    "%dead = OpMatrixTimesMatrix %mat2v2float %m %t\n"
                    "%column = OpCompositeExtract %v2float %m 1\n"
                    "%built = OpCompositeConstruct %mat2v2float %column %column\n"
                    "%again = OpCompositeExtract %v2float %built 1\n"
                    "%is = OpIEqual %bool %int_0 %int_1\n"
                    "%chosen = OpSelect %mat3v2float %is %m %m\nOpStore %at %chosen\n"));
    spvb_options options = SPVB_OPTIONS_INIT;

    (void)state;
    options.target_env = "vulkan1.2";
    options.passes = "interface";
    spvb_words legal = postprocess_text_with(text, &options);
    assert_same_words(postprocess_text(text, "vulkan1.2"), legal);
}

static void a_chain_of_operations_is_taken_apart_once(void **state)
{
    const char *text = repaired(
        (snippet){.annotations = "OpName %sum \"sum\"\nOpDecorate %sum NoContraction\n"
                                 "OpDecorate %sum RelaxedPrecision\n",
                  .code = "%local = OpVariable %ptr_Function_mat3v2float Function\n"
                          "%m = OpLoad %mat3v2float %local\n%n = OpFNegate %mat3v2float %m\n"
                          "%d = OpFMul %mat3v2float %n %m\n%sum = OpFAdd %mat3v2float %d %float_1\n"
                          "OpStore %local %sum\n"});

    (void)state;
    assert_line_count(text, "OpTypeMatrix %v2float 3", 1);
    assert_line_count(text, "OpFAdd %v2float", 3);
    assert_line_count(text, "OpCompositeExtract", 3);
    assert_line_count(text, "OpCompositeConstruct", 1);
    assert_line_count(text, "NoContraction", 3);
    assert_line_count(text, "RelaxedPrecision", 3);
    assert_line_count(text, "OpName", 0);
}

static void a_copy_within_one_layout_is_not_transposed(void **state)
{
    const char *text =
        repaired(with_buffer("%mat3v2int", row_major,
                             "%at = OpAccessChain %ptr_StorageBuffer_mat3v2int %data %int_0\n"
                             "%m = OpLoad %mat3v2int %at Volatile\nOpStore %at %m Nontemporal\n"));

    (void)state;
    assert_line_count(text, "OpComposite", 0);
    assert_line_count(text, "OpLoad %_arr_v3int_.* Volatile", 1);
    assert_line_count(text, "OpStore .* Nontemporal", 1);
}

static void the_buffer_keeps_its_names_and_values_get_no_layout(void **state)
{
    const char *text = repaired(with_buffer(
        "%mat3v2int",
        format_text("OpName %%block \"Block\"\nOpMemberName %%block 0 \"m\"\n%s", row_major),
        "%local = OpVariable %ptr_Function_block Function\nOpCopyMemory %local %data\n"));

    (void)state;
    assert_line_count(text, "OpName", 1);
    assert_line_count(text, "OpMemberName %Block 0 \"m\"", 1);
    assert_line_count(text, "OpTypePointer StorageBuffer %Block", 1);
    assert_line_count(text, "Offset|ArrayStride|MatrixStride|Major", 2);
}

static void a_physical_list_keeps_alignment_and_its_pointer_to_itself(void **state)
{
    const char *text = repaired((snippet){
        .entry_point = physical_shader,
        .annotations = format_text("OpDecorate %%block Block\nOpMemberDecorate %%block 0 Offset 0\n"
                                   "OpMemberDecorate %%block 1 Offset 32\n%s",
                                   row_major),
        .globals = "OpTypeForwardPointer %link PhysicalStorageBuffer\n"
                   "%block = OpTypeStruct %mat3v2int %link\n"
                   "%link = OpTypePointer PhysicalStorageBuffer %block\n",
        .code = "%head = OpConvertUToPtr %link %ulong_64\n"
                "%node = OpLoad %block %head Aligned 16\n%next = OpCompositeExtract %link %node 1\n"
                "%column = OpCompositeExtract %v2int %node 0 2\n"
                "%at = OpAccessChain %ptr_PhysicalStorageBuffer_v2int %next %int_0 %int_1\n"
                "OpStore %at %column Volatile|Aligned 8\n"});

    (void)state;
    assert_line_count(text, "OpLoad .* Aligned 16", 1);
    assert_line_count(text, "OpStore .* Volatile\\|Aligned 4", 2);
}

static void each_element_pointer_is_as_non_uniform_as_its_column(void **state)
{
    const char *text = repaired((snippet){
        .annotations = format_text("OpMemberDecorate %%block 0 Offset 0\n%s%s"
                                   "OpDecorate %%at NonUniform\nOpDecorate %%column NonUniform\n",
                                   row_major, buffer_annotations("%data", "%block", 0)),
        .globals = "%block = OpTypeStruct %mat3v2int\n%blocks = OpTypeArray %block %int_4\n"
                   "%data = OpVariable %ptr_StorageBuffer_blocks StorageBuffer\n",
        .code = "%at = OpAccessChain %ptr_StorageBuffer_v2int %data %int_3 %int_0 %int_1\n"
                "%column = OpLoad %v2int %at\n"});

    (void)state;
    assert_line_count(text, "OpAccessChain|OpLoad", 5);
    assert_line_count(text, "OpDecorate .* NonUniform", 5);
}

static void an_old_buffer_block_keeps_its_length(void **state)
{
    snippet parts = {
        .annotations = format_text("OpDecorate %%block BufferBlock\nOpDecorate %%data Binding 0\n"
                                   "OpDecorate %%data DescriptorSet 0\n"
                                   "OpDecorate %%list ArrayStride 32\n"
                                   "OpMemberDecorate %%block 0 Offset 0\n%s",
                                   row_major),
        .globals = "%list = OpTypeRuntimeArray %mat3v2int\n%block = OpTypeStruct %list\n"
                   "%data = OpVariable %ptr_Uniform_block Uniform\n",
        .code = "%length = OpArrayLength %uint %data 0\n"
                "%at = OpAccessChain %ptr_Uniform_int %data %int_0 %length %int_2 %int_1\n"
                "%old = OpAtomicIAdd %int %at %uint_1 %uint_0 %int_1\n"};
    const char *text = disassemble(postprocess_text(snippet_text(parts), "vulkan1.0"));

    (void)state;
    assert_line_count(text, "OpTypeRuntimeArray %_arr_v3int", 1);
    assert_line_count(text, "OpAccessChain .* %int_1 %int_2$", 1);
}

static void untyped_pointers_name_the_type_in_the_buffer(void **state)
{
    const char *text = repaired(
        (snippet){.annotations = format_text("OpMemberDecorate %%block 0 Offset 0\n%s%s"
                                             "OpDecorate %%list ArrayStride 32\n",
                                             row_major, buffer_annotations("%data", "%block", 0)),
                  .globals = "%list = OpTypeRuntimeArray %mat3v2int\n%block = OpTypeStruct %list\n"
                             "%raw = OpTypeUntypedPointerKHR StorageBuffer\n"
                             "%data = OpUntypedVariableKHR %raw StorageBuffer %block\n",
                  .code = "%length = OpUntypedArrayLengthKHR %uint %block %data 0\n"
                          "%at = OpUntypedAccessChainKHR %raw %block %data %int_0 %length\n"
                          "%m = OpLoad %mat3v2int %at\n%first = OpCompositeExtract %v2int %m 0\n"
                          "%column = OpUntypedAccessChainKHR %raw %mat3v2int %at %int_2\n"
                          "OpStore %column %first\n"});

    (void)state;
    assert_line_count(text, "OpTypeStruct", 1);
    assert_line_count(text, "OpLoad %_arr_v3int_uint_2", 1);
    assert_line_count(text, "OpUntypedAccessChainKHR .* %_arr_v3int_uint_2 .* %uint_[01] %int_2$",
                      2);
}

static void a_block_of_shared_memory_keeps_its_layout_and_starts_as_null(void **state)
{
    const char *text = repaired((snippet){
        .header = "OpCapability Shader\nOpCapability WorkgroupMemoryExplicitLayoutKHR\n",
        .annotations = format_text(
            "OpDecorate %%block Block\nOpMemberDecorate %%block 0 Offset 0\n%s", row_major),
        .globals = "%block = OpTypeStruct %mat3v2int\n%null = OpConstantNull %block\n"
                   "%laid_out = OpVariable %ptr_Workgroup_block Workgroup %null\n",
        .code = "%at = OpAccessChain %ptr_Workgroup_mat3v2int %laid_out %int_0\n"
                "%m = OpLoad %mat3v2int %at\n"});

    (void)state;
    assert_line_count(text, "OpConstantNull", 1);
    assert_line_count(text, "OpLoad %_arr_v3int_uint_2", 1);
}

static void a_stage_variable_keeps_its_location_and_derivatives_are_split(void **state)
{
    const char *text = repaired(
        (snippet){.entry_point = fragment_shader,
                  .annotations = "OpDecorate %in Location 2\nOpDecorate %in Flat\n",
                  .globals = "%in = OpVariable %ptr_Input_mat3v2int Input\n",
                  .code = "%m = OpLoad %mat3v2int %in\n%f = OpConvertSToF %mat3v2float %m\n"
                          "%slope = OpDPdx %mat3v2float %f\n"});

    (void)state;
    assert_line_count(text, "OpVariable %_ptr_Input__arr_v2int_uint_3", 1);
    assert_line_count(text, "Location 2", 1);
    assert_line_count(text, "OpDPdx %v2float", 3);
}

static snippet array_of_unfixed_length(const char *majorness)
{
    snippet parts = with_buffer("%list",
                                format_text("OpDecorate %%list ArrayStride 32\n"
                                            "OpMemberDecorate %%block 0 MatrixStride 16\n"
                                            "OpMemberDecorate %%block 0 %s\n",
                                            majorness),
                                "%all = OpLoad %block %data\nOpStore %data %all\n");

    parts.globals = format_text("%%length = OpSpecConstant %%int 3\n"
                                "%%list = OpTypeArray %%mat2v2int %%length\n%s",
                                parts.globals);
    return parts;
}

static void an_array_of_unfixed_length_is_copied_only_logically(void **state)
{
    (void)state;
    assert_line_count(repaired(array_of_unfixed_length("ColMajor")), "OpCopyLogical", 2);
    assert_snippet_refused(array_of_unfixed_length("RowMajor"), "OpLoad .*matrix .*not fixed");
}

static void shapes_that_do_not_fit_are_refused(void **state)
{
    static const char *const lines[][2] = {
        {"OpIAdd %mat3v2int %m %n", "OpIAdd"},
        {"OpIAdd %mat3v2int %m %v", "OpIAdd"},
        {"OpIEqual %bool %m %m", "OpIEqual"},
        {"OpFNegate %mat3v2float %f", "OpFNegate"},
        {"OpTranspose %mat3v2int %m", "OpTranspose"},
        {"OpMatrixTimesMatrix %mat3v2int %m %m", "OpMatrixTimesMatrix"},
        {"OpMatrixTimesVector %v2int %m %v", "OpMatrixTimesVector"},
        {"OpVectorTimesMatrix %v2int %v %m", "OpVectorTimesMatrix"},
        {"OpOuterProduct %mat3v2int %v %v", "OpOuterProduct"},
        {"OpMatrixTimesScalar %mat3v2int %m %float_1", "OpMatrixTimesScalar"},
        {"OpCompositeConstruct %mat3v2int %v %v", "OpCompositeConstruct"},
        {"OpExtInst %mat3v2int %glsl SMin %m %n", "OpExtInst .*SMin"},
        {"OpExtInst %int %glsl Determinant %n", "OpExtInst .*Determinant"},
        {"OpExtInst %mat2v2int %glsl MatrixInverse %n", "OpExtInst .*MatrixInverse"},
    };

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(lines); i++) {
        assert_snippet_refused((snippet){.globals =
                                             "%m = OpUndef %mat3v2int\n%n = OpUndef %mat2v2int\n"
                                             "%v = OpUndef %v2int\n%f = OpUndef %mat2v2float\n",
                                         .code = format_text("%%result = %s\n", lines[i][0])},
                               format_text("%s.* matrix", lines[i][1]));
    }
}

static void a_bool_matrix_has_no_place_outside_the_shader(void **state)
{
    (void)state;
    assert_snippet_refused(with_buffer("%mat2v2bool", row_major, NULL),
                           "OpTypeMatrix .*buffer.* bool matrix");
    assert_snippet_refused((snippet){.entry_point = fragment_shader,
                                     .globals = "%holder = OpTypeStruct %mat2v2bool\n"
                                                "%out = OpVariable %ptr_Output_holder Output\n"},
                           "OpVariable .*stage variable.* bool matrix");
}

static void a_store_of_another_matrix_type_is_refused(void **state)
{
    (void)state;
    assert_snippet_refused((snippet){.globals = "%m = OpConstantNull %mat2v2uint\n",
                                     .code =
                                         "%local = OpVariable %ptr_Function_mat2v2bool Function\n"
                                         "OpStore %local %m\n"},
                           "OpStore moves a matrix");
}

static void a_layout_that_is_not_stated_is_not_guessed(void **state)
{
    (void)state;
    assert_snippet_refused(with_buffer("%mat2v2int", "", NULL), "matrix .*no MatrixStride");
    assert_snippet_refused(
        (snippet){.entry_point = physical_shader,
                  .code = "%at = OpConvertUToPtr %ptr_PhysicalStorageBuffer_mat2v2int %ulong_64\n"
                          "%m = OpLoad %mat2v2int %at Aligned 8\n"},
        "OpLoad .*matrix .*MatrixStride");
}

static void an_absurd_matrix_is_refused(void **state)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    const char *huge = snippet_text((snippet){.globals = "%u = OpUndef %mat4000000000v4int\n"});

    (void)state;
    options.target_env = "vulkan1.2";
    assert_module_fails(load_text(huge, &options), SPVB_ERROR_LIMIT, "65532 elements in a matrix");
    assert_snippet_refused((snippet){.globals = "%u = OpUndef %mat0v4int\n"}, "matrix .*empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_legal_module_comes_back_word_for_word),
        cmocka_unit_test(a_chain_of_operations_is_taken_apart_once),
        cmocka_unit_test(a_copy_within_one_layout_is_not_transposed),
        cmocka_unit_test(the_buffer_keeps_its_names_and_values_get_no_layout),
        cmocka_unit_test(a_physical_list_keeps_alignment_and_its_pointer_to_itself),
        cmocka_unit_test(each_element_pointer_is_as_non_uniform_as_its_column),
        cmocka_unit_test(an_old_buffer_block_keeps_its_length),
        cmocka_unit_test(untyped_pointers_name_the_type_in_the_buffer),
        cmocka_unit_test(a_block_of_shared_memory_keeps_its_layout_and_starts_as_null),
        cmocka_unit_test(a_stage_variable_keeps_its_location_and_derivatives_are_split),
        cmocka_unit_test(an_array_of_unfixed_length_is_copied_only_logically),
        cmocka_unit_test(shapes_that_do_not_fit_are_refused),
        cmocka_unit_test(a_bool_matrix_has_no_place_outside_the_shader),
        cmocka_unit_test(a_store_of_another_matrix_type_is_refused),
        cmocka_unit_test(a_layout_that_is_not_stated_is_not_guessed),
        cmocka_unit_test(an_absurd_matrix_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
