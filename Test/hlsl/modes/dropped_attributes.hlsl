// An attribute that has no effect, and that DXC does not take in silence either, gets a warning.
// golden: none
// args: -T ps_6_0 -WX
// args(on-statements): -DON_STATEMENTS
// reject(on-statements): 'allow_uav_condition' means nothing here
// reject(on-statements): 'image_format' means nothing here
// args(on-entry):
// reject(on-entry): 'WaveSize' is ignored
// reject(on-entry): the profile makes it a pixel shader
// reject(on-entry): it is for work graphs
RWBuffer<float> Values;

[shader("vertex")] [WaveSize(32)] [NodeLaunch("thread")]
void main()
{
#ifdef ON_STATEMENTS
    [[vk::image_format("r16f")]] RWBuffer<float> copy = Values;
    [allow_uav_condition] while (copy[0] > 0) copy[0] -= 1;
#endif
}
