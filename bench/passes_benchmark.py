"""Time each pass on input that keeps it busy, at two sizes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from growth import FRESH_MEMORY, measure_growth, report_growth
from programs import BUILD, BenchmarkError, build, cache_entry, call
from report import Result

SIZES = (2000, 20000)
TARGET_ENV = "vulkan1.1"

SHADER = """
OpCapability Shader
%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
{annotations}
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%v4uint = OpTypeVector %uint 4
%v4float = OpTypeVector %float 4
%v4bool = OpTypeVector %bool 4
%one = OpConstant %uint 1
%flag = OpUndef %bool
{declarations}
%main = OpFunction %void None %signature
%b0 = OpLabel
{code}
OpReturn
OpFunctionEnd
"""


@dataclass(frozen=True)
class Workload:
    """Assembly, with `;` for a line end. In what repeats, {i} counts from 1 and {h} is one less."""

    annotations: str = ""
    once: str = ""
    declarations: str = ""
    code: str = ""

    def text(self, size: int) -> str:
        def repeated(lines: str) -> str:
            return ";".join(lines.format(i=i, h=i - 1) for i in range(1, size + 1))

        declarations = f"{self.once};{repeated(self.declarations)}"
        text = SHADER.format(
            annotations=self.annotations, declarations=declarations, code=repeated(self.code)
        )
        return text.replace(";", "\n")


TEXTURES = (
    "%image = OpTypeImage %float 2D 0 0 0 1 Unknown; %many = OpConstant %uint 100;"
    "%images = OpTypeArray %image %many; %table = OpTypePointer UniformConstant %images;"
    "%slot = OpTypePointer UniformConstant %image; %textures = OpVariable %table UniformConstant;"
    "%x0 = OpUndef %uint"
)

WORKLOADS = {
    "types": Workload(
        once="%x0 = OpUndef %v4uint",
        declarations="%u{i} = OpTypeInt 32 0; %v{i} = OpTypeVector %u{i} 4",
        code="%x{i} = OpIAdd %v{i} %x{h} %x{h}",
    ),
    "blocks": Workload(
        once="%pointer = OpTypePointer Function %uint",
        code="OpBranch %c{i}; %d{i} = OpLabel; OpBranch %b{i}; %dead{i} = OpNot %uint %one;"
        "%c{i} = OpLabel; %x{i} = OpVariable %pointer Function %one; OpBranch %d{i};"
        "%b{i} = OpLabel",
    ),
    "spec-constants": Workload(
        once="%f0 = OpSpecConstant %float 1; %n = OpSpecConstantTrue %bool",
        declarations="%f{i} = OpSpecConstantOp %float FAdd %f{h} %f0;"
        "%v{i} = OpConstantComposite %v4bool %n %n %n %n;"
        "%a{i} = OpSpecConstantOp %bool CompositeExtract %v{i} 0",
        code="%x{i} = OpSelect %float %a{i} %f{i} %f0",
    ),
    "pointers": Workload(
        once="%many = OpConstant %uint 100; %big = OpTypeArray %uint %many;"
        "%whole = OpTypePointer Private %big; %part = OpTypePointer Private %uint;"
        "%a = OpVariable %whole Private; %b = OpVariable %whole Private; %x0 = OpUndef %uint",
        code="%p{i} = OpAccessChain %part %a %x{h};"
        " %q{i} = OpAccessChain %part %b %one;"
        "%r{i} = OpSelect %part %flag %p{i} %q{i}; %s{i} = OpPtrAccessChain %part %r{i} %one;"
        "%x{i} = OpLoad %uint %s{i}",
    ),
    "resources": Workload(
        once=TEXTURES,
        code="%p{i} = OpAccessChain %slot %textures %x{h};"
        "%q{i} = OpAccessChain %slot %textures %one;"
        "%s{i} = OpLoad %image %p{i}; %t{i} = OpLoad %image %q{i};"
        "%u{i} = OpSelect %image %flag %s{i} %t{i}; %x{i} = OpImageQueryLevels %uint %u{i}",
    ),
    # A loop with two entries and two exits, in five blocks.
    "control-flow": Workload(
        once="%x0 = OpUndef %uint",
        code="OpBranchConditional %flag %c{i} %d{i};"
        "%c{i} = OpLabel; OpBranchConditional %flag %d{i} %e{i};"
        "%d{i} = OpLabel; %y{i} = OpNot %uint %x{h}; OpBranchConditional %flag %c{i} %f{i};"
        "%e{i} = OpLabel; OpBranch %b{i}; %f{i} = OpLabel; OpBranch %b{i};"
        "%b{i} = OpLabel; %x{i} = OpPhi %uint %one %e{i} %y{i} %f{i}",
    ),
    "freeze": Workload(
        once="%x0 = OpUndef %v4uint",
        code="%p{i} = OpPoisonKHR %uint; %y{i} = OpCompositeInsert %v4uint %p{i} %x{h} 1;"
        "%x{i} = OpFreezeKHR %v4uint %y{i}",
    ),
    "matrices": Workload(
        once="%m = OpTypeMatrix %v4uint 4; %mb = OpTypeMatrix %v4bool 4; %x0 = OpUndef %m",
        code="%p{i} = OpMatrixTimesMatrix %m %x{h} %x0; %c{i} = OpULessThan %mb %p{i} %x{h};"
        "%x{i} = OpSelect %m %c{i} %p{i} %one",
    ),
    "scalars": Workload(
        once="%odd = OpTypeInt 24 0; %x0 = OpUndef %odd",
        code="%x{i} = OpSDiv %odd %x{h} %x0; %c{i} = OpSLessThan %bool %x{i} %x0;"
        "%d{i} = OpBitwiseXor %bool %c{i} %flag",
    ),
    "wide-vectors": Workload(
        once="%v = OpTypeVector %uint 13; %vb = OpTypeVector %bool 13; %x0 = OpUndef %v",
        code="%s{i} = OpIAdd %v %x{h} %x0; %c{i} = OpULessThan %vb %s{i} %x{h};"
        "%x{i} = OpUConvert %v %c{i}",
    ),
    "aggregate-select": Workload(
        once="%many = OpConstant %uint 100; %big = OpTypeArray %uint %many; %y0 = OpUndef %big;"
        "%small = OpTypeStruct %uint %v4float %bool; %x0 = OpUndef %small",
        code="%x{i} = OpSelect %small %flag %x{h} %x0; %y{i} = OpSelect %big %flag %y{h} %y0",
    ),
    "sampled-image": Workload(
        once="%image = OpTypeImage %float 2D 0 0 0 1 Unknown; %sampler = OpTypeSampler;"
        "%both = OpTypeSampledImage %image; %t = OpUndef %image; %s = OpUndef %sampler;"
        "%uv = OpUndef %v4float",
        code="%x{i} = OpSampledImage %both %t %s; OpBranch %b{i}; %b{i} = OpLabel;"
        "%y{i} = OpPhi %both %x{i} %b{h}; %r{i} = OpImageSampleImplicitLod %v4float %y{i} %uv",
    ),
    "interface": Workload(
        once="%pointer = OpTypePointer Input %uint",
        declarations="%in{i} = OpVariable %pointer Input",
        code="%x{i} = OpLoad %uint %in{i}; %y{i} = OpLoad %uint %in{i}",
    ),
    "interlocks": Workload(
        code="OpBeginInvocationInterlockEXT; OpEndInvocationInterlockEXT;"
        "OpBranchConditional %flag %c{i} %b{i}; %c{i} = OpLabel; OpKill; %b{i} = OpLabel",
    ),
    "decorations": Workload(
        annotations="OpDecorate %x0 NonUniform",
        once=TEXTURES,
        code="%y{i} = OpIAdd %uint %x{h} %one; %p{i} = OpAccessChain %slot %textures %y{i};"
        "%t{i} = OpLoad %image %p{i}; %x{i} = OpImageQueryLevels %uint %t{i}",
    ),
    "memory-model": Workload(
        annotations="OpCapability VulkanMemoryModel",
        once="%pointer = OpTypePointer Workgroup %uint; %shared = OpVariable %pointer Workgroup",
        code="%x{i} = OpLoad %uint %shared; OpStore %shared %x{i}",
    ),
    "forward-refs": Workload(
        declarations="%p{i} = OpExtInst %void %debug DebugTypePointer %q{i} %one %one;"
        "%q{i} = OpExtInst %void %debug DebugTypeQualifier %p{i} %one",
    ),
    "capabilities": Workload(
        once="%short = OpTypeInt 16 0; %pointer = OpTypePointer Input %short; %x = OpUndef %float",
        declarations="%in{i} = OpVariable %pointer Input",
        code="%s{i} = OpLoad %short %in{i} Volatile; %w{i} = OpUConvert %uint %s{i};"
        "%d{i} = OpDPdxFine %float %x",
    ),
    "stages": Workload(
        once="%pointer = OpTypePointer Private %float",
        declarations="%v{i} = OpVariable %pointer Private",
        code="%x{i} = OpLoad %float %v{i}; %d{i} = OpDPdx %float %x{i}; OpStore %v{i} %d{i}",
    ),
}


def assemble(name: str, size: int) -> Path:
    text = BUILD / f"bench/{name}-{size}.spvasm"
    binary = text.with_suffix(".spv")
    assembler = Path(cache_entry("SPVB_VALIDATOR")).with_name("spirv-as")
    text.write_text(WORKLOADS[name].text(size))
    call(assembler, "--target-env", TARGET_ENV, text, "-o", binary)
    return binary


def measure(name: str, binary: Path) -> tuple[int, int]:
    """Nanoseconds, and the most bytes held."""
    program = BUILD / "bench/bench_passes"
    time, peak, report = call("env", FRESH_MEMORY, program, name, TARGET_ENV, binary).split(None, 2)
    if "no change" in report:
        raise BenchmarkError(f"the input for {name} gives it no work")
    return int(time), int(peak)


def run(rounds: int) -> list[Result]:
    build("bench_passes")
    growths = {}
    for name in WORKLOADS:
        small, large = (assemble(name, size) for size in SIZES)
        growths[f"`{name}`"] = measure_growth(partial(measure, name), small, large, rounds)
    return [report_growth("pass", SIZES[1], growths, "a pass")]
