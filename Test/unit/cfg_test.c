/* The control flow graph, its dominators and its loops. */
#include "analysis/cfg.h"
#include "builder/core/instructions.h"
#include "builder/core/query.h"
#include "harness/snippet.h"

#include <spvb/spvb.h>

enum {
    MOST_BLOCKS = 14,
};

/* The graph of a `main` with this code. The blocks are known by their index. */
static spvb_cfg graph_of(const char *code)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = "vulkan1.1";
    spvb_module *module = load_text(
        snippet_text((snippet){.globals = "%c = OpUndef %bool\n", .code = code}), &options);
    spvb_cfg cfg = {.module = module, .arena = test_arena()};
    spvb_read_cfg(&cfg, spvb_lookup(module, module->functions.items[0]));
    return cfg;
}

static int index_of(const spvb_cfg *cfg, const spvb_block *block)
{
    return block ? (int)(block - cfg->blocks.items) : -1;
}

static void edges_follow_the_first_terminator(void **state)
{
    spvb_cfg cfg =
        graph_of("OpSelectionMerge %end None\nOpSwitch %int_0 %end 1 %case 2 %case\n"
                 "%case = OpLabel\n%x = OpNot %int %int_0\nOpBranch %end\nOpBranch %open\n"
                 "%open = OpLabel\n%end = OpLabel\n");
    const spvb_block *blocks = cfg.blocks.items;

    (void)state;
    assert_int_equal(cfg.blocks.count, 4);
    assert_int_equal(blocks[0].successors.count, 3);
    assert_ptr_equal(blocks[0].successors.items[0], &blocks[3]);
    assert_ptr_equal(blocks[0].merge, &blocks[3]);
    assert_int_equal(blocks[1].predecessors.count, 2);
    assert_int_equal(blocks[1].successors.count, 1);
    assert_null(blocks[2].terminator);
    assert_false(blocks[2].is_reachable);
    assert_true(blocks[3].is_reachable);
    assert_ptr_equal(spvb_block_of(&cfg, spvb_after(cfg.module, blocks[1].label)->result),
                     &blocks[1]);
    assert_null(spvb_block_of(&cfg, cfg.function->result));
    assert_null(cfg.bad_edge_source);
    spvb_module_destroy(cfg.module);
}

static void an_edge_to_no_block_is_left_out_and_reported(void **state)
{
    spvb_cfg cfg = graph_of("OpBranchConditional %c %c %end\n%end = OpLabel\n");

    (void)state;
    assert_ptr_equal(cfg.bad_edge_source, cfg.blocks.items);
    assert_int_equal(spvb_opcode_of(cfg.module, cfg.bad_edge_target), SpvOpUndef);
    assert_int_equal(cfg.blocks.items[0].successors.count, 1);
    spvb_module_destroy(cfg.module);
}

static void loops_nest_and_hold_the_blocks_that_leave_them(void **state)
{
    spvb_cfg cfg = graph_of(
        "OpBranch %outer\n"
        "%outer = OpLabel\nOpLoopMerge %end %again None\nOpBranchConditional %c %inner %end\n"
        "%inner = OpLabel\nOpLoopMerge %after %dead None\nOpBranchConditional %c %exit %after\n"
        "%exit = OpLabel\nOpReturn\n"
        "%dead = OpLabel\nOpBranch %inner\n"
        "%after = OpLabel\nOpLoopMerge %last %after None\nOpBranchConditional %c %after %last\n"
        "%last = OpLabel\nOpBranch %again\n"
        "%again = OpLabel\nOpBranch %outer\n"
        "%end = OpLabel\n");
    const int headers[] = {-1, 1, 2, 2, 2, 5, 1, 1, -1};

    (void)state;
    spvb_find_loops(&cfg);
    assert_int_equal(cfg.blocks.count, SPVB_COUNT_OF(headers));
    for (uint32_t i = 0; i < cfg.blocks.count; i++) {
        assert_int_equal(index_of(&cfg, cfg.blocks.items[i].loop), headers[i]);
    }
    assert_int_equal(index_of(&cfg, cfg.blocks.items[1].outer_loop), -1);
    assert_int_equal(index_of(&cfg, cfg.blocks.items[2].outer_loop), 1);
    assert_int_equal(index_of(&cfg, cfg.blocks.items[5].outer_loop), 1);
    spvb_module_destroy(cfg.module);
}

static uint32_t random_below(uint32_t *seed, uint32_t bound)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 16) % bound;
}

