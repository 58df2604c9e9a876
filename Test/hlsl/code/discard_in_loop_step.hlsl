// A loop's step or last condition may discard, though OpKill cannot stand there.
// args: -T ps_6_0
// count: 1 OpKill
// count: 2 OpFunctionCall %void %discard
struct Budget {
    uint left;
    bool spend() {
        if (left == 0) discard;
        return left-- > 2;
    }
};
static Budget budget = {5};

float4 main(float depth : DEPTH) : SV_Target {
    for (int i = 0; i < 3; clip(depth - i)) i++;
    do { depth *= 2; } while (budget.spend());
    return depth;
}
