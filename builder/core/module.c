/* A module's creation, options, errors and end. */
#include "builder/core/module.h"

#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "builder/core/positions.h"
#include "support/sized.h"

#include <stdio.h>
#include <string.h>

static void append(char *text, const char *more)
{
    strncat(text, more, SPVB_MESSAGE_SIZE - 1 - strlen(text));
}

/* `subject` is NULL if the format is a whole sentence. */
SPVB_PRINTF(4, 0)
static void record_error(spvb_module *module, spvb_status status, const char *subject,
                         const char *format, va_list arguments)
{
    char text[SPVB_MESSAGE_SIZE];

    vsnprintf(text, sizeof text, format, arguments);
    module->status = status;
    if (module->activity) {
        append(module->message, module->activity);
        append(module->message, ": ");
    }
    if (subject) {
        append(module->message, subject);
        append(module->message, " ");
        append(module->reason, "this ");
    }
    append(module->message, text);
    append(module->reason, text);
}

spvb_id spvb_fail(spvb_module *module, spvb_status status, const char *format, ...)
{
    if (module->status == SPVB_OK) {
        va_list arguments;

        spvb_locate_error(module, NULL);
        va_start(arguments, format);
        record_error(module, status, NULL, format, arguments);
        va_end(arguments);
    }
    if (module->escape) {
        longjmp(*module->escape, 1);
    }
    return SPVB_NO_ID;
}

void spvb_fail_at(spvb_module *module, spvb_status status, const spvb_instruction *instruction,
                  const char *predicate, ...)
{
    if (module->status == SPVB_OK) {
        spvb_short_text subject =
            instruction ? spvb_describe(module, instruction) : (spvb_short_text){"the module"};
        va_list arguments;

        spvb_locate_error(module, instruction);
        va_start(arguments, predicate);
        record_error(module, status, subject.text, predicate, arguments);
        va_end(arguments);
    }
    if (module->escape) {
        longjmp(*module->escape, 1);
    }
}

spvb_short_text spvb_describe(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_short_text description = spvb_opcode_name(instruction->opcode);
    size_t used = strlen(description.text);
    char *end = description.text + used;
    const char *name = spvb_find_name(module, instruction->result, SPVB_NO_MEMBER);

    if (instruction->result && name && *name) {
        snprintf(end, sizeof description.text - used, " %%%u \"%.40s\"", instruction->result, name);
    } else if (instruction->result) {
        snprintf(end, sizeof description.text - used, " %%%u", instruction->result);
    }
    return description;
}

static void run_out_of_memory(void *module)
{
    spvb_fail(module, SPVB_ERROR_MEMORY, "out of memory");
}

static const char *copy_string(spvb_module *module, const char *string)
{
    return string ? spvb_arena_copy_string(&module->arena, string, strlen(string)) : NULL;
}

/* The copy is a list even if the original is NULL. */
static const char **copy_list(spvb_module *module, const char *const *list)
{
    size_t count = 0;

    while (list && list[count]) {
        count++;
    }
    const char **copy = SPVB_NEW(&module->arena, const char *, count + 1);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = copy_string(module, list[i]);
    }
    return copy;
}

static void take_options(spvb_module *module, const spvb_options *options)
{
    module->has_chosen_target = options->target_env != NULL;
    module->target = spvb_find_target(options->target_env ? options->target_env : "vulkan1.0");
    if (!module->target) {
        spvb_fail(module, SPVB_ERROR_OPTION, "'%s' is not a target environment",
                  options->target_env);
        return;
    }
    module->version = module->target->version;
    module->wants_vulkan_memory_model = options->vulkan_memory_model;
    module->preserves_bindings = options->preserve_bindings;
    module->passes = copy_string(module, options->passes);
    module->allowed_extensions = copy_list(module, options->allow_extensions);
    module->denied_extensions = copy_list(module, options->deny_extensions);
    if (options->only_extensions) {
        module->only_extensions = copy_list(module, options->only_extensions);
    }
}

void spvb_admit_extension(spvb_module *module, const char *extension)
{
    if (!spvb_enter(module, __func__) || !module->only_extensions) {
        return;
    }
    if (!extension) {
        spvb_fail(module, SPVB_ERROR_USAGE, "`extension` is NULL");
        return;
    }
    size_t count = 0;
    for (; module->only_extensions[count]; count++) {
        if (strcmp(module->only_extensions[count], extension) == 0) {
            return;
        }
    }
    const char **longer = SPVB_NEW(&module->arena, const char *, count + 2);
    if (longer) {
        memcpy((void *)longer, (const void *)module->only_extensions, count * sizeof *longer);
        longer[count] = copy_string(module, extension);
        module->only_extensions = longer;
    }
}

spvb_module *spvb_module_create(const spvb_options *options)
{
    spvb_options known;

    spvb_widen(&known, sizeof known, options);
    spvb_arena arena = {.allocator = known.allocator ? *known.allocator : (spvb_allocator){0}};
    spvb_module *module = SPVB_NEW(&arena, spvb_module, 1);

    if (!module) {
        return NULL;
    }
    module->arena = arena;
    module->arena.on_exhausted = run_out_of_memory;
    module->arena.owner = module;
    if (options && !known.size) {
        spvb_fail(module, SPVB_ERROR_OPTION, "the options must start from SPVB_OPTIONS_INIT");
    } else if (spvb_start_instructions(module)) {
        take_options(module, &known);
    }
    return module;
}

void spvb_module_destroy(spvb_module *module)
{
    if (module) {
        /* The module is in its own arena. */
        spvb_arena arena = module->arena;
        spvb_arena_release(&arena);
    }
}

spvb_status spvb_error(const spvb_module *module)
{
    return module ? module->status : SPVB_ERROR_MEMORY;
}

const char *spvb_error_message(const spvb_module *module)
{
    return module ? module->message : "out of memory";
}

const char *spvb_error_reason(const spvb_module *module)
{
    return module ? module->reason : "out of memory";
}

const char *spvb_module_target(const spvb_module *module)
{
    return spvb_failed(module) ? NULL : module->target->name;
}
