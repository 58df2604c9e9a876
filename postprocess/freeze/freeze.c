/* The pass `freeze`.
 *
 * Rule: OpFreezeKHR and OpPoisonKHR exist only in SPV_KHR_poison_freeze. With that extension on,
 * this pass declares all that they need. With it off, poison becomes zero and a freeze its operand,
 * and code that relied on the mode ArithmeticPoisonKHR gets guards.
 * Needs: nothing.
 * Keeps: blocks and their order.
 * Leaves to later passes: nulls and selects of any type. */
#include "analysis/effects.h"
#include "postprocess/extensions.h"
#include "postprocess/freeze/guards.h"

static const char extension[] = "SPV_KHR_poison_freeze";

typedef struct lowering {
    spvb_pass *pass;
    spvb_module *module;
    spvb_map nullable; /* A type -> 1 if it has no null constant and 2 if it has. */
    spvb_map reaches_freeze;
    SPVB_ARRAY(spvb_instruction *) worklist; /* Values that reach a freeze, yet to be looked at. */
} lowering;

static bool is_poison_mode(const spvb_instruction *mode)
{
    return mode->opcode == SpvOpExecutionMode &&
           mode->operands[1] == SpvExecutionModeArithmeticPoisonKHR;
}

static void keep_all(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    bool is_needed = spvb_declares_extension(pass, extension) ||
                     spvb_declares_capability(pass, SpvCapabilityPoisonFreezeKHR);

    /* The extension allows poison outside functions, but SPIRV-Tools does not. */
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpPoisonKHR) {
            spvb_set_opcode(module, each, SpvOpUndef);
            spvb_note_change(pass, "global poisons made undefined");
        }
    }
    SPVB_EACH (module, SPVB_SECTION_EXECUTION_MODES, mode) {
        is_needed |= is_poison_mode(mode);
        if (is_poison_mode(mode) &&
            spvb_find_declaration(module, mode->opcode, SPVB_NO_ID, spvb_words_of(mode)) != mode) {
            spvb_unlink(module, mode);
            spvb_note_change(pass, "execution modes removed");
        }
    }
    if (spvb_has_seen(module, SpvOpFreezeKHR) || spvb_has_seen(module, SpvOpPoisonKHR)) {
        SPVB_EACH (module, SPVB_SECTION_FUNCTIONS, each) {
            is_needed |= each->opcode == SpvOpFreezeKHR || each->opcode == SpvOpPoisonKHR;
        }
    }
    if (!is_needed) {
        return;
    }
    spvb_require_extension(pass, extension);
    spvb_require_capability(pass, SpvCapabilityPoisonFreezeKHR);
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        if (!spvb_grammar_opcode(entry_point->opcode)) {
            continue;
        }
        spvb_id function = entry_point->operands[entry_point->opcode == SpvOpEntryPoint ? 1 : 2];
        spvb_words mode = SPVB_WORDS(function, SpvExecutionModeArithmeticPoisonKHR);
        if (!spvb_find_declaration(module, SpvOpExecutionMode, SPVB_NO_ID, mode)) {
            spvb_declare(module, SpvOpExecutionMode, SPVB_NO_ID, mode);
            spvb_note_change(pass, "execution modes added");
        }
    }
}

/* A logical pointer can be null only as a variable pointer. */
static bool has_null_pointer(const lowering *lower, SpvStorageClass storage)
{
    SpvAddressingModel model =
        spvb_section_end(lower->module, SPVB_SECTION_MEMORY_MODEL)->operands[0];

    if (model == SpvAddressingModelPhysical32 || model == SpvAddressingModelPhysical64) {
        return storage != SpvStorageClassPhysicalStorageBuffer;
    }
    return storage == SpvStorageClassStorageBuffer ||
           (storage == SpvStorageClassWorkgroup &&
            spvb_declares_capability(lower->pass, SpvCapabilityVariablePointers));
}

static bool has_null(lowering *lower, spvb_id type);

static bool compute_has_null(lowering *lower, const spvb_instruction *type)
{
    switch (type->opcode) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypeEvent:
    case SpvOpTypeDeviceEvent:
    case SpvOpTypeReserveId:
    case SpvOpTypeQueue:
        return true;
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        return has_null_pointer(lower, type->operands[0]);
    case SpvOpTypeStruct:
        for (uint32_t i = 0; i < type->count; i++) {
            if (!has_null(lower, type->operands[i])) {
                return false;
            }
        }
        return true;
    default: {
        spvb_id part = spvb_part_type(lower->module, type->result, 0);
        return part && type->opcode != SpvOpTypeRuntimeArray && has_null(lower, part);
    }
    }
}

