/* The pass `sweep`: removes the functions and declarations that nothing needs, by mark and sweep.
 *
 * The roots are what a host or a linker can see: entry points with their outputs and modes,
 * exports, and specialization constants with a SpecId. So is whatever spvb does not understand.
 * Debug info is marked last, and its references to functions and variables are weak. */
#include "optimize/optimize.h"

#include "postprocess/extensions.h"

typedef struct sweep {
    spvb_pass *pass;
    spvb_module *module;
    unsigned goals;
    /* By id: a function or a declaration that no root reaches so far. Never an id of code. */
    bool *is_dead;
    spvb_word_array unscanned;
    SPVB_ARRAY(spvb_instruction *) global_debug_info;
    SPVB_ARRAY(spvb_instruction *) local_debug_info;
    bool has_removed_address;
    bool has_removed_non_semantic_set;
} sweep;

static bool is_dead(const sweep *job, uint32_t word)
{
    return word < job->module->definitions.count && job->is_dead[word];
}

static void mark(sweep *job, uint32_t word)
{
    if (is_dead(job, word)) {
        job->is_dead[word] = false;
        SPVB_PUSH(&job->pass->scratch, &job->unscanned, word);
    }
}

static void mark_operands(sweep *job, spvb_instruction *user, uint32_t first)
{
    mark(job, user->type);
    SPVB_EACH_OPERAND (job->module, user, operand) {
        if (operand.index >= first &&
            (spvb_kind_is_id(operand.kind) || operand.kind == SPVB_KIND_UNKNOWN)) {
            mark(job, *operand.word);
        }
    }
}

static void scan_body(sweep *job, spvb_instruction *function)
{
    SPVB_EACH_IN_FUNCTION (job->module, function, each) {
        if (spvb_is_extended(each) && spvb_is_debug_info(job->module, each)) {
            SPVB_PUSH(&job->pass->scratch, &job->local_debug_info, each);
        } else {
            mark_operands(job, each, 0);
        }
    }
}

static void scan_marked(sweep *job)
{
    while (job->unscanned.count) {
        spvb_instruction *definition = spvb_lookup(job->module, SPVB_POP(&job->unscanned));

        mark_operands(job, definition, 0);
        if (definition->opcode == SpvOpFunction) {
            scan_body(job, definition);
        }
    }
}

static bool has(const sweep *job, spvb_id id, SpvDecoration decoration)
{
    return spvb_has_decoration(job->module, id, SPVB_NO_MEMBER, decoration);
}

static bool is_exported(const sweep *job, spvb_id id)
{
    spvb_words linkage;

    return spvb_find_decoration(job->module, id, SPVB_NO_MEMBER, SpvDecorationLinkageAttributes,
                                &linkage) &&
           linkage.data[linkage.count - 1] != SpvLinkageTypeImport;
}

static bool is_preserved_binding(const sweep *job, spvb_id variable)
{
    return (job->goals & SPVB_OPTIMIZE_PRESERVE_BINDINGS) &&
           has(job, variable, SpvDecorationBinding);
}

/* Whether a function or a declaration goes unless something uses it. */
static bool is_removable(const sweep *job, const spvb_instruction *definition)
{
    SpvOp opcode = definition->opcode;
    spvb_id id = definition->result;

    if (opcode == SpvOpFunction || spvb_opcode_is_variable(opcode)) {
        return (job->goals & SPVB_CODE_GOALS) && !is_exported(job, id) &&
               !is_preserved_binding(job, id);
    }
    if (spvb_opcode_has(opcode, SPVB_IS_CONSTANT)) {
        return !has(job, id, SpvDecorationSpecId) && !has(job, id, SpvDecorationBuiltIn);
    }
    if (opcode == SpvOpExtInstImport) {
        return (job->goals & SPVB_CODE_GOALS) ||
               spvb_set_is_debug_or_non_semantic(spvb_grammar_set(spvb_string_at(definition, 0)));
    }
    return spvb_opcode_has(opcode, SPVB_IS_TYPE) || opcode == SpvOpUndef || opcode == SpvOpString;
}

/* Whether a pixel shader runs once per sample because of this input, even if it is never read. */
static bool sets_shading_rate(const sweep *job, spvb_id input)
{
    uint32_t built_in = spvb_decoration_value(job->module, input, SPVB_NO_MEMBER,
                                              SpvDecorationBuiltIn, SpvBuiltInMax);

    return has(job, input, SpvDecorationSample) || built_in == SpvBuiltInSampleId ||
           built_in == SpvBuiltInSamplePosition;
}

/* Whether an id stays on an entry point's list though no code uses it. The id in the place of its
 * function does, whatever it is. */
