/* Creates and destroys the glue's handle, and resets it for each public call. */
#include "frontend-glue/context.h"

#include <stdlib.h>
#include <string.h>

static void note_exhaustion(void *owner)
{
    spvb_glue *glue = owner;

    glue->status = SPVB_ERROR_MEMORY;
}

spvb_glue *spvb_glue_create(void)
{
    spvb_glue *glue = calloc(1, sizeof *glue);

    if (glue) {
        glue->arena = (spvb_arena){.on_exhausted = note_exhaustion, .owner = glue};
        glue->optimized = glue->preprocessed = glue->disassembly = glue->plan_arena = glue->arena;
    }
    return glue;
}

void spvb_glue_destroy(spvb_glue *glue)
{
    if (!glue) {
        return;
    }
    spvb_glue_leave_glslang(glue);
    spvb_arena_release(&glue->arena);
    spvb_arena_release(&glue->optimized);
    spvb_arena_release(&glue->preprocessed);
    spvb_arena_release(&glue->disassembly);
    spvb_arena_release(&glue->plan_arena);
    free(glue);
}

bool spvb_glue_begin(spvb_glue *glue)
{
    if (!glue) {
        return false;
    }
    spvb_arena_release(&glue->arena);
    glue->status = SPVB_OK;
    glue->messages = (spvb_text){0};
    glue->call = (spvb_glue_call){0};
    return true;
}

spvb_status spvb_glue_status(const spvb_glue *glue)
{
    return glue ? glue->status : SPVB_ERROR_MEMORY;
}

void spvb_glue_announce(const spvb_glue *glue, const char *tool)
{
    if (glue->call.on_tool) {
        glue->call.on_tool(glue->call.tool_user, tool);
    }
}

const char *spvb_glue_copy_string(spvb_arena *arena, const char *string)
{
    const char *copy = spvb_arena_copy_string(arena, string, strlen(string));

    return copy ? copy : "";
}

const char *spvb_glue_target(spvb_glue *glue, const char *target_env)
{
    const char *name = target_env ? spvb_target_name(target_env) : NULL;

    if (!name) {
        spvb_glue_fail(glue, SPVB_ERROR_OPTION, "unknown target '%s'",
                       target_env ? target_env : "");
    }
    return name;
}
