/* Emits statements, through the builder's structured control flow. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

static void move_to(hlsl_emitter *emitter, hlsl_span span)
{
    spvb_hlsl_set_span(emitter->module, span);
    spvb_hlsl_set_debug_span(emitter, span);
}

static void emit_hint(hlsl_emitter *emitter, const hlsl_statement *construct)
{
    static const uint32_t controls[] = {
        [HLSL_ATTRIBUTE_BRANCH] = SpvSelectionControlDontFlattenMask,
        [HLSL_ATTRIBUTE_FLATTEN] = SpvSelectionControlFlattenMask,
        [HLSL_ATTRIBUTE_LOOP] = SpvLoopControlDontUnrollMask,
        [HLSL_ATTRIBUTE_UNROLL] = SpvLoopControlUnrollMask,
    };

    for (const hlsl_attribute *each = construct->attributes; each; each = each->next) {
        if (each->kind < SPVB_COUNT_OF(controls)) {
            spvb_control_hint(emitter->module, controls[each->kind], NULL, 0);
            return;
        }
    }
}

static void emit_block(hlsl_emitter *emitter, const hlsl_statement *block)
{
    hlsl_frame *frame = emitter->bodies->frame;
    bool was_among_cases = frame->is_among_cases;

    frame->is_among_cases = false;
    spvb_hlsl_descend(emitter->unit, block->span);
    spvb_debug_scope(emitter->module);
    spvb_hlsl_emit_statements(emitter, block->body);
    spvb_debug_end_scope(emitter->module);
    spvb_hlsl_ascend(emitter->unit);
    frame->is_among_cases = was_among_cases;
}

static void emit_evaluation(hlsl_emitter *emitter, const hlsl_statement *evaluation)
{
    spvb_hlsl_apply_attributes(emitter, evaluation->attributes, SPVB_NO_ID);
    spvb_hlsl_emit_effect(emitter, evaluation->value);
}

static void emit_declaration(hlsl_emitter *emitter, const hlsl_statement *declaration)
{
    const hlsl_variable *variable = declaration->variable;
    bool is_reachable = spvb_is_reachable(emitter->module);

    if (variable->storage != HLSL_STORAGE_LOCAL) {
        if (is_reachable) {
            spvb_hlsl_initialize_static_local(emitter, variable);
        }
    } else if (variable->type->kind != HLSL_TYPE_STRING) {
        /* Its own initializer may name it, and must not find the binding from an earlier frame. */
        emitter->bodies->variables[variable->number] = NULL;
        spvb_hlsl_define_local(emitter, variable,
                               variable->initializer && is_reachable
                                   ? spvb_hlsl_emit_value(emitter, variable->initializer)
                                   : SPVB_NO_ID);
    }
}

/* An `else if` chain is emitted by a loop, so that its length costs no stack. An arm that a
 * constant condition rules out is skipped, so the resources that only it uses are not declared. */
static void emit_if(hlsl_emitter *emitter, const hlsl_statement *link)
{
    spvb_module *module = emitter->module;
    uint32_t open_count = 0;

    while (link && link->kind == HLSL_IF) {
        uint64_t known = 0;
        move_to(emitter, link->value->span);
        spvb_id condition = spvb_hlsl_emit_value(emitter, link->value);
        if (spvb_hlsl_known_bits(emitter, condition, &known)) {
            link = known ? link->body : link->otherwise;
            continue;
        }
        spvb_if(module, condition);
        emit_hint(emitter, link);
        open_count++;
        spvb_hlsl_emit_statements(emitter, link->body);
        link = link->otherwise;
        if (link) {
            spvb_else(module);
        }
    }
    spvb_hlsl_emit_statements(emitter, link);
    while (open_count--) {
        spvb_end_if(module);
    }
}

static void emit_breakable(hlsl_emitter *emitter, const hlsl_statement *construct)
{
    emitter->bodies->frame->breakable_depth++;
    spvb_hlsl_emit_statements(emitter, construct->body);
    emitter->bodies->frame->breakable_depth--;
}

static void start_continuing(hlsl_emitter *emitter, const hlsl_expression *first)
{
    spvb_continuing(emitter->module);
    move_to(emitter, first->span);
}

static void emit_loop(hlsl_emitter *emitter, const hlsl_statement *loop)
{
    spvb_module *module = emitter->module;

    spvb_loop(module);
    emit_hint(emitter, loop);
    if (loop->value) {
        move_to(emitter, loop->value->span);
        spvb_while(module, spvb_hlsl_emit_value(emitter, loop->value));
    }
    emit_breakable(emitter, loop);
    if (loop->step) {
        start_continuing(emitter, loop->step);
        spvb_hlsl_emit_effect(emitter, loop->step);
    }
    spvb_end_loop(module);
}

