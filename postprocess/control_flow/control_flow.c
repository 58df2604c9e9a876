/* The pass `control-flow`.
 *
 * Rule (2.11): a shader has structured control flow, and for Vulkan and OpenGL no recursion. For
 * every target, nothing branches to a function's first block, a phi lists each predecessor once,
 * and from SPIR-V 1.6 on a conditional branch has two different targets. This file mends the small
 * faults and finds the functions that lack structure. structure.h says how they get it.
 * Needs: blocks that end in one terminator.
 * Keeps: every function that is structured, and in the others every block that can be reached.
 *
 * What the builder's upper layer makes is structured by construction, so a module of nothing else
 * is not even looked at. */
#include "analysis/call_graph.h"
#include "postprocess/blocks/repairs.h"
#include "postprocess/control_flow/structure.h"
#include "postprocess/extensions.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

/* The facts of a function in the call graph. */
enum {
    RECONVERGES_MAXIMALLY = 1,
};

typedef struct scan {
    spvb_pass *pass;
    spvb_module *module;
    spvb_cfg cfg;
    spvb_call_graph calls;
    bool is_shader;
    /* By label: the last phi that lists it, and where. */
    spvb_id *listed_by;
    uint16_t *listed_at;

    /* Of the function at hand. */
    spvb_instruction *first_label;
    bool reconverges_maximally;
    bool has_branch;
    bool has_new_branch; /* One that an earlier pass has made. */
    bool has_stray_merge;
    bool returns_to_first_block;
} scan;

static bool is_shader(const spvb_pass *pass)
{
    const spvb_instruction *model = spvb_section_end(pass->module, SPVB_SECTION_MEMORY_MODEL);

    return model->operands[1] != SpvMemoryModelOpenCL ||
           spvb_declares_capability(pass, SpvCapabilityShader);
}

static void read_calls(scan *found)
{
    SPVB_EACH_FUNCTION (found->module, function) {
        spvb_call_node *caller = spvb_call_node_of(&found->calls, function->result);

        SPVB_EACH_IN_FUNCTION (found->module, function, each) {
            if (each->opcode == SpvOpFunctionCall) {
                spvb_add_call(&found->calls, caller,
                              spvb_call_node_of(&found->calls, each->operands[0]));
            }
        }
    }
}

static void visit_callees(scan *found, spvb_id function)
{
    spvb_order_callees_first(&found->calls, spvb_call_node_of(&found->calls, function));
}

static void mark_maximal_reconvergence(scan *found)
{
    SPVB_EACH (found->module, SPVB_SECTION_EXECUTION_MODES, mode) {
        if (mode->count > 1 && mode->operands[1] == SpvExecutionModeMaximallyReconvergesKHR) {
            visit_callees(found, mode->operands[0]);
        }
    }
    for (uint32_t i = 0; i < found->calls.order.count; i++) {
        found->calls.order.items[i]->facts = RECONVERGES_MAXIMALLY;
    }
}

static _Noreturn void refuse_recursion(const scan *found, spvb_id callee)
{
    const spvb_instruction *function = spvb_lookup(found->module, callee);

    spvb_refuse(found->pass, function,
                "calls itself, directly or through other functions, and %s allows no recursion. "
                "Turn it into a loop",
                found->module->target->name);
}

static void forbid_recursion(scan *found)
{
    SPVB_EACH (found->module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        if (entry_point->opcode == SpvOpEntryPoint) {
            visit_callees(found, entry_point->operands[1]);
        }
    }
    for (uint32_t i = 0; i < found->calls.order.count; i++) {
        if (found->calls.order.items[i]->is_recursive) {
            refuse_recursion(found, found->calls.order.items[i]->id);
        }
    }
}

