/* The capabilities pass. Its goldens are in module/. */
#include "relaxed_text.h"

#include <spvb/ops.h>
#include <string.h>

static const char fragment[] = "OpEntryPoint Fragment %main \"main\"\n"
                               "OpExecutionMode %main OriginUpperLeft";
static const char vertex[] = "OpEntryPoint Vertex %main \"main\"";
static const char bound[] = "OpDecorate %v DescriptorSet 0 OpDecorate %v Binding 0\n";

/* The names in the module's OpCapability and OpExtension lines, with a blank between them. */
static const char *declarations(spvb_words words)
{
    spvb_text names = {0};

    for (const char *line = disassemble(words);
         strstr(line, "OpCapability ") == line || strstr(line, "OpExtension ") == line;
         line = strchr(line, '\n') + 1) {
        const char *name = strchr(line, ' ') + 1;
        name += *name == '"';
        spvb_text_print(test_arena(), &names, "%s%.*s", names.count ? " " : "",
                        (int)strcspn(name, "\"\n"), name);
    }
    return spvb_text_string(&names);
}

static void assert_declares(relaxed text, const char *expected)
{
    assert_string_equal(declarations(repair(&text)), expected);
}

static relaxed with_header(const char *header, relaxed text)
{
    text.header = header;
    return text;
}

static relaxed for_target(const char *target, relaxed text)
{
    text.target = target;
    return text;
}

static void nothing_implied_is_added_and_nothing_is_removed(void **state)
{
    (void)state;
    assert_declares((relaxed){.header = "", .globals = "%m = OpTypeMatrix %v2float 2"}, "Shader");
    assert_unchanged(&(relaxed){.header = "OpCapability Geometry OpCapability Int64\n"
                                          "OpExtension \"SPV_KHR_multiview\""});
}

static void a_kernel_gets_a_kernel_s_capabilities(void **state)
{
    (void)state;
    spvb_words words =
        postprocess_text("OpMemoryModel Physical64 OpenCL OpEntryPoint Kernel %main \"main\"\n"
                         "%void = OpTypeVoid %uint = OpTypeInt 32 0 %char = OpTypeInt 8 0\n"
                         "%one = OpConstant %uint 1 %signature = OpTypeFunction %void\n"
                         "%main = OpFunction %void None %signature %entry = OpLabel\n"
                         "%x = OpBitReverse %uint %one OpReturn OpFunctionEnd",
                         "spv1.2");

    assert_string_equal(declarations(words),
                        "Addresses Kernel Int8 BitInstructions SPV_KHR_bit_instructions");
}

static void a_subgroup_operation_gets_the_capability_of_its_group_operation(void **state)
{
    (void)state;
    const relaxed reduce = {.body = "%x = OpGroupNonUniformIAdd %uint %u3 Reduce %u1"};
    const relaxed clustered = {.body =
                                   "%x = OpGroupNonUniformIAdd %uint %u3 ClusteredReduce %u1 %u2"};

    assert_declares(reduce, "Shader GroupNonUniformArithmetic");
    assert_declares(clustered, "Shader GroupNonUniformClustered");
    assert_declares(with_header("OpCapability Shader OpCapability GroupNonUniformBallot", reduce),
                    "Shader GroupNonUniformBallot GroupNonUniformArithmetic");
    assert_declares((relaxed){.target = "vulkan1.0",
                              .body = "%x = OpGroupIAddNonUniformAMD %uint %u3 Reduce %u1"},
                    "Shader SPV_AMD_shader_ballot");
}

static relaxed built_in(const char *entry_point, const char *name, const char *type, bool is_input)
{
    const char *storage = is_input ? "Input" : "Output";

    return (relaxed){
        .entry_points = entry_point,
        .annotations = format_text("OpDecorate %%v BuiltIn %s %s", name,
                                   entry_point == fragment ? "OpDecorate %v Flat" : ""),
        .globals = format_text("%%floats = OpTypeArray %%float %%u1 %%p = OpTypePointer %s %s\n"
                               "%%v = OpVariable %%p %s",
                               storage, type, storage),
        .body = format_text("%%x = OpLoad %s %%v", type)};
}

