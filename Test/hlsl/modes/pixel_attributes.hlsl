// Attributes of a pixel shader that need more than one mode or extension.
// golden: none
// args: -T ps_6_7 --target-env vulkan1.1
// require: OpExecutionMode %main RequireFullQuadsKHR
// count: 1 OpExecutionMode %main MaximallyReconvergesKHR
// require: OpExtension "SPV_AMD_shader_early_and_late_fragment_tests"
// require: OpExtension "SPV_EXT_shader_stencil_export"
// args(plain):
// args(with-flag): -fspv-enable-maximal-reconvergence
[WaveOpsIncludeHelperLanes] [[vk::stencil_ref_unchanged_back]]
float4 main(float x : X) : SV_Target { return ddx(WaveActiveSum(x)); }
