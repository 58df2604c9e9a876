// The view's own critical section would be a second one.
// args: -T ps_6_0
// reject: has an interlock already
RasterizerOrderedBuffer<uint> counts;

void main() {
    vk::ext_execution_mode(5367);
    counts[0] += 1;
}
