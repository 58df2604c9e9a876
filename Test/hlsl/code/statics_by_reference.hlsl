// A static is passed as a pointer, so those of one type share a function. So is one that holds a
// resource. A vector of one lane, or a matrix of one row, stands for the type without that shape.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 18 5 8 1 7 8 3 5 6
// count: 1 OpName \S+ "add"
// count: 1 OpName \S+ "rotate"
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] RWStructuredBuffer<uint> In;

static uint a = 1, b = 2, c = 3;
void add(inout uint sum, inout uint term) { sum += term; }
void rotate(inout uint x, inout uint y, inout uint z) { add(x, y); add(y, z); add(x, x); }

struct Context {
    RWStructuredBuffer<uint> target;
    uint count;
};
static Context context;
void countAndRedirect() { context.count++; context.target = Out; }
void write(inout Context given) { countAndRedirect(); given.target[4] = 7; }
void writeAgain(out Context given) { given.target[5] = 7 + given.count; }

groupshared uint1 lone;
groupshared uint1x2 row;
uint setLone(inout uint value) { value = 3; return lone.x; }
uint setRow(inout uint2 lanes) { lanes[In[0]] = 5; lanes.x = 6; return row._12; }

[numthreads(1, 1, 1)]
void main() {
    rotate(a, b, c);
    rotate(a, c, b);
    Out[0] = a;
    Out[1] = b;
    Out[2] = c;

    context.target = In;
    write(context);
    writeAgain(context);
    Out[3] = context.count;

    lone = 0;
    row = 0;
    Out[6] = setLone(lone);
    Out[7] = setRow(row);
    Out[8] = row._11;
}
