/* The loader of binaries, postprocess, the optimizer and serialize. */
#include "fuzz/target.h"

#include <spvb/glue.h>

/* The lowest byte of the header's generator word chooses the options, and the next the goals. */
enum {
    CHOICE_OFFSET = 8,
    KEEPS_EXTENSIONS = 1 << 3,
    DENIES_EXTENSIONS = 1 << 4,
};

static spvb_options options_of(uint8_t choice)
{
    static const char *const all[] = {"SPV_*", NULL};
    static const char *const targets[] = {NULL,        "vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4",
                                          "vulkan1.2", "vulkan1.3", "spv1.6",    "opencl2.2"};
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = targets[choice % SPVB_COUNT_OF(targets)];
    options.allow_extensions = choice & KEEPS_EXTENSIONS ? all : NULL;
    options.deny_extensions = choice & DENIES_EXTENSIONS ? all : NULL;
    return options;
}

/* Any mix of goals. A seed has 0 here, which gives the most usual. */
static unsigned goals_of(uint8_t choice)
{
    return (choice ^ SPVB_OPTIMIZE_SPEED) % (2 * SPVB_OPTIMIZE_PRESERVE_INTERFACE);
}

/* The optimizer must survive any input. From a valid one it must give valid output, or meet a
 * limit. */
static void try_optimizer(spvb_module *module, spvb_words words, unsigned goals)
{
    spvb_glue *glue = spvb_glue_create();
    const char *target = spvb_module_target(module);
    bool was_valid = spvb_glue_validate(glue, target, words) == SPVB_OK;

    spvb_optimize(module, goals);
    spvb_status status = spvb_serialize(module, &words);
    require(status != SPVB_ERROR_MEMORY, "the optimizer needs little memory",
            spvb_error_message(module));
    require(status != SPVB_ERROR_INTERNAL, "the optimizer has no internal error",
            spvb_error_message(module));
    if (was_valid) {
        require(status == SPVB_OK || status == SPVB_ERROR_LIMIT, "a valid module is optimized",
                spvb_error_message(module));
        bool is_valid = status != SPVB_OK || spvb_glue_validate(glue, target, words) == SPVB_OK;
        require(is_valid, "an optimized module is valid", spvb_glue_messages(glue));
    }
    spvb_glue_destroy(glue);
}

void try_input(spvb_arena *arena, const char *bytes, size_t size)
{
    (void)arena;
    uint8_t choice = size > CHOICE_OFFSET ? (uint8_t)bytes[CHOICE_OFFSET] : 0;
    spvb_options options = options_of(choice);
    spvb_module *module = spvb_module_load(bytes, size, &options);
    spvb_words words;
    spvb_status status = spvb_finish(module, &words);
    const char *message = spvb_error_message(module);

    require(status != SPVB_ERROR_INTERNAL, "there is no internal error", message);
    require(status != SPVB_ERROR_MEMORY, "a small binary needs little memory", message);
    require(!*message == (status == SPVB_OK), "a failure, and only that, has a message", message);
    if (status == SPVB_OK) {
        spvb_module *again = spvb_module_load(words.data, words.count * sizeof(uint32_t), NULL);

        require(spvb_error(again) == SPVB_OK, "the output loads", spvb_error_message(again));
        spvb_module_destroy(again);
        try_optimizer(module, words, goals_of((uint8_t)bytes[CHOICE_OFFSET + 1]));
    }
    spvb_module_destroy(module);
}
