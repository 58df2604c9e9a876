#include "operation_table.h"

#include "harness/gpu.h"

#include <spvb/optimize.h>

static const char entry_point[] = "OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint GLCompute %main \"main\"\n"
                                  "OpExecutionMode %main LocalSize 1 1 1\n";

static const char annotations[] = "OpDecorate %group BuiltIn WorkgroupId\n"
                                  "OpDecorate %longs ArrayStride 8\n"
                                  "OpDecorate %block Block OpMemberDecorate %block 0 Offset 0\n"
                                  "OpDecorate %out DescriptorSet 0 OpDecorate %out Binding 0\n"
                                  "OpDecorate %in DescriptorSet 0 OpDecorate %in Binding 1\n";

static const char buffers[] = "%group = OpVariable %ptr_Input_v3uint Input\n"
                              "%longs = OpTypeRuntimeArray %ulong\n"
                              "%block = OpTypeStruct %longs\n"
                              "%out = OpVariable %ptr_StorageBuffer_block StorageBuffer\n"
                              "%in = OpVariable %ptr_StorageBuffer_block StorageBuffer\n";

/* The pass `types` merges those that are the same. */
static const char *declare_types(const operation_table *table)
{
    static const char *const scalars[][2] = {{"B", "OpTypeBool"},
                                             {"W", "OpTypeInt 32 0"},
                                             {"L", "OpTypeInt 64 0"},
                                             {"F", "OpTypeFloat 32"},
                                             {"T", NULL},
                                             {"I", NULL}};
    const char *bits = format_text("OpTypeInt %u 0", table->float_bits ? table->float_bits : 32);
    spvb_text text = {0};

    for (size_t i = 0; i < SPVB_COUNT_OF(scalars); i++) {
        const char *name = scalars[i][0];
        const char *scalar = *name == 'T' ? table->scalar : *name == 'I' ? bits : scalars[i][1];
        if (table->lanes) {
            spvb_text_print(test_arena(), &text, "%%%s1 = %s\n%%%s = OpTypeVector %%%s1 %u\n", name,
                            scalar, name, name, table->lanes);
        } else {
            spvb_text_print(test_arena(), &text, "%%%s = %s\n", name, scalar);
        }
    }
    return spvb_text_string(&text);
}

static void point_at(spvb_text *code, const char *buffer, size_t index)
{
    spvb_text_print(test_arena(), code,
                    "%%%s_at%zu = OpIAdd %%uint %%%s_row %%uint_%zu\n"
                    "%%%s%zu = OpAccessChain %%ptr_StorageBuffer_ulong %%%s %%uint_0 %%%s_at%zu\n",
                    buffer, index, buffer, index, buffer, index, buffer, buffer, index);
}

static void load_operand(spvb_text *code, const operation_table *table, size_t index)
{
    spvb_arena *arena = test_arena();
    char name = (char)('a' + index);

    point_at(code, "in", index);
    spvb_text_print(arena, code, "%%%c0 = OpLoad %%ulong %%in%zu\n", name, index);
    spvb_text_print(arena, code, "%%%c1 = %s %%L", name,
                    table->lanes ? "OpCompositeConstruct" : "OpCopyObject");
    for (uint32_t lane = 1; lane < table->lanes; lane++) {
        spvb_text_print(arena, code, " %%ulong_1");
    }
    spvb_text_print(arena, code, " %%%c0\n", name);
    if (table->float_bits) {
        spvb_text_print(arena, code, "%%%c2 = OpUConvert %%I %%%c1\n%%%c = OpBitcast %%T %%%c2\n",
                        name, name, name, name);
    } else {
        spvb_text_print(arena, code, "%%%c = OpUConvert %%T %%%c1\n", name, name);
    }
}

static void store_result(spvb_text *code, const operation_table *table, size_t index)
{
    spvb_arena *arena = test_arena();
    const char *text =
        format_text("%s|OpUConvert %%L $|%s", table->operations[index],
                    table->lanes ? format_text("OpCompositeExtract %%ulong $ %u", table->lanes - 1)
                                 : "OpCopyObject %ulong $");
    unsigned step = 0;

    spvb_text_print(arena, code, "%%r%zu_0 = ", index);
    for (; *text; text++) {
        if (*text == '|') {
            spvb_text_print(arena, code, "\n%%r%zu_%u = ", index, ++step);
        } else if (*text == '$') {
            spvb_text_print(arena, code, "%%r%zu_%u", index, step - 1);
        } else {
            spvb_text_append(arena, code, text, 1);
        }
    }
    spvb_text_append(arena, code, "\n", 1);
    point_at(code, "out", index);
    spvb_text_print(arena, code, "OpStore %%out%zu %%r%zu_%u\n", index, index, step);
}

static const char *write_code(const operation_table *table)
{
    spvb_text code = {0};

    spvb_text_print(test_arena(), &code,
                    "%%ids = OpLoad %%v3uint %%group\n%%set = OpCompositeExtract %%uint %%ids 0\n"
                    "%%in_row = OpIMul %%uint %%set %%uint_%d\n"
                    "%%out_row = OpIMul %%uint %%set %%uint_%zu\n",
                    TABLE_OPERANDS, table->operation_count);
    for (size_t i = 0; i < TABLE_OPERANDS; i++) {
        load_operand(&code, table, i);
    }
    for (size_t i = 0; i < table->operation_count; i++) {
        store_result(&code, table, i);
    }
    return spvb_text_string(&code);
}

const uint64_t *run_table(const operation_table *table, const uint64_t *operands, size_t sets)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    size_t count = sets * table->operation_count;
    uint64_t *results = SPVB_NEW(test_arena(), uint64_t, count);
    snippet parts = {.entry_point = entry_point,
                     .annotations = annotations,
                     .globals = format_text("%s%s%s", buffers, declare_types(table),
                                            table->globals ? table->globals : ""),
                     .code = write_code(table)};

    options.target_env = table->target ? table->target : "vulkan1.1";
    spvb_words words = postprocess_text_with(snippet_text(parts), &options);
    spvb_module *again = spvb_module_load(words.data, words.count * sizeof *words.data, &options);

    if (table->optimizes) {
        spvb_optimize(again, SPVB_OPTIMIZE_SPEED);
        words = finish_module(again);
    } else {
        assert_same_words(finish_module(again), words);
    }
    const gpu_resource resources[] = {
        gpu_storage_buffer(0, 0, results, count * sizeof *results),
        gpu_storage_buffer(0, 1,
                           spvb_arena_copy(test_arena(), operands, sets, sizeof(table_operands)),
                           sets * sizeof(table_operands))};
    gpu_dispatch(&(gpu_compute){
        .shader.words = words, .inputs = {GPU_RESOURCES(resources)}, .groups = {(uint32_t)sets}});
    return results;
}
