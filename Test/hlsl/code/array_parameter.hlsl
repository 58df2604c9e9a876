// A global array of resources is passed on without a table of its elements.
// args: -T ps_6_0 --target-env vulkan1.1
// count: 1 OpTypeArray
// forbid: OpSwitch
Texture2D Textures[4096];

float4 corner(Texture2D all[4096], uint which) { return all[which][uint2(0, 0)]; }
float4 blend(Texture2D all[4096], uint which) { return corner(all, which) + corner(all, 7); }

float4 main(nointerpolation uint which : WHICH) : SV_Target { return blend(Textures, which); }
