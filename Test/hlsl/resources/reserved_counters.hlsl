// A counter takes a binding where DXC first meets a use of it or a copy of its buffer: in the
// globals' initializers, then in the entry function, then in what that calls. The heap comes last.
// args: -T cs_6_6 --target-env vulkan1.2
// require: OpDecorate %counter_var_passed Binding 8$
// require: OpDecorate %counter_var_direct Binding 9$
// require: OpDecorate %counter_var_late Binding 10$
// require: OpDecorate %ResourceDescriptorHeap Binding 11$
// count: 3 OpDecorate %counter_var\w+ Binding
typedef RWStructuredBuffer<uint> Queue;
Queue late, direct, passed, assigned, kept, ruledOut;

static Queue unused = kept;

void push(Queue queue) { queue[queue.IncrementCounter()] = late.IncrementCounter(); }

[numthreads(1, 1, 1)]
void main() {
    Queue local;
    local = assigned;
    if (false) push(ruledOut);
    push(passed);
    Buffer<uint> source = ResourceDescriptorHeap[0];
    local[direct.IncrementCounter()] = source[0];
}
