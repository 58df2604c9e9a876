// args: -T ps_6_0
// reject: note: in expansion of macro 'SHADE'
#define LIGHT(n) dot(n, direction)
#define SHADE(n) saturate(LIGHT(n))
#define TWICE(a) (2 * (a))

float4 main(float3 normal : NORMAL) : SV_Target
{
    float lit = SHADE(normal);
    return TWICE(lot);
}
