// A method works on its object where it is: in a buffer, in groupshared memory or in a static.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 3
// expect: 6 40 103 -1 12 9
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Tally {
    int count;
    void add(int x) { InterlockedAdd(count, x); }
    int find(int wanted) {
        for (int i = 0; i < 8; ++i) {
            switch (i) {
            case 7: return -1;
            default: if (i * i == wanted) return i + count;
            }
        }
        return -2;
    }
    void addTwice(int x) { add(x); add(x); }
};

struct Walker {
    int position;
    int step(inout int steps);
};
static Walker walker;
int whereIsIt() { return walker.position; }
int Walker::step(inout int steps) { position += 12; ++steps; return whereIsIt(); }

[[vk::binding(0)]] RWStructuredBuffer<Tally> Tallies;
groupshared Tally Shared[2];

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id < 2) Shared[id].count = id * 100;
    GroupMemoryBarrierWithGroupSync();
    Tallies[0].add(id);
    Shared[0].addTwice(5);
    GroupMemoryBarrierWithGroupSync();
    if (id != 0) return;
    Out[1] = Shared[0].count;
    Out[2] = Shared[1].find(In[0] * In[0]);
    Out[3] = Shared[1].find(In[0]);
    int steps = 8;
    Out[4] = walker.step(steps);
    Out[5] = steps;
}