static void a_built_in_s_capability_depends_on_stage_and_version(void **state)
{
    (void)state;
    relaxed size = built_in(NULL, "SubgroupSize", "%uint", true);
    relaxed layer = built_in(vertex, "Layer", "%int", false);

    assert_declares(size, "Shader GroupNonUniform");
    assert_declares(for_target("vulkan1.0", size),
                    "Shader SubgroupBallotKHR SPV_KHR_shader_ballot");
    assert_declares(layer,
                    "Shader ShaderViewportIndexLayerEXT SPV_EXT_shader_viewport_index_layer");
    assert_declares(for_target("vulkan1.2", layer), "Shader ShaderLayer");
    assert_declares(for_target("vulkan1.2", built_in(vertex, "ViewportIndex", "%int", false)),
                    "Shader ShaderViewportIndex");
    assert_declares(built_in(fragment, "Layer", "%int", true), "Shader Geometry");
    assert_declares(built_in(fragment, "PrimitiveId", "%int", true), "Shader Geometry");
    assert_declares(for_target("vulkan1.2", built_in("OpEntryPoint ClosestHitKHR %main \"main\"",
                                                     "PrimitiveId", "%int", true)),
                    "Shader RayTracingKHR SPV_KHR_ray_tracing");
}

static void clip_distance_is_declared_only_if_used_and_all_is_left_to_the_pass(void **state)
{
    (void)state;
    relaxed clip = built_in(vertex, "ClipDistance", "%floats", false);

    assert_declares(clip, "Shader");
    assert_declares(with_header("", clip), "Shader ClipDistance");
    clip.body = NULL;
    assert_declares(with_header("", clip), "Shader");
    assert_declares(
        (relaxed){.header = "",
                  .entry_points = vertex,
                  .annotations = "OpDecorate %block Block\n"
                                 "OpMemberDecorate %block 0 BuiltIn ClipDistance\n"
                                 "OpMemberDecorate %block 1 BuiltIn CullDistance",
                  .globals = "%floats = OpTypeArray %float %u1\n"
                             "%block = OpTypeStruct %floats %floats\n"
                             "%p = OpTypePointer Output %block %q = OpTypePointer Output %float\n"
                             "%v = OpVariable %p Output",
                  .body = "%x = OpAccessChain %q %v %u1 %u0 OpStore %x %f0"},
        "Shader CullDistance");
}

static relaxed image(const char *operands, const char *use)
{
    return (relaxed){
        .annotations = bound,
        .globals = format_text("%%v3uint = OpTypeVector %%uint 3 %%at = OpConstantNull %%v3uint\n"
                               "%%image = OpTypeImage %%float %s\n"
                               "%%p = OpTypePointer UniformConstant %%image\n"
                               "%%v = OpVariable %%p UniformConstant",
                               operands),
        .body = format_text("%%i = OpLoad %%image %%v %s", use)};
}

static void an_image_s_capabilities_follow_its_type_and_use(void **state)
{
    (void)state;
    const char read[] = "%x = OpImageRead %v4float %i %at";

    assert_declares(image("1D 0 0 0 1 Unknown", ""), "Shader Sampled1D");
    assert_declares(image("1D 0 0 0 2 Rgba8", read), "Shader Image1D");
    assert_declares(image("Buffer 0 0 0 2 Rg8", read),
                    "Shader StorageImageExtendedFormats ImageBuffer");
    assert_declares(image("Cube 0 1 0 2 Rgba8", read), "Shader ImageCubeArray");
    assert_declares(image("2D 0 1 1 2 Rgba8", "%x = OpImageRead %v4float %i %at Sample %u0"),
                    "Shader StorageImageMultisample ImageMSArray");
    assert_declares(image("2D 0 0 0 2 Unknown", read), "Shader StorageImageReadWithoutFormat");
    assert_declares(image("2D 0 0 0 2 Unknown", "%t = OpUndef %v4float OpImageWrite %i %at %t"),
                    "Shader StorageImageWriteWithoutFormat");
    assert_declares(image("2D 0 0 0 2 Rgba8", "%x = OpImageQuerySize %v2uint %i"),
                    "Shader ImageQuery");
    assert_declares(image("Cube 0 1 0 1 Unknown", ""), "Shader");
    assert_declares(with_header("", image("Cube 0 1 0 1 Unknown", "")), "Shader SampledCubeArray");
    assert_declares((relaxed){.globals = "%long = OpTypeInt 64 0\n"
                                         "%image = OpTypeImage %long 2D 0 0 0 2 Unknown"},
                    "Shader Int64ImageEXT Int64 SPV_EXT_shader_image_int64");
}

