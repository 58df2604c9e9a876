// A loop's step or last condition may discard, though OpKill cannot stand there.
// args: -T ps_6_0
// count: 1 OpKill
// count: 2 OpFunctionCall %void %discard

// It is inlined, since it takes a local by reference.
bool spend([[vk::ext_reference]] uint left) {
    if (left == 0) discard;
    return left-- > 2;
}

float4 main(float depth : DEPTH) : SV_Target {
    for (int i = 0; i < 3; clip(depth - i)) i++;
    uint budget = 5;
    do { depth *= 2; } while (spend(budget));
    return depth;
}