/* Each block branches to two that are picked at random, so many graphs are irreducible. */
static spvb_instruction *add_random_function(spvb_module *module, uint32_t *seed)
{
    uint32_t count = 2 + random_below(seed, MOST_BLOCKS - 1);
    spvb_id labels[MOST_BLOCKS] = {0};
    spvb_id condition = spvb_constant_bool(module, true);
    spvb_id void_type = spvb_type_void(module);
    spvb_id type = spvb_declare(module, SpvOpTypeFunction, SPVB_NO_ID, SPVB_WORDS(void_type));
    spvb_instruction *function =
        spvb_open_function_as(module, void_type, spvb_new_id(module), SPVB_WORDS(0, type));

    for (uint32_t i = 0; i < count; i++) {
        labels[i] = spvb_new_id(module);
    }
    for (uint32_t i = 0; i < count; i++) {
        spvb_id if_true = labels[1 + random_below(seed, count - 1)];
        spvb_id if_false = labels[1 + random_below(seed, count - 1)];
        spvb_code_as(module, SpvOpLabel, SPVB_NO_ID, labels[i], SPVB_NO_WORDS);
        spvb_code(module, SpvOpBranchConditional, SPVB_NO_ID,
                  SPVB_WORDS(condition, if_true, if_false));
    }
    spvb_close_function(module);
    return function;
}

/* Marks the blocks that have a path from `block` which does not pass `avoided`. */
static void flood(const spvb_cfg *cfg, const spvb_block *block, const spvb_block *avoided,
                  bool *is_reached)
{
    if (block != avoided && !is_reached[index_of(cfg, block)]) {
        is_reached[index_of(cfg, block)] = true;
        for (uint32_t i = 0; i < block->successors.count; i++) {
            flood(cfg, block->successors.items[i], avoided, is_reached);
        }
    }
}

static void check_what_it_dominates(const spvb_cfg *cfg, const spvb_block *dominator)
{
    bool is_bypassed[MOST_BLOCKS] = {false};

    flood(cfg, cfg->blocks.items, dominator, is_bypassed);
    for (uint32_t i = 0; i < cfg->preorder.count; i++) {
        const spvb_block *block = cfg->preorder.items[i];
        const spvb_block *above = block;
        bool dominates = !is_bypassed[index_of(cfg, block)];

        while (above && above != dominator) {
            above = above->dominator;
        }
        assert_int_equal(above != NULL, dominates);
        assert_int_equal(spvb_common_dominator(&cfg->dominators, dominator->node, block->node) ==
                             dominator->node,
                         dominates);
    }
}

static void dominators_meet_their_definition_in_random_graphs(void **state)
{
    spvb_module *module = spvb_module_create(NULL);
    spvb_cfg cfg = {.module = module, .arena = test_arena()};
    uint32_t seed = 1;
    spvb_id earlier_label = SPVB_NO_ID;

    (void)state;
    for (int round = 0; round < 3000; round++) {
        spvb_read_cfg(&cfg, add_random_function(module, &seed));
        assert_null(spvb_block_of(&cfg, earlier_label));
        earlier_label = cfg.blocks.items[0].label->result;
        spvb_find_dominators(&cfg);
        assert_true(cfg.preorder.count >= 2);
        for (uint32_t i = 0; i < cfg.preorder.count; i++) {
            check_what_it_dominates(&cfg, cfg.preorder.items[i]);
        }
    }
    spvb_module_destroy(module);
}

/* Without the jump pointers these queries would take 10^11 steps. */
static void a_deep_tree_is_climbed_in_few_steps(void **state)
{
    const uint32_t count = 1000000;
    spvb_dominator_tree tree = {0};

    (void)state;
    /* Two chains below the root: the odd nodes and the even ones. */
    for (uint32_t node = 0; node < count; node++) {
        spvb_add_dominator_node(test_arena(), &tree, node < 2 ? 0 : node - 2);
    }
    for (uint32_t node = 1; node < count - 2; node += 2) {
        assert_int_equal(spvb_dominator_after(&tree, count - 1, node), node + 2);
        assert_int_equal(spvb_common_dominator(&tree, count - 1, node), node);
    }
    assert_int_equal(spvb_common_dominator(&tree, count - 1, count - 2), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_follow_the_first_terminator),
        cmocka_unit_test(an_edge_to_no_block_is_left_out_and_reported),
        cmocka_unit_test(loops_nest_and_hold_the_blocks_that_leave_them),
        cmocka_unit_test(dominators_meet_their_definition_in_random_graphs),
        cmocka_unit_test(a_deep_tree_is_climbed_in_few_steps),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