/* Equal constants may have different ids. */
static bool is_same_value(const spvb_module *module, spvb_id a, spvb_id b)
{
    const spvb_instruction *first = spvb_lookup(module, a);
    const spvb_instruction *second = spvb_lookup(module, b);

    return a == b ||
           (spvb_opcode_has(first->opcode, SPVB_IS_INTERNED) && first->opcode == second->opcode &&
            first->count == second->count &&
            memcmp(first->operands, second->operands, first->count * sizeof(uint32_t)) == 0);
}

static void drop_repeated_inputs(scan *found, spvb_instruction *phi)
{
    uint16_t kept = 0;

    for (uint32_t i = 0; i + 1 < phi->count; i += 2) {
        spvb_id value = phi->operands[i];
        spvb_id parent = phi->operands[i + 1];

        if (found->listed_by[parent] != phi->result) {
            found->listed_by[parent] = phi->result;
            found->listed_at[parent] = kept;
            phi->operands[kept++] = value;
            phi->operands[kept++] = parent;
        } else if (is_same_value(found->module, value, phi->operands[found->listed_at[parent]])) {
            spvb_note_change(found->pass, "repeated phi inputs dropped");
        } else {
            spvb_refuse(found->pass, phi,
                        "has two different values for the block %%%u. Give one of the two edges a "
                        "block of its own",
                        parent);
        }
    }
    phi->count = kept;
}

static void make_unconditional(const scan *found, spvb_instruction *branch)
{
    spvb_instruction *merge = spvb_before(found->module, branch);

    if (merge->opcode == SpvOpSelectionMerge) {
        spvb_unlink(found->module, merge);
    }
    spvb_set_opcode(found->module, branch, SpvOpBranch);
    branch->operands[0] = branch->operands[1];
    branch->count = 1;
    spvb_note_change(found->pass, "branches made unconditional");
}

static void scan_branch(scan *found, spvb_instruction *branch)
{
    const spvb_module *module = found->module;

    if (branch->opcode == SpvOpBranchConditional && branch->operands[1] == branch->operands[2] &&
        (module->version >= SPVB_SPIRV(1, 6) || found->reconverges_maximally)) {
        make_unconditional(found, branch);
    }
    spvb_words targets = spvb_branch_targets(&found->cfg, branch);
    for (size_t i = 0; found->first_label && i < targets.count; i++) {
        found->returns_to_first_block |= targets.data[i] == found->first_label->result;
    }
    found->has_branch = true;
    found->has_new_branch |= spvb_before(module, branch)->next >= found->pass->input_words;
}

/* A merge instruction must be next to its branch. Lines and debug info between them move up. */
static void scan_merge(scan *found, spvb_instruction *merge)
{
    spvb_module *module = found->module;
    spvb_instruction *first = spvb_after(module, merge);
    spvb_instruction *next = first;

    while (!spvb_is_code(module, next)) {
        next = spvb_after(module, next);
    }
    if (!spvb_opcode_has(next->opcode, SPVB_IS_TERMINATOR)) {
        found->has_stray_merge = true;
    } else if (next != first) {
        spvb_move(module, first, spvb_before(module, next), spvb_before(module, merge));
        spvb_note_change(found->pass, "merge instructions moved");
    }
}

static void scan_function(scan *found, spvb_instruction *function)
{
    const spvb_call_node *node = spvb_find_call_node(&found->calls, function->result);

    found->first_label = NULL;
    found->reconverges_maximally = node && node->facts == RECONVERGES_MAXIMALLY;
    found->has_branch = found->has_new_branch = false;
    found->has_stray_merge = found->returns_to_first_block = false;
    SPVB_EACH_IN_FUNCTION (found->module, function, each) {
        switch (each->opcode) {
        case SpvOpLabel:
            found->first_label = found->first_label ? found->first_label : each;
            break;
        case SpvOpPhi:
            drop_repeated_inputs(found, each);
            break;
        case SpvOpSelectionMerge:
        case SpvOpLoopMerge:
            found->has_branch = true;
            scan_merge(found, each);
            break;
        case SpvOpBranch:
        case SpvOpBranchConditional:
        case SpvOpSwitch:
            scan_branch(found, each);
            break;
        default:
            break;
        }
    }
}

