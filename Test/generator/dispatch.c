/* Runs compute modules on lavapipe for run.py, until its input ends. A job is
 *
 *     the count of buffers, the module's size, the module
 *     for each buffer, from binding 0 on: whether it is uniform, its size, its bytes
 *
 * with numbers as words and sizes in bytes. The answer is the bytes of each buffer after the run.
 */
#include "harness/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* Lavapipe never finishes a few valid modules. The alarm then ends it, as a crash would. */
    MOST_SECONDS = 10
};

static void *receive(size_t size)
{
    void *bytes = spvb_arena_allocate_zeroed(test_arena(), 1, size);

    if (fread(bytes, 1, size, stdin) != size) {
        fail_test("the job is cut short");
    }
    return bytes;
}

static uint32_t receive_word(void)
{
    return *(uint32_t *)receive(sizeof(uint32_t));
}

static gpu_resource receive_buffer(uint32_t binding)
{
    bool is_uniform = receive_word();
    uint32_t size = receive_word();
    void *bytes = receive(size);

    return is_uniform ? gpu_uniform_buffer(0, binding, bytes, size)
                      : gpu_storage_buffer(0, binding, bytes, size);
}

static void run_job(uint32_t buffer_count)
{
    uint32_t size = receive_word();
    spvb_words words = {receive(size), size / sizeof(uint32_t)};
    gpu_resource *buffers = SPVB_NEW(test_arena(), gpu_resource, buffer_count);

    for (uint32_t i = 0; i < buffer_count; i++) {
        buffers[i] = receive_buffer(i);
    }
    gpu_dispatch(&(gpu_compute){.shader.words = words,
                                .inputs = {.resources = buffers, .resource_count = buffer_count}});
    for (uint32_t i = 0; i < buffer_count; i++) {
        fwrite(buffers[i].data, 1, buffers[i].size, stdout);
    }
    fflush(stdout);
}

int main(void)
{
    uint32_t buffer_count;

    /* A module runs once, so LLVM's optimizer would only cost time. */
    setenv("GALLIVM_PERF", "nopt", false);
    while (fread(&buffer_count, sizeof buffer_count, 1, stdin) == 1) {
        alarm(MOST_SECONDS);
        run_job(buffer_count);
        alarm(0);
        release_test_memory();
    }
    return EXIT_SUCCESS;
}
