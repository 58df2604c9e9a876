// Once one register is mapped by a flag, all must be.
// args: -T cs_6_0 --target-env vulkan1.1 -fvk-bind-register t0 0 1 2
// reject: needs the flag -fvk-bind-register t1 3
// reject: 'bare' needs a register
Texture2D mapped : register(t0);
Texture2D unmapped : register(t1, space3);
Texture2D bare;

[numthreads(1, 1, 1)]
void main() {}