static bool belongs_in_first_block(const spvb_module *module, const spvb_instruction *instruction)
{
    return spvb_opcode_is_variable(instruction->opcode) ||
           (spvb_set_of(module, instruction) == SPVB_SET_SHADER_DEBUG &&
            instruction->operands[1] == NonSemanticShaderDebugInfo100DebugFunctionDefinition);
}

static void add_first_block(const scan *found)
{
    spvb_module *module = found->module;
    spvb_instruction *old = found->first_label;
    spvb_instruction *next = spvb_after(module, old);

    spvb_work_on(module, old);
    spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, spvb_new_id(module), SPVB_NO_WORDS);
    while (next->opcode != SpvOpLabel && next->opcode != SpvOpFunctionEnd) {
        spvb_instruction *each = next;

        next = spvb_after(module, each);
        if (each->opcode == SpvOpPhi) {
            spvb_refuse(found->pass, each,
                        "is in the first block of its function, so it has no value at the start. "
                        "Put another block in front");
        }
        if (belongs_in_first_block(module, each)) {
            spvb_move(module, each, each, module->cursor);
            module->cursor = each;
        }
    }
    spvb_code(module, SpvOpBranch, SPVB_NO_ID, SPVB_WORDS(old->result));
    spvb_note_change(found->pass, "first blocks added");
}

/* False only if the pass `blocks` was left out. */
static bool has_sound_blocks(const spvb_cfg *cfg)
{
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        if (!cfg->blocks.items[i].terminator) {
            return false;
        }
    }
    return cfg->blocks.count && !cfg->bad_edge_source;
}

static void structure(spvb_pass *pass, spvb_cfg *cfg)
{
    spvb_work_on(pass->module, cfg->function);
    spvb_cf_prepare(pass, cfg);
    spvb_cf_make_reducible(pass, cfg);

    cf_graph graph = spvb_cf_read_graph(pass, cfg);
    spvb_cf_nest_loops(&graph);
    spvb_cf_build_tree(&graph);
    spvb_cf_lay_out(&graph);
    spvb_note_change(pass, "functions structured");
}

static void repair_function(scan *found, spvb_instruction *function)
{
    spvb_cfg *cfg = &found->cfg;

    scan_function(found, function);
    if (found->returns_to_first_block) {
        add_first_block(found);
    }
    if (!found->is_shader || !found->has_branch ||
        !(found->has_new_branch || found->module->has_raw_control_flow)) {
        return;
    }
    spvb_read_cfg(cfg, function);
    if (!has_sound_blocks(cfg)) {
        return;
    }
    if (found->has_stray_merge || !spvb_cf_is_structured(cfg, found->reconverges_maximally)) {
        structure(found->pass, cfg);
    } else if (found->has_new_branch) {
        spvb_order_blocks(found->pass, cfg);
    }
}

void spvb_pass_control_flow(spvb_pass *pass)
{
    spvb_module *module = pass->module;

    if (!module->has_raw_control_flow && module->free_slot == pass->input_words) {
        return;
    }
    scan found = {.pass = pass,
                  .module = module,
                  .cfg = {.module = module, .arena = &pass->scratch},
                  .calls = {.arena = &pass->scratch},
                  .is_shader = is_shader(pass),
                  .listed_by = SPVB_ID_TABLE(pass, spvb_id),
                  .listed_at = SPVB_ID_TABLE(pass, uint16_t)};
    spvb_client client = module->target->client;

    if (found.is_shader && module->has_raw_control_flow &&
        spvb_has_seen(module, SpvOpFunctionCall)) {
        read_calls(&found);
    }
    mark_maximal_reconvergence(&found);
    if (client == SPVB_CLIENT_VULKAN || client == SPVB_CLIENT_OPENGL) {
        forbid_recursion(&found);
    }
    SPVB_EACH_FUNCTION (module, function) {
        repair_function(&found, function);
    }
}
