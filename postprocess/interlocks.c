/* The pass `interlocks`.
 *
 * Rule (SPV_EXT_fragment_shader_interlock): an invocation enters and leaves its critical section
 * exactly once, and its entry point has a mode that says what the section covers. A frontend may
 * instead mark each ordered access, in any function, loop or branch, and give no mode. Then the
 * marks go, and the section is the whole entry point: it begins at the top, and ends before each
 * return from there and each instruction that ends the invocation.
 *
 *     void blend() { Begin; ...; End; }         void blend() { ... }
 *     void main() {                             void main() {
 *         blend();                        ->        Begin; blend();
 *         if (c) Kill;                              if (c) { End; Kill; }
 *         blend();                                  blend(); End;
 *     }                                         }
 *
 * Needs: the entry points' final lists of inputs, which choose the mode.
 * Keeps: blocks, and the code of an entry point that has a mode already. */
#include "analysis/call_graph.h"
#include "analysis/cfg.h"
#include "postprocess/pass.h"

/* The facts of a function's node. */
enum {
    HAS_MARKS = 1 << 0, /* It or a function below it. */
    HAS_MODE = 1 << 1,
    GETS_SECTION = 1 << 2, /* It is an entry point whose section this pass makes. */
    IN_NEW_SECTION = 1 << 3,
    IN_OTHER_ENTRY_POINT = 1 << 4,
};

static bool is_mark(const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpBeginInvocationInterlockEXT ||
           instruction->opcode == SpvOpEndInvocationInterlockEXT;
}

static bool ends_invocation(const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpKill || instruction->opcode == SpvOpTerminateInvocation;
}

static bool is_interlock_mode(uint32_t mode)
{
    return mode >= SpvExecutionModePixelInterlockOrderedEXT &&
           mode <= SpvExecutionModeShadingRateInterlockUnorderedEXT;
}

static bool is_never_tracked(const spvb_module *module, const spvb_instruction *declaration)
{
    (void)module;
    (void)declaration;
    return false;
}

/* The node of the function that an OpEntryPoint or OpExecutionMode names, or NULL. */
static spvb_call_node *function_node(const spvb_module *module, const spvb_call_graph *graph,
                                     spvb_id id)
{
    return spvb_opcode_of(module, id) == SpvOpFunction ? spvb_find_call_node(graph, id) : NULL;
}

/* Leaves all functions in the graph's order, callees first. */
static void find_marks_and_modes(const spvb_module *module, spvb_call_graph *graph)
{
    SPVB_EACH_FUNCTION (module, function) {
        spvb_call_node *node = spvb_find_call_node(graph, function->result);
        SPVB_EACH_IN_FUNCTION (module, function, each) {
            node->facts |= is_mark(each) ? HAS_MARKS : 0;
        }
        spvb_order_callees_first(graph, node);
    }
    for (uint32_t i = 0; i < graph->order.count; i++) {
        spvb_call_node *caller = graph->order.items[i];
        for (uint32_t j = 0; j < caller->edges.count; j++) {
            caller->facts |= caller->edges.items[j]->facts;
        }
    }
    SPVB_EACH (module, SPVB_SECTION_EXECUTION_MODES, mode) {
        spvb_call_node *node = function_node(module, graph, mode->operands[0]);
        if (node && mode->opcode == SpvOpExecutionMode && is_interlock_mode(mode->operands[1])) {
            node->facts |= HAS_MODE;
        }
    }
}

/* The section covers the unit of shading: a pixel, a sample or a coarse fragment. If the inputs
 * imply two of these, the later decides, as in DXC. */
static SpvExecutionMode mode_for(const spvb_module *module, spvb_instruction *entry_point)
{
    SpvExecutionMode mode = SpvExecutionModePixelInterlockOrderedEXT;

    SPVB_EACH_ID (module, entry_point, listed) {
        uint32_t built_in = spvb_decoration_value(module, *listed.word, SPVB_NO_MEMBER,
                                                  SpvDecorationBuiltIn, SpvBuiltInMax);
        if (built_in == SpvBuiltInSampleId) {
            mode = SpvExecutionModeSampleInterlockOrderedEXT;
        } else if (built_in == SpvBuiltInShadingRateKHR) {
            mode = SpvExecutionModeShadingRateInterlockOrderedEXT;
        }
    }
    return mode;
}

