"""`spvb compile` on HLSL, with DXC's flags."""

import os
import pty
import subprocess

from support import (
    GLSLANG_LIBRARY,
    OP_LINE,
    SHADER,
    SPVB,
    TOOLS_LIBRARY,
    CommandTest,
    constants_of,
    operands_of,
)

COMPUTE = """RWStructuredBuffer<int> Out : register(u3);
[numthreads(1, 1, 1)]
void main()
{
    int local = VALUE;
    for (int i = 0; i < 0; i++) local = 5;
    Out[0] = local * 3;
}
"""

MULTIVIEW = """float4 main(
    uint view : SV_ViewID) : SV_Position
{
    return view;
}
"""

LOOPED_OFFSET = """Texture2D image;
SamplerState nearest;
float4 main(float2 uv : UV) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < 3; i++) {
        sum += image.Sample(nearest, uv, int2(i, 0));
    }
    return sum;
}
"""

WHOLE_LOAD = """struct Pair { int first; int second; };
RWStructuredBuffer<Pair> Pairs;
[numthreads(1, 1, 1)]
void main()
{
    Pair pair = Pairs[0];
    Pairs[1].first = pair.second;
}
"""

IMAGE_AND_ADDRESS = """globallycoherent RWTexture1D<uint> Image;
uint64_t address;
[numthreads(1, 1, 1)]
void main()
{
    Image[0] = vk::RawBufferLoad<uint>(address);
}
"""

COMPILE = ("compile", "a.hlsl", "-T", "cs_6_0", "-D", "VALUE=5")


