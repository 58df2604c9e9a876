/* Parameters and calls. A reference that does not stay a parameter becomes one for each integer of
 * its encoding, which for a whole variable is none. A result becomes a handle. */
#include "postprocess/tracing/lowering.h"

static void replace_parameter(spvb_tracing *job, spvb_instruction *parameter, spvb_fact *fact,
                              spvb_word_array *signature)
{
    spvb_module *module = job->module;
    spvb_encoding encoding = spvb_encoding_for(job, fact->value.set, parameter->result);

    for (uint32_t i = 0; i < encoding.count; i++) {
        if (encoding.values[i]) {
            spvb_id word = spvb_word_type(module);
            encoding.values[i] = spvb_code(module, SpvOpFunctionParameter, word, SPVB_NO_WORDS);
            SPVB_PUSH(job->arena, signature, word);
        }
    }
    spvb_set_choice(job, fact, spvb_decode(job, fact->value.set, encoding));
    spvb_remove(module, parameter);
    spvb_note_change(job->pass, "parameters replaced");
}

static void lower_parameter(spvb_tracing *job, spvb_instruction *parameter,
                            spvb_word_array *signature)
{
    spvb_fact *fact = spvb_current_fact(job, parameter->result);

    spvb_work_on(job->module, parameter);
    if (fact && fact->is_traced) {
        replace_parameter(job, parameter, fact, signature);
        return;
    }
    if (fact && spvb_is_reference(job->tracer, parameter->type)) {
        spvb_candidates itself = fact->value.set;
        spvb_set_choice(job, fact, spvb_decode(job, itself, spvb_encoding_for(job, itself, 0)));
    }
    parameter->type = spvb_kept_type(job, parameter->type);
    SPVB_PUSH(job->arena, signature, parameter->type);
}

void spvb_lower_signature(spvb_tracing *job)
{
    spvb_module *module = job->module;
    spvb_instruction *function = job->current->function;
    spvb_word_array signature = {0};

    function->type = spvb_lowered_type(job, function->type);
    SPVB_PUSH(job->arena, &signature, function->type);
    SPVB_EACH_IN_FUNCTION (module, function, each) {
        if (each->opcode == SpvOpLabel) {
            break;
        }
        if (each->opcode == SpvOpFunctionParameter) {
            lower_parameter(job, each, &signature);
        }
    }
    if (signature.count > 1 + SPVB_LIMIT_PARAMETERS) {
        spvb_fail_at(module, SPVB_ERROR_LIMIT, function,
                     "needs more than the limit of %u parameters for the indices of its pointers "
                     "and resources; pass them in a struct",
                     SPVB_LIMIT_PARAMETERS);
    }
    function->operands[1] =
        spvb_declare(module, SpvOpTypeFunction, SPVB_NO_ID, SPVB_WORDS_OF(signature));
}

static void pass_encoded(spvb_tracing *job, spvb_id argument, const spvb_fact *parameter,
                         spvb_word_array *operands)
{
    spvb_encoding encoding = spvb_encoding_for(job, parameter->value.set, argument);

    spvb_encode(job, spvb_choice_of(job, argument), encoding);
    for (uint32_t i = 0; i < encoding.count; i++) {
        if (encoding.values[i]) {
            SPVB_PUSH(job->arena, operands, encoding.values[i]);
        }
    }
}

void spvb_lower_call(spvb_tracing *job, spvb_instruction *call, const spvb_fact *fact)
{
    const spvb_specialization *callee = fact->callee;
    const spvb_fact *parameter = callee->facts;
    const spvb_fact *end = parameter + callee->routine->parameter_count;
    spvb_word_array operands = {0};

    SPVB_PUSH(job->arena, &operands, callee->function->result);
    for (uint32_t i = 1; i < call->count; i++) {
        bool has_node = parameter < end && parameter->node->position == i - 1;

        if (has_node && parameter->is_traced) {
            pass_encoded(job, call->operands[i], parameter, &operands);
        } else {
            SPVB_PUSH(job->arena, &operands, call->operands[i]);
        }
        parameter += has_node;
    }
    job->module->cursor = spvb_rewrite(job->module, call, SpvOpFunctionCall,
                                       spvb_lowered_type(job, call->type), SPVB_WORDS_OF(operands));
}
