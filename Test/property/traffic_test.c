/* The pass `pointers` on random programs. Each becomes valid, and computes on lavapipe what a plain
 * evaluation does, optimized or not. See seeds.h for the arguments. */
#include "property/seeds.h"
#include "property/traffic.h"

#include <spvb/optimize.h>

#include <string.h>

static void run(spvb_words words, const uint32_t expected[TRAFFIC_LANES], const char *how)
{
    uint32_t memory[GLOBAL_OBJECTS + 1][TRAFFIC_LANES * GRID_WORDS] = {0};
    gpu_resource buffers[GLOBAL_OBJECTS + 1];

    for (uint32_t i = 0; i <= GLOBAL_OBJECTS; i++) {
        buffers[i] = gpu_storage_buffer(0, i, memory[i], sizeof memory[i]);
    }
    gpu_dispatch(&(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(buffers)}});
    if (memcmp(memory[GLOBAL_OBJECTS], expected, TRAFFIC_LANES * sizeof *expected) != 0) {
        fail_test("the %s program gives wrong checksums", how);
    }
}

static void pointers_are_traced_and_reach_the_same_words(void **state)
{
    for (seed_range *seeds = *state; seeds->next < seeds->end; seeds->next++) {
        dice_state dice = {seeds->next};
        traffic program = random_traffic(&dice);
        uint32_t expected[TRAFFIC_LANES];

        while (!evaluate_traffic(&program, expected)) {
            program = random_traffic(&dice);
        }
        spvb_words input = assemble_shown(traffic_as_text(&program));
        spvb_words output = compile_words(input, SPVB_OPTIMIZE_NOTHING);

        assert_line_count(disassemble(output), "OpCapability", 1);
        assert_same_words(compile_words(output, SPVB_OPTIMIZE_NOTHING), output);
        run(output, expected, "plain");
        run(compile_words(input, SPVB_OPTIMIZE_SPEED), expected, "optimized");
        release_test_memory();
    }
}

int main(int argument_count, char **arguments)
{
    return run_seeds(argument_count, arguments, 100, pointers_are_traced_and_reach_the_same_words);
}
