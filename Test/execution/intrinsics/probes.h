/* Runs many HLSL expressions in one shader, and compares each with the value that C gives it.
 *
 *     static probe_list roots(double a) { return PROBES({"sqrt(a)", {sqrt(a)}}, ...); }
 *
 * Such a table is called once for each invocation, with the inputs that it gets from a buffer. */
#ifndef SPVB_TEST_EXECUTION_INTRINSICS_PROBES_H
#define SPVB_TEST_EXECUTION_INTRINSICS_PROBES_H

#include "frontend-hlsl/check/types.h"
#include "harness/gpu.h"
#include "harness/program.h"
#include "harness/spirv.h"

/* A scalar or a vector in HLSL, and its lanes. Those that it lacks are 0. */
typedef struct probe {
    const char *code;
    double expected[4];
} probe;

typedef SPVB_ARRAY(probe) probe_list;

probe_list copy_probes(const probe *probes, size_t count);
void append_probes(probe_list *list, probe_list more);

#define PROBES(...)                                                                                \
    copy_probes((const probe[]){__VA_ARGS__}, sizeof((const probe[]){__VA_ARGS__}) / sizeof(probe))

typedef struct scalar_type {
    const char *name;
    hlsl_family family;
    uint32_t bits;
} scalar_type;

extern const scalar_type real_types[3];
extern const scalar_type integer_types[6];

/* What an integer becomes as a `type`, and then as an int64_t. A float keeps it. */
int64_t wrapped(const scalar_type *type, uint64_t bits);
int64_t lesser(const scalar_type *type, int64_t a, int64_t b);
int64_t greater(const scalar_type *type, int64_t a, int64_t b);

typedef struct batch {
    /* The shader. It says PROBES where they are evaluated in order, and there `id` numbers the
     * invocation. Set 0, binding 0 is taken. */
    const char *source;
    /* If not NULL, it is the source's S, and the calls count as tests for its family. */
    const scalar_type *type;
    /* If not NULL, a macro of the source that each probe is passed through. */
    const char *macro;
    /* For each invocation, all with the same code. Those past the last are empty. */
    probe_list probes[GPU_SUBGROUP_SIZE];
    /* Relative, or for values below 1 absolute. */
    double tolerance;
    gpu_inputs inputs;
    /* Gets a library of the source's entry points. NULL dispatches one workgroup of the first. */
    void (*run)(spvb_words library, gpu_inputs inputs);
} batch;

void check_batch(const batch *job);

/* A read-only storage buffer at set 0, binding 1. */
gpu_inputs input_buffer(const void *data, size_t size);

/* Compiles the entry points of a source as one library, and notes its calls. */
spvb_words compile_library(const char *source, const scalar_type *type);

/* The errors and warnings of such a compile, in this process. */
const char *messages_of(const char *source);

/* A batch's `run` for the vertex shader `corner`, which gets three vertices, and `pixel`. */
void draw_one_pixel(spvb_words library, gpu_inputs inputs);

/* Notes that the intrinsics and methods that `source` calls have a test. `type` may be NULL. */
void note_calls(const char *source, const scalar_type *type);

/* The groups of tests. Each returns how many failed. */
int test_atomics(void);
int test_bits(void);
int test_buffers(void);
int test_coverage(void);
int test_maths(void);
int test_patterns(void);
int test_rays(void);
int test_stages(void);
int test_textures(void);
int test_waves(void);

#endif