static bool has_null(lowering *lower, spvb_id type)
{
    uint32_t known = spvb_map_get(&lower->nullable, type);

    if (!known) {
        known = 1 + compute_has_null(lower, spvb_lookup(lower->module, type));
        spvb_map_set(&lower->pass->scratch, &lower->nullable, type, known);
    }
    return known == 2;
}

/* Replaces an undefined value by zero if its type has one, and else leaves it undefined. */
static void make_zero(lowering *lower, spvb_instruction *value)
{
    spvb_module *module = lower->module;
    SpvOp opcode = has_null(lower, value->type) ? SpvOpConstantNull : SpvOpUndef;

    if (opcode != value->opcode) {
        spvb_replace(module, value, spvb_declare(module, opcode, value->type, SPVB_NO_WORDS));
        spvb_note_change(lower->pass,
                         opcode == SpvOpUndef ? "poisons made undefined" : "values made zero");
    }
}

static void lower_poison(void *lower, spvb_instruction *poison)
{
    make_zero(lower, poison);
}

/* A shuffle can leave a lane undefined too. Any lane will do for it, if it is always the same. */
static void define_lanes(spvb_instruction *shuffle)
{
    for (uint32_t i = 2; i < shuffle->count; i++) {
        if (shuffle->operands[i] == UINT32_MAX) {
            shuffle->operands[i] = 0;
        }
    }
}

static void add_to_worklist(lowering *lower, spvb_id value)
{
    if (!spvb_map_get(&lower->reaches_freeze, value)) {
        spvb_map_set(&lower->pass->scratch, &lower->reaches_freeze, value, true);
        SPVB_PUSH(&lower->pass->scratch, &lower->worklist, spvb_lookup(lower->module, value));
    }
}

/* Each use of an OpUndef may see a different value, but all uses of a freeze must agree. So this
 * searches back from the freeze, through copies, composites, selects and phis, and zeroes each
 * OpUndef that it finds. */
static void zero_what_reaches(void *state, spvb_instruction *freeze)
{
    lowering *lower = state;

    add_to_worklist(lower, freeze->result);
    while (lower->worklist.count) {
        spvb_instruction *value = SPVB_POP(&lower->worklist);
        if (value->opcode == SpvOpUndef) {
            make_zero(lower, value);
        } else if (value->opcode == SpvOpVectorShuffle) {
            define_lanes(value);
        }
        if (spvb_effects_of(lower->module, value) & SPVB_FORWARDS_BITS) {
            SPVB_EACH_ID (lower->module, value, operand) {
                add_to_worklist(lower, *operand.word);
            }
        }
    }
}

static void lower_freeze(void *state, spvb_instruction *freeze)
{
    lowering *lower = state;

    /* In dead code a freeze can be its own operand. */
    if (spvb_resolve(lower->module, freeze->operands[0]) == freeze->result) {
        make_zero(lower, freeze);
    } else {
        spvb_replace(lower->module, freeze, freeze->operands[0]);
    }
    spvb_note_change(lower->pass, "freezes removed");
}

static void lower_all(spvb_pass *pass)
{
    lowering lower = {.pass = pass, .module = pass->module};
    bool had_mode = false;

    SPVB_EACH (pass->module, SPVB_SECTION_EXECUTION_MODES, mode) {
        if (is_poison_mode(mode)) {
            had_mode = true;
            spvb_unlink(pass->module, mode);
            spvb_note_change(pass, "execution modes removed");
        }
    }
    spvb_drop_capability(pass, SpvCapabilityPoisonFreezeKHR);
    spvb_drop_extension(pass, extension);
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpFreezeKHR), zero_what_reaches, &lower);
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpPoisonKHR), lower_poison, &lower);
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpFreezeKHR), lower_freeze, &lower);
    if (had_mode) {
        spvb_guard_arithmetic(pass);
    }
}

void spvb_pass_freeze(spvb_pass *pass)
{
    if (spvb_opts_in(pass, extension, SpvCapabilityPoisonFreezeKHR)) {
        keep_all(pass);
    } else {
        lower_all(pass);
    }
}