static void an_array_of_descriptors_needs_what_its_index_does(void **state)
{
    (void)state;
    relaxed text = {.target = "vulkan1.2",
                    .header = "",
                    .annotations = bound,
                    .globals = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown\n"
                               "%all = OpTypeRuntimeArray %image\n"
                               "%p = OpTypePointer UniformConstant %all\n"
                               "%q = OpTypePointer UniformConstant %image\n"
                               "%v = OpVariable %p UniformConstant",
                    .body = "%i = OpIAdd %uint %u1 %u1 %x = OpAccessChain %q %v %i"};

    assert_declares(text, "Shader RuntimeDescriptorArray SampledImageArrayDynamicIndexing");
    text.annotations = format_text("%s OpDecorate %%x NonUniform", bound);
    assert_declares(text, "Shader RuntimeDescriptorArray SampledImageArrayNonUniformIndexing");
    assert_declares(with_header(NULL, text), "Shader ShaderNonUniform RuntimeDescriptorArray");
}

/* A block with one %t in it, and a pointer %m to that. */
static relaxed block_of(const char *type, const char *storage, const char *use)
{
    return (relaxed){
        .target = "vulkan1.2",
        .annotations = format_text("OpDecorate %%s Block OpMemberDecorate %%s 0 Offset 0 %s",
                                   strcmp(storage, "PushConstant") ? bound : ""),
        .globals = format_text("%%t = %s %%s = OpTypeStruct %%t %%p = OpTypePointer %s %%s\n"
                               "%%q = OpTypePointer %s %%t %%v = OpVariable %%p %s",
                               type, storage, storage, storage),
        .body = format_text("%%m = OpAccessChain %%q %%v %%u0 %%x = OpLoad %%t %%m %s", use)};
}

static void narrow_types_need_arithmetic_only_if_they_are_computed_with(void **state)
{
    (void)state;
    const char widen[] = "%y = OpUConvert %uint %x";

    assert_declares(block_of("OpTypeInt 8 0", "StorageBuffer", "OpStore %m %x"),
                    "Shader StorageBuffer8BitAccess");
    assert_declares(block_of("OpTypeInt 8 0", "PushConstant", widen),
                    "Shader StoragePushConstant8");
    assert_declares(block_of("OpTypeInt 16 0", "Uniform", widen),
                    "Shader UniformAndStorageBuffer16BitAccess");
    assert_declares(block_of("OpTypeFloat 16", "StorageBuffer", "%y = OpFNegate %t %x"),
                    "Shader Float16 StorageBuffer16BitAccess");
    assert_declares(block_of("OpTypeInt 16 0", "StorageBuffer", "%y = OpLoad %s %v"),
                    "Shader Int16 StorageBuffer16BitAccess");
    assert_declares(with_header("OpCapability Shader OpCapability Int16",
                                block_of("OpTypeInt 16 0", "StorageBuffer", "")),
                    "Shader Int16 StorageBuffer16BitAccess");
    assert_declares((relaxed){.globals = "%t = OpTypeInt 16 0"}, "Shader Int16");
    assert_declares((relaxed){.entry_points = vertex,
                              .annotations = "OpDecorate %v Location 0",
                              .globals = "%t = OpTypeFloat 16 %p = OpTypePointer Output %t\n"
                                         "%v = OpVariable %p Output",
                              .body = "%x = OpFConvert %t %f0 OpStore %v %x"},
                    "Shader StorageInputOutput16");
}

