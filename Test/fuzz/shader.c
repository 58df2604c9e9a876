#include "fuzz/shader.h"

#include "platform/files.h"

#include <string.h>

typedef struct slice {
    const char *bytes;
    size_t size;
} slice;

/* Those that change the code the most. Other bytes, such as a newline, choose none. */
static const char *const chosen_flags[] = {
    "-Zi",
    "-fspv-debug=vulkan-with-source",
    "-enable-16bit-types",
    "-Zpr",
    "-HV 2018",
    "-HV 202x",
    "-fspv-reflect",
    "-fspv-flatten-resource-arrays",
    "-fvk-use-dx-layout",
    "-fvk-use-scalar-layout",
    "-fspv-target-env=vulkan1.0",
    "-fspv-target-env=vulkan1.3",
    "-T lib_6_8",
    "-T vs_6_8",
    "-T ps_6_8",
    "-T cs_6_8",
};

/* Takes what stands before the separator, and the separator, off the front. */
static slice take_until(slice *rest, char separator)
{
    const char *end = memchr(rest->bytes, separator, rest->size);
    slice taken = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    size_t used = taken.size + (end != NULL);

    *rest = (slice){rest->bytes + used, rest->size - used};
    return taken;
}

static void add_words(spvb_arena *arena, spvb_string_array *words, slice line)
{
    while (line.size) {
        slice word = take_until(&line, ' ');
        if (word.size) {
            SPVB_PUSH(arena, words, spvb_arena_copy_string(arena, word.bytes, word.size));
        }
    }
}

static bool read_header(void *user, const char *path, const char **text, size_t *size)
{
    const slice *header = user;

    *text = header->bytes;
    *size = header->size;
    return *path && path[strlen(path) - 1] == 'h';
}

spvb_shader shader_of_input(spvb_arena *arena, const char *bytes, size_t size)
{
    spvb_shader shader = SPVB_SHADER_INIT;
    spvb_string_array flags = {0};
    slice *rest = SPVB_NEW(arena, slice, 1);
    size_t choice = size ? (uint8_t)bytes[size - 1] : 0;

    *rest = (slice){bytes, size - (size > 0)};
    add_words(arena, &flags, take_until(rest, '\n'));
    if (choice >= 128) {
        const char *flag = chosen_flags[choice % SPVB_COUNT_OF(chosen_flags)];
        add_words(arena, &flags, (slice){flag, strlen(flag)});
    }
    SPVB_PUSH(arena, &flags, NULL);

    slice source = take_until(rest, '\f');
    shader.name = "main.hlsl";
    shader.text = spvb_arena_copy(arena, source.bytes, source.size, 1);
    shader.text_size = source.size;
    shader.hlsl_flags = flags.items;
    shader.read_include = read_header;
    shader.include_user = rest;
    return shader;
}

void require_clear_outcome(const spvb_hlsl_result *result)
{
    spvb_status status = spvb_hlsl_status(result);
    const char *messages = spvb_hlsl_messages(result);
    bool has_error = false;

    for (size_t i = 0; spvb_hlsl_diagnostic(result, i); i++) {
        has_error |= spvb_hlsl_diagnostic(result, i)->severity == SPVB_SEVERITY_ERROR;
    }
    require(status != SPVB_ERROR_INTERNAL, "there is no internal error", messages);
    require(status != SPVB_ERROR_MEMORY, "a small source needs little memory", messages);
    require(has_error == (status != SPVB_OK), "a failure, and only that, has an error", messages);
}
