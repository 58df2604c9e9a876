// Names may have letters outside ASCII, in UTF-8 or as \u escapes, and keep them in the module.
// U+00A0, which code from a web page often has, is a blank.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 3 4 12
// require: OpName %[^ ]+ "結果"
[[vk::binding(0)]] RWStructuredBuffer<uint> 結果;

#define JOIN(α, β) α##β

[numthreads(1, 1, 1)]
void main()
{
    uint gr\u00f6ße = 3;
    uint größer = größe + 1;
    結果[0] = größe;
    結果[1] = JOIN(grö, ßer);
    結果[2] = größe * größer;
}
