// An input past the limit is refused before it is taken apart.
// args: -T vs_6_0 --target-env vulkan1.1
// reject:
struct Weight {
    float value;
};

float4 main(Weight weights[1000000] : WEIGHT) : SV_Position { return weights[0].value; }
