#include "relaxed_text.h"

#include "harness/gpu.h"

static const char compute_entry[] = "OpEntryPoint GLCompute %main \"main\"\n"
                                    "OpExecutionMode %main LocalSize 1 1 1";

static const char frame_globals[] =
    "%void = OpTypeVoid %signature = OpTypeFunction %void %bool = OpTypeBool\n"
    "%uint = OpTypeInt 32 0 %int = OpTypeInt 32 1 %float = OpTypeFloat 32\n"
    "%v2uint = OpTypeVector %uint 2 %v2float = OpTypeVector %float 2\n"
    "%v4float = OpTypeVector %float 4 %local = OpTypePointer Function %uint\n"
    "%true = OpConstantTrue %bool %false = OpConstantFalse %bool\n"
    "%u0 = OpConstant %uint 0 %u1 = OpConstant %uint 1\n"
    "%u2 = OpConstant %uint 2 %u3 = OpConstant %uint 3\n"
    "%f0 = OpConstant %float 0 %null2 = OpConstantNull %v2float";

static const char buffer_annotations[] =
    "OpDecorate %words Block OpMemberDecorate %words 0 Offset 0\n"
    "OpMemberDecorate %words 1 Offset 4\n"
    "OpDecorate %output DescriptorSet 0 OpDecorate %output Binding 0\n"
    "OpDecorate %input DescriptorSet 0 OpDecorate %input Binding 1";

static const char buffer_globals[] =
    "%words = OpTypeStruct %uint %uint %to_words = OpTypePointer StorageBuffer %words\n"
    "%to_word = OpTypePointer StorageBuffer %uint\n"
    "%output = OpVariable %to_words StorageBuffer %input = OpVariable %to_words StorageBuffer";

static const char buffer_code[] =
    "%to_a = OpAccessChain %to_word %input %u0 %a = OpLoad %uint %to_a\n"
    "%to_b = OpAccessChain %to_word %input %u1 %b = OpLoad %uint %to_b\n"
    "%result = OpAccessChain %to_word %output %u0";

static const char *either(const char *given, const char *usual)
{
    return given ? given : usual;
}

static const char *target_of(const relaxed *text)
{
    return either(text->target, "vulkan1.1");
}

spvb_words assemble_relaxed(const relaxed *text)
{
    const char *const lines[] = {
        either(text->header, "OpCapability Shader"),
        "OpMemoryModel",
        either(text->model, "Logical GLSL450"),
        either(text->entry_points, compute_entry),
        text->annotations,
        text->has_buffers ? buffer_annotations : NULL,
        frame_globals,
        text->has_buffers ? buffer_globals : NULL,
        text->globals,
        "%main = OpFunction %void None %signature %entry = OpLabel",
        text->has_buffers ? buffer_code : NULL,
        text->body,
        either(text->last_line, "OpReturn"),
        "OpFunctionEnd",
        text->functions,
    };
    spvb_text whole = {0};

    for (size_t i = 0; i < SPVB_COUNT_OF(lines); i++) {
        spvb_text_print(test_arena(), &whole, "%s\n", either(lines[i], ""));
    }
    return assemble(spvb_text_string(&whole), target_of(text));
}

spvb_module *load_relaxed(const relaxed *text, spvb_words words)
{
    const char *const allowed[] = {text->allow, NULL};
    const char *const denied[] = {text->deny, NULL};
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target_of(text);
    options.allow_extensions = allowed;
    options.deny_extensions = denied;
    return spvb_module_load(words.data, words.count * sizeof *words.data, &options);
}

spvb_words repair(const relaxed *text)
{
    spvb_words words = finish_module(load_relaxed(text, assemble_relaxed(text)));

    assert_same_words(finish_module(load_relaxed(text, words)), words);
    return words;
}

const char *repaired_text(const relaxed *text)
{
    return disassemble(repair(text));
}

void assert_unchanged(const relaxed *text)
{
    assert_same_words(repair(text), assemble_relaxed(text));
}

void assert_relaxed_refused(const relaxed *text, const char *pattern)
{
    assert_module_fails(load_relaxed(text, assemble_relaxed(text)), SPVB_ERROR_REFUSED, pattern);
}

uint32_t result_of(spvb_words words, uint32_t a, uint32_t b)
{
    const uint32_t input[] = {a, b};
    uint32_t output[2] = {0};

    gpu_run(words, output, sizeof output, input, sizeof input);
    return output[0];
}

const char *numbered(const char *line, uint32_t count)
{
    spvb_text text = {0};

    for (uint32_t number = 1; number <= count; number++) {
        for (const char *each = line; *each; each++) {
            if (*each == '#' || *each == '@') {
                spvb_text_print(test_arena(), &text, "%u", number - (*each == '@'));
            } else {
                spvb_text_append(test_arena(), &text, each, 1);
            }
        }
        spvb_text_append(test_arena(), &text, "\n", 1);
    }
    return spvb_text_string(&text);
}