class Hlsl(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.hlsl", COMPUTE)

    def listing(self, *arguments: str) -> str:
        return self.spvb(*arguments, "-Fc", "-").stdout.decode()

    def test_spellings_of_flags_agree(self) -> None:
        expected = self.module(*COMPILE, "-T", "cs_6_8", "-Zi")
        for line in (
            "-spirv -Tcs_6_8 -Emain -DVALUE=5 -Zi -Od -Fo x a.hlsl",
            "/nologo /T cs_6_8 /E main /DVALUE=5 /Zi /O0 /Fox a.hlsl",
            "a.hlsl -S comp -D VALUE=5 -g -o x",
        ):
            self.spvb("compile", *line.split())
            self.assertEqual(self.read("x"), expected, line)

    def test_a_path_is_no_flag(self) -> None:
        message = self.refusal("compile", "/Data/none.hlsl", "-T", "cs_6_0", "-o", "x")
        self.assertIn("/Data/none.hlsl: error: cannot read it", message)

    def test_values_follow_their_flag(self) -> None:
        self.assertIn("Binding 13", self.listing(*COMPILE, "-fvk-u-shift", "10", "all"))
        self.assertIn("Binding 7", self.listing(*COMPILE, "-vkbr", "u3", "0", "7", "1"))

    def test_the_last_level_of_optimization_counts(self) -> None:
        self.assertIn(15, constants_of(self.module(*COMPILE, "-Od", "-O3")))
        self.assertNotIn(15, constants_of(self.module(*COMPILE, "-O3", "-Od")))

    def test_named_passes_run_and_no_others(self) -> None:
        self.assertIn(15, constants_of(self.module(*COMPILE, "-Oconfig=--ssa-rewrite,--ccp")))
        self.assertNotIn(15, constants_of(self.module(*COMPILE, "-Oconfig=--merge-blocks")))
        message = self.refusal(*COMPILE, "-Oconfig=-O,--polish", "-o", "x", status=2)
        self.assertIn("no pass '--polish'", message)

    def test_vulkans_memory_model_keeps_coherence(self) -> None:
        self.write("a.hlsl", "globallycoherent " + COMPUTE)
        text = self.listing(*COMPILE, "-fspv-use-vulkan-memory-model", "-fspv-target-env=vulkan1.1")
        self.assertIn("OpMemoryModel Logical Vulkan", text)
        self.assertIn("MakePointerAvailable", text)

    def test_vulkans_memory_model_goes_with_images_and_addresses(self) -> None:
        self.write("a.hlsl", IMAGE_AND_ADDRESS)
        text = self.listing(*COMPILE, "-fspv-use-vulkan-memory-model", "-fspv-target-env=vulkan1.2")
        self.assertIn("OpMemoryModel PhysicalStorageBuffer64 Vulkan", text)
        self.assertIn("MakeTexelAvailable", text)

    def test_a_load_is_reduced_to_what_is_used(self) -> None:
        self.write("a.hlsl", WHOLE_LOAD)
        self.assertIn("OpLoad %Pair", self.listing(*COMPILE))
        self.assertNotIn("OpLoad %Pair", self.listing(*COMPILE, "-fspv-reduce-load-size"))

    def test_debug_info_is_what_was_asked_for(self) -> None:
        self.assertFalse(operands_of(self.module(*COMPILE), OP_LINE))
        self.assertIn(b"int local = VALUE;", self.module(*COMPILE, "-Zi"))
        without_source = self.module(*COMPILE, "-Zi", "-fspv-debug=vulkan")
        self.assertIn(b"NonSemantic.Shader.DebugInfo.100", without_source)
        self.assertNotIn(b"int local = VALUE;", without_source)

    def test_a_listing_comes_beside_the_module(self) -> None:
        self.spvb(*COMPILE, "-Fo", "a.spv", "-Fc", "a.spvasm")
        self.assertEqual(self.read("a.spv"), self.module(*COMPILE))
        self.assertIn(b"OpEntryPoint GLCompute", self.read("a.spvasm"))

    def test_preprocessed_text_compiles_as_its_source_does(self) -> None:
        self.spvb(*COMPILE, "-P", "-Fi", "b.hlsl")
        self.assertIn(b"\n    int local = 5;\n", self.read("b.hlsl"))
        self.assertEqual(self.spvb(*COMPILE, "-P").stdout, self.read("b.hlsl"))
        self.assertEqual(self.module("compile", "b.hlsl", "-T", "cs_6_0"), self.module(*COMPILE))

    def test_only_listed_extensions_are_used(self) -> None:
        self.write("v.hlsl", MULTIVIEW)
        vertex = ("compile", "v.hlsl", "-T", "vs_6_1")
        for name in ("KHR", "SPV_KHR_multiview"):
            self.assertIn(b"SPV_KHR_multiview", self.module(*vertex, f"-fspv-extension={name}"))
        message = self.refusal(*vertex, "-fspv-extension=SPV_KHR_ray_query", "-o", "x")
        self.assertRegex(message, r"v\.hlsl:4:5: error: this needs SPV_KHR_multiview")

    def test_an_extension_that_adds_no_instruction_can_be_listed(self) -> None:
        listed = self.module(*COMPILE, "-fspv-extension=SPV_KHR_non_semantic_info")
        self.assertEqual(listed, self.module(*COMPILE))

    def test_an_offset_is_made_constant_even_without_validation(self) -> None:
        self.write("p.hlsl", LOOPED_OFFSET)
        text = self.listing("compile", "p.hlsl", "-T", "ps_6_0", "--no-validate")
        self.assertEqual(text.count("OpImageSampleImplicitLod"), 3)
        self.assertNotIn(" Offset ", text)

    def test_an_offset_may_need_any_layout_without_validation(self) -> None:
        buffer = "struct S { [[vk::offset(8)]] float4 tint; }; ConstantBuffer<S> s;"
        self.write("p.hlsl", buffer + "float4 main() : SV_Target { return s.tint; }")
        command = "compile", "p.hlsl", "-T", "ps_6_0"
        self.assertIn("scalarBlockLayout", self.refusal(*command, "-o", "out"))
        for flag in "-Vd", "--no-validate":
            self.assertIn("Offset 8", self.listing(*command, flag))

    def test_denormals_are_an_execution_mode(self) -> None:
        self.assertIn("DenormFlushToZero 32", self.listing(*COMPILE, "-denorm", "ftz"))
        self.assertIn("DenormPreserve 32", self.listing(*COMPILE, "-denorm", "preserve"))
        self.assertNotIn("Denorm", self.listing(*COMPILE, "-denorm", "any"))

    def test_pragma_once_sees_through_links_and_tells_twins_apart(self) -> None:
        self.write("lib/once.h", "#pragma once\nword")
        self.write("twin/once.h", "#pragma once\nword")
        (self.folder / "link").symlink_to("lib")
        paths = ("lib", "link", self.folder / "lib", "twin")
        self.write("a.hlsl", "".join(f'#include "{path}/once.h"\n' for path in paths))
        self.assertEqual(self.spvb(*COMPILE, "-P").stdout.count(b"\nword"), 2)

    def test_what_cannot_be_honoured_is_refused_by_name(self) -> None:
        self.write("a.comp", SHADER)
        for line, message in {
            "a.hlsl -T cs_6_0 -Qstrip_reflect": "-Qstrip_reflect is for DXIL",
            "a.hlsl -T cs_6_0 -Gec": "-Gec is not implemented",
            "a.hlsl -T cs_6_0 -ast-dump": "-ast-dump is for working on DXC",
            "a.hlsl -T cs_6_0 -fspv-use-descriptor-heap": "heap is not implemented",
            "a.hlsl -T cs_6_0 -encoding utf16": "'utf16' is not a value of -encoding",
            "a.hlsl -T cs_6_0 -H -o -": "cannot share standard output",
            "a.hlsl -T cs_6_0 -enable-16bit-types": "needs shader model 6.2",
            "a.hlsl -T cs_6_0 -fvk-use-dx-layout -fvk-use-gl-layout": "only one of",
            "a.hlsl -T cs_6_0 -Zpr --frontend glslang": "-Zpr is a flag of the native",
            "a.hlsl -T cs_6_0 -Fc a.hlsl": "would replace its own source",
            "a.hlsl": "-T PROFILE",
            "a.comp -Zpr": "-Zpr is a flag of the native",
        }.items():
            self.assertIn(message, self.refusal("compile", "-o", "x", *line.split(), status=2))

    def test_no_library_is_loaded_without_need(self) -> None:
        def loaded(*flags: str) -> bytes:
            return self.spvb(*COMPILE, "-o", "x", *flags, environment={"LD_DEBUG": "files"}).stderr

        self.assertRegex(loaded(), TOOLS_LIBRARY)
        self.assertNotRegex(loaded(), GLSLANG_LIBRARY)
        self.assertNotRegex(loaded("--no-validate"), TOOLS_LIBRARY)
        self.assertNotRegex(loaded("--no-validate", "-O3"), TOOLS_LIBRARY)

    def test_only_a_terminal_gets_colour(self) -> None:
        def on_terminal(environment: dict[str, str]) -> bytes:
            reader, terminal = pty.openpty()
            with os.fdopen(reader, "rb", 0) as screen, os.fdopen(terminal, "wb") as errors:
                command = [SPVB, *COMPILE, "-o", "x"]
                subprocess.run(command, cwd=self.folder, stderr=errors, env=environment, timeout=60)
                return screen.read(4096)

        self.write("a.hlsl", "#error stop")
        self.assertIn(b"\033[1;31merror:", on_terminal({}))
        self.assertIn(b"a.hlsl:1:1: error: stop", on_terminal({"NO_COLOR": "1"}))
        self.assertNotIn("\033", self.refusal(*COMPILE, "-o", "x"))

    def test_help_lists_the_flags(self) -> None:
        text = self.spvb("compile", "--help").stdout.decode()
        self.assertIn("-fvk-t-shift SHIFT SPACE", text)
        self.assertEqual(text.count("\n  -T "), 1)
