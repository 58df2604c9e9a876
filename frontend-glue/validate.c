/* SPIRV-Tools' validator, and what its refusals mean. */
#include "frontend-glue/spirv_tools.h"

#include <ctype.h>
#include <string.h>

bool spvb_glue_tools_target(spvb_glue *glue, const char *target_env, spv_target_env *target)
{
    const char *name = spvb_glue_target(glue, target_env);

    if (!name || !spvb_glue_load_tools(glue)) {
        return false;
    }
    return glue->tools.ParseTargetEnv(name, target) ||
           spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "SPIRV-Tools %s is too old for target '%s'",
                          glue->tools.SoftwareVersionString(), name);
}

/* Whether SPIRV-Tools met something newer than its grammar. Only the text of the message tells: it
 * starts with "Invalid", and has one of these phrases and then a number or "after". */
static bool is_past_grammar(const char *message)
{
    static const char *const signs[] = {
        "Invalid opcode: ",
        "Invalid extended instruction number: ",
        " operand: ",
        ": expected no more operands ",
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(signs); i++) {
        const char *sign = strstr(message, signs[i]);
        if (sign && strncmp(message, "Invalid ", strlen("Invalid ")) == 0) {
            const char *rest = sign + strlen(signs[i]);
            return isdigit((unsigned char)*rest) || strncmp(rest, "after", strlen("after")) == 0;
        }
    }
    return false;
}

void spvb_glue_explain(spvb_glue *glue, spvb_status status, spv_diagnostic diagnostic)
{
    const char *message = diagnostic ? diagnostic->error : "SPIRV-Tools gave no reason";
    int length = (int)strlen(message);

    while (length && isspace((unsigned char)message[length - 1])) {
        length--;
    }
    if (is_past_grammar(message)) {
        spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE,
                       "SPIRV-Tools %s is too old to read this module, or else the module is "
                       "corrupt: %.*s",
                       glue->tools.SoftwareVersionString(), length, message);
    } else {
        spvb_glue_fail(glue, status, "the module is not valid: %.*s", length, message);
    }
}

/* How much the validator allows. Each allows all block layouts, and what those before it do. */
typedef enum leniency {
    CONSTANT_OFFSETS,
    VARIABLE_OFFSETS,
    BEFORE_LEGALIZATION,
} leniency;

static bool run_validator(const spvb_tools_library *tools, spv_target_env target, spvb_words words,
                          leniency allowed, spv_diagnostic *diagnostic)
{
    spv_context context = tools->ContextCreate(target);
    spv_validator_options options = tools->ValidatorOptionsCreate();
    spv_const_binary_t binary = {words.data, words.count};

    tools->ValidatorOptionsSetRelaxBlockLayout(options, true);
    tools->ValidatorOptionsSetScalarBlockLayout(options, true);
    tools->ValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    tools->ValidatorOptionsSetUniformBufferStandardLayout(options, true);
    tools->ValidatorOptionsSetAllowOffsetTextureOperand(options, allowed >= VARIABLE_OFFSETS);
    tools->ValidatorOptionsSetBeforeHlslLegalization(options, allowed >= BEFORE_LEGALIZATION);
    spv_result_t result = tools->ValidateWithOptions(context, options, &binary, diagnostic);
    tools->ValidatorOptionsDestroy(options);
    tools->ContextDestroy(context);
    return result == SPV_SUCCESS;
}

static bool check(spvb_glue *glue, spv_target_env target, spvb_words words, leniency allowed)
{
    spv_diagnostic diagnostic = NULL;
    bool is_valid = run_validator(&glue->tools, target, words, allowed, &diagnostic);

    if (!is_valid) {
        spvb_glue_explain(glue, SPVB_ERROR_INVALID, diagnostic);
    }
    glue->tools.DiagnosticDestroy(diagnostic);
    return is_valid;
}

bool spvb_glue_check(spvb_glue *glue, spv_target_env target, spvb_words words)
{
    return check(glue, target, words, VARIABLE_OFFSETS);
}

/* With CONSTANT_OFFSETS it only asks, and invalid words are no error. */
static bool validate(spvb_glue *glue, const char *target_env, spvb_words words, leniency allowed)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    spvb_glue_announce(glue, "SPIRV-Tools' validator");
    bool is_valid =
        spvb_glue_tools_target(glue, target_env, &target) &&
        (allowed == CONSTANT_OFFSETS ? run_validator(&glue->tools, target, words, allowed, NULL)
                                     : check(glue, target, words, allowed));
    spvb_glue_announce(glue, NULL);
    return is_valid;
}

void spvb_glue_run_validator(spvb_glue *glue, const char *target_env, spvb_words words)
{
    validate(glue, target_env, words, VARIABLE_OFFSETS);
}

bool spvb_glue_is_legal(spvb_glue *glue, const char *target_env, spvb_words words)
{
    return validate(glue, target_env, words, CONSTANT_OFFSETS);
}

void spvb_glue_check_legalizable(spvb_glue *glue, const char *target_env, spvb_words words)
{
    validate(glue, target_env, words, BEFORE_LEGALIZATION);
}
