// As in DXC, these attributes are passed over, and -WX lets them be. The constant stays in its buffer.
// args: -T cs_6_6 -WX
// require: OpMemberDecorate %type_Frame 1 Offset 4
// forbid: SpecId|Binding 3
[[vk::binding(3)]] static float scale = 2;
cbuffer Frame { [[vk::binding(3)]] float bias; [[vk::constant_id(1)]] const float gain = 2; };
reordercoherent RWStructuredBuffer<float> results;

[WaveSize(32)]
[numthreads(1, 1, 1)]
void main() {
    [allow_uav_condition] while (results[0] < gain) results[0] += scale + bias;
}
