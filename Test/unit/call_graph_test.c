/* The call graph: what is read from code, and the order of callees and callers. */
#include "analysis/call_graph.h"
#include "builder/core/annotations.h"
#include "harness/snippet.h"

static bool is_private(const spvb_module *module, const spvb_instruction *declaration)
{
    (void)module;
    return declaration->opcode == SpvOpVariable &&
           declaration->operands[0] == SpvStorageClassPrivate;
}

static const char *names_of(const spvb_module *module, spvb_call_nodes nodes)
{
    const char *text = "";

    for (uint32_t i = 0; i < nodes.count; i++) {
        text =
            format_text("%s%s", text, spvb_find_name(module, nodes.items[i]->id, SPVB_NO_MEMBER));
    }
    return text;
}

static const char *function_text(const char *name, const char *code)
{
    return format_text("%%%s = OpFunction %%int None %%gives_int\n%%in_%s = OpLabel\n%s"
                       "OpReturnValue %%int_0\nOpFunctionEnd\n",
                       name, name, code);
}

static void code_gives_calls_and_tracked_variables_in_the_order_of_first_use(void **state)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_call_graph graph = {.arena = test_arena()};
    const char *text = snippet_text((snippet){
        .annotations = "OpName %main \"m\"\nOpName %f \"f\"\nOpName %g \"g\"\nOpName %u \"u\"\n"
                       "OpName %v \"v\"\nOpName %w \"w\"\n",
        .globals = "%gives_int = OpTypeFunction %int\n%v = OpVariable %ptr_Private_int Private\n"
                   "%w = OpVariable %ptr_Workgroup_int Workgroup\n",
        .functions = format_text("%s%s%s", function_text("f", "OpStore %v %int_0\n"),
                                 function_text("g", "%g1 = OpFunctionCall %int %f\n"),
                                 function_text("u", "%u1 = OpFunctionCall %int %g\n")),
        .code = "%a = OpFunctionCall %int %g\nOpStore %w %a\nOpStore %v %a\n"
                "%b = OpFunctionCall %int %g\n%c = OpFunctionCall %int %f\n"});

    (void)state;
    options.target_env = "vulkan1.1";
    spvb_module *module = load_text(text, &options);
    spvb_read_call_graph(&graph, module, is_private);
    spvb_call_node *entry = spvb_find_call_node(
        &graph, spvb_section_end(module, SPVB_SECTION_ENTRY_POINTS)->operands[1]);
    spvb_order_callees_first(&graph, entry);
    assert_int_equal(graph.nodes.count, 5);
    assert_string_equal(names_of(module, entry->edges), "gvf");
    assert_string_equal(names_of(module, graph.order), "vfgm");
    for (uint32_t i = 0; i < graph.order.count; i++) {
        assert_false(graph.order.items[i]->is_recursive);
        assert_int_equal(graph.order.items[i]->is_used, graph.order.items[i] != entry);
    }
    spvb_module_destroy(module);
}

static void a_long_cycle_is_found_and_each_node_is_ordered_once(void **state)
{
    const spvb_id last = 200000;
    spvb_call_graph graph = {.arena = test_arena()};

    (void)state;
    for (spvb_id id = 1; id <= last; id++) {
        spvb_call_node *caller = spvb_call_node_of(&graph, id);
        spvb_add_call(&graph, caller, spvb_call_node_of(&graph, id < last ? id + 1 : 2));
    }
    spvb_order_callees_first(&graph, spvb_find_call_node(&graph, 1));
    spvb_order_callees_first(&graph, spvb_find_call_node(&graph, 3));
    assert_int_equal(graph.order.count, last);
    assert_int_equal(graph.order.items[0]->id, last);
    assert_false(spvb_find_call_node(&graph, 1)->is_recursive);
    assert_true(spvb_find_call_node(&graph, 2)->is_recursive);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_gives_calls_and_tracked_variables_in_the_order_of_first_use),
        cmocka_unit_test(a_long_cycle_is_found_and_each_node_is_ordered_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
