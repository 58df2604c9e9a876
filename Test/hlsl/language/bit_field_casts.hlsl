// A cast moves the words that bit-fields are stored in. A list, and a cast from an array or from a
// struct with the same types of fields, gives each bit-field a value.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x87654321 1
// expect: 0x30201 0x30201 0x30201 0x21 0x43 0x8765 2 3
// expect: 0x87654321 0x21 0x21 9 1 2 0x43 1 3 0x65 1 3 0x65 -1 7
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

struct Key { uint layer : 8; uint kind : 8; uint index : 16; };
struct Word { uint bits; };
struct Nibbles { uint low : 4, high : 4; };
struct Tagged { uint low : 4; uint high : 4; uint rest; };
struct Triple { uint a, b, c; };
struct Signed { int low : 4, high : 4; };

static uint count;
void show(uint value) { Out[count++] = value; }
void showAll(Tagged tagged) { show(tagged.low); show(tagged.high); show(tagged.rest); }

[numthreads(1, 1, 1)]
void main() {
    Key key = {In[1], 2, 3};
    static const Key constant = {1, 2, 3};
    show((uint)key);
    show(((Word)key).bits);
    show((uint)constant);

    key = (Key)In[0];
    show(key.layer);
    show(key.kind);
    show(key.index);
    static const Key unpacked = (Key)0x30201;
    show(unpacked.kind);
    show(unpacked.index);

    // Bits that belong to no field travel too.
    show((uint)(Nibbles)In[0]);

    Tagged tagged = {In[1], 2, 9};
    uint3 words = (uint3)tagged;
    show(words.x);
    show(words.y);
    show(words.z);

    uint array[3] = {0x21, 0x43, 0x65};
    Triple triple = {0x21, 0x43, 0x65};
    showAll((Tagged)uint3(0x21, 0x43, 0x65));
    showAll((Tagged)array);
    showAll((Tagged)triple);

    Signed halves = (Signed)0xf7;
    show(halves.high);
    show(halves.low);
}
