/* Writes graphs as SPIR-V text. In the names of ids, `f3_b7` is block 7 of function 3. */
#include "property/graph.h"

#include <string.h>

static const char preamble[] =
    "OpCapability Shader OpCapability GroupNonUniform OpCapability GroupNonUniformArithmetic\n"
    "OpMemoryModel Logical GLSL450\n"
    "OpEntryPoint GLCompute %main \"main\" %index\n"
    "OpExecutionMode %main LocalSize 8 1 1\n"
    "%file = OpString \"graph\"\n"
    "OpDecorate %index BuiltIn LocalInvocationIndex\n"
    "OpDecorate %words ArrayStride 4 OpDecorate %buffer Block OpMemberDecorate %buffer 0 Offset 0\n"
    "OpDecorate %output DescriptorSet 0 OpDecorate %output Binding 0\n"
    "OpDecorate %input DescriptorSet 0 OpDecorate %input Binding 1\n"
    "%void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0\n"
    "%of_main = OpTypeFunction %void %of_graph = OpTypeFunction %uint %uint\n"
    "%words = OpTypeRuntimeArray %uint %buffer = OpTypeStruct %words\n"
    "%to_buffer = OpTypePointer StorageBuffer %buffer %to_word = OpTypePointer StorageBuffer "
    "%uint\n"
    "%output = OpVariable %to_buffer StorageBuffer %input = OpVariable %to_buffer StorageBuffer\n"
    "%to_index = OpTypePointer Input %uint %index = OpVariable %to_index Input\n"
    "%two = OpConstant %uint 2 %pair = OpTypeArray %uint %two %zeros = OpConstantNull %pair\n"
    "%to_pair = OpTypePointer Function %pair %local = OpTypePointer Function %uint\n";

static const char entry_code[] = "%@sums = OpVariable %to_pair Function %zeros\n"
                                 "%@tape = OpVariable %local Function\n"
                                 "OpStore %@tape %@v0\n"
                                 "%#odd = OpBitwiseAnd %uint %@v0 %u1\n"
                                 "%#pointer = OpAccessChain %local %@sums %#odd\n";

static const char return_code[] = "%#all = OpLoad %pair %@sums\n"
                                  "%#low = OpCompositeExtract %uint %#all 0\n"
                                  "%#high = OpCompositeExtract %uint %#all 1\n"
                                  "%#raised = OpIMul %uint %#low %u31\n"
                                  "%#result = OpIAdd %uint %#raised %#high\n"
                                  "OpReturnValue %#result\n";

static const char tape_code[] = "%#bits = OpLoad %uint %@tape\n"
                                "%#rest = OpShiftRightLogical %uint %#bits %u1\n"
                                "OpStore %@tape %#rest\n";

typedef struct writer {
    spvb_text text;
    const graph *function;
    uint32_t number; /* Of the function. */
    uint32_t at;     /* The block. */
} writer;

/* Each @ becomes the prefix of the function's ids, each # that of the block's, and each $ the next
 * of `numbers`. */
static void put(writer *out, const char *pattern, const uint32_t *numbers)
{
    while (*pattern) {
        size_t length = strcspn(pattern, "@#$");

        spvb_text_append(test_arena(), &out->text, pattern, length);
        pattern += length;
        if (*pattern == '@') {
            spvb_text_print(test_arena(), &out->text, "f%u_", out->number);
        } else if (*pattern == '#') {
            spvb_text_print(test_arena(), &out->text, "f%u_b%u_", out->number, out->at);
        } else if (*pattern && numbers) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each "$" has its number.
            spvb_text_print(test_arena(), &out->text, "%u", *numbers++);
        }
        pattern += *pattern != '\0';
    }
}

#define PUT(out, pattern, ...) put(out, pattern, (const uint32_t[]){__VA_ARGS__})

static bool has_edge(const graph_block *from, uint32_t to)
{
    bool is_found = false;

    for (uint32_t i = 0; i < from->target_count; i++) {
        is_found |= from->targets[i] == to;
    }
    return is_found;
}

static void put_phis(writer *out, const graph_block *block)
{
    for (uint32_t i = 0; i < block->phi_count; i++) {
        PUT(out, "%@v$ = OpPhi %uint", out->at * VALUES_PER_BLOCK + 1 + i);
        for (uint32_t from = 0; from < out->function->count; from++) {
            if (has_edge(&out->function->blocks[from], out->at)) {
                PUT(out, " %@v$ %@b$", block->phi_inputs[i][from], from);
            }
        }
        put(out, "\n", NULL);
    }
}

