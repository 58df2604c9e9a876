/* SPIRV-Tools' validator, and what its refusals mean. */
#include "frontend-glue/spirv_tools.h"

#include <ctype.h>
#include <string.h>

bool spvb_glue_has_validator(spvb_glue *glue)
{
    return !glue->call.validator_is_optional || !spvb_glue_why_tools_are_missing(glue);
}

bool spvb_glue_tools_target(spvb_glue *glue, const char *target_env, spv_target_env *target)
{
    const char *name = spvb_glue_target(glue, target_env);

    if (!name || !spvb_glue_load_tools(glue, "validation")) {
        return false;
    }
    name = strcmp(name, "opencl3.0") == 0 ? "opencl2.2" : name;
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

/* To quote the source of an error, the validator of 2026.4 reads debug info that it has not
 * checked, and aborts on a DebugSource that has no text. It looks only at the last import of the
 * set. So it gets a copy in which that is a second import, which nothing uses. */
static spvb_words with_idle_debug_import(spvb_arena *arena, spvb_words words)
{
    static const char prefix[] = "NonSemantic.Shader.DebugInfo.";
    const uint32_t *import = NULL;

    SPVB_EACH_IN_BINARY (words, instruction) {
        if (spvb_binary_opcode(instruction) == SpvOpMemoryModel) {
            break;
        }
        if (spvb_binary_opcode(instruction) == SpvOpExtInstImport &&
            strncmp(spvb_binary_string(arena, instruction, 2), prefix, strlen(prefix)) == 0) {
            import = instruction;
        }
    }
    if (!import) {
        return words;
    }

    spvb_patch patch = {.arena = arena, .source = words};
    uint32_t size = spvb_binary_size(import);
    spvb_patch_replace(&patch, import);
    spvb_patch_add(&patch, import, size);
    spvb_patch_add(&patch, (uint32_t[]){*import, words.data[SPVB_BOUND_WORD]}, 2);
    spvb_patch_add(&patch, import + 2, size - 2);
    words = spvb_patch_finish(&patch);
    if (!patch.has_failed) {
        patch.result.items[SPVB_BOUND_WORD]++;
    }
    return words;
}

/* How much the validator allows. Each allows all block layouts, and what those before it do. */
typedef enum leniency {
    CONSTANT_OFFSETS,
    VARIABLE_OFFSETS,
    BEFORE_LEGALIZATION,
} leniency;

static bool run_validator(spvb_glue *glue, spv_target_env target, spvb_words words,
                          leniency allowed, spv_diagnostic *diagnostic)
{
    const spvb_tools_library *tools = &glue->tools;
    spvb_words shown = with_idle_debug_import(&glue->arena, words);
    spv_context context = tools->ContextCreate(target);
    spv_validator_options options = tools->ValidatorOptionsCreate();
    spv_const_binary_t binary = {shown.data, shown.count};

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
    /* spvb has read the words already, so it is the validator that is too old. */
    bool is_valid =
        run_validator(glue, target, words, allowed, &diagnostic) ||
        (glue->call.validator_is_optional && diagnostic && is_past_grammar(diagnostic->error));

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
    bool is_valid = spvb_glue_tools_target(glue, target_env, &target) &&
                    (allowed == CONSTANT_OFFSETS ? run_validator(glue, target, words, allowed, NULL)
                                                 : check(glue, target, words, allowed));
    spvb_glue_announce(glue, NULL);
    return is_valid;
}

void spvb_glue_run_validator(spvb_glue *glue, const char *target_env, spvb_words words)
{
    validate(glue, target_env, words, VARIABLE_OFFSETS);
}

/* The validator counts instructions from 1. */
static spvb_position position_of_instruction(spvb_arena *arena, spvb_words words, size_t number)
{
    spvb_map strings = {0};
    const uint32_t *line = NULL;

    SPVB_EACH_IN_BINARY (words, each) {
        uint32_t opcode = spvb_binary_opcode(each);

        if (number-- == 0) {
            break;
        }
        if (opcode == SpvOpString) {
            spvb_map_set(arena, &strings, each[1], (uint32_t)(each - words.data));
        }
        line = opcode == SpvOpLine ? each : opcode == SpvOpFunctionEnd ? NULL : line;
    }
    uint32_t path = line ? spvb_map_get(&strings, line[1]) : 0;
    return path ? (spvb_position){.path = spvb_binary_string(arena, words.data + path, 2),
                                  .line = line[2]}
                : (spvb_position){0};
}

spvb_invalid spvb_glue_find_invalid(spvb_glue *glue, const char *target_env, spvb_words words)
{
    spv_target_env target = SPV_ENV_UNIVERSAL_1_0;
    spv_diagnostic diagnostic = NULL;
    spvb_invalid invalid = {0};

    spvb_glue_announce(glue, "SPIRV-Tools' validator");
    if (spvb_glue_tools_target(glue, target_env, &target)) {
        invalid.is_found = !run_validator(glue, target, words, VARIABLE_OFFSETS, &diagnostic);
    }
    if (diagnostic) {
        invalid.position = position_of_instruction(&glue->arena, words, diagnostic->position.index);
        glue->tools.DiagnosticDestroy(diagnostic);
    }
    spvb_glue_announce(glue, NULL);
    return invalid;
}

/* Without the validator there is no telling, and legalization does no harm. */
bool spvb_glue_is_legal(spvb_glue *glue, const char *target_env, spvb_words words)
{
    return spvb_glue_has_validator(glue) && validate(glue, target_env, words, CONSTANT_OFFSETS);
}

void spvb_glue_check_legalizable(spvb_glue *glue, const char *target_env, spvb_words words)
{
    validate(glue, target_env, words, BEFORE_LEGALIZATION);
}
