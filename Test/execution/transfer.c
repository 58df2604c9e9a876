#include "transfer.h"

#include "harness/gpu.h"

#include <string.h>

enum {
    PUSH_CONSTANT_BYTES = 256
};

buffer untouched_buffer(void)
{
    buffer result;

    memset(&result, UNTOUCHED, sizeof result);
    return result;
}

buffer transfer(snippet parts, const char *storage, const char *target_env, const buffer *input)
{
    bool is_pushed = strcmp(storage, "PushConstant") == 0;
    buffer source = *input;
    buffer output = untouched_buffer();
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, &output, sizeof output),
                                strcmp(storage, "Uniform") == 0
                                    ? gpu_uniform_buffer(0, 1, &source, sizeof source)
                                    : gpu_storage_buffer(0, 1, &source, sizeof source)};

    parts.annotations = format_text(
        "%s%s%s", parts.annotations, buffer_annotations("%out", "%out_block", 0),
        is_pushed ? "OpDecorate %in_block Block\n" : buffer_annotations("%in", "%in_block", 1));
    parts.globals = format_text("%s%%in = OpVariable %%ptr_%s_in_block %s\n"
                                "%%out = OpVariable %%ptr_StorageBuffer_out_block StorageBuffer\n",
                                parts.globals, storage, storage);
    gpu_dispatch(&(gpu_compute){
        .shader.words = postprocess_text(snippet_text(parts), target_env),
        .inputs = {GPU_RESOURCES(resources), .push_constants = is_pushed ? input : NULL,
                   .push_constants_size = is_pushed ? PUSH_CONSTANT_BYTES : 0}});
    return output;
}

void put_number(buffer *target, unsigned offset, scalar type, int value)
{
    const int64_t integer = value;
    const float single = (float)value;
    const double wide = value;
    const void *number = type.size == sizeof single ? (const void *)&single : &wide;

    assert_true(offset + type.size <= TRANSFER_BYTES);
    memcpy(target->bytes + offset, type.is_float ? number : &integer, type.size);
}

scalar scalar_in_turn(unsigned turn)
{
    static const scalar types[] = {{"int", 4, false},   {"float", 4, true},  {"ushort", 2, false},
                                   {"double", 8, true}, {"uchar", 1, false}, {"long", 8, false},
                                   {"uint", 4, false}};

    return types[turn % SPVB_COUNT_OF(types)];
}

void assert_same_bytes(const buffer *actual, const buffer *expected, const char *what)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(actual->ints); i++) {
        if (actual->ints[i] != expected->ints[i]) {
            fail_test("%s: the word at byte %zu is 0x%08x, not 0x%08x", what, 4 * i,
                      (unsigned)actual->ints[i], (unsigned)expected->ints[i]);
        }
    }
}