static void emit_do(hlsl_emitter *emitter, const hlsl_statement *loop)
{
    spvb_module *module = emitter->module;

    spvb_loop(module);
    emit_hint(emitter, loop);
    emit_breakable(emitter, loop);
    start_continuing(emitter, loop->value);
    spvb_end_loop_while(module, spvb_hlsl_emit_value(emitter, loop->value));
}

static void emit_switch(hlsl_emitter *emitter, const hlsl_statement *choice)
{
    hlsl_frame *frame = emitter->bodies->frame;
    bool was_among_cases = frame->is_among_cases;

    spvb_switch(emitter->module, spvb_hlsl_emit_value(emitter, choice->value));
    emit_hint(emitter, choice);
    frame->is_among_cases = true;
    spvb_hlsl_descend(emitter->unit, choice->span);
    emit_breakable(emitter, choice);
    spvb_hlsl_ascend(emitter->unit);
    frame->is_among_cases = was_among_cases;
    spvb_end_switch(emitter->module);
}

static void emit_case(hlsl_emitter *emitter, const hlsl_statement *label)
{
    if (label->value) {
        spvb_case(emitter->module, label->value->numbers->integer);
    } else {
        spvb_default(emitter->module);
    }
}

static void emit_jump(hlsl_emitter *emitter, const hlsl_statement *jump)
{
    (jump->kind == HLSL_BREAK ? spvb_break : spvb_continue)(emitter->module);
}

static void emit_return(hlsl_emitter *emitter, const hlsl_statement *statement)
{
    const hlsl_frame *frame = emitter->bodies->frame;
    spvb_id value = statement->value ? spvb_hlsl_emit_value(emitter, statement->value) : SPVB_NO_ID;

    if (value && (frame->function->result->qualifiers & HLSL_PRECISE)) {
        spvb_precise(emitter->module, value);
    }
    if (frame->exit == HLSL_RETURNS) {
        spvb_return(emitter->module, value);
        return;
    }
    if (value) {
        spvb_store(emitter->module, frame->result, value);
    }
    if (frame->exit == HLSL_RETURNS_BY_BREAK) {
        spvb_break_outer(emitter->module, frame->breakable_depth);
    }
}

void spvb_hlsl_emit_discard(hlsl_emitter *emitter, hlsl_span span)
{
    const hlsl_entry_point *entry_point = spvb_hlsl_current_entry(emitter);

    if (entry_point && entry_point->stage != HLSL_STAGE_PIXEL) {
        spvb_hlsl_error(emitter->unit, span, "only a pixel shader can discard, not a %s shader",
                        spvb_hlsl_stage_name(entry_point->stage));
    } else if (emitter->unit->options.spirv_version >= HLSL_SPIRV_1_6 ||
               spvb_hlsl_names_extension(emitter->unit, "SPV_EXT_demote_to_helper_invocation")) {
        spvb_op_demote_to_helper_invocation(emitter->module);
    } else {
        spvb_discard(emitter->module);
    }
}

static void emit_discard(hlsl_emitter *emitter, const hlsl_statement *statement)
{
    spvb_hlsl_emit_discard(emitter, statement->span);
}

static void (*const emitters[])(hlsl_emitter *, const hlsl_statement *) = {
    [HLSL_BLOCK] = emit_block,         [HLSL_EVALUATE] = emit_evaluation,
    [HLSL_DECLARE] = emit_declaration, [HLSL_IF] = emit_if,
    [HLSL_LOOP] = emit_loop,           [HLSL_DO] = emit_do,
    [HLSL_SWITCH] = emit_switch,       [HLSL_CASE] = emit_case,
    [HLSL_BREAK] = emit_jump,          [HLSL_CONTINUE] = emit_jump,
    [HLSL_RETURN] = emit_return,       [HLSL_DISCARD] = emit_discard,
};

void spvb_hlsl_emit_statements(hlsl_emitter *emitter, const hlsl_statement *first)
{
    for (const hlsl_statement *each = first; each; each = each->next) {
        /* Unreachable code is skipped, except for declarations, which a later case may use. */
        bool is_needed = each->kind == HLSL_CASE || each->kind == HLSL_DECLARE ||
                         spvb_is_reachable(emitter->module);
        if (spvb_error(emitter->module) != SPVB_OK) {
            return;
        }
        if (!is_needed) {
            continue;
        }
        move_to(emitter, each->span);
        emitters[each->kind](emitter, each);
    }
}
