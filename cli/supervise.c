#include "cli/supervise.h"

#include "platform/cap.h"

void supervise(const invocation *call, spvb_worker *worker, const char *input_name,
               bool is_unwatched, const char *tool)
{
    spvb_worker_blame(worker, tool);
#if SPVB_GLUE
    spvb_crash stop = {.ending.status = SPVB_EXIT_PAST_CAP, .culprit = tool};
    spvb_arena *arena = call->arena;

    spvb_cap_lift();
    if (is_unwatched) {
        spvb_process_explain_crash(
            tool ? format_text(arena, "%s: error: %s crashed on this file\n", input_name, tool)
                 : NULL);
    }
    if (tool && !strstr(tool, "assembler") && !call->options->lifts_cap) {
        spvb_cap_set((spvb_cap){256 << 10, true},
                     is_unwatched ? format_text(arena, "%s: error: %s\n", input_name,
                                                describe_crash(arena, &stop))
                                  : NULL);
    }
#else
    (void)call, (void)input_name, (void)is_unwatched;
#endif
}