static bool stays_listed(const sweep *job, const spvb_instruction *entry_point, spvb_id id)
{
    const spvb_instruction *variable = spvb_lookup(job->module, id);

    if (!spvb_opcode_is_variable(variable->opcode) || id == entry_point->operands[1] ||
        !(job->goals & SPVB_CODE_GOALS) || (job->goals & SPVB_OPTIMIZE_PRESERVE_INTERFACE) ||
        is_preserved_binding(job, id)) {
        return true;
    }
    if (variable->operands[0] == SpvStorageClassInput) {
        return entry_point->operands[0] == SpvExecutionModelFragment && sets_shading_rate(job, id);
    }
    return variable->operands[0] == SpvStorageClassOutput;
}

static void mark_entry_point(sweep *job, spvb_instruction *entry_point)
{
    SPVB_EACH_OPERAND (job->module, entry_point, operand) {
        if (operand.kind == SPVB_KIND_UNKNOWN ||
            (spvb_kind_is_id(operand.kind) && stays_listed(job, entry_point, *operand.word))) {
            mark(job, *operand.word);
        }
    }
}

static bool names_counter(const spvb_instruction *annotation)
{
    return annotation->opcode == SpvOpDecorateId &&
           annotation->operands[1] == SpvDecorationCounterBuffer;
}

/* An annotation does not keep its targets. Nor does a buffer keep its counter, as in DXC. */
static void mark_annotation(sweep *job, spvb_instruction *annotation)
{
    if (annotation->opcode == SpvOpGroupDecorate ||
        annotation->opcode == SpvOpGroupMemberDecorate) {
        mark(job, annotation->operands[0]);
    } else if (!names_counter(annotation)) {
        mark_operands(job, annotation, 1);
    }
}

/* For an instruction outside the bodies of functions. */
static void mark_if_root(sweep *job, spvb_instruction *each)
{
    if (each->opcode == SpvOpEntryPoint) {
        mark_entry_point(job, each);
    } else if (spvb_is_annotation(each)) {
        mark_annotation(job, each);
    } else if (spvb_is_debug_info(job->module, each)) {
        SPVB_PUSH(&job->pass->scratch, &job->global_debug_info, each);
    } else if (each->result) {
        if (!is_removable(job, each)) {
            SPVB_PUSH(&job->pass->scratch, &job->unscanned, each->result);
        }
    } else if (each->opcode != SpvOpTypeForwardPointer) {
        mark_operands(job, each, 0);
        /* Such as OpTypeStructContinuedINTEL, which is part of the declaration before it. */
        if (spvb_opcode_has(each->opcode, SPVB_IS_TYPE | SPVB_IS_CONSTANT)) {
            mark(job, spvb_before(job->module, each)->result);
        }
    }
}

static void presume_dead(sweep *job, spvb_instruction *each)
{
    if (each->result && is_removable(job, each)) {
        job->is_dead[each->result] = true;
    }
}

static void visit_outside_bodies(sweep *job, void (*visit)(sweep *job, spvb_instruction *each))
{
    bool is_in_body = false;

    SPVB_EACH_IN_MODULE (job->module, each) {
        if (is_in_body) {
            is_in_body = each->opcode != SpvOpFunctionEnd;
        } else {
            is_in_body = each->opcode == SpvOpFunction;
            visit(job, each);
        }
    }
}

/* A variable's value is not worth a type that may need a capability. */
static bool is_worth_keeping(const sweep *job, const spvb_instruction *definition, bool is_local)
{
    if (definition->opcode == SpvOpFunction || spvb_opcode_is_variable(definition->opcode)) {
        return false;
    }
    if (!is_local || !is_dead(job, definition->type)) {
        return true;
    }
    spvb_shape shape = spvb_shape_of(job->module, definition->type);
    return shape.kind == SPVB_BOOL || shape.bits == 32;
}

/* Where an operand stays dead, spvb_apply_edits removes a local instruction, and gives a global one
 * DebugInfoNone. */
static void mark_debug_info(sweep *job, spvb_instruction *user, bool is_local)
{
    mark(job, user->type);
    SPVB_EACH_OPERAND (job->module, user, operand) {
        bool may_be_id = spvb_kind_is_id(operand.kind) || operand.kind == SPVB_KIND_UNKNOWN;

        if (!may_be_id || !is_dead(job, *operand.word)) {
            continue;
        }
        if (operand.kind == SPVB_KIND_UNKNOWN ||
            is_worth_keeping(job, spvb_lookup(job->module, *operand.word), is_local)) {
            mark(job, *operand.word);
        } else {
            job->module->has_pending_edits = true;
        }
    }
}

static void mark_all(sweep *job)
{
    visit_outside_bodies(job, presume_dead);
    visit_outside_bodies(job, mark_if_root);
    scan_marked(job);
    for (uint32_t i = 0; i < job->global_debug_info.count; i++) {
        mark_debug_info(job, job->global_debug_info.items[i], false);
        scan_marked(job);
    }
    for (uint32_t i = 0; i < job->local_debug_info.count; i++) {
        mark_debug_info(job, job->local_debug_info.items[i], true);
        scan_marked(job);
    }
}

/* Of several entry points, one may no longer use what another does. So each then keeps only what it
 * must, and the pass `interface` adds the rest again. */