static void atomics_go_by_width(void **state)
{
    (void)state;
    assert_declares(
        block_of("OpTypeInt 64 0", "StorageBuffer", "%y = OpAtomicIAdd %t %m %u1 %u0 %x"),
        "Shader Int64Atomics");
    assert_declares(
        block_of("OpTypeFloat 64", "StorageBuffer", "%y = OpAtomicFAddEXT %t %m %u1 %u0 %x"),
        "Shader AtomicFloat64AddEXT Float64 SPV_EXT_shader_atomic_float_add");
    assert_declares(
        block_of("OpTypeFloat 32", "StorageBuffer", "%y = OpAtomicFMinEXT %t %m %u1 %u0 %x"),
        "Shader AtomicFloat32MinMaxEXT SPV_EXT_shader_atomic_float_min_max");
}

static void scopes_and_semantics_are_read_from_their_constants(void **state)
{
    (void)state;
    relaxed text = {.model = "Logical Vulkan",
                    .globals = "%semantics = OpConstant %uint 0x48 %family = OpConstant %uint 5",
                    .body = "OpMemoryBarrier %u2 %semantics"};

    assert_declares(text, "Shader VulkanMemoryModel SPV_KHR_vulkan_memory_model");
    text.body = "OpMemoryBarrier %u1 %semantics";
    assert_declares(for_target("vulkan1.2", text),
                    "Shader VulkanMemoryModel VulkanMemoryModelDeviceScope");
    text.model = NULL;
    assert_declares(text, "Shader");
    text.body = "OpMemoryBarrier %family %semantics";
    assert_declares(text, "Shader VulkanMemoryModel SPV_KHR_vulkan_memory_model");
}

static void only_addresses_need_a_capability_for_pointers(void **state)
{
    (void)state;
    assert_declares(
        (relaxed){.has_buffers = true, .body = "%p = OpSelect %to_word %true %to_a %to_b"},
        "Shader");
    assert_declares((relaxed){.target = "vulkan1.2",
                              .has_buffers = true,
                              .body = "%e = OpPtrEqual %bool %to_a %to_b"},
                    "Shader");
    assert_declares(
        (relaxed){.model = "PhysicalStorageBuffer64 GLSL450",
                  .globals = "%t = OpTypeInt 16 0 %p = OpTypePointer PhysicalStorageBuffer %t"},
        "Shader PhysicalStorageBufferAddresses StorageBuffer16BitAccess "
        "SPV_KHR_physical_storage_buffer");
}

static void an_extension_is_added_only_where_the_version_lacks_the_feature(void **state)
{
    (void)state;
    const relaxed terminate = {.entry_points = fragment, .last_line = "OpTerminateInvocation"};
    const relaxed notes = {.header = "OpCapability Shader %n = OpExtInstImport \"NonSemantic.N\""};
    const relaxed dot = {.body = "%x = OpUDot %uint %u1 %u1 PackedVectorFormat4x8Bit"};

    assert_declares(terminate, "Shader SPV_KHR_terminate_invocation");
    assert_declares(for_target("vulkan1.3", terminate), "Shader");
    assert_declares(notes, "Shader SPV_KHR_non_semantic_info");
    assert_declares(for_target("vulkan1.3", notes), "Shader");
    assert_declares(for_target("vulkan1.3", dot), "Shader DotProduct DotProductInput4x8BitPacked");
    assert_declares((relaxed){.target = "vulkan1.0", .header = "OpCapability MultiView"},
                    "MultiView SPV_KHR_multiview");
}

