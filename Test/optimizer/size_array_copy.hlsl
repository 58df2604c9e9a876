// -Os does not turn the copy of an array under a condition into a phi for each element.
// args: -T cs_6_0 --target-env vulkan1.2 -Os
// at-most: 10 OpSelect|OpPhi|OpCompositeExtract
// golden: none
struct Row { float a[500]; };
RWStructuredBuffer<Row> rows;
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Row r = rows[0]; if (id > 3) r = rows[1]; rows[2] = r; }