static void shorten_list(const sweep *job, spvb_instruction *entry_point, bool is_alone)
{
    spvb_word_array kept = {0};

    SPVB_EACH_OPERAND (job->module, entry_point, operand) {
        bool stays = !spvb_kind_is_id(operand.kind) ||
                     stays_listed(job, entry_point, *operand.word) ||
                     (is_alone && !is_dead(job, *operand.word));
        for (uint32_t i = 0; stays && i < operand.length; i++) {
            SPVB_PUSH(&job->pass->scratch, &kept, operand.word[i]);
        }
    }
    if (kept.count != entry_point->count) {
        bool had_edits = job->module->has_pending_edits;
        spvb_rewrite(job->module, entry_point, SpvOpEntryPoint, SPVB_NO_ID, SPVB_WORDS_OF(kept));
        job->module->has_pending_edits = had_edits;
    }
}

static void shorten_lists(const sweep *job)
{
    spvb_module *module = job->module;
    bool is_alone = spvb_after(module, spvb_marker(module, SPVB_SECTION_ENTRY_POINTS)) ==
                    spvb_section_end(module, SPVB_SECTION_ENTRY_POINTS);

    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        if (entry_point->opcode == SpvOpEntryPoint) {
            shorten_list(job, entry_point, is_alone);
        }
    }
}

/* Unlike spvb_remove it leaves spvb_apply_edits no walk to do, since nothing uses the result. */
static void discard(spvb_module *module, spvb_instruction *instruction)
{
    if (!spvb_grammar_opcode(instruction->opcode)) {
        spvb_remove(module, instruction); /* It can tell which ids such an instruction defines. */
        return;
    }
    if (instruction->result) {
        spvb_remove_annotations(module, instruction->result);
    }
    spvb_unlink(module, instruction);
}

static void remove_function(const sweep *job, spvb_instruction *function)
{
    bool is_whole = false;

    for (spvb_instruction *each = function; !is_whole; each = spvb_after(job->module, each)) {
        is_whole = each->opcode == SpvOpFunctionEnd;
        discard(job->module, each);
    }
    spvb_note_change(job->pass, "functions removed");
}

static bool is_address_type(const spvb_module *module, const spvb_instruction *type)
{
    return spvb_storage_class(module, type->result) == SpvStorageClassPhysicalStorageBuffer;
}

static bool imports_non_semantic_set(const spvb_instruction *each)
{
    return each->opcode == SpvOpExtInstImport &&
           spvb_set_is_non_semantic(spvb_grammar_set(spvb_string_at(each, 0)));
}

static void remove_declaration(sweep *job, spvb_instruction *declaration)
{
    job->has_removed_address |= is_address_type(job->module, declaration);
    job->has_removed_non_semantic_set |= imports_non_semantic_set(declaration);
    spvb_note_change(job->pass, spvb_opcode_is_variable(declaration->opcode)
                                    ? "variables removed"
                                    : "declarations removed");
    discard(job->module, declaration);
}

static void remove_if_dead(sweep *job, spvb_instruction *each)
{
    if (is_dead(job, each->result) && each->opcode != SpvOpFunction) {
        remove_declaration(job, each);
    } else if ((names_counter(each) && is_dead(job, each->operands[2])) ||
               (each->opcode == SpvOpTypeForwardPointer && is_dead(job, each->operands[0]))) {
        spvb_unlink(job->module, each);
    }
}

static void remove_dead(sweep *job)
{
    spvb_module *module = job->module;

    visit_outside_bodies(job, remove_if_dead);
    SPVB_EACH_FUNCTION (module, function) {
        if (is_dead(job, function->result)) {
            remove_function(job, function);
        }
    }
}

static void return_to_logical_addressing(const sweep *job)
{
    spvb_instruction *models = spvb_section_end(job->module, SPVB_SECTION_MEMORY_MODEL);

    SPVB_EACH (job->module, SPVB_SECTION_GLOBALS, each) {
        if (is_address_type(job->module, each) || !spvb_grammar_opcode(each->opcode)) {
            return;
        }
    }
    if (models->operands[0] == SpvAddressingModelPhysicalStorageBuffer64) {
        models->operands[0] = SpvAddressingModelLogical;
        spvb_register(job->module, models);
    }
}

static void drop_non_semantic_extension(const sweep *job)
{
    SPVB_EACH (job->module, SPVB_SECTION_IMPORTS, each) {
        if (imports_non_semantic_set(each)) {
            return;
        }
    }
    spvb_drop_extension(job->pass, "SPV_KHR_non_semantic_info");
}

void spvb_sweep_module(spvb_pass *pass, unsigned goals)
{
    sweep job = {pass, pass->module, goals, .is_dead = SPVB_ID_TABLE(pass, bool)};

    mark_all(&job);
    shorten_lists(&job);
    remove_dead(&job);
    if (job.has_removed_address) {
        return_to_logical_addressing(&job);
    }
    if (job.has_removed_non_semantic_set) {
        drop_non_semantic_extension(&job);
    }
}