static void put_code(writer *out, const graph_block *block)
{
    uint32_t own = out->at * VALUES_PER_BLOCK;

    PUT(out,
        "%#product = OpIMul %uint %@v$ %u$\n"
        "%#mixed = OpIAdd %uint %#product %@v$\n",
        block->operands[0], 2 * out->at + 1, block->operands[1]);
    if (block->counts_lanes) {
        PUT(out,
            "%#lanes = OpGroupNonUniformIAdd %uint %u3 Reduce %u1\n"
            "%@v$ = OpIAdd %uint %#mixed %#lanes\n",
            own);
    } else {
        PUT(out, "%@v$ = OpIAdd %uint %#mixed %u$\n", own, out->at);
    }
    PUT(out,
        "%#odd = OpBitwiseAnd %uint %@v$ %u1\n"
        "%#pointer = OpAccessChain %local %@sums %#odd\n"
        "%#old = OpLoad %uint %@b$_pointer\n"
        "%#scaled = OpIMul %uint %#old %u31\n"
        "%#new = OpIAdd %uint %#scaled %@v$\n"
        "OpStore %@b$_pointer %#new\n",
        own, block->pointer_block, own, block->pointer_block);
}

static void put_branch(writer *out, const graph_block *block)
{
    if (block->end != END_BRANCH) {
        put(out, tape_code, NULL);
        PUT(out, "%#choice = OpBitwiseAnd %uint %#bits %u$\n",
            block->end == END_SWITCH ? CASE_COUNT - 1 : 1);
        PUT(out, "%#holds = OpIEqual %bool %#choice %u$\n", block->way_out);
    }
    if (block->continue_target) {
        PUT(out, "OpLoopMerge %@b$ %@b$ None\n", block->merge, block->continue_target);
    } else if (block->merge) {
        PUT(out, "OpSelectionMerge %@b$ None\n", block->merge);
    }
    if (block->end == END_BRANCH) {
        PUT(out, "OpBranch %@b$", block->targets[0]);
    } else if (block->end == END_CONDITIONAL) {
        PUT(out, "OpBranchConditional %#holds %@b$ %@b$", block->targets[0], block->targets[1]);
    } else {
        PUT(out, "OpSwitch %#choice %@b$", block->targets[0]);
        for (uint32_t i = 1; i < block->target_count; i++) {
            PUT(out, " $ %@b$", case_literal(block, i), block->targets[i]);
        }
    }
    put(out, "\n", NULL);
}

static void put_block(writer *out, const graph_block *block)
{
    PUT(out, "%@b$ = OpLabel\n", out->at);
    if (out->function->has_lines) {
        PUT(out, "OpLine %file $ 1\n", out->at + 1);
    }
    put_phis(out, block);
    if (!out->at) {
        put(out, entry_code, NULL);
    } else if (block->has_code) {
        put_code(out, block);
    }
    if (block->target_count) {
        put_branch(out, block);
    } else {
        put(out, block->end == END_RETURN ? return_code : "OpUnreachable\n", NULL);
    }
}

static void put_function(writer *out)
{
    put(out, "%@graph = OpFunction %uint None %of_graph %@v0 = OpFunctionParameter %uint\n", NULL);
    for (uint32_t i = 0; i < out->function->count; i++) {
        out->at = out->function->order[i];
        put_block(out, &out->function->blocks[out->at]);
    }
    put(out, "OpFunctionEnd\n", NULL);
}

static void put_constants(writer *out, const graph *const *functions, uint32_t count)
{
    uint32_t bound = 32 + count * GRAPH_LANES;

    for (uint32_t i = 0; i < count; i++) {
        bound = bound > 2 * functions[i]->count ? bound : 2 * functions[i]->count;
    }
    for (uint32_t i = 0; i < bound; i++) {
        PUT(out, "%u$ = OpConstant %uint $\n", i, i);
    }
}

const char *graphs_as_text(const graph *const *functions, uint32_t count)
{
    writer out = {0};

    put(&out, preamble, NULL);
    put_constants(&out, functions, count);
    put(&out, "%main = OpFunction %void None %of_main %entry = OpLabel\n", NULL);
    put(&out, "%lane = OpLoad %uint %index\n", NULL);
    for (out.number = 0; out.number < count; out.number++) {
        PUT(&out,
            "%@slot = OpIAdd %uint %lane %u$\n"
            "%@in = OpAccessChain %to_word %input %u0 %@slot %@given = OpLoad %uint %@in\n"
            "%@got = OpFunctionCall %uint %@graph %@given\n"
            "%@out = OpAccessChain %to_word %output %u0 %@slot OpStore %@out %@got\n",
            out.number * GRAPH_LANES);
    }
    put(&out, "OpReturn OpFunctionEnd\n", NULL);
    for (out.number = 0; out.number < count; out.number++) {
        out.function = functions[out.number];
        put_function(&out);
    }
    return spvb_text_string(&out.text);
}
