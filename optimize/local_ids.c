/* Checks that no id of a function's body is used outside of that body. The optimizer replaces and
 * removes whole bodies, and would leave such a use without a definition. */
#include "optimize/optimize.h"

#include "builder/core/operands.h"

typedef struct scopes {
    spvb_module *module;
    spvb_id *owners; /* By id: the function whose body defines it, or 0. */
    spvb_id function;
} scopes;

static bool is_foreign(const scopes *state, uint32_t word)
{
    return word < state->module->definitions.count && state->owners[word] &&
           state->owners[word] != state->function;
}

static bool is_target(const spvb_instruction *user, uint32_t index)
{
    bool is_group = user->opcode == SpvOpGroupDecorate || user->opcode == SpvOpGroupMemberDecorate;

    return is_group ? index > 0 : index == 0 && spvb_is_annotation(user);
}

/* The grammar is asked only if some word looks like such an id. An annotation goes with its target.
 */
static bool uses_foreign_id(const scopes *state, spvb_instruction *user)
{
    bool is_suspect = false;

    for (uint32_t i = 0; i < user->count; i++) {
        is_suspect |= is_foreign(state, user->operands[i]);
    }
    if (is_suspect) {
        SPVB_EACH_ID (state->module, user, operand) {
            if (is_foreign(state, *operand.word) && !is_target(user, operand.index)) {
                return true;
            }
        }
    }
    return is_foreign(state, user->type);
}

/* An id that has no definition may be the result of an unknown instruction. It counts as that of
 * the first one that has it among its words. */
static void claim_unknown_results(scopes *state, bool *is_claimed)
{
    spvb_module *module = state->module;

    SPVB_EACH_IN_MODULE (module, each) {
        if (each->opcode == SpvOpFunction || each->opcode == SpvOpFunctionEnd) {
            state->function = each->result;
        }
        for (uint32_t i = 0; i < each->count && !spvb_grammar_opcode(each->opcode); i++) {
            uint32_t word = each->operands[i];
            if (word < module->definitions.count && !spvb_lookup(module, word)->result &&
                !is_claimed[word]) {
                is_claimed[word] = true;
                state->owners[word] = state->function;
            }
        }
    }
}

bool spvb_are_ids_local(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    scopes state = {module, .owners = SPVB_ID_TABLE(pass, spvb_id)};
    bool has_unknown_code = false;

    SPVB_EACH_FUNCTION (module, function) {
        SPVB_EACH_IN_FUNCTION (module, function, each) {
            state.owners[each->result] = function->result;
            has_unknown_code |= !each->result && !spvb_grammar_opcode(each->opcode);
        }
    }
    if (has_unknown_code) {
        claim_unknown_results(&state, SPVB_ID_TABLE(pass, bool));
    }
    state.owners[SPVB_NO_ID] = SPVB_NO_ID;
    SPVB_EACH_IN_MODULE (module, each) {
        if (uses_foreign_id(&state, each)) {
            return false;
        }
        if (each->opcode == SpvOpFunction || each->opcode == SpvOpFunctionEnd) {
            state.function = each->result;
        }
    }
    return true;
}
