#include "frontend-glue/optimizer/inlining.h"

#include "support/binary.h"
#include "support/limits.h"
#include "support/map.h"

enum {
    /* Words of OpEntryPoint, OpFunction and OpFunctionCall. */
    ENTRY_FUNCTION_WORD = 2,
    ENTRY_NAME_WORD = 3,
    RESULT_WORD = 2,
    CONTROL_WORD = 3,
    CALLEE_WORD = 3,
};

/* A function while it is measured. Calls may go deeper than the stack would. */
typedef struct function {
    const uint32_t *next;
    struct function *caller;
    size_t size; /* In instructions, with those of its callees. */
    bool is_started;
    bool is_never_inlined;
} function;

static bool is_whole(const uint32_t *instruction, SpvOp opcode)
{
    return spvb_binary_opcode(instruction) == opcode && spvb_binary_size(instruction) > CALLEE_WORD;
}

static spvb_map find_functions(spvb_arena *arena, spvb_words words)
{
    spvb_map functions = {0};

    SPVB_EACH_IN_BINARY (words, start) {
        function *found = is_whole(start, SpvOpFunction) ? SPVB_NEW(arena, function, 1) : NULL;
        if (found) {
            found->next = spvb_binary_next(words, start);
            found->is_never_inlined = start[CONTROL_WORD] & SpvFunctionControlDontInlineMask;
            spvb_map_set_pointer(arena, &functions, start[RESULT_WORD], found);
        }
    }
    return functions;
}

static function *inlined_by(const spvb_map *functions, const uint32_t *instruction)
{
    function *callee = is_whole(instruction, SpvOpFunctionCall)
                           ? spvb_map_get_pointer(functions, instruction[CALLEE_WORD])
                           : NULL;

    return callee && !callee->is_never_inlined ? callee : NULL;
}

/* Stops as soon as any function is larger than `most`. */
static bool stays_within(const spvb_map *functions, spvb_words words, function *open, size_t most)
{
    while (open && open->size <= most) {
        open->is_started = true;
        if (!open->next || spvb_binary_opcode(open->next) == SpvOpFunctionEnd) {
            open = open->caller;
            continue;
        }
        function *callee = inlined_by(functions, open->next);
        if (callee && !callee->is_started) {
            callee->caller = open;
            open = callee;
        } else {
            open->size += callee ? callee->size : 1;
            open->next = spvb_binary_next(words, open->next);
        }
    }
    return !open;
}

static size_t count_instructions(spvb_words words)
{
    size_t count = 0;

    SPVB_EACH_IN_BINARY (words, instruction) {
        count++;
    }
    return count;
}

bool spvb_glue_check_inlining(spvb_glue *glue, spvb_words words)
{
    spvb_map functions = find_functions(&glue->arena, words);
    size_t most = count_instructions(words) + SPVB_LIMIT_INLINED_INSTRUCTIONS;

    SPVB_EACH_IN_BINARY (words, entry) {
        function *root = is_whole(entry, SpvOpEntryPoint)
                             ? spvb_map_get_pointer(&functions, entry[ENTRY_FUNCTION_WORD])
                             : NULL;
        if (root && !root->is_started && !stays_within(&functions, words, root, most)) {
            return spvb_glue_fail(glue, SPVB_ERROR_LIMIT,
                                  "inlining for the optimizer would grow '%s' past the limit of %u "
                                  "instructions",
                                  spvb_binary_string(&glue->arena, entry, ENTRY_NAME_WORD),
                                  SPVB_LIMIT_INLINED_INSTRUCTIONS);
        }
    }
    return glue->status == SPVB_OK;
}
