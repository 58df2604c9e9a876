// A resource that is chosen at run time is read, written and updated atomically through a switch.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 0 50 60
// expect: 61 5 50 57 1024 70 1
// require: OpSwitch
// forbid: OpSourceExtension
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static RWStructuredBuffer<int> Current;
void choose(bool output) { if (output) Current = Out; else Current = In; }
RWStructuredBuffer<int> either(bool output) { return output ? Out : In; }

[numthreads(1, 1, 1)]
void main() {
    bool yes = In[0], no = In[1];
    either(no)[3] += 1;
    either(yes)[0] = In[3];

    RWStructuredBuffer<int> list[2] = { In, Out };
    list[In[0]][1] = 5;
    InterlockedAdd(list[In[1]][2], 7, Out[2]);
    Out[3] = list[In[1]].Load(2);

    uint count, stride;
    either(yes).GetDimensions(count, stride);
    Out[4] = count;

    choose(yes);
    Current[5] = 70;

    RWStructuredBuffer<int> read = Out, written = Out, spare = In;
    for (int i = 0; i < 1 + In[0]; ++i) {
        written[6] = read[0];
        read = spare;
    }
}
