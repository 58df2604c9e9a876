/* Sets the cap while a tool runs, and arranges for a message if it crashes or is stopped. A child
 * process only names the tool to its parent, which prints that. A process without such a parent
 * formats the messages beforehand, since a signal handler cannot. */
#include "cli/supervise.h"

#include "cli/cap.h"

#if SPVB_GLUE

static const char *cap_message(spvb_arena *arena, const char *input_name, const char *tool,
                               int status)
{
    spvb_crash stop = {.ending.status = status, .tool = tool};

    return format_text(arena, "%s: error: %s\n", input_name, describe_crash(arena, &stop));
}

static void supervise_self(const invocation *call, const char *input_name, const char *tool)
{
    spvb_arena *arena = call->arena;

    spvb_cap_lift(); /* Ends the cap of the tool before. */
    spvb_process_explain_crash(
        tool ? format_text(arena, "%s: error: %s crashed on this file\n", input_name, tool) : NULL);
    if (tool && !call->options->has_no_cap) {
        spvb_cap_set(tool_cap(), cap_message(arena, input_name, tool, SPVB_EXIT_PAST_TIME),
                     cap_message(arena, input_name, tool, SPVB_EXIT_PAST_MEMORY));
    }
}

static void supervise_child(const invocation *call, spvb_worker *worker, const char *tool)
{
    spvb_cap_lift();
    spvb_worker_set_tool(worker, tool);
    if (tool && !call->options->has_no_cap) {
        spvb_cap_set(tool_cap(), NULL, NULL);
    }
}

/* A cap holds for a whole process, so a worker thread gets none. The only tool that runs on a
 * thread is the assembler. */
void supervise(const invocation *call, spvb_worker *worker, const char *input_name,
               bool is_unwatched, const char *tool)
{
    if (is_unwatched) {
        supervise_self(call, input_name, tool);
    } else if (spvb_worker_is_process(worker)) {
        supervise_child(call, worker, tool);
    }
}

#else

/* A build without the glue has no cap, and no child processes. */
void supervise(const invocation *call, spvb_worker *worker, const char *input_name,
               bool is_unwatched, const char *tool)
{
    (void)call, (void)worker, (void)input_name, (void)is_unwatched, (void)tool;
}

#endif
