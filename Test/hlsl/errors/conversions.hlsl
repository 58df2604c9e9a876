// args: -T cs_6_0
// reject:
struct Box { int x, y; };
enum Side { Left, Right };
void nothing() {}

[numthreads(1, 1, 1)]
void main() {
    float4 grown = float3(1, 2, 3);
    float2 cut = grown;
    Box box = 0;
    Side side = 1;
    int3 lanes = (int3)box;
    int none = nothing();
    float3 few = float3(1, 2);
    Box many = { 1, 2, 3 };
    int2 uneven[] = { 1, 2, 3 };
    Box made = Box(1, 2);
    Texture2D texture = { 1 };
    sizeof(Texture2D);
}
