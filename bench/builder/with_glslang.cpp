/* The workload through spv::Builder, as glslang 12 has it. */
#include "workload.h"

#include <glslang/SPIRV/SpvBuilder.h>

namespace
{

void build_unit(spv::Builder &builder, workload *work, spv::Id f32, spv::Id boolean,
                const spv::Id *v)
{
    spv::Id a = builder.createLoad(v[0], spv::NoPrecision);
    spv::Id b = builder.createLoad(v[1], spv::NoPrecision);
    spv::Id c = builder.createBinOp(spv::OpFAdd, f32, a, b);
    spv::Id d =
        builder.createBinOp(spv::OpFMul, f32, c, builder.makeFloatConstant(next_constant(work)));
    spv::Id e = builder.createBinOp(spv::OpFSub, f32, d, a);
    builder.createStore(e, v[2]);
    spv::Id f = builder.createLoad(v[3], spv::NoPrecision);
    spv::Id g = builder.createBinOp(spv::OpFOrdLessThan, boolean, f, e);

    spv::Builder::If choice(g, spv::SelectionControlMaskNone, builder);
    spv::Id h =
        builder.createBinOp(spv::OpFMul, f32, e, builder.makeFloatConstant(next_constant(work)));
    builder.createStore(h, v[0]);
    choice.makeBeginElse();
    spv::Id i = builder.createBinOp(spv::OpFAdd, f32, e, b);
    builder.createStore(builder.createBinOp(spv::OpFMul, f32, i, f), v[1]);
    choice.makeEndIf();
}

spv::Function *build_function(spv::Builder &builder, workload *work)
{
    spv::Id f32 = builder.makeFloatType(32);
    spv::Id boolean = builder.makeBoolType();
    spv::Block *entry = nullptr;
    spv::Function *function = builder.makeFunctionEntry(spv::NoPrecision, builder.makeVoidType(),
                                                        "f", {}, {}, {}, &entry);
    spv::Id variables[VARIABLES_PER_FUNCTION];

    for (spv::Id &variable : variables) {
        variable = builder.createVariable(spv::NoPrecision, spv::StorageClassFunction, f32);
    }
    for (int unit = 0; unit < UNITS_PER_FUNCTION; unit++) {
        build_unit(builder, work, f32, boolean, variables);
    }
    builder.leaveFunction();
    return function;
}

} // namespace

size_t build_module(workload *work)
{
    spv::SpvBuildLogger logger;
    spv::Builder builder(spv::Spv_1_3, 0, &logger);
    std::vector<spv::Function *> functions;
    std::vector<unsigned> words;

    builder.addCapability(spv::CapabilityShader);
    builder.setMemoryModel(spv::AddressingModelLogical, spv::MemoryModelGLSL450);
    for (uint32_t i = 0; i < work->function_count; i++) {
        functions.push_back(build_function(builder, work));
    }
    spv::Function *entry = builder.makeEntryPoint("main");
    builder.addEntryPoint(spv::ExecutionModelGLCompute, entry, "main");
    builder.addExecutionMode(entry, spv::ExecutionModeLocalSize, 1, 1, 1);
    for (spv::Function *function : functions) {
        builder.createFunctionCall(function, {});
    }
    builder.leaveFunction();

    builder.postProcess();
    builder.dump(words);
    if (work->output) {
        fwrite(words.data(), sizeof words[0], words.size(), work->output);
    }
    return words.size();
}
