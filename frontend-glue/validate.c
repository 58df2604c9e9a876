/* SPIRV-Tools' validator, and what its refusals mean. */
#include "frontend-glue/context.h"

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

/* Whether the parser of SPIRV-Tools met something that its grammar lacks. Its status does not tell
 * that from other faults, so its words have to. */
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

/* What a device may have beyond Vulkan 1.0. Bits. */
enum {
    RELAXED_LAYOUT = 1 << 0,
    SCALAR_LAYOUT = 1 << 1,
    ANY_TEXEL_OFFSET = 1 << 2,
    ANY_LAYOUT = RELAXED_LAYOUT | SCALAR_LAYOUT,
};

static bool run_validator(const spvb_tools_library *tools, spv_target_env target, spvb_words words,
                          unsigned features, spv_diagnostic *diagnostic)
{
    spv_context context = tools->ContextCreate(target);
    spv_validator_options options = tools->ValidatorOptionsCreate();
    spv_const_binary_t binary = {words.data, words.count};

    tools->ValidatorOptionsSetRelaxBlockLayout(options, features & RELAXED_LAYOUT);
    tools->ValidatorOptionsSetScalarBlockLayout(options, features & SCALAR_LAYOUT);
    tools->ValidatorOptionsSetWorkgroupScalarBlockLayout(options, features & SCALAR_LAYOUT);
    tools->ValidatorOptionsSetUniformBufferStandardLayout(options, features & SCALAR_LAYOUT);
    tools->ValidatorOptionsSetAllowOffsetTextureOperand(options, features & ANY_TEXEL_OFFSET);
    spv_result_t result = tools->ValidateWithOptions(context, options, &binary, diagnostic);
    tools->ValidatorOptionsDestroy(options);
    tools->ContextDestroy(context);
    return result == SPV_SUCCESS;
}

bool spvb_glue_is_legal(const spvb_glue *glue, spv_target_env target, spvb_words words)
{
    return run_validator(&glue->tools, target, words, ANY_LAYOUT, NULL);
}

bool spvb_glue_check(spvb_glue *glue, spv_target_env target, spvb_words words)
{
    spv_diagnostic diagnostic = NULL;
    bool is_valid =
        run_validator(&glue->tools, target, words, ANY_LAYOUT | ANY_TEXEL_OFFSET, &diagnostic);

    if (!is_valid) {
        spvb_glue_explain(glue, SPVB_ERROR_INVALID, diagnostic);
    }
    glue->tools.DiagnosticDestroy(diagnostic);
    return is_valid;
}

spvb_status spvb_glue_validate(spvb_glue *glue, const char *target_env, spvb_words words)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;

    if (spvb_glue_begin(glue) && spvb_glue_tools_target(glue, target_env, &target)) {
        spvb_glue_check(glue, target, words);
    }
    return spvb_glue_status(glue);
}

/* It has a glue of its own, since it is asked in the middle of another's call. */
bool spvb_glue_needs_scalar_layout(spvb_module *module, bool relaxes_vectors)
{
    spvb_glue *glue = spvb_glue_create();
    const char *target_env = spvb_module_target(module);
    unsigned features = ANY_TEXEL_OFFSET | (relaxes_vectors ? RELAXED_LAYOUT : 0);
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;
    spvb_words words = {0};

    bool is_valid = spvb_serialize(module, &words) == SPVB_OK &&
                    spvb_glue_optimize(glue, target_env, SPVB_OPTIMIZE_SPEED, &words) == SPVB_OK &&
                    spvb_glue_tools_target(glue, target_env, &target) &&
                    run_validator(&glue->tools, target, words, features, NULL);
    spvb_glue_destroy(glue);
    return !is_valid;
}