static void of_several_extensions_the_declared_or_else_the_standard_one_is_taken(void **state)
{
    (void)state;
    relaxed text = {.entry_points = "OpEntryPoint GLCompute %main \"main\"\n"
                                    "OpExecutionMode %main LocalSize 2 2 1\n"
                                    "OpExecutionMode %main DerivativeGroupQuadsKHR"};
    const char vendor_s[] =
        "Shader ComputeDerivativeGroupQuadsKHR SPV_NV_compute_shader_derivatives";

    assert_declares(text,
                    "Shader ComputeDerivativeGroupQuadsKHR SPV_KHR_compute_shader_derivatives");
    assert_declares(
        with_header("OpCapability Shader OpExtension \"SPV_NV_compute_shader_derivatives\"", text),
        vendor_s);
    text.deny = "SPV_KHR_compute_shader_derivatives";
    assert_declares(text, vendor_s);
}

static void a_denied_extension_is_removed_or_refused(void **state)
{
    (void)state;
    relaxed text = {.deny = "SPV_EXT_demote_to_helper_invocation",
                    .header = "OpCapability DemoteToHelperInvocation\n"
                              "OpExtension \"SPV_EXT_demote_to_helper_invocation\"",
                    .entry_points = fragment};

    assert_declares(text, "Shader");
    text.body = "OpDemoteToHelperInvocation";
    assert_relaxed_refused(&text, "OpDemoteToHelperInvocation needs SPV_EXT_demote.*denied");
    assert_declares(for_target("vulkan1.3", text), "DemoteToHelperInvocation");
}

static void what_no_extension_offers_is_refused(void **state)
{
    (void)state;
    const struct {
        relaxed text;
        const char *pattern;
    } cases[] = {
        {{.target = "vulkan1.0", .body = "%x = OpGroupNonUniformElect %bool %u3"},
         "OpGroupNonUniformElect .*needs SPIR-V 1.3"},
        {{.header = "OpCapability ShaderLayer"}, "needs SPIR-V 1.5 for ShaderLayer"},
        {{.entry_points = "OpEntryPoint MeshEXT %main \"main\""}, "needs SPIR-V 1.4 for SPV_EXT"},
        {{.annotations = "OpDecorate %v NonWritable", .body = "%v = OpVariable %local Function"},
         "needs SPIR-V 1.4 for NonWritable"},
        {{.body = "%v = OpVariable %local Function OpCopyMemory %v %v None None"},
         "OpCopyMemory needs SPIR-V 1.4"},
        {{.body = "%i = OpIAdd %uint %u1 %u1 %x = OpGroupNonUniformBroadcast %uint %u3 %u1 %i"},
         "needs SPIR-V 1.5"},
        {{.target = "vulkan1.2",
          .annotations = "OpDecorate %s BufferBlock",
          .globals = "%s = OpTypeStruct"},
         "BufferBlock, which is gone after SPIR-V 1.3"},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        assert_relaxed_refused(&cases[i].text, cases[i].pattern);
    }
}

static void a_lowered_binary_gets_the_extensions_that_it_now_needs(void **state)
{
    (void)state;
    relaxed text = block_of("OpTypeInt 8 0", "StorageBuffer", "");
    spvb_words words = repair(&text);

    text.target = "vulkan1.0";
    assert_string_equal(declarations(finish_module(load_relaxed(&text, words))),
                        "Shader StorageBuffer8BitAccess SPV_KHR_8bit_storage "
                        "SPV_KHR_storage_buffer_storage_class");
}

static void a_lowered_binary_with_a_newer_opcode_is_refused(void **state)
{
    (void)state;
    relaxed text = {.target = "vulkan1.2", .body = "%x = OpCopyLogical %uint %u1"};
    spvb_words words = assemble_relaxed(&text);

    text.target = "vulkan1.1";
    assert_module_fails(load_relaxed(&text, words), SPVB_ERROR_REFUSED,
                        "OpCopyLogical %[0-9]+ needs SPIR-V 1.4, but the module is SPIR-V 1.3");
}

