// Postprocess gives a buffer of integer matrices types of its own. Mesa 22 crashes unless both sides
// of an OpCopyLogical have one name, and neither is a block.
// args: -T cs_6_0 --target-env vulkan1.3
// count: 1 OpCopyLogical
// require: OpCopyLogical %_arr_Tile
// count: 3 OpName \S+ "Tile"
struct Tile {
    row_major int2x2 cells;
};
struct Map {
    Tile tiles[2];
    uint chosen;
};
ConstantBuffer<Map> map;
RWStructuredBuffer<int> Out;

int corner(Map of) { return of.tiles[of.chosen].cells[1][1]; }

[numthreads(1, 1, 1)]
void main() { Out[0] = corner(map); }
