// A struct with a pointer type that is declared forward has as many parts as any other.
// args: --target-env vulkan1.2 -O
// count: 1 OpStore %\w+ %int_5
// count: 1 OpStore %\w+ %int_7
// golden: none
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
struct Link { Node next; int value; };
struct Cursor { Link link; int steps; };
layout(buffer_reference) buffer Node { Link link; };
layout(binding = 0) buffer OutBlock { Node head; int Out[]; };
void main() {
    Cursor at;
    at.link = head.link;
    at.link.value = 5;
    at.steps = 7;
    Out[0] = at.link.value;
    Out[1] = at.steps;
}
