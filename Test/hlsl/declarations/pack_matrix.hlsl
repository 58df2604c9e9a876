// An alias keeps the order that the pragma gave it. A template's argument has none, so it gets the default.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0.0f 1.0f 2.0f 3.0f 0.0f 1.0f 2.0f 3.0f 0.0f 1.0f 2.0f 3.0f 0.0f 1.0f 2.0f 3.0f
// expect: 1 2 1 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

typedef float2x2 Plain;
#pragma pack_matrix(column_major)
typedef float2x2 Columns;
#pragma pack_matrix(row_major)
typedef float2x2 Rows;
template <typename T> struct Box { T value; };
struct Early { Columns columns; Plain plain; Box<Rows> box; };
#pragma pack_matrix(column_major)
struct Item { Rows rows; Early early; };
[[vk::binding(1)]] StructuredBuffer<Item> In;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = In[0].rows._m01;
    Out[1] = In[0].early.columns._m01;
    Out[2] = In[0].early.plain._m01;
    Out[3] = In[0].early.box.value._m01;
}