static void classify_entry_point(spvb_pass *pass, spvb_call_graph *graph,
                                 spvb_instruction *entry_point)
{
    spvb_module *module = pass->module;
    spvb_call_node *node = function_node(module, graph, entry_point->operands[1]);

    if (!node) {
        return;
    }
    if (entry_point->operands[0] != SpvExecutionModelFragment ||
        (node->facts & (HAS_MARKS | HAS_MODE)) != HAS_MARKS) {
        node->facts |= IN_OTHER_ENTRY_POINT;
    } else if (!(node->facts & GETS_SECTION)) {
        node->facts |= GETS_SECTION | IN_NEW_SECTION;
        spvb_work_on(module, entry_point);
        spvb_declare(module, SpvOpExecutionMode, SPVB_NO_ID,
                     SPVB_WORDS(node->id, mode_for(module, entry_point)));
        spvb_note_change(pass, "critical sections made");
    }
}

static void begin_section(spvb_module *module, const spvb_instruction *function)
{
    bool is_in_block = false;

    SPVB_EACH_IN_FUNCTION (module, function, each) {
        if (is_in_block && spvb_is_code(module, each) && !spvb_opcode_is_variable(each->opcode)) {
            spvb_work_on(module, each);
            spvb_code(module, SpvOpBeginInvocationInterlockEXT, SPVB_NO_ID, SPVB_NO_WORDS);
            return;
        }
        is_in_block |= each->opcode == SpvOpLabel;
    }
}

static void rewrite_function(spvb_pass *pass, const spvb_instruction *function, uint32_t facts)
{
    spvb_module *module = pass->module;

    SPVB_EACH_IN_FUNCTION (module, function, each) {
        bool is_exit =
            ends_invocation(each) || (each->opcode == SpvOpReturn && facts & GETS_SECTION);
        if (!is_exit && !is_mark(each)) {
            continue;
        }
        if (facts & IN_OTHER_ENTRY_POINT) {
            spvb_refuse(pass, each,
                        "is reached by an entry point that needs a critical section made for it, "
                        "and by one that does not; give each its own copy of the function");
        }
        if (is_exit) {
            spvb_work_on(module, each);
            spvb_code(module, SpvOpEndInvocationInterlockEXT, SPVB_NO_ID, SPVB_NO_WORDS);
        } else {
            spvb_unlink(module, each);
        }
    }
    if (facts & GETS_SECTION) {
        begin_section(module, function);
    }
}

void spvb_pass_interlocks(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    spvb_call_graph graph = {.arena = &pass->scratch};

    if (!spvb_has_seen(module, SpvOpBeginInvocationInterlockEXT) &&
        !spvb_has_seen(module, SpvOpEndInvocationInterlockEXT)) {
        return;
    }
    spvb_read_call_graph(&graph, module, is_never_tracked);
    find_marks_and_modes(module, &graph);
    SPVB_EACH (module, SPVB_SECTION_ENTRY_POINTS, each) {
        if (each->opcode == SpvOpEntryPoint) {
            classify_entry_point(pass, &graph, each);
        }
    }
    for (uint32_t i = graph.order.count; i-- > 0;) {
        const spvb_call_node *caller = graph.order.items[i];
        for (uint32_t j = 0; j < caller->edges.count; j++) {
            caller->edges.items[j]->facts |=
                caller->facts & (IN_NEW_SECTION | IN_OTHER_ENTRY_POINT);
        }
        if (caller->facts & IN_NEW_SECTION) {
            rewrite_function(pass, spvb_lookup(module, caller->id), caller->facts);
        }
    }
}
