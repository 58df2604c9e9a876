// Each struct of the array has its own binding, so an index that is no constant selects among them.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 7 0
// expect: 7 7 8
struct Slot { RWStructuredBuffer<uint> words; };
Slot slots[2];

uint first(Slot slot) { return slot.words[0]; }

[numthreads(1, 1, 1)]
void main() {
    uint zero = slots[1].words[1];
    slots[zero].words[0] = slots[zero + 1].words[0];
    slots[0].words[1] = first(slots[zero + 1]);
    slots[zero].words[2] = 7;
    InterlockedAdd(slots[zero].words[2], 1);
}
