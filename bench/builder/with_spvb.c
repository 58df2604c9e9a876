/* The workload through spvb's upper layer. */
#include "workload.h"

#include <spvb/spvb.h>
#include <stdlib.h>

static void build_unit(spvb_module *m, workload *work, spvb_id f32, const spvb_place *v)
{
    spvb_id a = spvb_load(m, v[0]);
    spvb_id b = spvb_load(m, v[1]);
    spvb_id c = spvb_add(m, a, b);
    spvb_id d = spvb_multiply(m, c, spvb_constant_float(m, f32, next_constant(work)));
    spvb_id e = spvb_subtract(m, d, a);
    spvb_store(m, v[2], e);
    spvb_id f = spvb_load(m, v[3]);

    spvb_if(m, spvb_less(m, f, e));
    spvb_store(m, v[0], spvb_multiply(m, e, spvb_constant_float(m, f32, next_constant(work))));
    spvb_else(m);
    spvb_store(m, v[1], spvb_multiply(m, spvb_add(m, e, b), f));
    spvb_end_if(m);
}

static spvb_id build_function(spvb_module *m, workload *work)
{
    spvb_id f32 = spvb_type_float(m, 32);
    spvb_id function = spvb_function(m, NULL, spvb_type_void(m), NULL, 0);
    spvb_place variables[VARIABLES_PER_FUNCTION];

    spvb_function_begin(m, function);
    for (int i = 0; i < VARIABLES_PER_FUNCTION; i++) {
        variables[i] = spvb_variable(m, NULL, SpvStorageClassFunction, f32, SPVB_NO_ID);
    }
    for (int unit = 0; unit < UNITS_PER_FUNCTION; unit++) {
        build_unit(m, work, f32, variables);
    }
    spvb_function_end(m);
    return function;
}

size_t build_module(workload *work)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words words;

    options.target_env = "vulkan1.1";
    spvb_module *m = spvb_module_create(&options);
    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    for (uint32_t i = 0; i < work->function_count; i++) {
        spvb_call(m, build_function(m, work), NULL, 0);
    }
    spvb_function_end(m);

    if (spvb_finish(m, &words) != SPVB_OK) {
        fprintf(stderr, "%s\n", spvb_error_message(m));
        exit(EXIT_FAILURE);
    }
    if (work->output) {
        fwrite(words.data, sizeof *words.data, words.count, work->output);
    }
    spvb_module_destroy(m);
    return words.count;
}
