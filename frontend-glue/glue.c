/* The glue's life, and the status and messages of a call. */
#include "frontend-glue/context.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A longer line was made by a program, and would bury the message. */
    LONGEST_QUOTED_LINE = 240
};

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
        glue->preprocessed = glue->arena;
        glue->disassembly = glue->arena;
    }
    return glue;
}

void spvb_glue_destroy(spvb_glue *glue)
{
    if (!glue) {
        return;
    }
    spvb_glue_leave_libraries(glue);
    spvb_module_destroy(glue->mended);
    spvb_arena_release(&glue->arena);
    spvb_arena_release(&glue->preprocessed);
    spvb_arena_release(&glue->disassembly);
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
    glue->subject = NULL;
    return true;
}

spvb_status spvb_glue_status(const spvb_glue *glue)
{
    return glue ? glue->status : SPVB_ERROR_MEMORY;
}

const char *spvb_glue_messages(const spvb_glue *glue)
{
    if (spvb_glue_status(glue) == SPVB_ERROR_MEMORY) {
        return "out of memory\n";
    }
    return spvb_text_string(&glue->messages);
}

bool spvb_glue_fail(spvb_glue *glue, spvb_status status, const char *format, ...)
{
    va_list arguments;

    if (glue->status == SPVB_OK) {
        glue->status = status;
    }
    if (glue->subject) {
        spvb_text_print(&glue->arena, &glue->messages, "%s: error: ", glue->subject);
    }
    va_start(arguments, format);
    spvb_text_print_list(&glue->arena, &glue->messages, format, arguments);
    va_end(arguments);
    spvb_text_append(&glue->arena, &glue->messages, "\n", 1);
    return false;
}

static void quote_line(spvb_glue *glue, spvb_source_place place)
{
    const char *line = spvb_glue_find_line(place.file, place.line);
    size_t length = line ? strcspn(line, "\n") : 0;

    if (!length || length > LONGEST_QUOTED_LINE || place.column > length + 1) {
        return;
    }
    if (strstr(place.file->text.items, "#line")) {
        return; /* The number may be that of another line. */
    }
    spvb_text_print(&glue->arena, &glue->messages, "%.*s\n", (int)length, line);
    for (size_t i = 0; i + 1 < place.column; i++) {
        if (!spvb_glue_continues_character(line[i])) {
            spvb_text_append(&glue->arena, &glue->messages, line[i] == '\t' ? "\t" : " ", 1);
        }
    }
    spvb_text_append(&glue->arena, &glue->messages, "^\n", 2);
}

void spvb_glue_report(spvb_glue *glue, spvb_source_place place, bool is_error, const char *format,
                      ...)
{
    spvb_arena *arena = &glue->arena;
    bool has_column = place.line && place.column;
    va_list arguments;

    if (is_error && glue->status == SPVB_OK) {
        glue->status = SPVB_ERROR_SOURCE;
    }
    spvb_text_print(arena, &glue->messages, "%s:", place.file->name);
    if (place.line) {
        spvb_text_print(arena, &glue->messages, "%lu:", place.line);
    }
    if (has_column) {
        spvb_text_print(arena, &glue->messages, "%lu:", place.column);
    }
    spvb_text_print(arena, &glue->messages, " %s: ", is_error ? "error" : "warning");
    va_start(arguments, format);
    spvb_text_print_list(arena, &glue->messages, format, arguments);
    va_end(arguments);
    spvb_text_append(arena, &glue->messages, "\n", 1);
    if (has_column) {
        quote_line(glue, place);
    }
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

spvb_status spvb_glue_hand_over(const spvb_glue *glue, spvb_module **module)
{
    if (spvb_glue_status(glue) != SPVB_OK) {
        spvb_module_destroy(*module);
        *module = NULL;
    }
    return spvb_glue_status(glue);
}