static void a_frontend_that_names_one_capability_still_gets_the_others(void **state)
{
    (void)state;
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = "spv1.3";
    spvb_module *module = spvb_module_create(&options);
    spvb_op_capability(module, SpvCapabilityLinkage);
    spvb_op_capability(module, SpvCapabilityMinLod);
    spvb_op_type_image(module, spvb_op_type_float(module, 32), SpvDimCube, 0, 1, 0, 1,
                       SpvImageFormatUnknown);
    assert_string_equal(declarations(finish_module(module)), "Linkage MinLod SampledCubeArray");
}

static void an_address_as_a_vector_needs_the_later_extension(void **state)
{
    (void)state;
    relaxed text = {.header = "OpCapability Shader OpExtension \"SPV_EXT_physical_storage_buffer\"",
                    .model = "PhysicalStorageBuffer64 GLSL450",
                    .globals =
                        "%p = OpTypePointer PhysicalStorageBuffer %uint %n = OpUndef %v2uint",
                    .body = "%x = OpBitcast %p %n"};

    assert_has_line(declarations(repair(&text)), "SPV_KHR_physical_storage_buffer");
    text.deny = "SPV_KHR_physical_storage_buffer";
    assert_relaxed_refused(&text, "needs SPV_KHR_physical_storage_buffer");
}

static void floats_with_an_encoding_need_a_capability_for_each_use(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"16 BFloat16KHR", "BFloat16CooperativeMatrixKHR"},
                                           {"8 Float8E4M3EXT", "Float8CooperativeMatrixEXT"},
                                           {"8 Float8E5M2EXT", "Float8CooperativeMatrixEXT"}};
    relaxed text = {.globals =
                        "%t = OpTypeFloat 16 BFloat16KHR %v = OpTypeVector %t 2 %x = OpUndef %v",
                    .body = "%d = OpDot %t %x %x"};

    assert_has_line(declarations(repair(&text)), "BFloat16DotProductKHR");
    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        text = (relaxed){.model = "Logical Vulkan",
                         .globals =
                             format_text("%%t = OpTypeFloat %s\n"
                                         "%%m = OpTypeCooperativeMatrixKHR %%t %%u3 %%u2 %%u2 %%u0",
                                         cases[i][0])};
        assert_has_line(declarations(repair(&text)), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_implied_is_added_and_nothing_is_removed),
        cmocka_unit_test(a_kernel_gets_a_kernel_s_capabilities),
        cmocka_unit_test(a_subgroup_operation_gets_the_capability_of_its_group_operation),
        cmocka_unit_test(a_built_in_s_capability_depends_on_stage_and_version),
        cmocka_unit_test(clip_distance_is_declared_only_if_used_and_all_is_left_to_the_pass),
        cmocka_unit_test(an_image_s_capabilities_follow_its_type_and_use),
        cmocka_unit_test(an_array_of_descriptors_needs_what_its_index_does),
        cmocka_unit_test(narrow_types_need_arithmetic_only_if_they_are_computed_with),
        cmocka_unit_test(atomics_go_by_width),
        cmocka_unit_test(scopes_and_semantics_are_read_from_their_constants),
        cmocka_unit_test(only_addresses_need_a_capability_for_pointers),
        cmocka_unit_test(an_extension_is_added_only_where_the_version_lacks_the_feature),
        cmocka_unit_test(of_several_extensions_the_declared_or_else_the_standard_one_is_taken),
        cmocka_unit_test(a_denied_extension_is_removed_or_refused),
        cmocka_unit_test(what_no_extension_offers_is_refused),
        cmocka_unit_test(a_lowered_binary_gets_the_extensions_that_it_now_needs),
        cmocka_unit_test(a_lowered_binary_with_a_newer_opcode_is_refused),
        cmocka_unit_test(a_frontend_that_names_one_capability_still_gets_the_others),
        cmocka_unit_test(an_address_as_a_vector_needs_the_later_extension),
        cmocka_unit_test(floats_with_an_encoding_need_a_capability_for_each_use),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
