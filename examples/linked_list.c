/* A linked list through buffer addresses:  linked_list OUTPUT.spv
 *
 *     struct Node { Node *next; int value; };
 *     push_constant { Node *nodes; };
 *
 *     Node *list = null;
 *     for (Node *last = nodes; last < nodes + nodes->value; list = ++last) last[1].next = list;
 *     nodes->next = list;
 *     int number = 0;
 *     do number = number * 10 + list->value; while ((list = list->next) != null);
 *     nodes->value = number;
 *
 * So the first node says how many follow it, one or more. It becomes the head of their list in
 * reverse, and gets their values as the digits of a number. */
#include "save.h"

#include <spvb/spvb.h>

enum {
    NEXT,
    VALUE,
};

static spvb_module *m;
static spvb_id i32;

static spvb_id declare_link(void)
{
    spvb_id link = spvb_type_forward_pointer(m);
    spvb_member members[] = {{.name = "next", .type = link}, {.name = "value", .type = i32}};
    spvb_id node = spvb_type_struct(m, "Node", members, 2);

    spvb_set_pointee(m, link, spvb_type_in_layout(m, node, SPVB_LAYOUT_STD430));
    return link;
}

static spvb_place member(spvb_id node, uint32_t index)
{
    return spvb_field(m, spvb_dereference(m, node), index);
}

static void link_nodes(spvb_id nodes, spvb_place list)
{
    spvb_id one = spvb_constant_int(m, i32, 1);
    spvb_id end = spvb_offset_pointer(m, nodes, spvb_load(m, member(nodes, VALUE)));
    spvb_place last = spvb_local(m, "last", spvb_type_of(m, nodes));

    spvb_store(m, last, nodes);
    spvb_loop(m);
    spvb_while(m, spvb_less(m, spvb_load(m, last), end));
    spvb_id node = spvb_offset_pointer(m, spvb_load(m, last), one);
    spvb_id rest = spvb_load(m, list);
    spvb_store(m, member(node, NEXT), rest);
    spvb_store(m, list, node);
    spvb_store(m, last, node);
    spvb_end_loop(m);
}

static spvb_id read_digits(spvb_place list, spvb_id null)
{
    spvb_id ten = spvb_constant_int(m, i32, 10);
    spvb_place number = spvb_local(m, "number", i32);

    spvb_store(m, number, spvb_constant_int(m, i32, 0));
    spvb_loop(m);
    spvb_id node = spvb_load(m, list);
    spvb_id shifted = spvb_multiply(m, spvb_load(m, number), ten);
    spvb_store(m, number, spvb_add(m, shifted, spvb_load(m, member(node, VALUE))));
    spvb_id next = spvb_load(m, member(node, NEXT));
    spvb_store(m, list, next);
    spvb_end_loop_while(m, spvb_not_equal(m, next, null));
    return spvb_load(m, number);
}

int main(int count, char **arguments)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    if (count != 2) {
        fputs("usage: linked_list OUTPUT.spv\n", stderr);
        return 2;
    }
    options.target_env = "vulkan1.2";
    m = spvb_module_create(&options);
    i32 = spvb_type_int(m, 32);
    spvb_id link = declare_link();
    spvb_id null = spvb_constant_null(m, link);
    spvb_member first = {.name = "nodes", .type = link};
    spvb_id block = spvb_type_block(m, "Push", SPVB_LAYOUT_STD430, &first, 1);
    spvb_place pushed = spvb_variable(m, "pushed", SpvStorageClassPushConstant, block, SPVB_NO_ID);

    spvb_entry_begin(m, SpvExecutionModelGLCompute, "main");
    spvb_id nodes = spvb_load(m, spvb_field(m, pushed, 0));
    spvb_place list = spvb_local(m, "list", link);
    spvb_store(m, list, null);
    link_nodes(nodes, list);
    spvb_id head = spvb_load(m, list);
    spvb_store(m, member(nodes, NEXT), head);
    spvb_id number = read_digits(list, null);
    spvb_store(m, member(nodes, VALUE), number);
    spvb_function_end(m);
    return save(m, arguments[1]);
}
